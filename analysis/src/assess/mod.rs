//! All that a designer should know of one battle: the other experiments, each at a size that suits the whole.

mod effort;
mod headline;
mod result;
mod rows;

use std::time::Instant;

pub use effort::Effort;
pub(crate) use effort::Sizes;
use indexmap::IndexMap;
pub use result::Assessment;
use vaward_runner::{BotSpec, tweaks};

use crate::balance::{Balancer, Goal};
use crate::compare::{Comparison, Design, compare};
use crate::experiment::{LARGE_JOB, document};
use crate::ladder::{self, Exploit, Schedule};
use crate::sample::Sample;
use crate::sensitivity::{Estimate, Sensitivity, games_drawn, sensitivity};
use crate::stats::format::count;
use crate::summary::{Summary, Tally};
use crate::{Amount, FORMAT, Plan, Result, Target, Trial, players};

/// Games that the search for an exploit plays in each seat to see which tricks change anything.
const EXPLOIT_SCREEN: u64 = 500;

/// Assesses a trial, and gives some of its games to show. The plan's games are those of the main run, and the whole
/// plays about fifteen times as many.
pub fn assess(plan: &Plan, base: &Trial, goal: &Goal) -> Result<(Assessment, Sample)> {
    let (sizes, document) = (Sizes(plan.amount.most_games()), document(base)?);
    let part = |games| Plan { amount: Amount::Games(games), is_part: true, ..*plan };
    let (confirming, goal) =
        (part(sizes.confirmation()), Goal { proposals: sizes.proposals(), ..goal.clone() });
    let balancer = Balancer::new(&confirming, base, &goal)?;
    let side = base.layout().side_id(base.side(plan.side)?);
    let others = players::others(base)?;
    let options = addable_options(base)?;
    let searched = searchable_bot(base).zip(sizes.exploits());
    let (study, draw_games) = sizes.assumptions();

    let mut stages = Stages {
        plan,
        left: vec![
            sizes.0 + Sample::size(sizes.0),
            others.len() as u64 * sizes.each_bot(),
            if options > 0 { (options + 1) * sizes.each_option() } else { 0 },
            balancer.usual_games(),
            searched.as_ref().map_or(0, |(_, (budget, games))| 2 * (EXPLOIT_SCREEN + budget) + 3 * games),
            games_drawn(base, &study, draw_games),
        ],
    };
    plan.lab.enter(base, plan.seed)?;
    stages.announce(base)?;

    stages.begin("Playing the battle as it stands.");
    let (run, tally, wins) = play(plan, base, &goal)?;
    let mut sample = match Sample::of_tally(plan.lab.runner(), base, plan.seed, 0, &tally, &run) {
        Err(error) if error.is_interruption() => return Err(error),
        // An outside program's games cannot be watched, and the rest of the page can do without them.
        watched => watched.unwrap_or_default(),
    };

    stages.begin("Playing it with other bots.");
    let mut players = players::play(plan, base, &others, sizes.each_bot())?;
    let general = BotSpec::named("general");
    if let Some(games) = sizes.searching_bot().filter(|_| players::on_both_sides(base) == Some(general)) {
        players.extend(players::play(plan, base, &["general:effort=2".parse()?], games)?);
    }

    stages.begin("Playing each option.");
    let options =
        (options > 0).then(|| each_option(&part(sizes.each_option()), base, goal.target)).transpose()?;

    let needs_change = goal.calls_for_change(&run, side);
    stages.begin(if needs_change { "Searching for the gentlest change." } else { "" });
    let variants = options.iter().flat_map(|options| &options.variants);
    let alone: Vec<_> = variants.filter_map(|it| Some((it.name.rsplit('+').next()?, &it.run))).collect();
    let balance = balancer.run(run.clone(), &alone)?;

    stages.begin("Searching for exploits.");
    let exploits =
        searched.map(|(bot, (budget, games))| exploits(&part(games), base, bot, budget)).transpose()?;

    stages.begin("Redrawing the assumed values.");
    let assumptions = assumptions(&part(draw_games), base, &run, sizes)?;

    let assessment = Assessment {
        format: FORMAT,
        run,
        wins,
        players,
        assumptions,
        options,
        balance: Some(balance),
        exploits: exploits.unwrap_or_default(),
        fighting: sample.fighting.take(),
        notes: document.notes().to_vec(),
    };
    Ok((assessment, sample))
}

/// Tells the user, and the progress bar, what is still to be played.
struct Stages<'a> {
    plan: &'a Plan<'a>,
    /// About the games of each.
    left: Vec<u64>,
}

impl Stages<'_> {
    /// Times a few games. The clock decides only what is said.
    fn announce(&self, trial: &Trial) -> Result<()> {
        let (games, runner) = (self.left.iter().sum::<u64>(), self.plan.lab.runner());
        if games < LARGE_JOB {
            return Ok(());
        }
        self.plan.lab.expect(games);
        let timed = 12 * runner.threads() as u64;
        // The first games also fill the tables of routes.
        runner.totals(trial.matchup(), self.plan.seed, 0..timed / 3)?;
        let began = Instant::now();
        runner.totals(trial.matchup(), self.plan.seed, 0..timed)?;
        let minutes = began.elapsed().as_secs_f64() / 60.0 * games as f64 / timed as f64;
        let time = match minutes {
            ..1.0 => "under a minute".to_owned(),
            ..20.0 => format!("about {minutes:.0} min"),
            _ => format!("about {}", crate::time::in_words(minutes)),
        };
        let (title, games) = (&trial.about.title, count(games.next_multiple_of(LARGE_JOB)));
        (self.plan.announce)(&format!("Assessing {title}: about {games} games, which should take {time}."));
        Ok(())
    }

    fn begin(&mut self, what: &str) {
        self.plan.lab.expect(self.left.iter().sum());
        if self.left.remove(0) >= LARGE_JOB && !what.is_empty() {
            (self.plan.announce)(what);
        }
    }
}

type Wins = IndexMap<String, IndexMap<String, u64>>;

fn play(plan: &Plan, base: &Trial, goal: &Goal) -> Result<(Summary, Tally, Wins)> {
    let (layout, mut tally) = (base.layout(), Tally::new(base));
    let mut wins: Wins = layout.sides.iter().map(|side| (side.clone(), IndexMap::new())).collect();
    plan.lab.rows(base, plan.seed, 0..plan.amount.most_games(), |row| {
        tally.add(row);
        if let Some(winner) = row.verdict.winner() {
            *wins[winner.index()].entry(layout.ending(row).to_owned()).or_default() += 1;
        }
    })?;
    wins.values_mut().for_each(|endings| endings.sort_by(|_, a, _, b| b.cmp(a)));
    Ok((tally.summary_with(base, plan.seed, tally.playing_time(goal.slot, None)), tally, wins))
}

fn addable_options(base: &Trial) -> Result<u64> {
    let (document, chosen) = (document(base)?, &base.about.options);
    let can_be_added = |id: &String| {
        let mut needed = document.with_required(id);
        needed.retain(|id| !chosen.contains(id));
        !chosen.contains(id) && document.vary(&needed, &[]).is_ok()
    };
    Ok(document.options().iter().filter(|option| can_be_added(&option.id)).count() as u64)
}

fn each_option(plan: &Plan, base: &Trial, target: f64) -> Result<Comparison> {
    let mut comparison = compare(plan, base, &Design::EachOption, Target::TOLERANCE)?;
    comparison.aim_at(target);
    Ok(comparison)
}

fn searchable_bot(base: &Trial) -> Option<BotSpec> {
    let is_searchable =
        |bot: &BotSpec| base.layout().system == "men-of-iron" && tweaks::of(bot.name()).is_some();
    players::on_both_sides(base).filter(is_searchable)
}

fn exploits(plan: &Plan, base: &Trial, bot: BotSpec, budget: u64) -> Result<Vec<Exploit>> {
    let (both_seats, trial) = (Plan { side: None, ..*plan }, without_adjustment(base)?);
    let ladder = ladder::exploit(&both_seats, &[trial], &[bot], Schedule::Gauntlet, budget)?;
    Ok(ladder.scenarios.into_iter().flat_map(|field| field.exploits).collect())
}

fn assumptions(plan: &Plan, base: &Trial, run: &Summary, sizes: Sizes) -> Result<Sensitivity> {
    let won = run.sides[base.side(plan.side)?.index()].best();
    let mut study = sizes.assumptions().0;
    study.printed = Some(Estimate { value: won.rate, low: won.low, high: won.high });
    sensitivity(plan, &without_adjustment(base)?, &study)
}

/// For the studies that count plain wins, and would pay to measure luck for nothing.
pub(crate) fn without_adjustment(trial: &Trial) -> Result<Trial> {
    Trial::with_bots(trial.case(), document(trial)?.clone(), &trial.registry)
}
