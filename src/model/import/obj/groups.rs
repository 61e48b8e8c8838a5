//! Maps the `o` and `g` statements of an OBJ file to parts and part names.

use crate::model::import::context::ImportContext;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// Assigns consecutive indices to distinct values, in order of first occurrence.
#[derive(Default)]
pub struct Interner<T> {
    pub values: Vec<T>,
    indices: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn intern(&mut self, value: T) -> usize {
        *self.indices.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}

/// The active object and group names. All faces with the same key form one part, even if they are not contiguous.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct GroupKey {
    object: Vec<u8>,
    group: Vec<u8>,
    /// Distinguishes names that lossy decoding made equal. Zero otherwise.
    line_number: usize,
}

impl GroupKey {
    pub fn set_object(&mut self, name: &[u8], line_number: usize, group_has_faces: bool) {
        // Some exporters write `g` immediately before its `o`.
        let group =
            if group_has_faces || !self.object.is_empty() { Vec::new() } else { std::mem::take(&mut self.group) };
        *self = GroupKey { object: name.into(), group, line_number: 0 };
        self.disambiguate_lossy_names(line_number);
    }

    pub fn set_group(&mut self, name: &[u8], line_number: usize) {
        self.group = if matches!(name, b"default" | b"(null)") { Vec::new() } else { name.into() };
        self.disambiguate_lossy_names(line_number);
    }

    fn disambiguate_lossy_names(&mut self, line_number: usize) {
        let is_lossy = |name: &[u8]| memchr::memmem::find(name, "\u{fffd}".as_bytes()).is_some();
        self.line_number = if is_lossy(&self.object) || is_lossy(&self.group) { line_number } else { 0 };
    }
}

/// Returns `object/group` where both names are needed, and otherwise the more specific one.
pub fn build_part_names(group_keys: &[GroupKey], context: &mut ImportContext) -> Vec<String> {
    let objects: FxHashSet<&[u8]> = group_keys.iter().map(|key| &key.object[..]).collect();
    let format_name = |GroupKey { object, group, .. }: &GroupKey| {
        let (object, group) = (context.decode_name(object), context.decode_name(group));
        match (object.is_empty(), group.is_empty()) {
            (true, true) if group_keys.len() == 1 => context.get_default_part_name(),
            (true, true) => "default".into(),
            (true, false) => group,
            (false, false) if object != group && objects.len() == 1 && group_keys.len() > 1 => group,
            (false, false) if object != group => format!("{object}/{group}"),
            (false, _) => object,
        }
    };
    group_keys.iter().map(format_name).collect()
}
