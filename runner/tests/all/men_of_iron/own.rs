//! A scenario's own unit types and terrain in whole games, logs and odds.

use vaward_engine::BySide;
use vaward_engine::men_of_iron::Kind;
use vaward_engine::men_of_iron::own::Feature;
use vaward_runner::{Runner, compile};
use vaward_scenarios::Document;

/// The battle with every unit and every feature replaced by an own one that is only like it.
fn renamed(base: &Document) -> Document {
    let mut sets = Vec::new();
    for (number, kind) in Kind::ALL.into_iter().enumerate() {
        sets.push(format!("charts.units.own-{number}={{ like = '{}', letters = 'Z{number}' }}", kind.id()));
    }
    let mut moved = Vec::new();
    for parameter in base.parameters() {
        let (path, value) = (&parameter.path, parameter.value.to_string());
        if let Some(number) = Kind::ALL.iter().position(|kind| value == format!("\"{}\"", kind.id())) {
            sets.extend(path.ends_with(".type").then(|| format!("{path}=own-{number}")));
        }
        let steps: Vec<&str> = path.split('.').collect();
        if let ["map", table @ ("hexes" | "hexsides"), feature, ..] = steps[..] {
            moved.push((table, feature, value));
        }
    }
    for list in moved.chunk_by(|one, next| one.1 == next.1) {
        let (table, feature, _) = list[0];
        assert!(Feature::all().any(|it| it.id() == feature));
        let hexes: Vec<&str> = list.iter().map(|entry| entry.2.as_str()).collect();
        sets.push(format!("charts.terrain.own-{feature}={{ like = '{feature}' }}"));
        sets.push(format!("map.{table}.own-{feature}=[{}]", hexes.join(", ")));
        sets.push(format!("map.{table}.{feature}=[]"));
    }
    base.vary(&[], &sets).unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn a_type_or_terrain_that_is_only_like_another_leaves_the_signature_unchanged() {
    let runner = Runner::new(Some(1)).unwrap();
    for base in super::battles() {
        let own = renamed(&base);
        let additions = vaward_scenarios::men_of_iron::compile(&own).unwrap().additions;
        assert!(!additions.units.is_empty() && !additions.charts.terrain.is_empty(), "{}", base.id());
        for bots in [["captain", "captain"], ["random", "captain"]] {
            let [before, after] = [&base, &own].map(|document| {
                let matchup = compile(document, &BySide(bots.map(|bot| bot.parse().unwrap()))).unwrap();
                runner.totals(matchup.as_ref(), 1, 0..8).unwrap().signature
            });
            assert_eq!(before, after, "{} with {bots:?}", base.id());
        }
    }
}

#[test]
fn a_replay_uses_the_scenarios_own_names_and_letters() {
    let text = "format = 1\nsystem = 'men-of-iron'\nname = 'Wall'\nfirst = 'red'
        map = { from = '0101', to = '0403', low_columns = 'even', hexes.orchard = 'all', hexsides.wall = '02xx/03xx' }
        charts.extends = 'blood-and-roses-2'
        charts.units.pike = { like = 'infantry', letters = 'PK' }
        charts.terrain = { wall = { like = 'stream', name = 'Low Wall' }, orchard.like = 'woods' }
        [sides.red]\nflight_level = 3\nfacing = 3\nedge = '01xx'
        battles.red.units = [{ type = 'DM', hexes = '0202', name = 'Household' }, { type = 'DM', hexes = '0201' }]
        [sides.blue]\nflight_level = 3\nfacing = 9\nedge = '04xx'
        battles.blue.units = [{ type = 'pike', hexes = '0302' }]";
    let bots = BySide(["captain", "turtle"].map(|bot| bot.parse().unwrap()));
    let matchup = compile(&Document::from_text("wall", text).unwrap(), &bots).unwrap();
    let replays: Vec<_> = (0..10).map(|game| matchup.replay(1, game, None).unwrap()).collect();
    let log: String = replays.iter().map(ToString::to_string).collect();
    for words in ["red's Household (0202)", "blue's PK 1", "orchard -1", "Low Wall -1"] {
        assert!(log.contains(words), "{words} in {log}");
    }
    assert_eq!(replays[0].film.as_ref().unwrap().frames[0].changes[2].1.label, "PK");
}
