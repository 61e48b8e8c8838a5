//! The pixel probe: positions, and shader variables under each GLSL construct.

use crate::support::*;
use serde_json::{Value as Json, json};
use std::fmt::Write;

/// Writes `files` as a lesson, probes one pixel of each part, and passes each result to `verify`.
fn probe_shader(files: &[(&str, &str)], verify: impl Fn(&Json, &Hit)) {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    for (name, text) in files {
        sandbox.write_file(format!("mine/{name}"), text);
    }
    let scene = format!("mine --set lighting=false {}", reference.write_and_format_options(&sandbox));
    for (pixel, hit) in select_pixel_per_part(&reference) {
        verify(&sandbox.probe_pixel(&scene, pixel), &hit);
    }
}

fn select_pixel_per_part(reference: &ReferenceScene) -> Vec<([u32; 2], Hit)> {
    let interior_pixels = reference.find_interior_pixels();
    let select_median = |part_index: usize| {
        let part_pixels: Vec<_> = interior_pixels.iter().filter(|(_, hit)| hit.part_index == part_index).collect();
        *part_pixels[part_pixels.len() / 2]
    };
    (0..reference.parts.len()).map(select_median).collect()
}

fn get_value<'a>(fragment: &'a Json, name: &str) -> &'a Json {
    &find_variable(fragment, name)["value"]
}

fn list_assignments(fragment: &Json, name: &str) -> Json {
    find_variable(fragment, name)["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| json!([step["line"], step["value"]]))
        .collect()
}

/// The rasterizer snaps vertices to 1/256 of a pixel, which displaces a position by about this distance.
const SUBPIXEL_TOLERANCE: f64 = 2e-3;

#[test]
fn part_positions_and_normal_match_ray_caster() {
    let sandbox = Sandbox::new();
    for reference in
        [ReferenceScene::build_car(), ReferenceScene { size: [97, 71], ..ReferenceScene::build_car().mirrored() }]
    {
        let reference = reference.calibrate_depth(&sandbox);
        let scene = format!("unlit {}", reference.write_and_format_options(&sandbox));
        for (pixel, hit) in select_pixel_per_part(&reference) {
            let probe = sandbox.probe_pixel(&scene, pixel);
            assert_eq!((&probe["part"], &probe["front"]), (&json!(reference.parts[hit.part_index].name), &json!(true)));
            assert_close(&probe["normal"], &hit.normal.0, 1e-4);
            for (space_index, name) in SPACES.iter().enumerate() {
                let tolerance = if *name == "screen" { 1e-4 } else { SUBPIXEL_TOLERANCE };
                assert_close(
                    &probe["position"][name],
                    &reference.rest_to_space(space_index, hit.part_index, hit.rest).0,
                    tolerance,
                );
            }
        }
        let background = sandbox.probe_pixel(&scene, [0, 0]);
        assert_eq!((&background["part"], &background["discarded"]), (&Json::Null, &json!([])));
    }
}

#[test]
fn reports_declarations_assignments_and_all_types() {
    let shader = "void surface(Fragment f, inout Surface s) {
        float x = f.rest.x, twice = 2.0 * x, unassigned;
        float changed = 1.5;
        changed *= 4.0;
        changed = changed - 0.25; changed++;
        int floored = int(floor(f.rest.z * 2.0)), lowest = -2147483647 - 1;
        uint large = 4294967295u;
        bool is_high = f.rest.y > 0.0;
        vec2 pair = f.rest.zx; vec3 triple = vec3(1, 2, 3); vec4 four = vec4(pair, 7, 8);
        triple.zx = vec2(9, -9);
        triple[1] += 0.5;
        ivec3 integers = ivec3(-1, 0, 16777217); uvec2 counts = uvec2(3, 4); bvec2 flags = bvec2(true, false);
        float integral, fraction = modf(2.75, integral);
    }";
    probe_shader(&[("surface.glsl", shader)], |probe, hit| {
        let [x, y, z] = hit.rest.0;
        assert_close(get_value(probe, "x"), &[x], SUBPIXEL_TOLERANCE);
        assert_close(get_value(probe, "twice"), &[2.0 * x], 2.0 * SUBPIXEL_TOLERANCE);
        assert_close(get_value(probe, "pair"), &[z, x], SUBPIXEL_TOLERANCE);
        assert_close(get_value(probe, "four"), &[z, x, 7.0, 8.0], SUBPIXEL_TOLERANCE);
        assert_eq!(list_assignments(probe, "changed"), json!([[3, 1.5], [4, 6.0], [5, 6.75]]));
        assert_eq!(
            list_assignments(probe, "triple"),
            json!([[9, [1., 2., 3.]], [10, [-9., 2., 9.]], [11, [-9., 2.5, 9.]]])
        );
        let expected = json!({
            "unassigned": null, "changed": 6.75, "floored": (z * 2.0).floor() as i32, "lowest": i32::MIN,
            "large": u32::MAX, "is_high": y > 0.0, "integers": [-1, 0, 16777217], "counts": [3, 4],
            "flags": [true, false], "integral": 2.0, "fraction": 0.75,
        });
        for (name, expected) in expected.as_object().unwrap() {
            assert_eq!(get_value(probe, name), expected, "{name}");
        }
        assert_eq!(find_variable(probe, "is_high")["line"], 8);
    });
}

#[test]
fn reports_only_executed_statements() {
    let shader = "float doubled(float x) { float hidden = 2.0 * x; return hidden; }
    void surface(Fragment f, inout Surface s) {
        int side;
        if (f.rest.y > 0.0) side = 1; else side = -1;
        if (side > 0) { float above = f.rest.y; } else { float below = -f.rest.y; }
        float sum = 0.0;
        for (int i = 1; i <= 9; i++) {
            if (i == 2) continue;
            float term = doubled(float(i));
            sum += term;
            if (i == 4) break;
        }
        int halvings = 0, left = 100;
        while (left > 0) left /= 2, halvings++;
        do halvings *= 2; while (halvings < 20);
        int chosen = 0;
        switch (side) { case 1: chosen = 10; case 2: chosen++; break; default: chosen = 30; }
        if (side < 0) return;
        float late = 5.0;
        sum = -sum;
    }";
    probe_shader(&[("surface.glsl", shader)], |probe, hit| {
        let is_above = hit.rest[1] > 0.0;
        let [taken, skipped] = if is_above { ["above", "below"] } else { ["below", "above"] };
        assert_close(get_value(probe, taken), &[hit.rest[1].abs()], SUBPIXEL_TOLERANCE);
        let sum: f64 = [1.0, 3.0, 4.0].iter().map(|term| 2.0 * term).sum();
        let expected = json!({
            skipped: null, "hidden": null, "side": if is_above { 1 } else { -1 }, "i": 4, "term": 8.0,
            "left": 0, "halvings": 28, "chosen": if is_above { 11 } else { 30 },
            "late": is_above.then_some(5.0), "sum": if is_above { -sum } else { sum },
        });
        for (name, expected) in expected.as_object().unwrap() {
            assert_eq!(get_value(probe, name), expected, "{name}");
        }
    });
}

#[test]
fn reports_nan_and_infinity() {
    let shader = "uniform float zero = 0.0;
    void surface(Fragment f, inout Surface s) {
        float side = zero / abs(zero), steep = 1.0 / zero;
        vec3 mixed = vec3(-steep, sqrt(zero - 1.0), 2.0);
    }";
    probe_shader(&[("surface.glsl", shader)], |probe, _| {
        let actual = ["side", "steep", "mixed"].map(|name| get_value(probe, name));
        assert_eq!(json!(actual), json!(["nan", "inf", ["-inf", "nan", 2.0]]));
    });
}

#[test]
fn vertex_output_is_interpolated() {
    let vertex = "uniform float gain = 3.0;\nvec4 vertex(inout Vertex v) {\n  return vec4(v.position * gain, -4.0);\n}";
    let surface = "void surface(Fragment f, inout Surface s) { s.albedo = f.custom.xyz; }";
    probe_shader(&[("vertex.glsl", vertex), ("surface.glsl", surface)], |probe, hit| {
        let [x, y, z] =
            (ReferenceScene::build_car().rest_to_space(find_space_index("object"), hit.part_index, hit.rest) * 3.0).0;
        let result = find_variable(probe, "vertex()");
        assert_close(&result["value"], &[x, y, z, -4.0], 3.0 * SUBPIXEL_TOLERANCE);
        assert_eq!((&result["file"], &result["line"]), (&json!("vertex.glsl"), &json!(3)));
    });
}

#[test]
fn vertex_displacement_affects_image_shadow_and_probe() {
    let sandbox = Sandbox::new();
    let original = ReferenceScene::build_car();
    let mut moved = original.clone();
    for vertex in moved.parts.iter_mut().flat_map(|part| part.triangles.as_flattened_mut()) {
        *vertex = *vertex + vec3(0.4, 0.0, 0.0);
    }
    sandbox.write_file("mine/vertex.glsl", "vec4 vertex(inout Vertex v) { v.position.x += 0.4; return vec4(0.0); }");
    sandbox.write_file("mine/surface.glsl", "void surface(Fragment f, inout Surface s) {}");
    let scene = format!(
        "mine {} {}",
        DirectionalLight::HIGH_ELEVATION.format_options(),
        original.write_and_format_options(&sandbox)
    );
    let no_cut = Cut::new(find_space_index("model"), 1, 99.0);
    assert_matches_reference("moved", &sandbox.render_model_only(&scene), &moved, |ray| {
        no_cut.shade(&moved, ray, Some(DirectionalLight::HIGH_ELEVATION))
    });
    let (pixel, hit) = select_pixel_per_part(&moved)[1];
    assert_close(&sandbox.probe_pixel(&scene, pixel)["position"]["world"], &hit.world.0, SUBPIXEL_TOLERANCE);
}

#[test]
fn discarded_fragments_are_listed_nearest_first() {
    let shader = "void keep_below(float height) { if (height > -0.6) discard; }
    void surface(Fragment f, inout Surface s) {
        float height = f.rest.y;
        keep_below(height);
        float after = 1.0;
        height = 99.0;
    }";
    let reference = ReferenceScene::build_car();
    probe_shader(&[("surface.glsl", shader)], |probe, nearest_hit| {
        let hits = reference
            .intersect_all(&Ray { origin: reference.eye, direction: (nearest_hit.world - reference.eye).normalize() });
        let visible_index = hits.iter().position(|hit| hit.rest[1] <= -0.6);
        let discarded = probe["discarded"].as_array().unwrap();
        assert_eq!(discarded.len(), visible_index.unwrap_or(hits.len()), "{probe}");
        for (fragment, hit) in discarded.iter().zip(&hits) {
            assert_eq!(
                (&fragment["part"], get_value(fragment, "after")),
                (&json!(reference.parts[hit.part_index].name), &Json::Null)
            );
            assert_close(get_value(fragment, "height"), &[hit.rest[1]], SUBPIXEL_TOLERANCE);
        }
        assert_eq!(
            probe["part"],
            json!(visible_index.map(|visible_index| reference.parts[hits[visible_index].part_index].name))
        );
        assert_eq!(get_value(probe, "height"), &json!(visible_index.map(|_| 99.0)));
    });
}

#[test]
fn derivatives_match_full_resolution() {
    let shader = "void surface(Fragment f, inout Surface s) { vec2 step = vec2(dFdx(f.screen.x), dFdy(f.screen.y)); }";
    probe_shader(&[("surface.glsl", shader)], |probe, _| {
        assert_close(get_value(probe, "step"), &[1. / 96., 1. / 72.], 1e-4)
    });
}

#[test]
fn finds_triangle_in_dense_mesh() {
    const CELLS_PER_SIDE: usize = 240;
    let sandbox = Sandbox::new();
    let reference =
        ReferenceScene::from_parts(vec![Part::new_box("sheet", [1, 1, 1], [-1.5, -1e-7, -1.5], [1.5, 0.0, 1.5])]);
    let scene = format!("mine {}", reference.write_and_format_options(&sandbox));
    let mut obj = String::new();
    let grid_coordinate = |index: usize| 3.0 * index as f64 / CELLS_PER_SIDE as f64 - 1.5;
    for (row, column) in (0..=CELLS_PER_SIDE).flat_map(|row| (0..=CELLS_PER_SIDE).map(move |column| (row, column))) {
        writeln!(obj, "v {} 0 {}", grid_coordinate(column), grid_coordinate(row)).unwrap();
        if row > 0 && column > 0 {
            writeln!(obj, "f -1 -{} -{} -2", CELLS_PER_SIDE + 2, CELLS_PER_SIDE + 3).unwrap();
        }
    }
    sandbox.write_file("scene.obj", obj);
    sandbox.write_file("scene.rig.toml", "");
    sandbox.write_file(
        "mine/surface.glsl",
        "void surface(Fragment f, inout Surface s) { vec2 coordinates = f.model.xz; }",
    );
    let interior_pixels = reference.find_interior_pixels();
    for (pixel, hit) in
        [interior_pixels[0], interior_pixels[interior_pixels.len() / 2], interior_pixels[interior_pixels.len() - 1]]
    {
        assert_close(
            get_value(&sandbox.probe_pixel(&scene, pixel), "coordinates"),
            &[hit.rest[0], hit.rest[2]],
            SUBPIXEL_TOLERANCE,
        );
    }
}

#[test]
fn probed_color_matches_rendered_pixel_in_every_lesson() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let interior_pixels = reference.find_interior_pixels();
    for lesson in 1..=9 {
        let scene = format!("{lesson} --time 1.2 {}", reference.write_and_format_options(&sandbox));
        let image = sandbox.render_model_only(&scene);
        let is_smooth = |&[x, y]: &[u32; 2]| {
            let neighbors =
                (0..9).map(|index| [x + index % 3, y + index / 3].map(|coordinate| coordinate.saturating_sub(1)));
            let difference = |pixel: [u32; 2]| {
                read_pixel_color(&image, [pixel[0].min(95), pixel[1].min(71)]) - read_pixel_color(&image, [x, y])
            };
            image.get_pixel(x, y)[3] == 255 && neighbors.map(difference).all(|difference| difference.max_norm() < 0.04)
        };
        let smooth_pixels: Vec<_> = interior_pixels.iter().map(|(pixel, _)| *pixel).filter(is_smooth).collect();
        for pixel in [smooth_pixels[smooth_pixels.len() / 4], smooth_pixels[smooth_pixels.len() * 3 / 4]] {
            assert_close(&sandbox.probe_pixel(&scene, pixel)["color"], &read_pixel_color(&image, pixel).0, 0.008);
        }
    }
}

#[test]
fn table_lists_part_positions_and_variables() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    sandbox.write_file(
        "mine/surface.glsl",
        "void surface(Fragment f, inout Surface s) {\n  vec2 pair = vec2(0.5, -2);\n}",
    );
    let ([x, y], _) = select_pixel_per_part(&reference)[1];
    let table = sandbox
        .run_expecting_success(&format!("probe mine --at {x},{y} {}", reference.write_and_format_options(&sandbox)));
    assert_contains(&table, &SPACES);
    assert_contains(&table, &["part: door", "specular", "pair", "(0.5, -2)", "surface.glsl:2"]);
}
