//! Lessons 1 to 4: positions in every space, the split and the gradient.

use crate::support::*;

#[track_caller]
fn assert_gradient(sandbox: &Sandbox, reference: &ReferenceScene, scene: &str, gradient: Gradient) -> VerifiedPixels {
    let image = sandbox
        .render_model_only(&format!("{scene} --set lighting=false {}", reference.write_and_format_options(sandbox)));
    assert_matches_reference(scene, &image, reference, |ray| {
        reference.intersect_nearest(ray).map(|hit| gradient.compute_color(reference, &hit)).into()
    })
}

fn list_space_axis_pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..6).flat_map(|space_index| (0..3).map(move |axis| (space_index, axis)))
}

#[test]
fn extents_lesson_normalizes_position_in_each_space() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().calibrate_depth(&sandbox);
    for (space_index, name) in SPACES.iter().enumerate() {
        let extents = [0, 1, 2].map(|axis| reference.compute_extent(space_index, Vector::unit_axis(axis)));
        let color = |hit: Hit| {
            let position = reference.rest_to_space(space_index, hit.part_index, hit.rest);
            linear_to_srgb(Vector(
                [0, 1, 2].map(|axis| (position[axis] - extents[axis][0]) / (extents[axis][1] - extents[axis][0])),
            ))
        };
        let image = sandbox
            .render_model_only(&format!("1 --set space={name} {}", reference.write_and_format_options(&sandbox)));
        assert_matches_reference(name, &image, &reference, |ray| reference.intersect_nearest(ray).map(color).into());
    }
}

#[test]
fn axis_lesson_splits_relative_to_part_pivots() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    for axis in 0..3 {
        let split = Gradient { space_index: find_space_index("object"), axis, center: 0.1, radius: 0.0 };
        let verified = assert_gradient(&sandbox, &reference, &format!("axis {}", split.format_split_options()), split);
        for color in [MAIN_COLOR, SECOND_COLOR] {
            verified.assert_min_pixel_count(color, 50);
        }
    }
}

#[test]
fn spaces_lesson_splits_in_every_space_and_axis() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().calibrate_depth(&sandbox);
    for (space_index, axis) in list_space_axis_pairs() {
        let split = Gradient::from_fractions(&reference, space_index, axis, [0.52, 0.0]);
        let scene = format!("spaces --set space={} {}", SPACES[space_index], split.format_split_options());
        let verified = assert_gradient(&sandbox, &reference, &scene, split);
        for color in [MAIN_COLOR, SECOND_COLOR] {
            verified.assert_min_pixel_count(color, 50);
        }
    }
}

#[test]
fn percentages_resolve_in_every_space_and_axis_when_mirrored() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car().mirrored().calibrate_depth(&sandbox);
    for (space_index, axis) in list_space_axis_pairs() {
        // The percentages precede `space` and `axis`, so they must be resolved again when those change.
        let settings = format!("center=45% radius=35% space={} axis={}", SPACES[space_index], AXES[axis]);
        let scene = format!(
            "unlit {}",
            format_set_options(&format!("{settings} main_color={MAIN_COLOR} second_color={SECOND_COLOR}"))
        );
        let verified = assert_gradient(
            &sandbox,
            &reference,
            &scene,
            Gradient::from_fractions(&reference, space_index, axis, [0.45, 0.35]),
        );
        assert!(
            verified.pixels.len()
                > verified.find_pixels_with_color(MAIN_COLOR).len()
                    + verified.find_pixels_with_color(SECOND_COLOR).len()
                    + 100,
            "{scene}"
        );
    }
}

#[test]
fn zero_radius_gives_hard_split() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let split = Gradient { space_index: find_space_index("rest"), axis: 0, center: -0.3, radius: 0.0 };
    for lesson in ["unlit", "lit --set texture_mix=0"] {
        let verified = assert_gradient(&sandbox, &reference, &format!("{lesson} {}", split.format_options()), split);
        for color in [MAIN_COLOR, SECOND_COLOR] {
            verified.assert_min_pixel_count(color, 200);
        }
    }
}

#[test]
fn face_at_center_is_even_blend_or_second_color_at_zero_radius() {
    let sandbox = Sandbox::new();
    let reference =
        ReferenceScene::from_parts(vec![Part::new_box("wall", [1, 1, 1], [-1.5, -1.0, -1.0], [1.5, 1.0, 0.0])]);
    for (radius, face_color) in
        [(0.5, linear_to_srgb(srgb_to_linear(SECOND_COLOR).mix(srgb_to_linear(MAIN_COLOR), 0.5))), (0.0, SECOND_COLOR)]
    {
        let gradient = Gradient { space_index: find_space_index("rest"), axis: 2, center: 0.0, radius };
        let image = sandbox.render_model_only(&format!(
            "unlit {} {}",
            gradient.format_options(),
            reference.write_and_format_options(&sandbox)
        ));
        let color = |hit: Hit| if hit.normal[2] > 0.5 { face_color } else { gradient.compute_color(&reference, &hit) };
        assert_matches_reference(&format!("radius {radius}"), &image, &reference, |ray| {
            reference.intersect_nearest(ray).map(color).into()
        })
        .assert_min_pixel_count(face_color, 500);
    }
}

#[test]
fn centered_pivots_change_only_object_space() {
    let sandbox = Sandbox::new();
    let block = Part::new_box("block", [1, 1, 1], [0.0, -0.5, -1.0], [2.0, 0.5, 1.0]);
    let original = ReferenceScene::from_parts(vec![block.clone()]);
    let centered = ReferenceScene::from_parts(vec![Part { pivot: vec3(1.0, 0.0, 0.0), ..block }]);
    let split = Gradient { space_index: find_space_index("object"), axis: 0, center: 0.0, radius: 0.0 };
    let image = sandbox.render_model_only(&format!(
        "axis --pivots center {} {}",
        split.format_split_options(),
        original.write_and_format_options(&sandbox)
    ));
    assert_matches_reference("centered", &image, &centered, |ray| {
        centered.intersect_nearest(ray).map(|hit| split.compute_color(&centered, &hit)).into()
    })
    .assert_min_pixel_count(SECOND_COLOR, 100);
}

#[test]
fn repaint_moves_gradient_center_by_easing() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let gradient = Gradient::from_fractions(&reference, find_space_index("rest"), 0, [0.5, 0.15]);
    let [_, max] = reference.compute_extent(find_space_index("rest"), Vector::unit_axis(0));
    let half_travel = max - gradient.center + gradient.radius;
    for (easing, progress) in [("linear", 0.4), ("smooth", 0.352), ("ease_in", 0.16), ("ease_out", 0.64)] {
        let settings = format_set_options(&format!("easing={easing} duration=5 intensity=1 texture_mix=0"));
        let moved_gradient = Gradient { center: gradient.center + half_travel * (1.0 - 2.0 * progress), ..gradient };
        assert_gradient(
            &sandbox,
            &reference,
            &format!("repaint --time 2 {settings} {}", gradient.format_options()),
            moved_gradient,
        );
    }
}
