//! `--show`: false-color visualization of a shader variable.

use crate::support::*;

const NAN_COLOR: Vector = vec3(1.0, 0.0, 1.0);
const SHADER: &str = "uniform float zero = 0.0;
    void surface(Fragment f, inout Surface s) {
        float along = f.rest.x;
        int band = int(floor(along));
        bool is_high = along > 0.0;
        vec3 corner = step(0.0, f.rest - 0.05);
        float odd = along > 0.5 ? zero / zero : along < -0.5 ? 1.0 / zero : along;
        if (along > 0.0) { float sometimes = 1.0; }
    }";

fn render_variable(name: &str) -> (ReferenceScene, image::RgbaImage) {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    sandbox.write_file("mine/surface.glsl", SHADER);
    let image =
        sandbox.render_model_only(&format!("mine --show {name} {}", reference.write_and_format_options(&sandbox)));
    (reference, image)
}

fn compute_luminance(color: Vector) -> f64 {
    srgb_to_linear(color).dot(vec3(0.2126, 0.7152, 0.0722))
}

#[test]
fn scalar_maps_to_increasing_luminance() {
    for (name, min_separation) in [("along", 0.3), ("band", 1.1), ("is_high", 2.1)] {
        let (reference, image) = render_variable(name);
        let samples = reference.find_interior_pixels().into_iter().step_by(7);
        let samples: Vec<_> =
            samples.map(|(pixel, hit)| (hit.rest[0], compute_luminance(read_pixel_color(&image, pixel)))).collect();
        let pairs = samples.iter().flat_map(|low| samples.iter().map(move |high| (low, high)));
        let separated_pairs: Vec<_> = pairs.filter(|(low, high)| high.0 > low.0 + min_separation).collect();
        assert!(separated_pairs.len() > 100 && separated_pairs.iter().all(|(low, high)| high.1 > low.1), "{name}");
    }
}

#[test]
fn vector_maps_to_rgb() {
    let (reference, image) = render_variable("corner");
    let color = |hit: Hit| hit.rest.map(|coordinate| f64::from(coordinate >= 0.05));
    assert_matches_reference("corner", &image, &reference, |ray| reference.intersect_nearest(ray).map(color).into());
}

#[test]
fn nan_infinity_and_unassigned_have_distinct_colors() {
    let (reference, image) = render_variable("odd");
    let expected_pixel = |hit: Hit| match hit.rest[0] {
        0.5.. => ExpectedPixel::Color(NAN_COLOR),
        ..-0.5 => ExpectedPixel::Color(Vector::ONE),
        _ => ExpectedPixel::Unchecked,
    };
    let verified = assert_matches_reference("odd", &image, &reference, |ray| {
        reference.intersect_nearest(ray).map_or(ExpectedPixel::Background, expected_pixel)
    });
    for color in [NAN_COLOR, Vector::ONE] {
        verified.assert_min_pixel_count(color, 100);
    }

    let (_, partly_assigned) = render_variable("sometimes");
    let unassigned_color = read_pixel_color(&partly_assigned, verified.find_pixels_with_color(Vector::ONE)[50]);
    assert!(
        count_pixels_with_color(&partly_assigned, unassigned_color) > 200
            && count_pixels_with_color(&image, unassigned_color) == 0
            && count_pixels_with_color(&partly_assigned, NAN_COLOR) == 0,
        "{unassigned_color}"
    );
}

#[test]
fn unlit_mistake_shows_nan_at_center_and_in_legend() {
    let sandbox = Sandbox::new();
    let settings = format_set_options("variant=sign_by_division space=rest axis=z radius=1");
    let scene =
        format!("unlit {settings} --size 320x180 --model builtin:blocks --eye 3,2,5 --target 0,0,-1 --show side");
    assert!(count_pixels_with_color(&sandbox.render_model_only(&format!("{scene} --set center=0")), NAN_COLOR) > 500);
    let off_center = format!("{scene} --set center=-0.5");
    assert!(
        count_pixels_with_color(&sandbox.render_model_only(&off_center), NAN_COLOR) < 5
            && count_pixels_with_color(&sandbox.render_image(&off_center), NAN_COLOR) > 20
    );
}
