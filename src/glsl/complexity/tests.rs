//! Tests of the complexity estimate and of every limit.

use super::ShaderComplexity;
use crate::glsl::TranslationUnit;

/// `globals` is on line 1, and `body` starts on line 3.
fn analyze(globals: &str, body: &str) -> Result<ShaderComplexity, String> {
    let source = format!("{globals}\nvoid surface(Fragment f, inout Surface s) {{\n{body}\n}}");
    TranslationUnit::from_test_source(&source).analyze_complexity("surface").map_err(|error| error.to_string())
}

#[test]
fn counts_iterations_of_constant_loops() {
    let globals = "const int N = 2 * 2; void g() { for (int i = 0; i < 3; i++); } void unused() { while (true); }";
    for (body, expected) in [
        ("", 0),
        ("for (int i = 0; i < N; i++) x += a[i] * float(i);", 5),
        ("for (int i = -1; i <= 1; ++i) for (uint j = 6u; j > 0u; j -= 2u) { int i = 0; i++; }", 4 + 3 * 4),
        ("for (int i = 0; i < N; i++) g();", 5 + 4 * 4),
        ("float a[7]; for (int i = 0; i < a.length(); i++) if (i == 2) break;", 8),
        ("for (float t = 0.0; t < 1.0; t += 0.25);", 6),
    ] {
        let actual = analyze(globals, body).unwrap();
        assert_eq!((actual.max_iteration_count, actual.has_loops), (expected, expected > 0), "{body}");
        assert!(!actual.has_dynamic_loops, "{body}");
    }
}

#[test]
fn detects_dynamic_loops() {
    let globals = "uniform int n; const int N = 4; void reset(out int i) { i = 0; } \
                   float g(float x); float h(float x) { return g(x); } float g(float x) { for (;;); }";
    for body in [
        "while (x) {}",
        "do {} while (false);",
        "h(1.0);",
        "for (int i = 0; i < n; i++);",
        "int N = n; for (int i = 0; i < N; i++);",
        "for (int i = 0; i < 4; i--);",
        "for (int i = 0; i < 4; i += 0);",
        "for (int i = 0; i < 4; j++);",
        "for (int i = 0; i < 4 || true; i++);",
        "for (int i = 0; i < 4; i++) i = 0;",
        "for (int i = 0; i < 4; i++) --(i);",
        "for (int i = 0; i < 4; i++) { x = ((i) *= 0); }",
        "for (int i = 0; i < 4; i++) reset((i));",
        "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++, i--);",
        "for (int i = 2147483646; i <= 2147483647; i++);",
        "for (uint i = 4u; i >= 0u; i--);",
        "for (float t = 1e8; t < 1e8 + 64.0; t++);",
    ] {
        let actual = analyze(globals, body).unwrap();
        assert!(actual.has_loops && actual.has_dynamic_loops && actual.max_iteration_count == usize::MAX, "{body}");
    }
}

#[test]
fn inlines_every_call() {
    let globals = "float g(float x) { float a[10]; return x; } float h(void) { return g(1.0) + g(2.0); } mat3 m[2];";
    let baseline = analyze(globals, "x();").unwrap();
    let actual = analyze(globals, "h();").unwrap();
    assert_eq!(actual.inlined_token_count - baseline.inlined_token_count, 17 + 2 * 16);
    assert_eq!([baseline.array_element_count, actual.array_element_count], [18, 38]);
}

#[track_caller]
fn assert_rejected(globals: &str, body: &str, line: usize, cause: &str) {
    let error = analyze(globals, body).expect_err(&format!("{globals:.80} {body:.80}"));
    assert!(error.starts_with(&format!("surface.glsl:{line}: ")) && error.contains(cause), "{body:.80}: {error}");
}

/// Joins `format_item(1)` to `format_item(count)`.
fn repeat_indexed(count: usize, format_item: impl Fn(usize) -> String) -> String {
    (1..=count).map(format_item).collect()
}

#[test]
fn rejects_large_arrays() {
    for (globals, body, line, limit) in [
        ("", "float a[2049];", 3, "2048"),
        ("", "vec4 x, a[513];", 3, "2048"),
        ("", "mat2x3[400] a;", 3, "2048"),
        ("", "Fragment[max(1, 100)] a;", 3, "2048"),
        ("", "float a[1500];\nfloat b[1500];", 4, "2048"),
        ("float a[1500];", "float b[1500];", 2, "2048"),
        ("#define N (1 << 12)", "float a[N];", 3, "2048"),
        ("const int N = 2;", "const int N = N * 50; float a[N * N];", 3, "2048"),
        ("const ivec2 N = ivec2(1, 5000);", "float a[max(N.x, N.y)];", 3, "2048"),
        ("uniform float u[100];", "float a[u.length() * 100];", 3, "2048"),
        ("", "float a[]; a[100000] = 1.0;", 3, "2048"),
        ("", "for (float a[5000];;) {}", 3, "2048"),
        ("", "switch (1) { case 1: float a[5000]; }", 3, "2048"),
        ("struct S { float a[50], b[50]; };", "S s[30];", 3, "2048"),
        ("void g() { float a[800]; }", "g(); g();\ng();", 4, "2048"),
        ("void g(float a[5000]) {}", "", 1, "2048"),
        ("uniform vec4 u[2049];", "", 1, "8192"),
        ("layout(std140) uniform Block { float a[100000]; };", "", 1, "8192"),
        ("float[100000] g() {}", "", 1, "8192"),
        ("", "float[100000](1.0);", 3, "8192"),
        ("uniform int n = 100000;", "float a[n];", 3, "`n` is not `const`"),
        ("", "float a[int(ambient * 1e6)];", 3, "cannot evaluate"),
        ("const int N[1] = int[1](100000);", "float a[N[0]];", 3, "cannot evaluate"),
    ] {
        assert_rejected(globals, body, line, limit);
    }
    assert_rejected(&format!("const float a[] = float[]({}0.0);", "0.0, ".repeat(8192)), "", 1, "8192");
    let structs = repeat_indexed(40, |index| format!("struct S{index} {{ S{} a, b; }};", index - 1));
    assert_rejected(&format!("struct S0 {{ float a; }}; {structs}"), "", 1, "8192");
}

#[test]
fn rejects_deep_nesting() {
    let else_ifs = |count| "if (a) x = 1; else ".repeat(count);
    for (body, cause) in [
        (else_ifs(73), "branches nest deeper than the limit of 72"),
        ("if (a) {".repeat(73), "limit of 72"),
        ("if (a) return; ".repeat(73), "limit of 72"),
        ("for (;;) ".repeat(13), "loops nest deeper than the limit of 12"),
        ("{".repeat(60_000), "statements nest deeper than the limit of 256"),
        ("struct {".repeat(60_000), "limit of 256"),
        ("(".repeat(60_000), "expression nests deeper"),
        ("x + ".repeat(60_000), "expression nests deeper"),
        ("x = ".repeat(60_000), "expression nests deeper"),
        (format!("x{}", "[0]".repeat(60_000)), "expression nests deeper"),
    ] {
        assert_rejected("", &body, 3, cause);
    }
    assert_rejected(&format!("void g() {{ {}; }}", else_ifs(40)), &format!("{} g();", else_ifs(40)), 3, "limit of 72");
    assert_rejected(&format!("void g() {{ {}; }}", "for (;;)".repeat(12)), "for (;;) g();", 3, "limit of 12");
}

#[test]
fn rejects_call_expansion() {
    let doubling = repeat_indexed(40, |index| format!("void g{index}() {{ g{0}(); g{0}(); }}", index - 1));
    assert_rejected(&format!("void g0() {{}} {doubling}"), "g40();", 1, "tokens");
    let overloads = repeat_indexed(40, |index| format!("void g(S{index} s) {{ g(s.a); g(s.b); }}"));
    assert_rejected(&overloads, "g(s);", 1, "tokens");
    let forward_doubling = repeat_indexed(40, |index| format!("void g{index}() {{ g{0}(); g{0}(); }}", index + 1));
    assert_rejected(&forward_doubling, "g1();", 1, "tokens");
    for offset in [0, 2] {
        let chain = repeat_indexed(20_000, |index| format!("void g{index}() {{ g{}(); }}", index + offset - 1));
        assert_rejected(&chain, "", 1, "calls nest deeper than the limit of 64");
    }
}

#[test]
fn accepts_code_within_limits() {
    let cases = repeat_indexed(200, |index| format!("case {index}: return;"));
    for (globals, body) in [
        ("const float table[4096] = table_values; uniform mat4 bones[128];", "vec4 a[512]; a[100000 - n].x = 1.0;"),
        ("void recursive() { recursive(); }", "recursive();"),
        ("", &"if (a) { x = 1; } else ".repeat(72)),
        ("", &"if (a) x = 1; ".repeat(1000)),
        ("", &format!("switch (n) {{ {cases} }}")),
        ("", &format!("x = g({}0);", "a * b + ".repeat(100) + &"-1, ".repeat(2000))),
    ] {
        assert_eq!(analyze(globals, body).err(), None, "{globals} {body:.80}");
    }
}
