//! Amendments 2 and 2a: exchanging mounted and foot elements, and what PIPs buy.

use vaward_engine::dbr::{Action, Facing, Pace, Saddle, Status};

use super::drill::{Do, Drill, advance, dismount, drill, march, mount};

const FAR: &[&str] = &["Bd 18,19"];

fn riders(red: &[&str]) -> Drill {
    drill("dismounting", red, FAR)
}

#[test]
fn the_exchange_table() {
    let table = [
        ("Si(S) Si(O) Si(F)", "weapon='bow'", "Bw(S)"),
        ("Si(S) Si(O) Si(F)", "weapon='firearm'", "Bw(S)"),
        ("Si(S) Si(O) Si(I) Si(F)", "weapon='crossbow'", "Bw(O)"),
        ("Si(I)", "weapon='bow'", "Bw(O)"),
        ("Si(I)", "weapon='firearm'", "Bw(O)"),
        ("Pi(S) Pi(O) Pi(I) Pi(F)", "", "Bd(O)"),
        ("LH(O) Cm(O)", "weapon='bow'", "Bw(I)"),
        ("LH(S) Cm(I)", "weapon='crossbow'", "Bw(I)"),
        ("LH(O) Cm(O)", "weapon='firearm'", "Dr(I)"),
        ("Ln(S) Ln(O)", "", "Bd(S)"),
        ("Ln(F) Ln(I)", "", "Bd(O)"),
        ("Si(S) Si(O)", "", "Bd(O)"),
        ("Si(I)", "", "Bd(F)"),
        ("Si(S) Si(O)", "irregular", "Wb(S)"),
        ("Si(I)", "irregular", "Wb(I)"),
        ("LH(S) LH(O) LH(I) LH(F)", "", "Wb(I)"),
        ("Ln(O)", "dismounts_as='Pk(S)'", "Pk(S)"),
        // The amendments give no exchange for these three.
        ("Si(F)", "", "Bd(O)"),
        ("Si(F)", "irregular", "Wb(S)"),
        ("Cm(O)", "", "Wb(I)"),
    ];
    for (all, keys, foot) in table {
        for troops in all.split(' ') {
            let play = riders(&[&format!("{troops} 5,5 {keys}")]).start(&[]);
            assert_eq!(
                play.position().scenario().on_foot(play.id(0)).unwrap().to_string(),
                foot,
                "{troops} {keys}"
            );
        }
    }
}

#[test]
fn lancers_and_light_horse_exchange_two_for_one_and_the_rest_one() {
    for (troops, pairs) in [("Ln", true), ("LH", true), ("Pi", false), ("Si", false), ("Cm", false)] {
        let by_wagons = |red: &[&str]| drill("dismounting", red, &["WWg 6,8"]);
        let (front, rear) = (format!("{troops} 5,5"), format!("{troops} 6,5"));
        assert_eq!(by_wagons(&[&front]).start(&[]).allows(dismount(0)), !pairs, "{troops} alone");
        let play = by_wagons(&[&front, &rear]).start(&[1]).then(&[dismount(0)]);
        assert_eq!(play.element(0).saddle, Saddle::Dismounted);
        assert_eq!(
            play.element(1).status,
            if pairs { Status::Exchanged } else { Status::OnTable },
            "{troops}"
        );
    }
}

#[test]
fn a_pair_remounts_as_two_and_is_lost_as_two() {
    let pair = ["Ln 5,5 may_dismount", "Ln 5,4 may_dismount general"];
    let play = riders(&pair).start(&[1, 1, 1]).then(&[dismount(0)]);
    assert!(play.troops(0) == "Bd(S)" && play.element(0).general);
    let play = play.then(&[]).then(&[mount(0)]);
    assert_eq!((play.troops(0).as_str(), play.square(0), play.square(1)), ("Ln(O)", (5, 5), (5, 4)));
    assert!(!play.element(0).general && play.element(1).general);

    let play = drill("dismounting", &pair, &["Ln 5,7"])
        .on_foot()
        .blue_first()
        .start(&[1, 6, 1])
        .then(&[advance(2, 1)]);
    assert_eq!(play.position().command(play.element(0).command).lost, 2);
}

#[test]
fn only_listed_troops_dismount_anywhere_and_only_with_the_amendment() {
    assert!(riders(&["Pi 5,5 may_dismount"]).start(&[]).allows(dismount(0)));
    assert!(!riders(&["Pi 5,5"]).start(&[]).allows(dismount(0)));
    assert!(!drill("", &["Pi 5,5 may_dismount"], FAR).start(&[]).allows(dismount(0)));
    assert!(
        riders(&["Cm 5,5 may_dismount"]).faults().contains("only lancers, pistols, sipahi or light horse")
    );
}

#[test]
fn others_dismount_within_300_paces_of_enemy_fortifications_or_war_wagons() {
    for troops in ["Pi 5,5", "Cm 5,5"] {
        let may = |battle: Drill| battle.start(&[]).allows(dismount(0));
        assert_eq!([8, 9].map(|row| may(riders(&[troops]).fortified("blue", 5, row))), [true, false]);
        assert_eq!(
            ["WWg 5,8", "WWg 5,9"].map(|wagons| may(drill("dismounting", &[troops], &[wagons]))),
            [true, false]
        );
        assert!(!may(riders(&[troops, "WWg 6,5"]).fortified("red", 5, 6)), "their own do not count");
    }
}

#[test]
fn all_must_dismount_to_defend_fortifications() {
    for troops in ["Pi 5,5", "Cm 5,5"] {
        let deployed = riders(&[troops]).fortified("red", 5, 5).start(&[]);
        assert!(
            deployed.element(0).saddle == Saddle::Dismounted
                && deployed.position().defends_fortifications(deployed.id(0))
        );
        let arrived =
            riders(&[troops]).fortified("red", 5, 6).start(&[1, 1, 1]).then(&[advance(0, 1)]).then(&[]);
        assert!(!arrived.position().defends_fortifications(arrived.id(0)));
        let on_foot = arrived.then(&[dismount(0)]);
        assert!(on_foot.position().defends_fortifications(on_foot.id(0)));
    }
}

#[test]
fn elephants_neither_dismount_nor_defend_fortifications() {
    let play = drill("dismounting", &["El 5,5"], &["WWg 5,7"]).fortified("red", 5, 5).start(&[]);
    assert!(!play.allows(dismount(0)) && !play.position().defends_fortifications(play.id(0)));
}

#[test]
fn horse_need_not_dismount_to_loot_fortified_baggage() {
    let may_attack = |defender| {
        drill("dismounting", &["Ln 5,5"], &[defender])
            .fortified("blue", 5, 7)
            .start(&[])
            .allows(advance(0, 1))
    };
    assert_eq!(["Bg 5,7", "Bd 5,7"].map(may_attack), [true, false]);
}

#[test]
fn dismounting_is_free_at_deployment_and_otherwise_takes_the_whole_move() {
    let battle = riders(&["Pi 5,5 may_dismount"]);
    let play = battle.clone().on_foot().start(&[]);
    assert!(play.troops(0) == "Bd(O)" && play.allows(advance(0, 1)));
    let play = battle.start(&[6, 1, 6]).then(&[dismount(0)]);
    assert!(!play.allows(advance(0, 1)) && !play.allows(mount(0)));
    assert!(!play.then(&[]).then(&[mount(0)]).allows(advance(0, 1)));
    assert!(!battle.start(&[6]).then(&[advance(0, 1)]).allows(dismount(0)));
}

#[test]
fn one_pip_moves_mounts_or_dismounts_a_group_four_wide_and_of_any_depth() {
    let block = riders(&["Pi 5,12 may_dismount count=25 width=5"]);
    let forward = Action::Advance { squares: 1, pace: Pace::Tactical };
    for action in [forward, Action::Dismount] {
        assert!(!block.start(&[]).allows(Do::Group(0, 5, action)));
    }
    let play = block.start(&[1]).then(&[Do::Group(0, 4, forward), advance(4, 1)]);
    assert_eq!(
        (play.square(0), play.square(23), play.square(4), play.unspent),
        ((5, 13), (8, 9), (9, 12), 1)
    );

    let on_foot =
        |play: &super::drill::Play| (0..25).filter(|&element| play.troops(element) == "Bd(O)").count();
    let play = block.start(&[1, 1, 1]).then(&[Do::Group(0, 4, Action::Dismount), dismount(4)]);
    assert_eq!((on_foot(&play), play.unspent), (20, 1));
    assert_eq!(on_foot(&play.then(&[]).then(&[Do::Group(0, 4, Action::Mount)])), 0);
}

#[test]
fn one_pip_moves_limbers_or_unlimbers_a_single_element() {
    let orders = [Do::Move(0, (4, 6), Facing::West), Do::Limber(1, true), Do::Limber(2, false)];
    let battle = riders(&["Bd 5,5", "Art 7,5", "Art 9,5 limbered"]);
    assert_eq!([1, 2, 3].map(|pips| battle.start(&[pips]).then(&orders).unspent), [2, 1, 0]);
    let play = battle.start(&[3]).then(&orders);
    assert!(play.square(0) == (4, 6) && play.element(1).limbered && !play.element(2).limbered);
}

#[test]
fn mounted_infantry_march_as_dragoons_and_otherwise_move_as_foot() {
    let riding = riders(&["Bw 5,5 mounted_infantry"]);
    for play in [riding.start(&[]), riding.clone().on_foot().start(&[])] {
        assert_eq!(
            [march(0, 5), march(0, 6), advance(0, 2), advance(0, 3)].map(|o| play.allows(o)),
            [true, false, true, false]
        );
    }
    let marched = riding.clone().on_foot().start(&[1]).then(&[march(0, 5)]);
    assert_eq!(marched.element(0).saddle, Saddle::Riding);
    let left_them = riding.on_foot().start(&[1, 1]).then(&[advance(0, 1)]).then(&[]);
    let unamended = drill("", &["Bw 5,5 mounted_infantry"], FAR).start(&[]);
    for play in [left_them, unamended] {
        assert_eq!([march(0, 3), march(0, 4)].map(|order| play.allows(order)), [true, false]);
    }
}

#[test]
fn mounted_infantry_count_as_dragoons_when_mounted_and_in_the_bound_of_a_change() {
    let archers = &["Bw(S) 5,5 mounted_infantry"];
    assert_eq!(drill("dismounting", archers, &["Bd 5,6"]).bound(&[3, 3]).counts_as(0), "Dr(O)");
    let battle = drill("dismounting", archers, &["Bw 5,8"]);
    assert_eq!(battle.clone().blue_first().bound(&[1, 6]).counts_as(0), "Dr(O)");
    // They roll no die to shoot while they count as dragoons.
    battle.bound(&[]);
    battle.clone().on_foot().start(&[1, 1, 1, 6, 1]).then(&[mount(0)]).then(&[]).then(&[]).done();
    let play = battle.start(&[1, 1, 1, 6, 1, 3, 3]).then(&[dismount(0)]);
    assert_eq!(play.element(0).fighting().to_string(), "Dr(O)");
    let play = play.then(&[]).then(&[]).done();
    assert_eq!(play.counts_as(0), "Bw(S)");
}

#[test]
fn mounted_infantry_flee_as_dragoons() {
    let play = drill("dismounting", &["Bw 5,9 mounted_infantry"], &["Bd 5,10"]).bound(&[1, 6]);
    assert_eq!(play.square(0), (5, 6));
}

/// Red's second element is shot down, which demoralises the command. The first then routs.
fn routed(first: &str) -> super::drill::Play {
    let battle = drill("dismounting", &[first, "Bw 10,9"], &["Art 10,14"]).on_foot().blue_first();
    battle.start(&[1, 6, 1, 1]).then(&[]).then(&[]).done()
}

#[test]
fn troops_with_mounts_remount_to_rout_without_pips() {
    let infantry = routed("Bw 5,9 mounted_infantry");
    assert_eq!((infantry.element(0).saddle, infantry.square(0)), (Saddle::Riding, (5, 6)));
    let horse = routed("Si 5,9 may_dismount");
    assert_eq!((horse.troops(0).as_str(), horse.square(0)), ("Si(O)", (5, 5)));
    assert_eq!(routed("Bw 5,9").square(0), (5, 7));
}

#[test]
fn dismounted_troops_remount_to_flee_without_pips() {
    let battle =
        drill("dismounting", &["Si 5,9 may_dismount dismounts_as='Sk'"], &["Bd 5,11"]).on_foot().blue_first();
    let play = battle.start(&[1, 6, 1]).then(&[advance(1, 1)]).done();
    assert_eq!((play.troops(0).as_str(), play.square(0)), ("Si(O)", (5, 5)));
}

#[test]
fn dismounted_troops_remount_to_pursue_routers_without_pips() {
    let battle = drill("dismounting", &["Pi 5,9 may_dismount", "Art 10,9"], &["Bd 5,11", "Bw 10,14"]);
    let play = battle.on_foot().blue_first().start(&[1, 3, 3, 1, 6, 1, 3, 3, 1]);
    let play = play.then(&[advance(2, 1)]).then(&[]).then(&[]).done();
    assert_eq!((play.troops(0).as_str(), play.square(0), play.square(2)), ("Pi(O)", (5, 10), (5, 12)));
}
