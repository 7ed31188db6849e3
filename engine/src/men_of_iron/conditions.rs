//! One small language of conditions, and what a scenario uses it for: victory, rules, modifiers and orders.
//!
//! `H` is a printed [`HexNumber`](crate::hex::HexNumber) in a set-up, and a [`Hex`] once compiled. A compiled
//! list of hexes is sorted, and holds each hex in play once.

use super::{BattleId, Rules, UnitId};
use crate::Side;
use crate::hex::{Aspect, Hex};

/// How deeply `all`, `any` and `not` may be nested.
pub const MAX_NESTING: usize = 4;
pub const MAX_VICTORIES: usize = 32;
/// For each Battle.
pub const MAX_ORDERS: usize = 16;

/// A condition. It is tested as each activation or Pass ends, after any Loss Check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum When<H = Hex> {
    /// This many have been played, by `side` or in all. Passes do not count.
    Activations {
        count: u16,
        side: Option<Side>,
    },
    /// The side is the [`holder`](super::Position::holder) of `count` of these hexes.
    Holds {
        hexes: Vec<H>,
        side: Side,
        count: u16,
    },
    /// `count` of these units are in these hexes, and not Retired.
    Reaches {
        hexes: Vec<H>,
        troops: Troops,
        count: u16,
    },
    /// The Battle's first leader is in one of these hexes.
    LeaderReaches {
        hexes: Vec<H>,
        battle: BattleId,
    },
    /// The Battle's first leader is dead.
    LeaderLost(BattleId),
    /// The Battle has fired, attacked or been attacked.
    Engaged(BattleId),
    /// The side has this many or more.
    FlightPoints {
        side: Side,
        points: u16,
    },
    /// A die, rolled only if the test gets this far, is this or less.
    Die(u8),
    All(Vec<When<H>>),
    Any(Vec<When<H>>),
    Not(Box<When<H>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Troops {
    Battle(BattleId),
    /// Whichever Battles are on this side at the time.
    Side(Side),
}

/// The side wins as soon as the condition holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory<H = Hex> {
    /// The ending's name in results.
    pub id: String,
    pub about: Option<String>,
    pub side: Side,
    pub when: When<H>,
}

/// A rule that takes effect once, when its condition first holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionalRule<H = Hex> {
    pub id: String,
    /// Counted as having taken effect when the Battle changes sides.
    pub rules: Rules,
    pub battle: BattleId,
    pub effect: Effect,
    pub when: When<H>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The Battle's reinforcements may enter.
    Enters,
    /// The Battle goes over to this side. One that began neutral does so only while it still is.
    Joins(Side),
}

/// One step of a Battle's plan. It binds no player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleOrder<H = Hex> {
    pub task: Task<H>,
    pub until: Option<When<H>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task<H = Hex> {
    Hold(Vec<H>),
    /// With no `until`, and another order to follow, it ends once all the units are there or the hexes are full.
    GoTo(Vec<H>),
    /// With no `until`, it ends once the Battle has no unit left.
    Attack(BattleId),
    Wait,
}

/// What a modifier asks of a roll, beyond its [`Condition`](super::setup::Condition).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RollTests {
    /// The shot or attack comes from one of these aspects of the target.
    pub aspects: Option<Vec<Aspect>>,
    /// Whether the Charge table is used.
    pub charge: Option<bool>,
    pub disordered: Option<bool>,
    pub target_disordered: Option<bool>,
}

/// Every condition of a scenario, each list in the file's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions<H = Hex> {
    pub victories: Vec<Victory<H>>,
    pub rules: Vec<ConditionalRule<H>>,
    /// The Battles that have orders.
    pub orders: Vec<(BattleId, Vec<BattleOrder<H>>)>,
    /// Modifiers that apply only while a condition holds, by their place in `Setup::modifiers`.
    pub modifiers: Vec<(usize, When<H>)>,
}

/// What [`Observer::scenario_event`](super::Observer::scenario_event) is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScenarioEvent {
    /// The unit has been set up in its zone.
    Placed(UnitId),
    Die {
        of: Tested,
        die: u8,
        at_most: u8,
    },
    ChangedSides {
        battle: BattleId,
        side: Side,
    },
    /// The Battle has moved on to its [`current_order`](super::Position::current_order).
    NextOrder(BattleId),
    /// This entry of `Setup::modifiers` has come into force, or lapsed.
    Modifier {
        index: usize,
        in_force: bool,
    },
}

/// Whose condition is being tested, by its place in [`Conditions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tested {
    Rule(usize),
    Victory(usize),
}

impl<H> When<H> {
    /// The conditions directly inside this one.
    pub fn parts(&self) -> &[When<H>] {
        match self {
            When::All(parts) | When::Any(parts) => parts,
            When::Not(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Visits this condition, and then everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a When<H>)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }

    /// The hexes that this condition itself names.
    pub fn hexes(&self) -> &[H] {
        match self {
            When::Holds { hexes, .. } | When::Reaches { hexes, .. } | When::LeaderReaches { hexes, .. } => {
                hexes
            }
            _ => &[],
        }
    }

    /// The Battle that this condition itself names.
    pub fn battle(&self) -> Option<BattleId> {
        match *self {
            When::Reaches { troops: Troops::Battle(battle), .. }
            | When::LeaderReaches { battle, .. }
            | When::LeaderLost(battle)
            | When::Engaged(battle) => Some(battle),
            _ => None,
        }
    }

    fn map<T>(&self, convert: &impl Fn(&[H]) -> Vec<T>) -> When<T> {
        let each = |parts: &[When<H>]| parts.iter().map(|part| part.map(convert)).collect();
        match *self {
            When::Activations { count, side } => When::Activations { count, side },
            When::Holds { ref hexes, side, count } => When::Holds { hexes: convert(hexes), side, count },
            When::Reaches { ref hexes, troops, count } => {
                When::Reaches { hexes: convert(hexes), troops, count }
            }
            When::LeaderReaches { ref hexes, battle } => {
                When::LeaderReaches { hexes: convert(hexes), battle }
            }
            When::LeaderLost(battle) => When::LeaderLost(battle),
            When::Engaged(battle) => When::Engaged(battle),
            When::FlightPoints { side, points } => When::FlightPoints { side, points },
            When::Die(at_most) => When::Die(at_most),
            When::All(ref parts) => When::All(each(parts)),
            When::Any(ref parts) => When::Any(each(parts)),
            When::Not(ref part) => When::Not(Box::new(part.map(convert))),
        }
    }
}

impl<H> Task<H> {
    pub fn hexes(&self) -> &[H] {
        match self {
            Task::Hold(hexes) | Task::GoTo(hexes) => hexes,
            Task::Attack(_) | Task::Wait => &[],
        }
    }
}

impl<H> Default for Conditions<H> {
    fn default() -> Self {
        Conditions { victories: Vec::new(), rules: Vec::new(), orders: Vec::new(), modifiers: Vec::new() }
    }
}

impl<H> Conditions<H> {
    pub fn is_empty(&self) -> bool {
        self.victories.is_empty()
            && self.rules.is_empty()
            && self.orders.is_empty()
            && self.modifiers.is_empty()
    }

    pub fn orders_of(&self, battle: BattleId) -> &[BattleOrder<H>] {
        self.orders.iter().find(|plan| plan.0 == battle).map_or(&[], |plan| &plan.1)
    }

    /// Whether some rule could bring the Battle over to this side.
    pub fn may_join(&self, battle: BattleId, side: Side) -> bool {
        self.rules.iter().any(|rule| rule.battle == battle && rule.effect == Effect::Joins(side))
    }

    /// Every condition that is not inside another.
    pub fn roots(&self) -> impl Iterator<Item = &When<H>> {
        let victories = self.victories.iter().map(|victory| &victory.when);
        let rules = self.rules.iter().map(|rule| &rule.when);
        let orders = self.orders.iter().flat_map(|plan| &plan.1).filter_map(|order| order.until.as_ref());
        victories.chain(rules).chain(orders).chain(self.modifiers.iter().map(|modifier| &modifier.1))
    }

    /// The same conditions, with each list of hexes converted.
    pub(crate) fn map<T>(&self, convert: &impl Fn(&[H]) -> Vec<T>) -> Conditions<T> {
        let victory = |it: &Victory<H>| Victory {
            id: it.id.clone(),
            about: it.about.clone(),
            side: it.side,
            when: it.when.map(convert),
        };
        let rule = |it: &ConditionalRule<H>| ConditionalRule {
            id: it.id.clone(),
            rules: it.rules,
            battle: it.battle,
            effect: it.effect,
            when: it.when.map(convert),
        };
        let order = |it: &BattleOrder<H>| BattleOrder {
            task: match &it.task {
                Task::Hold(hexes) => Task::Hold(convert(hexes)),
                Task::GoTo(hexes) => Task::GoTo(convert(hexes)),
                Task::Attack(battle) => Task::Attack(*battle),
                Task::Wait => Task::Wait,
            },
            until: it.until.as_ref().map(|until| until.map(convert)),
        };
        Conditions {
            victories: self.victories.iter().map(victory).collect(),
            rules: self.rules.iter().map(rule).collect(),
            orders: self
                .orders
                .iter()
                .map(|(battle, plan)| (*battle, plan.iter().map(order).collect()))
                .collect(),
            modifiers: self.modifiers.iter().map(|(index, when)| (*index, when.map(convert))).collect(),
        }
    }
}
