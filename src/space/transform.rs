//! The model's translation, rotation and scale (TRS) transform.

use super::matrix::{Matrix, Vector};

/// The model-to-world transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vector,
    /// Euler angles in degrees, about the fixed X, Y and Z axes in that order.
    pub rotation: Vector,
    pub scale: Vector,
}

impl Default for Transform {
    fn default() -> Self {
        Transform { position: Vector::zeros(), rotation: Vector::zeros(), scale: Vector::repeat(1.0) }
    }
}

impl Transform {
    /// Applies scale, then rotation, then translation.
    pub fn model_to_world(&self) -> Matrix {
        let radians = self.rotation.map(f64::to_radians);
        Matrix::new_translation(&self.position)
            * Matrix::from_euler_angles(radians.x, radians.y, radians.z)
            * Matrix::new_nonuniform_scaling(&self.scale)
    }
}
