//! Tactical and march moves, by single elements and by groups.

use super::{
    Amendment, ElementId, Event, Facing, Game, Going, Kind, MAX_ELEMENTS, Mood, MountsLost, Position, Saddle,
    Square, Troops,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Tactical,
    /// Longer, but only well away from the enemy.
    March,
}

/// Elements of one command that face the same way: a front rank, and the files behind it.
#[derive(Clone, Debug)]
pub struct Group {
    /// The front rank from its left, then each file's other ranks from the front.
    members: [ElementId; MAX_ELEMENTS],
    count: usize,
    width: usize,
}

impl Group {
    #[inline]
    pub fn members(&self) -> &[ElementId] {
        &self.members[..self.count]
    }

    #[inline]
    pub fn front_rank(&self) -> &[ElementId] {
        &self.members[..self.width]
    }

    #[inline]
    fn push(&mut self, id: ElementId) {
        self.members[self.count] = id;
        self.count += 1;
    }
}

/// Two straight legs, each a direction and a number of squares.
type Route = [(Facing, i32); 2];

impl Position<'_> {
    /// The element next to `id` in this direction, if the two could be in one group.
    #[inline]
    pub fn groups_with(&self, id: ElementId, way: Facing) -> Option<ElementId> {
        self.lined_up(id, way).filter(|&other| {
            let element = self.element(other);
            element.command == self.element(id).command
                && !element.troops.kind.is_train()
                && self.is_ready(other)
        })
    }

    /// The group whose front rank runs `width` elements to the right from `left`, with up to `depth` ranks.
    pub fn group(&self, left: ElementId, width: u8, depth: u8) -> Option<Group> {
        if !self.is_ready(left) || !(1..=self.charts().group_width).contains(&width) || depth == 0 {
            return None;
        }
        let facing = self.element(left).facing;
        let mut group = Group { members: [left; MAX_ELEMENTS], count: 1, width: width.into() };
        for file in 1..group.width {
            group.push(self.groups_with(group.members[file - 1], facing.right())?);
        }
        for file in 0..group.width {
            let mut last = group.members[file];
            for _ in 1..depth {
                let Some(next) = self.groups_with(last, facing.about()) else { break };
                group.push(next);
                last = next;
            }
        }
        Some(group)
    }

    /// What it moves as. Mounted infantry with their mounts march as dragoons, and Bowmen (E) move as pikes.
    #[inline]
    fn moves_as(&self, id: ElementId, pace: Pace) -> Troops {
        match self.element(id).troops {
            _ if pace == Pace::March && self.is_mounted_infantry(id) => Troops::DRAGOONS,
            Troops::BOWMEN_E => Troops::new(Kind::Pikes, self.charts().bowmen_pike_grade),
            troops => self.usual(id, troops),
        }
    }

    /// The most squares that it may move.
    #[inline]
    pub fn allowance(&self, id: ElementId, pace: Pace) -> i32 {
        let element = self.element(id);
        if element.troops.kind == Kind::Artillery && !element.limbered {
            return 0;
        }
        self.scenario.allowance(self.moves_as(id, pace), pace)
    }

    /// Whether a move that enters this square must end there: in difficult going, or at an enemy's front.
    #[inline]
    fn halts(&self, id: ElementId, square: Square, pace: Pace) -> bool {
        let side = self.element(id).side;
        let faced = |way: Facing| {
            self.enemy_at(side, square.step(way))
                .is_some_and(|enemy| self.element(enemy).facing == way.about())
        };
        self.bogs_down(id, square, pace) || Facing::North.around().into_iter().any(faced)
    }

    #[inline]
    fn bogs_down(&self, id: ElementId, square: Square, pace: Pace) -> bool {
        self.scenario.going(square) == Going::Difficult
            && self.charts().of(self.moves_as(id, pace).kind).difficult < 0
    }

    #[inline]
    fn may_march_at(&self, id: ElementId, square: Square) -> bool {
        !self.enemy_within(self.element(id).side, square, self.scenario.march_distance)
    }

    #[inline]
    fn may_enter(&self, id: ElementId, square: Square, pace: Pace) -> bool {
        self.is_free(square) && (pace == Pace::Tactical || self.may_march_at(id, square))
    }

    /// Horse cannot attack defended fortifications, but need not dismount to loot baggage behind them.
    #[inline]
    fn may_end(&self, id: ElementId, to: Square, facing: Facing) -> bool {
        let element = self.element(id);
        let barred =
            |enemy| self.defends_fortifications(enemy) && self.element(enemy).troops.kind != Kind::Baggage;
        let rides_at_works = element.troops.kind.is_mounted()
            && self.enemy_at(element.side, to.step(facing)).is_some_and(barred);
        !rides_at_works && !self.holds_back(id, to)
    }

    /// The furthest that the group may advance, in squares.
    pub fn reach(&self, group: &Group, pace: Pace) -> u8 {
        let mut squares = self.room(group, pace);
        while squares > 0 && !self.may_end_advance(group, squares) {
            squares -= 1;
        }
        squares
    }

    pub(super) fn may_advance(&self, group: &Group, squares: u8, pace: Pace) -> bool {
        (1..=self.room(group, pace)).contains(&squares) && self.may_end_advance(group, squares)
    }

    /// The slowest element sets the pace, and the front rank finds the way.
    fn room(&self, group: &Group, pace: Pace) -> u8 {
        if pace == Pace::March
            && !group.members().iter().all(|&id| self.may_march_at(id, self.element(id).square))
        {
            return 0;
        }
        let mut most = group.members().iter().map(|&id| self.allowance(id, pace)).min().unwrap_or(0);
        for &id in group.front_rank() {
            let element = self.element(id);
            let (mut square, mut gone) = (element.front(), 0);
            while gone < most && self.may_enter(id, square, pace) {
                gone += 1;
                if gone == most || self.halts(id, square, pace) {
                    break;
                }
                square = square.step(element.facing);
            }
            most = gone;
        }
        for &id in &group.members()[group.width..] {
            let element = self.element(id);
            let mut square = element.square;
            let bogged = (1..most).find(|_| {
                square = square.step(element.facing);
                self.bogs_down(id, square, pace)
            });
            most = bogged.unwrap_or(most);
        }
        most as u8
    }

    /// Rear ranks meet no enemy, so they matter only to an unreliable ally.
    fn may_end_advance(&self, group: &Group, squares: u8) -> bool {
        let unreliable = self.mood(group.members[0]) == Mood::Unreliable;
        let tested = if unreliable { group.members() } else { group.front_rank() };
        tested.iter().all(|&id| {
            let element = self.element(id);
            let to = element.square.offset(element.facing, squares.into(), 0);
            to.is_some_and(|to| self.may_end(id, to, element.facing))
        })
    }

    /// A legal way for a single element to reach `to`: along its file and then across, or the other way about.
    pub(super) fn route(&self, id: ElementId, to: Square, facing: Facing, pace: Pace) -> Option<Route> {
        let element = self.element(id);
        let (ahead, right) = element.square.bearing(element.facing, to);
        let (length, allowance) = (ahead.abs() + right.abs(), self.allowance(id, pace));
        // Unlimbered artillery may still pivot.
        let pivots = element.troops.kind == Kind::Artillery;
        if length > allowance
            || (length == 0 && (facing == element.facing || (allowance == 0 && !pivots)))
            || (pace == Pace::March && !self.may_march_at(id, element.square))
        {
            return None;
        }
        let along = (if ahead < 0 { element.facing.about() } else { element.facing }, ahead.abs());
        let across = (if right < 0 { element.facing.left() } else { element.facing.right() }, right.abs());
        let open = |route: &Route| {
            squares_of(element.square, *route).all(|square| {
                self.may_enter(id, square, pace) && (square == to || !self.halts(id, square, pace))
            })
        };
        [[along, across], [across, along]].into_iter().find(open).filter(|_| self.may_end(id, to, facing))
    }
}

fn squares_of(mut square: Square, [(first, turn), (second, rest)]: Route) -> impl Iterator<Item = Square> {
    (0..turn + rest).map(move |gone| {
        square = square.step(if gone < turn { first } else { second });
        square
    })
}

impl Game<'_> {
    pub(super) fn move_element(&mut self, id: ElementId, to: Square, facing: Facing, pace: Pace) {
        if let Some(route) = self.position.route(id, to, facing, pace) {
            self.travel(id, route, facing, pace);
        }
    }

    pub(super) fn advance(&mut self, id: ElementId, squares: u8, pace: Pace) {
        let facing = self.position.element(id).facing;
        self.travel(id, [(facing, squares.into()), (facing, 0)], facing, pace);
    }

    fn travel(&mut self, id: ElementId, route: Route, facing: Facing, pace: Pace) {
        let element = *self.position.element(id);
        if pace == Pace::March && self.position.is_mounted_infantry(id) {
            self.tally.fired.add(Amendment::Dismounting);
            if element.saddle != Saddle::Riding {
                self.mount(id);
            }
        }
        self.lose_mounts(id, MountsLost::OwnersMoved);
        let mut to = element.square;
        for square in squares_of(element.square, route) {
            self.pass_through(id, square);
            to = square;
        }
        self.position.lift(id);
        self.position.put(id, to);
        self.position.element_mut(id).facing = facing;
        self.act(id);
        self.note(Event::Moved { element: id, from: element.square, to, facing, pace });
    }
}
