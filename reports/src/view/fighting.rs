//! Who fights and kills, where and when.

use vaward_analysis::fighting::{Fighting, Hex, Troops};
use vaward_analysis::names::capitalised;
use vaward_analysis::stats::format::{counted, whole_percent};
use vaward_analysis::stats::ratio;

use crate::page::{Block, Section, Table};
use crate::sides::Sides;

const HEXES_SHOWN: usize = 8;
/// With fewer games than this, a share of them is not known to ten points.
const FEWEST_GAMES: u64 = 100;

pub(super) fn tables(section: &mut Section, fighting: &Fighting, sides: &Sides) {
    let deadliest = sides.0.iter().filter_map(|side| fighting.deadliest(&side.id, &side.name));
    section.list(deadliest.chain([fighting.when()]));
    let table = |what: &str, all: &[Troops]| {
        let row = |troops: &Troops| {
            let side =
                sides.0.iter().find(|side| side.id == troops.side).map_or("neutral", |side| &side.name);
            let each_game = |count: f64| format!("{:.2}", count / troops.games.max(1) as f64);
            vec![
                format!("{} ({side})", capitalised(&troops.name)),
                whole_percent(ratio(troops.fought, troops.games)),
                each_game(troops.kills + troops.enemy_retired),
                each_game((troops.eliminated + troops.retired) as f64),
            ]
        };
        Table::new(&[what, "Fights in", "Losses caused", "Losses taken"], all.iter().map(row))
    };
    let rough = if fighting.games < FEWEST_GAMES { ", so they are rough" } else { "" };
    let method = format!(
        "These figures are from the first {}{rough}. A loss is a unit eliminated or Retired, and losses are for each game.",
        counted(fighting.games, "game")
    );
    section.add(Block::Table(table("Battle", &fighting.battles))).note(method);
    section.add(Block::Table(table("Type", &fighting.types)));
    section.folded("Every unit", table("Unit", &fighting.units));

    let hex = |hex: &Hex| {
        let counts = [hex.attacks].into_iter().chain(hex.eliminated.values().copied());
        [hex.hex.clone()]
            .into_iter()
            .chain(counts.map(|count| format!("{:.2}", ratio(count, hex.games))))
            .collect()
    };
    let [first, second] = sides.0.each_ref().map(|side| format!("Units lost by {}", side.name));
    section.table(
        &["Hex most fought over", "Shots and attacks", &first, &second],
        fighting.hexes.iter().take(HEXES_SHOWN).map(hex),
    );
    if !fighting.hexes.is_empty() {
        section.note(format!("For each game{rough}. Here a unit is lost only if it is eliminated."));
    }
}
