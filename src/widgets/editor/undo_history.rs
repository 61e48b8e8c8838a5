//! Undo and redo stacks, with coalescing of consecutive keystrokes.

use super::buffer::TextBuffer;
use super::selection::Selection;

/// A replacement of `removed` by `inserted` at the byte `offset`.
pub struct TextEdit {
    pub offset: usize,
    pub removed: String,
    pub inserted: String,
    pub selection_before: Selection,
    pub selection_after: Selection,
}

/// Consecutive edits of the same kind form one undo step.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoGroupKind {
    Typing,
    Deleting,
}

#[derive(Default)]
pub struct UndoHistory {
    /// Each inner vector is one undo step.
    undo_stack: Vec<Vec<TextEdit>>,
    redo_stack: Vec<Vec<TextEdit>>,
    group_kind: Option<UndoGroupKind>,
}

impl UndoHistory {
    /// Records an `edit` that is already applied to the buffer, and clears the redo stack.
    pub fn record(&mut self, edit: TextEdit, group_kind: Option<UndoGroupKind>) {
        self.redo_stack.clear();
        match self.undo_stack.last_mut().filter(|_| group_kind.is_some() && group_kind == self.group_kind) {
            Some(step) => step.push(edit),
            None => self.undo_stack.push(vec![edit]),
        }
        self.group_kind = group_kind;
    }

    /// Makes the next edit start a new undo step.
    pub fn end_undo_group(&mut self) {
        self.group_kind = None;
    }

    /// Reverts the last undo step in `buffer`, if any, and returns the selection from before it.
    pub fn undo(&mut self, buffer: &mut TextBuffer) -> Option<Selection> {
        let step = self.undo_stack.pop()?;
        for edit in step.iter().rev() {
            buffer.splice(edit.offset..edit.offset + edit.inserted.len(), &edit.removed);
        }
        let selection = step.first().map(|edit| edit.selection_before);
        self.redo_stack.push(step);
        self.end_undo_group();
        selection
    }

    pub fn redo(&mut self, buffer: &mut TextBuffer) -> Option<Selection> {
        let step = self.redo_stack.pop()?;
        for edit in &step {
            buffer.splice(edit.offset..edit.offset + edit.removed.len(), &edit.inserted);
        }
        let selection = step.last().map(|edit| edit.selection_after);
        self.undo_stack.push(step);
        selection
    }
}
