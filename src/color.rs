//! The sRGB transfer function, and hexadecimal color notation.

pub fn srgb_to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub fn linear_to_srgb(linear: f64) -> f64 {
    if linear <= 0.0031308 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// Parses the `digits` of `#rgb`, `#rrggbb` or `#rrggbbaa`. A missing alpha is 1.
pub fn parse_hex_color(digits: &str, component_count: usize) -> Option<Vec<f64>> {
    let nibbles = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>()?;
    let mut bytes: Vec<u32> = match nibbles.len() {
        3 => nibbles.iter().map(|nibble| nibble * 17).collect(),
        n if n == 6 || n == 2 * component_count => nibbles.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    bytes.resize(component_count, 255);
    Some(bytes.into_iter().map(|byte| f64::from(byte) / 255.0).collect())
}

/// `#rrggbb`, if it represents `components` exactly.
pub fn format_exact_hex(components: &[f64]) -> Option<String> {
    let format_byte = |component: &f64| {
        let byte = (component * 255.0).round() as u8;
        (f64::from(byte) / 255.0 == *component).then(|| format!("{byte:02x}"))
    };
    Some(format!("#{}", components.iter().map(format_byte).collect::<Option<String>>()?))
}

/// The `#rrggbb` nearest to an sRGB color.
pub fn format_nearest_hex(srgb: [f64; 3]) -> String {
    let [red, green, blue] = srgb.map(|component| (component * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
