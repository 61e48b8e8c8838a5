//! Interior meshes: seats, dashboard, console and steering wheel. The driver's seat is on the left.

use std::f64::consts::TAU;

use crate::body_sdf;
use crate::materials::{ALLOY, FASCIA, LEATHER, SCREEN, STEEL, SUEDE, TRIM};
use crate::mesh::{Mesh, Vec3, mirror_x, vec3};
use crate::primitives::{build_box, build_cylinder, build_rounded_box, loft_rings, revolve_closed_profile};

const SEAT_X: f64 = 0.35;

/// A cushion lofted along Y, with side bolsters toward +Z. Each of `ring_parameters` is `(y, half_width,
/// bolster_height)`.
fn build_cushion(ring_parameters: &[(f64, f64, f64)]) -> Mesh {
    let cross_section = |&(y, half_width, bolster_height): &(f64, f64, f64)| {
        let half_profile =
            [(0.55, 0.05), (0.78, 0.05 + bolster_height), (0.94, 0.045 + bolster_height), (1.0, 0.0), (0.8, -0.06)];
        let left = half_profile.map(|(x, z)| vec3(x * half_width, y, z));
        left.into_iter().chain(left.into_iter().rev().map(mirror_x)).collect::<Vec<_>>()
    };
    // `loft_rings` caps only convex rings, so each end gets a smaller convex one.
    let end_ring = |&(y, half_width, _): &(f64, f64, f64), y_offset: f64| {
        let half_profile = [(0.45, 0.03), (0.65, 0.026), (0.8, 0.016), (0.85, -0.005), (0.68, -0.035)];
        let left = half_profile.map(|(x, z)| vec3(x * half_width, y + y_offset, z));
        left.into_iter().chain(left.into_iter().rev().map(mirror_x)).collect::<Vec<_>>()
    };
    let mut rings = vec![end_ring(&ring_parameters[0], -0.025)];
    rings.extend(ring_parameters.iter().map(cross_section));
    rings.push(end_ring(&ring_parameters[ring_parameters.len() - 1], 0.025));
    loft_rings(&rings, LEATHER)
        .smooth_normals(65.0)
        .assign_material(SUEDE, |triangle| triangle.positions.iter().all(|point| point.z == 0.05))
}

pub fn build_seats() -> Mesh {
    let backrest = build_cushion(&[
        (0.04, 0.23, 0.04),
        (0.2, 0.25, 0.08),
        (0.38, 0.235, 0.05),
        (0.5, 0.235, 0.035),
        (0.58, 0.16, 0.012),
    ]);
    let headrest = build_rounded_box(vec3(0.26, 0.18, 0.1), 0.035, LEATHER).translate(vec3(0.0, 0.685, 0.01));
    let backrest = Mesh::from_iter([backrest, headrest]).rotate(Vec3::x(), -19.0).translate(vec3(0.0, 0.33, -0.4));
    let base = build_cushion(&[(0.0, 0.235, 0.025), (0.18, 0.25, 0.06), (0.46, 0.235, 0.03)]);
    let base = base.rotate(Vec3::x(), -83.0).rotate(Vec3::y(), 180.0).translate(vec3(0.0, 0.29, -0.36));
    let rails = build_box(vec3(0.13, 0.17, -0.33), vec3(0.17, 0.27, 0.04), TRIM).with_mirrored_copy();
    Mesh::from_iter([backrest, base, rails]).translate(Vec3::x() * SEAT_X).with_mirrored_copy()
}

/// One profile lofted along X. Its ends curve back and down to stay inside the windshield.
fn build_fascia() -> Mesh {
    let profile = [(0.8, 0.56), (0.54, 0.56), (0.43, 0.68), (0.4, 0.8), (0.45, 0.855), (0.8, 0.865)];
    let cross_section = |i: i32| {
        let t = f64::from(i) / 3.0;
        profile
            .map(|(z, y)| vec3(0.77 * t, y - (0.015 + 0.2 * (z - 0.4)) * t * t, z - 0.13 * (0.8 - z) * t * t))
            .to_vec()
    };
    loft_rings(&(-3..=3).map(cross_section).collect::<Vec<_>>(), FASCIA)
}

fn build_steering_wheel() -> Mesh {
    let rim: Vec<_> = (0..6)
        .map(|i| TAU * f64::from(i) / 6.0)
        .map(|angle| (0.155 + 0.018 * angle.cos(), 0.018 * angle.sin(), TRIM))
        .collect();
    let build_spoke =
        |degrees| build_box(vec3(-0.017, -0.008, 0.04), vec3(0.017, 0.006, 0.15), ALLOY).rotate(Vec3::y(), degrees);
    let column = build_cylinder(0.03, 0.25, 8, TRIM).translate(Vec3::y() * -0.26);
    let hub = build_cylinder(0.055, 0.045, 10, LEATHER).translate(Vec3::y() * -0.02);
    let wheel = Mesh::from_iter([
        revolve_closed_profile(&rim, 20).smooth_normals(70.0),
        build_spoke(90.0),
        build_spoke(180.0),
        build_spoke(270.0),
        column,
        hub,
    ]);
    wheel.rotate(Vec3::x(), -70.0).translate(vec3(SEAT_X, 0.76, 0.2))
}

/// The transmission tunnel between the seats, with the drive shaft inside.
fn build_console() -> Mesh {
    let cavity = build_box(vec3(-0.06, -0.11, -0.78), vec3(0.06, 0.09, 0.78), STEEL).flip_winding();
    let shaft = build_cylinder(0.028, 1.6, 8, ALLOY).rotate(Vec3::x(), 90.0).translate(Vec3::z() * -0.8);
    Mesh::from_iter([build_rounded_box(vec3(0.18, 0.27, 1.62), 0.03, FASCIA), cavity, shaft]).translate(Vec3::y() * 0.3)
}

/// The dashboard with the console and the steering wheel.
pub fn build_dashboard() -> Mesh {
    let center_stack = build_rounded_box(vec3(0.16, 0.34, 0.1), 0.02, FASCIA)
        .rotate(Vec3::x(), 28.0)
        .translate(vec3(0.0, 0.565, 0.43));
    let build_screen =
        |x, y, width| build_rounded_box(vec3(width, 0.1, 0.03), 0.008, SCREEN).translate(vec3(x, y, 0.405));
    let lever = build_rounded_box(vec3(0.04, 0.12, 0.05), 0.015, ALLOY).translate(vec3(0.0, 0.48, 0.14));
    Mesh::from_iter([
        build_fascia(),
        build_console(),
        center_stack,
        build_screen(0.0, 0.79, 0.24),
        build_screen(SEAT_X, 0.82, 0.28),
        lever,
        build_steering_wheel(),
    ])
}

/// The armrest and latch on the inside of the left door.
pub fn build_door_interior() -> Mesh {
    let project_onto_door_interior = |y, z| body_sdf::project_onto_side(y, z) - Vec3::x() * 0.065;
    Mesh::from_iter([
        build_rounded_box(vec3(0.09, 0.06, 0.62), 0.02, FASCIA).translate(project_onto_door_interior(0.57, -0.05)),
        build_rounded_box(vec3(0.045, 0.03, 0.12), 0.008, ALLOY).translate(project_onto_door_interior(0.7, 0.25)),
    ])
}
