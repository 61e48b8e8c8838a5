//! Mesh simplification by half-edge collapse with the quadric error metric (QEM).
//!
//! The error is Garland and Heckbert's quadric over position and normal, so curved areas keep more triangles. A vertex
//! only collapses into a neighbor, so the remaining vertices keep their exact positions and normals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nalgebra::{Matrix6, SMatrix, Vector6};

use crate::body_sdf;
use crate::materials::{GLASS, PAINT};
use crate::mesh::Vec3;
use crate::surface_mesh::{Face, PanelKind, SurfaceMesh};

/// The position error in meters that is equivalent to one radian of normal error.
const NORMAL_WEIGHT: f64 = 0.35;
/// A boundary edge's quadric has the weight of a surface strip of this width, in meters.
const BOUNDARY_WEIGHT: f64 = 0.7;
/// A penalty on edge length, which keeps triangle sizes uniform on flat areas.
const EDGE_LENGTH_WEIGHT: f64 = 4e-4;
/// Quality ranges from 0 for a degenerate triangle to 1 for an equilateral one.
const MIN_TRIANGLE_QUALITY: f64 = 0.045;

type Quadric = SMatrix<f64, 7, 7>;

/// The error `(x - center)ᵀ metric (x - center)`, as a quadratic form in the homogeneous `(x, 1)`.
fn build_quadric(metric: Matrix6<f64>, center: Vector6<f64>) -> Quadric {
    let mut relative = SMatrix::<f64, 6, 7>::identity();
    relative.set_column(6, &-center);
    relative.transpose() * metric * relative
}

/// The point in the 6D space of position and weighted normal in which the error is measured.
fn pack_position_normal(position: Vec3, normal: Vec3) -> Vector6<f64> {
    Vector6::from_iterator(position.iter().chain(&(normal * NORMAL_WEIGHT)).copied())
}

fn build_position_metric() -> Matrix6<f64> {
    Matrix6::from_diagonal(&pack_position_normal(Vec3::repeat(1.0), Vec3::zeros()))
}

/// A vertex's attributes on one side of the creases that pass through it.
struct Wedge {
    crease_side_mask: u8,
    normal: Vec3,
    quadric: Quadric,
}

#[derive(Default)]
struct Vertex {
    face_indices: Vec<usize>,
    wedges: Vec<Wedge>,
    /// Incremented when the neighborhood changes, to detect stale priority queue entries.
    version: u32,
}

struct Simplifier {
    surface: SurfaceMesh,
    vertices: Vec<Vertex>,
    is_face_removed: Vec<bool>,
}

impl Simplifier {
    fn new(surface: SurfaceMesh) -> Self {
        let vertices = surface.positions.iter().map(|_| Vertex::default()).collect();
        let mut simplifier = Self { is_face_removed: vec![false; surface.faces.len()], vertices, surface };
        for (face_index, face) in simplifier.surface.faces.iter().enumerate() {
            let crease_side_mask = face.attributes.crease_side_mask;
            for vertex_index in face.vertex_indices {
                let vertex = &mut simplifier.vertices[vertex_index];
                vertex.face_indices.push(face_index);
                if vertex.wedges.iter().all(|wedge| wedge.crease_side_mask != crease_side_mask) {
                    let normal = body_sdf::compute_normal(simplifier.surface.positions[vertex_index], crease_side_mask);
                    vertex.wedges.push(Wedge { crease_side_mask, normal, quadric: Quadric::zeros() });
                }
            }
        }
        for face in simplifier.surface.faces.clone() {
            simplifier.accumulate_quadric(
                &face.vertex_indices,
                face.attributes.crease_side_mask,
                simplifier.compute_face_quadric(&face),
            );
            for (a, b) in face.edges() {
                if simplifier.is_boundary_edge(a, b) {
                    simplifier.accumulate_quadric(
                        &[a, b],
                        face.attributes.crease_side_mask,
                        simplifier.compute_boundary_quadric(a, b),
                    );
                }
            }
        }
        simplifier
    }

    fn find_wedge(&self, vertex_index: usize, crease_side_mask: u8) -> Option<&Wedge> {
        self.vertices[vertex_index].wedges.iter().find(|wedge| wedge.crease_side_mask == crease_side_mask)
    }

    fn gather_normals(&self, face: &Face) -> [Vec3; 3] {
        face.vertex_indices.map(|vertex_index| {
            self.find_wedge(vertex_index, face.attributes.crease_side_mask).map_or(Vec3::zeros(), |wedge| wedge.normal)
        })
    }

    fn accumulate_quadric(&mut self, vertex_indices: &[usize], crease_side_mask: u8, quadric: Quadric) {
        for &vertex_index in vertex_indices {
            for wedge in
                self.vertices[vertex_index].wedges.iter_mut().filter(|wedge| wedge.crease_side_mask == crease_side_mask)
            {
                wedge.quadric += quadric;
            }
        }
    }

    fn compute_face_quadric(&self, face: &Face) -> Quadric {
        let positions = self.surface.gather_positions(face);
        let normals = self.gather_normals(face);
        let [a, b, c] = [0, 1, 2].map(|i| pack_position_normal(positions[i], normals[i]));
        let u = (b - a).try_normalize(1e-12).unwrap_or_default();
        let v = (c - a - u * u.dot(&(c - a))).try_normalize(1e-12).unwrap_or_default();
        let metric =
            Matrix6::identity() - u * u.transpose() - v * v.transpose() + build_position_metric() * EDGE_LENGTH_WEIGHT;
        let material_weight = if [PAINT, GLASS].contains(&face.attributes.material) { 1.0 } else { 0.03 };
        build_quadric(metric * material_weight * self.surface.compute_area_normal(face).norm() / 2.0, (a + b + c) / 3.0)
    }

    fn compute_boundary_quadric(&self, a: usize, b: usize) -> Quadric {
        let [a, b] = [a, b].map(|end| pack_position_normal(self.surface.positions[end], Vec3::zeros()));
        let direction = (b - a).try_normalize(1e-12).unwrap_or_default();
        build_quadric(
            (build_position_metric() - direction * direction.transpose()) * (b - a).norm() * BOUNDARY_WEIGHT,
            a,
        )
    }

    fn iter_vertex_faces(&self, vertex_index: usize) -> impl Iterator<Item = &Face> {
        self.vertices[vertex_index].face_indices.iter().map(|&face_index| &self.surface.faces[face_index])
    }

    fn iter_edge_faces(&self, a: usize, b: usize) -> impl Iterator<Item = &Face> {
        self.iter_vertex_faces(a).filter(move |face| face.vertex_indices.contains(&b))
    }

    fn collect_neighbors(&self, vertex_index: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = self
            .iter_vertex_faces(vertex_index)
            .flat_map(|face| face.vertex_indices)
            .filter(|&other| other != vertex_index)
            .collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    fn is_boundary_edge(&self, a: usize, b: usize) -> bool {
        let mut face_attributes = self.iter_edge_faces(a, b).map(|face| face.attributes);
        face_attributes.next() != face_attributes.next()
    }

    /// Low for a sliver triangle, and for a face whose normal deviates from its vertex normals.
    fn compute_triangle_quality(&self, face: &Face) -> f64 {
        let [a, b, c] = self.surface.gather_positions(face);
        let area_normal_vector = self.surface.compute_area_normal(face);
        let squared_edge_sum = (b - a).norm_squared() + (c - b).norm_squared() + (a - c).norm_squared();
        let normal_cosines = self
            .gather_normals(face)
            .map(|normal| normal.dot(&area_normal_vector) / area_normal_vector.norm().max(1e-18));
        (12f64.sqrt() * area_normal_vector.norm() / squared_edge_sum)
            .min(normal_cosines[0].min(normal_cosines[1]).min(normal_cosines[2]) - 0.55)
    }

    /// Checks the link condition, which keeps the mesh manifold, and the quality of the remaining faces.
    fn can_collapse(&self, source: usize, target: usize) -> bool {
        let target_neighbors = self.collect_neighbors(target);
        let common_neighbor_count =
            self.collect_neighbors(source).iter().filter(|vertex| target_neighbors.contains(vertex)).count();
        let min_quality = self
            .iter_vertex_faces(source)
            .map(|face| self.compute_triangle_quality(face))
            .fold(MIN_TRIANGLE_QUALITY, f64::min);
        let mut remaining_faces = self.iter_vertex_faces(source).filter(|face| !face.vertex_indices.contains(&target));
        common_neighbor_count == self.iter_edge_faces(source, target).count()
            && remaining_faces
                .all(|face| self.compute_triangle_quality(&replace_vertex(face, source, target)) >= min_quality)
    }

    fn compute_collapse_cost(&self, source: usize, target: usize) -> Option<f64> {
        let wedge_cost = |wedge: &Wedge| {
            let target_vector = pack_position_normal(
                self.surface.positions[target],
                self.find_wedge(target, wedge.crease_side_mask)?.normal,
            )
            .push(1.0);
            Some(target_vector.dot(&(wedge.quadric * target_vector)).max(0.0))
        };
        self.vertices[source].wedges.iter().map(wedge_cost).sum()
    }

    /// The cost and target index of the cheapest valid collapse of `source`. A boundary vertex collapses only along its
    /// boundary, and a junction of boundaries is locked.
    fn find_best_collapse(&self, source: usize, locks_panel_edges: bool) -> Option<(f64, usize)> {
        let neighbors = self.collect_neighbors(source);
        let boundary_neighbors: Vec<usize> =
            neighbors.iter().copied().filter(|&neighbor| self.is_boundary_edge(source, neighbor)).collect();
        let targets = match boundary_neighbors.len() {
            0 => neighbors,
            2 if !(locks_panel_edges && self.is_panel_edge(source, boundary_neighbors[0])) => boundary_neighbors,
            _ => return None,
        };
        let mut candidates: Vec<_> = targets
            .into_iter()
            .filter_map(|target| Some((self.compute_collapse_cost(source, target)?, target)))
            .collect();
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        candidates.into_iter().find(|&(_, target)| self.can_collapse(source, target))
    }

    fn is_panel_edge(&self, a: usize, b: usize) -> bool {
        let mut panels = self.iter_edge_faces(a, b).map(|face| face.attributes.panel);
        let is_on_symmetry_plane = self.surface.positions[a].x == 0.0 && self.surface.positions[b].x == 0.0;
        let sides: [Option<PanelKind>; 2] = [panels.next(), panels.next()];
        sides[0] != sides[1] && !is_on_symmetry_plane
    }

    /// Merges `source` into `target` and returns the number of faces removed.
    fn collapse_edge(&mut self, source: usize, target: usize) -> usize {
        let Vertex { face_indices, wedges, .. } = std::mem::take(&mut self.vertices[source]);
        for wedge in wedges {
            self.accumulate_quadric(&[target], wedge.crease_side_mask, wedge.quadric);
        }
        let mut removed_count = 0;
        for face_index in face_indices {
            let face = self.surface.faces[face_index];
            if face.vertex_indices.contains(&target) {
                for vertex_index in face.vertex_indices {
                    self.vertices[vertex_index].face_indices.retain(|&other| other != face_index);
                }
                self.is_face_removed[face_index] = true;
                removed_count += 1;
            } else {
                self.surface.faces[face_index] = replace_vertex(&face, source, target);
                self.vertices[target].face_indices.push(face_index);
            }
        }
        removed_count
    }

    fn collapse_to_face_count(mut self, target_face_count: usize, locks_panel_edges: bool) -> SurfaceMesh {
        // The bit patterns of nonnegative floats have the same order as their values.
        let create_queue_entry = |simplifier: &Self, source: usize| {
            let (cost, target) = simplifier.find_best_collapse(source, locks_panel_edges)?;
            Some(Reverse((cost.to_bits(), source, target, simplifier.vertices[source].version)))
        };
        let mut queue: BinaryHeap<_> =
            (0..self.vertices.len()).filter_map(|source| create_queue_entry(&self, source)).collect();
        let mut face_count = self.surface.faces.len();
        while let Some(Reverse((_, source, target, version))) = queue.pop().filter(|_| face_count > target_face_count) {
            if version != self.vertices[source].version || self.vertices[source].face_indices.is_empty() {
                continue;
            }
            let mut affected_vertices = vec![source];
            if self.can_collapse(source, target) {
                affected_vertices = self.collect_neighbors(source);
                face_count -= self.collapse_edge(source, target);
            }
            for vertex in affected_vertices {
                self.vertices[vertex].version += 1;
                queue.extend(create_queue_entry(&self, vertex));
            }
        }
        let mut is_face_removed = self.is_face_removed.into_iter();
        self.surface.faces.retain(|_| is_face_removed.next() == Some(false));
        self.surface
    }
}

fn replace_vertex(face: &Face, source: usize, target: usize) -> Face {
    Face {
        vertex_indices: face
            .vertex_indices
            .map(|vertex_index| if vertex_index == source { target } else { vertex_index }),
        ..*face
    }
}

/// Reduces `surface` to about `target_face_count` faces. Preserves its regions and vertex indices.
pub fn simplify_mesh(surface: SurfaceMesh, target_face_count: usize) -> SurfaceMesh {
    Simplifier::new(surface).collapse_to_face_count(target_face_count, false)
}

/// Like [`simplify_mesh`], but locks the edges between panels.
pub fn simplify_panel_interiors(surface: SurfaceMesh, target_face_count: usize) -> SurfaceMesh {
    Simplifier::new(surface).collapse_to_face_count(target_face_count, true)
}
