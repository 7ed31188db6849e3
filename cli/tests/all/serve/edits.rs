//! Random edits, made both to a scenario and to a plain model of it. Saved and read again, the two must agree.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use vaward_engine::dice::Stream;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::StandardSetup;
use vaward_scenarios::Document;
use vaward_scenarios::men_of_iron::{Compiled, compile};

use super::{FORD, Server};
use crate::sandbox::Sandbox;

const EDITS: usize = 30;

type Pair = (HexNumber, HexNumber);

#[derive(Debug, PartialEq)]
struct Model {
    terrain: BTreeMap<HexNumber, &'static str>,
    hexsides: BTreeSet<(Pair, &'static str)>,
    roads: BTreeSet<Pair>,
    /// The Battle, type and facing of the unit in each hex.
    units: BTreeMap<HexNumber, (usize, &'static str, u8)>,
    edge: BTreeSet<HexNumber>,
    ratings: Vec<Option<(String, u8)>>,
    flank_drm: i8,
}

fn either_way((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

fn number(hex: HexNumber) -> u16 {
    u16::from(hex.column) * 100 + u16::from(hex.row)
}

impl Model {
    fn of(Compiled { setup, .. }: &Compiled) -> Model {
        let units = setup.battles.iter().enumerate().flat_map(|(at, battle)| {
            battle.units.iter().filter_map(move |it| Some((it.hex?, (at, it.kind.id(), it.facing.oclock()))))
        });
        Model {
            terrain: setup.map.hexes.iter().map(|&(hex, terrain)| (hex, terrain.id())).collect(),
            hexsides: setup.map.hexsides.iter().map(|&(a, b, feature)| ((a, b), feature.id())).collect(),
            roads: setup.map.roads.iter().copied().map(either_way).collect(),
            units: units.collect(),
            edge: setup.sides.0[0].edge.iter().copied().collect(),
            ratings: setup
                .battles
                .iter()
                .map(|it| it.leader.as_ref().map(|it| (it.name.clone(), it.activation)))
                .collect(),
            flank_drm: setup.charts.shock.flank_drm,
        }
    }

    /// Makes an edit that leaves the battle playable, and gives it as the page would send it.
    fn edit(&mut self, Compiled { setup, .. }: &Compiled, rng: &mut Stream) -> Option<Value> {
        let grid = setup.map.grid;
        let around = |hex| {
            let around = grid.hex(hex).unwrap().neighbours().into_iter();
            around.filter(|&it| grid.contains(it)).map(|it| grid.number(it)).collect::<Vec<_>>()
        };
        // Half of the edits are where there is something already.
        let drawn = self
            .terrain
            .keys()
            .chain(self.hexsides.iter().map(|it| &it.0.1))
            .chain(self.roads.iter().map(|it| &it.0));
        let hex = if rng.below(2) == 0 { rng.pick(drawn.copied())? } else { rng.pick(grid.numbers())? };
        let (blot, side) = ([vec![hex], around(hex)].concat(), (rng.pick(around(hex))?, hex));
        let numbers = |hexes: &[HexNumber]| hexes.iter().copied().map(number).collect::<Vec<_>>();

        let (from, (at, _, _)) = rng.pick(self.units.iter().map(|(&hex, &unit)| (hex, unit)))?;
        let (battle, army) = (&setup.battles[at], &setup.sides[setup.battles[at].side?]);
        let (path, unit) = (
            json!(["sides", army.id, "battles", battle.id]),
            battle.units.iter().position(|it| it.hex == Some(from))?,
        );
        let is_marked = |hex| {
            let mut battles = setup.battles.iter();
            battles.any(|it| {
                it.standard == StandardSetup::Own(Some(hex))
                    || it.leader.as_ref().is_some_and(|it| it.hex == Some(hex))
            })
        };
        let is_free = |hex: &HexNumber| {
            !self.units.contains_key(hex)
                && !self.terrain.contains_key(hex)
                && !is_marked(*hex)
                && !setup.map.out_of_play.contains(hex)
        };
        let free = rng.pick(around(from).into_iter().filter(is_free));
        let set = |keys: &[&str], value: Value| {
            let path: Vec<Value> =
                path.as_array().unwrap().iter().cloned().chain(keys.iter().map(|&key| key.into())).collect();
            json!({ "set": { "path": path, "value": value } })
        };
        Some(match rng.below(13) {
            0 | 1 => {
                let terrain = rng.pick(["clear", "woods", "bog"])?;
                self.terrain.extend(blot.iter().map(|&hex| (hex, terrain)));
                self.terrain.retain(|_, terrain| *terrain != "clear");
                json!({ "map": { "hexes": { "terrain": terrain, "hexes": numbers(&blot), "scenery": false } } })
            }
            2 | 3 => {
                let feature = rng.pick([None, Some("slope"), Some("hedgerow")])?;
                let sides: Vec<Pair> = around(hex).into_iter().take(3).map(|outer| (outer, hex)).collect();
                let is_painted = |pair: Pair| sides.iter().any(|&it| either_way(it) == either_way(pair));
                self.hexsides
                    .retain(|&(pair, kind)| !is_painted(pair) || feature.is_some_and(|it| it != kind));
                self.hexsides.extend(sides.iter().filter_map(|&side| Some((side, feature?))));
                let sides: Vec<_> = sides.iter().map(|&(a, b)| [number(a), number(b)]).collect();
                json!({ "map": { "hexsides": { "feature": feature, "sides": sides, "scenery": false } } })
            }
            4 => {
                let end = rng.pick(around(side.0).into_iter().filter(|&it| it != hex))?;
                self.roads.extend([side, (side.0, end)].map(either_way));
                json!({ "map": { "road": { "stops": numbers(&[hex, side.0, end]), "scenery": false } } })
            }
            5 => {
                self.roads.retain(|&(a, b)| a != hex && b != hex);
                json!({ "map": { "no-road": { "hexes": [number(hex)], "scenery": false } } })
            }
            6 => {
                let (add, remove) = (free?, rng.pick(self.edge.iter().copied())?);
                self.edge.remove(&remove);
                self.edge.insert(add);
                let path = ["sides", &setup.sides.0[0].id, "edge"];
                json!({ "map": { "list": { "path": path, "add": [number(add)], "remove": [number(remove)] } } })
            }
            7 => {
                let kind = rng.pick(["infantry", "crossbow"])?;
                self.units.insert(free?, (at, kind, army.facing.oclock()));
                json!({ "pieces": { "place": { "battle": path, "type": kind, "hexes": [number(free?)] } } })
            }
            8 => {
                self.units.insert(free?, self.units[&from]);
                self.units.remove(&from);
                json!({ "pieces": { "move": { "battle": path, "units": [[unit, number(free?)]] } } })
            }
            9 => {
                let facing = rng.pick([1, 3, 5, 7, 9, 11])?;
                self.units.get_mut(&from)?.2 = facing;
                json!({ "pieces": { "change": { "battle": path, "units": [unit], "key": "facing", "value": facing } } })
            }
            10 if battle.units.len() > 2 => {
                self.units.remove(&from);
                json!({ "pieces": { "remove": { "battle": path, "units": [unit] } } })
            }
            11 => {
                let leader = self.ratings[at].as_mut()?;
                if rng.below(2) == 0 {
                    leader.0 =
                        format!("{} {}", rng.pick(["\"Hotspur\", of \\ #1", "Orléans; <b>"])?, rng.bits());
                    return Some(set(&["leader", "name"], json!(leader.0)));
                }
                leader.1 = 1 + rng.below(5) as u8;
                set(&["leader", "activation"], json!(leader.1))
            }
            _ => {
                self.flank_drm = rng.below(4) as i8;
                json!({ "set": { "path": ["charts", "shock", "flank_drm"], "value": self.flank_drm } })
            }
        })
    }
}

/// Those that have a line to themselves, since the rest go with a line that is removed.
fn comments(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with('#')).collect()
}

#[test]
fn random_edits_are_saved_and_read_back_as_they_were_made() {
    let sandbox = Sandbox::new();
    let examples = format!("{}/../examples/tutorial", env!("CARGO_MANIFEST_DIR"));
    for name in ["crossing.toml", "armies.csv", "terrain.csv"] {
        sandbox.write(
            &format!("served/{name}"),
            &std::fs::read_to_string(format!("{examples}/{name}")).unwrap(),
        );
    }
    sandbox.write("served/ford.toml", FORD);
    sandbox
        .write("served/ours.toml", include_str!("../../../../scenarios/data/battles/first-st-albans.toml"));
    sandbox.write(
        "served/variant.toml",
        "format = 1\nsystem = \"men-of-iron\"\n# A variant.\nextends = \"blore-heath\"\n",
    );
    let server = Server::start(&sandbox);
    let copy = server.call("copy", json!({ "id": "first-st-albans" }));
    let seed = std::env::var("VAWARD_SEED").map_or(1, |seed| seed.parse().unwrap());
    for (lane, file) in
        (0..).zip(["ford.toml", "crossing.toml", "ours.toml", "variant.toml", copy.as_str().unwrap()])
    {
        let path = sandbox.path(&format!("served/{file}"));
        let load = || compile(&Document::load(path.to_str().unwrap(), &[], &[]).unwrap()).unwrap();
        let (mut rng, mut battle, mut view) = (Stream::new(seed, 0, lane), load(), server.open(file));
        let (mut model, text) = (Model::of(&battle), sandbox.read(&format!("served/{file}")));
        for _ in 0..EDITS {
            let edit = std::iter::repeat_with(|| model.edit(&battle, &mut rng)).flatten().next().unwrap();
            view = server.save(&server.edit(&view, edit.clone()));
            assert_eq!(view["faults"], json!([]), "{file}: {edit}");
            battle = load();
            assert!(
                Model::of(&battle) == model,
                "{file}: {edit}\n{}",
                sandbox.read(&format!("served/{file}"))
            );
        }
        assert_eq!(comments(&sandbox.read(&format!("served/{file}"))), comments(&text));
    }
}
