//! Applies a preset's model, camera, parameter values and motion to a scene.

use super::{LoadedModel, Scene, find_open_joint_angles};
use crate::lesson::{Preset, PresetMotion};
use crate::space::{Camera, Vector};
use anyhow::Result;

impl Scene {
    /// Resets the parameters to the lesson's defaults, then applies `preset`.
    pub fn apply_preset(&mut self, preset: &Preset) -> Result<()> {
        self.apply_preset_state(preset)?;
        self.apply_motion(&preset.motion);
        Ok(())
    }

    /// Applies all of `preset` except its motion.
    pub fn apply_preset_state(&mut self, preset: &Preset) -> Result<()> {
        let loaded_model = match &preset.model {
            Some(source) if *source == self.active_model.source => self.active_model.clone(),
            Some(source) if *source != self.user_model.source => LoadedModel::load_builtin(source.clone())?,
            _ => self.user_model.clone(),
        };
        self.set_active_model(loaded_model);
        self.reset_values();
        self.state.camera =
            preset.yaw_pitch.map_or(self.lesson.camera, |[yaw, pitch]| Camera::default().with_yaw_pitch(yaw, pitch));
        self.fit_camera_to_motion(&preset.motion);
        for (name, setting) in &preset.settings {
            self.store_setting(name, setting.clone());
        }
        self.set_comparison(preset.comparison.clone());
        self.visualized_variable = preset.visualized_variable.clone();
        self.state.time = preset.time;
        self.is_playing = preset.is_playing;
        Ok(())
    }

    /// Fits the start and end poses of `motion`. Moving the camera later would change view and screen coordinates.
    pub fn fit_camera_to_motion(&mut self, motion: &PresetMotion) {
        let mut end_scene = self.clone();
        end_scene.apply_motion(motion);
        self.fit_camera_to_bounds(self.compute_world_bounds().union(end_scene.compute_world_bounds()));
    }

    /// Applies `motion` relative to the current pose and camera. Resolved percentages keep their values.
    pub fn apply_motion(&mut self, motion: &PresetMotion) {
        let max_dimension = self.compute_rest_size().max();
        let transform = &mut self.state.pose.transform;
        transform.position += motion.translation.map_or(Vector::zeros(), Vector::from) * max_dimension;
        transform.rotation += motion.rotation.map_or(Vector::zeros(), Vector::from);
        transform.scale.component_mul_assign(&motion.scale.map_or(Vector::repeat(1.0), Vector::from));
        if motion.door_open_fraction != 0.0 {
            self.state.pose.joint_angles.extend(
                find_open_joint_angles(&self.active_model.model)
                    .into_iter()
                    .map(|(part_index, open_degrees)| (part_index, open_degrees * motion.door_open_fraction)),
            );
        }
        if motion.orbit_degrees != 0.0 {
            self.orbit_camera(motion.orbit_degrees, 0.0);
        }
    }
}
