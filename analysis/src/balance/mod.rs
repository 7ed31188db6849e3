//! The gentlest change that gives the odds that the designer wants.

mod beam;
mod evidence;
mod find;
mod headline;
mod lever;
mod narrow;
mod paste;
mod real;
mod result;
mod search;
mod space;
mod surrogate;

pub use lever::Lever;
pub use narrow::idle_levers;
pub use result::{Advice, Balance, Proposal, Tried};
use vaward_runner::Shard;
use vaward_scenarios::Fault;

use self::evidence::Evidence;
use self::real::RealGames;
use self::search::{Aim, Search};
use self::space::{Point, Space};
use crate::experiment::{LARGE_JOB, document};
use crate::players::{self, decided_share, is_rough};
use crate::stats::Rate;
use crate::stats::format::{count, counted, list};
use crate::summary::{Summary, Tally};
use crate::{Error, Plan, Result, Target, Trial, warning};

/// With fewer games in a confirmation, a search could tell nothing.
const FEWEST_GAMES: u64 = 30;
/// A scenario whose first batch leaves it in doubt gets this many in all.
const BASE_BATCHES: u64 = 3;
/// Each other bot plays a proposal for this part of a confirmation.
const PLAYERS_PART: u64 = 4;

/// What `balance` is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// The share of decided games wanted for the plan's side.
    pub target: f64,
    /// A share this near the target reaches it.
    pub tolerance: f64,
    /// The minutes that the median game must not exceed.
    pub slot: Option<f64>,
    /// The only levers to move, each `PATH` or `PATH=LOW..HIGH`. With none, all that the file allows.
    pub levers: Vec<String>,
    /// Each `PATH=COST`, for a step of that lever.
    pub costs: Vec<String>,
    /// The most to offer.
    pub proposals: usize,
}

impl Goal {
    pub fn new(target: f64) -> Goal {
        Goal {
            target,
            tolerance: Target::TOLERANCE,
            slot: None,
            levers: Vec::new(),
            costs: Vec::new(),
            proposals: 3,
        }
    }

    fn is_clearly_missed_by(&self, share: &Rate) -> bool {
        share.distance_from(self.target).0 > self.tolerance
    }

    fn is_overrun_by(&self, run: &Summary) -> bool {
        self.slot.is_some_and(|slot| run.time.all.median > slot)
    }

    /// Whether the scenario as it stands is known to need a change.
    pub(crate) fn calls_for_change(&self, run: &Summary, side: &str) -> bool {
        decided_share(run, side)
            .is_some_and(|share| self.is_clearly_missed_by(&share) || self.is_overrun_by(run))
    }
}

/// Searches all the levers at once. The plan's games are those of each confirmation, and the search plays a dozen
/// times as many.
pub fn balance(plan: &Plan, base: &Trial, goal: &Goal) -> Result<Balance> {
    let balancer = Balancer::new(plan, base, goal)?;
    let games = plan.amount.most_games() + balancer.usual_games();
    if games >= LARGE_JOB {
        let (levers, games) = (counted(balancer.levers(), "lever"), count(games.next_multiple_of(LARGE_JOB)));
        (plan.announce)(&format!(
            "Playing the battle. If it needs a change, a search of {levers} takes about {games} games."
        ));
    }
    plan.lab.expect(games);
    balancer.run(balancer.play_base()?, &[])
}

/// A question that has been checked, and is ready to play.
pub(crate) struct Balancer<'a> {
    plan: &'a Plan<'a>,
    base: &'a Trial,
    goal: &'a Goal,
    side: &'a str,
    space: Space,
    idle_lines: Vec<Fault>,
}

impl<'a> Balancer<'a> {
    pub fn new(plan: &'a Plan, base: &'a Trial, goal: &'a Goal) -> Result<Balancer<'a>> {
        if plan.lab.shard() != Shard::WHOLE {
            return Err(Error::input("this chooses its games by the results so far", "leave out --shard"));
        }
        let (side, document) = (base.side(plan.side)?, document(base)?);
        let (levers, idle_lines) = narrow::levers(document, base.layout(), &goal.levers, &goal.costs)?;
        let mut space = Space::new(levers, side);
        space.find_clashes(document);
        Ok(Balancer { plan, base, goal, side: base.layout().side_id(side), space, idle_lines })
    }

    fn levers(&self) -> u64 {
        self.space.levers.len() as u64
    }

    fn size(&self) -> u64 {
        self.plan.amount.most_games()
    }

    /// About what a search plays.
    pub fn usual_games(&self) -> u64 {
        let others = (3 * self.goal.proposals) as f64 / PLAYERS_PART as f64;
        ((Search::usual_size(self.goal.proposals) + others) * self.size() as f64) as u64
    }

    fn play_base(&self) -> Result<Summary> {
        let Balancer { plan, base, goal, .. } = *self;
        let mut tally = Tally::new(base);
        let mut play = |games| {
            plan.lab.rows(base, plan.seed, games, |row| tally.add(row))?;
            Ok(tally.summary_with(base, plan.seed, tally.playing_time(goal.slot, None)))
        };
        let first = play(0..self.size())?;
        // A first look must be clearer than the last, or luck would often change a fair battle.
        let is_clear = |share: Rate| {
            let miss = (share.rate - goal.target).abs();
            miss > goal.tolerance + 1.5 * share.error() || miss + share.error() <= 1.5 * goal.tolerance
        };
        if decided_share(&first, self.side).is_none_or(is_clear) {
            return Ok(first);
        }
        play(self.size()..BASE_BATCHES * self.size())
    }

    /// `options` holds any options that have been played alone already, on the plan's seed and no more games.
    pub fn run(&self, base: Summary, options: &[(&str, &Summary)]) -> Result<Balance> {
        let (goal, share) = (self.goal, decided_share(&base, self.side));
        let mut setup_warnings = warning::of_setup(self.plan, self.base);
        setup_warnings.extend(self.idle_lines.iter().map(Fault::portable_sentence));
        let needs_change = goal.calls_for_change(&base, self.side);
        let advice = match share {
            None => Advice::None,
            Some(_) if needs_change && self.space.moves.is_empty() => Advice::None,
            Some(share) if !needs_change && (!is_rough(share.error()) || share.error() <= goal.tolerance) => {
                Advice::Keep
            }
            Some(_) => Advice::TooFewGames,
        };
        let mut found = Balance {
            subject: self.plan.subject(self.base)?.0,
            advice,
            target: goal.target,
            tolerance: goal.tolerance,
            slot: goal.slot,
            share,
            proposals: Vec::new(),
            nearest: None,
            levers: self.space.levers.clone(),
            tried: Vec::new(),
            games: base.games,
            base,
            setup_warnings,
        };
        if needs_change && advice != Advice::None && self.size() >= FEWEST_GAMES {
            self.search(&mut found, options)?;
        }
        Ok(found)
    }

    /// What a confirmation's games can tell, if that is coarser than the tolerance.
    fn reach(&self) -> f64 {
        self.goal.tolerance.max(0.6 / (self.size() as f64).sqrt())
    }

    fn search(&self, found: &mut Balance, options: &[(&str, &Summary)]) -> Result<()> {
        let (goal, space) = (self.goal, &self.space);
        let aim = Aim { target: goal.target, reach: self.reach(), slot: goal.slot, size: self.size() };
        let mut search = Search::new(space, aim, self.plan.seed, Evidence::of(&found.base, self.side));
        for (it, run) in options.iter().filter_map(|(id, run)| Some((space.option(id)?, run))) {
            search.learn(&vec![it], Some(Evidence::of(run, self.side)));
        }
        let mut games = RealGames::new(self.plan, self.base, space, self.side, found.base.games);
        let mut points = search.run(&mut games, goal.proposals)?;
        if points.is_empty() {
            match search.last_try(&mut games)? {
                Some((point, true)) => points.push(point),
                Some((point, false)) => {
                    let run = games.confirmed.remove(&point);
                    found.nearest = run.map(|run| self.proposal(&point, run, 1, false)).transpose()?;
                }
                None => {}
            }
        }
        points.sort_by(|a, b| space.cost(a).total_cmp(&space.cost(b)));
        for (point, number) in points.iter().zip(1..) {
            let run = games.confirmed.remove(point).expect("it was confirmed");
            found.proposals.push(self.proposal(point, run, number, true)?);
        }
        let is_far = |it: &Proposal| {
            goal.is_overrun_by(&it.confirmed)
                || it.share.is_none_or(|share| goal.is_clearly_missed_by(&share))
        };
        found.advice = match &found.nearest {
            _ if !points.is_empty() => Advice::Change,
            Some(nearest) if nearest.rough && !is_far(nearest) => Advice::TooFewGames,
            _ => Advice::None,
        };
        for (point, evidence) in search.seen.iter().skip(1) {
            let (options, sets) = real::flags(self.base, space, point)?;
            found.tried.push(Tried {
                change: [options, sets].concat().join("+"),
                cost: space.cost(point),
                games: evidence.games,
                share: evidence.rate(),
                minutes: evidence.minutes(),
            });
        }
        let others = found.proposals.iter().flat_map(|it| &it.players).map(|it| it.games);
        found.games += found.tried.iter().map(|it| it.games).chain(others).sum::<u64>();
        Ok(())
    }

    fn proposal(
        &self,
        point: &Point,
        confirmed: Summary,
        number: usize,
        is_offered: bool,
    ) -> Result<Proposal> {
        let (trial, (options, set)) =
            (real::trial(self.base, &self.space, point)?, real::flags(self.base, &self.space, point)?);
        let changes: Vec<String> =
            self.space.settings(point).iter().map(|(lever, value)| lever.change_in_words(*value)).collect();
        let about = crate::names::capitalised(&list(&changes)) + ".";
        let others = if is_offered { players::others(&trial)? } else { Vec::new() };
        let share = decided_share(&confirmed, self.side);
        Ok(Proposal {
            options,
            set,
            changes,
            cost: self.space.cost(point),
            share,
            rough: self.reach() > self.goal.tolerance,
            players: players::play(self.plan, &trial, &others, self.size().div_ceil(PLAYERS_PART))?,
            toml: paste::option(document(&trial)?, &trial.case().options, number, &about),
            confirmed,
        })
    }
}
