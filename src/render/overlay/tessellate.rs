//! Projects and tessellates a view's overlay primitives and caption.

use super::batch::{Layer, OverlayBatch, ScreenPoint, TEXT_COLOR};
use super::label_layout::LabelLayout;
use crate::frame::{Color, FrameDescription, OverlayPrimitive, View};
use crate::render::error::Result;
use crate::render::resources::Resources;
use crate::render::resources::text_textures::TextTextureCache;
use crate::render::tile_viewport::TileViewport;
use crate::space::Point;
use glium::Surface;
use nalgebra::{Vector2, Vector4};

const OUTLINE_COLOR: Color = [18, 20, 26, 230];
const VIEW_BORDER_COLOR: Color = [25, 28, 33, 255];

pub fn draw_view_overlay(
    resources: &Resources,
    target: &mut impl Surface,
    frame: &FrameDescription,
    view: &View,
    viewport: &TileViewport,
) -> Result<()> {
    let mut batch = OverlayBatch::new(*viewport, frame.overlay_scale.into());
    tessellate_overlay(view, &resources.text_textures, &mut batch)?;
    if frame.views.len() > 1 {
        batch.add_border(VIEW_BORDER_COLOR);
    }
    batch.draw(resources, target)
}

fn tessellate_overlay(view: &View, text_textures: &TextTextureCache, batch: &mut OverlayBatch) -> Result<()> {
    let world_to_clip = view.posed_model.world_to_clip();
    let size = batch.size();
    let project_points = |points: &[Point]| -> Vec<ScreenPoint> {
        let clip_points: Vec<_> = points.iter().map(|point| world_to_clip * point.to_homogeneous()).collect();
        clip_to_near_plane(&clip_points).iter().map(|point| to_screen_point(point, size)).collect()
    };
    let is_in_viewport = |point: &&ScreenPoint| (0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y);
    let mut labels = LabelLayout::new(text_textures);
    let margin = batch.to_pixels(10.0);
    if let Some(caption) = &view.caption {
        labels.add_label(batch, caption, 19.0, TEXT_COLOR, |_| Vector2::repeat(margin))?;
    }
    for primitive in &view.overlay.0 {
        match primitive {
            OverlayPrimitive::DepthTestedLine { ends, color: color @ [red, green, blue, alpha] } => {
                if let [start, end, ..] = project_points(ends)[..] {
                    batch.add_line(Layer::DepthTested, [start, end], 1.5, *color);
                    batch.add_line(Layer::AlwaysOnTop, [start, end], 1.0, [*red, *green, *blue, alpha / 6]);
                }
            }
            OverlayPrimitive::OnTopLine { ends, color } => {
                if let [start, end, ..] = project_points(ends)[..] {
                    let [red, green, blue, _] = OUTLINE_COLOR;
                    batch.add_line(Layer::AlwaysOnTop, [start, end], 4.0, [red, green, blue, color[3] / 2]);
                    batch.add_line(Layer::AlwaysOnTop, [start, end], 2.0, *color);
                }
            }
            OverlayPrimitive::Polygon { corners, color } => {
                batch.add_polygon(Layer::DepthTested, project_points(corners), *color);
            }
            OverlayPrimitive::Dot { position, color } => {
                for &center in &project_points(&[*position]) {
                    batch.add_disk(center, 5.0, OUTLINE_COLOR);
                    batch.add_disk(center, 3.5, *color);
                }
            }
            OverlayPrimitive::Label { position, text, color } => {
                let gap = batch.to_pixels(8.0);
                for anchor in project_points(&[*position]).iter().filter(is_in_viewport) {
                    labels.add_label(batch, text, 15.0, *color, |label_size| {
                        anchor.xy() - Vector2::new(label_size.x / 2.0, label_size.y + gap)
                    })?;
                }
            }
            OverlayPrimitive::CenteredText { position, text, color } => {
                let texture = text_textures.get_or_rasterize(text, batch.to_pixels(16.0) as u32)?;
                for center in project_points(&[*position]).iter().filter(is_in_viewport) {
                    let origin = center.xy() - texture.size / 2.0;
                    batch.add_text(&texture, origin + Vector2::repeat(batch.to_pixels(1.0)), OUTLINE_COLOR);
                    batch.add_text(&texture, origin, *color);
                }
            }
            OverlayPrimitive::FooterText(text) => {
                labels.add_label(batch, text, 15.0, TEXT_COLOR, |label_size| {
                    Vector2::new(margin, size.y - margin - label_size.y)
                })?;
            }
        }
    }
    Ok(())
}

fn to_screen_point(clip_point: &Vector4<f64>, viewport_size: Vector2<f64>) -> ScreenPoint {
    let ndc = clip_point.xyz() / clip_point.w;
    ScreenPoint::new(
        (1.0 + ndc.x) * viewport_size.x / 2.0,
        (1.0 - ndc.y) * viewport_size.y / 2.0,
        ndc.z.clamp(-1.0, 1.0),
    )
}

/// Sutherland-Hodgman clipping of a point, line or convex polygon. A line's endpoints are the first two results.
fn clip_to_near_plane(points: &[Vector4<f64>]) -> Vec<Vector4<f64>> {
    let mut clipped = Vec::new();
    for (index, start) in points.iter().enumerate() {
        let end = &points[(index + 1) % points.len()];
        let [start_distance, end_distance] = [start, end].map(|point| point.z + point.w);
        if start_distance >= 0.0 {
            clipped.push(*start);
        }
        if (start_distance >= 0.0) != (end_distance >= 0.0) {
            clipped.push(start.lerp(end, start_distance / (start_distance - end_distance)));
        }
    }
    clipped
}
