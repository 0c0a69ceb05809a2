//! The contract of `faultlens aggregate`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

const LISTS: [(&str, &str); 6] = [
    ("a", "x\ny\nz\n"),
    ("b", "y\nx\nw\n"),
    ("c", "item,score\nz,0.2\ny,0.9\nx,0.1\n"),
    ("nan", "x,1\ny,NaN\nz,2\n"),
    ("long", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n"),
    ("formula", "=1+1\n"),
];

/// The exit code, standard output and standard error.
fn aggregate(arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    LISTS.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).expect("it can be written"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    let output =
        command.current_dir(&folder).arg("aggregate").args(arguments.split(' ')).output().expect("the program runs");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().expect("the program exits"), text(&output.stdout), text(&output.stderr))
}

fn as_json(arguments: &str) -> Value {
    serde_json::from_str(&aggregate(&format!("{arguments} --format json")).1).expect("the result is JSON")
}

#[test]
fn the_searches_reach_the_optimum_of_a_small_problem() {
    for method in ["ce --samples 200 --rho 0.1 --seed 3", "ga", "brute", "exact"] {
        let result = as_json(&format!("a b c --top 3 --method {method}"));
        assert_eq!(result["ranking"], json!(["y", "x", "z"]), "{method}");
        assert_eq!(result["objective"], 2.0);
        assert!(result["iterations"].as_u64() >= Some(1));
    }
}

#[test]
fn importance_direction_and_distance_reach_the_library() {
    assert_eq!(as_json("a b c --top 3 --importance 5,1,1")["ranking"], json!(["x", "y", "z"]));
    assert_eq!(as_json("c --lower-is-better 1")["ranking"], json!(["x", "z", "y"]));
    assert_eq!(as_json("a b c --top 3 --distance kendall")["objective"], 1.0);
}

#[test]
fn text_and_csv() {
    assert_eq!(aggregate("a b c --top 3").1, "Exact on 3 lists: distance 2, which is optimal\n\n1  y\n2  x\n3  z\n");
    assert_eq!(aggregate("a b --method borda --top 2 --format csv").1, "rank,item,score\n1,x,7.0\n1,y,7.0\n");
    assert_eq!(aggregate("formula formula --format csv").1, "rank,item\n1,'=1+1\n");
}

#[test]
fn exit_codes_tell_bad_input_from_bad_usage() {
    for (arguments, expected, message) in [
        ("a nan", 1, "error: nan:2: `y, NaN` has no finite score."),
        ("a nowhere", 1, "nowhere cannot be read"),
        ("long long --method brute", 1, "479001600 rankings"),
        ("a b --importance 1", 2, "1 weight for 2 lists"),
        ("a b --importance 1,-1", 2, "give a number, 0 or more"),
        ("a b --output ./b", 2, "b is one of the lists, and would be replaced"),
        ("a b --rho 2", 2, "give a number from 0 to 1"),
        ("a b --method best", 2, "possible values: ce, ga"),
    ] {
        let (code, output, errors) = aggregate(arguments);
        assert_eq!((code, &*output), (expected, ""), "{arguments}");
        assert!(errors.contains(message), "{errors}");
    }
}
