//! Lists as people type and save them.

use faultlens_lists::Fusion;
use faultlens_protocol::fusion::{Direction, Job, Layout, ListText, Method};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each list as `name: rank item, …`, or the error.
fn read(text: ListText) -> Result<Vec<String>, String> {
    let job = Job { texts: vec![text], ..Job::default() };
    let fusion = Fusion::new(&job).map_err(|error| error.to_string())?;
    let shown = fusion.compare(&fusion.solve(Method::Borda, &job.settings, drop).map_err(|error| error.to_string())?);
    let lists = shown.lists.iter().map(|list| {
        let entries: Vec<_> =
            list.entries.iter().map(|(item, rank)| format!("{rank} {}", shown.items[*item as usize])).collect();
        format!("{}: {}", list.name, entries.join(", "))
    });
    Ok(lists.collect())
}

fn auto(text: &str) -> Result<Vec<String>, String> {
    read(ListText::new("l", text))
}

#[test]
fn every_way_to_write_one_list() {
    for text in [
        "b\na\nc",
        "\r\n b \r\n\r\n\"a\"\r\nc\r\nb\r\n",
        "Gene,,\nb,,\n,,\na,,\nc,,",
        "a,0.5\nb,2\nc,-1",
        "Results\rItem;Score\ra;0,5\rb;2\rc;-1e3",
        "gene\tlogFC\tP.Value\na\t9\t0.01\nb\t1\t1e-9\nc\t3\t0.2",
        "1,b\n2,a\n3,c",
        "item,votes\na,2\nb,3\nc,1\nTotal,6",
        "1. b\n2. a\n3. c",
        "a  0.5\nb 2\nc -1",
        "q1 Q0 b 1 9.5 l\nq1 Q0 a 2 7 l\nq1 Q0 c 3 1 l",
        "gene,adj.P.Val\na,0.01\nb,0.001\nc,0.2",
        "rank,item,score\n3,c,0.1\n1,b,0.9\n2,a,0.3",
    ] {
        assert_eq!(auto(text).unwrap(), ["l: 1 b, 2 a, 3 c"], "{text}");
    }
}

#[test]
fn ties_locations_and_odd_items() {
    assert_eq!(auto("a,1\nb,1\nc,2").unwrap(), ["l: 1 c, 2–3 a, 2–3 b"]);
    assert_eq!(auto("rank,file,line,score\n1,a.py,3,0.9\n2,a.py,1,0.5").unwrap(), ["l: 1 a.py:3, 2 a.py:1"]);
    assert_eq!(auto("30\n10\nParis, Texas\n12\" single").unwrap(), ["l: 1 30, 2 10, 3 Paris, Texas, 4 12\" single"]);
    assert_eq!(auto("Player 2\nPlayer 7").unwrap(), ["l: 1 Player 2, 2 Player 7"]);
    assert_eq!(auto("\"\",\"x\"\n\"1\",7157\n\"2\",672").unwrap(), ["l: 1 7157, 2 672"]);
    assert_eq!(auto("EU\nNA").unwrap(), ["l: 1 EU, 2 NA"]);
    let lower = ListText { direction: Some(Direction::LowerIsBetter), ..ListText::new("l", "a,2\nb,1") };
    assert_eq!(read(lower).unwrap(), ["l: 1 b, 2 a"]);
}

#[test]
fn several_lists_in_one_text() {
    let laid_out = |layout, text: &str| read(ListText { layout, ..ListText::new("l", text) }).unwrap();
    assert_eq!(laid_out(Layout::Rows, "a,b,c\nc,a"), ["l:1: 1 a, 2 b, 3 c", "l:2: 1 c, 2 a"]);
    assert_eq!(laid_out(Layout::Columns, "x\ty\na\tc\nb\t"), ["x: 1 a, 2 b", "y: 1 c"]);
    assert_eq!(laid_out(Layout::Columns, ",x,y\n1,a,c\n2,b,NA"), ["x: 1 a, 2 b", "y: 1 c"]);
    assert_eq!(auto("Query,Voter,Item,Score\nq,x,a,1\nq,y,c,5\nq,x,b,2").unwrap(), ["x: 1 b, 2 a", "y: 1 c"]);
    assert_eq!(laid_out(Layout::Lines, "a,b\nc,d"), ["l: 1 a,b, 2 c,d"]);
    assert_eq!(auto("\"\",\"1\",\"2\"\n\"x\",\"a\",\"b\"\n\"y\",\"b\",\"a\"").unwrap(), ["x: 1 a, 2 b", "y: 1 b, 2 a"]);
}

#[test]
fn what_is_unclear_is_refused_by_line() {
    for (text, start) in [
        (" \n", "error: l: The list is empty."),
        ("a,b,c\nc,a,b", "error: l:1: `a, b, c` has several cells and no score"),
        ("a,1\nb,NaN\nc,3", "error: l:2: `b, NaN` has no finite score."),
        ("a,NA\nb,1\nc,3", "error: l:1: `a, NA` has no finite score."),
        ("a,1\n\nb\nc,3", "error: l:3: `b` has no finite score."),
        ("item,score\na,0,5\nb,1", "error: l:2: `a, 0, 5` has more cells than the first row."),
        ("a,1,2\nb,2,1", "error: l:1: `a, 1, 2` has several cells, and no header"),
        ("item,score\na,#DIV/0!\nb,2\nc,1", "error: l:2: `a, #DIV/0!` has no finite score."),
        ("item,votes\na,\"1,200\"\nb,950", "error: l:2: `a, 1,200` has a comma that could mark"),
        ("item,score\na,\nb,", "error: l:1: `item, score` has no score below it."),
        ("1,7157\n2,672", "error: l:1: `1, 7157` could be a place and an item"),
        ("item,score1,score2\na,1,2", "error: l:2: `a, 1, 2` has several scores."),
        ("q1 Q0 a 1 2 r\nq2 Q0 a 1 2 r", "error: l:2: `q2, Q0, a, 1, 2, r` is of a second query."),
        ("PK\u{3}\u{4}\0", "error: l: It looks like JSON or a binary file"),
    ] {
        let error = auto(text).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_lists_or_a_message(text in "(a|é|1|2|,|;|\t|\n|\"|score|item| ){0,16}", layout in 0usize..4) {
        let layout = [Layout::Auto, Layout::Lines, Layout::Rows, Layout::Columns][layout];
        match read(ListText { layout, ..ListText::new("l", text) }) {
            Ok(lists) => prop_assert!(lists.iter().any(|list| list.contains(": 1"))),
            Err(message) => prop_assert!(message.starts_with("error: l")),
        }
    }
}
