//! The lines of the Terrain Effects Chart, built-in and own alike.

use crate::men_of_iron::charts::{TerrainChart, TerrainEffects};
use crate::men_of_iron::own::{Feature, OwnId, OwnTerrain};
use crate::men_of_iron::{Hexside, Hexsides, Terrain};

/// Room for the built-in lines of either sort, and then every own terrain.
const LINES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HexsideLine {
    pub like: Hexside,
    pub own: Option<OwnId>,
    pub effects: TerrainEffects,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    hexes: [TerrainEffects; LINES],
    hexsides: [HexsideLine; LINES],
}

impl Lines {
    pub fn new(chart: &TerrainChart, own: &[OwnTerrain]) -> Lines {
        let built_in = |like| HexsideLine { like, own: None, effects: *chart.hexside(like) };
        let mut lines = Lines { hexes: Default::default(), hexsides: [built_in(Hexside::Slope); LINES] };
        lines.hexes[..chart.hexes.len()].copy_from_slice(&chart.hexes);
        lines.hexsides[..Hexside::ALL.len()].copy_from_slice(&Hexside::ALL.map(built_in));
        for (index, &OwnTerrain { like, effects, .. }) in own.iter().enumerate() {
            match like {
                Feature::Hex(_) => lines.hexes[Terrain::ALL.len() + index] = effects,
                Feature::Hexside(like) => {
                    let own = Some(OwnId::new(index));
                    lines.hexsides[Hexside::ALL.len() + index] = HexsideLine { like, own, effects };
                }
            }
        }
        lines
    }

    /// The line of a hex's terrain.
    pub fn number(terrain: Terrain, own: Option<OwnId>) -> u8 {
        own.map_or(terrain as usize, |own| Terrain::ALL.len() + own.index()) as u8
    }

    pub fn own(line: u8) -> Option<OwnId> {
        usize::from(line).checked_sub(Terrain::ALL.len()).map(OwnId::new)
    }

    #[inline]
    pub fn hex(&self, line: u8) -> &TerrainEffects {
        &self.hexes[usize::from(line) % LINES]
    }

    /// What a hex like clear terrain costs when fog makes clear terrain cost `clear_cost`: as much more.
    pub fn cost_in_fog(&self, cost: u8, clear_cost: u8, mounted: bool) -> u8 {
        let clear = &self.hexes[Terrain::Clear as usize];
        let usual = if mounted { clear.mounted } else { clear.foot };
        clear_cost.saturating_add(cost).saturating_sub(usual.unwrap_or(cost)).max(1)
    }

    #[inline]
    pub fn hexsides(&self, features: Hexsides) -> impl Iterator<Item = &HexsideLine> {
        features.places().map(|place| &self.hexsides[place % LINES])
    }

    /// The built-in features that these are, or are like.
    #[inline]
    pub fn likes(&self, features: Hexsides) -> Hexsides {
        if features.has_own() { self.hexsides(features).map(|line| line.like).collect() } else { features }
    }

    /// These features, and every own one that is like one of them.
    pub fn covered_by(&self, features: Hexsides) -> Hexsides {
        let alike =
            self.hexsides.iter().filter(|line| features.contains(line.like)).filter_map(|line| line.own);
        alike.fold(features, |all, own| all | Hexsides::of_own(own))
    }
}
