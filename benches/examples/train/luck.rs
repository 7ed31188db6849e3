//! Control variates: each roll's result less its exact expectation. They average zero whatever the players do,
//! so taking them out of a surprise leaves the choices' share of it, with far less noise.

use vaward_engine::Side;
use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::{Event, Observer, Position, Roll, Status, Test, UnitId};

/// The kinds of luck that are told apart.
#[derive(Clone, Copy)]
pub enum Kind {
    Disorder,
    Retreat,
    Retirement,
    FlightPoints,
    Elimination,
    /// Winning a Continuation or a Seizure.
    Initiative,
    /// Passing a Loss Check.
    Check,
}

pub const KINDS: usize = 7;

/// One side's luck on one roll. Good luck is positive.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// How many dice had been rolled, this one included.
    pub rolls: u32,
    pub side: Side,
    pub amounts: [f32; KINDS],
}

#[derive(Default)]
pub struct Luck(pub Vec<Stroke>);

impl Luck {
    /// `effect` gives what each face of the die does to the side.
    fn add(&mut self, position: &Position, side: Side, die: u8, effect: impl Fn(i16) -> [f32; KINDS]) {
        let mut amounts = effect(die.into());
        for face in 0..10 {
            amounts.iter_mut().zip(effect(face)).for_each(|(amount, each)| *amount -= each / 10.0);
        }
        self.0.push(Stroke { rolls: position.tally().rolls.0.iter().sum(), side, amounts });
    }

    fn add_harm(&mut self, position: &Position, id: UnitId, roll: &Roll, harm: impl Fn(i16) -> Harm) {
        let (unit, drm) = (position.unit(id), roll.total() - i16::from(roll.die));
        let points = f32::from(position.values(id).flight_points);
        let Some(side) = unit.side else { return };
        self.add(position, side, roll.die, |face| {
            let lost = |already: f32| {
                let mut amounts = only(Kind::FlightPoints, already - points);
                amounts[Kind::Elimination as usize] = already / 2.0 - 1.0;
                amounts
            };
            match (harm(face + drm), unit.status) {
                (Harm::None, _) => [0.0; KINDS],
                (_, Status::Retired) => lost(1.0),
                (Harm::Eliminated, _) => lost(0.0),
                (Harm::Retired, _) if position.standard_for(unit.battle).is_none() => lost(0.0),
                (Harm::Retired, _) => only(Kind::Retirement, -1.0),
                (Harm::Disordered, Status::InOrder) => only(Kind::Disorder, -(1.5 + points) / 3.0),
                _ => only(Kind::Retreat, -1.0),
            }
        });
    }
}

fn only(kind: Kind, amount: f32) -> [f32; KINDS] {
    let mut amounts = [0.0; KINDS];
    amounts[kind as usize] = amount;
    amounts
}

impl Observer for Luck {
    fn event(&mut self, event: &Event, position: &Position) {
        let charts = position.scenario().charts();
        match *event {
            Event::Fire { target, ref roll, .. } => {
                let unit = position.unit(target);
                self.add_harm(position, target, roll, |total| {
                    match charts.fire_result(unit.kind, unit.is_disordered(), total) {
                        FireResult::NoEffect => Harm::None,
                        FireResult::Disordered | FireResult::Unhorsed => Harm::Disordered,
                        FireResult::Retreat => Harm::DisorderedOrRetreat,
                        FireResult::Retired => Harm::Retired,
                        FireResult::Eliminated => Harm::Eliminated,
                    }
                });
            }
            Event::Shock { attackers, defender, charge, ref roll, .. } => {
                let result =
                    |total| charts.shock_result(charge, position.unit(defender).is_disordered(), total);
                self.add_harm(position, defender, roll, |total| result(total).defender);
                attackers
                    .iter()
                    .for_each(|&id| self.add_harm(position, id, roll, |total| result(total).attacker));
            }
            Event::Test { side, test, ref roll, needs, .. } => {
                let (kind, amount) = match test {
                    Test::Continuation(_) | Test::Seizure(_) | Test::Obeys(_) => (Kind::Initiative, 1.0),
                    Test::LeaderDies(battle) => {
                        (Kind::FlightPoints, -f32::from(position.leader_points(battle)))
                    }
                    Test::Hazard(..) => (Kind::Disorder, -1.5),
                    _ => return,
                };
                let drm = roll.total() - i16::from(roll.die);
                self.add(position, side, roll.die, |face| {
                    only(kind, if needs.met_by(face + drm) { amount } else { 0.0 })
                });
            }
            Event::LossCheck { side, die: Some(die), points, level, .. } => {
                let spare = i32::from(level) - i32::from(points) - i32::from(charts.switches.loss_on_tie);
                self.add(position, side, die, |face| only(Kind::Check, f32::from(i32::from(face) <= spare)));
            }
            _ => {}
        }
    }
}

/// How many regressors there are: the five kinds of harm, three measures of the initiative, and Loss Checks.
pub const REGRESSORS: usize = 9;

/// The normal equations of a least-squares fit of surprises to luck.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    products: [[f32; REGRESSORS]; REGRESSORS],
    moments: [f32; REGRESSORS],
}

impl Fit {
    pub fn add(&mut self, luck: &[f32; REGRESSORS], surprise: f32) {
        for (n, &one) in luck.iter().enumerate() {
            self.products[n].iter_mut().zip(luck).for_each(|(sum, other)| *sum += one * other);
            self.moments[n] += one * surprise;
        }
    }

    /// Forgets a little of the past, takes in another fit, and improves the coefficients by a Gauss-Seidel sweep.
    pub fn update(&mut self, other: &Fit, coefficients: &mut [f32; REGRESSORS]) {
        let sums = self.products.as_flattened_mut().iter_mut().chain(&mut self.moments);
        sums.zip(other.products.as_flattened().iter().chain(&other.moments))
            .for_each(|(sum, new)| *sum = 0.999 * *sum + new);
        for n in 0..REGRESSORS {
            let fitted: f32 =
                self.products[n].iter().zip(&*coefficients).map(|(product, it)| product * it).sum();
            coefficients[n] += (self.moments[n] - fitted) / (self.products[n][n] + 1e-3);
        }
    }
}
