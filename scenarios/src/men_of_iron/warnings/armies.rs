//! Units and Battles that can never do what they are there for.

use vaward_engine::Side;
use vaward_engine::men_of_iron::Scenario;
use vaward_engine::men_of_iron::setup::{First, Mechanism};

use super::battle_field;
use crate::Field;
use crate::men_of_iron::names::kind_named;

pub(super) fn report(scenario: &Scenario, root: &Field) {
    let setup = scenario.setup();
    let has_cup = setup.specials.iter().any(|special| matches!(special.mechanism, Mechanism::AllyCup(_)));
    for (id, battle) in scenario.battle_ids().zip(&setup.battles) {
        let changes = Side::BOTH.into_iter().any(|side| scenario.additions().conditions.may_join(id, side));
        let field = battle_field(setup, battle, root);
        if battle.side.is_none() && !has_cup && !changes {
            let message = format!("the neutral Battle `{}` can never join a side", battle.id);
            field.warn(message, "add a rule with the `ally-cup` or `changes-sides` mechanism");
        }
        for (index, unit) in battle.units.iter().enumerate() {
            let (own, unit_type) =
                (&scenario.additions().charts, setup.unit_type(scenario.additions(), id, index));
            let (kind, movement) = (own.type_id(unit_type), unit.values[unit.kind].movement);
            if unit.kind.is_missile() && own.ranges(&setup.charts, unit_type).is_empty() {
                let message = format!("{kind} can never fire, since the charts give it no range");
                field.warn(message, "fill in its row of `charts.fire.ranges`");
            }
            if movement.disordered > movement.in_order {
                let message = format!("{kind} moves further when Disordered than when in order");
                field.warn(message, "change `disordered_movement` along with `movement`");
            }
        }
    }
    if let Some(drms) = root.get("first_drm").given().filter(|_| matches!(setup.first, First::Side(_))) {
        drms.warn("`first_drm` has no effect, since nobody rolls to act first", "write `first = \"roll\"`");
    }
    for (_, side) in root.get("sides").entries() {
        warn_of_a_type_given_twice(&side.get("values"));
    }
}

fn warn_of_a_type_given_twice(values: &Field) {
    let entries = values.entries();
    for (index, (name, field)) in entries.iter().enumerate() {
        let same =
            |(other, _): &&(&str, Field)| kind_named(name).is_some() && kind_named(other) == kind_named(name);
        if let Some((later, _)) = entries[index + 1..].iter().find(same) {
            field.warn(
                format!("`{name}` and `{later}` are the same type, and `{later}` wins"),
                "join the two",
            );
        }
    }
}
