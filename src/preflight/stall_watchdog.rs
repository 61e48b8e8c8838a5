//! Records a shader on which the window's own process stalls, so that the next start does not compile it.
//!
//! The preflight should have rejected such a shader. This covers one that its static estimate took for simple.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// In the workspace. It holds a shader's ID, and exists only during a stall or after one that never ended.
const STALL_FILE: &str = "stalled-shader.txt";

pub struct StallWatchdog {
    path: PathBuf,
    /// A shader's ID when work on it starts, and `None` when that ends.
    sender: Sender<Option<u64>>,
}

/// Ends the watched work when it is dropped.
pub struct WatchedWork(Sender<Option<u64>>);

impl StallWatchdog {
    pub fn new(workspace_root: &Path, stall_time: Duration) -> StallWatchdog {
        let (sender, receiver) = channel();
        let path = workspace_root.join(STALL_FILE);
        std::thread::spawn({
            let path = path.clone();
            move || record_stalls(&receiver, &path, stall_time)
        });
        StallWatchdog { path, sender }
    }

    pub fn read_stalled_shader_id(&self) -> Option<u64> {
        fs::read_to_string(&self.path).ok()?.trim().parse().ok()
    }

    pub fn clear_stalled_shader(&self) {
        fs::remove_file(&self.path).ok();
    }

    #[must_use]
    pub fn watch_work(&self, shader_id: u64) -> WatchedWork {
        self.sender.send(Some(shader_id)).ok();
        WatchedWork(self.sender.clone())
    }
}

impl Drop for WatchedWork {
    fn drop(&mut self) {
        self.0.send(None).ok();
    }
}

fn record_stalls(receiver: &Receiver<Option<u64>>, path: &Path, stall_time: Duration) {
    for shader_id in receiver.iter().flatten() {
        if receiver.recv_timeout(stall_time) == Err(RecvTimeoutError::Timeout) {
            // If the workspace cannot be written, it has not stored the shader either.
            fs::write(path, shader_id.to_string()).ok();
            if receiver.recv().is_ok() {
                fs::remove_file(path).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Instant;

    #[test]
    fn shader_is_recorded_only_while_its_work_stalls() {
        let directory = tempfile::tempdir().unwrap();
        let watchdog = StallWatchdog::new(directory.path(), Duration::from_millis(1));
        let wait_until_recorded = |expected| {
            let deadline = Instant::now() + Duration::from_secs(20);
            while watchdog.read_stalled_shader_id() != expected {
                assert!(Instant::now() < deadline, "the recorded shader is not {expected:?}");
                std::thread::yield_now();
            }
        };
        let work = watchdog.watch_work(7);
        wait_until_recorded(Some(7));
        drop(work);
        wait_until_recorded(None);
    }
}
