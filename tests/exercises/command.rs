//! `glassroom check`, on a workspace and on batches of answer files.

use crate::harness::{RunOutput, Sandbox, assert_contains, find_variable};
use crate::support::{format_surface, load_lesson, read_reference_answer};
use glassroom::course::{LearnerProgress, PROGRESS_FILE_STEM};
use glassroom::lesson::STARTER_FILE;
use glassroom::text::format_vector;
use glassroom::workspace::Workspace;

use std::fs;

fn read_passed_lessons(sandbox: &Sandbox) -> Vec<String> {
    let (progress, _) =
        Workspace::open(Some(sandbox.workspace_directory())).load_state::<LearnerProgress>(PROGRESS_FILE_STEM);
    progress.passed.into_iter().collect()
}

/// The value of `key` in each JSON line of stdout, with "" for null.
fn extract_column(output: &RunOutput, key: &str) -> Vec<String> {
    output.parse_json_lines().iter().map(|grade| grade[key].as_str().unwrap_or_default().into()).collect()
}

fn read_lesson_file(lesson: &str, file: &str) -> String {
    load_lesson(lesson).files.read(file).unwrap()
}

#[test]
fn invalid_files_do_not_abort_batch() {
    let sandbox = Sandbox::new();
    let correct_answer = read_reference_answer(&load_lesson("unlit"));
    sandbox.write_file("typo.glsl", correct_answer.replace("d = coordinate", "d = coordinat"));
    sandbox.write_file(
        "endless.glsl",
        correct_answer.replace("s.albedo =", "while (radius >= 0.0) weight *= 0.5; s.albedo ="),
    );
    sandbox.write_file("empty.glsl", "");
    sandbox.write_file("binary.glsl", [0x89, b'P', b'N', b'G', 0, 0xff, 0xfe, 1]);
    sandbox.write_file("directory.glsl/inside.glsl", &correct_answer);
    sandbox.write_file("vertex.glsl", read_reference_answer(&load_lesson("axis")));
    sandbox.write_file("copied.glsl", format!("#include \"surface.glsl\"\n{correct_answer}"));
    sandbox.write_file("renamed.glsl", correct_answer.replace("radius", "width"));
    sandbox.write_file("mistake.glsl", read_lesson_file("unlit", "exercise/wrong/full_width.glsl"));
    sandbox.write_file(
        "张 三.glsl",
        format!("\u{feff}#version 330 core\r\n// 渐变\r\n{}", correct_answer.replace('\n', "\r\n")),
    );
    let expected = [
        ("typo.glsl", "broken", "typo.glsl:12:"),
        ("endless.glsl", "broken", "endless.glsl:18: loop exceeded 30000 iterations"),
        ("empty.glsl", "broken", "the answer is empty"),
        ("binary.glsl", "broken", "binary.glsl"),
        ("missing.glsl", "unreadable", "missing.glsl"),
        ("directory.glsl", "unreadable", "directory.glsl"),
        ("vertex.glsl", "broken", "the answer is a vertex stage"),
        ("copied.glsl", "broken", "may not include the lesson's own solutions"),
        ("renamed.glsl", "wrong", "lacks `uniform float radius;`. Nothing sets its `width`."),
        ("mistake.glsl", "wrong", "full width"),
        ("张 三.glsl", "passed", ""),
    ];
    let files = shlex::try_join(expected.map(|(file, ..)| file)).unwrap();

    let output = sandbox.run_unchecked(&format!("check unlit {files} --format json"));
    assert_eq!((output.status, output.parse_json_lines().len()), (1, expected.len()), "{}", output.stderr);
    for (grade, (file, result, message)) in output.parse_json_lines().iter().zip(expected) {
        assert!(grade["file"] == file && grade["lesson"] == "unlit" && grade["result"] == result, "{grade}");
        assert_eq!(grade["passed"], result == "passed");
        assert!(grade["message"].as_str().unwrap().contains(message), "{grade}");
        assert_eq!(grade["probe"].is_string(), result == "wrong");
    }
    let known_mistake = &output.parse_json_lines()[9];
    assert!(
        known_mistake["trap"] == "full_width" && known_mistake["diagnosis"] == known_mistake["message"],
        "{known_mistake}"
    );

    let table = sandbox.run_unchecked(&format!("check unlit {files}")).stdout;
    assert_eq!(table.lines().count(), expected.len());
    for (line, (file, result, _)) in table.lines().zip(expected) {
        assert!(line.starts_with(&format!("{file}: {result}")), "{line}");
    }
    assert!(read_passed_lessons(&sandbox).is_empty(), "grading files must not update the workspace's progress");
}

#[test]
fn large_batch_is_reported_in_argument_order() {
    let sandbox = Sandbox::new();
    let answer_kinds = [("right/branches", ""), ("wrong/normal", "normal"), ("starter", "starter")];
    let answers: Vec<_> = (0..23).map(|index| (format!("{index}.glsl"), answer_kinds[index % 3])).collect();
    for (file, (answer_path, _)) in &answers {
        sandbox.write_file(file, read_lesson_file("axis", &format!("exercise/{answer_path}.glsl")));
    }
    let (files, known_mistakes): (Vec<&str>, Vec<&str>) =
        answers.iter().map(|(file, (_, known_mistake))| (file.as_str(), *known_mistake)).unzip();

    let output = sandbox.run_unchecked(&format!("check axis {} --format json", files.join(" ")));
    assert_eq!(extract_column(&output, "file"), files);
    assert_eq!(extract_column(&output, "trap"), known_mistakes);
}

#[test]
fn exit_status_distinguishes_pass_failure_and_usage_error() {
    let sandbox = Sandbox::new();
    sandbox.write_file("right.glsl", read_reference_answer(&load_lesson("axis")));
    sandbox.write_file("wrong.glsl", read_lesson_file("axis", STARTER_FILE));
    sandbox.write_file("given.glsl", read_lesson_file("axis", "surface.glsl"));
    for (arguments, status) in [
        ("check axis given.glsl", 1),
        ("check 2 right.glsl", 0),
        ("check axis wrong.glsl right.glsl", 1),
        ("check axes right.glsl", 2),
        ("check right.glsl", 2),
        ("check axis wrong.glsl --picture difference.txt", 2),
    ] {
        let output = sandbox.run_unchecked(arguments);
        assert_eq!(
            (output.status, output.stderr.starts_with("error: ")),
            (status, status == 2),
            "{arguments}: {}",
            output.stderr
        );
    }
}

#[test]
fn mismatch_provides_difference_image_and_probe_command() {
    let sandbox = Sandbox::new();
    sandbox.write_file("swapped.glsl", read_lesson_file("unlit", "exercise/wrong/swapped.glsl"));
    sandbox.write_file("right.glsl", read_reference_answer(&load_lesson("unlit")));
    let output = sandbox.run_unchecked("check unlit swapped.glsl --picture comparison.png --format json");

    let comparison = image::open(sandbox.resolve_path("comparison.png")).unwrap().to_rgb8();
    let panel_width = comparison.width() / 3;
    let differing = comparison
        .enumerate_pixels()
        .filter(|&(x, y, actual)| x < panel_width && actual != &comparison[(x + panel_width, y)]);
    let highlighted: Vec<bool> = differing.map(|(x, y, _)| comparison[(x + 2 * panel_width, y)][0] == 255).collect();
    let fraction =
        highlighted.iter().filter(|&&is_highlighted| is_highlighted).count() as f64 / highlighted.len() as f64;
    assert!(
        highlighted.len() > 1000 && fraction > 0.8,
        "{fraction} of {} differing pixels are highlighted",
        highlighted.len()
    );

    let probe = extract_column(&output, "probe")[0].replacen("glassroom ", "", 1) + " --format json";
    let [actual, expected] =
        [probe.clone(), probe.replace("swapped.glsl", "right.glsl")].map(|arguments| sandbox.run_unchecked(&arguments));
    assert_eq!((actual.status, expected.status), (0, 0), "{}", actual.stderr);
    assert_ne!(actual.parse_json_lines()[0]["color"], expected.parse_json_lines()[0]["color"], "{}", actual.stdout);
}

#[test]
fn check_without_files_grades_workspace_and_saves_progress() {
    let sandbox = Sandbox::new();
    let initial = sandbox.run_unchecked("check");
    assert_eq!((initial.status, initial.stdout.matches("not started").count()), (0, 9));
    assert!(initial.stdout.ends_with("0 of 9 exercises passed\n"), "{}", initial.stdout);

    sandbox.write_file(
        sandbox.workspace_directory().join("answers/axis/vertex.glsl"),
        read_reference_answer(&load_lesson("axis")),
    );
    sandbox.write_file(
        sandbox.workspace_directory().join("answers/lit/surface.glsl"),
        read_lesson_file("lit", "exercise/wrong/roughness.glsl"),
    );
    let output = sandbox.run_unchecked("check");
    let rows: Vec<&str> = output.stdout.lines().collect();
    assert!(rows[1].contains("passed") && rows[4].contains("roughness"), "{}", output.stdout);
    assert_eq!((output.status, rows.last()), (1, Some(&"1 of 9 exercises passed")));
    assert_eq!(read_passed_lessons(&sandbox), ["axis"]);

    let single_lesson = sandbox.run_unchecked("check axis --format json");
    assert_eq!((single_lesson.status, extract_column(&single_lesson, "result")), (0, vec!["passed".into()]));
}

#[test]
fn lesson_directory_is_graded_against_its_own_files() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_unchecked("new stripes --from axis").status, 0);
    let format_stripes_shader = |coordinate: &str| {
        format!(
            "uniform float count = 4.0; // @range(1, 8)\nuniform bool bold = false;\n\
             void surface(Fragment f, inout Surface s) {{ \
             s.albedo = vec3(sin({coordinate} * count)) * (bold ? 2 : 1); }}"
        )
    };
    sandbox.write_file("copy.glsl", read_lesson_file("axis", "exercise/wrong/normal.glsl"));
    assert_eq!(extract_column(&sandbox.run_unchecked("check ./stripes copy.glsl --format json"), "trap"), ["normal"]);

    fs::remove_dir_all(sandbox.resolve_path("stripes/exercise")).unwrap();
    fs::remove_file(sandbox.resolve_path("stripes/vertex.glsl")).unwrap();
    sandbox.write_file("stripes/lesson.toml", "format = 1\n[exercise]\ntask = 'Stripe it.'\noptional = ['bold']");
    sandbox.write_file("stripes/surface.glsl", format_stripes_shader("f.rest.z"));
    sandbox.write_file("stripes/exercise/starter.glsl", format_stripes_shader("/* TODO */"));
    sandbox.write_file(
        "stripes/exercise/wrong/slides.glsl",
        format!("// The stripes\n// slide.\n{}", format_stripes_shader("f.world.z")),
    );
    sandbox.write_file("right.glsl", format_stripes_shader("f.rest[2]"));
    sandbox.write_file("plain.glsl", format_stripes_shader("f.rest.z").replace("uniform bool", "const bool"));
    sandbox.write_file("world.glsl", format_stripes_shader("dot(f.world, vec3(0, 0, 1))"));
    sandbox.write_file("doors.glsl", format_stripes_shader("f.model.z"));

    let output = sandbox.run_unchecked("check ./stripes right.glsl plain.glsl world.glsl doors.glsl --format json");
    assert_eq!(extract_column(&output, "result"), ["passed", "passed", "wrong", "wrong"], "{}", output.stderr);
    assert_eq!(extract_column(&output, "diagnosis"), ["", "", "The stripes slide.", ""]);

    sandbox.write_file("stripes/surface.glsl", format_stripes_shader("nowhere"));
    let output = sandbox.run_unchecked("check ./stripes right.glsl");
    assert!(output.status == 1 && output.stderr.contains("is invalid: surface.glsl:3"), "{}", output.stderr);
}

#[test]
fn closed_pipe_preserves_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write_file("right.glsl", read_reference_answer(&load_lesson("axis")));
    sandbox.write_file("wrong.glsl", read_lesson_file("axis", STARTER_FILE));
    sandbox.write_file("bad.obj", "f 1 2 3");
    for (arguments, expected_status) in [
        ("check axis right.glsl right.glsl", 0),
        ("check axis right.glsl right.glsl wrong.glsl", 1),
        ("check axis wrong.glsl --format json", 1),
        ("extents bad.obj builtin:tube", 1),
        ("extents builtin:tube builtin:tube bad.obj", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = RunOutput::from_command(sandbox.build_command(arguments).stdout(writer));
        assert!(output.status == expected_status && !output.stderr.contains("pipe"), "{arguments}: {output:?}");
    }
}

#[test]
fn passing_starter_and_known_mistakes_are_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.run_expecting_success("new copy --from unlit");
    sandbox.run_expecting_success("check copy copy/surface.glsl");

    let reference = sandbox.read_file("copy/surface.glsl");
    sandbox.write_file("copy/exercise/starter.glsl", &reference);
    sandbox.write_file("copy/exercise/wrong/swapped.2.glsl", sandbox.read_file("copy/exercise/right/tiny_radius.glsl"));
    sandbox.write_file("copy/exercise/wrong/macro.glsl", format!("#define UNUSED\n{reference}"));
    let stderr = sandbox.run_expecting_status("check copy copy/surface.glsl", 0).stderr;
    let mut warned_files: Vec<&str> = stderr.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    warned_files.sort();
    assert_eq!(warned_files, [STARTER_FILE, "exercise/wrong/macro.glsl", "exercise/wrong/swapped.2.glsl"], "{stderr}");
    assert!(stderr.lines().all(|line| line.starts_with("warning: ") && line.contains("passes the check")), "{stderr}");
}

#[test]
fn probe_command_reproduces_uv_mismatch() {
    let sandbox = Sandbox::new();
    sandbox.write_file("uv/surface.glsl", format_surface("", "s.albedo = vec3(f.uv, 0);"));
    sandbox.write_file("swapped.glsl", format_surface("", "s.albedo = vec3(f.uv.yx, 0);"));
    let output = sandbox.run_expecting_status("check uv swapped.glsl --format json", 1);
    let probe = sandbox.run_json(&extract_column(&output, "probe")[0].replacen("glassroom ", "", 1));
    let albedo = &find_variable(&probe, "s.albedo")["value"];
    let albedo = [0, 1, 2].map(|index| albedo[index].as_f64().unwrap_or_else(|| panic!("{probe}")) as f32);
    assert_ne!(albedo[0], albedo[1]);
    assert_contains(&extract_column(&output, "message")[0], &[&format!("its albedo is {}", format_vector(&albedo))]);
}
