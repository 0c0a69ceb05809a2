//! Runs the rankers on a case, and keeps what they found.

use std::cell::OnceCell;

use faultlens_core::{Evidence, Ranking};
use faultlens_protocol::{Method, MethodState};

use crate::rankers::{Context, Finding, RANKERS, Ranked};
use crate::{Cancelled, Case, Pace};

/// A case with the rankings made so far. It can be asked questions while more are being made.
pub struct Analysis {
    pub(crate) case: Case,
    pub(crate) findings: [OnceCell<Finding>; RANKERS.len()],
    pub(crate) seed: u64,
}

impl Analysis {
    /// An analysis with no ranking yet.
    pub fn new(case: Case) -> Self {
        Self { seed: case.evidence.options.seed, case, findings: Default::default() }
    }

    /// Runs all that one method needs, or every ranker.
    pub async fn run(&self, method: Option<&str>, pace: &dyn Pace) -> Result<(), Cancelled> {
        let offers = |idx: &usize| self.methods_of(*idx).iter().any(|offered| Some(offered.id.as_str()) == method);
        match (0..RANKERS.len()).find(offers) {
            Some(idx) if !RANKERS[idx].is_fusion() => drop(self.run_ranker(idx, pace).await?),
            _ => while self.advance(pace).await? {},
        }
        Ok(())
    }

    /// Runs the next ranker that has work to do, and returns whether there was one.
    pub async fn advance(&self, pace: &dyn Pace) -> Result<bool, Cancelled> {
        for idx in 0..RANKERS.len() {
            if self.run_ranker(idx, pace).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn run_ranker(&self, idx: usize, pace: &dyn Pace) -> Result<bool, Cancelled> {
        let has_work = self.methods_of(idx).iter().any(|method| method.state == MethodState::Pending);
        if has_work {
            let finding = RANKERS[idx].rank(self.context(), pace).await?;
            self.findings[idx].get_or_init(|| finding);
        }
        Ok(has_work)
    }

    /// Every method with its state. Those that use the most evidence come first, so the first ready one is the default.
    pub fn methods(&self) -> Vec<Method> {
        let mut methods: Vec<_> = (0..RANKERS.len()).flat_map(|idx| self.methods_of(idx)).collect();
        let order = [Evidence::Fused, Evidence::Tests, Evidence::Report, Evidence::Imported];
        methods.sort_by_key(|method| (!method.is_headline, order.iter().position(|&it| it == method.evidence)));
        methods
    }

    fn methods_of(&self, idx: usize) -> Vec<Method> {
        let mut methods = RANKERS[idx].methods(self.context());
        for method in methods.iter_mut().filter(|method| method.state == MethodState::Pending) {
            match self.context().ranked(&method.id) {
                Some(ranked) if ranked.lines.entries().is_empty() => {
                    method.state = MethodState::Blocked("it lists no line outside test code".to_owned());
                }
                Some(_) => method.state = MethodState::Ready,
                None => {}
            }
        }
        methods
    }

    /// A method's ranking of lines, once it has been made.
    pub fn ranking(&self, method: &str) -> Option<&Ranking> {
        self.context().ranked(method).map(|ranked| &*ranked.lines)
    }

    /// The methods that are ready, with their rankings.
    pub(crate) fn ready(&self) -> Vec<(Method, &Ranked)> {
        let ready = self.methods().into_iter().filter(|method| method.state == MethodState::Ready);
        ready.filter_map(|method| self.context().ranked(&method.id).map(|ranked| (method, ranked))).collect()
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context { evidence: &self.case.evidence, findings: &self.findings, seed: self.seed }
    }
}
