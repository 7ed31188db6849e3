//! The whole game in a few numbers: the context of every choice, and the learned chance of winning.

use vaward_engine::Side;
use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Action, BattleId, Grant, View};

use super::General;
use super::evaluation::{LOGIT, TurnContext, WinFeatures, WinTerms, level, magnitude};
use super::situation::Force;

pub(super) const CERTAIN: i32 = 10_000;

/// The point that play has reached, for the side that is judging it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Free,
    Continuation,
    /// Its Battle, or its army, is about to move.
    Acting(Option<BattleId>),
    /// The enemy has named this Battle to Continue.
    Named(BattleId),
}

/// One number against another, from -100 to 100.
fn balance(own: i32, enemy: i32) -> i32 {
    100 * (own - enemy) / (own + enemy).max(1)
}

fn counters_held(view: &View, side: Side) -> i32 {
    i32::from(view.scenario().setup().sides[side].seizure_counters)
        - view.counters_played(side).count() as i32
}

/// What a side has at stake in contact with the enemy.
#[derive(Clone, Copy, Default)]
struct Exposure {
    /// The worth of its Disordered units there, which cannot rally.
    shaken: i32,
    /// The worth of its units there, once for each flank with no friend and each enemy at a flank or rear.
    open: i32,
}

impl General<'_> {
    fn exposure(&self, view: &View, side: Side) -> Exposure {
        let mut exposure = Exposure::default();
        for &id in self.situation.rosters[side].ids.iter().filter(|&&id| self.situation.note(id).gap == 1) {
            let (unit, worth) = (view.unit(id), self.situation.worth(id));
            let open = (unit.facing.hexes(Aspect::Flank) & !view.neighbours(unit.hex, side)).count();
            let behind =
                (view.neighbours(unit.hex, side.enemy()) & !unit.facing.hexes(Aspect::Front)).count();
            exposure.shaken += if unit.is_disordered() { worth } else { 0 };
            exposure.open += if unit.is_all_round() { 0 } else { worth * i32::from(open + behind) };
        }
        exposure
    }

    /// The context of a Free Activation.
    pub(super) fn turn_context(&self, view: &View) -> TurnContext {
        let (own, enemy) = (&self.situation.forces[view.side()], &self.situation.forces[view.side().enemy()]);
        let strength = |force: &Force| force.strength - force.disordered / 2 + force.reserves / 3;
        TurnContext {
            clock: self.deadline(view).map_or(0, |(timed, left)| {
                level(left, [2, 3, 5, 7, 10]) + if timed == view.side() { 1 } else { 7 }
            }),
            own_margin: magnitude(own.margin),
            enemy_margin: magnitude(enemy.margin),
            lead: level(balance(own.margin + 2, enemy.margin + 2), [-40, -20, -6, 7, 21, 41]),
            force: level(balance(strength(own), strength(enemy)), [-30, -15, -5, 6, 16, 31]),
            firepower: level(balance(own.firepower + 15, enemy.firepower + 15), [-50, -25, -8, 9, 26, 51]),
            gap: level(self.situation.gap, [2, 3, 4, 5, 6, 7, 9, 12, 16]),
            own_best: magnitude(own.best[0] / 16),
            enemy_best: magnitude(enemy.best[0] / 16),
            own_check: level(own.check, [1, 3, 6]),
            enemy_check: level(enemy.check, [1, 3, 6]),
            counters: counters_held(view, view.side()),
            race: level(self.race.lead, [-70, -45, -20, 0, 1, 21, 46, 71]),
            ..TurnContext::default()
        }
    }

    /// The side's chance of winning, out of [`CERTAIN`].
    pub(super) fn win_chance(&self, view: &View, moment: Moment) -> i32 {
        // The logistic function at every half logit from 0, for want of floating point.
        const CURVE: [i32; 14] =
            [5000, 6225, 7311, 8176, 8808, 9241, 9526, 9707, 9820, 9890, 9933, 9959, 9975, 9985];
        const STEP: i32 = LOGIT / 2;
        let (features, terms) = self.win_inputs(view, moment);
        let logit = self.chooser.win_logit(&features, &terms);
        let size = logit.abs().min(13 * STEP - 1);
        let (below, above) = (CURVE[(size / STEP) as usize], CURVE[(size / STEP) as usize + 1]);
        let chance = below + (above - below) * (size % STEP) / STEP;
        if logit < 0 { CERTAIN - chance } else { chance }
    }

    pub(super) fn win_inputs(&self, view: &View, moment: Moment) -> (WinFeatures, WinTerms) {
        let (side, turn, prospects) = (view.side(), self.turn_context(view), &self.situation.prospects);
        let (own, enemy) = (&self.situation.forces[side], &self.situation.forces[side.enemy()]);
        let (kind, at_hand, (own_next, sequel), enemy_next) = match moment {
            Moment::Free => (0, own.best[0], (own.best[1] * (own.rating + 10) / 100, 0), enemy.best[0]),
            Moment::Continuation => {
                let chance = |id| i32::from(view.activation_chance(side, id, Grant::Continuation));
                let options = view.battles_of(side).filter(|&id| view.may_continue_with(side, id));
                let (gain, chance) = options
                    .map(|id| (prospects[id.index()].total() * chance(id) / 10, chance(id)))
                    .max()
                    .unwrap_or((0, 0));
                (1, gain, (own.best[0] / 3, chance), enemy.best[0] * (15 - chance) / 10)
            }
            Moment::Acting(battle) => (
                2,
                battle.map_or(0, |id| prospects[id.index()].total()),
                self.sequel(view, battle),
                enemy.best[0],
            ),
            Moment::Named(battle) => {
                (3, own.best[0] / 2, (own.best[1] / 4, 0), prospects[battle.index()].total())
            }
        };
        // The longer a game has to run, the less any one loss says of its end.
        let scale = (100 * (own.margin + enemy.margin + 4)).isqrt();
        let scaled = |value: i32| value * 30 / scale;
        let ticks = self.deadline(view).map_or(0, |(timed, left)| {
            let (to_beat, sign) = if timed == side { (enemy, -1) } else { (own, 1) };
            sign * 25 * (to_beat.margin + self.situation.gap).min(60) / (left + 1)
        });
        let near = |force: &Force| 100 * force.near / (force.strength + force.reserves).max(1);
        let approach = self.deadline(view).map_or(
            0,
            |(timed, left)| if timed == side { near(own) - 100 } else { 100 - near(enemy) } * 30 / (left + 4),
        );
        let cover = |force: &Force| 4 * force.cover / force.units.max(1);
        let neutrals = view.scenario().battle_ids().any(|id| view.battle(id).side.is_none());
        let features = WinFeatures {
            moment: kind,
            clock: turn.clock,
            own_margin: turn.own_margin,
            enemy_margin: turn.enemy_margin,
            lead: turn.lead,
            force: turn.force,
            firepower: turn.firepower,
            gap: turn.gap,
            own_best: turn.own_best,
            enemy_best: turn.enemy_best,
            own_check: turn.own_check,
            enemy_check: turn.enemy_check,
            own_battles: own.battles - 1,
            enemy_battles: enemy.battles - 1,
            own_rating: level(own.rating, [22, 28, 33, 38]),
            enemy_rating: level(enemy.rating, [22, 28, 33, 38]),
            own_cover: magnitude(cover(own)),
            enemy_cover: magnitude(cover(enemy)),
            sequel,
            neutrals: if !neutrals {
                0
            } else if view.may_take(side, Action::DrawAllyCounter) || view.ally_counter().is_some() {
                1
            } else {
                2
            },
            race: turn.race,
            own_near: (near(own) - 20) / 11,
            enemy_near: (near(enemy) - 20) / 11,
        };
        let [own_exposure, enemy_exposure] = [side, side.enemy()].map(|side| self.exposure(view, side));
        let terms = WinTerms {
            engaged_disorder: scaled(own_exposure.shaken - enemy_exposure.shaken) / 3,
            open_flanks: scaled(own_exposure.open - enemy_exposure.open) / 6,
            margin: scaled(100 * (own.margin - enemy.margin)),
            margin_ratio: 2 * balance(own.margin + 1, enemy.margin + 1),
            strength: scaled(own.strength - enemy.strength + (own.reserves - enemy.reserves) / 2) / 2,
            firepower: scaled(5 * (own.firepower - enemy.firepower)),
            near: scaled(own.near - enemy.near) / 2,
            near_firepower: scaled(5 * (own.near_firepower - enemy.near_firepower)),
            approach,
            strays: scaled(50 * (own.strays - enemy.strays)),
            cover: scaled(30 * (own.cover - enemy.cover)),
            disorder: scaled(own.disordered - enemy.disordered),
            retired: scaled(own.retired - enemy.retired),
            counters: scaled(100 * (counters_held(view, side) - counters_held(view, side.enemy()))),
            at_hand: scaled(at_hand),
            own_next: scaled(own_next),
            enemy_next: scaled(enemy_next),
            pressure: scaled(own.pressure - enemy.pressure),
            clock: ticks,
            tempo: scaled([100, 30, 100, -30][kind as usize]),
            race: 2 * self.race.lead,
            scale: scaled(100),
        };
        (features, terms)
    }
}
