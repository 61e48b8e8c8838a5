//! User GLSL: error locations, text encodings and rejected shaders.

use crate::support::*;
use std::time::{Duration, Instant};

const RENDER_ARGUMENTS: &str = "render mine --model builtin:blocks -o out.png";
const SURFACE_SIGNATURE: &str = "void surface(Fragment f, inout Surface s) {";

fn create_lesson_sandbox(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_file("mine/surface.glsl", format!("{SURFACE_SIGNATURE}}}"));
    for (name, text) in files {
        sandbox.write_file(format!("mine/{name}"), text);
    }
    sandbox
}

/// Renders at the default size, where an unguarded infinite loop would take minutes.
#[track_caller]
fn assert_shader_rejected(files: &[(&str, &str)], substrings: &[&str]) {
    let sandbox = create_lesson_sandbox(files);
    let start = Instant::now();
    sandbox.run_expecting_error(RENDER_ARGUMENTS, 1, substrings);
    assert!(start.elapsed() < Duration::from_secs(15), "{substrings:?} took {:?}", start.elapsed());
    assert_eq!(sandbox.list_directory("."), ["mine"]);
}

#[test]
fn compile_error_has_source_line_through_includes() {
    let helper = "// One\n// Two\n#include \"gradient.glsl\"\nfloat half_of(float x) { return x / 2.0; }\n";
    let blank_lines = "\n".repeat(8);
    let surface = |line: &str| {
        format!("#include \"spaces.glsl\"\n#include \"helper.glsl\"\n{blank_lines}{SURFACE_SIGNATURE}\n{line}\n}}")
    };
    for (line, substring) in
        [("s.albedo = missing;", "missing"), ("float x = ;", "syntax"), ("int x = vec3(1.0);", "vec3")]
    {
        assert_shader_rejected(
            &[("helper.glsl", helper), ("surface.glsl", &surface(line))],
            &["surface.glsl:12: ", substring],
        );
    }
    let broken_helper = helper.replace("x / 2.0", "y");
    assert_shader_rejected(
        &[("helper.glsl", &broken_helper), ("surface.glsl", &surface(""))],
        &["helper.glsl:4: ", "y"],
    );
    assert_shader_rejected(
        &[("vertex.glsl", "\nvec4 vertex(inout Vertex v) {\n  return w;\n}")],
        &["vertex.glsl:3: ", "w"],
    );
    assert_shader_rejected(&[("surface.glsl", "void main() {}")], &["surface.glsl", "must define"]);
    assert_shader_rejected(&[("surface.glsl", SURFACE_SIGNATURE)], &["surface.glsl"]);
    assert_shader_rejected(&[("surface.glsl", &surface(""))], &["surface.glsl:2: ", "helper.glsl"]);
}

#[test]
fn probe_and_show_report_same_error_line() {
    for (expression, substring) in [("a * missing", "missing"), ("a *", "syntax")] {
        let sandbox = create_lesson_sandbox(&[(
            "surface.glsl",
            &format!("{SURFACE_SIGNATURE}\nfloat a = 1.0;\nfloat b = {expression};\n}}"),
        )]);
        for arguments in ["probe mine --at 640,360".into(), format!("{RENDER_ARGUMENTS} --show a")] {
            sandbox.run_expecting_error(&arguments, 1, &["surface.glsl:3: ", substring]);
        }
    }
}

#[test]
fn hlsl_identifiers_suggest_glsl_equivalent() {
    for (line, glsl) in [
        ("s.albedo = lerp(f.rest, f.model, 0.5);", "`mix`"),
        ("s.albedo = frac(f.rest);", "`fract`"),
        ("float3 a = f.rest;", "`vec3`"),
        ("fixed4 a = f.custom;", "`vec4`"),
    ] {
        let shader = format!("{SURFACE_SIGNATURE}\n{line}\n}}");
        assert_shader_rejected(&[("surface.glsl", &shader)], &["surface.glsl:2: ", glsl]);
        create_lesson_sandbox(&[("surface.glsl", &shader)]).run_expecting_error(
            "probe mine --at 0,0",
            1,
            &["surface.glsl:2: ", glsl],
        );
    }
}

#[test]
fn accepts_bom_any_line_ending_and_chinese_comments() {
    let text = format!(
        "// 车漆的颜色\\\nuniform vec3 paint = vec3({MAIN_COLOR}); // @color 主色\n\
         {SURFACE_SIGNATURE}\n/* 涂 */ s.albedo = paint;\n}}"
    );
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let scene = format!("mine --set lighting=false {}", reference.write_and_format_options(&sandbox));
    for encoded_source in
        [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), text.replace('\n', "\r").into(), utf16]
    {
        sandbox.write_file("mine/surface.glsl", encoded_source);
        assert_matches_reference("encoding", &sandbox.render_model_only(&scene), &reference, |ray| {
            reference.intersect_nearest(ray).map(|_| MAIN_COLOR).into()
        });
        assert_eq!(find_variable(&sandbox.probe_pixel(&scene, [48, 36]), "s.albedo")["line"], 4);
        assert_contains(&sandbox.run_expecting_success("lessons mine"), &["主色"]);
    }
}

#[test]
fn rejects_nul_byte_include_cycle_and_oversized_source() {
    assert_shader_rejected(&[("surface.glsl", &format!("{SURFACE_SIGNATURE}\n\0}}"))], &["surface.glsl:2: ", "NUL"]);
    let cycle =
        [("surface.glsl", "#include \"a.glsl\""), ("a.glsl", "#include \"b.glsl\""), ("b.glsl", "#include \"a.glsl\"")];
    assert_shader_rejected(&cycle, &["b.glsl:1: ", "a.glsl -> b.glsl -> a.glsl"]);
    assert_shader_rejected(
        &[("surface.glsl", &format!("{SURFACE_SIGNATURE}}}{}", " ".repeat(1 << 20)))],
        &["surface.glsl", "1 MiB"],
    );
}

#[test]
fn rejects_infinite_loop_in_either_stage() {
    for infinite_loop in
        ["while (x > -1.0) x = fract(x + 0.1);", "for (;;) x += 1.0;", "do { x += 1.0; } while (true);"]
    {
        let surface = format!(
            "{SURFACE_SIGNATURE}\nfloat x = 0.0;\n{infinite_loop}\nif (x > 1.0) discard;\ns.albedo = vec3(x);\n}}"
        );
        assert_shader_rejected(&[("surface.glsl", &surface)], &["surface.glsl:3: ", "loop exceeded"]);
        let vertex = format!(
            "vec4 vertex(inout Vertex v) {{\nfloat x = 0.0;\n{infinite_loop}\nv.position.y += x;\nreturn vec4(x);\n}}"
        );
        let discarding = format!("{SURFACE_SIGNATURE} if (f.custom.x > 1.0) discard; }}");
        assert_shader_rejected(
            &[("vertex.glsl", &vertex), ("surface.glsl", &discarding)],
            &["vertex.glsl:3: ", "loop exceeded"],
        );
    }
    let sandbox =
        create_lesson_sandbox(&[("surface.glsl", &format!("{SURFACE_SIGNATURE} float x = 0.0; while (true) x++; }}"))]);
    for line in ["probe mine --at 640,360", "bench mine", "render mine -o out.png --show x"] {
        sandbox.run_expecting_error(line, 1, &["loop exceeded"]);
    }
}

#[test]
fn long_finite_loop_renders() {
    let shader = format!(
        "{SURFACE_SIGNATURE} s.albedo = vec3(0.0); for (int i = 0; i < 1024; i++) s.albedo.g += 1.0 / 1024.0; }}"
    );
    let image = create_lesson_sandbox(&[("surface.glsl", &shader)])
        .render_model_only("mine --model builtin:blocks --size 48x32 --set lighting=false");
    assert!(count_pixels_with_color(&image, vec3(0.0, 1.0, 0.0)) > 100);
}

#[test]
fn include_cannot_escape_lesson_directory() {
    let sandbox = create_lesson_sandbox(&[("parts/inner.glsl", "float inner = 1.0;")]);
    sandbox.write_file("outside/private.glsl", "private words");
    let include =
        |name: &str| sandbox.write_file("mine/surface.glsl", format!("\n#include \"{name}\"\n{SURFACE_SIGNATURE}}}"));
    let absolute = sandbox.resolve_path("outside/private.glsl").display().to_string();
    let mut names = vec!["../outside/private.glsl", "parts/../../outside/private.glsl", &absolute];
    #[cfg(unix)]
    for (target, link, name) in
        [("../outside/private.glsl", "link.glsl", "link.glsl"), ("../outside", "linked", "linked/private.glsl")]
    {
        std::os::unix::fs::symlink(target, sandbox.resolve_path("mine").join(link)).unwrap();
        names.push(name);
    }
    for name in names {
        include(name);
        assert!(
            !sandbox.run_expecting_error(RENDER_ARGUMENTS, 1, &["surface.glsl:2: ", "directory"]).contains("words")
        );
    }
    include("parts/inner.glsl");
    sandbox.run_expecting_success(&format!("{RENDER_ARGUMENTS} --size 8x8"));
    #[cfg(unix)]
    sandbox.run_expecting_error("new copy --from mine", 1, &["link.glsl", "outside the lesson's directory"]);
}
