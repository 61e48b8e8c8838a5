//! Call graph traversal: adds the cost of each callee to its callers, as the driver's inlining does.

use super::cost::{Body, Cost, OverloadKey, ShaderComplexity};
use super::limits::{CALL_DEPTH, check_nesting, check_sizes};
use super::statement_scanner::scan_program;
use crate::diagnostic::Diagnostic;
use crate::glsl::TranslationUnit;
use crate::glsl::token::{LineError, SourceToken};
use std::collections::HashMap;

impl TranslationUnit {
    /// The complexity of the function `entry_point`. Fails if any function of the unit exceeds a limit.
    pub fn analyze_complexity(&self, entry_point: &str) -> Result<ShaderComplexity, Diagnostic> {
        analyze_tokens(&self.tokenize_code(), entry_point).map_err(|error| self.locate_error(error))
    }
}

fn analyze_tokens(tokens: &[SourceToken], entry_point: &str) -> Result<ShaderComplexity, LineError> {
    let program = scan_program(tokens)?;
    let mut graph = CallGraph::default();
    for function in &program.functions {
        graph.overloads.entry(function.key).or_default().push(&function.body);
    }
    let global_complexity = graph.inline_calls(&program.global_scope)?.complexity;
    let mut complexity = global_complexity;
    for function in &program.functions {
        let cost = graph.resolve_cost(function.key)?;
        if function.key.name == entry_point {
            complexity = complexity.max(cost.complexity.combine(global_complexity));
            check_sizes(complexity, function.line_index)?;
        }
    }
    // Overloads can form a cycle that the program does not have, and the cost of a call that closes it is incomplete.
    if graph.has_cycle && program.functions.iter().any(|function| function.body.cost.complexity.has_loops) {
        complexity.has_loops = true;
        complexity.has_dynamic_loops = true;
        complexity.max_iteration_count = usize::MAX;
    }
    Ok(complexity)
}

#[derive(Default)]
struct CallGraph<'p, 'w> {
    overloads: HashMap<OverloadKey<'w>, Vec<&'p Body<'w>>>,
    /// The maximum over the overloads that have been visited.
    costs: HashMap<OverloadKey<'w>, Cost>,
    call_stack: Vec<OverloadKey<'w>>,
    has_cycle: bool,
}

impl<'w> CallGraph<'_, 'w> {
    /// Zero for a built-in function or a constructor.
    fn resolve_cost(&mut self, key: OverloadKey<'w>) -> Result<Cost, LineError> {
        self.has_cycle |= self.call_stack.iter().rev().skip(1).any(|caller| *caller == key);
        for body in self.overloads.remove(&key).unwrap_or_default() {
            self.call_stack.push(key);
            let Cost { complexity, mut nesting } = self.inline_calls(body)?;
            self.call_stack.pop();
            nesting.call_depth += 1;
            let cost = self.costs.entry(key).or_default();
            cost.complexity = cost.complexity.max(complexity);
            cost.nesting = cost.nesting.max(nesting);
        }
        Ok(self.costs.get(&key).copied().unwrap_or_default())
    }

    fn inline_calls(&mut self, body: &Body<'w>) -> Result<Cost, LineError> {
        let mut total = body.cost;
        for call in &body.calls {
            CALL_DEPTH.check(self.call_stack.len().saturating_sub(1), call.line_index)?;
            let Cost { mut complexity, nesting } = self.resolve_cost(call.callee)?;
            complexity.max_iteration_count = complexity.max_iteration_count.saturating_mul(call.execution_count);
            total.complexity = total.complexity.combine(complexity);
            if nesting.branch_depth > 0 {
                total.nesting = total.nesting.max(call.nesting.add(nesting));
            }
            total.nesting = total.nesting.max(nesting);
            check_sizes(total.complexity, call.line_index)?;
            check_nesting(total.nesting, call.line_index)?;
        }
        Ok(total)
    }
}
