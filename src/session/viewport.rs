//! The 3D view's render target, and the state of its progressive refinement.

use crate::frame::FrameDescription;
use crate::render::ProgressiveTarget;
use std::time::Instant;

/// What the user interface decides about the 3D view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewportConfig {
    /// Pixels.
    pub size: [u32; 2],
    /// Scales the overlay's text and lines.
    pub overlay_scale: f32,
    /// Whether the selected part has its bounding box drawn.
    pub outlines_selection: bool,
}

pub struct Viewport {
    pub config: ViewportConfig,
    pub target: ProgressiveTarget,
    /// A frame that failed to render, and is not retried.
    pub failed_frame: Option<FrameDescription>,
    /// Whether the lesson's shader was replaced after the last preview.
    pub has_new_shader: bool,
    /// Whether `target` shows the open lesson, as opposed to the previous one.
    pub shows_open_lesson: bool,
    /// Whether the scene's frame has passed its preflight, or needs none.
    pub is_frame_accepted: bool,
    pub last_change_time: Instant,
    /// Whether refinement and all other pending work have finished.
    pub is_idle: bool,
}

impl Viewport {
    pub fn new(size: [u32; 2], now: Instant) -> Viewport {
        Viewport {
            config: ViewportConfig { size, overlay_scale: 1.0, outlines_selection: false },
            target: ProgressiveTarget::default(),
            failed_frame: None,
            has_new_shader: false,
            shows_open_lesson: false,
            is_frame_accepted: true,
            last_change_time: now,
            is_idle: false,
        }
    }
}
