//! Conditions, orders, zones and starts that cannot be meant are pointed out at their line.

use vaward_scenarios::{Document, Fault, Faults};

const FIELD: &str = r#"format = 1
system = "men-of-iron"
name = "Field"
first = "red"
charts = "blood-and-roses"
map = { from = "0101", to = "1010", low_columns = "even", hexes.houses = "0501", out_of_play = "0510" }
sides.red = { flight_level = 5, facing = 3, edge = "01xx" }
sides.blue = { flight_level = 5, facing = 9, edge = "10xx" }
order_of_battle = "armies.csv"
rules.late = { mechanism = "reinforcements", battle = "late", hexes = "1005" }
"#;
const ARMIES: &str = "side,battle,type,hexes,count,name,activation,range
red,horse,leader,0205,,Red,3,3
red,horse,standard,0105
red,horse,MM,0204-0206
blue,foot,leader,0905,,Blue,3,3
blue,foot,Inf,0904-0906
blue,mob,Lvy,0909
blue,late,Inf,,2
";

/// Validates the field with a file laid over it.
fn validate(text: &str) -> Result<Vec<Fault>, Faults> {
    let folder = tempfile::tempdir().unwrap();
    let head = "format = 1\nsystem = \"men-of-iron\"\nextends = \"field.toml\"\n";
    for (name, text) in
        [("field.toml", FIELD), ("armies.csv", ARMIES), ("own.toml", &format!("{head}{text}\n"))]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Ok(Document::validate(folder.path().join("own.toml").to_str().unwrap(), &[], &[])?.1)
}

/// Asserts that there is just one report, with these words, at the last line that holds more than a bracket.
#[track_caller]
fn assert_one(found: &[Fault], text: &str, words: &str) {
    let line = 3 + text.lines().filter(|line| !line.starts_with(']')).count();
    let fits = |fault: &Fault| fault.to_string().contains(words) && fault.line() == Some(line);
    assert!(found.len() == 1 && fits(&found[0]), "wanted {words:?} at line {line} of\n{text}\nin {found:#?}");
}

#[track_caller]
fn is_refused(text: &str, words: &str) {
    assert_one(validate(text).expect_err(text).all(), text, words);
}

#[track_caller]
fn is_warned_of(text: &str, words: &str) {
    assert_one(&validate(text).unwrap_or_else(|faults| panic!("{faults}")), text, words);
}

fn victory(when: &str) -> String {
    format!("[victory.goal]\nside = 'red'\nwhen = {when}")
}

fn orders(list: &str) -> String {
    format!("sides.red.battles.horse.orders = {list}")
}

fn units(entry: &str) -> String {
    format!("sides.red.battles.horse.units = [{entry}]")
}

#[test]
fn a_condition_that_is_malformed_or_names_something_missing_is_refused() {
    for (when, words) in [
        ("{ engaged = 'blue.fot' }", "did you mean `blue.foot`?"),
        ("{ holds = 'knoll', side = 'red' }", "`knoll` is not a hex"),
        ("{ holds = '0505', side = 'green' }", "cannot be `green`"),
        ("{ holds = '0505' }", "needs `side`"),
        ("{ holds = '0510', side = 'red' }", "none of these hexes is in play"),
        ("{ holds = '0505-0506', side = 'red', count = 3 }", "the hexes in play come to 2"),
        ("{ leader_lost = 'mob' }", "`mob` has no leader"),
        ("{ reaches = '0505' }", "needs one of"),
        ("{ reaches = '0505', leader = 'horse', side = 'red' }", "both `leader` and `side`"),
        ("{ reaches = '05xx', leader = 'horse', count = 2 }", "this names a leader"),
        ("{ activation = 4, side = 'red' }", "did you mean `activations`?"),
        ("{ activations = 4, engaged = 'foot' }", "all = ["),
        ("{ engaged = 'foot', side = 'red' }", "unknown key `side`"),
        ("{ die = 10 }", "from 0 to 9"),
        ("{}", "needs one of"),
        ("{ all = [] }", "no conditions"),
        ("'soon'", "a condition, such as"),
        ("{ any = [\n{ activations = 4 },\n{ engaged = 'nobody' },\n] }", "there is no Battle `nobody`"),
    ] {
        is_refused(&victory(when), words);
    }
}

#[test]
fn conditions_nest_four_deep_wherever_they_stand() {
    let nested =
        |depth: usize| format!("{}{{ activations = 4 }}{}", "{ all = [".repeat(depth), "] }".repeat(depth));
    let modifier =
        |when| format!("options.own.rules.own.modifiers = [{{ roll = 'shock', drm = 1, while = {when} }}]");
    for text in [
        victory(&nested(4)),
        orders(&format!("[{{ wait = true, until = {} }}]", nested(4))),
        modifier(nested(4)),
    ] {
        assert_eq!(validate(&text).unwrap_or_else(|faults| panic!("{faults}")).len(), 0);
    }
    is_refused(&victory(&nested(5)), "nested only 4 deep");
}

#[test]
fn a_condition_that_can_never_hold_is_warned_of() {
    for (when, words) in [
        ("{ reaches = '05xx', battle = 'horse', count = 4 }", "the units come to 3"),
        ("{ flight_points = 40, side = 'blue' }", "is worth 8 Flight Points"),
        ("{ not = { die = 9 } }", "never over 9"),
        ("{ all = [{ activations = 9 }, { not = { activations = 5 } }] }", "contradict"),
        ("{ all = [{ leader_lost = 'foot' }, { reaches = '0505', leader = 'foot' }] }", "contradict"),
        ("{ all = [{ holds = '0505', side = 'red' }, { holds = '0505', side = 'blue' }] }", "contradict"),
        ("{ all = [\n{ activations = 4 },\n{ flight_points = 40, side = 'blue' },\n] }", "can never hold"),
        ("{ any = [\n{ activations = 4 },\n{ flight_points = 40, side = 'blue' },\n] }", "can never hold"),
    ] {
        is_warned_of(&victory(when), words);
    }
    let closed = "charts = { extends = 'blood-and-roses', terrain.houses.foot = 'closed' }\n".to_owned();
    is_warned_of(&(closed + &victory("{ holds = '0501-0502', side = 'red' }")), "the terrain leaves 1 open");
    is_warned_of("rules.late.when = { engaged = 'late' }", "`late` never comes onto the map");
    let dusk = "victory.dusk = { side = 'blue', when = { activations = 20 } }\n";
    is_warned_of(
        &(dusk.to_owned() + "victory.goal = { side = 'red', when = { activations = 30 } }"),
        "`dusk` always ends it first",
    );
}

#[test]
fn a_condition_that_holds_at_the_start_is_warned_of() {
    for when in [
        "{ holds = '0204-0206', side = 'red' }",
        "{ reaches = '02xx', leader = 'horse' }",
        "{ not = { leader_lost = 'horse' } }",
        "{ any = [{ die = 1 }, { activations = 0 }] }",
    ] {
        is_warned_of(&victory(when), "already holds at the start");
    }
    is_warned_of("rules.late.when = { reaches = '02xx', side = 'red' }", "takes effect at once");
    is_warned_of(&orders("[{ wait = true, until = { not = { engaged = 'foot' } } }]"), "passed over");
    let lasting = "rules.own.modifiers = [{ roll = 'shock', drm = 1, while = { activations = 0 } }]";
    is_warned_of(lasting, "can never stop holding");
    let usual =
        "rules.own.modifiers = [{ roll = 'shock', drm = 1, while = { not = { leader_lost = 'horse' } } }]";
    assert_eq!(validate(usual).unwrap().len(), 0);
}

#[test]
fn a_condition_is_refused_where_it_has_no_meaning() {
    is_refused("victory.clock = { side = 'red', when = { activations = 4 } }", "built-in ending");
    is_refused(
        "rules.late = { trigger = 'always', when = { activations = 4 } }",
        "both `when` and `trigger`",
    );
    is_refused("rules.own = { about = 'Rain', when = { activations = 4 } }", "as its `while`");
    is_refused("rules.own = { mechanism = 'changes-sides', battle = 'mob' }", "needs `when`");
    let same =
        "rules.own = { mechanism = 'changes-sides', battle = 'mob', side = 'blue', when = { die = 1 } }";
    is_refused(same, "on this side already");
    for (modifier, words) in [
        ("roll = 'shock', while = { not = { die = 1 } }", "cannot roll a die"),
        ("roll = 'fire', when = { charge = true }", "never a Charge"),
        ("roll = 'continuity', when = { disordered = true }", "no `disordered` to test"),
        ("roll = 'shock', when = { aspect = 'side' }", "cannot be `side`"),
    ] {
        is_refused(&format!("rules.own.modifiers = [{{ drm = 1, {modifier} }}]"), words);
    }
}

#[test]
fn orders_are_checked() {
    for (list, words) in [
        ("[{ hold = '0505', attack = 'foot' }]", "both `hold` and `attack`"),
        ("[{ goto = '0505' }]", "did you mean `go_to`?"),
        ("[{ until = { activations = 4 } }]", "needs one of"),
        ("['wait']", "an order in braces"),
        ("[{ wait = false }]", "no order"),
        ("[{ attack = 'horse' }]", "never this Battle's enemy"),
        ("[{ wait = true, until = { die = 1 } }]", "cannot roll a die"),
    ] {
        is_refused(&orders(list), words);
    }
    is_warned_of(&orders("[\n{ hold = '0505' },\n{ attack = 'foot' },\n]"), "never reached");
}

#[test]
fn zones_and_starts_are_checked() {
    for (entry, words) in [
        ("{ type = 'MM', zone = '0501-0502', count = 2 }", "room for only 1"),
        ("{ type = 'MM', zone = '0904-0907', count = 2 }", "room for only 1"),
        (
            "{ type = 'MM', zone = '0301-0302', count = 2 },\n{ type = 'LB', zone = '0301-0303', count = 2 }",
            "overlap",
        ),
        ("{ type = 'MM', zone = 'camp', count = 2 }", "`camp` is not a hex"),
        ("{ type = 'MM', zone = '03xx' }", "needs `count`"),
        ("{ type = 'MM', zone = '03xx', hexes = '0301' }", "both hexes and a `zone`"),
        ("{ type = 'Art', hexes = '0301', retired = true }", "eliminated instead"),
    ] {
        is_refused(&units(entry), words);
    }
    is_refused(
        "sides.blue.battles.mob.units = [{ type = 'Lvy', hexes = '0909', retired = true }]",
        "no Standard",
    );
    is_refused("start.clock = 3", "has no clock");
    is_refused("start.sides.rde.flight_points = 3", "did you mean `red`?");
    is_refused("start.sides.red.counters = [7, 7]", "no such counter left");
    let retired = units("{ type = 'MM', hexes = '0105-0106', retired = true }");
    is_refused(&(retired + "\nstart.sides.red.flight_points = 1"), "come to 2 Flight Points");
    is_warned_of("start.sides.red.flight_points = 6", "fails its first Loss Check");
}
