//! `render --frames`: animated parameters, output files and aborted exports.

use crate::support::*;

#[test]
fn repaint_gif_loops_from_second_to_main_color() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let paint_options = format_set_options(&format!(
        "lighting=false duration=2 intensity=1 texture_mix=0 main_color={MAIN_COLOR} second_color={SECOND_COLOR}"
    ));
    for gradient_settings in
        ["axis=x center=50% radius=20%", "space=world center=30% radius=0", "easing=smooth radius=60%"]
    {
        sandbox.run_expecting_success(&format!(
            "render repaint -o out.gif --frames 5 --plain {paint_options} {} {}",
            format_set_options(gradient_settings),
            reference.write_and_format_options(&sandbox)
        ));
        let Gif { is_looping, frames } = read_gif(&sandbox, "out.gif");
        assert!(is_looping && frames.len() == 5 && frames.iter().all(|(_, delay)| *delay == 40));
        for (frame, color) in [(&frames[0].0, SECOND_COLOR), (&frames[4].0, MAIN_COLOR)] {
            assert_matches_reference(gradient_settings, frame, &reference, |ray| {
                reference.intersect_nearest(ray).map(|_| color).into()
            });
            assert_eq!(
                count_pixels_with_color(frame, color),
                frame.pixels().filter(|pixel| pixel[3] > 0).count(),
                "{gradient_settings}"
            );
        }
        for end_index in [0, 4] {
            assert_images_differ(gradient_settings, &frames[2].0, &frames[end_index].0);
        }
    }
}

#[test]
fn gif_quantization_stays_close_to_png() {
    let sandbox = Sandbox::new();
    let expected = sandbox.render_image("lit --size 160x90");
    sandbox.run_expecting_success("render lit --size 160x90 -o out.gif --frames 2 --fps 10");
    let (frame, delay) = &read_gif(&sandbox, "out.gif").frames[0];
    let total_error: f64 = frame.iter().zip(expected.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    assert!(*delay == 10 && total_error < 1.5 * frame.len() as f64, "delay {delay}, total error {total_error}");
}

#[test]
fn gif_delays_carry_rounding_error() {
    let sandbox = Sandbox::new();
    sandbox.run_expecting_success("render unlit --model builtin:blocks --size 8x8 -o out.gif --frames 6 --fps 30");
    let delays: Vec<_> = read_gif(&sandbox, "out.gif").frames.iter().map(|(_, delay)| *delay).collect();
    assert_eq!(delays, [3, 4, 3, 3, 4, 3]);
}

#[test]
fn only_gif_above_50_frames_per_second_warns() {
    let sandbox = Sandbox::new();
    let options = "--model builtin:blocks --size 8x8 --frames 6";
    for (arguments, rate) in [("unlit --fps 60", "requested 60"), ("repaint --set duration=0.1", "requested 60")] {
        let output = sandbox.run_expecting_status(&format!("render {arguments} {options} -o out.gif"), 0);
        assert_contains(&output.stderr, &["warning", "at most 50", rate]);
        assert!(read_gif(&sandbox, "out.gif").frames.iter().all(|(_, delay)| *delay == 2));
    }
    sandbox.run_expecting_success(&format!("render unlit {options} --fps 50 -o out.gif"));
    sandbox.run_expecting_success(&format!("render unlit {options} --fps 60 -o out.png"));
}

#[test]
fn shorter_sequence_names_and_keeps_older_frames() {
    let sandbox = Sandbox::new();
    let stale_names = ["out/a-b-0003.png", "out/a-b-0007.png", "out/a-b-10000.png"];
    for name in
        [&stale_names[..], &["out/a-b-0002.png", "out/a-b-9.png", "out/a-0009.png", "out/a-b-0009.gif"]].concat()
    {
        sandbox.write_file(name, "existing");
    }
    let arguments = "render unlit --model builtin:blocks --size 8x8 --frames 2 -o out/a-b.png";
    let stderr = sandbox.run_expecting_status(arguments, 0).stderr;
    assert!(
        stderr.contains("warning") && stderr.trim_end().ends_with(&format!(": {}", stale_names.join(", "))),
        "{stderr}"
    );
    assert_eq!(stale_names.map(|name| sandbox.read_file(name)), ["existing"; 3]);
}

#[test]
fn sweep_accepts_numbers_and_percentages() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let cut_at_fraction =
        |fraction| Cut::new(find_space_index("world"), 0, 0.0).with_fractions(&reference, [fraction, 0.1]);
    let scene = format!(
        "clip --plain --set lighting=false {} {}",
        cut_at_fraction(0.0).format_clip_options(),
        reference.write_and_format_options(&sandbox)
    );
    let [from, to] = [0.9, 0.5].map(|fraction| cut_at_fraction(fraction).offset);
    for range in ["90%..50%".into(), format!("{from}..{to}"), format!("90%..{to}")] {
        sandbox.run_expecting_success(&format!("render {scene} -o cut.png --frames 3 --sweep cut={range}"));
        assert_eq!(sandbox.list_directory(".")[..4], ["cut-0001.png", "cut-0002.png", "cut-0003.png", "scene.mtl"]);
        for (name, fraction) in sandbox.list_directory(".").iter().zip([0.9, 0.7, 0.5]) {
            let cut = cut_at_fraction(fraction);
            assert_matches_reference(&format!("{range} {name}"), &sandbox.read_image(name), &reference, |ray| {
                cut.shade(&reference, ray, None)
            });
        }
    }
}

#[test]
fn orbit_omits_end_angle_and_keeps_resolved_percentages() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    let gradient = Gradient::from_fractions(&reference, find_space_index("view"), 0, [0.3, 0.4]);
    let scene = format!(
        "unlit --plain {} --set center=30% {}",
        gradient.format_options(),
        reference.write_and_format_options(&sandbox)
    );
    sandbox.run_expecting_success(&format!("render {scene} -o turn.png --frames 3 --orbit -270"));
    for index in 0..3 {
        let eye = reference.target
            + (reference.eye - reference.target).rotate_about(Vector::unit_axis(1), -90.0 * f64::from(index));
        let reference = ReferenceScene { eye, ..reference.clone() };
        let name = format!("turn-000{}.png", index + 1);
        let color =
            |ray: &Ray| reference.intersect_nearest(ray).map(|hit| gradient.compute_color(&reference, &hit)).into();
        assert_matches_reference(&name, &sandbox.read_image(&name), &reference, color);
    }
}

#[test]
fn time_advances_at_frame_rate_and_updates_shadow_map() {
    let sandbox = Sandbox::new();
    let reference = ReferenceScene::build_car();
    sandbox.write_file(
        "melt/surface.glsl",
        "void surface(Fragment f, inout Surface s) { if (f.model.y > -time) discard; }",
    );
    let scene = format!(
        "melt --plain {} {}",
        DirectionalLight::HIGH_ELEVATION.format_options(),
        reference.write_and_format_options(&sandbox)
    );
    sandbox.run_expecting_success(&format!("render {scene} -o melt.png --frames 3 --time -0.5 --fps 2.5"));
    for (number, height) in [(1, 0.5), (2, 0.1), (3, -0.3)] {
        let cut = Cut::new(find_space_index("model"), 1, height);
        let name = format!("melt-000{number}.png");
        assert_matches_reference(&name, &sandbox.read_image(&name), &reference, |ray| {
            cut.shade(&reference, ray, Some(DirectionalLight::HIGH_ELEVATION))
        });
    }
}

/// Calls `run_case` with a GIF and a PNG output name, and asserts that it creates and changes no file.
fn assert_existing_files_preserved(run_case: impl Fn(&Sandbox, &str)) {
    for output in ["out.gif", "out.png"] {
        let sandbox = Sandbox::new();
        let shader =
            "void surface(Fragment f, inout Surface s) { while (time > 0.1 && s.metallic < 9.0) s.albedo *= 0.5; }";
        sandbox.write_file("infinite/surface.glsl", shader);
        for name in ["out.gif", "out-0001.png"] {
            sandbox.write_file(name, "existing");
        }
        run_case(&sandbox, output);
        assert_eq!(sandbox.list_directory("."), ["infinite", "out-0001.png", "out.gif"]);
        assert_eq!([sandbox.read_file("out.gif"), sandbox.read_file("out-0001.png")], ["existing"; 2]);
    }
}

#[test]
fn failed_export_preserves_existing_files() {
    assert_existing_files_preserved(|sandbox, output| {
        let arguments = format!("render infinite --model builtin:blocks --size 32x24 --frames 9 -o {output}");
        sandbox.run_expecting_error(&arguments, 1, &["loop exceeded"]);
    });
}

#[cfg(unix)]
#[test]
fn interrupted_export_preserves_existing_files() {
    use std::time::{Duration, Instant};
    for signal in ["INT", "TERM"] {
        assert_existing_files_preserved(|sandbox, output| {
            let arguments =
                format!("render unlit --model builtin:blocks --size 64x48 --frames 5000 --orbit 360 -o {output}");
            let mut child = sandbox.build_command(&arguments).stderr(std::process::Stdio::piped()).spawn().unwrap();
            let start = Instant::now();
            while sandbox.list_directory(".").len() == 3
                && child.try_wait().unwrap().is_none()
                && start.elapsed().as_secs() < 60
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            // Lets the export write some frames to temporary files.
            std::thread::sleep(Duration::from_millis(200));
            run_command(
                sandbox.build_program_command("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]),
                0,
            );
            let result = child.wait_with_output().unwrap();
            assert_eq!(result.status.code(), Some(1));
            assert_contains(&String::from_utf8_lossy(&result.stderr), &["interrupted", output]);
        });
    }
}
