//! The optimum itself, or under Kendall's tau, where that is NP-hard, the nearest that a large problem allows.

mod assignment;
mod bound;
mod footrule;
mod local_search;
mod subsets;

use std::sync::Arc;

use self::footrule::ExactFootrule;
use self::local_search::LocalSearch;
pub use self::local_search::LocalSearchSettings;
use self::subsets::Subsets;
use crate::brute_force::BruteForce;
use crate::objective::PairTable;
use crate::profile::Profile;
use crate::solver::Solver;
use crate::{Distance, Error};

/// With this few rankings, a short top of many items is still settled in a fraction of a second.
const FEW_ORDERS: f64 = 1e7;

pub(crate) fn solver(profile: &Arc<Profile>, settings: LocalSearchSettings) -> Result<Box<dyn Solver>, Error> {
    Ok(match profile.settings.distance {
        Distance::Footrule => Box::new(ExactFootrule::new(profile)?),
        Distance::Kendall if profile.n_items <= Subsets::MOST_ITEMS => {
            Box::new(Subsets::new(&PairTable::new(profile)?, profile.k))
        }
        Distance::Kendall if profile.n_orders() <= FEW_ORDERS => Box::new(BruteForce::new(profile)?),
        Distance::Kendall => Box::new(LocalSearch::new(profile, settings)?),
    })
}
