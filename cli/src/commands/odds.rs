use vaward_requests::answer::Chances;
use vaward_requests::question::{self, Odds};

use crate::context::{Context, Exit, Result};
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
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    charisma: i8,
    /// How many units these attackers attack in all
    #[arg(long, value_name = "N", default_value_t = 1)]
    defenders: u8,
    /// How many Continued Attacks have led to this one
    #[arg(long, value_name = "N", default_value_t = 0)]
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

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    cx.answer(match args.roll {
        Roll::Fire { firer, range, overhead, ground } => {
            let mut question = ground.question(question::Roll::Fire, vec![firer]);
            question.range = Some(range);
            question.overhead = overhead;
            question
        }
        Roll::Shock(attack) => attack.question(question::Roll::Shock),
        Roll::Charge(attack) => attack.question(question::Roll::Charge),
    })
}

impl Ground {
    fn question(self, roll: question::Roll, attackers: Vec<String>) -> Odds {
        let mut question = Odds::new(roll, "", &self.on);
        question.attackers = attackers;
        question.terrain = Some(self.terrain);
        question.hexsides = self.hexsides;
        question.drm = self.drm;
        question.scenario = self.scenario;
        question.options = self.options;
        question.sets = self.sets;
        question
    }
}

impl Attack {
    fn question(self, roll: question::Roll) -> Odds {
        let mut question = self.ground.question(roll, self.attackers);
        question.charisma = self.charisma;
        question.defenders = Some(self.defenders);
        question.continued = self.continued;
        question.counter_charged = self.counter_charged;
        question
    }
}

pub fn text(found: &Chances) -> String {
    let odds = &found.odds;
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
