//! Set-ups: a drill ground, and the bundled battles with a few units moved.

use vaward_engine::dice::Dice;
use vaward_engine::hex::{Facing, HexNumber};
use vaward_engine::men_of_iron::setup::{Additions, BattleSetup, First, StandardSetup, UnitSetup};
use vaward_engine::men_of_iron::{Scenario, Setup};
use vaward_scenarios::{Document, men_of_iron};

use super::Table;
use crate::ford::strings;

/// Odd columns are low, so 2020 has 2119 and 2120 to its east, and 2120 has 2020 and 2021 to its west.
const DRILL_GROUND: &str = r#"
format = 1
system = "men-of-iron"
name = "Drill"
first = "red"
offers = ["battle-flight", "pursuit"]
charts.extends = "blood-and-roses"
map.from = "1513"
map.to = "3424"
map.low_columns = "odd"
"#;

pub struct Field(pub Setup, pub Additions);

pub fn drill(red: &str, blue: &str) -> Table {
    drill_with(red, blue, "").begin()
}

/// Red faces east with its Standard in 1620, and blue west with its own in 3320. Each holds all eight Seizure
/// counters, and makes Loss Checks against 20 with no die. `more` is lines of TOML with dotted keys.
///
/// An army is Battles parted by `|`, and named `red`, `red2`…; a Battle is units parted by `,`; and a unit is its
/// type, its hex (`-` if it has none) and any of: an o'clock, `disordered`, `limbered`, `pavise` and `led`.
/// A leader has a rating of 3 and a Charisma of 1, and commands from a far corner unless a unit is `led`.
pub fn drill_with(red: &str, blue: &str, more: &str) -> Field {
    drill_varied(red, blue, more, &[])
}

/// The same with `PATH=VALUE` settings, which can reach into the armies.
pub fn drill_varied(red: &str, blue: &str, more: &str, sets: &[&str]) -> Field {
    let text =
        format!("{DRILL_GROUND}{more}\n{}{}", army("red", red, 3, 15, 1620), army("blue", blue, 9, 34, 3320));
    let document = Document::from_text("drill", &text).and_then(|drill| drill.vary(&[], &strings(sets)));
    let document = document.unwrap_or_else(|faults| panic!("{faults}"));
    let compiled = men_of_iron::compile(&document).unwrap();
    Field(compiled.setup, compiled.additions)
}

fn army(side: &str, battles: &str, facing: u8, edge: u16, standard: u16) -> String {
    let mut text = format!(
        "[sides.{side}]\nname = '{side}'\nflight_level = 20\nloss_check_die = false\nseizure_counters = 8\n\
         facing = {facing}\nedge = '{edge}xx'\n"
    );
    for (n, units) in (1..).zip(battles.split('|')) {
        let units: Vec<Vec<&str>> = units.split(',').map(|unit| unit.split_whitespace().collect()).collect();
        let corner = (edge * 100 + 12 + n).to_string();
        let post =
            units.iter().find(|words| words.contains(&"led")).map_or(corner.as_str(), |words| words[1]);
        let hex = if units[0][1] == "-" { String::new() } else { format!("hex = '{post}',") };
        let (id, standard) = match n {
            1 => (side.to_owned(), standard.to_string()),
            _ => (format!("{side}{n}"), "shared".to_owned()),
        };
        text += &format!(
            "[sides.{side}.battles.{id}]\nstandard = '{standard}'\nunits = [{}]\n\
             leader = {{ name = '{id}', {hex} activation = 3, range = 30, charisma = 1, overall = {} }}\n",
            units.iter().map(|words| unit(words)).collect::<String>(),
            n == 1,
        );
    }
    text
}

fn unit(words: &[&str]) -> String {
    let key = |word: &&str| match *word {
        "led" => String::new(),
        "-" => ", count = 1".to_owned(),
        flag if flag.parse::<u16>().is_err() => format!(", {flag} = true"),
        hex if hex.len() == 4 => format!(", hexes = '{hex}'"),
        oclock => format!(", facing = {oclock}"),
    };
    format!("{{ type = '{}'{} }},", words[0], words[1..].iter().map(key).collect::<String>())
}

/// A bundled battle's id, then any options and `PATH=VALUE` settings. Both sides hold every Seizure counter,
/// and Loss Checks are made with no die.
pub fn battle(case: &str) -> Field {
    let mut field = Field::printed(case);
    for side in &mut field.0.sides.0 {
        (side.loss_check_die, side.seizure_counters) = (false, 8);
    }
    field
}

impl Field {
    /// As [`battle`], but unchanged.
    pub fn printed(case: &str) -> Field {
        let words: Vec<&str> = case.split_whitespace().collect();
        let (sets, options): (Vec<&str>, Vec<&str>) = words[1..].iter().partition(|word| word.contains('='));
        let compiled = men_of_iron::load(words[0], &strings(&options), &strings(&sets));
        let compiled = compiled.unwrap_or_else(|faults| panic!("{faults}"));
        Field(compiled.setup, compiled.additions)
    }

    pub fn with(mut self, change: impl FnOnce(&mut Setup)) -> Field {
        change(&mut self.0);
        self
    }

    pub fn with_battle(mut self, id: &str, change: impl FnOnce(&mut BattleSetup)) -> Field {
        change(self.0.battles.iter_mut().find(|battle| battle.id == id).unwrap());
        self
    }

    pub fn leader_in(self, id: &str, hex: u16) -> Field {
        self.with_battle(id, |battle| battle.leader.as_mut().unwrap().hex = Some(HexNumber::new(hex)))
    }

    /// Clears the map of all but these units, so that no test depends on an assumed deployment. Each entry,
    /// parted by `,`, is a Battle and then one of its units, written as for [`drill_with`]. The first acts first.
    ///
    /// Leaders command from their side's edge, with their Standards, and with one unit if the Battle has no other.
    pub fn only(mut self, entries: &str) -> Field {
        let entries: Vec<Vec<&str>> = entries.split(',').map(|it| it.split_whitespace().collect()).collect();
        let Setup { battles, sides, map, .. } = &mut self.0;
        let mut edges =
            sides.clone().map(|side| side.edge.into_iter().filter(|it| !map.out_of_play.contains(it)));
        for battle in battles.iter_mut().filter(|it| it.units.iter().any(|unit| unit.hex.is_some())) {
            let Some(side) = battle.side else { continue };
            let camp = edges[side].next();
            let own = entries.iter().filter(|words| words[0] == battle.id);
            let mut units: Vec<UnitSetup> = own.clone().map(|words| cast(battle, words)).collect();
            if units.is_empty() {
                units.push(UnitSetup { hex: camp, ..battle.units[0].clone() });
            }
            battle.units.retain(|unit| unit.hex.is_none());
            battle.units.extend(units);
            let led = own.zip(battle.units.iter().filter_map(|it| it.hex)).find(|it| it.0.contains(&"led"));
            if let Some(leader) = &mut battle.leader {
                (leader.hex, leader.range) = (led.map(|it| it.1).or(camp), 99);
            }
            if battle.standard == StandardSetup::Own(None) {
                battle.standard = StandardSetup::Own(camp);
            }
        }
        self.first(entries[0][0])
    }

    /// Gives the first activation to the side of this Battle.
    pub fn first(mut self, id: &str) -> Field {
        self.0.first =
            First::Side(self.0.battles.iter().find(|it| it.id == id).and_then(|it| it.side).unwrap());
        self
    }

    #[track_caller]
    pub fn begin(self) -> Table {
        self.begin_with("", &[])
    }

    #[track_caller]
    pub fn begin_with(self, script: &str, dice: &[u8]) -> Table {
        // Leaked, so that a table can own a game that borrows it.
        let mut table = Table::new(Box::leak(Box::new(Scenario::with_additions(self.0, self.1).unwrap())));
        table.begin_again(script, Dice::scripted(dice));
        table.assert_all_used();
        table
    }
}

/// A copy of the Battle's first unit of this type.
fn cast(battle: &BattleSetup, words: &[&str]) -> UnitSetup {
    let unit = battle.units.iter().find(|unit| unit.kind.abbreviation() == words[1]).expect(words[1]);
    let facing = words[3..].iter().find_map(|word| Facing::from_oclock(word.parse().ok()?));
    UnitSetup {
        hex: Some(HexNumber::new(words[2].parse().unwrap())),
        facing: facing.unwrap_or(unit.facing),
        disordered: words.contains(&"disordered"),
        limbered: words.contains(&"limbered"),
        ..unit.clone()
    }
}
