use std::mem::discriminant;

use super::{Inspection, Subject};
use crate::hex::HexNumber;
use crate::men_of_iron::BattleId;
use crate::men_of_iron::charts::MAX_RANGE;
use crate::men_of_iron::setup::{BattleSetup, Caltrops, Mechanism, Prize, Reinforcements, Trigger};

const MAX_PRIZES: usize = 8;
const MAX_CALTROPS: u8 = 32;
const MAX_NETTING: u8 = 8;
const MAX_ALLY_COUNTERS: u8 = 8;

/// Whether a scenario cannot have both.
fn clash(one: &Mechanism, other: &Mechanism) -> bool {
    use Mechanism::*;
    match (one, other) {
        (Prize(_), _) | (Watch(_), _) => false,
        (Inspiration(a), Inspiration(b)) => a.battle == b.battle,
        (Reinforcements(a), Reinforcements(b)) => a.battle == b.battle,
        (Ambush(a), Ambush(b)) => a.battle == b.battle,
        (Ambush(a), Reinforcements(b)) | (Reinforcements(b), Ambush(a)) => a.battle == b.battle,
        (FlankAttack(a), FlankAttack(b)) => a.battle == b.battle,
        (Reluctance(a), Reluctance(b)) => a.battle == b.battle,
        (AllyCup(a), AllyCup(b)) => a.side == b.side,
        _ => discriminant(one) == discriminant(other),
    }
}

impl<'a> Inspection<'a> {
    pub(super) fn specials(&mut self) {
        let mut prizes = 0;
        for (index, special) in self.setup.specials.iter().enumerate() {
            self.subject = Subject::Special(index);
            self.rules(special.rules);
            let repeated = self.mechanisms().take(index).any(|earlier| clash(earlier, &special.mechanism));
            self.require(!repeated, "an earlier rule already has this mechanism", "keep one of the two");
            prizes += usize::from(matches!(special.mechanism, Mechanism::Prize(_)));
            self.mechanism(&special.mechanism);
        }
        self.subject = Subject::Whole;
        self.require(
            prizes <= MAX_PRIZES,
            format!("there can be at most {MAX_PRIZES} prizes"),
            "remove some",
        );
    }

    fn mechanism(&mut self, mechanism: &Mechanism) {
        match mechanism {
            Mechanism::Clock(clock) => self.bounded("the clock's start", clock.start, 1, u8::MAX),
            Mechanism::Prize(prize) => self.prize(prize),
            Mechanism::Inspiration(rule) => self.led(rule.battle),
            Mechanism::Opening(rule) => {
                self.sided(rule.battle);
                self.all_on_map(&rule.must_reach);
            }
            Mechanism::Caltrops(rule) => self.caltrops(rule),
            Mechanism::Netting(rule) => {
                self.bounded("the number of netting counters", rule.count, 0, MAX_NETTING);
                rule.sites.iter().for_each(|&(outer, inner)| self.hexside(outer, inner));
            }
            Mechanism::Reinforcements(rule) => self.reinforcements(rule),
            Mechanism::Message(rule) => {
                self.led(rule.messenger);
                self.sided(rule.blockers);
                self.in_play(rule.hex);
            }
            Mechanism::RoamingLeader(rule) => {
                self.led(rule.battle);
                let alone = self.sided(rule.battle).is_none_or(|battle| battle.units.is_empty());
                self.require(alone, "a roaming leader has no units", "move them to another Battle");
            }
            Mechanism::Turncoat(rule) => _ = self.sided(rule.battle),
            Mechanism::Withdrawal(rule) => {
                self.sided(rule.battle);
                self.sided(rule.covered_by);
                self.way_on_or_off(&rule.exits);
            }
            Mechanism::Ambush(rule) => {
                let hides = |battle: &BattleSetup| battle.units.iter().any(|unit| unit.hex.is_none());
                let hidden = self.sided(rule.battle).is_none_or(hides);
                self.require(
                    hidden,
                    "this Battle has no unit to hide",
                    "give it one with a `count` and no `hexes`",
                );
                self.way_on_or_off(&rule.hexes);
            }
            Mechanism::Fog(fog) => {
                self.drm("the fog's DRM", fog.fire_drm);
                self.bounded("the cost of a hex", fog.clear_cost, 1, u8::MAX);
            }
            Mechanism::FogLifting(_) => self.needs("fog", |other| matches!(other, Mechanism::Fog(_))),
            Mechanism::Wind(wind) => {
                self.drm("the wind's DRM", wind.against_drm);
                self.bounded("a range", wind.against_range.max(wind.with_range), 0, MAX_RANGE);
            }
            Mechanism::FlankAttack(rule) => self.led(rule.battle),
            Mechanism::Reluctance(rule) => {
                self.led(rule.battle);
                self.bounded("the losses for each DRM", rule.losses_per_drm, 1, u8::MAX);
            }
            Mechanism::AllyCup(cup) => {
                self.bounded("the number of counters", cup.counters.len() as i64, 1, MAX_ALLY_COUNTERS);
                let neutral = self.setup.battles.iter().any(|battle| battle.side.is_none());
                self.require(
                    neutral,
                    "there is no neutral Battle to bring over",
                    "add one under `neutral.battles`",
                );
                for influence in &cup.influences {
                    self.led(influence.battle);
                    self.drm("an influence", influence.drm);
                }
            }
            Mechanism::BattleFlight(rule) => self.drm("the Battle Flight bonus", rule.bonus),
            Mechanism::Pursuit(rule) => {
                self.drm("the Pursuit bonus", rule.bonus);
                self.needs("battle-flight", |other| matches!(other, Mechanism::BattleFlight(_)));
            }
            Mechanism::Treachery(rule) => {
                self.drm("the treachery DRM", rule.drm);
                self.needs("pursuit", |other| matches!(other, Mechanism::Pursuit(_)));
            }
            Mechanism::Misfire(_)
            | Mechanism::NoRally(_)
            | Mechanism::Indiscipline(_)
            | Mechanism::Crush(_)
            | Mechanism::Watch(_) => {}
        }
    }

    fn needs(&mut self, name: &str, is_it: fn(&Mechanism) -> bool) {
        let there = self.mechanisms().any(is_it);
        self.require(
            there,
            format!("this rule does nothing without the `{name}` mechanism"),
            "add a rule that has it",
        );
    }

    fn led(&mut self, id: BattleId) {
        if let Some(battle) = self.battle(id) {
            let message = format!("this rule needs a leader, and `{}` has none", battle.id);
            self.require(battle.leader.is_some(), message, "give it one, or name another Battle");
        }
    }

    fn sided(&mut self, id: BattleId) -> Option<&'a BattleSetup> {
        let battle = self.battle(id)?;
        let message = format!("this rule cannot apply to `{}`, which is neutral", battle.id);
        self.require(battle.side.is_some(), message, "name a Battle of one side");
        Some(battle)
    }

    fn way_on_or_off(&mut self, hexes: &[HexNumber]) {
        self.all_on_map(hexes);
        let open = hexes.iter().any(|&hex| !self.is_out_of_play(hex));
        self.require(open, "none of this rule's hexes is in play", "name at least one that is");
    }

    fn prize(&mut self, prize: &Prize) {
        self.in_play(prize.hex);
        let enemies = self.setup.battles.iter().filter(|battle| battle.side == Some(prize.side.enemy()));
        if enemies.flat_map(|battle| &battle.units).any(|unit| unit.hex == Some(prize.hex)) {
            self.report(
                Some(prize.hex),
                format!("an enemy starts in hex {}", prize.hex),
                "move one of the two",
            );
        }
    }

    fn caltrops(&mut self, rule: &Caltrops) {
        self.bounded(
            "the number of markers",
            u16::from(rule.real) + u16::from(rule.dummies),
            0,
            MAX_CALTROPS,
        );
        self.all_on_map(&rule.area);
        rule.near.into_iter().for_each(|near| _ = self.battle(near));
        for (real, most) in [(true, rule.real), (false, rule.dummies)] {
            let placed = rule.placed.iter().filter(|marker| marker.1 == real).count();
            let message = format!("this places {placed} markers of a kind that it has {most} of");
            self.require(placed <= most.into(), message, "raise `real` or `dummies`, or list fewer hexes");
        }
        for (index, &(hex, _)) in rule.placed.iter().enumerate().take(MAX_CALTROPS.into()) {
            self.in_play(hex);
            if rule.placed[..index].iter().any(|marker| marker.0 == hex) {
                self.report(Some(hex), format!("two markers are in hex {hex}"), "move one of them");
            }
        }
    }

    fn reinforcements(&mut self, rule: &Reinforcements) {
        self.sided(rule.battle);
        self.way_on_or_off(&rule.hexes);
        rule.after.into_iter().for_each(|after| _ = self.sided(after));
        let waits_for = |id: &BattleId| {
            self.mechanisms().find_map(|other| match other {
                Mechanism::Reinforcements(other) if other.battle == *id => other.after,
                _ => None,
            })
        };
        let circle = std::iter::successors(rule.after, waits_for)
            .take(self.setup.battles.len())
            .any(|id| id == rule.battle);
        self.require(!circle, "these reinforcements wait for themselves", "remove one `after`");
        match rule.trigger {
            Trigger::Message => self.needs("message", |other| matches!(other, Mechanism::Message(_))),
            Trigger::Countdown { engaged, divisor } => {
                self.battle(engaged);
                self.bounded("the divisor", divisor, 1, u8::MAX);
            }
            Trigger::Always | Trigger::FreeActivation | Trigger::March { .. } => {}
        }
    }
}
