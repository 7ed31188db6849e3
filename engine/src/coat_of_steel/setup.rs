//! A battle as its designer describes it.

use super::charts::Charts;
use super::names::*;
use super::set::Set;
use crate::{BySide, Side};

#[derive(Clone, Debug)]
pub struct Setup {
    pub charts: Charts,
    /// Lanes are numbered from 1, alike for both hosts.
    pub lanes: i32,
    /// Inches between the two hosts' table edges.
    pub depth: i32,
    pub features: Vec<Feature>,
    /// From 1 to 12: it tells snow from rain.
    pub month: i32,
    /// Whether the day begins with rain or snow. `None` leaves it to the cards.
    pub foul_weather: Option<bool>,
    /// The host that begins with the wind in its face. `None` leaves it to the cards.
    pub wind_against: Option<Side>,
    pub hosts: BySide<HostSetup>,
}

/// A piece of terrain across one lane.
#[derive(Clone, Debug)]
pub struct Feature {
    pub terrain: Terrain,
    pub lane: i32,
    /// The host from whose edge `from` and `to` are measured. A slope rises toward that edge.
    pub side: Side,
    pub from: i32,
    /// Equal to `from` for a hedge, works or a river.
    pub to: i32,
}

#[derive(Clone, Debug, Default)]
pub struct HostSetup {
    pub name: String,
    pub has_king: bool,
    pub forced_march: Option<ForcedMarch>,
    pub wards: Vec<WardSetup>,
}

/// A lane, and inches from a host's own edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub lane: i32,
    pub at: i32,
}

#[derive(Clone, Debug)]
pub struct WardSetup {
    pub station: Station,
    pub lane: i32,
    /// Inches from its own edge. `None` is the line that leaves the hosts their usual separation.
    pub at: Option<i32>,
    /// Where it tries to hide.
    pub bushment: Option<Spot>,
    /// `None` leaves the choice to its player, as for `stratagems`.
    pub order: Option<Order>,
    pub stratagems: Option<Set<Stratagem>>,
    pub guns: Vec<(Gun, u8)>,
    pub companies: Vec<CompanySetup>,
}

#[derive(Clone, Debug, Default)]
pub struct CompanySetup {
    pub id: String,
    /// `None` is an unnamed captain.
    pub commander: Option<Commander>,
    /// Contingent counters, which the charts turn into bands.
    pub contingents: Vec<(Contingent, u8)>,
    /// Further bands.
    pub bands: Vec<(Contingent, Troop, u8)>,
    /// By default, two ranks.
    pub frontage: Option<u8>,
    pub pavises: bool,
}

#[derive(Clone, Debug)]
pub struct Commander {
    pub name: String,
    pub rank: Rank,
    pub commitment: Commitment,
    pub experience: Experience,
    pub forwardness: i32,
    pub puissance: i32,
    /// A Prop of the cause, whose loss goes on the Chronicle.
    pub prop: bool,
    pub family: Option<String>,
    /// The families that he hates.
    pub enmities: Vec<String>,
    pub dangers: Set<Danger>,
}

impl Commander {
    /// The commander of a company that has no noble.
    pub fn captain(charts: &Charts) -> Commander {
        Commander {
            name: String::new(),
            rank: Rank::Captain,
            commitment: Commitment::Uncommitted,
            experience: Experience::Practiced,
            forwardness: charts.commanders.captain_forwardness,
            puissance: charts.commanders.captain_puissance,
            prop: false,
            family: None,
            enmities: Vec::new(),
            dangers: Set::default(),
        }
    }

    /// Enmity needs only one of the two to bear it.
    pub(crate) fn is_at_enmity_with(&self, other: &Commander) -> bool {
        let hates =
            |a: &Commander, b: &Commander| b.family.as_ref().is_some_and(|it| a.enmities.contains(it));
        hates(self, other) || hates(other, self)
    }
}

impl CompanySetup {
    /// Its contingents turned into bands, with the further bands.
    pub(crate) fn muster(&self, charts: &Charts) -> Vec<(Contingent, Troop, i32)> {
        let raised = self.contingents.iter().flat_map(|&(kind, counters)| {
            charts
                .muster(kind)
                .into_iter()
                .map(move |(troop, each)| (kind, troop, each * i32::from(counters)))
        });
        raised.chain(self.bands.iter().map(|&(kind, troop, count)| (kind, troop, count.into()))).collect()
    }

    pub(crate) fn size(&self, charts: &Charts) -> i32 {
        self.muster(charts).iter().map(|&(.., count)| count).sum()
    }
}

impl WardSetup {
    /// The place of the company whose commander has precedence.
    pub(crate) fn senior(&self) -> Option<usize> {
        (0..self.companies.len())
            .min_by_key(|&place| self.companies[place].commander.as_ref().map_or(Rank::Captain, |it| it.rank))
    }
}

impl Setup {
    /// Where a ward stands if it is neither late nor hidden.
    pub fn spot(&self, ward: &WardSetup) -> Spot {
        Spot { lane: ward.lane, at: ward.at.unwrap_or((self.depth - self.charts.opening.separation) / 2) }
    }

    /// Turns inches from a host's edge into inches from the first host's, and back.
    #[inline]
    pub(crate) fn seen_by(&self, side: Side, inches: i32) -> i32 {
        if side == Side::First { inches } else { self.depth - inches }
    }
}
