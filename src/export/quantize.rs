//! Median-cut color quantization (Heckbert 1982) of an image to a GIF palette of 256 colors.
//!
//! On a coarse histogram it is several times faster than the gif crate's NeuQuant, and it preserves uniform colors
//! exactly, which matters for unlit lessons.

use image::RgbaImage;

const HISTOGRAM_BITS: u32 = 6;
const TRANSPARENT_INDEX: u8 = 255;

/// The pixel count and per-channel sum of one histogram bin, or of a box of bins.
#[derive(Clone, Copy, Default)]
struct ColorSum {
    pixel_count: u64,
    sum: [u64; 3],
}

impl ColorSum {
    fn add(mut self, other: ColorSum) -> ColorSum {
        self.pixel_count += other.pixel_count;
        for channel in 0..3 {
            self.sum[channel] += other.sum[channel];
        }
        self
    }

    fn mean(&self) -> [f32; 3] {
        self.sum.map(|sum| (sum as f64 / self.pixel_count.max(1) as f64) as f32)
    }
}

struct HistogramBin {
    index: usize,
    color_sum: ColorSum,
    color: [f32; 3],
}

fn compute_bin_index(pixel: &[u8; 4]) -> usize {
    pixel[..3].iter().fold(0, |index, &channel| index << HISTOGRAM_BITS | usize::from(channel >> (8 - HISTOGRAM_BITS)))
}

/// `bands` are the rows of the image from the top, in any grouping.
pub fn quantize_frame([width, height]: [u16; 2], bands: Vec<RgbaImage>) -> gif::Frame<'static> {
    let is_opaque = |pixel: &&[u8; 4]| pixel[3] >= 128;
    let mut histogram = vec![ColorSum::default(); 1 << (3 * HISTOGRAM_BITS)];
    for pixel in bands.iter().flat_map(|band| band.as_chunks().0).filter(is_opaque) {
        let color_sum = &mut histogram[compute_bin_index(pixel)];
        *color_sum = color_sum.add(ColorSum { pixel_count: 1, sum: [pixel[0], pixel[1], pixel[2]].map(u64::from) });
    }
    let occupied = histogram.iter().enumerate().filter(|(_, color_sum)| color_sum.pixel_count > 0);
    let mut bins: Vec<HistogramBin> =
        occupied.map(|(index, &color_sum)| HistogramBin { index, color_sum, color: color_sum.mean() }).collect();

    let mut palette = vec![0; 3 * 256];
    let mut palette_index_by_bin = vec![0; histogram.len()];
    for (palette_index, bins) in split_median_cut(&mut bins, TRANSPARENT_INDEX.into()).into_iter().enumerate() {
        let color = compute_mean_color(bins);
        palette[3 * palette_index..][..3].copy_from_slice(&color.map(|channel| channel.round() as u8));
        for bin in bins {
            palette_index_by_bin[bin.index] = palette_index as u8;
        }
    }
    let find_palette_index = |pixel: &[u8; 4]| {
        if is_opaque(&pixel) { palette_index_by_bin[compute_bin_index(pixel)] } else { TRANSPARENT_INDEX }
    };
    let mut indexed_pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
    for band in bands {
        indexed_pixels.extend(band.as_chunks().0.iter().map(find_palette_index));
    }
    let transparent = indexed_pixels.contains(&TRANSPARENT_INDEX).then_some(TRANSPARENT_INDEX);
    let frame = gif::Frame::from_palette_pixels(width, height, indexed_pixels, palette, transparent);
    gif::Frame { dispose: gif::DisposalMethod::Background, ..frame }
}

/// A set of histogram bins that becomes one palette entry.
struct ColorBox<'a> {
    bins: &'a mut [HistogramBin],
    /// The channel with the largest squared error.
    split_channel: usize,
    /// The squared error on `split_channel`.
    squared_error: f32,
    /// The mean on `split_channel`.
    mean: f32,
}

impl ColorBox<'_> {
    fn new(bins: &mut [HistogramBin]) -> ColorBox<'_> {
        let mean = compute_mean_color(bins);
        let errors: [f32; 3] = std::array::from_fn(|channel| {
            bins.iter().map(|bin| bin.color_sum.pixel_count as f32 * (bin.color[channel] - mean[channel]).powi(2)).sum()
        });
        let split_channel = (0..3).max_by(|&left, &right| errors[left].total_cmp(&errors[right])).unwrap_or(0);
        ColorBox { bins, split_channel, squared_error: errors[split_channel], mean: mean[split_channel] }
    }
}

/// Splits the box with the largest squared error at its mean, until there are `max_box_count` boxes.
fn split_median_cut(bins: &mut [HistogramBin], max_box_count: usize) -> Vec<&mut [HistogramBin]> {
    let mut boxes = vec![ColorBox::new(bins)];
    while boxes.len() < max_box_count {
        let splittable = boxes.iter().enumerate().filter(|(_, color_box)| color_box.bins.len() > 1);
        let largest_error =
            splittable.max_by(|(_, left), (_, right)| left.squared_error.total_cmp(&right.squared_error));
        let Some((box_index, _)) = largest_error else { break };
        let ColorBox { bins, split_channel, mean, .. } = boxes.swap_remove(box_index);
        bins.sort_unstable_by(|left, right| left.color[split_channel].total_cmp(&right.color[split_channel]));
        let split_index = bins.partition_point(|bin| bin.color[split_channel] < mean).clamp(1, bins.len() - 1);
        let (lower, upper) = bins.split_at_mut(split_index);
        boxes.extend([ColorBox::new(lower), ColorBox::new(upper)]);
    }
    boxes.into_iter().map(|color_box| color_box.bins).collect()
}

fn compute_mean_color(bins: &[HistogramBin]) -> [f32; 3] {
    bins.iter().map(|bin| bin.color_sum).fold(ColorSum::default(), ColorSum::add).mean()
}
