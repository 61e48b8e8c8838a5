//! The G-buffer layout: the compared fields of `Surface`, packed in table order into RGBA float attachments.

use super::interface::{Field, FieldComparison, SURFACE_FIELDS, SurfaceField};
use std::ops::Range;

pub const CHANNELS_PER_ATTACHMENT: usize = 4;
/// The channel after the fields, which holds a `TexelStatus`.
pub const STATUS_CHANNEL: usize = count_field_channels();
pub const ATTACHMENT_COUNT: usize = (STATUS_CHANNEL + 1).div_ceil(CHANNELS_PER_ATTACHMENT);
pub const CHANNEL_COUNT: usize = ATTACHMENT_COUNT * CHANNELS_PER_ATTACHMENT;

const _: () = assert!(ATTACHMENT_COUNT <= 8, "OpenGL 3.3 guarantees only 8 draw buffers");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TexelStatus {
    /// The clear value.
    Background = 0,
    Covered = 1,
    SurfaceLoopLimitExceeded = 2,
    VertexLoopLimitExceeded = 3,
}

/// A field of `Surface` that the G-buffer stores.
#[derive(Clone, Debug)]
pub struct PackedField {
    pub field: Field,
    pub comparison: FieldComparison,
    pub channels: Range<usize>,
}

pub fn list_packed_fields() -> impl Iterator<Item = PackedField> {
    SURFACE_FIELDS.iter().filter(|row| count_channels(row) > 0).scan(0, |next_channel, row| {
        let channels = *next_channel..*next_channel + count_channels(row);
        *next_channel = channels.end;
        Some(PackedField { field: row.field, comparison: row.comparison, channels })
    })
}

/// The name of the fragment output for an attachment.
pub fn format_output_name(attachment_index: usize) -> String {
    format!("gr_out_gbuffer_{attachment_index}")
}

const fn count_channels(row: &SurfaceField) -> usize {
    if matches!(row.comparison, FieldComparison::Indirect) { 0 } else { row.field.ty.component_count }
}

const fn count_field_channels() -> usize {
    let mut channel_count = 0;
    let mut remaining = SURFACE_FIELDS;
    while let [row, rest @ ..] = remaining {
        channel_count += count_channels(row);
        remaining = rest;
    }
    channel_count
}
