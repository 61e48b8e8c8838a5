//! The PLY (Stanford polygon) importer, ASCII and binary.

mod file;
mod importer;
mod record;

pub use importer::import_parts;
