//! The field and the hosts in a few tables.

use vaward_engine::Side;
use vaward_engine::coat_of_steel::{CompanyId, Named, Scenario, Setup, Spot, Troop, WardId};

use crate::{Document, Section};

pub(super) fn outline(document: &Document) -> Vec<Section> {
    let Ok(super::Battle { scenario, .. }) = super::compile(document) else { return Vec::new() };
    let hosts = Side::BOTH.map(|side| {
        let wards = scenario.wards().filter(|&ward| scenario.side_of(ward) == side);
        let companies =
            wards.flat_map(|ward| scenario.companies_of(ward).map(move |company| (ward, company)));
        Section {
            heading: format!("{} ({})", scenario.setup().hosts[side].name, document.sides()[side.index()].id),
            columns: &["ward", "lane", "at", "company", "commander", "Courage", "bands"],
            rows: companies.map(|(ward, company)| row(&scenario, ward, company)).collect(),
        }
    });
    [field(document, scenario.setup())].into_iter().chain(hosts).collect()
}

fn field(document: &Document, setup: &Setup) -> Section {
    let rows = setup.features.iter().map(|feature| {
        let span = if feature.to > feature.from { format!(" to {}", feature.to) } else { String::new() };
        let edge = &document.sides()[feature.side.index()].id;
        let place = format!("lane {}, {}{span} inches from the edge of {edge}", feature.lane, feature.from);
        vec![feature.terrain.id().to_owned(), place]
    });
    Section {
        heading: format!(
            "Field: {} inches deep, lanes 1 to {} ({})",
            setup.depth,
            setup.lanes,
            document.standing("field")
        ),
        columns: &[],
        rows: rows.collect(),
    }
}

fn row(scenario: &Scenario, ward: WardId, company: CompanyId) -> Vec<String> {
    let (ward, (_, setup)) = (scenario.ward_setup(ward), scenario.company_setup(company));
    let Spot { lane, at } = scenario.setup().spot(ward);
    let counts = Troop::ALL
        .iter()
        .map(|troop| (scenario.bands(company).iter().filter(|&it| it == troop).count(), troop));
    let bands =
        counts.filter(|&(count, _)| count > 0).map(|(count, troop)| format!("{count} {}", troop.id()));
    vec![
        ward.station.id().to_owned(),
        lane.to_string(),
        at.to_string(),
        setup.id.clone(),
        setup.commander.as_ref().map_or("a captain", |noble| &noble.name).to_owned(),
        scenario.courage(company).to_string(),
        bands.collect::<Vec<_>>().join(", "),
    ]
}
