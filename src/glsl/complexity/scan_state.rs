//! The state of the error-tolerant scan: the token cursor, the symbol table and the costs found so far.

use super::cost::{Body, Nesting, ShaderComplexity};
use super::limits::{BLOCK_DEPTH, check_sizes};
use crate::glsl::constant::{Constant, evaluate_constant};
use crate::glsl::token::{LineError, SourceToken};
use std::collections::{HashMap, HashSet};

pub type Result<T> = std::result::Result<T, LineError>;

/// The size of a type.
#[derive(Clone, Copy)]
pub struct Shape {
    /// In scalars.
    pub element_count: usize,
    /// Whether it is or contains an array.
    pub has_array: bool,
}

#[derive(Clone)]
pub enum Symbol {
    Struct(Shape),
    /// The value is `None` unless it is a scalar or a vector that can be evaluated.
    Constant {
        value: Option<Constant>,
        array_length: Option<usize>,
    },
    Variable {
        array_length: Option<usize>,
        is_written: bool,
    },
    /// An array whose largest constant subscript sets its length.
    UnsizedArray {
        element: Shape,
        is_writable: bool,
        length: usize,
    },
}

pub struct ScanState<'w, 'a> {
    pub tokens: &'w [SourceToken<'a>],
    pub index: usize,
    pub body: Body<'w>,
    pub nesting: Nesting,
    /// An upper bound on how often the enclosing loops execute the current token.
    pub execution_count: usize,
    pub functions_with_outputs: HashSet<&'w str>,
    /// The declarations of each name, outermost first.
    symbols: HashMap<&'w str, Vec<Symbol>>,
    declared_names: Vec<&'w str>,
    block_depth: usize,
}

impl<'w, 'a> ScanState<'w, 'a> {
    pub fn new(tokens: &'w [SourceToken<'a>]) -> Self {
        ScanState {
            tokens,
            index: 0,
            body: Body::default(),
            nesting: Nesting::default(),
            execution_count: 1,
            functions_with_outputs: HashSet::from(["modf"]),
            symbols: HashMap::new(),
            declared_names: Vec::new(),
            block_depth: 0,
        }
    }

    /// The text of the token `offset` tokens after the cursor. Empty at the end of the input.
    pub fn peek_text(&self, offset: usize) -> &'w str {
        self.tokens.get(self.index + offset).map_or("", |token| &token.text)
    }

    pub fn is_name_at(&self, offset: usize) -> bool {
        self.tokens.get(self.index + offset).is_some_and(SourceToken::is_name)
    }

    pub fn consume_if(&mut self, text: &str) -> bool {
        let is_match = self.peek_text(0) == text;
        self.index += usize::from(is_match);
        is_match
    }

    pub fn line_index(&self) -> usize {
        self.tokens.get(self.index).or(self.tokens.last()).map_or(0, |token| token.line_index)
    }

    pub fn declare_symbol(&mut self, name: &'w str, symbol: Symbol) {
        self.symbols.entry(name).or_default().push(symbol);
        self.declared_names.push(name);
    }

    pub fn find_symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.get(name)?.last()
    }

    pub fn find_symbol_mut(&mut self, name: &str) -> Option<&mut Symbol> {
        self.symbols.get_mut(name)?.last_mut()
    }

    pub fn with_scope<T>(&mut self, scan: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.block_depth += 1;
        BLOCK_DEPTH.check(self.block_depth, self.line_index())?;
        let name_count = self.declared_names.len();
        let result = scan(self);
        for name in self.declared_names.drain(name_count..) {
            self.symbols.entry(name).or_default().pop();
        }
        self.block_depth -= 1;
        result
    }

    pub fn find_array_length(&self, name: &str) -> Option<usize> {
        match self.find_symbol(name)? {
            Symbol::Constant { array_length, .. } | Symbol::Variable { array_length, .. } => *array_length,
            _ => None,
        }
    }

    pub fn evaluate(&self, expression: &[SourceToken]) -> Option<Constant> {
        let find_constant = |name: &str| match self.find_symbol(name)? {
            Symbol::Constant { value, .. } => value.clone(),
            _ => None,
        };
        evaluate_constant(expression, &find_constant, &|name| self.find_array_length(name))
    }

    pub fn add_array_elements(&mut self, element_count: usize, is_writable: bool, line_index: usize) -> Result<()> {
        self.body.cost.complexity = self.body.cost.complexity.combine(ShaderComplexity {
            array_element_count: element_count,
            writable_element_count: if is_writable { element_count } else { 0 },
            ..ShaderComplexity::default()
        });
        check_sizes(self.body.cost.complexity, line_index)
    }
}
