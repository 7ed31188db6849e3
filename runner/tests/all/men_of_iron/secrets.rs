//! A bot decides the same whatever the enemy holds and whatever the dice are about to say.

use vaward_bots::men_of_iron::{Bot, NAMES, bot};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::{Change, Event, Game, LeaderChange, Observer, Player, Position, Scenario};
use vaward_engine::{BySide, Side};

use super::{battles, setup, thoroughness};

/// One side's decisions, up to the first thing that chance or the enemy has a hand in.
struct Decisions {
    side: Side,
    made: Vec<String>,
    open: bool,
    /// The enemy played a counter, which he may hold in one world alone.
    cut_short: bool,
}

impl Observer for Decisions {
    fn event(&mut self, event: &Event, _: &Position) {
        let (decision, open) = match *event {
            Event::CounterPlayed { side, .. } if side != self.side => {
                self.cut_short |= self.open;
                (None, false)
            }
            Event::Activation { .. }
            | Event::Declined { .. }
            | Event::Declared { .. }
            | Event::CounterPlayed { .. }
            | Event::Unit { change: Change::Moved { .. }, .. }
            | Event::Leader { change: LeaderChange::Moved { .. }, .. } => (Some(format!("{event:?}")), true),
            Event::Test { test: test @ vaward_engine::men_of_iron::Test::Continuation(_), .. } => {
                (Some(format!("{test:?}")), false)
            }
            Event::Fire { firer, target, .. } => (Some(format!("{firer:?} at {target:?}")), false),
            _ => (None, false),
        };
        self.made.extend(decision.filter(|_| self.open));
        self.open &= open;
    }
}

fn seat<'s>(spec: &str, scenario: &'s Scenario) -> BySide<Bot<'s>> {
    BySide::from_fn(|side| {
        let mut bot = bot(&spec.parse().unwrap(), scenario).unwrap();
        bot.player().seed(Stream::for_bot(1, 0, side));
        bot
    })
}

fn players<'a>(bots: &'a mut BySide<Bot>) -> BySide<&'a mut dyn Player> {
    BySide(bots.0.each_mut().map(|bot| -> &mut dyn Player { bot.player() }))
}

/// Plays `steps` into a game of captains, then has `spec` take the next step in two worlds that look the
/// same to it. Gives how many decisions were compared, and whether the enemy's counters differed.
fn compare(scenario: &Scenario, spec: &str, steps: u64) -> (usize, bool) {
    let (mut game, mut captains) = (Game::new(scenario), seat("captain", scenario));
    game.begin(Dice::new(1, steps), players(&mut captains), None);
    (0..steps).for_each(|_| _ = game.step(players(&mut captains), None));
    let Some(side) = game.active_side() else { return (0, false) };
    let [(one, hand), (other, other_hand)] = [2, 3].map(|seed| {
        let (mut world, mut bots) = (Game::new(scenario), seat(spec, scenario));
        world.imagine(&game.view(side), Dice::new(seed, steps));
        Side::BOTH.into_iter().for_each(|side| bots[side].player().begin(&world.view(side)));
        let hand: Vec<_> = world.view(side.enemy()).counters().collect();
        let mut decisions = Decisions { side, made: Vec::new(), open: true, cut_short: false };
        world.step(players(&mut bots), Some(&mut decisions));
        (decisions, hand)
    });
    let cuts = [&one, &other].map(|it| if it.cut_short { it.made.len() } else { usize::MAX });
    let [one, other] = [one, other].map(|it| Vec::from_iter(it.made.into_iter().take(cuts[0].min(cuts[1]))));
    assert_eq!(one, other, "{spec} in {}, step {steps}", scenario.setup().name);
    (one.len(), hand != other_hand)
}

fn check(spec: &str, scenarios: &[Scenario], steps: u64) {
    let compared =
        scenarios.iter().flat_map(|it| (0..steps * thoroughness()).map(|step| compare(it, spec, step % 40)));
    let decisions: usize = compared.filter(|&(_, differed)| differed).map(|(decisions, _)| decisions).sum();
    assert!(decisions as u64 >= steps, "only {decisions} decisions were made against different counters");
}

#[test]
fn every_bot_is_blind_to_hidden_counters_and_future_dice() {
    let scenarios: Vec<_> = battles().iter().map(|battle| Scenario::new(setup(battle)).unwrap()).collect();
    for name in NAMES {
        if seat(name, &scenarios[0])[Side::First].is_slow() {
            check(name, &scenarios[..1], 10);
        } else {
            check(name, &scenarios, 16);
        }
    }
}

#[test]
fn generals_search_is_blind_to_them_too() {
    check("general:effort=2", &[Scenario::new(setup(&super::ford())).unwrap()], 12);
}
