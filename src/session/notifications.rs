//! Messages for the user. Information expires; warnings and errors stay until they are dismissed.

use super::options::Clock;
use crate::text::{escape_control_characters, write_stderr};
use std::time::{Duration, Instant};

const INFO_LIFETIME: Duration = Duration::from_secs(5);
const MAX_NOTIFICATION_COUNT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

#[derive(Debug)]
pub struct Notification {
    pub text: String,
    pub severity: Severity,
    expires_at: Option<Instant>,
}

pub struct Notifications {
    clock: Clock,
    entries: Vec<Notification>,
}

impl Notifications {
    pub fn new(clock: Clock) -> Notifications {
        Notifications { clock, entries: Vec::new() }
    }

    pub fn entries(&self) -> &[Notification] {
        &self.entries
    }

    /// Replaces any earlier information.
    pub fn push_info(&mut self, text: &str) {
        self.entries.retain(|entry| entry.severity != Severity::Info);
        self.push(text, Severity::Info);
    }

    pub fn push_warning(&mut self, text: &str) {
        self.push(text, Severity::Warning);
    }

    pub fn push_warnings(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        for text in texts {
            self.push_warning(text.as_ref());
        }
    }

    pub fn push_error(&mut self, text: &str) {
        self.push(text, Severity::Error);
    }

    /// Converts `result` to an `Option`, and reports its error.
    pub fn ok_or_notify<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        result.map_err(|error| self.push_error(&format!("{:#}", error.into()))).ok()
    }

    /// Warnings and errors also go to standard error. A duplicate is ignored.
    fn push(&mut self, text: &str, severity: Severity) {
        let escaped = text.lines().map(escape_control_characters).collect::<Vec<_>>().join("\n");
        if self.entries.iter().any(|entry| entry.text == escaped) {
            return;
        }
        match severity {
            Severity::Info => {}
            Severity::Warning => write_stderr("warning", text),
            Severity::Error => write_stderr("error", text),
        }
        let expires_at = (severity == Severity::Info).then(|| (self.clock)() + INFO_LIFETIME);
        self.entries.push(Notification { text: escaped, severity, expires_at });
        self.entries.drain(..self.entries.len().saturating_sub(MAX_NOTIFICATION_COUNT));
    }

    pub fn dismiss(&mut self, index: usize) {
        if index < self.entries.len() {
            self.entries.remove(index);
        }
    }

    pub fn clear_errors(&mut self) {
        self.entries.retain(|entry| entry.severity != Severity::Error);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Returns whether any had expired.
    pub fn remove_expired(&mut self) -> bool {
        let (now, previous_count) = ((self.clock)(), self.entries.len());
        self.entries.retain(|entry| entry.expires_at.is_none_or(|expiry| expiry > now));
        self.entries.len() < previous_count
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.entries.iter().filter_map(|entry| entry.expires_at).min()
    }
}
