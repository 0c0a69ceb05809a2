//! The methods by name, and all their settings in one value.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{CrossEntropySettings, Error, GeneticSettings, LocalSearchSettings};

/// A way to aggregate. The first four minimise the objective. The rest are positional: they score each item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Cross-entropy Monte Carlo, the paper's choice.
    #[default]
    Ce,
    /// The genetic algorithm.
    Ga,
    /// Every ranking is tried.
    Brute,
    /// The optimum. Under Kendall's tau a large problem gets a local search and a lower bound instead.
    Exact,
    /// The Borda count.
    Borda,
    /// Reciprocal rank fusion.
    Rrf,
    /// The sum of the scores.
    CombSum,
    /// The sum of the scores, times the number of lists that hold the item.
    CombMnz,
    /// Pairwise majorities won.
    Copeland,
    /// The Markov chain that moves to items which a majority prefers.
    Mc4,
    /// Robust rank aggregation: how unlikely an item's ranks are by chance.
    Rra,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 11] = [
        Self::Ce,
        Self::Ga,
        Self::Brute,
        Self::Exact,
        Self::Borda,
        Self::Rrf,
        Self::CombSum,
        Self::CombMnz,
        Self::Copeland,
        Self::Mc4,
        Self::Rra,
    ];

    /// Its name on the command line and in serialised form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ce => "ce",
            Self::Ga => "ga",
            Self::Brute => "brute",
            Self::Exact => "exact",
            Self::Borda => "borda",
            Self::Rrf => "rrf",
            Self::CombSum => "combsum",
            Self::CombMnz => "combmnz",
            Self::Copeland => "copeland",
            Self::Mc4 => "mc4",
            Self::Rra => "rra",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let method = Self::ALL.into_iter().find(|method| method.name() == name);
        method.ok_or_else(|| Error::UnknownMethod { name: name.to_owned() })
    }
}

/// The settings of every method. Each reads only its own, so a caller can switch methods and lose nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// For [`Method::Ce`].
    pub cross_entropy: CrossEntropySettings,
    /// For [`Method::Ga`].
    pub genetic: GeneticSettings,
    /// For [`Method::Exact`] on a large problem under Kendall's tau.
    pub local_search: LocalSearchSettings,
    /// For [`Method::Rrf`]: what is added to a rank before its reciprocal is taken.
    pub rrf_constant: f64,
    /// For [`Method::Mc4`]: the chance of a jump to any item, without which the winners would take all.
    pub mc4_teleport: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cross_entropy: CrossEntropySettings::default(),
            genetic: GeneticSettings::default(),
            local_search: LocalSearchSettings::default(),
            rrf_constant: 60.0,
            mc4_teleport: 0.15,
        }
    }
}

impl Settings {
    /// Seeds every method that draws random numbers.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.cross_entropy.seed = seed;
        self.genetic.seed = seed;
        self.local_search.seed = seed;
        self
    }
}
