//! 5: where a leader rides once his units have moved.

use vaward_engine::hex::{Area, Hex};
use vaward_engine::men_of_iron::setup::Mechanism;
use vaward_engine::men_of_iron::{BattleId, Kind, UnitId, View};

use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{
    Head, LeaderContext, LeaderFeatures, LeaderTerms, level, magnitude,
};

impl General<'_> {
    pub(in crate::men_of_iron::general) fn place_leader(
        &mut self,
        view: &View,
        battle: BattleId,
    ) -> Option<Hex> {
        let from = view.battle(battle).leader?;
        let reach = view.leader_reach(battle);
        if let Some(hex) = self.ride_on_errand(view, battle, &reach) {
            return Some(hex);
        }
        // A leader with no units of his own keeps company with the Battle that is acting.
        let troops = if view.roaming_leader() == Some(battle) { self.tactics.battle? } else { battle };
        let units = || view.scenario().units_of(troops).map(|id| view.unit(id)).filter(|unit| unit.can_act());
        let (count, q, r) =
            units().fold((0, 0, 0), |(count, q, r), unit| (count + 1, q + unit.hex.q(), r + unit.hex.r()));
        if count == 0 {
            return None;
        }
        // In hundredths of a hex.
        let off_centre = |hex: Hex| {
            let (dq, dr) = (hex.q() * count - q, hex.r() * count - r);
            50 * (dq.abs() + dr.abs() + (dq + dr).abs()) / count
        };
        let mut hexes = std::mem::take(&mut self.tactics.hexes);
        let (mut central, mut salt) = ([(i32::MAX, from); 8], self.rng.bits());
        let middle = self.rng.least(units(), |unit| off_centre(unit.hex))?.hex;
        let nearby = reach.around(middle, 3);
        (if nearby.is_empty() { reach } else { nearby }).for_each(|hex| {
            salt = salt.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let entry = (off_centre(hex) << 8 | (salt >> 24) as i32, hex);
            if entry < central[7] {
                central[7] = entry;
                central.sort_unstable();
            }
        });
        hexes.clear();
        hexes.push(from);
        hexes.extend(central.into_iter().map(|(_, hex)| hex).filter(|&hex| hex != from));
        if view.charisma(battle) > 0 {
            let attackers = self.tactics.groups.all.iter().flat_map(|group| &group.ids[..group.count]);
            for hex in attackers.map(|&id| view.unit(id).hex) {
                if reach.contains(hex) && !hexes.contains(&hex) {
                    hexes.push(hex);
                }
            }
        }
        self.link_units(view, troops);
        let context = LeaderContext {
            points: level(self.situation.leader_worth(view, battle, view.side()), [150, 400, 800, 1400]),
            charisma: view.charisma(battle).into(),
            size: magnitude(count),
            own_margin: self.tactics.context.own_margin,
            lead: self.tactics.context.lead,
        };
        self.chooser.begin(Head::Leader, &context, &mut self.rng);
        let best = hexes
            .iter()
            .copied()
            .filter(|&hex| self.consider_post(view, battle, troops, hex, off_centre(hex)))
            .last();
        self.chooser.end();
        self.tactics.hexes = hexes;
        best
    }

    /// The hex for a leader who has somewhere of his own to be.
    fn ride_on_errand(&mut self, view: &View, battle: BattleId, reach: &Area) -> Option<Hex> {
        let errand = view.errand().filter(|&(messenger, _)| messenger == battle).map(|(_, hex)| hex);
        let (plan, from) = (&self.plans[battle.index()], view.battle(battle).leader?);
        let goals = if errand.is_some() { errand.as_slice() } else { plan.leader_goal.as_slice() };
        let goal = self.rng.least(goals.iter().copied(), |&goal| {
            (!reach.contains(goal) && goal != from, self.scenario.routes(Kind::Cavalry, goal).from(from))
        })?;
        let routes = self.scenario.routes(Kind::Cavalry, goal);
        let mut best = (u32::from(routes.from(from)) << 16, from);
        reach.for_each(|hex| {
            best = best.min((u32::from(routes.from(hex)) << 16 | self.rng.bits() >> 16, hex))
        });
        Some(best.1)
    }

    /// Numbers the chains of neighbouring units in a Battle, along which command passes.
    fn link_units(&mut self, view: &View, battle: BattleId) {
        let (chains, mut ids) = (&mut self.tactics.chains, self.scenario.units_of(battle));
        chains.clear();
        chains.extend((0..ids.len() as u16).map(|n| (n, false)));
        let (all, Some(first)) = (ids.clone(), ids.next()) else { return };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in all.clone().filter(|&id| view.unit(id).can_act()) {
                let hex = view.unit(id).hex;
                let links = |&next: &UnitId| view.unit(next).battle == battle && view.unit(next).can_act();
                for next in view
                    .neighbours(hex, view.side())
                    .filter_map(|way| view.unit_at(hex.neighbour(way)))
                    .filter(links)
                {
                    let (a, b) = (id.index() - first.index(), next.index() - first.index());
                    let least = chains[a].0.min(chains[b].0);
                    changed |= chains[a].0 != chains[b].0;
                    chains[a].0 = least;
                    chains[b].0 = least;
                }
            }
        }
    }

    /// How many of a Battle's units would be beyond the range of a leader in this hex, and how many out of command.
    fn out_of_command(&mut self, view: &View, battle: BattleId, hex: Hex) -> (i32, i32) {
        let (chains, range) =
            (&mut self.tactics.chains, self.scenario.leader(battle).map_or(0, |leader| leader.range));
        let units = || {
            self.scenario
                .units_of(battle)
                .map(|id| view.unit(id))
                .enumerate()
                .filter(|(_, unit)| unit.can_act())
        };
        chains.iter_mut().for_each(|chain| chain.1 = false);
        let mut beyond = 0;
        for (n, unit) in units() {
            let (chain, near) = (usize::from(chains[n].0), unit.hex.distance(hex) <= range);
            chains[chain].1 |= near;
            beyond += i32::from(!near);
        }
        (
            beyond,
            if beyond == 0 {
                0
            } else {
                units().filter(|&(n, _)| !chains[usize::from(chains[n].0)].1).count() as i32
            },
        )
    }

    fn consider_post(
        &mut self,
        view: &View,
        battle: BattleId,
        troops: BattleId,
        hex: Hex,
        off_centre: i32,
    ) -> bool {
        let (beyond, strays) = if battle == troops { self.out_of_command(view, troops, hex) } else { (0, 0) };
        let outlook = self.tactics.threats.outlook(&self.situation, self.situation.map.cell(hex));
        let (host, contact) = (view.unit_at(hex), view.neighbours(hex, view.side().enemy()).any());
        let shaken = host.is_some_and(|id| view.unit(id).is_disordered());
        let open = i32::from((outlook.threatened & !view.neighbours(hex, view.side())).count());
        let (mut charisma_gain, mut attacks) = (0, false);
        for group in &self.tactics.groups.all {
            if let Some(n) = (0..group.count).find(|&n| Some(group.ids[n]) == host) {
                let mut led = *group;
                led.members[n].charisma = Some(view.charisma(battle));
                charisma_gain = (led.weigh(view, &self.situation, 1) - group.gain).max(0);
                attacks = true;
            }
        }
        // In thousandths: a leader dies only with a unit that is hurt, and by fire only if it is driven off.
        let peril = if host.is_none() {
            8 * i32::from(self.tactics.threats.reach[self.situation.map.cell(hex)] != 0)
        } else {
            15 * i32::from(attacks)
                + open.min(3) * if shaken { 25 } else { 10 }
                + i32::from(outlook.moving_fire).min(20) * if shaken { 3 } else { 1 } / 2
        };
        let inspired = self.scenario.mechanisms().any(|mechanism| {
            let Mechanism::Inspiration(rule) = mechanism else { return false };
            let near = |other: BattleId| {
                other != battle && view.battle(other).leader.is_some_and(|it| it.distance(hex) <= 1)
            };
            if rule.battle == battle {
                view.battles_of(view.side()).any(near)
            } else {
                view.battle(rule.battle).side == Some(view.side()) && near(rule.battle)
            }
        });
        let features = LeaderFeatures {
            host: i32::from(host.is_some()) + i32::from(shaken) + 3 * i32::from(contact),
            host_role: host.map_or(0, |id| self.situation.note(id).profile.role as i32),
            attackers: open,
            fire: magnitude(i32::from(outlook.moving_fire) / 2),
            strays: magnitude(strays),
            out_of_range: magnitude(beyond),
            charisma_gain: magnitude(charisma_gain / 8),
            range: i32::from(outlook.range) - 1,
            inspired: inspired.into(),
        };
        let terms = LeaderTerms {
            strays: 100 * strays,
            out_of_range: 100 * beyond,
            off_centre,
            charisma: charisma_gain,
            risk: peril * self.situation.leader_worth(view, battle, view.side()) / 1000,
            inspiration: 100 * i32::from(inspired),
        };
        self.chooser.offer(&features, &terms, 0)
    }
}
