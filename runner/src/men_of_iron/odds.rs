//! The exact odds of one roll. The units are stood on a small field, and the engine works out the DRMs.

use serde::Serialize;
use vaward_engine::hex::{Aspect, Direction, Facing, Grid, Hex, HexNumber};
use vaward_engine::men_of_iron::setup::First;
use vaward_engine::men_of_iron::setup::{BattleSetup, MapSetup, SideSetup, StandardSetup, UnitSetup};
use vaward_engine::men_of_iron::{
    Assailant, Assault, Hexside, Kind, Position, Reason, Scenario, Setup, Terrain, UnitId,
};
use vaward_engine::men_of_iron::{Charts, charts::MOST_RANGE};
use vaward_engine::{BySide, Side};

use super::names::{self, Names};

const CENTRE: HexNumber = HexNumber::new(1212);
const FACING: Facing = Facing::ALL[0];

/// A unit in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Troop {
    pub kind: Kind,
    pub disordered: bool,
    pub pavise: bool,
    /// For an attacker or firer, the part of the defender that it is toward.
    pub from: Aspect,
}

impl Troop {
    /// In order, with no pavise, to the front.
    pub fn new(kind: Kind) -> Troop {
        Troop { kind, disordered: false, pavise: false, from: Aspect::Front }
    }
}

/// Who is attacked or shot at, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fight<'a> {
    pub charts: &'a Charts,
    pub defender: Troop,
    pub terrain: Terrain,
    /// On the defender's hexsides that face the enemy.
    pub hexsides: Vec<Hexside>,
    /// Any further DRM, such as a special rule's.
    pub drm: i8,
}

/// What bears on a Shock or Charge, besides the units and the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Melee {
    pub charge: bool,
    pub charisma: i8,
    /// How many other defenders these attackers also attack.
    pub other_defenders: u8,
    /// How many Continued Attacks have led to this one.
    pub continued: u8,
    pub counter_charged: bool,
}

/// One roll's DRMs, and its results in the order of the die.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub drms: Vec<Drm>,
    pub drm: i16,
    pub results: Vec<Chance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Drm {
    pub name: String,
    pub drm: i8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chance {
    pub result: String,
    /// The faces of the die that give it.
    pub dice: Vec<u8>,
    pub chance: f64,
}

/// Why the rules do not allow the roll.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
#[error("{0}")]
pub struct Refusal(String);

fn require(allowed: bool, otherwise: impl Into<String>) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(Refusal(otherwise.into())) }
}

impl<'a> Fight<'a> {
    /// In the open.
    pub fn new(charts: &'a Charts, defender: Troop) -> Fight<'a> {
        Fight { charts, defender, terrain: Terrain::Clear, hexsides: Vec::new(), drm: 0 }
    }

    /// `overhead` stands another unit in the line of sight.
    pub fn fire(&self, firer: Troop, range: u8, overhead: bool) -> Result<Odds, Refusal> {
        let (name, reach) = (firer.kind.id(), self.charts.fire.ranges[firer.kind].len());
        require(reach > 0, format!("{name} cannot fire"))?;
        require(
            (1..=reach).contains(&range.into()),
            format!("{name} can fire from 1 to {reach} hexes, not {range}"),
        )?;
        require(!overhead || range > 1, "nothing can stand between neighbours")?;
        let way = ways(&[firer])?[0];
        let screen = overhead.then_some((Troop::new(Kind::Infantry), way, range - 1));
        let scenario = self.field([(firer, way, range)].into_iter().chain(screen))?;
        let (position, mut drms) = (Position::new(&scenario), Vec::new());
        let (target, from) = (position.unit(UnitId(0)), position.unit(UnitId(1)));
        let blocked = || Refusal(format!("{name} cannot shoot over other units"));
        let shot = position.shot(from, from.hex, target).ok_or_else(blocked)?;
        position.fire_drms(from, target, shot, &mut drms);
        let result = |roll| self.charts.fire_result(target.kind, target.is_disordered(), roll);
        Ok(self.odds(&scenario, &drms, |roll| names::fire_result(result(roll)).to_owned()))
    }

    pub fn shock(&self, attackers: &[Troop], melee: Melee) -> Result<Odds, Refusal> {
        for kind in attackers.iter().map(|troop| troop.kind) {
            require(
                self.charts.shock.attackers.contains(kind),
                format!("{} never attack by Shock", kind.id()),
            )?;
        }
        let led = attackers.iter().any(|troop| troop.kind != Kind::Levy);
        require(led, "name an attacker that is not levy, since levy attack only together with others")?;
        let ways = ways(attackers)?;
        let scenario = self.field(attackers.iter().zip(&ways).map(|(&troop, &way)| (troop, way, 1)))?;
        let (position, mut drms) = (Position::new(&scenario), Vec::new());
        let assailant = |(id, way): (u16, &Direction)| Assailant {
            charisma: Some(melee.charisma),
            ..position.assailant(UnitId(id), way.opposite())
        };
        let attackers: Vec<_> = (1..).zip(&ways).map(assailant).collect();
        for Assailant { unit, way, .. } in &attackers {
            let open = position.may_shock_across(unit.kind, unit.hex, *way);
            require(open, format!("{} cannot attack across that hexside", unit.kind.id()))?;
        }
        if melee.charge {
            check_charge(&position, &attackers)?;
        }
        let Melee { continued, counter_charged, .. } = melee;
        let defenders = melee.other_defenders.saturating_add(1);
        let assault =
            Assault { attackers: &attackers, defender: UnitId(0), defenders, continued, counter_charged };
        position.shock_drms(&assault, &mut drms);
        let result = |roll| self.charts.shock_result(melee.charge, self.defender.disordered, roll);
        let retreats =
            |roll| scenario.additions().charts.shock_retreats(melee.charge, self.defender.disordered, roll);
        Ok(self.odds(&scenario, &drms, |roll| names::shock_result(result(roll), retreats(roll))))
    }

    fn odds(&self, scenario: &Scenario, drms: &[(Reason, i8)], result: impl Fn(i16) -> String) -> Odds {
        let named = drms.iter().map(|&(reason, drm)| Drm { name: Names(scenario).reason(reason), drm });
        let other = (self.drm != 0).then(|| Drm { name: "other".to_owned(), drm: self.drm });
        let drms: Vec<_> = named.chain(other).collect();
        let drm = drms.iter().map(|each| i16::from(each.drm)).sum();
        let mut faces = indexmap::IndexMap::<_, Vec<u8>>::new();
        (0..10).for_each(|die| faces.entry(result(i16::from(die) + drm)).or_default().push(die));
        let chance = |(result, dice): (_, Vec<u8>)| Chance { result, chance: dice.len() as f64 / 10.0, dice };
        Odds { drms, drm, results: faces.into_iter().map(chance).collect() }
    }

    /// The defender is unit 0. Each enemy stands so many hexes from it along a way.
    fn field(&self, enemies: impl Iterator<Item = (Troop, Direction, u8)>) -> Result<Scenario, Refusal> {
        let far = 2 * (u16::from(MOST_RANGE) + 2) * 101;
        let grid = Grid::new(HexNumber::new(101), HexNumber::new(far), true)
            .expect("the field is within the limits");
        let centre = grid.hex(CENTRE).expect("the centre is on the field");
        let along = |way, range| grid.number((0..range).fold(centre, |hex: Hex, _| hex.neighbour(way)));
        let unit = |troop: Troop, hex| UnitSetup {
            kind: troop.kind,
            hex: Some(hex),
            facing: FACING,
            values: self.charts.units,
            disordered: troop.disordered,
            limbered: false,
            pavise: troop.pavise,
            may_mount: false,
        };
        let enemies = enemies.map(|(troop, way, range)| unit(troop, along(way, range))).collect();
        let units = BySide([vec![unit(self.defender, CENTRE)], enemies]);
        let id = |side: Side| ["defender", "attacker"][side.index()].to_owned();
        let around = |&feature| Direction::ALL.map(|way| (along(way, 1), CENTRE, feature));
        let setup = Setup {
            name: String::new(),
            charts: self.charts.clone(),
            map: MapSetup {
                grid,
                hexes: vec![(CENTRE, self.terrain)],
                hexsides: self.hexsides.iter().flat_map(around).collect(),
                roads: Vec::new(),
                out_of_play: Vec::new(),
            },
            sides: BySide::from_fn(|side| SideSetup {
                id: id(side),
                name: id(side),
                flight_level: 1,
                loss_check_die: false,
                seizure_counters: 0,
                facing: FACING,
                edge: vec![grid.from()],
                army_activation: false,
                may_dismount: false,
            }),
            battles: Vec::from(Side::BOTH.map(|side| BattleSetup {
                id: id(side),
                name: id(side),
                side: Some(side),
                leader: None,
                standard: StandardSetup::Denied,
                units: units[side].clone(),
                battle_flight: 1,
                army_activation: false,
                counts_flight_points: true,
            })),
            first: First::Side(Side::First),
            modifiers: Vec::new(),
            specials: Vec::new(),
            rules: Vec::new(),
        };
        Scenario::new(setup)
            .map_err(|faults| Refusal(faults[0].message.replace(&format!("hex {CENTRE}, which is "), "")))
    }
}

/// The way from the defender to each of these, in a hex of the aspect that it attacks.
fn ways(troops: &[Troop]) -> Result<Vec<Direction>, Refusal> {
    let mut free = [Aspect::Front, Aspect::Flank, Aspect::Rear].map(|aspect| FACING.hexes(aspect));
    let ways: Option<_> = troops.iter().map(|troop| free[troop.from as usize].next()).collect();
    ways.ok_or_else(|| {
        Refusal("a unit has only two front, two flank and two rear hexes; move an attacker".to_owned())
    })
}

fn check_charge(position: &Position, attackers: &[Assailant]) -> Result<(), Refusal> {
    let target = position.unit(UnitId(0));
    let chargers: Vec<_> = attackers.iter().filter(|it| position.is_fit_to_charge(&it.unit)).collect();
    let enough = 2 * chargers.len() >= attackers.len();
    require(enough, "it is a Charge only if at least half the attackers are mounted men-at-arms in order")?;
    let open = |it: &&Assailant| {
        let back = it.way.opposite();
        position.charge_lanes(it.unit.hex.neighbour(back), it.unit.hex, target).contains(back)
    };
    require(chargers.iter().all(open), "that ground allows no Charge")
}
