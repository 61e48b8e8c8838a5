//! Axis-aligned rectangles in screen coordinates.

use super::theme::Color;
use imgui::DrawListMut;

#[derive(Clone, Copy)]
pub struct Rect {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Rect {
    pub fn contains(self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..self.max[axis]).contains(&point[axis]))
    }

    pub fn fill(self, draw_list: &DrawListMut, color: Color, rounding: f32) {
        draw_list.add_rect(self.min, self.max, color).filled(true).rounding(rounding).build();
    }
}
