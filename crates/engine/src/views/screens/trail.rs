//! The code that a screen or a component leads to.

use faultlens_protocol::Segment;
use faultlens_protocol::screens::{Passage, Trail};

use crate::Analysis;
use crate::views::line_segments;

const N_LEADS: usize = 24;

impl Analysis {
    /// The best lines for a component of the screen of this name, or for the screen itself.
    pub fn trail(&self, screen: &str, component: Option<u32>) -> Trail {
        let program = &self.case.evidence.program;
        let leads = self.app().find(screen).map(|idx| self.leads(idx, component.map(|it| it as usize)));
        let mut passages: Vec<Passage> = Vec::new();
        for lead in leads.into_iter().flatten().take(N_LEADS) {
            let Some(source) = program.id_of(&lead.place.path).and_then(|id| program.file(id).source()) else {
                continue;
            };
            let line = (lead.place.clone(), line_segments(source, lead.place.line, None));
            let is_beside = |it: &Passage| it.lines.iter().any(|line| line.0.line.abs_diff(lead.place.line) == 1);
            let fits = |it: &Passage| it.lines[0].0.path == lead.place.path && (it.why == lead.why || is_beside(it));
            match passages.iter_mut().find(|it| fits(it)) {
                Some(passage) => passage.lines.push(line),
                None => passages.push(Passage { why: lead.why, lines: vec![line] }),
            }
        }
        passages.iter_mut().for_each(tidy);
        let mut sources = program.files().filter_map(|(_, file)| file.source());
        let lacks_source = !sources.any(|it| matches!(it.language().name, "Java" | "Kotlin"));
        let advice = match component {
            _ if lacks_source => "Add the app's source, with its res folder, to follow a component to its code.",
            Some(_) => "No code names this component. Try one next to it, or one that has an id.",
            None => "No code names this screen.",
        };
        Trail { advice: passages.is_empty().then(|| advice.to_owned()), passages, lacks_source }
    }
}

/// Puts the lines in order, and takes away the indentation that they share.
fn tidy(passage: &mut Passage) {
    let indentation = |it: &Segment| it.text.len() - it.text.trim_start_matches([' ', '\t']).len();
    passage.lines.sort_by_key(|(place, _)| place.line);
    let shared = passage.lines.iter().filter_map(|(_, segments)| segments.first().map(indentation)).min().unwrap_or(0);
    for first in passage.lines.iter_mut().filter_map(|(_, segments)| segments.first_mut()) {
        first.text.drain(..shared);
    }
}
