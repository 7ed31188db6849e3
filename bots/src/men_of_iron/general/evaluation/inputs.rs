//! What each network is shown. None of it names a scenario, or a side of the map.
//!
//! A feature's number is how many levels it has. In a term, 100 is about one Flight Point unless a comment
//! says otherwise, and its number is the weight that training starts from.

use super::features::{Terms, features, terms};
use super::{Features, Shape};

/// A kind of choice, each with its own network; and the chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Activation,
    Posture,
    Order,
    Strike,
    Leader,
    Win,
    Waiting,
}

impl Head {
    pub const ALL: [Head; 7] =
        [Head::Activation, Head::Posture, Head::Order, Head::Strike, Head::Leader, Head::Win, Head::Waiting];

    pub fn shape(self) -> Shape {
        let (name, context, features, terms) = match self {
            Head::Activation => ("activation", TurnContext::ALL, ActionFeatures::ALL, ActionTerms::ALL),
            Head::Posture => ("posture", BattleContext::ALL, PostureFeatures::ALL, PostureTerms::ALL),
            Head::Order => ("order", UnitContext::ALL, OrderFeatures::ALL, OrderTerms::ALL),
            Head::Strike => ("strike", UnitContext::ALL, StrikeFeatures::ALL, StrikeTerms::ALL),
            Head::Leader => ("leader", LeaderContext::ALL, LeaderFeatures::ALL, LeaderTerms::ALL),
            Head::Win => ("win", &[][..], WinFeatures::ALL, WinTerms::ALL),
            Head::Waiting => ("waiting", WaitingContext::ALL, BattleContext::ALL, WaitingTerms::ALL),
        };
        Shape { name, context, features, terms }
    }
}

features! {
    /// The state of the game, when a side chooses what to activate.
    TurnContext {
        /// A Free Activation, a Continuation or a Seizure.
        grant: 3,
        clock: 13,
        own_margin: 10,
        enemy_margin: 10,
        lead: 7,
        force: 7,
        firepower: 7,
        gap: 10,
        own_best: 10,
        enemy_best: 10,
        own_check: 4,
        enemy_check: 4,
        counters: 4,
        /// In a Seizure, the chance in ten that the enemy Continues if let alone.
        enemy_chance: 8,
        named_prospect: 10,
        race: 9,
    }
}

features! {
    /// One use of an activation.
    ActionFeatures {
        kind: 8,
        chance: 11,
        fire: 10,
        melee: 10,
        rest: 8,
        danger: 10,
        marchers: 9,
        waiting: 8,
        size: 9,
        distance: 10,
        rating: 6,
        neglect: 7,
        /// What the best other Battle stands to gain by a Continuation after this one.
        sequel: 10,
        futile: 2,
        strays: 5,
        aim: 6,
        fighters: 8,
        missile: 4,
        mounted: 4,
        nearest: 9,
    }
}

terms! {
    /// Each is already multiplied by the chance that the activation happens.
    ActionTerms {
        fire = 300,
        melee = 250,
        rest = 100,
        danger = 20,
        /// 10 for each unit that would march, or enter.
        march = 100,
        muster = 200,
        sequel = 100,
        rally = 220,
        allies = 100,
        aim = 180,
        /// The enemy's chance in a hundred of failing a Loss Check, less one's own.
        check = 300,
        /// A tick of the clock, by how few are left.
        tick = 400,
        /// These three are 100 for the action that they name.
        pass = -100,
        seize = -400,
        army = 0,
    }
}

features! {
    /// A Battle that is about to act, or that might wait. Its fire, melee and danger are for each unit.
    BattleContext {
        clock: 13,
        own_margin: 10,
        enemy_margin: 10,
        lead: 7,
        force: 7,
        firepower: 7,
        race: 9,
        gap: 10,
        size: 9,
        nearest: 16,
        distance: 9,
        fire: 9,
        melee: 9,
        danger: 9,
        /// These four are shares of its units.
        fighters: 6,
        missile: 4,
        mounted: 4,
        disordered: 4,
        cover: 5,
        enemy_best: 10,
        sequel: 7,
        own_battles: 4,
        task: 6,
    }
}

features! {
    WaitingContext {
        /// The quarters of the game that have gone.
        quarter: 4,
        /// The side's Battles that are nearer the enemy, and those of them that wait.
        rank: 4,
        company: 3,
    }
}

terms! {
    /// All are 0 for going to meet the enemy.
    WaitingTerms {
        /// 100, and then 50 for each level of the context.
        wait = -100,
        quarter = 0,
        rank = 0,
        company = 0,
    }
}

features! {
    PostureFeatures {
        posture: 4,
    }
}

terms! {
    PostureTerms {
        /// 100 for the posture that it had last time.
        kept = 30,
        forward = 20,
        advance = 50,
    }
}

features! {
    /// A unit that is about to act, and the state of its Battle and the game.
    UnitContext {
        role: 16,
        defence: 6,
        flight_points: 5,
        punch: 5,
        allowance: 6,
        /// Free, next to an enemy, in his zone of control, or entering; then the same out of command.
        footing: 8,
        walk: 10,
        clock: 13,
        own_margin: 10,
        enemy_margin: 10,
        lead: 7,
        force: 7,
        firepower: 7,
        /// Units of the activation that are still to move.
        to_move: 8,
        engaged: 5,
        /// The chance in ten of a Continuation after this activation.
        sequel: 7,
        own_battles: 4,
        enemy_battles: 4,
        /// What the Battle stands to gain by fighting, for each unit.
        prospect: 8,
        task: 6,
        army: 2,
        posture: 4,
        race: 9,
    }
}

features! {
    /// A hex and facing for a unit, with any shot or attack from there.
    OrderFeatures {
        kind: 4,
        /// Nothing, or a Shock, a Charge or a shot at a target in order, Disordered or Retired.
        strike: 10,
        gain: 10,
        partners: 4,
        helpers: 5,
        target: 8,
        aspect: 3,
        walk: 12,
        progress: 11,
        range: 12,
        attackers: 7,
        /// These two count only the enemy Battle that is likeliest to act next.
        next_attackers: 6,
        next_fire: 8,
        /// How thick the Disordered and Retired enemies are around it.
        prey: 6,
        /// How many of its front hexes the enemy can attack from, and how many others.
        exposure: 15,
        risk: 8,
        chargers: 4,
        standing_fire: 8,
        moving_fire: 8,
        /// Friends on its flanks that will stay there, and friends behind it.
        line: 9,
        /// Friends next to it that are still to move.
        unmoved: 3,
        /// Enemies in its front hexes, and in the others.
        contact: 9,
        screen: 3,
        friends: 8,
        enemies: 8,
        command: 12,
        /// How far it is ahead of the units that have moved.
        rank: 8,
        cover: 4,
        rough: 4,
        wards: 3,
        aim: 8,
    }
}

terms! {
    OrderTerms {
        /// What a Shock or Charge adds against a unit in order, and against one that is not.
        shock = 800,
        finishing_shock = 450,
        /// What it gains by the second attack that the first obliges it to make.
        obligation = 300,
        fire = 650,
        finishing_fire = 300,
        /// Return fire, reaction fire and terrain that Disorders.
        cost = -900,
        /// What the enemy's best attack on it would gain, and his fire.
        melee_risk = -180,
        fire_risk = -100,
        next_melee_risk = -120,
        next_fire_risk = -60,
        /// 100 for ending next to an enemy with no friend on either flank.
        alone = -30,
        /// 100 is a whole move toward the enemy.
        pace = 400,
        /// 100 for each friend on a flank, point of cover, or hex out of command.
        line = 120,
        cover = 40,
        straying = -120,
        rest = 900,
        prize = 500,
        /// A whole move toward its Battle's objective, and standing on it, each times its urgency.
        aim_pace = 600,
        aim_held = 400,
        /// 100 for ending next to an enemy.
        contact = 0,
    }
}

features! {
    /// A shot or an attack that could be made now, or none; or the choice of a Retreat.
    StrikeFeatures {
        kind: 7,
        gain: 12,
        target: 8,
        target_state: 3,
        target_points: 5,
        partners: 4,
        helpers: 5,
        /// Enemies and friends of the striker that are next to the target.
        guards: 5,
        besiegers: 5,
        cover: 4,
        contact: 4,
        flanks: 3,
        cost: 7,
    }
}

terms! {
    StrikeTerms {
        shock = 600,
        finishing_shock = 600,
        fire = 600,
        finishing_fire = 600,
        cost = -600,
        /// 100 for making any attack.
        attack = 50,
        /// 100 for a Retreat in place of Disorder.
        retreat = 200,
    }
}

features! {
    LeaderContext {
        points: 5,
        charisma: 3,
        size: 9,
        own_margin: 10,
        lead: 7,
    }
}

features! {
    /// A hex for a leader.
    LeaderFeatures {
        /// Alone, or with a unit in order or Disordered; then the same next to an enemy.
        host: 6,
        host_role: 8,
        attackers: 5,
        fire: 7,
        strays: 6,
        out_of_range: 7,
        charisma_gain: 7,
        range: 8,
        inspired: 2,
    }
}

terms! {
    LeaderTerms {
        /// 100 for each unit out of command, and for each beyond his range.
        strays = -300,
        out_of_range = -20,
        /// 100 for each hex from the middle of his Battle.
        off_centre = -30,
        charisma = 400,
        risk = -400,
        inspiration = 100,
    }
}

features! {
    /// The whole game, as one side sees it.
    WinFeatures {
        /// Its Free Activation, its Continuation, its activation, or the enemy's Continuation.
        moment: 4,
        clock: 13,
        own_margin: 10,
        enemy_margin: 10,
        lead: 7,
        force: 7,
        firepower: 7,
        gap: 10,
        own_best: 10,
        enemy_best: 10,
        own_check: 4,
        enemy_check: 4,
        own_battles: 4,
        enemy_battles: 4,
        own_rating: 5,
        enemy_rating: 5,
        own_cover: 4,
        enemy_cover: 4,
        sequel: 7,
        neutrals: 3,
        own_near: 8,
        enemy_near: 8,
        race: 9,
    }
}

terms! {
    /// Most are the side's own less the enemy's, over the square root of both sides' margins.
    WinTerms {
        margin = 20,
        margin_ratio = 50,
        strength = 7,
        firepower = 4,
        /// Strength and firepower, counted by how near the enemy they are.
        near = 6,
        near_firepower = 3,
        /// How near the enemy the army of the side that must hurry is, by how little time it has.
        approach = 60,
        strays = -3,
        cover = 2,
        disorder = -10,
        engaged_disorder = -2,
        open_flanks = -1,
        retired = -3,
        counters = 7,
        /// What it stands to gain in the activation at hand, or else in its next; and then after that.
        at_hand = 14,
        own_next = 5,
        enemy_next = -8,
        pressure = 2,
        clock = 50,
        tempo = 3,
        race = 100,
        /// What 100 comes to, when it is scaled as the rest are.
        scale = 0,
    }
}
