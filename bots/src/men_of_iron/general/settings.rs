//! What a bot spec can change in `general`: `general:style=bold`, `general:aggression=50,forbid=charge`.

use vaward_engine::men_of_iron::setup::BattleSetup;
use vaward_engine::men_of_iron::{BattleId, Scenario};

use super::evaluation::{ActionTerms, Chooser, Head, LeaderTerms, OrderTerms, StrikeTerms, WaitingTerms};
use crate::men_of_iron::restrictions::Allowed;
use crate::{BotSpec, SpecError};

/// The ways in which it can be made to lean. At 0 it plays as it has learned to.
const LEANINGS: [&str; 14] = [
    "aggression",
    "caution",
    "pace",
    "archery",
    "line",
    "cover",
    "rest",
    "pass",
    "seize",
    "allies",
    "reserves",
    "leaders",
    "objectives",
    "detour",
];
/// No leaning is further from zero than this.
const MAX_LEANING: i64 = 100;

const STYLES: [(&str, &[(&str, i32)]); 2] = [
    ("bold", &[("aggression", 25), ("caution", -25), ("pace", 20), ("pass", -25), ("seize", 20)]),
    ("cautious", &[("aggression", -20), ("caution", 25), ("line", 20), ("cover", 20), ("rest", 20)]),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    leanings: [i32; LEANINGS.len()],
    pub allowed: Allowed,
    /// 1 is no search.
    pub effort: u32,
    /// How many hexes it walks to avoid each point of an enemy's cover.
    pub detour: i32,
    /// What it adds to the worth of each enemy leader.
    pub leader_bounty: i32,
    /// A Battle of its own that is to stay where it is, and an enemy one that the rest are to go for.
    pub hold: Option<BattleId>,
    pub target: Option<BattleId>,
}

impl Settings {
    pub fn of(spec: &BotSpec, scenario: &Scenario) -> Result<Settings, SpecError> {
        let keys: Vec<&str> =
            ["style", "effort", "forbid", "hold", "target"].into_iter().chain(LEANINGS).collect();
        spec.allow(&keys)?;
        let style = match spec.get("style")? {
            None => &[][..],
            Some(name) => {
                let style = STYLES.iter().find(|style| style.0 == name);
                style.ok_or_else(|| spec.unknown("style", name, &STYLES.map(|style| style.0)))?.1
            }
        };
        let mut settings = Settings {
            leanings: [0; _],
            allowed: Allowed::of(spec)?,
            effort: spec.number("effort", 1..=100)?.unwrap_or(1) as u32,
            detour: 0,
            leader_bounty: 0,
            hold: battle(spec, "hold", scenario)?,
            target: battle(spec, "target", scenario)?,
        };
        for (value, name) in settings.leanings.iter_mut().zip(LEANINGS) {
            let given = spec.number(name, -MAX_LEANING..=MAX_LEANING)?.map(|number| number as i32);
            *value = given.or(style.iter().find(|it| it.0 == name).map(|it| it.1)).unwrap_or(0);
        }
        settings.detour = (2 + settings.leaning("detour") / 12).max(0);
        let leaders = settings.leaning("leaders");
        settings.leader_bounty = leaders * if leaders > 0 { 20 } else { 2 };
        Ok(settings)
    }

    fn leaning(&self, name: &str) -> i32 {
        LEANINGS.into_iter().zip(self.leanings).find(|&(it, _)| it == name).map_or(0, |(_, value)| value)
    }

    /// For results to record.
    pub fn to_json(self) -> serde_json::Value {
        let leanings = LEANINGS.into_iter().zip(self.leanings);
        leanings.chain([("effort", self.effort as i32)]).collect()
    }

    /// Adds the leanings to the learned weights of the networks' linear terms.
    pub fn apply(&self, chooser: &mut Chooser) {
        let of = |name: &str| self.leaning(name);
        let order = OrderTerms {
            contact: 5 * of("aggression"),
            melee_risk: -6 * of("caution"),
            fire_risk: -4 * of("caution"),
            pace: 6 * of("pace"),
            fire: 8 * of("archery"),
            finishing_fire: 5 * of("archery"),
            line: 3 * of("line"),
            cover: 3 * of("cover"),
            rest: 5 * of("rest"),
            prize: 3 * of("objectives"),
            aim_pace: 8 * of("objectives"),
            aim_held: 6 * of("objectives"),
            ..OrderTerms::default()
        };
        let action = ActionTerms {
            fire: 2 * of("archery"),
            melee: 2 * of("aggression"),
            rest: 2 * of("rest"),
            rally: 2 * of("rest"),
            march: 5 * of("reserves"),
            muster: 5 * of("reserves"),
            allies: 8 * of("allies"),
            aim: 2 * of("objectives"),
            pass: 10 * of("pass"),
            seize: 6 * of("seize"),
            ..ActionTerms::default()
        };
        chooser.shift(
            Head::Waiting,
            &WaitingTerms { wait: -5 * (of("pace") + of("reserves")), ..WaitingTerms::default() },
        );
        chooser.shift(Head::Order, &order);
        chooser.shift(Head::Activation, &action);
        chooser.shift(Head::Strike, &StrikeTerms { attack: 4 * of("aggression"), ..StrikeTerms::default() });
        chooser.shift(Head::Leader, &LeaderTerms { risk: -6 * of("caution"), ..LeaderTerms::default() });
    }
}

/// The Battle that a setting names, as `side.battle`.
fn battle(spec: &BotSpec, key: &str, scenario: &Scenario) -> Result<Option<BattleId>, SpecError> {
    let Some(wanted) = spec.get(key)? else { return Ok(None) };
    let setup = scenario.setup();
    let path = |battle: &BattleSetup| {
        format!("{}.{}", battle.side.map_or("neutral", |side| &setup.sides[side].id), battle.id)
    };
    let paths: Vec<String> = setup.battles.iter().map(path).collect();
    let found = scenario.battle_ids().zip(&paths).find(|(_, path)| *path == wanted);
    let known: Vec<&str> = paths.iter().map(String::as_str).collect();
    found.map(|(id, _)| Some(id)).ok_or_else(|| spec.unknown("Battle", wanted, &known))
}
