//! The internal structure that divides the hollow body into engine bay, cabin, trunk and wheel wells.

use std::f64::consts::{PI, TAU};

use crate::body_regions::WHEEL_WELL_INNER_X;
use crate::body_sdf::{self, ARCH_RADIUS, FLOOR_Y, FRONT_AXLE_Z, REAR_AXLE_Z};
use crate::materials::{CARPET, FASCIA, STEEL, UNDERSIDE};
use crate::mesh::{Mesh, Vec3, vec3};
use crate::primitives::{build_box, build_rounded_box, loft_rings};
use crate::signed_distance_field::find_zero_crossing;
use crate::wheel;

/// Seals the wheel arch at `axle_z` from the interior, with an arch over the tire and an inner wall.
fn build_wheel_well(axle_z: f64) -> Mesh {
    const SEGMENT_COUNT: u32 = 14;
    let inner = ARCH_RADIUS + 0.006;
    let outer = ARCH_RADIUS + 0.036;
    let base_y = FLOOR_Y + if axle_z < 0.0 { 0.035 } else { 0.02 };
    let arch_point = |segment_index: u32, radius: f64, x: f64| {
        let overhang = ((wheel::RADIUS - base_y) / radius).asin();
        let angle = (PI + 2.0 * overhang) * f64::from(segment_index) / f64::from(SEGMENT_COUNT) - overhang;
        vec3(x, wheel::RADIUS + radius * angle.sin(), axle_z + radius * angle.cos())
    };
    let cross_section = |segment_index: u32| {
        let [inner, outer] = [inner, outer].map(|radius| arch_point(segment_index, radius, WHEEL_WELL_INNER_X - 0.015));
        let [inner_lip, outer_lip] =
            [inner, outer].map(|point| body_sdf::project_onto_side(point.y, point.z) - Vec3::x() * 0.028);
        vec![inner, inner_lip, outer_lip, outer]
    };
    let wall_ring = |x: f64| {
        (0..=SEGMENT_COUNT)
            .map(|segment_index| arch_point(segment_index, outer + 0.003, x) - Vec3::y() * 0.001)
            .collect()
    };
    Mesh::from_iter([
        loft_rings(&(0..=SEGMENT_COUNT).map(cross_section).collect::<Vec<_>>(), UNDERSIDE),
        loft_rings(&[wall_ring(WHEEL_WELL_INNER_X - 0.03), wall_ring(WHEEL_WELL_INNER_X + 0.002)], UNDERSIDE),
    ])
}

/// A transverse wall from `back_z` to `front_z`, below `max_y`. Its edge is embedded in the body panels.
fn build_bulkhead(back_z: f64, front_z: f64, max_y: f64) -> Mesh {
    const RAY_COUNT: u32 = 36;
    let outline_sdf = |point: Vec3| (body_sdf::evaluate_body_sdf(point) + 0.028).max(point.y - max_y);
    let center = |z: f64| vec3(0.0, 0.52, z);
    let outer_ring = |z: f64| -> Vec<Vec3> {
        let angles = (0..RAY_COUNT).map(|i| TAU * f64::from(i) / f64::from(RAY_COUNT));
        angles
            .map(|angle| {
                find_zero_crossing(outline_sdf, center(z), center(z) + vec3(2.0 * angle.cos(), angle.sin(), 0.0))
            })
            .collect()
    };
    let center_ring = |z: f64| vec![center(z); RAY_COUNT as usize];
    loft_rings(&[center_ring(back_z), outer_ring(back_z), outer_ring(front_z), center_ring(front_z)], FASCIA)
}

fn build_fuel_tank() -> Mesh {
    let size = vec3(1.0, 0.3, 0.5);
    let cavity = build_rounded_box(size - Vec3::repeat(0.06), 0.04, STEEL).flip_winding();
    Mesh::from_iter([build_rounded_box(size, 0.06, STEEL), cavity]).translate(vec3(0.0, 0.32, -1.2))
}

fn build_muffler() -> Mesh {
    build_rounded_box(vec3(1.26, 0.15, 0.2), 0.03, STEEL).translate(vec3(0.0, 0.315, -1.88))
}

pub fn build_chassis() -> Mesh {
    let wells = Mesh::from_iter([FRONT_AXLE_Z, REAR_AXLE_Z].map(build_wheel_well)).with_mirrored_copy();
    let parcel_shelf = build_box(vec3(-0.8, 0.84, -1.7), vec3(0.8, 0.875, -0.79), CARPET);
    Mesh::from_iter([
        wells,
        build_bulkhead(0.785, 0.82, 1.0),
        build_bulkhead(-0.84, -0.805, 0.86),
        parcel_shelf,
        build_fuel_tank(),
        build_muffler(),
    ])
}
