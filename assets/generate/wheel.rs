//! A left wheel, centered on the origin. It is modeled about the Y axis and then rotated onto the X axis.

use crate::materials::{ALLOY, CARBON, GOLD, STEEL, TIRE, TRIM};
use crate::mesh::{Mesh, Vec3, compute_area_normal, vec3};
use crate::primitives::{loft_rings, revolve_closed_profile};

pub const RADIUS: f64 = 0.345;

fn rotate_onto_axle(mesh: Mesh) -> Mesh {
    mesh.rotate(Vec3::z(), -90.0)
}

/// One dish-shaped solid, which occludes everything behind the spokes.
fn build_tire_and_rim() -> Mesh {
    let profile = [
        (0.0, -0.125, TIRE),
        (0.32, -0.125, TIRE),
        (RADIUS, -0.085, TIRE),
        (RADIUS, 0.085, TIRE),
        (0.331, 0.115, TIRE),
        (0.298, 0.128, TIRE),
        (0.264, 0.116, ALLOY),
        (0.259, 0.122, ALLOY),
        (0.246, 0.116, CARBON),
        (0.232, -0.06, TRIM),
        (0.0, -0.06, TRIM),
    ];
    // A segment count that is a multiple of 4 puts a vertex exactly on the ground plane.
    revolve_closed_profile(&profile, 40)
}

fn build_brake_disc() -> Mesh {
    revolve_closed_profile(&[(0.0, 0.02, STEEL), (0.185, 0.02, STEEL), (0.185, 0.046, STEEL), (0.0, 0.046, STEEL)], 20)
}

fn build_hub() -> Mesh {
    let profile = [(0.0, -0.07, ALLOY), (0.07, -0.07, CARBON), (0.066, 0.098, ALLOY), (0.034, 0.104, TRIM)];
    revolve_closed_profile(&[&profile[..], &[(0.0, 0.106, TRIM)]].concat(), 15)
}

/// One of a pair of spokes that diverge toward the rim.
fn build_spoke() -> Mesh {
    let cross_section = |radius: f64, offset: f64, front_y: f64, half_width: f64| {
        let back_y = front_y - 0.034;
        let back_half_width = half_width + 0.004;
        [(-half_width, front_y), (half_width, front_y), (back_half_width, back_y), (-back_half_width, back_y)]
            .map(|(x, y)| vec3(offset + x, y, radius))
            .to_vec()
    };
    let rings = [
        cross_section(0.045, 0.017, 0.096, 0.014),
        cross_section(0.15, 0.026, 0.113, 0.011),
        cross_section(0.247, 0.047, 0.114, 0.01),
    ];
    // Dark side faces keep the spokes distinguishable with unlit shading.
    loft_rings(&rings, CARBON)
        .assign_material(ALLOY, |triangle| compute_area_normal(triangle.positions).normalize().y > 0.8)
}

pub fn build_wheel() -> Mesh {
    let spokes = (0..5).map(|i| build_spoke().with_mirrored_copy().rotate(Vec3::y(), 72.0 * f64::from(i) - 90.0));
    rotate_onto_axle(spokes.chain([build_tire_and_rim(), build_hub(), build_brake_disc()]).collect())
}

/// The caliper does not rotate with the wheel. `degrees` is 0 in front of the axle and 180 behind it.
pub fn build_brake_caliper(degrees: f64) -> Mesh {
    let cross_section = |ring_index: i32| {
        let angle = (degrees + 15.0 * f64::from(ring_index)).to_radians();
        let inner_radius = if ring_index.abs() == 2 { 0.155 } else { 0.13 };
        [(inner_radius, 0.0), (0.21, 0.0), (0.205, 0.07), (inner_radius, 0.07)]
            .map(|(radius, y)| vec3(-radius * angle.sin(), y, radius * angle.cos()))
            .to_vec()
    };
    rotate_onto_axle(loft_rings(&(-2..=2).map(cross_section).collect::<Vec<_>>(), GOLD))
}
