//! The built-in bots to which an outside program hands decisions.

use vaward_bots::men_of_iron::{Bot, bot};
use vaward_engine::dice::Stream;
use vaward_engine::men_of_iron::{Attack, BattleId, Grant, Player, Scenario, Status, UnitId, View};

use crate::BotSpec;

/// Each is kept for all of a thread's games, so a program may not name them without end.
const MAX_DELEGATES: usize = 16;

/// What the side is in the middle of, which a bot must be told before it can take a part of it.
#[derive(Clone, Debug, Default)]
pub(super) enum Stage {
    #[default]
    BetweenActivations,
    Ambush(BattleId),
    Activation {
        battle: Option<BattleId>,
        grant: Grant,
        units: Vec<UnitId>,
    },
}

pub(super) struct Delegates<'s> {
    scenario: &'s Scenario,
    bots: Vec<Delegate<'s>>,
    rng: Stream,
    stage: Stage,
}

pub(super) struct Delegate<'s> {
    name: String,
    bot: Bot<'s>,
    /// Whether it has been told of this game, and of the present stage.
    begun: bool,
    briefed: bool,
    /// The units of the activation that it would give orders to, in turn.
    pub queue: Vec<UnitId>,
    pub springs_ambush: bool,
    /// Its attacks in this activation, once it has been asked for any.
    attacks: Option<Vec<Attack>>,
}

impl<'s> Delegate<'s> {
    pub fn player(&mut self) -> &mut (dyn Player + 's) {
        self.bot.player()
    }

    /// It declares all its attacks at once, though the program is asked unit by unit.
    pub fn attacks(&mut self, view: &View, units: &[UnitId]) -> &[Attack] {
        self.attacks.get_or_insert_with(|| {
            let mut attacks = Vec::new();
            self.bot.player().declare(view, units, &mut attacks);
            attacks
        })
    }
}

impl<'s> Delegates<'s> {
    pub fn new(scenario: &'s Scenario) -> Delegates<'s> {
        Delegates { scenario, bots: Vec::new(), rng: Stream::new(0, 0, 0), stage: Stage::default() }
    }

    pub fn begin(&mut self, rng: Stream) {
        self.rng = rng;
        self.bots.iter_mut().for_each(|delegate| delegate.begun = false);
        self.enter(Stage::BetweenActivations);
    }

    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.bots.iter_mut().for_each(|delegate| delegate.briefed = false);
    }

    /// The bot that a spec names, brought up to date with the game. `unit` is the one that the question is about.
    pub fn ready(
        &mut self,
        name: &str,
        view: &View,
        unit: Option<UnitId>,
    ) -> Result<&mut Delegate<'s>, String> {
        let place = self.find(name)?;
        let delegate = &mut self.bots[place];
        let player = delegate.bot.player();
        if !std::mem::replace(&mut delegate.begun, true) {
            player.seed(Stream::new(self.rng.bits().into(), self.rng.bits().into(), 0));
            player.begin(view);
        }
        if !std::mem::replace(&mut delegate.briefed, true) {
            player.catch_up(view);
            delegate.attacks = None;
            delegate.queue.clear();
            match self.stage {
                Stage::BetweenActivations => {}
                Stage::Ambush(battle) => {
                    delegate.springs_ambush = player.spring_ambush(view, battle);
                    let hidden = |&id: &UnitId| view.unit(id).status == Status::Waiting || unit == Some(id);
                    delegate.queue.extend(self.scenario.units_of(battle).filter(hidden));
                }
                Stage::Activation { battle, grant, ref units } => {
                    delegate
                        .queue
                        .extend(units.iter().filter(|&&id| view.awaits_order(id) || unit == Some(id)));
                    player.activated(view, battle, grant, &mut delegate.queue);
                }
            }
        }
        Ok(delegate)
    }

    fn find(&mut self, name: &str) -> Result<usize, String> {
        if let Some(place) = self.bots.iter().position(|delegate| delegate.name == name) {
            return Ok(place);
        }
        if self.bots.len() == MAX_DELEGATES {
            return Err(format!("handed it to yet another bot; a program may use at most {MAX_DELEGATES}"));
        }
        let made = name.parse::<BotSpec>().and_then(|spec| bot(&spec, self.scenario));
        let bot = made.map_err(|error| format!("handed it to a bot that is not built in: {error}"))?;
        let delegate = Delegate {
            name: name.to_owned(),
            bot,
            begun: false,
            briefed: false,
            queue: Vec::new(),
            springs_ambush: false,
            attacks: None,
        };
        self.bots.push(delegate);
        Ok(self.bots.len() - 1)
    }
}
