//! Campaign files, checked against the club's limits. `docs/campaign.md` describes their keys.

mod club;
mod players;

use vaward_engine::allegiance::{Campaign, MAX_PLAYERS, Player};

use crate::system::System;
use crate::{Document, Faults, Field, Section};
use club::Club;

pub(crate) const SYSTEM: System = System {
    parts: &[("club", "charts")],
    defaults: &[("club", "centurions-club")],
    outline,
    ..System::new("allegiance", |document, root| document.keep(read(document, root)))
};

/// A campaign that is ready to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roster {
    pub campaign: Campaign,
    /// A player is locked in while he keeps to one side for this many games.
    pub lock_in_games: u32,
}

pub fn compile(document: &Document) -> Result<Roster, Faults> {
    document.expect_system(SYSTEM.id)?;
    document.read(read)
}

fn outline(document: &Document) -> Vec<Section> {
    let row = |player: &Player| {
        let modifier = player.modifier.map_or("none".to_owned(), |modifier| format!("{modifier:+}"));
        let claimant = player.claimant.map_or(String::new(), |house| format!("{house:?}"));
        vec![
            player.name.clone(),
            modifier,
            format!("{:+}", player.borrowed),
            player.points.to_string(),
            claimant,
        ]
    };
    let section = |roster: Roster| Section {
        heading: "Players".to_owned(),
        columns: &["name", "modifier", "borrowed", "points", "claimant"],
        rows: roster.campaign.players.iter().map(row).collect(),
    };
    compile(document).map(section).into_iter().collect()
}

fn read(_: &Document, root: &Field) -> Roster {
    let club = Club::read(&root.get("club"));
    club.check_year(&root.get("year"));
    let field = root.get("players");
    let entries = field.items();
    if !(2..=MAX_PLAYERS).contains(&entries.len()) && (field.is_list() || field.given().is_none()) {
        let help = "list them as in players = [{ name = \"North\", allegiance = \"burgundy\" }, …]";
        field.fault(format!("a campaign has from 2 to {MAX_PLAYERS} players, not {}", entries.len()), help);
    }
    let mut players = Vec::new();
    for entry in &entries {
        let player = club.player(entry, &players);
        players.push(player);
    }
    Roster { campaign: Campaign { rules: club.rules, players }, lock_in_games: club.lock_in_games }
}
