//! Regions of the body's surface, each defined by an SDF: windows, panel gaps, lamps and vents.
//!
//! A later assignment overrides an earlier one where their regions overlap.

use nalgebra::Vector2;

use crate::body_sdf::{self, ARCH_RADIUS, CREASE_SDFS, FLOOR_Y};
use crate::materials::{CARBON, GLASS, HEADLIGHT, INDICATOR, LENS, PAINT, TAIL_LIGHT, TRIM, UNDERSIDE};
use crate::mesh::Vec3;
use crate::signed_distance_field::{evaluate_curve, evaluate_polygon_sdf, smooth_intersection};
use crate::surface_mesh::{FaceAttributes, PanelKind, SurfaceMesh};

const PANEL_GAP_WIDTH: f64 = 0.011;
const WINDOW_SEAL_WIDTH: f64 = 0.018;

/// The distance from the symmetry plane to the inner wall of a wheel well.
pub const WHEEL_WELL_INNER_X: f64 = 0.63;

/// The signed height of `point` above the lower edge of the side windows.
pub fn measure_height_above_beltline(point: Vec3) -> f64 {
    point.y - evaluate_curve(&[(-1.3, 1.04, 0.0), (-0.6, 0.955, 0.6), (0.6, 0.915, 0.0)], point.z)
}

fn evaluate_roof_rail_sdf(point: Vec3) -> f64 {
    body_sdf::evaluate_roof_sdf(point) + 0.062
}

fn evaluate_side_windows_sdf(point: Vec3) -> f64 {
    smooth_intersection(evaluate_roof_rail_sdf(point), -measure_height_above_beltline(point), 0.025)
        .max(-0.05 - body_sdf::evaluate_cabin_side_sdf(point))
}

fn evaluate_front_opening_sdf(point: Vec3) -> f64 {
    smooth_intersection(
        body_sdf::evaluate_cabin_side_sdf(point) + 0.065,
        0.06 - 0.12 * point.x * point.x - point.z,
        0.05,
    )
    .max(0.8 - point.y)
}

fn evaluate_windshield_sdf(point: Vec3) -> f64 {
    smooth_intersection(evaluate_front_opening_sdf(point), point.z - (0.79 - 0.28 * point.x * point.x), 0.04)
}

fn evaluate_bonnet_rear_edge_sdf(point: Vec3) -> f64 {
    point.z - (0.91 - 0.3 * point.x * point.x)
}

/// The windshield seal, extended down to the bonnet.
fn evaluate_cowl_sdf(point: Vec3) -> f64 {
    (evaluate_front_opening_sdf(point) - WINDOW_SEAL_WIDTH).max(evaluate_bonnet_rear_edge_sdf(point))
}

fn evaluate_rear_window_sdf(point: Vec3) -> f64 {
    let pillar_distance = body_sdf::evaluate_cabin_side_sdf(point) + 0.115;
    smooth_intersection(
        smooth_intersection(pillar_distance, point.z + 0.86, 0.08),
        -1.6 + 0.3 * point.x * point.x - point.z,
        0.08,
    )
    .max(0.8 - point.y)
}

fn evaluate_door_sdf(point: Vec3) -> f64 {
    let front = point.z - evaluate_curve(&[(0.2, 0.68, 0.0), (0.7, 0.8, 0.3), (0.94, 0.46, 0.0)], point.y);
    let back = evaluate_curve(&[(0.2, -0.36, 0.0), (0.6, -0.64, 0.3), (0.95, -0.62, 0.1), (1.3, -0.52, 0.0)], point.y)
        - point.z;
    let top = (evaluate_roof_rail_sdf(point) - WINDOW_SEAL_WIDTH + PANEL_GAP_WIDTH)
        .min(measure_height_above_beltline(point) + WINDOW_SEAL_WIDTH - PANEL_GAP_WIDTH / 2.0);
    smooth_intersection(front.max(top).max(back), 0.255 - point.y, 0.08).max(0.4 - point.x)
}

fn evaluate_bonnet_sdf(point: Vec3) -> f64 {
    let side = point.x - evaluate_curve(&[(0.7, 0.68, 0.0), (1.5, 0.60, 0.6), (2.1, 0.40, 0.0)], point.z);
    let front = point.z - (1.99 - 0.25 * point.x * point.x);
    smooth_intersection(smooth_intersection(side, front, 0.08), -evaluate_bonnet_rear_edge_sdf(point), 0.03)
        .max(0.55 - point.y)
}

fn evaluate_trunk_lid_sdf(point: Vec3) -> f64 {
    smooth_intersection(point.x - 0.56, point.z + 1.68 - 0.3 * point.x * point.x, 0.06).max(0.84 - point.y)
}

/// Projects `point` onto the plane of the headlamps, which faces forward and up.
fn project_to_headlamp_plane(point: Vec3) -> (f64, f64) {
    (point.x, 0.8 * (point.y - 0.6) - 0.6 * (point.z - 2.0))
}

fn evaluate_headlamp_sdf(point: Vec3) -> f64 {
    evaluate_polygon_sdf(
        &[(0.47, -0.05), (0.76, 0.035), (0.83, 0.25), (0.58, 0.085)],
        0.03,
        project_to_headlamp_plane(point),
    )
    .max(0.5 - point.y)
}

fn evaluate_projector_lenses_sdf(point: Vec3) -> f64 {
    let (u, v) = project_to_headlamp_plane(point);
    let disc_sdf = |x: f64, y: f64, radius: f64| Vector2::new(u - x, 0.85 * (v - y)).norm() - radius;
    disc_sdf(0.622, 0.052, 0.018).min(disc_sdf(0.698, 0.086, 0.024))
}

pub fn evaluate_grille_sdf(point: Vec3) -> f64 {
    let outline = [(-0.4, 0.235), (0.4, 0.235), (0.5, 0.4), (0.38, 0.515), (-0.38, 0.515), (-0.5, 0.4)];
    evaluate_polygon_sdf(&outline, 0.05, (point.x, point.y)).max(1.5 - point.z)
}

fn evaluate_brake_duct_sdf(point: Vec3) -> f64 {
    evaluate_polygon_sdf(&[(0.53, 0.235), (0.79, 0.235), (0.78, 0.47), (0.6, 0.38)], 0.035, (point.x, point.y))
        .max(1.7 - point.z)
}

fn evaluate_fender_vent_sdf(point: Vec3) -> f64 {
    evaluate_polygon_sdf(&[(0.83, 0.5), (0.87, 0.5), (0.96, 0.7), (0.83, 0.7)], 0.02, (point.z, point.y))
        .max(0.6 - point.x)
}

fn evaluate_tail_lamp_sdf(point: Vec3) -> f64 {
    let lower = evaluate_curve(&[(0.0, 0.82, 0.0), (0.36, 0.82, 0.03), (0.46, 0.755, 0.03), (0.9, 0.75, 0.0)], point.x)
        - point.y;
    smooth_intersection(
        smooth_intersection(point.y - (0.868 - 0.03 * point.x * point.x), lower, 0.01),
        point.z + 1.74 - 1.2 * (point.y - 0.84),
        0.03,
    )
}

fn evaluate_license_plate_recess_sdf(point: Vec3) -> f64 {
    evaluate_polygon_sdf(&[(-0.29, 0.465), (0.29, 0.465), (0.37, 0.615), (-0.37, 0.615)], 0.03, (point.x, point.y))
        .max(point.z + 1.5)
}

fn evaluate_rear_vent_sdf(point: Vec3) -> f64 {
    evaluate_polygon_sdf(&[(0.55, 0.5), (0.77, 0.43), (0.78, 0.545), (0.53, 0.545)], 0.015, (point.x, point.y))
        .max(point.z + 1.8)
}

fn evaluate_diffuser_sdf(point: Vec3) -> f64 {
    let top =
        point.y - evaluate_curve(&[(0.0, 0.41, 0.0), (0.62, 0.41, 0.08), (0.8, 0.28, 0.08), (1.0, 0.26, 0.0)], point.x);
    top.max(point.z - body_sdf::REAR_AXLE_Z)
}

fn assign_lower_trim(surface: &mut SurfaceMesh) {
    surface.assign_panel(PanelKind::Body, CARBON, |point| (point.y - 0.2).min(evaluate_diffuser_sdf(point)));
    surface.assign_panel(PanelKind::Body, UNDERSIDE, |point| point.y - FLOOR_Y - 0.012);
    surface.assign_panel(PanelKind::Body, TRIM, |point| {
        evaluate_license_plate_recess_sdf(point).min(evaluate_rear_vent_sdf(point))
    });
    surface.assign_panel(PanelKind::Vent, TRIM, |point| {
        evaluate_grille_sdf(point).min(evaluate_brake_duct_sdf(point)).min(evaluate_fender_vent_sdf(point))
    });
}

fn assign_windows_and_doors(surface: &mut SurfaceMesh) {
    surface.assign_panel(PanelKind::Body, TRIM, |point| evaluate_trunk_lid_sdf(point) - PANEL_GAP_WIDTH);
    surface.assign_panel(PanelKind::Body, PAINT, evaluate_trunk_lid_sdf);
    surface.assign_panel(PanelKind::Body, TRIM, |point| {
        evaluate_cowl_sdf(point)
            .min(evaluate_rear_window_sdf(point).min(evaluate_side_windows_sdf(point)) - WINDOW_SEAL_WIDTH)
    });
    surface.assign_panel(PanelKind::Body, TRIM, |point| {
        evaluate_door_sdf(point).min(evaluate_bonnet_sdf(point)) - PANEL_GAP_WIDTH
    });
    let quarter_window_sdf =
        |point| evaluate_side_windows_sdf(point).max(0.055 - evaluate_door_sdf(point)).max(point.z + 0.5);
    surface.assign_panel(PanelKind::Glass, GLASS, |point| {
        evaluate_windshield_sdf(point).min(evaluate_rear_window_sdf(point)).min(quarter_window_sdf(point))
    });
    surface.assign_panel(PanelKind::Bonnet, PAINT, evaluate_bonnet_sdf);
    surface.assign_panel(PanelKind::Door, PAINT, evaluate_door_sdf);
    surface.assign_panel_material(PanelKind::Door, TRIM, |point| {
        -measure_height_above_beltline(point) - WINDOW_SEAL_WIDTH
    });
    surface.assign_panel_material(PanelKind::Door, GLASS, |point| -measure_height_above_beltline(point));
}

fn assign_lamps(surface: &mut SurfaceMesh) {
    surface
        .assign_panel(PanelKind::Lamp, LENS, |point| evaluate_headlamp_sdf(point).min(evaluate_tail_lamp_sdf(point)));
    surface.assign_panel_material(PanelKind::Lamp, HEADLIGHT, |point| evaluate_headlamp_sdf(point) + 0.012);
    surface.assign_panel_material(PanelKind::Lamp, LENS, |point| evaluate_headlamp_sdf(point) + 0.026);
    surface.assign_panel_material(PanelKind::Lamp, TAIL_LIGHT, |point| evaluate_tail_lamp_sdf(point) + 0.011);
    surface.assign_panel_material(PanelKind::Lamp, LENS, |point| evaluate_tail_lamp_sdf(point) + 0.034);
    surface.assign_panel_material(PanelKind::Lamp, INDICATOR, |point| {
        (evaluate_tail_lamp_sdf(point) + 0.034).max(point.x - 0.62)
    });
    surface.assign_panel_material(PanelKind::Lamp, HEADLIGHT, |point| {
        evaluate_projector_lenses_sdf(point).max(evaluate_headlamp_sdf(point))
    });
}

pub fn build_labeled_surface() -> SurfaceMesh {
    let mut surface = SurfaceMesh::from_body_sdf();
    surface.update_region(
        |point| (body_sdf::measure_axle_distance(point) - ARCH_RADIUS).max(WHEEL_WELL_INNER_X - point.x),
        |_| None,
    );
    assign_lower_trim(&mut surface);
    assign_windows_and_doors(&mut surface);
    assign_lamps(&mut surface);
    for (crease_index, crease_sdf) in CREASE_SDFS.into_iter().enumerate() {
        surface.update_region(crease_sdf, |attributes| {
            let side = u8::from(attributes.material == PAINT) << crease_index;
            Some(FaceAttributes { crease_side_mask: attributes.crease_side_mask | side, ..attributes })
        });
    }
    surface
}
