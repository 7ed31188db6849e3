//! The exact odds of one roll. The units are stood on a small field, and the engine works out the DRMs.

use serde::Serialize;
use vaward_engine::hex::{Aspect, Direction, Facing, Grid, Hex, HexNumber};
use vaward_engine::men_of_iron::charts::UnitValues;
use vaward_engine::men_of_iron::own::{OwnGround, OwnId, UnitAdditions, UnitType};
use vaward_engine::men_of_iron::setup::{Additions, ChartAdditions, First};
use vaward_engine::men_of_iron::setup::{BattleSetup, MapSetup, SideSetup, StandardSetup, UnitSetup};
use vaward_engine::men_of_iron::{
    Assailant, Assault, BattleId, ByKind, Hexside, Kind, Kinds, Position, Reason, Scenario, Setup, Terrain,
    UnitId,
};
use vaward_engine::men_of_iron::{Charts, charts::MAX_RANGE};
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
    /// Which of the charts' own types it is. `kind` is then the one that it is like.
    #[doc(hidden)]
    pub own_type: Option<OwnId>,
    /// It has no flank or rear while in order, whatever its type.
    pub all_round: bool,
}

impl Troop {
    /// In order, with no pavise, to the front.
    pub fn new(kind: Kind) -> Troop {
        Troop {
            kind,
            disordered: false,
            pavise: false,
            from: Aspect::Front,
            own_type: None,
            all_round: false,
        }
    }

    #[doc(hidden)]
    pub fn unit_type(&self) -> UnitType {
        UnitType { kind: self.kind, own: self.own_type }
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
    #[doc(hidden)]
    pub additions: ChartAdditions,
    /// Which of `terrain` and `hexsides` are the charts' own.
    #[doc(hidden)]
    pub own_ground: OwnGround,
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

impl Odds {
    /// `result` is given the modified roll.
    pub(super) fn new(drms: Vec<Drm>, result: impl Fn(i16) -> String) -> Odds {
        let drm = drms.iter().map(|each| i16::from(each.drm)).sum();
        let mut faces = indexmap::IndexMap::<_, Vec<u8>>::new();
        (0..10).for_each(|die| faces.entry(result(i16::from(die) + drm)).or_default().push(die));
        let chance = |(result, dice): (_, Vec<u8>)| Chance { result, chance: dice.len() as f64 / 10.0, dice };
        Odds { drms, drm, results: faces.into_iter().map(chance).collect() }
    }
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
        Fight {
            charts,
            defender,
            terrain: Terrain::Clear,
            hexsides: Vec::new(),
            drm: 0,
            additions: ChartAdditions::default(),
            own_ground: OwnGround::default(),
        }
    }

    /// `overhead` stands another unit in the line of sight.
    pub fn fire(&self, firer: Troop, range: u8, overhead: bool) -> Result<Odds, Refusal> {
        let (name, reach) = (
            self.additions.type_name(firer.unit_type()),
            self.additions.ranges(self.charts, firer.unit_type()).len(),
        );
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
        for unit_type in attackers.iter().map(Troop::unit_type) {
            require(
                self.charts.shock.attackers.covers(unit_type),
                format!("{} never attack by Shock", self.additions.type_name(unit_type)),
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
            require(
                open,
                format!("{} cannot attack across that hexside", self.additions.type_name(unit.unit_type())),
            )?;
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
        let hex =
            |unit| scenario.unit_setup(unit).hex.and_then(|hex| scenario.grid().hex(hex)).unwrap_or_default();
        let name = |drm| Names(scenario).reason_against(drm, &[hex(UnitId(1))], hex(UnitId(0)));
        let named = drms.iter().map(|&(reason, drm)| Drm { name: name((reason, drm)), drm });
        let other = (self.drm != 0).then(|| Drm { name: "other".to_owned(), drm: self.drm });
        Odds::new(named.chain(other).collect(), result)
    }

    fn values(&self, troop: Troop) -> ByKind<UnitValues> {
        let mut values = self.charts.units;
        if let Some(own) = self.additions.own_type(troop.unit_type()) {
            values[troop.kind] = own.values;
        }
        values
    }

    fn field_additions(&self, enemies: impl Iterator<Item = Troop>) -> Additions {
        let mut additions = Additions::default();
        additions.charts = self.additions.clone();
        additions.ground.hexes = self.own_ground.hexes.clone();
        additions.ground.hexsides = self.own_ground.hexsides.iter().flat_map(|&own| [own; 6]).collect();
        let enemies = enemies.enumerate().map(|(index, troop)| ((BattleId(1), index), troop));
        for (place, troop) in enemies.chain([((BattleId(0), 0), self.defender)]) {
            let own = self.additions.own_type(troop.unit_type());
            let by_type = own.map_or(self.additions.all_round.contains(troop.kind), |own| own.all_round);
            let all_round = Kinds::NONE.with(troop.kind.into(), troop.all_round || by_type);
            additions.units.insert(place, UnitAdditions { own_type: troop.own_type, name: None, all_round });
        }
        additions
    }

    /// The defender is unit 0. Each enemy stands so many hexes from it along a way.
    fn field(&self, enemies: impl Iterator<Item = (Troop, Direction, u8)>) -> Result<Scenario, Refusal> {
        let far = 2 * (u16::from(MAX_RANGE) + 2) * 101;
        let grid = Grid::new(HexNumber::new(101), HexNumber::new(far), true)
            .expect("the field is within the limits");
        let centre = grid.hex(CENTRE).expect("the centre is on the field");
        let along = |way, range| grid.number((0..range).fold(centre, |hex: Hex, _| hex.neighbour(way)));
        let unit = |troop: Troop, hex| UnitSetup {
            kind: troop.kind,
            hex: Some(hex),
            facing: FACING,
            values: self.values(troop),
            disordered: troop.disordered,
            limbered: false,
            pavise: troop.pavise,
            may_mount: false,
        };
        let enemies: Vec<_> = enemies.collect();
        let additions = self.field_additions(enemies.iter().map(|enemy| enemy.0));
        let enemies = enemies.into_iter().map(|(troop, way, range)| unit(troop, along(way, range))).collect();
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
        Scenario::with_additions(setup, additions)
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
