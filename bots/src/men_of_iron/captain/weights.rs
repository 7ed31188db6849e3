//! What `captain` cares about, as named numbers. Unless a comment says otherwise, 100 is one Flight Point.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::{BotSpec, SpecError};

/// One of `captain`'s weights, which a bot spec can set: `captain:aggression=40`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    pub name: &'static str,
    pub value: i32,
    pub most: i32,
}

macro_rules! weights {
    ($($(#[$about:meta])* $name:ident <= $most:literal,)*) => {
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Weights {
            $($(#[$about])* pub $name: i32,)*
        }

        impl Weights {
            fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut i32, i32)> {
                [$((stringify!($name), &mut self.$name, $most)),*].into_iter()
            }
        }
    };
}

weights! {
    /// What a unit is worth as a fighter, beyond its Flight Points.
    body <= 1000,
    /// The percentage of a unit's worth that is lost when it is Disordered.
    disorder <= 100,
    /// The same, when it is Retired.
    retired <= 100,
    /// The same, when it gives ground.
    retreat <= 100,
    /// Added to a unit's worth for each Flight Point of a leader in its hex.
    leader <= 1000,
    /// The same for a prize in its hex.
    prize <= 1000,
    /// Taking an enemy Standard, beyond the Retired units lost with it.
    standard <= 1000,
    /// The percentage by which the nearer Flight Level makes that side's losses dearer.
    balance <= 100,
    /// The odds that it will give to get into contact when advancing.
    aggression <= 1000,
    /// Added to that for each activation with no fighting.
    impatience <= 100,
    /// Added to that as its clock runs out.
    urgency <= 1000,
    /// The odds that it will give to attack once in contact.
    press <= 1000,
    /// Each further enemy next to a hex.
    outnumbered <= 1000,
    /// Each enemy on a flank or the rear.
    flanked <= 1000,
    /// Each friend next to a hex in contact.
    support <= 1000,
    /// Each movement point nearer the goal.
    pace <= 1000,
    /// Each friend next to a hex on the march.
    line <= 1000,
    /// Straying from the leader and from friends.
    command <= 1000,
    /// Each -1 of cover that a hex gives.
    shelter <= 1000,
    /// Ending in a hex that Disorders.
    rough <= 1000,
    /// What a move must gain to be worth making.
    inertia <= 1000,
    /// How many hexes from the enemy horse wait for their moment.
    halt <= 12,
    /// Each hex by which missile foot stand inside the reach of enemy foot or horse.
    bow_danger <= 1000,
    /// The range in hexes to which missile foot close.
    bow_range <= 10,
    /// The attack that a Disordered unit gives up to fall back and rally.
    fall_back <= 1000,
    /// How many movement points it will walk to avoid a held gate or bridge.
    plugged <= 100,
    /// How many movement points further it will walk for ten Flight Points' worth of prize.
    prize_pull <= 200,
    /// How near, in hexes, the enemy must be before a side that has the clock goes to meet him.
    sally <= 200,
    /// What an activation gains for each unit that marches.
    advance <= 1000,
    /// The same, for each that comes onto the map.
    muster <= 1000,
    /// The percentage added to a march's claim on a Continuation, for each activation that it has waited.
    neglect <= 1000,
    /// The DRM that a unit not yet in contact expects to find by working round a flank.
    envelop <= 6,
    /// What an activation gains for each unit that can come into contact.
    opening <= 1000,
    /// The percentage of a rally's worth that counts toward choosing an activation.
    rest <= 1000,
    /// A tick of the clock, for each Flight Point that it can spare per tick left.
    pass <= 1000000,
    /// The whole clock, against an enemy who is unhurt. It is worth less as he nears his Flight Level.
    race <= 100000,
    /// A whole game, in Flight Points, when weighing a Loss Check.
    stake <= 1000,
    /// What a Seizure must gain to be worth a counter.
    seize <= 10000,
    /// Each neutral unit that might be brought over.
    allies <= 1000,
    /// How near, in hexes, the enemy must be to a neutral Battle's leader for it to count.
    allies_reach <= 200,
    /// Each point of Charisma in the front line, against `leader` for each Flight Point at risk.
    charisma <= 1000,
    /// How many hexes behind its units a Standard is set up.
    standard_depth <= 20,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    weights: Weights,
    styles: BTreeMap<String, BTreeMap<String, i32>>,
}

static DATA: LazyLock<Data> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/captain.toml")).expect("the bundled weights are valid")
});

/// Every weight, with its usual value.
pub fn weights() -> Vec<Weight> {
    { DATA.weights }.each().map(|(name, value, most)| Weight { name, value: *value, most }).collect()
}

/// The weights that a spec comes to, for results to record. Its keys have been checked already.
pub(crate) fn settings(spec: &BotSpec) -> Result<serde_json::Value, SpecError> {
    let keys: Vec<_> = spec.settings().map(|(key, _)| key).collect();
    Ok(Weights::of(spec, &keys)?.each().map(|(name, value, _)| (name, *value)).collect())
}

impl Weights {
    /// The usual weights, then the spec's style, then its own. `other_keys` are the caller's to read.
    pub fn of(spec: &BotSpec, other_keys: &[&str]) -> Result<Weights, SpecError> {
        let keys: Vec<&str> =
            ["style"].iter().chain(other_keys).copied().chain(weights().iter().map(|it| it.name)).collect();
        spec.allow(&keys)?;
        let styles: Vec<&str> = DATA.styles.keys().map(String::as_str).collect();
        let style = spec.get("style")?.or(Some(spec.name()).filter(|name| styles.contains(name)));
        let style = style
            .map(|name| DATA.styles.get(name).ok_or_else(|| spec.unknown("style", name, &styles)))
            .transpose()?;
        let mut weights = DATA.weights;
        for (name, value, most) in weights.each() {
            let given = spec.number(name, 0..=most.into())?.map(|number| number as i32);
            *value = given.or(style.and_then(|style| style.get(name).copied())).unwrap_or(*value);
        }
        Ok(weights)
    }
}
