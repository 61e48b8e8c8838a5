//! Presets, their transitions, and the time of a playing lesson.

use crate::harness::{TestSession, build_flat_shader, create_lesson};
use crate::support::{Sandbox, assert_contains};
use approx::assert_abs_diff_eq;
use glassroom::scene::SceneEdit;
use glassroom::session::{Command, Event};
use std::time::Duration;

fn start_session(sandbox: &Sandbox) -> TestSession {
    let source = format!("uniform float duration = 1.0;\n{}", build_flat_shader("vec3(time / duration)"));
    create_lesson(sandbox, "timed", &source, "[presets.rotated]\nset = { duration = 3 }\nrotation = [0, 64, 0]\n");
    TestSession::start(sandbox, Some("timed"))
}

#[test]
fn preset_sets_values_at_once_and_eases_its_motion() {
    let sandbox = Sandbox::new();
    let mut session = start_session(&sandbox);
    session.execute(Command::ApplyPreset("rotated".into()));
    assert_eq!((session.active_preset(), session.scene().duration()), (Some("rotated"), Some(3.0)));
    // 64 times smoothstep, at each quarter of the 1.1 s.
    for expected_degrees in [10.0, 32.0, 54.0, 64.0, 64.0] {
        session.run_frame_after(Duration::from_millis(275));
        assert_abs_diff_eq!(session.scene().state.pose.transform.rotation.y, expected_degrees, epsilon = 1e-6);
    }

    session.run_command(Command::ResetScene);
    assert_eq!((session.active_preset(), session.scene().duration()), (None, Some(1.0)));
    assert_eq!(session.scene().state.pose, Default::default());
}

#[test]
fn click_skips_transition() {
    let sandbox = Sandbox::new();
    let mut session = start_session(&sandbox);
    session.execute(Command::ApplyPreset("rotated".into()));
    session.begin_frame(true);
    assert_eq!(session.scene().state.pose.transform.rotation.y, 64.0);
}

#[test]
fn unknown_preset_is_reported() {
    let sandbox = Sandbox::new();
    let mut session = start_session(&sandbox);
    session.execute(Command::ApplyPreset("missing".into()));
    assert_contains(&session.join_notifications(), &["`missing`", "rotated"]);
    assert_eq!(session.active_preset(), None);
}

#[test]
fn playing_time_follows_clock_and_wraps_after_pause() {
    let sandbox = Sandbox::new();
    let mut session = start_session(&sandbox);
    session.execute(SceneEdit::SetPlaying(true).into());
    for expected_seconds in [0.0, 0.4, 0.8, 1.2, 0.0] {
        assert!(!session.take_events().contains(&Event::LoopRestarted));
        session.run_frame_after(Duration::from_millis(400));
        assert_abs_diff_eq!(session.scene().state.time, expected_seconds, epsilon = 1e-9);
    }
    assert_eq!(session.take_events(), [Event::LoopRestarted]);
}
