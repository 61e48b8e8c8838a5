//! Realistic student answers, written from the starter, the task and the hints.

use crate::support::{GradingHarness, INVALID, PASSED, UNDIAGNOSED};
use glassroom::lesson::STARTER_FILE;

/// Substitutes each snippet for the starter's text from `start_marker` up to `end_marker`, and checks its grade.
/// Text before `|||` is inserted above the entry point.
fn assert_grades(name: &str, [start_marker, end_marker]: [&str; 2], answers: &[(&str, &str)]) {
    let harness = GradingHarness::from_lesson_name(name);
    let starter = harness.read(STARTER_FILE);
    let entry_point_offset = starter.find("void surface(").or(starter.find("vec4 vertex(")).unwrap();
    let start = starter.find(start_marker).unwrap();
    let end = starter.rfind(end_marker).unwrap();
    harness.assert_grades(answers.iter().map(|&(expected_grade, snippet)| {
        let (declarations, code) = snippet.split_once("|||").unwrap_or(("", snippet));
        let text =
            [&starter[..entry_point_offset], declarations, &starter[entry_point_offset..start], code, &starter[end..]]
                .join("\n");
        (snippet.to_string(), text, expected_grade)
    }));
}

#[test]
#[rustfmt::skip]
fn extents() {
    assert_grades("extents", ["vec3 share", "s.albedo"], &[
        (PASSED, "vec3 share = clamp((position - extent_min) / (extent_max - extent_min), 0, 1);"),
        (PASSED, "vec3 share = 1.0 - (extent_max - position) / (extent_max - extent_min);"),
        (PASSED, "uniform float gain = 1.0; uniform vec3 unused;
                  vec3 unlerp(vec3 a, vec3 b, vec3 x) { return (x - a) / (b - a); }
                  ||| vec3 share = gain * unlerp(extent_min, extent_max, position);"),
        ("no_brackets", "vec3 share = position - extent_min / extent_max - extent_min;"),
        ("not_shifted", "vec3 share = position * (1.0 / (extent_max - extent_min));"),
        ("one_axis", "vec3 share = (position - vec3(extent_min.z)) / (extent_max - extent_min).z;"),
        ("transformed_corners", "vec3 a = vec3(model_to_world * vec4(extent_min, 1));
                                 vec3 b = vec3(model_to_world * vec4(extent_max, 1));
                                 vec3 share = (position - a) / (b - a);"),
        (UNDIAGNOSED, "vec3 share = smoothstep(extent_min, extent_max, position);"),
        (UNDIAGNOSED, "vec3 share = (position - extent_min) / (extent_max - extent_min + 0.05);"),
        (UNDIAGNOSED, "vec3 share = (f.model - extent_min) / (extent_max - extent_min);"),
        (INVALID, "float3 share = position;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn axis() {
    assert_grades("axis", ["float coordinate", "}"], &[
        (PASSED, "return vec4(v.position[axis], 0, 0, 1);"),
        (PASSED, "switch (axis) { case 0: return v.position.xxxx; case 1: return v.position.yyyy; }
                  return v.position.zzzz;"),
        ("always_x", "return vec4(v.position, 1.0);"),
        ("world_position", "mat4 m = model_to_world * object_to_model; return vec4((m * vec4(v.position, 1))[axis]);"),
        (UNDIAGNOSED, "return vec4(abs(v.position[axis]));"),
        ("always_x", "return vec4(v.position[min(axis, 1)]);"),
        (INVALID, "float x = 0.0; while (x < 1.0) x *= 2.0; return vec4(x);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn spaces() {
    let build_answer = |model: &str, world: &str, screen: &str| {
        format!(
            "vec4 model = {model}, world = {world}, view = world_to_view * world, clip = view_to_clip * view;
             vec4 screen = {screen};"
        )
    };
    let (model, world, screen) = ("object_to_model * object", "model_to_world * model", "0.5 * (clip + clip.w)");
    assert_grades("spaces", ["vec4 model", "vec4 positions"], &[
        (PASSED, &build_answer(model, world, screen)),
        (PASSED, &build_answer(model, "model_to_world * object_to_model * object",
                               "vec4(clip.xyz + clip.w, 2 * clip.w)")),
        (PASSED, &build_answer(model, world, "vec4((clip.xyz / clip.w * 0.5 + 0.5) * clip.w, clip.w)")),
        ("wrong_order", &build_answer(model, "object_to_model * (model_to_world * object)", screen)),
        ("moved_twice", &build_answer("object_to_model * rest", world, screen)),
        ("early_divide", &build_answer(model, world, "(clip / clip.w + 1.0) / 2.0")),
        ("no_divide", &build_answer(model, world, "vec4((clip.xyz + clip.w) / 2.0, 1.0)")),
        (UNDIAGNOSED, &build_answer(model, world, "vec4(0.5 * (clip.xy + clip.w), clip.zw)")),
        (UNDIAGNOSED, &build_answer("rest", world, screen)),
    ]);
}

#[test]
#[rustfmt::skip]
fn unlit() {
    let format_guarded_weight = |ramp: &str| format!("float weight = radius > 0.0 ? {ramp} : float(d > 0.0);");
    assert_grades("unlit", ["float weight", "s.albedo"], &[
        (PASSED, &format_guarded_weight("clamp((d + radius) / (radius + radius), 0, 1)")),
        (PASSED, "float weight = clamp(0.5 + 0.5 * d / max(radius, 0.00001), 0.0, 1.0);"),
        (PASSED, "float saturate(float x) { return min(max(x, 0.0), 1.0); }
                  ||| float weight = radius == 0.0 ? step(0.0, d) : saturate(d / radius / 2.0 + 0.5);"),
        (PASSED, &format_guarded_weight("0.5 + 0.5 * sign(d) * min(abs(d) / radius, 1.0)")),
        ("sign_by_division", &format_guarded_weight("0.5 + d / abs(d) * min(abs(d), radius) / (2.0 * radius)")),
        ("zero_radius", "float weight = (clamp(d, -radius, radius) + radius) / (2.0 * radius);"),
        ("zero_radius", "float weight = clamp(0.5 + d / (2.0 * radius), 0.0, 1.0);"),
        ("zero_radius", "float weight = 0.5 + 0.5 * max(min(d / radius, 1.0), -1.0);"),
        ("zero_radius", "float low = center - radius, high = center + radius;
                         float weight = clamp((coordinate - low) / (high - low), 0.0, 1.0);"),
        ("full_width", "float weight = clamp((d + radius / 2.0) / radius, 0.0, 1.0);"),
        ("swapped", "float weight = clamp(0.5 - d / (2.0 * radius), 0.0, 1.0);"),
        ("smoothstep", "float weight = smoothstep(center - radius, center + radius, coordinate);"),
        ("unclamped", "float weight = 0.5 + d / (2.0 * radius);"),
        ("no_brackets", &format_guarded_weight("clamp(0.5 + d / 2.0 * radius, 0.0, 1.0)")),
        (UNDIAGNOSED, &format_guarded_weight("clamp(0.5 + d / (2.2 * radius), 0.0, 1.0)")),
        (UNDIAGNOSED, &format_guarded_weight("clamp(0.5 + d / (2.02 * radius), 0.0, 1.0)")),
        (UNDIAGNOSED, "float weight = clamp(0.5 + d / (2.0 * radius + 0.05), 0.0, 1.0);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lit() {
    assert_grades("lit", ["// TODO", "}"], &[
        (PASSED, "s = Surface(mix(s.albedo, paint, 1 - texture_mix), s.emission, metallic, smoothness, f.normal, 0);"),
        (PASSED, "s.albedo = clamp(mix(paint, s.albedo, texture_mix), 0, 1);
                  s.metallic = clamp(metallic, 0, 1); s.smoothness = clamp(smoothness, 0, 1);"),
        ("texture_blend", "s.albedo = paint; s.albedo = mix(paint, s.albedo, texture_mix);
                           s.metallic = metallic; s.smoothness = smoothness;"),
        ("roughness", "float roughness = 1 - smoothness;
                       s.albedo = paint; s.metallic = metallic; s.smoothness = roughness;"),
        ("added_emission", "s.emission = paint; s.metallic = metallic; s.smoothness = smoothness;"),
        ("emission", "s.albedo *= 0; s.emission = paint; s.metallic = metallic; s.smoothness = smoothness;"),
        (UNDIAGNOSED, "s.albedo = mix(paint, s.albedo, texture_mix);
                       s.metallic = smoothness; s.smoothness = metallic;"),
        (UNDIAGNOSED, "s.albedo = paint + s.albedo * texture_mix; s.metallic = metallic; s.smoothness = smoothness;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn intensity() {
    assert_grades("intensity", ["s.albedo = base", "s.smoothness"], &[
        (PASSED, "s.albedo = base + base * (intensity - 1);"),
        (PASSED, "s.albedo = mix(vec3(0), base, intensity);"),
        ("clamped", "s.albedo = clamp(intensity * base, vec3(0), vec3(1));"),
        ("added", "s.albedo = vec3(intensity) + base;"),
        (UNDIAGNOSED, "s.albedo = mix(paint * intensity, s.albedo, texture_mix);"),
        (UNDIAGNOSED, "s.albedo = base * max(intensity, 0.1);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn repaint() {
    let build_answer = |wave: &str| format!("float t = eased(min(time / duration, 1.0)); float wave = {wave};");
    assert_grades("repaint", ["float wave", "float d "], &[
        (PASSED, &build_answer("center + mix(1.0, -1.0, t) * (radius + farthest)")),
        (PASSED, &build_answer("(center + farthest + radius) - 2 * t * (farthest + radius)")),
        ("no_overshoot", &build_answer("mix(extent_max[axis], extent_min[axis], t)")),
        ("no_overshoot", &build_answer("center + farthest * (1 - 2 * t)")),
        ("backwards", &build_answer("center + (2 * t - 1) * (farthest + radius)")),
        ("no_easing", "float wave = center + (farthest + radius) * max(1 - 2 * time / duration, -1);"),
        (UNDIAGNOSED, &build_answer("center + (1 - 2 * t) * (farthest + 1.1 * radius)")),
        (UNDIAGNOSED, "float wave = center + (1 - 2 * eased(fract(time / duration))) * (farthest + radius);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn clip() {
    let build_answer = |depth: &str, removed: &str, on_edge: &str| {
        format!(
            "float depth = {depth}; if (flip) depth *= -1; if ({removed}) {{ discard; }}
             if ({on_edge}) {{ s.unlit = 1; s.emission = vec3(0); s.albedo = edge_color; }}"
        )
    };
    let (depth, removed, on_edge) = ("cut - (coordinate - origin)", "depth < 0", "depth < edge_width");
    assert_grades("clip", ["float depth", "if (depth >= edge_width"], &[
        (PASSED, &build_answer(depth, removed, on_edge)),
        (PASSED, &build_answer(depth, "step(0.0, depth) == 0.0", "edge_width > abs(depth)")),
        ("step_at_equality", &build_answer(depth, removed, "depth <= edge_width")),
        ("discards_at_zero", &build_answer(depth, "!(depth > 0)", on_edge)),
        ("wrong_sign", &build_answer("coordinate - (cut + origin)", removed, on_edge)),
        ("wrong_sign", &build_answer(depth, "0 < depth", on_edge)),
        ("stays_behind", &build_answer("cut - coordinate", removed, on_edge)),
        ("own_pivot", &build_answer("cut - f.object[axis]", removed, on_edge)),
        (UNDIAGNOSED, &build_answer(depth, removed, "depth < 1.05 * edge_width")),
        (UNDIAGNOSED, &build_answer(depth, removed, "depth < edge_width + 0.003")),
        (UNDIAGNOSED, &build_answer("cut - origin - coordinate", removed, on_edge)),
        (INVALID, "float depth = cut + origin - coordinate; clip(depth);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn cap() {
    let build_answer = |is_inside: &str, albedo: &str, normal: &str| {
        format!("if ({is_inside}) {{ s.albedo = {albedo}; s.normal = {normal};")
    };
    let inside = "!f.front && f.closed && method == 1"; let paint = "cap_paint(f)";
    let normal = "normal_in_world(space, direction) * (flip ? -1 : 1)";
    assert_grades("cap", ["bool is_inside", "// TODO: give it"], &[
        (PASSED, &build_answer(inside, paint, normal)),
        (PASSED, &build_answer("!(f.front || f.closed == false) && 1 == method", paint,
                               &format!("normalize({normal})"))),
        ("mesh_normal", &build_answer(inside, paint, "f.normal")),
        ("mesh_normal", &build_answer(inside, paint, "-f.normal")),
        ("inward_normal", &build_answer(inside, paint, "normal_in_world(space, direction)")),
        ("open_parts", &build_answer("method == 1 && f.front == false", paint, normal)),
        (UNDIAGNOSED, &build_answer(inside, "cap_color", normal)),
        (UNDIAGNOSED, &build_answer(inside, paint, "mat3(model_to_world) * (flip ? -direction : direction)")),
    ]);
}
