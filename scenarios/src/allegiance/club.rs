//! The club's rules: allegiances, army lists, limits, claimants and the season.

use std::ops::RangeInclusive;

use vaward_engine::allegiance::{House, Rules};

use crate::Field;

/// The furthest from zero that a modifier may be written.
pub(super) const MAX_MODIFIER: i32 = 99;
/// Keeps the sum of all points to the highest power, times a 32-bit draw, within 128 bits.
pub(super) const MAX_POINTS: u32 = 10_000;

pub(super) struct Club<'a> {
    pub rules: Rules,
    pub lock_in_games: u32,
    pub allegiances: Vec<Allegiance<'a>>,
    pub lists: Vec<ArmyList<'a>>,
    pub claimants: Vec<(&'a str, House)>,
    pub limits: Limits,
    years: RangeInclusive<i32>,
}

pub(super) struct Allegiance<'a> {
    pub id: &'a str,
    pub modifier: i32,
    pub borrowed: i32,
}

pub(super) struct ArmyList<'a> {
    pub id: &'a str,
    pub allegiances: Vec<&'a str>,
    pub variants: Vec<&'a str>,
    pub cavalry: bool,
}

pub(super) struct Limits {
    pub initial_points: u32,
    pub least_billmen: u32,
    pub least_archers: u32,
    pub most_commanders: u32,
    pub most_infantry: u32,
    pub most_infantry_with_cavalry: u32,
    pub most_cavalry: u32,
}

impl<'a> Club<'a> {
    pub fn read(club: &Field<'a>) -> Club<'a> {
        let [command, claimants, draw, season] =
            ["command", "claimants", "draw", "season"].map(|key| club.get(key));
        let modifier = |field: Field| field.int(-MAX_MODIFIER..=MAX_MODIFIER);
        let texts = |field: Field<'a>| field.items().iter().map(Field::text).collect::<Vec<_>>();
        let allegiances: Vec<_> = (club.get("allegiances").by_id().into_iter())
            .map(|(id, row)| Allegiance {
                id,
                modifier: modifier(row.get("modifier")),
                borrowed: modifier(row.get("borrowed")),
            })
            .collect();
        let known = |id: &Field| Some(allegiances[id.one_of(allegiances.iter().map(|known| known.id))?].id);
        let lists = (club.get("lists").by_id().into_iter())
            .map(|(id, list)| ArmyList {
                id,
                allegiances: list.get("allegiances").items().iter().filter_map(known).collect(),
                variants: texts(list.get("variants")),
                cavalry: list.get("cavalry").flag_or(true),
            })
            .collect();
        let of = |key, house| texts(claimants.get(key)).into_iter().map(move |name| (name, house));
        let count = |key| command.get(key).int(0..=99);
        let games = season.get("games").int(1..=200);
        Club {
            rules: Rules {
                claimant_modifier: modifier(claimants.get("modifier")),
                claimant_needs: modifier(claimants.get("needs")),
                neutral_score: modifier(draw.get("neutral_score")),
                neutral_joins_lancaster: draw.get("neutral_joins_lancaster").int(0..=6),
                ties_keep_modifiers: draw.get("ties_keep_modifiers").flag(),
                sevens_keep_modifiers: draw.get("sevens_keep_modifiers").flag(),
                games,
                winner_step: modifier(season.get("winner_step")),
                loser_step: modifier(season.get("loser_step")),
                drift_limit: season.get("drift_limit").int(0..=MAX_MODIFIER),
                points_power: season.get("points_power").int(0..=4),
            },
            lock_in_games: season.get("lock_in_games").int(1..=200).min(games),
            claimants: of("lancaster", House::Lancaster).chain(of("york", House::York)).collect(),
            limits: Limits {
                initial_points: command.get("initial_points").int(1..=MAX_POINTS),
                least_billmen: count("least_billmen"),
                least_archers: count("least_archers"),
                most_commanders: count("most_commanders"),
                most_infantry: count("most_infantry"),
                most_infantry_with_cavalry: count("most_infantry_with_cavalry"),
                most_cavalry: count("most_cavalry"),
            },
            years: club.get("first_year").int(0..=9999)..=club.get("last_year").int(0..=9999),
            allegiances,
            lists,
        }
    }

    pub fn check_year(&self, year: &Field) {
        year.given().inspect(|year| _ = year.int(self.years.clone()));
    }

    pub fn allegiance(&self, field: &Field) -> Option<&Allegiance<'a>> {
        let place = field.given()?.one_of(self.allegiances.iter().map(|allegiance| allegiance.id))?;
        Some(&self.allegiances[place])
    }
}
