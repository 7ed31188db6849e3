use vaward_engine::men_of_iron::{Kind, Status};

use crate::rules::harness::{Field, Table, battle};

/// Trollope's men-at-arms are about to Retire the longbows in 1834.
const STREET: &str = "trollope DM 1734 3, longbows LB 1834 disordered, longbows LB 4040";
const CLEAR_THE_STREET: &str = "activate trollope; shock 1734 1834";

/// With no caltrops in the way, and two units in each of Lancaster's reinforcements.
fn field(options: &str, units: &str) -> Field {
    let field = battle(&format!("second-st-albans rules.caltrops.within=30 {options}")).only(units);
    ["exeter", "shrewsbury", "northumberland"]
        .iter()
        .fold(field, |field, id| field.with_battle(id, |it| it.units.truncate(2)))
}

fn heath(units: &str) -> Table {
    field("", units).begin()
}

/// Trollope has reported, and Somerset has come on with Exeter's first unit, in 1232.
fn reinforced(more: &str) -> Table {
    let mut t = field("", &format!("{STREET}{more}")).leader_in("trollope", 1132).begin();
    t.play(CLEAR_THE_STREET, &[1]).saw(&["MessageReady", "MessageDelivered"]);
    t.play("activate exeter; move exeter#1 1232", &[])
        .saw(&["exeter#1 Entered 1132 1232", "StandardPlaced exeter"]);
    t
}

#[test]
fn the_army_waits_for_a_longbow_unit_to_fall_and_then_for_trollope_to_report() {
    let mut t = field("", STREET).leader_in("trollope", 1132).begin();
    t.play("activate trollope; ride trollope 1232", &[]).never("Message");
    t.play(CLEAR_THE_STREET, &[1]).saw(&["MessageReady"]).never("MessageDelivered");
    assert!(!t.allows("activate exeter") && !t.allows("continue exeter"));
    t.play("activate trollope; ride trollope 1132", &[]).saw(&["MessageDelivered"]);
    assert!(t.allows("activate exeter") && t.allows("continue exeter"));
    assert!(t.play("activate neville", &[]).allows("continue neville; seize exeter 5"));
}

#[test]
fn longbows_that_leave_their_posts_open_the_way_too() {
    let mut t = field("", "longbows LB 1834, longbows LB 1836").leader_in("trollope", 1132).begin();
    t.play("activate longbows; move 1836 1837; move 1834 1836", &[]).never("Message");
    t.play("activate longbows; move 1834 1835", &[]).saw(&["MessageReady"]).never("MessageDelivered");
    t.play("continue neville", &[0]).never("MessageDelivered");
    t.play("activate trollope", &[]).saw(&["MessageDelivered"]);
}

#[test]
fn york_wins_at_once_by_destroying_trollope_before_he_reports() {
    let mut t = heath("neville DM 4036 9, trollope Inf 3936 3 disordered");
    assert_eq!(t.play("activate neville; shock 4036 3936", &[9, 0]).ending(), Some(("york", "no-units")));
}

#[test]
fn each_battle_enters_after_the_last_unit_of_the_one_before_and_may_mount() {
    let mut t = reinforced("");
    assert!(!t.allows("activate shrewsbury"));
    t.play("activate exeter; move exeter#1 1434; mounted exeter#2; move exeter#2 1734", &[]);
    assert_eq!(t.unit("exeter#2").kind, Kind::MountedMenAtArms);
    assert!(t.allows("activate shrewsbury") && !t.allows("activate northumberland"));
    t.play("activate shrewsbury; move shrewsbury#1 1332; move shrewsbury#2 1232", &[]);
    assert!(t.allows("activate northumberland"));
}

#[test]
fn somerset_moves_in_every_lancastrian_activation_and_allows_army_activation() {
    assert!(!heath("trollope DM 1734").allows("army trollope"));
    let t = reinforced("");
    assert_eq!(t.leader("somerset"), Some(1232));
    for activation in ["activate trollope", "continue trollope", "army trollope", "rally trollope"] {
        assert!(t.allows(&format!("{activation}; ride somerset 1433")), "{activation}");
    }
    assert!(!t.allows("activate neville; ride somerset 1433") && !t.allows("activate somerset"));
}

#[test]
fn somerset_lends_his_charisma_and_is_not_replaced() {
    let mut t = reinforced(", neville DM 1934 9");
    t.play("activate trollope; ride somerset 1834; shock 1734 1934", &[0, 9])
        .saw(&["Charisma+1", "somerset Killed"]);
    assert_eq!((t.play("continue exeter", &[0]).leader("somerset"), t.points()[0]), (None, 5));
}

#[test]
fn nevilles_battle_starts_disordered_and_the_longbows_do_only_in_fear_and_disorder() {
    let disordered = |case, id| {
        let t = battle(case).begin();
        let mut units = t.names.0.units_of(t.names.battle(id));
        units.all(|unit| t.position().unit(unit).status == Status::Disordered)
    };
    assert!(disordered("second-st-albans", "neville") && !disordered("second-st-albans", "longbows"));
    assert!(disordered("second-st-albans fear-and-disorder", "longbows"));
}

#[test]
fn warwick_comes_half_a_die_of_yorkist_activations_after_neville_is_attacked() {
    for (die, activations) in [(1, 1), (3, 2), (4, 2), (9, 5), (0, 5)] {
        let mut t = heath("trollope LB 3936 3, neville Inf 4136");
        t.play("activate trollope; fire 3936 4136", &[0]).play("activate longbows", &[die]);
        for _ in 0..activations {
            assert!(!t.allows("activate warwick"), "{die}");
            t.play("activate neville", &[]);
        }
        assert!(t.allows("continue warwick; enter warwick#1 4224; move warwick#1 4124"), "{die}");
    }
}

#[test]
fn neville_sends_for_warwick_if_he_shocks_or_is_answered_but_not_if_he_only_shoots() {
    let fire = "activate neville; fire 4136 3936";
    heath("neville LB 4136 9, trollope Inf 3936").play(fire, &[0]).never("Countdown");
    heath("neville LB 4136 9, trollope LB 3936 3").play(fire, &[0, 0, 1]).saw(&["Countdown"]);
    heath("neville Inf 4036 9, trollope Inf 3936 3")
        .play("activate neville; shock 4036 3936", &[4, 1])
        .saw(&["Countdown"]);
}

#[test]
fn caltrops_go_west_of_sandridge_way_near_neville_and_outside_the_ditch() {
    let t = battle("second-st-albans").begin();
    let allowed = ["3425", "3730", "2727", "2828", "1732"]
        .map(|it| t.names.0.caltrop_sites().contains(&t.names.hex(it)));
    assert_eq!((allowed, t.position().caltrops().len()), ([true, false, false, false, false], 8));
    assert_eq!(t.position().netting().len(), 4);
}

#[test]
fn yorks_own_horse_reveal_its_caltrops() {
    let mut t = field("rules.caltrops.real_hexes='4123'", "neville Inf 4036 9, trollope Inf 3936 3").begin();
    t.play("activate neville; shock 4036 3936", &[4, 1]).play("activate neville", &[]);
    t.play("activate warwick; enter warwick#1 4224; move warwick#1 4123", &[4]);
    t.saw(&["CaltropsRevealed 4123 true", "warwick#1 Disordered"]);
}

#[test]
fn a_pavise_slows_its_unit_until_it_is_dropped_for_good() {
    let mut t = heath("neville HG 4036");
    assert!(t.allows("activate neville; move 4036 4038") && !t.allows("activate neville; move 4036 4039"));
    assert!(!t.play("activate neville; drop 4036; move 4036 4040", &[]).unit("4036").pavise);
}

#[test]
fn a_pavise_guards_the_front_and_hinders_its_own_fire() {
    let fire = "activate trollope; fire 3936 4136";
    heath("trollope LB 3936 3, longbows LB 4136 9")
        .play(fire, &[0, 0])
        .saw(&["0 Pavise-2 =", "0 OwnPavise-1 ="]);
    heath("trollope LB 3936 3, longbows LB 4136 3").play(fire, &[0]).saw(&["4136: 0 ="]);
    let shock = "activate trollope; shock 3936 4036";
    heath("trollope Inf 3936 3, longbows LB 4036 9").play(shock, &[4]).saw(&["4 Matrix+1 Pavise-1 ="]);
    heath("trollope Inf 3936 3, longbows LB 4036 5").play(shock, &[1]).saw(&["1 Matrix+1 Flank+2 ="]);
}

#[test]
fn a_pavise_does_not_add_to_a_hexs_cover_and_is_lost_in_a_retreat() {
    let mut t = field("map.hexes.ruins='4036'", "trollope Inf 3936 3, longbows LB 4036 9").begin();
    t.play("activate trollope; shock 3936 4036", &[6]).saw(&[
        "6 Matrix+1 Pavise-1 =",
        "4036 LostPavise",
        "Retreated",
    ]);
    heath("trollope LB 3936 3, neville HG 4136 3 disordered")
        .play("activate trollope; fire 3936 4136", &[4])
        .saw(&["4136 LostPavise", "4136 Retired"]);
}

#[test]
fn netting_hinders_shock_toward_its_spikes_but_not_fire_and_goes_once_crossed() {
    let netted = |units| field("rules.netting.count=1 rules.netting.sites='3936/4036'", units).begin();
    let mut t = netted("trollope LB 3936 3, neville Inf 4036 9");
    t.play("activate trollope; fire 3936 4036; shock 3936 4036", &[0, 7])
        .saw(&["0 Range+1 =", "7 Matrix-1 Netting-2 ="]);
    t.play("activate neville; shock 4036 3936", &[5, 1]).saw(&[
        "5 Matrix+1 =",
        "4036 Advanced",
        "NettingRemoved",
    ]);
    assert!(t.position().netting().is_empty());
}

#[test]
fn the_longbow_contingent_has_no_leader_no_standard_and_no_flight_points() {
    let mut t = heath("longbows LB 4036 9, trollope Inf 3836 3");
    assert!(!t.allows("activate longbows; move 4036 3936") && t.allows("activate longbows; move 4036 4037"));
    assert!(!t.play("activate neville", &[]).allows("continue longbows"));
    let mut t = heath(STREET);
    assert_eq!(t.play(CLEAR_THE_STREET, &[1]).saw(&["defender Retired", "1834 Eliminated"]).points(), [0, 0]);
}

#[test]
fn lovelace_takes_one_of_nevilles_men_at_arms_as_any_activation_begins() {
    let mut t = heath("trollope DM 1734, neville DM 4036, neville DM 4037, neville Inf 4038");
    assert!(t.allows("activate trollope; turncoat 4036") && !t.allows("activate trollope; turncoat 4038"));
    assert_eq!(t.play("activate neville; turncoat 4036", &[]).saw(&["4036 Eliminated"]).points(), [0, 3]);
    assert!(!t.allows("activate trollope; turncoat 4037"));
}

/// Neville has cost Lancaster so many Flight Points, and Warwick has come up with two units.
fn near_the_exit(options: &str, points: u8) -> Table {
    let units = "neville DM 4227 7, neville Inf 4125, trollope Inf 4228 1 disordered, trollope LB 3924 3";
    let field = field(&format!("rules.caltrops.area='2723:2926' {options}"), units);
    let field = field.with_battle("trollope", |it| it.units[0].values[Kind::Infantry].flight_points = points);
    let mut t = field.with_battle("warwick", |it| it.battle_flight = 1).begin();
    t.play("activate neville; shock 4227 4228", &[9, 1]).play("activate neville", &[]);
    assert!(!t.allows("activate neville; withdraw 4125"));
    t.play("activate warwick; enter warwick#1 4224; move warwick#1 4124; move warwick#2 4223", &[]);
    t
}

#[test]
fn neville_may_withdraw_once_lancaster_has_twenty_points_and_warwick_is_up() {
    assert!(!near_the_exit("", 19).allows("activate neville; withdraw 4125"));
    let mut t = near_the_exit("", 20);
    assert!(!t.allows("activate warwick; withdraw warwick#1"));
    assert_eq!(t.play("activate neville; withdraw 4125; withdraw 4227", &[]).points(), [20 + 1 + 3, 0]);
    assert_eq!((t.status("4125"), t.leader("neville"), t.ending()), (Status::Gone, None, None));
}

#[test]
fn a_withdrawal_can_be_read_as_raising_the_flight_level_instead() {
    let mut t = near_the_exit("rules.withdrawal.raises_flight_level=true", 20);
    assert_eq!(
        t.play("activate neville; withdraw 4227", &[]).saw(&["FlightLevel First 43"]).points(),
        [20, 0]
    );
}

#[test]
fn lancaster_wins_if_warwick_has_fled_and_neville_is_gone() {
    let mut t = near_the_exit("battle-flight", 20);
    t.play("activate trollope; unsteady warwick#1; fire 3924 warwick#1", &[9, 0, 9])
        .saw(&["Flees warwick: 9 = yes"]);
    assert_eq!(t.play("activate neville; withdraw 4125", &[]).ending(), None);
    assert_eq!(t.play("activate neville; withdraw 4227", &[]).ending(), Some(("lancaster", "cover-fled")));
}

#[test]
fn damp_weather_stops_a_handgun_on_7_or_more() {
    let (units, fire) = ("neville HG 4136 9, trollope Inf 3936", "activate neville; fire 4136 3936");
    heath(units).play(fire, &[0]).never("Misfire");
    field("damp-weather", units).begin().play(fire, &[6, 0]).saw(&["Active 4136"]);
    field("damp-weather", units).begin().play(fire, &[7]).never("Active 4136");
    field("damp-weather", &units.replace("HG", "LB")).begin().play(fire, &[0]).never("Misfire");
}
