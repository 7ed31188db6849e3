//! The user's own unit types and terrain: the entries of `[charts]` that are `like` a built-in one.

use vaward_engine::men_of_iron::charts::UnitValues;
use vaward_engine::men_of_iron::charts::{MAX_RANGE, TerrainEffects};
use vaward_engine::men_of_iron::own::{
    Feature, MAX_OWN_TERRAIN, MAX_OWN_TYPES, OwnTerrain, OwnType, UnitType,
};
use vaward_engine::men_of_iron::setup::ChartAdditions;
use vaward_engine::men_of_iron::{ByKind, Charts, Kind, Kinds};

use super::charts::{DRM, HEX_COST, MOVEMENT, cost};
use super::counters::Overrides;
use super::names;
use crate::sheet::plain;
use crate::{Field, suggest};

/// As many as a counter has room for.
pub(super) const MAX_LETTERS: usize = 3;

/// The charts' additions, as the rest of the file needs them.
#[derive(Default)]
pub(super) struct Own {
    pub charts: ChartAdditions,
    /// What each own type gives, to be laid over its side's values for the type that it is like.
    pub overrides: Vec<Overrides>,
}

/// The entries of a chart that are not built in. One with no `like` is a fault.
fn own_entries<'a>(
    chart: &Field<'a>,
    built_in: &[&str],
    what: &str,
    most: usize,
) -> Vec<(&'a str, Field<'a>)> {
    if chart.given().filter(Field::is_table).is_none() {
        return Vec::new();
    }
    chart.skip_rest();
    let mut entries = chart.by_id_where(|id| !built_in.contains(&id));
    entries.retain(|(id, entry)| {
        let has_like = entry.is_table() && entry.get("like").given().is_some();
        if !has_like {
            entry.skip_rest();
            let own =
                format!("to add a {what} of your own, give it `like`: one of {}", suggest::listed(built_in));
            let help = match suggest::nearest(id, built_in.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`? Or, {own}"),
                None => own,
            };
            entry.key_fault(format!("unknown key `{id}` in `{}`", chart.path()), help);
        }
        has_like
    });
    if let Some((_, extra)) = entries.get(most) {
        extra.fault(format!("a scenario can have at most {most} {what}s of its own"), "remove some");
        entries.drain(most..).for_each(|(_, entry)| entry.skip_rest());
    }
    entries
}

impl Own {
    /// Reads the own types of `charts.units`, and which built-in ones are `all_round`.
    pub fn read_types(&mut self, units: &Field, built_in: &ByKind<UnitValues>) {
        for kind in Kind::ALL {
            let unit = units.get(kind.id()).given().filter(Field::is_table);
            let all_round = unit.and_then(|unit| unit.get("all_round").given()).is_some_and(|it| it.flag());
            self.charts.all_round = self.charts.all_round.with(kind.into(), all_round);
        }
        for (id, entry) in own_entries(units, &Kind::ALL.map(Kind::id), "unit type", MAX_OWN_TYPES) {
            let like = names::built_in_type(&entry.get("like")).unwrap_or(Kind::Infantry);
            let given = Overrides::read(&entry);
            let own = OwnType {
                id: id.to_owned(),
                name: shown_name(&entry, id),
                letters: letters(&entry.get("letters"), id),
                like,
                values: given.over(built_in[like]),
                all_round: given.all_round.unwrap_or(self.charts.all_round.contains(like)),
                ranges: None,
            };
            self.refuse_namesake(id, &entry, "choose another id; its `name` can be anything");
            if plain(&own.letters) != plain(id) {
                self.refuse_namesake(&own.letters, &entry.get("letters"), "give it other `letters`");
            }
            self.charts.unit_types.push(own);
            self.overrides.push(given);
        }
    }

    fn refuse_namesake(&self, word: &str, field: &Field, help: &str) {
        if let Some(other) = names::type_by_id_or_letters(word, &self.charts) {
            field.fault(format!("`{word}` already stands for {}", self.charts.type_id(other)), help);
        }
    }

    /// Reads the own entries of `charts.terrain`.
    pub fn read_terrain(&mut self, chart: &Field, charts: &Charts) {
        let features: Vec<_> = Feature::all().map(|feature| (feature.id(), feature)).collect();
        let ids: Vec<_> = features.iter().map(|feature| feature.0).collect();
        for (id, entry) in own_entries(chart, &ids, "terrain", MAX_OWN_TERRAIN) {
            if let Some(taken) =
                names::feature_named(id).or(["road", "roads"].contains(&id).then_some("road"))
            {
                entry.fault(
                    format!("`{id}` already stands for {taken}"),
                    "choose another id; its `name` can be anything",
                );
            }
            let like = entry.get("like").choice(&features);
            let (base, costs) = match like {
                Feature::Hex(terrain) => (*charts.terrain.hex(terrain), HEX_COST),
                Feature::Hexside(feature) => (*charts.terrain.hexside(feature), MOVEMENT),
            };
            let given = |key| entry.get(key).given();
            let effects = TerrainEffects {
                foot: given("foot").map_or(base.foot, |it| cost(&it, costs.clone())),
                mounted: given("mounted").map_or(base.mounted, |it| cost(&it, costs.clone())),
                shock: given("shock").map_or(base.shock, |it| it.int(DRM)),
                fire: given("fire").map_or(base.fire, |it| it.int(DRM)),
                blocks_sight: given("blocks_sight").map_or(base.blocks_sight, |it| it.flag()),
                no_charge: given("no_charge").map_or(base.no_charge, |it| it.flag()),
                no_attack: given("no_attack").map_or(base.no_attack, |it| it.flag()),
            };
            self.charts.terrain.push(OwnTerrain {
                id: id.to_owned(),
                name: shown_name(&entry, id),
                like,
                effects,
            });
        }
    }

    /// Reads the own types' entries of `charts.fire.ranges`.
    pub fn read_ranges(&mut self, ranges: &Field) {
        let missiles: Vec<_> = Kind::ALL.into_iter().filter(|kind| kind.is_missile()).map(Kind::id).collect();
        for (unit_type, list) in self.keyed_by_own_type(ranges, &missiles) {
            let Some(own) = unit_type.own.map(|own| &mut self.charts.unit_types[own.index()]) else {
                continue;
            };
            let mut drms: Vec<i8> = list.items().iter().map(|drm| drm.int(DRM)).collect();
            if !own.like.is_missile() {
                let help =
                    format!("make it `like` one of {}, or remove its ranges", suggest::listed(&missiles));
                list.fault(format!("{} is like {}, which cannot fire", own.id, own.like.id()), help);
            } else if drms.len() > MAX_RANGE.into() {
                list.fault(format!("no unit can shoot further than {MAX_RANGE} hexes"), "shorten the list");
            }
            drms.truncate(MAX_RANGE.into());
            own.ranges = Some(drms);
        }
    }

    /// Reads the rows and columns of `charts.shock.matrix` that name an own type.
    pub fn read_matrix(&mut self, matrix: &Field, attackers: Kinds) {
        let letters = Kind::ALL.map(Kind::abbreviation);
        let built_in = Kind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind.into(), matrix.get(kind.abbreviation()).given()?)));
        let rows: Vec<(UnitType, Field)> = built_in.chain(self.keyed_by_own_type(matrix, &letters)).collect();
        for (attacker, row) in &rows {
            let mut cells = self.keyed_by_own_type(row, &letters);
            if attacker.own.is_some() {
                let cell = |kind: Kind| Some((kind.into(), row.get(kind.abbreviation()).given()?));
                cells.extend(Kind::ALL.into_iter().filter_map(cell));
                if !attackers.covers(*attacker) {
                    let message = format!(
                        "{} never attacks, so this row changes nothing",
                        self.charts.type_id(*attacker)
                    );
                    row.warn(message, "add it to `charts.shock.attackers`, or remove the row");
                }
            }
            self.charts
                .matrix
                .extend(cells.iter().map(|(defender, cell)| (*attacker, *defender, cell.int(DRM))));
        }
        for own in self.charts.all_types().filter(|it| it.own.is_some() && attackers.covers(*it)) {
            let has_cell =
                |kind: &Kind| self.charts.matrix.iter().any(|cell| (cell.0, cell.1) == (own, (*kind).into()));
            if !rows.iter().any(|row| row.0 == own.kind.into()) && !Kind::ALL.iter().all(has_cell) {
                let (id, row) = (self.charts.type_id(own), self.charts.letters(own));
                let message = format!("{id} attacks, but is like {}, which has no row here", own.kind.id());
                matrix
                    .fault(message, format!("give `{row}` a cell for each of {}", suggest::listed(&letters)));
            }
        }
    }

    /// The entries of a table whose keys name own types. With no own type, any such key is simply unknown.
    fn keyed_by_own_type<'a>(&self, table: &Field<'a>, built_in: &[&str]) -> Vec<(UnitType, Field<'a>)> {
        table.suggests_keys([]);
        if self.charts.unit_types.is_empty() || table.given().filter(Field::is_table).is_none() {
            return Vec::new();
        }
        table.skip_rest();
        let mut found: Vec<(UnitType, Field)> = Vec::new();
        for (key, entry) in table.entries().into_iter().filter(|entry| !built_in.contains(&entry.0)) {
            match names::type_by_id_or_letters(key, &self.charts).filter(|it| it.own.is_some()) {
                Some(own) if found.iter().any(|other| other.0 == own) => {
                    entry.key_fault(
                        format!("{} is given twice", self.charts.type_id(own)),
                        "keep one of the two".to_owned(),
                    );
                }
                Some(own) => found.push((own, entry)),
                None => {
                    let own = self.charts.unit_types.iter().flat_map(|own| [own.letters.as_str(), &own.id]);
                    let help = suggest::advice(key, built_in.iter().copied().chain(own));
                    entry.key_fault(format!("unknown key `{key}` in `{}`", table.path()), help);
                }
            }
        }
        found
    }
}

fn shown_name(entry: &Field, id: &str) -> String {
    entry.get("name").optional_text().map(str::trim).filter(|name| !name.is_empty()).unwrap_or(id).to_owned()
}

/// The start of its id, in capitals.
pub(super) fn default_letters(id: &str) -> String {
    id.chars().filter(char::is_ascii_alphanumeric).take(MAX_LETTERS).collect::<String>().to_ascii_uppercase()
}

fn letters(field: &Field, id: &str) -> String {
    let Some(letters) = field.optional_text() else { return default_letters(id) };
    let sound = letters.starts_with(char::is_alphabetic) && letters.chars().all(char::is_alphanumeric);
    if !sound || letters.chars().count() > MAX_LETTERS {
        let help =
            format!("write up to {MAX_LETTERS} letters and digits, starting with a letter, as in \"PK\"");
        field.fault(format!("`{letters}` cannot be a counter's letters"), help);
    }
    letters.to_owned()
}
