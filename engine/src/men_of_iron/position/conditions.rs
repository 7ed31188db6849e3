//! How the scenario's conditions stand. Nothing here rolls a die or allocates.

use super::{Position, Unit};
use crate::Side;
use crate::hex::{Aspect, Hex};
use crate::men_of_iron::BattleId;
use crate::men_of_iron::conditions::{BattleOrder, RollTests, Troops, Victory, When};
use crate::men_of_iron::scenario::CompiledModifier;

#[doc(hidden)]
impl<'s> Position<'s> {
    /// The [`chance`](Self::chance) of a condition that holds whatever the dice say.
    pub const CERTAIN: u32 = 10_000;

    /// The activations played so far, by one side or in all. Passes do not count.
    pub fn activations(&self, side: Option<Side>) -> u32 {
        let counts = self.tally().activations;
        side.map_or(counts.0.iter().sum(), |side| counts[side])
    }

    /// The side whose unit is in a hex and not Retired. Failing that, for a hex that some `holds` names, the
    /// side whose unit was the last to be set up or to stop there.
    pub fn holder(&self, hex: Hex) -> Option<Side> {
        let occupant = self.unit_at(hex).map(|id| self.unit(id)).filter(|unit| unit.can_act());
        let last = || self.state.holders[self.scenario.contested.binary_search(&hex).ok()?];
        occupant.and_then(|unit| unit.side).or_else(last)
    }

    /// How many of these hexes a side holds.
    pub fn count_held(&self, hexes: &[Hex], side: Side) -> usize {
        hexes.iter().filter(|&&hex| self.holder(hex) == Some(side)).count()
    }

    /// How many of these troops are in these hexes, and not Retired.
    pub fn count_within(&self, hexes: &[Hex], troops: Troops) -> usize {
        let belongs = |unit: &Unit| match troops {
            Troops::Battle(battle) => unit.battle == battle,
            Troops::Side(side) => unit.side == Some(side),
        };
        let units = hexes.iter().filter_map(|&hex| self.unit_at(hex)).map(|id| self.unit(id));
        units.filter(|unit| unit.can_act() && belongs(unit)).count()
    }

    /// Whether a condition holds now, whatever the dice would say.
    pub fn meets(&self, when: &When) -> bool {
        self.chance(when) == Self::CERTAIN
    }

    /// The chance that a condition would hold if it were tested now, from 0 to [`CERTAIN`](Self::CERTAIN).
    /// It is one of those two unless a `die` decides it.
    pub fn chance(&self, when: &When) -> u32 {
        // Rounding up keeps a slight chance from becoming none.
        let both = |one: u32, other: u32| (one * other).div_ceil(Self::CERTAIN);
        let holds = match *when {
            When::Activations { count, side } => self.activations(side) >= count.into(),
            When::Holds { ref hexes, side, count } => self.count_held(hexes, side) >= count.into(),
            When::Reaches { ref hexes, troops, count } => self.count_within(hexes, troops) >= count.into(),
            When::LeaderReaches { ref hexes, battle } => {
                let battle = self.battle(battle);
                !battle.replaced && battle.leader.is_some_and(|hex| hexes.contains(&hex))
            }
            When::LeaderLost(battle) => self.battle(battle).replaced,
            When::Engaged(battle) => self.tally().fought >> battle.0 & 1 == 1,
            When::FlightPoints { side, points } => self.flight_points(side) >= points,
            When::Die(at_most) => return (u32::from(at_most.min(9)) + 1) * Self::CERTAIN / 10,
            When::All(ref parts) => {
                return parts.iter().map(|part| self.chance(part)).fold(Self::CERTAIN, both);
            }
            When::Any(ref parts) => {
                let misses = parts.iter().map(|part| Self::CERTAIN - self.chance(part));
                return Self::CERTAIN - misses.fold(Self::CERTAIN, both);
            }
            When::Not(ref part) => return Self::CERTAIN - self.chance(part),
        };
        if holds { Self::CERTAIN } else { 0 }
    }

    /// Whether a condition holds or fails for good, as `leader_lost` does once he is dead. `None` if it may
    /// still go either way, or if that is hard to tell.
    pub fn settled(&self, when: &When) -> Option<bool> {
        let combined = |parts: &[When], decisive: bool| {
            if parts.iter().any(|part| self.settled(part) == Some(decisive)) {
                Some(decisive)
            } else {
                parts.iter().all(|part| self.settled(part).is_some()).then_some(!decisive)
            }
        };
        match *when {
            When::Activations { .. } | When::LeaderLost(_) | When::Engaged(_) => {
                self.meets(when).then_some(true)
            }
            When::LeaderReaches { battle, .. } => self.battle(battle).replaced.then_some(false),
            When::Reaches { troops: Troops::Battle(battle), count, .. } => {
                (self.units_left(battle) < count).then_some(false)
            }
            When::Reaches { .. } | When::Holds { .. } | When::FlightPoints { .. } | When::Die(_) => None,
            When::All(ref parts) => combined(parts, false),
            When::Any(ref parts) => combined(parts, true),
            When::Not(ref part) => self.settled(part).map(|holds| !holds),
        }
    }

    /// Whether the condition of this entry of [`Conditions::rules`](crate::men_of_iron::conditions::Conditions)
    /// has held.
    pub fn rule_has_held(&self, index: usize) -> bool {
        self.state.tracks.rules_held >> index & 1 == 1
    }

    /// The order that a Battle is now under. It has none after its last, or once it has changed sides.
    pub fn current_order(&self, battle: BattleId) -> Option<&'s BattleOrder> {
        self.scenario.conditions().orders_of(battle).get(self.order_index(battle))
    }

    /// How many of its orders a Battle has finished with.
    pub fn order_index(&self, battle: BattleId) -> usize {
        self.battle(battle).order.into()
    }

    /// The victory condition that ended the game, and its place among the scenario's. The game's
    /// [`Ending`](crate::men_of_iron::Ending) is then `Clock`, the nearest that there is.
    pub fn victory(&self) -> Option<(usize, &'s Victory)> {
        let index = usize::from(self.state.tracks.victory?);
        Some((index, &self.scenario.conditions().victories[index]))
    }

    /// How many times a rule has brought a Battle over in this game.
    #[inline]
    pub fn side_changes(&self) -> u8 {
        self.state.tracks.side_changes
    }

    /// The Battle whose Standard this one's units now Retire to. Changing sides can alter it.
    #[inline]
    pub fn standard_of(&self, battle: BattleId) -> Option<BattleId> {
        self.battle(battle).standard_of
    }

    /// Whether this entry of `Setup::modifiers` has no `while`, or it held when last tested.
    #[inline]
    pub fn modifier_in_force(&self, index: usize) -> bool {
        self.state.tracks.modifiers_lapsed.checked_shr(index as u32).unwrap_or(0) & 1 == 0
    }
}

impl Position<'_> {
    /// A Battle's units that are on the map or may yet come on.
    pub(crate) fn units_left(&self, battle: BattleId) -> u16 {
        let battle = self.battle(battle);
        battle.on_map + battle.waiting + battle.hidden + battle.pursuing
    }

    /// Whether the game could still be changed by activations going by, or by a die, with nobody fighting.
    pub(crate) fn awaits_count(&self) -> bool {
        let conditions = self.scenario.conditions();
        let victories = conditions.victories.iter().map(|victory| &victory.when);
        let rules = conditions.rules.iter().enumerate().filter(|&(index, _)| !self.rule_has_held(index));
        let orders = conditions.orders.iter().filter_map(|plan| self.current_order(plan.0)?.until.as_ref());
        let mut open = victories.chain(rules.map(|(_, rule)| &rule.when)).chain(orders);
        open.any(|when| self.chance(when) > 0 || self.counts_toward(when, true))
    }

    /// Whether a count that has yet to be reached could help a condition to come out as `wanted`.
    fn counts_toward(&self, when: &When, wanted: bool) -> bool {
        self.settled(when).is_none()
            && match when {
                When::Activations { .. } => wanted,
                When::Not(part) => self.counts_toward(part, !wanted),
                _ => when.parts().iter().any(|part| self.counts_toward(part, wanted)),
            }
    }

    /// Notes that a unit has stopped where it stands.
    pub(crate) fn take_hex(&mut self, unit: &Unit) {
        if unit.can_act()
            && let Ok(place) = self.scenario.contested.binary_search(&unit.hex)
        {
            self.state.holders[place] = unit.side;
        }
    }

    /// Notes where every unit stands.
    pub(crate) fn take_hexes(&mut self) {
        for place in 0..self.state.holders.len() {
            self.state.holders[place] = self.holder(self.scenario.contested[place]);
        }
    }
}

impl RollTests {
    pub(crate) fn are_met(&self, actor: &Unit, target: &Unit, aspect: Aspect, charge: bool) -> bool {
        self.aspects.as_ref().is_none_or(|aspects| aspects.contains(&aspect))
            && self.charge.is_none_or(|wanted| wanted == charge)
            && self.disordered.is_none_or(|wanted| wanted == actor.is_disordered())
            && self.target_disordered.is_none_or(|wanted| wanted == target.is_disordered())
    }
}

impl Position<'_> {
    /// Whether a modifier's `while` and its further tests let it apply to a roll.
    #[inline]
    pub(super) fn admits(
        &self,
        modifier: &CompiledModifier,
        actor: &Unit,
        target: &Unit,
        charge: bool,
    ) -> bool {
        let met =
            |tests: &RollTests| tests.are_met(actor, target, self.aspect_from(actor.hex, target), charge);
        self.modifier_in_force(modifier.index) && modifier.tests.as_ref().is_none_or(met)
    }

    /// The aspect of `target` that a shot or an attack from this hex strikes.
    fn aspect_from(&self, from: Hex, target: &Unit) -> Aspect {
        if target.fronts(from) {
            Aspect::Front
        } else if target.hex.in_wedge(target.facing.turned(3), from) {
            Aspect::Rear
        } else {
            Aspect::Flank
        }
    }
}
