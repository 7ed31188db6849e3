use serde_json::json;
use vaward_analysis::FORMAT;
use vaward_analysis::stats::words::list;
use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::own::UnitType;
use vaward_engine::men_of_iron::setup::ChartAdditions;
use vaward_engine::men_of_iron::{Charts, Kind};
use vaward_runner::men_of_iron::odds::{Fight, Melee, Odds, Troop};
use vaward_scenarios::{Document, men_of_iron};

use crate::context::Context;
use crate::table::table;

/// Give the exact odds of one shot, Shock or Charge
#[derive(clap::Args)]
#[command(after_help = "\
A UNIT is a type or the letters on its counter, then any of :disordered, :pavise, :all-round and, for an attacker, :flank or :rear.
With --scenario, its own unit types and terrain can be named too.

Examples:
  vaward odds fire longbow --at mounted-men-at-arms --range 3
  vaward odds shock DM Inf:flank --on Inf:disordered --terrain woods --charisma 1
  vaward odds charge MM --on LB --scenario agincourt")]
pub struct Args {
    #[command(subcommand)]
    roll: Roll,
}

#[derive(clap::Subcommand)]
enum Roll {
    /// One shot
    Fire {
        /// The firer, as in longbow or LB:disordered
        #[arg(value_name = "UNIT")]
        firer: String,
        /// In hexes
        #[arg(long, default_value_t = 1)]
        range: u8,
        /// Over the heads of other units
        #[arg(long)]
        overhead: bool,
        #[command(flatten)]
        ground: Ground,
    },
    /// One Shock roll
    Shock(Attack),
    /// One Charge roll
    Charge(Attack),
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct Attack {
    /// Each attacker, as in infantry or DM:flank:disordered
    #[arg(value_name = "UNIT", required = true)]
    attackers: Vec<String>,
    /// The best Charisma stacked with an attacker
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = clap::value_parser!(i8).range(-9..=9))]
    charisma: i8,
    /// How many units these attackers attack in all
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=7))]
    defenders: u8,
    /// How many Continued Attacks have led to this one
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=20))]
    continued: u8,
    /// The defender has counter-charged with success
    #[arg(long)]
    counter_charged: bool,
    #[command(flatten)]
    ground: Ground,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct Ground {
    /// The defender or target, as in infantry or LB:disordered
    #[arg(long, visible_alias = "at", value_name = "UNIT")]
    on: String,
    /// The defender's hex
    #[arg(long, default_value = "clear")]
    terrain: String,
    /// What the attack or shot crosses into the defender's hex; may be repeated
    #[arg(long = "hexside", value_name = "FEATURE")]
    hexsides: Vec<String>,
    /// Any further modifier, such as a special rule's
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    drm: i8,
    /// The scenario whose charts are used [default: the Blood & Roses charts]
    #[arg(long)]
    scenario: Option<String>,
    /// Switch an option of the scenario on; may be repeated
    #[arg(long = "option", value_name = "ID", requires = "scenario")]
    options: Vec<String>,
    /// Change a chart value, as in charts.shock.flank_drm=3; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    sets: Vec<String>,
}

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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let (Roll::Fire { ground, .. }
    | Roll::Shock(Attack { ground, .. })
    | Roll::Charge(Attack { ground, .. })) = &args.roll;
    let document = match &ground.scenario {
        Some(scenario) => Document::load(scenario, &ground.options, &ground.sets)?,
        None => Document::from_text("charts", PLAIN)?.vary(&[], &ground.sets)?,
    };
    let compiled = men_of_iron::compile(&document)?;
    let (charts, own) = (&compiled.setup.charts, &compiled.additions.charts);
    let fight = ground.fight(charts, own)?;
    let (id, heading, odds) = match &args.roll {
        &Roll::Fire { ref firer, range, overhead, .. } => {
            let firer = troop(firer, own)?;
            let heading = format!(
                "Fire by {} at {}, range {range}",
                describe(&firer, own),
                describe(&fight.defender, own)
            );
            ("fire", heading, fight.fire(firer, range, overhead)?)
        }
        Roll::Shock(attack) => ("shock", attack.heading("Shock", &fight)?, attack.odds(&fight, false)?),
        Roll::Charge(attack) => ("charge", attack.heading("Charge", &fight)?, attack.odds(&fight, true)?),
    };
    let value =
        json!({ "format": FORMAT, "roll": id, "drms": odds.drms, "drm": odds.drm, "results": odds.results });
    cx.print(&value, || {
        let caveat = format!(
            "These are Vaward's charts for {}, in part assumed: `vaward show SCENARIO --keys` gives each value's standing.\n\
             Special rules, and values given to one side or counter, are left out: add them with --drm.",
            document.name()
        );
        let before = if id == "charge" { before_charge(charts, fight.defender) } else { String::new() };
        format!("{heading}.\n{}\n\n{before}{caveat}", text(&odds))
    })
}

impl Ground {
    fn fight<'a>(&self, charts: &'a Charts, own: &ChartAdditions) -> miette::Result<Fight<'a>> {
        let mut fight = Fight::new(charts, troop(&self.on, own)?);
        if fight.defender.from != Aspect::Front {
            miette::bail!(
                help = "put :flank or :rear on the attacker",
                "the defender has no side to attack from"
            );
        }
        fight.additions = own.clone();
        fight.drm = self.drm;
        let (terrain, own_terrain) = named("terrain", &self.terrain, own.terrains())?;
        fight.terrain = terrain;
        fight.own_ground.hexes.push(own_terrain);
        for word in &self.hexsides {
            let (feature, own_feature) = named("hexside", word, own.hexside_features())?;
            fight.hexsides.push(feature);
            fight.own_ground.hexsides.push(own_feature);
        }
        Ok(fight)
    }
}

impl Attack {
    fn troops(&self, fight: &Fight) -> miette::Result<Vec<Troop>> {
        self.attackers.iter().map(|text| troop(text, &fight.additions)).collect()
    }

    fn heading(&self, roll: &str, fight: &Fight) -> miette::Result<String> {
        let describe = |troop: &Troop| describe(troop, &fight.additions);
        Ok(format!(
            "{roll} by {} on {}",
            list(self.troops(fight)?.iter().map(describe)),
            describe(&fight.defender)
        ))
    }

    fn odds(&self, fight: &Fight, charge: bool) -> miette::Result<Odds> {
        if charge && self.counter_charged {
            miette::bail!(
                help = "ask for `shock`, without --counter-charged",
                "a counter-charge makes a Charge a plain Shock"
            );
        }
        let mut melee = Melee::default();
        (melee.charge, melee.charisma, melee.other_defenders) = (charge, self.charisma, self.defenders - 1);
        (melee.continued, melee.counter_charged) = (self.continued, self.counter_charged);
        Ok(fight.shock(&self.troops(fight)?, melee)?)
    }
}

fn text(odds: &Odds) -> String {
    let drms: Vec<_> = odds.drms.iter().map(|each| format!("{} {:+}", each.name, each.drm)).collect();
    let drms = if drms.is_empty() {
        "No modifiers.".to_owned()
    } else {
        format!("Modifiers: {}; {:+} in all.", drms.join(", "), odds.drm)
    };
    let rows = odds.results.iter().map(|result| {
        let runs = result.dice.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        [result.result.clone(), runs.collect::<Vec<_>>().join(", "), format!("{:.0}%", 100.0 * result.chance)]
    });
    format!("{drms}\n\n{}", table(&["Result", "Die", "Chance"], rows))
}

/// What may turn the Charge into a Shock before it is rolled.
fn before_charge(charts: &Charts, defender: Troop) -> String {
    let first = match defender.kind {
        Kind::DismountedMenAtArms if !defender.disordered => {
            format!("a charger first balks on {} or more, less Charisma", charts.shock.balk_on)
        }
        Kind::MountedMenAtArms if !defender.disordered => {
            format!("the defender may first counter-charge on {} or less", charts.shock.counter_charge_on)
        }
        kind if kind.is_missile() => "a charger must first come through reaction fire in order".to_owned(),
        _ => return String::new(),
    };
    format!(
        "These odds are for a Charge that goes home. From the front, {first}; a spoilt Charge is a Shock.\n"
    )
}

fn describe(troop: &Troop, charts: &ChartAdditions) -> String {
    let state = if troop.disordered { "Disordered " } else { "" };
    let all_round = if troop.all_round { "all-round " } else { "" };
    let pavise = if troop.pavise { " with a pavise" } else { "" };
    let from = ["", " from the flank", " from the rear"][troop.from as usize];
    format!("{state}{all_round}{}{pavise}{from}", charts.type_name(troop.unit_type()))
}

fn troop(text: &str, charts: &ChartAdditions) -> miette::Result<Troop> {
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

fn named<'a, T>(what: &str, word: &str, all: impl IntoIterator<Item = (&'a str, T)>) -> miette::Result<T> {
    let mut known = Vec::new();
    for (id, found) in all {
        if id.eq_ignore_ascii_case(word) {
            return Ok(found);
        }
        known.push(id);
    }
    miette::bail!(help = format!("the choices are {}", known.join(", ")), "there is no {what} `{word}`")
}
