//! Whole games of the DBR amendments.

use vaward_engine::dbr::Game;
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::{BySide, Side};
use vaward_runner::{Matchup, Runner, Totals, compile};
use vaward_scenarios::Document;

const BATTLES: [&str; 2] = ["dbr-burgundian-wars", "dbr-mirror"];

fn amended(id: &str) -> Document {
    let plain = Document::load(id, &[], &[]).unwrap();
    plain.vary(&plain.options().iter().map(|option| option.id.clone()).collect::<Vec<_>>(), &[]).unwrap()
}

fn matchup(document: &Document, bots: [&str; 2]) -> Box<dyn Matchup> {
    compile(document, &BySide(bots.map(|bot| bot.parse().unwrap()))).unwrap()
}

fn totals(id: &str, bots: [&str; 2], games: u64) -> Totals {
    Runner::new(Some(1)).unwrap().totals(matchup(&amended(id), bots).as_ref(), 1, 0..games).unwrap()
}

#[test]
fn every_amendment_fires_in_the_burgundian_wars_and_games_finish() {
    let totals = totals(BATTLES[0], ["captain"; 2], 300);
    assert!(totals.fired.len() == 7 && totals.fired.iter().all(|&games| games > 30), "{:?}", totals.fired);
    assert_eq!(totals.unfinished, 0);
}

#[test]
fn in_the_burgundian_wars_horse_dismount_and_allies_change_sides() {
    let matchup = matchup(&amended(BATTLES[0]), ["captain"; 2]);
    let logs: String = (0..100).map(|game| matchup.replay(1, game, None).unwrap().to_string()).collect();
    assert!(logs.contains(" as Bd(S).") && logs.contains("changes sides"));
}

#[test]
fn the_captain_beats_random_from_either_side() {
    for id in BATTLES {
        let wins =
            [totals(id, ["captain", "random"], 200).wins[0], totals(id, ["random", "captain"], 200).wins[1]];
        assert!(wins.iter().all(|&wins| wins >= 150), "{id}: {wins:?}");
    }
}

#[test]
fn the_mirror_battle_is_even() {
    let [red, blue] = totals(BATTLES[1], ["captain"; 2], 4000).wins;
    assert!(red.abs_diff(blue) < 200, "{red} to {blue}");
}

#[test]
fn a_game_is_the_same_alone_after_others_and_in_replay() {
    let matchup = matchup(&amended(BATTLES[0]), ["captain", "random"]);
    let mut worker = matchup.worker().unwrap();
    for game in 0..20 {
        let replay = matchup.replay(3, game, None).unwrap();
        assert_eq!(worker.play(3, game).unwrap(), replay.row);
        assert!(replay.to_string().contains("Bound 1: ") && replay.events.last().unwrap().kind == "ended");
    }
}

#[test]
fn the_invariants_hold_after_every_bound_under_redrawn_charts() {
    for (id, draw) in BATTLES.into_iter().flat_map(|id| (0..6).map(move |draw| (id, draw))) {
        let document = amended(id);
        let groups: Vec<String> = document.groups().into_iter().map(|group| group.name).collect();
        let document = document.vary(&[], &document.redraw(1, draw, &groups)).unwrap();
        let scenario = vaward_scenarios::dbr::compile(&document).unwrap().scenario;
        let names = [["random"; 2], ["captain", "random"], ["captain"; 2]][draw as usize % 3];
        let mut bots = names.map(|name| vaward_bots::dbr::bot(&name.parse().unwrap()).unwrap());
        let (mut game, mut players) = (Game::new(&scenario), BySide(bots.each_mut().map(|bot| bot.player())));
        for number in 0..20 {
            Side::BOTH.into_iter().for_each(|side| players[side].begin(Stream::for_bot(draw, number, side)));
            game.deploy(Dice::new(draw, number), &mut players);
            while game.play_bound(&mut players).is_none() {
                game.position().check().unwrap();
            }
        }
    }
}
