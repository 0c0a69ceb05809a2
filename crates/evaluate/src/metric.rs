//! The figures by name: what one case adds to each, and how each is shown.

use faultlens_protocol::evaluation::{Cell, Ties};

use crate::Finds;

/// The list lengths that the tables show.
pub(crate) const KS: [u32; 6] = [1, 5, 10, 25, 50, 100];
/// The `k` of a list that is not cut.
pub(crate) const ALL: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Hit(u32),
    /// Whether the expected rank is within `k`, whatever the tie rule.
    Inspect(u32),
    Mrr,
    Map,
    ExamOfList(u32),
    ExamOfProgram,
}

/// One ranking of one case, at one level.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub(crate) finds: &'a Finds,
    pub(crate) n_faults: u32,
    pub(crate) size: u32,
}

impl Metric {
    /// The columns of the summary.
    pub(crate) fn main() -> Vec<Self> {
        [&KS.map(Self::Hit)[..], &[Self::Mrr, Self::Map, Self::ExamOfList(100), Self::ExamOfProgram]].concat()
    }

    pub(crate) fn label(self) -> String {
        let at = |name: &str, k: u32| if k == ALL { format!("{name}@all") } else { format!("{name}@{k}") };
        match self {
            Self::Hit(k) => at("hit", k),
            Self::Inspect(k) => at("E_inspect", k),
            Self::Mrr => "MRR".to_owned(),
            Self::Map => "MAP".to_owned(),
            Self::ExamOfList(k) => at("EXAM", k),
            Self::ExamOfProgram => "EXAM".to_owned(),
        }
    }

    pub(crate) fn id(self) -> String {
        self.label().to_lowercase().replace('_', "")
    }

    /// What a case adds to the mean. Only the paper's EXAM leaves cases out.
    pub(crate) fn of(self, Trial { finds, n_faults, size }: Trial<'_>, ties: Ties) -> Option<f64> {
        Some(match self {
            Self::Hit(k) => finds.hit(k, ties),
            Self::Inspect(k) => finds.rank(Ties::Expected).is_some_and(|rank| rank <= k.into()).into(),
            Self::Mrr => finds.reciprocal_rank(ties),
            Self::Map => finds.average_precision(n_faults, ties),
            Self::ExamOfList(k) => finds.exam_of_list(k, ties)?,
            Self::ExamOfProgram => finds.exam_of_program(size, ties).unwrap_or(1.0),
        })
    }

    pub(crate) fn is_lower_better(self) -> bool {
        matches!(self, Self::ExamOfList(_) | Self::ExamOfProgram)
    }

    /// Whether it is a share of the cases, which tables give in per cent.
    pub(crate) fn is_rate(self) -> bool {
        matches!(self, Self::Hit(_) | Self::Inspect(_))
    }

    fn scale_and_decimals(self) -> (f64, u8) {
        if self.is_rate() { (100.0, 1) } else { (1.0, 3) }
    }

    pub(crate) fn cell(self, value: impl Into<Option<f64>>) -> Cell {
        let (scale, n_decimals) = self.scale_and_decimals();
        value.into().map_or(Cell::Empty, |value| Cell::Number(scale * value, n_decimals))
    }

    pub(crate) fn interval_cell(self, (low, high): (f64, f64)) -> Cell {
        let (scale, n_decimals) = self.scale_and_decimals();
        Cell::Interval(scale * low, scale * high, n_decimals)
    }
}
