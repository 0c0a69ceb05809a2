//! The scoring formulas.

use faultlens_core::Counts;

/// A way to score a line from its four counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// `ef / √((ef + nf)(ef + ep))`
    Ochiai,
    /// `(ef / F) / (ef / F + ep / P)`, for `F` failing and `P` passing tests
    Tarantula,
    /// `ef² / (ep + nf)`
    DStar,
    /// `ef − ep / (P + 1)`
    Op2,
    /// `1 − ep / (ef + ep)`
    Barinel,
    /// `ef / (ef + nf + ep)`
    Jaccard,
}

impl Formula {
    /// Every formula, the default first.
    pub const ALL: [Self; 6] = [Self::Ochiai, Self::Tarantula, Self::DStar, Self::Op2, Self::Barinel, Self::Jaccard];

    /// The name on the command line and in file names.
    pub fn id(self) -> &'static str {
        match self {
            Self::Ochiai => "ochiai",
            Self::Tarantula => "tarantula",
            Self::DStar => "dstar",
            Self::Op2 => "op2",
            Self::Barinel => "barinel",
            Self::Jaccard => "jaccard",
        }
    }

    /// The name in the literature.
    pub fn label(self) -> &'static str {
        match self {
            Self::Ochiai => "Ochiai",
            Self::Tarantula => "Tarantula",
            Self::DStar => "D*",
            Self::Op2 => "Op2",
            Self::Barinel => "Barinel",
            Self::Jaccard => "Jaccard",
        }
    }

    /// The score, which is always finite.
    ///
    /// Each formula is arranged as one division of whole numbers. Division is correctly rounded, so counts that tie
    /// on paper get the very same bits.
    pub fn score(self, counts: Counts) -> f64 {
        let (ef, ep) = (f64::from(counts.n_failed_covering), f64::from(counts.n_passed_covering));
        let (failed, passed) = (f64::from(counts.n_failed()), f64::from(counts.n_passed()));
        let nf = failed - ef;
        match self {
            Self::Op2 => (ef * (passed + 1.0) - ep) / (passed + 1.0),
            _ if ef == 0.0 => 0.0,
            Self::Ochiai => (ef * ef / (failed * (ef + ep))).sqrt(),
            Self::Tarantula if ep == 0.0 => 1.0,
            Self::Tarantula => ef * passed / (ef * passed + ep * failed),
            // Every failing test and no passing one: the best suspect. No finite score can exceed F².
            Self::DStar if ep + nf == 0.0 => ef * ef + 1.0,
            Self::DStar => ef * ef / (ep + nf),
            Self::Barinel => ef / (ef + ep),
            Self::Jaccard => ef / (failed + ep),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(ef: u32, ep: u32, nf: u32, np: u32) -> Counts {
        Counts { n_failed_covering: ef, n_passed_covering: ep, n_failed_missing: nf, n_passed_missing: np }
    }

    #[test]
    fn scores_are_the_textbook_ones() {
        let expected =
            [3.0 / 40f64.sqrt(), 0.6 / (0.6 + 5.0 / 12.0), 9.0 / 7.0, 3.0 - 5.0 / 13.0, 1.0 - 5.0 / 8.0, 0.3];
        for (formula, expected) in Formula::ALL.into_iter().zip(expected) {
            assert!((formula.score(counts(3, 5, 2, 7)) - expected).abs() < 1e-12, "{formula:?}");
        }
    }

    #[test]
    fn the_perfect_suspect_is_never_beaten() {
        for formula in Formula::ALL {
            for (ef, ep) in (0..=3).flat_map(|ef| (0..=4).map(move |ep| (ef, ep))) {
                assert!(formula.score(counts(3, 0, 0, 4)) >= formula.score(counts(ef, ep, 3 - ef, 4 - ep)));
            }
        }
        assert!(Formula::DStar.score(counts(3, 0, 0, 4)) > Formula::DStar.score(counts(3, 1, 0, 3)));
    }

    #[test]
    fn empty_groups_give_finite_scores() {
        for formula in Formula::ALL {
            for counts in [counts(0, 0, 0, 0), counts(2, 0, 0, 0), counts(0, 0, 1, 0), counts(0, 2, 0, 0)] {
                assert!(formula.score(counts).is_finite(), "{formula:?} {counts:?}");
            }
        }
    }

    #[test]
    fn ties_on_paper_are_exact() {
        assert_eq!(Formula::Ochiai.score(counts(1, 0, 2, 9)), Formula::Ochiai.score(counts(3, 6, 0, 3)));
    }
}
