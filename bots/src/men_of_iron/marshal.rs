//! `marshal`: a `captain` who plays each likely choice of activation out many times before he makes it.

use vaward_engine::dice::{Dice, Stream};
use vaward_engine::hex::{Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Game, Grant, Odds, Offer, Order, Player, Scenario, Status, UnitId, View,
};
use vaward_engine::{BySide, Side};

use super::captain::{Captain, Decision, Posture, flight_chance};
use crate::{BotSpec, SpecError};

/// The simulated orders that one unit of `effort` buys for a whole game.
const ORDERS_PER_EFFORT: i64 = 250_000;
/// A won game, in the units of [`standing`].
const WIN: i64 = 10_000;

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
    lots: Stream,
    budget: i64,
    left: i64,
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
            lots: Stream::new(0, 0, 0),
            budget,
            left: budget,
            candidates: Vec::with_capacity(256),
        })
    }

    /// Keeps the likeliest candidates, and adds bolder and warier versions of the first few that fight.
    fn shortlist(&mut self, keep: usize) {
        self.lots.shuffle(&mut self.candidates);
        self.candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.prior));
        self.candidates.truncate(keep);
        for n in 0..self.candidates.len().min(2) {
            let usual = self.candidates[n];
            if matches!(usual.decision, Decision::Free(Action::Battle(_)) | Decision::Continue(Some(_))) {
                self.candidates
                    .extend([Posture::Bold, Posture::Wary].map(|posture| Candidate { posture, ..usual }));
            }
        }
    }

    /// Sequential halving, on the same dice for every candidate. The first is `captain`'s own choice.
    fn search(&mut self, view: &View) {
        let mut rounds = self.candidates.len().next_power_of_two().ilog2() as i64;
        let mut allowance = if rounds == 0 { 0 } else { self.left / decisions_left(view) };
        self.candidates[0].total = WIN / 8;
        while self.candidates.len() > 1 && allowance > 0 {
            let stop = allowance - allowance / rounds.max(1);
            while allowance > stop {
                let seed = u64::from(self.lots.bits());
                for n in 0..self.candidates.len() {
                    let (value, work) = self.play_out(view, self.candidates[n], seed);
                    self.candidates[n].total += value;
                    (allowance, self.left) = (allowance - work, self.left - work);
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
        for (player, side) in [(&mut *own, side), (&mut *enemy, side.enemy())] {
            player.seed(Stream::for_bot(seed, 0, side));
            player.begin(&self.table.view(side));
        }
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
                return (standing(&self.table.view(side)), work(&self.table) - before + overhead);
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
    4 + to_go * (16 + view.units().len() as i64 / 5) / 100
}

/// How well a side stands, from `-WIN` to `WIN`.
fn standing(view: &View) -> i64 {
    let side = view.side();
    // Hundredths of a Flight Point: those already lost, and a share of those that shaken units stand to lose.
    let mut lost = BySide::from_fn(|side| 100 * i64::from(view.flight_points(side)));
    for (id, unit) in view.unit_ids().zip(view.units()) {
        let points = i64::from(view.values(id).flight_points);
        let pending = match unit.status {
            Status::Disordered if view.in_contact(unit) => 25 + 30 * points,
            Status::Disordered => 15 + 15 * points,
            Status::Retired => 10 + 20 * points,
            Status::Eliminated => 70,
            _ => 0,
        };
        if let Some(side) = unit.side {
            lost[side] += pending;
        }
    }
    let spare = |side: Side| {
        let die = if view.scenario().setup().sides[side].loss_check_die { 400 } else { 0 };
        (100 * i64::from(view.flight_level(side)) + 100 - die - lost[side]).max(0) + 300
    };
    let mut spare = BySide::from_fn(spare);
    if let Some((timed, left)) = view.timed_side().zip(view.clock()) {
        // The timed side lasts only until it flees or the clock runs out, whichever is sooner.
        let by_clock = i64::from(left) * i64::from(view.flight_level(timed.enemy())) * 25;
        spare[timed] = spare[timed] * by_clock / (spare[timed] + by_clock).max(1) + 1;
    }
    for ally in
        view.scenario().battle_ids().filter(|id| view.scenario().setup().battles[id.index()].side.is_none())
    {
        if let Some(side) = view.battle(ally).side {
            spare[side] += 40 * i64::from(view.battle(ally).on_map);
        }
    }
    let risk = i64::from(flight_chance(view, side.enemy()) - flight_chance(view, side)) * WIN / 40;
    ((spare[side] - spare[side.enemy()]) * WIN * 3 / 2 / (spare[side] + spare[side.enemy()]) + risk)
        .clamp(-WIN, WIN)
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
    fn seed(&mut self, mut lots: Stream) {
        self.lots = Stream::new(lots.bits().into(), lots.bits().into(), 0);
        self.captain.seed(lots);
    }

    fn begin(&mut self, view: &View) {
        self.left = self.budget;
        self.captain.begin(view);
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let (candidates, mut pass) = (&mut self.candidates, None);
        candidates.clear();
        self.captain.weigh_actions(view, |action, prior| {
            let candidate =
                Candidate { decision: Decision::Free(action), posture: Posture::Usual, prior, total: 0 };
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
            posture: Posture::Usual,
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
            posture: Posture::Usual,
            prior: 0,
            total: 0,
        }));
        self.search(view);
        self.captain.seize(view, named)
    }

    delegate! {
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
