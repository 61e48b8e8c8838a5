//! Camera control: orbiting, and fitting to a bounding box until the user zooms or pans.

use super::Scene;
use crate::frame::PosedModel;
use crate::space::{Bounds, Camera, Space, Vector};

impl Scene {
    pub fn compute_world_bounds(&self) -> Bounds {
        PosedModel::new(self.model(), &self.state).world_bounds
    }

    /// The size of the model's bounding box in rest space.
    pub fn compute_rest_size(&self) -> Vector {
        PosedModel::new(self.model(), &self.state).compute_bounds(Space::Rest).size()
    }

    /// Fits the camera to the model, keeping the view direction.
    pub fn fit_camera(&mut self) {
        self.fit_camera_to_bounds(self.compute_world_bounds());
    }

    pub fn fit_camera_to_bounds(&mut self, bounds: Bounds) {
        self.auto_fit_bounds = Some(bounds);
        self.refit_camera();
    }

    pub(super) fn refit_camera(&mut self) {
        if let Some(bounds) = &self.auto_fit_bounds {
            self.state.camera = self.state.camera.fitted_to(bounds, self.build_view_state(0).aspect_ratio());
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if size != self.state.size {
            self.state.size = size;
            self.refit_camera();
        }
    }

    pub fn orbit_camera(&mut self, yaw: f64, pitch: f64) {
        self.state.camera = self.state.camera.orbited(yaw, pitch);
    }

    /// Sets the camera, and disables automatic fitting.
    pub fn set_camera(&mut self, camera: Camera) {
        self.state.camera = camera;
        self.auto_fit_bounds = None;
    }
}
