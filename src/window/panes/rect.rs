//! A rectangle of the window, in pixels from its top left.

use imgui::{StyleVar, Ui};

#[derive(Clone, Copy)]
pub struct Rect {
    pub origin: [f32; 2],
    pub size: [f32; 2],
}

impl Rect {
    pub fn from_edges(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
        Rect { origin: [left, top], size: [(right - left).max(1.0), (bottom - top).max(1.0)] }
    }

    /// The top `height` pixels, and the remainder.
    pub fn split_top(self, height: f32) -> [Rect; 2] {
        let [left, top] = self.origin;
        let (right, bottom) = (left + self.size[0], top + self.size[1]);
        [Rect::from_edges(left, top, right, top + height), Rect::from_edges(left, top + height, right, bottom)]
    }

    /// Fills the rectangle with a child window, which scrolls if its contents overflow.
    pub fn draw_child_window(self, ui: &Ui, id: &str, padding: [f32; 2], draw_contents: impl FnOnce()) {
        ui.set_cursor_screen_pos(self.origin);
        let padding = ui.push_style_var(StyleVar::WindowPadding(padding));
        let child = ui.child_window(id).size(self.size).always_use_window_padding(true).begin();
        padding.pop();
        if child.is_some() {
            draw_contents();
        }
    }
}
