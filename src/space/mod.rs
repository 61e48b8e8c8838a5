//! Bounding boxes, transforms, the camera and the coordinate spaces. Right-handed, Y up.

mod bounds;
mod camera;
mod coordinate_space;
mod matrix;
mod transform;

pub use bounds::Bounds;
pub use camera::Camera;
pub use coordinate_space::{AXIS_NAMES, PartTransforms, Space, clip_to_screen};
pub use matrix::{Matrix, Point, Vector, inverse_or_identity, is_mirroring};
pub use transform::Transform;
