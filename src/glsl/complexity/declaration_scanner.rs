//! Scans variable and struct declarations, for the values of constants and the sizes of arrays.

use super::expression_scanner::{evaluate_array_size, scan_expression, scan_expression_list};
use super::limits::ARRAY_ELEMENTS;
use super::scan_state::{Result, ScanState, Shape, Symbol};
use crate::glsl::Type;
use crate::glsl::keywords::{is_qualifier, is_type};
use crate::glsl::token::{SourceToken, split_commas};

/// A larger struct costs as much as an array, and counts as one.
const MAX_SMALL_STRUCT_ELEMENTS: usize = 256;
/// An upper bound for the prelude's structs, whose definitions are not in the unit.
const PRELUDE_STRUCT: Shape = Shape { element_count: 32, has_array: false };

/// The part of a declaration before the first name.
#[derive(Clone, Copy)]
pub struct TypeSpecifier {
    is_const: bool,
    is_uniform: bool,
    pub is_output: bool,
    /// `None` unless the base type is a scalar or a vector.
    ty: Option<Type>,
    element: Shape,
    dimensions: Dimensions,
}

#[derive(Clone, Copy, Default)]
struct Dimensions {
    /// The product of the explicit sizes. `None` if there are no brackets.
    length: Option<usize>,
    is_unsized: bool,
}

/// Scans qualifiers and a type, if the cursor is at one. It may also be the start of a constructor.
pub fn scan_type_specifier(state: &mut ScanState) -> Result<Option<TypeSpecifier>> {
    let start_index = state.index;
    let mut is_const = false;
    let mut is_uniform = false;
    let mut is_output = false;
    loop {
        let text = state.peek_text(0);
        if state.consume_if("layout") {
            state.consume_if("(");
            scan_expression_list(state)?;
            state.consume_if(")");
        } else if is_qualifier(text) || matches!(text, "varying" | "attribute") {
            is_const |= text == "const";
            is_uniform |= text == "uniform";
            is_output |= matches!(text, "out" | "inout");
            state.index += 1;
        } else {
            break;
        }
    }
    let name = state.peek_text(0);
    let is_interface_block = state.index > start_index && state.is_name_at(0) && state.peek_text(1) == "{";
    let element = if state.consume_if("struct") || is_interface_block {
        scan_struct_definition(state)?
    } else {
        let shape = match state.find_symbol(name) {
            Some(Symbol::Struct(shape)) => *shape,
            _ if is_type(name) => Shape { element_count: count_scalars(name), has_array: false },
            None if state.is_name_at(0) && (state.is_name_at(1) || is_array_type_before_name(state)) => PRELUDE_STRUCT,
            _ => return Ok(None),
        };
        state.index += 1;
        shape
    };
    let dimensions = scan_dimensions(state, Dimensions::default())?;
    let specifier = TypeSpecifier { is_const, is_uniform, is_output, ty: Type::from_name(name), element, dimensions };
    // Constructors, return types and blocks have no declarator to count them.
    ARRAY_ELEMENTS.check(element.element_count.saturating_mul(dimensions.length.unwrap_or(1)), state.line_index())?;
    Ok(Some(specifier))
}

fn count_scalars(builtin_type: &str) -> usize {
    match builtin_type.strip_prefix("mat").map(str::as_bytes) {
        Some([columns @ rows] | [columns, b'x', rows]) => usize::from((columns - b'0') * (rows - b'0')),
        _ => Type::from_name(builtin_type).map_or(1, |ty| ty.component_count),
    }
}

fn is_array_type_before_name(state: &ScanState) -> bool {
    let find_bracket_offset = || (2..).find(|&offset| matches!(state.peek_text(offset), "[" | "]" | ""));
    let precedes_name = |offset: usize| state.peek_text(offset) == "]" && state.is_name_at(offset + 1);
    state.peek_text(1) == "[" && find_bracket_offset().is_some_and(precedes_name)
}

fn scan_struct_definition(state: &mut ScanState) -> Result<Shape> {
    let name = state.is_name_at(0).then(|| state.peek_text(0));
    state.index += usize::from(name.is_some());
    let mut shape = Shape { element_count: 0, has_array: false };
    if state.consume_if("{") {
        state.with_scope(|state| {
            while let Some(specifier) = scan_type_specifier(state)? {
                while state.is_name_at(0) {
                    let line_index = state.line_index();
                    state.index += 1;
                    let length = scan_dimensions(state, specifier.dimensions)?.length;
                    let member = build_shape(specifier.element, length);
                    shape.element_count = shape.element_count.saturating_add(member.element_count);
                    shape.has_array |= member.has_array;
                    ARRAY_ELEMENTS.check(shape.element_count, line_index)?;
                    state.consume_if(",");
                }
                state.consume_if(";");
            }
            Ok(())
        })?;
        state.consume_if("}");
    }
    if let Some(name) = name {
        state.declare_symbol(name, Symbol::Struct(shape));
    }
    Ok(shape)
}

/// Multiplies `dimensions` by the sizes in brackets at the cursor.
fn scan_dimensions(state: &mut ScanState, mut dimensions: Dimensions) -> Result<Dimensions> {
    while state.consume_if("[") {
        let expression = scan_expression_list(state)?;
        let size = evaluate_array_size(state, expression)?.unwrap_or(1);
        dimensions.length = Some(dimensions.length.unwrap_or(1).saturating_mul(size));
        dimensions.is_unsized |= expression.is_empty();
        state.consume_if("]");
    }
    Ok(dimensions)
}

fn build_shape(element: Shape, array_length: Option<usize>) -> Shape {
    Shape {
        element_count: element.element_count.saturating_mul(array_length.unwrap_or(1)),
        has_array: element.has_array || array_length.is_some(),
    }
}

/// Scans the name at the cursor, with its array size and initializer, and declares it.
pub fn scan_declarator(state: &mut ScanState, specifier: TypeSpecifier) -> Result<()> {
    let name = state.peek_text(0);
    let line_index = state.line_index();
    state.index += 1;
    let dimensions = scan_dimensions(state, specifier.dimensions)?;
    let initializer = if state.consume_if("=") { scan_expression(state)? } else { &[] };
    let array_length = match dimensions.length {
        Some(length) if dimensions.is_unsized => Some(length.saturating_mul(infer_length(state, initializer))),
        length => length,
    };
    let shape = build_shape(specifier.element, array_length);
    let is_writable = !specifier.is_const && !specifier.is_uniform;
    if shape.has_array || shape.element_count > MAX_SMALL_STRUCT_ELEMENTS {
        state.add_array_elements(shape.element_count, is_writable, line_index)?;
    }
    let symbol = if initializer.is_empty() && dimensions.is_unsized {
        Symbol::UnsizedArray { element: shape, is_writable, length: 1 }
    } else if specifier.is_const && !initializer.is_empty() {
        let ty = specifier.ty.filter(|_| array_length.is_none());
        Symbol::Constant { value: ty.and_then(|ty| state.evaluate(initializer)?.convert_to(ty)), array_length }
    } else {
        Symbol::Variable { array_length, is_written: false }
    };
    state.declare_symbol(name, symbol);
    Ok(())
}

/// The length of the array that `initializer` copies or constructs.
fn infer_length(state: &ScanState, initializer: &[SourceToken]) -> usize {
    let arguments_index = initializer.array_windows().position(|[first, second]| first.is("]") && second.is("("));
    match (initializer, arguments_index) {
        ([name], _) => state.find_array_length(&name.text).unwrap_or(1),
        (_, Some(index)) => split_commas(&initializer[index + 2..]).count(),
        _ => 1,
    }
}
