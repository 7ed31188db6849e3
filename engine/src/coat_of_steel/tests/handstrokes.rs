use super::*;

/// The strengths in a first round that ends Locked, in which `draws` cards are drawn.
fn strengths(setup: Setup, tactics: [Action; 2], draws: usize) -> [i32; 2] {
    at_table(setup, |t| {
        t.clash(tactics);
        t.round(&vec![1; draws]);
        t.blows().0
    })
}

#[test]
fn the_attack_sets_each_bands_strength_and_a_ward_without_one_is_tired() {
    assert_eq!(strengths(plain(), [QUICK, STEADY], 2), [24, 18]);
    assert_eq!(strengths(plain(), [Action::Brace, TIRED], 2), [18, 12]);
    assert_eq!(strengths(plain(), [RAPID, Action::Hold], 2), [12, 12]);
}

#[test]
fn steady_attack_orders_given_in_the_turn_of_contact_count() {
    at_table(plain(), |t| {
        t.clash([TIRED, Action::Hold]);
        t.act(W[1], Action::Brace, &[]);
        t.round(&[1, 1]);
        assert_eq!((t.blows().0, t.offers(W[1], Action::Brace)), ([12, 18], false));
    });
}

#[test]
fn quick_lasts_one_round_and_steady_while_it_wins() {
    at_table(
        with(|s| {
            s.charts.troops =
                charts(&[("troops.billmen.melee.quick", 3), ("troops.billmen.melee.steady", 3)]).troops
        }),
        |t| {
            t.clash([QUICK, STEADY]);
            t.round(&[2, 1]);
            t.round(&[1, 1]);
            assert_eq!(t.blows().0, [12, 12]);
        },
    );
    at_table(plain(), |t| {
        t.clash([STEADY, TIRED]);
        (0..2).for_each(|_| t.round(&[1, 1]));
        assert_eq!(t.blows().0, [18, 12]);
    });
}

#[test]
fn cavalry_fight_two_rounds_retire_a_quick_move_and_come_again_tired() {
    at_table(with(|s| s.arm(First, &[(Troop::MountedMenAtArms, 8)])), |t| {
        t.clash([QUICK, TIRED]);
        (0..2).for_each(|_| t.round(&[1, 1]));
        assert_eq!((t.y(W[0]), t.y(W[1]), t.courages()), (14, 24, vec![3, 3]));
        t.clash([QUICK, TIRED]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [18, 12]);
    });
}

#[test]
fn the_higher_total_wins_and_ties_go_to_puissance_then_forwardness() {
    for (cards, puissance, forwardness, winner) in [
        ([2, 1], 6, 6, Some(First)),
        ([1, 1], 4, 2, Some(Second)),
        ([1, 1], 3, 2, Some(First)),
        ([1, 1], 3, 3, None),
    ] {
        at_table(
            with(|s| (s.lord(Second).puissance, s.lord(Second).forwardness) = (puissance, forwardness)),
            |t| {
                t.clash([TIRED; 2]);
                t.round(&cards);
                let (strengths, totals) = (BySide([12; 2]), BySide(cards.map(|card| 12 + i32::from(card))));
                assert!(t.saw(Event::Handstrokes { strengths, totals, winner, hazard: Hazard::Locked }));
            },
        );
    }
}

#[test]
fn the_repulsed_give_ground_check_courage_and_draw_no_card_next_round() {
    at_table(plain(), |t| {
        t.clash([TIRED; 2]);
        t.round(&[62, 1, 1]);
        assert_eq!((t.blows().2, t.y(W[0]), t.y(W[1])), (Hazard::Repulsed, 25, 25));
        assert_eq!((t.courages(), t.sizes()), (vec![4, 3], vec![8, 8]));
        t.round(&[2]);
        assert_eq!(t.blows().1, [14, 12]);
    });
}

#[test]
fn a_company_downhill_or_in_one_rank_draws_no_card() {
    let one_rank = |s: &mut Setup| s.ward(Second).companies[0].frontage = Some(8);
    for setup in [with(|s| s.lay(Terrain::Slope, 20, 24)), with(one_rank)] {
        at_table(setup, |t| {
            t.clash([QUICK, TIRED]);
            t.round(&[3]);
            assert_eq!(t.blows().1, [27, t.blows().0[1]]);
        });
    }
}

#[test]
fn two_companies_in_one_rank_both_draw() {
    at_table(
        with(|s| Side::BOTH.into_iter().for_each(|side| s.ward(side).companies[0].frontage = Some(8))),
        |t| {
            t.clash([TIRED; 2]);
            t.round(&[3, 2]);
            assert_eq!(t.blows().1, [19, 18]);
        },
    );
}

#[test]
fn a_steady_attack_that_fails_to_win_is_tired() {
    at_table(plain(), |t| {
        t.clash([STEADY; 2]);
        t.round(&[2, 1]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [18, 12]);
    });
}

#[test]
fn an_attack_across_a_defended_obstacle_is_tired_and_halved() {
    at_table(with(|s| s.lay(Terrain::Works, 12, 12)), |t| {
        t.place(W[1], 14);
        t.act(W[1], STEADY, &[]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [12, 6]);
    });
}

#[test]
fn artifices_tire_an_attack_on_a_ward_that_has_not_moved() {
    for (y, strength) in [(12, 12), (13, 18)] {
        at_table(plain(), |t| {
            t.grant(W[0], Stratagem::Artifices);
            t.place(W[0], y);
            t.place(W[1], 14);
            t.act(W[1], STEADY, &[]);
            t.round(&[1, 1]);
            assert_eq!(t.blows().0, [12, strength]);
        });
    }
}

#[test]
fn steady_pikes_are_doubled_against_cavalry_only() {
    let pikes_against = |troop, tactic| {
        let setup = with(|s| {
            s.arm(First, &[(Troop::Pikemen, 8)]);
            s.arm(Second, &[(troop, 8)]);
        });
        strengths(setup, [tactic, TIRED], 2)[0]
    };
    assert_eq!(pikes_against(Troop::Hobilars, Action::Brace), 48);
    assert_eq!(pikes_against(Troop::Billmen, Action::Brace), 24);
    assert_eq!(pikes_against(Troop::Hobilars, Action::Hold), 12);
}

#[test]
fn a_lapping_company_wheels_on_to_the_flank_as_tired_and_is_doubled() {
    at_table(with(|s| s.ward(First).companies.push(bills())), |t| {
        t.clash([STEADY, TIRED]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [18, 12]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [18 + 2 * 12, 12]);
        assert!(!t.script.borrow().stances_offered[Second].has(Stance::StandOff));
    });
}

#[test]
fn a_ward_that_wheels_into_a_fight_is_on_the_flank_at_once() {
    at_table(with(|s| _ = s.add_ward(First, 2, 12)), |t| {
        t.clash([TIRED; 2]);
        t.state[W[1]].point.x = 2;
        t.act(W[1], Action::Wheel(W[2]), &[]);
        t.round(&[1, 1]);
        assert_eq!(t.blows().0, [36, 12]);
    });
}

#[test]
fn the_two_stances_decide_which_ranks_count_and_the_losers_shifts_the_hazard() {
    for (second, strengths) in [(Stance::GatherToTheStandards, [8, 8]), (Stance::ThrustHome, [12, 14])] {
        at_table(with(|s| s.charts = charts(&[])), |t| {
            t.clash([TIRED; 2]);
            t.stances(Stance::GatherToTheStandards, second);
            t.round(&[1, 62]);
            assert_eq!((t.blows().0, t.blows().2), (strengths, Hazard::Locked));
        });
    }
}

#[test]
fn daggers_wait_for_the_second_round_and_the_discouraged_are_tired_and_cannot_pluck_up() {
    at_table(plain(), |t| {
        t.clash([QUICK; 2]);
        t.state[C[1]].courage = 0;
        t.round(&[1, 1]);
        let offered = t.script.borrow().stances_offered;
        assert_eq!(t.blows().0, [24, 12]);
        assert_eq!(offered.map(|it| it.has(Stance::PluckUpCourage)).0, [true, false]);
        assert!(!offered[First].has(Stance::DaggersDrawn));
        t.round(&[1, 1]);
        assert!(t.script.borrow().stances_offered[First].has(Stance::DaggersDrawn));
    });
}

#[test]
fn plucking_up_courage_earns_a_card_or_costs_a_level() {
    let cases: [(&[u8], _, _); 2] = [(&[6, 2, 5, 1], 19, 4), (&[1, 2, 1], 14, 3)];
    for (cards, total, courage) in cases {
        at_table(plain(), |t| {
            t.clash([TIRED; 2]);
            t.stances(Stance::PluckUpCourage, Stance::ThrustHome);
            t.round(cards);
            assert_eq!((t.blows().1[0], t.courages()[0]), (total, courage));
        });
    }
}

#[test]
fn standing_off_breaks_contact_and_costs_both_a_level() {
    at_table(plain(), |t| {
        t.clash([TIRED; 2]);
        t.stances(Stance::StandOff, Stance::ThrustHome);
        t.round(&[]);
        assert_eq!((t.state.is_engaged(W[0]), t.y(W[1]), t.courages()), (false, 24, vec![3, 3]));
    });
}

#[test]
fn commanders_who_both_will_not_shrink_duel_before_the_round() {
    let cases: [(&[u8], _, _); 5] = [
        (&[3, 4, 1, 1], false, Fate::Unhurt),
        (&[4, 4, 1, 1], false, Fate::Wounded),
        (&[5, 4, 1, 1], false, Fate::Wounded),
        (&[6, 4, 6, 1, 1], false, Fate::Slain),
        (&[4, 4, 6, 1, 1], true, Fate::Slain),
    ];
    for (cards, enmity, fate) in cases {
        let mut setup = with(|s| s.lord(First).puissance = 4);
        if enmity {
            setup.feud();
        }
        at_table(setup, |t| {
            t.clash([TIRED; 2]);
            t.stances(Stance::NotShrinkBack, Stance::NotShrinkBack);
            t.round(cards);
            assert_eq!(t.state[C[1]].fate, fate, "{cards:?}");
        });
    }
}
