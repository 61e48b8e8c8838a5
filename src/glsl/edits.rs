//! Batched source edits that preserve line numbers.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// `text` must contain no line break. The line breaks in `range` are preserved.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// Edits at the same offset apply in insertion order. An edit inside a replaced range is dropped.
    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = String::with_capacity(source.len());
        let mut copied_offset = 0;
        for (range, text) in self.0 {
            if range.start >= copied_offset {
                result += &source[copied_offset..range.start];
                result += &text;
                result.extend(source[range.clone()].matches('\n'));
                copied_offset = range.end;
            }
        }
        result + &source[copied_offset..]
    }
}
