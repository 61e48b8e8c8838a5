//! Double-precision point, vector and matrix types, and matrix utilities.

pub type Point = nalgebra::Point3<f64>;
pub type Vector = nalgebra::Vector3<f64>;
pub type Matrix = nalgebra::Matrix4<f64>;

/// The inverse of `matrix`, or the identity if it is singular.
pub fn inverse_or_identity(matrix: &Matrix) -> Matrix {
    matrix.try_inverse().unwrap_or_else(Matrix::identity)
}

/// Whether `matrix` has a negative determinant, which reverses triangle winding.
pub fn is_mirroring(matrix: &Matrix) -> bool {
    matrix.fixed_view::<3, 3>(0, 0).determinant() < 0.0
}
