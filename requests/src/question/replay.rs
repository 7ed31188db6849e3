use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use vaward_analysis::fighting::roster;
use vaward_analysis::output::Kind;
use vaward_analysis::stats::format::{count, list};
use vaward_analysis::{Amount, Case, FORMAT, Filter, Folder, Trial, quoted};
use vaward_runner::{Layout, Row};
use vaward_scenarios::Document;

use super::shared::{games, parsed, seed};
use crate::session::Session;
use crate::{Answer, Error, Response, Result};

const USUAL_SEARCH: u64 = 100_000;
/// Their logs are all held in memory.
const MAX_RANGE: u64 = 1_000;

/// Show one game as a log kept at the table.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Replay};
///
/// let mut question = Replay::new("first-st-albans");
/// question.game = Some(7);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Replay(game) if game.replay.to_string().contains("Loss Check")));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Replay {
    /// The folder of a run, a bundled id, or the path of a scenario file.
    pub source: String,
    /// The game's number, from 0. With `conditions`, the first to look at.
    pub game: Option<u64>,
    /// Show every game from `game` to this one. The command line writes both as `--game FIRST..LAST`.
    pub last_game: Option<u64>,
    /// Find the first game with these in the columns of `games.parquet`, as in `winner=york`. In JSON, `where`.
    #[serde(default, rename = "where")]
    pub conditions: Vec<String>,
    /// Where to write a page that steps through the game.
    pub html: Option<PathBuf>,
    /// The ids of the options to switch on. This and the rest are for a scenario: a folder has its own.
    #[serde(default)]
    pub options: Vec<String>,
    /// Values to change, each `PATH=VALUE`.
    #[serde(default)]
    pub sets: Vec<String>,
    /// Each `SPEC`, or `SIDE=SPEC`.
    #[serde(default)]
    pub bots: Vec<String>,
    /// The seed of the run that the game belongs to. By default 1.
    #[serde(default, with = "seed::optional")]
    pub seed: Option<u64>,
    /// How many games the search for `conditions` may play. By default 100,000.
    pub games: Option<u64>,
}

/// One game, played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The scenario, with its options and settings.
    pub document: Document,
    /// The sides, the bots and what the game's row means.
    pub layout: Layout,
    /// The seed of its run.
    pub seed: u64,
    /// Its row and its events. It displays as the log.
    pub replay: vaward_runner::Replay,
}

/// A range of games, played again.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Games {
    format: u32,
    /// In order.
    pub games: Vec<Game>,
}

impl Games {
    pub(crate) fn sentence(&self) -> String {
        let [first, last] =
            [self.games.first(), self.games.last()].map(|it| it.map_or(0, |it| it.replay.row.game));
        format!("Games {first} to {last}.")
    }
}

impl Replay {
    /// The first game of `source`.
    pub fn new(source: &str) -> Replay {
        Replay { source: source.to_owned(), ..Replay::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        parsed("game", self.game.unwrap_or(0), |game| {
            (game < Amount::MAX_GAMES).then_some(()).ok_or("write a number below a million million")
        })?;
        let html = self.html.as_deref().map(|path| session.output_file(path, Kind::Page)).transpose()?;
        let dir = session.path(Path::new(&self.source));
        // `vaward new barnet barnet` makes a folder that must not hide the bundled battle.
        let bundled = vaward_scenarios::is_bundled(&self.source);
        self.check_range()?;
        let mut games = match dir.is_dir().then(|| Folder::open(&dir)) {
            Some(folder) if folder.is_ok() || !bundled => self.of_folder(session, &folder?)?,
            _ => self.of_scenario(session)?,
        };
        if self.last_game.is_some() {
            return Ok(Response::new(Answer::ReplayAll(Games { format: FORMAT, games })));
        }
        let game = games.remove(0);
        if let Some(path) = html {
            Kind::Page.write(&path, &game.html()?)?;
        }
        Ok(Response { page: self.html.clone(), ..Response::new(Answer::Replay(game)) })
    }

    fn check_range(&self) -> Result<()> {
        let (first, Some(last)) = (self.game.unwrap_or(0), self.last_game) else { return Ok(()) };
        if self.html.is_some() || !self.conditions.is_empty() {
            return Err(Error::input(
                "--html and --where are for one game",
                "give --game one number, or leave them out",
            ));
        }
        if last.checked_sub(first).is_none_or(|more| more >= MAX_RANGE) {
            let help =
                format!("write the lower number first, and ask for at most {} games", count(MAX_RANGE));
            return Err(Error::input(format!("`{first}..{last}` is not a valid --game"), help));
        }
        Ok(())
    }

    fn of_folder(&self, session: &Session, folder: &Folder) -> Result<Vec<Game>> {
        let lists = [&self.options, &self.sets, &self.bots];
        if lists.iter().any(|list| !list.is_empty()) || self.seed.or(self.games).is_some() {
            let help = "leave out --option, --set, --bot, --seed and --games, or name a scenario instead";
            return Err(Error::input(
                format!("{} fixes its own scenario, bots and seed", quoted(&self.source)),
                help,
            ));
        }
        let trial = folder.trial_with(&session.request.registry)?;
        let first = self.stored_row(folder, self.game)?;
        let later =
            (first.game + 1..=self.last_game.unwrap_or(0)).map(|game| self.stored_row(folder, Some(game)));
        let replay = |row: Result<Row>| {
            Ok(Game::new(&trial, folder.inputs().seed, folder.replay_with(&trial, true, &row?)?))
        };
        [Ok(first)].into_iter().chain(later).map(replay).collect()
    }

    fn stored_row(&self, folder: &Folder, game: Option<u64>) -> Result<Row> {
        let exact = game.filter(|_| self.conditions.is_empty());
        if let Some(row) = exact.map(|game| folder.row(game)).transpose()?.flatten() {
            return Ok(row);
        }
        let filter = Filter::new(&self.conditions, &folder.inputs().layout)?;
        let (mut found, mut held) = (None, None);
        folder.rows(|row| {
            held = Some((held.map_or(row.game, |(first, _)| first), row.game));
            found = Some(*row)
                .filter(|row| exact.is_none() && Some(row.game) >= self.game && filter.matches(row));
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        found.ok_or_else(|| {
            let wanted =
                exact.map_or_else(|| format!("with {}", list(&self.conditions)), |game| game.to_string());
            let help = held.map_or("it holds no games".to_owned(), |(first, last)| {
                format!("it holds games {first} to {last}")
            });
            Error::input(format!("{} has no game {wanted}", quoted(&self.source)), help)
        })
    }

    fn of_scenario(&self, session: &Session) -> Result<Vec<Game>> {
        let Replay { source: scenario, options, sets, bots, .. } = self.clone();
        let lab = session.unsaved_lab()?;
        let trial = lab.prepare(&Case { scenario, options, sets, bots })?;
        let (seed, mut game, mut moves) = (self.seed.unwrap_or(1), self.game.unwrap_or(0), None);
        if self.conditions.is_empty() && self.games.is_some() {
            session.control.note("--games has no effect without --where; --game N shows game N.");
        }
        if !self.conditions.is_empty() {
            let filter = Filter::new(&self.conditions, trial.layout())?;
            let games = games("games", self.games.unwrap_or(USUAL_SEARCH))?;
            let search = lab.runner().map(
                seed,
                game..game + games,
                || trial.matchup().worker(),
                |worker, game| Ok((worker.play(seed, game)?, worker.take_moves())),
                |(row, moves)| {
                    if filter.matches(&row) {
                        ControlFlow::Break((row.game, moves))
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            )?;
            (game, moves) = search.break_value().ok_or_else(|| {
                let problem = format!("none of {} games has {}", count(games), list(&self.conditions));
                Error::input(problem, "search further with --games, or ask for less")
            })?;
        }
        let replay = |game| {
            lab.runner().heed_stop()?;
            Ok(Game::new(&trial, seed, trial.matchup().replay_with_chances(seed, game, moves.as_ref())?))
        };
        (game..=self.last_game.unwrap_or(game)).map(replay).collect()
    }
}

impl Game {
    fn new(trial: &Trial, seed: u64, replay: vaward_runner::Replay) -> Game {
        let document = trial.document().expect("a question names a scenario").clone();
        Game { document, layout: trial.layout().clone(), seed, replay }
    }

    pub(crate) fn html(&self) -> Result<String> {
        Ok(vaward_reports::replay_html(&self.document, &self.layout, &self.replay, self.seed)?)
    }

    pub(crate) fn markdown(&self) -> String {
        vaward_reports::replay_markdown(&self.document, &self.layout, &self.replay, self.seed)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Game { document, layout, seed, replay } = self;
        let row = &replay.row;
        let bots: serde_json::Map<_, _> =
            layout.sides.iter().zip(&layout.bots).map(|(side, bot)| (side.clone(), json!(bot))).collect();
        let value = json!({
            "format": FORMAT,
            "scenario": document.id(),
            "options": document.chosen(),
            "seed": seed.to_string(),
            "bots": bots,
            "game": row.game,
            "winner": layout.winner(row),
            "ending": layout.ending(row),
            "activations": row.activations,
            "orders": row.orders,
            "rolls": row.rolls,
            "roster": replay.film.as_ref().map(|history| roster(document, layout, history)).unwrap_or_default(),
            "events": replay.events,
        });
        value.serialize(serializer)
    }
}
