//! Which sentences of a report are taken for what was observed.

use faultlens_screens::sentences;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each sentence, after a star if it is picked.
fn marked(report: &str) -> Vec<String> {
    let mark = |is_observed| if is_observed { "* " } else { "" };
    sentences(report).iter().map(|it| format!("{}{}", mark(it.is_observed), it.text)).collect()
}

const TEMPLATE: &str = "# Sorting forgets its direction

<!-- Do not delete
this template. -->
**Steps to reproduce**
1. Open the list, e.g. from the drawer.
2. The arrow doesn't turn.

### Expected behaviour
The list should not jump.

**Actual result:** The oldest note is on top. See [the video](https://example.org/v). ![shot](a.png)

```
It failed in here.
```
java.lang.IllegalStateException: not attached
\tat org.notes.List.sort(List.kt:12)

Environment
Rooted: no
";

#[test]
fn sections_and_symptoms_pick_the_sentences_and_markup_and_logs_are_none() {
    let expected = [
        "* Sorting forgets its direction",
        "Open the list, e.g. from the drawer.",
        "* The arrow doesn't turn.",
        "The list should not jump.",
        "* The oldest note is on top.",
        "See the video .",
        "Rooted: no",
    ];
    assert_eq!(marked(TEMPLATE), expected);
    for line_end in ["\r\n", "\r"] {
        assert_eq!(marked(&TEMPLATE.replace('\n', line_end)), expected);
    }
}

#[test]
fn a_wrapped_sentence_is_one_and_wishes_and_guesses_are_left() {
    let report = "Export\n\nWhen I export a note that has a picture in it to the card, the file\nis empty. Maybe it is not flushed. \
                  It should not be empty.";
    let long = "* When I export a note that has a picture in it to the card, the file is empty.";
    assert_eq!(marked(report), ["* Export", long, "Maybe it is not flushed.", "It should not be empty."]);
}

#[test]
fn a_consequence_needs_no_word_for_a_fault() {
    let report = "Colours\nWhen I tap a note, it turns red. It should open instead. I have not set a theme.";
    let expected =
        ["* Colours", "* When I tap a note, it turns red.", "It should open instead.", "I have not set a theme."];
    assert_eq!(marked(report), expected);
}

#[test]
fn another_language_gives_its_first_line() {
    assert_eq!(marked("保存できません。\nメモを開く。"), ["* 保存できません。", "メモを開く。"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn spans_are_in_order_and_a_few_sentences_are_always_picked(
        report in "(Actual|Expected|It fails|ok|é語|İ|[.:#*>]|1\\. |```|<!--|-->|!\\[|\\]\\(|[ \n\r\u{a0}\u{feff}]){0,40}",
    ) {
        let found = sentences(&report);
        prop_assert!(found.is_sorted_by(|a, b| a.span.end <= b.span.start));
        prop_assert!(found.iter().all(|it| report[it.span.clone()].contains(it.text.chars().next().unwrap())));
        let n_picked = found.iter().filter(|it| it.is_observed).count();
        prop_assert!(found.is_empty() || (1..=6).contains(&n_picked));
    }
}
