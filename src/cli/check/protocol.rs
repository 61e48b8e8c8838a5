//! The messages between `glassroom check` and its worker processes.

use super::grade::Verdict;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

pub const WORKER_SUBCOMMAND: &str = "__check-worker";
/// Three tiles side by side: the actual image, the expected image and their difference.
pub const COMPARISON_SIZE: [u32; 2] = [3 * 480, 360];

/// Paths are `OsString`s, since serde rejects a `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The `LESSON` argument.
    pub lesson: OsString,
    pub job: Job,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Grade(Answer),
    RenderComparison(Answer),
    AuditLesson,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub file: OsString,
    pub source: String,
}

#[derive(Serialize, Deserialize)]
pub enum Response {
    /// The job is still running, within its limit.
    Heartbeat,
    TimeLimitExceeded(Duration),
    /// An error is the lesson's or the device's.
    Finished(Result<JobOutput, String>),
}

#[derive(Serialize, Deserialize)]
pub enum JobOutput {
    Verdict(Verdict),
    /// RGBA bytes, in Base64.
    Comparison(String),
    Warnings(Vec<String>),
}
