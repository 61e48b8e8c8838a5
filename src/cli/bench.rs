//! `glassroom bench`: measures the frame time of the window's preview rendering during a camera orbit.

use super::scene_options::SceneArgs;
use crate::lessons::build_frame_with_overlays;
use crate::render::{FrameChange, ProgressiveTarget};
use crate::text::escape_control_characters;
use anyhow::Result;
use std::io::Write;
use std::time::Instant;

/// The first frames compile programs and fill caches.
const WARM_UP_FRAME_COUNT: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The number of frames to time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let (mut scene, renderer) = args.scene.open()?;
    let lod_triangle_count = renderer.wait_for_lod(&scene.build_view(0)?)?;
    let mut target = ProgressiveTarget::default();
    let mut frame_times_ms = Vec::new();
    for _ in 0..WARM_UP_FRAME_COUNT + args.frames as usize {
        let start = Instant::now();
        scene.orbit_camera(1.0, 0.0);
        target.render_preview(&renderer, &build_frame_with_overlays(&scene)?, FrameChange::Other)?;
        renderer.gpu().finish();
        frame_times_ms.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let samples = &mut frame_times_ms[WARM_UP_FRAME_COUNT..];
    samples.sort_by(f64::total_cmp);
    let median = samples[samples.len() / 2];
    let [width, height] = scene.state.size;
    let triangle_count = scene.model().triangle_count();
    let lod_suffix = if lod_triangle_count < triangle_count {
        format!(", drawn as {lod_triangle_count} while moving")
    } else {
        String::new()
    };
    writeln!(out, "renderer: {}", renderer.gpu().renderer_name())?;
    writeln!(
        out,
        "scene: {} at {width}x{height}, {triangle_count} triangles{lod_suffix}",
        escape_control_characters(&scene.lesson().name)
    )?;
    writeln!(
        out,
        "median frame: {median:.2} ms ({:.1} frames per second, over {} frames)",
        1000.0 / median,
        samples.len()
    )?;
    Ok(())
}
