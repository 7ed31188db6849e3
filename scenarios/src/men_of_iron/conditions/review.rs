//! Conditions that can never hold, or hold already. A warning is given only where that is certain.

use std::collections::HashSet;

use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::conditions::{Effect, Troops, When};
use vaward_engine::men_of_iron::setup::{Additions, Mechanism, Special};
use vaward_engine::men_of_iron::{BattleId, Kind, Setup};

use super::Use;
use crate::Field;
use crate::men_of_iron::warnings::most_flight_points;

type Condition = When<HexNumber>;

/// Why a condition can never come out as it is wanted to.
struct Obstacle {
    /// The way down to the part at fault.
    path: Vec<usize>,
    reason: String,
    help: &'static str,
}

pub(super) struct Review<'r> {
    setup: &'r Setup,
    additions: &'r Additions,
    /// For each Battle, whether it can ever be on the map.
    arrives: Vec<bool>,
}

impl<'r> Review<'r> {
    pub fn new(setup: &'r Setup, additions: &'r Additions) -> Review<'r> {
        let mut review = Review { setup, additions, arrives: vec![true; setup.battles.len()] };
        let entering = || additions.conditions.rules.iter().filter(|rule| rule.effect == Effect::Enters);
        entering().for_each(|rule| review.arrives[rule.battle.index()] = false);
        // One Battle's arrival may be what lets another's condition hold.
        while let Some(rule) = entering()
            .find(|rule| !review.arrives[rule.battle.index()] && review.obstacle(&rule.when, true).is_none())
        {
            review.arrives[rule.battle.index()] = true;
        }
        review
    }

    pub fn condition(&self, used: Use, field: &Field, when: &Condition) {
        if self.warn_of_dead_parts(field, when) {
            return;
        }
        if used == Use::While {
            if self.obstacle(when, false).is_some() && self.at_start(when) == Some(true) {
                field.warn(
                    "this holds at the start, and can never stop holding",
                    "remove the `while`, or change it",
                );
            }
        } else if self.at_start(when) == Some(true) {
            let result = match used {
                Use::Victory(_) => "the first activation may end the game",
                Use::Until => "the order is passed over",
                _ => "the rule takes effect at once",
            };
            let help = "ask for more, or add a count: { all = [{ activations = 10 }, { … }] }";
            field.warn(format!("this already holds at the start, so {result}"), help);
        } else if let Use::Victory(index) = used {
            let victories = self.additions.conditions.victories.iter().enumerate();
            let mut sooner = victories.filter(|&(other, victory)| match victory.when {
                When::Activations { count, side } if other > index => {
                    implies(when, &When::Activations { count: count + 1, side })
                }
                _ => other < index && implies(when, &victory.when),
            });
            if let Some((_, victory)) = sooner.next() {
                let message = format!("this can never decide a game: `{}` always ends it first", victory.id);
                field.warn(
                    message,
                    "change one of the two; of conditions that hold together, the first listed wins",
                );
            }
        }
    }

    /// Warns of a condition that can never hold, or else of any such choice of an `any` within it.
    fn warn_of_dead_parts(&self, field: &Field, when: &Condition) -> bool {
        if let Some(obstacle) = self.obstacle(when, true) {
            let (mut field, mut part) = (field.clone(), when);
            for index in obstacle.path {
                field = part_fields(&field, part).swap_remove(index);
                part = &part.parts()[index];
            }
            field.warn(format!("this can never hold: {}", obstacle.reason), obstacle.help);
            return true;
        }
        if !matches!(when, When::Not(_)) {
            for (field, part) in part_fields(field, when).iter().zip(when.parts()) {
                self.warn_of_dead_parts(field, part);
            }
        }
        false
    }

    pub fn attack(&self, field: &Field, battle: BattleId, target: BattleId) {
        let own = self.setup.battles[battle.index()].side;
        // Orders lapse when a Battle changes sides, so only a neutral one can attack from either.
        let mut sides = Side::BOTH.into_iter().filter(|&side| own.is_none_or(|own| own == side));
        if battle == target || !sides.any(|side| self.may_be_on(target, side.enemy())) {
            let name = &self.setup.battles[target.index()].id;
            field.fault(format!("`{name}` is never this Battle's enemy"), "name a Battle of the other side");
        }
    }

    fn may_be_on(&self, battle: BattleId, side: Side) -> bool {
        let own = self.setup.battles[battle.index()].side;
        let has_cup =
            |special: &Special| matches!(&special.mechanism, Mechanism::AllyCup(cup) if cup.side == side);
        own == Some(side)
            || self.additions.conditions.may_join(battle, side)
            || own.is_none() && self.setup.specials.iter().any(has_cup)
    }

    fn battles(&self) -> impl Iterator<Item = BattleId> + use<> {
        (0..self.setup.battles.len() as u8).map(BattleId)
    }

    fn obstacle(&self, when: &Condition, wanted: bool) -> Option<Obstacle> {
        let here = |reason: String, help| Some(Obstacle { path: Vec::new(), reason, help });
        match when {
            When::Not(part) => {
                let inner = self.obstacle(part, !wanted)?;
                here(format!("what it denies always holds, as {}", inner.reason), inner.help)
            }
            When::All(parts) | When::Any(parts) => {
                let mut obstacles = parts.iter().map(|part| self.obstacle(part, wanted));
                if matches!(when, When::All(_)) != wanted {
                    return obstacles
                        .all(|it| it.is_some())
                        .then(|| self.obstacle(&parts[0], wanted))?
                        .map(|it| it.within(0));
                }
                let first = obstacles.enumerate().find_map(|(index, it)| Some(it?.within(index)));
                first.or_else(|| match wanted && contradict(parts) {
                    true => here("its parts contradict each other".to_owned(), "change one of them"),
                    false => None,
                })
            }
            _ if wanted => self.why_never(when).and_then(|(reason, help)| here(reason, help)),
            When::Die(9) => here("a die is never over 9".to_owned(), "lower the number"),
            When::Activations { count: 0, .. } | When::FlightPoints { points: 0, .. } => {
                here("no count is under 0".to_owned(), "raise the number")
            }
            _ => None,
        }
    }

    /// Why a condition that has no parts can never hold, and what to do about it.
    fn why_never(&self, when: &Condition) -> Option<(String, &'static str)> {
        if let Some(id) = when.battle() {
            let battle = &self.setup.battles[id.index()];
            if !self.arrives[id.index()] {
                return Some((
                    format!("`{}` never comes onto the map", battle.id),
                    "change the `when` that it waits for",
                ));
            }
            let fights = matches!(when, When::Engaged(_) | When::LeaderLost(_));
            if fights && !Side::BOTH.into_iter().any(|side| self.may_be_on(id, side)) {
                return Some((format!("`{}` stays neutral", battle.id), "add a rule that brings it over"));
            }
        }
        match *when {
            When::Engaged(id) if self.setup.battles[id.index()].units.is_empty() => {
                Some((format!("`{}` has no units", self.setup.battles[id.index()].id), "name another Battle"))
            }
            When::FlightPoints { side, points } => {
                let most = most_flight_points(self.setup, self.additions, side);
                let id = &self.setup.sides[side].id;
                let leaders_return = self.setup.charts.victory.replacement > 0;
                let reason = format!("the whole army of `{id}` is worth {most} Flight Points");
                // Replacement leaders can die again and again, so leave room for them.
                (u32::from(points) > most + if leaders_return { self.setup.battles.len() as u32 } else { 0 })
                    .then_some((reason, "lower the number"))
            }
            When::Holds { ref hexes, side, count } => {
                self.lacks_ground(hexes, &self.kinds(Troops::Side(side)), count)
            }
            When::LeaderReaches { ref hexes, .. } => {
                self.lacks_ground(hexes, &[Kind::Infantry, Kind::Cavalry], 1)
            }
            When::Reaches { ref hexes, troops, count } => {
                let kinds = self.kinds(troops);
                if kinds.len() < count.into() {
                    return Some((
                        format!("the count is {count}, but the units come to {}", kinds.len()),
                        "lower the count",
                    ));
                }
                self.lacks_ground(hexes, &kinds, count)
            }
            _ => None,
        }
    }

    /// The type of each unit that could be among these troops.
    fn kinds(&self, troops: Troops) -> Vec<Kind> {
        let battles = self.battles().filter(|&id| match troops {
            Troops::Battle(battle) => battle == id,
            Troops::Side(side) => self.may_be_on(id, side),
        });
        battles.flat_map(|id| &self.setup.battles[id.index()].units).map(|unit| unit.kind).collect()
    }

    fn lacks_ground(
        &self,
        hexes: &[HexNumber],
        kinds: &[Kind],
        count: u16,
    ) -> Option<(String, &'static str)> {
        let mut kinds: HashSet<Kind> = kinds.iter().copied().collect();
        if kinds.iter().any(|kind| kind.is_men_at_arms()) {
            kinds.extend([Kind::MountedMenAtArms, Kind::DismountedMenAtArms]);
        }
        let is_open =
            |hex: &&HexNumber| kinds.iter().any(|&kind| self.setup.has_footing(self.additions, kind, **hex));
        let open = hexes.iter().filter(is_open).take(count.into()).count();
        let reason = format!("it needs {count} of these hexes, and the terrain leaves {open} open");
        (open < count.into()).then_some((reason, "choose other hexes, or give a lower `count`"))
    }

    /// `None` if it depends on a die, or on how a zone is filled.
    fn at_start(&self, when: &Condition) -> Option<bool> {
        let combined = |parts: &[Condition], decisive: bool| {
            let results: Vec<_> = parts.iter().map(|part| self.at_start(part)).collect();
            if results.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!results.contains(&None)).then_some(!decisive)
            }
        };
        match *when {
            When::Activations { count, .. } => Some(count == 0),
            When::Holds { ref hexes, side, count } => self.start_within(hexes, Troops::Side(side), count),
            When::Reaches { ref hexes, troops, count } => self.start_within(hexes, troops, count),
            When::LeaderReaches { ref hexes, battle } => {
                let leader = self.setup.battles[battle.index()].leader.as_ref();
                Some(leader.and_then(|leader| leader.hex).is_some_and(|hex| hexes.contains(&hex)))
            }
            When::LeaderLost(_) | When::Engaged(_) => Some(false),
            When::FlightPoints { side, points } => Some(self.additions.start.flight_points[side] >= points),
            When::Die(at_most) => (at_most == 9).then_some(true),
            When::All(ref parts) => combined(parts, false),
            When::Any(ref parts) => combined(parts, true),
            When::Not(ref part) => self.at_start(part).map(|holds| !holds),
        }
    }

    /// Whether `count` of these troops start in these hexes.
    fn start_within(&self, hexes: &[HexNumber], troops: Troops, count: u16) -> Option<bool> {
        let (start, hexes): (_, HashSet<_>) = (&self.additions.start, hexes.iter().collect());
        let (mut surely, mut perhaps) = (0, 0);
        for (id, battle) in self.battles().zip(&self.setup.battles) {
            if troops != Troops::Battle(id) && battle.side.map(Troops::Side) != Some(troops) {
                continue;
            }
            for (index, unit) in
                battle.units.iter().enumerate().filter(|unit| !start.retired.contains(&(id, unit.0)))
            {
                let places = start.zone_of(id, index).map_or(unit.hex.as_slice(), |zone| &zone.hexes);
                let inside = places.iter().filter(|hex| hexes.contains(hex)).count();
                surely += u16::from(inside > 0 && inside == places.len());
                perhaps += u16::from(inside > 0);
            }
        }
        if surely >= count { Some(true) } else { (perhaps < count).then_some(false) }
    }
}

impl Obstacle {
    fn within(mut self, index: usize) -> Obstacle {
        self.path.insert(0, index);
        self
    }
}

/// Where each of a condition's parts is written.
fn part_fields<'a>(field: &Field<'a>, when: &Condition) -> Vec<Field<'a>> {
    match when {
        When::All(_) => field.get("all").items(),
        When::Any(_) => field.get("any").items(),
        When::Not(_) => vec![field.get("not")],
        _ => Vec::new(),
    }
}

/// Whether some two of these cannot hold together.
fn contradict(parts: &[Condition]) -> bool {
    let excludes = |one: &Condition, other: &Condition| match (one, other) {
        (_, When::Not(denied)) => implies(one, denied),
        (When::LeaderLost(dead), When::LeaderReaches { battle, .. }) => dead == battle,
        (When::Holds { hexes, side, count }, When::Holds { hexes: same, side: enemy, count: more }) => {
            hexes == same && side != enemy && usize::from(count + more) > hexes.len()
        }
        _ => false,
    };
    parts.iter().any(|one| parts.iter().any(|other| excludes(one, other)))
}

/// Whether `other` is sure to hold whenever `one` does.
fn implies(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (_, When::All(parts)) => parts.iter().all(|part| implies(one, part)),
        (When::Any(parts), _) => parts.iter().all(|part| implies(part, other)),
        (When::All(parts), _) if parts.iter().any(|part| implies(part, other)) => true,
        (_, When::Any(parts)) => parts.iter().any(|part| implies(one, part)),
        (When::Not(one), When::Not(other)) => implies(other, one),
        (When::Activations { count, side }, When::Activations { count: fewer, side: whose }) => {
            count >= fewer && (whose.is_none() || whose == side)
        }
        (When::FlightPoints { side, points }, When::FlightPoints { side: whose, points: fewer }) => {
            side == whose && points >= fewer
        }
        // Two dice are two rolls.
        (When::Die(_), _) => false,
        _ => one == other,
    }
}
