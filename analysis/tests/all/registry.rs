//! A user's Rust bot, named as the built-in ones are.

#[path = "../../examples/own_bot/rusher.rs"]
mod rusher;

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::ladder::{Schedule, ladder};
use vaward_analysis::{Amount, Case, Lab, Plan};
use vaward_engine::{BySide, Side};
use vaward_runner::men_of_iron::Match;
use vaward_runner::{BotRegistry, BotSpec, Runner};

use self::rusher::Rusher;

const FORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ford.toml");

fn register(registry: &mut BotRegistry, name: &str) -> Result<(), String> {
    registry.register(name, |spec, _| Ok(Box::new(Rusher::new(spec)?))).map_err(|error| error.to_string())
}

fn lab() -> Lab {
    let mut registry = BotRegistry::new();
    register(&mut registry, "rusher").unwrap();
    Lab::new(Runner::new(Some(2)).unwrap()).with_bots(registry)
}

fn played_by(scenario: &str, bot: &str) -> Case {
    Case { bots: vec![bot.to_owned()], ..Case::of(scenario) }
}

#[test]
fn it_enters_a_ladder() {
    let lab = lab();
    let ford = lab.prepare(&Case::of(FORD)).unwrap();
    let bots = ["random", "rusher"].map(BotSpec::named);
    let found = ladder(&Plan::new(&lab, 1, Amount::Games(20)), &[ford], &bots, Schedule::Gauntlet).unwrap();
    assert_eq!(found.ratings[0].bot, "rusher");
    assert!(found.ratings[0].score.unwrap().low > 0.5, "{:?}", found.ratings);
}

#[test]
fn it_plays_a_comparisons_variants_as_it_would_if_seated_by_hand() {
    let (lab, change) = (lab(), "sides.red.flight_level=8".to_owned());
    let base = lab.prepare(&played_by(FORD, "red=rusher:range=1")).unwrap();
    let design = Design::Variants(vec![change.clone()]);
    let found = compare(&Plan::new(&lab, 1, Amount::Games(20)), &base, &design, 0.02).unwrap();

    let document = Case { sets: vec![change], ..Case::of(FORD) }.load().unwrap();
    let rusher = |_: &_| Rusher::new(&"rusher:range=1".parse().unwrap()).unwrap();
    let by_hand =
        Match::compile(&document, &BySide::default()).unwrap().with_player(Side::First, "it", rusher);
    let totals = lab.runner().totals(&by_hand, 1, 0..20).unwrap();
    assert_eq!(found.variants[0].run.signature, totals.signature.to_string());
    assert_eq!(found.variants[0].run.bots["red"], "rusher:range=1");
}

#[test]
fn mistakes_are_refused_before_play() {
    for (scenario, bot, words) in [
        (FORD, "rushr", "did you mean `rusher`"),
        (FORD, "rusher:range=0", "from 1 to 5"),
        ("dbr-mirror", "rusher", "it plays Men of Iron"),
    ] {
        let refusal = lab().prepare(&played_by(scenario, bot)).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    for (name, words) in [("rusher", "taken"), ("captain", "taken"), ("exec", "taken"), ("a:b", "letters")] {
        assert!(register(&mut lab().bots().clone(), name).unwrap_err().contains(words), "{name}");
    }
}
