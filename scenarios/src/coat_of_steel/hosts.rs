//! Hosts, wards, companies and commanders.

use vaward_engine::Side;
use vaward_engine::coat_of_steel::{Commander, CompanySetup, HostSetup, Named, Place, Set, Spot, WardSetup};

use super::{Places, by_word, optional_word, word};
use crate::Field;

pub(super) fn read<'a>(id: &'a str, host: &Field<'a>, side: Side, places: &mut Places<'a>) -> HostSetup {
    places.push((Place::Host(side), host.clone()));
    let wards = by_word(&host.get("wards")).into_iter().enumerate().map(|(index, (station, ward))| {
        places.push((Place::Ward(side, index), ward.clone()));
        let companies = ward.get("companies").by_id().into_iter().enumerate().map(|(number, (id, field))| {
            places.push((Place::Company(side, index, number), field.clone()));
            company(id, &field)
        });
        WardSetup {
            station,
            companies: companies.collect(),
            lane: ward.get("lane").int(1..=8),
            at: ward.get("at").given().map(|at| at.int(0..=240)),
            bushment: ward
                .get("bushment")
                .given()
                .map(|it| Spot { lane: it.get("lane").int(1..=8), at: it.get("at").int(0..=240) }),
            order: optional_word(&ward.get("order")),
            stratagems: ward.get("stratagems").given().map(|list| words(&list)),
            guns: counts(&ward.get("guns")),
        }
    });
    HostSetup {
        wards: wards.collect(),
        name: host.get("name").text_or(id).to_owned(),
        has_king: host.get("king").flag_or(false),
        forced_march: optional_word(&host.get("forced_march")),
    }
}

fn words<T: Named>(list: &Field) -> Set<T> {
    list.one_or_more().iter().map(word).collect()
}

fn counts<T: Named>(table: &Field) -> Vec<(T, u8)> {
    by_word(table).into_iter().map(|(word, count)| (word, count.int(0..=16))).collect()
}

fn company(id: &str, company: &Field) -> CompanySetup {
    let bands = by_word(&company.get("bands")).into_iter().flat_map(|(contingent, troops)| {
        counts(&troops).into_iter().map(move |(troop, count)| (contingent, troop, count))
    });
    CompanySetup {
        id: id.to_owned(),
        bands: bands.collect(),
        commander: company.get("commander").given().map(|card| commander(&card)),
        contingents: counts(&company.get("contingents")),
        frontage: company.get("frontage").given().map(|bands| bands.int(1..=16)),
        pavises: company.get("pavises").flag_or(false),
    }
}

fn commander(card: &Field) -> Commander {
    Commander {
        name: card.get("name").text().to_owned(),
        rank: word(&card.get("rank")),
        commitment: word(&card.get("commitment")),
        experience: word(&card.get("experience")),
        forwardness: card.get("forwardness").int(0..=6),
        puissance: card.get("puissance").int(0..=6),
        prop: card.get("prop").flag_or(false),
        family: card.get("family").optional_text().map(str::to_lowercase),
        enmities: card
            .get("enmities")
            .one_or_more()
            .iter()
            .map(|family| family.text().to_lowercase())
            .collect(),
        dangers: words(&card.get("dangers")),
    }
}
