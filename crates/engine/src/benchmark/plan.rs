//! What the names in the settings stand for.

use faultlens_core::{Diagnostic, Evidence};
use faultlens_evaluate::{CaseResult, Outcome, PAPER_METHODS, Results};
use faultlens_protocol::evaluation::{Settings, Technique};
use faultlens_protocol::{Method, Options};
use faultlens_screens::code::Recipe;

use super::fusion::Fusion;
use super::learned::{self, Learned};
use crate::{Analysis, BLEND_WITHOUT_SCREENS, Case, Files, SCREENS, TRACE};

const HEADLINE: &str = "headline";
const PAPER: &str = "paper";
const ABLATION: &str = "ablation";
pub(super) const SETS: [&str; 3] = [HEADLINE, PAPER, ABLATION];

const N_SEEDS: u32 = 100;

/// What to run on each case.
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// Whether every ranking file that a case has is scored too.
    pub(super) takes_files: bool,
    pub(super) n_seeds: u32,
}

pub(super) struct Step {
    pub(super) technique: Technique,
    pub(super) way: Way,
    pub(super) is_seeded: bool,
    /// One that only came with a set is dropped if no case has a result from it.
    is_named: bool,
}

pub(super) enum Way {
    Ranker,
    Fusion(Fusion),
    Learned(Learned),
}

pub(super) fn technique(id: &str, label: &str, evidence: Evidence) -> Technique {
    Technique { id: id.to_owned(), label: label.to_owned(), evidence, is_learned: false }
}

/// The methods that every case is offered.
fn offered() -> Vec<Method> {
    let analysis = Analysis::new(Case::assemble(&Files::default(), &Options::default()));
    analysis.methods()
}

pub(super) fn techniques() -> Vec<Technique> {
    let offered = offered().into_iter().map(|it| technique(&it.id, &it.label, it.evidence));
    offered.chain(learned::built_in().into_iter().map(|it| it.technique)).collect()
}

/// The ids in a fixed set, or else the name itself.
fn members(name: &str) -> Vec<&str> {
    match name {
        PAPER => PAPER_METHODS.to_vec(),
        ABLATION => super::refit::ids().collect(),
        id => vec![id],
    }
}

/// The ids that some names select from results. None means all, as `headline` does: it takes in any ranking file.
pub(super) fn shown(names: &[String]) -> Vec<String> {
    let mut ids: Vec<String> = Vec::new();
    for id in names.iter().flat_map(|name| members(name)) {
        if id == HEADLINE {
            return vec![];
        } else if !ids.iter().any(|known| known == id) {
            ids.push(id.to_owned());
        }
    }
    ids
}

impl Step {
    pub(super) fn of_ranker(technique: Technique, is_seeded: bool) -> Self {
        Self { technique, way: Way::Ranker, is_seeded, is_named: true }
    }

    fn of_learned(learned: Learned) -> Self {
        Self { technique: learned.technique.clone(), way: Way::Learned(learned), is_seeded: false, is_named: true }
    }

    /// A ranker's method, or a ranking file: only a file's name has a dot.
    fn plain(name: &str, offered: &[Method]) -> Result<Self, Diagnostic> {
        match offered.iter().find(|it| it.id == name) {
            Some(it) => Ok(Self::of_ranker(technique(&it.id, &it.label, it.evidence), it.is_seeded)),
            None if name == TRACE => {
                Ok(Self::of_ranker(technique(TRACE, Evidence::Trace.label(), Evidence::Trace), false))
            }
            None if name == SCREENS => {
                Ok(Self::of_ranker(technique(SCREENS, Evidence::Screens.label(), Evidence::Screens), false))
            }
            None if name == BLEND_WITHOUT_SCREENS => Ok(Self::of_ranker(technique(name, name, Evidence::Fused), false)),
            None if Recipe::is_meant(name) => {
                name.parse::<Recipe>().map(|_| Self::of_ranker(technique(name, name, Evidence::Report), false))
            }
            None if name.contains('.') => Ok(Self::of_ranker(technique(name, name, Evidence::Imported), false)),
            None => {
                let ids: Vec<_> = techniques().into_iter().map(|it| it.id).collect();
                let remedy = format!(
                    "Name a ranking file, a fusion such as `rrf(ochiai+mytool.csv)`, or one of {}, {}.",
                    ids.join(", "),
                    SETS.join(", "),
                );
                Err(Diagnostic::error(format!("There is no method `{name}` that can be used here."), remedy))
            }
        }
    }

    fn named(name: &str, offered: &[Method]) -> Result<Self, Diagnostic> {
        if let Some(learned) = learned::built_in().into_iter().find(|it| it.technique.id == name) {
            return Ok(Self::of_learned(learned));
        }
        let Some((way, parts)) = name.strip_suffix(')').and_then(|it| it.split_once('(')) else {
            return Self::plain(name, offered);
        };
        let parts = parts.split('+').map(|part| Self::plain(part.trim(), offered)).collect::<Result<Vec<_>, _>>()?;
        let ids = parts.iter().map(|part| part.technique.id.clone()).collect();
        if way == learned::RANK_SVM {
            return Ok(Self::of_learned(learned::rank_svm(name, name, ids)));
        }
        let fusion = Fusion::new(way, ids)?;
        let is_seeded = fusion.is_seeded() || parts.iter().any(|part| part.is_seeded);
        Ok(Self {
            technique: technique(name, name, Evidence::Fused),
            way: Way::Fusion(fusion),
            is_seeded,
            is_named: true,
        })
    }
}

impl Plan {
    pub(super) fn new(settings: &Settings) -> Result<Self, Diagnostic> {
        let n_seeds = settings.n_seeds.unwrap_or(1);
        if !(1..=N_SEEDS).contains(&n_seeds) {
            let remedy = format!("Ask for 1 to {N_SEEDS}.");
            return Err(Diagnostic::error(format!("There cannot be {n_seeds} seeds."), remedy));
        }
        let (offered, default) = (offered(), [HEADLINE.to_owned()]);
        let names = if settings.methods.is_empty() { &default[..] } else { &settings.methods };
        let is_headline = |method: &&Method| method.is_headline && (!method.is_seeded || settings.n_seeds.is_some());
        let mut steps: Vec<Step> = Vec::new();
        for name in names {
            let ids = match &**name {
                HEADLINE => offered.iter().filter(is_headline).map(|it| &*it.id).collect(),
                name => members(name),
            };
            for id in ids {
                match steps.iter_mut().find(|step| step.technique.id == id) {
                    Some(step) => step.is_named |= id == name,
                    None => steps.push(Step { is_named: id == name, ..Step::named(id, &offered)? }),
                }
            }
        }
        Ok(Self { steps, takes_files: names.iter().any(|name| name == HEADLINE), n_seeds })
    }

    /// The ids of all that it needs ranked. A case offers some methods only if its options name them.
    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        self.steps.iter().flat_map(|step| match &step.way {
            Way::Ranker => std::slice::from_ref(&step.technique.id),
            Way::Fusion(fusion) => &fusion.parts,
            Way::Learned(learned) => &learned.table.needs,
        })
    }

    pub(super) fn learned(&self) -> impl Iterator<Item = &Learned> {
        self.steps.iter().filter_map(|step| match &step.way {
            Way::Learned(learned) => Some(learned),
            _ => None,
        })
    }

    /// Those that are worth showing for these cases.
    pub(super) fn techniques_of(&self, cases: &[CaseResult]) -> Vec<Technique> {
        let kept = self.steps.iter().filter(|step| step.is_named || has_result(cases, &step.technique));
        kept.map(|step| step.technique.clone()).collect()
    }

    /// A warning for each ranking file that was named and is in no case.
    pub(super) fn absent_files(&self, results: &Results) -> Vec<Diagnostic> {
        let files = self.steps.iter().map(|step| &step.technique).filter(|it| it.evidence == Evidence::Imported);
        let warn = |file: &Technique| {
            let remedy =
                "Check its name. A file that is named for a formula goes by that, as `ochiai.csv` by `ochiai`.";
            Diagnostic::data_lost(format!("No case has a ranking `{}`.", file.id), remedy)
        };
        files.filter(|file| !has_result(results.cases(), file)).map(warn).collect()
    }
}

fn has_result(cases: &[CaseResult], technique: &Technique) -> bool {
    cases.iter().any(|case| matches!(case.outcomes.get(&technique.id), Some(Outcome::Ranked(_))))
}
