//! The text selection and cursor.

use std::ops::Range;

/// A range of byte offsets. `anchor` is the fixed end and `cursor` the moving end; either may be the smaller.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection {
    pub anchor: usize,
    pub cursor: usize,
}

impl Selection {
    pub fn from_offset(offset: usize) -> Selection {
        Selection { anchor: offset, cursor: offset }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.cursor
    }

    pub fn map(self, map_offset: impl Fn(usize) -> usize) -> Selection {
        Selection { anchor: map_offset(self.anchor), cursor: map_offset(self.cursor) }
    }
}
