//! The quality levels of progressive rendering.

/// Why a frame differs from the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameChange {
    /// The lesson's shader was just replaced, and time is not running.
    Edit,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// The first preview after an edit, which minimizes compile time. See `specialization.rs`.
    FirstPreview,
    /// For a frame that is about to change again: it may use the LOD mesh and a stale shadow map.
    Preview,
    Final,
}
