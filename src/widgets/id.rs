//! imgui IDs from arbitrary text.

use imgui::{IdStackToken, Ui};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Pushes a hash of `text` on the ID stack. imgui's string IDs read out of bounds for an empty string.
pub fn push_text_id<'ui>(ui: &'ui Ui, text: &str) -> IdStackToken<'ui> {
    ui.push_id_usize(FxBuildHasher.hash_one(text) as usize)
}
