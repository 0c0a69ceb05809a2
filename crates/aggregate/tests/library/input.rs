//! The stated rules for awkward lists, and the messages for bad ones.

use faultlens_aggregate::{
    CrossEntropy, CrossEntropySettings, Direction, Distance, Error, Method, Problem, ProblemSettings, RankedList,
    Settings,
};

use crate::support::{assert_close, kendall, lists, problem, shuffled, solve, spell, top};

#[track_caller]
fn check<T>(result: Result<T, Error>, message: &str) {
    assert_eq!(result.err().map(|error| error.to_string()).as_deref(), Some(message));
}

fn scored(scores: &[f64], direction: Direction) -> RankedList<char> {
    RankedList::from_scores(('a'..).zip(scores.iter().copied()), direction)
}

#[test]
fn only_the_first_k_go_in_and_k_shrinks_to_their_union() {
    assert_eq!(problem("abcd bx", 2).items(), ['a', 'b', 'x']);
    assert_eq!(problem("abc b", 100).k(), 3);
    assert_eq!(problem("abc b", usize::MAX).distances(&[0, 1, 2]), Ok(vec![0.0, 3.0 + 1.0 + 1.0]));
}

#[test]
fn a_repeated_item_counts_at_its_best_place() {
    assert_eq!(problem("abacd", 3).ranks(), problem("abc", 3).ranks());
    let list = RankedList::from_scores([('a', 1.0), ('b', 2.0), ('a', 3.0)], Direction::HigherIsBetter);
    assert_eq!(Problem::new(&[list], top(5)).unwrap().items(), ['a', 'b']);
}

#[test]
fn tied_items_share_the_mean_of_the_positions_that_go_in() {
    let ranks = |list: RankedList<char>, k| Problem::new(&[list], top(k)).unwrap().ranks().remove(0);
    let groups = RankedList::from_groups(["a", "bcd", "e"].map(str::chars));
    assert_eq!(ranks(groups.clone(), 5), [(0, 1.0), (1, 3.0), (2, 3.0), (3, 3.0), (4, 5.0)]);
    assert_eq!(ranks(groups, 3), [(0, 1.0), (1, 2.5), (2, 2.5)]);
    assert_eq!(ranks(scored(&[-0.0, 0.0], Direction::LowerIsBetter), 2), [(0, 1.5), (1, 1.5)]);
}

#[test]
fn every_method_follows_the_one_list_that_has_a_say() {
    let mut silenced = lists("dcba abcd");
    silenced[0] = silenced[0].clone().with_importance(0.0);
    for lists in [lists("abcd"), lists(" abcd"), silenced] {
        for settings in [top(4), kendall(4)] {
            let problem = Problem::new(&lists, settings).unwrap();
            for method in Method::ALL {
                assert_eq!(spell(&problem, &solve(&problem, method).order), "abcd", "{method}");
            }
        }
    }
}

#[test]
fn every_method_ranks_a_single_item() {
    for method in Method::ALL {
        let outcome = solve(&problem("a a", 100), method);
        assert_eq!((outcome.order, outcome.objective), (vec![0], 0.0), "{method}");
    }
}

#[test]
fn huge_and_tiny_numbers_change_nothing() {
    let objective = |scale: f64| {
        let lists = [
            scored(&[scale, 0.0, -scale], Direction::HigherIsBetter).with_importance(scale),
            scored(&[scale, 0.0, -scale], Direction::LowerIsBetter).with_importance(scale / 2.0),
        ];
        solve(&Problem::new(&lists, ProblemSettings { score_weighted: true, ..top(3) }).unwrap(), Method::Exact)
            .objective
    };
    assert_close(objective(f64::MAX), objective(1.0));
    assert_close(objective(1e-310), objective(1.0));
}

#[test]
fn bad_lists_are_named() {
    let new = |second: RankedList<char>| Problem::new(&[RankedList::from_order([]), second], top(3));
    let nothing = "there is nothing to aggregate: give at least one list that holds an item";
    check(Problem::<char>::new(&[], top(3)), nothing);
    check(new(RankedList::from_order([])), nothing);
    check(
        new(scored(&[1.0, 2.0, f64::NAN], Direction::HigherIsBetter)),
        "entry 3 of list 2 has the score NaN: correct or remove it, as scores must be finite",
    );
    for importance in [-1.0, f64::NAN, f64::INFINITY] {
        let message = format!("list 2 has the importance {importance}: give a finite number, 0 or more");
        check(new(RankedList::from_order(['a']).with_importance(importance)), &message);
    }
    check(
        Problem::new(&[RankedList::from_order(['a']).with_importance(0.0)], top(1)),
        "every list has the importance 0: give at least one a positive importance",
    );
    check(
        Problem::new(&lists("ab"), ProblemSettings { scale_scores: false, ..top(2) }),
        "list 1 needs its scores scaled: unscaled ones must be from 0 to 1e15, and higher must be better",
    );
}

#[test]
fn bad_settings_are_named() {
    check(Problem::new(&lists("ab"), top(0)), "k is 0, but must be at least 1");
    let problem = problem("ab ba", 2);
    let run = |method, change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        problem.solve(method, &settings)
    };
    check(run(Method::Ce, |s| s.cross_entropy.samples = 0), "samples is 0, but must be at least 1");
    check(run(Method::Ce, |s| s.cross_entropy.rho = f64::NAN), "rho is NaN, but must be from 0 to 1");
    check(run(Method::Ce, |s| s.cross_entropy.conv_in = 0), "conv_in is 0, but must be at least 1");
    check(run(Method::Ga, |s| s.genetic.population = 1), "population is 1, but must be at least 2");
    check(run(Method::Ga, |s| s.genetic.crossover = 1.5), "crossover is 1.5, but must be from 0 to 1");
    check(run(Method::Rrf, |s| s.rrf_constant = -1.0), "rrf_constant is -1, but must be a finite number, 0 or more");
    check(run(Method::Mc4, |s| s.mc4_teleport = 0.0), "mc4_teleport is 0, but must be from 0.000001 to 1");
    check("tau".parse::<Distance>(), "there is no distance called `tau`: choose footrule or kendall");
    check(
        "best".parse::<Method>(),
        "there is no method called `best`: choose from ce, ga, brute, exact, borda, rrf, combsum, combmnz, copeland, \
         mc4, rra",
    );
}

#[test]
fn bad_orders_and_matrices_are_refused() {
    let problem = problem("ab bc", 2);
    for order in [&[0][..], &[1, 1], &[0, 3], &[0, 1, 2]] {
        check(problem.objective(order), "not a ranking of this problem: give 2 different item indices below 3");
    }
    assert_eq!(problem.order_of(&['a', 'z']), None);
    let search = CrossEntropy::new(&problem, CrossEntropySettings::default()).unwrap();
    for matrix in [vec![1.0; 5], vec![f64::INFINITY; 6], vec![1.0, 1.0, 1.0, 0.0, 0.0, 0.0], [2.0, -1.0, 0.0].repeat(2)]
    {
        assert_eq!(search.clone().with_start(matrix).err(), Some(Error::BadStart { k: 2, n_items: 3 }));
    }
}

#[test]
fn sizes_that_cannot_be_finished_are_refused() {
    let run =
        |n, method| Problem::new(&shuffled(2, n, n as usize, 1), top(n as usize))?.solve(method, &Settings::default());
    let brute = "rankings for brute force, and the limit is 100000000; lower k or use the exact method";
    check(run(12, Method::Brute), &format!("too large: 479001600 {brute}"));
    check(run(100, Method::Brute), &format!("too large: 9.3e157 {brute}"));
    check(run(200, Method::Brute), &format!("too large: over 1e308 {brute}"));
    for method in [Method::Ce, Method::Exact] {
        check(
            run(5000, method),
            "too large: 25000000 items times positions, and the limit is 16777216; lower k or use a positional method",
        );
    }
}
