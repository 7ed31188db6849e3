//! Distant shooting, by the side whose bound it is.

use super::{
    Amendment, ElementId, Event, Game, Kind, Mood, MountsLost, Position, Saddle, Score, Square, Troops,
};
use crate::dice::Purpose;

impl Position<'_> {
    /// Its range in squares, or 0 if it is in no state to shoot.
    #[inline]
    pub fn range(&self, id: ElementId) -> i32 {
        let element = self.element(id);
        let range = self.scenario.ranges[element.troops.kind as usize];
        let silent = range == 0
            || element.saddle == Saddle::Riding
            || element.changing
            || element.limbered
            || (element.troops.kind == Kind::Artillery && element.ordered)
            || self.mood(id) != Mood::Committed;
        if silent { 0 } else { range }
    }

    /// The nearest enemy in range and out of close combat, in its own file or the next on either hand.
    #[inline]
    pub fn target(&self, id: ElementId) -> Option<ElementId> {
        let side = self.element(id).side;
        self.in_arc(id, |square| self.enemy_at(side, square).filter(|&enemy| self.opponent(enemy).is_none()))
    }

    /// The first thing that `find` accepts in the arc. An element hides the rest of its file.
    #[inline]
    fn in_arc(&self, id: ElementId, find: impl Fn(Square) -> Option<ElementId>) -> Option<ElementId> {
        let (element, range) = (self.element(id), self.range(id));
        if range == 0 || !self.is_free(element.front()) {
            return None;
        }
        let (square, facing) = (element.square, element.facing);
        let mut files = [square, square.step(facing.left()), square.step(facing.right())].map(Some);
        for _ in 0..range {
            for file in &mut files {
                let Some(square) = file.map(|square| square.step(facing)) else { continue };
                if self.is_free(square) || self.at(square).is_some() {
                    let found = find(square);
                    if found.is_some() {
                        return found;
                    }
                }
                *file = self.is_free(square).then_some(square);
            }
        }
        None
    }

    /// The bows behind these bows, which can shoot over their heads.
    #[inline]
    fn second_rank(&self, id: ElementId) -> Option<ElementId> {
        let bows = |id| self.element(id).troops.kind == Kind::Bows;
        self.behind(id).filter(|&rear| bows(id) && bows(rear) && self.range(rear) > 0)
    }
}

impl Game<'_> {
    pub(super) fn shoot(&mut self) {
        self.turn_to_face();
        self.pending.clear();
        for id in self.position.scenario.elements() {
            let element = self.position.element(id);
            if element.side == self.position.active && element.on_table() && self.position.range(id) > 0 {
                self.take_aim(id);
            }
        }
        while let Some(&(shooter, target)) = self.pending.first() {
            let shooters = self.pending.len();
            self.pending.retain(|&(_, other)| other != target);
            let aids = (shooters - self.pending.len() - 1).min(self.position.charts().most_aids.into());
            if self.position.element(target).on_table() {
                self.volley(shooter, target, aids as u8);
            }
        }
    }

    fn take_aim(&mut self, id: ElementId) {
        let position = &self.position;
        if let Some(target) = position.target(id) {
            let second_rank = position.second_rank(id);
            self.pending.push((id, target));
            self.act(id);
            match second_rank {
                Some(rear) if self.position.element(rear).troops == Troops::BOWMEN_E => {
                    self.tally.fired.add(Amendment::BowmenE);
                }
                Some(rear) => {
                    self.pending.push((rear, target));
                    self.act(rear);
                }
                None => {}
            }
        } else if !position.holders.is_empty() {
            let hostile = |&owner: &ElementId| position.element(owner).side != position.active;
            if let Some(owner) = position.in_arc(id, |square| position.mounts_at(square).filter(hostile)) {
                self.commit(self.position.element(owner).command);
                self.lose_mounts(owner, MountsLost::ShotAt);
                self.act(id);
            }
        }
    }

    fn volley(&mut self, shooter: ElementId, target: ElementId, aids: u8) {
        let (position, charts) = (&self.position, self.position.charts());
        let [shoots_as, shot_as] =
            [shooter, target].map(|id| position.usual(id, position.element(id).fighting()));
        let mut scores = [
            Score::new(shooter, shoots_as, charts.factor(shoots_as.kind, shot_as.kind)),
            Score::new(target, shot_as, charts.factor(shot_as.kind, shoots_as.kind)),
        ];
        scores[1].tactical =
            position.standing_factors(target) + i32::from(aids) * i32::from(charts.shooting_aid);
        self.dice_for(&mut scores, Purpose::Fire);
        self.note(Event::Shot { shooter: scores[0], target: scores[1], aids });
        self.commit(self.position.element(target).command);
        if scores[1].total() < scores[0].total() {
            self.suffer_shooting(&scores[1], &scores[0]);
            self.capture_mounts();
        }
    }
}
