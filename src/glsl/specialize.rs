//! Shader specialization: replaces uniforms with constants, so that the driver can constant-fold them.

use super::TranslationUnit;
use super::declarations::find_global_declarations;
use super::edits::Edits;
use super::token::{SourceToken, find_closing_bracket, tokenize_without_directives};

/// Uniform names and values. Each uniform uses as many leading components as its type has.
pub type UniformConstants = Vec<(String, [f32; 4])>;

/// Renames each uniform in `constants`, and declares a `const` with its original name and value after it.
pub fn specialize_uniforms(source: &str, constants: &UniformConstants) -> String {
    let mut edits = Edits::default();
    for uniform in
        find_global_declarations(&tokenize_without_directives(source)).iter().filter(|global| global.is_uniform)
    {
        if let (Some((name, [x, y, z, w])), Some(ty)) =
            (constants.iter().find(|(name, _)| uniform.name.is(name)), uniform.ty)
        {
            edits.replace(uniform.name.span.clone(), format!("gr_specialized_{name}"));
            edits.insert(uniform.end_offset, format!(" const {ty} {name} = {ty}(vec4({x:?}, {y:?}, {z:?}, {w:?}));"));
        }
    }
    edits.apply(source)
}

impl TranslationUnit {
    /// Whether a uniform in `constants` may appear where GLSL requires a constant expression. That is a compile error,
    /// which specialization would hide. The analysis is conservative: it can return false positives.
    pub fn may_require_constant_expression(&self, constants: &UniformConstants) -> bool {
        let tokens = self.tokenize_code();
        let is_uniform_reference = |token: &SourceToken| constants.iter().any(|(name, _)| token.is(name));
        let has_constant_context = |statement: &[SourceToken]| {
            let is_array_size_reference = |(index, token): (usize, &SourceToken)| {
                let find_size = || &statement[index..find_closing_bracket(statement, index).unwrap_or(index)];
                token.is("[") && !ends_in_value(&statement[..index]) && find_size().iter().any(is_uniform_reference)
            };
            statement.iter().skip_while(|token| !token.is("const") && !token.is("case")).any(is_uniform_reference)
                || statement.iter().enumerate().any(is_array_size_reference)
        };
        find_global_declarations(&tokens).iter().any(|global| global.initializer.iter().any(is_uniform_reference))
            || tokens.split(|token| token.is(";")).any(has_constant_context)
            // The `texture*Offset` functions require a constant offset.
            || tokens.iter().any(|token| token.text.ends_with("Offset"))
    }
}

/// Whether `tokens` end in a value, so that a following `[` opens a subscript and not an array size.
fn ends_in_value(tokens: &[SourceToken]) -> bool {
    let [.., previous, last] = tokens else { return false };
    last.is(")") || last.is_name() && [".", "=", "(", "+", "-", "*", "/", "return"].contains(&&*previous.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_constants(name: &str) -> UniformConstants {
        vec![(name.into(), [4.0, 0.0, 0.0, 1.0])]
    }

    #[test]
    fn specializes_only_named_scalars_and_vectors() {
        let source = "uniform int a = 1, b = 2;\nuniform mat2 c;\nint f(int b) { return b; }";
        let expected = "uniform int a = 1, gr_specialized_b = 2; const int b = int(vec4(4.0, 0.0, 0.0, 1.0));\n\
                        uniform mat2 c;\nint f(int b) { return b; }";
        assert_eq!(specialize_uniforms(source, &build_constants("b")), expected);
        assert_eq!(specialize_uniforms(source, &build_constants("c")), source);
    }

    #[test]
    fn distinguishes_constant_contexts_from_runtime_reads() {
        let may_require_constant = |code: &str| {
            TranslationUnit::from_test_source(&format!("uniform int a = 1;\n{code}"))
                .may_require_constant_expression(&build_constants("a"))
        };
        for constant_context in [
            "const int b = 2 * a;",
            "uniform int b = a;",
            "vec2 c, b[a + 1];",
            "b = int[a](1);",
            "case a:",
            "#define A a\nfloat b[A];",
        ] {
            assert!(may_require_constant(constant_context), "{constant_context}");
        }
        for runtime_read in
            ["const int b = 2; int c = a;", "b = f(c)[a] + f.world[a] - c[a];", "vec2 b[2]; b[0].x = a;"]
        {
            assert!(!may_require_constant(runtime_read), "{runtime_read}");
        }
    }
}
