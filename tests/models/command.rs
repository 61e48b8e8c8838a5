//! The `glassroom extents` command.

use crate::samples::make_obj_box;
use crate::support::{RunOutput, Sandbox};
use serde_json::{Value, json};

use unicode_width::UnicodeWidthStr;

/// Runs `extents` in a sandbox whose `a.obj` has one box per entry of `part_names`.
fn run_extents(part_names: &[&str], arguments: &str) -> RunOutput {
    let sandbox = Sandbox::new();
    sandbox.write_file(
        "a.obj",
        part_names.iter().map(|name| make_obj_box(name, [1.0, 0.0, 0.0], [3.0, 1.0, 0.5])).collect::<String>(),
    );
    sandbox
        .write_file("survey.obj", make_obj_box("plot", [512345.678, 5412345.123, 0.0], [512345.878, 5412345.224, 1.0]));
    sandbox.run_unchecked(&format!("extents {arguments}"))
}

fn get_json_bounds(arguments: &str) -> [Value; 2] {
    let report: Value =
        serde_json::from_str(&run_extents(&["door"], &format!("--format json {arguments}")).stdout).unwrap();
    [report["min"].clone(), report["max"].clone()]
}

#[test]
fn json_matches_documented_schema() {
    let RunOutput { status, stdout, stderr } = run_extents(&["door"], "a.obj --format json");
    let part = json!({"name": "door", "min": [1, 0, 0], "max": [3, 1, 0.5], "triangles": 12});
    let expected = json!({"file": "a.obj", "space": "model", "min": [1, 0, 0], "max": [3, 1, 0.5], "triangles": 12, "parts": [part]});
    assert_eq!((status, serde_json::from_str::<Value>(&stdout).unwrap(), &stderr[..]), (0, expected, ""));
}

#[test]
fn options_pose_and_transform_model() {
    assert_eq!(get_json_bounds("a.obj --unity"), [json!([-3, 0, 0]), json!([-1, 1, 0.5])]);
    assert_eq!(get_json_bounds("a.obj --turn door=-90"), [json!([-0.5, 0, 1]), json!([0, 1, 3])]);
    assert_eq!(
        get_json_bounds("a.obj --space object --pivots center"),
        [json!([-1, -0.5, -0.25]), json!([1, 0.5, 0.25])]
    );
    let world_arguments = "--scale -1,2,2 --rotation -90,0,0 --position -10,0,0 --space world a.obj";
    assert_eq!(get_json_bounds(world_arguments), [json!([-13, 0, -2]), json!([-11, 1, 0])]);
}

#[test]
fn default_model_is_car() {
    let RunOutput { status, stdout, .. } = run_extents(&[], "");
    assert!(status == 0 && stdout.contains("car.obj") && stdout.contains("door_left"), "{stdout}");
}

#[test]
fn load_error_does_not_skip_other_files() {
    let RunOutput { status, stdout, stderr } = run_extents(&["door"], "missing.obj a.obj survey.obj --format csv");
    assert!(status == 1 && stderr.contains("missing.obj") && stderr.lines().count() == 1, "{stderr}");
    let files: Vec<_> = stdout.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(files, ["file", "a.obj", "a.obj", "survey.obj", "survey.obj"]);
}

#[test]
fn invalid_arguments_print_hint() {
    for (arguments, status, hint) in [
        ("a.obj --turn dor=3", 1, "the parts are door"),
        ("builtin:van", 1, "car, overlap"),
        ("a.obj --turn door", 2, "PART=DEGREES"),
        ("a.obj --position 1,2", 2, "3 numbers"),
        ("a.obj --scale 1,nan,1", 2, "finite"),
        ("a.obj --encoding klingon", 2, "shift_jis"),
        ("a.obj --position 1,2,3", 0, "--space world"),
    ] {
        let output = run_extents(&["door"], arguments);
        assert!(output.status == status && output.stderr.contains(hint), "{arguments}: {}", output.stderr);
    }
}

#[test]
fn survey_coordinates_keep_millimeter_precision() {
    for format in ["table", "json", "csv"] {
        let stdout = run_extents(&[], &format!("survey.obj --format {format}")).stdout;
        assert!(stdout.contains("5412345.123") && stdout.contains("5412345.224"), "{stdout}");
    }
}

#[test]
fn part_names_are_escaped() {
    let part_names = ["=SUM(1,\"2\")", "red\x1b[31m\u{9b}", "车门"];
    let [table, csv, json] =
        ["table", "csv", "json"].map(|format| run_extents(&part_names, &format!("a.obj --format {format}")).stdout);
    assert!([&table, &csv, &json].iter().all(|stdout| !stdout.contains(['\x1b', '\u{9b}'])));
    let widths: Vec<usize> = table.lines().skip(1).map(UnicodeWidthStr::width).collect();
    assert_eq!(widths, [widths[0]; 5]);
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!([&rows[1][2], &rows[3][2]], ["'=SUM(1,\"2\")", "车门"]);
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["parts"][1]["name"], part_names[1]);
}
