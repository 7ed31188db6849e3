//! What happens in a game, for whoever is watching.

use super::company::Formation;
use super::game::Outcome;
use super::names::*;
use super::player::Action;
use super::set::{CompanyId, Set, WardId};
use super::setup::Spot;
use crate::{BySide, Side};

/// Sees everything, secrets included, and changes nothing.
pub trait Observer {
    fn event(&mut self, event: Event);
}

impl Observer for Vec<Event> {
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Weather {
        sky: Sky,
        wind_against: Option<Side>,
    },
    Planned {
        ward: WardId,
        order: Order,
        stratagems: Set<Stratagem>,
    },
    /// An incompetent commander has mislaid a counter.
    Mislaid {
        ward: WardId,
        counter: Counter,
    },
    Delayed {
        ward: WardId,
        turns: i32,
    },
    Bushment {
        ward: WardId,
        hidden: bool,
    },
    Bombardment {
        totals: BySide<i32>,
    },
    Turn(i32),
    DayOfBattle {
        card: Happenstance,
        ward: Option<WardId>,
    },
    /// A coded card has shifted the draw that follows.
    Coded {
        card: Happenstance,
        shift: i32,
    },
    Choice {
        side: Side,
        ward: WardId,
    },
    Lethargy {
        ward: WardId,
    },
    Treachery {
        ward: WardId,
    },
    Entered {
        ward: WardId,
    },
    Confused {
        ward: WardId,
    },
    Acted {
        ward: WardId,
        action: Action,
    },
    Formed {
        company: CompanyId,
        formation: Formation,
    },
    /// `to` is measured from the edge of the host that the ward is now in.
    Moved {
        ward: WardId,
        inches: i32,
        to: Spot,
    },
    /// Its approach has become Piecemeal, or its attack Tired.
    Disordered {
        ward: WardId,
    },
    Contact {
        ward: WardId,
        enemy: WardId,
        on_flank: bool,
    },
    Revealed {
        ward: WardId,
    },
    Rush {
        ward: WardId,
    },
    /// `company` is `None` for the ward's guns.
    Shot {
        ward: WardId,
        company: Option<CompanyId>,
        target: CompanyId,
        strength: i32,
        intensity: i32,
        effect: Effect,
    },
    CrewsFled {
        ward: WardId,
    },
    Lapped {
        company: CompanyId,
    },
    Round {
        companies: BySide<Set<CompanyId>>,
        stances: BySide<Stance>,
    },
    Duel {
        commanders: BySide<CompanyId>,
        totals: BySide<i32>,
    },
    Handstrokes {
        strengths: BySide<i32>,
        totals: BySide<i32>,
        winner: Option<Side>,
        hazard: Hazard,
    },
    Disengaged {
        companies: Set<CompanyId>,
    },
    BandLost {
        company: CompanyId,
        troop: Troop,
    },
    Commander {
        company: CompanyId,
        fate: Fate,
    },
    EnsignFell {
        company: CompanyId,
    },
    CourageCheck {
        company: CompanyId,
        commitment: Commitment,
        passed: bool,
    },
    Courage {
        company: CompanyId,
        now: i32,
    },
    FalteringCheck {
        ward: WardId,
        trial: Trial,
        nerve: Nerve,
    },
    DroveOn {
        ward: WardId,
    },
    Broken {
        company: CompanyId,
    },
    Pursuit {
        ward: WardId,
    },
    /// Routers cut down by pursuers, or with no `by`, drowned.
    RoutersLost {
        company: CompanyId,
        bands: i32,
        by: Option<WardId>,
    },
    BrokeOff {
        ward: WardId,
    },
    SentToRear {
        company: CompanyId,
    },
    Withdrawing {
        ward: WardId,
    },
    LeftTable {
        ward: WardId,
    },
    Verse {
        side: Side,
        verse: Verse,
        verses: i32,
    },
    Forgot {
        side: Side,
        verses: i32,
    },
    Assayed {
        side: Side,
        cause: Cause,
    },
    Decided(Outcome),
}
