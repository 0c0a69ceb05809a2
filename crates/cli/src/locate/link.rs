//! `--format link`.

use anyhow::Context;
use faultlens_core::wording::number;
use faultlens_engine::Analysis;
use faultlens_protocol::link::CHAT_CHARS;
use faultlens_protocol::share::{MOST_SHARED, N_SHARED, Outlook, ShareQuestion, Ticks};
use faultlens_protocol::{Marks, Verdicts};
use ureq::http::Uri;

use super::Ranking;
use crate::serve::USUAL_PORT;
use crate::terminal::{BadUsage, Spinner, complain};

const SITE_VARIABLE: &str = "FAULTLENS_SITE";

#[derive(clap::Args)]
#[group(id = "link")]
pub struct Arguments {
    /// For a link: where the workbench is hosted [default: $FAULTLENS_SITE, or else where `faultlens serve` has it]
    #[arg(long, value_name = "ADDRESS")]
    site: Option<String>,
    /// For a link: what it holds beside paths and numbers
    #[arg(long, value_enum, value_delimiter = ',', value_name = "WHAT")]
    share: Vec<Tick>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Tick {
    /// The lines around each suspect, its function's name, and the folder's name
    Code,
    /// The words of the report that match each suspect
    Words,
    /// The names of the failing tests, and of some that ran each suspect
    Tests,
}

impl Arguments {
    /// Finds a mistake before the work is done.
    pub fn check(&self, is_link: bool, top: Option<u32>) -> Result<(), BadUsage> {
        if !is_link && (self.site.is_some() || !self.share.is_empty()) {
            return Err(BadUsage("`--site` and `--share` are for `--format link`.".to_owned()));
        }
        if is_link && top.is_some_and(|n_rows| n_rows > MOST_SHARED) {
            return Err(BadUsage(format!(
                "a link holds at most {MOST_SHARED} rows. `faultlens bundle` holds a whole case."
            )));
        }
        if is_link { self.site().map(drop) } else { Ok(()) }
    }

    /// The address that was given, if any was.
    fn site(&self) -> Result<Option<String>, BadUsage> {
        let given = self.site.clone().or_else(|| std::env::var(SITE_VARIABLE).ok()).filter(|it| !it.trim().is_empty());
        let Some(given) = given else { return Ok(None) };
        let address = given.trim().split('#').next().unwrap_or_default().parse::<Uri>().ok();
        match address.filter(|it| matches!(it.scheme_str(), Some("http" | "https"))) {
            Some(address) if address.authority().is_some_and(|it| it.as_str().contains('@')) => Err(BadUsage(
                "the site's address holds a user's name or password, which a link would pass on.".to_owned(),
            )),
            Some(address) => Ok(Some(address.to_string())),
            None => {
                Err(BadUsage(format!("`{given}` is no site's address. Write it whole, from `https://` or `http://`.")))
            }
        }
    }
}

/// The address of a result link.
pub fn make(analysis: &Analysis, method: String, marks: Marks, arguments: &Ranking) -> anyhow::Result<String> {
    // A link has every method's rank, whichever one was asked for.
    futures::executor::block_on(analysis.run_quick(&Spinner::new()))?;
    let site = arguments.link.site()?.unwrap_or_else(|| {
        complain("note: The link opens wherever `faultlens serve` runs. `--site` names a hosted workbench.");
        format!("http://127.0.0.1:{USUAL_PORT}/")
    });
    let verdicts = Verdicts::standing(&marks.verdicts);
    let outlook = Outlook {
        method,
        level: marks.level,
        selection: marks.selection,
        switched_columns: Vec::from_iter(marks.columns),
        ruled_out: Vec::from_iter(verdicts.ruled_out),
        faults: Vec::from_iter(verdicts.faults),
        ..Outlook::default()
    };
    let [code, words, tests] = [Tick::Code, Tick::Words, Tick::Tests].map(|tick| arguments.link.share.contains(&tick));
    let (n_rows, ticks) = (arguments.top.unwrap_or(N_SHARED), Ticks { code, words, tests });
    let preview = analysis.share(&ShareQuestion { site, outlook, n_rows, ticks });
    let preview = preview.context("no link can hold these suspects. Use `--format html`.")?;
    if !preview.cuts.is_empty() {
        complain(format_args!("note: {}", preview.cuts));
    }
    if preview.address.len() > CHAT_CHARS {
        complain(format_args!("note: At {} characters, chat tools may cut it.", number(preview.address.len() as u64)));
    }
    Ok(preview.address)
}
