//! Lesson 8: clipping with `discard`, the edge band, and the shadow of the clipped model.

use crate::support::*;

#[track_caller]
fn assert_cut(
    sandbox: &Sandbox,
    reference: &ReferenceScene,
    cut: Cut,
    light: Option<DirectionalLight>,
    extra_options: &str,
) -> VerifiedPixels {
    let lighting = light.map_or("--set lighting=false".into(), |light| light.format_options());
    let case = format!("{} {extra_options}", cut.format_clip_options());
    let image =
        sandbox.render_model_only(&format!("clip {case} {lighting} {}", reference.write_and_format_options(sandbox)));
    assert_matches_reference(&case.replace("--set", ""), &image, reference, |ray| cut.shade(reference, ray, light))
}

#[test]
fn clips_in_every_space_with_flip_and_follow() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().calibrate_depth(&sandbox);
    for space_index in 0..6 {
        for (axis, follow, flip) in [(0, true, true), (1, true, false), (2, false, space_index % 2 == 0)] {
            let cut = Cut { follow, flip, ..Cut::new(space_index, axis, 0.0) }.with_fractions(&reference, [0.55, 0.15]);
            assert_cut(&sandbox, &reference, cut, None, "").assert_min_pixel_count(EDGE_COLOR, 15);
        }
    }
}

#[test]
fn percentage_cut_is_independent_of_follow() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().mirrored();
    let cut = Cut::new(find_space_index("world"), 1, 0.0).with_fractions(&reference, [0.6, 0.12]);
    for follow in [true, false] {
        assert_cut(
            &sandbox,
            &reference,
            cut,
            None,
            &format_set_options(&format!("cut=60% edge_width=12% follow={follow}")),
        )
        .assert_min_pixel_count(EDGE_COLOR, 30);
    }
}

#[test]
fn interior_is_lit_and_discarded_fragments_cast_no_shadow() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().calibrate_depth(&sandbox);
    for (name, axis, flip) in [("world", 1, false), ("object", 0, true), ("view", 2, false), ("screen", 2, true)] {
        let cut = Cut { flip, ..Cut::new(find_space_index(name), axis, 0.0) }.with_fractions(&reference, [0.5, 0.08]);
        let light = DirectionalLight {
            direction: if axis == 2 { vec3(-0.2, 1.0, 1.0) } else { vec3(-1.3, 1.0, 0.2) },
            ..DirectionalLight::HIGH_ELEVATION
        };
        let verified = assert_cut(&sandbox, &reference, cut, Some(light), "");
        verified.assert_min_pixel_count(EDGE_COLOR, 10);
        let is_shadowed_without_cut = |&&([x, y], color): &&([u32; 2], Vector)| {
            let hits = reference.intersect_all(&reference.generate_ray([f64::from(x) + 0.5, f64::from(y) + 0.5]));
            let hit = hits
                .iter()
                .find(|hit| cut.compute_signed_distance(&reference, hit.part_index, hit.rest) >= 0.0)
                .unwrap();
            color != EDGE_COLOR
                && color.max_norm() > 0.2
                && reference.intersect_nearest(&light.generate_shadow_ray(hit)).is_some()
        };
        let unshadowed_count = verified.pixels.iter().filter(is_shadowed_without_cut).count();
        assert!(unshadowed_count >= 20, "{name}: the cut removes the shadow from only {unshadowed_count} pixels");
    }
}

#[test]
fn branch_free_variant_matches_lesson() {
    let sandbox = Sandbox::new();
    for settings in ["axis=x cut=60% edge_width=6% glow=0", "axis=y cut=50% flip=true edge_width=5% glow=20%"] {
        let scene = format!("clip --size 160x90 {}", format_set_options(settings));
        let branch_free = sandbox.render_image(&format!("{scene} --set variant=branch_free"));
        assert_images_equal(settings, &branch_free, &sandbox.render_image(&scene), 0);
    }
}

#[test]
fn coplanar_face_is_kept_and_is_edge_only_with_nonzero_width() {
    let sandbox = Sandbox::new();
    let reference =
        ReferenceScene::from_parts(vec![Part::new_box("wall", [1, 0, 0], [-1.5, -1.0, -1.0], [1.5, 1.0, 0.0])]);
    for variant in ["lesson", "branch_free"] {
        for (edge_width, color) in [(0.0, vec3(1.0, 0.0, 0.0)), (0.01, EDGE_COLOR)] {
            let cut = Cut { edge_width, ..Cut::new(find_space_index("rest"), 2, 0.0) }.format_clip_options();
            let scene = format!(
                "clip {cut} --set lighting=false --set variant={variant} {}",
                reference.write_and_format_options(&sandbox)
            );
            assert!(
                (read_pixel_color(&sandbox.render_model_only(&scene), [48, 36]) - color).max_norm() < 0.005,
                "{scene}"
            );
        }
    }
}

#[test]
fn back_face_culling_hides_interior() {
    let sandbox = Sandbox::new();
    for reference in [ReferenceScene::build_car(), ReferenceScene::build_car().mirrored()] {
        let cut = Cut::new(find_space_index("model"), 1, 0.2);
        let settings = format_set_options("lighting=false cull_back_faces=true");
        let image = sandbox.render_model_only(&format!(
            "clip {} {settings} {}",
            cut.format_clip_options(),
            reference.write_and_format_options(&sandbox)
        ));
        let is_visible =
            |hit: &Hit| hit.is_front && cut.compute_signed_distance(&reference, hit.part_index, hit.rest) >= 0.0;
        let color = |hit: Hit| reference.parts[hit.part_index].material.albedo;
        assert_matches_reference("culled", &image, &reference, |ray| {
            reference.intersect_all(ray).into_iter().find(is_visible).map(color).into()
        });
    }
}
