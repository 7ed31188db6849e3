//! Whole games of Men of Iron, through the runner.

mod aims;
mod allocation;
mod battles;
mod follies;
mod generated;
mod harness;
mod luck;
mod odds;
mod outside;
mod own;
mod positions;
mod replay;
mod secrets;
mod symmetry;
mod turned;

use vaward_engine::BySide;
use vaward_engine::men_of_iron::Setup;
use vaward_runner::men_of_iron::Match;
use vaward_scenarios::{Document, bundled_ids, men_of_iron};

fn ford() -> Document {
    Document::from_text("ford", include_str!("../../../../examples/ford.toml")).unwrap()
}

/// The example battles that have victory conditions and orders.
fn examples() -> [Document; 3] {
    let texts = [
        ("postern", include_str!("../../../../examples/postern.toml")),
        ("camp", include_str!("../../../../examples/camp.toml")),
        ("schiltrons", include_str!("../../../../examples/schiltrons.toml")),
    ];
    texts.map(|(id, text)| Document::from_text(id, text).unwrap())
}

/// The ford, and every bundled battle of this system.
fn battles() -> Vec<Document> {
    let bundled = bundled_ids().into_iter().map(|id| Document::load(id, &[], &[]).unwrap());
    [ford()].into_iter().chain(bundled.filter(|battle| battle.system() == "men-of-iron")).collect()
}

/// Each battle as it stands and with each of its options, by name.
fn variants() -> Vec<(String, Document)> {
    let mut variants = Vec::new();
    for battle in battles() {
        variants.push((battle.id().to_owned(), battle.clone()));
        for option in battle.options() {
            let varied = battle.vary(&battle.with_required(&option.id), &[]).unwrap();
            variants.push((format!("{} with {}", battle.id(), option.id), varied));
        }
    }
    variants
}

fn setup(document: &Document) -> Setup {
    men_of_iron::compile(document).unwrap().setup
}

fn seat(document: &Document, bots: [&str; 2]) -> Match {
    Match::compile(document, &BySide(bots.map(|bot| bot.parse().unwrap()))).unwrap()
}

/// A `Setup` holds only what 0.1.0 could say: no conditions, own types or later rules.
fn seated(setup: &Setup, bots: [&str; 2]) -> Match {
    Match::new(setup.clone(), &BySide(bots.map(|bot| bot.parse().unwrap()))).unwrap()
}

/// How many times its quick number of games a test plays: `VAWARD_THOROUGH=100` is a long soak.
fn thoroughness() -> u64 {
    std::env::var("VAWARD_THOROUGH")
        .map_or(1, |times| times.parse().expect("VAWARD_THOROUGH is a whole number"))
}
