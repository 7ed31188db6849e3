use super::*;

/// Four retinue archers in front of four more, so many inches from eight billmen whose Courage is 4.
fn range(inches: i32, change: impl FnOnce(&mut Setup)) -> Setup {
    with(|s| {
        s.arm(First, &[(Troop::RetinueArchers, 8)]);
        (s.ward(First).at, s.ward(Second).at) = (Some(23), Some(25 - inches));
        change(s);
    })
}

fn last_shot(t: &Table) -> (i32, i32, Effect) {
    t.last(|event| match event {
        Event::Shot { strength, intensity, effect, .. } => Some((strength, intensity, effect)),
        _ => None,
    })
}

/// The strength and intensity of a volley that falls short whatever they are.
fn measure(mut setup: Setup, action: Action, prepare: impl FnOnce(&mut Table)) -> (i32, i32) {
    let archery = &mut setup.charts.archery;
    (archery.scattered_on, archery.galling_on, archery.discomfiting_on) = (20, 20, 20);
    at_table(setup, |t| {
        prepare(t);
        t.act(W[0], action, &[1]);
        (last_shot(t).0, last_shot(t).1)
    })
}

#[test]
fn flight_uses_every_rank_and_sheaf_the_first_and_each_is_weaker_at_the_other_range() {
    for (troop, inches, action, expected) in [
        (Troop::RetinueArchers, 9, FLIGHT, (24, 4)),
        (Troop::RetinueArchers, 8, FLIGHT, (24, 3)),
        (Troop::RetinueArchers, 8, SHEAF, (16, 2)),
        (Troop::RetinueArchers, 9, SHEAF, (16, 1)),
        (Troop::LevyArchers, 9, FLIGHT, (16, 2)),
        (Troop::LevyArchers, 8, SHEAF, (12, 1)),
        (Troop::Crossbowmen, 8, FLIGHT, (16, 2)),
        (Troop::Crossbowmen, 9, SHEAF, (12, 1)),
    ] {
        let setup = range(inches, |s| s.arm(First, &[(troop, 8)]));
        assert_eq!(measure(setup, action, |_| {}), expected, "{troop:?} {inches} {action:?}");
    }
}

#[test]
fn each_modifier_shifts_the_intensity() {
    let shift =
        |change: fn(&mut Setup), prepare: fn(&mut Table)| measure(range(9, change), FLIGHT, prepare).1 - 4;
    assert_eq!(shift(|s| s.arm(Second, &[(Troop::Hobilars, 8)]), |_| {}), 2);
    assert_eq!(shift(|s| s.arm(Second, &[(Troop::Billmen, 12)]), |_| {}), -1);
    assert_eq!(shift(|_| {}, |t| t.grant(W[0], Stratagem::GoodTiming)), 1);
    assert_eq!(shift(|s| s.lord(Second).commitment = Commitment::WellWisher, |_| {}), 0);
    assert_eq!(shift(|s| s.lord(Second).commitment = Commitment::Uncommitted, |_| {}), 1);
    assert_eq!(shift(|s| s.ward(Second).companies[0].pavises = true, |_| {}), -1);
    assert_eq!(shift(|s| s.lay(Terrain::Works, 23, 23), |_| {}), 1);
    assert_eq!(shift(|_| {}, |t| (t.state.sky, t.state.wind_against) = (Sky::Rain, Some(First))), -2);
    assert_eq!(shift(|_| {}, |t| (t.state.sky, t.state.wind_against) = (Sky::Snow, Some(Second))), 0);
    assert_eq!(shift(|_| {}, |t| (t.state.sky, t.state.wind_against) = (Sky::Snow, Some(First))), -2);
    assert_eq!(shift(|_| {}, |t| t.state.wind_against = Some(First)), 0);
}

#[test]
fn a_card_coded_for_shooting_shifts_the_intensity() {
    for (card, intensity) in [(Happenstance::TrueAim, 5), (Happenstance::Blinded, 3), (Happenstance::Fury, 4)]
    {
        at_table(range(9, |s| s.charts.archery.scattered_on = 20), |t| {
            t.stack(&[1]);
            t.put_on_top(card);
            t.shoot(W[0], Volley::Flight);
            assert_eq!(last_shot(t).1, intensity, "{card:?}");
        });
    }
}

#[test]
fn flight_carries_eighteen_inches_within_its_arc_and_sheaf_goes_straight_ahead() {
    for (inches, lane, offered) in [
        (18, 1, [true, false]),
        (19, 1, [false; 2]),
        (15, 2, [true, false]),
        (14, 2, [false; 2]),
        (8, 2, [false; 2]),
    ] {
        at_table(range(inches, |s| s.ward(Second).lane = lane), |t| {
            assert_eq!([FLIGHT, SHEAF].map(|it| t.offers(W[0], it)), offered, "{inches} inches, lane {lane}");
        });
    }
}

#[test]
fn sheaf_takes_the_closest_target_and_cannot_pass_over_friends() {
    let setup = range(8, |s| {
        s.add_ward(Second, 1, 20);
        s.add_ward(First, 1, 22).companies[0] = company(&[(Troop::LevyArchers, 8)]);
    });
    at_table(setup, |t| {
        assert_eq!(t.view(First).target(W[0], Volley::Sheaf), Some(W[3]));
        assert!(t.offers(W[1], FLIGHT) && !t.offers(W[1], SHEAF));
    });
}

#[test]
fn handguns_shoot_only_sheaf_and_only_in_fair_weather() {
    at_table(range(8, |s| s.arm(First, &[(Troop::Handgunners, 8)])), |t| {
        assert!(t.offers(W[0], SHEAF) && !t.offers(W[0], FLIGHT));
        for sky in [Sky::Rain, Sky::Snow] {
            t.state.sky = sky;
            assert!(!t.offers(W[0], SHEAF));
        }
    });
}

#[test]
fn each_volley_spends_one_counter_for_the_whole_ward() {
    let setup = range(9, |s| {
        s.arm(First, &[(Troop::Billmen, 7), (Troop::LevyArchers, 1)]);
        s.ward(First).companies.push(bills());
    });
    at_table(setup, |t| {
        (0..2).for_each(|_| t.act(W[0], FLIGHT, &[5]));
        assert_eq!((last_shot(t).2, t.offers(W[0], FLIGHT)), (Effect::FallsShort, false));
    });
}

#[test]
fn each_effect_has_its_draws_and_checks() {
    // The effect, casualty draws, two cards for the commander, and then the check.
    let cases: [(&[u8], _, _, _); 4] = [
        (&[2, 4, 6], Effect::Scattered, 8, 4),
        (&[2, 5, 1, 1, 1], Effect::Scattered, 7, 3),
        (&[3, 5, 6, 1, 1, 6], Effect::Galling, 6, 4),
        (&[5, 5, 4, 1, 1, 6], Effect::Discomfiting, 6, 4),
    ];
    for (cards, effect, size, courage) in cases {
        at_table(range(9, |_| {}), |t| {
            t.act(W[0], FLIGHT, cards);
            assert_eq!((last_shot(t).2, t.sizes()[1], t.courages()[1]), (effect, size, courage), "{cards:?}");
        });
    }
    at_table(range(8, |s| s.lay(Terrain::Works, 23, 23)), |t| {
        t.act(W[0], SHEAF, &[6, 1, 1, 6]);
        assert_eq!((last_shot(t), t.sizes()[1]), ((16, 3, Effect::Discomfiting), 8));
    });
}

#[test]
fn a_ward_that_falters_under_archery_halts_and_loses_its_approach() {
    at_table(range(9, |_| {}), |t| {
        t.state[W[1]].tactic = RAPID;
        t.act(W[0], FLIGHT, &[3, 1, 1, 16]);
        assert!(t.state[W[1]].tactic == Action::Hold && !t.offers(W[1], TIRED));
        t.act(W[1], Action::Hold, &[]);
        assert!(t.offers(W[1], TIRED) && !t.offers(W[1], QUICK));
    });
}

#[test]
fn flight_fells_the_lightest_armour_and_sheaf_the_closest_rank() {
    for (volley, troop) in [(Volley::Flight, Troop::LevyArchers), (Volley::Sheaf, Troop::MenAtArms)] {
        at_table(with(|s| s.arm(Second, &[(Troop::MenAtArms, 4), (Troop::LevyArchers, 4)])), |t| {
            t.stack(&[1, 1]);
            t.lose_to_shot(C[1], 1, volley);
            assert!(t.saw(Event::BandLost { company: C[1], troop }));
        });
    }
}

#[test]
fn commanders_are_at_risk_after_casualties_from_shooting() {
    for (volley, second_card, fate) in [
        (Volley::Flight, 4, Fate::Unhurt),
        (Volley::Flight, 5, Fate::Wounded),
        (Volley::Flight, 6, Fate::Slain),
        (Volley::Sheaf, 3, Fate::Unhurt),
        (Volley::Sheaf, 4, Fate::Wounded),
        (Volley::Sheaf, 5, Fate::Slain),
    ] {
        at_table(plain(), |t| {
            t.stack(&[6, second_card, 6][..if fate == Fate::Slain { 3 } else { 2 }]);
            t.lose_to_shot(C[1], 1, volley);
            assert_eq!(t.state[C[1]].fate, fate);
        });
    }
}

#[test]
fn guns_need_no_orders_and_reload_in_two_turns_or_four() {
    for (gun, turns) in [(Gun::FieldGun, vec![1, 3, 5]), (Gun::OrganGun, vec![1, 5])] {
        at_table(range(8, |s| s.ward(First).guns = vec![(gun, 1)]), |t| {
            for turn in 1..=6 {
                t.state.turn = turn;
                t.stack(if turns.contains(&turn) { &[1] } else { &[] });
                t.fire_guns();
            }
            assert_eq!(t.tally.cards as usize, turns.len());
        });
    }
}

#[test]
fn guns_stay_put_fall_silent_in_rain_and_are_abandoned_at_four_inches() {
    at_table(with(|s| s.ward(First).guns = vec![(Gun::FieldGun, 1)]), |t| {
        t.state.sky = Sky::Rain;
        t.fire_guns();
        t.retire(W[0], 5);
        t.place(W[1], 21);
        t.act(W[1], REGULAR, &[]);
        assert_eq!(t.state[W[0]].battery, Some(Point { x: 0, y: 12 }));
        t.place(W[1], 20);
        t.act(W[1], REGULAR, &[]);
        assert_eq!((t.state[W[0]].battery, t.tally.cards), (None, 0));
    });
}

#[test]
fn a_bombardment_needs_three_guns_with_a_bombard_and_a_margin_of_three() {
    let bombard = |guns: [u8; 2], cards: &[u8], prepare: fn(&mut Table)| {
        at_table(
            with(|s| s.ward(First).guns = vec![(Gun::Bombard, guns[0]), (Gun::FieldGun, guns[1])]),
            |t| {
                prepare(t);
                t.stack(cards);
                t.bombard();
                t.saw(Event::Verse { side: Second, verse: Verse::VexedWithShot, verses: 1 })
            },
        )
    };
    assert!(bombard([1, 2], &[1, 2], |_| {}));
    assert!(!bombard([1, 2], &[1, 3], |_| {}));
    assert!(bombard([1, 2], &[1, 4], |t| t.grant(W[0], Stratagem::MasterGunner)));
    assert!(!bombard([1, 2], &[1, 5], |t| t.grant(W[0], Stratagem::MasterGunner)));
    assert!(!bombard([0, 5], &[], |_| {}) && !bombard([2, 0], &[], |_| {}));
    assert!(!bombard([1, 2], &[], |t| t.state.sky = Sky::Snow));
}
