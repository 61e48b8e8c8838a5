//! The two shader stages that a lesson can write, with their files and entry points.

use crate::glsl::TranslationUnit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderStage {
    Vertex,
    /// The part of the fragment shader that a lesson writes.
    Surface,
}

impl ShaderStage {
    /// In pipeline order.
    pub const ALL: [ShaderStage; 2] = [ShaderStage::Vertex, ShaderStage::Surface];

    pub const fn file_name(self) -> &'static str {
        match self {
            ShaderStage::Vertex => "vertex.glsl",
            ShaderStage::Surface => "surface.glsl",
        }
    }

    pub const fn function_name(self) -> &'static str {
        match self {
            ShaderStage::Vertex => "vertex",
            ShaderStage::Surface => "surface",
        }
    }

    pub const fn signature(self) -> &'static str {
        match self {
            ShaderStage::Vertex => "vec4 vertex(inout Vertex v)",
            ShaderStage::Surface => "void surface(Fragment f, inout Surface s)",
        }
    }

    /// The return type and the name: the signature up to its parameter list.
    pub fn signature_prefix(self) -> &'static str {
        self.signature().split_once('(').map_or(self.signature(), |(prefix, _)| prefix)
    }

    /// Whether `unit` defines the entry point, as opposed to a helper function with its name.
    pub fn is_defined_in(self, unit: &TranslationUnit) -> bool {
        let output_type = match self {
            ShaderStage::Vertex => "Vertex",
            ShaderStage::Surface => "Surface",
        };
        unit.find_parameter_tokens(self.function_name()).is_some_and(|tokens| tokens.contains(&output_type.into()))
    }

    /// The stage that `unit` is written for, even if its entry point has the wrong parameters.
    pub fn infer_from(unit: &TranslationUnit) -> ShaderStage {
        let is_vertex =
            unit.defines_function(ShaderStage::Vertex.function_name()) && !ShaderStage::Surface.is_defined_in(unit);
        if is_vertex { ShaderStage::Vertex } else { ShaderStage::Surface }
    }

    /// A statement in the entry point that forwards its arguments and result to `function`.
    pub fn format_forwarding_call(self, function: &str) -> String {
        match self {
            ShaderStage::Vertex => format!("return {function}(v);"),
            ShaderStage::Surface => format!("{function}(f, s);"),
        }
    }

    /// The total iteration count that the loops of one invocation may reach before they are terminated.
    pub const fn max_loop_iterations(self) -> u32 {
        match self {
            // Lower, because the limit check can reduce the pixel count but not the vertex count.
            ShaderStage::Vertex => 3_000,
            ShaderStage::Surface => 30_000,
        }
    }

    /// A source that changes nothing.
    pub const fn passthrough_source(self) -> &'static str {
        match self {
            ShaderStage::Vertex => "vec4 vertex(inout Vertex v) { return vec4(0.0); }\n",
            ShaderStage::Surface => "void surface(Fragment f, inout Surface s) {}\n",
        }
    }

    /// The byte offset of the first entry point in `source`, by a text search that works on code that does not parse.
    pub fn find_entry_point(source: &str) -> Option<usize> {
        let find_stage = |stage: ShaderStage| source.find(stage.signature().split_inclusive('(').next()?);
        find_stage(ShaderStage::Surface).or_else(|| find_stage(ShaderStage::Vertex))
    }
}
