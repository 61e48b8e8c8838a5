//! Fixtures, parsers and assertions shared by the interface tests.

use crate::support::{Sandbox, assert_close, find_variable};
use serde_json::Value as Json;
use std::path::Path;

/// A camera on the +X axis that faces the door of the blocks model, whether it is open or closed.
pub const DOOR_CAMERA: &str = "--eye 10,0.5,-1.1 --target 0,0.5,-1.1";

/// Copies each input to a variable that the probe reports. One source for most tests keeps shader compilations few.
const ECHO_SHADER: &str = "\
uniform int axis = 0;        // @enum(x, y, z)
uniform float center = 0.0;  // @extent(50%)
uniform float gain = 1.0;    // @range(0, 4)
void surface(Fragment f, inout Surface s) {
    float center_value = center;
    float gain_value = gain;
    float time_value = time;
    vec3 translation = model_to_world[3].xyz;
    vec3 model_x_axis = model_to_world[0].xyz;
    vec3 part_x_axis = object_to_model[0].xyz;
    vec3 camera_z_axis = transpose(mat3(world_to_view))[2];
    s.albedo = vec3(0.0, gain, 0.0);
    s.unlit = 1.0;
}
";

/// Creates a sandbox with a copy of `tests/released`, and the lesson directory `echo` with `manifest`.
pub fn create_sandbox(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_tree(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"), "");
    sandbox.write_file("echo/surface.glsl", ECHO_SHADER);
    sandbox.write_file("echo/lesson.toml", manifest);
    sandbox
}

#[track_caller]
pub fn probe_center(sandbox: &Sandbox, scene: &str) -> Json {
    sandbox.probe_pixel(&format!("{scene} --size 33x33"), [16, 16])
}

#[track_caller]
pub fn assert_variable(fragment: &Json, name: &str, expected: &[f64]) {
    let variable = find_variable(fragment, name);
    assert!(!variable.is_null(), "expected the variable `{name}` in: {fragment}");
    assert_close(&variable["value"], expected, 1e-3);
}

/// Whether `fragment` has the color that the lesson `echo` outputs, and not its material's color.
pub fn is_painted(fragment: &Json) -> bool {
    fragment["color"][0].as_f64().expect("the pixel must be on the model") < 0.01
}

/// Compares `actual` with the whitespace-separated names in `expected`, in any order.
#[track_caller]
pub fn assert_names<'a>(actual: impl IntoIterator<Item = &'a str>, expected: &str, context: &str) {
    let mut actual: Vec<_> = actual.into_iter().collect();
    let mut expected: Vec<_> = expected.split_whitespace().collect();
    actual.sort_unstable();
    expected.sort_unstable();
    assert_eq!(actual, expected, "{context}");
}

#[track_caller]
pub fn assert_keys(object: &Json, expected: &str) {
    let keys = object.as_object().unwrap_or_else(|| panic!("expected an object, got {object}")).keys();
    assert_names(keys.map(String::as_str), expected, "JSON keys");
}

/// The lines after the one that starts with `heading`, up to the next blank line.
pub fn parse_section<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    text.lines().skip_while(|line| !line.starts_with(heading)).skip(1).take_while(|line| !line.is_empty()).collect()
}

pub fn parse_first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap()
}

/// The cells of the row for the parameter `name` in the output of `glassroom lessons LESSON`.
#[track_caller]
pub fn parse_parameter_row<'a>(description: &'a str, name: &str) -> Vec<&'a str> {
    let row = parse_section(description, "Parameters, for").into_iter().find(|row| parse_first_word(row) == name);
    row.unwrap_or_else(|| panic!("expected the parameter `{name}` in: {description}")).split_whitespace().collect()
}

/// The choices of the enumerated parameter `name`, in index order and joined with `|`.
#[track_caller]
pub fn parse_choices<'a>(description: &'a str, name: &str) -> &'a str {
    parse_parameter_row(description, name).last().unwrap().trim_matches(['(', ')'])
}

pub fn parse_presets(description: &str) -> Vec<&str> {
    parse_section(description, "Presets, for").into_iter().flat_map(|line| line.trim().split(", ")).collect()
}
