//! Other tools' rankings, each a method named after its file.

use faultlens_core::wording::number;
use faultlens_core::{Evidence, Location, Reason};
use faultlens_protocol::Method;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::{Context, Finding, Ranked, Ranker, method};
use crate::case::{CaseEvidence, ImportedRanking};
use crate::{Cancelled, Pace};

pub(super) struct Imported;

/// Each file with its id: its name, or its whole path where two have one name. The extension keeps `blues.csv`
/// apart from `blues`.
fn files(evidence: &CaseEvidence) -> impl Iterator<Item = (String, &ImportedRanking)> {
    evidence.rankings.iter().filter(|it| it.formula.is_none()).map(|it| {
        let name = it.file.file_name();
        let is_unique = evidence.rankings.iter().filter(|other| other.file.file_name() == name).count() == 1;
        (if is_unique && name.contains('.') { name.to_owned() } else { format!("./{}", it.file) }, it)
    })
}

impl Ranker for Imported {
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        files(context.evidence).map(|(id, _)| method(&id, &id, Evidence::Imported, true, None)).collect()
    }

    fn evidence(&self) -> Evidence {
        Evidence::Imported
    }

    fn rank<'a>(&self, context: Context<'a>, _: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        let evidence = context.evidence.clone();
        let rankings = files(&evidence).map(|(id, file)| Ranked::new(&id, file.ranking.clone())).collect();
        let explain =
            move |location| files(&evidence).map(|(_, file)| cite(file, Evidence::Imported, location)).collect();
        async { Ok(Finding::new(rankings, explain)) }.boxed_local()
    }
}

/// A file gives a score and no reason for it.
pub(super) fn cite(imported: &ImportedRanking, evidence: Evidence, location: Location) -> Reason {
    let (name, n_rows) = (imported.file.file_name(), number(imported.ranking.entries().len() as u64));
    let summary = match imported.ranking.get(location) {
        Some(entry) => format!("{name} ranks it {} of {n_rows}.", entry.rank),
        None => format!("{name} does not list it."),
    };
    Reason { evidence, summary, details: vec![] }
}
