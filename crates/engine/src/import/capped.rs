//! Stops a stream at a limit, since the size that an archive states may be false.

use std::io::{self, Read};

use faultlens_core::wording::megabytes;

/// A reader that fails once it has given more than a number of bytes.
pub(super) struct Capped<R> {
    reader: R,
    limit: u64,
    /// What counts against the limit so far. Streams that share a limit hand this on.
    pub(super) n_read: u64,
}

impl<R> Capped<R> {
    pub(super) fn new(reader: R, limit: u64) -> Self {
        Self { reader, limit, n_read: 0 }
    }
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let n_read = self.reader.read(buffer)?;
        self.n_read += n_read as u64;
        if self.n_read > self.limit {
            let cause = format!("it is larger than the limit of {}", megabytes(self.limit));
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(n_read)
    }
}
