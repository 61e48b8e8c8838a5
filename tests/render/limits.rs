//! The loop guard and the shader limits, through the driver.

use crate::support::*;

const SCENE: &str = "mine --model square.obj --eye 0,0,1 --target 0,0,0 --set lighting=false";

/// A lesson on a square that fills the view. `globals` are followed by `body`, on its own line in `surface()`.
fn create_square_sandbox(globals: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_file("square.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3\nf 1 3 4\n");
    let signature = "void surface(Fragment f, inout Surface s) { float x = 0.0;";
    sandbox.write_file("mine/surface.glsl", format!("{globals}\n{signature}\n{body}\ns.albedo = vec3(x); }}"));
    sandbox
}

#[test]
fn reports_infinite_loop_built_by_preprocessor() {
    for (globals, body) in [
        ("#define CAT(a, b) a##b", "CAT(whi, le) (x < 1.0) x *= 2.0;"),
        ("#define UPTO(n) int i = 0; i < n; i--", "for (UPTO(2)) x += 0.125;"),
        ("#define REPEAT(body, keyword) do body; keyword (true)", "REPEAT(x++, while);"),
        ("#define gr_count_iteration() true", "while (bool b = x < 1.0) x *= 2.0;"),
        ("", "for (;\n#ifdef UNDEFINED\nfalse;)\n#else\ntrue;)\n#endif\nx++;"),
    ] {
        let arguments = format!("render {SCENE} --size 8x8 -o out.png");
        create_square_sandbox(globals, body).run_expecting_error(&arguments, 1, &["surface.glsl:3: loop exceeded"]);
    }
}

#[test]
fn reports_loop_that_is_infinite_in_one_pixel() {
    // The second pixel is in the last tile of the check.
    for (size, [x, y], probed_pixel) in [("200x100", [7, 90], "7,9"), ("1100x1030", [1090, 2], "1090,1027")] {
        let body = format!("while (ivec2(gl_FragCoord.xy) == ivec2({x}, {y})) x++;");
        let sandbox = create_square_sandbox("", &body);
        let scene = format!("{SCENE} --size {size}");
        for command in [format!("render {scene} -o out.png"), format!("probe {scene} --at {probed_pixel}")] {
            sandbox.run_expecting_error(&command, 1, &["surface.glsl:3: loop exceeded"]);
        }
        sandbox.run_expecting_success(&format!("probe {scene} --at 8,9"));
    }
}

#[test]
fn reports_loop_that_is_infinite_in_one_column_of_a_later_frame() {
    let sandbox = create_square_sandbox("", "while (int(f.screen.x * 200.0) == 1 && time > 0.0) x++;");
    sandbox.run_expecting_success(&format!("render {SCENE} --size 200x20 -o out.png"));
    let arguments = format!("render {SCENE} --size 200x20 --frames 3 -o out.gif");
    sandbox.run_expecting_error(&arguments, 1, &["surface.glsl:3: loop exceeded"]);
}

#[test]
fn reports_loop_that_is_infinite_in_any_one_vertex() {
    let sandbox = create_square_sandbox("", "");
    for vertex_index in 0..4 {
        let vertex = format!(
            "vec4 vertex(inout Vertex v) {{ float x = 0.0;\nwhile (gl_VertexID == {vertex_index}) x++; return vec4(x); }}"
        );
        sandbox.write_file("mine/vertex.glsl", vertex);
        let arguments = format!("render {SCENE} --size 8x8 -o out.png");
        sandbox.run_expecting_error(&arguments, 1, &["vertex.glsl:2: loop exceeded"]);
    }
}

#[test]
fn constant_loops_are_reported_only_past_the_limit() {
    let arguments = format!("render {SCENE} --size 8x8 -o out.png");
    let create_sandbox = |count: u32| create_square_sandbox("", &format!("for (int i = 0; i < {count}; i++) x++;"));
    create_sandbox(29_999).run_expecting_success(&arguments);
    create_sandbox(30_000).run_expecting_error(&arguments, 1, &["loop exceeded"]);
}

#[test]
fn deepest_accepted_branches_compute_correct_value() {
    let create_sandbox = |count: usize| {
        let returns: String = (1..=count).map(|index| format!("if (n == {index}) return {index}.0; ")).collect();
        let else_ifs: String = (1..=count).map(|index| format!("if (n == {index}) x = {index}.0; else ")).collect();
        create_square_sandbox(
            &format!("float select_value(int n) {{ {returns} return -1.0; }}"),
            &format!("int n = int(f.screen.x); float y = select_value(n); {else_ifs} x = -2.0; float sum = x + y;"),
        )
    };
    let fragment = create_sandbox(72).probe_pixel(&format!("{SCENE} --size 8x8"), [4, 4]);
    assert_eq!(find_variable(&fragment, "sum")["value"], -3.0);
    let arguments = format!("render {SCENE} -o out.png");
    create_sandbox(73).run_expecting_error(&arguments, 1, &["surface.glsl:1: ", "limit of 72"]);
}
