//! The GLSL names that lessons and answers may use.

use crate::helpers::{DOOR_CAMERA, assert_variable, create_sandbox, parse_choices, parse_parameter_row, probe_center};
use crate::support::{Sandbox, find_variable};

const VERTEX_SHADER: &str = "\
vec4 vertex(inout Vertex v) {
    return vec4(v.position.x, v.normal.x, 0.0 * v.uv.x, 7.0);
}
";

const SURFACE_SHADER: &str = r#"#include "spaces.glsl"
#include "gradient.glsl"
#include "plane.glsl"
#include "cap.glsl"

uniform int axis = 2;            // @enum(x, y, z)
uniform int space = 2;           // @enum(object, rest, model, world, view, screen)
uniform float center = 0.0;      // @extent(25%)
uniform float radius = 0.0;      // @width(10%)
uniform float gain = 1.5;        // @range(0, 2)
uniform vec3 tint = vec3(1.0);   // @color
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position_sum = f.object + f.rest + f.model + f.world + f.view + f.screen + f.normal + vec3(f.uv, 0.0);
    bool is_closed_front = f.front && f.closed;
    vec4 vertex_output = f.custom;
    vec4 clip_position = view_to_clip * world_to_view * model_to_world * object_to_model * vec4(f.object, 1.0);
    vec3 pivot = object_to_rest[3].xyz;
    vec3 minimum = extent_min;
    vec3 maximum = extent_max;
    float diagonal = model_size;
    bool has_pixels = model_pixels > 0.0;
    vec4 scalars = vec4(center, radius, gain, time);
    vec3 linear_tint = tint;
    vec3 model_position = position_in(space, f) - model_origin_in(space);
    float weight = gradient_weight(0.5, 1.0);
    vec3 plane_normal = normal_in_world(space, tilted_axis(axis, 0.0, 0.0));
    vec3 pattern = pattern_position();
    s.albedo = hatch && method == 3 ? cap_paint(f) : cap_color;
    s.emission = 0.1 * tint;
    s.metallic = 0.0;
    s.smoothness = 0.5;
    s.normal = f.normal;
    s.unlit = 0.0;
}
"#;

#[test]
fn every_documented_name_compiles_and_has_its_value() {
    let sandbox = Sandbox::new();
    sandbox.write_file("names/vertex.glsl", VERTEX_SHADER);
    sandbox.write_file("names/surface.glsl", SURFACE_SHADER);
    let fragment =
        probe_center(&sandbox, &format!("names --model builtin:blocks {DOOR_CAMERA} --time 3 --set tint=#808080"));
    assert_variable(&fragment, "vertex_output", &[0.03, 1.0, 0.0, 7.0]);
    assert_variable(&fragment, "pivot", &[0.05, 0.4, -0.8]);
    assert_variable(&fragment, "minimum", &[-2.0, -0.2, -3.4]);
    assert_variable(&fragment, "maximum", &[1.0, 1.0, 0.6]);
    assert_variable(&fragment, "diagonal", &[5.142]);
    assert_variable(&fragment, "scalars", &[-2.4, 0.4, 1.5, 3.0]);
    assert_variable(&fragment, "linear_tint", &[0.2159; 3]);
    assert_variable(&fragment, "model_position", &[0.08, 0.5, -1.1]);
    assert_variable(&fragment, "weight", &[0.75]);
    assert_variable(&fragment, "plane_normal", &[0.0, 0.0, 1.0]);
    for name in ["is_closed_front", "has_pixels"] {
        assert_eq!(find_variable(&fragment, name)["value"], true, "{name}");
    }

    let description = sandbox.run_expecting_success("lessons names");
    assert_eq!(parse_choices(&description, "axis"), "x|y|z");
    // An unrecognized annotation would appear in a third column, as help text.
    for (name, default) in [("center", "25%"), ("radius", "10%"), ("gain", "1.5"), ("tint", "#ffffff")] {
        assert_eq!(parse_parameter_row(&description, name), [name, default]);
    }
}

#[test]
fn variant_selects_between_an_answer_and_the_goal() {
    let sandbox = create_sandbox("");
    sandbox.write_file("answer.glsl", sandbox.read_file("echo/surface.glsl").replace("= gain;", "= -gain;"));
    for (variant, expected) in [("lesson", -1.0), ("goal", 1.0)] {
        let scene = format!("echo --model blocks.obj --answer answer.glsl --set variant={variant}");
        assert_variable(&probe_center(&sandbox, &scene), "gain_value", &[expected]);
    }
}
