//! Screen-space overlays: lines, labels, captions and the legend.

mod batch;
mod label_layout;
mod legend;
mod tessellate;

pub use legend::draw_legend;
pub use tessellate::draw_view_overlay;
