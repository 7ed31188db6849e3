//! A game is the same however it is played, and its log tells all of it.

use vaward_engine::Side;
use vaward_runner::{LossCheck, Matchup, Replay, Runner, Worker};

use super::{battles, ford, seat, seated, setup, variants};

#[test]
fn one_thread_and_four_give_one_signature() {
    let [one, four] = [1, 4].map(|threads| Runner::new(Some(threads)).unwrap());
    for battle in battles() {
        let matchup = seated(&setup(&battle), ["captain", "captain"]);
        let [alone, shared] = [&one, &four].map(|runner| runner.totals(&matchup, 7, 0..24).unwrap());
        assert_eq!(alone, shared, "{}", battle.id());
        assert_ne!(alone.signature, one.totals(&matchup, 8, 0..24).unwrap().signature);
    }
}

fn count(replay: &Replay, counted: impl Fn(&vaward_runner::Entry) -> bool) -> u32 {
    replay.events.iter().filter(|entry| counted(entry)).count() as u32
}

#[test]
fn a_replay_ends_as_its_row_says_and_shows_every_roll() {
    for (name, document) in variants() {
        let matchup = seat(&document, ["captain", "captain"]);
        let (layout, mut table) = (matchup.layout(), matchup.table().unwrap());
        // The table has seen other games, and the replay has not.
        let row = (0..3).map(|game| table.play(3, game).unwrap()).last().unwrap();
        let replay = matchup.replay(3, row.game, None).unwrap();
        assert_eq!(replay.row, row, "{name}");
        let end = &replay.events.last().unwrap().facts;
        assert_eq!(
            (end["winner"].as_str(), end["ending"].as_str()),
            (layout.winner(&row), Some(layout.ending(&row)))
        );
        for side in Side::BOTH {
            assert_eq!(end["flight_points"][layout.side_id(side)], row.flight_points[side], "{name}");
        }
        let rolls = count(&replay, |entry| entry.facts.get("die").is_some_and(|die| die.is_u64()));
        // The line of a gun that bursts gives its firing roll of 0 as well.
        let bursts = count(&replay, |entry| entry.kind == "gun-burst" && entry.facts["met"] == true);
        assert_eq!(rolls + bursts, row.rolls, "{name}");
        assert_eq!(replay.film.unwrap().frames.len(), replay.events.len());
    }
}

#[test]
fn each_modifier_is_named_and_they_add_up() {
    let sunny = ford().vary(&["low-sun".to_owned()], &[]).unwrap();
    let matchup = seated(&setup(&sunny), ["captain", "captain"]);
    let mut names = Vec::new();
    for entry in (0..5).flat_map(|game| matchup.replay(1, game, None).unwrap().events) {
        let Some(drms) = entry.facts.get("drms").and_then(|drms| drms.as_array()) else { continue };
        let mut total = entry.facts["die"].as_i64().unwrap();
        for (name, drm) in drms.iter().map(|it| (it["name"].as_str().unwrap(), it["drm"].as_i64().unwrap())) {
            assert!(entry.text.contains(&format!("{name} {drm:+}")), "{}", entry.text);
            names.push(name.to_lowercase().replace('-', " "));
            total += drm;
        }
        assert_eq!(entry.facts["total"], total);
    }
    assert!(["low sun", "weapons matrix"].iter().all(|name| names.iter().any(|seen| seen == name)));
}

#[test]
fn playing_on_finds_the_check_that_would_have_ended_the_game() {
    for battle in battles() {
        let matchup = seated(&setup(&battle), ["captain", "captain"]);
        let (levels, mut table) = (matchup.layout().flight_levels.unwrap(), matchup.table().unwrap());
        let (higher, mut checks) = (levels.map(|level| level as u16 + 8), Vec::new());
        for game in 0..8 {
            table.play_on(1, game, higher, &mut checks).unwrap();
            let row = table.play(1, game).unwrap();
            let fails =
                |check: &LossCheck, side: Side| u32::from(check.needs[side.index()]) > levels[side.index()];
            let last = checks.iter().find(|check| Side::BOTH.iter().any(|&side| fails(check, side)));
            let by_check = ["loss-check", "king-lost", "both-fled"].contains(&matchup.layout().ending(&row));
            assert_eq!(last.is_some(), by_check, "{} game {game}", battle.id());
            if let Some(last) = last {
                assert_eq!((last.activations, last.orders), (row.activations, row.orders));
                assert_eq!(Side::BOTH.into_iter().find(|&side| !fails(last, side)), row.verdict.winner());
            }
        }
    }
}
