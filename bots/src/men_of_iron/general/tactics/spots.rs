//! Shows the evaluation one place where a unit might end its order, with the enemy's answer to it.

use vaward_engine::hex::{Aspect, Directions, Facing, Hex};
use vaward_engine::men_of_iron::{Assailant, Order, Routes, Shot, Unit, UnitId, View};

use super::attacks::{AttackGroup, Share};
use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{OrderFeatures, OrderTerms, level, magnitude};
use crate::men_of_iron::general::plan::{Step, Task};
use crate::men_of_iron::general::situation::map::Site;
use crate::men_of_iron::general::situation::odds::{State, WHOLE};
use crate::men_of_iron::general::situation::threats::Outlook;

/// What the -1 for a second defender roughly costs an attack.
const SPLIT_ATTACK: i32 = 15;

/// Every facing, as a set in which bit `n` is facing `n`.
pub(super) const ANY_FACING: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It does nothing, and rallies.
    Rest,
    Stand,
    Move,
    ChangeMount,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Strike {
    None,
    Attack {
        share: Share,
        gain: i32,
    },
    /// `answer` is what return fire is expected to cost.
    Fire {
        target: UnitId,
        gain: i32,
        answer: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub kind: Kind,
    /// Where it ends its move, and where it will be once any Charge has moved up.
    pub stop: Hex,
    pub hex: Hex,
    pub facings: u8,
    pub strike: Strike,
}

/// The unit whose order is being chosen, and the best found for it so far.
pub(super) struct Mover<'s> {
    pub id: UnitId,
    pub unit: Unit,
    pub from: Hex,
    pub horse: bool,
    pub worth: i32,
    pub state: State,
    pub defence: i32,
    /// 100 over its allowance, in 256ths.
    pub per_move: i32,
    pub walk: i32,
    pub aim_walk: i32,
    pub routes: Routes<'s>,
    /// The foes whose cell of the matrix against it is at least each of these DRMs, best first.
    pub dangers: [(i32, u64); 3],
    /// The middle of its Battle, times `scale`; and 65,536 over twice that.
    pub centre: (i32, i32),
    pub scale: i32,
    pub per_hex: i32,
    pub command_range: Option<i32>,
    pub front: Option<i32>,
    /// What each hundredth of a move toward the enemy is worth for its own sake, in hundredths.
    pub impatience: i32,
    pub coin: u32,
    pub best: Option<(Spot, Facing)>,
}

impl Mover<'_> {
    pub fn order(&self, rng: &mut vaward_engine::dice::Stream, view: &View) -> Order {
        let Some((spot, mut facing)) = self.best else { return Order::Stand };
        if let (Strike::Attack { share, .. }, true) = (spot.strike, spot.stop != spot.hex) {
            let target = view.unit(share.defender).hex;
            facing = rng.least(Facing::ALL, |&facing| -spot.stop.ahead(facing, target)).unwrap_or(facing);
        }
        match spot.kind {
            Kind::Rest => Order::Stand,
            Kind::ChangeMount => Order::ChangeMount,
            Kind::Stand => Order::Turn(facing),
            Kind::Move => Order::Move { to: spot.stop, facing, with_leader: false },
        }
    }

    /// The facing that leaves the least open to the enemy, and has friends on its flanks.
    #[inline]
    fn face(
        &mut self,
        allowed: u8,
        outlook: &Outlook,
        open: Directions,
        enemies: Directions,
        friends: Directions,
    ) -> Facing {
        let mut facings =
            if allowed & outlook.toward == 0 || enemies.any() { allowed } else { allowed & outlook.toward };
        let mut best = (i32::MAX, self.unit.facing);
        if facings.is_power_of_two() {
            return Facing::ALL[facings.trailing_zeros() as usize];
        }
        while facings != 0 {
            let n = facings.trailing_zeros();
            facings &= facings - 1;
            let facing = Facing::ALL[n as usize];
            let (flanks, rear) = (facing.hexes(Aspect::Flank), facing.hexes(Aspect::Rear));
            let count = |ways: Directions| i32::from(ways.count());
            let cost = 2 * count(open & flanks)
                + 3 * count(open & rear)
                + 6 * count(enemies & flanks)
                + 8 * count(enemies & rear)
                - 3 * count(friends & flanks)
                - i32::from((outlook.ahead >> n & 1) + 2 * (outlook.toward >> n & 1));
            self.coin = self.coin.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // A unit does not turn for nothing.
            let lot = if facing == self.unit.facing { 0 } else { 1 + (self.coin >> 25) as i32 };
            let cost = (cost << 8) + lot;
            if cost < best.0 {
                best = (cost, facing);
            }
        }
        best.1
    }
}

impl<'s> General<'s> {
    /// Offers the evaluation a spot, and keeps it if it is the best so far.
    pub(super) fn consider(&mut self, view: &View, mover: &mut Mover, spot: &Spot) {
        let (side, hex) = (view.side(), spot.hex);
        let cell = self.situation.map.cell(hex);
        let mark = self.tactics.marks[cell];
        let outlook = self.tactics.threats.outlook(&self.situation, cell);
        let walk = self.walk(view, mover.horse, cell);
        let (task, urgency) = self.plans[mover.unit.battle.index()].aim();
        let aim_walk =
            if task == Task::Engage { 0 } else { self.walk_to_aim(mover.unit.battle, mover.horse, cell) };
        let site = &self.situation.map.sites[cell];

        let vacated = hex
            .direction_to(mover.from)
            .filter(|_| mover.unit.on_map())
            .map_or(Directions::NONE, Directions::of);
        let friends = view.neighbours(hex, side) & !vacated & !mark.unmoved;
        let enemies = view.neighbours(hex, side.enemy());
        let open = outlook.threatened & !friends;
        let facing = mover.face(spot.facings, &outlook, open, enemies, friends);
        let (front, flanks) = (facing.hexes(Aspect::Front), facing.hexes(Aspect::Flank));
        let count = |ways: Directions| i32::from(ways.count());

        let (attackers, next_attackers, melee_risk) =
            if open.any() { self.melee_risk(view, mover, site, open, facing, &outlook) } else { (0, 0, 0) };
        let cover = outlook.threatened.map(|way| site.cover[way.index()]).max().unwrap_or(site.best_cover);
        let fire_drm = i32::from(site.fire_cover) - 1;
        let shots = i32::from(outlook.standing_fire) + i32::from(outlook.moving_fire);
        let shot_risk = self.situation.odds.fire(&mover.unit, mover.state, fire_drm) * mover.worth;
        let fire_risk = shot_risk * shots.min(40) / (16 * WHOLE);

        let moves = spot.kind == Kind::Move;
        let mut cost = 0;
        if hex != mover.from && enemies.any() {
            cost += self.reaction_fire(view, mover, hex, enemies);
        }
        let surcharge = if moves {
            i32::from(mover.routes.from(spot.stop))
                - i32::from(spot.stop.distance(mover.from)) * self.situation.map.clear_stride
        } else {
            0
        };
        let hazard =
            moves && (site.disorders[usize::from(mover.horse)] || mover.horse && view.has_caltrops(hex));
        if hazard && mover.state == State::InOrder {
            cost += self.situation.disorder_cost(mover.id);
        }

        let (dq, dr) = (hex.q() * mover.scale - mover.centre.0, hex.r() * mover.scale - mover.centre.1);
        let off_centre = ((dq.abs() + dr.abs() + (dq + dr).abs()) * mover.per_hex) >> 16;
        let beyond = mover.command_range.map_or(-2, |range| off_centre - range);
        let linked = mark.moved.any();
        let pace = (mover.walk - walk) * mover.per_move / 256;
        let aim_pace = (mover.aim_walk - aim_walk) * mover.per_move / 256;
        let prize = if self.tactics.ambushing { self.surprise(view, hex, enemies) } else { 0 }
            + i32::from(mark.prize + mark.objective);

        let mut features = OrderFeatures {
            kind: spot.kind as i32,
            walk: level((walk * mover.per_move) >> 8, [1, 30, 55, 80, 105, 130, 160, 210, 270, 360, 560]),
            progress: (pace.clamp(-125, 125) + 137) / 25,
            range: i32::from(outlook.range) - 1,
            attackers,
            next_attackers,
            next_fire: magnitude(i32::from(outlook.next_fire) / 2),
            prey: magnitude(i32::from(outlook.prey) / 2),
            exposure: count(open & front) * 5
                + if mover.unit.is_all_round() { 0 } else { count(open & !front) },
            risk: magnitude(melee_risk / 8),
            chargers: if (site.charged_from & !friends & !enemies).any() {
                magnitude(outlook.chargers.into())
            } else {
                0
            },
            standing_fire: magnitude(i32::from(outlook.standing_fire) / 2),
            moving_fire: magnitude(i32::from(outlook.moving_fire) / 2),
            line: 3 * count(friends & flanks) + count(friends & !front & !flanks),
            unmoved: count(mark.unmoved & !vacated),
            contact: 3 * count(enemies & front) + count(enemies & !front).min(2),
            screen: count(friends & front & !mark.wards),
            friends: magnitude(i32::from(outlook.friends) / 8),
            enemies: magnitude(i32::from(outlook.enemies) / 6),
            command: (beyond + 2).clamp(0, 5) + 6 * i32::from(linked),
            rank: mover.front.map_or(0, |front| 4 + (front - walk).clamp(-3, 3)),
            cover: -i32::from(cover),
            rough: if hazard { 3 } else { surcharge.min(2) },
            wards: count(friends & mark.wards & !front),
            aim: if task == Task::Engage {
                0
            } else if aim_walk == 0 {
                1
            } else {
                2 + level(aim_pace, [-40, -10, 10, 40, 80])
            },
            ..OrderFeatures::default()
        };
        let mut terms = OrderTerms {
            melee_risk,
            fire_risk,
            next_melee_risk: if next_attackers > 0 { melee_risk } else { 0 },
            next_fire_risk: shot_risk * i32::from(outlook.next_fire).min(20) / (8 * WHOLE),
            alone: 100 * i32::from(enemies.any() && !(friends & flanks).any()),
            pace: pace.clamp(-150, 150),
            line: 100 * count(friends & flanks),
            cover: if outlook.range <= 8 { -100 * i32::from(cover) } else { 0 },
            straying: if linked { 0 } else { 100 * beyond.clamp(0, 6) },
            rest: if spot.kind == Kind::Rest { self.situation.disorder_cost(mover.id) } else { 0 },
            prize,
            aim_pace: aim_pace.clamp(-150, 150) * urgency / 100,
            aim_held: if aim_walk == 0 { urgency } else { 0 },
            contact: if enemies.any() { 100 } else { 0 },
            ..OrderTerms::default()
        };
        let mut bias = mover.impatience * pace.clamp(-100, 100) / 100;
        match spot.strike {
            Strike::None => {}
            Strike::Attack { share, gain } => {
                let target = view.unit(share.defender);
                if !share.charge {
                    terms.obligation = self.obligation(view, &share, enemies & front);
                }
                *(if target.is_disordered() { &mut terms.finishing_shock } else { &mut terms.shock }) =
                    gain.max(-25);
                features.partners =
                    self.tactics.groups.against(share.defender).map_or(0, |group| group.count as i32);
                features.aspect = target.aspect(share.member.way.opposite()) as i32;
                self.describe_strike(view, &mut features, share.defender, i32::from(share.charge), gain);
                bias += mover.impatience / 2;
            }
            Strike::Fire { target, gain, answer } => {
                *(if view.unit(target).is_disordered() {
                    &mut terms.finishing_fire
                } else {
                    &mut terms.fire
                }) = gain;
                cost += answer;
                features.partners = i32::from(answer > 0);
                self.describe_strike(view, &mut features, target, 2, gain);
                bias += mover.impatience / 2;
            }
        }
        terms.cost = cost;
        let plan = &self.plans[mover.unit.battle.index()];
        let in_reach = attackers > 0 || features.chargers > 0;
        bias += plan.posture.bias(&Step {
            pace: terms.pace,
            in_reach,
            fire: features.moving_fire.min(7),
            strikes: features.strike > 0,
        });
        bias += plan.bias(spot.kind == Kind::Move, mover.aim_walk, aim_walk, aim_pace);
        if self.chooser.offer(&features, &terms, bias) {
            mover.best = Some((*spot, facing));
        }
    }

    /// 12: what a Shock gains or loses by having to take on the other enemy in front as well, if no one else does.
    #[inline]
    fn obligation(&self, view: &View, share: &Share, ahead: Directions) -> i32 {
        let unit = &share.member.unit;
        let others =
            ahead.filter(|&way| way != share.member.way && view.may_shock_across(unit.kind, unit.hex, way));
        let side_attack = |way| {
            let defender = view
                .unit_at(unit.hex.neighbour(way))
                .filter(|&id| self.tactics.groups.against(id).is_none())?;
            let share = Share { member: Assailant { way, ..share.member }, defender, ..*share };
            Some(AttackGroup::of(&share).weigh(view, &self.situation, 2) - SPLIT_ATTACK)
        };
        others.filter_map(side_attack).sum()
    }

    /// `means` is 0 for a Shock, 1 for a Charge and 2 for a shot.
    #[inline]
    fn describe_strike(
        &mut self,
        view: &View,
        features: &mut OrderFeatures,
        target: UnitId,
        means: i32,
        gain: i32,
    ) {
        features.strike = 1 + 3 * means + view.unit(target).status as i32;
        features.gain = level(gain, [-15, 0, 12, 25, 45, 70, 110, 170, 260]);
        features.target = self.situation.note(target).profile.role as i32;
        features.helpers = self.helpers(view, target);
    }

    /// How many units of the activation that are still to move could get at an enemy.
    pub(super) fn helpers(&mut self, view: &View, target: UnitId) -> i32 {
        if self.tactics.helpers[target.index()] == 0 {
            let (hex, stride) = (view.unit(target).hex, self.situation.map.stride);
            let helps = |&&id: &&UnitId| {
                let unit = view.unit(id);
                let hexes = match self.situation.note(id).gap {
                    _ if unit.kind.is_missile() => 7,
                    1 => 1,
                    _ => 1 + i32::from(view.allowance(id)) / stride,
                };
                unit.on_map() && !unit.is_disordered() && i32::from(unit.hex.distance(hex)) <= hexes
            };
            self.tactics.helpers[target.index()] =
                1 + self.tactics.unmoved.iter().filter(helps).take(8).count() as u8;
        }
        level(self.tactics.helpers[target.index()].into(), [2, 3, 4, 6])
    }

    /// How many enemies could attack a unit here, how many of the Battle likeliest to act next, and what their best attack would cost it.
    #[inline]
    fn melee_risk(
        &self,
        view: &View,
        mover: &Mover,
        site: &Site,
        open: Directions,
        facing: Facing,
        outlook: &Outlook,
    ) -> (i32, i32, i32) {
        let (threats, chart) = (&self.tactics.threats, &view.scenario().charts().shock);
        let (mut foes, mut cover) = (0, i8::MIN);
        for way in open {
            foes |= threats.reach[usize::from(site.next[way.index()])];
            cover = cover.max(site.cover[way.index()]);
        }
        let steady = foes & !threats.shaken;
        let attackers = (if steady == 0 { foes } else { steady }).count_ones() as i32;
        let together = attackers.min(open.count().into()).min(3);
        let sides =
            [Aspect::Front, Aspect::Flank, Aspect::Rear].map(|aspect| (open & facing.hexes(aspect)).any());
        let aspect = match sides {
            _ if mover.unit.is_all_round() => 0,
            [_, false, false] => 0,
            [true, _, _] | [_, true, true] if together > 1 => chart.two_aspects_drm,
            [_, _, true] => chart.rear_drm,
            _ => chart.flank_drm,
        };
        let matrix = mover
            .dangers
            .iter()
            .find(|&&(_, strong)| foes & strong != 0)
            .map_or(mover.dangers[2].0, |&(drm, _)| drm);
        let shaken = if steady == 0 { chart.disordered_attacker_drm } else { 0 };
        let drm =
            mover.defence + matrix + together - 1 + i32::from(aspect) + i32::from(cover) + i32::from(shaken);
        let charged = outlook.chargers > 0 && (open & site.charged_from).any();
        let loss = self.situation.odds.shock(charged, mover.state, drm).defender;
        (
            magnitude(attackers),
            magnitude((foes & threats.next).count_ones() as i32),
            i32::from(loss) * mover.worth / WHOLE,
        )
    }

    /// What the missile units that face a hex would cost a unit that moves into it.
    fn reaction_fire(&self, view: &View, mover: &Mover, hex: Hex, enemies: Directions) -> i32 {
        let cost = |way| {
            let firer = view.unit(view.unit_at(hex.neighbour(way))?);
            if !firer.can_fire() || firer.facing.aspect(way.opposite()) != Aspect::Front {
                return None;
            }
            let mut drm = 0;
            view.fire_drms(firer, &mover.unit.at(hex), Shot { range: 1, overhead: false }, &mut drm);
            Some(self.situation.fire_loss(view, mover.id, drm.into()))
        };
        enemies.filter_map(cost).sum()
    }

    /// 16.1: what an ambusher does to the enemies next to the hex where it stops.
    fn surprise(&self, view: &View, hex: Hex, enemies: Directions) -> i32 {
        let loss = |id: UnitId| {
            if view.unit(id).is_disordered() {
                self.situation.worth(id) / 2
            } else {
                self.situation.disorder_cost(id)
            }
        };
        enemies.filter_map(|way| view.unit_at(hex.neighbour(way))).map(loss).sum()
    }
}
