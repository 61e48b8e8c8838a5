//! Numeric tables and selectable rows.

use super::id::push_text_id;
use super::metrics::{available_width, em, measure_text_width};
use super::text::draw_tooltip;
use super::theme;
use crate::text::escape_control_characters;
use imgui::{StyleColor, TableColumnFlags, TableColumnSetup, TableFlags, Ui};

/// Begins a table with row names in the first column and numbers in the others. `name_weight` is the first column's
/// width relative to the others.
pub fn begin_numeric_table<'ui>(
    ui: &'ui Ui,
    id: &str,
    headers: &[&str],
    name_weight: f32,
) -> Option<imgui::TableToken<'ui>> {
    let table = ui.begin_table_with_flags(id, headers.len(), TableFlags::ROW_BG | TableFlags::SIZING_STRETCH_SAME)?;
    for column_index in 0..headers.len() {
        let init_width_or_weight = if column_index == 0 { name_weight } else { 1.0 };
        ui.table_setup_column_with(TableColumnSetup {
            flags: TableColumnFlags::WIDTH_STRETCH,
            init_width_or_weight,
            ..TableColumnSetup::new("")
        });
    }
    if headers.iter().any(|header| !header.is_empty()) {
        let _color = ui.push_style_color(StyleColor::Text, theme::TEXT_MUTED);
        draw_numeric_row(ui, headers[0], &headers[1..]);
    }
    Some(table)
}

pub fn draw_numeric_row(ui: &Ui, name: &str, cells: &[impl AsRef<str>]) {
    ui.table_next_column();
    ui.text(elide_middle(ui, name));
    draw_numeric_cells(ui, cells);
}

/// Draws right-aligned `cells` in the remaining columns of a row. A clipped cell has its full text as a tooltip.
pub fn draw_numeric_cells(ui: &Ui, cells: &[impl AsRef<str>]) {
    for cell in cells.iter().map(AsRef::as_ref) {
        ui.table_next_column();
        let [left, top] = ui.cursor_pos();
        let unused_width = available_width(ui) - measure_text_width(ui, cell);
        ui.set_cursor_pos([left + unused_width.max(0.0), top]);
        ui.text(cell);
        draw_tooltip(ui, if unused_width < 0.0 { cell } else { "" });
    }
}

/// A selectable list or table row. Returns whether it was clicked.
pub fn draw_selectable(ui: &Ui, text: &str, is_selected: bool, spans_columns: bool) -> bool {
    let _id = push_text_id(ui, text);
    let origin = ui.cursor_screen_pos();
    let text = elide_middle(ui, text);
    let width =
        if spans_columns { 0.0 } else { available_width(ui).max(measure_text_width(ui, &text).min(em(ui, 24.0))) };
    let is_clicked =
        ui.selectable_config("##row").selected(is_selected).span_all_columns(spans_columns).size([width, 0.0]).build();
    ui.get_window_draw_list().add_text(origin, if is_selected { theme::TEXT_EMPHASIS } else { theme::TEXT }, &text);
    is_clicked
}

/// Shortens `name` to fit a table cell. The middle is elided because part names often differ only in their suffix.
fn elide_middle(ui: &Ui, name: &str) -> String {
    let name = escape_control_characters(name);
    if ui.table_column_count() == 0 || measure_text_width(ui, &name) <= available_width(ui) {
        return name.into();
    }
    let characters: Vec<char> = name.chars().collect();
    let elide_to_length = |length: usize| -> String {
        characters[..length / 4]
            .iter()
            .chain(&['…'])
            .chain(&characters[characters.len() - (length - length / 4)..])
            .collect()
    };
    (0..characters.len().min(64))
        .map(elide_to_length)
        .take_while(|elided| measure_text_width(ui, elided) <= available_width(ui))
        .last()
        .unwrap_or_default()
}
