//! Font-relative lengths and size measurement.

use imgui::Ui;

/// Converts `length` from ems of the current font to pixels, rounded to an integer.
pub fn em(ui: &Ui, length: f32) -> f32 {
    (ui.current_font_size() * length).round()
}

pub fn measure_text_width(ui: &Ui, text: &str) -> f32 {
    ui.calc_text_size(text)[0]
}

pub fn available_width(ui: &Ui) -> f32 {
    ui.content_region_avail()[0].max(1.0)
}

/// An auto-resizing dialog has no width in its first frame, which positions it, so its text must wrap at this width.
pub fn compute_dialog_width(ui: &Ui) -> f32 {
    em(ui, 30.0).min(ui.io().display_size[0] - em(ui, 2.0))
}
