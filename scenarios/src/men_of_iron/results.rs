//! The results tables. A column is a list of rows, and each but the first starts `from` some roll.

use vaward_engine::men_of_iron::charts::{Column, Faces, FireResult, Harm, ShockResult};

use vaward_engine::men_of_iron::setup::Retreats;

use crate::Field;

const FIRE_RESULTS: [(&str, FireResult); 6] = [
    ("none", FireResult::NoEffect),
    ("disordered", FireResult::Disordered),
    ("unhorsed", FireResult::Unhorsed),
    ("retreat", FireResult::Retreat),
    ("retired", FireResult::Retired),
    ("eliminated", FireResult::Eliminated),
];

/// Each result, and whether a Retreat follows it.
const HARMS: [(&str, (Harm, bool)); 6] = [
    ("none", (Harm::None, false)),
    ("disordered-or-retreat", (Harm::DisorderedOrRetreat, false)),
    ("disordered", (Harm::Disordered, false)),
    ("disordered-and-retreat", (Harm::Disordered, true)),
    ("retired", (Harm::Retired, false)),
    ("eliminated", (Harm::Eliminated, false)),
];

pub(super) fn fire(table: &Field) -> Faces<Column<FireResult>> {
    faces(table, FireResult::NoEffect, |row| row.get("result").choice(&FIRE_RESULTS))
}

/// A Shock or Charge table, and the Retreats that go with its results.
pub(super) fn shock(table: &Field) -> (Faces<Column<ShockResult>>, Faces<Column<Retreats>>) {
    let both = faces(table, Default::default(), |row| {
        let [attacker, defender] =
            ["attacker", "defender"].map(|key| row.get(key).choice_or(&HARMS, HARMS[0].1));
        let mut retreats = Retreats::default();
        retreats.attacker = attacker.1;
        retreats.defender = defender.1;
        let continues = row.get("continues").flag_or(false);
        (ShockResult { attacker: attacker.0, defender: defender.0, continues }, retreats)
    });
    (mapped(&both, |cell| cell.0), mapped(&both, |cell| cell.1))
}

fn mapped<A: Copy, B: Copy>(table: &Faces<Column<A>>, part: fn(A) -> B) -> Faces<Column<B>> {
    let column = |disordered| Column::from_fn(|roll| part(table.get(disordered).result(roll)));
    Faces { in_order: column(false), disordered: column(true) }
}

fn faces<R: Copy>(table: &Field, stand_in: R, result: fn(&Field) -> R) -> Faces<Column<R>> {
    let [in_order, disordered] =
        ["in_order", "disordered"].map(|key| column(&table.get(key), stand_in, result));
    Faces { in_order, disordered }
}

fn column<R: Copy>(column: &Field, stand_in: R, result: fn(&Field) -> R) -> Column<R> {
    let mut rows: Vec<(i16, R)> = Vec::new();
    for row in column.items() {
        let (from, before) = (row.get("from"), row.faults_so_far());
        let start = match rows.last() {
            None => {
                from.given().inspect(|from| {
                    from.fault("the first row takes every roll below the second", "remove its `from`")
                });
                i16::MIN
            }
            Some(&(last, _)) => {
                let start = from.int(-9..=21);
                if start < last && row.faults_so_far() == before {
                    from.fault(
                        format!("this row starts at {start}, and the one before at {last}"),
                        "list rows from low rolls to high",
                    );
                }
                start
            }
        };
        rows.push((start, result(&row)));
    }
    if rows.is_empty() {
        column.expected("a list of rows");
    }
    Column::from_fn(|roll| rows.iter().rev().find(|row| row.0 <= roll).map_or(stand_in, |row| row.1))
}
