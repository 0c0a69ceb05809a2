//! What `go test -coverprofile` writes: `file:line.column,line.column statements count` for each block.
//! Blocks share their first and last lines, and a line ran if any block on it did.

use faultlens_core::Diagnostic;
use faultlens_core::wording::clip;

use super::{Coverage, Recorder};
use crate::text::filled_lines;
use crate::{LineReader, Reading};

const REMAKE: &str = "Write the profile again with `go test -coverprofile`.";

/// A longer block is damage, and would cost time out of all proportion to its one line of text.
const BLOCK_LINES: u32 = 100_000;

fn is_mode(line: &str) -> bool {
    matches!(line.strip_prefix("mode:").map(str::trim), Some("set" | "count" | "atomic"))
}

pub(crate) fn is_profile(head: &str) -> bool {
    let mut lines = filled_lines(head).map(|it| it.1);
    lines.next().is_some_and(is_mode) && lines.next().is_none_or(|line| is_mode(line) || line.contains(".go:"))
}

/// Reads a profile, or several that were joined end to end.
pub struct Reader(Recorder);

impl Default for Reader {
    fn default() -> Self {
        Self(Recorder::unnamed())
    }
}

impl LineReader for Reader {
    type Output = Coverage;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let line = String::from_utf8_lossy(line.trim_ascii());
        if is_mode(&line) {
            return Ok(());
        }
        let damaged = || Diagnostic::error(format!("`{}` is not a block with its count.", clip(&line, 80)), REMAKE);
        let (path, first, last, has_run) = parse_block(&line).ok_or_else(damaged)?;
        let unit = self.0.file(path);
        (first..=last).try_for_each(|line| self.0.record(0, unit, line, has_run))
    }

    fn finish(self) -> Reading<Coverage> {
        Ok((self.0.finish(), vec![]))
    }
}

fn parse_block(line: &str) -> Option<(&str, u32, u32, bool)> {
    let (path, block) = line.rsplit_once(':')?;
    let mut fields = block.split_ascii_whitespace();
    let (start, end) = fields.next()?.split_once(',')?;
    let [first, last] = [start, end].map(|place| place.split_once('.')?.0.parse::<u32>().ok());
    let n_runs: u64 = fields.nth(1)?.parse().ok()?;
    (last?.checked_sub(first?)? < BLOCK_LINES).then_some((path, first?, last?, n_runs > 0))
}
