//! Worker processes: every file gets its line, whatever happens to the process that checks it.

use crate::harness::{Sandbox, assert_contains};
use crate::support::{load_lesson, read_reference_answer};
use glassroom::worker::{Worker, WorkerError, serve_requests};
use serde_json::Value as Json;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(120);
const MAX_RESIDENT_BYTES: usize = 128 << 20;

/// Writes `right.glsl`, and `slow.glsl`, whose loop is within the iteration limit and has no constant bound.
fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let reference = read_reference_answer(&load_lesson("unlit"));
    let step = "x = sin(x * 1.7) + cos(x.yzwx + f.model.xyzx);".repeat(12);
    let slow_code = format!(
        "vec4 x = vec4(d); for (int i = 0; i < 29000 + axis; i++) {{ {step} }} weight += 1e-9 * x.x; s.albedo ="
    );
    sandbox.write_file("slow.glsl", reference.replace("s.albedo =", &slow_code));
    sandbox.write_file("right.glsl", reference);
    sandbox
}

fn spawn_check(sandbox: &Sandbox, files: &str) -> Child {
    sandbox.build_command(&format!("check unlit {files} --format json")).stdout(Stdio::piped()).spawn().unwrap()
}

fn collect_grades(check: Child) -> Vec<Json> {
    let stdout = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn list_results(grades: &[Json]) -> Vec<&str> {
    grades.iter().map(|grade| grade["result"].as_str().unwrap()).collect()
}

/// The fields of `/proc/ID/stat` from the state on. `None` if the process has exited.
fn read_process_status(process_id: u32) -> Option<Vec<String>> {
    let text = fs::read_to_string(format!("/proc/{process_id}/stat")).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(String::from).collect()).filter(|fields: &Vec<_>| fields[0] != "Z")
}

fn wait_until<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(start.elapsed() < TIMEOUT, "timed out waiting for {description}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A child of `parent` that has used `min_tick_count` clock ticks of user time.
fn wait_for_worker(parent: &Child, min_tick_count: u64, excluded_id: Option<u32>) -> u32 {
    wait_until("a worker", || {
        let ids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        ids.filter(|&id| Some(id) != excluded_id).find(|&id| {
            read_process_status(id).is_some_and(|fields| {
                fields[1] == parent.id().to_string() && fields[11].parse::<u64>().unwrap() >= min_tick_count
            })
        })
    })
}

fn kill_process(process_id: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -KILL {process_id}")]).status().unwrap().success());
}

#[test]
fn slow_answer_exceeds_time_limit_and_batch_continues() {
    let sandbox = create_sandbox();
    let grades = collect_grades(spawn_check(&sandbox, "right.glsl slow.glsl right.glsl"));
    assert_eq!(list_results(&grades), ["passed", "broken", "passed"]);
    assert_contains(grades[1]["message"].as_str().unwrap(), &["exceeded the time limit"]);
}

#[test]
fn answer_that_crashes_two_workers_is_broken_and_batch_continues() {
    let sandbox = create_sandbox();
    let check = spawn_check(&sandbox, "slow.glsl right.glsl");
    let first_id = wait_for_worker(&check, 1, None);
    kill_process(first_id);
    kill_process(wait_for_worker(&check, 1, Some(first_id)));
    let grades = collect_grades(check);
    assert_eq!(list_results(&grades), ["broken", "passed"]);
    assert_contains(grades[0]["message"].as_str().unwrap(), &["crashed", "SIGKILL"]);
}

#[test]
fn killed_worker_does_not_fail_right_answer() {
    let sandbox = create_sandbox();
    // The worker outlives the first answer, since the second is read from a pipe that this test holds open.
    let mut command = sandbox.build_command("check unlit right.glsl /dev/stdin --format json");
    let mut check = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    kill_process(wait_for_worker(&check, 0, None));
    std::io::Write::write_all(&mut check.stdin.take().unwrap(), &sandbox.read_bytes("right.glsl")).unwrap();
    assert_eq!(list_results(&collect_grades(check)), ["passed", "passed"]);
}

#[test]
fn busy_worker_exits_when_parent_is_killed() {
    let sandbox = create_sandbox();
    let mut check = spawn_check(&sandbox, "slow.glsl");
    let worker_id = wait_for_worker(&check, 150, None);
    check.kill().unwrap();
    check.wait().unwrap();
    wait_until("the worker to exit", || read_process_status(worker_id).is_none().then_some(()));
}

#[test]
fn worker_subcommand_is_hidden() {
    let sandbox = Sandbox::new();
    for arguments in ["--help", "completions bash", "completions zsh", "completions fish"] {
        assert!(!sandbox.run_expecting_success(arguments).contains("worker"), "{arguments}");
    }
}

/// Allocates the requested number of bytes. Above the limit it never returns, like a stuck driver.
#[test]
#[ignore = "the worker process of `memory_limit_ends_stuck_worker`"]
fn serve_allocations() {
    let allocate_bytes = |byte_count: usize, _: &(dyn Fn(usize) + Sync)| {
        let bytes = std::hint::black_box(vec![1_u8; byte_count]);
        if byte_count > MAX_RESIDENT_BYTES {
            std::thread::sleep(Duration::MAX);
        }
        bytes.len()
    };
    serve_requests(MAX_RESIDENT_BYTES, allocate_bytes).unwrap();
}

#[test]
fn memory_limit_ends_stuck_worker() {
    let sandbox = Sandbox::new();
    let executable = std::env::current_exe().unwrap();
    let executable = shlex::try_quote(executable.to_str().unwrap()).unwrap();
    sandbox.write_file("worker.sh", format!("exec {executable} --ignored --exact workers::serve_allocations"));
    let script = sandbox.resolve_path("worker.sh");
    let mut worker = Worker::<usize, usize>::spawn("sh".as_ref(), script.to_str().unwrap()).unwrap();
    assert_eq!(worker.receive(Duration::ZERO), Ok(None));
    worker.send(&1000).unwrap();
    assert_eq!(worker.receive(TIMEOUT), Ok(Some(1000)));
    worker.send(&(2 * MAX_RESIDENT_BYTES)).unwrap();
    assert_eq!(
        worker.receive(TIMEOUT),
        Err(WorkerError::MemoryLimitExceeded { max_resident_bytes: MAX_RESIDENT_BYTES })
    );
    assert!(read_process_status(worker.process_id()).is_none());
}
