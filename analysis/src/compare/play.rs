//! Playing a base and its variants in step.

use vaward_engine::Side;
use vaward_runner::BLOCK_GAMES;

use super::contrasts::Contrasts;
use crate::stats::{Confidence, Difference, Precision, next_round};
use crate::summary::{Summary, Tally};
use crate::{Amount, Plan, Result, Trial};

/// A round's results are held until every arm has played it, so this bounds the memory.
const LONGEST_ROUND: u64 = 100_000;
const LONGEST_ROUND_WITH_LUCK: u64 = 10_000;

/// Games that share a seed are seldom less alike than strangers, whose difference has a variance of at most a
/// half. The rest allows for luck.
const SHARD_VARIANCE: f64 = 0.55;

/// Every arm plays the same games. A precision applies to each difference and to each arm's own rates.
pub(super) fn arms(plan: &Plan, arms: &[&Trial], contrasts: &mut Contrasts) -> Result<Vec<Summary>> {
    let (subject, _) = plan.subject(arms[0])?;
    let mut tallies: Vec<_> = arms.iter().map(|trial| Tally::new(trial)).collect();
    arms.iter().try_for_each(|trial| plan.lab.enter(trial, plan.seed))?;
    let numbers: Vec<usize> = (0..arms.len()).collect();
    let amount = match plan.amount {
        Amount::Precision(precision) if plan.is_shard() => {
            Amount::Games(shard_games(precision, contrasts.confidence()))
        }
        amount => amount,
    };
    let adjusts = arms[0].adjusts_luck;
    let (mut played, longest) = (0, if adjusts { LONGEST_ROUND_WITH_LUCK } else { LONGEST_ROUND });
    loop {
        let wanted = match amount {
            Amount::Games(games) => (played < games).then_some(games),
            Amount::Precision(precision) => next_round(
                precision,
                played,
                tallies.iter().map(Tally::error).fold(contrasts.error(), f64::max),
            ),
        };
        let Some(end) = wanted.map(|wanted| wanted.min(played + longest)) else { break };
        let round = plan.map(&numbers, |plan, &arm| {
            let (mut tally, mut won, mut luck) = (tallies[arm].clone(), Vec::new(), Vec::new());
            // Another scenario file may list the sides the other way round.
            let side = arms[arm].side(Some(&subject.side))?;
            let sign = if side == Side::First { 1.0 } else { -1.0 };
            plan.lab.rows(arms[arm], plan.seed, played..end, |row| {
                tally.add(row);
                won.push(row.verdict.winner() == Some(side));
                if adjusts {
                    luck.push((row.game, row.luck.sums().map(|sum| sign * sum)));
                }
            })?;
            Ok((tally, won, luck))
        })?;
        let (won, luck): (Vec<Vec<bool>>, Vec<Vec<_>>);
        (tallies, won, luck) = round.into_iter().collect();
        (0..won[0].len()).for_each(|place| contrasts.add(|arm| won[arm][place]));
        for (place, &(game, _)) in luck[0].iter().enumerate() {
            contrasts.add_luck(game, |arm| won[arm][place], |arm| luck[arm][place].1);
        }
        played = end;
    }
    Ok(arms.iter().zip(&tallies).map(|(trial, tally)| tally.summary(trial, plan.seed)).collect())
}

/// The games of each arm that shards play between them, which are enough wherever the merge stops.
pub(super) fn shard_games(precision: Precision, confidence: Confidence) -> u64 {
    // With few games an interval is wider than its variance says, and the last round may overshoot.
    precision.games_for(SHARD_VARIANCE, confidence).next_multiple_of(BLOCK_GAMES) + BLOCK_GAMES
}

/// The win rate in `variant` less that in `base`.
pub(crate) fn paired_difference(plan: &Plan, base: &Trial, variant: &Trial) -> Result<Difference> {
    let mut contrasts = Contrasts::of_variants(1);
    arms(plan, &[base, variant], &mut contrasts)?;
    Ok(contrasts.best()[0])
}

#[cfg(test)]
mod tests {
    use vaward_runner::Runner;
    use vaward_runner::toy::Toy;

    use super::*;
    use crate::Lab;

    fn difference(variant: Toy, amount: Amount, threads: usize) -> Difference {
        let lab = Lab::new(Runner::new(Some(threads)).unwrap());
        let (base, variant) = (Trial::of("base", Toy::new(0.4)), Trial::of("variant", variant));
        paired_difference(&Plan::new(&lab, 1, amount), &base, &variant).unwrap()
    }

    #[test]
    fn by_default_an_effect_is_found_to_a_point_whatever_the_threads() {
        let [one, three] =
            [1, 3].map(|threads| difference(Toy::new(0.5).reshuffled(1.0), Amount::default(), threads));
        assert!(one == three && one.covers(0.1) && (0.009..=0.01).contains(&one.error()), "{one}");
    }

    #[test]
    fn no_change_gives_exactly_zero_with_any_number_of_games() {
        for games in [0, 1, 250] {
            let found = difference(Toy::new(0.4), Amount::Games(games), 1);
            assert!(found.delta == 0.0 && found.low < 0.0 && found.high > 0.0, "{found}");
        }
    }
}
