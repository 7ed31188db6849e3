//! A user's program, written against the Rust API of 0.1.0. It is never edited: if it stops compiling, or
//! says anything but `program.txt`, then a user's program has broken too.

use std::error::Error;
use std::fmt::Write;
use std::panic::UnwindSafe;
use std::path::Path;

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::summary::Summary;
use vaward_analysis::{Amount, Case, Folder, Job, Lab, Plan, Store, Trial};
use vaward_engine::dice::Stream;
use vaward_engine::hex::Facing;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Ending, Event, Observer, Offer, Order, Outcome, Player, Position, Scenario,
    Setup, UnitId, View,
};
use vaward_engine::{BySide, Side};
use vaward_runner::men_of_iron::{Match, Table};
use vaward_runner::{
    BotSpec, Fingerprint, Layout, Matchup, Moves, Replay, Row, Runner, Shard, Verdict, Worker,
};
use vaward_scenarios::Document;

/// Marches on the nearest enemy, and attacks whatever it can.
struct Rusher(Stream);

impl Player for Rusher {
    fn seed(&mut self, lots: Stream) {
        self.0 = lots;
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let actions = view.battles_of(view.side()).map(Action::Battle);
        self.0.pick(actions.filter(|&action| view.may_take(view.side(), action))).unwrap_or(Action::Pass)
    }

    fn continuation(&mut self, _: &View) -> Option<BattleId> {
        None
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (unit, from) = (view.unit(offer.unit()), offer.origin());
        let enemies = view.units().iter().filter(|it| it.on_map() && it.side == Some(view.side().enemy()));
        let nearest = self.0.least(enemies.map(|it| it.hex), |hex| hex.distance(from));
        let Some(goal) = nearest.filter(|_| !view.in_contact(unit)) else { return Order::Stand };
        let mut reach = Vec::new();
        offer.reach(view).for_each(|hex| reach.push(hex));
        let Some(to) = self.0.least(reach, |hex| hex.distance(goal)) else { return Order::Stand };
        let facing = self.0.least(Facing::ALL, |&facing| -to.ahead(facing, goal)).unwrap_or(unit.facing);
        Order::Move { to, facing, with_leader: true }
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        for &attacker in units.iter().filter(|&&id| view.may_attack(id)) {
            let unit = view.unit(attacker);
            let defenders = view.shock_targets(unit).filter_map(|way| view.unit_at(unit.hex.neighbour(way)));
            attacks.extend(self.0.pick(defenders).map(|defender| Attack {
                attacker,
                defender,
                charge: None,
            }));
        }
    }
}

#[derive(Default)]
struct Watcher {
    shots: u32,
    ending: &'static str,
}

impl Observer for Watcher {
    fn event(&mut self, event: &Event, _: &Position) {
        match *event {
            Event::Fire { .. } => self.shots += 1,
            Event::Ended(Outcome { winner: _, ending }) => {
                self.ending = match ending {
                    Ending::LossCheck | Ending::KingLost | Ending::BothFled | Ending::CoverFled => "flight",
                    Ending::Clock | Ending::NoUnits => "time or men ran out",
                    Ending::StandOff | Ending::Cap | Ending::Fault => "unfinished",
                }
            }
            _ => {}
        }
    }
}

/// A rule system of the user's own: the first side wins two games in three.
struct Thirds(Layout);

impl Worker for &Thirds {
    fn play(&mut self, _seed: u64, game: u64) -> Result<Row, vaward_runner::Error> {
        let mut row = Row::default();
        row.game = game;
        row.verdict = Verdict::Win(if game % 3 == 0 { Side::Second } else { Side::First });
        Ok(row)
    }
}

impl Matchup for Thirds {
    fn layout(&self) -> &Layout {
        &self.0
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>, vaward_runner::Error> {
        Ok(Box::new(self))
    }

    fn replay(&self, seed: u64, game: u64, _: Option<&Moves>) -> Result<Replay, vaward_runner::Error> {
        Ok(Replay::new(self.worker()?.play(seed, game)?, Vec::new()))
    }
}

fn shared_between_threads<T: Send + Sync>() {}
fn plain_data<T: Copy + Send + Sync + UnwindSafe>() {}

/// `out` is a folder to write results in.
pub fn run(ford: &Path, out: &Path) -> Result<String, Box<dyn Error>> {
    shared_between_threads::<(Document, Scenario, Match, Runner, Trial, Summary, Folder)>();
    plain_data::<(Row, Outcome, Amount, Shard)>();
    let (mut said, runner, ford) = (String::new(), Runner::new(Some(1))?, ford.to_string_lossy());

    let document = Document::load(&ford, &["low-sun".to_owned()], &["sides.red.flight_level=14".to_owned()])?;
    let compiled = vaward_scenarios::men_of_iron::compile(&document)?;
    let Setup { name, charts, map, mut sides, battles, first, modifiers, specials, rules } = compiled.setup;
    sides[Side::Second].flight_level = 12;
    let setup = Setup { name, charts, map, sides, battles, first, modifiers, specials, rules };
    let bots = BySide([BotSpec::named("captain"), "captain:style=bold".parse()?]);
    let matchup = Match::new(setup, &bots)?;
    writeln!(said, "edited set-up: {}", runner.totals(&matchup, 7, 0..20)?.signature)?;
    Fingerprint::of(&matchup)?.check(&matchup)?;

    let mut table: Table = matchup.table()?;
    let mut watcher = Watcher::default();
    table.watch(7, 3, &mut watcher)?;
    writeln!(said, "watched: {} shots, {}", watcher.shots, watcher.ending)?;

    let own = Match::compile(&document, &bots)?
        .with_player(Side::First, "rusher", |_| Rusher(Stream::new(0, 0, 0)));
    writeln!(said, "own bot: {}", runner.totals(&own, 7, 0..20)?.signature)?;

    let mut layout = Layout::new("thirds", BySide(["a", "b"]), BySide::default());
    layout.endings.push(vaward_runner::EndingName::new("count", false));
    let summary = Lab::new(runner.clone()).run(&Trial::of("thirds", Thirds(layout)), 1, Amount::Games(30))?;
    writeln!(said, "own system: {} wins of {}", summary.sides["a"].wins, summary.games)?;

    let case = Case { scenario: ford.to_string(), options: vec![], sets: vec![], bots: vec![] };
    let lab = Lab::new(runner.clone());
    let design = Design::Variants(vec!["stout-hearts".to_owned()]);
    let found = compare(&Plan::new(&lab, 1, Amount::Games(30)), &lab.prepare(&case)?, &design, 0.02)?;
    writeln!(said, "compared: {:+.3}", found.variants[0].difference.delta)?;

    let arguments = vec![ford.to_string(), "--games".to_owned(), "12".to_owned()];
    let job = Job { command: "run".to_owned(), arguments, directory: ".".into(), shard: Shard::WHOLE };
    let lab = Lab::new(runner).with_store(Store::create(out, job, false)?);
    let summary = lab.run(&lab.prepare(&case)?, 1, Amount::Games(12))?;
    lab.save_run(&summary, Amount::Games(12))?;
    drop(lab);
    let folder = Folder::open(out)?;
    let replay = folder.trial()?.matchup().replay(1, 5, None)?;
    let same = folder.row(5)? == Some(replay.row);
    writeln!(said, "saved: {}, replays the same: {same}", folder.summary::<Summary>()?.signature)?;
    writeln!(said, "page: {}", vaward_reports::write_report(out)?.is_file())?;
    writeln!(said, "picture: {}", vaward_reports::setup_svg(&document)?.contains("<svg"))?;
    Ok(said)
}
