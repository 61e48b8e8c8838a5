//! Tiled rendering: draws a frame of any size in a render target of bounded size, and yields it in bands of rows.

use super::error::Result;
use super::passes::mesh::compute_point_size;
use super::progressive::ProgressiveTarget;
use super::renderer::Renderer;
use super::resources::render_targets::check_image_size;
use crate::frame::{FrameDescription, PixelRect};
use crate::model::limits::MAX_IMAGE_DIMENSION;
use anyhow::Context;
use image::RgbaImage;

/// Holds a 4K frame, in about 220 MiB of attachments.
pub const DEFAULT_TILE_SIZE: [u32; 2] = [4096, 2304];

#[derive(Clone, Copy)]
struct Tile {
    /// The pixels that the tile contributes to the frame.
    rect: PixelRect,
    /// `rect` and its guard band, which is drawn and then cropped.
    padded_rect: PixelRect,
}

pub struct TiledTarget {
    max_tile_size: [u32; 2],
    target: ProgressiveTarget,
    frame: Option<FrameDescription>,
    /// In row-major order from the top left.
    tiles: Vec<Tile>,
    finished_tile_count: usize,
    /// The current row of tiles, if it is partly drawn.
    band: Option<RgbaImage>,
}

impl Renderer {
    /// Renders all samples of `frame` into a temporary target, and reads the result.
    pub fn render(&self, frame: &FrameDescription) -> Result<RgbaImage> {
        self.render_in_tiles(frame, DEFAULT_TILE_SIZE)
    }

    pub fn render_in_tiles(&self, frame: &FrameDescription, max_tile_size: [u32; 2]) -> Result<RgbaImage> {
        let mut target = TiledTarget::new(max_tile_size);
        target.set_frame(self, frame.clone())?;
        let mut pixels = Vec::new();
        while !target.is_finished() {
            match target.render_next_sample(self)? {
                Some(band) if pixels.is_empty() => pixels = band.into_raw(),
                Some(band) => pixels.extend_from_slice(&band),
                None => {}
            }
        }
        Ok(RgbaImage::from_raw(frame.size[0], frame.size[1], pixels).context("the tiles do not cover the frame")?)
    }
}

impl TiledTarget {
    /// Tiles are smaller than `max_tile_size` if the device's maximum texture size requires it.
    pub fn new(max_tile_size: [u32; 2]) -> TiledTarget {
        let target = ProgressiveTarget::default();
        TiledTarget { max_tile_size, target, frame: None, tiles: Vec::new(), finished_tile_count: 0, band: None }
    }

    pub fn fits_one_tile(frame_size: [u32; 2], tile_size: [u32; 2]) -> bool {
        frame_size[0] <= tile_size[0] && frame_size[1] <= tile_size[1]
    }

    /// Starts at the first tile of `frame`.
    pub fn set_frame(&mut self, renderer: &Renderer, frame: FrameDescription) -> Result<()> {
        check_image_size(frame.size, MAX_IMAGE_DIMENSION)?;
        let max_texture_size = renderer.gpu().max_texture_size();
        self.tiles =
            list_tiles(frame.size, self.max_tile_size, max_texture_size, compute_guard_band(renderer, &frame)?);
        self.frame = Some(frame);
        self.finished_tile_count = 0;
        self.band = None;
        Ok(())
    }

    /// True if there is no frame, or its last band has been returned.
    pub fn is_finished(&self) -> bool {
        self.finished_tile_count == self.tiles.len()
    }

    /// The finished fraction of an unfinished frame, or else 0.
    pub fn partial_frame_fraction(&self) -> f32 {
        if self.is_finished() { 0.0 } else { self.finished_tile_count as f32 / self.tiles.len() as f32 }
    }

    /// Draws one sample of one tile. If that completes a row of tiles, returns it as a band of the frame's full width.
    pub fn render_next_sample(&mut self, renderer: &Renderer) -> Result<Option<RgbaImage>> {
        let (Some(frame), Some(&Tile { rect, padded_rect })) = (&self.frame, self.tiles.get(self.finished_tile_count))
        else {
            return Ok(None);
        };
        self.target.set_tile(renderer, frame, padded_rect)?;
        self.target.render_next_sample(renderer)?;
        if !self.target.is_converged() {
            return Ok(None);
        }
        let image = self.target.read_pixels()?;
        self.finished_tile_count += 1;
        if self.tiles.len() == 1 {
            return Ok(Some(image));
        }
        let band = self.band.get_or_insert_with(|| RgbaImage::new(frame.size[0], rect.size[1]));
        let to_byte_count = |pixel_count: u32| 4 * pixel_count as usize;
        let [left_padding, top_padding] = [0, 1].map(|axis| rect.origin[axis] - padded_rect.origin[axis]);
        let tile_rows = image.chunks(to_byte_count(image.width())).skip(top_padding as usize);
        for (band_row, tile_row) in band.chunks_mut(to_byte_count(frame.size[0])).zip(tile_rows) {
            let cropped_row = &tile_row[to_byte_count(left_padding)..][..to_byte_count(rect.size[0])];
            band_row[to_byte_count(rect.origin[0])..][..cropped_row.len()].copy_from_slice(cropped_row);
        }
        Ok(self.band.take_if(|_| rect.origin[0] + rect.size[0] == frame.size[0]))
    }
}

/// OpenGL clips a point by its center, so a tile must include the centers of all points that overlap it. The result is
/// an even number of pixels.
fn compute_guard_band(renderer: &Renderer, frame: &FrameDescription) -> Result<u32> {
    let mut guard_band = 0;
    for view in &frame.views {
        let model = &view.posed_model.model;
        if model.parts.iter().any(|part| part.mesh.indices.is_empty()) {
            let point_size = compute_point_size(view, &renderer.resources.models.get_or_upload(model)?.meshes);
            guard_band = guard_band.max((point_size as u32 / 2 + 2).next_multiple_of(2));
        }
    }
    Ok(guard_band)
}

/// Tiles start at even offsets from the bottom left, so that derivatives use the same 2x2 quads as in one target.
fn list_tiles(frame_size: [u32; 2], max_tile_size: [u32; 2], max_texture_size: u32, guard_band: u32) -> Vec<Tile> {
    let [columns, rows] = [0, 1].map(|axis| {
        let length = frame_size[axis];
        let step = if length <= max_tile_size[axis].min(max_texture_size) {
            length.max(1)
        } else {
            (max_tile_size[axis].min(max_texture_size.saturating_sub(2 * guard_band)) & !1).max(2)
        };
        (0..length).step_by(step as usize).map(|start| start..length.min(start + step)).collect::<Vec<_>>()
    });
    let [width, height] = frame_size;
    let mut tiles = Vec::new();
    for row in rows.iter().rev() {
        for column in &columns {
            let [rect, padded_rect] = [0, guard_band].map(|padding| {
                let [left, bottom] = [column.start, row.start].map(|start| start.saturating_sub(padding));
                let [right, top] = [width.min(column.end + padding), height.min(row.end + padding)];
                PixelRect { origin: [left, height - top], size: [right - left, top - bottom] }
            });
            tiles.push(Tile { rect, padded_rect });
        }
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_frame_within_maximum_texture_size() {
        for (frame_size, max_texture_size, guard_band) in [
            ([16_384, 16_384], 1024, 208),
            ([16_383, 1025], 1024, 0),
            ([3, 16_383], 2048, 6),
            ([4097, 2305], 16_384, 0),
        ] {
            let tiles = list_tiles(frame_size, DEFAULT_TILE_SIZE, max_texture_size, guard_band);
            let total_area: u32 = tiles.iter().map(|tile| tile.rect.size[0] * tile.rect.size[1]).sum();
            assert_eq!(total_area, frame_size[0] * frame_size[1]);
            for Tile { padded_rect: PixelRect { origin: [left, top], size: [width, height] }, .. } in tiles {
                assert!(width.max(height) <= max_texture_size, "{width}x{height}");
                assert_eq!([left % 2, (frame_size[1] - top - height) % 2], [0, 0]);
            }
        }
    }

    #[test]
    fn frame_that_fits_has_one_unpadded_tile() {
        let tiles = list_tiles([4095, 2303], DEFAULT_TILE_SIZE, 4096, 30);
        let padded_rects: Vec<_> = tiles.iter().map(|tile| tile.padded_rect).collect();
        assert_eq!(padded_rects, [PixelRect { origin: [0; 2], size: [4095, 2303] }]);
    }
}
