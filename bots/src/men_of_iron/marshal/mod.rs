//! `marshal`: a `captain` who plays each likely choice of activation out many times before he makes it.

mod evaluate;

use vaward_engine::dice::{Dice, Stream};
use vaward_engine::hex::{Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Game, Grant, Odds, Offer, Order, Player, Scenario, UnitId, View,
};
use vaward_engine::{BySide, Side};

use super::captain::{Captain, Decision, Posture};
use crate::{BotSpec, SpecError};
use evaluate::{WIN, evaluate};

/// The simulated orders that one unit of `effort` buys for a whole game.
const ORDERS_PER_EFFORT: i64 = 300_000;
/// How many playouts each candidate should get, on average.
const PLAYOUTS_EACH: i64 = 24;
const MAX_CANDIDATES: i64 = 128;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    decision: Decision,
    posture: Posture,
    /// What `captain` thinks of it.
    prior: i32,
    total: i64,
}

pub(super) struct Marshal<'s> {
    captain: Captain<'s>,
    /// The players of its imagined games.
    staff: BySide<Captain<'s>>,
    table: Game<'s>,
    rng: Stream,
    budget: i64,
    left: i64,
    /// The work in a recent playout.
    playout_cost: i64,
    candidates: Vec<Candidate>,
}

impl<'s> Marshal<'s> {
    pub fn new(spec: &BotSpec, scenario: &'s Scenario) -> Result<Marshal<'s>, SpecError> {
        let own = || Captain::new(spec, &["effort"], scenario);
        let budget = spec.number("effort", 1..=1000)?.unwrap_or(1) * ORDERS_PER_EFFORT;
        Ok(Marshal {
            captain: own()?,
            // The first stands in for the marshal himself, and the second for his enemy.
            staff: BySide([own()?, Captain::new(&BotSpec::named("captain"), &[], scenario)?]),
            table: Game::new(scenario),
            rng: Stream::new(0, 0, 0),
            budget,
            left: budget,
            playout_cost: 1,
            candidates: Vec::with_capacity(256),
        })
    }

    /// Keeps the likeliest candidates, best first.
    fn shortlist(&mut self, keep: usize) {
        self.rng.shuffle(&mut self.candidates);
        self.candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.prior));
        self.candidates.truncate(keep);
    }

    /// Adds other ways of carrying out the activations, as many as the allowance can judge.
    fn vary(&mut self, allowance: i64) {
        let (usual, wanted) =
            (self.candidates.len(), (allowance / (self.playout_cost * PLAYOUTS_EACH)).min(MAX_CANDIDATES));
        for _ in usual as i64..wanted {
            // The better of two, so that likelier choices get more variations.
            let moves = |it: &&Candidate| {
                matches!(
                    it.decision,
                    Decision::Free(Action::Battle(_) | Action::Army)
                        | Decision::Continue(Some(_))
                        | Decision::Seize(Some(_))
                )
            };
            let [one, other] =
                [(); 2].map(|()| self.rng.pick(self.candidates[..usual].iter().filter(moves)).copied());
            let Some(base) = [one, other].into_iter().flatten().max_by_key(|it| it.prior) else { return };
            self.candidates.push(Candidate { posture: Posture::draw(&mut self.rng), ..base });
        }
    }

    /// Sequential halving, on the same dice for every candidate. The first is `captain`'s own choice.
    fn search(&mut self, view: &View) {
        let mut allowance = self.left / decisions_left(view);
        self.vary(allowance);
        let mut rounds = i64::from(self.candidates.len().next_power_of_two().ilog2());
        // A few playouts are a poor guide, so they must show a clear gain to overrule the captain.
        let best = i64::from(self.candidates[0].prior).max(1);
        for it in &mut self.candidates {
            it.total = WIN * i64::from(it.prior).clamp(0, best) / best
                - if it.posture == Posture::default() { 0 } else { WIN / 8 };
        }
        while self.candidates.len() > 1 && allowance > 0 {
            let stop = allowance - allowance / rounds.max(1);
            while allowance > stop {
                let seed = u64::from(self.rng.bits());
                for n in 0..self.candidates.len() {
                    let (value, work) = self.play_out(view, self.candidates[n], seed);
                    self.candidates[n].total += value;
                    (allowance, self.left) = (allowance - work, self.left - work);
                    self.playout_cost = (self.playout_cost * 7 + work) / 8 + 1;
                }
            }
            self.candidates
                .sort_unstable_by_key(|candidate| std::cmp::Reverse((candidate.total, candidate.prior)));
            self.candidates.truncate(self.candidates.len().div_ceil(2));
            rounds -= 1;
        }
        (self.captain.decided, self.captain.posture) =
            (Some(self.candidates[0].decision), self.candidates[0].posture);
    }

    /// Plays a candidate and a few activations after it. Gives how the side then stands, and the work done.
    fn play_out(&mut self, view: &View, candidate: Candidate, seed: u64) -> (i64, i64) {
        let side = view.side();
        self.table.imagine(view, Dice::new(seed, 0));
        let BySide([own, enemy]) = &mut self.staff;
        own.seed(Stream::for_bot(seed, 0, side));
        own.follow(&self.captain);
        enemy.seed(Stream::for_bot(seed, 0, side.enemy()));
        enemy.begin(&self.table.view(side.enemy()));
        (own.decided, own.posture) = (Some(candidate.decision), candidate.posture);
        let work = |game: &Game| {
            game.tally()
                .orders
                .0
                .iter()
                .chain(&game.tally().activations.0)
                .map(|&n| i64::from(n))
                .sum::<i64>()
        };
        let (before, mut handovers, mut active) = (work(&self.table), 0, self.table.active_side());
        // Setting up costs about an order for every eight units.
        let overhead = view.units().len() as i64 / 8 + 1;
        loop {
            let players: [&mut dyn Player; 2] = if side == Side::First { [own, enemy] } else { [enemy, own] };
            if let Some(outcome) = self.table.step(BySide(players), None) {
                let value = outcome.winner.map_or(0, |winner| if winner == side { WIN } else { -WIN });
                return (value, work(&self.table) - before + overhead);
            }
            handovers += i32::from(std::mem::replace(&mut active, self.table.active_side()) != active);
            // Stopping only as its own turn comes round gives every candidate the same number of turns.
            if handovers >= HORIZON && active == Some(side) {
                return (evaluate(&self.table.view(side)), work(&self.table) - before + overhead);
            }
        }
    }
}

/// How many times the initiative changes hands in a playout.
const HORIZON: i32 = 4;

/// A guess at how many more choices a side will have, from how far the game has gone.
fn decisions_left(view: &View) -> i64 {
    let gone =
        |side: Side| i64::from(view.flight_points(side)) * 100 / i64::from(view.flight_level(side).max(1));
    let to_go = (100 - gone(Side::First).max(gone(Side::Second))).max(10);
    2 + to_go * (8 + view.units().len() as i64 / 6) / 100
}

/// Passes the questions of an activation to the `captain` within.
macro_rules! delegate {
    ($($question:ident($($name:ident: $type:ty),*) $(-> $answer:ty)?;)*) => {
        $(fn $question(&mut self, view: &View, $($name: $type),*) $(-> $answer)? {
            self.captain.$question(view, $($name),*)
        })*
    };
}

impl Player for Marshal<'_> {
    fn seed(&mut self, mut rng: Stream) {
        self.rng = Stream::new(rng.bits().into(), rng.bits().into(), 0);
        self.captain.seed(rng);
    }

    fn begin(&mut self, view: &View) {
        (self.left, self.playout_cost) = (self.budget, view.units().len() as i64 + 10);
        self.captain.begin(view);
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let (candidates, mut pass) = (&mut self.candidates, None);
        candidates.clear();
        self.captain.weigh_actions(view, |action, prior| {
            let candidate =
                Candidate { decision: Decision::Free(action), posture: Posture::default(), prior, total: 0 };
            candidates.push(candidate);
            pass = Some(candidate).filter(|_| action == Action::Pass && prior > 0).or(pass);
        });
        self.shortlist(4);
        // A Pass that moves the clock is always worth a thought; any other, only if there is nothing else.
        let first = self.candidates[0].decision;
        self.candidates.retain(|it| it.decision != Decision::Free(Action::Pass) || it.decision == first);
        self.candidates.extend(pass.filter(|pass| pass.decision != first));
        self.search(view);
        self.captain.free_activation(view)
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        let candidates = &mut self.candidates;
        let candidate = |battle, prior| Candidate {
            decision: Decision::Continue(battle),
            posture: Posture::default(),
            prior,
            total: 0,
        };
        candidates.clear();
        self.captain
            .weigh_continuations(view, |battle, prior| candidates.push(candidate(Some(battle), prior)));
        candidates.push(candidate(None, 1));
        self.shortlist(3);
        self.search(view);
        self.captain.continuation(view)
    }

    fn seize(&mut self, view: &View, named: BattleId) -> Option<(Counter, BattleId)> {
        let (counter, battle, _) = self.captain.weigh_seizure(view, named)?;
        let usual = self.captain.seize(view, named);
        let options = if usual.is_some() { [usual, None] } else { [None, Some((counter, battle))] };
        self.candidates.clear();
        self.candidates.extend(options.map(|it| Candidate {
            decision: Decision::Seize(it),
            posture: Posture::default(),
            prior: if it == usual { 2 } else { 1 },
            total: 0,
        }));
        self.search(view);
        self.captain.seize(view, named)
    }

    delegate! {
        catch_up();
        order(offer: &mut Offer) -> Order;
        declare(units: &[UnitId], attacks: &mut Vec<Attack>);
        place_standard(battle: BattleId) -> Option<Hex>;
        place_caltrop(real: bool) -> Option<Hex>;
        place_netting() -> Option<(Hex, Direction)>;
        deploy_mounted(unit: UnitId) -> bool;
        negate(named: BattleId, opportunity: Counter) -> bool;
        battle_cry(battle: BattleId) -> Option<UnitId>;
        unsteady_troops(battle: BattleId) -> Option<UnitId>;
        breach(rolls: &[Odds]) -> Option<UnitId>;
        activated(battle: Option<BattleId>, grant: Grant, units: &mut Vec<UnitId>);
        drop_pavise(unit: UnitId) -> bool;
        entry_hex(unit: UnitId, open: &[Hex]) -> Option<Hex>;
        target(firer: UnitId) -> Option<UnitId>;
        move_leader(battle: BattleId) -> Option<Hex>;
        counter_charge(unit: UnitId, attacks: &[Attack]) -> Option<UnitId>;
        charge_firer(unit: UnitId, firer: UnitId) -> bool;
        retreats(unit: UnitId) -> bool;
        face(unit: UnitId) -> Facing;
        spring_ambush(battle: BattleId) -> bool;
        turncoat(battle: BattleId) -> Option<UnitId>;
        play_drawn(number: u8) -> bool;
        activate_ally(allies: &[BattleId]) -> Option<BattleId>;
    }
}
