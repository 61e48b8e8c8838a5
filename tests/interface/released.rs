//! The files in `tests/released` open without loss.

use crate::helpers::{
    DOOR_CAMERA, assert_names, assert_variable, create_sandbox, parse_choices, parse_parameter_row, parse_presets,
    probe_center,
};
use crate::support::{assert_close, assert_contains};
use std::path::Path;

#[test]
fn check_reads_the_answers_and_preserves_the_workspace() {
    let sandbox = create_sandbox("");
    // A new pass proves that `check` rewrites progress.toml.
    sandbox.copy_tree("stripes", "bands");
    sandbox.copy_tree("workspace/answers/unlit", "workspace/answers/folder-bands");
    let mut expected_files = sandbox.read_tree("workspace");

    for (lesson, key) in [("unlit", "unlit"), ("stripes", "folder-stripes"), ("bands", "folder-bands")] {
        let grade = sandbox.run_json(&format!("check {lesson} --workspace workspace"));
        assert_eq!(grade["result"], "passed", "{grade}");
        assert!(Path::new(grade["file"].as_str().unwrap()).ends_with(format!("answers/{key}/surface.glsl")), "{grade}");
    }

    let expected_progress = "format = 1\npassed = ['folder-bands', 'folder-stripes', 'unlit']\nhints = { unlit = 2 }";
    let actual_progress = sandbox.read_file("workspace/progress.toml");
    assert_eq!(actual_progress.parse::<toml::Table>().unwrap(), expected_progress.parse::<toml::Table>().unwrap());

    expected_files.insert("progress.toml".into(), actual_progress.into_bytes());
    let mut actual_files = sandbox.read_tree("workspace");
    // The migration only adds these files.
    for added in ["directories.toml", ".lock"] {
        assert!(actual_files.remove(Path::new(added)).is_some(), "{added} is missing");
    }
    assert_eq!(Vec::from_iter(actual_files.keys()), Vec::from_iter(expected_files.keys()));
    for (path, contents) in &expected_files {
        assert!(actual_files[path] == *contents, "`check` modified {}", path.display());
    }
    assert!(sandbox.read_file("workspace/lessons/unlit/surface.glsl").ends_with("// kept note"));
}

#[test]
fn lesson_directories_load_completely() {
    let sandbox = create_sandbox("");
    for directory in ["stripes", "workspace/lessons/unlit"] {
        let description = sandbox.run_expecting_success(&format!("lessons {directory}"));
        assert_names(parse_presets(&description), "narrow wide weight nan zero width swapped", directory);
        let expected_variants = "lesson full_width no_brackets off_center sign_by_division smoothstep swapped \
                                 unclamped zero_radius between_ends tiny_radius";
        assert_names(parse_choices(&description, "variant").split('|'), expected_variants, directory);
        for (name, default) in
            [("axis", "z"), ("space", "rest"), ("center", "50%"), ("radius", "20%"), ("lighting", "false")]
        {
            assert_eq!(parse_parameter_row(&description, name)[1], default, "{directory}: {name}");
        }
        assert_contains(&description, &["](preset:", "Work out the gradient's `weight`"]);
    }
}

#[test]
fn the_lesson_directory_renders_and_applies_presets() {
    let sandbox = create_sandbox("");
    let scene = format!("stripes --model blocks.obj {DOOR_CAMERA}");
    // The probed point is 0.3 above the center, and the model's length is 4.
    for (options, expected_weight) in [("", 0.6875), ("--preset narrow", 1.0), ("--preset wide", 0.575)] {
        assert_variable(&probe_center(&sandbox, &format!("{scene} {options}")), "weight", &[expected_weight]);
    }
    let [narrow, wide] =
        ["narrow", "wide"].map(|preset| sandbox.render_png(&format!("{scene} --size 32x32 --plain --preset {preset}")));
    assert!(narrow.starts_with(b"\x89PNG") && narrow != wide, "the presets must render different PNG files");
}

#[test]
fn the_lesson_directory_diagnoses_a_known_mistake() {
    let sandbox = create_sandbox("");
    let output = sandbox.run_expecting_status("check stripes stripes/exercise/wrong/full_width.glsl --format json", 1);
    let grade = &output.parse_json_lines()[0];
    assert_eq!(grade["trap"], "full_width");
    assert_contains(grade["diagnosis"].as_str().unwrap(), &["This takes the radius for the blend's full width"]);
}

#[test]
fn the_rig_keeps_its_pivot_parent_hinge_and_angle() {
    let sandbox = create_sandbox("[presets.open]\nswing = 1");
    for (options, expected_min) in [
        ("--space object", [-0.03, -0.3, -1.2]),
        ("--turn body=180", [-0.08, 0.1, 0.8]),
        ("--turn door=90", [0.05, 0.1, -0.83]),
    ] {
        let report = sandbox.run_json(&format!("extents blocks.obj {options}"));
        assert_eq!(report["parts"][2]["name"], "door");
        assert_close(&report["parts"][2]["min"], &expected_min, 1e-5);
    }
    let fragment = probe_center(&sandbox, &format!("echo --model blocks.obj --preset open {DOOR_CAMERA}"));
    assert_variable(&fragment, "part_x_axis", &[0.5, 0.0, 0.866]);
}
