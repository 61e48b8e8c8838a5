//! Solidification (shelling): turns each region of the surface into a watertight panel with an outer surface, a coarser
//! inner surface and a rim that joins them.

use std::collections::{BTreeMap, BTreeSet};

use crate::materials::{CARBON, CARPET, GLASS, LEATHER, LINING, UNDERSIDE};
use crate::mesh::{Mesh, Triangle, Vec3};
use crate::mesh_simplification::{simplify_mesh, simplify_panel_interiors};
use crate::signed_distance_field::{compute_unit_gradient, smootherstep};
use crate::surface_mesh::{Face, FaceAttributes, PanelKind, SurfaceMesh};
use crate::{body_regions, body_sdf};

/// Target face counts for one half of the car.
const OUTER_FACE_COUNT: usize = 4200;
const INNER_FACE_COUNT: usize = 1050;

const WALL_THICKNESS: f64 = 0.04;
const GLASS_THICKNESS: f64 = 0.02;
const VENT_DEPTH: f64 = 0.03;

/// One offset for each of a panel's two surfaces.
struct SurfaceOffsets {
    outer: f64,
    inner: f64,
}

pub struct BodyPanels {
    outer: SurfaceMesh,
    inner: SurfaceMesh,
}

/// The depths of `panel` below the body's surface at `point`.
fn compute_depths(panel: PanelKind, point: Vec3) -> SurfaceOffsets {
    let (outer, inner) = match panel {
        PanelKind::Body | PanelKind::Bonnet => (0.0, WALL_THICKNESS),
        PanelKind::Door => {
            (0.0, GLASS_THICKNESS + 0.03 * smootherstep(0.0, -0.08, body_regions::measure_height_above_beltline(point)))
        }
        PanelKind::Glass => (0.0, GLASS_THICKNESS),
        PanelKind::Lamp => (0.0, 0.03),
        PanelKind::Vent => (VENT_DEPTH, VENT_DEPTH + 0.03),
    };
    SurfaceOffsets { outer, inner }
}

/// The insets of the edges of `panel` from its opening in the body.
///
/// Panels meet the body exactly at the surface, which prevents light leaks, and taper below it, so that no two rims are
/// coincident.
fn get_insets(panel: PanelKind) -> SurfaceOffsets {
    let (outer, inner) = match panel {
        PanelKind::Body => (0.0, 0.0),
        PanelKind::Vent => (-0.003, -0.003),
        PanelKind::Door | PanelKind::Bonnet | PanelKind::Glass | PanelKind::Lamp => (0.0, 0.002),
    };
    SurfaceOffsets { outer, inner }
}

fn derive_inner_attributes(FaceAttributes { panel, material, .. }: FaceAttributes) -> FaceAttributes {
    let material = match panel {
        _ if material == GLASS => GLASS,
        _ if material == UNDERSIDE => CARPET,
        PanelKind::Door => LEATHER,
        _ => LINING,
    };
    FaceAttributes { panel, material, crease_side_mask: 0 }
}

fn iter_panel_faces(surface: &SurfaceMesh, panel: PanelKind) -> impl Iterator<Item = &Face> {
    surface.faces.iter().filter(move |face| face.attributes.panel == panel)
}

impl BodyPanels {
    pub fn new() -> Self {
        let outer = simplify_mesh(body_regions::build_labeled_surface(), OUTER_FACE_COUNT);
        let mut inner = outer.clone();
        for face in &mut inner.faces {
            face.attributes = derive_inner_attributes(face.attributes);
        }
        Self { outer, inner: simplify_panel_interiors(inner, INNER_FACE_COUNT) }
    }

    /// The directed boundary edges of `panel`, with the panel on their left. Excludes edges on the symmetry plane.
    fn find_boundary_edges(&self, panel: PanelKind) -> Vec<(usize, usize)> {
        let edges: BTreeSet<_> = iter_panel_faces(&self.outer, panel).flat_map(Face::edges).collect();
        let is_off_symmetry_plane = |endpoint: usize| self.outer.positions[endpoint].x != 0.0;
        edges
            .iter()
            .copied()
            .filter(|&(a, b)| !edges.contains(&(b, a)) && (is_off_symmetry_plane(a) || is_off_symmetry_plane(b)))
            .collect()
    }

    /// Builds the left half of `panel`. It is open on the symmetry plane, where its mirrored copy closes it.
    pub fn solidify_panel(&self, panel: PanelKind) -> Mesh {
        let positions = &self.outer.positions;
        // The large gradient step smooths the offset direction, so that the inner surface does not self-intersect
        // behind tight edges.
        let offset_direction =
            |vertex_index: usize| compute_unit_gradient(body_sdf::evaluate_body_sdf, positions[vertex_index], 0.06);
        let boundary_edges = self.find_boundary_edges(panel);
        let mut inset_directions: BTreeMap<usize, Vec3> = BTreeMap::new();
        for &(a, b) in &boundary_edges {
            for endpoint in [a, b].into_iter().filter(|&endpoint| positions[endpoint].x != 0.0) {
                *inset_directions.entry(endpoint).or_default() +=
                    offset_direction(endpoint).cross(&(positions[b] - positions[a])).normalize() / 2.0;
            }
        }
        let offset_vertex = |vertex_index: usize, depth: f64, inset: f64| {
            positions[vertex_index] - offset_direction(vertex_index) * depth
                + inset_directions.get(&vertex_index).copied().unwrap_or_default() * inset
        };
        let outer = |vertex_index: usize| {
            offset_vertex(vertex_index, compute_depths(panel, positions[vertex_index]).outer, get_insets(panel).outer)
        };
        let inner = |vertex_index: usize| {
            offset_vertex(vertex_index, compute_depths(panel, positions[vertex_index]).inner, get_insets(panel).inner)
        };

        let mut outer_mesh = Mesh::default();
        let mut inner_mesh = Mesh::default();
        let mut rim = Mesh::default();
        outer_mesh.triangles.extend(iter_panel_faces(&self.outer, panel).map(|face| Triangle {
            positions: face.vertex_indices.map(outer),
            normals: face.vertex_indices.map(|vertex_index| {
                body_sdf::compute_normal(positions[vertex_index], face.attributes.crease_side_mask)
            }),
            material: face.attributes.material,
        }));
        for face in iter_panel_faces(&self.inner, panel) {
            inner_mesh.add_triangle(face.vertex_indices.map(inner), face.attributes.material);
        }
        for (a, b) in boundary_edges {
            rim.add_quad([outer(b), outer(a), inner(a), inner(b)], CARBON);
        }
        Mesh::from_iter([outer_mesh, rim.smooth_normals(40.0), inner_mesh.flip_winding().smooth_normals(55.0)])
    }
}
