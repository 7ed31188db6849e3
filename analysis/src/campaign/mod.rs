//! Who lands on which side at the club, in the next game and over a season.

mod result;
mod tally;

use std::ops::ControlFlow;

use vaward_engine::allegiance::Season;
use vaward_engine::dice::Dice;
use vaward_runner::Runner;
use vaward_scenarios::{Document, Standing, allegiance};

pub use result::{Claimant, Drift, Forecast, Imbalance, PlayerForecast, SeasonGame};
use tally::{Played, Tally};

use crate::Result;

/// Plays `seasons` seasons. Their first games are that many independent draws for the next game.
pub fn forecast(runner: &Runner, document: &Document, seed: u64, seasons: u64) -> Result<Forecast> {
    let roster = allegiance::compile(document)?;
    let mut tally = Tally::new(&roster);
    let play = |season: &mut Season, number| {
        let mut games = Vec::with_capacity(roster.campaign.rules.games as usize);
        season.play(Dice::new(seed, number), |battle| games.push(Played::of(&roster.campaign, battle)));
        Ok(games)
    };
    let add = |games: Vec<Played>| {
        tally.add(&games);
        ControlFlow::<()>::Continue(())
    };
    let _ = runner.map(seed, 0..seasons, || Ok(Season::new(&roster.campaign)), play, add)?;
    let unsure = document.parameters().iter().filter(|parameter| parameter.standing >= Standing::Partial);
    Ok(Forecast {
        format: crate::FORMAT,
        scenario: document.id().to_owned(),
        title: document.name().to_owned(),
        seed: seed.to_string(),
        games: seasons,
        players: tally.players(),
        points: tally.imbalance(),
        lock_in_games: roster.lock_in_games,
        season: tally.season(),
        assumed: unsure.map(|parameter| (parameter.path.clone(), parameter.value.clone())).collect(),
        warnings: crate::warning::of_scenario(document),
    })
}
