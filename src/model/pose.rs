//! Forward kinematics: rotates parts about their hinges, and propagates the rotations to their children.

use super::hierarchy::{Model, Part};
use crate::space::{Matrix, Point, is_mirroring};
use std::collections::BTreeMap;

/// Hinge angles in degrees, keyed by part index.
pub type JointAngles = BTreeMap<usize, f64>;

impl Model {
    /// Computes the object-to-model matrix of each part, posed by `joint_angles`.
    pub fn compute_object_to_model(&self, joint_angles: &JointAngles) -> Vec<Matrix> {
        let mut rest_to_model: Vec<Matrix> = Vec::with_capacity(self.parts.len());
        for (part_index, part) in self.parts.iter().enumerate() {
            let parent_transform = part.parent_index.map_or_else(Matrix::identity, |parent| rest_to_model[parent]);
            rest_to_model.push(
                joint_angles
                    .get(&part_index)
                    .map_or(parent_transform, |&degrees| parent_transform * part.compute_hinge_rotation(degrees)),
            );
        }
        self.parts.iter().zip(rest_to_model).map(|(part, rest_to_model)| rest_to_model * part.object_to_rest).collect()
    }
}

impl Part {
    /// The rotation is in rest space. In object space a non-uniform scale would shear the part.
    fn compute_hinge_rotation(&self, degrees: f64) -> Matrix {
        let pivot = self.object_to_rest.transform_point(&Point::origin());
        let axis = self.object_to_rest.transform_vector(&self.hinge.axis).try_normalize(0.0).unwrap_or(self.hinge.axis);
        // Negating the angle makes a mirrored instance rotate symmetrically to the original.
        let degrees = if is_mirroring(&self.object_to_rest) { -degrees } else { degrees };
        Matrix::new_rotation_wrt_point(axis * (degrees % 360.0).to_radians(), pivot)
    }
}
