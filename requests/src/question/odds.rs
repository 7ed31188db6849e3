use serde::{Deserialize, Serialize};
use vaward_analysis::stats::format::list;
use vaward_analysis::{FORMAT, warning};
use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::own::UnitType;
use vaward_engine::men_of_iron::setup::ChartAdditions;
use vaward_engine::men_of_iron::{Charts, Kind};
use vaward_runner::men_of_iron::odds::{self, Fight, Melee, Troop};
use vaward_scenarios::{Document, men_of_iron};

use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// The least that loads the usual charts.
const PLAIN: &str = r#"
format = 1
system = "men-of-iron"
charts = "blood-and-roses-2"
name = "Blood & Roses"
first = "roll"
map = { from = "0101", to = "0301", low_columns = "even" }
sides.one = { flight_level = 1, facing = 3, edge = "0101", battles.one.units = [{ type = "levy", hexes = "0101" }] }
sides.two = { flight_level = 1, facing = 9, edge = "0301", battles.two.units = [{ type = "levy", hexes = "0301" }] }
"#;

/// What are the exact odds of one shot, Shock or Charge?
///
/// A unit is a type or the letters on its counter, then any of `:disordered`, `:pavise`, `:all-round` and, for
/// an attacker, `:flank` or `:rear`. With `scenario`, its own unit types and terrain can be named too.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::{Odds, Roll}};
///
/// let mut question = Odds::new(Roll::Shock, "DM:flank", "infantry");
/// question.terrain = Some("woods".to_owned());
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Odds(found) if found.odds.drms.len() == 3));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Odds {
    /// Which roll.
    pub roll: Roll,
    /// The firer, or each attacker.
    pub attackers: Vec<String>,
    /// The defender or target.
    pub on: String,
    /// For a shot, in hexes. By default 1.
    pub range: Option<u8>,
    /// Whether a shot is over the heads of other units.
    #[serde(default)]
    pub overhead: bool,
    /// The best Charisma stacked with an attacker.
    #[serde(default)]
    pub charisma: i8,
    /// How many units the attackers attack in all. By default 1.
    pub defenders: Option<u8>,
    /// How many Continued Attacks have led to this one.
    #[serde(default)]
    pub continued: u8,
    /// Whether the defender has counter-charged with success.
    #[serde(default)]
    pub counter_charged: bool,
    /// The defender's hex. By default `clear`.
    pub terrain: Option<String>,
    /// What the attack or shot crosses into the defender's hex.
    #[serde(default)]
    pub hexsides: Vec<String>,
    /// Any further modifier, such as a special rule's.
    #[serde(default)]
    pub drm: i8,
    /// The scenario whose charts are used. By default, the Blood & Roses charts.
    pub scenario: Option<String>,
    /// The ids of that scenario's options to switch on.
    #[serde(default)]
    pub options: Vec<String>,
    /// Chart values to change, each `PATH=VALUE`.
    #[serde(default)]
    pub sets: Vec<String>,
}

/// The rolls that have odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Roll {
    /// One shot.
    Fire,
    /// One Shock roll.
    Shock,
    /// One Charge roll.
    Charge,
}

/// One roll's modifiers, and the chance of each result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chances {
    format: u32,
    /// Which roll.
    pub roll: Roll,
    /// The modifiers and the results.
    #[serde(flatten)]
    pub odds: odds::Odds,
    /// The roll in words.
    pub headline: String,
    /// What in the scenario may not have been read as it was meant.
    pub warnings: Vec<String>,
}

impl Odds {
    /// One unit against another, in the open.
    pub fn new(roll: Roll, attacker: &str, on: &str) -> Odds {
        Odds {
            roll,
            attackers: vec![attacker.to_owned()],
            on: on.to_owned(),
            range: None,
            overhead: false,
            charisma: 0,
            defenders: None,
            continued: 0,
            counter_charged: false,
            terrain: None,
            hexsides: Vec::new(),
            drm: 0,
            scenario: None,
            options: Vec::new(),
            sets: Vec::new(),
        }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let document = match &self.scenario {
            Some(scenario) => Document::load_in(&session.directory, scenario, &self.options, &self.sets)?,
            None => Document::from_text("charts", PLAIN)?.vary(&self.options, &self.sets)?,
        };
        let compiled = men_of_iron::compile(&document)?;
        let (charts, own) = (&compiled.setup.charts, &compiled.additions.charts);
        let attackers = self.attackers.iter().map(|unit| troop(unit, own)).collect::<Result<Vec<_>>>()?;
        let fight = self.fight(charts, own)?;
        let by = list(attackers.iter().map(|troop| describe(troop, own)));
        let on = describe(&fight.defender, own);
        let (headline, odds) = match (self.roll, &attackers[..]) {
            (Roll::Fire, &[firer]) => {
                let range = self.range.unwrap_or(1);
                (format!("Fire by {by} at {on}, range {range}."), fight.fire(firer, range, self.overhead)?)
            }
            (Roll::Fire, _) => return Err(Error::input("a shot has one firer", "name one unit")),
            (Roll::Shock, _) => (format!("Shock by {by} on {on}."), fight.shock(&attackers, self.melee()?)?),
            (Roll::Charge, _) => {
                (format!("Charge by {by} on {on}."), fight.shock(&attackers, self.melee()?)?)
            }
        };
        let mut response = Response::new(Answer::Odds(Chances {
            format: FORMAT,
            roll: self.roll,
            odds,
            headline,
            warnings: warning::of_scenario(&document),
        }));
        if self.roll == Roll::Charge {
            response.caveats.extend(before_charge(charts, fight.defender));
        }
        response.caveats.extend([
            format!(
                "These are Vaward's charts for {}, in part assumed: `vaward show SCENARIO --keys` gives each value's standing.",
                document.name()
            ),
            "Special rules, and values given to one side or counter, are left out: add them with --drm.".to_owned(),
        ]);
        Ok(response)
    }

    fn fight<'a>(&self, charts: &'a Charts, own: &ChartAdditions) -> Result<Fight<'a>> {
        let mut fight = Fight::new(charts, troop(&self.on, own)?);
        if fight.defender.from != Aspect::Front {
            return Err(Error::input(
                "the defender has no side to attack from",
                "put :flank or :rear on the attacker",
            ));
        }
        fight.additions = own.clone();
        let (terrain, own_terrain) =
            named("terrain", self.terrain.as_deref().unwrap_or("clear"), own.terrains())?;
        fight.terrain = terrain;
        fight.own_ground.hexes.push(own_terrain);
        for word in &self.hexsides {
            let (feature, own_feature) = named("hexside", word, own.hexside_features())?;
            fight.hexsides.push(feature);
            fight.own_ground.hexsides.push(own_feature);
        }
        fight.drm = self.drm;
        Ok(fight)
    }

    fn melee(&self) -> Result<Melee> {
        if self.roll == Roll::Charge && self.counter_charged {
            let help = "ask for `shock`, without --counter-charged";
            return Err(Error::input("a counter-charge makes a Charge a plain Shock", help));
        }
        let defenders = self.defenders.unwrap_or(1);
        if !(-9..=9).contains(&self.charisma) || !(1..=7).contains(&defenders) || self.continued > 20 {
            let help = "--charisma is from -9 to 9, --defenders from 1 to 7, and --continued at most 20";
            return Err(Error::input("no such attack can be made", help));
        }
        let mut melee = Melee::default();
        melee.charge = self.roll == Roll::Charge;
        melee.charisma = self.charisma;
        melee.other_defenders = defenders - 1;
        melee.continued = self.continued;
        melee.counter_charged = self.counter_charged;
        Ok(melee)
    }
}

/// What may turn the Charge into a Shock before it is rolled.
fn before_charge(charts: &Charts, defender: Troop) -> Option<String> {
    let first = match defender.kind {
        Kind::DismountedMenAtArms if !defender.disordered => {
            format!("a charger first balks on {} or more, less Charisma", charts.shock.balk_on)
        }
        Kind::MountedMenAtArms if !defender.disordered => {
            format!("the defender may first counter-charge on {} or less", charts.shock.counter_charge_on)
        }
        kind if kind.is_missile() => "a charger must first come through reaction fire in order".to_owned(),
        _ => return None,
    };
    Some(format!(
        "These odds are for a Charge that goes home. From the front, {first}; a spoilt Charge is a Shock."
    ))
}

fn describe(troop: &Troop, charts: &ChartAdditions) -> String {
    let state = if troop.disordered { "Disordered " } else { "" };
    let all_round = if troop.all_round { "all-round " } else { "" };
    let pavise = if troop.pavise { " with a pavise" } else { "" };
    let from = ["", " from the flank", " from the rear"][troop.from as usize];
    format!("{state}{all_round}{}{pavise}{from}", charts.type_name(troop.unit_type()))
}

fn troop(text: &str, charts: &ChartAdditions) -> Result<Troop> {
    let mut words = text.split([':', ',']).map(str::trim);
    let name = words.next().unwrap_or_default();
    let is_called = |it: &UnitType| {
        [charts.letters(*it), charts.type_name(*it)].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    let ids = charts.all_types().map(|it| (charts.type_id(it), it));
    let unit_type = charts.all_types().find(is_called).map_or_else(|| named("unit type", name, ids), Ok)?;
    let mut troop = Troop::new(unit_type.kind);
    troop.own_type = unit_type.own;
    for word in words {
        let known = ["disordered", "pavise", "all-round", "front", "flank", "rear"].map(|word| (word, word));
        match named("word", word, known)? {
            "disordered" => troop.disordered = true,
            "pavise" => troop.pavise = true,
            "all-round" => troop.all_round = true,
            "flank" => troop.from = Aspect::Flank,
            "rear" => troop.from = Aspect::Rear,
            _ => troop.from = Aspect::Front,
        }
    }
    Ok(troop)
}

fn named<'a, T>(what: &str, word: &str, all: impl IntoIterator<Item = (&'a str, T)>) -> Result<T> {
    let mut known = Vec::new();
    for (id, found) in all {
        if id.eq_ignore_ascii_case(word) {
            return Ok(found);
        }
        known.push(id);
    }
    Err(Error::input(format!("there is no {what} `{word}`"), format!("the choices are {}", known.join(", "))))
}
