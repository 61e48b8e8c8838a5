//! The error type for invalid arguments.

/// An invalid argument. The process exits with status 2.
#[derive(Debug)]
pub struct UsageError(pub String);

impl std::fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

pub fn to_usage_error(error: anyhow::Error) -> anyhow::Error {
    UsageError(format!("{error:#}")).into()
}
