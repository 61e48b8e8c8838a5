//! Error-tolerant recursive descent over functions and statements, for their nesting and their loops.

use super::cost::{Body, Nesting, OverloadKey, ShaderComplexity};
use super::declaration_scanner::{TypeSpecifier, scan_declarator, scan_type_specifier};
use super::expression_scanner::scan_expression_list;
use super::limits::{check_nesting, check_sizes};
use super::loop_bounds::{ForHeader, analyze_for_header};
use super::scan_state::{Result, ScanState, Symbol};
use crate::glsl::token::SourceToken;

const BRANCH: Nesting = Nesting { branch_depth: 1, loop_depth: 0, call_depth: 0 };
const LOOP: Nesting = Nesting { loop_depth: 1, ..BRANCH };

pub struct Function<'w> {
    pub key: OverloadKey<'w>,
    pub line_index: usize,
    pub body: Body<'w>,
}

pub struct Program<'w> {
    pub functions: Vec<Function<'w>>,
    pub global_scope: Body<'w>,
}

pub fn scan_program<'w>(tokens: &'w [SourceToken]) -> Result<Program<'w>> {
    let mut state = ScanState::new(tokens);
    let mut functions = Vec::new();
    while state.index < tokens.len() {
        let specifier = scan_type_specifier(&mut state)?;
        if specifier.is_some() && state.is_name_at(0) && state.peek_text(1) == "(" {
            functions.extend(scan_function(&mut state)?);
        } else {
            scan_declarators_or_expression(&mut state, specifier)?;
            state.index += 1;
        }
    }
    Ok(Program { functions, global_scope: state.body })
}

/// The cursor is at the function's name. Returns `None` for a prototype.
fn scan_function<'w>(state: &mut ScanState<'w, '_>) -> Result<Option<Function<'w>>> {
    let start_index = state.index;
    let line_index = state.line_index();
    let mut key = OverloadKey { name: state.peek_text(0), parameter_count: 0 };
    let global_scope = std::mem::take(&mut state.body);
    state.index += 2;
    let is_definition = state.with_scope(|state| {
        state.consume_if("void");
        while !matches!(state.peek_text(0), ")" | "{" | ";" | "") {
            match scan_type_specifier(state)? {
                Some(specifier) => {
                    if specifier.is_output {
                        state.functions_with_outputs.insert(key.name);
                    }
                    if state.is_name_at(0) {
                        scan_declarator(state, specifier)?;
                    }
                }
                None => state.index += 1,
            }
            key.parameter_count += usize::from(state.consume_if(",") || state.peek_text(0) == ")");
        }
        state.consume_if(")");
        let is_definition = state.peek_text(0) == "{";
        if is_definition {
            scan_statement(state)?;
        }
        Ok(is_definition)
    })?;
    let mut body = std::mem::replace(&mut state.body, global_scope);
    body.cost.complexity.inlined_token_count = state.index - start_index;
    check_sizes(body.cost.complexity, line_index)?;
    Ok(is_definition.then_some(Function { key, line_index, body }))
}

/// Advances to the `;` of a declaration or an expression statement.
fn scan_declarators_or_expression(state: &mut ScanState, specifier: Option<TypeSpecifier>) -> Result<()> {
    while let Some(specifier) = specifier.filter(|_| state.is_name_at(0)) {
        scan_declarator(state, specifier)?;
        state.consume_if(",");
    }
    scan_expression_list(state).map(drop)
}

/// Scans a declaration, an expression or a condition, and the `terminator` after it.
fn scan_clause<'w, 'a>(state: &mut ScanState<'w, 'a>, terminator: &str) -> Result<&'w [SourceToken<'a>]> {
    let start_index = state.index;
    let specifier = scan_type_specifier(state)?;
    scan_declarators_or_expression(state, specifier)?;
    let clause = &state.tokens[start_index..state.index];
    state.consume_if(terminator);
    Ok(clause)
}

/// Returns whether the statement contains a `return`.
fn scan_statement(state: &mut ScanState) -> Result<bool> {
    let start_index = state.index;
    let keyword = state.peek_text(0);
    if !matches!(keyword, "{" | "if" | "switch" | "for" | "while" | "do") {
        let is_return = state.consume_if("return");
        if matches!(keyword, "case" | "default") {
            while !state.consume_if(":") && !matches!(state.peek_text(0), "{" | "}" | ";" | "") {
                state.index += 1;
            }
        } else {
            scan_clause(state, ";")?;
        }
        // An unmatched bracket.
        state.index += usize::from(state.index == start_index && !matches!(keyword, "}" | ""));
        return Ok(is_return);
    }
    state.index += 1;
    state.with_scope(|state| match keyword {
        "{" => scan_block(state, BRANCH),
        "if" => with_nesting(state, BRANCH, |state| {
            scan_condition(state)?;
            let has_return = state.with_scope(scan_statement)?;
            Ok((state.consume_if("else") && scan_statement(state)?) || has_return)
        }),
        // The driver lowers a `switch` to a loop that runs once, around a sequence of branches.
        "switch" => with_nesting(state, BRANCH.add(BRANCH), |state| {
            scan_condition(state)?;
            Ok(state.consume_if("{") && scan_block(state, Nesting::default())?)
        }),
        _ => with_nesting(state, LOOP, |state| scan_loop(state, keyword)),
    })
}

fn scan_condition(state: &mut ScanState) -> Result<()> {
    state.consume_if("(");
    scan_clause(state, ")").map(drop)
}

/// Outside loops, the driver moves the statements after an early `return` into a branch, of depth `return_nesting`.
fn scan_block(state: &mut ScanState, return_nesting: Nesting) -> Result<bool> {
    let outer_nesting = state.nesting;
    let mut has_return = false;
    while !state.consume_if("}") && state.index < state.tokens.len() {
        if scan_statement(state)? {
            has_return = true;
            if state.nesting.loop_depth == 0 {
                state.nesting = state.nesting.add(return_nesting);
            }
        }
    }
    state.nesting = outer_nesting;
    Ok(has_return)
}

fn with_nesting<'w, 'a>(
    state: &mut ScanState<'w, 'a>,
    nesting: Nesting,
    scan: impl FnOnce(&mut ScanState<'w, 'a>) -> Result<bool>,
) -> Result<bool> {
    let outer_nesting = state.nesting;
    state.nesting = outer_nesting.add(nesting);
    check_nesting(state.nesting, state.line_index())?;
    state.body.cost.nesting = state.body.cost.nesting.max(state.nesting);
    let has_return = scan(state);
    state.nesting = outer_nesting;
    has_return
}

/// The cursor is after `keyword`.
fn scan_loop(state: &mut ScanState, keyword: &str) -> Result<bool> {
    let mut counted_loop = None;
    if keyword == "for" {
        state.consume_if("(");
        let initializer = scan_clause(state, ";")?;
        let condition = scan_clause(state, ";")?;
        let increment = scan_clause(state, ")")?;
        counted_loop = analyze_for_header(state, &ForHeader { initializer, condition, increment });
    } else if keyword == "while" {
        scan_condition(state)?;
    }
    if let Some(counted_loop) = &counted_loop {
        state.declare_symbol(counted_loop.counter, Symbol::Variable { array_length: None, is_written: false });
    }

    let outer_count = state.execution_count;
    state.execution_count = outer_count.saturating_mul(counted_loop.as_ref().map_or(1, |counted| counted.trip_count));
    let has_return = state.with_scope(scan_statement)?;
    let condition_count = state.execution_count.saturating_add(outer_count);
    state.execution_count = outer_count;
    if keyword == "do" && state.consume_if("while") {
        scan_condition(state)?;
        state.consume_if(";");
    }

    let counter = counted_loop.and_then(|counted_loop| state.find_symbol(counted_loop.counter));
    let is_dynamic = !matches!(counter, Some(Symbol::Variable { is_written: false, .. }));
    state.body.cost.complexity = state.body.cost.complexity.combine(ShaderComplexity {
        has_loops: true,
        has_dynamic_loops: is_dynamic,
        max_iteration_count: if is_dynamic { usize::MAX } else { condition_count },
        ..ShaderComplexity::default()
    });
    Ok(has_return)
}
