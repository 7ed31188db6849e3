use serde::{Deserialize, Serialize};
use vaward_engine::{BySide, Side};
use vaward_scenarios::Document;

use crate::{BotSpec, Row};

/// Names that systems share for their own columns, so that statistics need not know the system.
/// A system gives those that it can. A per-side column is called `<name>_<side id>`.
pub mod column {
    /// Per side.
    pub const ACTIVATIONS: &str = "activations";
    /// Per side.
    pub const PASSES: &str = "passes";
    /// Per side.
    pub const ORDERS: &str = "orders";
    /// Per side.
    pub const ROLLS: &str = "rolls";
    /// Per side: orders, and every other choice that a player makes.
    pub const DECISIONS: &str = "decisions";
    /// Per side: the furthest that it trailed, as its losses in percent of what it can bear, less the enemy's.
    pub const WORST_DEFICIT: &str = "worst_deficit";
    /// Per side: the part of its Flight Points that came from lost leaders.
    pub const LEADER_POINTS: &str = "leader_points";
    /// The loser's losses in percent of what it can bear, less the winner's, at the end. 0 if nobody won.
    pub const MARGIN: &str = "margin";
    /// 1 if the loser would have fought on but for its lost leaders.
    pub const LEADER_DECIDED: &str = "leader_decided";
    /// 0 if the first side moved first, 1 if the second did, -1 if neither.
    pub const FIRST_MOVER: &str = "first_mover";
    /// Bit `n` is set if `Layout::battles[n]` shot, attacked or was attacked.
    pub const FOUGHT: &str = "fought";
}

/// One way in which a game can end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EndingName {
    pub id: String,
    /// One of our limits, not a rule of the game.
    pub unfinished: bool,
}

impl EndingName {
    pub fn new(id: &str, unfinished: bool) -> EndingName {
        EndingName { id: id.to_owned(), unfinished }
    }
}

/// What a side's bot takes no notice of. It plays legally, but not for what the scenario is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ignored {
    /// The side's id.
    pub side: String,
    /// The bot's name.
    pub bot: String,
    /// The scenario's victory conditions.
    pub victory: bool,
    /// The orders of the side's Battles.
    pub orders: bool,
}

impl Ignored {
    /// A sentence for each bot in the list.
    pub fn warnings(all: &[Ignored]) -> Vec<String> {
        let firsts = all
            .iter()
            .enumerate()
            .filter(|&(place, it)| all[..place].iter().all(|other| other.bot != it.bot));
        let warning = |(_, Ignored { bot, .. }): (usize, &Ignored)| {
            let ignores = |what: fn(&Ignored) -> bool| all.iter().any(|it| it.bot == *bot && what(it));
            let what = match (ignores(|it| it.victory), ignores(|it| it.orders)) {
                (true, true) => "victory conditions and orders",
                (true, false) => "victory conditions",
                (false, _) => "orders",
            };
            format!(
                "The bot {bot} ignores this scenario's {what}, so its games may not show the battle as it is meant. \
                 `--bot general` takes them into account."
            )
        };
        firsts.map(warning).collect()
    }
}

/// What the rows of a matchup mean. Pairs are in the order of the scenario file's sides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    pub system: String,
    /// Ids, as in `york`.
    pub sides: [String; 2],
    /// As in `House of York`.
    pub side_names: [String; 2],
    /// The bots' specs.
    pub bots: [String; 2],
    /// The bots' resolved weights and budgets, or null: they move verdicts, so results record them.
    pub bot_settings: [serde_json::Value; 2],
    /// The losses that each side can bear, on the scale of `Row::flight_points`, if the system has such a level.
    pub flight_levels: Option<[u32; 2]>,
    pub endings: Vec<EndingName>,
    /// The options and special rules in force, at most 64.
    pub rules: Vec<String>,
    /// The divisions of both armies, as `side.battle`.
    pub battles: Vec<String>,
    /// The system's own columns; see [`column`].
    pub columns: Vec<String>,
    /// An entry for each side whose bot ignores the scenario's victory conditions or its orders.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<Ignored>,
}

impl Layout {
    /// A layout with no endings, rules or columns yet, whose sides are named by their ids.
    pub fn new(system: &str, sides: BySide<&str>, bots: BySide<String>) -> Layout {
        let sides = sides.0.map(str::to_owned);
        Layout {
            system: system.to_owned(),
            side_names: sides.clone(),
            sides,
            bots: bots.0,
            ..Layout::default()
        }
    }

    /// As [`Layout::new`], for a scenario's system and sides.
    pub(crate) fn of(document: &Document, bots: &BySide<BotSpec>) -> Layout {
        let sides = BySide::from_fn(|side| &document.sides()[side.index()]);
        let specs = BySide::from_fn(|side| bots[side].to_string());
        let layout = Layout::new(document.system(), sides.map(|side| side.id.as_str()), specs);
        Layout { side_names: sides.0.map(|side| side.name.clone()), ..layout }
    }

    /// # Panics
    /// Past [`Row::MAX_COLUMNS`].
    pub fn add_column(&mut self, name: &str) {
        assert!(self.columns.len() < Row::MAX_COLUMNS, "a row has no room for the column `{name}`");
        self.columns.push(name.to_owned());
    }

    /// Adds `<name>_<first side>` and `<name>_<second side>`.
    pub fn add_side_columns(&mut self, name: &str) {
        for side in Side::BOTH {
            self.add_column(&format!("{name}_{}", self.side_id(side)));
        }
    }

    pub fn side_id(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }

    /// The side with this id.
    pub fn side(&self, id: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.side_id(side) == id)
    }

    /// The id of the row's winner.
    pub fn winner(&self, row: &Row) -> Option<&str> {
        row.verdict.winner().map(|side| self.side_id(side))
    }

    /// The id of the row's ending.
    pub fn ending(&self, row: &Row) -> &str {
        &self.endings[usize::from(row.ending)].id
    }

    /// The place of a column in `Row::columns`.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    /// The places of a per-side column.
    pub fn side_columns(&self, name: &str) -> Option<BySide<usize>> {
        let [first, second] = self.sides.each_ref().map(|side| self.column(&format!("{name}_{side}")));
        Some(BySide([first?, second?]))
    }
}
