//! A ward's activation: the tactics open to it, and the counters that they spend.

use super::battle::Battle;
use super::company::Formation;
use super::event::Event;
use super::names::*;
use super::player::Action;
use super::set::{Member, WardId};
use super::state::{Status, Ward};
use super::view::View;

impl Ward {
    /// Whether the action goes on with the counter already in play. Each volley needs its own.
    #[inline]
    fn is_continued_by(&self, action: Action) -> bool {
        match (self.tactic, action) {
            (_, Action::Shoot(_)) => false,
            (Action::Brace, Action::Attack(Attack::Steady)) => true,
            (tactic, action) => tactic == action,
        }
    }

    #[inline]
    fn may_start(&self, action: Action) -> bool {
        let follows = match action {
            Action::Attack(Attack::Steady) | Action::Brace => {
                !self.tired && (!self.tactic.is_move() || self.tactic == Action::Approach(Approach::Regular))
            }
            Action::Attack(Attack::Quick) => {
                !self.tired && !self.marched && self.tactic == Action::Approach(Approach::Rapid)
            }
            Action::March => false,
            _ => true,
        };
        follows && action.counter().is_none_or(|counter| self.counters[counter.index()] > 0)
    }
}

impl View<'_> {
    /// Lists what a formed ward may do. The list is never empty.
    pub(crate) fn list_actions(&self, id: WardId, offered: &mut Vec<Action>) {
        let (state, ward) = (self.state, &self.state[id]);
        let ahead = state.enemy_ahead(id);
        let mut offer = |action| {
            let is_open = ward.is_continued_by(action) || ward.may_start(action);
            if is_open && !(ward.halted && action.is_move()) {
                offered.push(action);
            }
        };
        if state.is_engaged(id) {
            // Orders given in the turn of contact still decide how its companies fight.
            offer(Action::Hold);
            if ward.companies.into_iter().all(|company| state[company].bout.is_none()) {
                [Action::Brace, Action::Attack(Attack::Quick)].into_iter().for_each(offer);
            }
            return;
        }
        if ward.rushing && ahead.is_some() && !ward.halted {
            return [Action::Attack(Attack::Tired), Action::Approach(Approach::Piecemeal)]
                .into_iter()
                .for_each(offer);
        }
        [Action::Hold, Action::Brace, Action::March].into_iter().for_each(&mut offer);
        if let Some((_, inches)) = ahead {
            Approach::ALL.iter().filter(|_| inches > 1).for_each(|&it| offer(Action::Approach(it)));
            Attack::ALL.iter().for_each(|&it| offer(Action::Attack(it)));
        }
        let ahead = ahead.map(|(enemy, _)| enemy);
        if ahead.is_none_or(|enemy| state.is_engaged(enemy)) {
            let others = state.in_play(ward.side.enemy()).filter(|&enemy| Some(enemy) != ahead);
            others.for_each(|enemy| offer(Action::Wheel(enemy)));
        }
        for action in Volley::ALL.iter().map(|&volley| (volley, Action::Shoot(volley))) {
            if ward.may_start(action.1) && self.target(id, action.0).is_some() {
                offer(action.1);
            }
        }
        self.list_stratagems(id, offer);
    }
}

impl Battle<'_> {
    pub fn activate(&mut self, ward: WardId) {
        let side = self.state[ward].side;
        match self.state[ward].status {
            Status::Routed | Status::Gone | Status::Pursuing => return,
            Status::Late(_) => self.enter(ward),
            Status::Withdrawing => self.fall_back_to_edge(ward),
            Status::Hidden => {
                self.offered.clear();
                self.offered.extend([Action::Hold, Action::Spring]);
                if self.choose_offered(ward) == Action::Spring {
                    self.spring(ward);
                    self.command(ward);
                }
            }
            Status::Formed => self.command(ward),
        }
        self.tally.activations[side] += 1;
        self.tally.first_mover.get_or_insert(side);
    }

    fn choose_offered(&mut self, ward: WardId) -> Action {
        let offered = std::mem::take(self.offered);
        let mut action = self.ask(self.state[ward].side, |player, view| player.action(view, ward, &offered));
        if !offered.contains(&action) {
            self.fault.get_or_insert("a player chose an action that was not offered");
            action = offered[0];
        }
        *self.offered = offered;
        action
    }

    fn command(&mut self, ward: WardId) {
        self.send_captives_to_rear(ward);
        let mut offered = std::mem::take(self.offered);
        offered.clear();
        self.view(self.state[ward].side).list_actions(ward, &mut offered);
        *self.offered = offered;
        let chosen = self.choose_offered(ward);
        let action = self.despite_confusion(ward, chosen);
        self.state[ward].halted = false;
        self.perform(ward, action);
    }

    /// A confused commander who fails to change his orders goes on with the old ones if he can.
    fn despite_confusion(&mut self, ward: WardId, chosen: Action) -> Action {
        let tactic = self.state[ward].tactic;
        if chosen == tactic
            || !self.ward_commander(ward).dangers.has(Danger::Confusion)
            || self.shield() >= self.charts.dangers.confusion_on
        {
            return chosen;
        }
        self.emit(Event::Confused { ward });
        if self.offered.contains(&tactic) { tactic } else { self.offered[0] }
    }

    pub fn perform(&mut self, id: WardId, action: Action) {
        self.emit(Event::Acted { ward: id, action });
        let engaged = self.state.is_engaged(id);
        self.draw_up(id, action, engaged);
        if engaged
            && action == Action::Hold
            && matches!(self.state[id].tactic, Action::Attack(_) | Action::Brace)
        {
            return;
        }
        let ward = &mut self.state[id];
        if let Some(counter) = action.counter().filter(|_| !ward.is_continued_by(action)) {
            ward.counters[counter.index()] -= 1;
            ward.spent.insert(counter);
        }
        ward.tactic_turns = if ward.tactic == action { ward.tactic_turns + 1 } else { 1 };
        ward.tactic = action;
        if action.is_move() || matches!(action, Action::Shoot(_)) {
            self.tally.orders[ward.side] += ward.companies.len() as u32;
        }
        match action {
            Action::Hold => ward.tired = false,
            Action::Brace | Action::Spring => {}
            Action::Approach(approach) => self.approach(id, approach),
            Action::Attack(attack) => self.attack(id, attack),
            Action::Wheel(target) => self.wheel(id, target),
            Action::March => self.march(id),
            Action::Shoot(volley) => self.shoot(id, volley),
            Action::Play(stratagem) => self.play(id, stratagem),
            Action::Gain(stratagem, counter) => {
                ward.stratagems.remove(stratagem);
                ward.counters[counter.index()] += 1;
            }
        }
    }

    /// Ranks swap freely. Frontage changes only on an approach or at a stand, and out of contact.
    fn draw_up(&mut self, ward: WardId, action: Action, engaged: bool) {
        let may_spread = !engaged && (!action.is_move() || matches!(action, Action::Approach(_)));
        let change = if may_spread { self.charts.companies.frontage_change } else { 0 };
        for id in self.state[ward].companies {
            let wanted = self.ask(self.state[ward].side, |player, view| player.formation(view, id, action));
            let company = &mut self.state[id];
            let (now, was_forward) = (company.front_rank().len() as i32, company.formation.archers_forward);
            let frontage =
                i32::from(wanted.frontage).clamp(now - change, now + change).clamp(1, company.size());
            company.formation = Formation { frontage: frontage as u8, ..wanted };
            if wanted.archers_forward != was_forward {
                company.dress_ranks(self.charts);
            }
            if wanted.archers_forward != was_forward || frontage != now {
                let formation = company.formation;
                self.emit(Event::Formed { company: id, formation });
            }
        }
    }

    /// Ends any move that the ward was making, and so loses its counter.
    pub fn stop(&mut self, ward: WardId) {
        if self.state[ward].tactic.is_move() && !self.state.is_engaged(ward) {
            self.state[ward].tactic = Action::Hold;
        }
    }

    /// Stops the ward, and keeps it still at its next activation.
    pub fn halt(&mut self, ward: WardId) {
        self.stop(ward);
        self.state[ward].halted = true;
    }
}
