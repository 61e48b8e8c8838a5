//! Mesh attributes: textures, vertex colors, point clouds and coordinates far from the origin.

use crate::support::*;
use image::{Rgb, RgbImage};

const SQUARE: [[f64; 2]; 4] = [[-1.5, -1.5], [1.5, -1.5], [1.5, 1.5], [-1.5, 1.5]];

/// A thin box as the reference for a square in the plane z = 0, which the caller writes to `square.obj`.
fn create_square_reference(sandbox: &Sandbox) -> (ReferenceScene, String) {
    let reference =
        ReferenceScene::from_parts(vec![Part::new_box("square", [1, 1, 1], [-1.5, -1.5, -1e-7], [1.5, 1.5, 0.0])]);
    let options = reference.write_and_format_options(sandbox).replace("scene.obj", "square.obj");
    (reference, format!("--set lighting=false {options}"))
}

#[test]
fn texture_is_upright_and_blends_in_linear_space() {
    let sandbox = Sandbox::new();
    let quadrants = [[[200, 40, 40], [40, 200, 40]], [[40, 40, 200], [128, 128, 128]]];
    let texture = RgbImage::from_fn(32, 32, |x, y| Rgb(quadrants[y as usize / 16][x as usize / 16]));
    texture.save(sandbox.resolve_path("quarters.png")).unwrap();
    sandbox.write_file("square.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd quarters.png\n");
    let vertices = SQUARE.map(|[x, y]| format!("v {x} {y} 0\nvt {} {}\n", 0.5 + x / 3.0, 0.5 + y / 3.0)).concat();
    sandbox.write_file("square.obj", format!("mtllib square.mtl\nusemtl paint\n{vertices}f 1/1 2/2 3/3 4/4\n"));

    let (reference, options) = create_square_reference(&sandbox);
    let paint = format_set_options(&format!("main_color={MAIN_COLOR} second_color={MAIN_COLOR}"));
    for (scene, texture_mix) in [
        (format!("lit {paint} --set texture_mix=0.4"), 0.4),
        (format!("lit {paint} --set texture_mix=1 --set color_space=gamma"), 1.0),
        (format!("clip {}", Cut::new(find_space_index("model"), 1, 9.0).format_clip_options()), 1.0),
    ] {
        let expected_pixel = |hit: Hit| {
            let [x, y, _] = hit.rest.0;
            let texel =
                Vector(quadrants[usize::from(y < 0.0)][usize::from(x > 0.0)].map(|channel| f64::from(channel) / 255.0));
            let is_filtered = [x, y].iter().any(|coordinate| !(0.1..1.4).contains(&coordinate.abs()));
            if is_filtered {
                ExpectedPixel::Unchecked
            } else {
                ExpectedPixel::Color(linear_to_srgb(srgb_to_linear(MAIN_COLOR).mix(srgb_to_linear(texel), texture_mix)))
            }
        };
        let image = sandbox.render_model_only(&format!("{scene} {options}"));
        assert_matches_reference(&scene, &image, &reference, |ray| {
            reference.intersect_nearest(ray).map_or(ExpectedPixel::Background, expected_pixel)
        });
    }
}

#[test]
fn vertex_colors_are_interpolated() {
    let sandbox = Sandbox::new();
    let color = |x: f64, y: f64| vec3(0.6 + x * 0.8 / 3.0, 0.4 + y * 0.4 / 3.0, 0.2);
    let vertices = SQUARE.map(|[x, y]| format!("v {x} {y} 0 {}\n", color(x, y)).replace(',', " ")).concat();
    sandbox.write_file("square.obj", format!("{vertices}f 1 2 3 4\n"));
    let (reference, options) = create_square_reference(&sandbox);
    let image = sandbox.render_model_only(&format!("lit --set texture_mix=1 {options}"));
    assert_matches_reference("vertex colors", &image, &reference, |ray| {
        reference.intersect_nearest(ray).map(|hit| color(hit.rest[0], hit.rest[1])).into()
    });
}

#[test]
fn point_cloud_is_shaded_clipped_and_probed() {
    let sandbox = Sandbox::new();
    let points: Vec<Vector> =
        (0..12).map(|index| vec3(f64::from(index % 4) - 1.5, f64::from(index / 4) - 1.0, 0.0)).collect();
    sandbox.write_file(
        "square.obj",
        points.iter().map(|point| format!("v {point}\n").replace(',', " ")).collect::<String>(),
    );
    let (reference, options) = create_square_reference(&sandbox);
    let split = Gradient { space_index: find_space_index("rest"), axis: 0, center: 0.0, radius: 0.0 };
    let scene = format!("unlit {} {options}", split.format_options());
    let painted = sandbox.render_model_only(&scene);
    let cut = sandbox.render_model_only(&format!(
        "cap {} {options}",
        Cut::new(find_space_index("rest"), 0, 0.0).format_clip_options()
    ));
    let project_to_pixel = |point: Vector| {
        let [x, y, _] = reference.world_to_screen(point).0;
        [(x * f64::from(reference.size[0])) as u32, ((1.0 - y) * f64::from(reference.size[1])) as u32]
    };
    for &point in &points {
        let pixel = project_to_pixel(point);
        let is_positive_x = point[0] > 0.0;
        assert!(
            (read_pixel_color(&painted, pixel) - if is_positive_x { MAIN_COLOR } else { SECOND_COLOR }).max_norm()
                < 0.005,
            "{point}"
        );
        assert_eq!(cut.get_pixel(pixel[0], pixel[1])[3] == 0, is_positive_x, "{point}");
    }
    assert!(painted.pixels().filter(|pixel| pixel[3] > 0).count() <= 16 * points.len());
    for &point in &points[4..8] {
        assert_close(&sandbox.probe_pixel(&scene, project_to_pixel(point))["position"]["rest"], &point.0, 1e-5);
    }
}

#[test]
fn large_coordinates_render_like_coordinates_at_origin() {
    let sandbox = Sandbox::new();
    let near = ReferenceScene::build_car();
    let offset = vec3(512_340.0, 0.0, 5_412_345.0);
    let near = ReferenceScene { position: Vector::ZERO, rotation: Vector::ZERO, scale: Vector::ONE, ..near };
    let mut far = ReferenceScene { eye: near.eye + offset, target: near.target + offset, ..near.clone() };
    for part in &mut far.parts {
        part.pivot = part.pivot + offset;
        for vertex in part.triangles.as_flattened_mut() {
            *vertex = *vertex + offset;
        }
    }
    // 32-bit floats cannot represent these coordinates, so each case uses Y or a space with a nearby origin.
    for scene in [
        "lit --set space=rest --set axis=y --set center=50% --set radius=30%",
        "unlit --set space=object --set axis=x --set center=0 --set radius=1 --hide deck",
        "unlit --set space=view --set axis=x --set center=0 --set radius=0",
        "cap --set space=model --set axis=y --set cut=55% --set hatch=true",
    ] {
        let [far, near] = [&far, &near].map(|reference| {
            sandbox.render_model_only(&format!("{scene} {}", reference.write_and_format_options(&sandbox)))
        });
        assert_images_equal(scene, &far, &near, 20);
    }
}

#[test]
fn unpainted_part_keeps_albedo_and_hidden_part_is_omitted() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let gradient = Gradient { space_index: find_space_index("rest"), axis: 0, center: 0.0, radius: 1.0 };
    let scene = format!(
        "unlit --unpaint door --hide body {} {}",
        gradient.format_options(),
        reference.write_and_format_options(&sandbox)
    );
    let door_color = reference.parts[1].material.albedo;
    let color = |hit: Hit| if hit.part_index == 1 { door_color } else { gradient.compute_color(&reference, &hit) };
    let expected =
        |ray: &Ray| reference.intersect_all(ray).into_iter().find(|hit| hit.part_index != 0).map(color).into();
    assert_matches_reference("unpainted", &sandbox.render_model_only(&scene), &reference, expected)
        .assert_min_pixel_count(door_color, 50);
}
