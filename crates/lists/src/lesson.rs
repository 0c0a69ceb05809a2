//! What the lesson shows. Each figure is the real algorithm, run on the reader's settings.

use faultlens_aggregate::{CrossEntropy, Distance, Genetic, GeneticSettings, Method, ProblemSettings, Sample};
use faultlens_core::{Diagnostic, Progress};
use faultlens_protocol::fusion::{Film, Frame, Job, Landscape, Trials};

use crate::Fusion;
use crate::fusion::refusal;

/// A film holds every sample, so it is only for a search that one can watch.
const MOST_SAMPLES_FILMED: u32 = 200;
const MOST_FRAMES: u32 = 100;

fn cheapest_first(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    samples
}

impl Fusion {
    /// The footrule's and Kendall's distance from an order of all the items to each list.
    pub fn measure(job: &Job, order: &[String]) -> Result<[Vec<f64>; 2], Diagnostic> {
        let by = |distance| {
            let problem =
                Self::new(&Job { problem: ProblemSettings { distance, ..job.problem }, ..job.clone() })?.problem;
            problem.distances(&problem.order_of(order).unwrap_or_default()).map_err(refusal)
        };
        Ok([by(Distance::Footrule)?, by(Distance::Kendall)?])
    }

    /// Every order with its cost.
    pub fn survey(&self, job: &Job) -> Result<Landscape, Diagnostic> {
        let orders = cheapest_first(self.problem.all_orders().map_err(refusal)?);
        let exact = self.solve(Method::Exact, &job.settings, drop)?.order;
        let ranks = self.problem.ranks().concat();
        let square = |order: &[u32], &(item, rank): &(u32, f64)| {
            let moved = order.iter().position(|&it| it == item).unwrap_or(order.len()) as f64 + 1.0 - rank;
            moved * moved
        };
        let squares =
            orders.iter().map(|sample| ranks.iter().map(|entry| square(&sample.order, entry)).sum()).collect();
        Ok(Landscape { items: self.problem.items().to_vec(), orders, squares, exact })
    }

    /// Both searches, the genetic one with as many members as cross-entropy has samples.
    pub fn film(&self, job: &Job) -> Result<Film, Diagnostic> {
        let mut settings = job.settings.cross_entropy;
        settings.samples = settings.samples.min(MOST_SAMPLES_FILMED);
        settings.max_iterations = settings.max_iterations.min(MOST_FRAMES);
        let mut search = CrossEntropy::new(&self.problem, settings).map_err(refusal)?;
        let matrix = |search: &CrossEntropy| search.probabilities().map(<[f64]>::to_vec).collect();
        let start = matrix(&search);
        let cross_entropy = until_done(|| {
            let samples = cheapest_first(search.preview(settings.samples as usize));
            Frame { iteration: search.step(), samples, n_elite: search.elite().len() as u32, matrix: matrix(&search) }
        });

        let rival = GeneticSettings {
            seed: settings.seed,
            population: settings.samples.max(2),
            max_iterations: cross_entropy.len() as u32,
            conv_in: u32::MAX,
            ..job.settings.genetic
        };
        let mut rival = Genetic::new(&self.problem, rival).map_err(refusal)?;
        let genetic = until_done(|| Frame {
            iteration: rival.step(),
            samples: cheapest_first(rival.population()),
            ..Frame::default()
        });
        Ok(Film {
            items: self.problem.items().to_vec(),
            start,
            cross_entropy,
            genetic,
            floor: self.floor(&job.settings, drop),
        })
    }

    /// Cross-entropy under the job's seed and those that follow it.
    pub fn repeat(&self, job: &Job, n_seeds: u32, mut show: impl FnMut(Progress)) -> Result<Trials, Diagnostic> {
        let mut trials = Trials { floor: self.floor(&job.settings, &mut show), ..Trials::default() };
        let mut settings = job.settings.cross_entropy;
        for n_done in 0..n_seeds {
            show(Progress::counted("Searching", n_done as usize, n_seeds as usize));
            let mut search = CrossEntropy::new(&self.problem, settings).map_err(refusal)?;
            let frames = until_done(|| Frame { iteration: search.step(), ..Frame::default() });
            trials.runs.push(frames.iter().map(|frame| frame.iteration).collect());
            if n_done == 0 {
                trials.ranking = self.problem.items_of(search.best());
            }
            settings.seed = settings.seed.wrapping_add(1);
        }
        Ok(trials)
    }
}

fn until_done(mut step: impl FnMut() -> Frame) -> Vec<Frame> {
    let mut frames = vec![step()];
    while frames.last().is_some_and(|frame| !frame.iteration.done) {
        frames.push(step());
    }
    frames
}
