//! A child process with all that it starts: its output is kept, and it never outlives us.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

/// So much of the start of the output is kept, and as much of its end. A test that hangs may print without end.
const KEPT_BYTES: usize = 4 << 20;
const POLL: Duration = Duration::from_millis(50);
/// The time that a process gets to tidy up.
const GRACE: Duration = Duration::from_secs(1);

/// How a process ended.
pub(crate) struct Ending {
    /// `None` if we stopped it.
    pub(crate) status: Option<ExitStatus>,
    /// Standard output and standard error, as they came.
    pub(crate) output: String,
}

impl Ending {
    pub(crate) fn is_success(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// The end of the output, where tools say what went wrong.
    pub(crate) fn last_lines(&self) -> Vec<&str> {
        let lines: Vec<_> = self.output.trim_end().lines().collect();
        lines[lines.len().saturating_sub(60)..].to_vec()
    }
}

#[derive(Default)]
struct Output {
    head: Vec<u8>,
    tail: VecDeque<u8>,
}

impl Output {
    fn push(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_BYTES));
    }

    /// The last bytes, as text without colours.
    fn text(&self, n_bytes: usize) -> String {
        let n_skipped = (self.head.len() + self.tail.len()).saturating_sub(n_bytes);
        let bytes: Vec<u8> = self.head.iter().chain(&self.tail).skip(n_skipped).copied().collect();
        without_colours(&String::from_utf8_lossy(&bytes))
    }
}

pub(crate) fn without_colours(text: &str) -> String {
    console::strip_ansi_codes(text).into_owned()
}

pub(crate) struct Process {
    child: Child,
    has_ended: bool,
    output: Arc<Mutex<Output>>,
    /// Hangs up when no process holds the output open any more.
    closed: Receiver<()>,
}

impl Process {
    pub(crate) fn start(mut command: Command) -> anyhow::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        // With no terminal, runners neither ask questions nor watch for changes.
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().with_context(|| format!("{} cannot be run", command.get_program().display()))?;

        let (output, (open, closed)) = (Arc::<Mutex<Output>>::default(), mpsc::channel());
        let shared = output.clone();
        thread::spawn(move || {
            let (_open, mut buffer) = (open, [0; 1 << 14]);
            while let Ok(n_bytes @ 1..) = reader.read(&mut buffer) {
                lock(&shared).push(&buffer[..n_bytes]);
            }
        });
        Ok(Self { child, has_ended: false, output, closed })
    }

    /// Returns as soon as the process ends, or else after a moment.
    pub(crate) fn wait_briefly(&mut self) -> io::Result<Option<Ending>> {
        let is_closed = self.closed.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
        let status = self.status_within(if is_closed { POLL } else { Duration::ZERO })?;
        self.has_ended = status.is_some();
        Ok(status.map(|status| self.ending(Some(status))))
    }

    pub(crate) fn stop(mut self) -> Ending {
        self.kill();
        self.ending(None)
    }

    pub(crate) fn last_line(&self) -> String {
        lock(&self.output).text(500).trim_end().rsplit(['\n', '\r']).next().unwrap_or_default().trim().to_owned()
    }

    fn status_within(&mut self, time: Duration) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            match self.child.try_wait()? {
                None if start.elapsed() < time => thread::sleep(Duration::from_micros(200) + start.elapsed() / 8),
                status => return Ok(status),
            }
        }
    }

    fn ending(&self, status: Option<ExitStatus>) -> Ending {
        // A daemon that the command has left behind may hold the output open for good.
        _ = self.closed.recv_timeout(4 * POLL);
        Ending { status, output: lock(&self.output).text(usize::MAX) }
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let group = Pid::from_child(&self.child);
            _ = kill_process_group(group, Signal::INT);
            _ = self.closed.recv_timeout(GRACE);
            _ = kill_process_group(group, Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.status_within(GRACE);
        self.has_ended = true;
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.kill();
        }
    }
}

fn lock(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a process is known to be gone.
pub(crate) fn is_gone(pid: i32) -> bool {
    #[cfg(unix)]
    if let Some(pid) = rustix::process::Pid::from_raw(pid) {
        return rustix::process::test_kill_process(pid) == Err(rustix::io::Errno::SRCH);
    }
    _ = pid;
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_output_keeps_its_start_and_its_end() {
        let mut output = Output::default();
        output.push(b"first ");
        (0..3 * KEPT_BYTES / 1000).for_each(|_| output.push(&[b'.'; 1000]));
        output.push(b" \x1b[31mlast\x1b[0m");
        assert_eq!(output.head.len() + output.tail.len(), 2 * KEPT_BYTES);
        assert!(output.head.starts_with(b"first ."));
        assert_eq!(output.text(15), ". last");
    }
}
