//! The keys of `NAME.rig.toml`.

use crate::helpers::{DOOR_CAMERA, assert_variable, create_sandbox, is_painted, probe_center};
use crate::support::assert_close;

const RIG: &str = "format = 1
paintwork = ['blue']
[parts.door]
pivot = [0, 0.5, -1]
parent = 'deck'
hinge = [1, 0, 0]
";

#[test]
fn pivot_parent_and_hinge_define_a_joint() {
    let sandbox = create_sandbox("");
    sandbox.write_file("blocks.rig.toml", RIG);
    for (options, expected_min) in [
        ("--space object", [0.02, -0.4, -1.0]),
        ("--turn deck=180", [-0.08, 0.1, 0.8]),
        ("--turn door=90", [0.02, 0.3, -1.4]),
    ] {
        let report = sandbox.run_json(&format!("extents blocks.obj {options}"));
        assert_eq!(report["parts"][2]["name"], "door");
        assert_close(&report["parts"][2]["min"], &expected_min, 1e-5);
    }
}

#[test]
fn open_is_the_angle_of_a_full_swing() {
    let sandbox = create_sandbox("[presets.open]\nswing = 1");
    sandbox.write_file("blocks.rig.toml", "[parts.door]\npivot = [0.05, 0.4, -0.8]\nopen = -30");
    let fragment = probe_center(&sandbox, &format!("echo --model blocks.obj --preset open {DOOR_CAMERA}"));
    assert_variable(&fragment, "part_x_axis", &[0.866, 0.0, 0.5]);
}

#[test]
fn paintwork_lists_the_painted_materials() {
    let sandbox = create_sandbox("");
    for (material, expected) in [("blue", true), ("stone", false)] {
        sandbox.write_file("blocks.rig.toml", RIG.replace("blue", material));
        let fragment = probe_center(&sandbox, &format!("echo --model blocks.obj {DOOR_CAMERA}"));
        assert_eq!(is_painted(&fragment), expected, "paintwork = [{material}]");
    }
}

#[test]
fn a_newer_format_and_unknown_keys_are_rejected() {
    let sandbox = create_sandbox("");
    for (rig, expected) in [
        ("format = 2", "format 2"),
        ("unknown_key = 1", "unknown_key"),
        ("[parts.door]\nunknown_key = 1", "unknown_key"),
    ] {
        sandbox.write_file("blocks.rig.toml", rig);
        sandbox.run_expecting_error("extents blocks.obj", 1, &["blocks.rig.toml", expected]);
    }
}
