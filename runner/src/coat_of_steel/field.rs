//! The table after each line of the log, followed from the events.

use indexmap::IndexSet;
use vaward_engine::Side;
use vaward_engine::coat_of_steel::{
    CompanyId, Event, Feature, Member as _, Named, Scenario, Spot, Terrain, WardId,
};
use vaward_engine::men_of_iron::own::intern_letters;

use super::log::Log;
use crate::board_history::{Group, Member};
use crate::field::{Field, Ground};
use crate::{BoardHistory, Frame, Piece, PieceState, Role};

const INCH: i32 = 12;
const LANE: i32 = 240;
/// From one counter's centre to the next.
const FILE: i32 = 36;
const RANK: i32 = 42;
/// Room for a ward whose front is at the table's edge.
const MARGIN: i32 = RANK;

/// One frame for each entry that `log::entries` makes of the same events. A host is cast down at `limit` verses.
pub(super) fn field(scenario: &Scenario, events: &[Event], limit: u32) -> Field {
    let setup = scenario.setup();
    let mut table = Table::new(scenario, limit);
    table.record(&[]);
    for &event in events {
        let shots = table.follow(event);
        table.record(&shots);
    }
    let ground = |feature: &Feature| {
        let [one, other] = [feature.from, feature.to].map(|at| table.down(feature.side, at));
        let at = [(feature.lane - 1) * LANE, one.min(other) - INCH / 2, LANE, (one - other).abs() + INCH];
        Ground { name: feature.terrain.id(), at }
    };
    Field {
        size: [setup.lanes * LANE, setup.depth * INCH + 2 * MARGIN],
        cell: [LANE, 0],
        ground: setup.features.iter().map(ground).collect(),
        places: (0..).zip(table.places.iter().copied()).collect(),
        track: "Verses",
        note: "Each counter is a company, with the number of its bands, and a ward's companies stand abreast in \
               its lane. Pale is withdrawing, and hollow is in bushment. A company that breaks is taken off.",
        history: table.history,
    }
}

#[derive(Clone, Copy)]
struct Ward {
    side: Side,
    /// From the edge of `side`.
    spot: Spot,
    status: &'static str,
}

struct Company {
    bands: i32,
    is_broken: bool,
}

struct Table<'a> {
    scenario: &'a Scenario,
    wards: Vec<Ward>,
    companies: Vec<Company>,
    verses: [u32; 2],
    limit: u32,
    places: IndexSet<[i32; 2]>,
    history: BoardHistory,
}

impl<'a> Table<'a> {
    fn new(scenario: &'a Scenario, limit: u32) -> Table<'a> {
        let (log, mut history) = (Log(scenario), BoardHistory::default());
        let (mut wards, mut companies) = (Vec::new(), Vec::new());
        for ward in scenario.wards() {
            let side = scenario.side_of(ward);
            wards.push(Ward {
                side,
                spot: scenario.setup().spot(scenario.ward_setup(ward)),
                status: "in-order",
            });
            history.roster.groups.push(Group::new(log.ward(ward), Some(side)));
            for company in scenario.companies_of(ward) {
                let bands = scenario.bands(company);
                let troops: IndexSet<_> = bands.iter().map(|troop| troop.id().replace('-', " ")).collect();
                let about =
                    format!("Mustered with {} bands: {}", bands.len(), Vec::from_iter(troops).join(", "));
                history.pieces.push(Piece { role: Role::Unit, name: log.company(company) });
                history.roster.members.push(Member::new(ward.index(), 0, about));
                companies.push(Company { bands: bands.len() as i32, is_broken: false });
            }
        }
        Table { scenario, wards, companies, verses: [0; 2], limit, places: IndexSet::new(), history }
    }

    /// The first host's edge is at the bottom.
    fn down(&self, side: Side, inches: i32) -> i32 {
        MARGIN + INCH * if side == Side::First { self.scenario.setup().depth - inches } else { inches }
    }

    /// A late ward comes on at its edge, or at the near bank of a river behind its place in the line.
    fn entry(&self, id: WardId) -> Spot {
        let (setup, Ward { side, spot, .. }) = (self.scenario.setup(), self.wards[id.index()]);
        let rivers = setup.features.iter().filter(|it| it.terrain == Terrain::River && it.lane == spot.lane);
        let banks = rivers.map(|it| if it.side == side { it.to } else { setup.depth - it.from });
        Spot { at: banks.filter(|&at| at < spot.at).max().map_or(0, |at| at + 1), ..spot }
    }

    /// Gives who shoots at or fights whom.
    fn follow(&mut self, event: Event) -> Vec<(CompanyId, CompanyId)> {
        match event {
            Event::Shot { company: Some(company), target, .. } => return vec![(company, target)],
            Event::Round { companies, .. } => {
                return companies[Side::First].zip(companies[Side::Second]).collect();
            }
            Event::Delayed { ward, .. } => self.wards[ward.index()].status = "waiting",
            Event::Bushment { ward, hidden: true } => {
                let (bushment, ward) =
                    (self.scenario.ward_setup(ward).bushment, &mut self.wards[ward.index()]);
                ward.spot = bushment.unwrap_or(ward.spot);
                ward.status = "hidden";
            }
            Event::Entered { ward } => {
                self.wards[ward.index()].spot = self.entry(ward);
                self.wards[ward.index()].status = "in-order";
            }
            Event::Revealed { ward } => self.wards[ward.index()].status = "in-order",
            Event::Moved { ward, to, .. } => self.wards[ward.index()].spot = to,
            Event::Treachery { ward } => {
                let ward = &mut self.wards[ward.index()];
                ward.side = ward.side.enemy();
                ward.spot.at = self.scenario.setup().depth - ward.spot.at;
            }
            Event::Withdrawing { ward } => self.wards[ward.index()].status = "withdrawing",
            Event::LeftTable { ward } => self.wards[ward.index()].status = "gone",
            Event::BandLost { company, .. } => self.companies[company.index()].bands -= 1,
            Event::Broken { company } => self.companies[company.index()].is_broken = true,
            Event::Verse { side, verses, .. } | Event::Forgot { side, verses } => {
                self.verses[side.index()] = verses.max(0) as u32;
            }
            _ => {}
        }
        Vec::new()
    }

    fn record(&mut self, shots: &[(CompanyId, CompanyId)]) {
        let is_on_table = |ward: &Ward| !matches!(ward.status, "waiting" | "gone");
        let mut states = Vec::new();
        for id in self.scenario.wards() {
            let (ward, companies) = (self.wards[id.index()], self.scenario.companies_of(id));
            // Wards that have wheeled on to one spot are drawn one behind another.
            let shares_spot = |it: &&Ward| is_on_table(it) && it.side == ward.side && it.spot == ward.spot;
            let behind = RANK / 2 + RANK * self.wards[..id.index()].iter().filter(shares_spot).count() as i32;
            let down =
                self.down(ward.side, ward.spot.at) + if ward.side == Side::First { behind } else { -behind };
            let left = ward.spot.lane * LANE - LANE / 2 - (companies.count() as i32 - 1) * FILE / 2;
            for (file, company) in (0..).zip(companies) {
                let company = &self.companies[company.index()];
                let is_drawn = is_on_table(&ward) && !company.is_broken;
                states.push(PieceState {
                    side: Some(ward.side.index() as u8),
                    hex: is_drawn.then(|| self.places.insert_full([left + file * FILE, down]).0 as u16),
                    facing: if ward.side == Side::First { 12 } else { 6 },
                    label: intern_letters(&company.bands.max(0).to_string()),
                    status: if company.is_broken { "broken" } else { ward.status },
                });
            }
        }
        let shot =
            |&(from, to): &(CompanyId, CompanyId)| states[from.index()].hex.zip(states[to.index()].hex);
        let frame = Frame {
            shots: shots.iter().filter_map(shot).collect(),
            flight_points: self.verses,
            flight_levels: [self.limit; 2],
            ..Frame::default()
        };
        self.history.push(frame, states);
    }
}
