//! Reading own unit types and terrain, from TOML, paths and spreadsheets.

use std::fs;

use vaward_engine::men_of_iron::{BattleId, Kind};
use vaward_scenarios::men_of_iron::{self, Compiled};
use vaward_scenarios::{Document, Faults};

use crate::ford::{assert_fault, strings};

const FIELD: &str = r#"
format = 1
system = "men-of-iron"
name = "Field"
first = "red"
map = { from = "0101", to = "0909", low_columns = "even" }
sides.blue = { flight_level = 1, facing = 9, edge = "09xx", battles.main.units = [{ type = "levy", hexes = "0905" }] }
sides.red = { flight_level = 1, facing = 3, edge = "01xx", battles.main.units = [
  { type = "PK", hexes = "0102-0104" }, { type = "longbow", hexes = "0106-0108", count = 3 }] }
[charts]
extends = "blood-and-roses-2"
units.pike = { like = "infantry", name = "Pikemen", letters = "PK", movement = 3 }
"#;

fn field(more: &str, sets: &[&str]) -> Result<Compiled, Faults> {
    men_of_iron::compile(&Document::from_text("field", &format!("{FIELD}{more}"))?.vary(&[], &strings(sets))?)
}

fn red_hexes(compiled: &Compiled) -> String {
    let hexes = compiled.setup.battles[1].units.iter().map(|unit| unit.hex.unwrap().to_string());
    hexes.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_setting_or_an_option_may_lower_a_count_but_a_typed_one_must_match() {
    let sets = ["sides.red.battles.main.units.pike.count=1", "sides.red.battles.main.units.LB.count=2"];
    assert_eq!(red_hexes(&field("", &sets).unwrap()), "0102 0106 0107");
    let option = "[options.few]\nset = { 'sides.red.battles.main.units.PK.count' = 0 }";
    let document = Document::from_text("field", &format!("{FIELD}{option}")).unwrap();
    let few = men_of_iron::compile(&document.vary(&strings(&["few"]), &[]).unwrap()).unwrap();
    assert_eq!(red_hexes(&few), "0106 0107 0108");
    assert_fault(Document::from_text("field", &FIELD.replace("count = 3", "count = 2")), "the count is 2");
    assert_fault(field("", &["sides.red.battles.main.units.LB.count=4"]), "the count is 4");
    let whole = "sides.red.battles.main.units=[{ type = 'levy', hexes = '0101-0102', count = 1 }]";
    assert_fault(field("", &[whole]), "the count is 1");
}

#[test]
fn a_path_names_a_type_by_its_id_or_its_letters() {
    let by_letters = [
        "charts.units.PK.movement=2",
        "charts.units.LB.defence=1",
        "charts.fire.ranges.LB.1=3",
        "charts.shock.matrix.MM.PK=-2",
    ];
    let by_id = [
        "charts.units.pike.movement=2",
        "charts.units.longbow.defence=1",
        "charts.fire.ranges.longbow.1=3",
        "charts.shock.matrix.mounted-men-at-arms.pike=-2",
    ];
    let compiled = field("", &by_letters).unwrap();
    assert_eq!(compiled, field("", &by_id).unwrap());
    assert_eq!(compiled.setup.battles[1].units[0].values[Kind::Infantry].movement.in_order, 2);
    assert!(Document::from_text("field", FIELD).unwrap().parameter("charts.units.PK.movement").is_some());
}

#[test]
fn a_sides_values_reach_an_own_type_except_for_what_that_gives() {
    let pike = |sets: &[&str]| {
        let values = field("", sets).unwrap().setup.battles[1].units[0].values[Kind::Infantry];
        (values.movement.in_order, values.defence.in_order)
    };
    assert_eq!(pike(&["sides.red.values.infantry={ movement = 6, defence = -2 }"]), (3, -2));
    assert_eq!(pike(&["sides.red.values.PK.movement=5"]), (5, 0));
}

#[test]
fn a_mistake_in_an_own_type_or_terrain_is_one_fault_with_its_remedy() {
    for (more, words) in [
        ("units.spear = { movement = 3 }", "give it `like`"),
        ("units.infantri = { movement = 3 }", "did you mean `infantry`"),
        ("units.spear = { like = 'pike' }", "not a built-in unit type"),
        ("units.spear = { like = 'levy', letters = 'pk' }", "already stands for pike"),
        ("units.spear = { like = 'levy', letters = 'Spear' }", "up to 3"),
        ("units.billmen = { like = 'levy' }", "already stands for infantry"),
        ("fire.ranges.pike = [0]", "which cannot fire"),
        ("shock.matrix.MM.PQ = 1", "unknown key `PQ`"),
        ("shock.matrix.MM = { PK = 1, pike = 2 }", "given twice"),
        ("units.gunner.like = 'handgun'\nshock.attackers = ['gunner']", "has no row"),
        ("terrain.wall = { like = 'dich' }", "ditch"),
        ("terrain.wood = { like = 'ruins' }", "already stands for woods"),
    ] {
        assert_fault(field(more, &[]), words);
    }
    assert_fault(field("terrain.wall.like = 'ditch'", &["map.hexes.wall='0101'"]), "move it to `hexsides`");
    let quag = "terrain.quag = { like = 'bog', foot = 'closed' }";
    assert_fault(field(quag, &["map.hexes.quag='0905'"]), "levy cannot stand in hex 0905, which is quag");
}

#[test]
fn spreadsheets_give_what_the_keys_do() {
    const HEAD: &str = "format = 1\nsystem = 'men-of-iron'\nname = 'Field'\nfirst = 'red'
        sides.red = { flight_level = 1, facing = 3, edge = '01xx'RED }
        sides.blue = { flight_level = 1, facing = 9, edge = '09xx', battles.main.units = [{ type = 'levy', hexes = '0905' }] }
        map.from = '0101'\nmap.to = '0909'\nmap.low_columns = 'even'\ncharts.extends = 'blood-and-roses-2'\n";
    let typed = HEAD.replace("RED", ", battles.main.units = [{ type = 'pikemen', hexes = '0102', name = 'The Guard' }, { type = 'slingers', hexes = '0103', all_round = true }]")
        + "charts.units.pikemen = { like = 'infantry', name = 'Pikemen', letters = 'PK', movement = 3, all_round = true }
           charts.units.slingers = { like = 'archers', name = 'Slingers' }
           charts.terrain.town-wall = { like = 'ditch', name = 'Town Wall', shock = -3 }
           charts.terrain.orchard = { like = 'woods', name = 'Orchard' }
           charts.shock.matrix = { MM.PK = -2, PK.MM = 1 }
           charts.fire.ranges.slingers = [0, -1]
           map.hexsides.town-wall = '0404/0405'\nmap.hexes.orchard = '0707'";
    let by_sheets = HEAD.replace("RED", "")
        + "order_of_battle = 'armies.csv'\nmap.terrain = 'map.csv'\ncharts.units = 'units.csv'
           charts.terrain = 'terrain.csv'\ncharts.shock.matrix = 'matrix.csv'\ncharts.fire.ranges = 'ranges.csv'";
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("it.toml", by_sheets.as_str()),
        (
            "armies.csv",
            "Side,Battle,Type,Hexes,Name,All round\nred,Main,PK,0102,The Guard,\n,,Slingers,0103,,yes",
        ),
        ("map.csv", "Terrain,Hexes\nTown Wall,0404/0405\norchard,0707"),
        (
            "units.csv",
            "Type,Like,Letters,Move,All round\nPikemen,Inf,PK,3,yes\nSlingers,Archers,,,\nLevy,,,4,",
        ),
        ("terrain.csv", "Name,Like,Shock,Foot\nTown Wall,Ditch,-3,\nOrchard,wood,,"),
        ("matrix.csv", ",MM,Pikemen\nMM,0,-2\nPK,1,"),
        ("ranges.csv", "Type,1,2\nSlingers,0,-1"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let loaded = men_of_iron::load(folder.path().join("it.toml").to_str().unwrap(), &[], &[]);
    let loaded = loaded.unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(loaded, men_of_iron::compile(&Document::from_text("it", &typed).unwrap()).unwrap());
    assert_eq!(loaded.additions.units[&(BattleId(0), 0)].name.as_deref(), Some("The Guard"));
}

#[test]
fn an_own_type_that_never_rallies_cannot_start_retired() {
    let rule = "[rules.lost]\nabout = ''\nmechanism = 'no-rally'\nside = 'red'\ntypes = ['pike']\n";
    let sets = ["sides.red.battles.main.standard='0101'", "sides.red.battles.main.units.1.retired=true"];
    let faults = field(rule, &sets).unwrap_err().to_string();
    assert!(faults.contains("a unit of its type is eliminated instead"), "{faults}");
}
