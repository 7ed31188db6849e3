//! Whole games of A Coat of Steel.

use vaward_engine::BySide;
use vaward_runner::{Matchup, Runner, Totals};
use vaward_scenarios::Document;

const MORTIMER: &str = "mortimers-cross";
const MIRROR: &str = "coat-of-steel-mirror";

fn load(id: &str, option: Option<&str>, set: Option<&str>) -> Result<Document, String> {
    let [options, sets] = [option, set].map(|it| Vec::from_iter(it.map(str::to_owned)));
    Document::load(id, &options, &sets).map_err(|faults| faults.to_string())
}

fn seat(document: &Document, first: &str, second: &str) -> Box<dyn Matchup> {
    vaward_runner::compile(document, &BySide([first, second].map(|bot| bot.parse().unwrap()))).unwrap()
}

fn play(matchup: &dyn Matchup, games: u64) -> Totals {
    Runner::new(Some(1)).unwrap().totals(matchup, 1, 0..games).unwrap()
}

#[test]
fn captains_beat_random_bots_and_are_even_in_the_mirror() {
    let [mortimer, mirror] = [MORTIMER, MIRROR].map(|id| load(id, None, None).unwrap());
    for document in [&mortimer, &mirror] {
        assert!(play(&*seat(document, "captain", "random"), 200).wins[0] >= 150);
        assert!(play(&*seat(document, "random", "captain"), 200).wins[1] >= 150);
    }
    let totals = play(&*seat(&mirror, "captain", "captain"), 4000);
    assert!(totals.wins[0].abs_diff(totals.wins[1]) < 200 && totals.unfinished < 20, "{totals:?}");
}

#[test]
fn every_option_and_watched_rule_takes_effect_and_its_games_finish() {
    for id in [MORTIMER, MIRROR] {
        for option in load(id, None, None).unwrap().options() {
            let totals = play(&*seat(&load(id, Some(&option.id), None).unwrap(), "captain", "captain"), 200);
            let fired = !totals.fired.is_empty() && !totals.fired.contains(&0);
            assert!(fired && totals.unfinished <= 1, "{id} with {}: {totals:?}", option.id);
        }
    }
}

#[test]
fn redrawn_values_always_make_a_battle_that_replays_as_it_was_played() {
    for id in [MORTIMER, MIRROR] {
        let base = load(id, Some("treacherous-ward"), None).unwrap();
        let groups = Vec::from_iter(base.groups().into_iter().map(|group| group.name));
        for draw in 0..12 {
            let matchup = seat(&base.vary(&[], &base.redraw(1, draw, &groups)).unwrap(), "random", "captain");
            let mut worker = matchup.worker().unwrap();
            for game in 0..20 {
                let replay = matchup.replay(draw, game, None).unwrap();
                assert_eq!(worker.play(draw, game).unwrap(), replay.row);
                assert_eq!(replay.events.iter().filter(|entry| entry.kind == "ended").count(), 1);
            }
        }
    }
}

#[test]
fn games_end_with_any_one_chart_value_at_either_of_its_limits() {
    use vaward_engine::coat_of_steel::{Charts, Game, Scenario, Setup};
    use vaward_engine::dice::Dice;

    let document = load(MIRROR, Some("treacherous-ward"), None).unwrap();
    let setup = vaward_scenarios::coat_of_steel::compile(&document).unwrap().scenario.setup().clone();
    let (mut usual, mut extremes) = (Vec::new(), Vec::new());
    Charts::from_fn(|path, range| {
        extremes.extend([*range.start(), *range.end()].map(|value| (usual.len(), value)));
        usual.push(document.parameter(&format!("charts.{path}")).unwrap().value.to_string().parse().unwrap());
        0
    });
    let mut bots = BySide(
        ["random", "captain"].map(|bot| vaward_bots::coat_of_steel::bot(&bot.parse().unwrap()).unwrap()),
    );
    let mut refused = 0;
    for &(changed, value) in &extremes {
        let mut values =
            usual.iter().enumerate().map(|(place, &usual)| if place == changed { value } else { usual });
        let charts = Charts::from_fn(|_, _| values.next().unwrap());
        let Ok(scenario) = Scenario::new(Setup { charts, ..setup.clone() }) else {
            refused += 1;
            continue;
        };
        let mut game = Game::new(&scenario);
        for number in 0..4 {
            game.play(
                Dice::new(changed as u64, number),
                BySide(bots.0.each_mut().map(|bot| bot.player())),
                None,
            );
            assert_eq!(game.fault(), None);
        }
    }
    // A few limits leave no room for the mirror's armies.
    assert!(refused * 20 < extremes.len(), "{refused} of {} charts were refused", extremes.len());
}

#[test]
fn a_bad_value_is_refused_with_its_place_and_remedy() {
    for (set, complaint) in [
        ("sides.york.wards.vaward.lane=4", "make it from 1 to 3"),
        ("sides.york.wards.vaward.at=1", "a river is impassable"),
        ("sides.york.wards.vaward.order=draw-enemy", "only an Old Soldier"),
        (
            "sides.york.wards.vaward.companies.hastings.contingents.array=9",
            "companies.hastings`, the number of bands",
        ),
        ("sides.york.wards.vaward.guns.bombards=1", "`bombard`"),
        ("charts.movement.lane_gap=0", "from 1 to 99"),
    ] {
        let error = load(MORTIMER, None, Some(set)).err().unwrap();
        assert!(error.contains(complaint), "{set}: {error}");
    }
}
