//! What a wargamer would laugh at in `captain`, each in a position where `general` must know better.

use vaward_bots::men_of_iron::bot;
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, BattleId, Change, Event, Game, Kind, Observer, Position, Scenario, Unit,
};
use vaward_engine::{BySide, Side};
use vaward_scenarios::{Document, men_of_iron};

const RED: Side = Side::First;
const WHITE: Side = Side::Second;
const GAMES: u64 = 20;

/// Red faces east and moves first. `rest` has the Battles of both sides, and any rules.
fn field(seizure_counters: u8, rest: &str) -> Scenario {
    let side = |id: &str, facing: u8, edge: &str, counters: u8| {
        format!(
            "[sides.{id}]\nflight_level = 20\nseizure_counters = {counters}\nfacing = {facing}\nedge = '{edge}'\n"
        )
    };
    let text = format!(
        "format = 1\nsystem = 'men-of-iron'\ncharts = 'blood-and-roses-2'\nname = 'Test'\nfirst = 'red'\n\
         [map]\nfrom = '0101'\nto = '3015'\nlow_columns = 'even'\n{}{}{rest}",
        side("red", 3, "01xx", seizure_counters),
        side("white", 9, "30xx", 0),
    );
    let document = Document::from_text("test", &text).unwrap_or_else(|faults| panic!("{faults}"));
    let compiled = men_of_iron::compile(&document).unwrap_or_else(|faults| panic!("{faults}"));
    Scenario::with_additions(compiled.setup, compiled.additions).unwrap()
}

/// `units` is a type and its hexes for each line of the order of battle.
fn battle(path: &str, leader: &str, more: &str, units: &[(&str, &str)]) -> String {
    let table = match path.split_once('.').unwrap() {
        ("neutral", id) => format!("neutral.battles.{id}"),
        (side, id) => format!("sides.{side}.battles.{id}"),
    };
    let units: Vec<_> =
        units.iter().map(|(kind, hexes)| format!("{{ type = '{kind}', hexes = '{hexes}' }}")).collect();
    format!(
        "[{table}]\nleader = {{ name = '{path}', hex = '{leader}', activation = 3, range = 5{more} }}\nunits = [{}]\n",
        units.join(", ")
    )
}

struct Watcher<F>(F);

impl<F: FnMut(&Event, &Position)> Observer for Watcher<F> {
    fn event(&mut self, event: &Event, position: &Position) {
        self.0(event, position);
    }
}

/// Plays up to `steps` activations of a game between Red's bot and White's, and gives the game.
fn play<'s>(
    scenario: &'s Scenario,
    bots: [&str; 2],
    number: u64,
    steps: u32,
    watch: impl FnMut(&Event, &Position),
) -> Game<'s> {
    let [mut red, mut white] = bots.map(|name| bot(&name.parse().unwrap(), scenario).unwrap());
    red.player().seed(Stream::for_bot(1, number, RED));
    white.player().seed(Stream::for_bot(1, number, WHITE));
    let (mut game, mut watcher) = (Game::new(scenario), Watcher(watch));
    game.begin(Dice::new(1, number), BySide([red.player(), white.player()]), None);
    for _ in 0..steps {
        if game.step(BySide([red.player(), white.player()]), Some(&mut watcher)).is_some() {
            break;
        }
    }
    assert_eq!(game.fault(), None);
    game
}

/// The mean of a measure over some games, with `general` as Red and with `captain`.
fn compare(measure: impl Fn(&str, u64) -> f64) -> [f64; 2] {
    ["general", "captain"]
        .map(|bot| (0..GAMES).map(|number| measure(bot, number)).sum::<f64>() / GAMES as f64)
}

fn units<'a>(position: &'a Position, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
    position.units().iter().filter(move |unit| unit.can_act() && unit.side == Some(side))
}

fn gap(position: &Position, unit: &Unit) -> u8 {
    let enemy = if unit.side == Some(RED) { WHITE } else { RED };
    units(position, enemy).map(|other| other.hex.distance(unit.hex)).min().unwrap()
}

fn share<'a>(units: impl Iterator<Item = &'a Unit> + Clone, test: impl Fn(&Unit) -> bool) -> f64 {
    units.clone().filter(|unit| test(unit)).count() as f64 / units.count() as f64
}

#[test]
fn it_does_not_stop_inside_the_enemys_reach_without_striking() {
    // As Audley at Blore Heath: his horse cannot Charge this activation, but can ride up under the bows.
    let red = battle("red.horse", "0408", "", &[("mounted-men-at-arms", "0406-0410")]);
    let white = battle(
        "white.main",
        "1708",
        "",
        &[("longbow", "1705-1711"), ("mounted-men-at-arms", "1804-1805, 1811-1812")],
    );
    let scenario = field(0, &(red + &white));
    let [general, captain] = compare(|bot, number| {
        let game = play(&scenario, [bot, "captain"], number, 1, |_, _| {});
        let position = game.position();
        share(units(position, RED), |unit| gap(position, unit) <= 7)
    });
    assert!(general < 0.1 && captain > 0.5, "{general} and {captain} of the units stopped in reach");
}

#[test]
fn seizure_counters_are_kept_until_there_is_someone_to_fight() {
    let red = battle("red.main", "0208", "", &[("infantry", "0205-0211")]);
    let van = battle("white.van", "2905", "", &[("infantry", "2903-2907")]);
    let main = battle("white.main", "2911", "", &[("infantry", "2909-2913")]);
    let scenario = field(6, &(red + &(van + &main).replace("activation = 3", "activation = 5")));
    let (mut early, mut late) = (0, 0);
    for number in 0..GAMES {
        play(&scenario, ["general", "captain"], number, 200, |event, position| {
            if let Event::CounterPlayed { side: RED, counter: Counter::Opportunity(_) } = event {
                let near = units(position, RED).any(|unit| gap(position, unit) <= 6);
                *(if near { &mut late } else { &mut early }) += 1;
            }
        });
    }
    assert!(early == 0 && late >= GAMES / 2, "{early} were played out of reach, and {late} within it");
}

#[test]
fn it_does_not_lose_with_a_fresh_battle_in_reserve() {
    let van = battle("red.van", "1008", ", overall = true", &[("infantry", "1005-1011")]);
    let rear = battle("red.rear", "0508", "", &[("dismounted-men-at-arms", "0505-0511")]);
    let white = battle(
        "white.main",
        "2008",
        "",
        &[("dismounted-men-at-arms", "2005-2011"), ("infantry", "2104-2112")],
    );
    let scenario = field(0, &(van + &rear + &white));
    let [fought, _] = compare(|bot, number| {
        f64::from(play(&scenario, [bot, "captain"], number, 300, |_, _| {}).tally().fought >> 1 & 1)
    });
    assert!(fought >= 0.9, "the reserve fought in {fought} of the games");
}

#[test]
fn bows_that_outrange_the_enemy_do_not_walk_up_to_him() {
    let red = battle("red.bows", "0808", "", &[("longbow", "0805-0811")]);
    let white = battle("white.main", "1508", "", &[("dismounted-men-at-arms", "1504-1512")]);
    let scenario = field(0, &(red + &white));
    let [general, captain] = compare(|bot, number| {
        let game = play(&scenario, [bot, "captain"], number, 1, |_, _| {});
        let position = game.position();
        share(units(position, RED).filter(|unit| unit.kind == Kind::Longbow), |unit| gap(position, unit) <= 3)
    });
    assert!(
        general < 0.25 && general < captain,
        "{general} and {captain} of the bows came within three hexes"
    );
}

#[test]
fn allies_who_have_joined_go_on_to_fight() {
    let red = battle("red.main", "0612", "", &[("infantry", "0610-0614")]);
    let white = battle("white.main", "1608", "", &[("infantry", "1605-1612")]);
    let lord = battle("neutral.lord", "1202", "", &[("dismounted-men-at-arms", "1201-1204, 1101-1103")]);
    let rule =
        "[rules.allies]\nmechanism = 'ally-cup'\nside = 'red'\ncounters = [9]\nstarts_holding = true\n";
    let scenario = field(0, &(red + &white + "[neutral]\nfacing = 5\n" + &lord + rule));
    let allies = BattleId(2);
    for number in 0..GAMES {
        let (mut joined, mut activations) = (false, 0);
        let game = play(&scenario, ["general", "captain"], number, 300, |event, _| match *event {
            Event::AlliesJoined { side: RED } => joined = true,
            Event::Activation { action, .. } => activations += u32::from(action == Action::Battle(allies)),
            _ => {}
        });
        let fought = game.tally().fought >> allies.0 & 1 == 1;
        assert!(joined && fought && activations >= 2, "game {number}: {joined}, {fought}, {activations}");
    }
}

#[test]
fn allies_whose_losses_would_break_it_are_not_called_at_once() {
    let sure = ["rules.stanleys.counters=[9]".to_owned()];
    let compiled = vaward_scenarios::men_of_iron::load("bosworth", &[], &sure).unwrap();
    let scenario = Scenario::with_additions(compiled.setup, compiled.additions).unwrap();
    let mut games_with_losses = 0;
    for number in 0..GAMES {
        let game = play(&scenario, ["general", "general"], number, 300, |event, position| {
            if let Event::AlliesJoined { side } = *event {
                let spare =
                    position.flight_level(side.enemy()).saturating_sub(position.flight_points(side.enemy()));
                assert!(spare <= 10, "game {number}: called with the enemy {spare} points from flight");
            }
        });
        games_with_losses += u64::from(game.position().flight_points(RED) > 0);
    }
    assert!(games_with_losses > GAMES / 2);
}

#[test]
fn it_closes_in_line() {
    let line = |column: u8| format!("{column:02}04-{column:02}12");
    let red = battle("red.main", "0708", "", &[("infantry", &line(7))]);
    let white = battle("white.main", "2008", "", &[("infantry", &line(20))]);
    let scenario = field(0, &(red + &white));
    let [general, captain] = compare(|bot, number| {
        // Its share of units with no friend on either flank, as the first blow is struck.
        let mut alone = None;
        play(&scenario, [bot, "captain"], number, 100, |event, position| {
            if let Event::Declared { .. } = event {
                let friends =
                    |unit: &Unit| position.neighbours(unit.hex, RED) & unit.facing.hexes(Aspect::Flank);
                alone.get_or_insert_with(|| share(units(position, RED), |unit| !friends(unit).any()));
            }
        });
        alone.unwrap()
    });
    assert!(general < 0.3, "{general} of its units had no friend on a flank, and {captain} of captain's");
}

#[test]
fn a_king_is_not_left_within_the_enemys_reach() {
    let king = ", overall = true, king = true, charisma = 1";
    let red = battle("red.main", "1208", king, &[("infantry", "1206-1210, 1007-1009")]);
    let white = battle("white.main", "1408", "", &[("dismounted-men-at-arms", "1404-1412")]);
    let scenario = field(0, &(red + &white));
    let [general, _] = compare(|bot, number| {
        let game = play(&scenario, [bot, "captain"], number, 1, |_, _| {});
        let king = game.position().battle(BattleId(0)).leader.unwrap();
        f64::from(
            game.position().unit_at(king).is_some()
                && units(game.position(), WHITE).any(|unit| unit.hex.distance(king) <= 2),
        )
    });
    assert!(general <= 0.1, "he stayed with a unit in the front line in {general} of the games");
}

#[test]
fn ordered_to_hold_a_hill_it_stays_there() {
    let red = battle("red.main", "0808", "", &[("dismounted-men-at-arms", "0806-0810")]);
    let white = battle("white.main", "1808", "", &[("infantry", "1806-1810")]);
    let hill = "[map.areas]\nhill = '0705:0911'\n[map.hexsides]\nslope = 'around hill'\n";
    let scenario = field(0, &(red + "orders = [{ hold = 'hill' }]\n" + &white + hill));
    let hill = scenario.conditions().orders[0].1[0].task.hexes();
    let [general, captain] = compare(|bot, number| {
        let mut came_down = false;
        play(&scenario, [bot, "cautious"], number, 60, |event, position| {
            if let Event::Unit { unit, change: Change::Moved { from, to, .. } } = *event {
                came_down |=
                    position.unit(unit).side == Some(RED) && hill.contains(&from) && !hill.contains(&to);
            }
        });
        f64::from(came_down)
    });
    assert!(
        general == 0.0 && captain > 0.5,
        "it came down in {general} of the games, and captain in {captain}"
    );
}

#[test]
fn behind_a_brook_and_with_the_clock_it_lets_the_enemy_come() {
    let compiled = vaward_scenarios::men_of_iron::load("blore-heath", &[], &[]).unwrap();
    let scenario = Scenario::with_additions(compiled.setup, compiled.additions).unwrap();
    let salisbury = scenario.setup().battles.iter().position(|battle| battle.id == "salisbury").unwrap();
    let left_its_ground = |bot: &str| {
        let leaves = |&number: &u64| {
            let mut left = false;
            play(&scenario, ["general", bot], number, 30, |event, position| {
                if let Event::Unit { unit, change: Change::Moved { from, to, .. } } = *event {
                    let has_fought = position.tally().fought >> salisbury & 1 == 1;
                    left |= position.unit(unit).battle.index() == salisbury && from != to && !has_fought;
                }
            });
            left
        };
        (0..GAMES).filter(leaves).count() as u64
    };
    let [waiting, hasty] = ["general", "general:pace=100,reserves=100"].map(left_its_ground);
    assert!(
        waiting <= GAMES / 10 && hasty >= GAMES / 2,
        "it left in {waiting} games, and in {hasty} if hurried"
    );
}
