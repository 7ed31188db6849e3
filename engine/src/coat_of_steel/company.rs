//! A company: its bands in their ranks.

use super::charts::Charts;
use super::field::Point;
use super::names::*;
use super::set::{CompanyId, Set, WardId};
use super::setup::CompanySetup;
use crate::Side;

const MAX_BANDS: usize = 16;

/// How a company is drawn up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formation {
    /// Bands in the front rank.
    pub frontage: u8,
    pub archers_forward: bool,
}

/// A company's part in an encounter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bout {
    /// Everyone in the encounter, of both hosts.
    pub companies: Set<CompanyId>,
    pub attack: Attack,
    pub rounds: i32,
    pub on_flank: bool,
    pub pushed_back: bool,
    pub belabouring: bool,
}

/// Where a broken company's bands have got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    /// By [`Pace`], since each band runs at its own rate.
    pub points: [Point; 4],
    pub begun: bool,
    /// Some bands have left the table, and the commander with them.
    pub away: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Company {
    pub ward: WardId,
    /// Front rank first.
    bands: [Troop; MAX_BANDS],
    size: u8,
    pub formation: Formation,
    /// The kinds of troops left in it.
    pub troops: Set<Troop>,
    pub courage: i32,
    pub bout: Option<Bout>,
    /// It found nobody to its front last round, and may wheel on to a flank.
    pub lapping: bool,
    /// Horse that have retired once, and attack as Tired.
    pub blown: bool,
    pub flight: Option<Flight>,
    pub fate: Fate,
    /// Who took its commander.
    pub captor: Option<(Side, CompanyId)>,
    /// The commanders that it holds and has not yet sent to the rear.
    pub captives: Set<CompanyId>,
}

impl Company {
    pub fn new(ward: WardId, setup: &CompanySetup, charts: &Charts) -> Company {
        let muster = setup.muster(charts);
        let raised = muster.iter().flat_map(|&(_, troop, count)| (0..count).map(move |_| troop));
        let mut bands = [Troop::MenAtArms; MAX_BANDS];
        let size = bands.iter_mut().zip(raised.clone()).map(|(band, troop)| *band = troop).count() as u8;
        let mut company = Company {
            ward,
            bands,
            size,
            formation: Formation {
                frontage: setup.frontage.unwrap_or(size.div_ceil(2)),
                archers_forward: false,
            },
            troops: raised.collect(),
            courage: 0,
            bout: None,
            lapping: false,
            blown: false,
            flight: None,
            fate: Fate::Unhurt,
            captor: None,
            captives: Set::default(),
        };
        company.dress_ranks(charts);
        company
    }

    /// Puts the archers or the melee troops in front, the best of them first.
    pub fn dress_ranks(&mut self, charts: &Charts) {
        let archers_forward = self.formation.archers_forward;
        self.bands[..self.size.into()].sort_unstable_by_key(|&troop| {
            (troop.is_archer() != archers_forward, -charts.troops[troop].melee[Attack::Steady], troop)
        });
    }

    #[inline]
    pub fn bands(&self) -> &[Troop] {
        &self.bands[..self.size.into()]
    }

    #[inline]
    pub fn size(&self) -> i32 {
        self.size.into()
    }

    #[inline]
    pub fn front_rank(&self) -> &[Troop] {
        &self.bands[..self.formation.frontage.min(self.size).into()]
    }

    /// Empty if it is too thin to count.
    #[inline]
    pub fn second_rank(&self, charts: &Charts) -> &[Troop] {
        let front = self.front_rank().len();
        let second = &self.bands()[front..self.bands().len().min(2 * front)];
        if second.len() * charts.companies.second_rank_divisor as usize > front { second } else { &[] }
    }

    pub fn remove(&mut self, place: usize) {
        self.bands.copy_within(place + 1.., place);
        self.size -= 1;
        self.troops = self.bands().iter().copied().collect();
    }

    /// Whether most of the front rank pass a test.
    #[inline]
    pub fn is_fronted_by(&self, test: impl Fn(Troop) -> bool) -> bool {
        2 * self.front_rank().iter().filter(|&&troop| test(troop)).count() > self.front_rank().len()
    }

    #[inline]
    pub fn is_cavalry(&self) -> bool {
        self.is_fronted_by(|troop| troop.pace() == Pace::Horse)
    }

    /// Whether its own commander still leads it.
    #[inline]
    pub fn is_led(&self) -> bool {
        self.fate <= Fate::Wounded
    }

    /// Its unmodified Handstroke Strength against an enemy so many bands wide.
    pub fn strength(&self, charts: &Charts, attack: Attack, ranks: i32, enemy_frontage: usize) -> i32 {
        let width = enemy_frontage + charts.handstrokes.overlap as usize;
        let sum =
            |rank: &[Troop]| rank.iter().take(width).map(|&it| charts.troops[it].melee[attack]).sum::<i32>();
        let support = if ranks > 1 { sum(self.second_rank(charts)) } else { 0 };
        sum(self.front_rank()) + support * charts.handstrokes.second_rank_percent / 100
    }
}
