//! A three-component vector for points, directions and colors.

use std::fmt;
use std::ops::{Add, Index, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub [f64; 3]);

pub const fn vec3(x: f64, y: f64, z: f64) -> Vector {
    Vector([x, y, z])
}

impl Vector {
    pub const ZERO: Vector = vec3(0.0, 0.0, 0.0);
    pub const ONE: Vector = vec3(1.0, 1.0, 1.0);

    pub fn unit_axis(axis: usize) -> Vector {
        let mut unit_vector = Vector::ZERO;
        unit_vector.0[axis % 3] = 1.0;
        unit_vector
    }

    pub fn map(self, function: impl Fn(f64) -> f64) -> Vector {
        vec3(function(self[0]), function(self[1]), function(self[2]))
    }

    pub fn component_mul(self, other: Vector) -> Vector {
        vec3(self[0] * other[0], self[1] * other[1], self[2] * other[2])
    }

    pub fn dot(self, other: Vector) -> f64 {
        self[0] * other[0] + self[1] * other[1] + self[2] * other[2]
    }

    pub fn cross(self, other: Vector) -> Vector {
        let [a, b, c] = self.0;
        let [x, y, z] = other.0;
        vec3(b * z - c * y, c * x - a * z, a * y - b * x)
    }

    pub fn normalize(self) -> Vector {
        self * (1.0 / self.dot(self).sqrt())
    }

    pub fn max_norm(self) -> f64 {
        self[0].abs().max(self[1].abs()).max(self[2].abs())
    }

    pub fn mix(self, other: Vector, weight: f64) -> Vector {
        self + (other - self) * weight
    }

    /// Rodrigues' rotation: counterclockwise, seen from the tip of the unit vector `axis`.
    pub fn rotate_about(self, axis: Vector, degrees: f64) -> Vector {
        if degrees == 0.0 {
            return self;
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        self * cos + axis.cross(self) * sin + axis * (axis.dot(self) * (1.0 - cos))
    }
}

impl Index<usize> for Vector {
    type Output = f64;
    fn index(&self, axis: usize) -> &f64 {
        &self.0[axis]
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, other: Vector) -> Vector {
        vec3(self[0] + other[0], self[1] + other[1], self[2] + other[2])
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, other: Vector) -> Vector {
        vec3(self[0] - other[0], self[1] - other[1], self[2] - other[2])
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    fn mul(self, factor: f64) -> Vector {
        vec3(self[0] * factor, self[1] * factor, self[2] * factor)
    }
}

/// The command-line format, `X,Y,Z`.
impl fmt::Display for Vector {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{},{}", self[0], self[1], self[2])
    }
}
