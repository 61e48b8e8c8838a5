//! Finds the `out` and `inout` parameters through which a function call writes to its arguments.

use crate::glsl::declarations::find_function_signatures;
use crate::glsl::token::{SourceToken, split_commas};
use std::collections::HashSet;

#[derive(PartialEq, Eq, Hash)]
pub struct OutputParameter<'w> {
    pub function_name: &'w str,
    /// Distinguishes overloads.
    pub parameter_count: usize,
    pub parameter_index: usize,
}

/// The output parameters of the functions declared in `tokens`, and of the built-in `modf`.
pub fn find_output_parameters<'w>(tokens: &'w [SourceToken]) -> HashSet<OutputParameter<'w>> {
    let mut output_parameters =
        HashSet::from([OutputParameter { function_name: "modf", parameter_count: 2, parameter_index: 1 }]);
    for signature in find_function_signatures(tokens) {
        let parameters: Vec<_> = split_commas(signature.parameters).collect();
        for (parameter_index, parameter) in parameters.iter().enumerate() {
            if parameter.iter().any(|token| token.is("out") || token.is("inout")) {
                output_parameters.insert(OutputParameter {
                    function_name: &tokens[signature.name_index].text,
                    parameter_count: parameters.len(),
                    parameter_index,
                });
            }
        }
    }
    output_parameters
}
