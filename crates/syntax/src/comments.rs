//! Python's grammar scans the rest of a run of comments at each of them, so a long run would take minutes.

use std::borrow::Cow;

/// Shorter runs cost little, and keep a node for each comment.
const LONGEST_RUN: usize = 100;

/// The text with every byte in its place, but with each long run of `#` lines on one line.
pub(crate) fn join_long_runs(text: &str) -> Cow<'_, str> {
    let (mut joined, mut at) = (Cow::Borrowed(text), 0);
    let (mut run, mut n_comments) = (0..0, 0);
    for line in text.split_inclusive('\n').chain(["end"]) {
        let code = line.trim();
        // In a string, such a line could be its last.
        if code.starts_with('#') && !code.contains("'''") && !code.contains("\"\"\"") {
            run = if n_comments == 0 { at } else { run.start }..at + line.trim_end().len();
            n_comments += 1;
        } else if !code.is_empty() && std::mem::take(&mut n_comments) > LONGEST_RUN {
            joined.to_mut().replace_range(run.clone(), &text[run.clone()].replace('\n', " "));
        }
        at += line.len();
    }
    joined
}
