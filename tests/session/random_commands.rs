//! A seeded property test: after any sequence of commands, external saves, failed writes and restarts, every text that
//! was typed can still be found.
//!
//! Each edit appends a unique line to what the editor shows. So a text is lost exactly if its line is in no file.

use crate::harness::{SURFACE, TestSession, block_writes, create_handout, find_lesson, restore_writes};
use crate::support::Sandbox;
use fastrand::Rng;
use glassroom::session::{CloseState, Command, LessonVersion};
use std::path::PathBuf;
use std::time::Duration;

const SEED_COUNT: u64 = 12;
/// A file that disappears just before closing, and two external saves over a conflict.
const REGRESSION_SEEDS: [u64; 2] = [46, 60];
const STEP_COUNT: usize = 90;

struct Simulation {
    sandbox: Sandbox,
    session: TestSession,
    rng: Rng,
    /// Lesson directories, by their current names.
    directories: Vec<String>,
    blocked_directory: Option<PathBuf>,
    /// What another editor has open: a path, and its text when it was opened.
    stale_buffers: Vec<(PathBuf, String)>,
    typed_lines: Vec<String>,
    /// The contents of the temporary directories that exits with unsaved text have left.
    rescued_text: String,
}

impl Simulation {
    fn new(seed: u64) -> Simulation {
        let sandbox = Sandbox::new();
        sandbox.run_expecting_success("new own");
        create_handout(&sandbox, "week1/homework");
        create_handout(&sandbox, "week2/homework");
        Simulation {
            session: TestSession::start(&sandbox, Some("unlit")),
            sandbox,
            rng: Rng::with_seed(seed),
            directories: ["own", "week1/homework", "week2/homework"].map(String::from).into(),
            blocked_directory: None,
            stale_buffers: Vec::new(),
            typed_lines: Vec::new(),
            rescued_text: String::new(),
        }
    }

    fn run_step(&mut self, step_index: usize) {
        let version = if self.rng.bool() { LessonVersion::Original } else { LessonVersion::UserCopy };
        match self.rng.u8(0..20) {
            0..=5 => self.type_line(format!("// typed in step {step_index}.\n")),
            6 | 7 => self.open_random_lesson(),
            8 => self.session.execute(Command::ToggleExercise),
            9 => self.session.execute(Command::SwitchVersion(version)),
            10 => self.session.execute(Command::ResetToOriginal),
            11 => self.session.execute(Command::SetEditInPlace(self.rng.bool())),
            12 => self.session.execute(Command::ReloadFiles),
            13 | 14 => self.save_stale_buffer(step_index),
            15 | 16 => self.toggle_write_failure(),
            17 => self.move_directory(step_index),
            18 => {
                self.session.advance_clock(Duration::from_secs(3));
                self.session.tick(false);
            }
            _ => self.restart(),
        }
    }

    fn type_line(&mut self, line: String) {
        let file = self.session.find_source_file(SURFACE).unwrap();
        if let (Some(path), Ok(text)) = (file.path.clone(), file.text.clone()) {
            self.session.execute(Command::EditFile { name: SURFACE.into(), text: format!("{text}{line}") });
            self.stale_buffers.push((path, text));
            self.typed_lines.push(line);
        }
    }

    fn open_random_lesson(&mut self) {
        let name = self.directories.get(self.rng.usize(0..4)).map_or("unlit", String::as_str);
        self.session.execute(Command::OpenLesson(find_lesson(&self.sandbox, name)));
    }

    /// The session is not told. A save over a file that it has never opened is beyond its reach, so only the buffers
    /// of this session are used.
    fn save_stale_buffer(&mut self, step_index: usize) {
        if let Some((path, text)) = self.rng.choice(&self.stale_buffers).filter(|(path, _)| path.is_file()) {
            std::fs::write(path, format!("{text}// saved elsewhere in step {step_index}.\n")).unwrap();
        }
    }

    fn toggle_write_failure(&mut self) {
        match self.blocked_directory.take() {
            Some(directory) => restore_writes(&directory),
            None => {
                let directory =
                    self.sandbox.workspace_directory().join(["lessons", "answers", "unsaved"][self.rng.usize(0..3)]);
                block_writes(&directory);
                self.blocked_directory = Some(directory);
            }
        }
    }

    fn move_directory(&mut self, step_index: usize) {
        let index = self.rng.usize(..self.directories.len());
        let name = format!("moved{step_index}");
        std::fs::rename(self.sandbox.resolve_path(&self.directories[index]), self.sandbox.resolve_path(&name)).unwrap();
        self.directories[index] = name;
    }

    fn restart(&mut self) {
        self.session.execute(Command::RequestClose);
        let has_prompted = self.session.close_state() == CloseState::Prompting;
        if let Some(directory) = self.session.shut_down() {
            assert!(has_prompted, "the session closed with unsaved text and no prompt");
            self.rescued_text += &self.read_all_text(&directory);
            std::fs::remove_dir_all(directory).unwrap();
        }
        self.stale_buffers.clear();
        self.session = TestSession::start(&self.sandbox, None);
    }

    fn read_all_text(&self, directory: &std::path::Path) -> String {
        self.sandbox.read_tree(directory).values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
    }
}

#[test]
fn every_typed_text_can_be_found() {
    for seed in (0..SEED_COUNT).chain(REGRESSION_SEEDS) {
        let mut simulation = Simulation::new(seed);
        for step_index in 0..STEP_COUNT {
            simulation.run_step(step_index);
        }
        simulation.restart();
        let directories = [simulation.sandbox.working_directory(), &simulation.sandbox.workspace_directory()];
        let all_text =
            directories.map(|directory| simulation.read_all_text(directory)).concat() + &simulation.rescued_text;
        assert!(simulation.typed_lines.len() > 10, "seed {seed} typed too little to prove anything");
        for line in &simulation.typed_lines {
            assert!(all_text.contains(line), "seed {seed} lost {line:?}");
        }
    }
}
