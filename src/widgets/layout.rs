//! Layout containers: line wrapping, labeled rows and collapsing sections.

use super::id::push_text_id;
use super::metrics::{available_width, em, measure_text_width};
use super::text::draw_tooltip;
use super::theme;
use crate::text::escape_control_characters;
use imgui::{StyleColor, Ui};

/// Keeps the layout on the current line if a button labeled `next_text` fits there.
pub fn same_line_if_fits(ui: &Ui, next_text: &str) {
    let right_edge = ui.cursor_screen_pos()[0] + available_width(ui);
    if ui.item_rect_max()[0] + measure_text_width(ui, next_text) + em(ui, 1.5) <= right_edge {
        ui.same_line();
    }
}

/// Draws `label` on the left and `draw_control` on the right, with one `tooltip` for both.
pub fn draw_labeled_control<T>(ui: &Ui, label: &str, tooltip: &str, draw_control: impl FnOnce() -> T) -> T {
    let _id = push_text_id(ui, label);
    let label_width = (available_width(ui) * 0.38).round().min(em(ui, 8.0));
    let result = ui.group(|| {
        let [left, top] = ui.cursor_pos();
        ui.align_text_to_frame_padding();
        ui.text(escape_control_characters(label));
        // If the label overflows its column, the control moves to the next line.
        let label_fits = measure_text_width(ui, label) + em(ui, 0.2) <= label_width;
        ui.set_cursor_pos([left + label_width, if label_fits { top } else { ui.cursor_pos()[1] }]);
        ui.group(|| {
            let _width = ui.push_item_width(available_width(ui));
            draw_control()
        })
    });
    draw_tooltip(ui, tooltip);
    result
}

/// Returns whether the section is expanded.
pub fn draw_collapsing_header(ui: &Ui, title: &str, tooltip: &str) -> bool {
    let _color = ui.push_style_color(StyleColor::Header, theme::CONTROL);
    let is_open = ui.collapsing_header(title, imgui::TreeNodeFlags::empty());
    draw_tooltip(ui, tooltip);
    is_open
}
