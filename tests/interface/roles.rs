//! Parameter roles: the uniforms that select the measurement axis of `@extent`, and the cap's plane and method.
//!
//! The expected values follow from the bounding box of `blocks.obj`: x from -2 to 1, y from -0.2 to 1, and z from -3.4
//! to 0.6.

use crate::helpers::{DOOR_CAMERA, assert_variable, create_sandbox, probe_center};
use crate::support::{Sandbox, assert_contains};

/// The maximum x of the model in model space.
const MAX_X: f64 = 1.0;
/// Moves the model to y from 9.8 to 11, 20 units in front of a camera that looks down -Z from x = -1.
const TRANSLATED_SCENE: &str = "--position 0,10,0 --eye -1,10.5,20 --target -1,10.5,0";
const CUT_UNIFORM: &str = "uniform float cut = -0.5;";
const CLIP_STATEMENT: &str = "if (f.model.x > cut) discard;";

/// Creates the lesson `echo`, whose variable `maximum_value` is the model's maximum on the measurement axis.
fn create_lesson(manifest: &str, declarations: &str, statements: &str) -> Sandbox {
    let sandbox = create_sandbox(manifest);
    let shader = format!(
        "{declarations}
        uniform float maximum = 0.0; // @extent(100%)
        void surface(Fragment f, inout Surface s) {{
            float maximum_value = maximum;
            {statements}
        }}"
    );
    sandbox.write_file("echo/surface.glsl", shader);
    sandbox
}

#[track_caller]
fn assert_maximum(sandbox: &Sandbox, options: &str, expected: f64) {
    let fragment = probe_center(sandbox, &format!("echo --model blocks.obj {TRANSLATED_SCENE} {options}"));
    assert_variable(&fragment, "maximum_value", &[expected]);
}

/// Whether a cap covers the cross section of the model's body.
fn is_capped(sandbox: &Sandbox, options: &str) -> bool {
    probe_center(sandbox, &format!("echo --model blocks.obj {DOOR_CAMERA} {options}"))["cap"].as_bool().unwrap()
}

const PLANE_UNIFORMS: &str = "\
uniform int axis = 1; // @enum(x, y, z)
uniform float tilt = 0.0;
uniform float tilt_turn = 0.0;
uniform bool follow = false;";

#[test]
fn unrelated_tilt_and_follow_do_not_move_extent() {
    for includes in ["", "#include \"spaces.glsl\"\n#include \"plane.glsl\""] {
        let sandbox = create_lesson("space = 'world'", &format!("{includes}\n{PLANE_UNIFORMS}"), "");
        assert_maximum(&sandbox, "--set tilt=90 --set tilt_turn=180 --set follow=true", 11.0);
    }
}

#[track_caller]
fn assert_plane_uniforms_move_extent(sandbox: &Sandbox) {
    assert_maximum(sandbox, "--set follow=true", 1.0);
    // A tilt of 90 degrees rotates +Y to +Z, and a further 180 degrees around Y to -Z.
    assert_maximum(sandbox, "--set tilt=90", 0.6);
    assert_maximum(sandbox, "--set tilt=90 --set tilt_turn=180", 3.4);
}

#[test]
fn tilt_and_follow_move_extent_in_cap_lesson() {
    let declarations = format!("{PLANE_UNIFORMS}\nuniform float cut = 100.0;");
    assert_plane_uniforms_move_extent(&create_lesson("space = 'world'\ncap = true", &declarations, ""));
}

#[test]
fn tilt_and_follow_move_extent_if_shader_calls_plane_functions() {
    let declarations = format!("#include \"spaces.glsl\"\n#include \"plane.glsl\"\n{PLANE_UNIFORMS}");
    let statement = "float origin = dot(model_origin_in(3), tilted_axis(axis, tilt, tilt_turn));";
    assert_plane_uniforms_move_extent(&create_lesson("space = 'world'", &declarations, statement));
}

#[test]
fn space_enum_is_matched_by_name() {
    let declarations = "uniform int space = 0; // @enum(world, view)\nuniform int axis = 1; // @enum(x, y, z)";
    let sandbox = create_lesson("", declarations, "");
    assert_maximum(&sandbox, "", 11.0);
    assert_maximum(&sandbox, "--set space=view", 11.0 - 10.5);
    assert_maximum(&sandbox, "--set space=view --set axis=z", 0.6 - 20.0);
}

#[test]
fn axis_enum_is_matched_by_name() {
    let sandbox = create_lesson("space = 'world'", "uniform int axis = 0; // @enum(y, z)", "");
    assert_maximum(&sandbox, "", 11.0);
    assert_maximum(&sandbox, "--set axis=z", 0.6);
}

#[test]
fn plain_int_and_unknown_names_are_matched_by_index() {
    assert_maximum(&create_lesson("", "uniform int axis = 1;\nuniform int space = 3;", ""), "", 11.0);
    let declarations = "uniform int axis = 1; // @enum(width, height, length)
                        uniform int space = 3; // @enum(part, assembled, posed, global)";
    assert_maximum(&create_lesson("", declarations, "vec3 position = space == 3 ? f.world : f.model;"), "", 11.0);
}

#[test]
fn unrelated_space_enum_has_no_role() {
    let declarations = "#include \"spaces.glsl\"\nuniform int axis = 1;\nuniform int space = 0; // @enum(rgb, hsv)";
    assert_maximum(&create_lesson("space = 'world'", declarations, ""), "", 11.0);
}

#[test]
fn axis_and_space_of_other_types_have_no_role() {
    assert_maximum(&create_lesson("", "uniform vec3 axis = vec3(2.0, 0.0, 0.0);", ""), "", MAX_X);
    assert_maximum(&create_lesson("", "uniform int axis = 2;\nuniform float space = 4.0;", ""), "", 0.6);
}

#[test]
fn cap_method_enum_is_matched_by_name() {
    let declarations = format!("{CUT_UNIFORM}\nuniform int method = 0; // @enum(winding, none)");
    let sandbox = create_lesson("cap = true", &declarations, CLIP_STATEMENT);
    assert!(is_capped(&sandbox, ""));
    assert!(!is_capped(&sandbox, "--set method=none"));
}

#[test]
fn method_of_other_type_does_not_disable_cap() {
    let declarations = format!("{CUT_UNIFORM}\nuniform float method = 0.0;");
    assert!(is_capped(&create_lesson("cap = true", &declarations, CLIP_STATEMENT), ""));
}

#[test]
fn cap_with_vector_cut_is_reported() {
    let sandbox = create_lesson("cap = true", "uniform vec3 cut = vec3(0.0);", "");
    assert_contains(&sandbox.run_expecting_status("lessons echo", 0).stderr, &["lesson.toml:1", "`float`", "`cut`"]);
}
