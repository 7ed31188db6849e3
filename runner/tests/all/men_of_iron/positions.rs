//! Positions with one sensible answer, which `captain`, `marshal` and `general` must all find.

use vaward_bots::men_of_iron::bot;
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Action, Ending, Event, Game, Observer, Outcome, Position, Scenario};
use vaward_engine::{BySide, Side};
use vaward_scenarios::Document;

use super::setup;

/// What came of Red's first Free Activation.
#[derive(Debug, Default)]
struct Seen {
    action: Option<Action>,
    /// The side of its target that each attack came from.
    attacks: Vec<Aspect>,
    outcome: Option<Outcome>,
}

impl Observer for Seen {
    fn event(&mut self, event: &Event, position: &Position) {
        match *event {
            Event::Activation { action, .. } => _ = self.action.get_or_insert(action),
            Event::Declared { attacker, defender, .. } => {
                let (from, target) = (position.unit(attacker).hex, position.unit(defender));
                self.attacks.extend(target.hex.direction_to(from).map(|way| target.facing.aspect(way)));
            }
            Event::Ended(outcome) => self.outcome = Some(outcome),
            _ => {}
        }
    }
}

/// Red faces east and moves first. Each army is its leader's hex, its units and its Flight Level.
fn field([red, white]: [(&str, &str, u8); 2], rest: &str) -> Scenario {
    let side = |id: &str, facing: u8, edge: &str, (leader, units, level): (&str, &str, u8)| {
        format!(
            "[sides.{id}]\nflight_level = {level}\nloss_check_die = false\nseizure_counters = 0\nfacing = {facing}\n\
             edge = '{edge}'\n[sides.{id}.battles.main]\nunits = [{units}]\n\
             leader = {{ name = '{id}', hex = '{leader}', activation = 3, range = 9, overall = true }}\n"
        )
    };
    let text = format!(
        "format = 1\nsystem = 'men-of-iron'\ncharts = 'blood-and-roses'\nname = 'Test'\nfirst = 'red'\n\
         [map]\nfrom = '0101'\nto = '2011'\nlow_columns = 'even'\n{}{}{rest}",
        side("red", 3, "01xx", red),
        side("white", 9, "20xx", white),
    );
    let document = Document::from_text("test", &text).unwrap_or_else(|faults| panic!("{faults}"));
    Scenario::new(setup(&document)).unwrap()
}

fn clock(timed: &str, start: u8) -> String {
    format!("[rules.clock]\nabout = 'A clock.'\nmechanism = 'clock'\ntimed = '{timed}'\nstart = {start}\n")
}

/// Checks Red's first activation for each bot, on several throws of the dice.
fn expect(scenario: &Scenario, sensible: impl Fn(&Seen) -> bool) {
    expect_of(&["captain", "marshal", "general"], scenario, sensible);
}

fn expect_of(bots: &[&str], scenario: &Scenario, sensible: impl Fn(&Seen) -> bool) {
    for (name, number) in bots.iter().copied().flat_map(|name| (0..3).map(move |number| (name, number))) {
        let [mut red, mut white] =
            [name, "captain"].map(|name| bot(&name.parse().unwrap(), scenario).unwrap());
        red.player().seed(Stream::for_bot(1, number, Side::First));
        let (mut game, mut seen) = (Game::new(scenario), Seen::default());
        game.begin(Dice::new(1, number), BySide([red.player(), white.player()]), None);
        game.step(BySide([red.player(), white.player()]), Some(&mut seen));
        assert!(sensible(&seen), "{name}, game {number}: {seen:?}");
    }
}

#[test]
fn an_undefended_king_is_taken() {
    let king = "[rules.king]\nabout = 'A King.'\nmechanism = 'prize'\nname = 'King'\nside = 'white'\nhex = '0803'\n\
                flight_points = 10\nkind = 'king'\n";
    let armies = [
        ("0506", "{ type = 'infantry', hexes = '0506' }", 9),
        ("0808", "{ type = 'levy', hexes = '0808' }", 6),
    ];
    let won = Outcome { winner: Some(Side::First), ending: Ending::KingLost };
    expect(&field(armies, king), |seen| seen.outcome == Some(won));
}

#[test]
fn a_flank_is_attacked_rather_than_the_front() {
    let armies = [
        ("0706", "{ type = 'dismounted-men-at-arms', hexes = '0706' }", 9),
        ("2001", "{ type = 'infantry', hexes = '0906', disordered = true }", 9),
    ];
    expect(&field(armies, ""), |seen| seen.attacks.first().is_some_and(|&from| from != Aspect::Front));
}

#[test]
fn the_last_tick_of_the_clock_is_passed_away() {
    let armies = [
        ("0706", "{ type = 'longbow', hexes = '0705-0707' }", 9),
        ("1006", "{ type = 'infantry', hexes = '1005-1007', disordered = true }", 9),
    ];
    let won = Outcome { winner: Some(Side::First), ending: Ending::Clock };
    expect(&field(armies, &clock("white", 1)), |seen| seen.outcome == Some(won));
}

#[test]
fn poor_odds_are_taken_when_the_clock_is_about_to_lose() {
    // Only a front hex is open, and one Disordered unit lost would break White.
    let armies = [
        ("1206", "{ type = 'infantry', hexes = '1706' }", 9),
        ("2006", "{ type = 'dismounted-men-at-arms', hexes = '2001-2011', disordered = true }", 1),
    ];
    expect(&field(armies, &clock("red", 1)), |seen| !seen.attacks.is_empty());
}

const ALLIES: &str = "[neutral]\nfacing = 3\n[neutral.battles.wavering]\n\
    units = [{ type = 'dismounted-men-at-arms', hexes = '1001-1006' }]\n\
    leader = { name = 'Lord', hex = '1003', activation = 3, range = 4 }\n\
    [rules.allies]\nabout = 'Allies.'\nmechanism = 'ally-cup'\nside = 'red'\ncounters = [6]\nstarts_holding = true\n";

#[test]
fn waiting_allies_are_called() {
    let armies = [
        ("0209", "{ type = 'infantry', hexes = '0209-0210' }", 9),
        ("1409", "{ type = 'infantry', hexes = '1407-1411' }", 3),
    ];
    expect(&field(armies, ALLIES), |seen| seen.action == Some(Action::PlayAllyCounter));
}

#[test]
fn allies_far_from_the_enemy_are_left_to_wait() {
    let armies = [
        ("0209", "{ type = 'infantry', hexes = '0209-0210' }", 9),
        ("2009", "{ type = 'infantry', hexes = '2007-2011' }", 3),
    ];
    // With no clock an early call costs little, and `general` may make one.
    expect_of(&["captain", "marshal"], &field(armies, ALLIES), |seen| {
        seen.action != Some(Action::PlayAllyCounter)
    });
}
