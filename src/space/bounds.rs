//! Axis-aligned bounding boxes (AABBs).

use super::matrix::{Matrix, Point, Vector};

/// An axis-aligned bounding box: the minimum and maximum coordinate on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// Contains no point, and is the identity of `union`.
    pub const EMPTY: Bounds = Bounds {
        min: Point::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        max: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[must_use]
    pub fn including(self, point: Point) -> Bounds {
        Bounds { min: self.min.inf(&point), max: self.max.sup(&point) }
    }

    #[must_use]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds { min: self.min.inf(&other.min), max: self.max.sup(&other.max) }
    }

    pub fn contains(&self, point: &Point) -> bool {
        self.min <= *point && *point <= self.max
    }

    pub fn size(&self) -> Vector {
        self.max - self.min
    }

    pub fn center(&self) -> Point {
        nalgebra::center(&self.min, &self.max)
    }

    /// The radius of the bounding sphere. A single point has radius 1, so that camera fitting has a nonzero scale.
    pub fn radius(&self) -> f64 {
        let radius = self.size().norm() / 2.0;
        if radius > 0.0 { radius } else { 1.0 }
    }

    /// Bits 0, 1 and 2 of a corner's index select the maximum on X, Y and Z.
    pub fn corners(&self) -> [Point; 8] {
        std::array::from_fn(|corner_index| {
            Vector::from_fn(|axis, _| if corner_index >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] })
                .into()
        })
    }

    /// The AABB of the transformed corners: cheaper and looser than that of the transformed vertices.
    #[must_use]
    pub fn transformed(&self, matrix: &Matrix) -> Bounds {
        self.corners().iter().map(|corner| matrix.transform_point(corner)).collect()
    }
}

impl FromIterator<Point> for Bounds {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Bounds::EMPTY, Bounds::including)
    }
}

impl FromIterator<Bounds> for Bounds {
    fn from_iter<I: IntoIterator<Item = Bounds>>(boxes: I) -> Self {
        boxes.into_iter().fold(Bounds::EMPTY, Bounds::union)
    }
}
