//! 12 and 13, steps three and four: resolving attacks, advancing, and Continued Attacks.

use std::ops::Range;

use super::results::Cause;
use super::{Referee, ask};
use crate::Side;
use crate::dice::Purpose;
use crate::hex::{Direction, Hex};
use crate::men_of_iron::charts::{Counter, Harm, ShockResult};
use crate::men_of_iron::setup::Retreats;
use crate::men_of_iron::{
    Assailant, Assault, Attack, Change, Drms, Event, Kind, Odds, Reason, Roll, Status, Terrain, UnitId,
};

/// One round of simultaneous fights.
#[derive(Default)]
pub(super) struct Round {
    pub attacks: Vec<Attack>,
    /// Defenders who may counter-charge; then those who have done so against a Shock.
    pub counter_chargers: Vec<UnitId>,
    fights: Vec<Fight>,
    odds: Vec<Odds>,
    /// The attackers of each fight in turn.
    attackers: Vec<UnitId>,
    assailants: Vec<Assailant>,
    drms: Vec<(Reason, i8)>,
    /// Units that must make a Continued Attack.
    continuing: Vec<UnitId>,
}

/// One defender, and what stood against it when the round was declared.
#[derive(Clone, Debug)]
struct Fight {
    defender: UnitId,
    hex: Hex,
    disordered: bool,
    attackers: Range<usize>,
    drms: Range<usize>,
    result: ShockResult,
    retreats: Retreats,
    /// A marsh unhorses the men-at-arms who attack into or out of it.
    mires: bool,
    /// The attacker that Continues.
    spearhead: Option<UnitId>,
}

impl Round {
    pub fn new(units: usize, most_drms: usize) -> Round {
        Round {
            attacks: Vec::with_capacity(2 * units),
            counter_chargers: Vec::with_capacity(units),
            fights: Vec::with_capacity(units),
            odds: Vec::with_capacity(units),
            attackers: Vec::with_capacity(2 * units),
            assailants: Vec::with_capacity(2 * units),
            drms: Vec::with_capacity(units * most_drms),
            continuing: Vec::with_capacity(units),
        }
    }
}

impl Referee<'_, '_> {
    /// Plays the declared attacks, and every Continued Attack that follows.
    pub(super) fn fight(&mut self, side: Side, round: &mut Round) {
        // Each round that Continues costs the enemy a unit or its order, but custom charts need a bound.
        for continued in 0..100 {
            if round.attacks.is_empty() || self.is_over() {
                return;
            }
            self.close_in(round);
            self.line_up(round, continued);
            self.resolve(side, round);
            round.attacks.clear();
            for &attacker in round.continuing.iter().filter(|&&id| self.position().unit(id).can_act()) {
                let defenders = self.enemies_in_front(attacker);
                round.attacks.extend(defenders.map(|defender| Attack { attacker, defender, charge: None }));
            }
        }
    }

    /// Groups the attacks by defender, and fixes every DRM before any die is rolled.
    fn line_up(&self, round: &mut Round, continued: u8) {
        let position = self.position();
        let way = |attack: &Attack| {
            let (unit, target) = (position.unit(attack.attacker), position.unit(attack.defender));
            unit.hex.direction_to(target.hex).filter(|_| unit.can_act() && target.on_map())
        };
        round.attacks.retain(|attack| way(attack).is_some());
        let Round { attacks, fights, odds, attackers, assailants, drms, .. } = round;
        fights.clear();
        odds.clear();
        attackers.clear();
        assailants.clear();
        drms.clear();
        for (n, &Attack { defender, .. }) in attacks.iter().enumerate() {
            if fights.iter().any(|fight| fight.defender == defender) {
                continue;
            }
            let (first, first_drm, mut chargers) = (attackers.len(), drms.len(), 0);
            for attack in attacks[n..].iter().filter(|attack| attack.defender == defender) {
                attackers.push(attack.attacker);
                assailants.extend(way(attack).map(|way| position.assailant(attack.attacker, way)));
                chargers += usize::from(attack.charge.is_some());
            }
            let ours = |attack: &Attack| {
                attack.defender != defender && attackers[first..].contains(&attack.attacker)
            };
            let others = attacks.iter().enumerate().filter(|&(n, attack)| {
                ours(attack)
                    && !attacks[..n]
                        .iter()
                        .any(|earlier| earlier.defender == attack.defender && ours(earlier))
            });
            let assault = Assault {
                attackers: &assailants[first..],
                defender,
                defenders: 1 + others.count() as u8,
                continued,
                counter_charged: round.counter_chargers.contains(&defender),
            };
            let charge = 2 * chargers >= attackers.len() - first;
            position.assault_drms(&assault, charge, drms);
            let drm = drms[first_drm..].iter().map(|&(_, drm)| i16::from(drm)).sum();
            odds.push(Odds { defender, drm, charge });
            fights.push(Fight {
                defender,
                hex: position.unit(defender).hex,
                disordered: position.unit(defender).is_disordered(),
                attackers: first..attackers.len(),
                drms: first_drm..drms.len(),
                result: ShockResult::default(),
                retreats: Retreats::default(),
                mires: false,
                spearhead: None,
            });
        }
    }

    fn resolve(&mut self, side: Side, round: &mut Round) {
        round.continuing.clear();
        let breach = self.offer_breach(side, &round.odds);
        let mut settled = 0;
        for n in 0..round.fights.len() {
            self.roll(side, round, n, breach == Some(round.fights[n].defender));
            // Results on an attacker wait for all its rolls.
            let (rolled, waiting) = round.attackers.split_at(round.fights[n].attackers.end);
            if !rolled[round.fights[settled].attackers.start..]
                .iter()
                .any(|attacker| waiting.contains(attacker))
            {
                self.settle(round, settled..n + 1);
                settled = n + 1;
            }
        }
    }

    fn offer_breach(&mut self, side: Side, odds: &[Odds]) -> Option<UnitId> {
        if odds.is_empty() || !self.holds(side, Counter::IntoTheBreach) {
            return None;
        }
        let defender = ask!(self, side, breach(odds))?;
        if !odds.iter().any(|roll| roll.defender == defender) {
            self.foul(side, format_args!("may not play Into the Breach against {defender:?}"));
        }
        self.play_counter(side, Counter::IntoTheBreach);
        Some(defender)
    }

    fn roll(&mut self, side: Side, round: &mut Round, n: usize, breach: bool) {
        let (charts, fight) = (self.scenario.charts(), &mut round.fights[n]);
        let (defender, attackers) = (fight.defender, &round.attackers[fight.attackers.clone()]);
        if !self.position().unit(defender).on_map() {
            return;
        }
        if breach {
            let first = round.drms.len();
            round.drms.extend_from_within(fight.drms.clone());
            round.drms.add(Reason::IntoTheBreach, charts.activation.into_the_breach_drm);
            fight.drms = first..round.drms.len();
        }
        let (drms, charge, die) =
            (&round.drms[fight.drms.clone()], round.odds[n].charge, self.die(side, Purpose::Shock));
        let total = i16::from(die) + self.apply(drms);
        let result = charts.shock_result(charge, fight.disordered, total);
        fight.result = result;
        fight.retreats = self.scenario.additions().charts.shock_retreats(charge, fight.disordered, total);
        fight.mires = die <= charts.terrain.marsh_unhorse_on;
        let mut enemies = [fight.hex; 6];
        for (&attacker, hex) in attackers.iter().zip(&mut enemies) {
            self.fought(attacker, defender);
            self.game.position.battle_mut(self.scenario.battle_of(attacker)).engaged = true;
            *hex = self.position().unit(attacker).hex;
        }
        self.note_cover(drms, &enemies[..attackers.len()], fight.hex);
        self.emit(Event::Shock { attackers, defender, charge, roll: Roll { die, drms }, result });
        self.suffer(defender, result.defender, &enemies[..attackers.len()], true);
        if fight.retreats.defender {
            self.fall_back(defender, &enemies[..attackers.len()]);
        }
    }

    /// The Retreat of a "Disordered and Retreats". A unit with nowhere to go takes only the Disorder.
    #[cold]
    fn fall_back(&mut self, id: UnitId, enemies: &[Hex]) {
        if self.position().unit(id).can_act()
            && let Some(way) = self.way_of_retreat(id, enemies)
        {
            self.retreat(id, way, Cause::Shock);
        }
    }

    /// Applies a Shock result. A unit that must advance may not move back, and a Retreat is lost on it.
    fn suffer(&mut self, id: UnitId, harm: Harm, enemies: &[Hex], may_move: bool) {
        let unit = *self.position().unit(id);
        match harm {
            Harm::None => {}
            _ if !unit.on_map() => {}
            _ if unit.status == Status::Retired => self.eliminate(id, Cause::Shock),
            Harm::DisorderedOrRetreat => {
                // A Retreat would eliminate artillery, so it takes the Disorder while it can.
                let forced = unit.is_disordered();
                let way = if may_move { self.way_of_retreat(id, enemies) } else { None };
                let open = (way.is_some() || !may_move) && (forced || unit.kind != Kind::Artillery);
                if open && !forced {
                    self.decided(unit.owner());
                }
                if !open || !forced && !ask!(self, unit.owner(), retreats(id)) {
                    self.suffer(id, Harm::Disordered, enemies, may_move);
                } else if let Some(way) = way {
                    self.retreat(id, way, Cause::Shock);
                }
            }
            Harm::Disordered if unit.is_disordered() => {}
            Harm::Disordered => {
                self.disorder(id);
                self.endanger_leaders(&unit, Cause::Shock, Status::Disordered);
            }
            Harm::Retired => self.retire(id, Cause::Shock),
            Harm::Eliminated => self.eliminate(id, Cause::Shock),
        }
    }

    /// Applies the results of these fights to their attackers, and then advances.
    fn settle(&mut self, round: &mut Round, fights: Range<usize>) {
        let Round { attacks, attackers, assailants, continuing, .. } = round;
        let fights = &mut round.fights[fights];
        for fight in fights.iter_mut().filter(|fight| fight.result.continues) {
            let charged =
                |id: UnitId| attacks.iter().any(|attack| attack.attacker == id && attack.charge.is_some());
            let free =
                attackers[fight.attackers.clone()].iter().copied().filter(|id| !continuing.contains(id));
            let position = &self.game.position;
            let rank = |&id: &UnitId| {
                (!charged(id), position.unit(id).is_disordered(), position.values(id).defence.in_order)
            };
            fight.spearhead = self.game.dice.stream(Purpose::Lots).least(free, rank);
            continuing.extend(fight.spearhead);
        }
        let all = fights[0].attackers.start..fights[fights.len() - 1].attackers.end;
        for (n, &id) in attackers[all.clone()].iter().enumerate() {
            if !attackers[all.clone()][..n].contains(&id) {
                self.settle_attacker(
                    id,
                    fights.iter().filter(|fight| attackers[fight.attackers.clone()].contains(&id)),
                );
            }
        }
        for fight in fights
            .iter()
            .filter(|fight| fight.spearhead.is_some())
            .chain(fights.iter().filter(|it| it.spearhead.is_none()))
        {
            if self.position().board.cells[fight.hex].is_free() {
                let present =
                    attackers[fight.attackers.clone()].iter().zip(&assailants[fight.attackers.clone()]);
                self.fill_gap(fight, present.map(|(&id, was)| (id, was)), continuing);
            }
        }
    }

    fn settle_attacker<'a>(&mut self, id: UnitId, fights: impl Iterator<Item = &'a Fight>) {
        let unit = *self.position().unit(id);
        let (mut harm, mut enemies, mut count, mut advancing, mut mired) =
            (Harm::None, [unit.hex; 2], 0, false, false);
        let mut driven_back = false;
        let marsh = |hex: Hex| self.scenario.terrain(hex) == Terrain::Marsh;
        for fight in fights.take(2) {
            harm = harm.max(fight.result.attacker);
            driven_back |= fight.retreats.attacker;
            (enemies[count], count) = (fight.hex, count + 1);
            advancing |= fight.spearhead == Some(id) && self.position().unit_at(fight.hex).is_none();
            mired |= fight.mires && (marsh(unit.hex) || marsh(fight.hex));
        }
        if harm == Harm::Disordered
            && unit.is_disordered()
            && self.scenario.charts().switches.disordered_attacker_retreats
        {
            harm = Harm::DisorderedOrRetreat;
        }
        self.suffer(id, harm, &enemies[..count], !advancing);
        if driven_back && !advancing && self.position().unit(id).hex == unit.hex {
            self.fall_back(id, &enemies[..count]);
        }
        if mired && unit.kind == Kind::MountedMenAtArms && self.position().unit(id).can_act() {
            self.fired(self.scenario.specials.watched_terrain[Terrain::Marsh as usize]);
            self.unhorse(id);
        }
    }

    /// One attacker enters the defender's empty hex: the one that Continues, or else one in order.
    fn fill_gap<'a>(
        &mut self,
        fight: &Fight,
        attackers: impl Iterator<Item = (UnitId, &'a Assailant)>,
        continuing: &[UnitId],
    ) {
        let position = &self.game.position;
        let able = attackers.filter(|&(id, was)| {
            let unit = position.unit(id);
            let fit = match fight.spearhead {
                Some(spearhead) => id == spearhead && unit.can_act(),
                None => unit.status == Status::InOrder && !continuing.contains(&id),
            };
            fit && unit.hex == was.unit.hex && position.terrain_cost(unit.kind, unit.hex, was.way).is_some()
        });
        let toughest =
            self.game.dice.stream(Purpose::Lots).least(able, |&(id, _)| position.values(id).defence.in_order);
        if let Some((id, was)) = toughest {
            self.advance(id, was.way, fight.spearhead.is_none());
        }
    }

    fn advance(&mut self, id: UnitId, way: Direction, may_turn: bool) {
        self.shift(id, way, |from, to| Change::Advanced { from, to });
        self.seize_baggage(id);
        let unit = *self.position().unit(id);
        if !may_turn {
            return;
        }
        let facing = ask!(self, unit.owner(), face(id));
        if !unit.facing.within_one_corner().contains(&facing) {
            self.foul(unit.owner(), format_args!("may not turn {id:?} more than a corner as it advances"));
        } else if facing != unit.facing {
            self.game.position.turn(id, facing);
            self.changed(id, Change::Moved { from: unit.hex, to: unit.hex, facing });
        }
    }
}
