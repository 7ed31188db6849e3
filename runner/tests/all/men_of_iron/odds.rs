//! Odds worked by hand from the charts.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Hexside, Kind, Terrain};
use vaward_runner::men_of_iron::odds::{Fight, Melee, Odds, Troop};

use super::{ford, setup};

fn drms(odds: &Odds) -> Vec<(&str, i8)> {
    odds.drms.iter().map(|each| (each.name.as_str(), each.drm)).collect()
}

fn results(odds: &Odds) -> Vec<(&str, f64)> {
    odds.results.iter().map(|each| (each.result.as_str(), each.chance)).collect()
}

#[test]
fn a_shot_counts_range_target_and_cover() {
    let charts = setup(&ford()).charts;
    let (mut fight, bow) =
        (Fight::new(&charts, Troop::new(Kind::MountedMenAtArms)), Troop::new(Kind::Longbow));
    let close = fight.fire(bow, 1, false).unwrap();
    assert_eq!(drms(&close), [("range", 1), ("longbow at horse", 1)]);
    assert_eq!(results(&close), [("no effect", 0.3), ("Unhorsed", 0.7)]);
    (fight.terrain, fight.hexsides) = (Terrain::Woods, vec![Hexside::Hedgerow]);
    assert_eq!(fight.fire(bow, 4, true).unwrap().drm, -1 + 1 - 1 - 1 - 1);
    assert!(fight.fire(bow, 7, false).is_err() && fight.fire(Troop::new(Kind::Handgun), 2, true).is_err());
    assert!(fight.fire(Troop::new(Kind::Artillery), 10, false).is_ok());
}

#[test]
fn a_shock_counts_numbers_aspects_and_the_matrix() {
    let charts = setup(&ford()).charts;
    let [mut shaken, mut flanker] = [Troop::new(Kind::Infantry); 2];
    (shaken.disordered, flanker.from) = (true, Aspect::Flank);
    let attackers = [Troop::new(Kind::DismountedMenAtArms), flanker];
    let odds = Fight::new(&charts, shaken).shock(&attackers, Melee::default()).unwrap();
    assert_eq!(drms(&odds), [("defence", 1), ("numbers", 1), ("weapons matrix", 1), ("from two sides", 4)]);
    assert_eq!(results(&odds), [("defender Retired", 0.1), ("defender Eliminated, Continued Attack", 0.9)]);
}

#[test]
fn attacks_that_the_rules_forbid_have_no_odds() {
    let charts = setup(&ford()).charts;
    let [horse, foot, levy] = [Kind::MountedMenAtArms, Kind::Infantry, Kind::Levy].map(Troop::new);
    let (mut fight, mut charge) = (Fight::new(&charts, foot), Melee::default());
    charge.charge = true;
    assert!(fight.shock(&[horse, horse], charge).is_ok() && fight.shock(&[foot], charge).is_err());
    for attackers in [&[][..], &[levy], &[Troop::new(Kind::Crossbow)], &[foot; 3]] {
        assert!(fight.shock(attackers, Melee::default()).is_err(), "{attackers:?}");
    }
    fight.terrain = Terrain::Woods;
    assert!(fight.shock(&[horse], charge).is_err());
    fight.hexsides = vec![Hexside::Stakes];
    assert!(
        fight.shock(&[horse], Melee::default()).is_err() && fight.shock(&[foot], Melee::default()).is_ok()
    );
}
