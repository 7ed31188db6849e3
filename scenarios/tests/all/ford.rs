//! The example scenario, and ways to change it.

use vaward_scenarios::men_of_iron::{self, Compiled};
use vaward_scenarios::{Document, Faults};

pub const FORD: &str = include_str!("../../../examples/ford.toml");

pub fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

/// The ford with `more` lines at its end.
pub fn ford(more: &str) -> Document {
    Document::from_text("ford", &format!("{FORD}\n{more}")).unwrap()
}

pub fn with_sets(sets: &[&str]) -> Result<Compiled, Faults> {
    men_of_iron::compile(&ford("").vary(&[], &strings(sets))?)
}

/// Asserts that there is just one fault, and that it is printed with these words.
#[track_caller]
pub fn assert_fault<T: std::fmt::Debug>(outcome: Result<T, Faults>, words: &str) {
    let faults = outcome.unwrap_err();
    assert!(faults.all().len() == 1 && faults.to_string().contains(words), "wanted {words:?} in\n{faults}");
}
