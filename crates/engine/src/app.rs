//! An app's screens in a case: which of them to follow, and the files that they are followed through.

use faultlens_project::android_resource;
use faultlens_protocol::{ModelRanking, Place};
use faultlens_screens::code::{CodeFile, Focus, Links, ResourceFile, Suspicion, focus};
use faultlens_screens::{App, Combine, Question};

use crate::Analysis;
use crate::case::CaseEvidence;

/// How many screens count as evidence. The paper does best with 3 or 4.
const N_SCREENS: usize = 4;

/// A line that a screen or a component points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    /// The line.
    pub place: Place,
    /// How sure the way there is, from 0 to 1.
    pub strength: f64,
    /// The way there, in sentences.
    pub why: String,
}

impl CaseEvidence {
    pub(crate) fn has_dumps(&self) -> bool {
        self.app.screens().iter().any(|screen| screen.hierarchy.is_some())
    }

    pub(crate) fn question(&self) -> Question {
        self.question_of(&self.options.screens.sentences, &self.options.screens.combine)
    }

    pub(crate) fn question_of(&self, sentences: &Option<Vec<String>>, combine: &Option<String>) -> Question {
        let picked = || self.report.as_ref().map(|it| Question::of_report(&it.text).sentences).unwrap_or_default();
        let combine = combine.as_ref().and_then(|id| id.parse().ok()).unwrap_or_default();
        Question { sentences: sentences.clone().unwrap_or_else(picked), combine }
    }

    /// The user's choice, or else a model's answer to this question, or else the screens that share its words.
    pub(crate) fn focus(&self, question: &Question, n_screens: usize) -> Vec<Focus> {
        let options = &self.options.screens;
        let named = |name: &str, components: &[u32]| {
            Some(Focus { screen: self.app.find(name)?, components: components.iter().map(|&it| it as usize).collect() })
        };
        let asked = match question.combine {
            Combine::First => &question.sentences[..question.sentences.len().min(1)],
            _ => &question.sentences,
        };
        let answer = |asked: &[String]| options.by_model.iter().find(|it| it.sentences == asked);
        let answer = answer(asked)
            .or_else(|| answer(&question.sentences).filter(|_| question.combine == self.question().combine));
        let known = |it: &ModelRanking| it.screens.iter().filter_map(|it| named(&it.0, &it.1)).collect::<Vec<_>>();
        let by_model = answer.map(known).filter(|foci| !foci.is_empty());
        let chosen = options.screen.as_ref().and_then(|name| named(name, options.component.as_slice())).map(|own| {
            let ranked = by_model.iter().flatten().find(|it| it.screen == own.screen && own.components.is_empty());
            vec![ranked.cloned().unwrap_or(own)]
        });
        focus(&self.app, question, chosen.or(by_model), n_screens)
    }

    /// The XML resources, each with its path.
    pub(crate) fn resource_files(&self) -> impl Iterator<Item = (&str, ResourceFile<'_>)> {
        let own = self.program.files().filter(|(_, file)| !file.is_test).filter_map(|(id, file)| {
            let (kind, name) = android_resource(&file.path)?;
            Some((&*file.path, ResourceFile { file: Some(id), kind, name, markup: file.parsed.as_ref()?.markup() }))
        });
        own.chain(self.strings.iter().filter_map(|(path, resource)| {
            let (kind, name) = android_resource(path)?;
            Some((&**path, ResourceFile { file: None, kind, name, markup: resource.markup() }))
        }))
    }

    fn links(&self) -> Links<'_> {
        let code = self.program.files().filter(|(_, file)| file.is_ranked).filter_map(|(id, file)| {
            let parsed = file.parsed.as_ref().filter(|it| matches!(it.source.language().name, "Java" | "Kotlin"))?;
            Some(CodeFile { file: id, source: &parsed.source, mentions: parsed.mentions() })
        });
        Links::new(code.collect(), self.resource_files().map(|it| it.1).collect())
    }

    /// What the screens say of the code.
    pub(crate) fn suspicion(&self) -> &Suspicion {
        self.suspicion.get_or_init(|| match &self.focus(&self.question(), N_SCREENS)[..] {
            [] => Suspicion::default(),
            foci => self.links().follow(&self.app, foci),
        })
    }

    pub(crate) fn is_about_screen(&self) -> bool {
        self.has_dumps() && !self.focus(&self.question(), 1).is_empty()
    }
}

impl Analysis {
    /// The app's screens. There are none in most cases.
    pub fn app(&self) -> &App {
        &self.case.evidence.app
    }

    /// The sentences that screens are ranked by: the user's, or else those of the report that say what was observed.
    pub fn question(&self) -> Question {
        self.case.evidence.question()
    }

    /// The text of the bug report.
    pub fn report_text(&self) -> Option<&str> {
        self.case.evidence.report.as_ref().map(|report| &*report.text)
    }

    /// The lines that a component leads to, the surest first. Without one, the files that build the screen.
    pub fn leads(&self, screen_idx: usize, component: Option<usize>) -> Vec<Lead> {
        let evidence = &self.case.evidence;
        let Some(hierarchy) = self.app().screens().get(screen_idx).and_then(|it| it.hierarchy.as_ref()) else {
            return Vec::new();
        };
        let leads = match component.map(|position| hierarchy.component(position)) {
            None => evidence.links().ties(hierarchy),
            Some(node) => node.map(|node| evidence.links().leads(hierarchy, node)).unwrap_or_default(),
        };
        leads
            .into_iter()
            .map(|it| Lead { place: evidence.program.place_of(it.location), strength: it.strength, why: it.why })
            .collect()
    }
}
