use vaward_analysis::campaign::{Forecast, PlayerForecast};
use vaward_analysis::stats::format::{counted, list, percent};
use vaward_requests::question::Campaign;

use crate::context::{Context, Exit, Result};
use crate::flags::{PlayFlags, ScenarioFlags};
use crate::table::table;

/// Find who lands on which side at the club, in the next game and over a season
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaward campaign centurions
  vaward campaign club-night.toml --games 100000 --json
  vaward campaign centurions --set club.season.winner_step=2")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,

    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Campaign::default();
    question.setup = args.scenario.into();
    question.play = args.play.into();
    cx.answer(question)
}

pub fn text(forecast: &Forecast) -> String {
    [next_game(forecast), season(forecast), footing(forecast)].join("\n\n")
}

fn next_game(forecast: &Forecast) -> String {
    let row = |(name, player): (&String, &PlayerForecast)| {
        let interval = format!("{} to {}", percent(player.york.low), percent(player.york.high));
        let [lancaster, york, neutral] =
            [player.lancaster, player.york, player.neutral].map(|side| percent(side.rate));
        [name.clone(), format!("{:+}", player.modifier), lancaster, york, interval, neutral]
    };
    let header = ["Player", "Modifier", "Lancaster", "York", "95% interval", "Starts neutral"];
    let mut lines = vec![
        "Each player's side in the next game:".to_owned(),
        table(&header, forecast.players.iter().map(row)) + "\n",
    ];
    for (name, player) in &forecast.players {
        let wrong = player.claimant.iter().map(|claimant| claimant.wrong_side);
        lines.extend(wrong.map(|wrong| format!("The claimant with {name} is on the wrong side in {wrong}.")));
    }
    let points = &forecast.points;
    lines.push(format!(
        "Lancaster averages {:.0} points and York {:.0}. The gap between the sides averages {:.0}.",
        points.mean_lancaster, points.mean_york, points.mean_gap
    ));
    lines.join("\n")
}

fn season(forecast: &Forecast) -> String {
    let row = |(name, player): (&String, &PlayerForecast)| {
        let drift = &player.season;
        let modifier = |mean: Option<&f64>| mean.map_or("-".to_owned(), |mean| format!("{mean:+.1}"));
        let range = drift.final_range.map_or("-".to_owned(), |[low, high]| format!("{low:+} to {high:+}"));
        let [york, start, end] = [drift.york_in_last_game, drift.locked_at_start, drift.locked_at_end]
            .map(|share| percent(share.rate));
        [
            name.clone(),
            modifier(drift.modifiers.first()),
            modifier(drift.modifiers.last()),
            range,
            york,
            start,
            end,
        ]
    };
    let header =
        ["Player", "Starts", "Ends", "8 seasons in 10", "York at the end", "Locked early", "Locked late"];
    let mut text = format!(
        "Allegiance Modifiers over a season of {}.\n\n{}\n\nA player is locked early if he keeps to one side for \
         the first {}, and late if he does for the last.",
        counted(forecast.season.len() as u64, "game"),
        table(&header, forecast.players.iter().map(row)),
        counted(forecast.lock_in_games.into(), "game"),
    );
    let changes: Vec<f64> = forecast.season.iter().filter_map(|game| game.changed_sides).collect();
    if let [second, .., last] = changes[..] {
        let (second, last) = (percent(second), percent(last));
        text +=
            &format!("\nOf the players, {second} change sides for the second game and {last} for the last.");
    }
    text
}

fn footing(forecast: &Forecast) -> String {
    let season =
        forecast.assumed.iter().filter_map(|(path, value)| Some((path.strip_prefix("club.season.")?, value)));
    let season = list(season.map(|(key, value)| format!("{key} = {value}")));
    let assumed = if season.is_empty() { season } else { format!("\nAssumed under club.season: {season}.") };
    format!(
        "The club's rules give neither the drift nor a way to settle battles, so the season is a model.{assumed}\n\
         `vaward show --keys` lists every assumed value. Seed {}.",
        forecast.seed
    )
}
