//! Scripted tests of every rule, played on the bundled charts with a stacked deck.

mod archery;
mod casualties;
mod courage;
mod handstrokes;
mod movement;
mod opening;
mod orders;
mod rout;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::battle::Battle;
use super::deck::{Card, Resolution};
use super::field::Point;
use super::state::Status;
use super::*;
use crate::Side::{First, Second};
use crate::dice::{Dice, Stream};
use crate::{BySide, Side};

const W: [WardId; 4] = [WardId(0), WardId(1), WardId(2), WardId(3)];
const C: [CompanyId; 4] = [CompanyId(0), CompanyId(1), CompanyId(2), CompanyId(3)];

const REGULAR: Action = Action::Approach(Approach::Regular);
const RAPID: Action = Action::Approach(Approach::Rapid);
const PIECEMEAL: Action = Action::Approach(Approach::Piecemeal);
const QUICK: Action = Action::Attack(Attack::Quick);
const STEADY: Action = Action::Attack(Attack::Steady);
const TIRED: Action = Action::Attack(Attack::Tired);
const FLIGHT: Action = Action::Shoot(Volley::Flight);
const SHEAF: Action = Action::Shoot(Volley::Sheaf);

/// The bundled charts, with some values changed.
fn charts(changes: &[(&str, i32)]) -> Charts {
    // A link to the bundled file, so that the packaged crate holds a copy.
    let text = include_str!("charts.toml");
    let file = toml::Value::Table(text.parse().unwrap());
    Charts::from_fn(|path, _| match changes.iter().find(|change| change.0 == path) {
        Some(change) => change.1,
        None => path.split('.').fold(&file, |table, key| &table[key]).as_integer().unwrap() as i32,
    })
}

/// A riding retinue with Courage 4, under a Committed, Practiced Lord rated 3 and 3.
fn company(bands: &[(Troop, u8)]) -> CompanySetup {
    let lord =
        Commander { rank: Rank::Lord, commitment: Commitment::Committed, ..Commander::captain(&charts(&[])) };
    CompanySetup {
        commander: Some(lord),
        bands: bands.iter().map(|&(troop, count)| (Contingent::RidingRetinue, troop, count)).collect(),
        ..CompanySetup::default()
    }
}

/// Eight billmen in two ranks: 24 Quick, 18 Steady and 12 Tired.
fn bills() -> CompanySetup {
    company(&[(Troop::Billmen, 8)])
}

/// One ward of `bills` a side, in lane 1 and 24 inches apart, in fair weather.
///
/// Thrust Home, which scripted players take by default, is stripped of its modifiers.
fn plain() -> Setup {
    let neutral = ["strength", "exposure", "hazard"].map(|key| format!("stances.thrust-home.{key}"));
    let mut setup = Setup {
        charts: charts(&neutral.each_ref().map(|path| (path.as_str(), 0))),
        lanes: 3,
        depth: 48,
        features: Vec::new(),
        month: 6,
        foul_weather: Some(false),
        wind_against: Some(Second),
        hosts: BySide::default(),
    };
    Side::BOTH.into_iter().for_each(|side| _ = setup.add_ward(side, 1, 12));
    setup
}

/// `plain`, with changes.
fn with(change: impl FnOnce(&mut Setup)) -> Setup {
    let mut setup = plain();
    change(&mut setup);
    setup
}

impl Setup {
    fn add_ward(&mut self, side: Side, lane: i32, at: i32) -> &mut WardSetup {
        let wards = &mut self.hosts[side].wards;
        wards.push(WardSetup {
            station: Station::ALL[wards.len()],
            lane,
            at: Some(at),
            bushment: None,
            order: None,
            stratagems: Some(Set::default()),
            guns: Vec::new(),
            companies: vec![bills()],
        });
        wards.last_mut().unwrap()
    }

    fn ward(&mut self, side: Side) -> &mut WardSetup {
        &mut self.hosts[side].wards[0]
    }

    fn arm(&mut self, side: Side, bands: &[(Troop, u8)]) {
        self.ward(side).companies[0] = company(bands);
    }

    fn lord(&mut self, side: Side) -> &mut Commander {
        self.ward(side).companies[0].commander.as_mut().unwrap()
    }

    /// Lays terrain in lane 1, measured from the first host's edge.
    fn lay(&mut self, terrain: Terrain, from: i32, to: i32) {
        self.features.push(Feature { terrain, lane: 1, side: First, from, to });
    }

    fn feud(&mut self) {
        self.lord(First).enmities.push("percy".to_owned());
        self.lord(Second).family = Some("percy".to_owned());
    }

    fn faults(self) -> Vec<String> {
        Scenario::new(self).err().into_iter().flatten().map(|fault| fault.problem).collect()
    }
}

/// What the scripted players will answer, and what they and the observer have seen.
#[derive(Default)]
struct Script {
    /// Taken if offered; otherwise the first action on offer.
    action: Option<Action>,
    formation: Option<Formation>,
    stances: BySide<Option<Stance>>,
    drives_on: bool,
    late: Option<WardId>,
    orders_offered: Set<Order>,
    stances_offered: BySide<Set<Stance>>,
    events: Vec<Event>,
}

struct Actor<'a>(&'a RefCell<Script>);

impl Observer for Actor<'_> {
    fn event(&mut self, event: Event) {
        self.0.borrow_mut().events.push(event);
    }
}

impl Player for Actor<'_> {
    fn seed(&mut self, _: Stream) {}

    fn late_ward(&mut self, _: &View, _: Set<WardId>, _: bool) -> Option<WardId> {
        self.0.borrow().late
    }

    fn order(&mut self, _: &View, _: WardId, offered: Set<Order>) -> Order {
        self.0.borrow_mut().orders_offered = offered;
        Order::GrimAdvance
    }

    fn stratagem(&mut self, _: &View, _: WardId, offered: Set<Stratagem>) -> Stratagem {
        offered.first().unwrap()
    }

    fn choice(&mut self, _: &View, offered: Set<WardId>) -> WardId {
        offered.last().unwrap()
    }

    fn action(&mut self, _: &View, _: WardId, offered: &[Action]) -> Action {
        self.0.borrow().action.filter(|it| offered.contains(it)).unwrap_or(offered[0])
    }

    fn formation(&mut self, view: &View, company: CompanyId, _: Action) -> Formation {
        self.0.borrow().formation.unwrap_or(view.state[company].formation)
    }

    fn stance(&mut self, view: &View, _: CompanyId, _: CompanyId, offered: Set<Stance>) -> Stance {
        let mut script = self.0.borrow_mut();
        script.stances_offered[view.side] = offered;
        script.stances[view.side].unwrap_or(Stance::ThrustHome)
    }

    fn drive_on(&mut self, _: &View, _: WardId, _: Trial, _: Nerve) -> bool {
        self.0.borrow().drives_on
    }
}

struct Table<'a> {
    battle: Battle<'a>,
    script: &'a RefCell<Script>,
}

impl<'a> Deref for Table<'a> {
    type Target = Battle<'a>;

    fn deref(&self) -> &Battle<'a> {
        &self.battle
    }
}

impl DerefMut for Table<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.battle
    }
}

/// Runs a test at the start of turn 1, with two of every counter. It must use up the cards that it stacks.
fn at_table<T>(setup: Setup, test: impl FnOnce(&mut Table) -> T) -> T {
    let (scenario, script) = (Scenario::new(setup).unwrap(), RefCell::default());
    let (mut game, mut actors) = (Game::new(&scenario), [(); 3].map(|()| Actor(&script)));
    let [first, second, observer] = actors.each_mut();
    let battle = game.battle(Dice::new(1, 0), BySide([first, second]), Some(observer));
    let mut table = Table { battle, script: &script };
    table.state.turn = 1;
    table.state.wards.iter_mut().for_each(|ward| ward.counters = [2; 6]);
    table.stack(&[]);
    let result = test(&mut table);
    table.stack(&[]);
    assert_eq!(*table.fault, None);
    result
}

impl Table<'_> {
    /// The next cards. `4` has Black Shield 4 and Hazard mark 1; `46` has the same shield and mark 6.
    ///
    /// A Committed commander passes any check on `6`, fails or Miscarries on `1`, and Falters on `16`.
    fn stack(&mut self, cards: &[u8]) {
        assert_eq!(self.deck.stacked.take().unwrap_or_default(), [], "cards were left undrawn");
        let rank = |card: u8| if card < 10 { card * 6 - 5 } else { card / 10 * 6 - 6 + card % 10 };
        self.deck.stacked =
            Some(cards.iter().rev().map(|&it| Card::Resolution(Resolution(rank(it)))).collect());
    }

    fn put_on_top(&mut self, card: Happenstance) {
        self.deck.stacked.as_mut().unwrap().push(Card::Happenstance(card));
    }

    fn offers(&self, ward: WardId, action: Action) -> bool {
        let mut offered = Vec::new();
        self.view(self.state[ward].side).list_actions(ward, &mut offered);
        offered.contains(&action)
    }

    /// Activates a ward, which takes a legal action and draws these cards.
    fn act(&mut self, ward: WardId, action: Action, cards: &[u8]) {
        assert!(
            self.state[ward].status == Status::Hidden || self.offers(ward, action),
            "{action:?} is not offered"
        );
        self.script.borrow_mut().action = Some(action);
        self.stack(cards);
        self.activate(ward);
    }

    /// Inches from the first host's edge.
    fn y(&self, ward: WardId) -> i32 {
        self.state[ward].point.y
    }

    fn place(&mut self, ward: WardId, y: i32) {
        self.state[ward].point.y = y;
    }

    /// Puts every ward in contact at the middle of lane 1, each host under its tactic.
    fn clash(&mut self, tactics: [Action; 2]) {
        for ward in &mut self.state.wards {
            (ward.point, ward.tactic) = (Point { x: 0, y: 24 }, tactics[ward.side.index()]);
        }
    }

    fn stances(&self, first: Stance, second: Stance) {
        self.script.borrow_mut().stances = BySide([Some(first), Some(second)]);
    }

    /// Plays the Handstrokes phase with these cards.
    fn round(&mut self, cards: &[u8]) {
        self.stack(cards);
        self.resolve_handstrokes();
    }

    /// The last round's strengths, totals and Hazard.
    fn blows(&self) -> ([i32; 2], [i32; 2], Hazard) {
        self.last(|event| match event {
            Event::Handstrokes { strengths, totals, hazard, .. } => Some((strengths.0, totals.0, hazard)),
            _ => None,
        })
    }

    fn last<T>(&self, read: impl FnMut(Event) -> Option<T>) -> T {
        self.script.borrow().events.iter().rev().copied().find_map(read).expect("no such event")
    }

    fn saw(&self, event: Event) -> bool {
        self.script.borrow().events.contains(&event)
    }

    fn sizes(&self) -> Vec<i32> {
        self.state.companies.iter().map(|company| company.size()).collect()
    }

    fn courages(&self) -> Vec<i32> {
        self.state.companies.iter().map(|company| company.courage).collect()
    }

    fn grant(&mut self, ward: WardId, stratagem: Stratagem) {
        self.state[ward].stratagems.insert(stratagem);
    }
}
