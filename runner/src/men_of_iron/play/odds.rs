//! The odds that a person is shown before he shoots or attacks. The engine gives every DRM and result.

use indexmap::IndexSet;
use serde_json::{Value, json};
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{Assailant, Assault, Attack, Kind, Reason, UnitId, View};

use crate::men_of_iron::names::{self, Names};
use crate::men_of_iron::odds::{Drm, Odds};

pub(in crate::men_of_iron) fn add_fire_odds(view: &View, firer: UnitId, choices: &mut [(UnitId, Value)]) {
    for (id, choice) in choices {
        let (firer, target, mut drms) = (view.unit(firer), view.unit(*id), Vec::new());
        let Some(shot) = view.aimed_shot(firer, target) else { continue };
        view.fire_drms(firer, target, shot, &mut drms);
        let result = |roll| view.scenario().charts().fire_result(target.kind, target.is_disordered(), roll);
        let odds = Odds::new(named(view, &drms, &[firer.hex], target.hex), |roll| {
            names::fire_result(result(roll)).to_owned()
        });
        choice["odds"] = json!([{ "defender": id.0, "attackers": 1, "odds": odds }]);
    }
}

/// Each roll that a choice's attacker would take part in, if no attack were added to it and those `declared`.
pub(in crate::men_of_iron) fn add_attack_odds(
    view: &View,
    declared: &[Attack],
    choices: &mut [(Vec<Attack>, Value)],
) {
    for (attacks, choice) in choices {
        let all = as_fought(view, [declared, attacks].concat());
        let own = all.iter().filter(|attack| attack.attacker == attacks[0].attacker);
        choice["odds"] = own.map(|attack| roll(view, &all, attack.defender)).collect();
    }
}

/// As the referee amends them: levy need support, and a unit that shocks takes on all in its front that no other does.
fn as_fought(view: &View, declared: Vec<Attack>) -> Vec<Attack> {
    let is_levy = |attack: &Attack| view.unit(attack.attacker).kind == Kind::Levy;
    let is_led = |attack: &&Attack| declared.iter().any(|it| it.defender == attack.defender && !is_levy(it));
    let mut attacks: Vec<Attack> = declared.iter().filter(is_led).copied().collect();
    for Attack { attacker, .. } in attacks.clone().into_iter().filter(|attack| attack.charge.is_none()) {
        let unit = view.unit(attacker);
        for defender in view.shock_targets(unit).filter_map(|way| view.unit_at(unit.hex.neighbour(way))) {
            if attacks.iter().all(|attack| attack.defender != defender) {
                attacks.push(Attack { attacker, defender, charge: None });
            }
        }
    }
    attacks
}

fn roll(view: &View, attacks: &[Attack], defender: UnitId) -> Value {
    let target = view.unit(defender);
    let against: Vec<&Attack> = attacks.iter().filter(|attack| attack.defender == defender).collect();
    let assailant = |attack: &&Attack| {
        let hex = attack.charge.map_or(view.unit(attack.attacker).hex, |lane| target.hex.neighbour(lane));
        let mut assailant = view.assailant(attack.attacker, hex.direction_to(target.hex)?);
        assailant.unit.hex = hex;
        Some(assailant)
    };
    let attackers: Vec<Assailant> = against.iter().filter_map(assailant).collect();
    let theirs = attacks.iter().filter(|attack| against.iter().any(|it| it.attacker == attack.attacker));
    let defenders = theirs.map(|attack| attack.defender.0).collect::<IndexSet<_>>().len() as u8;
    let charge = 2 * against.iter().filter(|attack| attack.charge.is_some()).count() >= against.len();
    let (assault, mut drms) = (
        Assault { attackers: &attackers, defender, defenders, continued: 0, counter_charged: false },
        Vec::new(),
    );
    view.assault_drms(&assault, charge, &mut drms);

    let (scenario, disordered) = (view.scenario(), target.is_disordered());
    let from: Vec<Hex> = attackers.iter().map(|it| it.unit.hex).collect();
    let odds = Odds::new(named(view, &drms, &from, target.hex), |roll| {
        let retreats = scenario.additions().charts.shock_retreats(charge, disordered, roll);
        names::shock_result(scenario.charts().shock_result(charge, disordered, roll), retreats)
    });
    json!({ "defender": defender.0, "attackers": attackers.len(), "odds": odds })
}

fn named(view: &View, drms: &[(Reason, i8)], from: &[Hex], target: Hex) -> Vec<Drm> {
    let name = |drm| Names(view.scenario()).reason_against(drm, from, target);
    drms.iter().map(|&drm| Drm { name: name(drm), drm: drm.1 }).collect()
}
