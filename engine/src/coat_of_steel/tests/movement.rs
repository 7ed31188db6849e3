use super::*;

#[test]
fn each_pace_has_its_steady_quick_and_rout_rates() {
    for (troop, rates) in [
        (Troop::MenAtArms, [4, 6, 6]),
        (Troop::Billmen, [4, 6, 8]),
        (Troop::Galloglaich, [4, 8, 8]),
        (Troop::Kerns, [4, 8, 8]),
        (Troop::MountedMenAtArms, [6, 10, 12]),
        (Troop::Hobilars, [6, 10, 12]),
    ] {
        at_table(with(|s| s.arm(First, &[(troop, 8)])), |t| {
            t.act(W[0], REGULAR, &[]);
            t.act(W[0], RAPID, &[]);
            let reached = t.y(W[0]);
            t.break_company(C[0]);
            t.stack(&[1]);
            t.move_routers_and_pursuers();
            let fled = t.state[C[0]].flight.unwrap().points[troop.pace().index()].y;
            assert_eq!([reached, fled], [12 + rates[0] + rates[1], reached - rates[2]], "{troop:?}");
        });
    }
}

#[test]
fn a_ward_keeps_together_at_the_pace_of_its_slowest_band() {
    at_table(with(|s| s.ward(First).companies.push(company(&[(Troop::Hobilars, 6)]))), |t| {
        t.act(W[0], RAPID, &[]);
        assert_eq!(t.y(W[0]), 18);
    });
}

#[test]
fn an_approach_lasts_on_one_counter_until_the_ward_halts() {
    at_table(plain(), |t| {
        t.state[W[0]].counters[Counter::RegularApproach.index()] = 1;
        t.act(W[0], REGULAR, &[]);
        t.act(W[0], REGULAR, &[]);
        t.act(W[0], Action::Hold, &[]);
        assert_eq!((t.y(W[0]), t.offers(W[0], REGULAR)), (20, false));
    });
}

#[test]
fn a_rapid_approach_turns_piecemeal_in_its_third_turn_on_a_card_above_forwardness() {
    for (card, tactic, y) in [(3, RAPID, 30), (4, PIECEMEAL, 28)] {
        at_table(plain(), |t| {
            t.act(W[0], RAPID, &[]);
            t.act(W[0], RAPID, &[]);
            t.act(W[0], RAPID, &[card]);
            assert_eq!((t.state[W[0]].tactic, t.y(W[0])), (tactic, y));
        });
    }
}

#[test]
fn each_attack_needs_its_own_start() {
    let cases: [(&[Action], _); 5] = [
        (&[], [false, true]),
        (&[REGULAR], [false, true]),
        (&[RAPID], [true, false]),
        (&[PIECEMEAL], [false, false]),
        (&[RAPID, Action::Hold], [false, true]),
    ];
    for (before, offered) in cases {
        at_table(plain(), |t| {
            before.iter().for_each(|&action| t.act(W[0], action, &[]));
            assert_eq!([QUICK, STEADY].map(|attack| t.offers(W[0], attack)), offered, "{before:?}");
            assert!(t.offers(W[0], TIRED));
        });
    }
}

#[test]
fn only_an_attack_makes_contact_and_it_tires_if_it_takes_too_long() {
    at_table(plain(), |t| {
        (0..3).for_each(|_| t.act(W[0], STEADY, &[]));
        assert_eq!((t.state[W[0]].tactic, t.y(W[0])), (TIRED, 24));
        t.place(W[0], 33);
        t.act(W[0], REGULAR, &[]);
        assert_eq!((t.y(W[0]), t.state.is_engaged(W[0])), (35, false));
        t.act(W[0], STEADY, &[]);
        assert_eq!((t.y(W[0]), t.state.is_engaged(W[0])), (36, true));
    });
}

#[test]
fn a_linear_hindrance_costs_an_inch_tests_an_approach_and_tires_an_attack() {
    let cases: [(_, &[u8], _); 3] =
        [(REGULAR, &[6], REGULAR), (REGULAR, &[16], PIECEMEAL), (STEADY, &[], TIRED)];
    for (action, cards, after) in cases {
        at_table(with(|s| s.lay(Terrain::Hedge, 14, 14)), |t| {
            t.act(W[0], action, cards);
            assert_eq!((t.y(W[0]), t.state[W[0]].tactic, t.state[C[0]].courage), (15, after, 4));
        });
    }
}

#[test]
fn area_hindrances_and_buildings_cost_double_and_leave_the_ward_tired_until_it_rests() {
    for terrain in [Terrain::Marsh, Terrain::Woods, Terrain::Buildings] {
        at_table(with(|s| s.lay(terrain, 13, 20)), |t| {
            t.act(W[0], REGULAR, &[]);
            assert_eq!((t.y(W[0]), t.offers(W[0], STEADY)), (14, false));
            t.act(W[0], Action::Hold, &[]);
            t.act(W[0], STEADY, &[]);
            assert_eq!(t.state[W[0]].tactic, TIRED);
        });
    }
    assert_eq!(with(|s| s.lay(Terrain::Buildings, 12, 12)).faults(), ["buildings cannot be entered"]);
}

#[test]
fn only_a_steady_gait_approach_passes_through_a_stationary_ward() {
    let column = || with(|s| _ = s.add_ward(First, 1, 11));
    at_table(column(), |t| {
        t.act(W[1], REGULAR, &[6, 6]);
        assert_eq!(t.y(W[1]), 13);
        for ward in [W[0], W[1]] {
            assert!(t.saw(Event::FalteringCheck { ward, trial: Trial::Hindrance, nerve: Nerve::FightOn }));
        }
    });
    for (front, rear) in [(Action::Hold, RAPID), (Action::Hold, TIRED), (REGULAR, REGULAR)] {
        at_table(column(), |t| {
            t.state[W[0]].tactic = front;
            t.act(W[1], rear, &[]);
            assert_eq!(t.y(W[1]), 11);
        });
    }
}

#[test]
fn frontage_changes_by_two_a_turn_except_in_an_attack_and_ranks_swap_freely() {
    let mixed = || with(|s| s.arm(First, &[(Troop::Billmen, 6), (Troop::LevyArchers, 6)]));
    for (action, frontage) in [(Action::Hold, 8), (REGULAR, 8), (STEADY, 6)] {
        at_table(mixed(), |t| {
            assert_eq!(t.state[C[0]].front_rank(), [Troop::Billmen; 6]);
            t.script.borrow_mut().formation = Some(Formation { frontage: 12, archers_forward: true });
            t.act(W[0], action, &[]);
            assert_eq!(t.state[C[0]].front_rank().len(), frontage);
            assert_eq!(t.state[C[0]].front_rank()[..6], [Troop::LevyArchers; 6]);
        });
    }
}

#[test]
fn two_bands_behind_six_are_no_second_rank_but_three_are() {
    for (bands, counted) in [(8, 0), (9, 3)] {
        let setup = with(|s| {
            s.arm(First, &[(Troop::Billmen, bands)]);
            s.ward(First).companies[0].frontage = Some(6);
        });
        at_table(setup, |t| assert_eq!(t.state[C[0]].second_rank(t.charts).len(), counted));
    }
}

#[test]
fn a_ward_with_a_clear_lane_wheels_and_strikes_the_flank_of_an_engaged_enemy() {
    for (friend_at, on_flank) in [(36, true), (12, false)] {
        at_table(with(|s| _ = s.add_ward(First, 2, 12)), |t| {
            assert!(!t.offers(W[0], Action::Wheel(W[2])) && !t.offers(W[1], TIRED));
            t.place(W[0], friend_at);
            t.place(W[1], 34);
            (0..2).for_each(|_| t.act(W[1], Action::Wheel(W[2]), &[]));
            assert!(t.saw(Event::Contact { ward: W[1], enemy: W[2], on_flank }));
        });
    }
}

#[test]
fn a_late_ward_marches_at_quick_gait_to_eighteen_inches_and_makes_no_quick_attack() {
    at_table(plain(), |t| {
        t.place(W[1], 28);
        t.state[W[0]].status = Status::Late(0);
        t.activate(W[0]);
        assert_eq!((t.y(W[0]), t.state.verses.0), (6, [0, 1]));
        t.act(W[0], Action::March, &[]);
        assert_eq!(t.y(W[0]), 10);
        t.act(W[0], RAPID, &[]);
        assert!(!t.offers(W[0], QUICK) && !t.offers(W[0], Action::March));
    });
}
