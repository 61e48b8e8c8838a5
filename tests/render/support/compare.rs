//! Image comparison. A mismatch saves the actual image, the expected image and their difference.

use super::{Ray, ReferenceScene, Vector};
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;

/// One level of an 8-bit channel.
const QUANTIZATION_STEP: f64 = 1.0 / 255.0;
/// In 8-bit levels.
const TOLERANCE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExpectedPixel {
    Background,
    /// sRGB.
    Color(Vector),
    Unchecked,
}

impl From<Option<Vector>> for ExpectedPixel {
    fn from(color: Option<Vector>) -> ExpectedPixel {
        color.map_or(ExpectedPixel::Background, ExpectedPixel::Color)
    }
}

/// The model's pixels that were compared, with their expected colors.
pub struct VerifiedPixels {
    pub pixels: Vec<([u32; 2], Vector)>,
    case: String,
}

impl VerifiedPixels {
    pub fn find_pixels_with_color(&self, color: Vector) -> Vec<[u32; 2]> {
        self.pixels
            .iter()
            .filter(|(_, expected)| (*expected - color).max_norm() < QUANTIZATION_STEP)
            .map(|(pixel, _)| *pixel)
            .collect()
    }

    /// Prevents a vacuous pass in which the feature under test is not visible.
    #[track_caller]
    pub fn assert_min_pixel_count(&self, color: Vector, min_count: usize) {
        let pixel_count = self.find_pixels_with_color(color).len();
        assert!(
            pixel_count >= min_count,
            "{}: expected at least {min_count} pixels of {color}, got {pixel_count}",
            self.case
        );
    }
}

pub fn read_pixel_color(image: &RgbaImage, [x, y]: [u32; 2]) -> Vector {
    Vector([0, 1, 2].map(|channel| f64::from(image.get_pixel(x, y)[channel]) * QUANTIZATION_STEP))
}

/// Counts the opaque pixels that have the sRGB `color`.
pub fn count_pixels_with_color(image: &RgbaImage, color: Vector) -> usize {
    let has_color = |x, y| (read_pixel_color(image, [x, y]) - color).max_norm() < 1.5 * QUANTIZATION_STEP;
    image.enumerate_pixels().filter(|(x, y, pixel)| pixel[3] == 255 && has_color(*x, *y)).count()
}

fn to_rgba(pixel: ExpectedPixel) -> Rgba<u8> {
    let ExpectedPixel::Color(color) = pixel else { return Rgba([0; 4]) };
    let [red, green, blue] = color.0.map(|channel| (channel / QUANTIZATION_STEP).round() as u8);
    Rgba([red, green, blue, 255])
}

fn compute_color_distance(a: ExpectedPixel, b: ExpectedPixel) -> f64 {
    match (a, b) {
        (ExpectedPixel::Color(a), ExpectedPixel::Color(b)) => (a - b).max_norm(),
        _ => f64::from(a != b),
    }
}

/// Compares each pixel across which the color is linear. The others depend on anti-aliasing, and are skipped.
#[track_caller]
pub fn assert_matches_reference(
    case: &str,
    image: &RgbaImage,
    reference: &ReferenceScene,
    expected: impl Fn(&Ray) -> ExpectedPixel,
) -> VerifiedPixels {
    let [width, height] = reference.size;
    assert_eq!(image.dimensions(), (width, height), "{case}");
    let corners: Vec<Vec<ExpectedPixel>> = (0..=height)
        .map(|y| (0..=width).map(|x| expected(&reference.generate_ray([x.into(), y.into()]))).collect())
        .collect();

    let mut expected_image = image.clone();
    let mut verified = Vec::new();
    for (x, y, pixel) in expected_image.enumerate_pixels_mut() {
        let center = expected(&reference.generate_ray([x, y].map(|coordinate| f64::from(coordinate) + 0.5)));
        let corner = |index: usize| corners[y as usize + index / 2][x as usize + index % 2];
        let is_linear_across = |index: usize| match [corner(index), center, corner(3 - index)] {
            [ExpectedPixel::Color(before), ExpectedPixel::Color(center), ExpectedPixel::Color(after)] => {
                (before.mix(after, 0.5) - center).max_norm() < QUANTIZATION_STEP
                    && (after - before).max_norm() < 24.0 * QUANTIZATION_STEP
            }
            samples => samples == [ExpectedPixel::Background; 3],
        };
        // A sliver of another face can fall between the five samples, so a mismatching pixel is supersampled.
        let contains_sliver = || {
            let spread = (0..4).map(|index| compute_color_distance(corner(index), center)).fold(0.0, f64::max);
            let subpixels = |start: u32| (0..=16).map(move |step| f64::from(start) + f64::from(step) / 16.0);
            let mut points = subpixels(y).flat_map(|y| subpixels(x).map(move |x| [x, y]));
            points.any(|point| {
                compute_color_distance(expected(&reference.generate_ray(point)), center)
                    > spread + 2.0 * QUANTIZATION_STEP
            })
        };
        // Shadow mapping blurs and offsets a shadow's edge. Without ambient light, shadows are black.
        let is_near_shadow_edge = || {
            let is_black = |pixel: ExpectedPixel| pixel == ExpectedPixel::Color(Vector::ZERO);
            let neighbor = |index: u32| [x + index % 3, y + index / 3].map(|coordinate| f64::from(coordinate) - 0.5);
            (0..9).any(|index| is_black(expected(&reference.generate_ray(neighbor(index)))) != is_black(center))
        };
        if (0..2).all(is_linear_across)
            && (max_channel_difference(pixel, &to_rgba(center)) <= TOLERANCE
                || !(contains_sliver() || is_near_shadow_edge()))
        {
            *pixel = to_rgba(center);
            if let ExpectedPixel::Color(color) = center {
                verified.push(([x, y], color));
            }
        }
    }
    // Supersampling still misses the thinnest slivers.
    assert_within_tolerance(case, image, &expected_image, TOLERANCE, 2);
    assert!(verified.len() >= 200, "{case}: only {} pixels of the model were compared", verified.len());
    VerifiedPixels { pixels: verified, case: case.into() }
}

/// Asserts equality within one level, except in `allowed_mismatch_count` pixels.
#[track_caller]
pub fn assert_images_equal(case: &str, image: &RgbaImage, expected: &RgbaImage, allowed_mismatch_count: usize) {
    assert!(
        expected.pixels().any(|pixel| pixel != expected.get_pixel(0, 0)),
        "{case}: the expected image is a single color"
    );
    assert_within_tolerance(case, image, expected, 1, allowed_mismatch_count);
}

#[track_caller]
pub fn assert_images_differ(case: &str, image: &RgbaImage, other: &RgbaImage) {
    let differing_count = count_differing_pixels(image, other);
    assert!(differing_count >= 20, "{case}: only {differing_count} pixels differ");
}

/// Counts the pixels that differ visibly, by more than 8 levels in some channel.
pub fn count_differing_pixels(image: &RgbaImage, other: &RgbaImage) -> usize {
    image.pixels().zip(other.pixels()).filter(|(a, b)| max_channel_difference(a, b) > 8).count()
}

fn max_channel_difference(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    a.0.iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[track_caller]
fn assert_within_tolerance(
    case: &str,
    image: &RgbaImage,
    expected: &RgbaImage,
    tolerance: u8,
    allowed_mismatch_count: usize,
) {
    assert_eq!(image.dimensions(), expected.dimensions(), "{case}");
    let mismatches: Vec<_> = image
        .enumerate_pixels()
        .filter(|(x, y, pixel)| max_channel_difference(pixel, expected.get_pixel(*x, *y)) > tolerance)
        .collect();
    if mismatches.len() <= allowed_mismatch_count {
        return;
    }
    let (width, height) = image.dimensions();
    let mut comparison = RgbaImage::from_pixel(3 * width, height, Rgba([0, 0, 0, 255]));
    imageops::replace(&mut comparison, image, 0, 0);
    imageops::replace(&mut comparison, expected, width.into(), 0);
    for (x, y, _) in &mismatches {
        comparison.put_pixel(2 * width + x, *y, Rgba([255; 4]));
    }
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("render");
    let name = format!("{} {case}", std::thread::current().name().unwrap_or_default());
    let path =
        directory.join(format!("{:.150}.png", name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")));
    std::fs::create_dir_all(directory).unwrap();
    comparison.save(&path).unwrap();
    let (x, y, actual) = mismatches[mismatches.len() / 2];
    panic!(
        "{case}: {} pixels differ; {x},{y} is {:?}, expected {:?}. Actual, expected and difference: {}",
        mismatches.len(),
        actual.0,
        expected.get_pixel(x, y).0,
        path.display()
    );
}
