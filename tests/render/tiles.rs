//! Tiled rendering, compared with the same frame in one render target.

use crate::support::*;
use glassroom::course::LessonId;
use glassroom::export::{AnimationExport, ExportStatus};
use glassroom::gpu::Gpu;
use glassroom::lesson::Comparison;
use glassroom::lessons::build_frame_with_overlays;
use glassroom::model::ModelSource;
use glassroom::render::Renderer;
use glassroom::scene::{Animation, LoadedModel, Scene};
use std::rc::Rc;

/// Odd, so that quads aligned to the top left or to a tile would differ.
const FRAME_SIZE: [u32; 2] = [321, 201];
const TILE_SIZE: [u32; 2] = [75, 53];
/// Clipping to a tile moves an edge by a subpixel step, which can move a sample across it.
const MAX_MISMATCH_COUNT: usize = 65;

fn create_renderer() -> Renderer {
    Renderer::new(&Gpu::headless().unwrap()).unwrap()
}

fn build_scene(lesson: &str, model: ModelSource, settings: &[&str]) -> Scene {
    let lesson = LessonId::parse(lesson.as_ref()).unwrap().load().unwrap();
    let mut scene = Scene::new(Rc::new(lesson), LoadedModel::load_builtin(model).unwrap(), FRAME_SIZE);
    for setting in settings {
        scene.parse_and_set_param(setting).unwrap();
    }
    scene
}

fn build_custom_scene(statements: &str, model: ModelSource) -> Scene {
    let sandbox = Sandbox::new();
    sandbox.write_file("custom/surface.glsl", format!("void surface(Fragment f, inout Surface s) {{ {statements} }}"));
    build_scene(sandbox.resolve_path("custom").to_str().unwrap(), model, &[])
}

fn split_into_views(scene: &mut Scene, comparison: &str) {
    scene.set_comparison(Some(Comparison::parse(comparison, &scene.lesson().params).unwrap()));
}

#[track_caller]
fn assert_tiling_preserves_image(renderer: &Renderer, case: &str, scene: &Scene) {
    let frame = build_frame_with_overlays(scene).unwrap();
    let tiled = renderer.render_in_tiles(&frame, TILE_SIZE).unwrap();
    assert_images_equal(case, &tiled, &renderer.render(&frame).unwrap(), MAX_MISMATCH_COUNT);
}

#[test]
fn tiling_preserves_views_overlays_legend_and_caps() {
    let renderer = create_renderer();
    let mut views = build_scene("spaces", ModelSource::CAR, &[]);
    split_into_views(&mut views, "world,view,screen");
    let mut legend = build_custom_scene("float height = f.world.y;", ModelSource::CAR);
    legend.visualized_variable = Some("height".into());
    for (case, scene) in [
        ("tiled views", views),
        ("tiled legend", legend),
        ("tiled labels", build_scene("extents", ModelSource::CAR, &[])),
        ("tiled caps", build_scene("cap", ModelSource::Builtin("nested"), &["tilt=30"])),
        ("tiled stripes", build_scene("lit", ModelSource::CAR, &["light_intensity=8", "mark_clipping=true"])),
    ] {
        assert_tiling_preserves_image(&renderer, case, &scene);
    }
}

#[test]
fn tiling_preserves_fragment_coordinates_and_derivatives() {
    let renderer = create_renderer();
    for (case, statements) in [
        ("tiled gl_FragCoord", "s.unlit = 1.0; s.albedo = vec3(fract(gl_FragCoord.xy / 47.0), 0.0);"),
        ("tiled depth prepass", "if (mod(gl_FragCoord.x + 2.0 * gl_FragCoord.y, 23.0) < 9.0) discard;"),
        ("tiled screen space", "s.unlit = 1.0; s.albedo = f.screen;"),
        ("tiled derivatives", "s.unlit = 1.0; s.albedo = vec3(fwidth(f.world.x) * 20.0);"),
        (
            "tiled quads",
            "vec2 parity = mod(floor(gl_FragCoord.xy), 2.0);
             s.unlit = 1.0; s.albedo = vec3(dFdx(parity.x), dFdy(parity.y), 0.0);",
        ),
    ] {
        assert_tiling_preserves_image(&renderer, case, &build_custom_scene(statements, ModelSource::Builtin("blocks")));
    }
}

#[test]
fn points_are_drawn_across_tile_edges() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let vertices: String =
        (0..400).map(|_| format!("v {} {} {}\n", random.f32(), random.f32(), random.f32())).collect();
    sandbox.write_file("cloud.obj", vertices);
    let model = ModelSource::File(sandbox.resolve_path("cloud.obj"));
    let mut scene = build_custom_scene("s.unlit = 1.0; s.albedo = f.object;", model);
    scene.resize([400, 600]);
    assert_tiling_preserves_image(&create_renderer(), "tiled points", &scene);
}

#[test]
fn every_output_format_encodes_all_bands() {
    let sandbox = Sandbox::new();
    let renderer = create_renderer();
    let statements = "s.unlit = 1.0; s.albedo = vec3(step(0.5, fract(gl_FragCoord.xy / 30.0 + time)), 0.0);";
    let scene = build_custom_scene(statements, ModelSource::Builtin("blocks"));
    let animation = Animation { frame_count: 2, frame_rate: Some(4.0), ..Animation::default() };
    let start_animation = |name, tile_size| {
        AnimationExport::start(&sandbox.resolve_path(name), scene.clone(), animation.clone(), tile_size)
    };
    for export in [
        AnimationExport::start_still(&sandbox.resolve_path("still.png"), scene.clone(), TILE_SIZE),
        start_animation("frame.png", TILE_SIZE),
        start_animation("tiled.gif", TILE_SIZE),
        start_animation("untiled.gif", FRAME_SIZE),
    ] {
        let mut export = export.unwrap();
        while export.run_step(&renderer).unwrap() == ExportStatus::Running {}
    }
    for (name, frame_index) in [("still.png", 0), ("frame-0001.png", 0), ("frame-0002.png", 1)] {
        let frame = build_frame_with_overlays(&animation.build_scene_at(&scene, frame_index).unwrap()).unwrap();
        assert!(sandbox.read_image(name) == renderer.render_in_tiles(&frame, TILE_SIZE).unwrap(), "{name}");
    }
    let [tiled, untiled] = ["tiled.gif", "untiled.gif"].map(|name| read_gif(&sandbox, name).frames);
    assert_eq!(tiled.len(), 2);
    for ((tiled, _), (untiled, _)) in tiled.iter().zip(&untiled) {
        assert!(count_differing_pixels(tiled, untiled) <= MAX_MISMATCH_COUNT);
    }
}

#[test]
fn command_renders_maximum_width() {
    let sandbox = Sandbox::new();
    let shader = "void surface(Fragment f, inout Surface s) {
        s.unlit = 1.0;
        s.albedo = vec3(step(8192.0, gl_FragCoord.x), 1.0, 0.0);
    }";
    sandbox.write_file("halves/surface.glsl", shader);
    sandbox.write_file("wall.obj", "v -9 -1 0\nv 9 -1 0\nv 9 1 0\nv -9 1 0\nf 1 2 3 4\n");
    let image = sandbox.render_model_only("halves --model wall.obj --size 16384x8 --eye 0,0,9 --target 0,0,0");
    assert_eq!(image.dimensions(), (16_384, 8));
    assert_eq!([image[(8191, 4)].0, image[(8192, 4)].0], [[0, 255, 0, 255], [255, 255, 0, 255]]);
}
