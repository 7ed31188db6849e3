//! A scenario's own DRMs, with their conditions compiled to masks.

use crate::Side;
use crate::hex::{Direction, Directions, Hex, HexNumber, HexSet, Line};
use crate::men_of_iron::conditions::RollTests;
use crate::men_of_iron::ground::{Ground, Lines};
use crate::men_of_iron::own::UnitType;
use crate::men_of_iron::setup::{Additions, Condition, ModifiedRoll, Setup};
use crate::men_of_iron::{BattleId, Hexsides, Reason};

#[derive(Debug)]
pub(crate) struct Modifiers {
    pub fire: Vec<Compiled>,
    pub shock: Vec<Compiled>,
    pub continuity: Vec<Compiled>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    pub reason: Reason,
    pub drm: i8,
    /// Its place in `Setup::modifiers`.
    pub index: usize,
    pub tests: Option<RollTests>,
    when: Condition,
    from: Option<HexSet>,
    target_in: Option<HexSet>,
}

/// One end of a shot or an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Party {
    pub battle: BattleId,
    pub unit_type: UnitType,
    pub hex: Hex,
}

impl Modifiers {
    pub fn new(setup: &Setup, additions: &Additions, lines: &Lines) -> Modifiers {
        let set = |numbers: &Option<Vec<HexNumber>>| {
            numbers
                .as_ref()
                .map(|numbers| numbers.iter().filter_map(|&number| setup.map.grid.hex(number)).collect())
        };
        let of = |roll: ModifiedRoll| {
            let modifiers = (0..).zip(&setup.modifiers).filter(|(_, modifier)| modifier.roll == roll);
            modifiers
                .map(|(index, modifier)| Compiled {
                    reason: Reason::Modifier(index),
                    drm: modifier.drm,
                    index: index.into(),
                    tests: additions
                        .roll_tests
                        .iter()
                        .find(|it| it.0 == usize::from(index))
                        .map(|it| it.1.clone()),
                    when: Condition {
                        across: modifier.when.across.map(|features| lines.covered_by(features)),
                        target_beside: modifier.when.target_beside.map(|features| lines.covered_by(features)),
                        ..modifier.when.clone()
                    },
                    from: set(&modifier.when.from),
                    target_in: set(&modifier.when.target_in),
                })
                .collect()
        };
        Modifiers {
            fire: of(ModifiedRoll::Fire),
            shock: of(ModifiedRoll::Shock),
            continuity: of(ModifiedRoll::Continuity),
        }
    }
}

impl Compiled {
    pub fn is_for(&self, side: Side, battle: BattleId) -> bool {
        self.when.side.is_none_or(|wanted| wanted == side)
            && self.when.battle.is_none_or(|wanted| wanted == battle)
    }

    pub fn applies(&self, ground: &Ground, side: Side, actor: Party, target: Party) -> bool {
        let when = &self.when;
        let has = |features: Hexsides, (hex, way): (Hex, Direction)| {
            ground.tiles[hex].edged.contains(way) && ground.hexside(hex, way).meets(features)
        };
        self.is_for(side, actor.battle)
            && when.kinds.is_none_or(|kinds| kinds.covers(actor.unit_type))
            && when.target_battle.is_none_or(|battle| battle == target.battle)
            && when.target_kinds.is_none_or(|kinds| kinds.covers(target.unit_type))
            && self.from.as_ref().is_none_or(|hexes| hexes.contains(actor.hex))
            && self.target_in.as_ref().is_none_or(|hexes| hexes.contains(target.hex))
            && when.range.is_none_or(|(least, most)| (least..=most).contains(&actor.hex.distance(target.hex)))
            && when
                .target_beside
                .is_none_or(|features| Directions::ALL.any_of(|way| has(features, (target.hex, way))))
            && when.across.is_none_or(|features| {
                let line = Line::of(actor.hex, target.hex);
                let mut spines = line.between(actor.hex).filter_map(|[a, b]| Some((a, a.direction_to(b)?)));
                (0..2).all(|path| line.crossings(actor.hex, path).any(|crossing| has(features, crossing)))
                    || spines.any(|spine| has(features, spine))
            })
    }
}
