//! The cost model: what a piece of code costs, and how the costs of calls and overloads combine.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShaderComplexity {
    /// The size of the entry points with every call inlined.
    pub inlined_token_count: usize,
    /// The scalars in global arrays, and in the local arrays of every inlined call. A `vec4` element counts as 4.
    pub array_element_count: usize,
    /// The part of `array_element_count` that is neither `const` nor `uniform`.
    pub writable_element_count: usize,
    pub has_loops: bool,
    /// False if every loop is a `for` with constant bounds and step, whose body does not write its counter.
    pub has_dynamic_loops: bool,
    /// An upper bound on the loop conditions that one invocation evaluates. `usize::MAX` with dynamic loops.
    pub max_iteration_count: usize,
}

impl ShaderComplexity {
    /// The complexity of running both `self` and `other`.
    pub fn combine(self, other: ShaderComplexity) -> ShaderComplexity {
        self.merge_with(other, usize::saturating_add)
    }

    /// An upper bound on the complexity of running either `self` or `other`.
    pub(super) fn max(self, other: ShaderComplexity) -> ShaderComplexity {
        self.merge_with(other, usize::max)
    }

    fn merge_with(self, other: ShaderComplexity, merge_counts: fn(usize, usize) -> usize) -> ShaderComplexity {
        ShaderComplexity {
            inlined_token_count: merge_counts(self.inlined_token_count, other.inlined_token_count),
            array_element_count: merge_counts(self.array_element_count, other.array_element_count),
            writable_element_count: merge_counts(self.writable_element_count, other.writable_element_count),
            has_loops: self.has_loops || other.has_loops,
            has_dynamic_loops: self.has_dynamic_loops || other.has_dynamic_loops,
            max_iteration_count: merge_counts(self.max_iteration_count, other.max_iteration_count),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Nesting {
    /// Enclosing branches and loops.
    pub branch_depth: usize,
    pub loop_depth: usize,
    pub call_depth: usize,
}

impl Nesting {
    pub fn add(self, inner: Nesting) -> Nesting {
        self.merge_with(inner, usize::saturating_add)
    }

    pub fn max(self, other: Nesting) -> Nesting {
        self.merge_with(other, usize::max)
    }

    fn merge_with(self, other: Nesting, merge_depths: fn(usize, usize) -> usize) -> Nesting {
        Nesting {
            branch_depth: merge_depths(self.branch_depth, other.branch_depth),
            loop_depth: merge_depths(self.loop_depth, other.loop_depth),
            call_depth: merge_depths(self.call_depth, other.call_depth),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub complexity: ShaderComplexity,
    /// The maximum of each depth.
    pub nesting: Nesting,
}

/// Identifies the overloads that a call may resolve to, since argument types are not inferred.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OverloadKey<'w> {
    pub name: &'w str,
    pub parameter_count: usize,
}

pub struct Call<'w> {
    pub callee: OverloadKey<'w>,
    pub line_index: usize,
    pub nesting: Nesting,
    /// An upper bound on how often the enclosing loops make this call.
    pub execution_count: usize,
}

/// A function's body, or the code at global scope.
#[derive(Default)]
pub struct Body<'w> {
    /// Without the callees.
    pub cost: Cost,
    pub calls: Vec<Call<'w>>,
}
