//! Which exercises a learner has passed, and how many hints they have revealed.

use crate::workspace::Workspace;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const PROGRESS_FILE_STEM: &str = "progress";

/// The contents of `progress.toml`: the field names are its keys. Lessons are keyed by `LessonStorage::key`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct LearnerProgress {
    pub passed: BTreeSet<String>,
    pub hints: BTreeMap<String, usize>,
}

impl LearnerProgress {
    /// Merges this with the stored progress, which another process may have added to, and saves the result. Returns
    /// a warning for each unreadable file.
    pub fn merge_and_save(&mut self, workspace: &Workspace) -> anyhow::Result<Vec<String>> {
        workspace.update_state(PROGRESS_FILE_STEM, |stored: &mut LearnerProgress| {
            stored.passed.extend(self.passed.iter().cloned());
            for (key, count) in &self.hints {
                let stored_count = stored.hints.entry(key.clone()).or_default();
                *stored_count = (*stored_count).max(*count);
            }
            self.clone_from(stored);
        })
    }
}
