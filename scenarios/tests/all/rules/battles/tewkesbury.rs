use vaward_engine::Side;
use vaward_engine::men_of_iron::{Hexside, Kind, Unit};

use crate::rules::harness::{Table, battle};

fn meadow(units: &str) -> Table {
    battle("tewkesbury").only(units).begin()
}

/// Somerset has had a Free Activation.
fn on_the_flank() -> Table {
    let mut t = meadow("somerset Inf 1815");
    t.play("activate somerset", &[]);
    t
}

#[test]
fn only_yorks_guns_start_limbered_in_either_deployment() {
    for case in ["tewkesbury", "tewkesbury on-the-road-again"] {
        let t = battle(case).begin();
        let mut guns = t.position().units().iter().filter(|unit| unit.kind == Kind::Artillery);
        assert!(guns.clone().count() > 6 && guns.all(|it| it.limbered == (it.side == Some(Side::Second))));
    }
}

#[test]
fn the_ambush_joins_gloucester() {
    let mut t = meadow("gloucester Inf 3016");
    assert!(!t.allows("activate edward; ambush"));
    t.play("activate gloucester; ambush; enter gloucester#1 2921; move gloucester#1 2918", &[4]);
    assert!(t.allows("activate gloucester; move gloucester#1 2917"));
}

#[test]
fn somerset_may_follow_his_own_free_activation_at_the_usual_modifier_once_a_game() {
    let mut t = on_the_flank();
    t.play("continue somerset", &[0]).play("continue somerset", &[0]).saw(&["0 Continuations+1 = yes"]);
    t.play("continue somerset", &[9]).play("activate somerset", &[]);
    assert!(!t.allows("continue somerset"));
    assert!(!meadow("devon Inf 1815").play("activate devon", &[]).allows("continue devon"));
}

#[test]
fn the_flank_attack_needs_a_free_activation_and_keeps_until_it_is_used() {
    let mut t = on_the_flank();
    assert!(!t.play("continue devon", &[0]).play("continue somerset", &[0]).allows("continue somerset"));
    assert!(t.play("activate somerset", &[]).allows("continue somerset"));
}

#[test]
fn a_seizure_or_another_battle_ends_the_flank_attack() {
    let mut t = on_the_flank();
    t.play("continue somerset; seize edward 7", &[0]).play("activate somerset", &[]);
    assert!(!t.allows("continue somerset"));
    let mut t = on_the_flank();
    t.play("continue somerset", &[0]).play("continue devon", &[0]).play("continue somerset", &[0]);
    assert!(!t.allows("continue somerset"));
}

#[test]
fn a_failed_seizure_lets_the_flank_attack_go_on() {
    let mut t = on_the_flank();
    t.play("continue somerset; seize edward 7", &[8]).play("activate somerset", &[]).never("Pass");
    t.play("continue somerset", &[0]).saw(&["Continuation somerset: 0 = yes"]);
}

#[test]
fn somersets_replacement_has_no_flank_attack() {
    let mut t = meadow("edward Inf 1915, somerset Inf 1815 led");
    t.play("activate edward; shock 1915 1815", &[8, 9])
        .play("activate somerset", &[])
        .saw(&["somerset Replaced"]);
    assert!(!t.allows("continue somerset"));
}

#[test]
fn on_the_road_again_puts_lancasters_longbows_behind_the_hedge() {
    let sheltered = |case| {
        let t = battle(case).begin();
        let bows =
            t.position().units().iter().filter(|it| it.kind == Kind::Longbow && it.side == Some(Side::First));
        bows.filter(|unit| hedged(&t, unit)).count()
    };
    assert_eq!([sheltered("tewkesbury"), sheltered("tewkesbury on-the-road-again")], [0, 9]);
}

fn hedged(t: &Table, unit: &Unit) -> bool {
    unit.facing.front().iter().any(|&way| t.names.0.hexside(unit.hex, way).contains(Hexside::Hedgerow))
}
