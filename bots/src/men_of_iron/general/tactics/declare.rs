//! 12 and 14: which of the planned attacks to make, and whether to Retreat.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Attack, UnitId, View};

use super::attacks::{AttackGroup, Share};
use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{Head, StrikeFeatures, StrikeTerms, UnitContext, level};

impl General<'_> {
    pub(in crate::men_of_iron::general) fn declare_attacks(
        &mut self,
        view: &View,
        units: &[UnitId],
        attacks: &mut Vec<Attack>,
    ) {
        self.regroup(view, units);
        for n in 0..self.tactics.groups.all.len() {
            let group = self.tactics.groups.all[n];
            if group.count == 0 || !group.may_attack() {
                continue;
            }
            let (group, gain) = self.shed_obligations(view, group);
            let made = self.makes_attack(view, &group, gain);
            // Later groups must know whether this defender is taken care of.
            self.tactics.groups.all[n].gain = i32::from(made);
            if made {
                attacks.extend((0..group.count).map(|n| group.share(n)).map(|share| Attack {
                    attacker: share.id,
                    defender: share.defender,
                    charge: share.charge.then_some(share.member.way.opposite()),
                }));
            }
        }
    }

    /// Drops the attackers who can no longer attack or would spoil it, and brings in any others who would help.
    fn regroup(&mut self, view: &View, units: &[UnitId]) {
        let (situation, groups, engaged) =
            (&self.situation, &mut self.tactics.groups, &mut self.tactics.queue);
        engaged.clear();
        // An ambusher moves twice, and it is the later plan that stands.
        for group in groups.all.iter_mut().rev() {
            for n in (0..group.count).rev() {
                match still_stands(view, group.share(n)).filter(|share| !engaged.contains(&share.id.0.into()))
                {
                    Some(share) => {
                        group.members[n] = share.member;
                        engaged.push(share.id.0.into());
                    }
                    None => group.remove(n),
                }
            }
            group.gain = group.weigh(view, situation, 1);
            for n in (0..group.count).rev() {
                let mut fewer = *group;
                fewer.remove(n);
                fewer.gain = fewer.weigh(view, situation, 1);
                if fewer.may_attack() && fewer.gain > group.gain {
                    engaged.retain(|&id| id != u32::from(group.ids[n].0));
                    *group = fewer;
                }
            }
        }
        for &id in units.iter().filter(|&&id| view.may_attack(id) && !engaged.contains(&id.0.into())) {
            let unit = view.unit(id);
            let shares = view.shock_targets(unit).filter_map(|way| {
                Some(Share {
                    id,
                    member: view.assailant(id, way),
                    defender: view.unit_at(unit.hex.neighbour(way))?,
                    charge: false,
                })
            });
            let weighed = shares.map(|share| (groups.gain_from(view, situation, &share), share));
            if let Some((_, share)) =
                self.rng.least(weighed, |&(gain, _)| -gain).filter(|&(gain, _)| gain > 0)
            {
                groups.join(view, situation, &share);
            }
        }
    }

    /// A group without any member who would oblige it to an attack that costs more than he adds; and its whole gain.
    fn shed_obligations(&self, view: &View, mut group: AttackGroup) -> (AttackGroup, i32) {
        let weigh = |group: &AttackGroup| {
            let (others, extra) = self.obligations(view, group);
            (others, group.weigh(view, &self.situation, 1 + others) + extra)
        };
        let (mut others, mut gain) = weigh(&group);
        for n in (0..group.count).rev() {
            let mut fewer = group;
            fewer.remove(n);
            if others > 0 && fewer.may_attack() {
                let (fewer_others, fewer_gain) = weigh(&fewer);
                if fewer_gain > gain {
                    group = fewer;
                    others = fewer_others;
                    gain = fewer_gain;
                }
            }
        }
        (group, gain)
    }

    /// How many other enemies a group would have to attack as well, and what those rolls would gain.
    fn obligations(&self, view: &View, group: &AttackGroup) -> (u8, i32) {
        let (mut count, mut gain, mut obliged) = (0, 0, [group.defender; 6]);
        for share in (0..group.count).map(|n| group.share(n)).filter(|share| !share.charge) {
            let unit = &share.member.unit;
            for way in view.shock_targets(unit).filter(|&way| way != share.member.way) {
                let attacked = |&other: &UnitId| {
                    self.tactics.groups.against(other).is_some_and(|it| it.count > 0 && it.gain > 0)
                };
                if let Some(defender) = view
                    .unit_at(unit.hex.neighbour(way))
                    .filter(|other| !attacked(other) && !obliged.contains(other))
                {
                    obliged[usize::from(count) % 6] = defender;
                    count += 1;
                    gain +=
                        AttackGroup::of(&Share { member: view.assailant(share.id, way), defender, ..share })
                            .weigh(view, &self.situation, 2);
                }
            }
        }
        (count, gain)
    }

    fn makes_attack(&mut self, view: &View, group: &AttackGroup, gain: i32) -> bool {
        let (id, charge) = (group.ids[0], group.charges[..group.count].contains(&true));
        let features = StrikeFeatures {
            kind: 2 + i32::from(charge),
            partners: group.count as i32 - 1,
            ..self.strike_features(view, id, group.defender, gain)
        };
        let (shock, finishing_shock) =
            if view.unit(group.defender).is_disordered() { (0, gain) } else { (gain, 0) };
        let terms = StrikeTerms { shock, finishing_shock, attack: 100, ..StrikeTerms::default() };
        let bias = self.impatience(view)
            + self.plans[view.unit(id).battle.index()]
                .attack_bias(view.unit(id).hex, view.unit(group.defender).hex);
        self.chooser.begin(Head::Strike, &self.unit_context(view, id, 0), &mut self.rng);
        self.chooser.offer(
            &StrikeFeatures { kind: 4, ..StrikeFeatures::default() },
            &StrikeTerms::default(),
            0,
        );
        let attacks = self.chooser.offer(&features, &terms, bias);
        self.chooser.end();
        attacks
    }

    pub(super) fn strike_features(
        &mut self,
        view: &View,
        id: UnitId,
        target: UnitId,
        gain: i32,
    ) -> StrikeFeatures {
        let (enemy, profile) = (view.unit(target), self.situation.note(target).profile);
        StrikeFeatures {
            gain: level(gain, [-30, -15, -5, 1, 10, 20, 35, 60, 100, 160, 250]),
            target: profile.role as i32,
            target_state: enemy.status as i32,
            target_points: profile.flight_points,
            helpers: self.helpers(view, target),
            guards: view.neighbours(enemy.hex, view.side().enemy()).count().into(),
            besiegers: view.neighbours(enemy.hex, view.side()).count().into(),
            ..self.footing(view, id)
        }
    }

    fn footing(&self, view: &View, id: UnitId) -> StrikeFeatures {
        let unit = view.unit(id);
        StrikeFeatures {
            cover: -i32::from(self.situation.map.site(unit.hex).best_cover),
            contact: view.neighbours(unit.hex, view.side().enemy()).count().into(),
            flanks: (view.neighbours(unit.hex, view.side()) & unit.facing.hexes(Aspect::Flank))
                .count()
                .into(),
            ..StrikeFeatures::default()
        }
    }

    /// 14: whether a unit Retreats rather than be Disordered.
    pub(in crate::men_of_iron::general) fn chooses_retreat(&mut self, view: &View, id: UnitId) -> bool {
        let unit = view.unit(id);
        if self.guards_prize(view, unit.hex) {
            return false;
        }
        // This may be the enemy's activation, of which the tactics know nothing.
        let turn = self.turn_context(view);
        let context = UnitContext {
            clock: turn.clock,
            lead: turn.lead,
            to_move: 0,
            engaged: 0,
            ..self.unit_context(view, id, 0)
        };
        self.chooser.begin(Head::Strike, &context, &mut self.rng);
        self.chooser.offer(
            &StrikeFeatures { kind: 5, ..StrikeFeatures::default() },
            &StrikeTerms::default(),
            0,
        );
        let (features, terms) = (
            StrikeFeatures { kind: 6, ..self.footing(view, id) },
            StrikeTerms { retreat: 100, ..StrikeTerms::default() },
        );
        let retreats =
            self.chooser.offer(&features, &terms, self.plans[unit.battle.index()].retreat_bias(unit.hex));
        self.chooser.end();
        retreats
    }
}

/// A planned attack as it is now, if it can still be made.
fn still_stands(view: &View, share: Share) -> Option<Share> {
    let (unit, target, way) = (view.unit(share.id), view.unit(share.defender), share.member.way);
    let able = target.on_map()
        && if share.charge {
            view.may_charge(share.id)
                && unit.hex.in_wedge(unit.facing, target.hex)
                && view.charge_lanes(unit.hex, unit.hex, target).contains(way.opposite())
        } else {
            view.may_attack(share.id)
                && unit.hex.neighbour(way) == target.hex
                && view.shock_targets(unit).contains(way)
        };
    let mut member = view.assailant(share.id, way);
    member.unit.hex = target.hex.neighbour(way.opposite());
    able.then_some(Share { member, ..share })
}
