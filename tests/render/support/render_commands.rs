//! Extends the shared sandbox with commands that return decoded images.

use crate::harness::{RunOutput, Sandbox};
use image::RgbaImage;
use std::process::Command;

/// In each method, `scene` is a lesson and its options.
pub trait RenderCommands {
    fn read_image(&self, path: &str) -> RgbaImage;

    /// Renders with the background and the overlays.
    fn render_image(&self, scene: &str) -> RgbaImage;

    /// Renders the model on a transparent background.
    fn render_model_only(&self, scene: &str) -> RgbaImage;
}

impl RenderCommands for Sandbox {
    #[track_caller]
    fn read_image(&self, path: &str) -> RgbaImage {
        image::load_from_memory(&self.read_bytes(path)).unwrap().into_rgba8()
    }

    #[track_caller]
    fn render_image(&self, scene: &str) -> RgbaImage {
        image::load_from_memory(&self.render_png(scene)).unwrap().into_rgba8()
    }

    #[track_caller]
    fn render_model_only(&self, scene: &str) -> RgbaImage {
        self.render_image(&format!("{scene} --plain"))
    }
}

/// Prefixes each whitespace-separated `NAME=VALUE` in `assignments` with `--set`.
pub fn format_set_options(assignments: &str) -> String {
    assignments.split_whitespace().map(|assignment| format!("--set {assignment}")).collect::<Vec<_>>().join(" ")
}

/// Runs a customized `command`, and asserts its exit status.
#[track_caller]
pub fn run_command(command: &mut Command, expected_status: i32) -> RunOutput {
    let output = RunOutput::from_command(command);
    assert_eq!(output.status, expected_status, "{command:?}\n{}", output.stderr);
    output
}

pub struct Gif {
    pub is_looping: bool,
    /// Each with its delay, in hundredths of a second.
    pub frames: Vec<(RgbaImage, u16)>,
}

pub fn read_gif(sandbox: &Sandbox, name: &str) -> Gif {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(sandbox.resolve_path(name)).unwrap()).unwrap();
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let image = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec());
        frames.push((image.unwrap(), frame.delay));
    }
    Gif { is_looping: decoder.repeat() == gif::Repeat::Infinite, frames }
}
