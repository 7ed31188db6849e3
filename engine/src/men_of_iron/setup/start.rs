//! How a game starts, beyond the hexes of its units: set-up zones, and a position in mid-game.

use std::collections::HashSet;
use std::ops::Range;

use super::{Additions, Mechanism, Setup, StandardSetup};
use crate::BySide;
use crate::hex::HexNumber;
use crate::men_of_iron::{BattleId, Kind};

#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// In the order in which they are filled.
    pub zones: Vec<Zone>,
    /// Units that start Retired, by their place in their Battle.
    pub retired: Vec<(BattleId, usize)>,
    /// Where the clock stands, in place of its rule's `start`.
    pub clock: Option<u8>,
    /// Each side's total, which includes its Retired units.
    pub flight_points: BySide<u16>,
    /// The Seizure counters in hand, in place of a blind draw: bit `n` is the `n`th of the charts.
    pub counters: BySide<Option<u8>>,
}

/// Units of one type that their player sets up. Their hexes in the [`Setup`] are only examples, for pictures.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub battle: BattleId,
    /// By their places in the Battle.
    pub units: Range<usize>,
    pub hexes: Vec<HexNumber>,
}

impl Start {
    /// The zone of a unit, which is named by its place in its Battle.
    pub fn zone_of(&self, battle: BattleId, unit: usize) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.battle == battle && zone.units.contains(&unit))
    }
}

impl Zone {
    /// The hexes where its units could stand, if no other zone's units took them.
    pub fn open_hexes(&self, setup: &Setup, additions: &Additions) -> Vec<HexNumber> {
        let own = &setup.battles[self.battle.index()];
        let grid = setup.map.grid;
        let mut closed: HashSet<HexNumber> = setup.map.out_of_play.iter().copied().collect();
        let mut neutrals = Vec::new();
        for (id, battle) in (0..=u8::MAX).map(BattleId).zip(&setup.battles) {
            let fixed =
                battle.units.iter().enumerate().filter(|unit| additions.start.zone_of(id, unit.0).is_none());
            let hexes = fixed.filter_map(|(_, unit)| unit.hex);
            closed.extend(hexes.clone());
            if battle.side.is_none() {
                neutrals.extend(hexes.filter_map(|number| grid.hex(number)));
            }
            if battle.side != own.side {
                closed.extend(battle.leader.as_ref().and_then(|leader| leader.hex));
                if let StandardSetup::Own(hex) = battle.standard {
                    closed.extend(hex);
                }
            }
        }
        closed.extend(setup.specials.iter().filter_map(|special| match &special.mechanism {
            Mechanism::Prize(prize) if Some(prize.side) != own.side => Some(prize.hex),
            _ => None,
        }));
        let Some(unit) = own.units.get(self.units.start) else { return Vec::new() };
        let is_open = |number: &HexNumber| {
            grid.hex(*number).is_some_and(|hex| neutrals.iter().all(|neutral| neutral.distance(hex) > 1))
                && !closed.contains(number)
                && setup.has_footing(additions, unit.kind, *number)
        };
        self.hexes.iter().copied().filter(is_open).collect()
    }
}

impl Setup {
    /// Whether the terrain, or a road through it, lets a unit of this type be set up in a hex.
    #[doc(hidden)]
    pub fn has_footing(&self, additions: &Additions, kind: Kind, hex: HexNumber) -> bool {
        let (_, effects) = self.terrain_at(additions, hex);
        let cost = if kind.is_mounted() { effects.mounted } else { effects.foot };
        cost.is_some() || self.map.roads.iter().any(|&(one, other)| one == hex || other == hex)
    }
}
