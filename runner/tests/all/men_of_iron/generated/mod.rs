//! Every bot plays battles that nobody wrote, with the invariants checked after every event.
//!
//! CI also runs this under the `checked` profile, where arithmetic that overflows panics.

mod armies;
mod rules;
mod writer;

use std::panic::{AssertUnwindSafe, catch_unwind};

use vaward_bots::men_of_iron::{NAMES, bot};
use vaward_engine::men_of_iron::Ending;
use vaward_runner::men_of_iron::Match;
use vaward_runner::{Row, Verdict};
use vaward_scenarios::Document;

use super::harness::Inspector;
use super::{seat, thoroughness};

const BATTLES: u64 = 96;
/// Battles that showed a fault in a longer run. A change to the generator makes them other battles.
const ONCE_FAILED: [u64; 1] = [379];
/// A bot that searches plays one battle in this many.
const SLOW_SHARE: u64 = 16;

/// The battles that load, each with its seed. The generator does not keep every rule of the format.
fn battles() -> Vec<(u64, String, Document)> {
    let (wanted, mut battles, mut refused) = (BATTLES * thoroughness(), Vec::new(), Vec::new());
    for seed in (0..wanted).chain(ONCE_FAILED.into_iter().filter(|&seed| seed >= wanted)) {
        let text = writer::scenario(seed);
        match Document::from_text(&format!("generated-{seed}"), &text) {
            Ok(document) => battles.push((seed, text, document)),
            Err(faults) => refused.push(faults.to_string()),
        }
    }
    assert!(refused.len() as u64 * 5 < wanted, "{} were refused: {}", refused.len(), refused.join("\n"));
    battles
}

/// Fails on a panic, a broken invariant, an illegal choice or a position with no legal one.
fn inspect(matchup: &Match, seed: u64) -> Result<Row, String> {
    let play = || {
        let mut inspector = Inspector::default();
        let row = matchup.table().and_then(|mut worker| worker.watch(seed, 0, &mut inspector));
        assert!(row.is_err() || inspector.ended, "the game stopped without ending");
        row.map_err(|error| error.to_string())
    };
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err("panicked".to_owned()))
}

#[test]
fn every_bot_plays_them_to_an_end() {
    let (battles, mut failures) = (battles(), Vec::new());
    let (mut games, mut victories, mut unfinished) = (0, 0, 0);
    for (seed, text, document) in &battles {
        let captains = seat(document, ["captain"; 2]);
        for (place, name) in (0..).zip(NAMES) {
            let slow = bot(&name.parse().unwrap(), captains.scenario()).unwrap().is_slow();
            if slow && !(seed + place).is_multiple_of(SLOW_SHARE) {
                continue;
            }
            let mut bots = [name, ["captain", "random", name][(seed % 3) as usize]];
            bots.rotate_left((seed / 3 % 2) as usize);
            match inspect(&seat(document, bots), *seed) {
                Ok(row) => {
                    games += 1;
                    victories += u32::from(usize::from(row.ending) >= Ending::ALL.len());
                    unfinished += u32::from(row.verdict == Verdict::Unfinished);
                }
                Err(problem) => failures.push((format!("battle {seed}, {bots:?}: {problem}"), text)),
            }
        }
    }
    let (problems, texts): (Vec<_>, Vec<_>) = failures.into_iter().unzip();
    assert!(problems.is_empty(), "{problems:#?}\nThe first is:\n{}", texts[0]);
    println!("{} battles, {games} games: {victories} by a condition, {unfinished} unfinished", battles.len());
    assert!(
        victories * 20 > games && (victories + unfinished) * 4 < games * 3,
        "too few games are fought out"
    );
}

#[test]
fn they_use_every_mechanism_condition_and_key_of_your_own() {
    let all: String = battles().into_iter().map(|(_, text, _)| text).collect();
    let keys = "activations holds reaches leader_lost engaged flight_points die all any not when while until \
                hold go_to attack wait zone retired name all_round like letters aspect charge disordered \
                target_disordered clock counters burst burst_chance stay_once_fired flat_entry_cost \
                ambush_retires losses_hold_clock declining_moves_clock";
    let mechanisms = "clock prize inspiration caltrops netting reinforcements changes-sides turncoat withdrawal \
                      ambush fog fog-lifting wind misfire flank-attack reluctance ally-cup no-rally \
                      indiscipline crush battle-flight pursuit treachery watch";
    let keys = keys.split(' ').map(|key| format!("{key} = "));
    let mechanisms = mechanisms.split(' ').map(|name| format!("mechanism = '{name}'"));
    let tables = ["[victory.", "[start]", "shock.matrix.", "fire.ranges.", "[neutral"].map(str::to_owned);
    let unused: Vec<_> = keys.chain(mechanisms).chain(tables).filter(|text| !all.contains(text)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}
