//! Replays, shards and resumed runs all rest on this: a game owes nothing to those played before it.

use vaward_engine::BySide;
use vaward_runner::{BotSpec, System, compile};
use vaward_scenarios::{Document, bundled_ids};

#[test]
fn every_bundled_game_is_the_same_at_a_fresh_table_as_at_a_used_one() {
    let (mut differing, mut compared) = (Vec::new(), 0);
    for id in bundled_ids() {
        let plain = Document::load(id, &[], &[]).unwrap();
        if System::find(plain.system()).is_err() {
            continue;
        }
        let options = plain.options().iter().map(|option| plain.with_required(&option.id));
        for options in [Vec::new()].into_iter().chain(options) {
            let document = plain.vary(&options, &[]).unwrap();
            let matchup = compile(&document, &BySide::<BotSpec>::default()).unwrap();
            let mut used = matchup.worker().unwrap();
            for game in 0..if options.is_empty() { 40 } else { 5 } {
                if used.play(1, game).unwrap() != matchup.worker().unwrap().play(1, game).unwrap() {
                    differing.push(format!("{id} {options:?} game {game}"));
                }
                compared += 1;
            }
        }
    }
    assert!(differing.is_empty(), "{differing:#?}");
    assert!(compared >= 12 * 40, "only {compared} games were compared");
}
