//! Combat outcomes: recoiling, fleeing, following up and destruction.

use super::{
    Amendment, Element, ElementId, Event, Facing, Fate, Game, Going, Kind, MountsLost, Pace, Reason, Saddle,
    Score, Status, Troops,
};

fn doubled(loser: &Score, winner: &Score) -> bool {
    2 * loser.total() <= winner.total()
}

impl Game<'_> {
    pub(super) fn suffer_shooting(&mut self, target: &Score, shooter: &Score) {
        if doubled(target, shooter) {
            self.lose(target.element, Reason::Doubled);
        } else if !self.stands_its_ground(target.element) {
            self.recoil(target.element);
        }
    }

    pub(super) fn lose_combat(&mut self, loser: &Score, winner: &Score) {
        let (position, id) = (&self.position, loser.element);
        let (chart, victor) = (position.charts().of(loser.counts_as.kind), position.element(winner.element));
        let in_the_open = position.scenario.going(position.element(id).square) == Going::Good
            && !position.in_difficult_going([id, winner.element]);
        let flanked = position.is_flanked(id);
        if chart.flees_from.has(winner.counts_as.kind) && !flanked && !loser.counts_as.kind.is_train() {
            self.flee(id, position.element(id).facing.about(), Fate::Flees);
        } else if doubled(loser, winner) {
            self.lose(id, Reason::Doubled);
        } else if flanked {
            self.lose(id, Reason::Flanked);
        } else if in_the_open && chart.destroyed_by.has(winner.counts_as.kind) {
            self.lose(id, Reason::Outscored);
        } else if loser.counts_as.kind == Kind::Lancers
            && victor.fighting() == Troops::BLADES_E
            && victor.side == position.active
        {
            self.tally.fired.add(Amendment::BladesE);
            self.lose(id, Reason::BladesE);
        } else if !self.stands_its_ground(id) {
            self.recoil(id);
        }
        if self.position.charts().of(winner.counts_as.kind).follows_up
            && !self.stands_its_ground(winner.element)
        {
            self.follow_up(winner.element, Fate::FollowsUp);
        }
    }

    fn stands_its_ground(&self, id: ElementId) -> bool {
        self.position.element(id).troops.kind.is_train() || self.position.defends_fortifications(id)
    }

    /// One square back, pushing back the friends that face the same way. With no room it is destroyed.
    fn recoil(&mut self, id: ElementId) {
        let position = &self.position;
        let (facing, mut last) = (position.element(id).facing, id);
        while let Some(next) = position.behind(last)
            && !position.element(next).troops.kind.is_train()
        {
            last = next;
        }
        if !position.is_free(position.element(last).square.step(facing.about())) {
            return self.lose(id, Reason::NoRoom);
        }
        while last != id {
            let ahead = self.position.lined_up(last, facing).unwrap_or(id);
            self.shift(last, facing.about(), Fate::PushedBack);
            last = ahead;
        }
        self.shift(id, facing.about(), Fate::Recoils);
    }

    /// One square forward if that is free, with the ranks of its own type behind it.
    pub(super) fn follow_up(&mut self, id: ElementId, fate: Fate) {
        let leader = *self.position.element(id);
        let mut next = Some(id).filter(|_| self.position.is_free(leader.front()));
        while let Some(id) = next {
            next = self
                .position
                .behind(id)
                .filter(|&rear| self.position.element(rear).troops.kind == leader.troops.kind);
            self.shift(id, leader.facing, fate);
        }
    }

    fn shift(&mut self, id: ElementId, way: Facing, fate: Fate) {
        let to = self.position.element(id).square.step(way);
        self.note(Event::OutcomeMove { element: id, fate, to });
        self.lose_mounts(id, MountsLost::OwnersMoved);
        self.pass_through(id, to);
        self.position.lift(id);
        self.position.put(id, to);
    }

    /// A flee or rout move. Troops whose mounts are at hand remount for it, at no cost.
    pub(super) fn flee(&mut self, id: ElementId, way: Facing, fate: Fate) {
        if self.position.can_remount(id)
            && let Some(partner) = self.mount(id)
        {
            self.run(partner, way, fate);
        }
        self.run(id, way, fate);
    }

    /// A full move straight on, through friends and then clear of them. An enemy stops it short.
    fn run(&mut self, id: ElementId, way: Facing, fate: Fate) {
        let Element { square: start, side, saddle, .. } = *self.position.element(id);
        let squares = match saddle {
            Saddle::Riding => self.position.scenario.allowance(Troops::DRAGOONS, Pace::Tactical),
            _ => self.position.allowance(id, Pace::Tactical),
        };
        self.lose_mounts(id, MountsLost::OwnersMoved);
        let (mut square, mut to) = (start, start);
        for gone in 1.. {
            square = square.step(way);
            if self.position.is_off_table(square) {
                return self.lose(id, Reason::LeftTable);
            }
            if self.position.enemy_at(side, square).is_some() {
                break;
            }
            self.pass_through(id, square);
            if self.position.is_free(square) {
                to = square;
                if gone >= squares {
                    break;
                }
            }
        }
        if to == start {
            return self.lose(id, Reason::NoRoom);
        }
        self.position.lift(id);
        self.position.put(id, to);
        self.position.element_mut(id).facing = way;
        self.note(Event::OutcomeMove { element: id, fate, to });
    }

    /// A pair that dismounted as one element is lost together.
    fn lose(&mut self, id: ElementId, why: Reason) {
        self.note(Event::Lost { element: id, why });
        self.lose_mounts(id, MountsLost::OwnersDestroyed);
        let position = &mut self.position;
        let element = *position.element(id);
        position.lift(id);
        position.commands[element.command.index()].general_lost |= element.general;
        for lost in [Some(id), element.partner].into_iter().flatten() {
            position.element_mut(lost).status = Status::Lost;
            position.commands[element.command.index()].lost += 1;
        }
    }
}
