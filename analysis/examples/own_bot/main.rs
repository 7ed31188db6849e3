//! A bot of your own, entered in `ladder` and `compare`.
//!
//! `cargo run --release --example own_bot -- examples/ford.toml`

mod rusher;

use std::error::Error;

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::ladder::{Schedule, ladder};
use vaward_analysis::{Amount, Case, Lab, Plan};
use vaward_runner::{BotRegistry, BotSpec, Runner};

use crate::rusher::Rusher;

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = std::env::args().nth(1).unwrap_or_else(|| "blore-heath".to_owned());
    let mut registry = BotRegistry::new();
    registry.register("rusher", |spec, _scenario| Ok(Box::new(Rusher::new(spec)?)))?;
    let lab = Lab::new(Runner::new(None)?).with_bots(registry);
    let plan = Plan::new(&lab, 1, Amount::Games(500));

    // How strong is it?
    let bots: Vec<BotSpec> = vec!["captain".parse()?, "rusher".parse()?, "rusher:range=1".parse()?];
    let found = ladder(&plan, &[lab.prepare(&Case::of(&scenario))?], &bots, Schedule::Gauntlet)?;
    for rating in &found.ratings {
        println!("{:+5.0} Elo  {}", rating.rating, rating.bot);
    }

    // What does a change do when it plays both sides?
    let base = lab.prepare(&Case { bots: vec!["rusher".to_owned()], ..Case::of(&scenario) })?;
    let change = format!("sides.{}.flight_level=10", base.layout().sides[0]);
    let found = compare(&plan, &base, &Design::Variants(vec![change]), 0.02)?;
    println!("{}", found.sentence());
    Ok(())
}
