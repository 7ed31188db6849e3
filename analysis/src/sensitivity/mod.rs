//! How much of an answer rests on assumed values.

mod alternatives;
mod design;
mod headline;
mod played;
mod result;
mod spread;
mod world;

pub use alternatives::Alternative;
pub use result::{AssumedRange, AssumedValue, Estimate, Group, Sensitivity};

use self::design::Design;
use self::world::Worlds;
use crate::compare::{Change, paired_difference};
use crate::experiment::document;
use crate::names::Names;
use crate::stats::Moments;
use crate::stats::format::counted;
use crate::{Amount, Error, Plan, Result, Trial, warning};

/// Under a precision, the games that it asks for are cut into this many for each draw's: 100 for ±1 point.
const DRAWS_IN_A_BATCH: u64 = 97;
const FEWEST_GAMES: u64 = 10;

/// What `sensitivity` is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// Study this variant's effect, written as for `compare`, in place of the win rate.
    pub variant: Option<String>,
    /// How often all the assumed values are redrawn.
    pub draws: u64,
    /// In how many of those draws the groups are ranked; with 0, they are not.
    pub ranking_draws: u64,
    /// The quantity as the values stand, if it has been measured already. The alternatives are then left out.
    pub(crate) printed: Option<Estimate>,
}

impl Study {
    /// Groups are ranked in a fifth of the draws.
    pub fn new(draws: u64) -> Study {
        Study { variant: None, draws, ranking_draws: draws.div_ceil(5).max(2), printed: None }
    }
}

/// About how many games [`sensitivity`] plays in its draws, with so many `games` in each.
pub(crate) fn games_drawn(base: &Trial, study: &Study, games: u64) -> u64 {
    let groups = base.document().map_or(0, |document| document.groups().len());
    let blends = Design::blends(groups) as u64;
    if groups == 0 { 0 } else { games * (study.draws + study.ranking_draws * (blends - 1)) }
}

/// Redraws the assumed values. A number of games in the plan is for each draw.
pub fn sensitivity(plan: &Plan, base: &Trial, study: &Study) -> Result<Sensitivity> {
    let (subject, _) = plan.subject(base)?;
    let change = study
        .variant
        .as_deref()
        .map(|text| Change::parse(text, document(base)?, plan.lab.directory()))
        .transpose()?;
    let variant = change.map(|change| change.apply(plan.lab, base)).transpose()?;
    let (games, amount) = match plan.amount {
        Amount::Games(games) => {
            let batch = games.saturating_mul(study.draws).min(Amount::default().most_games());
            (games, Amount::Games(batch.max(games)))
        }
        amount => ((amount.most_games() / DRAWS_IN_A_BATCH).max(FEWEST_GAMES), amount),
    };
    if games < 2 || study.draws < 2 || study.ranking_draws == 1 {
        let problem = "luck cannot be told from the assumptions with one draw, or one game in each";
        return Err(Error::input(problem, "ask for at least 2 draws of 2 games"));
    }
    let worlds = Worlds::new(plan, base, variant.as_ref(), games)?;
    let draws = if worlds.groups.is_empty() { 0 } else { study.draws };
    let ranking_draws = study.ranking_draws.min(draws);
    let mut listed = alternatives::list(base, variant.as_ref())?;
    if ranking_draws == 0 || study.printed.is_some() {
        listed.clear();
    }
    let batches = draws + ranking_draws * (Design::blends(worlds.groups.len()) as u64 - 1);
    let what = format!("{} of {}", counted(draws, "draw"), counted(worlds.groups.len() as u64, "group"));
    let most = batches
        .saturating_mul(games)
        .saturating_add(amount.most_games().saturating_mul(1 + listed.len() as u64));
    plan.begin(&what, most.saturating_mul(1 + u64::from(variant.is_some())));

    let whole = Plan { amount, ..*plan };
    let printed = study.printed.map_or_else(|| as_it_stands(&whole, base, variant.as_ref()), Ok)?;
    let played = listed.iter().map(|listed| alternatives::play(&whole, base, variant.as_ref(), listed));
    let alternatives = played.collect::<Result<_>>()?;
    let mut unplayable_draws = 0;
    let (mut results, mut changes) = (Vec::new(), vec![Vec::new(); worlds.groups.len()]);
    // A draw is dear to prepare, so shards take whole draws. They take turns, as the ranking draws are long.
    let (first, step) = (u64::from(plan.lab.shard().index() - 1), u64::from(plan.lab.shard().count()));
    let own = |draws: u64| draws.saturating_sub(first).div_ceil(step);
    let job = |plan: &Plan, number| {
        let draw = first + number * step;
        play_draw(plan, &worlds, draw, (draw < ranking_draws).then_some(draws + draw))
    };
    plan.jobs(own(draws), job, |found| {
        results.push(found.result);
        unplayable_draws += found.unplayable;
        changes.iter_mut().zip(found.changes).for_each(|(changes, change)| changes.push(change));
    })?;

    let (draws, ranking_draws) = (own(draws), own(ranking_draws));
    let documents: Vec<_> = [base].into_iter().chain(&variant).filter_map(Trial::document).collect();
    let ranked =
        worlds.groups.iter().zip(&changes).filter(|_| ranking_draws > 0).map(|((name, paths), changes)| {
            let Estimate { value, low, high } = spread::effect(changes);
            let values = paths.iter().filter_map(|path| AssumedValue::find(path, &documents)).collect();
            Group {
                name: name.clone(),
                paths: paths.iter().cloned().collect(),
                values,
                effect: value,
                low,
                high,
            }
        });
    let mut groups: Vec<Group> = ranked.collect();
    groups.sort_by(|a, b| b.effect.total_cmp(&a.effect).then(b.high.total_cmp(&a.high)));
    if worlds.groups.is_empty() {
        // Nothing else shows how many games go unfinished.
        plan.lab.rows(base, plan.seed, 0..games, |row| worlds.played.add(row))?;
    }
    let spread =
        spread::spread(&if draws > 0 { results.clone() } else { vec![Moments::from_iter([printed.value])] });
    Ok(Sensitivity {
        subject,
        variant: study.variant.clone(),
        printed,
        games_per_draw: games,
        games: worlds.played.games(),
        unfinished: worlds.played.unfinished(),
        setup_warnings: warning::of_setup(plan, base),
        variant_name: study.variant.as_ref().map(|variant| Names::of_options(documents[0]).variant(variant)),
        draws: results.iter().map(Moments::mean).collect(),
        mean: spread.mean,
        spread: spread.deviation,
        spread_at_most: spread.at_most,
        range: spread.range,
        unplayable_draws,
        ranking_draws,
        groups,
        alternatives,
    })
}

/// What one draw shows.
struct Draw {
    result: Moments,
    /// How often it was drawn again.
    unplayable: u64,
    /// What redrawing each group changes. Empty unless the groups are ranked in this draw.
    changes: Vec<Moments>,
}

/// The groups are ranked against the values of the draw numbered `donor`, if there is one.
fn play_draw(plan: &Plan, worlds: &Worlds, draw: u64, donor: Option<u64>) -> Result<Draw> {
    let (drawn, unplayable) = worlds.draw_until(draw, |world| worlds.check(world))?;
    let values = worlds.play(plan, &drawn, draw)?;
    let result = values.iter().copied().collect();
    let Some(donor) = donor else { return Ok(Draw { result, unplayable, changes: Vec::new() }) };

    let (world, design, groups) = (&drawn.world, worlds.design(draw), worlds.groups.len());
    // Two draws that can each be played may clash in a blend, as when a Battle shifts into a spare unit's hex.
    let ((donor, playable), _) = worlds.draw_until(donor, |donor| {
        let donor = worlds.check(donor)?.world;
        let blend = |blend| worlds.check(worlds.blend(world, &donor, |group| design.swaps(blend, group)));
        let playable = (1..Design::blends(groups)).map(blend).collect::<Result<Vec<_>>>()?;
        Ok((donor, playable))
    })?;
    let mut blends = vec![values];
    blends.extend(plan.map(&playable, |plan, blend| worlds.play(plan, blend, draw))?);
    let change = |group| {
        let same = worlds.blend(world, &donor, |other| other == group) == *world;
        if same { blends[0].iter().map(|_| 0.0).collect() } else { design.change(group, &blends) }
    };
    Ok(Draw { result, unplayable, changes: (0..groups).map(change).collect() })
}

fn as_it_stands(plan: &Plan, base: &Trial, variant: Option<&Trial>) -> Result<Estimate> {
    Ok(if let Some(variant) = variant {
        let found = paired_difference(plan, base, variant)?;
        Estimate { value: found.delta, low: found.low, high: found.high }
    } else {
        let found = plan.cell(base, |_| (), |_| false)?.won;
        Estimate { value: found.rate, low: found.low, high: found.high }
    })
}
