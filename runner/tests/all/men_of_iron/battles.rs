//! With captains on both sides, the bundled battles finish, and everything in them comes into play.

use vaward_engine::BySide;
use vaward_runner::{Matchup, Row, Runner, Verdict, column, compile};
use vaward_scenarios::Document;

use super::{battles, seated, setup, thoroughness};

/// Enough to meet what happens in one game in five hundred. The search stops once it has met everything.
const PATIENCE: u64 = 3000;

fn captains(document: &Document) -> Box<dyn Matchup> {
    compile(document, &BySide::from_fn(|_| "captain".parse().unwrap())).unwrap()
}

fn with_each_option(base: &Document) -> impl Iterator<Item = Document> {
    base.options().iter().map(|option| base.vary(&base.with_required(&option.id), &[]).unwrap())
}

/// Those of `names` that are `wanted`, but whose bit no game sets.
fn never_met<'a>(
    matchup: &dyn Matchup,
    names: &'a [String],
    wanted: impl Fn(&String) -> bool,
    bits: impl Fn(&Row) -> u64,
) -> Vec<&'a String> {
    let mut missing: Vec<_> = names.iter().enumerate().filter(|name| wanted(name.1)).collect();
    let mut worker = matchup.worker().unwrap();
    for game in 0..PATIENCE {
        if missing.is_empty() {
            break;
        }
        let met = bits(&worker.play(1, game).unwrap());
        missing.retain(|name| met >> name.0 & 1 == 0);
    }
    missing.into_iter().map(|name| name.1).collect()
}

#[test]
fn under_one_game_in_two_hundred_is_unfinished() {
    let games = 8 * thoroughness();
    let (mut played, mut unfinished) = (0, Vec::new());
    for base in battles() {
        for case in with_each_option(&base).chain([base.clone()]) {
            let matchup = captains(&case);
            let mut worker = matchup.worker().unwrap();
            let stalled =
                (0..games).filter(|&game| worker.play(1, game).unwrap().verdict == Verdict::Unfinished);
            unfinished.extend(stalled.map(|game| format!("{} {:?} game {game}", case.id(), case.chosen())));
            played += games;
        }
    }
    assert!(unfinished.len() as u64 * 200 < played, "of {played}: {unfinished:?}");
}

#[test]
fn every_special_rule_and_option_takes_effect() {
    let mut idle = Vec::new();
    for base in battles() {
        let mut search = |case: &Document, known: &[String]| {
            let matchup = captains(case);
            let rules = &matchup.layout().rules;
            assert!(case.chosen().iter().all(|option| rules.contains(option)), "{rules:?}");
            let missing = never_met(matchup.as_ref(), rules, |rule| !known.contains(rule), |row| row.fired);
            idle.extend(missing.iter().map(|rule| format!("{} {:?}: {rule}", case.id(), case.chosen())));
            rules.clone()
        };
        let always = search(&base, &[]);
        with_each_option(&base).for_each(|case| _ = search(&case, &always));
    }
    // He would cost five Free Activations on average, for which the captain has better uses.
    let excused = [r#"bosworth ["traditional"]: northumberland-arrives"#];
    assert_eq!(idle, excused, "an excuse that is not needed must go");
}

#[test]
fn reinforcements_and_rear_battles_reach_the_fight() {
    // At 2nd St Albans Somerset has no units, and Northumberland is the last of 83 through one hex.
    let excused = ["second-st-albans lancaster.somerset", "second-st-albans lancaster.northumberland"];
    let mut idle = Vec::new();
    for base in battles() {
        let matchup = captains(&base);
        let (layout, name) = (matchup.layout(), |battle: &String| format!("{} {battle}", base.id()));
        let fought = layout.column(column::FOUGHT).unwrap();
        let missing =
            never_met(matchup.as_ref(), &layout.battles, |_| true, |row| row.columns[fought] as u64);
        idle.extend(missing.into_iter().map(name));
    }
    assert_eq!(idle, excused, "an excuse that is not needed must go");
}

#[test]
fn captain_runs_out_a_clock_that_can_be_won_as_well_as_turtle_does() {
    let battle = Document::load("first-st-albans", &["too-few-longbows".to_owned()], &[]).unwrap();
    let [captain, turtle] = ["captain", "turtle"].map(|lancaster| {
        let matchup = seated(&setup(&battle), [lancaster, "captain"]);
        let side = matchup.layout().side("lancaster").unwrap();
        assert_eq!(side.index(), 0);
        Runner::new(Some(1)).unwrap().totals(&matchup, 1, 0..2000).unwrap().wins[0]
    });
    assert!(turtle < captain + 100, "of 2,000 games, turtle wins {turtle} and captain {captain}");
}
