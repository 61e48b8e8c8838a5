//! Unindexed triangle meshes with normals and materials. Vertices are deduplicated only on export.

use std::collections::HashMap;

use nalgebra::{Rotation3, Vector3};

use crate::materials::Material;

pub type Vec3 = Vector3<f64>;

pub const fn vec3(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Reflects `vector` across the plane x = 0, from the car's left side to its right.
pub fn mirror_x(vector: Vec3) -> Vec3 {
    vec3(-vector.x, vector.y, vector.z)
}

/// Rounds `vector` to integer multiples of 1e-4, the precision of the output files.
pub fn quantize_vector(vector: Vec3) -> [i64; 3] {
    vector.map(|component| (component * 1e4).round() as i64).into()
}

/// The normal of a counterclockwise triangle, with a length of twice its area.
pub fn compute_area_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(&(c - a))
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub positions: [Vec3; 3],
    pub normals: [Vec3; 3],
    pub material: &'static Material,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
}

impl Mesh {
    /// Adds a flat-shaded triangle unless it is degenerate after quantization, as at the pole of a revolved profile.
    pub fn add_triangle(&mut self, positions: [Vec3; 3], material: &'static Material) {
        let [a, b, c] = positions.map(quantize_vector);
        if a != b && b != c && c != a {
            self.triangles.push(Triangle {
                positions,
                normals: [compute_area_normal(positions).normalize(); 3],
                material,
            });
        }
    }

    pub fn add_quad(&mut self, [a, b, c, d]: [Vec3; 4], material: &'static Material) {
        self.add_triangle([a, b, c], material);
        self.add_triangle([a, c, d], material);
    }

    pub fn translate(mut self, offset: Vec3) -> Self {
        for triangle in &mut self.triangles {
            triangle.positions = triangle.positions.map(|position| position + offset);
        }
        self
    }

    /// Rotates by `degrees` about `axis` through the origin, by the right-hand rule.
    pub fn rotate(mut self, axis: Vec3, degrees: f64) -> Self {
        let rotation = Rotation3::new(axis.normalize() * degrees.to_radians());
        for triangle in &mut self.triangles {
            triangle.positions = triangle.positions.map(|position| rotation * position);
            triangle.normals = triangle.normals.map(|normal| rotation * normal);
        }
        self
    }

    /// Assigns `material` to the triangles that satisfy `predicate`.
    pub fn assign_material(mut self, material: &'static Material, predicate: impl Fn(&Triangle) -> bool) -> Self {
        for triangle in self.triangles.iter_mut().filter(|triangle| predicate(triangle)) {
            triangle.material = material;
        }
        self
    }

    /// The center of the axis-aligned bounding box.
    pub fn compute_bounds_center(&self) -> Vec3 {
        let empty_bounds = (Vec3::repeat(f64::INFINITY), Vec3::repeat(f64::NEG_INFINITY));
        let positions = self.triangles.iter().flat_map(|triangle| &triangle.positions);
        let (min, max) = positions.fold(empty_bounds, |(min, max), point| (min.inf(point), max.sup(point)));
        (min + max) / 2.0
    }

    pub fn mirror_x(mut self) -> Self {
        for Triangle { positions, normals, .. } in &mut self.triangles {
            *positions = [0, 2, 1].map(|i| mirror_x(positions[i]));
            *normals = [0, 2, 1].map(|i| mirror_x(normals[i]));
        }
        self
    }

    /// This mesh merged with its reflection across x = 0.
    pub fn with_mirrored_copy(self) -> Self {
        Self::from_iter([self.clone(), self.mirror_x()])
    }

    /// Reverses the winding and the normals. A flipped closed mesh is a cavity in the solid that encloses it.
    pub fn flip_winding(mut self) -> Self {
        for Triangle { positions, normals, .. } in &mut self.triangles {
            positions.swap(1, 2);
            *normals = [0, 2, 1].map(|i| -normals[i]);
        }
        self
    }

    /// Flips a closed mesh if its signed volume is negative.
    pub fn orient_outward(self) -> Self {
        let volume: f64 = self
            .triangles
            .iter()
            .map(|triangle| triangle.positions[0].dot(&compute_area_normal(triangle.positions)))
            .sum();
        if volume < 0.0 { self.flip_winding() } else { self }
    }

    /// Computes angle-weighted vertex normals from the adjacent faces that are within `crease_degrees` of each face.
    pub fn smooth_normals(mut self, crease_degrees: f64) -> Self {
        let mut adjacent_faces: HashMap<[i64; 3], Vec<(Vec3, f64)>> = HashMap::new();
        for Triangle { positions, .. } in &self.triangles {
            for i in 0..3 {
                let angle = (positions[(i + 1) % 3] - positions[i]).angle(&(positions[(i + 2) % 3] - positions[i]));
                adjacent_faces
                    .entry(quantize_vector(positions[i]))
                    .or_default()
                    .push((compute_area_normal(*positions).normalize(), angle));
            }
        }
        let min_cosine = crease_degrees.to_radians().cos();
        for Triangle { positions, normals, .. } in &mut self.triangles {
            let face_normal = compute_area_normal(*positions).normalize();
            *normals = positions.map(|position| {
                let smooth_faces = adjacent_faces[&quantize_vector(position)]
                    .iter()
                    .filter(|(adjacent_normal, _)| adjacent_normal.dot(&face_normal) > min_cosine);
                smooth_faces.map(|(adjacent_normal, angle)| adjacent_normal * *angle).sum::<Vec3>().normalize()
            });
        }
        self
    }
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<I: IntoIterator<Item = Mesh>>(meshes: I) -> Self {
        Self { triangles: meshes.into_iter().flat_map(|mesh| mesh.triangles).collect() }
    }
}
