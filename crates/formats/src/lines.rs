//! Feeds a file to its reader a line at a time, so that the text is never held whole and the caller can pause.

use std::io::{BufRead, BufReader, Read};

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, limits};
use memchr::{memchr, memchr2};

use crate::{Reading, decode};

/// How much is read in one step.
const STEP_BYTES: usize = 1 << 18;

/// A reader of a format that is made of lines.
pub trait LineReader: Sized {
    /// What the file says.
    type Output;

    /// Is told of a blank line, which means nothing in most formats.
    fn read_blank_line(&mut self) {}

    /// Takes the next other line, without its line break. The caller adds the line's number to an error.
    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic>;

    /// Is called at the end of the file.
    fn finish(self) -> Reading<Self::Output>;

    /// Reads a whole file without a pause.
    fn read_all(self, file: impl Read) -> Reading<Self::Output> {
        let mut stream = Stream::new(self, file);
        while stream.step()? {}
        stream.finish()
    }
}

/// A file that is being read.
pub struct Stream<'a, L> {
    file: BufReader<Box<dyn Read + 'a>>,
    reader: L,
    /// The start of a line whose end is in a later step.
    partial: Vec<u8>,
    /// Whether the first line ended in LF alone. There is then no need to look for CR, which takes as long again.
    has_plain_breaks: bool,
    is_after_cr: bool,
    n_lines: u64,
}

impl<'a, L: LineReader> Stream<'a, L> {
    /// A stream at the start of `file`.
    pub fn new(reader: L, file: impl Read + 'a) -> Self {
        let file = BufReader::with_capacity(STEP_BYTES, Box::new(decode(file)) as Box<dyn Read>);
        Self { file, reader, partial: Vec::new(), has_plain_breaks: false, is_after_cr: false, n_lines: 0 }
    }

    /// Reads a little more, and returns whether there was any.
    pub fn step(&mut self) -> Result<bool, Diagnostic> {
        let mut rest = self.file.fill_buf()?;
        let n_bytes = rest.len();
        while let Some(end) = if self.has_plain_breaks { memchr(b'\n', rest) } else { memchr2(b'\n', b'\r', rest) } {
            let is_cr = rest[end] == b'\r';
            if std::mem::replace(&mut self.is_after_cr, is_cr) && !is_cr && end == 0 && self.partial.is_empty() {
                rest = &rest[1..];
                continue;
            }
            self.has_plain_breaks |= self.n_lines == 0 && !is_cr;
            let mut line = &rest[..end];
            if !self.partial.is_empty() {
                self.partial.extend_from_slice(line);
                line = &self.partial;
            }
            self.n_lines += 1;
            give(&mut self.reader, line, self.n_lines)?;
            self.partial.clear();
            rest = &rest[end + 1..];
        }
        if (self.partial.len() + rest.len()) as u64 > limits::LINE_BYTES {
            let cause = format!("The line is longer than the limit of {}.", megabytes(limits::LINE_BYTES));
            return Err(Diagnostic::error(cause, "Check that the file is what it seems.").at_line(self.n_lines + 1));
        }
        self.partial.extend_from_slice(rest);
        self.file.consume(n_bytes);
        Ok(n_bytes > 0)
    }

    /// What the file said, once [`Self::step`] has returned false.
    pub fn finish(mut self) -> Reading<L::Output> {
        if !self.partial.is_empty() {
            give(&mut self.reader, &self.partial, self.n_lines + 1)?;
        }
        self.reader.finish()
    }
}

fn give(reader: &mut impl LineReader, line: &[u8], number: u64) -> Result<(), Diagnostic> {
    if line.trim_ascii().is_empty() {
        reader.read_blank_line();
        return Ok(());
    }
    reader.read_line(line.strip_suffix(b"\r").unwrap_or(line)).map_err(|error| error.at_line(number))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[derive(Default)]
    struct Keeper(Vec<Vec<u8>>);

    impl LineReader for Keeper {
        type Output = Vec<Vec<u8>>;

        fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
            self.0.push(line.to_vec());
            Ok(())
        }

        fn finish(self) -> Reading<Self::Output> {
            Ok((self.0, vec![]))
        }
    }

    /// Gives at most so many bytes at a time.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let n_bytes = buffer.len().min(self.1);
            self.0.read(&mut buffer[..n_bytes])
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn lines_are_whole_wherever_a_step_ends(
            lines in prop::collection::vec(prop::collection::vec(b'a'..=b'z', 1..9), 0..9),
            line_break in prop::sample::select(&["\n", "\r\n", "\r", "\r\r", "\n\n"][..]),
            step in 1usize..20,
        ) {
            let text = lines.join(line_break.as_bytes());
            prop_assert_eq!(Keeper::default().read_all(Trickle(&text, step)).unwrap().0, lines);
        }
    }
}
