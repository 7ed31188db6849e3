//! The same battle written another way.

use vaward_engine::Side;
use vaward_engine::hex::{Direction, Facing, Grid, HexNumber};
use vaward_engine::men_of_iron::setup::{First, Mechanism, StandardSetup, Trigger};
use vaward_engine::men_of_iron::{BattleId, Setup};

/// Something in a set-up that depends on how the file is written.
enum Part<'a> {
    Hex(&'a mut HexNumber),
    Facing(&'a mut Facing),
    Direction(&'a mut Direction),
    Side(&'a mut Side),
    Battle(&'a mut BattleId),
}

/// Left for right.
pub fn mirrored(setup: &Setup) -> Setup {
    moved(setup, |q, r| (-q, q + r), |hour| 12 - hour % 12)
}

/// Clockwise by one hexside.
pub fn rotated(setup: &Setup) -> Setup {
    moved(setup, |q, r| (-r, q + r), |hour| (hour + 1) % 12 + 1)
}

/// The sides, the Battles and their units, each last first.
pub fn reordered(setup: &Setup) -> Setup {
    let (mut setup, last) = (setup.clone(), setup.battles.len() as u8 - 1);
    for part in parts(&mut setup) {
        match part {
            Part::Side(side) => *side = side.enemy(),
            Part::Battle(battle) => battle.0 = last - battle.0,
            _ => {}
        }
    }
    setup.sides.0.reverse();
    setup.battles.reverse();
    setup.battles.iter_mut().for_each(|battle| battle.units.reverse());
    if let First::Roll(drms) = &mut setup.first {
        drms.0.reverse();
    }
    for special in &mut setup.specials {
        if let Mechanism::Pursuit(pursuit) = &mut special.mechanism {
            pursuit.sides.0.reverse();
        }
    }
    setup
}

/// Redraws the map on the least rectangle that holds it, with the corners out of play.
fn moved(setup: &Setup, axial: fn(i32, i32) -> (i32, i32), oclock: fn(u8) -> u8) -> Setup {
    let (mut setup, old) = (setup.clone(), setup.map.grid);
    let place = |number| old.hex(number).map(|hex| axial(hex.q(), hex.r())).unwrap();
    let left = old.numbers().map(|number| place(number).0).min().unwrap();
    let offset = |number| {
        let (q, r) = place(number);
        (q - left, r + (q - left) / 2)
    };
    let top = old.numbers().map(|number| offset(number).1).min().unwrap();
    let renumber = |number| {
        let (column, row) = offset(number);
        HexNumber { column: column as u8 + 1, row: (row - top) as u8 + 1 }
    };
    for part in parts(&mut setup) {
        match part {
            Part::Hex(number) => *number = renumber(*number),
            Part::Facing(facing) => *facing = Facing::from_oclock(oclock(facing.oclock())).unwrap(),
            Part::Direction(way) => *way = Direction::from_oclock(oclock(way.oclock())).unwrap(),
            _ => {}
        }
    }
    let field: std::collections::BTreeSet<_> = old.numbers().map(renumber).collect();
    let most = |part: fn(&HexNumber) -> u8| field.iter().map(part).max().unwrap();
    let to = HexNumber { column: most(|it| it.column), row: most(|it| it.row) };
    setup.map.grid = Grid::new(HexNumber::new(101), to, true).unwrap();
    setup.map.out_of_play.extend(setup.map.grid.numbers().filter(|number| !field.contains(number)));
    setup
}

fn parts(setup: &mut Setup) -> Vec<Part<'_>> {
    let (map, mut parts) = (&mut setup.map, Vec::new());
    parts.extend(map.hexes.iter_mut().map(|(hex, _)| hex).chain(&mut map.out_of_play).map(Part::Hex));
    let pairs =
        map.hexsides.iter_mut().map(|(a, b, _)| [a, b]).chain(map.roads.iter_mut().map(|(a, b)| [a, b]));
    parts.extend(pairs.flatten().map(Part::Hex));
    for side in &mut setup.sides.0 {
        parts.extend(side.edge.iter_mut().map(Part::Hex).chain([Part::Facing(&mut side.facing)]));
    }
    for battle in &mut setup.battles {
        parts.extend(battle.side.as_mut().map(Part::Side));
        parts.extend(battle.leader.as_mut().and_then(|leader| leader.hex.as_mut()).map(Part::Hex));
        if let StandardSetup::Own(Some(hex)) = &mut battle.standard {
            parts.push(Part::Hex(hex));
        }
        for unit in &mut battle.units {
            parts.extend(unit.hex.iter_mut().map(Part::Hex).chain([Part::Facing(&mut unit.facing)]));
        }
    }
    if let First::Side(side) = &mut setup.first {
        parts.push(Part::Side(side));
    }
    for when in setup.modifiers.iter_mut().map(|modifier| &mut modifier.when) {
        parts.extend(when.side.as_mut().map(Part::Side));
        parts.extend(when.battle.iter_mut().chain(&mut when.target_battle).map(Part::Battle));
        parts.extend(when.from.iter_mut().chain(&mut when.target_in).flatten().map(Part::Hex));
    }
    parts.extend(setup.specials.iter_mut().flat_map(|special| mechanism_parts(&mut special.mechanism)));
    parts
}

fn mechanism_parts(mechanism: &mut Mechanism) -> Vec<Part<'_>> {
    use Part::{Battle, Hex, Side};
    fn with<'a, const N: usize>(
        parts: [Part<'a>; N],
        hexes: impl IntoIterator<Item = &'a mut HexNumber>,
    ) -> Vec<Part<'a>> {
        parts.into_iter().chain(hexes.into_iter().map(Hex)).collect()
    }
    match mechanism {
        Mechanism::Clock(it) => vec![Side(&mut it.timed)],
        Mechanism::Prize(it) => vec![Side(&mut it.side), Hex(&mut it.hex)],
        Mechanism::Inspiration(it) => vec![Battle(&mut it.battle)],
        Mechanism::Opening(it) => with([Battle(&mut it.battle)], &mut it.must_reach),
        Mechanism::Caltrops(it) => {
            let hexes = it.area.iter_mut().chain(it.placed.iter_mut().map(|(hex, _)| hex));
            with([Side(&mut it.side)], hexes).into_iter().chain(it.near.as_mut().map(Battle)).collect()
        }
        Mechanism::Netting(it) => with([Side(&mut it.side)], it.sites.iter_mut().flat_map(|(a, b)| [a, b])),
        Mechanism::Reinforcements(it) => {
            let engaged =
                if let Trigger::Countdown { engaged, .. } = &mut it.trigger { Some(engaged) } else { None };
            let awaited = it.after.iter_mut().chain(engaged).map(Battle);
            with([Battle(&mut it.battle)], &mut it.hexes).into_iter().chain(awaited).collect()
        }
        Mechanism::Message(it) => vec![Battle(&mut it.messenger), Battle(&mut it.blockers), Hex(&mut it.hex)],
        Mechanism::RoamingLeader(it) => vec![Battle(&mut it.battle)],
        Mechanism::Turncoat(it) => vec![Battle(&mut it.battle)],
        Mechanism::Withdrawal(it) => {
            with([Battle(&mut it.battle), Battle(&mut it.covered_by)], &mut it.exits)
        }
        Mechanism::Ambush(it) => with([Battle(&mut it.battle)], &mut it.hexes),
        Mechanism::FogLifting(it) => vec![Side(&mut it.side)],
        Mechanism::Wind(it) => vec![Part::Direction(&mut it.blows_to)],
        Mechanism::Misfire(it) => vec![Side(&mut it.side)],
        Mechanism::FlankAttack(it) => vec![Battle(&mut it.battle)],
        Mechanism::Reluctance(it) => vec![Battle(&mut it.battle)],
        Mechanism::AllyCup(it) => it
            .influences
            .iter_mut()
            .map(|near| Battle(&mut near.battle))
            .chain([Side(&mut it.side)])
            .collect(),
        Mechanism::NoRally(it) => vec![Side(&mut it.side)],
        Mechanism::Indiscipline(it) => vec![Side(&mut it.side)],
        Mechanism::Crush(it) => vec![Side(&mut it.side)],
        Mechanism::Fog(_)
        | Mechanism::BattleFlight(_)
        | Mechanism::Pursuit(_)
        | Mechanism::Treachery(_)
        | Mechanism::Watch(_) => Vec::new(),
    }
}
