//! Advances a playing lesson's time, and the eased transition that follows a preset.

use crate::frame::Pose;
use crate::lesson::PresetMotion;
use crate::scene::Scene;
use crate::space::Camera;
use std::time::{Duration, Instant};

const PRESET_TRANSITION_DURATION: Duration = Duration::from_millis(1100);
/// A looping lesson holds its last frame for this long.
const LOOP_PAUSE_SECONDS: f64 = 0.5;
/// A stalled frame advances the time by no more than this.
const MAX_STEP_SECONDS: f64 = 0.5;

pub struct Playback {
    pub last_frame_time: Instant,
    was_playing: bool,
    transition: Option<PresetTransition>,
}

struct PresetTransition {
    start_pose: Pose,
    start_camera: Camera,
    motion: PresetMotion,
    start_time: Instant,
}

impl Playback {
    pub fn new(now: Instant) -> Playback {
        Playback { last_frame_time: now, was_playing: false, transition: None }
    }

    pub fn has_transition(&self) -> bool {
        self.transition.is_some()
    }

    pub fn start_transition(&mut self, scene: &Scene, motion: &PresetMotion, now: Instant) {
        self.transition = (*motion != PresetMotion::default()).then(|| PresetTransition {
            start_pose: scene.state.pose.clone(),
            start_camera: scene.state.camera,
            motion: motion.clone(),
            start_time: now,
        });
    }

    pub fn cancel_transition(&mut self) {
        self.transition = None;
    }

    /// Returns whether the time wrapped to zero.
    pub fn advance_time(&mut self, scene: &mut Scene, now: Instant) -> bool {
        let elapsed = now - std::mem::replace(&mut self.last_frame_time, now);
        // The interval before the first playing frame was spent paused.
        let was_playing = std::mem::replace(&mut self.was_playing, scene.is_playing);
        if !was_playing || !scene.is_playing {
            return false;
        }
        scene.state.time += elapsed.as_secs_f64().min(MAX_STEP_SECONDS);
        let has_wrapped = scene.duration().is_some_and(|duration| scene.state.time > duration + LOOP_PAUSE_SECONDS);
        if has_wrapped {
            scene.state.time = 0.0;
        }
        has_wrapped
    }

    pub fn advance_transition(&mut self, scene: &mut Scene, now: Instant, skips_to_end: bool) {
        let Some(transition) = &self.transition else { return };
        let elapsed_fraction = (now - transition.start_time).div_duration_f64(PRESET_TRANSITION_DURATION);
        let fraction = if skips_to_end { 1.0 } else { elapsed_fraction.min(1.0) };
        let smoothstep = fraction * fraction * (3.0 - 2.0 * fraction);
        scene.state.pose = transition.start_pose.clone();
        scene.state.camera = transition.start_camera;
        scene.apply_motion(&transition.motion.scaled_by(smoothstep));
        self.transition.take_if(|_| fraction == 1.0);
    }
}
