use super::*;

#[test]
fn the_deck_is_drawn_without_replacement() {
    at_table(plain(), |t| {
        t.deck.stacked = None;
        for _ in 0..2 {
            t.deck.reshuffle();
            let cards: Vec<Card> = (0..42).map(|_| t.draw_any()).collect();
            assert!(cards.iter().enumerate().all(|(place, card)| !cards[..place].contains(card)));
            let with_shield = |n| {
                cards.iter().filter(|card| matches!(card, Card::Resolution(it) if it.shield() == n)).count()
            };
            assert_eq!([1, 2, 3, 4, 5, 6].map(with_shield), [6; 6]);
            t.draw_any();
        }
    });
}

#[test]
fn the_happenstance_phase_reshuffles_the_deck() {
    at_table(with(|s| s.foul_weather = Some(false)), |t| {
        t.deck.stacked = None;
        (0..21).for_each(|_| _ = t.draw_any());
        t.day_of_battle();
        // Without the reshuffle, these would run past the end of the deck and repeat.
        let cards: Vec<Card> = (t.tally.cards - 21..42).map(|_| t.draw_any()).collect();
        assert!(cards.len() > 30);
        assert!(cards.iter().enumerate().all(|(place, card)| !cards[..place].contains(card)));
    });
}

#[test]
fn two_cards_give_the_weather_and_it_snows_from_december_to_march() {
    for (month, card, sky) in
        [(1, 3, Sky::Fair), (11, 4, Sky::Rain), (12, 4, Sky::Snow), (3, 4, Sky::Snow), (4, 4, Sky::Rain)]
    {
        at_table(with(|s| (s.month, s.foul_weather) = (month, None)), |t| {
            t.stack(&[6, card]);
            t.draw_weather();
            assert_eq!(t.state.sky, sky);
        });
    }
}

#[test]
fn the_advantaged_commander_chooses_the_wind_and_a_card_turns_it() {
    let advantages: [fn(&mut Setup); 4] = [
        |s| s.lord(First).experience = Experience::Audacious,
        |s| s.lord(First).experience = Experience::OldSoldier,
        |s| s.lord(First).forwardness = 5,
        |s| s.lord(Second).dangers.insert(Danger::Impetuous),
    ];
    for (advantage, (card, against)) in
        advantages.into_iter().zip([(2, Some(Second)), (3, None), (6, Some(First)), (1, Some(Second))])
    {
        at_table(Setup { wind_against: None, ..with(advantage) }, |t| {
            t.stack(&[card]);
            t.draw_weather();
            assert_eq!((t.advantaged(), t.state.wind_against), (Some(First), against));
        });
    }
    at_table(with(|s| s.lord(First).forwardness = 4), |t| assert_eq!(t.advantaged(), None));
}

#[test]
fn a_happenstance_has_a_day_of_battle_effect_on_a_ward_drawn_by_lot() {
    let day = |card, cards: &[u8], far_sighted| {
        at_table(with(|s| s.foul_weather = None), |t| {
            (t.state[W[1]].status, t.state[C[0]].courage) = (Status::Gone, 2);
            if far_sighted {
                t.grant(W[0], Stratagem::FarSighted);
            }
            t.stack(cards);
            t.put_on_top(card);
            t.day_of_battle();
            (t.courages()[0], t.state[W[0]].halted, t.state.sky)
        })
    };
    assert_eq!(day(Happenstance::Inspired, &[], true), (3, false, Sky::Fair));
    assert_eq!(day(Happenstance::Dismayed, &[1], false), (1, false, Sky::Fair));
    assert_eq!(day(Happenstance::Stumble, &[], false), (2, true, Sky::Fair));
    assert_eq!(day(Happenstance::Stumble, &[], true), (2, false, Sky::Fair));
    assert_eq!(day(Happenstance::Blinded, &[6, 6], false), (2, false, Sky::Rain));
}

#[test]
fn a_forced_march_costs_a_verse_or_a_ward_for_six_or_ten_turns() {
    let cases: [(_, &[u8], _, _); 3] = [
        (None, &[], Status::Formed, 1),
        (Some(W[1]), &[4], Status::Late(6), 0),
        (Some(W[1]), &[5], Status::Late(10), 0),
    ];
    for (late, cards, status, verses) in cases {
        let setup = with(|s| {
            s.add_ward(First, 2, 12);
            s.hosts[First].forced_march = Some(ForcedMarch::PlayersChoice);
        });
        at_table(setup, |t| {
            t.script.borrow_mut().late = late;
            t.stack(cards);
            t.pay_for_forced_march(First);
            assert_eq!((t.state[W[1]].status, t.state.verses[First]), (status, verses));
        });
    }
}

fn bushment(at: i32) -> Setup {
    with(|s| {
        s.lay(Terrain::Hollow, 14, 32);
        (s.ward(First).station, s.ward(First).bushment) = (Station::Reserve, Some(Spot { lane: 1, at }));
    })
}

#[test]
fn a_bushment_is_free_in_its_own_third_and_needs_a_card_and_a_green_enemy_in_the_middle() {
    let cases: [(_, _, &[u8], _); 4] = [
        (16, Experience::OldSoldier, &[], 16),
        (17, Experience::OldSoldier, &[], 12),
        (17, Experience::Practiced, &[3], 17),
        (17, Experience::Practiced, &[4], 12),
    ];
    for (at, experience, cards, y) in cases {
        let mut setup = bushment(at);
        setup.lord(Second).experience = experience;
        at_table(setup, |t| {
            t.stack(cards);
            t.set_bushment(W[0]);
            assert_eq!((t.y(W[0]), t.view(Second).enemies().is_empty()), (y, y == at));
        });
    }
    assert_eq!(bushment(13).faults(), ["a bushment must be hidden"]);
    assert_eq!(bushment(33).faults(), ["at cannot be 33"]);
}

#[test]
fn a_bushment_sprung_within_twelve_inches_forces_a_faltering_check() {
    for (y, cards) in [(28, &[6][..]), (29, &[])] {
        at_table(bushment(16), |t| {
            t.set_bushment(W[0]);
            t.place(W[1], y);
            t.act(W[0], Action::Spring, cards);
            assert_eq!((t.state[W[0]].status, t.tally.cards as usize), (Status::Formed, cards.len()));
        });
    }
}

#[test]
fn a_wary_eye_reveals_a_bushment_on_eight() {
    for (card, status) in [(3, Status::Hidden), (4, Status::Formed)] {
        at_table(bushment(16), |t| {
            t.set_bushment(W[0]);
            t.grant(W[1], Stratagem::WaryEye);
            t.act(W[1], Action::Play(Stratagem::WaryEye), &[4, card]);
            assert_eq!(t.state[W[0]].status, status);
        });
    }
}

#[test]
fn hosts_deploy_twenty_four_inches_apart_and_precedence_goes_by_rank() {
    let setup = with(|s| {
        s.ward(First).companies.push(bills());
        s.ward(First).companies[1].commander.as_mut().unwrap().rank = Rank::Peer;
        s.add_ward(First, 2, 12).companies[0].commander.as_mut().unwrap().rank = Rank::Heir;
        (s.depth, s.ward(First).at, s.ward(Second).at) = (60, None, None);
    });
    at_table(setup, |t| {
        assert_eq!((t.y(W[0]), t.y(W[2])), (18, 42));
        assert_eq!((t.state[W[0]].commander, t.scenario.host_commanders[First]), (C[1], C[2]));
    });
}

#[test]
fn companies_have_six_to_sixteen_bands_and_hosts_four_props() {
    let faults =
        [5, 6, 16, 17].map(|bands| with(|s| s.arm(First, &[(Troop::Billmen, bands)])).faults().len());
    assert_eq!(faults, [1, 0, 0, 1]);
    let with_props = |count: usize| {
        with(|s| {
            s.lord(First).prop = true;
            let prop = s.ward(First).companies[0].clone();
            s.add_ward(First, 2, 12).companies = vec![prop; count - 1];
        })
    };
    assert_eq!([4, 5].map(|count| with_props(count).faults().len()), [0, 1]);
}

#[test]
fn contingents_become_bands_and_an_unnamed_captain_is_uncommitted_practiced_three_and_three() {
    let contingents = vec![(Contingent::RidingRetinue, 1), (Contingent::Array, 2)];
    let scenario = Scenario::new(with(|s| {
        s.ward(First).companies[0] = CompanySetup { contingents, ..CompanySetup::default() }
    }))
    .unwrap();
    let Commander { commitment, experience, forwardness, puissance, .. } = *scenario.commander(C[0]);
    assert_eq!(
        (commitment, experience, forwardness, puissance),
        (Commitment::Uncommitted, Experience::Practiced, 3, 3)
    );
    assert_eq!(scenario.bands(C[0]).len(), 7);
}

#[test]
fn a_player_cannot_see_the_enemys_courage_or_counters() {
    at_table(plain(), |t| {
        let view = t.view(First);
        assert_eq!([C[0], C[1]].map(|it| view.courage(it)), [Some((4, 4)), None]);
        assert_eq!([W[0], W[1]].map(|it| view.counters(it, Counter::Flight)), [Some(2), None]);
    });
}
