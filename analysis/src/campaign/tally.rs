//! Counts over seasons.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use vaward_engine::allegiance::{Battle, Campaign, House, Player, Seat};
use vaward_scenarios::allegiance::Roster;

use super::{Claimant, Drift, Imbalance, PlayerForecast, SeasonGame};
use crate::stats::{ratio, wilson};

/// One game of one season.
pub(super) struct Played {
    /// Each player's seat, and his Allegiance Modifier afterwards.
    players: Vec<(Seat, i32)>,
    /// Lancaster's, then York's.
    points: [u64; 2],
    winner: House,
}

impl Played {
    pub fn of(campaign: &Campaign, battle: Battle) -> Played {
        Played {
            players: battle.draw.seats().iter().copied().zip(battle.modifiers.iter().copied()).collect(),
            points: [House::Lancaster, House::York].map(|house| battle.draw.points(campaign, house).into()),
            winner: battle.winner,
        }
    }
}

#[derive(Clone, Default)]
struct PlayerTally {
    /// As drawn in the first game, which is the same in every season.
    modifier: i32,
    neutral: u64,
    /// By game.
    york: Vec<u64>,
    modifiers: Vec<i64>,
    final_modifiers: BTreeMap<i32, u64>,
    /// At the start and at the end.
    locked: [u64; 2],
}

#[derive(Clone, Default)]
struct GameTally {
    changed_sides: u64,
    points: [u64; 2],
    gap: u64,
    even: u64,
    lopsided: u64,
    york_wins: u64,
}

pub(super) struct Tally<'r> {
    roster: &'r Roster,
    seasons: u64,
    players: Vec<PlayerTally>,
    games: Vec<GameTally>,
}

impl Tally<'_> {
    pub fn new(roster: &Roster) -> Tally<'_> {
        let games = roster.campaign.rules.games as usize;
        let player =
            PlayerTally { york: vec![0; games], modifiers: vec![0; games], ..PlayerTally::default() };
        let players = vec![player; roster.campaign.players.len()];
        Tally { roster, seasons: 0, players, games: vec![GameTally::default(); games] }
    }

    pub fn add(&mut self, season: &[Played]) {
        self.seasons += 1;
        for (tally, game) in self.games.iter_mut().zip(season) {
            let [lancaster, york] = game.points;
            tally.points = [tally.points[0] + lancaster, tally.points[1] + york];
            tally.gap += lancaster.abs_diff(york);
            tally.even += u64::from(lancaster == york);
            tally.lopsided += u64::from(2 * lancaster.max(york) >= 3 * lancaster.min(york));
            tally.york_wins += u64::from(game.winner == House::York);
        }
        let (last, span) = (season.len() - 1, self.roster.lock_in_games as usize);
        for (place, tally) in self.players.iter_mut().enumerate() {
            let house = |game: usize| season[game].players[place].0.house;
            for (number, game) in season.iter().enumerate() {
                tally.york[number] += u64::from(house(number) == House::York);
                tally.modifiers[number] += i64::from(game.players[place].1);
                self.games[number].changed_sides +=
                    u64::from(house(number) != house(number.saturating_sub(1)));
            }
            let first = season[0].players[place].0;
            tally.modifier = first.modifier;
            tally.neutral += u64::from(first.neutral);
            *tally.final_modifiers.entry(season[last].players[place].1).or_default() += 1;
            for (locked, start) in tally.locked.iter_mut().zip([0, season.len() - span]) {
                *locked += u64::from((start..start + span).all(|game| house(game) == house(start)));
            }
        }
    }

    pub fn players(&self) -> IndexMap<String, PlayerForecast> {
        let players = self.roster.campaign.players.iter().zip(&self.players);
        players.map(|(player, tally)| (player.name.clone(), self.player(player, tally))).collect()
    }

    fn player(&self, player: &Player, tally: &PlayerTally) -> PlayerForecast {
        let rate = |count| wilson(count, self.seasons);
        let (york, lancaster) = (rate(tally.york[0]), rate(self.seasons - tally.york[0]));
        let means = tally.modifiers.iter().map(|&sum| sum as f64 / self.seasons.max(1) as f64);
        let percentile = |percent: u64| {
            let mut seen = 0;
            let reached = tally.final_modifiers.iter().find(|&(_, seasons)| {
                seen += seasons;
                100 * seen >= percent * self.seasons
            });
            reached.map_or(0, |(&modifier, _)| modifier)
        };
        PlayerForecast {
            modifier: tally.modifier,
            york,
            lancaster,
            neutral: rate(tally.neutral),
            claimant: player.claimant.map(|house| match house {
                House::Lancaster => Claimant { house: "lancaster", wrong_side: york },
                House::York => Claimant { house: "york", wrong_side: lancaster },
            }),
            season: Drift {
                modifiers: player
                    .modifier
                    .map_or(Vec::new(), |start| [start.into()].into_iter().chain(means).collect()),
                final_range: player.modifier.map(|_| [10, 90].map(percentile)),
                york_in_last_game: rate(tally.york[tally.york.len() - 1]),
                locked_at_start: rate(tally.locked[0]),
                locked_at_end: rate(tally.locked[1]),
            },
        }
    }

    pub fn imbalance(&self) -> Imbalance {
        let first = &self.games[0];
        Imbalance {
            mean_lancaster: ratio(first.points[0], self.seasons),
            mean_york: ratio(first.points[1], self.seasons),
            mean_gap: ratio(first.gap, self.seasons),
            even: wilson(first.even, self.seasons),
            lopsided: wilson(first.lopsided, self.seasons),
        }
    }

    pub fn season(&self) -> Vec<SeasonGame> {
        let seats = self.seasons * self.players.len() as u64;
        let game = |(game, tally): (usize, &GameTally)| SeasonGame {
            game,
            changed_sides: (game > 1).then(|| ratio(tally.changed_sides, seats)),
            mean_gap: ratio(tally.gap, self.seasons),
            york_wins: wilson(tally.york_wins, self.seasons),
        };
        (1..).zip(&self.games).map(game).collect()
    }
}
