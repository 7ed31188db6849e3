//! 6: which activation to use, and when to Continue, Seize or Pass.

use vaward_engine::Side;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::setup::{Mechanism, StandardSetup};
use vaward_engine::men_of_iron::{Action, BattleId, Grant, UnitId, View};

use super::General;
use super::evaluation::{ActionFeatures, ActionTerms, Head, TurnContext, level, magnitude};
use super::situation::odds::{DISORDERED, RETIRED};
use crate::men_of_iron::restrictions::Restriction;

/// A bias, in hundredths of a logit, against what should be done only if nothing else can be.
const LAST_RESORT: i32 = -5000;

/// What a side remembers of one of its Battles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// How many activations its side has had since its own.
    pub neglect: i32,
    /// Its last activation did nothing, and the enemy had then given this many orders.
    pub futile_at: Option<u32>,
}

#[derive(Clone, Copy)]
enum Use {
    Battle,
    Reinforce,
    Army,
    Rally,
    Recall,
    Allies,
    Pass,
    Decline,
}

impl General<'_> {
    pub(super) fn choose_action(&mut self, view: &View) -> Action {
        let (side, allowed) = (view.side(), self.settings.allowed);
        if let Some(battle) = view.opening_battle(side) {
            return Action::Battle(battle);
        }
        self.chooser.begin(Head::Activation, &self.turn_context(view), &mut self.rng);
        let check = 10 * (self.situation.forces[side.enemy()].check - self.situation.forces[side].check);
        let mut best = Action::Pass;
        self.offer_pass(view);
        let mut offer =
            |this: &mut Self, action: Action, (features, terms, bias): (ActionFeatures, ActionTerms, i32)| {
                let battle = if let Action::Battle(id) = action { Some(id) } else { None };
                let sequel = this.sequel(view, battle).0;
                let features = ActionFeatures { sequel: magnitude(sequel / 12), ..features };
                if this.chooser.offer(&features, &ActionTerms { sequel, check, ..terms }, bias) {
                    best = action;
                }
            };
        let plain = |kind: Use| ActionFeatures { kind: kind as i32, chance: 10, ..ActionFeatures::default() };
        for id in view.battles_of(side) {
            if view.may_take(side, Action::Battle(id)) {
                offer(
                    self,
                    Action::Battle(id),
                    self.describe(view, id, view.activation_chance(side, id, Grant::Free).into(), true),
                );
            }
            let (rallied, rally) = self.rally_gain(view, id);
            if rallied > 0 && allowed.to(Restriction::Rally) && view.may_take(side, Action::Rally(id)) {
                let features = ActionFeatures { size: magnitude(rallied), ..plain(Use::Rally) };
                offer(
                    self,
                    Action::Rally(id),
                    (features, ActionTerms { rally, ..ActionTerms::default() }, 0),
                );
            }
            if view.may_take(side, Action::Recall(id)) {
                let away = i32::from(view.battle(id).pursuing);
                let features = ActionFeatures { waiting: magnitude(away), ..plain(Use::Recall) };
                offer(
                    self,
                    Action::Recall(id),
                    (features, ActionTerms { muster: 10 * away, ..ActionTerms::default() }, 0),
                );
            }
        }
        let far = self.situation.gap > i32::from(self.scenario.charts().activation.army_distance) + 1;
        if far && allowed.to(Restriction::Army) && view.may_take(side, Action::Army) {
            let moving =
                || view.battles_of(side).filter(|&id| view.moves_with_army(id) && !self.stays_put(id));
            let units: i32 = moving().map(|id| self.situation.prospects[id.index()].units).sum();
            let aim = moving().map(|id| self.plans[id.index()].gain()).sum();
            let features = ActionFeatures {
                marchers: magnitude(units),
                distance: magnitude(self.situation.gap),
                ..plain(Use::Army)
            };
            let bias = if units == 0 || self.army_futile_at == Some(view.tally().orders[side.enemy()]) {
                LAST_RESORT
            } else {
                self.impatience(view)
            };
            offer(
                self,
                Action::Army,
                (
                    features,
                    ActionTerms { march: march(units), army: 100, aim, ..ActionTerms::default() },
                    bias,
                ),
            );
        }
        let call =
            if view.ally_counter().is_some() { Action::PlayAllyCounter } else { Action::DrawAllyCounter };
        if allowed.to(Restriction::Allies) && view.may_take(side, call) {
            offer(self, call, self.describe_allies(view));
        }
        self.chooser.end();
        best
    }

    fn offer_pass(&mut self, view: &View) {
        let ticks = view.clock().filter(|_| view.timed_side() == Some(view.side().enemy()));
        let (own, held) = (self.situation.forces[view.side()], self.clock_is_held(view));
        let tick = ticks.filter(|_| !held).map_or(0, |left| 1500 / (i32::from(left) + 2));
        let bias = match ticks {
            _ if !self.settings.allowed.to(Restriction::Pass) => 2 * LAST_RESORT,
            Some(1) if own.check < 5 && !held => -LAST_RESORT,
            Some(_) => 0,
            None if self.plays_for_count(view) => 2 * LAST_RESORT,
            // With no clock to move, a Pass only dodges a Loss Check or waits, and waiting must end.
            None => -2 * self.impatience(view),
        };
        let features = ActionFeatures {
            kind: Use::Pass as i32,
            futile: (tick == 0).into(),
            ..ActionFeatures::default()
        };
        self.chooser.offer(&features, &ActionTerms { tick, pass: 100, ..ActionTerms::default() }, bias);
    }

    fn clock_is_held(&self, view: &View) -> bool {
        self.scenario.charts().switches.losses_hold_clock && view.timed_side_has_scored()
    }

    pub(super) fn choose_continuation(&mut self, view: &View) -> Option<BattleId> {
        let side = view.side();
        let alone = view.battles_of(side).count() == 1;
        let barred =
            self.last_battle.filter(|_| !self.settings.allowed.to(Restriction::FlankAttack) && !alone);
        self.chooser.begin(
            Head::Activation,
            &TurnContext { grant: 1, ..self.turn_context(view) },
            &mut self.rng,
        );
        let ticks = view.clock().filter(|_| {
            self.scenario.charts().switches.declining_moves_clock && view.timed_side() != Some(side)
        });
        let tick = ticks.map_or(0, |left| 1500 / (i32::from(left) + 2));
        self.chooser.offer(
            &ActionFeatures { kind: Use::Decline as i32, ..ActionFeatures::default() },
            &ActionTerms { tick, ..ActionTerms::default() },
            0,
        );
        let mut best = None;
        for id in view.battles_of(side).filter(|&id| view.may_continue_with(side, id) && barred != Some(id)) {
            let chance = view.activation_chance(side, id, Grant::Continuation);
            let (features, terms, bias) = self.describe(view, id, chance.into(), false);
            if chance > 0 && self.chooser.offer(&features, &terms, bias) {
                best = Some(id);
            }
        }
        self.chooser.end();
        best
    }

    /// The best Opportunity in hand, if playing it would make the side likelier to act next.
    pub(super) fn opportunity(&self, view: &View, named: BattleId) -> Option<(Counter, i32)> {
        let best = view.counters().filter(|counter| matches!(counter, Counter::Opportunity(_))).max()?;
        let edge = seizure_edge(view, view.side().enemy(), named, best);
        (edge > 0 && self.settings.allowed.to(Restriction::Seize)).then_some((best, edge))
    }

    pub(super) fn choose_seizure(&mut self, view: &View, named: BattleId, edge: i32) -> Option<BattleId> {
        let side = view.side();
        let context = TurnContext {
            grant: 2,
            enemy_chance: view.activation_chance(side.enemy(), named, Grant::Continuation).into(),
            named_prospect: magnitude(self.situation.prospects[named.index()].total() / 16),
            ..self.turn_context(view)
        };
        self.chooser.begin(Head::Activation, &context, &mut self.rng);
        self.chooser.offer(
            &ActionFeatures { kind: Use::Decline as i32, ..ActionFeatures::default() },
            &ActionTerms::default(),
            0,
        );
        let mut best = None;
        for id in view.battles_of(side).filter(|&id| view.may_seize_with(side, id)) {
            let (features, terms, _) = self.describe(view, id, edge, false);
            // A counter is kept for a Battle that has someone to fight.
            let fights = terms.fire + terms.melee > 0;
            if fights && self.chooser.offer(&features, &ActionTerms { seize: 100, ..terms }, 0) {
                best = Some(id);
            }
        }
        self.chooser.end();
        best
    }

    /// A Battle's activation, which has this chance in ten of happening; and a bias for or against it.
    pub(super) fn describe(
        &self,
        view: &View,
        id: BattleId,
        chance: i32,
        free: bool,
    ) -> (ActionFeatures, ActionTerms, i32) {
        let (battle, prospect, record) =
            (view.battle(id), self.situation.prospects[id.index()], self.records[id.index()]);
        let (waiting, units) = (prospect.waiting, prospect.units.max(1));
        let marchers = if self.stays_put(id) { 0 } else { prospect.marchers };
        let ambush = if free && self.ambush_is_ripe(view, id) { 150 } else { 0 };
        let errand = view.errand().is_some_and(|(messenger, _)| messenger == id) && battle.leader.is_some();
        let aim = self.plans[id.index()].gain() + if errand { 400 } else { 0 };
        let futile = record.futile_at == Some(view.tally().orders[view.side().enemy()]);
        let fire = if self.settings.allowed.to(Restriction::Fire) { prospect.fire } else { 0 };
        let features = ActionFeatures {
            kind: if battle.on_map == 0 { Use::Reinforce } else { Use::Battle } as i32,
            chance,
            fire: magnitude(fire / 12),
            melee: magnitude((prospect.melee + ambush) / 12),
            rest: magnitude(prospect.rest / 30),
            danger: magnitude(prospect.danger / 12),
            marchers: magnitude(marchers),
            waiting: magnitude(waiting),
            size: magnitude(prospect.units + waiting),
            distance: magnitude(prospect.distance),
            rating: view.rating(id).map_or(0, i32::from),
            neglect: magnitude(record.neglect),
            sequel: 0,
            futile: record.futile_at.is_some().into(),
            strays: magnitude(prospect.strays),
            fighters: magnitude(prospect.fighters),
            missile: level(100 * prospect.missile / units, [1, 30, 70]),
            mounted: level(100 * prospect.mounted / units, [1, 30, 70]),
            nearest: magnitude(prospect.nearest),
            aim: level(aim, [1, 30, 80, 160, 320]),
        };
        let likely = |gain: i32| gain * chance / 10;
        let terms = ActionTerms {
            fire: likely(fire),
            melee: likely(prospect.melee + ambush),
            rest: likely(prospect.rest),
            danger: likely(prospect.danger),
            march: likely(march(marchers)),
            muster: likely(march(waiting)),
            aim: likely(aim),
            ..ActionTerms::default()
        };
        let has_work =
            fire + prospect.melee + prospect.rest + prospect.danger + marchers + waiting + ambush + aim > 0
                || prospect.distance < 8 && prospect.units > 0;
        (features, terms, if futile || !has_work { LAST_RESORT } else { likely(self.impatience(view)) })
    }

    /// What the best Continuation after this Battle's activation is expected to gain, and its chance in ten.
    pub(super) fn sequel(&self, view: &View, after: Option<BattleId>) -> (i32, i32) {
        let others = view
            .battles_of(view.side())
            .filter(|&id| Some(id) != after || self.situation.forces[view.side()].battles == 1);
        let sequels = others.filter_map(|id| {
            let (chance, prospect) = (i32::from(view.rating(id)?) + 1, &self.situation.prospects[id.index()]);
            (prospect.units + prospect.waiting > 0).then_some((
                (prospect.total() + march(prospect.marchers + prospect.waiting)) * chance / 10,
                chance,
            ))
        });
        sequels.max().unwrap_or((0, 0))
    }

    /// How many units a Standard would rally, and what that is worth.
    fn rally_gain(&self, view: &View, standard: BattleId) -> (i32, i32) {
        let served = view
            .battles_of(view.side())
            .filter(|&id| view.battle(id).retired > 0 && view.standard_of(id) == Some(standard));
        let units =
            served.flat_map(|id| self.scenario.units_of(id)).filter(|&id| view.rallies_at_standard(id));
        units.fold((0, 0), |(count, gain), id| {
            (count + 1, gain + self.situation.worth(id) * (RETIRED - DISORDERED) / 100)
        })
    }

    fn describe_allies(&self, view: &View) -> (ActionFeatures, ActionTerms, i32) {
        let mean = self.scenario.mechanisms().find_map(|mechanism| match mechanism {
            Mechanism::AllyCup(cup) if cup.side == view.side() => Some(
                cup.counters.iter().map(|&number| i32::from(number)).sum::<i32>()
                    / cup.counters.len().max(1) as i32,
            ),
            _ => None,
        });
        let mut drm = 0;
        view.ally_drms(view.side(), &mut drm);
        let chance =
            (view.ally_counter().map(i32::from).or(mean).unwrap_or(0) + 1 - i32::from(drm)).clamp(0, 10);
        let enemies = &self.situation.rosters[view.side().enemy()];
        let (mut units, mut distances, mut in_reach) = (0, 0, 0);
        for id in view.unit_ids().filter(|&id| view.unit(id).side.is_none() && view.unit(id).on_map()) {
            let distance = enemies.nearest(view.unit(id).hex).map_or(63, |(_, distance)| distance);
            units += 1;
            distances += distance;
            in_reach += i32::from(distance <= i32::from(view.allowance(id)) + 2);
        }
        let features = ActionFeatures {
            kind: Use::Allies as i32,
            chance,
            size: magnitude(units),
            melee: magnitude(3 * in_reach),
            distance: magnitude(distances / units.max(1)),
            ..ActionFeatures::default()
        };
        (
            features,
            ActionTerms { allies: (5 * units + 50 * in_reach) * chance / 10, ..ActionTerms::default() },
            if chance == 0 || self.allies_are_a_liability(view) { LAST_RESORT } else { 0 },
        )
    }

    /// Allies with no Standard lose every unit that Retires, and raise no Flight Level. If that alone could break the
    /// side, they are called only to finish an enemy who is about to. The networks are not told so much, and are left to
    /// explore in training.
    fn allies_are_a_liability(&self, view: &View) -> bool {
        const ABOUT_TO_BREAK: i32 = 4;
        let is_exposed = |&id: &UnitId| {
            let unit = view.unit(id);
            let setup = &self.scenario.setup().battles[unit.battle.index()];
            unit.side.is_none() && unit.on_map() && setup.standard == StandardSetup::Denied
        };
        let at_stake: i32 =
            view.unit_ids().filter(is_exposed).map(|id| self.situation.note(id).profile.flight_points).sum();
        let forces = &self.situation.forces;
        !self.chooser.explores(Head::Activation)
            && at_stake > forces[view.side()].margin
            && forces[view.side().enemy()].margin > ABOUT_TO_BREAK
    }

    /// Whether a Battle's orders leave it nowhere to march to.
    fn stays_put(&self, id: BattleId) -> bool {
        let plan = &self.plans[id.index()];
        plan.is_ordered && plan.gain() == 0
    }

    /// Whether the side wins if nothing happens.
    pub(super) fn has_time(&self, view: &View) -> bool {
        self.deadline(view).is_some_and(|(timed, _)| timed != view.side())
    }

    /// The side that must hurry, and the ticks of the clock that it has left or their like in activations.
    pub(super) fn deadline(&self, view: &View) -> Option<(Side, i32)> {
        let count = self.race.count.map(|(winner, activations)| (winner.enemy(), (activations + 3) / 4));
        let clock = view.timed_side().zip(view.clock().map(i32::from));
        clock.into_iter().chain(count).min_by_key(|&(_, left)| left)
    }

    /// Whether the side wins once enough activations have been played. A Pass is not one.
    fn plays_for_count(&self, view: &View) -> bool {
        self.race.count.is_some_and(|(winner, _)| winner == view.side())
    }

    /// A bias toward closing and fighting, in hundredths of a logit, that grows while nothing happens. It is
    /// not learned: two players who each did best by waiting would never finish a game.
    pub(super) fn impatience(&self, view: &View) -> i32 {
        if self.has_time(view) { 0 } else { (i32::from(view.quiet()) - 10).max(0) * 25 }
    }
}

/// What marching so many units is worth. Each adds less than the last.
fn march(units: i32) -> i32 {
    (900 * units).isqrt()
}

/// How much likelier, in tenths, the seizing side is to act next for playing this counter.
pub(super) fn seizure_edge(view: &View, active: Side, named: BattleId, counter: Counter) -> i32 {
    let Counter::Opportunity(most) = counter else { return 0 };
    (i32::from(most) + 1).min(10) + i32::from(view.activation_chance(active, named, Grant::Continuation)) - 10
}
