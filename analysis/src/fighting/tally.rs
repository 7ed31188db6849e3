//! From the logs of games to [`Fighting`].

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::Value;
use vaward_runner::{BoardHistory, Entry, Frame, Replay};

use super::{Enrolled, Fighting, Hex, Timing, Troops, roster};
use crate::Trial;
use crate::names::Names;
use crate::sample::{Sample, deciles};

pub(crate) struct FightingTally<'a> {
    trial: &'a Trial,
    roster: Vec<Enrolled>,
    units: Vec<Troops>,
    /// For each game, the units that fought in it.
    fought: Vec<BTreeSet<usize>>,
    timings: Vec<Timing>,
}

impl<'a> FightingTally<'a> {
    pub fn new(trial: &'a Trial) -> FightingTally<'a> {
        FightingTally {
            trial,
            roster: Vec::new(),
            units: Vec::new(),
            fought: Vec::new(),
            timings: Vec::new(),
        }
    }

    pub fn add(&mut self, replay: &Replay, history: &BoardHistory) {
        if let Some(document) = self.trial.document().filter(|_| self.timings.is_empty()) {
            self.roster = roster(document, self.trial.layout(), history);
            self.units = vec![Troops::default(); self.roster.len()];
        }
        if self.roster.is_empty() {
            return;
        }
        let mut fought = BTreeSet::new();
        for entry in &replay.events {
            let attackers = [units(entry, "firer"), units(entry, "attackers")].concat();
            match entry.kind {
                "fire" | "shock" => {
                    attackers.iter().for_each(|&unit| self.units[unit].attacks += 1);
                    fought.extend([attackers, units(entry, "target"), units(entry, "defender")].concat());
                }
                "eliminated" | "retired" | "fled" => self.lose(entry),
                _ => {}
            }
        }
        self.fought.push(fought);
        self.timings.push(timing(replay, history));
    }

    fn lose(&mut self, entry: &Entry) {
        for unit in units(entry, "unit") {
            let unit = &mut self.units[unit];
            match entry.kind {
                "eliminated" => unit.eliminated += 1,
                "retired" => unit.retired += 1,
                _ => unit.fled += 1,
            }
        }
        let causes = units(entry, "by");
        for &cause in &causes {
            let unit = &mut self.units[cause];
            *if entry.kind == "eliminated" { &mut unit.kills } else { &mut unit.enemy_retired } +=
                1.0 / causes.len() as f64;
        }
    }

    /// `sample` is of the same games.
    pub fn finish(self, sample: &Sample) -> Option<Fighting> {
        let document = self.trial.document().filter(|_| !self.timings.is_empty())?;
        let names = Names::in_play(document, self.trial.layout());
        let of =
            |unit: &Enrolled, name: String| Troops { side: unit.side.clone(), name, ..Troops::default() };
        let of_type = |unit: &Enrolled| Troops {
            unit_type: Some(unit.unit_type.clone()),
            ..of(unit, unit.type_name.clone())
        };
        let of_battle = |unit: &Enrolled| Troops {
            battle: Some(unit.battle.clone()),
            ..of(unit, names.get(&unit.battle))
        };
        let alone = |unit: &Enrolled| Troops {
            battle: Some(unit.battle.clone()),
            name: unit.name.clone(),
            ..of_type(unit)
        };
        let median =
            |at: fn(&Timing) -> Option<u32>| deciles(self.timings.iter().filter_map(at)).map(|it| it.median);
        Some(Fighting {
            games: self.timings.len() as u64,
            units: self.grouped(|unit| unit.unit.to_string(), alone),
            types: self.grouped(|unit| format!("{} {}", unit.side, unit.unit_type), of_type),
            battles: self.grouped(|unit| unit.battle.clone(), of_battle),
            hexes: self.hexes(sample),
            typical: Timing {
                game: None,
                contact: median(|game| game.contact),
                first_shock: median(|game| game.first_shock),
                settled: median(|game| game.settled),
                activations: median(|game| Some(game.activations)).unwrap_or(0),
            },
            timings: self.timings,
        })
    }

    /// Sums the units that share a `key`. `heading` says what such a group is.
    fn grouped(
        &self,
        key: impl Fn(&Enrolled) -> String,
        heading: impl Fn(&Enrolled) -> Troops,
    ) -> Vec<Troops> {
        let mut groups = IndexMap::<String, Vec<usize>>::new();
        self.roster.iter().for_each(|unit| groups.entry(key(unit)).or_default().push(unit.unit));
        let sum = |members: Vec<usize>| {
            let mut sum = heading(&self.roster[members[0]]);
            sum.games = self.fought.len() as u64;
            sum.fought =
                self.fought.iter().filter(|game| members.iter().any(|unit| game.contains(unit))).count()
                    as u64;
            for unit in members.iter().map(|&unit| &self.units[unit]) {
                sum.units += 1;
                sum.attacks += unit.attacks;
                sum.kills += unit.kills;
                sum.enemy_retired += unit.enemy_retired;
                sum.eliminated += unit.eliminated;
                sum.retired += unit.retired;
                sum.fled += unit.fled;
            }
            sum
        };
        groups.into_values().map(sum).collect()
    }

    fn hexes(&self, sample: &Sample) -> Vec<Hex> {
        let seen: BTreeSet<&u16> =
            sample.losses.iter().chain([&sample.fights]).flat_map(|it| it.keys()).collect();
        let hex = |hex: &u16| {
            let lost = sample.losses.iter().map(|losses| losses.get(hex).copied().unwrap_or(0));
            Hex {
                hex: format!("{hex:04}"),
                games: sample.games,
                attacks: sample.fights.get(hex).copied().unwrap_or(0),
                eliminated: self.trial.layout().sides.iter().cloned().zip(lost).collect(),
            }
        };
        let mut hexes: Vec<Hex> = seen.into_iter().map(hex).collect();
        hexes.sort_by_key(|hex| std::cmp::Reverse(hex.attacks));
        hexes
    }
}

/// The unit or units that a fact of the entry names.
fn units(entry: &Entry, key: &str) -> Vec<usize> {
    let numbers = match entry.facts.get(key) {
        Some(Value::Array(numbers)) => numbers.iter().collect(),
        other => Vec::from_iter(other),
    };
    numbers.into_iter().filter_map(Value::as_u64).map(|unit| unit as usize).collect()
}

fn timing(replay: &Replay, history: &BoardHistory) -> Timing {
    let row = &replay.row;
    let mut timing = Timing { game: Some(row.game), activations: row.activations, ..Timing::default() };
    let mut now = 0;
    for (entry, frame) in replay.events.iter().zip(&history.frames) {
        now += u32::from(entry.kind == "activation");
        if matches!(entry.kind, "fire" | "shock") {
            timing.contact.get_or_insert(now);
        }
        if entry.kind == "shock" {
            timing.first_shock.get_or_insert(now);
        }
        if let Some(winner) = row.verdict.winner()
            && (timing.settled.is_none() || !leads(frame, winner.index()))
        {
            timing.settled = Some(now);
        }
    }
    timing
}

/// Whether the side has lost less of what it can bear than its enemy has.
fn leads(frame: &Frame, side: usize) -> bool {
    let (points, levels) = (frame.flight_points, frame.flight_levels);
    points[side] * levels[1 - side].max(1) < points[1 - side] * levels[side].max(1)
}
