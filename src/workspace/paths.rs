//! File name escaping and parent directory creation.

use crate::files::format_write_error;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Creates the parent directory of `path` with its ancestors, and returns it.
pub fn create_parent_directory(path: &Path) -> Result<&Path> {
    let parent = path.parent().with_context(|| format_write_error(path))?;
    fs::create_dir_all(parent).with_context(|| format_write_error(path))?;
    Ok(parent)
}

/// Percent-encodes the characters of `name` that allow path traversal or are invalid on Windows. Distinct names have
/// distinct results.
pub fn escape_file_name(name: &str) -> String {
    let escape = |(index, c): (usize, char)| {
        let is_special = c.is_ascii_control() || r#"/\:*?"<>|%"#.contains(c) || (index, c) == (0, '.');
        if is_special { format!("%{:02X}", u32::from(c)) } else { c.to_string() }
    };
    if name.is_empty() { "%".into() } else { name.char_indices().map(escape).collect() }
}
