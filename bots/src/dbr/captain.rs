//! The default bot. It keeps its line, shoots when it can, charges when the odds allow, and goes for flanks.
//!
//! Once a command has its PIPs, the captain scores the orders worth giving, and gives the best first.

use serde::Serialize;
use vaward_engine::dbr::{
    Action, CommandId, ElementId, Facing, Kind, MAX_ELEMENTS, Mood, Order, Pace, Player, Position, Saddle,
    Square,
};
use vaward_engine::dice::Stream;

use super::judgement::{edge, first_ahead, gain_on_foot};
use crate::{BotSpec, SpecError};

/// Scores. An advance earns `ADVANCE` for each front-rank element, and a charge `FACTOR` for each factor ahead.
const ADVANCE: i32 = 10;
const FACTOR: i32 = 4;
const CHARGE: i32 = 14;
const FLANK: i32 = 50;
const CHANGE_OF_SADDLE: i32 = 45;
const APPROACH: i32 = 6;
/// Lots below this part equal scores.
const TIES: i32 = 16;
/// Squares from the enemy at which to leave the saddle, and beyond which to mount again.
const CLOSE: i32 = 4;
const FAR: i32 = 7;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Weights {
    /// How many factors behind it will still charge.
    daring: i32,
    /// After this many bounds without a loss on either side, it accepts one factor more.
    patience: i32,
    /// The factors that horse must gain to dismount.
    dismount: i32,
}

impl Weights {
    pub fn read(spec: &BotSpec) -> Result<Weights, SpecError> {
        spec.allow(&["style", "daring", "patience", "dismount"])?;
        let (daring, patience) = match spec.get("style")? {
            None => (1, 4),
            Some("bold") => (3, 2),
            Some("cautious") => (0, 8),
            Some(other) => return Err(spec.unknown("style", other, &["bold", "cautious"])),
        };
        let number = |key, range, usual| Ok(spec.number(key, range)?.map_or(usual, |number| number as i32));
        Ok(Weights {
            daring: number("daring", -9..=9, daring)?,
            patience: number("patience", 1..=99, patience)?,
            dismount: number("dismount", 0..=99, 1)?,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Captain {
    pub weights: Weights,
    rng: Stream,
    /// The orders still to give, for the bound and command of `planned`.
    plan: Vec<(i32, Order)>,
    planned: Option<(u16, CommandId)>,
    /// All the elements lost so far, and the bound in which that last changed.
    last_loss: (u32, u16),
    /// The worst odds that it accepts just now.
    worst_edge: i32,
    /// The enemy on the table, and those of them in close combat, listed once for each plan.
    enemies: Vec<(ElementId, Square)>,
    engaged: Vec<(ElementId, Square)>,
}

impl Player for Captain {
    fn begin(&mut self, rng: Stream) {
        (self.rng, self.planned, self.last_loss) = (rng, None, (0, 0));
    }

    fn order(&mut self, position: &Position, command: CommandId, _: u8) -> Option<Order> {
        let now = Some((position.bound(), command));
        if self.planned != now {
            self.planned = now;
            self.make_plan(position, command);
        }
        while let Some(best) = (0..self.plan.len()).max_by_key(|&place| self.plan[place].0) {
            let (_, order) = self.plan.swap_remove(best);
            if position.allows(command, order) {
                return Some(order);
            }
        }
        None
    }
}

/// What a front-rank element wants of its bound.
#[derive(Clone, Copy, PartialEq)]
enum Wish {
    /// To go forward with its neighbours, this many squares at most.
    Advance(u8),
    Dismount,
    /// To stay, or to move by itself.
    Apart,
}

impl Wish {
    fn advance(squares: i32) -> Wish {
        if squares > 0 { Wish::Advance(squares as u8) } else { Wish::Apart }
    }
}

impl Captain {
    pub fn new(weights: Weights) -> Captain {
        let plan = Vec::with_capacity(3 * MAX_ELEMENTS);
        Captain {
            weights,
            rng: Stream::new(0, 0, 0),
            plan,
            planned: None,
            last_loss: (0, 0),
            worst_edge: 0,
            enemies: Vec::new(),
            engaged: Vec::new(),
        }
    }

    fn consider(&mut self, score: i32, order: Order) {
        self.plan.push((score * TIES + self.rng.below(TIES as u32) as i32, order));
    }

    fn make_plan(&mut self, position: &Position, command: CommandId) {
        self.plan.clear();
        let scenario = position.scenario();
        if position.command(command).mood == Mood::Demoralised {
            // Those that stand keep an enemy busy. The rest are lost to the army already.
            for id in scenario.elements_of(command) {
                if position.element(id).on_table() {
                    self.consider(i32::from(position.opponent(id).is_some()), Order::Steady { element: id });
                }
            }
            return;
        }
        let lost = scenario.commands().map(|command| u32::from(position.command(command).lost)).sum();
        if lost != self.last_loss.0 {
            self.last_loss = (lost, position.bound());
        }
        let quiet = i32::from(position.bound() - self.last_loss.1);
        self.worst_edge = -self.weights.daring - quiet / self.weights.patience;

        let enemy = position.army(position.command(command).side.enemy());
        self.enemies.clear();
        self.enemies.extend(enemy.map(|(id, element)| (id, element.square)));
        self.engaged.clear();
        self.engaged.extend(self.enemies.iter().filter(|&&(id, _)| position.opponent(id).is_some()));

        let mut wishes = [Wish::Apart; MAX_ELEMENTS];
        for id in scenario.elements_of(command).filter(|&id| position.is_ready(id)) {
            wishes[id.index()] = self.wish(position, id);
        }
        for id in scenario.elements_of(command) {
            if wishes[id.index()] != Wish::Apart {
                self.consider_group(position, id, &mut wishes);
            }
        }
    }

    fn wish(&mut self, position: &Position, id: ElementId) -> Wish {
        let element = position.element(id);
        match element.troops.kind {
            Kind::Baggage => return Wish::Apart,
            Kind::Artillery => return self.serve_gun(position, id),
            _ => {}
        }
        if let Some(leader) = position.lined_up(id, element.facing) {
            // A rear rank goes with its file. It leaves one that it is not helping only to strike a flank.
            let leads = position.element(leader).troops.kind;
            if leads == element.troops.kind || (!leads.is_train() && position.is_ready(leader)) {
                return Wish::Apart;
            }
        }
        let near = |squares| position.enemy_within(element.side, element.square, squares);
        if element.saddle == Saddle::Riding && near(CLOSE + 1) {
            return Wish::Dismount;
        }
        if element.mounts.is_some() && !near(FAR) {
            self.consider(
                CHANGE_OF_SADDLE,
                Order::Group { left: id, width: 1, depth: u8::MAX, action: Action::Mount },
            );
        }
        let shoots = position.target(id).is_some();
        let holds_works =
            position.defends_fortifications(id) && self.worst_edge > -self.weights.daring - CLOSE;
        if shoots || holds_works {
            return Wish::Apart;
        }
        let allowance = position.allowance(id, Pace::Tactical);
        if near(allowance + 1) {
            self.consider_flanks(position, id, allowance);
        }
        match first_ahead(position, id) {
            Some((enemy, gap)) if position.element(enemy).side != element.side => {
                if gap <= CLOSE
                    && element.troops.kind.is_mounted()
                    && gain_on_foot(position, id, enemy) >= self.weights.dismount
                    && position.may_dismount(id)
                {
                    Wish::Dismount
                } else if position.range(id) > 0 && gap >= position.range(id) {
                    Wish::advance(gap + 1 - position.range(id))
                } else if gap > allowance || edge(position, id, enemy) >= self.worst_edge {
                    Wish::advance(gap)
                } else {
                    // It halts short of a fight that it would lose.
                    Wish::advance(gap - 1)
                }
            }
            _ => self.seek(position, id, allowance),
        }
    }

    fn serve_gun(&mut self, position: &Position, id: ElementId) -> Wish {
        let (element, charts) = (position.element(id), position.charts());
        if !element.limbered {
            return Wish::Apart;
        }
        if position.enemy_within(
            element.side,
            element.square,
            charts.squares(charts.of(Kind::Artillery).range),
        ) {
            self.consider(CHANGE_OF_SADDLE, Order::Limber { element: id, limbered: false });
            return Wish::Apart;
        }
        Wish::advance(FAR)
    }

    /// Attacks on the flank or rear of enemies who are fighting to their front.
    fn consider_flanks(&mut self, position: &Position, id: ElementId, allowance: i32) {
        let element = position.element(id);
        let near = self.engaged.iter().filter(|(_, square)| square.distance(element.square) <= allowance + 1);
        let mut attacks = near.flat_map(|&(enemy, square)| {
            let [_, left, right, rear] = position.element(enemy).facing.around();
            [left, right, rear].map(|way| (square.step(way), way.about()))
        });
        let attack = attacks.find_map(|(to, facing)| {
            let order = Order::Move { element: id, to, facing, pace: Pace::Tactical };
            position.allows(element.command, order).then_some(order)
        });
        if let Some(order) = attack {
            self.consider(FLANK, order);
        }
    }

    /// With no enemy straight ahead, it keeps its place in the line until level with the nearest, then turns on it.
    fn seek(&mut self, position: &Position, id: ElementId, allowance: i32) -> Wish {
        let element = position.element(id);
        let walk = |square: Square| {
            (square.file() - element.square.file()).abs() + (square.row() - element.square.row()).abs()
        };
        let nearest = self.enemies.iter().min_by_key(|&&(other, square)| {
            walk(square) + FAR * FAR * i32::from(position.mood(other) == Mood::Demoralised)
        });
        let Some(&(other, square)) = nearest else { return Wish::Apart };
        let (ahead, right) = element.square.bearing(element.facing, square);
        if ahead > 1 && ahead >= right.abs() && position.is_free(element.front()) {
            return Wish::advance(ahead - 1);
        }
        let charges = edge(position, id, other) >= self.worst_edge;
        let mut best = None;
        for (forward, across) in steps_toward(ahead, right, allowance) {
            let Some(to) = element.square.offset(element.facing, forward, across) else { continue };
            let left = (ahead - forward).abs() + (right - across).abs();
            if left == 0 || (left == 1 && !charges) || best.is_some_and(|(least, _)| least <= left) {
                continue;
            }
            let facing = toward(element.facing, ahead - forward, right - across);
            let order = Order::Move { element: id, to, facing, pace: Pace::Tactical };
            if position.allows(element.command, order) {
                best = Some((left, order));
            }
        }
        if let Some((left, order)) = best {
            self.consider(APPROACH + if left == 1 { CHARGE } else { 0 }, order);
        }
        Wish::Apart
    }

    /// The widest group of like-minded neighbours that holds `id`. Their wishes are then spent.
    fn consider_group(&mut self, position: &Position, id: ElementId, wishes: &mut [Wish]) {
        let facing = position.element(id).facing;
        let (wish, pace) = (wishes[id.index()], position.allowance(id, Pace::Tactical));
        let alike = |wishes: &[Wish], other: ElementId| {
            std::mem::discriminant(&wishes[other.index()]) == std::mem::discriminant(&wish)
                && position.element(other).troops.kind.is_mounted()
                    == position.element(id).troops.kind.is_mounted()
        };
        let widest = position.charts().group_width;
        let (mut left, mut right, mut width) = (id, id, 1);
        for (end, way) in [(&mut left, facing.left()), (&mut right, facing.right())] {
            while width < widest
                && pace > 0
                && let Some(next) = position.groups_with(*end, way).filter(|&next| alike(wishes, next))
            {
                (*end, width) = (next, width + 1);
            }
        }
        let Some(group) = position.group(left, width, u8::MAX) else { return };
        let mut wanted = u8::MAX;
        for member in group.front_rank() {
            if let Wish::Advance(squares) = std::mem::replace(&mut wishes[member.index()], Wish::Apart) {
                wanted = wanted.min(squares);
            }
        }
        let order = |action| Order::Group { left, width, depth: u8::MAX, action };
        if wish == Wish::Dismount {
            return self.consider(CHANGE_OF_SADDLE, order(Action::Dismount));
        }
        let reach = |pace| (position.reach(&group, pace).min(wanted), pace);
        let tactical = reach(Pace::Tactical);
        let march = if tactical.0 < wanted { reach(Pace::March) } else { tactical };
        let (squares, pace) = if march.0 > tactical.0 { march } else { tactical };
        if squares == 0 {
            return;
        }
        let mut score = ADVANCE * i32::from(width);
        for &member in group.front_rank() {
            let element = position.element(member);
            let met = element.square.offset(facing, i32::from(squares) + 1, 0);
            if let Some(enemy) = met.and_then(|square| position.enemy_at(element.side, square)) {
                score += (CHARGE + FACTOR * edge(position, member, enemy)).max(0);
            }
        }
        self.consider(score, order(Action::Advance { squares, pace }));
    }
}

/// Moves of up to `allowance` squares that never lead away from a square so far ahead and to the right.
fn steps_toward(ahead: i32, right: i32, allowance: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..=allowance.min(ahead.abs())).rev().flat_map(move |forward| {
        let across = (0..=(allowance - forward).min(right.abs())).rev();
        across.map(move |across| (forward * ahead.signum(), across * right.signum()))
    })
}

/// The facing that looks most nearly at a square so far ahead and to the right.
fn toward(facing: Facing, ahead: i32, right: i32) -> Facing {
    match (ahead.abs() >= right.abs(), ahead > 0, right > 0) {
        (true, true, _) => facing,
        (true, false, _) => facing.about(),
        (false, _, true) => facing.right(),
        (false, _, false) => facing.left(),
    }
}
