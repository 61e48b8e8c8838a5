//! The first preview after an edit, whose program is specialized: its uniforms are compiled as constants.

use glassroom::course::LessonId;
use glassroom::diagnostic::Diagnostics;
use glassroom::frame::FrameDescription;
use glassroom::gpu::Gpu;
use glassroom::lessons::build_frame_with_overlays;
use glassroom::model::ModelSource;
use glassroom::render::{FrameChange, ProgressiveTarget, RenderError, Renderer};
use glassroom::scene::{LoadedModel, Scene};
use std::rc::Rc;

fn build_edited_frame(lesson: &str, edit: impl Fn(&str) -> String, settings: &[&str]) -> FrameDescription {
    let source = std::fs::read_to_string(format!("{}/lessons/{lesson}/surface.glsl", env!("CARGO_MANIFEST_DIR")));
    let lesson = LessonId::parse(lesson.as_ref()).unwrap().load().unwrap();
    let edited = lesson.with_shader(lesson.parse_answer("mine.glsl", &edit(&source.unwrap())).unwrap());
    let mut scene = Scene::new(Rc::new(edited), LoadedModel::load_builtin(ModelSource::CAR).unwrap(), [160, 90]);
    for setting in settings {
        scene.parse_and_set_param(setting).unwrap();
    }
    build_frame_with_overlays(&scene).unwrap()
}

fn append_statement(statement: &str) -> impl Fn(&str) -> String {
    move |source| format!("{}{statement} }}", source.trim_end().trim_end_matches('}'))
}

#[test]
fn first_preview_uses_current_param_values() {
    let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let light_settings = ["light_direction=-1,0.4,0.2", "light_color=1,0.6,0.3", "light_intensity=2", "ambient=0.4"];
    for (lesson, settings) in [
        ("unlit", &["axis=x", "radius=0", "main_color=0.2,0.9,0.4"][..]),
        ("lit", &light_settings),
        ("lit", &["color_space=gamma", "metallic=1", "light_intensity=1.5"]),
        ("cap", &["tilt=30", "flip=true", "method=backface"]),
    ] {
        let mut target = ProgressiveTarget::default();
        let mut fresh_target = ProgressiveTarget::default();
        target
            .render_preview(&renderer, &build_edited_frame(lesson, str::to_owned, settings), FrameChange::Other)
            .unwrap();
        let before = target.read_pixels().unwrap();
        let edited = build_edited_frame(lesson, append_statement("s.albedo = s.albedo.gbr;"), settings);
        renderer.validate_frame(&edited, FrameChange::Edit).unwrap();
        target.render_preview(&renderer, &edited, FrameChange::Edit).unwrap();
        fresh_target.render_preview(&renderer, &edited, FrameChange::Other).unwrap();

        let first_preview = target.read_pixels().unwrap();
        let count_differences = |other: &image::RgbaImage| {
            let pairs = first_preview.pixels().zip(other.pixels());
            pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 1)).count()
        };
        assert!(count_differences(&before) > 300, "{lesson} {settings:?}");
        assert!(count_differences(&fresh_target.read_pixels().unwrap()) < 5, "{lesson} {settings:?}");
    }
}

#[test]
fn out_of_range_index_in_dead_branch_compiles() {
    let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let edit = append_statement(
        "vec3 colors[2] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0)); if (space < 2) s.albedo = colors[space];",
    );
    let render =
        |edit: &dyn Fn(&str) -> String| renderer.render(&build_edited_frame("unlit", edit, &["space=world"])).unwrap();
    assert!(render(&edit) == render(&str::to_owned));
}

#[test]
fn loop_that_is_infinite_in_one_row_fails_refinement_but_not_preview() {
    let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let mut target = ProgressiveTarget::default();
    let frame = build_edited_frame("unlit", append_statement("while (int(gl_FragCoord.y) == 45) s.metallic++;"), &[]);
    target.render_preview(&renderer, &frame, FrameChange::Edit).unwrap();
    let preview = target.read_pixels().unwrap();
    let gbuffer_error = renderer.render_gbuffer(&frame.views[0]).unwrap_err();
    for error in [target.render_next_sample(&renderer).unwrap_err(), gbuffer_error] {
        assert!(error.to_string().contains("loop exceeded"), "{error}");
    }
    assert!(target.is_converged() && target.read_pixels().unwrap() == preview);
}

#[test]
fn only_loops_without_small_constant_bounds_need_a_check() {
    for (statement, expected) in [
        ("", false),
        ("for (int i = 0; i < 100; i++) for (int j = 0; j < 100; j++) s.metallic++;", false),
        ("for (int i = 0; i < 200; i++) for (int j = 0; j < 200; j++) s.metallic++;", true),
        ("for (int i = 0; i < axis; i++) s.metallic++;", true),
    ] {
        let frame = build_edited_frame("unlit", append_statement(statement), &[]);
        assert_eq!(frame.views[0].shader.may_exceed_loop_limit(), expected, "{statement}");
    }
}

#[test]
fn specialization_preserves_compile_errors() {
    let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let mut target = ProgressiveTarget::default();
    let valid_frame = build_edited_frame("unlit", str::to_owned, &[]);
    target.render_preview(&renderer, &valid_frame, FrameChange::Other).unwrap();
    let prefix = "uniform float gain = 0.5; // @range(0, 1)\nvoid surface(Fragment f, inout Surface s) {";
    for (source, line) in [
        (format!("{prefix}\ngain = 1.0; }}"), 3),
        (format!("{prefix}\nambient *= 2.0; }}"), 3),
        (format!("void halve(inout float x) {{ x *= 0.5; }}\n{prefix}\nhalve(gain); }}"), 4),
        (format!("#define DOUBLE(x) x *= 2.0\n{prefix}\nDOUBLE(gain); }}"), 4),
        (format!("float early() {{ return gain; }}\n{prefix} }}"), 1),
        (format!("{prefix}\nswitch (1) {{ case int(gain): break; }} }}"), 3),
        (format!("{prefix}\nconst float twice = 2.0 * gain; }}"), 3),
    ] {
        let error = target
            .render_preview(&renderer, &build_edited_frame("unlit", |_| source.clone(), &[]), FrameChange::Edit)
            .expect_err(&source);
        let RenderError::Shader(Diagnostics(diagnostics)) = error else { panic!("not a shader error: {error}") };
        assert_eq!(diagnostics[0].line, Some(line), "{source}\n{diagnostics:?}");
        assert!(!diagnostics[0].message.contains("gr_"), "{diagnostics:?}");
        assert!(target.frame() == Some(&valid_frame));
    }
}
