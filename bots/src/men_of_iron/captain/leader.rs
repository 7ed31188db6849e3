//! Where leaders stand.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{BattleId, Kind, Unit, View};

use super::Captain;

impl Captain<'_> {
    /// Whether a leader's Charisma is worth the risk to him.
    #[inline]
    pub(super) fn leads_from_front(&self, view: &View, battle: BattleId) -> bool {
        i32::from(view.charisma(battle)) * self.weights.charisma > i32::from(view.leader_points(battle)) * 25
    }

    /// With a steady unit near the middle of his Battle, and out of the fight unless he helps in it.
    pub(super) fn place_leader(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        let from = view.battle(battle).leader?;
        if let Some((_, goal)) = view.errand().filter(|&(messenger, _)| messenger == battle) {
            let (routes, mut rng, mut best) =
                (view.scenario().routes(Kind::Cavalry, goal), self.tie_breaker(), (i32::MIN, from));
            view.leader_reach(battle)
                .for_each(|hex| best = best.max((rng.settle(-i32::from(routes.from(hex))), hex)));
            return Some(best.1);
        }
        // A leader with no units of his own keeps company with the Battle that is acting.
        let troops = if view.roaming_leader() == Some(battle) { self.acting? } else { battle };
        let units = || view.scenario().units_of(troops).map(|id| view.unit(id)).filter(|unit| unit.can_act());
        let (count, q, r) =
            units().fold((0, 0, 0), |(count, q, r), unit| (count + 1, q + unit.hex.q(), r + unit.hex.r()));
        let in_front = self.leads_from_front(view, battle);
        let cost = |unit: &Unit| {
            let (dq, dr) = (unit.hex.q() * count - q, unit.hex.r() * count - r);
            let danger = if !view.in_contact(unit) {
                0
            } else if in_front && !unit.is_disordered() {
                -2
            } else {
                6
            };
            let poor = danger + 2 * i32::from(unit.is_disordered()) + i32::from(unit.kind.is_missile())
                - i32::from(unit.hex == from);
            (dq.abs() + dr.abs() + (dq + dr).abs()) / 2 + poor * count
        };
        let (mut rng, mut best) = (self.tie_breaker(), [(i32::MIN, from); 2]);
        for unit in
            units().filter(|unit| unit.hex.distance(from) <= view.scenario().charts().leaders.movement)
        {
            let option = (rng.settle(-cost(unit)), unit.hex);
            best = if option > best[0] { [option, best[0]] } else { [best[0], best[1].max(option)] };
        }
        let host =
            best.into_iter().find(|&(score, hex)| score > i32::MIN && view.leader_can_reach(battle, hex));
        host.map(|(_, hex)| hex).or_else(|| {
            // Left behind: ride as far as he can toward the nearest of his men.
            let goal =
                self.rng.least(units(), |unit| unit.hex.distance(from)).filter(|unit| unit.hex != from)?.hex;
            let (routes, mut best) = (view.scenario().routes(Kind::Cavalry, goal), (i32::MIN, from));
            let safe = view.leader_reach(battle).split(view.beside(view.side().enemy())).1;
            safe.for_each(|hex| best = best.max((rng.settle(-i32::from(routes.from(hex))), hex)));
            Some(best.1)
        })
    }
}
