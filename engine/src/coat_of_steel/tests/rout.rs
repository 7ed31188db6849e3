use super::*;

fn fled_to(t: &Table, company: CompanyId, pace: Pace) -> i32 {
    t.state[company].flight.unwrap().points[pace.index()].y
}

fn chase(t: &mut Table, cards: &[u8]) {
    t.stack(cards);
    t.move_routers_and_pursuers();
}

/// The second host's ward breaks at the middle of the table, and the first pursues.
fn in_pursuit<T>(setup: Setup, test: impl FnOnce(&mut Table) -> T) -> T {
    at_table(setup, |t| {
        t.clash([TIRED; 2]);
        t.break_ward(W[1]);
        assert_eq!(t.state[W[0]].status, Status::Pursuing);
        test(t)
    })
}

#[test]
fn routers_run_at_their_own_rates_with_a_first_turn_bonus_and_never_rally() {
    for (card, bonus) in [(2, 0), (3, 1), (4, 1), (5, 2)] {
        at_table(with(|s| s.arm(First, &[(Troop::MenAtArms, 4), (Troop::Billmen, 4)])), |t| {
            t.place(W[0], 23);
            t.break_company(C[0]);
            chase(t, &[card]);
            chase(t, &[]);
            assert_eq!(
                [Pace::MenAtArms, Pace::Foot].map(|pace| fled_to(t, C[0], pace)),
                [11 - bonus, 7 - bonus]
            );
            (0..2).for_each(|_| chase(t, &[]));
            assert_eq!((t.sizes()[0], t.state[C[0]].fate, t.tally.bands_lost[First]), (0, Fate::Unhurt, 0));
        });
    }
}

#[test]
fn routing_through_friends_costs_an_inch_and_tests_their_courage() {
    at_table(with(|s| _ = s.add_ward(First, 1, 9)), |t| {
        t.break_company(C[0]);
        chase(t, &[1, 1]);
        assert_eq!((fled_to(t, C[0], Pace::Foot), t.courages()[1]), (5, 3));
    });
}

#[test]
fn routers_halt_at_an_obstacle_and_a_river_drowns_all_men_at_arms_and_half_the_rest() {
    for (terrain, left) in [(Terrain::Hedge, 9), (Terrain::River, 3)] {
        let setup = with(|s| {
            s.lay(terrain, 9, 9);
            s.arm(First, &[(Troop::MenAtArms, 3), (Troop::Billmen, 3), (Troop::LevyArchers, 3)]);
        });
        at_table(setup, |t| {
            t.break_company(C[0]);
            chase(t, &[1]);
            assert_eq!((fled_to(t, C[0], Pace::Foot), t.sizes()[0]), (9, left));
        });
    }
}

#[test]
fn breaking_an_enemy_ends_the_encounter_at_a_cost_of_one_courage() {
    at_table(plain(), |t| {
        t.clash([TIRED; 2]);
        t.state[C[1]].courage = 0;
        t.round(&[62, 1, 1]);
        assert_eq!((t.courages()[0], t.state[W[0]].status), (3, Status::Pursuing));
    });
}

#[test]
fn each_six_pursuing_bands_kill_a_cards_worth_and_prickers_add_to_it() {
    let cases: [(_, _, &[u8], _); 3] =
        [(11, false, &[1, 3], 5), (12, false, &[1, 3, 2], 3), (6, true, &[1, 3], 4)];
    for (bands, prickers, cards, left) in cases {
        in_pursuit(with(|s| s.arm(First, &[(Troop::Billmen, bands)])), |t| {
            if prickers {
                t.grant(W[0], Stratagem::Forethought);
            }
            chase(t, cards);
            assert_eq!((t.y(W[0]), t.sizes()[1]), (32, left));
        });
    }
}

#[test]
fn slow_pursuers_break_off_only_when_outdistanced_and_on_a_courage_check() {
    let setup = with(|s| {
        s.arm(First, &[(Troop::MenAtArms, 1), (Troop::Hobilars, 7)]);
        s.arm(Second, &[(Troop::Hobilars, 8)]);
    });
    in_pursuit(setup, |t| {
        chase(t, &[1, 1]);
        assert_eq!((t.y(W[0]), t.sizes()[1]), (30, 7));
        chase(t, &[1]);
        assert_eq!((t.state[W[0]].status, t.sizes()[1]), (Status::Pursuing, 7));
        chase(t, &[6]);
        assert_eq!((t.state[W[0]].status, t.y(W[0])), (Status::Formed, 42));
    });
}

#[test]
fn a_ward_that_pursues_off_the_table_does_not_return() {
    in_pursuit(plain(), |t| {
        t.place(W[0], 41);
        chase(t, &[1]);
        t.fill_cup();
        assert_eq!((t.state[W[0]].status, t.cup.len()), (Status::Gone, 0));
    });
}

#[test]
fn an_overtaken_noble_is_captured_slain_or_escapes() {
    for (card, fate) in [(3, Fate::Captive), (4, Fate::Slain), (5, Fate::Slain), (6, Fate::Escaped)] {
        in_pursuit(with(|s| s.arm(Second, &[(Troop::Billmen, 6)])), |t| {
            chase(t, &[1, 6, card, 6]);
            assert_eq!(t.state[C[1]].fate, fate);
        });
    }
}

#[test]
fn a_captive_slows_the_pursuit_an_inch_and_goes_free_if_his_captors_rout() {
    in_pursuit(plain(), |t| {
        t.stack(&[1]);
        t.overtake(C[1], W[0]);
        chase(t, &[1, 1]);
        assert_eq!(t.y(W[0]), 31);
        t.stack(&[1]);
        t.break_company(C[0]);
        assert_eq!(t.state[C[1]].fate, Fate::Freed);
    });
}

#[test]
fn captives_go_to_the_rear_only_by_a_path_six_inches_clear_of_the_enemy() {
    for (x, y, sent) in [(6, 4, false), (7, 4, true), (0, 18, false), (0, 19, true)] {
        at_table(plain(), |t| {
            t.stack(&[1]);
            t.overtake(C[1], W[0]);
            t.state[W[1]].point = Point { x, y };
            t.send_captives_to_rear(W[0]);
            t.break_ward(W[0]);
            assert_eq!(t.state[C[1]].fate, if sent { Fate::Captive } else { Fate::Freed });
        });
    }
}

#[test]
fn the_chase_goes_on_after_the_victory_until_the_losers_commanders_are_gone() {
    in_pursuit(plain(), |t| {
        t.stack(&[1, 5, 5, 1, 6]);
        t.chase_from_the_field(Second);
        assert_eq!((t.state.turn, t.state[C[1]].fate), (3, Fate::Captive));
    });
}

#[test]
fn kinsmen_are_exchanged_and_enmity_bloodthirst_or_revenge_sends_a_captive_to_the_block() {
    let fate = |setup, both_taken: bool| {
        at_table(setup, |t| {
            t.stack(&[1, 1][..1 + usize::from(both_taken)]);
            t.overtake(C[1], W[0]);
            if both_taken {
                t.overtake(C[0], W[1]);
            }
            t.hold_the_block(First);
            t.state[C[1]].fate
        })
    };
    let under = |dangers: &[Danger]| with(|s| s.lord(First).dangers = dangers.iter().copied().collect());
    assert_eq!(fate(plain(), true), Fate::Spared);
    assert_eq!(fate(with(Setup::feud), false), Fate::Executed);
    assert_eq!(fate(under(&[Danger::Bloodthirsty]), false), Fate::Executed);
    assert_eq!(fate(under(&[Danger::Revenge]), false), Fate::Executed);
    assert_eq!(fate(under(&[Danger::Revenge, Danger::Merciful]), false), Fate::Spared);
    let kin =
        with(|s| Side::BOTH.into_iter().for_each(|side| s.lord(side).family = Some("neville".to_owned())));
    let mut despite_bloodthirst = kin.clone();
    despite_bloodthirst.lord(First).dangers.insert(Danger::Bloodthirsty);
    assert_eq!([fate(kin.clone(), true), fate(kin, false)], [Fate::Exchanged, Fate::Spared]);
    assert_eq!(fate(despite_bloodthirst, true), Fate::Exchanged);
}
