//! An Xvfb display, and the application's window on it.

use crate::screenshot::enumerate_pixels;
use crate::support::Sandbox;
use image::{Rgb, RgbImage};
use std::io::{BufRead, BufReader};

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const SCREEN_SIZE: [u32; 2] = [1280, 720];
/// Allows for a machine that runs all other tests in parallel.
const TIMEOUT: Duration = Duration::from_secs(90);

/// Calls `poll` until it returns a value, and panics after `TIMEOUT`.
#[track_caller]
pub fn wait_until<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = poll() {
            return result;
        }
        assert!(start.elapsed() < TIMEOUT, "timed out after {TIMEOUT:?} waiting for {description}");
        thread::sleep(Duration::from_millis(40));
    }
}

/// Sends SIGKILL on drop, so the process cannot save state on exit.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct VirtualDisplay {
    _server: ChildGuard,
    display_name: String,
    pub sandbox: Sandbox,
}

impl VirtualDisplay {
    pub fn new() -> VirtualDisplay {
        let sandbox = Sandbox::new();
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -terminate 120 -screen 0 1280x720x24 -fbdir".split(' '));
        let server = server.arg(sandbox.working_directory()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = ChildGuard(server.expect("these tests need Xvfb and xdotool, which scripts/test installs"));
        let display_number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        VirtualDisplay { _server: server, display_name: format!(":{display_number}"), sandbox }
    }

    /// Builds a command that runs `command_line` in `sh`, in the sandbox and on this display.
    pub fn build_shell_command(&self, command_line: &str) -> Command {
        let mut command = self.sandbox.build_program_command("sh");
        command.args(["-c", &format!("exec {command_line}")]);
        command.env("DISPLAY", &self.display_name).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn run_xdotool(&self, arguments: &str) -> Option<String> {
        let output = self.build_shell_command(&format!("xdotool {arguments}")).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().into())
    }

    /// Runs `command_line`, and waits for the window's first frame.
    pub fn open_window(&self, command_line: &str) -> Window<'_> {
        wait_until("an empty screen", || (self.capture_screen().get_pixel(640, 200) == &Rgb([0; 3])).then_some(()));
        let mut process = ChildGuard(self.build_shell_command(command_line).spawn().unwrap());
        let id = wait_until("a window", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "{command_line}");
            self.run_xdotool("search --onlyvisible --name '^glassroom: '")
        });
        let window = Window { display: self, process, id };
        window.send_input("windowmove WINDOW 0 0 windowfocus WINDOW mousemove 1279 719");
        window.wait_for_screen("the first frame", |screen| {
            enumerate_pixels(screen, [440, 90, 840, 91]).filter(|(_, [.., blue])| *blue > 80).count() > 200
        });
        window
    }

    /// Xvfb maps its framebuffer to an XWD file, which ends with the BGRX pixel data.
    fn capture_screen(&self) -> RgbImage {
        let file = self.sandbox.read_bytes("Xvfb_screen0");
        let pixels = file[file.len() - (4 * SCREEN_SIZE[0] * SCREEN_SIZE[1]) as usize..].as_chunks::<4>().0;
        RgbImage::from_raw(SCREEN_SIZE[0], SCREEN_SIZE[1], pixels.iter().flat_map(|&[b, g, r, _]| [r, g, b]).collect())
            .unwrap()
    }
}

pub struct Window<'a> {
    display: &'a VirtualDisplay,
    process: ChildGuard,
    id: String,
}

impl Window<'_> {
    /// Runs the xdotool `commands`, in which `WINDOW` is replaced by this window's ID.
    #[track_caller]
    pub fn send_input(&self, commands: &str) {
        self.display.run_xdotool(&commands.replace("WINDOW", &self.id)).expect(commands);
    }

    #[track_caller]
    pub fn wait_for_lesson(&self, name: &str) {
        let title = format!("glassroom: {name}");
        wait_until(&title, || {
            self.display.run_xdotool(&format!("getwindowname {}", self.id)).filter(|actual| *actual == title)
        });
    }

    #[track_caller]
    pub fn wait_for_screen(&self, description: &str, predicate: impl Fn(&RgbImage) -> bool) -> RgbImage {
        wait_until(description, || Some(self.display.capture_screen()).filter(&predicate))
    }

    /// Waits until the process uses no CPU time for an interval, and returns a screenshot.
    #[track_caller]
    pub fn wait_until_idle(&self) -> RgbImage {
        let read_cpu_ticks = || {
            let status = self.read_proc_file("stat");
            let fields: Vec<&str> = status.rsplit_once(") ").unwrap().1.split(' ').collect();
            assert_ne!(fields[0], "Z", "the process has exited");
            (fields[0] == "S").then(|| fields[11..13].join(" "))
        };
        wait_until("the process to become idle", || {
            let before = read_cpu_ticks()?;
            // Longer than the window's debounce delay between a keystroke and the full-quality render.
            thread::sleep(Duration::from_millis(550));
            (read_cpu_ticks()? == before).then(|| self.display.capture_screen())
        })
    }

    pub fn read_resident_mebibytes(&self) -> u64 {
        let status = self.read_proc_file("status");
        let mut tokens = status.split_whitespace().skip_while(|word| *word != "VmRSS:");
        tokens.nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    fn read_proc_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.process.0.id())).unwrap()
    }
}
