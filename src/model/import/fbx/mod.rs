//! The FBX importer, ASCII and binary, based on ufbx.

mod geometry;
mod importer;
mod material;

pub use importer::import_parts;
