//! Everything in a set-up that the rules forbid or the engine could not play.

use super::field::Field;
use super::names::*;
use super::setup::{Commander, Feature, Setup, Spot, WardSetup};
use crate::Side;

const MAX_COMPANIES: usize = 4;

/// The part of a set-up that is at fault. Numbers are places in its lists, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Field,
    Month,
    Feature(usize),
    Host(Side),
    Ward(Side, usize),
    Company(Side, usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupFault {
    pub place: Place,
    pub problem: String,
    pub remedy: String,
}

struct Audit<'a> {
    setup: &'a Setup,
    faults: Vec<SetupFault>,
}

pub(crate) fn faults(setup: &Setup) -> Vec<SetupFault> {
    let mut audit = Audit { setup, faults: Vec::new() };
    audit.within(Place::Field, "lanes", setup.lanes, 1, 8);
    audit.within(Place::Field, "depth", setup.depth, 12, 240);
    audit.within(Place::Month, "month", setup.month, 1, 12);
    if audit.faults.is_empty() {
        setup.features.iter().enumerate().for_each(|(place, feature)| audit.feature(place, feature));
    }
    if audit.faults.is_empty() {
        let field = Field::new(setup);
        Side::BOTH.into_iter().for_each(|side| audit.host(side, &field));
    }
    audit.faults
}

impl Audit<'_> {
    fn unless(&mut self, sound: bool, place: Place, problem: &str, remedy: &str) -> bool {
        if !sound {
            self.faults.push(SetupFault { place, problem: problem.to_owned(), remedy: remedy.to_owned() });
        }
        sound
    }

    fn within(&mut self, place: Place, what: &str, value: i32, low: i32, high: i32) -> bool {
        let (problem, remedy) =
            (format!("{what} cannot be {value}"), format!("make it from {low} to {high}"));
        self.unless((low..=high).contains(&value), place, &problem, &remedy)
    }

    fn feature(&mut self, index: usize, feature: &Feature) {
        let (place, depth) = (Place::Feature(index), self.setup.depth);
        self.within(place, "lane", feature.lane, 1, self.setup.lanes);
        if !self.within(place, "from", feature.from, 0, depth) {
            return;
        }
        if matches!(feature.terrain, Terrain::Hedge | Terrain::Works | Terrain::River) {
            self.unless(feature.to == feature.from, place, "this terrain is a line", "give `from` alone");
        } else {
            self.within(place, "to", feature.to, feature.from, depth);
        }
    }

    fn host(&mut self, side: Side, field: &Field) {
        let (host, place) = (&self.setup.hosts[side], Place::Host(side));
        self.unless(
            !host.wards.is_empty(),
            place,
            "a host needs at least one ward",
            "add one, such as `mainward`",
        );
        let late = host.forced_march == Some(ForcedMarch::LateWard);
        self.unless(
            !late || host.wards.len() > 1,
            place,
            "a host's only ward cannot be late",
            "take the verse",
        );
        let companies = host.wards.iter().flat_map(|ward| &ward.companies);
        let props = companies.filter(|it| it.commander.as_ref().is_some_and(|noble| noble.prop)).count();
        self.within(place, "the number of Props", props as i32, 0, self.setup.charts.commanders.most_props);
        for (index, ward) in host.wards.iter().enumerate() {
            let place = Place::Ward(side, index);
            let twice = host.wards[..index].iter().any(|other| other.station == ward.station);
            self.unless(
                !twice,
                place,
                "a host has only one ward of each name",
                "rename or remove the second",
            );
            self.deployment(side, place, ward, field);
            self.plan(place, ward);
            self.companies(side, index, ward);
        }
    }

    /// Whether the spot is on the table and short of `limit`.
    fn spot(&mut self, place: Place, spot: Spot, limit: i32) -> bool {
        self.within(place, "lane", spot.lane, 1, self.setup.lanes)
            & self.within(place, "at", spot.at, 0, limit)
    }

    fn deployment(&mut self, side: Side, place: Place, ward: &WardSetup, field: &Field) {
        let setup = self.setup;
        let ground = |spot| field.ground(Field::point(setup, side, spot));
        let (spot, middle) = (setup.spot(ward), setup.depth / 2);
        if self.spot(place, spot, (setup.depth - 1) / 2) {
            let cut_off =
                (spot.at..=middle).any(|at| ground(Spot { at, ..spot }).terrain.has(Terrain::River));
            self.unless(!cut_off, place, "a river is impassable", "put it behind the ward");
            let indoors = ground(spot).terrain.has(Terrain::Buildings);
            self.unless(!indoors, place, "buildings cannot be entered", "move the ward");
        }
        let Some(hide) = ward.bushment else { return };
        self.unless(
            ward.station == Station::Reserve,
            place,
            "only the reserve may lie in bushment",
            "make this ward the reserve",
        );
        if self.spot(place, hide, setup.depth * 2 / 3) {
            self.unless(
                ground(hide).conceals(),
                place,
                "a bushment must be hidden",
                "put it in woods, a hollow or buildings",
            );
        }
    }

    fn plan(&mut self, place: Place, ward: &WardSetup) {
        let Some(senior) = ward.senior() else { return };
        let (charts, captain) = (&self.setup.charts, Commander::captain(&self.setup.charts));
        let experience = ward.companies[senior].commander.as_ref().unwrap_or(&captain).experience;
        let may_draw = ward.order != Some(Order::DrawEnemy) || experience == Experience::OldSoldier;
        self.unless(may_draw, place, "only an Old Soldier may be given `draw-enemy`", "choose another order");
        let what = format!("the number of Stratagems of a commander who is `{}`", experience.id());
        let count = ward.stratagems.unwrap_or_default().len() as i32;
        self.within(place, &what, count, 0, charts.stratagems.allowed[experience]);
    }

    fn companies(&mut self, side: Side, index: usize, ward: &WardSetup) {
        let (charts, count) = (&self.setup.charts, ward.companies.len() as i32);
        self.within(Place::Ward(side, index), "the number of companies", count, 1, MAX_COMPANIES as i32);
        for (number, company) in ward.companies.iter().enumerate() {
            let (place, size) = (Place::Company(side, index, number), company.size(charts));
            let limits = &charts.companies;
            self.within(place, "the number of bands", size, limits.fewest_bands, limits.most_bands);
            let hired = company.contingents.iter().any(|&(kind, _)| kind == Contingent::Mercenaries);
            self.unless(!hired, place, "mercenaries have no contingent counters", "list them under `bands`");
            if let Some(frontage) = company.frontage {
                self.within(place, "frontage", frontage.into(), 1, size.max(1));
            }
            if let Some(commander) = &company.commander {
                self.within(place, "forwardness", commander.forwardness, 0, 6);
                self.within(place, "puissance", commander.puissance, 0, 6);
            }
        }
    }
}
