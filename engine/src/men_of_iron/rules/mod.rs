//! The rules in motion, one file to a chapter.

mod activation;
mod conditions;
mod continuity;
mod declare;
mod deploy;
mod fire;
mod guns;
mod leaders;
mod limits;
mod movement;
mod rally;
mod results;
mod shock;
mod special;
mod victory;
mod watch;

use super::position::{Mark, Reach, Step};
use super::{
    Change, Ending, Event, Game, Needs, Observer, Outcome, Player, Position, Reason, Roll, Rules, Scenario,
    Test, UnitId,
};
use crate::dice::{Purpose, Stream};
use crate::hex::{Direction, Hex, HexSet};
use crate::{BySide, Side};

/// Working space, sized once so that play allocates nothing.
pub(crate) struct Scratch {
    /// The units of the activation, and those that their player wants to move.
    active: Vec<UnitId>,
    queue: Vec<UnitId>,
    reach: Reach,
    route: Vec<(Hex, Direction)>,
    /// Enemy Standards, prizes and lone leaders, which a passing unit disturbs.
    points: Vec<Hex>,
    /// The entry hex of each unit that has come on in this activation.
    entered: Vec<Hex>,
    hexes: Vec<Hex>,
    keep_out: HexSet,
    /// Bit `n` is set once the leader of Battle `n` has moved in this activation.
    leaders_moved: u32,
    drms: Vec<(Reason, i8)>,
    round: shock::Round,
}

impl Scratch {
    pub fn new(scenario: &Scenario) -> Scratch {
        let units = scenario.unit_ids().len();
        Scratch {
            active: Vec::with_capacity(units),
            queue: Vec::with_capacity(units),
            reach: Reach::default(),
            route: Vec::with_capacity(16),
            points: Vec::with_capacity(80),
            entered: Vec::with_capacity(units),
            hexes: Vec::with_capacity(scenario.hexes().len()),
            keep_out: HexSet::default(),
            leaders_moved: 0,
            drms: Vec::with_capacity(2 * most_drms(scenario)),
            round: shock::Round::new(units, most_drms(scenario)),
        }
    }
}

fn most_drms(scenario: &Scenario) -> usize {
    24 + scenario.setup().modifiers.len() + scenario.additions().charts.terrain.len()
}

pub(crate) struct Referee<'g, 's> {
    game: &'g mut Game<'s>,
    scenario: &'s Scenario,
    players: BySide<&'g mut dyn Player>,
    observer: Option<&'g mut dyn Observer>,
    /// Whether the observer wants every event.
    watched: bool,
    /// Whether a change to a unit concerns the observer, or who holds a hex.
    follows_units: bool,
}

/// Asks a side's player, who sees only his view.
macro_rules! ask {
    ($referee:expr, $side:expr, $question:ident($($argument:expr),*)) => {{
        let side = $side;
        let view = $crate::men_of_iron::View { position: &$referee.game.position, secrets: &$referee.game.secrets, side };
        $referee.players[side].$question(&view $(, $argument)*)
    }};
}
use ask;

impl<'g, 's> Referee<'g, 's> {
    #[inline]
    pub fn new<'a: 'g, 'p: 'g, 'o: 'g>(
        game: &'g mut Game<'s>,
        BySide([first, second]): BySide<&'a mut (dyn Player + 'p)>,
        observer: Option<&'g mut (dyn Observer + 'o)>,
    ) -> Self {
        let watched = observer.as_ref().is_some_and(|observer| !observer.loss_checks_only());
        let watches_units = watched && observer.as_ref().is_some_and(|observer| !observer.ignores_units());
        let observer = observer.map(|observer| observer as &mut dyn Observer);
        Referee {
            scenario: game.position.scenario,
            follows_units: watches_units || !game.position.scenario.contested.is_empty(),
            game,
            players: BySide([first, second]),
            observer,
            watched,
        }
    }

    #[inline]
    fn position(&self) -> &Position<'s> {
        &self.game.position
    }

    #[inline]
    fn tracks(&mut self) -> &mut super::position::Tracks {
        &mut self.game.position.state.tracks
    }

    #[inline]
    fn rng(&mut self) -> &mut Stream {
        self.game.dice.stream(Purpose::Lots)
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        if self.watched
            && let Some(observer) = &mut self.observer
        {
            observer.event(&event, &self.game.position);
        }
    }

    #[inline]
    fn changed(&mut self, unit: UnitId, change: Change) {
        if self.follows_units {
            self.follow(unit, change);
        }
    }

    #[inline(never)]
    fn follow(&mut self, id: UnitId, change: Change) {
        let unit = *self.position().unit(id);
        self.game.position.take_hex(&unit);
        self.emit(Event::Unit { unit: id, change });
    }

    /// Notes that special rules have taken effect.
    #[inline]
    fn fired(&mut self, rules: Rules) {
        self.tracks().tally.fired |= rules;
    }

    /// Notes the special rules behind a roll's DRMs, and adds them up.
    #[inline]
    fn apply(&mut self, drms: &[(Reason, i8)]) -> i16 {
        let (specials, mut total) = (&self.scenario.specials, 0);
        for &(reason, drm) in drms {
            total += i16::from(drm);
            self.fired(match reason {
                Reason::Modifier(index) => self.scenario.setup().modifiers[usize::from(index)].rules,
                Reason::Terrain(terrain) => specials.watched_terrain[terrain as usize],
                Reason::FromTrench => specials.watched_terrain[super::Terrain::Trench as usize],
                Reason::Hexside(feature) => self.hexside_rules(feature),
                Reason::Pavise | Reason::OwnPavise => specials.watched_pavise,
                Reason::Fog => specials.fog.as_ref().map_or(Rules::NONE, |rule| rule.rules),
                Reason::Wind => specials.wind.as_ref().map_or(Rules::NONE, |rule| rule.rules),
                _ => continue,
            });
        }
        total
    }

    fn hexside_rules(&self, feature: super::Hexside) -> Rules {
        let specials = &self.scenario.specials;
        let mut rules = specials.watched_hexsides[feature as usize];
        if let Some(netting) = specials.netting.as_ref().filter(|_| feature == super::Hexside::Netting) {
            rules |= netting.rules;
        }
        rules
    }

    #[inline]
    fn die(&mut self, side: Side, purpose: Purpose) -> u8 {
        self.tracks().tally.rolls[side] += 1;
        self.game.dice.d10(purpose)
    }

    /// Rolls for one thing to happen or not.
    #[inline]
    fn test(&mut self, side: Side, test: Test, needs: Needs, drms: &[(Reason, i8)]) -> bool {
        let purpose = match test {
            Test::Continuation(_) | Test::Seizure(_) | Test::Obeys(_) => Purpose::Continuity,
            _ => Purpose::Special,
        };
        let die = self.die(side, purpose);
        let met = needs.met_by(i16::from(die) + self.apply(drms));
        self.emit(Event::Test { side, test, roll: Roll { die, drms }, needs, met });
        met
    }

    /// Rolls a test whose DRMs the position works out.
    #[inline]
    fn test_with(
        &mut self,
        side: Side,
        test: Test,
        needs: Needs,
        find: impl FnOnce(&Position, &mut Vec<(Reason, i8)>),
    ) -> bool {
        let mut drms = std::mem::take(&mut self.game.scratch.drms);
        drms.clear();
        find(&self.game.position, &mut drms);
        let met = self.test(side, test, needs, &drms);
        self.game.scratch.drms = drms;
        met
    }

    #[inline]
    fn decided(&mut self, side: Side) {
        self.tracks().tally.decisions[side] += 1;
    }

    /// Counts a unit's order, once an activation, and spoils its rally.
    #[inline]
    fn acted(&mut self, id: UnitId) {
        if self.position().is_marked(id, Mark::Active) && !self.position().has_acted(id) {
            self.game.position.mark(id, Mark::Acted);
            let side = self.position().unit(id).owner();
            self.tracks().tally.orders[side] += 1;
            self.decided(side);
        }
    }

    /// Notes a shot or an attack.
    #[inline]
    fn fought(&mut self, actor: UnitId, target: UnitId) {
        let (actor, target) = (self.position().unit(actor).battle, self.position().unit(target).battle);
        self.game.position.battle_mut(target).engaged = true;
        self.tracks().tally.fought |= 1 << actor.0 | 1 << target.0;
        self.tracks().quiet = 0;
    }

    #[inline]
    fn is_over(&self) -> bool {
        matches!(self.position().state.tracks.step, Step::Over(_))
    }

    #[inline]
    fn go_to(&mut self, step: Step) {
        if !self.is_over() {
            self.tracks().step = step;
        }
    }

    fn end(&mut self, winner: Option<Side>, ending: Ending) {
        self.go_to(Step::Over(Outcome { winner, ending }));
    }

    /// Ends the game on an illegal answer.
    #[cold]
    fn foul(&mut self, side: Side, what: std::fmt::Arguments) {
        if self.game.fault.is_none() {
            let name = &self.scenario.setup().sides[side].id;
            let own = self.players[side].fault().map(str::to_owned);
            self.game.fault = Some(own.unwrap_or_else(|| format!("the player of `{name}` {what}")));
            self.tracks().victory = None;
            self.tracks().step = Step::Over(Outcome { winner: None, ending: Ending::Fault });
        }
    }

    /// Whether a player's answer names a unit that exists.
    #[inline]
    fn exists(&self, id: UnitId) -> bool {
        id.index() < self.scenario.unit_ids().len()
    }
}
