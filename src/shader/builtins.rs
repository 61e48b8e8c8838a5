//! The includes and parameters that every lesson can use.

use crate::glsl::TranslationUnit;
use crate::param::Param;
use anyhow::Context;
use std::sync::LazyLock;

/// Uniforms that are computed from the model's extents, for any shader that declares them.
pub const EXTENT_UNIFORMS: [&str; 4] = ["extent_min", "extent_max", "model_size", "model_pixels"];

/// The name and source of each file that any lesson may include.
pub const INCLUDES: [(&str, &str); 4] = [
    ("spaces.glsl", include_str!("include/spaces.glsl")),
    ("gradient.glsl", include_str!("include/gradient.glsl")),
    ("plane.glsl", include_str!("include/plane.glsl")),
    ("cap.glsl", include_str!("include/cap.glsl")),
];

pub const LIGHTING_PARAMETERS: &str = include_str!("prelude/lighting_parameters.glsl");

static BUILTIN_PARAMS: LazyLock<Vec<Param>> = LazyLock::new(|| {
    let source = [LIGHTING_PARAMETERS, include_str!("prelude/render_parameters.glsl")].concat();
    parse_builtin_source("lighting.glsl", &source).parse_params().expect("the prelude's annotations are valid")
});

pub fn find_builtin_include(name: &str) -> Option<&'static str> {
    INCLUDES.iter().find(|(file, _)| *file == name).map(|(_, source)| *source)
}

/// The parameters that every lesson has: the lighting's, then the renderer's.
pub fn builtin_params() -> &'static [Param] {
    &BUILTIN_PARAMS
}

/// Appends each of `additions` whose name is not yet in `params`.
pub fn merge_params(params: &mut Vec<Param>, additions: impl IntoIterator<Item = Param>) {
    for param in additions {
        if !params.iter().any(|existing| existing.name == param.name) {
            params.push(param);
        }
    }
}

pub fn parse_builtin_source(file: &str, source: &str) -> TranslationUnit {
    let read_include = |name: &str| find_builtin_include(name).map(String::from).context("no such file");
    TranslationUnit::from_source(file, source, &read_include).expect("the prelude is valid")
}
