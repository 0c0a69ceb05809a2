//! View links, and the envelope of every link.

use faultlens_core::limits;
use faultlens_protocol::evaluation::{Question, Ties};
use faultlens_protocol::fusion::{CrossEntropySettings, Distance, Job, ListText, Method};
use faultlens_protocol::link::{Example, Kind, Lesson, Link, Refusal, seal, unseal};
use faultlens_protocol::share::Outlook;
use faultlens_protocol::study::{Reading, Section};
use faultlens_protocol::{Level, Place};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The room that a view link leaves for the site's address and `#link=`.
const SITE_CHARS: usize = 60;

fn job() -> Job {
    Job {
        texts: vec![ListText { importances: vec![2.0], ..ListText::new("é", "a\nb") }],
        method: Method::Ga,
        ..Job::default()
    }
}

fn lesson() -> Link {
    Link::Learn(Lesson { step: 6, beat: 7, verdict: [4, 3, 2, 1, 0], ..Lesson::default() }, Some(job()))
}

fn evaluation() -> Link {
    let question = Question {
        level: Level::Method,
        ties: Ties::Worst,
        project: Some("Lang".to_owned()),
        methods: ["blend", "ochiai", "blues"].map(str::to_owned).into(),
        pair: Some(("blend".to_owned(), "blues".to_owned())),
        ..Question::default()
    };
    Link::Evaluate(Reading { question, section: Section::Statistics, ..Reading::default() }, None)
}

fn example() -> Example {
    let place = |line| Place { path: "src/main/java/ledger/ExchangeRates.java".to_owned(), line };
    let outlook = Outlook {
        method: "sbir".to_owned(),
        level: Level::Method,
        filter: "rate".to_owned(),
        selection: Some(place(31)),
        switched_columns: vec!["dstar".to_owned()],
        ruled_out: vec![place(12), place(30)],
        faults: vec![place(31)],
    };
    Example {
        name: "ledger".to_owned(),
        seed: u64::MAX,
        include_test_code: true,
        ignored_tests: vec![],
        outlook,
        ..Example::default()
    }
}

/// Links that people have sent must open for good, so these texts never change.
#[test]
fn every_released_link_opens() {
    for (text, link) in [
        (include_str!("../fixtures/link-v1.txt"), lesson()),
        (include_str!("../fixtures/link-v2-compare.txt"), Link::Compare(job())),
        (include_str!("../fixtures/link-v2-learn.txt"), lesson()),
        (include_str!("../fixtures/link-v2-evaluate.txt"), evaluation()),
        (include_str!("../fixtures/link-v2-example.txt"), Link::Example(example())),
    ] {
        assert_eq!(Link::decode(text), Ok(Some(link)));
    }
}

#[test]
fn view_links_are_short_with_every_control_changed() {
    let search = |seed, samples| CrossEntropySettings { seed, samples, rho: 0.37, weight: 0.85, ..Default::default() };
    let lesson = Lesson {
        step: 5,
        witnesses: [[4, 1, 3, 0, 2], [3, 2, 4, 0, 1], [1, 4, 0, 3, 2]],
        verdict: [2, 4, 3, 1, 0],
        distance: Distance::Kendall,
        has_third_witness: false,
        k: 73,
        watched: search(9_182_736_455, 24),
        beat: 58,
        broken: search(5_647_382_910, 187),
    };
    for link in [Link::Learn(lesson, None), evaluation(), Link::Example(example())] {
        assert!(SITE_CHARS + link.encode().len() < 300, "{} for {link:?}", link.encode().len());
    }
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_is_refused() {
    let text = lesson().encode();
    assert_eq!(Link::decode(&text), Ok(Some(lesson())));
    for at in 0..text.len() {
        assert_eq!(Link::decode(&text[..at]), Err(Refusal::Damaged));
        for other in ('A'..='Z').chain('0'..='9').filter(|&other| !text[at..].starts_with(other)) {
            assert!(Link::decode(&format!("{}{other}{}", &text[..at], &text[at + 1..])).is_err());
        }
    }
}

#[test]
fn a_link_survives_a_sentence_and_a_mail_program() {
    let text = lesson().encode();
    for variant in [format!("{text})."), format!("{}%0D%0A%20{}\n", &text[..40], &text[40..])] {
        assert_eq!(Link::decode(&variant), Ok(Some(lesson())));
    }
}

#[test]
fn other_refusals_name_their_cause() {
    assert_eq!(Link::decode("3.AAAA"), Err(Refusal::Newer));
    assert_eq!(unseal(&seal(Kind::Result, &vec![0; limits::LINK_BYTES + 1])), Err(Refusal::TooLarge));
    let far = Outlook { selection: Some(Place { path: "a".to_owned(), line: u32::MAX }), ..Outlook::default() };
    for unsound in [
        Link::Learn(Lesson { verdict: [9, 0, 1, 2, 3], ..Lesson::default() }, None),
        Link::Evaluate(Reading { page_idx: u32::MAX, ..Reading::default() }, None),
        Link::Example(Example { name: "../case/x".to_owned(), ..example() }),
        Link::Example(Example { outlook: far, ..example() }),
    ] {
        assert_eq!(Link::decode(&unsound.encode()), Err(Refusal::Damaged));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_come_back_from_a_text_that_ends_in_a_letter_or_digit(bytes: Vec<u8>) {
        let text = seal(Kind::Result, &bytes);
        prop_assert!(text.ends_with(|c: char| c.is_ascii_alphanumeric()));
        prop_assert_eq!(unseal(&text), Ok((Kind::Result, bytes)));
    }

    #[test]
    fn text_that_no_one_sealed_is_refused(text in "[0-3]?\\.?(\\PC{0,40}|[\\w-]{0,80})") {
        prop_assert!(Link::decode(&text).is_err());
    }
}
