use vaward_engine::men_of_iron::Kind;

use crate::rules::harness::{Table, battle};

const UNITS: &str = "oxford MM 4805, oxford LB 4808, oxford Art 4811, oxford Inf 4820, \
                     hastings Inf 4605, hastings Inf 4608, hastings Inf 4611";

fn plateau(options: &str) -> Table {
    battle(&format!("barnet {options}")).only(UNITS).begin()
}

/// Whether each effect of the fog is felt, which all must agree on.
#[track_caller]
fn in_fog(t: &mut Table) -> bool {
    let slow = !t.allows("activate oxford; move 4820 4823");
    assert_eq!(t.allows("activate oxford; charge 4805 4605 4705"), !slow);
    t.play("activate oxford; fire 4808 4608; fire 4811 4611", &[0, 1]);
    assert_eq!([t.happened("4608: 0 Fog-3 ="), t.happened("4611: 1 Fog-3 =")], [slow; 2]);
    slow
}

#[test]
fn edwards_and_gloucesters_men_at_arms_may_deploy_mounted() {
    let field =
        || battle("barnet").only("edward DM 4410, gloucester DM 4412, hastings DM 4414, oxford DM 5410");
    let t = field().begin_with("mounted 4410; mounted 4412", &[]);
    assert_eq!([t.unit("4410").kind, t.unit("4412").kind], [Kind::MountedMenAtArms; 2]);
    let may_mount = ["4414", "5410"].map(|unit| t.names.0.unit_setup(t.names.unit(unit)).may_mount);
    assert_eq!((field().begin().unit("4410").kind, may_mount), (Kind::DismountedMenAtArms, [false; 2]));
}

#[test]
fn fog_slows_movement_weakens_fire_and_forbids_charges_unless_there_is_no_fog() {
    assert!(in_fog(&mut plateau("")) && !in_fog(&mut plateau("no-fog")));
}

#[test]
fn fog_forbids_counter_charges() {
    let counters = |case| {
        let t = battle(case).only("hastings Inf 4705, oxford MM 4805").begin();
        t.allows("activate hastings; shock 4705 4805; counter 4805 4705")
    };
    assert!(!counters("barnet") && counters("barnet no-fog"));
}

#[test]
fn fog_lifts_on_a_9_and_then_7_or_more_in_yorks_later_free_activations() {
    let mut t = plateau("fog-lifting");
    t.play("activate edward", &[]).play("continue gloucester", &[0]).never("Fog");
    t.play("activate edward", &[8]).play("activate edward", &[9]).saw(&["FogThins: 9 = yes"]);
    assert!(in_fog(t.play("activate edward", &[6])));
    assert!(!in_fog(t.play("activate edward", &[7])));
    t.play("activate edward", &[]);
}

/// Oxford has chased Hastings off the map, and rolls to come back near Montagu.
fn returning(options: &str, dice: &[u8]) -> Table {
    let units = "oxford Inf 4805, montagu Inf 4020, hastings Inf 4705 disordered, hastings Inf 4605";
    let field = battle(&format!("barnet battle-flight pursuit {options}")).only(units);
    let mut t = field.with_battle("hastings", |it| it.battle_flight = 1).begin();
    t.play("activate oxford; shock 4805 4705", &[5, 9, 9]).saw(&["4805 Pursued"]);
    if options.contains("fog-lifting") {
        t.play("activate edward", &[]).play("activate edward", &[9]).play("activate edward", &[9]);
    }
    t.play("recall oxford; enter 4805 3620; move 4805 3720", &[&[0], dice].concat());
    t
}

#[test]
fn treachery_makes_a_battle_back_in_the_fog_and_its_nearest_friend_roll_for_flight() {
    returning("", &[]).never("Flees");
    returning("treachery fog-lifting", &[]).never("Flees");
    returning("treachery", &[0, 9])
        .saw(&["Flees oxford: 0 Treachery+2 = no", "Flees montagu: 9 Treachery+2 = yes"]);
}

#[test]
fn a_roll_for_treachery_is_not_the_battles_own_roll_for_flight() {
    let units = "oxford Inf 4805, montagu Inf 4020 disordered, montagu Inf 4022, edward Inf 3920, \
                 hastings Inf 4705 disordered, hastings Inf 4605";
    let field = battle("barnet battle-flight pursuit treachery").only(units);
    let mut t = field.with(|it| it.battles.iter_mut().for_each(|it| it.battle_flight = 1)).begin();
    t.play("activate oxford; shock 4805 4705", &[5, 9, 9]);
    t.play("recall oxford; enter 4805 3615; move 4805 3715", &[0, 0, 0]).saw(&["Flees montagu"]);
    t.play("activate edward; shock 3920 4020", &[5, 0]).saw(&["Flees montagu: 0 = no"]);
}
