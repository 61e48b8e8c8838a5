//! Trip count analysis of a `for` loop with constant bounds and step.

use super::scan_state::ScanState;
use crate::glsl::token::SourceToken;
use crate::glsl::{Scalar, Type};

/// The smallest step of a `float` counter, as a fraction of its range, for which rounding barely affects the count.
const MIN_FLOAT_STEP_FRACTION: f64 = 1e-4;

pub struct ForHeader<'w, 'a> {
    pub initializer: &'w [SourceToken<'a>],
    pub condition: &'w [SourceToken<'a>],
    pub increment: &'w [SourceToken<'a>],
}

pub struct CountedLoop<'w> {
    pub counter: &'w str,
    /// An upper bound, if the body does not write the counter.
    pub trip_count: usize,
}

/// `None` unless `header` declares a counter, compares it with a constant and steps it toward that constant.
pub fn analyze_for_header<'w>(state: &ScanState, header: &ForHeader<'w, '_>) -> Option<CountedLoop<'w>> {
    let [type_name, counter, equals, start @ ..] = header.initializer else { return None };
    let [compared, comparison, bound @ ..] = header.condition else { return None };
    let ty = Type::from_name(&type_name.text).filter(|ty| ty.component_count == 1)?;
    // An operator of lower precedence would take the comparison as its operand.
    let is_operand =
        |token: &SourceToken| !matches!(&*token.text, "?" | "||" | "^^" | "&&" | "|" | "^" | "&" | "==" | "!=");
    if !equals.is("=") || compared.text != counter.text || !bound.iter().all(is_operand) {
        return None;
    }
    let evaluate_scalar = |expression| state.evaluate(expression)?.convert_to(ty).map(|value| value.components[0]);
    let start = evaluate_scalar(start)?;
    let bound = state.evaluate(bound).filter(|bound| bound.scalar == ty.scalar || ty.scalar == Scalar::Float)?;
    let bound = bound.components[0];
    let step = match header.increment {
        [name, operator] | [operator, name] if name.text == counter.text && operator.is("++") => 1.0,
        [name, operator] | [operator, name] if name.text == counter.text && operator.is("--") => -1.0,
        [name, operator, step @ ..] if name.text == counter.text && operator.is("+=") => evaluate_scalar(step)?,
        [name, operator, step @ ..] if name.text == counter.text && operator.is("-=") => -evaluate_scalar(step)?,
        _ => return None,
    };
    let is_inclusive = match &*comparison.text {
        "<" | "<=" if step > 0.0 => comparison.is("<="),
        ">" | ">=" if step < 0.0 => comparison.is(">="),
        _ => return None,
    };
    let step_count = (bound - start) / step;
    let trip_count = if is_inclusive { step_count.floor() + 1.0 } else { step_count.ceil() }.max(0.0);
    let end = start + trip_count * step;
    let trip_count = match ty.scalar {
        Scalar::Int if f64::from(end as i32) == end => trip_count,
        Scalar::Uint if f64::from(end as u32) == end => trip_count,
        Scalar::Float
            if step_count.is_finite() && step.abs() > start.abs().max(end.abs()) * MIN_FLOAT_STEP_FRACTION =>
        {
            trip_count * 1.01 + 1.0
        }
        _ => return None,
    };
    Some(CountedLoop { counter: &counter.text, trip_count: trip_count as usize })
}
