//! The car's part list and joint hierarchy.

use crate::body_sdf::{self, FRONT_AXLE_Z, REAR_AXLE_Z};
use crate::mesh::{Mesh, Vec3, mirror_x, vec3};
use crate::part::{Joint, Part};
use crate::solidify::BodyPanels;
use crate::surface_mesh::PanelKind;
use crate::{chassis, engine, exterior, interior, wheel};

const FRONT_HUB: Vec3 = vec3(0.795, wheel::RADIUS, FRONT_AXLE_Z);
const REAR_HUB: Vec3 = vec3(0.81, wheel::RADIUS, REAR_AXLE_Z);
const DOOR_HINGE: Vec3 = vec3(0.9, 0.6, 0.73);

fn round_to_centimeters(point: Vec3) -> Vec3 {
    point.map(|component| (component * 100.0).round() / 100.0)
}

fn create_fixed_part(name: &'static str, mesh: Mesh) -> Part {
    Part { name, joint: Joint::from_pivot(round_to_centimeters(mesh.compute_bounds_center())), mesh }
}

fn create_wheel_part(name: &'static str, hub: Vec3) -> Part {
    let mesh = if hub.x > 0.0 { wheel::build_wheel() } else { wheel::build_wheel().mirror_x() };
    Part { name, mesh: mesh.translate(hub), joint: Joint::from_hinge(hub, Vec3::x()) }
}

fn build_trim(panels: &BodyPanels) -> Mesh {
    let calipers =
        [wheel::build_brake_caliper(170.0).translate(FRONT_HUB), wheel::build_brake_caliper(10.0).translate(REAR_HUB)];
    let left_half: Mesh =
        [panels.solidify_panel(PanelKind::Vent), exterior::build_exhaust()].into_iter().chain(calipers).collect();
    Mesh::from_iter([
        left_half.with_mirrored_copy(),
        exterior::build_grille(),
        exterior::build_splitter(),
        exterior::build_license_plate(),
    ])
}

/// Exterior parts come first, so that the early depth test rejects the fragments of occluded interior parts.
pub fn build_parts() -> Vec<Part> {
    let panels = BodyPanels::new();
    let build_both_halves = |panel| panels.solidify_panel(panel).with_mirrored_copy();
    let door = Mesh::from_iter([
        panels.solidify_panel(PanelKind::Door),
        exterior::build_door_mirror(),
        exterior::build_door_handle(),
        interior::build_door_interior(),
    ]);

    let bonnet_hinge = round_to_centimeters(body_sdf::project_onto_top(0.0, 0.87));
    vec![
        Part { name: "body", mesh: build_both_halves(PanelKind::Body), joint: Joint::ROOT },
        Part { name: "door_left", mesh: door.clone(), joint: Joint::from_limited_hinge(DOOR_HINGE, -Vec3::y(), 60) },
        Part {
            name: "door_right",
            mesh: door.mirror_x(),
            joint: Joint::from_limited_hinge(mirror_x(DOOR_HINGE), Vec3::y(), 60),
        },
        Part {
            name: "bonnet",
            mesh: build_both_halves(PanelKind::Bonnet),
            joint: Joint::from_limited_hinge(bonnet_hinge, -Vec3::x(), 50),
        },
        create_fixed_part("glass", build_both_halves(PanelKind::Glass)),
        create_fixed_part("lights", build_both_halves(PanelKind::Lamp)),
        create_fixed_part("trim", build_trim(&panels)),
        create_wheel_part("wheel_front_left", FRONT_HUB),
        create_wheel_part("wheel_front_right", mirror_x(FRONT_HUB)),
        create_wheel_part("wheel_back_left", REAR_HUB),
        create_wheel_part("wheel_back_right", mirror_x(REAR_HUB)),
        create_fixed_part("chassis", chassis::build_chassis()),
        create_fixed_part("seats", interior::build_seats()),
        create_fixed_part("dashboard", interior::build_dashboard()),
        create_fixed_part("engine", engine::build_engine()),
    ]
}
