//! Where an app's screens lead: the files that build them, and the lines that handle their components.

use faultlens_core::{Evidence, Location, Progress, Ranking, Reason};
use faultlens_protocol::Method;
use faultlens_screens::code::Suspicion;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::{Context, Finding, Ranked, Ranker, method};
use crate::{Cancelled, Pace};

/// The id of the method that ranks by screens.
pub const SCREENS: &str = "screens";

pub(super) struct Screens;

fn obstacle(context: Context<'_>) -> Option<&'static str> {
    let evidence = context.evidence;
    if !evidence.has_dumps() {
        Some("only a hierarchy dump leads to code, and there are just screenshots")
    } else if !evidence.program.files().any(|(_, file)| file.is_ranked && file.parsed.is_some()) {
        Some("there is no source outside test code")
    } else if !evidence.is_about_screen() {
        Some("no screen is chosen, and none has a word of a bug report")
    } else {
        let is_empty = context.ranked(SCREENS).is_some_and(|ranked| ranked.lines.entries().is_empty());
        is_empty.then_some("no id, text or class of the screens is in Java, Kotlin or Android resources")
    }
}

impl Ranker for Screens {
    /// A case without dumps is not told that it lacks them, unless it asks for this method.
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        let is_headline = context.evidence.has_dumps();
        let offer = || method(SCREENS, Evidence::Screens.label(), Evidence::Screens, is_headline, obstacle(context));
        Vec::from_iter((!context.evidence.app.is_empty()).then(offer))
    }

    fn evidence(&self) -> Evidence {
        Evidence::Screens
    }

    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        let evidence = context.evidence.clone();
        async move {
            pace.tick(Progress::open("Following the screens", "")).await?;
            let Suspicion { files, lines } = evidence.suspicion();
            let tie = |at: Location| files.iter().find(|it| it.location.file == at.file).map_or(0.0, |it| it.strength);
            let scores = (lines.iter().map(|lead| (lead.location, lead.strength + tie(lead.location))))
                .chain(files.iter().map(|tie| (tie.location, tie.strength)));
            let rankings = vec![Ranked::new(SCREENS, Ranking::from_scores(scores))];
            Ok(Finding::new(rankings, move |at| vec![reason(evidence.suspicion(), at)]))
        }
        .boxed_local()
    }
}

fn reason(Suspicion { files, lines }: &Suspicion, at: Location) -> Reason {
    let (lead, tie) = (lines.iter().find(|it| it.location == at), files.iter().find(|it| it.location.file == at.file));
    let summary = lead.or(tie).map_or("The screens lead to neither it nor its file.", |lead| &lead.why);
    Reason { evidence: Evidence::Screens, summary: summary.to_owned(), details: Vec::new() }
}
