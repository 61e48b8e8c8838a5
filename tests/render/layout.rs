//! Image layout: tiled comparison views, the background and the default camera.

use crate::support::*;
use image::imageops::crop_imm;

#[test]
fn compared_views_share_camera_and_resolve_own_percentages() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let settings = format_set_options(&format!(
        "axis=x center=40% radius=25% main_color={MAIN_COLOR} second_color={SECOND_COLOR}"
    ));
    for (spaces, size, column_count) in
        [("view,object", "192x72", 2), ("object,rest,model,world,view,screen", "288x144", 3)]
    {
        let scene = format!(
            "unlit --compare {spaces} {settings} {}",
            reference.write_and_format_options(&sandbox).replace("96x72", size)
        );
        let image = sandbox.render_model_only(&scene);
        for (index, name) in (0..).zip(spaces.split(',')) {
            let origin = [index % column_count * 96, index / column_count * 72];
            let gradient = Gradient::from_fractions(&reference, find_space_index(name), 0, [0.4, 0.25]);
            let tile = crop_imm(&image, origin[0], origin[1], 96, 72).to_image();
            let color =
                |ray: &Ray| reference.intersect_nearest(ray).map(|hit| gradient.compute_color(&reference, &hit)).into();
            let verified = assert_matches_reference(name, &tile, &reference, color);
            if index == 1 {
                let ([x, y], color) = verified.pixels[verified.pixels.len() / 2];
                assert_close(&sandbox.probe_pixel(&scene, [origin[0] + x, origin[1] + y])["color"], &color.0, 2e-3);
            }
        }
    }
}

#[test]
fn compared_views_have_separate_shadows_and_caps() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let options = format!("{} --set space=model --set axis=y", reference.write_and_format_options(&sandbox));
    let comparison =
        sandbox.render_model_only(&format!("cap --compare cut=-0.2,0.4 {}", options.replace("96x72", "192x72")));
    for (left, cut) in [(0, "-0.2"), (96, "0.4")] {
        let single_view = sandbox.render_model_only(&format!("cap {options} --set cut={cut}"));
        assert_images_equal(cut, &crop_imm(&comparison, left, 0, 96, 72).to_image(), &single_view, 5);
    }
}

#[test]
fn full_image_is_opaque_with_same_model_colors() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let scene = format!("lit {}", reference.write_and_format_options(&sandbox));
    let full = sandbox.render_image(&scene);
    let model_only = sandbox.render_model_only(&scene);
    assert!(full.pixels().all(|pixel| pixel[3] == 255));
    assert!(model_only.pixels().any(|pixel| (1..255).contains(&pixel[3])), "the silhouette is not anti-aliased");
    let interior_pixels = reference.find_interior_pixels();
    let unchanged_count =
        interior_pixels.iter().filter(|([x, y], _)| full.get_pixel(*x, *y) == model_only.get_pixel(*x, *y)).count();
    assert!(unchanged_count * 10 > interior_pixels.len() * 9, "{unchanged_count} of {}", interior_pixels.len());
}

#[test]
fn default_camera_fits_any_scale_and_position() {
    let sandbox = Sandbox::new();
    for options in ["--size 96x72", "--size 60x120 --scale 1e-6,1e-6,1e-6", "--size 96x72 --scale 1e9,1e9,1e9"] {
        let image = sandbox.render_model_only(&format!("lit --model builtin:blocks --position -30,2,7 {options}"));
        let (width, height) = image.dimensions();
        let covered: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] == 255).collect();
        assert!(covered.len() * 20 > image.pixels().len(), "{options}: {} pixels", covered.len());
        assert!(covered.iter().all(|(x, y, _)| (1..width - 1).contains(x) && (1..height - 1).contains(y)), "{options}");
    }
}
