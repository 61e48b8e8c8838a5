//! Progressive supersampling: one sample per pixel while the frame changes, and four once it is idle.

use super::error::Result;
use super::passes::resolve::{SAMPLE_COUNT, resolve_samples};
use super::quality::{FrameChange, Quality};
use super::renderer::Renderer;
use super::resources::render_targets::{check_image_size, create_color_texture, read_rgba_image};
use super::specialization::select_preview_quality;
use crate::frame::{FrameDescription, PixelRect};
use crate::gpu::Gpu;
use anyhow::Context;
use glium::Texture2d;
use glium::framebuffer::{DepthStencilRenderBuffer, SimpleFrameBuffer};
use glium::texture::DepthStencilFormat;
use image::RgbaImage;
use std::rc::Rc;

/// A rotated grid, in pixels from the center, which gives four coverage levels on vertical and horizontal edges.
const SAMPLE_OFFSETS: [[f64; 2]; SAMPLE_COUNT] = [[-0.125, -0.375], [0.375, -0.125], [0.125, 0.375], [-0.375, 0.125]];

#[derive(Default)]
pub struct ProgressiveTarget {
    attachments: Option<Attachments>,
    frame: Option<FrameDescription>,
    drawn_sample_count: usize,
}

struct Attachments {
    /// The region of the frame that the attachments hold.
    tile: PixelRect,
    /// The preview, until the last sample is drawn.
    resolved: Rc<Texture2d>,
    samples: Vec<Texture2d>,
    depth_stencil: DepthStencilRenderBuffer,
}

impl ProgressiveTarget {
    /// Draws `frame` with one sample per pixel, unless it is the current frame. Returns whether it drew.
    pub fn render_preview(
        &mut self,
        renderer: &Renderer,
        frame: &FrameDescription,
        change: FrameChange,
    ) -> Result<bool> {
        let tile = PixelRect { origin: [0; 2], size: frame.size };
        if self.is_current(frame, tile) {
            return Ok(false);
        }
        // Validated first, so that a shader error leaves the previous frame intact.
        let quality = select_preview_quality(frame, change);
        renderer.validate_shaders(frame, quality)?;
        let Attachments { resolved, depth_stencil, .. } = self.begin_frame(renderer.gpu(), frame, tile)?;
        let mut target = SimpleFrameBuffer::with_depth_stencil_buffer(renderer.gpu(), &**resolved, depth_stencil)?;
        renderer.draw_frame(&mut target, frame, tile, [0.0; 2], quality)?;
        Ok(true)
    }

    pub fn is_converged(&self) -> bool {
        self.frame.is_none() || self.drawn_sample_count == SAMPLE_COUNT
    }

    /// Draws one more sample. After the last one, the resolved image replaces the preview.
    pub fn render_next_sample(&mut self, renderer: &Renderer) -> Result<()> {
        let gpu = renderer.gpu();
        let sample_index = self.drawn_sample_count;
        let (Some(attachments), Some(frame), Some(&jitter)) =
            (&mut self.attachments, &self.frame, SAMPLE_OFFSETS.get(sample_index))
        else {
            return Ok(());
        };
        self.drawn_sample_count += 1;
        let Attachments { tile, resolved, samples, depth_stencil } = attachments;
        if samples.len() <= sample_index {
            samples.push(create_color_texture(gpu, tile.size)?);
        }
        let mut target = SimpleFrameBuffer::with_depth_stencil_buffer(gpu, &samples[sample_index], &*depth_stencil)?;
        // After an error the preview stays, since the resolved image would lack a sample.
        renderer
            .draw_frame(&mut target, frame, *tile, jitter, Quality::Final)
            .inspect_err(|_| self.drawn_sample_count = SAMPLE_COUNT)?;
        if self.drawn_sample_count == SAMPLE_COUNT {
            resolve_samples(&renderer.resources, resolved, samples)?;
        }
        Ok(())
    }

    /// Makes `frame` the current frame, without drawing a preview.
    pub fn set_frame(&mut self, renderer: &Renderer, frame: &FrameDescription) -> Result<()> {
        self.set_tile(renderer, frame, PixelRect { origin: [0; 2], size: frame.size })
    }

    /// Like `set_frame`, but the target holds only the region `tile` of `frame`.
    pub(super) fn set_tile(&mut self, renderer: &Renderer, frame: &FrameDescription, tile: PixelRect) -> Result<()> {
        if !self.is_current(frame, tile) {
            self.begin_frame(renderer.gpu(), frame, tile)?;
        }
        Ok(())
    }

    pub fn render_all_samples(&mut self, renderer: &Renderer, frame: &FrameDescription) -> Result<()> {
        self.set_frame(renderer, frame)?;
        while !self.is_converged() {
            self.render_next_sample(renderer)?;
        }
        Ok(())
    }

    /// The current frame.
    pub fn frame(&self) -> Option<&FrameDescription> {
        self.frame.as_ref()
    }

    /// sRGB, with the first row at the bottom.
    pub fn texture(&self) -> Option<Rc<Texture2d>> {
        self.attachments.as_ref().map(|attachments| attachments.resolved.clone())
    }

    pub fn read_pixels(&self) -> Result<RgbaImage> {
        let attachments = self.attachments.as_ref().context("no frame has been rendered")?;
        Ok(read_rgba_image(&attachments.resolved)?)
    }

    fn is_current(&self, frame: &FrameDescription, tile: PixelRect) -> bool {
        self.attachments.as_ref().is_some_and(|attachments| attachments.tile == tile)
            && self.frame.as_ref() == Some(frame)
    }

    /// Restarts sampling for `tile` of `frame`, and reallocates the attachments if its size differs.
    fn begin_frame(&mut self, gpu: &Gpu, frame: &FrameDescription, tile: PixelRect) -> Result<&Attachments> {
        let size @ [width, height] = tile.size;
        check_image_size(size, gpu.max_texture_size())?;
        let attachments = match self.attachments.take().filter(|attachments| attachments.tile.size == size) {
            Some(attachments) => Attachments { tile, ..attachments },
            None => Attachments {
                tile,
                resolved: Rc::new(create_color_texture(gpu, size)?),
                samples: Vec::new(),
                depth_stencil: DepthStencilRenderBuffer::new(gpu, DepthStencilFormat::I24I8, width, height)?,
            },
        };
        self.frame = Some(frame.clone());
        self.drawn_sample_count = 0;
        Ok(self.attachments.insert(attachments))
    }
}
