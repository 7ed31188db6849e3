//! `[sides]` and `[neutral]`: Battles, leaders and units.

use vaward_engine::hex::{Facing, HexNumber};
use vaward_engine::men_of_iron::own::UnitAdditions;
use vaward_engine::men_of_iron::setup::{
    Additions, BattleSetup, LeaderSetup, MAX_BATTLES, MAX_UNITS, SideSetup, StandardSetup, Subject,
    UnitSetup, battle_flight_number,
};
use vaward_engine::men_of_iron::{BattleId, Charts, Kind};
use vaward_engine::{BySide, Side};

use super::charts::{DRM, FLIGHT_POINTS};
use super::counters::{Counter, Counters};
use super::hex_list::Hexes;
use super::own::Own;
use super::start::UnitEntry;
use super::subjects::Subjects;
use super::{names, shift};
use crate::{Field, suggest};

/// Words that stand where a side's id could.
const RESERVED: [&str; 3] = ["neutral", "roll", "even"];

struct Muster<'a, 'r> {
    charts: &'r Charts,
    own: &'r Own,
    additions: &'r mut Additions,
    hexes: &'r Hexes,
    subjects: &'r mut Subjects<'a>,
    battles: Vec<BattleSetup>,
    units: usize,
}

pub(super) fn read<'a>(
    root: &Field<'a>,
    charts: &Charts,
    own: &Own,
    additions: &mut Additions,
    hexes: &Hexes,
    subjects: &mut Subjects<'a>,
) -> (BySide<SideSetup>, Vec<BattleSetup>) {
    let table = root.get("sides");
    let mut entries = table.by_id();
    if entries.len() != 2 {
        let ids = suggest::listed(&entries.iter().map(|entry| entry.0).collect::<Vec<_>>());
        let help = format!("give it one [sides.ID] table for each; it has [{ids}]");
        entries.get(2).map_or(&table, |extra| &extra.1).fault("a scenario has exactly two sides", help);
        subjects.incomplete = true;
        entries.resize(2, ("", table.nothing()));
    }
    let mut muster = Muster { charts, own, additions, hexes, subjects, battles: Vec::new(), units: 0 };
    let sides = BySide::from_fn(|side| muster.side(side, entries[side.index()].0, &entries[side.index()].1));
    if let Some(neutral) = root.get("neutral").given() {
        muster.army(None, &neutral);
    }
    (sides, muster.battles)
}

impl<'a> Muster<'a, '_> {
    fn side(&mut self, side: Side, id: &str, field: &Field<'a>) -> SideSetup {
        let before = field.faults_so_far();
        if RESERVED.contains(&id) {
            field.fault(format!("a side cannot be called `{id}`"), "choose another id");
        }
        let setup = SideSetup {
            id: id.to_owned(),
            name: field.get("name").optional_text().unwrap_or(id).to_owned(),
            flight_level: field.get("flight_level").int(0..=9999),
            loss_check_die: field.get("loss_check_die").flag_or(true),
            seizure_counters: field.get("seizure_counters").int_or(0..=8, 0),
            edge: self.hexes.list(&field.get("edge")),
            army_activation: field.get("army_activation").flag_or(true),
            may_dismount: field.get("may_dismount").flag_or(true),
            facing: self.army(Some(side), field),
        };
        self.subjects.note(Subject::Side(side), field, before);
        setup
    }

    /// Reads an army's Battles, and gives its facing.
    fn army(&mut self, side: Option<Side>, army: &Field<'a>) -> Facing {
        let facing = names::facing(&army.get("facing"));
        let values = Counters::read(&army.get("values"), self.charts, self.own);
        let battles = army.get("battles").by_id();
        for (index, (id, field)) in battles.iter().enumerate() {
            if index == MAX_BATTLES {
                field.fault(format!("a side can have at most {MAX_BATTLES} Battles"), "join some together");
                self.subjects.incomplete = true;
                break;
            }
            refuse_misspelt(id, field, &battles);
            let battle = self.battle(side, id, field, facing, &values);
            self.battles.push(battle);
        }
        facing
    }

    fn battle(
        &mut self,
        side: Option<Side>,
        id: &str,
        field: &Field<'a>,
        facing: Facing,
        values: &Counters,
    ) -> BattleSetup {
        let (number, before, hexes) = (BattleId(self.battles.len() as u8), field.faults_so_far(), self.hexes);
        let facing = field.get("facing").given().map_or(facing, |own| names::facing(&own));
        let leader = (field.get("leader").given())
            .map(|field| self.subjects.read(Subject::Leader(number), &field, |field| leader(field, hexes)));
        let standard = self
            .subjects
            .read(Subject::Standard(number), &field.get("standard"), |field| standard(field, hexes));
        let mut units = Vec::new();
        for entry in field.get("units").items() {
            let (first, place) = (units.len(), entry.get("hexes").given().unwrap_or(entry.clone()));
            let before = entry.faults_so_far();
            let (listed, added) = self.units(&entry, facing, values);
            units.extend(listed);
            if added != UnitAdditions::default() {
                self.additions
                    .units
                    .extend((first..units.len()).map(|index| ((number, index), added.clone())));
            }
            (first..units.len())
                .for_each(|index| self.subjects.note(Subject::Unit(number, index), &place, before));
            self.subjects.unit_entries.push(UnitEntry {
                battle: number,
                units: first..units.len(),
                field: entry,
            });
        }
        let name = field.get("name").optional_text().or(leader.as_ref().map(|leader| leader.name.as_str()));
        let mut battle = BattleSetup {
            id: id.to_owned(),
            name: name.unwrap_or(id).to_owned(),
            battle_flight: field.get("battle_flight").int_or(1..=999, battle_flight_number(&units)),
            army_activation: field.get("army_activation").flag_or(true),
            counts_flight_points: field.get("counts_flight_points").flag_or(true),
            side,
            leader,
            standard,
            units,
        };
        self.subjects.note(Subject::Battle(number), field, before);
        if field.is_table() {
            shift::apply(field, hexes.grid(), &mut battle);
            self.subjects.battles.push((number, field.clone()));
        }
        battle
    }

    /// The units of one entry, and what each adds to its set-up.
    fn units(
        &mut self,
        entry: &Field,
        facing: Facing,
        counters: &Counters,
    ) -> (Vec<UnitSetup>, UnitAdditions) {
        let unit_type =
            names::unit_type(&entry.get("type"), &self.own.charts).unwrap_or(Kind::Infantry.into());
        let (kind, Counter { values, all_round }) = (unit_type.kind, counters.of(unit_type, entry, self.own));
        let name = entry.get("name").optional_text().map(str::trim).filter(|name| !name.is_empty());
        let added = UnitAdditions { own_type: unit_type.own, name: name.map(str::to_owned), all_round };
        let unit = UnitSetup {
            kind,
            hex: None,
            facing: entry.get("facing").given().map_or(facing, |own| names::facing(&own)),
            values,
            disordered: entry.get("disordered").flag_or(false),
            limbered: flag_if(kind == Kind::Artillery, &entry.get("limbered")),
            pavise: flag_if(kind.is_missile(), &entry.get("pavise")),
            may_mount: flag_if(kind == Kind::DismountedMenAtArms, &entry.get("may_mount")),
        };
        let places = self.places(entry);
        let room = MAX_UNITS.checked_sub(self.units);
        self.units += places.len();
        if self.units > MAX_UNITS {
            if room.is_some() {
                entry.fault(format!("a scenario can have at most {MAX_UNITS} units"), "remove some");
            }
            self.subjects.incomplete = true;
            return (Vec::new(), added);
        }
        (places.into_iter().map(|hex| UnitSetup { hex, ..unit.clone() }).collect(), added)
    }

    /// The hex of each unit of an entry.
    fn places(&self, entry: &Field) -> Vec<Option<HexNumber>> {
        let before = entry.faults_so_far();
        let [hexes, spare] =
            ["hexes", "spare"].map(|key| entry.get(key).given().map(|list| self.hexes.sequence(&list)));
        let count_field = entry.get("count");
        let count = count_field.given().map(|count| usize::from(count.int(0..=MAX_UNITS as u16)));
        if hexes.is_none() && spare.is_none() {
            if count.is_none() && entry.get("zone").given().is_some() {
                count_field.expected("how many units are set up in the zone");
            } else if count.is_none() {
                entry.get("hexes").expected("their hexes, or a `count` for units that start off the map");
            }
            return vec![None; count.unwrap_or(0)];
        }
        let (mut hexes, spare) = (hexes.unwrap_or_default(), spare.unwrap_or_default());
        let (listed, sound) = (hexes.len(), entry.faults_so_far() == before && self.hexes.grid().is_some());
        match count {
            Some(count) if (listed..=listed + spare.len()).contains(&count) => {
                hexes.extend(&spare[..count - listed])
            }
            Some(count) if count < listed && count_field.is_set_by_path() => hexes.truncate(count),
            Some(count) if sound => {
                let more =
                    if spare.is_empty() { String::new() } else { format!(", and {} spare", spare.len()) };
                let message = format!("the count is {count}, but the hexes come to {listed}{more}");
                count_field.fault(message, format!("correct the hexes, or make the count {listed}"));
            }
            None if sound && listed == 0 => {
                entry.get("hexes").fault("this list has no hexes", "name at least one")
            }
            _ => {}
        }
        hexes.into_iter().map(Some).collect()
    }
}

/// A slip in a Battle's id, in a sheet or an option, would otherwise make a leaderless Battle unnoticed.
fn refuse_misspelt(id: &str, battle: &Field, army: &[(&str, Field)]) {
    let has = |battle: &Field, key| battle.is_table() && battle.get(key).given().is_some();
    if has(battle, "leader") || has(battle, "name") {
        return;
    }
    let led = army.iter().take(MAX_BATTLES).filter(|other| has(&other.1, "leader"));
    if let Some(meant) = suggest::nearest(id, led.map(|other| other.0)) {
        let help = format!("did you mean `{meant}`? If it is meant to be leaderless, give it a `name`");
        battle.fault(format!("Battle `{id}` has no leader"), help);
    }
}

/// A flag that is listed among the settings only for the types that it suits.
fn flag_if(suits: bool, field: &Field) -> bool {
    (suits || field.given().is_some()) && field.flag_or(false)
}

fn leader(field: &Field, hexes: &Hexes) -> LeaderSetup {
    LeaderSetup {
        name: field.get("name").text().to_owned(),
        hex: field.get("hex").given().map(|hex| hexes.one(&hex)),
        activation: field.get("activation").int(0..=9),
        range: field.get("range").int(0..=99),
        charisma: field.get("charisma").int_or(DRM, 0),
        overall: field.get("overall").flag_or(false),
        king: field.get("king").flag_or(false),
        replacements: field.get("replacements").given().map(|times| times.int(0..=99)),
    }
}

/// What a Battle's first leader costs his side, if not what the charts say.
pub(super) fn leader_points(battle: &Field) -> Option<u8> {
    let leader = battle.get("leader").given().filter(Field::is_table)?;
    leader.get("flight_points").given().map(|points| points.int(FLIGHT_POINTS))
}

fn standard(field: &Field, hexes: &Hexes) -> StandardSetup {
    let words = [
        ("shared", StandardSetup::Shared),
        ("free", StandardSetup::Own(None)),
        ("none", StandardSetup::Denied),
    ];
    let is_word = |field: &Field| field.is_text() && field.text().starts_with(char::is_alphabetic);
    match field.given() {
        Some(hex) if !is_word(&hex) => StandardSetup::Own(Some(hexes.one(&hex))),
        _ => field.choice_or(&words, StandardSetup::Shared),
    }
}
