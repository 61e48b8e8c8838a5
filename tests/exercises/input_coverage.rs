//! In a lesson with no manifest, the generated cases vary every input that the reference reads.

use crate::harness::Sandbox;
use crate::support::{GradingHarness, PASSED, UNDIAGNOSED, format_surface};

/// `reference`, `right` and each of `wrong` are expressions for the albedo.
#[track_caller]
fn assert_distinguished(declarations: &str, reference: &str, right: &str, wrong: &[&str]) {
    let build_shader = |albedo: &str| format_surface(declarations, &format!("s.albedo = vec3({albedo});"));
    let sandbox = Sandbox::new();
    let harness = GradingHarness::from_lesson_files(&sandbox, &[("surface.glsl", &build_shader(reference))]);
    let grades = wrong.iter().map(|&albedo| (albedo, UNDIAGNOSED)).chain([(right, PASSED)]);
    harness.assert_grades(grades.map(|(albedo, grade)| (albedo.into(), build_shader(albedo), grade)));
}

#[test]
fn uvs_vary() {
    let wrong = ["0", "step(0.5, fract(f.uv.y * 8))", "step(0.5, fract(f.object.z * 8))"];
    assert_distinguished("", "step(0.5, fract(f.uv.x * 8))", "mod(floor(16 * f.uv.x), 2)", &wrong);
    assert_distinguished("", "fract(f.uv), 0", "f.uv - floor(f.uv), 0", &["f.uv, 0", "fract(abs(f.uv)), 0"]);
}

#[test]
fn vertex_inputs_vary() {
    let build_vertex = |result: &str| format!("vec4 vertex(inout Vertex v) {{ return vec4({result}); }}");
    let files = [
        ("surface.glsl", &*format_surface("", "s.albedo = f.custom.xyz;")),
        ("vertex.glsl", &build_vertex("v.uv, v.normal.y, 0")),
        ("exercise/starter.glsl", &build_vertex("1")),
    ];
    let sandbox = Sandbox::new();
    let harness = GradingHarness::from_lesson_files(&sandbox, &files);
    harness.assert_feedback(&build_vertex("v.uv.st, v.normal[1], 1"), PASSED, "");
    for wrong in ["0, 0, v.normal.y, 0", "v.uv.yx, v.normal.y, 0", "v.uv, abs(v.normal.y), 0"] {
        harness.assert_feedback(&build_vertex(wrong), UNDIAGNOSED, "");
    }
}

#[test]
fn early_and_late_times_are_tested() {
    let wrong = ["time > 0", "min(time / 2, 1)"];
    assert_distinguished("", "smoothstep(0, 2, time)", "smoothstep(0, 1, time / 2)", &wrong);
    assert_distinguished("", "min(time * 10, 1)", "clamp(time / 0.1, 0, 1)", &["time > 0"]);
    assert_distinguished("", "min(time / 60, 1)", "min(time, 60) / 60", &["time / 60"]);
    assert_distinguished("", "sin(time * 6.2831853)", "sin(2 * 3.14159 * time)", &[]);
    let wrong = ["time / duration", "fract(time / duration)", "clamp(time / duration, 0.1, 1)"];
    let duration = "uniform float duration = 3.0;";
    assert_distinguished(duration, "min(time / duration, 1)", "clamp(time / duration, 0, 1)", &wrong);
}

#[test]
fn unranged_parameters_take_both_signs_and_large_values() {
    for declaration in ["float x = 0.0", "float x = 2.0", "float x = -2.0", "vec3 x = vec3(0, 1, 0)", "int x = 3"] {
        assert_distinguished(&format!("uniform {declaration};"), "abs(x)", "max(x, -x)", &["x", "-x"]);
    }
    assert_distinguished(
        "uniform float x = 0.5;",
        "clamp(x, -1, 40)",
        "min(max(x, -1), 40)",
        &["max(x, -1)", "min(x, 40)"],
    );
    assert_distinguished("uniform vec3 x = vec3(1);", "abs(x)", "x * sign(x)", &["x * sign(x.x)"]);
}

#[test]
fn values_outside_reference_domain_are_skipped() {
    assert_distinguished("uniform float x = 2.0;", "sqrt(x)", "sqrt(max(x, 0))", &["x"]);
    let by_branches = "k == 0 ? f.model.x : k == 1 ? f.model.y : f.model.z";
    assert_distinguished("uniform int k = 1;", "f.model[k]", by_branches, &["f.model.y"]);
}

#[test]
fn range_ends_and_every_discrete_value_are_tested() {
    assert_distinguished("uniform vec3 x; // @range(-1, 1)", "x", "x.xyz", &["clamp(x, -0.95, 1)", "min(x, 0.95)"]);
    let wrong = [3, 11, 17, 26, 38].map(|value| format!("x == {value} ? 0 : x"));
    assert_distinguished("uniform int x; // @range(0, 40)", "x", "float(x)", &wrong.each_ref().map(String::as_str));
}

#[test]
fn material_lighting_and_geometry_inputs_vary() {
    assert_distinguished("", "0.5 + s.emission", "s.emission + 0.5", &["0.5"]);
    assert_distinguished("", "s.albedo * (1 - s.metallic)", "mix(s.albedo, vec3(0), s.metallic)", &["s.albedo"]);
    assert_distinguished("", "light_direction", "light_direction.xyz", &["0.321, 0.766, 0.557"]);
    assert_distinguished("", "max(f.normal.y, -0.7)", "clamp(f.normal.y, -0.7, 1)", &["f.normal.y"]);
    assert_distinguished("", "f.front ? 1 : 0.5", "mix(0.5, 1.0, float(f.front))", &["1"]);
    assert_distinguished("", "f.closed ? 1 : 0.5", "mix(0.5, 1.0, float(f.closed))", &["1"]);
    assert_distinguished("", "view_to_clip[1][1]", "view_to_clip[1].y", &["1 / tan(radians(15.0))"]);
}
