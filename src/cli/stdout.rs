//! Standard output that tolerates a closed pipe.

use std::io::{ErrorKind, Result, Write};

/// Discards output once the reader has gone, as with `| head -1`, so that the command still reaches its exit status.
pub struct DiscardOnBrokenPipe<W>(pub W);

impl<W: Write> Write for DiscardOnBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        ignore_broken_pipe(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        ignore_broken_pipe(self.0.flush(), ())
    }
}

fn ignore_broken_pipe<T>(result: Result<T>, fallback: T) -> Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(fallback) } else { Err(error) })
}
