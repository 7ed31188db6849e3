//! What the bundled data of A Coat of Steel takes from its source. The engine tests the rules.

use vaward_engine::Side;
use vaward_engine::coat_of_steel::{Contingent, Station};
use vaward_scenarios::{Document, Standing, coat_of_steel};

fn mortimers_cross() -> Document {
    Document::load("mortimers-cross", &[], &[]).unwrap()
}

#[test]
fn pembroke_brings_two_five_and_five_contingents_in_february() {
    let battle = coat_of_steel::compile(&mortimers_cross()).unwrap();
    let setup = battle.scenario.setup();
    let ward = setup.hosts[Side::Second].wards.iter().find(|it| it.station == Station::Mainward).unwrap();
    let raised = |kind| {
        let contingents = ward.companies.iter().flat_map(|company| &company.contingents);
        contingents.filter(|it| it.0 == kind).map(|it| i32::from(it.1)).sum::<i32>()
    };
    assert_eq!(
        [Contingent::RidingRetinue, Contingent::WellWishers, Contingent::Array].map(raised),
        [2, 5, 5]
    );
    assert_eq!(setup.month, 2);
}

#[test]
fn only_what_the_excerpt_states_stands_as_source() {
    let document = mortimers_cross();
    for (standing, paths) in [
        (Standing::Source, ["paces.horse.rout", "troops.levy-archers.shooting.sheaf", "cup.treachery"]),
        (
            Standing::Partial,
            ["archery.short_range", "stances.thrust-home.exposure", "commanders.leading.wounded"],
        ),
        (Standing::Assumed, ["troops.billmen.melee.quick", "chronicle.doubt", "cup.treachery_leaves"]),
    ] {
        for path in paths {
            assert_eq!(document.standing(&format!("charts.{path}")), standing, "{path}");
        }
    }
}
