use quick_xml::events::Event;
use vaward_engine::hex::{Grid, HexNumber};
use vaward_scenarios::{Document, bundled_ids, men_of_iron};

use super::{Sheet, setup_svg};

const FORD: &str = include_str!("../../../examples/ford.toml");

/// The name of every element, read as XML.
fn elements(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut names = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(String::from_utf8_lossy(tag.name().0).into()),
            Event::Eof => return names,
            _ => {}
        }
    }
}

fn drawn(id: &str) -> String {
    setup_svg(&Document::load(id, &[], &[]).unwrap()).unwrap()
}

#[test]
fn every_bundled_map_shows_each_hex_number_unit_and_leader() {
    let battles =
        bundled_ids().into_iter().filter_map(|id| Some((id, men_of_iron::load(id, &[], &[]).ok()?.setup)));
    let mut seen = 0;
    for (id, setup) in battles {
        let svg = drawn(id);
        assert_eq!(elements(&svg)[0], "svg");
        assert!(setup.map.grid.numbers().all(|hex| svg.contains(&format!(">{hex}</text>"))), "{id}");
        for battle in &setup.battles {
            for (unit, hex) in battle.units.iter().filter_map(|unit| Some((unit, unit.hex?))) {
                let counter = svg.split_once(&format!("<title>{hex}: {},", unit.kind.id())).unwrap().1;
                let degrees = counter.split_once("rotate(").unwrap().1.split_once(')').unwrap().0;
                assert_eq!(degrees.parse(), Ok(u16::from(unit.facing.oclock()) * 30), "{id} {hex}");
            }
            assert!(battle.leader.iter().all(|leader| svg.contains(&leader.name)), "{id}");
        }
        seen += 1;
    }
    assert!(seen >= 8);
}

#[test]
fn the_legend_gives_the_standings_and_only_the_symbols_in_use() {
    let [agincourt, barnet, albans] = ["agincourt", "barnet", "first-st-albans"].map(drawn);
    assert!(agincourt.contains("Deployment: source") && agincourt.contains("Map: partial"));
    assert!(barnet.contains("Deployment: assumed") && albans.contains("Deployment: partial"));
    assert!(agincourt.contains(">stakes<") && !barnet.contains(">stakes<"));
    assert!(barnet.contains(">slope (no effect)<"));
}

#[test]
fn users_text_stays_text() {
    let hostile = r#"<script>&\"\uFFFF"#;
    let labels = format!("[map]\nlabels = [{{ text = \"{hostile}\", hex = \"0101\" }}]");
    let text = ["The Ford", "Red Rose", "Red Duke"]
        .iter()
        .fold(FORD.to_owned(), |text, name| text.replace(name, hostile));
    let svg = setup_svg(&Document::from_text("ford", &text.replace("[map]", &labels)).unwrap()).unwrap();
    assert!(!elements(&svg).contains(&"script".to_owned()));
    assert!(svg.contains("&lt;script&gt;&amp;&quot;") && !svg.contains('\u{ffff}'));
}

#[test]
fn neighbours_touch_and_no_hex_leaves_the_sheet() {
    for even_columns_low in [false, true] {
        let grid = Grid::new(HexNumber::new(1023), HexNumber::new(1526), even_columns_low).unwrap();
        let sheet = Sheet::new(grid);
        for hex in grid.hexes() {
            let (x, y) = sheet.centre(grid.number(hex));
            assert!((Sheet::RADIUS..sheet.width() - Sheet::RADIUS).contains(&x));
            assert!((Sheet::APOTHEM..sheet.height() - Sheet::APOTHEM).contains(&y));
            for next in hex.neighbours().into_iter().filter(|&next| grid.contains(next)) {
                let other = sheet.centre(grid.number(next));
                assert!(((x - other.0).hypot(y - other.1) - 2.0 * Sheet::APOTHEM).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn own_types_terrain_and_names_are_drawn_and_are_in_the_key() {
    let sally = include_str!("../../../scenarios/tests/all/sally.toml").replace("Pikemen", "Pikes & <Bills>");
    let svg = setup_svg(&Document::from_text("sally", &sally).unwrap()).unwrap();
    assert_eq!(elements(&svg)[0], "svg");
    assert_eq!(svg.matches(">PK</text>").count(), 4);
    for words in [
        "<title>0906: Pikes &amp; &lt;Bills&gt;, The Earl",
        "<title>0907: Household, dismounted-men-at-arms",
        "DM (Household)",
        ">wall<",
        ">no flank or rear<",
        "knoll-held: a win for The Garrison",
    ] {
        assert!(svg.contains(words), "{words}");
    }
    assert!(!svg.contains(">ditch<"));
}
