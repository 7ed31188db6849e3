//! Amendment 2: where riderless mounts stand, and how they are lost.

use vaward_engine::dbr::{Event, Facing, MountsLost};

use super::drill::{Do, Drill, Play, advance, drill, march, mount};

/// Red's element 0 stands dismounted in 5,9, with its mounts in 5,8.
fn dismounted(friends: &[&str], blue: &[&str]) -> Drill {
    drill("dismounting", &[&["Pi 5,9 may_dismount"], friends].concat(), blue).on_foot()
}

fn why(play: &Play) -> Option<MountsLost> {
    let why = play.game.log().iter().find_map(|event| match *event {
        Event::MountsLost { element, why } if element == play.id(0) => Some(why),
        _ => None,
    });
    assert_eq!(why.is_some(), play.mounts(0).is_none());
    why
}

#[test]
fn mounts_stand_behind_their_owners_or_the_ranks_and_mounts_behind_them() {
    let far = &["Bd 18,19"];
    assert_eq!(dismounted(&[], far).start(&[]).mounts(0), Some((5, 8)));
    assert_eq!(dismounted(&["Bw 5,8"], far).start(&[]).mounts(0), Some((5, 7)));
    let two_ranks = dismounted(&["Pi 5,8 may_dismount"], far).start(&[]);
    assert_eq!([two_ranks.mounts(0), two_ranks.mounts(1)], [Some((5, 7)), Some((5, 6))]);
}

#[test]
fn mounts_count_as_no_element_and_once_lost_cannot_be_remounted() {
    let play = dismounted(&[], &["Bd 18,19"]).start(&[1, 1]).then(&[advance(0, 1)]).then(&[]);
    assert!(play.mounts(0).is_none() && !play.allows(mount(0)));
    assert_eq!((play.position().losses().0, play.position().scenario().elements().count()), ([0, 0], 2));
}

#[test]
fn mounts_are_lost_to_even_a_corner_contact() {
    let after = |to| {
        why(&dismounted(&[], &["LH 7,11"]).blue_first().start(&[1]).then(&[Do::Move(1, to, Facing::South)]))
    };
    assert_eq!([(6, 7), (7, 8)].map(after), [Some(MountsLost::EnemyContact), None]);
}

#[test]
fn mounts_are_lost_when_shot_at() {
    let battle = dismounted(&[], &["Bw 8,7"]).blue_first();
    assert_eq!(
        why(&battle.start(&[1]).then(&[Do::Move(1, (8, 7), Facing::West)]).done()),
        Some(MountsLost::ShotAt)
    );
}

#[test]
fn mounts_are_lost_with_their_owners_or_when_those_make_an_outcome_move_on_foot() {
    let fought =
        |dice| why(&dismounted(&[], &["Bd 5,11"]).blue_first().start(dice).then(&[advance(1, 1)]).done());
    assert_eq!(fought(&[1, 6, 1]), Some(MountsLost::OwnersDestroyed));
    assert_eq!(fought(&[1, 4, 3]), Some(MountsLost::OwnersMoved));
    assert_eq!(fought(&[1, 3, 3]), None);
}

#[test]
fn mounts_are_lost_when_their_owners_make_a_tactical_or_march_move() {
    for order in [advance(0, 1), march(0, 1), Do::Move(0, (5, 9), Facing::East)] {
        assert_eq!(
            why(&dismounted(&[], &["Bd 18,19"]).start(&[1]).then(&[order])),
            Some(MountsLost::OwnersMoved)
        );
    }
}

#[test]
fn mounts_are_lost_when_any_but_skirmishers_pass_through_them() {
    let crossed = |friend| {
        why(&dismounted(&[friend], &["Bd 18,19"]).start(&[1]).then(&[Do::Move(1, (6, 8), Facing::East)]))
    };
    assert_eq!(["Bd 4,8", "Sk 4,8"].map(crossed), [Some(MountsLost::PassedThrough), None]);
}

#[test]
fn mounts_are_lost_when_any_but_skirmishers_flee_through_their_owners() {
    let fled = |friend| why(&dismounted(&[friend], &["Pk 5,11"]).bound(&[1, 6]));
    assert_eq!(["LH 5,10", "Sk 5,10"].map(fled), [Some(MountsLost::PassedThrough), None]);
}
