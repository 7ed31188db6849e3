//! What is typed but not read as meant, and what can never happen.

use vaward_scenarios::{Document, Fault};

use crate::ford::{FORD, ford, strings};

#[track_caller]
pub fn assert_warning(warnings: &[Fault], words: &str) {
    let texts: Vec<String> = warnings.iter().map(Fault::sentence).collect();
    assert!(texts.len() == 1 && texts[0].contains(words), "wanted {words:?} in {texts:#?}");
}

#[test]
fn a_setting_that_is_not_read_as_meant_is_warned_of_at_every_load() {
    let ford = ford("");
    assert!(ford.warnings().is_empty());
    for (sets, words) in [
        (&["sides.red.flight_level=+2"][..], "is read as 2 in all, not as 2 more"),
        (&["charts.terrain.woods.foot=+1"], "is read as 1 in all"),
        (&["sides.red.flight_level=9", "sides.*.flight_level=12"], "a later setting replaces it"),
        (&["charts.shock.flank_drm=1", "charts=men-of-iron"], "a later setting replaces it"),
        (&["options.low-sun.modifiers.1.drm=-3"], "without the option `low-sun`"),
        (&["map.roads.lane=0505"], "a road of one hex"),
        (&["map.hexes.woods='0801-0802 except 0803'"], "`except` takes nothing out"),
        (&["map.hexsides.ditch='0603/0703 except 0903/1003'"], "`except` takes nothing out"),
        (&["sides.*.name=English"], "both sides are named `English`"),
        (&["sides.red.name=''"], "`sides.red.name` is empty"),
    ] {
        assert_warning(ford.vary(&[], &strings(sets)).unwrap().warnings(), words);
    }
    let unnamed = ford.vary(&[], &strings(&["name=''", "sides.red.name=' '"])).unwrap();
    assert_eq!((unnamed.name(), unnamed.sides()[0].name.as_str()), ("ford", "red"));
    let meant = ["sides.*.flight_level=12", "sides.red.flight_level=9", "charts.terrain.stream.foot=+1"];
    assert!(ford.vary(&[], &strings(&meant)).unwrap().warnings().is_empty());
}

#[test]
fn an_option_may_override_another_only_if_it_builds_on_it() {
    let both = |relation: &str| {
        let faint = format!("[options.faint]\n{relation}\nset = {{ \"sides.white.flight_level\" = 9 }}");
        ford(&faint).vary(&strings(&["stout-hearts", "faint"]), &[]).unwrap()
    };
    assert_warning(both("").warnings(), "both set `sides.white.flight_level`, and `faint` wins");
    assert!(both("requires = [\"stout-hearts\"]").warnings().is_empty());
}

#[test]
fn a_review_finds_what_can_never_happen() {
    let ford = ford("");
    let modifier =
        |when: &str| format!("rules.x.modifiers=[{{ roll = 'fire', drm = 1, when = {{ {when} }} }}]");
    let [no_guns, no_bows, too_far, no_ditch] =
        ["types = ['Art']", "types = ['Inf']", "range = [9, 10]", "across = ['ditch']"].map(modifier);
    for (sets, words) in [
        (&["map.out_of_play=05xx-11xx"][..], "the armies can never meet"),
        (&["map.hexsides.river=07xx/08xx"], "can never come to blows, only shoot"),
        (
            &[
                "map.hexsides.river=around 0101",
                "sides.red.battles.rear={ name = 'Rear', units = [{ type = 'Inf', hexes = '0101' }] }",
            ],
            "Battle `rear` can never meet",
        ),
        (
            &[
                "map.hexsides.river=around 0101",
                "rules.king={ mechanism = 'prize', kind = 'king', name = 'Henry', side = 'red', hex = '0101', flight_points = 5 }",
            ],
            "no enemy can ever reach Henry",
        ),
        (&[&no_guns], "there is no unit of that side"),
        (&[&no_bows], "none of its units can fire"),
        (&[&too_far], "fires at that range"),
        (&[&no_ditch], "no such hexside"),
        (&["rules.x={ mechanism = 'misfire', side = 'red', fails_on = 10 }"], "never reaches its number"),
        (&["rules.x={ mechanism = 'no-rally', side = 'red', types = ['levy'] }"], "no unit of its `types`"),
        (&["rules.x={ mechanism = 'watch', terrain = 'marsh' }"], "no such terrain"),
        (&["neutral={ facing = 3, battles.x.units = [{ type = 'Inf', hexes = '0701' }] }"], "can never join"),
        (&["charts.fire.ranges.longbow=[]"], "longbow can never fire"),
        (&["charts.units.infantry.movement=1"], "moves further when Disordered"),
        (&["first=red", "first_drm.red=1"], "`first_drm` has no effect"),
        (&["sides.red.values={ LB.defence = 1, longbow.defence = 2 }"], "are the same type"),
    ] {
        let mut warnings = ford.vary(&[], &strings(sets)).unwrap().review();
        warnings.dedup_by(|a, b| a.message() == b.message());
        assert_warning(&warnings, words);
    }
    let bridged = ["map.hexsides.river=07xx/08xx", "map.roads.bridge=0706-0806"];
    assert!(ford.vary(&[], &strings(&bridged)).unwrap().review().is_empty());
}

#[test]
fn a_65th_rule_is_announced() {
    let rules = |count: usize, table: &str| {
        (1..=count).map(|n| format!("[{table}.r{n}]\nabout = \"-\"\n")).collect::<String>()
    };
    let extended = |id: &str, more: &str| {
        let system = Document::load(id, &[], &[]).unwrap().system();
        Document::from_text("it", &format!("format = 1\nsystem = \"{system}\"\nextends = \"{id}\"\n{more}"))
            .unwrap()
    };
    let own =
        vaward_scenarios::coat_of_steel::compile(&extended("coat-of-steel-mirror", "")).unwrap().rules.len();
    assert!(extended("coat-of-steel-mirror", &rules(64 - own, "rules")).warnings().is_empty());
    let one_more = extended("coat-of-steel-mirror", &rules(65 - own, "rules"));
    assert_warning(one_more.warnings(), &format!("they leave out r{}", 65 - own));

    let more = format!("offers = []\nrules.spearmen.on = true\n{}", rules(64, "options"));
    let all: Vec<String> = (1..=64).map(|n| format!("r{n}")).collect();
    assert_warning(
        extended("dbr-mirror", &more).vary(&all, &[]).unwrap().warnings(),
        "they leave out spearmen",
    );
}

#[test]
fn a_line_of_standings_that_does_nothing_is_warned_of() {
    let with = |line: &str| {
        Document::from_text("ford", &format!("{FORD}\n[standings]\n\"sides.red.flight_level\" = {line}"))
    };
    for (line, words) in [
        ("{ standing = 'assumed', group = 'levels' }", "is never redrawn"),
        ("{ standing = 'assumed', range = [20, 20] }", "is 16 in play, which is outside its range"),
        ("{ standing = 'assumed', value = 20 }", "is 16 in play, and not 20"),
    ] {
        assert_warning(with(line).unwrap().warnings(), words);
    }
    crate::ford::assert_fault(with("20"), "a value cannot be set under [standings]");
}
