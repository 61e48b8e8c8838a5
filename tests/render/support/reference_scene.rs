//! The CPU reference: a posed model, a camera and a ray caster. It transforms points without matrices.

use super::solids::write_obj;
use super::{Part, Sandbox, Vector, vec3};

pub const AXES: [&str; 3] = ["x", "y", "z"];
pub const SPACES: [&str; 6] = ["object", "rest", "model", "world", "view", "screen"];

pub fn find_space_index(name: &str) -> usize {
    SPACES.iter().position(|candidate| *candidate == name).unwrap()
}

#[derive(Clone)]
pub struct ReferenceScene {
    pub parts: Vec<Part>,
    pub position: Vector,
    pub rotation: Vector,
    pub scale: Vector,
    pub eye: Vector,
    pub target: Vector,
    pub fov: f64,
    pub size: [u32; 2],
    /// `[a, b]` in `screen.z = a + b / view.z`. See `calibrate_depth`.
    pub depth_coefficients: [f64; 2],
}

/// In world space.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vector,
    pub direction: Vector,
}

impl Ray {
    pub fn at(&self, distance: f64) -> Vector {
        self.origin + self.direction * distance
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f64,
    pub part_index: usize,
    pub rest: Vector,
    pub world: Vector,
    /// In world space, facing the ray's origin.
    pub normal: Vector,
    pub is_front: bool,
}

impl ReferenceScene {
    /// An identity transform and a three-quarter view from above.
    pub fn from_parts(parts: Vec<Part>) -> ReferenceScene {
        ReferenceScene {
            parts,
            position: Vector::ZERO,
            rotation: Vector::ZERO,
            scale: Vector::ONE,
            eye: vec3(2.6, 4.1, 4.7),
            target: Vector::ZERO,
            fov: 38.0,
            size: [96, 72],
            depth_coefficients: [0.0; 2],
        }
    }

    /// A body, a base plate, a door rotated about an oblique hinge, and a handle that is the door's child.
    pub fn build_car() -> ReferenceScene {
        let body = Part::new_box("body", [1, 0, 0], [-1.5, -0.4, -0.8], [1.3, 0.6, 0.4]);
        let door = Part::new_box("door", [0, 0, 1], [-0.7, -0.3, 0.45], [0.7, 0.55, 0.65]);
        let handle = Part::new_box("handle", [1, 1, 0], [-0.6, 0.6, 0.4], [-0.1, 0.9, 0.8]);
        let parts = vec![
            Part { pivot: vec3(0.2, 0.1, -0.1), ..body },
            Part {
                pivot: vec3(0.7, 0.3, 0.5),
                parent: Some(0),
                hinge: vec3(0.1, 1.0, 0.0).normalize(),
                joint_angle: 35.0,
                ..door
            },
            Part { pivot: vec3(-0.3, 0.7, 0.6), parent: Some(1), ..handle },
            Part::new_box("deck", [1, 1, 1], [-1.9, -0.7, -1.2], [1.9, -0.55, 1.5]),
        ];
        ReferenceScene { eye: vec3(3.1, 4.6, 6.2), ..ReferenceScene::from_parts(parts) }.with_test_transform()
    }

    /// Translates, rotates about all three axes and scales non-uniformly.
    pub fn with_test_transform(self) -> ReferenceScene {
        let position = vec3(0.7, 0.4, -0.5);
        let rotation = vec3(10.0, -25.0, -8.0);
        let scale = vec3(1.1, 1.4, 0.9);
        ReferenceScene { position, rotation, scale, target: vec3(0.6, 0.2, -0.3), ..self }
    }

    pub fn mirrored(self) -> ReferenceScene {
        ReferenceScene { scale: self.scale.component_mul(vec3(-1.0, 1.0, 1.0)), ..self }
    }

    /// Writes the model files, and returns the options that reproduce this pose and camera.
    pub fn write_and_format_options(&self, sandbox: &Sandbox) -> String {
        write_obj(sandbox, &self.parts).unwrap();
        let ReferenceScene { position, rotation, scale, eye, target, fov, size: [width, height], .. } = self;
        let rotated_parts = self.parts.iter().filter(|part| part.joint_angle != 0.0);
        let turn_options: String =
            rotated_parts.map(|part| format!(" --turn {}={}", part.name, part.joint_angle)).collect();
        format!(
            "--model scene.obj --position {position} --rotation {rotation} --scale {scale}{turn_options} \
             --eye {eye} --target {target} --fov {fov} --size {width}x{height}"
        )
    }

    /// The renderer chooses the near and far planes, so two probes determine `depth_coefficients`.
    pub fn calibrate_depth(mut self, sandbox: &Sandbox) -> ReferenceScene {
        let mut samples = self.find_interior_pixels();
        samples.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        let [near, far] = [samples[0], samples[samples.len() - 1]].map(|(pixel, hit)| {
            let probe = sandbox.probe_pixel(&format!("unlit {}", self.write_and_format_options(sandbox)), pixel);
            [1.0 / self.world_to_view(hit.world)[2], probe["position"]["screen"][2].as_f64().unwrap()]
        });
        assert!(
            0.0 < near[1] && near[1] < far[1] && far[1] < 1.0,
            "depth must increase within 0..1, but goes from {near:?} to {far:?}"
        );
        let slope = (far[1] - near[1]) / (far[0] - near[0]);
        self.depth_coefficients = [near[1] - slope * near[0], slope];
        self
    }

    /// The pixels that one face covers with a half-pixel margin, each with the hit at its center.
    pub fn find_interior_pixels(&self) -> Vec<([u32; 2], Hit)> {
        let test_pixel = |pixel: [u32; 2]| {
            let sample = |[x, y]: [f64; 2]| {
                self.intersect_nearest(&self.generate_ray([pixel[0] as f64 + x, pixel[1] as f64 + y]))
            };
            let hit = sample([0.5, 0.5])?;
            let is_same_face = |other: Hit| other.part_index == hit.part_index && other.normal.dot(hit.normal) > 0.9999;
            let neighbor_offsets = [[-0.5, -0.5], [1.5, -0.5], [-0.5, 1.5], [1.5, 1.5]];
            neighbor_offsets.into_iter().all(|offset| sample(offset).is_some_and(is_same_face)).then_some((pixel, hit))
        };
        (0..self.size[1]).flat_map(|y| (0..self.size[0]).map(move |x| [x, y])).filter_map(test_pixel).collect()
    }

    fn rest_to_model(&self, part_index: usize, rest: Vector) -> Vector {
        let Part { pivot, hinge, joint_angle, parent, .. } = self.parts[part_index];
        let rotated = pivot + (rest - pivot).rotate_about(hinge, joint_angle);
        parent.map_or(rotated, |parent| self.rest_to_model(parent, rotated))
    }

    fn rest_to_world(&self, part_index: usize, rest: Vector) -> Vector {
        let rotate = |point: Vector, axis: usize| point.rotate_about(Vector::unit_axis(axis), self.rotation[axis]);
        (0..3).fold(self.rest_to_model(part_index, rest).component_mul(self.scale), rotate) + self.position
    }

    pub fn world_to_rest(&self, part_index: usize, world: Vector) -> Vector {
        let Part { pivot, hinge, joint_angle, parent, .. } = self.parts[part_index];
        let rotate_inverse =
            |point: Vector, axis: usize| point.rotate_about(Vector::unit_axis(axis), -self.rotation[axis]);
        let model =
            || (0..3).rev().fold(world - self.position, rotate_inverse).component_mul(self.scale.map(f64::recip));
        let rotated = parent.map_or_else(model, |parent| self.world_to_rest(parent, world));
        pivot + (rotated - pivot).rotate_about(hinge, -joint_angle)
    }

    /// Right, up and back.
    fn compute_camera_axes(&self) -> [Vector; 3] {
        let back = (self.eye - self.target).normalize();
        let right = Vector::unit_axis(1).cross(back).normalize();
        [right, back.cross(right), back]
    }

    /// The half width and half height of the view frustum at distance 1.
    fn compute_frustum_half_size(&self) -> [f64; 2] {
        let half_height = (self.fov.to_radians() / 2.0).tan();
        [half_height * f64::from(self.size[0]) / f64::from(self.size[1]), half_height]
    }

    fn world_to_view(&self, world: Vector) -> Vector {
        Vector(self.compute_camera_axes().map(|axis| axis.dot(world - self.eye)))
    }

    pub fn world_to_screen(&self, world: Vector) -> Vector {
        let [x, y, z] = self.world_to_view(world).0;
        let [half_width, half_height] = self.compute_frustum_half_size();
        let depth = self.depth_coefficients[0] + self.depth_coefficients[1] / z;
        vec3(0.5 - 0.5 * x / z / half_width, 0.5 - 0.5 * y / z / half_height, depth)
    }

    pub fn rest_to_space(&self, space_index: usize, part_index: usize, rest: Vector) -> Vector {
        match SPACES[space_index] {
            "object" => rest - self.parts[part_index].pivot,
            "rest" => rest,
            "model" => self.rest_to_model(part_index, rest),
            "world" => self.rest_to_world(part_index, rest),
            "view" => self.world_to_view(self.rest_to_world(part_index, rest)),
            _ => self.world_to_screen(self.rest_to_world(part_index, rest)),
        }
    }

    pub fn compute_model_origin(&self, space_index: usize) -> Vector {
        match SPACES[space_index] {
            "world" => self.position,
            "view" => self.world_to_view(self.position),
            "screen" => self.world_to_screen(self.position),
            _ => Vector::ZERO,
        }
    }

    /// The minimum and maximum of all vertices projected onto `direction`.
    pub fn compute_extent(&self, space_index: usize, direction: Vector) -> [f64; 2] {
        let coordinates = self.parts.iter().enumerate().flat_map(|(index, part)| {
            part.triangles
                .as_flattened()
                .iter()
                .map(move |&rest| self.rest_to_space(space_index, index, rest).dot(direction))
        });
        coordinates.fold([f64::INFINITY, f64::NEG_INFINITY], |[min, max], coordinate| {
            [min.min(coordinate), max.max(coordinate)]
        })
    }

    /// The primary ray through `[x, y]`, in pixels from the top left of the image.
    pub fn generate_ray(&self, [x, y]: [f64; 2]) -> Ray {
        let [right, up, back] = self.compute_camera_axes();
        let [half_width, half_height] = self.compute_frustum_half_size();
        let view_x = (2.0 * x / f64::from(self.size[0]) - 1.0) * half_width;
        let view_down = (2.0 * y / f64::from(self.size[1]) - 1.0) * half_height;
        Ray { origin: self.eye, direction: (right * view_x - up * view_down - back).normalize() }
    }

    /// All intersections, nearest first, by the Möller-Trumbore test in each part's rest space.
    pub fn intersect_all(&self, ray: &Ray) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (part_index, Part { triangles, .. }) in self.parts.iter().enumerate() {
            let origin = self.world_to_rest(part_index, ray.origin);
            let direction = self.world_to_rest(part_index, ray.at(1.0)) - origin;
            for &[a, b, c] in triangles {
                let edge_1 = b - a;
                let edge_2 = c - a;
                let offset = origin - a;
                let p = direction.cross(edge_2);
                let q = offset.cross(edge_1);
                let determinant = edge_1.dot(p);
                let u = offset.dot(p) / determinant;
                let v = direction.dot(q) / determinant;
                let distance = edge_2.dot(q) / determinant;
                if u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 1e-6 {
                    let [a, b, c] = [a, b, c].map(|vertex| self.rest_to_world(part_index, vertex));
                    let normal = (b - a).cross(c - a).normalize();
                    let normal = normal * -normal.dot(ray.direction).signum();
                    let rest = origin + direction * distance;
                    let world = ray.at(distance);
                    hits.push(Hit { distance, part_index, rest, world, normal, is_front: determinant > 0.0 });
                }
            }
        }
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    pub fn intersect_nearest(&self, ray: &Ray) -> Option<Hit> {
        self.intersect_all(ray).first().copied()
    }
}
