//! Each bundled battle's special rules and options, in the order of its text.

mod agincourt;
mod barnet;
mod blore_heath;
mod bosworth;
mod first_st_albans;
mod second_st_albans;
mod tewkesbury;
mod towton;

use super::harness::{Field, battle};

#[test]
fn the_printed_side_goes_first_and_the_printed_sides_roll_in_loss_checks() {
    let openings = [
        ("first-st-albans", "york", 0),
        ("blore-heath", "audley", 2),
        ("second-st-albans", "trollope", 2),
        ("towton", "edward", 2),
        ("barnet", "oxford", 2),
        ("tewkesbury", "edward", 2),
        ("agincourt", "orleans", 1),
    ];
    for (id, first, dice) in openings {
        Field::printed(id).begin().play(&format!("activate {first}"), &[0, 0][..dice]).never("Pass");
    }
}

#[test]
fn the_timed_side_loses_after_the_printed_number_of_passes() {
    let clocks = [
        ("first-st-albans", "york", "clifford", 8, "lancaster"),
        ("blore-heath", "audley", "neville", 12, "york"),
        ("second-st-albans", "trollope", "neville", 12, "york"),
        ("tewkesbury", "edward", "devon", 12, "lancaster"),
        ("bosworth", "richard", "oxford", 12, "lancaster"),
        ("agincourt", "orleans", "henry", 12, "england"),
    ];
    for (id, timed, passer, passes, winner) in clocks {
        let mut t = battle(id).first(timed).begin();
        t.play(&format!("activate {timed}"), &[]);
        for _ in 0..passes {
            assert_eq!(t.ending(), None, "{id}");
            t.play(&format!("pass {passer}"), &[]);
        }
        assert_eq!(t.ending(), Some((winner, "clock")), "{id}");
    }
    for untimed in ["towton", "barnet"] {
        assert_eq!(battle(untimed).begin().position().clock(), None);
    }
}
