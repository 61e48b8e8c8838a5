//! The off-center projection of tiled rendering: maps a view's clip space to the part of the view that a tile holds.

use super::resources::render_targets::to_viewport;
use crate::frame::PixelRect;
use crate::space::Matrix;
use glium::Rect;
use nalgebra::Vector2;

/// Where one sample of a view is drawn in the render target. If the tile contains the view, clip space is unchanged.
#[derive(Clone, Copy)]
pub struct TileViewport {
    /// The intersection of the view and the tile, in the render target.
    pub rect: Rect,
    /// The size of the entire view, in pixels.
    pub view_size: Vector2<f64>,
    /// The tile's bottom left pixel, from the bottom left of the frame.
    pub tile_origin: [u32; 2],
    /// The sample's offset from the pixel center, in pixels.
    pub jitter: [f64; 2],
    scale: Vector2<f64>,
    offset: Vector2<f64>,
}

impl TileViewport {
    /// `None` if `view_rect` and `tile` do not intersect.
    pub fn new(view_rect: PixelRect, tile: PixelRect, frame_size: [u32; 2], jitter: [f64; 2]) -> Option<TileViewport> {
        let [[view_min, view_max], [tile_min, tile_max]] = [view_rect, tile].map(|rect| {
            let Rect { left, bottom, width, height } = to_viewport(rect, frame_size);
            [Vector2::new(left, bottom), Vector2::new(left + width, bottom + height)]
        });
        let min = view_min.sup(&tile_min);
        let max = view_max.inf(&tile_max);
        (min < max).then(|| {
            let size = max - min;
            let view_size = (view_max - view_min).cast();
            let doubled_center_offset = (view_min + view_max).cast::<f64>() - (min + max).cast::<f64>();
            TileViewport {
                rect: Rect { left: min.x - tile_min.x, bottom: min.y - tile_min.y, width: size.x, height: size.y },
                view_size,
                tile_origin: tile_min.into(),
                jitter,
                scale: view_size.component_div(&size.cast()),
                offset: doubled_center_offset.component_div(&size.cast()),
            }
        })
    }

    /// The jitter in the view's clip space.
    pub fn compute_clip_jitter(&self) -> Vector2<f64> {
        (2.0 * Vector2::from(self.jitter)).component_div(&self.view_size)
    }

    /// Converts normalized device coordinates from the view's to the render target's, without jitter.
    pub fn to_target_position(self, view_position: Vector2<f64>) -> Vector2<f64> {
        view_position.component_mul(&self.scale) + self.offset
    }

    /// From the view's clip space to the render target's, with jitter.
    pub fn compute_clip_to_target(&self) -> Matrix {
        let translation = self.to_target_position(self.compute_clip_jitter());
        Matrix::new_nonuniform_scaling(&self.scale.push(1.0)).append_translation(&translation.push(0.0))
    }
}
