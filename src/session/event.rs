//! What a session reports, for a user interface that keeps state derived from it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A lesson, or its exercise, was opened from its start.
    LessonOpened,
    /// The scene's lesson was loaded again from its files.
    LessonReloaded,
    /// The source files are those of another version, so an editor's undo history no longer applies.
    VersionSwitched,
    /// `Session::source_files` may have changed.
    SourcesChanged,
    ModelOpened,
    AnswerChecked,
    /// The time of a playing lesson wrapped to zero.
    LoopRestarted,
}
