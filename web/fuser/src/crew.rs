//! One cross-entropy search over several workers, which share no memory, so that a plain static host will do.
//!
//! 1. The lead sends the job to each hand, and everyone builds the same search.
//! 2. Everyone draws their part of an iteration. The hands send their shares to the lead.
//! 3. The lead sends all the shares to every hand, and everyone merges them. They are then alike again.

use faultlens_aggregate::{CrossEntropy, Method, Outcome, Share};
use faultlens_core::{Diagnostic, Progress};
use faultlens_lists::{Fusion, describe, refusal};
use faultlens_protocol::fusion::{Job, Reply, Task};
use faultlens_protocol::wire::{self, Channel};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

/// The least work, in positions drawn, that repays a worker's messages in an iteration.
const WORK_PER_WORKER: u64 = 250_000;
const MOST_WORKERS: u64 = 8;

/// The workers that help the lead.
pub struct Crew {
    hands: Vec<Channel>,
    shares: UnboundedReceiver<Result<(Reply, JsValue), String>>,
}

fn draw(search: &CrossEntropy, part: u32, n_parts: u32) -> JsValue {
    Uint8Array::from(&search.sample_part(part, n_parts).expect("each worker has a part").to_bytes()[..]).into()
}

fn merge(search: &mut CrossEntropy, shares: &Array) -> faultlens_aggregate::Iteration {
    let share = |bytes: JsValue| Share::from_bytes(&bytes.unchecked_into::<Uint8Array>().to_vec());
    let shares = shares.iter().map(share).collect::<Result<Vec<_>, _>>();
    shares.and_then(|shares| search.merge(shares)).expect("the shares are those of one iteration")
}

impl Crew {
    /// Starts as many hands as the job repays, if it repays any.
    pub fn hire(fusion: &Fusion, job: &Job, n_workers: u32) -> Option<Self> {
        let work = u64::from(job.settings.cross_entropy.samples) * fusion.problem.k() as u64;
        let n_workers = (work / WORK_PER_WORKER).min(MOST_WORKERS).min(n_workers.into());
        (job.method == Method::Ce && n_workers > 1).then(|| {
            let (sender, shares) = unbounded();
            let hear = move |message| _ = sender.unbounded_send(message);
            Self { hands: (1..n_workers).map(|_| Channel::start(wire::FUSION_WORKER, hear.clone())).collect(), shares }
        })
    }

    /// Gives what one worker would, bit for bit.
    pub async fn search(&mut self, fusion: &Fusion, job: &Job, show: impl Fn(Progress)) -> Result<Outcome, Diagnostic> {
        let mut search = CrossEntropy::new(&fusion.problem, job.settings.cross_entropy).map_err(refusal)?;
        let n_parts = self.hands.len() as u32 + 1;
        for (part, hand) in (1..).zip(&self.hands) {
            hand.send(&Task::Join(job.clone(), part, n_parts), &JsValue::UNDEFINED);
        }
        loop {
            let shares = Array::of1(&draw(&search, 0, n_parts));
            while shares.length() < n_parts {
                let heard = self.shares.next().await.expect("the hands hold the sender");
                let lost = |cause| Diagnostic::error(format!("A helping worker has stopped. {cause}"), "Try again.");
                shares.push(&heard.map_err(lost)?.1);
            }
            self.hands.iter().for_each(|hand| hand.send(&Task::Merge, &shares));
            let iteration = merge(&mut search, &shares);
            if iteration.done {
                return search.outcome(&fusion.problem).map_err(refusal);
            }
            show(describe(Method::Ce, faultlens_aggregate::Progress { fraction: None, iteration: Some(iteration) }));
        }
    }
}

/// A helping worker's replica of the search.
pub struct Hand {
    search: CrossEntropy,
    part: u32,
    n_parts: u32,
}

impl Hand {
    pub fn join(job: &Job, part: u32, n_parts: u32) -> Self {
        let fusion = Fusion::new(job).expect("the lead has read the same job");
        let search =
            CrossEntropy::new(&fusion.problem, job.settings.cross_entropy).expect("the lead has built the same search");
        let hand = Self { search, part, n_parts };
        hand.send_share();
        hand
    }

    pub fn merge(&mut self, shares: &JsValue) {
        if !merge(&mut self.search, shares.unchecked_ref()).done {
            self.send_share();
        }
    }

    fn send_share(&self) {
        wire::reply(&Reply::Answer, &draw(&self.search, self.part, self.n_parts));
    }
}
