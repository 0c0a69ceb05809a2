//! The stepwise entry point, and what crosses a worker's boundary.

use faultlens_aggregate::{Method, Problem, ProblemSettings, Run, Settings, Step};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{kendall, problem, shuffled, top};

fn steps<T>(problem: &Problem<T>, method: Method) -> Vec<Step> {
    let mut run = Run::new(problem, method, &Settings::default()).unwrap();
    let mut steps = vec![run.step()];
    while !matches!(steps.last(), Some(Step::Done(_))) {
        steps.push(run.step());
    }
    assert_eq!(Some(&run.step()), steps.last());
    steps
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn long_work_comes_in_steps_with_rising_progress() {
    for (method, n_items, settings) in [
        (Method::Brute, 10, top(10)),
        (Method::Exact, 1200, top(1200)),
        (Method::Exact, 18, kendall(18)),
        (Method::Exact, 200, kendall(200)),
        (Method::Copeland, 4000, top(4000)),
        (Method::Mc4, 1000, top(1000)),
        (Method::Rra, 20_000, top(20_000)),
    ] {
        let problem = Problem::new(&shuffled(5, n_items, n_items as usize, 1), settings).unwrap();
        let fraction = |step| if let Step::Working(progress) = step { progress.fraction.unwrap() } else { 1.0 };
        let fractions: Vec<_> = steps(&problem, method).into_iter().map(fraction).collect();
        assert!(fractions.len() >= 3 && fractions[0] >= 0.0 && fractions.is_sorted(), "{method}: {fractions:?}");
    }
}

#[test]
fn a_search_reports_every_iteration() {
    for method in [Method::Ce, Method::Ga] {
        let steps = steps(&problem("abcdefg gcadfeb", 7), method);
        for (step, number) in steps.iter().zip(1..) {
            let iteration = match step {
                Step::Working(progress) => progress.iteration,
                Step::Done(outcome) => outcome.last.filter(|last| last.number == outcome.iterations),
            };
            assert_eq!(iteration.unwrap().number, number);
        }
    }
}

#[test]
fn methods_have_one_name_everywhere() {
    for method in Method::ALL {
        assert_eq!(method.to_string().parse(), Ok(method));
        assert_eq!(serde_json::to_value(method).unwrap(), method.name());
    }
}

#[test]
fn settings_and_results_survive_serialising() {
    let settings = Settings::default().with_seed(u64::MAX);
    assert_eq!(through_json(&settings), settings);
    let steps = steps(&problem("abc cab", 3), Method::Ce);
    assert_eq!(through_json(&steps), steps);
    assert_eq!(serde_json::from_str::<ProblemSettings>(r#"{"k": 5, "distance": "kendall"}"#).unwrap(), kendall(5));
}

/// Shared links hold only a seed, so its result must be the same on every platform and must not drift.
#[test]
fn a_seed_keeps_its_result() {
    let problem =
        Problem::new(&shuffled(3, 60, 20, 1), ProblemSettings { score_weighted: true, ..kendall(20) }).unwrap();
    let results = [Method::Ce, Method::Ga, Method::Exact].map(|method| {
        let outcome = problem.solve(method, &Settings::default().with_seed(7)).unwrap();
        (outcome.iterations, outcome.objective, outcome.order[17..].to_vec())
    });
    assert_eq!(
        results,
        [
            (54, 59.15789473684211, vec![4, 18, 30]),
            (1000, 59.754385964912274, vec![21, 6, 30]),
            (100, 59.1578947368421, vec![4, 18, 30])
        ]
    );
}
