//! The aggregation worker. It has no parser or database, so it starts at once. It also holds nothing, so the page
//! cancels a task by ending it, and it never needs to yield.

mod crew;

use std::cell::{Cell, RefCell};

use faultlens_aggregate::{Method, Outcome};
use faultlens_core::{Diagnostic, Progress};
use faultlens_lists::Fusion;
use faultlens_protocol::fusion::{Job, Reply, Task};
use faultlens_protocol::wire;
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::crew::{Crew, Hand};

/// The least time between two reports of progress.
const REPORT_MS: f64 = 50.0;

thread_local! {
    static LAST_REPORT: Cell<f64> = const { Cell::new(0.0) };
}

fn show(progress: Progress) {
    let now = js_sys::Date::now();
    if (now - LAST_REPORT.get()).abs() >= REPORT_MS {
        LAST_REPORT.set(now);
        wire::reply(&Reply::Progress(progress), &JsValue::UNDEFINED);
    }
}

fn answer(value: &impl Serialize) {
    wire::reply(&Reply::Answer, &wire::encode(value));
}

fn main() {
    let hand = RefCell::new(None);
    wire::listen(move |task, load| match task {
        Task::Join(job, part, n_parts) => *hand.borrow_mut() = Some(Hand::join(&job, part, n_parts)),
        Task::Merge => hand.borrow_mut().as_mut().expect("a hand joins before it merges").merge(&load),
        task => wasm_bindgen_futures::spawn_local(async {
            LAST_REPORT.set(js_sys::Date::now());
            wire::reply(&Reply::Done(perform(task).await.err()), &JsValue::UNDEFINED);
        }),
    });
}

async fn perform(task: Task) -> Result<(), Diagnostic> {
    match task {
        Task::Compare { job, n_seeds, n_workers } => compare(&job, n_seeds, n_workers).await?,
        Task::Measure(job, order) => answer(&Fusion::measure(&job, &order)?),
        Task::Survey(job) => answer(&Fusion::new(&job)?.survey(&job)?),
        Task::Watch(job) => answer(&Fusion::new(&job)?.film(&job)?),
        Task::Repeat(job, n_seeds) => answer(&Fusion::new(&job)?.repeat(&job, n_seeds, show)?),
        Task::Join(..) | Task::Merge => unreachable!("a crew's messages are handled as they come"),
    }
    Ok(())
}

async fn compare(job: &Job, n_seeds: u32, n_workers: u32) -> Result<(), Diagnostic> {
    let fusion = Fusion::new(job)?;
    let mut crew = Crew::hire(&fusion, job, n_workers);
    let mut solve = async |job: &Job| -> Result<Outcome, Diagnostic> {
        match &mut crew {
            Some(crew) => crew.search(&fusion, job, show).await,
            None => fusion.solve(job.method, &job.settings, show),
        }
    };
    let outcome = solve(job).await?;
    let mut comparison = fusion.compare(&outcome);
    answer(&comparison);
    if comparison.floor.is_none() {
        comparison.floor = fusion.floor(&job.settings, show);
        answer(&comparison);
    }
    if matches!(job.method, Method::Ce | Method::Ga) && n_seeds > 1 {
        let mut orders = vec![outcome.order];
        for offset in 1..n_seeds {
            let settings = job.settings.with_seed(job.settings.cross_entropy.seed.wrapping_add(offset.into()));
            orders.push(solve(&Job { settings, ..job.clone() }).await?.order);
        }
        comparison.whiskers = fusion.whiskers(&orders);
        answer(&comparison);
    }
    Ok(())
}
