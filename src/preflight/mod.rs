//! Keeps slow shaders out of the window's process.
//!
//! An OpenGL call cannot be interrupted. So a shader with loops, arrays or much code is first compiled and drawn in a
//! worker process, and is rejected if that takes too long.

mod client;
mod protocol;
mod server;
mod stall_watchdog;

pub use client::{Preflight, PreflightOptions, PreflightStatus, needs_preflight};
pub use protocol::PREFLIGHT_SUBCOMMAND;
pub use server::serve_preflight_requests;
pub use stall_watchdog::StallWatchdog;
