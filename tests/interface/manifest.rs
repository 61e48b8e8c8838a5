//! The keys of `lesson.toml`. The effects of `title`, `summary`, `panel`, `opening`, `play` and `hints` are not in any
//! command's output for a lesson directory, so those keys are tested for acceptance and validation.

use crate::helpers::{
    DOOR_CAMERA, assert_variable, create_sandbox, is_painted, parse_parameter_row, parse_presets, probe_center,
};
use crate::support::assert_contains;

const PRESET_KEYS: &str = r#"set = { gain = 2 }
model = "builtin:blocks"
compare = "axis=x,y"
show = "gain_value"
view = [10, 20]
drive = [1, 0, 0]
rotation = [0, 30, 0]
scale = [1, 2, 1]
swing = 1
orbit = 45
time = 2
play = true"#;

#[test]
fn every_key_is_accepted() {
    let sandbox = create_sandbox(&format!(
        r#"format = 1
title = "Echo"
summary = "Reports its inputs"
panel = "unlit"
space = "rest"
view = [30, 20]
opening = "complete"
paint = "paintwork"
cap = false
[defaults]
gain = 3
[presets.complete]
{PRESET_KEYS}
[exercise]
task = "Output green."
hints = ["Set the albedo."]
optional = ["center"]
fixed = {{ axis = "y" }}
[[exercise.cases]]
{PRESET_KEYS}"#
    ));
    sandbox.write_file("echo/exercise/starter.glsl", "void surface(Fragment f, inout Surface s) {}");
    let description = sandbox.run_expecting_success("lessons echo");
    assert_eq!(parse_parameter_row(&description, "gain")[1], "3");
    assert_eq!(parse_presets(&description), ["complete"]);
    assert_contains(&description, &["Output green."]);
}

#[test]
fn invalid_values_and_unknown_keys_are_reported() {
    let sandbox = create_sandbox("");
    for (manifest, expected_status, expected) in [
        ("format = 2", 1, "format 1"),
        ("unknown_key = 1", 1, "unknown_key"),
        ("[presets.first]\nunknown_key = 1", 1, "unknown_key"),
        ("[exercise]\nunknown_key = 1", 1, "unknown_key"),
        ("space = 'invalid'", 1, "`object`, `rest`, `model`, `world`, `view`, `screen`"),
        ("paint = 'invalid'", 1, "`paintwork` or `everything`"),
        ("panel = 'invalid'", 0, "extents, axis, spaces, unlit, lit, intensity, repaint, clip, cap"),
        ("opening = 'invalid'", 0, "preset `invalid`"),
        ("cap = true", 0, "`cut`"),
    ] {
        sandbox.write_file("echo/lesson.toml", manifest);
        assert_contains(
            &sandbox.run_expecting_status("lessons echo", expected_status).stderr,
            &["lesson.toml", expected],
        );
    }
}

#[test]
fn space_view_and_defaults_initialize_the_scene() {
    let sandbox = create_sandbox("space = 'world'\nview = [90, 0]\n[defaults]\ngain = 3");
    let fragment = probe_center(&sandbox, "echo --model blocks.obj --position 10,0,0");
    assert_variable(&fragment, "center_value", &[9.5]);
    assert_variable(&fragment, "camera_z_axis", &[1.0, 0.0, 0.0]);
    assert_variable(&fragment, "gain_value", &[3.0]);
}

#[test]
fn paint_selects_the_materials() {
    for (scope, expected) in [("paintwork", false), ("everything", true)] {
        let sandbox = create_sandbox(&format!("paint = '{scope}'"));
        sandbox.write_file("blocks.rig.toml", "paintwork = ['stone']");
        let fragment = probe_center(&sandbox, &format!("echo --model blocks.obj {DOOR_CAMERA}"));
        assert_eq!(is_painted(&fragment), expected, "paint = {scope}");
    }
}

#[test]
fn cap_closes_the_cross_section() {
    for has_cap in [false, true] {
        let sandbox = create_sandbox(&format!("cap = {has_cap}"));
        let shader = "uniform int axis = 0; // @enum(x, y, z)\nuniform float cut = -0.5;\n\
                      void surface(Fragment f, inout Surface s) { if (f.model[axis] > cut) discard; }";
        sandbox.write_file("echo/surface.glsl", shader);
        assert_eq!(probe_center(&sandbox, &format!("echo --model blocks.obj {DOOR_CAMERA}"))["cap"], has_cap);
    }
}

#[test]
fn presets_set_values_pose_and_camera() {
    let sandbox = create_sandbox(
        "[presets]
values = { model = 'builtin:blocks', set = { gain = 2 }, time = 1.5, swing = 1 }
motion = { model = 'builtin:blocks', drive = [0.05, 0, 0], rotation = [0, 90, 0], scale = [2, 3, 4] }
camera = { model = 'builtin:blocks', view = [30, 30], orbit = 60 }",
    );
    let fragment = probe_center(&sandbox, &format!("echo --preset values {DOOR_CAMERA}"));
    assert_eq!(fragment["part"], "door");
    assert_variable(&fragment, "gain_value", &[2.0]);
    assert_variable(&fragment, "time_value", &[1.5]);
    assert_variable(&fragment, "part_x_axis", &[0.5, 0.0, 0.866]);

    let fragment = probe_center(&sandbox, "echo --preset motion --eye -6,20,20 --target -6,1.5,1.6");
    assert_variable(&fragment, "translation", &[0.2, 0.0, 0.0]);
    assert_variable(&fragment, "model_x_axis", &[0.0, 0.0, -2.0]);

    assert_variable(&probe_center(&sandbox, "echo --preset camera"), "camera_z_axis", &[0.866, 0.5, 0.0]);
}

#[test]
fn preset_compare_and_show_match_the_flags() {
    let sandbox = create_sandbox("[presets]\ncompare = { compare = 'gain=0,1' }\nshow = { show = 'part_x_axis' }");
    let render_scene =
        |options: &str| sandbox.render_png(&format!("echo --model blocks.obj --size 64x32 --plain {options}"));
    let baseline = render_scene("");
    for (key, value) in [("compare", "gain=0,1"), ("show", "part_x_axis")] {
        let actual = render_scene(&format!("--preset {key}"));
        assert!(actual != baseline, "the preset key `{key}` has no effect");
        assert!(actual == render_scene(&format!("--{key} {value}")), "the preset key `{key}` differs from --{key}");
    }
}

#[test]
fn optional_fixed_and_cases_select_the_test_cases() {
    let sandbox = create_sandbox("");
    let solution = "uniform bool invert = false;\n\
                    void surface(Fragment f, inout Surface s) { s.albedo = vec3(invert ? 0.1 : 0.9); }";
    sandbox.write_file("echo/surface.glsl", solution);
    sandbox.write_file("echo/exercise/starter.glsl", "void surface(Fragment f, inout Surface s) {}");
    sandbox.write_file("answer.glsl", solution.replace("uniform", "const"));
    for (exercise, expected) in [
        ("", "wrong"),
        ("optional = ['invert']", "passed"),
        ("fixed = { invert = false }", "passed"),
        ("fixed = { invert = false }\ncases = [{ model = 'builtin:blocks', set = { invert = true } }]", "wrong"),
    ] {
        sandbox.write_file("echo/lesson.toml", format!("[exercise]\n{exercise}"));
        let output =
            sandbox.run_expecting_status("check echo answer.glsl --format json", i32::from(expected == "wrong"));
        assert_eq!(output.parse_json_lines()[0]["result"], expected, "{exercise}");
    }
}
