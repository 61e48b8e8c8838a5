//! Named meshes and their joints.

use crate::mesh::{Mesh, Vec3};

/// A part's attachment to its parent.
pub struct Joint {
    pub pivot: Vec3,
    pub parent: Option<&'static str>,
    /// Positive angles about this axis open the part.
    pub hinge: Option<Vec3>,
    pub open_degrees: Option<u32>,
}

impl Joint {
    pub const ROOT: Self = Self { pivot: Vec3::new(0.0, 0.0, 0.0), parent: None, hinge: None, open_degrees: None };

    pub fn from_pivot(pivot: Vec3) -> Self {
        Self { pivot, parent: Some("body"), ..Self::ROOT }
    }

    pub fn from_hinge(pivot: Vec3, hinge: Vec3) -> Self {
        Self { hinge: Some(hinge), ..Self::from_pivot(pivot) }
    }

    pub fn from_limited_hinge(pivot: Vec3, hinge: Vec3, degrees: u32) -> Self {
        Self { open_degrees: Some(degrees), ..Self::from_hinge(pivot, hinge) }
    }
}

pub struct Part {
    pub name: &'static str,
    pub mesh: Mesh,
    pub joint: Joint,
}
