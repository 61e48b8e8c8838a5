//! The six coordinate spaces, and the transforms from object space to each.

use super::matrix::{Matrix, Point, Vector};

pub const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];

/// The coordinate spaces. The discriminants match the GLSL constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Space {
    Object,
    Rest,
    Model,
    World,
    View,
    Screen,
}

impl Space {
    pub const ALL: [Space; 6] = [Self::Object, Self::Rest, Self::Model, Self::World, Self::View, Self::Screen];

    pub fn name(self) -> &'static str {
        ["object", "rest", "model", "world", "view", "screen"][self as usize]
    }
}

/// The matrices that transform one part from object space to clip space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartTransforms {
    pub object_to_rest: Matrix,
    pub object_to_model: Matrix,
    pub model_to_world: Matrix,
    pub world_to_view: Matrix,
    pub view_to_clip: Matrix,
}

impl PartTransforms {
    /// The matrix from object space to `space`. Screen space also needs the perspective divide, which
    /// `Matrix::transform_point` performs.
    pub fn object_to(&self, space: Space) -> Matrix {
        match space {
            Space::Object => Matrix::identity(),
            Space::Rest => self.object_to_rest,
            _ => self.model_to(space) * self.object_to_model,
        }
    }

    /// The model's origin in `space`. Object, rest and model space move with the model, so it is zero in those.
    pub fn model_origin_in(&self, space: Space) -> Point {
        self.model_to(space).transform_point(&Point::origin())
    }

    fn model_to(&self, space: Space) -> Matrix {
        match space {
            Space::Object | Space::Rest | Space::Model => Matrix::identity(),
            Space::World => self.model_to_world,
            Space::View => self.world_to_view * self.model_to_world,
            Space::Screen => clip_to_screen() * self.view_to_clip * self.model_to(Space::View),
        }
    }
}

/// Maps normalized device coordinates (-1 to 1) to screen space (0 to 1).
pub fn clip_to_screen() -> Matrix {
    Matrix::new_scaling(0.5).append_translation(&Vector::repeat(0.5))
}
