//! The car body as one signed distance field (SDF), without openings. It is symmetric in X.
//!
//! It uses no trigonometric or exponential functions: their last bit differs between platforms, which could change the
//! order of edge collapses in mesh simplification.

use crate::mesh::{Vec3, vec3};
use crate::signed_distance_field::{
    compute_unit_gradient, evaluate_curve, find_zero_crossing, smooth_intersection, smooth_positive_part, smooth_union,
    smootherstep,
};
use crate::wheel;

pub const FRONT_AXLE_Z: f64 = 1.32;
pub const REAR_AXLE_Z: f64 = -1.28;
pub const ARCH_RADIUS: f64 = 0.378;
pub const FLOOR_Y: f64 = 0.135;

/// The distance from `point` to the nearer axle.
pub fn measure_axle_distance(point: Vec3) -> f64 {
    (point - vec3(point.x, wheel::RADIUS, if point.z > 0.0 { FRONT_AXLE_Z } else { REAR_AXLE_Z })).norm()
}

fn measure_height_above_shoulder(point: Vec3) -> f64 {
    let knots = [(-2.2, 0.80, 0.0), (-1.3, 0.86, 0.8), (0.1, 0.765, 0.9), (1.4, 0.815, 0.7), (2.2, 0.56, 0.0)];
    point.y - evaluate_curve(&knots, point.z)
}

fn measure_height_above_sill(point: Vec3) -> f64 {
    point.y - evaluate_curve(&[(-0.9, 0.44, 0.0), (-0.2, 0.32, 0.7), (0.9, 0.29, 0.0)], point.z)
}

fn evaluate_arch_lip_sdf(point: Vec3) -> f64 {
    measure_axle_distance(point) - ARCH_RADIUS - 0.028
}

fn evaluate_bonnet_bulge_sdf(point: Vec3) -> f64 {
    point.x.abs() - evaluate_curve(&[(0.7, 0.43, 0.0), (1.5, 0.36, 0.8), (2.2, 0.22, 0.0)], point.z)
}

/// The body has a hard edge where its surface meets the zero set of one of these fields.
pub const CREASE_SDFS: [fn(Vec3) -> f64; 4] = [
    measure_height_above_shoulder,
    |point| measure_height_above_sill(point).max(point.z - FRONT_AXLE_Z).max(REAR_AXLE_Z - point.z),
    evaluate_arch_lip_sdf,
    |point| evaluate_bonnet_bulge_sdf(point).max(0.5 - point.z).max(0.45 - point.y),
];

/// A saturating ramp of `distance`: 0 with a slope of 1 at the crease, leveling off at `limit`.
fn saturate_crease_distance(distance: f64, limit: f64) -> f64 {
    limit * (1.0 - (1.0 - distance / (4.0 * limit)).clamp(0.0, 1.0).powi(4))
}

fn evaluate_side_sdf(point: Vec3) -> f64 {
    let half_width_profile =
        [(-2.2, 0.80, 0.0), (-1.3, 0.96, 0.9), (-0.05, 0.875, 0.9), (1.4, 0.935, 0.8), (2.2, 0.81, 0.0)];
    let curvature_inset = 0.22 * (point.y - 0.58).powi(2);
    let shoulder_inset = 0.6 * measure_height_above_shoulder(point).max(0.0);
    let wheelbase_mask = smootherstep(-1.05, -0.35, point.z) * smootherstep(1.25, 0.7, point.z);
    let sill_inset = 0.7
        * saturate_crease_distance(measure_height_above_sill(point), 0.06)
        * smootherstep(0.52, -0.05, measure_height_above_sill(point))
        * wheelbase_mask;
    let arch_flare = 0.02 - 0.3 * saturate_crease_distance(evaluate_arch_lip_sdf(point), 0.066);
    point.x.abs()
        - (evaluate_curve(&half_width_profile, point.z) - curvature_inset - shoulder_inset - sill_inset + arch_flare)
}

/// The upper surface of the bonnet, fenders and trunk.
fn evaluate_top_sdf(point: Vec3) -> f64 {
    let x = point.x.abs();
    let centerline_profile = [
        (-2.2, 1.0, 0.0),
        (-1.9, 0.965, 0.25),
        (-1.0, 0.99, 0.6),
        (0.7, 0.93, 0.8),
        (1.6, 0.83, 0.6),
        (2.2, 0.63, 0.0),
    ];
    let fender_height = 0.065 * smootherstep(0.3, 1.45, point.z) * smootherstep(2.6, 1.5, point.z)
        + 0.04 * smootherstep(-0.2, -1.2, point.z) * smootherstep(-2.3, -1.3, point.z);
    let bulge = 0.35
        * saturate_crease_distance(evaluate_bonnet_bulge_sdf(point), 0.04)
        * smootherstep(2.15, 1.5, point.z)
        * smootherstep(0.2, 0.8, point.z);
    point.y
        - (evaluate_curve(&centerline_profile, point.z) - 0.11 * x * x + fender_height * smootherstep(0.3, 0.9, x)
            - bulge)
}

fn evaluate_front_sdf(point: Vec3) -> f64 {
    let profile = [(0.1, 2.15, 0.0), (0.27, 2.11, 0.12), (0.47, 2.16, 0.15), (0.8, 2.05, 0.0)];
    point.z - (evaluate_curve(&profile, point.y) - 0.2 * point.x.powi(2) - 0.22 * point.x.powi(4))
}

fn evaluate_rear_sdf(point: Vec3) -> f64 {
    let profile = [
        (0.15, 2.0, 0.0),
        (0.42, 2.134, 0.12),
        (0.61, 2.149, 0.1),
        (0.72, 2.095, 0.1),
        (0.85, 2.075, 0.12),
        (1.0, 2.13, 0.0),
    ];
    -point.z - (evaluate_curve(&profile, point.y) - 0.12 * point.x.powi(2) - 0.16 * point.x.powi(4))
}

/// The body below the windows.
pub fn evaluate_lower_body_sdf(point: Vec3) -> f64 {
    let wall_distance =
        smooth_intersection(evaluate_side_sdf(point), evaluate_front_sdf(point).max(evaluate_rear_sdf(point)), 0.2);
    let edge_radius = 0.11 - 0.05 * smootherstep(-1.5, -2.1, point.z);
    let floor_distance = FLOOR_Y + 0.16 * smooth_positive_part(-1.6 - point.z, 0.2) - point.y;
    smooth_intersection(smooth_intersection(wall_distance, evaluate_top_sdf(point), edge_radius), floor_distance, 0.04)
}

/// The windshield, roof and rear window, as one swept surface.
pub fn evaluate_roof_sdf(point: Vec3) -> f64 {
    let centerline_profile = [(-2.0, 0.915, 0.0), (-0.85, 1.295, 0.75), (0.08, 1.315, 0.5), (0.92, 0.88, 0.0)];
    let curvature = 0.15 + 0.08 * smootherstep(-0.3, 0.8, point.z);
    point.y - (evaluate_curve(&centerline_profile, point.z) - curvature * point.x.powi(2))
}

/// The side windows and pillars, which tilt inward and taper toward the rear.
pub fn evaluate_cabin_side_sdf(point: Vec3) -> f64 {
    let height = point.y - 0.9;
    let taper = 0.035 * point.z.powi(2) + 0.07 * smooth_positive_part(-0.7 - point.z, 0.6);
    point.x.abs() - (0.765 - 0.42 * height - 0.25 * height * height - taper)
}

pub fn evaluate_cabin_sdf(point: Vec3) -> f64 {
    smooth_intersection(
        smooth_intersection(evaluate_roof_sdf(point), evaluate_cabin_side_sdf(point), 0.09),
        (0.7 - point.y).max(-1.95 - point.z),
        0.05,
    )
}

pub fn evaluate_body_sdf(point: Vec3) -> f64 {
    smooth_union(
        evaluate_lower_body_sdf(point),
        evaluate_cabin_sdf(point),
        0.025 + 0.07 * smootherstep(-0.7, -1.5, point.z),
    )
}

/// The body's normal at `point`. On a crease it is one-sided: the negative side if that crease's bit is set in
/// `crease_side_mask`.
pub fn compute_normal(mut point: Vec3, crease_side_mask: u8) -> Vec3 {
    for (crease_index, crease_sdf) in CREASE_SDFS.into_iter().enumerate() {
        if crease_sdf(point).abs() < 5e-4 {
            point += compute_unit_gradient(crease_sdf, point, 1e-4)
                * if crease_side_mask >> crease_index & 1 == 1 { -1e-3 } else { 1e-3 };
        }
    }
    compute_unit_gradient(evaluate_body_sdf, point, 1e-4)
}

/// The point of the body's left side that has the given `y` and `z`.
pub fn project_onto_side(y: f64, z: f64) -> Vec3 {
    find_zero_crossing(evaluate_body_sdf, vec3(0.0, y, z), vec3(1.5, y, z))
}

pub fn project_onto_front(x: f64, y: f64) -> Vec3 {
    find_zero_crossing(evaluate_body_sdf, vec3(x, y, 1.0), vec3(x, y, 2.5))
}

pub fn project_onto_rear(x: f64, y: f64) -> Vec3 {
    find_zero_crossing(evaluate_body_sdf, vec3(x, y, -1.0), vec3(x, y, -2.5))
}

pub fn project_onto_top(x: f64, z: f64) -> Vec3 {
    find_zero_crossing(evaluate_body_sdf, vec3(x, 0.4, z), vec3(x, 2.0, z))
}
