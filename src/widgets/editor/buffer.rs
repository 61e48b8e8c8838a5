//! Text buffer with a line index. Positions are byte offsets; rows and monospace columns are 0-based.

use std::ops::Range;
use unicode_width::UnicodeWidthChar;

pub const TAB_WIDTH: usize = 4;

pub struct TextBuffer {
    text: String,
    line_starts: Vec<usize>,
    revision: u64,
}

/// A character with its byte offset and column range within its line.
pub struct Glyph {
    pub character: char,
    pub offset: usize,
    pub columns: Range<usize>,
}

/// Assigns columns to the characters of `line`. A zero-width character gets one column, so that it can be selected and
/// deleted.
pub fn layout_glyphs(line: &str) -> impl Iterator<Item = Glyph> + '_ {
    let mut column = 0;
    line.char_indices().map(move |(offset, character)| {
        let start = column;
        column += match character {
            '\t' => TAB_WIDTH - column % TAB_WIDTH,
            _ => character.width().unwrap_or(1).max(1),
        };
        Glyph { character, offset, columns: start..column }
    })
}

/// The display width of `line` in columns.
pub fn count_columns(line: &str) -> usize {
    layout_glyphs(line).last().map_or(0, |glyph| glyph.columns.end)
}

/// The spaces and tabs that `line` starts with.
pub fn leading_whitespace(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

#[derive(Clone, Copy, PartialEq)]
enum CharacterClass {
    Word,
    Symbol,
    Whitespace,
    LineBreak,
}

fn classify_character(character: char) -> CharacterClass {
    match character {
        '\n' => CharacterClass::LineBreak,
        _ if character.is_whitespace() => CharacterClass::Whitespace,
        _ if character.is_alphanumeric() || character == '_' => CharacterClass::Word,
        _ => CharacterClass::Symbol,
    }
}

/// The length in bytes of the leading `characters` that are in `class`.
fn measure_class_run(characters: impl Iterator<Item = char>, class: CharacterClass) -> usize {
    characters.take_while(|&character| classify_character(character) == class).map(char::len_utf8).sum()
}

/// The length in bytes of any leading whitespace and the following word. A line break counts as a word.
fn measure_word_step(characters: impl Iterator<Item = char> + Clone) -> usize {
    let whitespace_length = measure_class_run(characters.clone(), CharacterClass::Whitespace);
    let remaining = characters.skip_while(|&character| classify_character(character) == CharacterClass::Whitespace);
    match remaining.clone().next().map(classify_character) {
        None => whitespace_length,
        Some(CharacterClass::LineBreak) => whitespace_length.max(1),
        Some(class) => whitespace_length + measure_class_run(remaining, class),
    }
}

impl TextBuffer {
    pub fn new(text: &str) -> TextBuffer {
        let mut buffer = TextBuffer { text: String::new(), line_starts: Vec::new(), revision: 0 };
        buffer.splice(0..0, text);
        buffer
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A counter that each `splice` increments.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn splice(&mut self, range: Range<usize>, text: &str) {
        self.text.replace_range(range, text);
        let later_line_starts = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|offset| offset + 1);
        self.line_starts = std::iter::once(0).chain(later_line_starts).collect();
        self.revision += 1;
    }

    /// At least 1.
    pub fn row_count(&self) -> usize {
        self.line_starts.len()
    }

    pub fn row_at_offset(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The byte range of `row`, excluding its line break. `row` is clamped to the last row.
    pub fn line_range(&self, row: usize) -> Range<usize> {
        let row = row.min(self.row_count() - 1);
        self.line_starts[row]..self.line_starts.get(row + 1).map_or(self.text.len(), |next| next - 1)
    }

    pub fn line(&self, row: usize) -> &str {
        &self.text[self.line_range(row)]
    }

    /// The text from the start of the line to `offset`.
    pub fn line_prefix(&self, offset: usize) -> &str {
        &self.text[self.line_starts[self.row_at_offset(offset)]..offset]
    }

    pub fn column_at_offset(&self, offset: usize) -> usize {
        count_columns(self.line_prefix(offset))
    }

    /// The byte offset of the character boundary in `row` that is nearest to `column`.
    pub fn offset_at(&self, row: usize, column: f32) -> usize {
        let line = self.line_range(row);
        let next = layout_glyphs(self.line(row))
            .find(|glyph| (glyph.columns.start + glyph.columns.end) as f32 / 2.0 >= column);
        next.map_or(line.end, |glyph| line.start + glyph.offset)
    }

    pub fn previous_char_boundary(&self, offset: usize) -> usize {
        self.text.floor_char_boundary(offset.saturating_sub(1))
    }

    pub fn next_char_boundary(&self, offset: usize) -> usize {
        self.text.ceil_char_boundary(offset + 1)
    }

    pub fn previous_word_boundary(&self, offset: usize) -> usize {
        offset - measure_word_step(self.text[..offset].chars().rev())
    }

    pub fn next_word_boundary(&self, offset: usize) -> usize {
        offset + measure_word_step(self.text[offset..].chars())
    }

    /// The byte range of the word adjacent to `offset`, or else of the adjacent symbols or whitespace.
    pub fn word_range_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        let expand_range = |class| {
            offset - measure_class_run(before.chars().rev(), class)..offset + measure_class_run(after.chars(), class)
        };
        let mut runs =
            [CharacterClass::Word, CharacterClass::Symbol, CharacterClass::Whitespace].into_iter().map(expand_range);
        runs.find(|range| !range.is_empty()).unwrap_or(offset..offset)
    }

    /// The byte range of the line that contains `offset`, including its line break.
    pub fn line_range_at(&self, offset: usize) -> Range<usize> {
        let line = self.line_range(self.row_at_offset(offset));
        line.start..self.next_char_boundary(line.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabs_and_wide_characters_span_multiple_columns() {
        let buffer = TextBuffer::new("\na\t中b\n");
        assert_eq!((buffer.row_count(), buffer.line(1), buffer.line(9)), (3, "a\t中b", ""));
        assert_eq!([1, 2, 3, 6, 7].map(|offset| buffer.column_at_offset(offset)), [0, 1, 4, 6, 7]);
        assert_eq!([-3.0, 2.4, 2.6, 4.9, 5.1, 99.0].map(|column| buffer.offset_at(1, column)), [1, 2, 3, 3, 6, 7]);
    }

    #[test]
    fn words_end_at_symbols_whitespace_and_line_breaks() {
        let buffer = TextBuffer::new("a_1 += b;\n  c");
        let collect_boundaries = |start_offset, step: fn(&TextBuffer, usize) -> usize| {
            std::iter::successors(Some(start_offset), |&offset| Some(step(&buffer, offset))).take(8).collect::<Vec<_>>()
        };
        assert_eq!(collect_boundaries(0, TextBuffer::next_word_boundary), [0, 3, 6, 8, 9, 10, 13, 13]);
        assert_eq!(collect_boundaries(13, TextBuffer::previous_word_boundary), [13, 12, 10, 9, 8, 7, 4, 0]);
        assert_eq!([1, 3, 5, 11].map(|offset| buffer.word_range_at(offset)), [0..3, 0..3, 4..6, 10..12]);
    }
}
