//! `faultlens debug`.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use anyhow::{anyhow, bail};
use faultlens_core::wording::{count, printable};
use faultlens_engine::{Analysis, Case, Debugger, Input, SourceCache, TRACE, import};
use faultlens_protocol::debugging::{Answer, Debugging, Instance, Judgement, Question};
use faultlens_protocol::export::ExportQuestion;
use faultlens_protocol::{Level, Options};

use crate::disk;
use crate::locate::{self, Format};
use crate::terminal::{BadUsage, Spinner, complain, parse_top};

const HELP: &str = "\
Judge the values in their order, a letter each: r right, w wrong, ? unsure. `rw` says that the first is right and
the second wrong; the rest are unsure. Or: f this statement is the fault, u undo, l list the suspects, q quit.";

#[derive(clap::Args)]
pub struct Arguments {
    /// What `faultlens trace` wrote
    #[arg(value_name = "FILE")]
    trace: PathBuf,
    /// Of several failures in the run, debug this one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "ranking")]
    failure: u32,
    #[command(flatten)]
    ranking: Ranking,
}

#[derive(clap::Args)]
#[group(id = "ranking")]
struct Ranking {
    /// Ask nothing, and print the ranking as `locate` does
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Ask nothing, and print this many rows
    #[arg(long, value_name = "N|all", value_parser = parse_top)]
    top: Option<u32>,
    /// Ask nothing, and write the ranking to this file
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (inputs, spinner) =
        (disk::list(std::slice::from_ref(&arguments.trace))?.into_iter().map(Input::from), Spinner::new());
    let files = futures::executor::block_on(import(inputs.collect(), &SourceCache::default(), &spinner));
    let analysis = Analysis::new(Case::assemble(&files?, &Options::default()));
    analysis.summary().problems().for_each(complain);
    let Some(trace) = analysis.trace() else {
        bail!("{} gives no trace. Record one with `faultlens trace`.", arguments.trace.display());
    };
    let (failure, n_failures) = (arguments.failure as usize, trace.failures.len());
    if failure > n_failures.max(1) {
        bail!(BadUsage(format!("the run has {}.", count(n_failures, "failure"))));
    }
    if n_failures > 1 {
        complain(format_args!("note: This is failure {failure} of {n_failures}. `--failure N` debugs another."));
    }
    let opened = futures::executor::block_on(Debugger::open(trace.clone(), failure - 1, &spinner))?;
    let debugger = opened.map_err(|why| anyhow!(why.message()))?;
    let Ranking { format, top, output } = arguments.ranking;
    if format.is_none() && top.is_none() && output.is_none() {
        drop(spinner);
        return Ok(converse(debugger, &mut io::stdin().lock(), &mut io::stdout().lock())?);
    }
    futures::executor::block_on(analysis.run(Some(TRACE), &spinner))?;
    drop(spinner);
    let is_test = |path: &str| trace.functions.iter().any(|it| it.is_test && trace[it.source].path == path);
    if let Some(cause) = debugger.view().causes.iter().find(|it| is_test(&it.instance.place.path)) {
        complain(format_args!(
            "warning: The failure depends on test code alone, such as {}, and a ranking leaves test code out. \
             `faultlens debug` with no option lists it.",
            place(&cause.instance)
        ));
    }
    let Format(form) = format.unwrap_or(Format(faultlens_protocol::export::Form::Text));
    let n_rows = top.unwrap_or(form.about().n_rows);
    let export = analysis.export(&ExportQuestion { form, method: TRACE.to_owned(), level: Level::Line, n_rows });
    locate::save(&export.map_err(|refusal| anyhow!(refusal.message()))?, output.as_deref())
}

enum Reply {
    Judge(Vec<Judgement>),
    Fault,
    Undo,
    List,
    Quit,
}

/// An empty line is no reply, so that a stray Enter says nothing against a statement.
fn parse_reply(line: &str, n_operands: usize) -> Option<Reply> {
    let judgement = |word: &str| match word {
        "r" | "right" => Some(Judgement::Right),
        "w" | "wrong" => Some(Judgement::Wrong),
        "?" | "unsure" => Some(Judgement::Unsure),
        _ => None,
    };
    let line = line.trim_start_matches('\u{feff}').trim().to_lowercase();
    Some(match &*line {
        "" => return None,
        "f" | "fault" => Reply::Fault,
        "u" | "undo" => Reply::Undo,
        "l" | "list" => Reply::List,
        "q" | "quit" => Reply::Quit,
        _ => {
            let words = line.split([' ', '\t', ',']);
            let words = words
                .flat_map(|word| if judgement(word).is_some() { vec![word] } else { word.matches(|_| true).collect() });
            let mut judgements: Vec<_> = words.map(judgement).collect::<Option<_>>()?;
            if judgements.is_empty() || judgements.len() > n_operands.max(1) {
                return None;
            }
            judgements.resize(n_operands, Judgement::Unsure);
            Reply::Judge(judgements)
        }
    })
}

/// The end of the input ends the session as `q` does.
fn converse(mut debugger: Debugger, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    let (mut screen, mut view) = (Screen(output), debugger.view());
    screen.line(&view.failure)?;
    screen.instance("At", &view.failed_at)?;
    screen.line(&view.extent)?;
    screen.causes(&view)?;
    writeln!(screen.0, "\n{HELP}")?;
    while let Some(question) = view.question.clone() {
        screen.question(view.rounds.len() + 1, &question)?;
        let reply = loop {
            write!(screen.0, "> ")?;
            screen.0.flush()?;
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line)? == 0 {
                writeln!(screen.0)?;
                break Reply::Quit;
            }
            match parse_reply(&String::from_utf8_lossy(&line), question.operands.len()) {
                Some(reply) => break reply,
                None => writeln!(screen.0, "There {} to judge.\n{HELP}", values(question.operands.len()))?,
            }
        };
        match reply {
            Reply::Judge(judgements) => {
                debugger.answer(Answer { step: question.instance.step, judgements }).expect("it answers the question");
                view = debugger.view();
                screen.round(&view)?;
            }
            Reply::Undo if debugger.undo() => {
                view = debugger.view();
                screen.line("The last answer is taken back.")?;
            }
            Reply::Undo => screen.line("There is no answer to take back.")?,
            Reply::List => screen.causes(&view)?,
            Reply::Fault => {
                writeln!(screen.0)?;
                return screen.instance("The root cause is", &question.instance);
            }
            Reply::Quit if view.rounds.is_empty() => return Ok(()),
            Reply::Quit => return screen.causes(&view),
        }
    }
    screen.line("Nothing is left to ask.")?;
    screen.causes(&view)
}

fn values(n: usize) -> String {
    format!("{} {}", if n == 1 { "is" } else { "are" }, count(n, "value"))
}

/// Writes the user's code and values so that they cannot drive the terminal.
struct Screen<'a>(&'a mut dyn Write);

fn place(instance: &Instance) -> String {
    format!("{}:{}", instance.place.path, instance.place.line)
}

impl Screen<'_> {
    fn line(&mut self, text: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.0, "{}", printable(text))
    }

    fn instance(&mut self, lead: &str, instance: &Instance) -> io::Result<()> {
        self.line(format_args!("{lead} {} ({})", place(instance), instance.context))?;
        instance.code.lines().try_for_each(|line| self.line(format_args!("    {line}")))
    }

    fn causes(&mut self, view: &Debugging) -> io::Result<()> {
        writeln!(self.0, "\nLikeliest root causes:")?;
        for cause in &view.causes {
            let code = cause.instance.code.lines().next().unwrap_or_default();
            self.line(format_args!("  {:>4}  {}  {code}", cause.chance, place(&cause.instance)))?;
        }
        writeln!(self.0, "From the first of them to the failure:")?;
        for link in &view.chain {
            if link.n_skipped > 0 {
                self.line(format_args!("  … {} more", link.n_skipped))?;
            }
            let value = link.operand.as_ref().map(|it| format!("  {} = {}", it.name, it.value)).unwrap_or_default();
            self.line(format_args!("  {}{value}", place(&link.instance)))?;
        }
        Ok(())
    }

    fn question(&mut self, number: usize, question: &Question) -> io::Result<()> {
        writeln!(self.0)?;
        self.instance(&format!("Question {number}: is the fault ({}) at", question.chance), &question.instance)?;
        for (number, operand) in (1..).zip(&question.operands) {
            let verb = if operand.is_written { "gives" } else { "reads" };
            self.line(format_args!("  {number}. {verb} {} = {}", operand.name, operand.value))?;
        }
        Ok(())
    }

    fn round(&mut self, view: &Debugging) -> io::Result<()> {
        let Some(round) = view.rounds.last() else { return Ok(()) };
        self.line(format_args!("Noted: {}.", round.summary))?;
        round.shifts.iter().try_for_each(|it| {
            self.line(format_args!(
                "  {:>4} -> {:>4}  {}:{}  {}",
                it.before, it.after, it.place.path, it.place.line, it.code
            ))
        })
    }
}
