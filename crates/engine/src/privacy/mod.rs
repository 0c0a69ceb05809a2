//! What is taken out of a bundle or a link before it goes to other people.

pub(crate) mod machine;
pub(crate) mod secrets;

use regex::Regex;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
