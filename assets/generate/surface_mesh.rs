//! An indexed mesh of the left half of the body's surface: tessellation of the SDF, and splitting along isolines.

use std::collections::HashMap;

use crate::body_sdf;
use crate::materials::{Material, PAINT};
use crate::mesh::{Vec3, compute_area_normal, vec3};
use crate::signed_distance_field::find_zero_crossing;

/// The solid panel that a face belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum PanelKind {
    Body,
    Door,
    Bonnet,
    Glass,
    Lamp,
    /// Recessed below the surface.
    Vent,
}

#[derive(Clone, Copy, PartialEq)]
pub struct FaceAttributes {
    pub panel: PanelKind,
    pub material: &'static Material,
    /// See [`body_sdf::compute_normal`].
    pub crease_side_mask: u8,
}

#[derive(Clone, Copy)]
pub struct Face {
    pub vertex_indices: [usize; 3],
    pub attributes: FaceAttributes,
}

impl Face {
    pub fn edges(&self) -> [(usize, usize); 3] {
        [0, 1, 2].map(|i| (self.vertex_indices[i], self.vertex_indices[(i + 1) % 3]))
    }
}

#[derive(Clone, Default)]
pub struct SurfaceMesh {
    pub positions: Vec<Vec3>,
    pub faces: Vec<Face>,
}

impl SurfaceMesh {
    /// Tessellates the body by shrink-wrapping: each vertex of a subdivided box is projected onto the SDF's zero set
    /// along a ray from the car's longitudinal axis. All faces get the `PAINT` material.
    pub fn from_body_sdf() -> Self {
        const CELL_COUNTS: [usize; 3] = [64, 72, 300];
        let project_node = |node: [usize; 3]| {
            let [x, y, z] = [0, 1, 2].map(|axis| node[axis] as f64 / CELL_COUNTS[axis] as f64);
            let box_position = vec3(x, 1.05 * y, 4.4 * z - 2.2);
            let ray_origin = vec3(0.0, 0.45, 0.75 * box_position.z);
            find_zero_crossing(body_sdf::evaluate_body_sdf, ray_origin, ray_origin + (box_position - ray_origin) * 2.0)
        };
        let attributes = FaceAttributes { panel: PanelKind::Body, material: PAINT, crease_side_mask: 0 };
        let mut surface = Self::default();
        let mut node_vertex_indices = HashMap::new();
        for (axis, face_coordinate) in [(0, CELL_COUNTS[0]), (1, 0), (1, CELL_COUNTS[1]), (2, 0), (2, CELL_COUNTS[2])] {
            let next_axis = (axis + 1) % 3;
            let last_axis = (axis + 2) % 3;
            let (u, v) = if face_coordinate == 0 { (last_axis, next_axis) } else { (next_axis, last_axis) };
            for (i, j) in (0..CELL_COUNTS[u]).flat_map(|i| (0..CELL_COUNTS[v]).map(move |j| (i, j))) {
                let [a, b, c, d] = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| {
                    let mut node = [face_coordinate; 3];
                    node[u] = i;
                    node[v] = j;
                    *node_vertex_indices.entry(node).or_insert_with(|| surface.add_vertex(project_node(node)))
                });
                surface.faces.extend([[a, b, c], [a, c, d]].map(|vertex_indices| Face { vertex_indices, attributes }));
            }
        }
        surface
    }

    fn add_vertex(&mut self, point: Vec3) -> usize {
        self.positions.push(point);
        self.positions.len() - 1
    }

    pub fn gather_positions(&self, face: &Face) -> [Vec3; 3] {
        face.vertex_indices.map(|vertex_index| self.positions[vertex_index])
    }

    pub fn compute_area_normal(&self, face: &Face) -> Vec3 {
        compute_area_normal(self.gather_positions(face))
    }

    /// Splits faces along the zero isoline of `region_sdf`, then maps the attributes of the faces inside with `update`.
    /// A result of `None` removes the face.
    pub fn update_region(
        &mut self,
        region_sdf: impl Fn(Vec3) -> f64,
        update: impl Fn(FaceAttributes) -> Option<FaceAttributes>,
    ) {
        // Vertices within this distance of the isoline snap to it, which avoids sliver triangles.
        const SNAP_DISTANCE: f64 = 2e-4;
        let mut distances: Vec<f64> = self
            .positions
            .iter()
            .map(|&point| region_sdf(point))
            .map(|distance| if distance.abs() < SNAP_DISTANCE { 0.0 } else { distance })
            .collect();
        let mut split_indices = HashMap::new();
        let mut pending_faces = std::mem::take(&mut self.faces);
        while let Some(face) = pending_faces.pop() {
            if let Some(i) = face.edges().iter().position(|&(a, b)| distances[a] * distances[b] < 0.0) {
                let [a, b, c] = [0, 1, 2].map(|k| face.vertex_indices[(i + k) % 3]);
                let (inside, outside) = if distances[a] < 0.0 { (a, b) } else { (b, a) };
                let split_index = *split_indices.entry((inside, outside)).or_insert_with(|| {
                    distances.push(0.0);
                    self.add_vertex(find_zero_crossing(&region_sdf, self.positions[inside], self.positions[outside]))
                });
                pending_faces.extend(
                    [[a, split_index, c], [split_index, b, c]].map(|vertex_indices| Face { vertex_indices, ..face }),
                );
            } else if face.vertex_indices.iter().any(|&vertex_index| distances[vertex_index] > 0.0) {
                self.faces.push(face);
            } else {
                self.faces.extend(update(face.attributes).map(|attributes| Face { attributes, ..face }));
            }
        }
    }

    /// Assigns `panel` and `material` to all faces inside `region_sdf`.
    pub fn assign_panel(&mut self, panel: PanelKind, material: &'static Material, region_sdf: impl Fn(Vec3) -> f64) {
        self.update_region(region_sdf, |attributes| Some(FaceAttributes { panel, material, ..attributes }));
    }

    /// Assigns `material` to the faces inside `region_sdf` that belong to `panel`.
    pub fn assign_panel_material(
        &mut self,
        panel: PanelKind,
        material: &'static Material,
        region_sdf: impl Fn(Vec3) -> f64,
    ) {
        self.update_region(region_sdf, |attributes| {
            Some(if attributes.panel == panel { FaceAttributes { material, ..attributes } } else { attributes })
        });
    }
}
