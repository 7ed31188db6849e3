//! Adds up a game's [`Luck`], as AIVAT does for poker.

mod rolls;
mod weights;

use vaward_bots::men_of_iron::general::WinChance;
use vaward_engine::men_of_iron::{
    Action, BattleId, Event, Kind, Needs, Observer, Position, Roll, Scenario, Test, UnitId,
};
use vaward_engine::{BySide, Side};

use self::rolls::{Surprise, harm_of, surprise_of_test};
pub(super) use self::weights::logistic;
use self::weights::{Margins, WEIGHTS, Weights};
use crate::Luck;

/// The kinds of luck that are summed under every weight.
#[derive(Clone, Copy)]
enum Common {
    Disorder,
    Loss,
    /// Winning a Continuation, a Seizure or the first move.
    Initiative,
    /// The same, times how much fighting the Battle has at hand.
    InitiativeInFight,
    LossCheck,
}

const COMMON: usize = 5;

/// The kinds that have one sum each.
#[derive(Clone, Copy)]
enum Rare {
    ContinuedAttack,
    Hazard,
    Ambush,
    Arrival,
    Allies,
    Flight,
    Leader,
    /// Harm to missile units, beyond what it is to any unit.
    Missile,
}

const RARE: usize = Luck::SUMS - COMMON * WEIGHTS;
const _: () = assert!(Rare::Missile as usize + 1 == RARE);

pub(super) struct LuckObserver<'s> {
    win_chance: WinChance<'s>,
    /// `general` judges the position once in this many activations. The margins carry its estimate on in between.
    interval: u32,
    fighting_values: Vec<f32>,
    opening_correction: f32,
    correction: f32,
    weights: Weights,
    /// Whether the position has changed in a way that the weights must follow.
    stale: bool,
    common: [[f32; WEIGHTS]; COMMON],
    rare: [f32; RARE],
}

impl<'s> LuckObserver<'s> {
    pub fn new(scenario: &'s Scenario, interval: u32) -> LuckObserver<'s> {
        let (mut win_chance, start) = (WinChance::new(scenario), Position::new(scenario));
        let log_odds = BySide::from_fn(|side| win_chance.log_odds(&start, side, None));
        let opening_correction = log_odds.0.iter().sum::<f32>() / 2.0 - Margins::of(&start).log_odds();
        LuckObserver {
            fighting_values: scenario.unit_ids().map(|id| win_chance.fighting_value(id)).collect(),
            win_chance,
            interval,
            opening_correction,
            correction: opening_correction,
            weights: Weights::default(),
            stale: true,
            common: Default::default(),
            rare: Default::default(),
        }
    }

    pub fn begin(&mut self) {
        self.correction = self.opening_correction;
        self.stale = true;
        self.common = Default::default();
        self.rare = Default::default();
    }

    pub fn luck(&self) -> Luck {
        let mut sums = [0.0; Luck::SUMS];
        let (common, rare) = sums.split_at_mut(COMMON * WEIGHTS);
        common.copy_from_slice(self.common.as_flattened());
        rare.copy_from_slice(&self.rare);
        Luck::new(sums)
    }

    /// A roll is shown before its consequences, so the position does not yet depend on the die.
    #[inline]
    fn weights(&mut self, position: &Position) -> &Weights {
        if std::mem::take(&mut self.stale) {
            self.weights = Weights::new(position, self.correction);
        }
        &self.weights
    }

    /// `amount` is above zero if it is good for the side.
    #[inline]
    fn add(&mut self, position: &Position, side: Side, kind: Common, amount: f32) {
        let weights = self.weights(position).of[side];
        for (sum, weight) in self.common[kind as usize].iter_mut().zip(weights) {
            *sum += weight * amount;
        }
    }

    fn add_rare(&mut self, position: &Position, side: Side, kind: Rare, amount: f32) {
        let amount = amount * self.weights(position).only;
        self.rare[kind as usize] += if side == Side::First { amount } else { -amount };
    }

    fn add_harm(&mut self, position: &Position, id: UnitId, surprise: &Surprise, in_shock: bool) {
        let unit = position.unit(id);
        let Some(side) = unit.side else { return };
        let cost = surprise.cost(position, id, self.fighting_values[id.index()], in_shock);
        self.add(position, side, Common::Disorder, -cost.disorder);
        self.add(position, side, Common::Loss, -cost.loss);
        if unit.kind.is_missile() {
            self.add_rare(position, side, Rare::Missile, -cost.disorder - cost.loss);
        }
    }

    fn add_test(&mut self, position: &Position, side: Side, test: Test, surprise: f32) {
        let kind = match test {
            Test::Continuation(battle) | Test::Seizure(battle) | Test::Obeys(battle) => {
                self.add(position, side, Common::Initiative, surprise);
                return self.add(
                    position,
                    side,
                    Common::InitiativeInFight,
                    surprise * fighting(position, battle),
                );
            }
            Test::LeaderDies(battle) => {
                let cost = f32::from(position.leader_points(battle)) + 1.0;
                self.add(position, side, Common::Loss, -surprise * cost);
                Rare::Leader
            }
            Test::Hazard(..) => Rare::Hazard,
            Test::Ambush(_) => Rare::Ambush,
            Test::Arrives(_) => Rare::Arrival,
            Test::AlliesJoin => Rare::Allies,
            Test::Flees(_) => Rare::Flight,
            _ => return,
        };
        self.add_rare(position, side, kind, surprise);
    }

    #[inline(never)]
    fn judge(&mut self, position: &Position, side: Side, action: Action) {
        let battle = if let Action::Battle(battle) = action { Some(battle) } else { None };
        self.correction = self.win_chance.log_odds(position, side, battle) - Margins::of(position).log_odds();
    }
}

impl Observer for LuckObserver<'_> {
    fn ignores_units(&self) -> bool {
        true
    }

    fn event(&mut self, event: &Event, position: &Position) {
        let charts = position.scenario().charts();
        match *event {
            Event::Activation { side, action, .. } => {
                let activations: u32 = position.tally().activations.0.iter().sum();
                if action != Action::Pass && activations.is_multiple_of(self.interval) {
                    self.judge(position, side, action);
                }
                self.stale = true;
            }
            Event::FlightPoints { .. } | Event::FlightLevel { .. } | Event::Clock { .. } => self.stale = true,
            Event::Fire { firer, target, ref roll, .. } => {
                // A gun that bursts on a 0 shows no shot, so only the other faces can be counted on to be seen.
                let (lowest, unit) =
                    (u8::from(position.unit(firer).kind == Kind::Artillery), position.unit(target));
                if roll.die >= lowest {
                    let harm = |total| harm_of(charts.fire_result(unit.kind, unit.is_disordered(), total));
                    self.add_harm(position, target, &Surprise::of(roll, lowest, harm), false);
                }
            }
            Event::Shock { attackers, defender, charge, ref roll, .. } => {
                let disordered = position.unit(defender).is_disordered();
                let result = |total| charts.shock_result(charge, disordered, total);
                self.add_harm(
                    position,
                    defender,
                    &Surprise::of(roll, 0, |total| result(total).defender),
                    true,
                );
                let surprise = Surprise::of(roll, 0, |total| result(total).attacker);
                attackers.iter().for_each(|&id| self.add_harm(position, id, &surprise, true));
                if let Some(side) = position.unit(defender).side {
                    let drm = roll.drm();
                    let continues = |die: i16| f32::from(result(die + drm).continues);
                    let surprise = continues(roll.die.into()) - (0..10).map(continues).sum::<f32>() / 10.0;
                    self.add_rare(position, side.enemy(), Rare::ContinuedAttack, surprise);
                }
            }
            Event::Test { side, test, ref roll, needs, .. } => {
                self.add_test(position, side, test, surprise_of_test(roll, needs));
            }
            Event::LossCheck { side, die: Some(die), points, level, .. } => {
                let spare = i32::from(level) - i32::from(points) - i32::from(charts.switches.loss_on_tie);
                if (0..9).contains(&spare) {
                    let surprise = surprise_of_test(&Roll { die, drms: &[] }, Needs::AtMost(spare as i16));
                    self.add(position, side, Common::LossCheck, surprise);
                }
            }
            Event::FirstMoveRoll { side, roll } => {
                self.add(position, side, Common::Initiative, (f32::from(roll.die) - 4.5) / 10.0);
            }
            _ => {}
        }
    }
}

/// A rough measure of what a Battle would do with an activation.
fn fighting(position: &Position, battle: BattleId) -> f32 {
    let (mut units, mut engaged) = (0_u16, 0_u16);
    for unit in position.scenario().units_of(battle).map(|id| position.unit(id)).filter(|unit| unit.can_act())
    {
        units += 1;
        engaged += u16::from(position.in_contact(unit));
    }
    let under_way = if position.quiet() < 3 { f32::from(units).sqrt() / 2.0 } else { 0.0 };
    f32::from(engaged).sqrt() + under_way
}
