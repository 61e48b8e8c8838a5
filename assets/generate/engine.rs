//! A V8 engine, modeled with the crankshaft at the origin. Its bores are cavities that a cross section exposes.

use crate::materials::{ALLOY, CARBON, CASTING, ENAMEL, GOLD, STEEL, TRIM};
use crate::mesh::{Mesh, Vec3, vec3};
use crate::primitives::{build_box, build_cylinder, build_rounded_box, sweep_circle};

const CRANKSHAFT_POSITION: Vec3 = vec3(0.0, 0.365, 1.2);
const BANK_ANGLE_DEGREES: f64 = 40.0;
const CYLINDER_Z_OFFSETS: [f64; 4] = [-0.21, -0.07, 0.07, 0.21];

/// The left cylinder bank. A cross section at half the car's height passes through the bores above the pistons.
fn build_cylinder_bank() -> Mesh {
    let block = build_rounded_box(vec3(0.17, 0.29, 0.61), 0.012, CASTING).translate(Vec3::y() * 0.275);
    let cover = build_rounded_box(vec3(0.15, 0.06, 0.57), 0.022, ENAMEL).translate(Vec3::y() * 0.44);
    let cylinders = CYLINDER_Z_OFFSETS.into_iter().zip([0.18, 0.24, 0.24, 0.18]).flat_map(|(z, piston_y)| {
        [
            build_cylinder(0.052, 0.24, 14, STEEL).flip_winding().translate(vec3(0.0, 0.17, z)),
            build_cylinder(0.046, 0.05, 8, GOLD).translate(vec3(0.0, piston_y, z)),
            build_box(vec3(-0.02, 0.46, z - 0.02), vec3(0.02, 0.478, z + 0.02), TRIM),
        ]
    });
    cylinders.chain([block, cover]).collect::<Mesh>().rotate(Vec3::z(), -BANK_ANGLE_DEGREES)
}

fn build_intake_runner(z: f64) -> Mesh {
    sweep_circle(
        &[vec3(0.04, 0.35, z), vec3(0.11, 0.375, z), vec3(0.155, 0.36, z), vec3(0.17, 0.325, z)],
        Vec3::z(),
        0.02,
        ALLOY,
    )
}

/// The hollow crankcase, with the crankshaft and its pulley.
fn build_crankcase() -> Mesh {
    let build_z_cylinder = |radius, min_z: f64, max_z: f64, material| {
        build_cylinder(radius, max_z - min_z, 12, material).rotate(Vec3::x(), 90.0).translate(Vec3::z() * min_z)
    };
    let webs = CYLINDER_Z_OFFSETS.map(|z| build_box(vec3(-0.04, -0.075, z - 0.02), vec3(0.04, 0.075, z + 0.02), GOLD));
    let case = build_rounded_box(vec3(0.32, 0.36, 0.63), 0.04, CASTING).translate(Vec3::y() * -0.015);
    let cavity = build_z_cylinder(0.11, -0.28, 0.28, STEEL).flip_winding();
    webs.into_iter()
        .chain([case, cavity, build_z_cylinder(0.025, -0.3, 0.33, GOLD), build_z_cylinder(0.08, 0.32, 0.36, STEEL)])
        .collect()
}

pub fn build_engine() -> Mesh {
    let plenum = build_rounded_box(vec3(0.14, 0.23, 0.54), 0.025, CARBON).translate(Vec3::y() * 0.27);
    let radiator = build_rounded_box(vec3(0.9, 0.44, 0.06), 0.012, STEEL).translate(vec3(0.0, 0.025, 0.57));
    let hose =
        sweep_circle(&[vec3(0.0, 0.33, 0.25), vec3(0.0, 0.32, 0.38), vec3(0.0, 0.2, 0.56)], Vec3::x(), 0.036, TRIM);
    let battery = build_rounded_box(vec3(0.17, 0.2, 0.24), 0.012, CARBON).translate(vec3(0.52, 0.25, -0.27));
    let reservoir = build_cylinder(0.06, 0.2, 12, GOLD).translate(vec3(-0.55, 0.12, -0.1));
    let left_half: Mesh =
        CYLINDER_Z_OFFSETS.map(build_intake_runner).into_iter().chain([build_cylinder_bank()]).collect();
    Mesh::from_iter([left_half.with_mirrored_copy(), build_crankcase(), plenum, radiator, hose, battery, reservoir])
        .translate(CRANKSHAFT_POSITION)
}
