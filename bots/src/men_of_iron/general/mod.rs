//! `general`: a player with a plan for each Battle, tactics that see the enemy's answer, and an evaluation
//! learned by self-play.
//!
//! Between activations it surveys the field into a [`Situation`], and gives each Battle a [`Plan`]. The
//! [`Tactics`] list what a unit could do under that plan, and describe each alternative in plain features.
//! The [`Chooser`] scores those with the learned networks, and keeps the best.

mod activation;
mod counters;
mod deployment;
pub mod evaluation;
mod onlooker;
mod plan;
mod player;
mod search;
mod settings;
mod situation;
mod tactics;
mod win_chance;

use std::sync::Arc;

use vaward_engine::dice::Stream;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{Action, BattleId, Position, Scenario, Status, UnitId, View};

use crate::{BotSpec, SpecError};
use activation::Record;
use evaluation::{Chooser, Networks, Style, Trace};
pub use onlooker::WinChance;
use plan::{Plan, Posture, Race};
use search::{Intent, Search};
use settings::Settings;
use situation::Situation;
use tactics::Tactics;
use win_chance::Moment;

pub struct General<'s> {
    scenario: &'s Scenario,
    settings: Settings,
    situation: Situation,
    plans: Vec<Plan>,
    tactics: Tactics<'s>,
    chooser: Chooser,
    rng: Stream,
    race: Race,
    /// The quarter of the game in which it last chose which Battles wait.
    quarter: Option<i32>,
    /// Hexes that a victory condition wants it to stop in, and how much.
    wanted: Vec<(Hex, i32)>,
    search: Option<Box<Search<'s>>>,
    /// What a search has chosen for the coming Free Activation.
    intent: Option<Intent>,
    records: Vec<Record>,
    army_futile_at: Option<u32>,
    /// The activations and Passes that had been played at the last survey.
    surveyed_at: u32,
    /// Whether the side itself has changed anything since then.
    disturbed: bool,
    activation: Option<Activation>,
    last_battle: Option<BattleId>,
    /// Working space.
    units: Vec<UnitId>,
    goal: Vec<Hex>,
}

/// The side's latest activation, until it has been judged.
#[derive(Clone, Copy)]
struct Activation {
    battle: Option<BattleId>,
    /// The side's orders and its units in order, as it began.
    orders: u32,
    steady: usize,
}

fn turns(view: &View) -> u32 {
    view.tally().activations.0.iter().chain(&view.tally().passes.0).sum()
}

impl<'s> General<'s> {
    pub fn new(
        spec: &BotSpec,
        scenario: &'s Scenario,
        networks: Arc<Networks>,
    ) -> Result<General<'s>, SpecError> {
        let settings = Settings::of(spec, scenario)?;
        let usual = Settings::of(&BotSpec::named(spec.name()), scenario)?;
        let search =
            (settings.effort > 1).then(|| Box::new(Search::new([settings, usual], scenario, &networks)));
        Ok(General { search, ..General::without_search(settings, scenario, networks) })
    }

    fn without_search(settings: Settings, scenario: &'s Scenario, networks: Arc<Networks>) -> General<'s> {
        let situation = Situation::new(&Position::new(scenario));
        let mut chooser = Chooser::new(networks);
        settings.apply(&mut chooser);
        General {
            scenario,
            settings,
            plans: scenario.battle_ids().map(|_| Plan::new(scenario.hexes().len())).collect(),
            tactics: Tactics::new(&situation),
            situation,
            chooser,
            rng: Stream::new(0, 0, 0),
            race: Race::default(),
            quarter: None,
            wanted: Vec::with_capacity(scenario.hexes().len()),
            search: None,
            intent: None,
            records: vec![Record::default(); scenario.battle_ids().len()],
            army_futile_at: None,
            surveyed_at: 0,
            disturbed: true,
            activation: None,
            last_battle: None,
            units: Vec::with_capacity(scenario.unit_ids().len()),
            goal: Vec::with_capacity(scenario.hexes().len()),
        }
    }

    pub fn searches(&self) -> bool {
        self.search.is_some()
    }

    /// Its settings, for results to record.
    pub fn settings(&self) -> serde_json::Value {
        self.settings.to_json()
    }

    /// While this holds a trace, it samples its choices and records them there.
    pub fn trace(&mut self) -> &mut Option<Box<Trace>> {
        &mut self.chooser.trace
    }

    /// Clears what it knows of the last game.
    fn forget(&mut self) {
        self.situation.begin(&mut self.rng);
        self.plans.iter_mut().for_each(Plan::clear);
        self.tactics.forget();
        self.records.fill(Record::default());
        self.race = Race::default();
        self.quarter = None;
        self.intent = None;
        self.chooser.noise = Chooser::USUAL_NOISE;
        self.army_futile_at = None;
        self.disturbed = true;
        self.activation = None;
        self.last_battle = None;
    }

    /// Takes up a game where another `general` of the same side has got to.
    fn follow(&mut self, other: &General) {
        self.situation.follow(&other.situation);
        self.plans.iter_mut().zip(&other.plans).for_each(|(plan, other)| plan.follow(other));
        self.tactics.forget();
        self.records.clone_from(&other.records);
        self.quarter = other.quarter;
        self.army_futile_at = other.army_futile_at;
        self.disturbed = true;
        self.activation = None;
        self.last_battle = other.last_battle;
    }

    /// The action for a Free Activation, with the bot made ready to carry it out.
    fn choose_free_activation(&mut self, view: &View) -> Action {
        self.choose_waiting(view);
        if let Some(mut search) = self.search.take() {
            self.intent = Some(search.choose(self, view));
            self.search = Some(search);
        }
        let Some(intent) = self.intent.take() else { return self.choose_action(view) };
        self.rng = Stream::new(intent.seed.into(), 0, 0);
        self.chooser.noise = intent.noise;
        intent.action
    }

    /// Surveys the field, unless nothing has happened since the last time.
    fn look(&mut self, view: &View) {
        if self.disturbed || self.surveyed_at != turns(view) {
            self.surveyed_at = turns(view);
            self.disturbed = false;
            self.set_stakes(view);
            self.situation.survey(view);
            self.make_plans(view);
        }
    }

    /// Takes stock before a choice of activation.
    fn reach_moment(&mut self, view: &View, moment: Moment) {
        self.look(view);
        if !matches!(moment, Moment::Acting(_)) {
            self.chooser.noise = Chooser::USUAL_NOISE;
        }
        let style = self.activation.take().map_or(Style::default(), |ended| self.judge(view, ended));
        if self.chooser.trace.is_some() {
            let (features, terms) = self.win_inputs(view, moment);
            self.chooser.record(&features, &terms, style, view.tally().rolls.0.iter().sum());
        }
    }

    fn steady_units(&self, view: &View, battle: Option<BattleId>) -> usize {
        let units = battle.into_iter().flat_map(|battle| self.scenario.units_of(battle));
        units.filter(|&id| view.unit(id).status == Status::InOrder).count()
    }

    fn begin_activation(&mut self, view: &View, battle: Option<BattleId>) {
        // The survey that chose this activation still serves, unless a counter has been played.
        self.surveyed_at += 1;
        self.reach_moment(view, Moment::Acting(battle));
        match battle {
            Some(battle) => self.choose_posture(view, battle),
            None => self.plans.iter_mut().for_each(|plan| plan.posture = Posture::Advance),
        }
        self.disturbed = true;
        self.last_battle = battle;
        self.activation = Some(Activation {
            battle,
            orders: view.tally().orders[view.side()],
            steady: self.steady_units(view, battle),
        });
        for (id, record) in self.scenario.battle_ids().zip(&mut self.records) {
            record.neglect = if battle.is_none_or(|battle| battle == id) { 0 } else { record.neglect + 1 };
        }
    }

    /// Notes whether an activation did anything, so that a useless one is not tried again at once.
    fn judge(&mut self, view: &View, ended: Activation) -> Style {
        let idle = ended.orders == view.tally().orders[view.side()]
            && ended.steady == self.steady_units(view, ended.battle);
        let futile_at = (idle && view.errand().is_none()).then_some(view.tally().orders[view.side().enemy()]);
        let Some(battle) = ended.battle else {
            self.army_futile_at = futile_at;
            return Style { idle, ..Style::default() };
        };
        self.records[battle.index()].futile_at = futile_at;
        if self.chooser.trace.is_some() { self.style_of(view, battle, idle) } else { Style::default() }
    }
}
