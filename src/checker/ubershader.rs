//! Merges several answers into an ubershader, in which a uniform selects the one to run.
//!
//! llvmpipe takes about as long to compile one short shader as a dozen merged ones.

use crate::frame::ParamValues;
use crate::glsl::{UniformConstants, specialize_uniforms};
use crate::param::Value;
use crate::shader::ShaderStage;
use std::collections::BTreeSet;

/// The uniform that holds the index of the answer to run.
pub const SELECTOR_UNIFORM: &str = "answer_index";

/// False for an answer with a directive other than `#include`, since a macro would affect the answers after it.
pub fn can_merge(stage: ShaderStage, answer: &str) -> bool {
    answer.contains(&format!("{}(", stage.signature_prefix()))
        && answer.matches('#').count() == answer.matches("#include").count()
}

/// The result is valid only for `values`. It does not compile if two answers define one name differently.
pub fn build_ubershader<'a>(
    stage: ShaderStage,
    answers: impl Iterator<Item = &'a str>,
    values: &ParamValues,
) -> String {
    let prefix = stage.signature_prefix();
    let mut definitions = String::new();
    let mut dispatch = String::new();
    let mut uniform_lines = BTreeSet::new();
    for (index, answer) in answers.enumerate() {
        let is_uniform = |line: &str| line.starts_with("uniform ") && line.contains(';');
        let lines: Vec<&str> = answer.lines().filter(|&line| !is_uniform(line) || uniform_lines.insert(line)).collect();
        definitions += &(lines.join("\n").replace(&format!("{prefix}("), &format!("{prefix}_{index}(")) + "\n");
        let call = stage.format_forwarding_call(&format!("{}_{index}", stage.function_name()));
        dispatch += &format!("if ({SELECTOR_UNIFORM} == {index}) {call}\n");
    }
    let definitions = specialize_uniforms(&definitions, &collect_branch_constants(values));
    format!("{definitions}uniform int {SELECTOR_UNIFORM};\n{} {{\n{dispatch}}}\n", stage.signature())
}

/// The `int` and `bool` values. As constants, they remove the branches that are not taken.
fn collect_branch_constants(values: &ParamValues) -> UniformConstants {
    let build_constant = |(name, value): (&String, &Value)| {
        let constant = value.as_f64() as f32;
        let is_exact = f64::from(constant) == value.as_f64();
        (matches!(value, Value::Int(_) | Value::Bool(_)) && is_exact).then(|| (name.clone(), [constant; 4]))
    };
    values.0.iter().filter_map(build_constant).collect()
}
