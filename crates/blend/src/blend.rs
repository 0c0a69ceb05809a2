//! One case's candidates with their signals: the rankings that follow, and the reasons for them.

use std::collections::BTreeSet;

use faultlens_core::{Detail, Evidence, Location, Points, Ranking, Reason};

use crate::field::Field;
use crate::pool::{Pool, Unit};
use crate::score::{Table, function_of, penalize_repeats, weighted_sum};
use crate::witnesses::{self, Witness};
use crate::{Clues, N_COLUMNS, Signal, WEIGHTS};

/// What a line gains from a known fault in its file, in its function, and with the same code. One mistake is often
/// made in several places, and a fix often takes several lines. These are set by hand.
const SAME_FILE: f64 = 1.0;
const SAME_FUNCTION: f64 = 1.5;
const SAME_CODE: f64 = 3.0;
/// Shorter lines are alike by chance.
const SHORTEST_TWIN: usize = 12;
/// Fewer points than this are not worth a row of an explanation.
const LEAST_SHOWN: f64 = 0.005;

/// What the user has found out.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    /// Lines that are sound.
    pub ruled_out: BTreeSet<Location>,
    /// Lines that are at fault.
    pub faults: BTreeSet<Location>,
}

/// The candidates of one case.
pub struct Blend {
    locations: Vec<Location>,
    table: Table,
    witnesses: Vec<Box<dyn Witness>>,
}

impl Blend {
    /// Reads all the evidence. The other methods must be given the same clues.
    pub fn new(clues: &Clues<'_>) -> Self {
        let mut witnesses = witnesses::summon(clues);
        let (mut files, mut units) = (BTreeSet::new(), BTreeSet::new());
        witnesses.iter().for_each(|witness| witness.name_files(clues, &mut files));
        let pool = Pool::new(clues, &files);
        witnesses.iter_mut().for_each(|witness| witness.name_units(clues, &pool, &mut units));
        let field = Field::new(clues, pool, &units);
        let mut table = Table::new(&field);
        witnesses.iter_mut().for_each(|witness| witness.testify(clues, &field, &mut table));
        Self { locations: field.each(|row| row.at), table, witnesses }
    }

    /// The candidates, sorted.
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    /// A row for each candidate.
    pub fn rows(&self) -> &[[f32; N_COLUMNS]] {
        &self.table.0
    }

    /// The ranking by one kind of evidence alone: the lines to which it gives points.
    pub fn rank_by(&self, evidence: Evidence) -> Ranking {
        let weights = Signal::ALL.map(|it| if it.evidence() == evidence { WEIGHTS[it as usize] } else { 0.0 });
        let scores = self.locations.iter().zip(self.rows()).map(|(&at, row)| (at, weighted_sum(row, &weights)));
        Ranking::from_scores(scores.filter(|it| it.1 > 0.0))
    }

    /// The ranking by all the evidence. Faults come first, then the candidates, then whatever else the coverage
    /// suspects, and last, with a score of zero, the lines that are ruled out.
    pub fn rank(&self, clues: &Clues<'_>, verdicts: &Verdicts) -> Ranking {
        let is_judged = |at: &Location| verdicts.faults.contains(at) || verdicts.ruled_out.contains(at);
        let points = self.locations.iter().zip(self.points(clues, verdicts)).filter(|it| !is_judged(it.0));
        let candidates: Vec<_> = points.map(|(&at, points)| (at, as_score(points))).collect();
        let [lowest, highest] = [f64::min, f64::max].map(|pick| candidates.iter().map(|it| it.1).fold(1.0, pick));

        let suspects = clues.coverage.iter().flat_map(|it| it.ranking.suspects());
        let rest =
            suspects.filter(|it| !is_judged(&it.location) && self.locations.binary_search(&it.location).is_err());
        let rest = rest.map(|it| (it.location, lowest / (1.0 + f64::from(it.rank.first))));
        let faults = verdicts.faults.iter().map(|&at| (at, highest + 1.0));
        let ruled_out = verdicts.ruled_out.iter().map(|&at| (at, 0.0));
        Ranking::from_scores(faults.chain(candidates).chain(rest).chain(ruled_out))
    }

    fn points(&self, clues: &Clues<'_>, verdicts: &Verdicts) -> Vec<f64> {
        let points = self.locations.iter().zip(self.rows()).map(|(&at, row)| match verdicts.ruled_out.contains(&at) {
            true => f64::INFINITY,
            false => weighted_sum(row, &WEIGHTS) + kinship(clues, at, verdicts),
        });
        let mut points: Vec<_> = points.collect();
        penalize_repeats(&mut points, &self.rows().iter().map(|row| function_of(row)).collect::<Vec<_>>());
        points
    }

    /// A reason from each kind of evidence that gives a line points, and last the sum, which ends at its `score`.
    pub fn explain(&self, clues: &Clues<'_>, verdicts: &Verdicts, at: Location, score: Option<f64>) -> Vec<Reason> {
        let row = self.locations.binary_search(&at).ok().map(|idx| &self.rows()[idx]);
        let mut reasons: Vec<_> = self.witnesses.iter().filter_map(|it| testimony(&**it, clues, at, row?)).collect();
        let summary = match row.zip(score) {
            _ if verdicts.faults.contains(&at) => "You marked it as the fault, so it comes first.".to_owned(),
            _ if verdicts.ruled_out.contains(&at) => "You ruled it out, so it comes last.".to_owned(),
            None if score.is_some() => "Only weak coverage points at its function, so it follows the rest.".to_owned(),
            None => "It is no candidate: it has no code, or no evidence points at its function.".to_owned(),
            Some((row, score)) => {
                let (sum, gain) = (weighted_sum(row, &WEIGHTS), kinship(clues, at, verdicts));
                let loss = sum + gain - if score < 1.0 { 1.0 + libm::log(score) } else { score };
                let parts = [
                    Some(format!("The evidence adds up to {sum:.1} points.")),
                    (gain > 0.0).then(|| format!("It gains {gain:.1} from the fault that you marked.")),
                    (loss >= 0.05).then(|| format!("It loses {loss:.1} to the lines of its function that come first.")),
                ];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
        };
        reasons.push(Reason { evidence: Evidence::Fused, summary, details: Vec::new() });
        reasons
    }
}

/// A score is its points, but below 1 it bends so as never to reach zero, which marks a line that is no suspect.
fn as_score(points: f64) -> f64 {
    if points < 1.0 { libm::exp(points - 1.0) } else { points }
}

/// What a line gains from the likest of the known faults.
fn kinship(clues: &Clues<'_>, at: Location, verdicts: &Verdicts) -> f64 {
    let text = |at: Location| clues.file(at.file).text(at.line);
    let gain = |&fault: &Location| {
        let unit = Unit::of(clues, fault);
        SAME_FILE * f64::from(fault.file == at.file)
            + SAME_FUNCTION * f64::from(unit.function.is_some() && unit == Unit::of(clues, at))
            + SAME_CODE * f64::from(text(fault).len() >= SHORTEST_TWIN && text(fault) == text(at))
    };
    verdicts.faults.iter().map(gain).fold(0.0, f64::max)
}

fn testimony(witness: &dyn Witness, clues: &Clues<'_>, at: Location, row: &[f32]) -> Option<Reason> {
    let signals = Signal::ALL.into_iter().filter(|signal| signal.evidence() == witness.evidence());
    let part = |it: Signal| Points {
        label: it.label().to_owned(),
        points: WEIGHTS[it as usize] * f64::from(row[it as usize]),
    };
    let mut parts: Vec<_> = signals.map(part).filter(|part| part.points.abs() >= LEAST_SHOWN).collect();
    parts.sort_by(|a, b| b.points.total_cmp(&a.points));
    let chief = parts.first()?;
    let (sentences, mut details) = witness.explain(clues, at);
    // The spectrum, the trace and the screens have their own sentences.
    let has_own =
        !sentences.is_empty() || matches!(witness.evidence(), Evidence::Tests | Evidence::Trace | Evidence::Screens);
    let summary = if has_own { sentences.join(" ") } else { format!("{}.", chief.label) };
    details.push(Detail::Points(parts));
    Some(Reason { evidence: witness.evidence(), summary, details })
}
