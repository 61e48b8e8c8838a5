//! Perspective orbit camera: view and projection matrices, orbit, pan, zoom and fit to bounds.

use super::bounds::Bounds;
use super::matrix::{Matrix, Point, Vector};

/// A perspective camera in world space, with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Point,
    pub target: Point,
    /// Vertical field of view, in degrees.
    pub fov: f64,
}

/// Keeps the view direction away from the poles, where the right vector is undefined.
const MAX_PITCH_DEGREES: f64 = 89.0;

impl Default for Camera {
    /// A three-quarter view of the origin.
    fn default() -> Self {
        Camera { eye: Point::new(0.0, 0.0, 1.0), target: Point::origin(), fov: 30.0 }.with_yaw_pitch(52.0, 17.0)
    }
}

impl Camera {
    pub fn distance(&self) -> f64 {
        (self.eye - self.target).norm()
    }

    /// The orthonormal basis: right, up and back (toward the eye).
    pub fn axes(&self) -> [Vector; 3] {
        let back = (self.eye - self.target).try_normalize(0.0).unwrap_or(Vector::z());
        let right = Vector::y().cross(&back).try_normalize(1e-12).unwrap_or(Vector::x());
        [right, back.cross(&right), back]
    }

    pub fn world_to_view(&self) -> Matrix {
        let rotation = nalgebra::Matrix3::from_columns(&self.axes()).transpose();
        rotation.to_homogeneous() * Matrix::new_translation(&-self.eye.coords)
    }

    /// The perspective projection, with near and far planes that enclose `scene`.
    pub fn view_to_clip(&self, aspect: f64, scene: &Bounds) -> Matrix {
        let radius = scene.radius();
        let distance = (scene.center() - self.eye).norm();
        // The margin covers the ground plane, the overlays and vertex displacement.
        let far = distance + 4.0 * radius;
        let near = ((distance - 2.0 * radius) / 4.0).max(radius / 100.0);
        let focal_length = 1.0 / self.tan_half_fov();
        let mut matrix =
            Matrix::from_diagonal(&[focal_length / aspect, focal_length, (far + near) / (near - far), 0.0].into());
        matrix.m34 = 2.0 * far * near / (near - far);
        matrix.m43 = -1.0;
        matrix
    }

    /// The angle about Y from +Z to the eye, in degrees.
    pub fn yaw(&self) -> f64 {
        let back = self.axes()[2];
        back.x.atan2(back.z).to_degrees()
    }

    /// Half the height of the view frustum at unit distance from the eye.
    pub fn tan_half_fov(&self) -> f64 {
        (self.fov.to_radians() / 2.0).tan()
    }

    /// Positions the eye `yaw` degrees about Y from +Z and `pitch` degrees above the target, at the same distance.
    #[must_use]
    pub fn with_yaw_pitch(self, yaw: f64, pitch: f64) -> Camera {
        let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
        let back = Vector::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        Camera { eye: self.target + back * self.distance(), ..self }
    }

    #[must_use]
    pub fn orbited(self, yaw: f64, pitch: f64) -> Camera {
        let back = self.axes()[2];
        let current_pitch = back.y.clamp(-1.0, 1.0).asin().to_degrees();
        let max_pitch = MAX_PITCH_DEGREES.max(current_pitch.abs());
        self.with_yaw_pitch(self.yaw() + yaw, (current_pitch + pitch).clamp(-max_pitch, max_pitch))
    }

    /// Translates the eye and target by `right` and `up`, in fractions of the frustum height at the target.
    #[must_use]
    pub fn panned(self, right: f64, up: f64) -> Camera {
        let axes = self.axes();
        let translation = (axes[0] * right + axes[1] * up) * 2.0 * self.tan_half_fov() * self.distance();
        Camera { eye: self.eye + translation, target: self.target + translation, ..self }
    }

    #[must_use]
    pub fn zoomed(self, factor: f64) -> Camera {
        Camera { eye: self.target + (self.eye - self.target) * factor, ..self }
    }

    /// Preserves the view direction, and moves to the minimum distance at which the frustum contains `scene`.
    #[must_use]
    pub fn fitted_to(self, scene: &Bounds, aspect: f64) -> Camera {
        let [right, up, back] = self.axes();
        let slope = self.tan_half_fov() * 0.94;
        let offsets = scene.corners().map(|corner| corner - scene.center());
        // The eye distance at which every corner is inside the frustum plane in `direction`.
        let compute_fit_distance = |direction: Vector, slope: f64| {
            offsets.iter().map(|offset| offset.dot(&back) + offset.dot(&direction) / slope).fold(f64::MIN, f64::max)
        };
        let top_distance = compute_fit_distance(up, slope);
        let bottom_distance = compute_fit_distance(-up, slope);
        let horizontal_distance =
            compute_fit_distance(right, slope * aspect).max(compute_fit_distance(-right, slope * aspect));
        // Perspective enlarges the near bottom corner, so lower the target until that corner is visible.
        let vertical_distance = (top_distance + bottom_distance) / 2.0;
        let target_drop =
            (bottom_distance - vertical_distance.max(horizontal_distance)).max(0.0) * slope * up.y.max(0.0);
        let distance = (top_distance + target_drop * up.y / slope)
            .max(bottom_distance - target_drop * up.y / slope)
            .max(horizontal_distance)
            + target_drop * back.y;
        let target = scene.center() - Vector::y() * target_drop;
        Camera { eye: target + back * distance.max(1.5 * scene.radius()), target, ..self }
    }
}
