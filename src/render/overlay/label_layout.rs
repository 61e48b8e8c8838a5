//! Greedy label placement: keeps labels inside the viewport and prevents overlaps.

use super::batch::{LABEL_BACKGROUND, OverlayBatch};
use crate::frame::Color;
use crate::render::error::Result;
use crate::render::resources::text_textures::TextTextureCache;
use nalgebra::Vector2;

/// The vertical offsets to try, in label heights.
const ROW_OFFSETS: [f64; 5] = [0.0, -1.0, 1.0, -2.0, 2.0];
const MIN_TEXT_HEIGHT: f64 = 6.0;

struct LabelRect {
    origin: Vector2<f64>,
    size: Vector2<f64>,
}

impl LabelRect {
    fn overlaps(&self, other: &LabelRect) -> bool {
        self.origin < other.origin + other.size && other.origin < self.origin + self.size
    }
}

pub struct LabelLayout<'a> {
    text_textures: &'a TextTextureCache,
    occupied_rects: Vec<LabelRect>,
}

impl<'a> LabelLayout<'a> {
    pub fn new(text_textures: &'a TextTextureCache) -> Self {
        LabelLayout { text_textures, occupied_rects: Vec::new() }
    }

    /// Adds `text` on a dark background, unless there is no free row near its preferred origin.
    ///
    /// `compute_origin` maps the label's size to its preferred origin.
    pub fn add_label(
        &mut self,
        batch: &mut OverlayBatch,
        text: &str,
        text_height: f64,
        color: Color,
        compute_origin: impl Fn(Vector2<f64>) -> Vector2<f64>,
    ) -> Result<()> {
        let padding = Vector2::new(batch.to_pixels(6.0), batch.to_pixels(3.0));
        let text_height = batch.to_pixels(text_height);
        let mut texture = self.text_textures.get_or_rasterize(text, text_height as u32)?;
        let text_width = texture.size.x;
        let available_width = batch.size().x - 2.0 * (padding.x + batch.to_pixels(10.0));
        if text_width > available_width {
            let reduced_height = (text_height * available_width / text_width).max(MIN_TEXT_HEIGHT);
            texture = self.text_textures.get_or_rasterize(text, reduced_height as u32)?;
        }
        let size = texture.size + 2.0 * padding;
        let preferred_origin = compute_origin(size).inf(&(batch.size() - size)).sup(&Vector2::zeros());
        let is_free = |rect: &LabelRect| {
            rect.origin.y >= 0.0
                && rect.origin.y + size.y <= batch.size().y
                && !self.occupied_rects.iter().any(|occupied| occupied.overlaps(rect))
        };
        let candidates =
            ROW_OFFSETS.map(|rows| LabelRect { origin: preferred_origin + Vector2::y() * rows * (size.y + 2.0), size });
        if let Some(rect) = candidates.into_iter().find(is_free) {
            batch.add_rectangle(rect.origin, size, LABEL_BACKGROUND);
            batch.add_text(&texture, rect.origin + padding, color);
            self.occupied_rects.push(rect);
        }
        Ok(())
    }
}
