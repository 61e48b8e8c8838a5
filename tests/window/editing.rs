//! Shader edits from the built-in editor, and hot reload from an external one.

use crate::screenshot::*;
use crate::virtual_display::{VirtualDisplay, wait_until};
use std::fs;
use std::time::{Duration, Instant};

const ERROR_TEXT_COLOR: [u8; 3] = [0xff, 0x8f, 0x8f];
const GREEN: [u8; 3] = [0, 255, 0];

/// Saves atomically, as many editors do: writes a temporary file, then renames it.
pub fn save_by_rename(display: &VirtualDisplay, path: &str, albedo: &str) {
    let source = format!("void surface(Fragment f, inout Surface s) {{\n    s.albedo = {albedo};\n}}\n");
    display.sandbox.write_file("saving.tmp", source);
    fs::rename(display.sandbox.resolve_path("saving.tmp"), display.sandbox.resolve_path(path)).unwrap();
}

pub fn create_user_lesson(display: &VirtualDisplay) {
    display.sandbox.write_file("custom/lesson.toml", "[defaults]\nlighting = false\n");
    save_by_rename(display, "custom/surface.glsl", "vec3(1, 0, 1)");
}

#[test]
fn compile_error_keeps_last_valid_image() {
    let display = VirtualDisplay::new();
    create_user_lesson(&display);
    let window = display.open_window("glassroom --lesson custom");
    let valid_screen = window.wait_until_idle();
    assert!(
        count_matching_pixels(&valid_screen, VIEWPORT_REGION, [255, 0, 255]) > 10_000
            && count_matching_pixels(&valid_screen, EDITOR_REGION, ERROR_TEXT_COLOR) == 0
    );

    save_by_rename(&display, "custom/surface.glsl", "lerp(0, 1, 2)");
    window.wait_for_screen("the error", |screen| count_matching_pixels(screen, EDITOR_REGION, ERROR_TEXT_COLOR) > 20);
    assert_eq!(count_changed_pixels(&valid_screen, &window.wait_until_idle(), VIEWPORT_REGION), 0);

    save_by_rename(&display, "custom/surface.glsl", "vec3(0, 1, 0)");
    window.wait_for_screen("green, and no error", |screen| {
        count_matching_pixels(screen, VIEWPORT_REGION, GREEN) > 10_000
            && count_matching_pixels(screen, EDITOR_REGION, ERROR_TEXT_COLOR) == 0
    });
}

#[test]
fn typed_source_survives_kill() {
    const TYPED_SOURCE: &str = "void surface(Fragment f, inout Surface s) { s.albedo = vec3(0, 1, 0); }";
    let display = VirtualDisplay::new();
    let window = display.open_window("glassroom --lesson unlit");
    window.send_input("key Return");
    window.wait_until_idle();
    window.send_input(&format!("key ctrl+a type '{TYPED_SOURCE}'"));
    let path = display.sandbox.workspace_directory().join("lessons/unlit/surface.glsl");
    wait_until("the text to be saved", || fs::read_to_string(&path).ok().filter(|text| text == TYPED_SOURCE));
    drop(window);

    let window = display.open_window("glassroom");
    window.wait_for_lesson("unlit");
    window.wait_for_screen("the typed shader", |screen| count_matching_pixels(screen, VIEWPORT_REGION, GREEN) > 10_000);
    drop(window);

    // `--lesson` opens the built-in version, and leaves the user's copy unchanged.
    assert!(
        count_matching_pixels(
            &display.open_window("glassroom --lesson unlit").wait_until_idle(),
            VIEWPORT_REGION,
            MAIN_COLOR
        ) > 1000
    );
    assert_eq!(fs::read_to_string(path).unwrap(), TYPED_SOURCE);
}

#[test]
fn missing_home_directory_warns_that_edits_are_not_saved() {
    let display = VirtualDisplay::new();
    let window = display.open_window(
        "env -u GLASSROOM_WORKSPACE -u XDG_DATA_HOME HOME=/dev/null/home glassroom --lesson extents 2>stderr.txt",
    );
    window.send_input("key Page_Down");
    window.wait_for_lesson("axis");
    assert!(count_matching_pixels(&window.wait_until_idle(), VIEWPORT_REGION, MAIN_COLOR) > 1000);
    assert!(display.sandbox.read_file("stderr.txt").contains("Edits cannot be saved"));
}

#[test]
fn slow_shader_keeps_window_responsive() {
    const SLOW_SOURCE: &str = "void surface(Fragment f, inout Surface s) {
        vec3 sum = f.model;
        for (int i = 0; i < 29000; i++) sum = sin(sum * 1.7 + cos(sum.yzx + float(i)));
        s.albedo = sum;
    }";
    let display = VirtualDisplay::new();
    create_user_lesson(&display);
    let window = display.open_window("glassroom --lesson custom");
    let valid_screen = window.wait_until_idle();

    display.sandbox.write_file("custom/surface.glsl", SLOW_SOURCE);
    window.wait_for_screen("the error", |screen| count_matching_pixels(screen, EDITOR_REGION, ERROR_TEXT_COLOR) > 20);
    assert_eq!(count_changed_pixels(&valid_screen, &window.wait_until_idle(), VIEWPORT_REGION), 0);

    let save_time = Instant::now();
    save_by_rename(&display, "custom/surface.glsl", "vec3(0, 1, 0)");
    window.wait_for_screen("green", |screen| count_matching_pixels(screen, VIEWPORT_REGION, GREEN) > 10_000);
    assert!(save_time.elapsed() < Duration::from_secs(10), "the next edit took {:?}", save_time.elapsed());
}
