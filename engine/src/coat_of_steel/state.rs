//! Everything that changes in a game.

use std::ops::{Index, IndexMut};

use super::charts::{Charts, Rates};
use super::company::Company;
use super::field::Point;
use super::names::*;
use super::player::Action;
use super::set::{CompanyId, Member, Set, WardId};
use crate::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Off the table until after this turn.
    Late(i32),
    Hidden,
    Formed,
    Pursuing,
    Withdrawing,
    Routed,
    /// It has withdrawn or pursued off the table.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ward {
    pub side: Side,
    pub point: Point,
    pub status: Status,
    /// Those not broken.
    pub companies: Set<CompanyId>,
    pub commander: CompanyId,
    /// What it did at its last activation, and for how many turns running.
    pub tactic: Action,
    pub tactic_turns: i32,
    pub counters: [u8; Counter::ALL.len()],
    pub spent: Set<Counter>,
    pub stratagems: Set<Stratagem>,
    /// It must stand still at its next activation.
    pub halted: bool,
    /// Bad going has left it only Tired attacks until it rests.
    pub tired: bool,
    /// It has been goaded into a piecemeal rush.
    pub rushing: bool,
    pub marched: bool,
    /// It has shot, fought or lost a company, so there is no more doubt of its loyalty.
    pub declared: bool,
    /// It has just wheeled into a fight, and strikes a flank at once.
    pub flanking: bool,
    /// Inches that it will fall back once all its companies are out of the fight.
    pub retiring: i32,
    /// Where its guns are, while their crews stay.
    pub battery: Option<Point>,
    /// The first turn on which each kind of gun may fire again.
    pub loaded: [i32; Gun::ALL.len()],
}

impl Ward {
    pub fn new(
        side: Side,
        point: Point,
        companies: Set<CompanyId>,
        commander: CompanyId,
        guns: bool,
    ) -> Ward {
        Ward {
            side,
            point,
            status: Status::Formed,
            companies,
            commander,
            tactic: Action::Hold,
            tactic_turns: 0,
            counters: Default::default(),
            spent: Set::default(),
            stratagems: Set::default(),
            halted: false,
            tired: false,
            rushing: false,
            marched: false,
            declared: false,
            flanking: false,
            retiring: 0,
            battery: guns.then_some(point),
            loaded: Default::default(),
        }
    }

    /// On the table, in sight, and able to fight.
    #[inline]
    pub fn is_in_play(&self) -> bool {
        matches!(self.status, Status::Formed | Status::Pursuing)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub turn: i32,
    pub wards: Vec<Ward>,
    pub companies: Vec<Company>,
    pub verses: BySide<i32>,
    /// As last assayed.
    pub causes: BySide<Cause>,
    pub sky: Sky,
    pub wind_against: Option<Side>,
}

impl Default for State {
    fn default() -> State {
        State {
            turn: 0,
            wards: Vec::new(),
            companies: Vec::new(),
            verses: BySide::default(),
            causes: BySide([Cause::Sound; 2]),
            sky: Sky::Fair,
            wind_against: None,
        }
    }
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for State {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$id> for State {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    )*};
}

index_by!(WardId => wards: Ward, CompanyId => companies: Company);

impl State {
    /// Becomes a copy of `start` without allocating.
    pub fn reset(&mut self, start: &State) {
        let (mut wards, mut companies) =
            (std::mem::take(&mut self.wards), std::mem::take(&mut self.companies));
        wards.clone_from(&start.wards);
        companies.clone_from(&start.companies);
        *self = State { wards, companies, ..*start };
    }

    #[inline]
    pub fn wards_where(&self, test: impl Fn(&Ward) -> bool) -> Set<WardId> {
        Set::from_flags(self.wards.iter().map(test))
    }

    #[inline]
    pub fn ward_ids(&self) -> Set<WardId> {
        self.wards_where(|_| true)
    }

    #[inline]
    pub fn wards_of(&self, side: Side) -> Set<WardId> {
        self.wards_where(|ward| ward.side == side)
    }

    #[inline]
    pub fn in_play(&self, side: Side) -> Set<WardId> {
        self.wards_where(|ward| ward.side == side && ward.is_in_play())
    }

    #[inline]
    pub fn wards_at(&self, side: Side, point: Point) -> Set<WardId> {
        self.wards_where(|ward| (ward.point == point) & (ward.side == side) & ward.is_in_play())
    }

    #[inline]
    pub fn side_of(&self, company: CompanyId) -> Side {
        self[self[company].ward].side
    }

    #[inline]
    pub fn is_formed(&self, company: CompanyId) -> bool {
        self[self[company].ward].companies.has(company)
    }

    /// Opposing wards are in contact when their fronts are at one point.
    #[inline]
    pub fn is_engaged(&self, ward: WardId) -> bool {
        self[ward].is_in_play() && !self.wards_at(self[ward].side.enemy(), self[ward].point).is_empty()
    }

    /// The nearest ward of `of` straight ahead of a point, as `side` faces, and the inches to it.
    #[inline]
    pub fn ahead(&self, side: Side, from: Point, of: Side) -> Option<(WardId, i32)> {
        let in_lane =
            self.wards_where(|ward| (ward.point.x == from.x) & (ward.side == of) & ward.is_in_play());
        let ranges = in_lane.map(|ward| (ward, from.lead(side, self[ward].point)));
        ranges.filter(|&(_, inches)| inches >= 0).min_by_key(|&(_, inches)| inches)
    }

    #[inline]
    pub fn enemy_ahead(&self, ward: WardId) -> Option<(WardId, i32)> {
        let Ward { side, point, .. } = self[ward];
        self.ahead(side, point, side.enemy())
    }

    #[inline]
    pub fn bands_in(&self, companies: Set<CompanyId>) -> i32 {
        companies.map(|company| self[company].size()).sum()
    }

    #[inline]
    pub fn troops_in(&self, ward: WardId) -> Set<Troop> {
        self[ward].companies.fold(Set::default(), |all, company| all.union(self[company].troops))
    }

    /// The rate of the ward's slowest band.
    #[inline]
    pub fn rate(&self, ward: WardId, charts: &Charts, gait: impl Fn(&Rates) -> i32) -> i32 {
        self.troops_in(ward).map(|troop| gait(&charts.paces[troop.pace()])).min().unwrap_or(0)
    }
}
