//! Scenarios as they might be, had we assumed otherwise.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use vaward_engine::dice::Stream;
use vaward_runner::{System, default_bot};
use vaward_scenarios::{Document, Setting, Space};

use super::design::Design;
use super::played::Played;
use crate::experiment::{document, seating, varied_to};
use crate::{Error, Plan, Result, Trial};

const BOT_STYLE: &str = "bot-style";
/// Clear of the lanes of the dice and the bots.
const STYLE_LANE: u64 = 1_000;
const DESIGN_LANE: u64 = 1_001;

/// One draw of every assumed value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct World {
    /// The settings of each arm, sorted.
    sets: Vec<Vec<Setting>>,
    bots: Vec<String>,
}

/// A world that has been checked, and its scenario for each arm.
pub(super) struct Playable {
    pub world: World,
    documents: Vec<Arc<Document>>,
}

pub(super) struct Worlds<'a> {
    seed: u64,
    /// The base, and the variant if its effect is studied.
    arms: Vec<&'a Trial>,
    /// The paths in each group.
    pub groups: IndexMap<String, IndexSet<String>>,
    /// Empty if the user has chosen the bots, or there is no choice.
    styles: Vec<String>,
    games: u64,
    pub played: Played,
}

impl<'a> Worlds<'a> {
    pub fn new(plan: &Plan, base: &'a Trial, variant: Option<&'a Trial>, games: u64) -> Result<Worlds<'a>> {
        let arms: Vec<_> = [base].into_iter().chain(variant).collect();
        let mut groups: IndexMap<String, IndexSet<String>> = IndexMap::new();
        for arm in &arms {
            for group in document(arm)?.groups() {
                groups.entry(group.name).or_default().extend(group.paths);
            }
        }
        let normal = default_bot(document(base)?);
        let mut styles: Vec<_> =
            System::find(&base.layout().system)?.styles_of(&normal).iter().map(ToString::to_string).collect();
        if styles.is_empty() || !base.case().bots.is_empty() {
            styles.clear();
        } else {
            styles.push(normal.to_string());
            groups.entry(BOT_STYLE.to_owned()).or_default();
        }
        Ok(Worlds { seed: plan.seed, arms, groups, styles, games, played: Played::default() })
    }

    /// Draws until `accept` finds a world that can be played. Also gives how many could not.
    pub fn draw_until<T>(&self, draw: u64, accept: impl Fn(World) -> Result<T>) -> Result<(T, u64)> {
        let (mut unplayable, mut reason) = (0, String::new());
        for number in Space::attempts(draw) {
            match accept(self.draw(draw, number)?) {
                Ok(found) => return Ok((found, unplayable)),
                Err(error) => reason = error.to_string(),
            }
            unplayable += 1;
        }
        let problem =
            format!("{unplayable} draws in a row of the assumed values could not be played: {reason}");
        Err(Error::input(problem, "narrow that value's range under [standings]"))
    }

    /// `number` is that of the attempt. The bots' styles cannot spoil a draw, so they keep to `draw`.
    fn draw(&self, draw: u64, number: u64) -> Result<World> {
        let (base, names) = (self.arms[0], self.groups.keys().collect::<Vec<_>>());
        let redraw = |arm: &&Trial| {
            let mut sets = document(arm)?.assumed().draw(self.seed, number, &names);
            sets.sort_by_cached_key(Setting::to_string);
            Ok(sets)
        };
        let mut lots = Stream::new(self.seed, draw, STYLE_LANE);
        let bots = match [lots.pick(&self.styles), lots.pick(&self.styles)] {
            [Some(first), Some(second)] => seating(base, [first, second]),
            _ => base.case().bots.clone(),
        };
        Ok(World { sets: self.arms.iter().map(redraw).collect::<Result<_>>()?, bots })
    }

    /// An error if some arm cannot be played.
    pub fn check(&self, world: World) -> Result<Playable> {
        let vary = |(arm, sets): (&&Trial, &Vec<Setting>)| Ok(Arc::new(document(arm)?.with_settings(sets)?));
        let documents = self.arms.iter().zip(&world.sets).map(vary).collect::<Result<_>>()?;
        Ok(Playable { world, documents })
    }

    pub fn design(&self, draw: u64) -> Design {
        Design::new(self.groups.len(), &mut Stream::new(self.seed, draw, DESIGN_LANE))
    }

    /// `world`, but for the groups whose numbers `swaps` picks, which are as in `donor`.
    pub fn blend(&self, world: &World, donor: &World, swaps: impl Fn(usize) -> bool) -> World {
        let swapped = || self.groups.values().enumerate().filter(|&(group, _)| swaps(group));
        let in_group = |set: &&Setting| swapped().any(|(_, paths)| paths.contains(&set.path));
        let splice = |(own, given): (&Vec<Setting>, &Vec<Setting>)| {
            let kept = own.iter().filter(|set| !in_group(set));
            let mut sets: Vec<_> = kept.chain(given.iter().filter(in_group)).cloned().collect();
            sets.sort_by_cached_key(Setting::to_string);
            sets
        };
        let bots =
            if self.groups.get_index_of(BOT_STYLE).is_some_and(&swaps) { &donor.bots } else { &world.bots };
        World { sets: world.sets.iter().zip(&donor.sets).map(splice).collect(), bots: bots.clone() }
    }

    /// The quantity studied, in each of the games that belong to draw number `draw`.
    pub fn play(&self, plan: &Plan, playable: &Playable, draw: u64) -> Result<Vec<f64>> {
        let Playable { world, documents } = playable;
        let (subject, _) = plan.subject(self.arms[0])?;
        let wins = |place: usize| {
            let (arm, sets) =
                (self.arms[place], Vec::from_iter(world.sets[place].iter().map(Setting::to_string)));
            let vary = || varied_to(Arc::clone(&documents[place]), world.bots.clone(), arm, &[], &sets);
            let (side, mut wins) = (arm.side(Some(&subject.side))?, Vec::new());
            let games = draw * self.games..(draw + 1) * self.games;
            let label = serde_json::json!([sets, world.bots]).to_string();
            plan.lab.varied_rows(arm, &label, vary, self.seed, games, |row| {
                self.played.add(row);
                wins.push(f64::from(row.verdict.winner() == Some(side)));
            })?;
            Ok(wins)
        };
        let mut arms = (0..self.arms.len()).map(wins).collect::<Result<Vec<_>>>()?;
        Ok(match arms.as_slice() {
            [base, variant] => variant.iter().zip(base).map(|(variant, base)| variant - base).collect(),
            _ => arms.remove(0),
        })
    }
}
