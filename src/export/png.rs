//! PNG encoding.

use crate::files::{AtomicFile, ensure_not_inputs, format_write_error};
use anyhow::{Context, Result};
use image::RgbaImage;
use std::borrow::Borrow;
use std::io::Write;
use std::path::Path;

/// The size of a streamed `IDAT` chunk.
const CHUNK_BYTES: usize = 1 << 20;

/// Fails if `path` is an input file.
pub fn save_png(path: &Path, image: &RgbaImage) -> Result<()> {
    ensure_not_inputs([path])?;
    let mut file = AtomicFile::create(path)?;
    write_png(&mut file, image.dimensions().into(), std::iter::once(Ok(image)))
        .with_context(|| format_write_error(path))?;
    file.commit()
}

/// `bands` are the rows of the image from the top, in any grouping. Only one is held at a time.
pub fn write_png(
    writer: impl Write,
    [width, height]: [u32; 2],
    mut bands: impl Iterator<Item = Result<impl Borrow<RgbaImage>>>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let first_band = bands.next().context("the image has no rows")??;
    if first_band.borrow().height() == height {
        writer.write_image_data(first_band.borrow())?;
    } else {
        let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
        for band in std::iter::once(Ok(first_band)).chain(bands) {
            stream.write_all(band?.borrow())?;
        }
        stream.finish()?;
    }
    Ok(writer.finish()?)
}
