//! Exterior detail meshes attached to the body. For a symmetric pair, only the left one is built.

use std::f64::consts::TAU;

use crate::materials::{CARBON, CHROME, GOLD, LICENSE_PLATE, PAINT, STEEL, TRIM};
use crate::mesh::{Mesh, Vec3, vec3};
use crate::primitives::{build_cylinder, build_rounded_box, loft_rings, revolve_closed_profile, sweep_circle};
use crate::signed_distance_field::find_zero_crossing;
use crate::{body_regions, body_sdf};

pub fn build_door_mirror() -> Mesh {
    // Loft rings from the mirror glass forward, as `(z, scale)`.
    let ring_parameters = [(0.0, 0.92), (0.012, 1.0), (0.045, 0.93), (0.075, 0.68), (0.092, 0.3)];
    let build_ring = |(z, scale): (f64, f64)| -> Vec<Vec3> {
        let square_off = |coordinate: f64| coordinate * (1.25 - 0.25 * coordinate * coordinate);
        let angles = (0..12).map(|i| TAU * f64::from(i) / 12.0);
        angles
            .map(|angle| {
                vec3(0.088 * square_off(angle.cos()), (0.046 - 0.008 * angle.cos()) * square_off(angle.sin()), 0.0)
                    * scale
                    + Vec3::z() * z
            })
            .collect()
    };
    let housing = Mesh::from_iter([
        loft_rings(&ring_parameters.map(build_ring), PAINT),
        loft_rings(&[(-0.003, 0.8), (0.004, 0.8)].map(build_ring), CHROME),
    ]);
    let base = body_sdf::project_onto_side(0.86, 0.43) - Vec3::x() * 0.02;
    let center = vec3(0.925, 0.975, 0.35);
    let stalk =
        sweep_circle(&[base, vec3(0.87, 0.905, 0.41), center + vec3(-0.025, -0.02, 0.04)], Vec3::z(), 0.015, TRIM);
    Mesh::from_iter([housing.rotate(Vec3::y(), 14.0).translate(center), stalk])
}

pub fn build_door_handle() -> Mesh {
    let path = [(-0.3, -0.01), (-0.32, 0.008), (-0.45, 0.008), (-0.47, -0.01)];
    sweep_circle(
        &path.map(|(z, protrusion)| body_sdf::project_onto_side(0.735 - 0.06 * (z + 0.3), z) + Vec3::x() * protrusion),
        Vec3::y(),
        0.013,
        CHROME,
    )
}

/// The grille's slats and the badge above them.
pub fn build_grille() -> Mesh {
    let build_slat = |y: f64| {
        let half_width =
            find_zero_crossing(body_regions::evaluate_grille_sdf, vec3(0.0, y, 2.0), vec3(0.52, y, 2.0)).x + 0.005;
        let cross_section = |i: i32| {
            let front = body_sdf::project_onto_front(half_width * f64::from(i) / 4.0, y) - Vec3::z() * 0.008;
            vec![
                front + Vec3::y() * 0.005,
                front - Vec3::y() * 0.005,
                front + vec3(0.0, -0.005, -0.03),
                front + vec3(0.0, 0.009, -0.03),
            ]
        };
        loft_rings(&(-4..=4).map(cross_section).collect::<Vec<_>>(), STEEL)
    };
    let badge_position = body_sdf::project_onto_top(0.0, 2.05);
    let tilt_degrees = body_sdf::compute_normal(badge_position, 0).angle(&Vec3::y()).to_degrees();
    let badge = build_cylinder(0.026, 0.012, 12, GOLD)
        .translate(Vec3::y() * -0.008)
        .rotate(Vec3::x(), tilt_degrees)
        .translate(badge_position);
    [0.285, 0.345, 0.405, 0.465].map(build_slat).into_iter().chain([badge]).collect()
}

/// The aerodynamic lip below the front bumper.
pub fn build_splitter() -> Mesh {
    let cross_section = |i: i32| {
        let angle = f64::from(i) * 0.18;
        let center = vec3(0.0, 0.185, 1.68);
        let outward = vec3(1.6 * angle.sin(), 0.0, angle.cos()).normalize();
        let edge = find_zero_crossing(body_sdf::evaluate_body_sdf, center, center + outward * 1.5);
        let outward = body_sdf::compute_normal(edge, 0).component_mul(&vec3(1.0, 0.0, 1.0)).normalize();
        // The end rings are embedded in the bumper.
        let protrusion = if i.abs() == 8 { -0.004 } else { 0.02 };
        [(-0.02, 0.0), (protrusion, -0.03), (protrusion, -0.045), (-0.04, -0.045)]
            .map(|(offset, y)| edge + outward * offset + Vec3::y() * y)
            .to_vec()
    };
    loft_rings(&(-8..=8).map(cross_section).collect::<Vec<_>>(), CARBON)
}

pub fn build_license_plate() -> Mesh {
    build_rounded_box(vec3(0.44, 0.11, 0.03), 0.006, LICENSE_PLATE)
        .translate(body_sdf::project_onto_rear(0.0, 0.54) + Vec3::z() * 0.008)
}

/// Two tailpipes and two diffuser fins.
pub fn build_exhaust() -> Mesh {
    let profile = [
        (0.0, 0.0, CHROME),
        (0.046, 0.0, CHROME),
        (0.046, 0.12, CHROME),
        (0.037, 0.12, TRIM),
        (0.035, 0.1, TRIM),
        (0.0, 0.1, TRIM),
    ];
    let build_tailpipe = |x| {
        revolve_closed_profile(&profile, 12).rotate(Vec3::x(), -90.0).translate(vec3(
            x,
            0.325,
            -2.005 + 0.25 * (x - 0.3),
        ))
    };
    let fin_ring =
        |x: f64| [(0.205, -1.93), (0.19, -2.06), (0.31, -2.095), (0.31, -2.05)].map(|(y, z)| vec3(x, y, z)).to_vec();
    let build_fin = |x: f64| loft_rings(&[fin_ring(x - 0.007), fin_ring(x + 0.007)], TRIM);
    Mesh::from_iter([build_tailpipe(0.46), build_tailpipe(0.565), build_fin(0.1), build_fin(0.3)])
}
