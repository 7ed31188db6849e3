//! Leaders with rules of their own: the reluctant, the roaming, and one who may press a flank attack.

use crate::Side;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::{BattleId, Event, Grant, Needs, Test};

impl Referee<'_, '_> {
    /// Whether a Battle acts on a Free Activation.
    #[inline]
    pub(crate) fn obeys(&mut self, side: Side, battle: BattleId) -> bool {
        let Some(rule) = &self.scenario.rules_of(battle).reluctance else { return true };
        self.fired(rule.rules);
        let needs = Needs::AtMost(self.position().rating(battle).unwrap_or(0).into());
        self.test_with(side, Test::Obeys(battle), needs, |at, drms| {
            at.activation_drms(side, battle, Grant::Free, drms)
        })
    }

    #[inline]
    pub(crate) fn note_obedience(&mut self, battle: BattleId) {
        if let Some(rule) = &self.scenario.rules_of(battle).reluctance {
            let obeyed = &mut self.game.position.battle_mut(battle).obeyed;
            *obeyed = obeyed.saturating_add(1);
            self.fired(rule.rules);
        }
    }

    #[inline]
    pub(crate) fn move_roaming_leader(&mut self, side: Side) {
        let Some(rule) = &self.scenario.specials.roaming_leader else { return };
        let leader = self.position().battle(rule.battle);
        if leader.side == Some(side) && leader.leader.is_some() {
            self.fired(rule.rules);
            self.move_leader(side, rule.battle);
        }
    }

    /// Called as a Battle gets a Free Activation. One that began neutral has its chance only on joining.
    #[inline]
    pub(crate) fn open_flank_attack(&mut self, id: BattleId, joining: bool) {
        let (battle, neutral) =
            (self.position().battle(id), self.scenario.setup().battles[id.index()].side.is_none());
        if self.scenario.rules_of(id).flank_attack.is_some()
            && neutral == joining
            && !battle.flank_attack_spent
            && !battle.replaced
        {
            self.tracks().run.flank_attack = Some(id);
        }
    }

    /// Called as a Continuation is named: naming any other Battle ends the flank attack.
    #[inline]
    pub(crate) fn press_flank_attack(&mut self, named: BattleId) {
        let pressed =
            self.tracks().run.flank_attack == Some(named) && !self.position().battle(named).replaced;
        match &self.scenario.rules_of(named).flank_attack {
            Some(rule) if pressed => {
                self.game.position.battle_mut(named).flank_attack_spent = true;
                self.fired(rule.rules);
                self.emit(Event::FlankAttack { battle: named });
            }
            _ => self.tracks().run.flank_attack = None,
        }
    }
}
