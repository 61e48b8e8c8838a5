//! Buttons, segmented controls and checkboxes.
//!
//! Labels are drawn as plain text, so imgui does not interpret a `##` in a user-supplied name.

use super::id::push_text_id;
use super::metrics::{available_width, em, measure_text_width};
use super::text::draw_tooltip;
use super::theme::{self, Color};
use crate::text::escape_control_characters;
use imgui::Ui;

/// A button that is highlighted while `is_selected`. A `width` of 0 sizes it to `text`.
pub fn draw_toggle_button(ui: &Ui, text: &str, width: f32, is_selected: bool) -> bool {
    let colors = if is_selected {
        [theme::ACCENT, theme::ACCENT_HOVERED, theme::TEXT_EMPHASIS]
    } else {
        [theme::CONTROL, theme::HOVERED, theme::TEXT]
    };
    draw_colored_button(ui, text, [width, ui.frame_height()], colors)
}

/// A button with centered `text`. The colors are the background, the hovered background and the text color.
pub fn draw_colored_button(
    ui: &Ui,
    text: &str,
    [width, height]: [f32; 2],
    [background, hovered_background, text_color]: [Color; 3],
) -> bool {
    let text = escape_control_characters(text);
    let width = if width > 0.0 { width } else { measure_text_width(ui, &text) + em(ui, 1.1) };
    let _id = push_text_id(ui, &text);
    let is_clicked = ui.invisible_button("button", [width.max(1.0), height]);
    let min = ui.item_rect_min();
    let max = ui.item_rect_max();
    let alpha = ui.clone_style().alpha;
    let apply_style_alpha = |[red, green, blue, opacity]: Color| [red, green, blue, opacity * alpha];
    let draw_list = ui.get_window_draw_list();
    draw_list
        .add_rect(min, max, apply_style_alpha(if ui.is_item_hovered() { hovered_background } else { background }))
        .filled(true)
        .rounding(em(ui, 0.25))
        .build();
    let text_origin = [
        min[0] + ((width - measure_text_width(ui, &text)) / 2.0).max(2.0),
        min[1] + (height - ui.text_line_height()) / 2.0,
    ];
    draw_list.with_clip_rect_intersect(min, max, || {
        draw_list.add_text(text_origin.map(f32::round), apply_style_alpha(text_color), &text)
    });
    is_clicked
}

pub fn draw_button(ui: &Ui, text: &str, tooltip: &str) -> bool {
    let is_clicked = draw_toggle_button(ui, text, 0.0, false);
    draw_tooltip(ui, tooltip);
    is_clicked
}

/// In ems.
const SEGMENT_GAP: f32 = 0.14;

/// The number of rows that [`draw_segmented_control`] needs for `labels` in `width` pixels.
pub fn count_segment_rows(ui: &Ui, labels: &[impl AsRef<str>], width: f32) -> usize {
    let gap = em(ui, SEGMENT_GAP);
    let max_segment_width =
        labels.iter().map(|label| measure_text_width(ui, label.as_ref())).fold(0.0, f32::max) + em(ui, 0.5);
    labels.len().div_ceil((((width + gap) / (max_segment_width + gap)) as usize).max(1))
}

/// Equal-width buttons that fill the available width in the fewest rows. Returns the index of the clicked one.
pub fn draw_segmented_control(
    ui: &Ui,
    labels: &[impl AsRef<str>],
    is_selected: impl Fn(usize) -> bool,
) -> Option<usize> {
    let gap = em(ui, SEGMENT_GAP);
    let width = available_width(ui);
    let column_count = labels.len().div_ceil(count_segment_rows(ui, labels, width).max(1)).max(1);
    let mut clicked_index = None;
    ui.group(|| {
        let _spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([gap, gap]));
        for (index, label) in labels.iter().enumerate() {
            if index % column_count != 0 {
                ui.same_line();
            }
            let _id = ui.push_id_usize(index);
            if draw_toggle_button(
                ui,
                label.as_ref(),
                ((width + gap) / column_count as f32 - gap).floor(),
                is_selected(index),
            ) {
                clicked_index = Some(index);
            }
        }
    });
    clicked_index
}

pub fn draw_checkbox(ui: &Ui, label: &str, tooltip: &str, is_checked: &mut bool) -> bool {
    let _id = push_text_id(ui, label);
    let is_changed = ui.group(|| {
        let is_changed = ui.checkbox("##checkbox", is_checked);
        ui.same_line();
        ui.text(escape_control_characters(label));
        let is_label_clicked = ui.is_item_clicked();
        *is_checked ^= is_label_clicked;
        is_changed || is_label_clicked
    });
    draw_tooltip(ui, tooltip);
    is_changed
}
