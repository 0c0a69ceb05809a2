//! Result links: what they hold, what they never hold, how long they are, and what opening one can do.

use faultlens_core::wording::score;
use faultlens_core::{Detail, Reason};
use faultlens_engine::{Analysis, Received};
use faultlens_protocol::link::{CHAT_CHARS, FRAGMENT, Kind, Refusal, seal, unseal};
use faultlens_protocol::share::{N_SHARED, NOT_SHARED, Outlook, ShareQuestion, Ticks};
use faultlens_protocol::{Level, Place, Suspect, SuspectsQuestion, Verdicts, Window};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{File, PRICE, analyse, analyse_for, changed, file, read, shop};

const SITE: &str = "https://pages.example/some-team/faultlens/";
const ALL_TICKS: Ticks = Ticks { code: true, words: true, tests: true };
const ALL_ROWS: Window = Window { offset: 0, length: 300 };
const PLAIN: &str = include_str!("../../../protocol/fixtures/link-v2-result.txt");
const TICKED: &str = include_str!("../../../protocol/fixtures/link-v2-result-ticked.txt");

fn by(method: &str, level: Level) -> Outlook {
    Outlook { method: method.to_owned(), level, ..Outlook::default() }
}

fn link(analysis: &Analysis, outlook: Outlook, ticks: Ticks) -> String {
    let question = ShareQuestion { site: SITE.to_owned(), outlook, n_rows: N_SHARED, ticks };
    let address = analysis.share(&question).expect("the method has a ranking").address;
    assert!(ticks != Ticks::default() || address.len() < CHAT_CHARS, "{} characters", address.len());
    address.split_once(FRAGMENT).expect("it is a link").1.to_owned()
}

fn receive(analysis: &Analysis, outlook: Outlook) -> Received {
    Received::open(&link(analysis, outlook, Ticks::default())).expect("the link is whole")
}

fn list(method: &str, level: Level) -> SuspectsQuestion {
    SuspectsQuestion { method: method.to_owned(), level, filter: String::new(), window: ALL_ROWS }
}

#[test]
fn nothing_of_an_apps_screens_is_in_a_link() {
    use crate::notes_app::{dump, source};
    let link_with = |name: &str, text: &str| {
        let screen = file(&format!("notes/{name}.xml"), dump(&[&format!("heading={text}"), "save_button"]));
        link(&analyse(changed(source(), &[], [screen])), by("blend", Level::Line), ALL_TICKS)
    };
    let sent = link_with("ada", "Call Dr Weiss");
    assert_eq!(sent, link_with("grace", "Pay Mr Okafor"));
    assert!(Received::open(&sent).is_ok_and(|it| it.summary().methods.iter().any(|method| method.id == "screens")));
}

fn known_shop() -> Vec<File> {
    changed(shop(), &[], [file("shop/truth.csv", "file,line\nsrc/shop/Price.java,6\n")])
}

fn price(line: u32) -> Place {
    Place { path: "src/shop/Price.java".to_owned(), line }
}

fn ranks(row: &Suspect) -> String {
    let standings = row.standings.iter().map(|it| format!(" {} {} {}", it.method, it.rank, score(it.score)));
    format!("{} {:?} {}", row.rank, row.place, row.is_fault) + &standings.collect::<String>()
}

/// Each reason's counts and points.
fn figures(reasons: &[Reason]) -> Vec<String> {
    let figure = |it: &Reason| {
        let counts = it.details.iter().find(|detail| matches!(detail, Detail::Counts(_)));
        let points = it.points().map(|points| format!("{points:+.1}"));
        (counts.is_some() || points.is_some()).then(|| format!("{:?} {counts:?} {points:?}", it.evidence))
    };
    reasons.iter().filter_map(figure).collect()
}

fn text_at(received: &Received, place: &Place) -> String {
    let code = received.code(&place.path, "blend", Window { offset: place.line - 1, length: 1 });
    code.into_iter().flat_map(|it| it.lines).flat_map(|it| it.segments).map(|it| it.text).collect()
}

fn problems(received: &Received) -> String {
    received.summary().problems().map(|it| it.message()).collect()
}

#[test]
fn a_link_shows_the_same_ranks_counts_points_and_charts() {
    let analysis = analyse(known_shop());
    for (method, level) in
        [("blend", Level::Line), ("ochiai", Level::Line), ("sbir", Level::Method), ("blues", Level::File)]
    {
        let received = receive(&analysis, by(method, level));
        let [sent, got] = [analysis.suspects(&list(method, level)), received.suspects(&list(method, level))];
        assert_eq!(Vec::from_iter(got.rows.iter().map(ranks)), Vec::from_iter(sent.rows.iter().map(ranks)));
        assert_eq!(received.metrics(), analysis.metrics(&[]));
        for Suspect { place, .. } in &sent.rows {
            let [sent, got] = [analysis.why(place, method), received.why(place, method)].map(|it| it.unwrap().reasons);
            assert_eq!(figures(&got), figures(&sent));
        }
    }
    assert_eq!(figures(&analysis.why(&price(6), "blend").unwrap().reasons).len(), 4);
}

#[test]
fn verdicts_and_the_selection_travel() {
    let analysis = analyse(shop());
    analysis.judge(&Verdicts { ruled_out: [price(6)].into(), faults: [price(7)].into() });
    let (ruled_out, faults) = (vec![price(6)], vec![price(7)]);
    let received =
        receive(&analysis, Outlook { selection: Some(price(1)), ruled_out, faults, ..by("blend", Level::Line) });
    let rows = received.suspects(&list("blend", Level::Line)).rows;
    assert_eq!([&rows[0].place, &rows[rows.len() - 1].place], [&price(7), &price(6)]);
    assert_eq!(received.metrics(), analysis.metrics(&[price(7)]));
    assert_eq!(received.summary().shared.unwrap().outlook.selection, Some(price(1)));
}

/// Each kind of private text has a word of its own, which is in every place from which a reason could quote it.
fn canaries() -> Vec<File> {
    let source = "\
def zqscope(zqword):
    zqcode = zqword + 'zqmessage is wrong'
    raise ValueError(zqcode)
";
    let coverage = "TN:zqfailing\nSF:/home/zqowner/zqtitle/app/cart.py\nDA:2,1\nDA:3,1\nend_of_record\n\
                    TN:zqfailing\nSF:C:\\Users\\zqowner\\lib\\far.py\nDA:7,1\nend_of_record\n\
                    TN:zqpassing\nSF:/home/zqowner/zqtitle/app/cart.py\nDA:2,1\nend_of_record\n";
    let trace = "Traceback (most recent call last):\n  File \"/home/zqowner/zqtitle/app/cart.py\", line 3, in zqscope\n\
                 ValueError: zqvalue zqmessage is wrong";
    let outcomes = format!(
        "<testsuite><testcase name='zqfailing'><failure>{trace}</failure></testcase><testcase name='zqpassing'/></testsuite>"
    );
    let ranking = "file,line,score\napp/cart.py,2,1\n../zqowner/near.py,4,0.5\n";
    vec![
        file("zqtitle/app/cart.py", source),
        file("zqtitle/lcov.info", coverage),
        file("zqtitle/junit.xml", outcomes),
        file("zqtitle/report.md", "The zqword is off, says zqprose."),
        file("zqtitle/zqowner/tool.csv", ranking),
        file("zqtitle/other/tool.csv", ranking),
    ]
}

#[test]
fn a_link_holds_no_text_but_what_was_ticked() {
    const CANARIES: [&str; 10] =
        ["scope", "code", "message", "title", "word", "failing", "passing", "owner", "value", "prose"];
    let analysis = analyse(canaries());
    let summary = analysis.summary();
    assert_eq!((summary.n_failed, summary.n_passed), (1, 1));
    let none = Ticks::default();
    for (ticks, allowed) in [
        (none, &[][..]),
        (Ticks { code: true, ..none }, &CANARIES[..5]),
        (Ticks { words: true, ..none }, &["word"]),
        (Ticks { tests: true, ..none }, &["failing", "passing"]),
        (ALL_TICKS, &CANARIES[..7]),
    ] {
        let mut inflated = Vec::new();
        for method in summary.ready_methods() {
            for level in [Level::Line, Level::Method, Level::File] {
                let outlook = Outlook { filter: "zqprose".to_owned(), ..by(&method.id, level) };
                inflated.extend(unseal(&link(&analysis, outlook, ticks)).unwrap().1);
            }
        }
        let text = String::from_utf8_lossy(&inflated);
        assert!(["app/cart.py", "…/far.py", "…/near.py", "tool.csv"].iter().all(|path| text.contains(path)));
        let found: Vec<_> = CANARIES.into_iter().filter(|word| text.contains(&format!("zq{word}"))).collect();
        assert_eq!(found, allowed, "{ticks:?}");
    }
}

#[test]
fn a_trace_gives_a_link_its_ranks_and_never_a_value() {
    let trace = include_str!("../../../trace/tests/format-1.trace").replace(" 0 - ", " 0 - zqvalue");
    let analysis = analyse(vec![file("run.trace", trace.replace(r#""path":""#, r#""path":"/home/zqowner/"#))]);
    let text = link(&analysis, by("trace", Level::Line), ALL_TICKS);
    assert!(!String::from_utf8_lossy(&unseal(&text).unwrap().1).contains("zq"));
    let received = Received::open(&text).unwrap();
    let [sent, got] = [analysis.suspects(&list("trace", Level::Line)), received.suspects(&list("trace", Level::Line))];
    assert_eq!((got.rows[0].rank, got.rows[0].place.line), (sent.rows[0].rank, sent.rows[0].place.line));
    assert!(analysis.summary().has_trace() && !received.summary().has_trace());
}

#[test]
fn every_released_link_opens() {
    let [plain, ticked] = [PLAIN, TICKED].map(|text| Received::open(text).unwrap());
    let shown = |received: &Received| {
        let top = received.suspects(&list("blend", Level::Line)).rows.remove(0);
        let reasons = received.why(&top.place, "blend").unwrap().reasons;
        let finds: Vec<_> = received.metrics().measures.iter().map(|it| (it.position, it.exam)).collect();
        let contents = received.preview("").contents;
        format!("{}\n{}\n{reasons:#?}\n{finds:?}\n{contents:#?}\n", ranks(&top), text_at(received, &top.place))
    };
    insta::assert_snapshot!(shown(&plain) + &shown(&ticked));
}

#[test]
fn dropped_source_adds_the_code_and_another_version_is_named() {
    let mut received = receive(&analyse(shop()), by("blend", Level::Line));
    assert_eq!(text_at(&received, &price(6)), NOT_SHARED);
    let mut drop = |files: Vec<File>| {
        received.set_source(&read(files));
        (text_at(&received, &price(6)).trim().to_owned(), problems(&received))
    };
    let right = ("price += 2;".to_owned(), String::new());
    assert_eq!(drop(shop()), right);
    assert_eq!(drop(vec![file("Price.java", PRICE.replace('\n', " \r\n"))]), right);
    assert_eq!(drop(vec![file("p/src/shop/Price.java", "class Price {}"), file("p/moved/Price.java", PRICE)]), right);

    let (text, problem) = drop(vec![file("p/src/shop/Price.java", PRICE.replace("2;", "3;"))]);
    assert!(text.contains("+= 3") && problem.contains("does not look like the file that was ranked: its text differs"));
    assert!(
        drop(vec![file("p/src/shop/Price.java", format!("\n{PRICE}"))]).1.contains("it has 10 lines, and that had 9")
    );
    let (text, problem) = drop(vec![file("p/lib/other/Price.java", "class Price {}")]);
    assert!(text == NOT_SHARED && problem.contains("No one file of those that you gave is src/shop/Price.java"));
}

#[test]
fn evidence_that_this_version_lacks_is_newer_and_a_view_is_no_result() {
    let (_, bytes) = unseal(PLAIN).unwrap();
    let at = bytes.windows(7).position(|it| it == b"\"fused\"").unwrap();
    let later = [&bytes[..at], b"\"other\"", &bytes[at + 7..]].concat();
    assert_eq!(Received::open(&seal(Kind::Result, &later)).err(), Some(Refusal::Newer));
    assert_eq!(Received::open(&seal(Kind::View, &bytes)).err(), Some(Refusal::Damaged));
}

/// Asks all that the page can.
fn ask_everything(mut received: Received) {
    for has_source in [false, true] {
        if has_source {
            received.set_source(&read(vec![file("Price.java", PRICE)]));
        }
        let summary = received.summary();
        for method in summary.methods.iter().take(3) {
            for row in received.suspects(&list(&method.id, Level::Line)).rows {
                assert!(row.rank.n_tied() > 0 && !row.score.is_nan());
                received.code(&row.place.path, &method.id, ALL_ROWS).expect("a suspect has a file");
                let reasons = received.why(&row.place, &method.id).expect("a suspect has a file").reasons;
                for detail in reasons.iter().flat_map(|it| &it.details) {
                    match detail {
                        Detail::Counts(counts) => assert!(counts.n_failed() >= counts.n_failed_covering),
                        Detail::Names { names, total, .. } => assert!(names.len() <= *total as usize),
                        _ => {}
                    }
                }
            }
        }
        // The chart takes the logarithm of twice a position.
        assert!(received.metrics().measures.iter().filter_map(|it| it.position).all(|it| (1..1 << 31).contains(&it)));
        _ = (received.report(), received.tests(""), received.preview(SITE));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 12, ..ProptestConfig::default() })]

    /// Random names do not compress, and each file has one suspect that every tool ranks differently.
    #[test]
    fn twenty_suspects_fit_whatever_their_paths(
        paths in prop::collection::btree_set("([a-zA-Z0-9é語]{1,60}/){0,4}[a-zA-Z0-9é語]{1,80}", 25),
        n_tools in 1..40usize,
    ) {
        let paths: Vec<_> = paths.iter().map(|path| format!("{path}.py")).collect();
        let sources = || paths.iter().enumerate().map(|(idx, path)| file(&format!("p/{path}"), format!("x = {idx}\n")));
        let tool = |tool: usize| {
            let rows = paths.iter().enumerate().map(|(idx, path)| format!("{path},1,{}\n", 1 + (idx + 1) * (tool + 7) % 101));
            file(&format!("p/{tool}.csv"), "file,line,score\n".to_owned() + &rows.collect::<String>())
        };
        let analysis = analyse_for(sources().chain((0..n_tools).map(tool)).collect(), "0.csv");
        let mut received = receive(&analysis, by("0.csv", Level::Line));
        received.set_source(&read(sources().collect()));
        let shown = |rows: Vec<Suspect>| Vec::from_iter(rows.into_iter().take(20).map(|it| (it.rank, it.code)));
        let got = shown(received.suspects(&list(&received.summary().shared.unwrap().outlook.method, Level::Line)).rows);
        prop_assert_eq!(got.len(), 20);
        prop_assert_eq!(got, shown(analysis.suspects(&list("0.csv", Level::Line)).rows));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..ProptestConfig::default() })]

    /// A forger can compute a checksum too. The long edits are the largest numbers that a field can hold.
    #[test]
    fn a_forged_link_is_refused_or_answers_every_question(
        is_ticked: bool,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![
                any::<u8>().prop_map(|byte| vec![byte]),
                (0..4u8).prop_map(|byte| vec![byte]),
                Just(vec![255, 255, 255, 255, 15]),
                Just(vec![255, 255, 255, 255, 3]),
            ]),
            1..3,
        ),
    ) {
        let (_, mut bytes) = unseal(if is_ticked { TICKED } else { PLAIN }).unwrap();
        for (at, edit) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, edit);
        }
        if let Ok(received) = Received::open(&seal(Kind::Result, &bytes)) {
            ask_everything(received);
        }
    }
}

#[test]
fn ticked_code_and_test_names_are_masked() {
    let test = "test_login[password=hunter2abc9 /home/zqowner/x]";
    let analysis = analyse(vec![
        file("shop/db.py", "PASSWORD = 'hunter2abc9'\nconnect(PASSWORD)\n"),
        file("shop/report.md", "It does not connect."),
        file("shop/junit.xml", format!("<testsuite><testcase name='{test}'><failure/></testcase></testsuite>")),
    ]);
    let inflated = unseal(&link(&analysis, by("blend", Level::Line), ALL_TICKS)).unwrap().1;
    let text = String::from_utf8_lossy(&inflated);
    assert!(text.contains("PASSWORD = '[masked]'") && text.contains("test_login[password=[masked]"), "{text}");
    assert!(!text.contains("hunter2") && !text.contains("zqowner"), "{text}");
}
