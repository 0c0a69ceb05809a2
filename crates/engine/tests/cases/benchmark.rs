//! Many cases at once, with figures that can be worked out by hand.

use std::cell::RefCell;

use faultlens_core::Progress;
use faultlens_engine::{Benchmark, Cancelled, Input, Pace, SourceCache, Unpaced};
use faultlens_protocol::evaluation::{CaseCounts, Evaluation, Question, Settings, Ties};
use faultlens_protocol::{Level, Options};
use futures::FutureExt;
use futures::executor::block_on;
use futures::future::LocalBoxFuture;

use crate::containers::tarred;
use crate::support::{File, analyse_with, file, zipped};

/// Two methods, on lines 1 to 5 and 6 to 10. Each of those lines starts a block or another statement.
const SOURCE: &str = "class Sums { void first() {\n tax = 1;\n net = 2;\n fee = 3;\n sum = 4;\n\
                      } void second() {\n tax = 5;\n net = 6;\n fee = 7;\n sum = 8;\n}}\n";

/// A ranking is written `line:score line:score`.
fn case(name: &str, fault: Option<u32>, rankings: &[(&str, &str)]) -> Vec<File> {
    let table = |rows: &str| rows.split(' ').map(|row| format!("Sums.java,{}\n", row.replace(':', ","))).collect();
    let ranking = |(id, rows): &(&str, &str)| {
        file(&format!("all/{name}/{id}"), ["file,line,score\n".to_owned(), table(rows)].concat())
    };
    let truth = fault.map(|line| file(&format!("all/{name}/truth.csv"), format!("file,line\nSums.java,{line}\n")));
    rankings.iter().map(ranking).chain(truth).chain([file(&format!("all/{name}/Sums.java"), SOURCE)]).collect()
}

fn five_cases() -> Vec<File> {
    [
        case("io-1", Some(3), &[("a.csv", "3:9 2:5"), ("b.csv", "2:9 3:5")]),
        case("io-2", Some(8), &[("a.csv", "2:9 7:5 8:5 9:5"), ("b.csv", "8:9")]),
        case("net-1", Some(3), &[("a.csv", "2:9")]),
        case("net-2", Some(3), &[("b.csv", "3:9")]),
        vec![file("all/net-2/ochiai.csv", "Segmentation fault")],
        case("net-3", None, &[("a.csv", "2:9")]),
    ]
    .concat()
}

fn inputs(files: Vec<File>) -> Vec<Input> {
    files.into_iter().map(|(path, bytes)| Input::from_bytes(&path, bytes)).collect()
}

fn names(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

fn add(benchmark: &mut Benchmark, files: Vec<File>, methods: &str, n_seeds: Option<u32>) -> Vec<String> {
    let settings = Settings { methods: names(methods), n_seeds };
    let problems = block_on(benchmark.add(inputs(files), &settings, &SourceCache::default(), &Unpaced));
    problems.expect("nothing cancels").iter().map(|it| format!("{}: {}", it.severity, it.cause)).collect()
}

fn run(files: Vec<File>, methods: &str, n_seeds: Option<u32>) -> Benchmark {
    let mut benchmark = Benchmark::default();
    assert_eq!(add(&mut benchmark, files, methods, n_seeds), [""; 0]);
    benchmark
}

fn table(evaluation: &Evaluation, id: &str) -> String {
    evaluation.tables.iter().chain(&evaluation.figures).find(|it| it.id == id).expect("there is such a table").to_csv()
}

fn ranks(evaluation: &Evaluation, method: &str) -> String {
    let ranks = evaluation.cases.iter().flat_map(|case| &case.ranks).filter(|rank| rank.method == method);
    ranks.map(|rank| rank.cell().to_string()).collect::<Vec<_>>().join(", ")
}

/// `a.csv` finds the four faults at 1, at 3 of 4, not at all, and has no list; `b.csv` at 2 of 2, at 1 of 1, has no
/// list, and at 1 of 1. So `a.csv` has an MRR of (1 + 1/3) / 4 and an EXAM of (1/10 + 3/10 + 1 + 1) / 4.
const SUMMARY: &str = "\
Method,No result,hit@1,hit@5,hit@10,hit@25,hit@50,hit@100,MRR,MAP,EXAM@100,EXAM
a.csv,1,25,50,50,50,50,50,0.333333,0.333333,0.625,0.6
b.csv,1,50,75,75,75,75,75,0.625,0.625,1,0.35
";

#[test]
fn every_ranking_file_is_scored_and_no_result_is_a_miss() {
    let evaluation =
        run(five_cases(), "", None).evaluate(&Question { methods: names("a.csv b.csv"), ..Default::default() });
    assert_eq!(table(&evaluation, "summary"), SUMMARY);
    assert_eq!(evaluation.counts, CaseCounts { scored: 4, unlabelled: 1, left_out: 0, broken: 1 });
    assert_eq!(ranks(&evaluation, "a.csv"), "1, 3, miss, no result, ranked");
    let gaps = table(&evaluation, "gaps");
    assert!(gaps.contains("\"broken, scored\",1,net-2,") && gaps.contains("no b.csv,1,net-1,"), "{gaps}");
    assert!(table(&evaluation, "projects").contains("\nio,2,a.csv,50,100,"));
    let at_one = &evaluation.comparison.unwrap().differences[0];
    assert_eq!((&*at_one.metric, at_one.value, at_one.n_better, at_one.n_worse), ("hit@1", -0.25, 1, 2));
}

#[test]
fn a_question_chooses_the_level_the_ties_and_the_cases() {
    let benchmark = run(five_cases(), "a.csv b.csv", None);
    let ask = |question: Question| benchmark.evaluate(&question);
    let of_io_2 = |level, ties| ask(Question { level, ties, ..Default::default() }).cases[1].ranks[0].rank.unwrap();
    assert_eq!(Ties::ALL.map(|ties| of_io_2(Level::Line, ties)), [3.0, 2.0, 4.0, 3.0]);
    assert_eq!([Level::Method, Level::File].map(|level| of_io_2(level, Ties::Worst)), [2.0, 1.0]);
    let having = ask(Question { having: names("b.csv"), project: Some("net".into()), ..Default::default() });
    assert_eq!(having.conditions, "1 case of net with a result from b.csv; by line; ties in list order");
    assert_eq!(having.counts, CaseCounts { scored: 1, unlabelled: 1, left_out: 1, broken: 1 });
}

#[test]
fn an_archive_or_a_folder_of_archives_gives_what_the_folder_does() {
    let expected = run(five_cases(), "", None).to_json();
    assert_eq!(run(vec![file("any.zip", zipped(five_cases()))], "", None).to_json(), expected);
    assert_eq!(run(vec![file("any.tar", tarred(five_cases()))], "", None).to_json(), expected);
    let alone = |name: &str| {
        let own = five_cases().into_iter().filter(|it| it.0.contains(name));
        file(&format!("all/{name}.zip"), zipped(own.map(|(path, bytes)| file(&path[4..], bytes)).collect()))
    };
    let mut archives = ["io-1", "io-2", "net-1", "net-2", "net-3"].map(alone).to_vec();
    assert_eq!(run(archives.clone(), "", None).to_json(), expected);

    archives[0].1.truncate(40);
    let evaluation = run(archives, "", None).evaluate(&Question::default());
    assert_eq!(evaluation.counts, CaseCounts { scored: 3, unlabelled: 2, left_out: 0, broken: 2 });
    let opened = block_on(Benchmark::inputs_of(inputs(vec![file("any.zip", zipped(five_cases()))]), "net-3")).unwrap();
    assert_eq!(opened.iter().map(|it| it.name.to_string()).collect::<Vec<_>>(), ["net-3/a.csv", "net-3/Sums.java"]);
}

#[test]
fn results_merge_by_cases_and_by_methods_unless_they_disagree() {
    let saved = |name: &str, files, methods| file(name, run(files, methods, None).to_json());
    let (io, net): (Vec<_>, Vec<_>) = five_cases().into_iter().partition(|it| it.0.contains("io-"));
    let parts = vec![saved("1", io, "a.csv"), saved("2", net, "a.csv"), saved("3", five_cases(), "b.csv")];
    let mut merged = run(parts, "", None);
    let whole = run(five_cases(), "a.csv b.csv", None).to_json();
    assert_eq!(merged.to_json(), whole);

    let other = [case("io-1", Some(3), &[("a.csv", "2:9")]), case("io-7", Some(3), &[])].concat();
    let conflict = "error: It does not fit the other results: a.csv has other ranks on io-1.";
    assert_eq!(add(&mut merged, other, "a.csv", None), [conflict]);
    assert_eq!(merged.to_json(), whole);
}

#[test]
fn results_of_format_1_open_and_damaged_ones_do_not() {
    let text = include_str!("../../../evaluate/fixtures/results-v1.json");
    let evaluation = run(vec![file("old.json", text)], "", None).evaluate(&Question::default());
    assert!(table(&evaluation, "summary").starts_with(SUMMARY));
    // The two seeds find 2 and 1 of the 4 faults at once.
    assert!(table(&evaluation, "seeds").contains("\nSBIR,2,mean,37.5,50,"));
    assert!(table(&evaluation, "seeds").contains("\nSBIR,2,stdev,17.67767,0,"));
    assert!(table(&evaluation, "seeds").contains("\nSBIR,2,cv,0.471405,0,"));

    let refusal = |text: &str| add(&mut Benchmark::default(), vec![file("old.json", text)], "", None).concat();
    assert!(refusal(&text[..300]).starts_with("error: The results are damaged: EOF"));
    assert!(refusal(&text.replace("[3,2,4]", "[5,2,4]")).contains("io-2 has ranks that no list can have"));
    assert!(refusal(&text.replace("results\":1", "results\":2")).contains("in format 2"));
}

#[test]
fn a_fusion_needs_all_its_parts() {
    let evaluation =
        run(five_cases(), "rrf(a.csv+b.csv)", None).evaluate(&Question { ties: Ties::Worst, ..Default::default() });
    // In io-1 the two lines tie, and in io-2 the fault alone is in both lists.
    assert_eq!(ranks(&evaluation, "rrf(a.csv+b.csv)"), "2, 1, no result, no result, no result");
    let problems = |methods| add(&mut Benchmark::default(), five_cases(), methods, None).concat();
    assert_eq!(problems("sum(a.csv+b.csv)"), "error: There is no fusion `sum`.");
    assert_eq!(problems("rrf(a.csv+ochai)"), "error: There is no method `ochai` that can be used here.");
    assert_eq!(problems("c.csv"), "warning: No case has a ranking `c.csv`.");
}

#[test]
fn each_seed_gives_what_locate_gives_with_it() {
    let mut files = case("io-1", Some(9), &[("ochiai.csv", "2:9 3:8 4:7 5:6 7:5 8:4 10:3 9:2")]);
    files.push(file("all/io-1/report.md", "The fee is wrong in second. The fee! And the sum."));
    let located = |seed| {
        let alone = files.iter().map(|(path, bytes)| file(&path[4..], bytes.clone())).collect();
        let measures = analyse_with(alone, &Options { seed, ..Options::default() }).metrics(&[]).measures;
        measures.iter().find(|it| it.method == "sbir").unwrap().position.map(f64::from)
    };
    let expected: Vec<_> = (1..=4).map(located).collect();
    assert!(expected.iter().any(|rank| *rank != expected[0]), "the seeds must differ for this to show anything");
    let evaluation = run(files.clone(), "paper ce(ochiai+blues)", Some(4)).evaluate(&Question::default());
    for rank in &evaluation.cases[0].ranks {
        let is_seeded = ["sbir", "ce(ochiai+blues)"].contains(&&*rank.method);
        assert_eq!(rank.by_seed, if is_seeded { &expected[..] } else { &[] }, "{}", rank.method);
    }
    let figure = table(&evaluation, "figure-6");
    assert!(
        figure.contains("\nSBFL,published,815,10.797546,") && figure.contains("\nSBFL,measured,1,0,100,"),
        "{figure}"
    );
    assert!(run(files, "", None).evaluate(&Question::default()).techniques.iter().all(|it| it.id != "sbir"));
}

#[test]
fn ranksvm_judges_a_case_by_what_the_others_teach() {
    let rankings = [("a.csv", "2:9 3:1"), ("b.csv", "3:9 2:1")];
    let learned = |faults: &[u32]| {
        let cases = faults.iter().zip(1..).flat_map(|(&fault, idx)| case(&format!("io-{idx}"), Some(fault), &rankings));
        let method = "ranksvm(a.csv+b.csv)";
        ranks(&run(cases.collect(), method, None).evaluate(&Question::default()), method)
    };
    assert_eq!(learned(&[3, 3, 3, 2]), "1, 1, 1, 2");
    // A model that had seen the case itself would be right at least once.
    assert_eq!(learned(&[3, 2]), "2, 2");
    assert_eq!(learned(&[3]), "no result");
}

#[test]
fn figure_9_counts_unions_and_what_localization_loses() {
    let repairs = "tool,defect,SBFL,Blues,SBIR,perfect\nMend,1,1,0,1,0\nMend,2,0,1,0,1\nMend,3,0,0,0,1\nMend,4,1,1,1,1\n\
                   Mend,5,0,0,1,0\nMend,6,0,0,0,0\n";
    let figure = table(&run(vec![file("r.csv", repairs)], "", None).evaluate(&Question::default()), "figure-9");
    let expected = ["SBFL,2,3", "Blues,2,3", "SBIR,3,2", "SBFL ∪ Blues,3,", "Perfect FL,3,", "Upper bound,5,"];
    assert_eq!(figure.lines().filter_map(|row| row.strip_prefix("Mend,measured,")).collect::<Vec<_>>(), expected);
    assert!(figure.contains("\nArja,published,SBIR,28,8\n"));

    let respelt = file("r.csv", "tool,technique,defect\nMend,SBFL,Lang-6\nmend,Blues,lang_6\n");
    let figure = table(&run(vec![respelt], "", None).evaluate(&Question::default()), "figure-9");
    assert!(figure.contains("\nMend,measured,Upper bound,1,\n"), "{figure}");
}

/// Cancels when the third case starts.
#[derive(Default)]
struct Impatient(RefCell<Vec<String>>);

impl Pace for Impatient {
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        self.0.borrow_mut().extend(progress.fraction.map(|_| progress.detail));
        async move { if progress.fraction >= Some(0.4) { Err(Cancelled) } else { Ok(()) } }.boxed_local()
    }
}

#[test]
fn cancelling_keeps_the_cases_that_were_done() {
    let (mut benchmark, pace, cache) = (Benchmark::default(), Impatient::default(), SourceCache::default());
    let settings = Settings { methods: names("a.csv ranksvm(a.csv+b.csv)"), n_seeds: None };
    assert_eq!(block_on(benchmark.add(inputs(five_cases()), &settings, &cache, &pace)), Err(Cancelled));
    let mut shown = pace.0.into_inner();
    shown.dedup();
    assert_eq!(shown, ["0 of 5: io-1", "1 of 5: io-2", "2 of 5: net-1"]);
    let evaluation = benchmark.evaluate(&Question::default());
    assert_eq!((&*ranks(&evaluation, "a.csv"), evaluation.techniques.len(), cache.n_parsed()), ("1, 3", 1, 1));
}
