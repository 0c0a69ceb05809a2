//! The search's update, its stopping rule, and its independence of how the work is divided.

use faultlens_aggregate::{CrossEntropy, CrossEntropySettings, Error, Method, Problem, Settings, Share};

use crate::support::{assert_close, kendall, problem, shuffled, top, until_done};

fn small() -> CrossEntropySettings {
    CrossEntropySettings { samples: 1500, ..CrossEntropySettings::default() }
}

fn search(settings: CrossEntropySettings) -> CrossEntropy {
    CrossEntropy::new(&Problem::new(&shuffled(3, 50, 20, 1), top(20)).unwrap(), settings).unwrap()
}

fn matrix(search: &CrossEntropy) -> Vec<f64> {
    search.probabilities().flatten().copied().collect()
}

#[test]
fn an_iteration_follows_the_papers_update() {
    let mut search = search(small());
    let n_items = search.probabilities().next().unwrap().len();
    assert!(matrix(&search).iter().all(|&probability| probability == 1.0 / n_items as f64));
    for _ in 0..30 {
        let (before, mut samples) = (matrix(&search), search.preview(usize::MAX));
        let iteration = search.step();

        samples.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        assert_eq!((samples.len(), iteration.best), (1500, samples[0].cost));
        assert_close(iteration.median, (samples[749].cost + samples[750].cost) / 2.0);
        assert_eq!(search.best(), samples[0].order);
        let elite = &samples[..samples.partition_point(|sample| sample.cost <= samples[14].cost)];
        assert_eq!(search.elite(), elite);

        for (cell, (before, after)) in before.iter().zip(matrix(&search)).enumerate() {
            let count = elite.iter().filter(|sample| sample.order[cell / n_items] as usize == cell % n_items).count();
            assert_close(after, 0.75 * before + 0.25 * count as f64 / elite.len() as f64);
        }
    }
}

#[test]
fn it_stops_at_the_first_minimum_seen_seven_times_running() {
    let mut search = search(small());
    let iterations = until_done(|| search.step());
    let first_run = iterations.windows(7).position(|run| run.iter().all(|iteration| iteration.best == run[0].best));
    assert_eq!(first_run, Some(iterations.len() - 7));
    assert!(iterations.last().unwrap().converged);
}

#[test]
fn it_stops_unconverged_at_the_limit() {
    let mut search = search(CrossEntropySettings { max_iterations: 3, ..small() });
    let iterations = until_done(|| search.step());
    assert_eq!(iterations.iter().map(|iteration| iteration.number).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(!iterations[2].converged);
}

#[test]
fn extreme_settings_still_give_rankings() {
    let problem = problem("abcdef fedcba", 6);
    for (samples, rho, weight) in [(1, 0.0, 1.0), (5, 1.0, 1.0), (257, 0.01, 0.0), (300, 0.02, 1.0)] {
        let settings = CrossEntropySettings { samples, rho, weight, max_iterations: 50, ..small() };
        let mut search = CrossEntropy::new(&problem, settings).unwrap();
        let last = until_done(|| search.step()).pop().unwrap();
        assert_eq!(problem.objective(search.best()), Ok(last.best));
    }
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let run = |seed, n_threads| {
        let mut search = search(CrossEntropySettings { seed, ..small() });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(n_threads).build().unwrap();
        (pool.install(|| until_done(|| search.step())), matrix(&search), search.best().to_vec())
    };
    assert_eq!(run(1, 1), run(1, 2));
    assert_eq!(run(1, 1), run(1, 5));
    assert_ne!(run(1, 1), run(2, 1));
}

#[test]
fn replicas_that_exchange_shares_keep_in_step() {
    let problem = Problem::new(&shuffled(3, 30, 12, 1), kendall(12)).unwrap();
    // Nine workers are more than there are blocks.
    for n_workers in [1, 2, 4, 9] {
        let mut alone = CrossEntropy::new(&problem, small()).unwrap();
        let mut replicas = vec![alone.clone(); n_workers];
        until_done(|| {
            let parts = replicas.iter().zip(0..).map(|(replica, part)| replica.sample_part(part, n_workers as u32));
            let mut messages: Vec<_> = parts.map(|share| share.unwrap().to_bytes()).collect();
            let iteration = alone.step();
            for replica in &mut replicas {
                messages.rotate_left(1);
                assert_eq!(
                    replica.merge(messages.iter().map(|bytes| Share::from_bytes(bytes).unwrap())),
                    Ok(iteration)
                );
                assert_eq!((replica.elite(), matrix(replica)), (alone.elite(), matrix(&alone)));
            }
            iteration
        });
    }
}

#[test]
fn wrong_shares_are_refused_and_change_nothing() {
    let halves = |search: &CrossEntropy| [0, 1].map(|part| search.sample_part(part, 2).unwrap());
    let mut replica = search(small());
    let [first, second] = halves(&replica);
    let mut ahead = replica.clone();
    let expected = ahead.step();
    let other_lists = CrossEntropy::new(&Problem::new(&shuffled(2, 25, 20, 2), top(20)).unwrap(), small()).unwrap();
    for shares in [
        vec![],
        vec![first.clone()],
        vec![first.clone(), first.clone()],
        halves(&ahead).into(),
        halves(&search(CrossEntropySettings { seed: 2, ..small() })).into(),
        halves(&other_lists).into(),
    ] {
        assert_eq!(replica.merge(shares), Err(Error::BadShares { iteration: 1 }));
    }
    assert_eq!(Share::from_bytes(&first.to_bytes()[..100]), Err(Error::DamagedShare));
    assert!(replica.sample_part(2, 2).is_err());
    assert_eq!(replica.merge([second, first]), Ok(expected));
}

#[test]
fn a_run_that_splits_its_iterations_agrees_with_whole_steps() {
    let problem = Problem::new(&shuffled(2, 400, 100, 1), top(100)).unwrap();
    let cross_entropy = CrossEntropySettings { samples: 100_000, max_iterations: 2, ..small() };
    let mut search = CrossEntropy::new(&problem, cross_entropy).unwrap();
    let last = until_done(|| search.step()).pop();
    let outcome = problem.solve(Method::Ce, &Settings { cross_entropy, ..Settings::default() }).unwrap();
    assert_eq!((&outcome.order[..], outcome.last), (search.best(), last));
}
