//! What the pairings on one scenario show.

use vaward_engine::Side;
use vaward_runner::Layout;

use super::entrant::{Entrant, Kind};
use super::fit::Series;
use super::{Balance, Field, Pairing, Seat, ratings};
use crate::stats::{Confidence, Moments};
use crate::{Plan, Record, Result, Trial};

/// `played` begins with normal play: the reference bot against itself.
pub(super) fn field(
    plan: &Plan,
    trial: &Trial,
    entrants: &[Entrant],
    played: &[(Series, Record)],
) -> Result<Field> {
    let ((subject, side), layout) = (plan.subject(trial)?, trial.layout());
    let series: Vec<_> = played.iter().map(|(series, _)| series).collect();
    let (ratings, tilt) = ratings(entrants, &series);
    let name = |bot: usize| entrants[bot].spec.to_string();

    let (mut balance, mut favourites) = (Vec::new(), Vec::new());
    for rating in ratings.iter().rev() {
        let own = |(series, _): &&(Series, Record)| series.bots.iter().all(|&bot| name(bot) == rating.bot);
        let Some((series, record)) = played.iter().find(own) else { continue };
        let ahead = if record.share.rate > 0.5 { side } else { side.enemy() };
        let favourite = (!record.share.covers(0.5)).then_some(ahead);
        favourites.extend(favourite.filter(|_| entrants[series.bots[0]].kind == Kind::Skill));
        let favourite = favourite.map(|side| layout.side_id(side).to_owned());
        balance.push(Balance { bot: rating.bot.clone(), record: *record, favourite });
    }
    let pairing = |(series, record): &(Series, Record)| Pairing {
        bots: layout.sides.iter().cloned().zip(series.bots.map(name)).collect(),
        record: *record,
        score: for_side(side, series.score()),
    };
    Ok(Field {
        scenario: subject.scenario,
        title: subject.title,
        options: subject.options,
        side: subject.side,
        side_names: subject.side_names,
        tilt: if side == Side::First { tilt } else { -tilt },
        ratings,
        balance,
        favourite_changes: Side::BOTH.iter().all(|side| favourites.contains(side)),
        seats: seats(layout, entrants, &series),
        exploits: Vec::new(),
        pairings: played.iter().map(pairing).collect(),
    })
}

pub(super) fn for_side(side: Side, first_sides_score: f64) -> f64 {
    if side == Side::First { first_sides_score } else { 1.0 - first_sides_score }
}

fn seats(layout: &Layout, entrants: &[Entrant], series: &[&Series]) -> Vec<Seat> {
    let confidence = Confidence::USUAL.shared_by(2 * (entrants.len() - 1).max(1));
    let seat = |(bot, side): (usize, Side)| {
        let own = series
            .iter()
            .find(|series| series.bots[side.index()] == bot && series.bots[side.enemy().index()] == 0)?;
        let pairs = || {
            own.scores().zip(series[0].scores()).map(|(own, normal)| [own, normal].map(|s| for_side(side, s)))
        };
        let mean = |which: usize| pairs().map(|pair| pair[which]).collect::<Moments>().mean();
        let difference =
            pairs().map(|[own, normal]| own - normal).collect::<Moments>().contrast(1.0, confidence);
        Some(Seat {
            bot: entrants[bot].spec.to_string(),
            side: layout.side_id(side).to_owned(),
            score: mean(0),
            normal: mean(1),
            difference,
            spoils: entrants[bot].kind == Kind::Manner && difference.low > 0.0,
        })
    };
    (1..entrants.len()).flat_map(|bot| Side::BOTH.map(|side| (bot, side))).filter_map(seat).collect()
}

#[cfg(test)]
mod tests {
    use vaward_runner::toy::Toy;
    use vaward_runner::{BotSpec, Runner};

    use super::*;
    use crate::{Amount, Lab};

    /// `red_wins[a][b]` is red's rate with bot `a` against bot `b`.
    fn judged(kind: Kind, red_wins: [[f64; 2]; 2]) -> Field {
        let lab = Lab::new(Runner::new(Some(1)).unwrap());
        let plan = Plan::new(&lab, 1, Amount::Games(2_000));
        let trial = |[a, b]: [usize; 2]| Trial::of("toy", Toy::new(red_wins[a][b]));
        let played = [[0, 0], [0, 1], [1, 0], [1, 1]]
            .map(|bots| super::super::play(&plan, &trial(bots), 0, bots).unwrap());
        let entrants = [("normal", Kind::Skill), ("other", kind)]
            .map(|(name, kind)| Entrant { spec: BotSpec::named(name), kind });
        field(&plan, &trial([0, 0]), &entrants, &played).unwrap()
    }

    #[test]
    fn a_favourite_that_changes_with_skill_is_flagged() {
        let field = judged(Kind::Skill, [[0.6, 0.3], [0.7, 0.4]]);
        let favourites: Vec<_> =
            field.balance.iter().map(|level| (level.bot.as_str(), level.favourite.as_deref())).collect();
        assert_eq!(favourites, [("normal", Some("red")), ("other", Some("white"))]);
        assert!(field.favourite_changes && field.seats.iter().all(|seat| !seat.spoils));
    }

    #[test]
    fn a_spoiler_is_caught_in_the_one_seat_where_it_beats_normal_play() {
        let field = judged(Kind::Manner, [[0.6, 0.4], [0.3, 0.2]]);
        let [red, white] = &field.seats[..] else { panic!("{:?}", field.seats) };
        assert!(!red.spoils && red.difference.covers(-0.3), "{red:?}");
        assert_eq!(
            field.verdict(),
            format!(
                "The favourite changes with the style of play: it is {} with normal bots, but {} with other bots.",
                field.side_names[0], field.side_names[1]
            )
        );
        assert!(white.spoils && white.difference.covers(0.2) && !field.favourite_changes, "{white:?}");
    }
}
