use super::*;

fn starting_courage(change: impl FnOnce(&mut Setup)) -> i32 {
    Scenario::new(with(change)).unwrap().courage(C[0])
}

fn raise(s: &mut Setup, bands: &[(Contingent, u8)]) {
    s.ward(First).companies[0].bands =
        bands.iter().map(|&(kind, count)| (kind, Troop::Billmen, count)).collect();
}

fn two_companies() -> Setup {
    with(|s| s.ward(First).companies.push(bills()))
}

#[test]
fn starting_courage_comes_from_commitment_contingents_and_character() {
    use Contingent::*;
    assert_eq!(starting_courage(|s| raise(s, &[(RidingRetinue, 4), (Array, 4)])), 4);
    assert_eq!(starting_courage(|s| raise(s, &[(RidingRetinue, 4), (Array, 2), (WellWishers, 3)])), 3);
    let unled_array = |s: &mut Setup| {
        raise(s, &[(Array, 8)]);
        s.ward(First).companies[0].commander = None;
    };
    assert_eq!(starting_courage(unled_array), 0);
    assert_eq!(starting_courage(|s| s.lord(First).experience = Experience::Audacious), 5);
    assert_eq!(starting_courage(|s| s.lord(First).dangers.insert(Danger::Timorous)), 3);
    let well_wisher = |rank| {
        starting_courage(|s| (s.lord(First).commitment, s.lord(First).rank) = (Commitment::WellWisher, rank))
    };
    assert_eq!([Rank::Peer, Rank::Lord].map(well_wisher), [4, 3]);
}

#[test]
fn a_courage_check_is_read_at_the_commanders_commitment() {
    for (commitment, last_failure) in
        [(Commitment::Committed, 22), (Commitment::WellWisher, 31), (Commitment::Uncommitted, 36)]
    {
        at_table(with(|s| s.lord(First).commitment = commitment), |t| {
            let before = t.courages()[0];
            t.stack(&[last_failure, if last_failure == 36 { 41 } else { last_failure + 1 }]);
            assert_eq!([t.courage_check(C[0], 0), t.courage_check(C[0], 0)], [false, true]);
            assert_eq!(t.courages()[0], before - 1);
        });
    }
}

#[test]
fn enmity_within_a_host_lowers_both_commanders_a_level() {
    let setup = with(|s| {
        s.feud();
        let percy = s.ward(Second).companies[0].clone();
        s.ward(First).companies.extend([percy, bills()]);
    });
    at_table(setup, |t| {
        let lowered = C.map(|company| t.commitment(company, 0) == Commitment::WellWisher);
        assert_eq!(lowered, [true, true, false, false]);
    });
}

#[test]
fn a_coded_card_applies_only_to_its_own_kind_of_draw() {
    for (card, commitment) in [
        (Happenstance::Inspired, Commitment::Committed),
        (Happenstance::Dismayed, Commitment::Uncommitted),
        (Happenstance::Fury, Commitment::WellWisher),
        (Happenstance::TrueAim, Commitment::WellWisher),
    ] {
        at_table(with(|s| s.lord(First).commitment = Commitment::WellWisher), |t| {
            t.stack(&[6]);
            t.put_on_top(card);
            t.courage_check(C[0], 0);
            assert!(t.saw(Event::CourageCheck { company: C[0], commitment, passed: true }), "{card:?}");
            t.clash([TIRED; 2]);
            t.stack(&[1, 1]);
            t.put_on_top(card);
            t.resolve_handstrokes();
            assert_eq!(t.blows().1[0], if card == Happenstance::Fury { 15 } else { 13 });
            t.stack(&[1]);
            t.put_on_top(card);
            let shift = t.draw_for(Some(deck::Code::Shooting)).1;
            assert_eq!(shift, i32::from(card == Happenstance::TrueAim));
        });
    }
}

#[test]
fn a_discouraged_company_breaks_on_a_failed_check_and_its_ward_may_falter() {
    for (card, courage) in [(6, 4), (16, 3)] {
        at_table(two_companies(), |t| {
            t.lose_courage(C[0], 9);
            assert!(t.state.is_formed(C[0]));
            t.stack(&[1, card]);
            t.courage_check(C[0], 0);
            assert_eq!((t.state.is_formed(C[0]), t.courages()[1]), (false, courage));
        });
    }
}

#[test]
fn a_ward_may_spend_courage_to_drive_on_which_breaks_the_discouraged() {
    at_table(two_companies(), |t| {
        t.script.borrow_mut().drives_on = true;
        (t.state[W[0]].tactic, t.state[C[1]].courage) = (RAPID, 0);
        t.stack(&[1, 6]);
        t.faltering_check(W[0], Trial::Archery);
        assert_eq!((t.state[W[0]].tactic, t.courages()[0], t.state.is_formed(C[1])), (RAPID, 3, false));
    });
}

#[test]
fn the_king_and_odds_of_three_to_two_each_add_a_verse() {
    for (king, bands, verses) in [(true, 11, [0, 1]), (false, 12, [0, 1]), (false, 11, [0, 0])] {
        let setup = with(|s| {
            s.hosts[First].has_king = king;
            s.arm(First, &[(Troop::Billmen, bands)]);
        });
        at_table(setup, |t| {
            t.first_verses();
            assert_eq!(t.state.verses.0, verses);
        });
    }
}

#[test]
fn lost_wards_and_props_add_verses_and_let_the_enemy_forget_one() {
    type Loss = fn(&mut Table);
    let losses: [(Loss, _); 4] = [
        (|t| t.break_ward(W[0]), Verse::WardBroken),
        (|t| t.withdraw(W[0]), Verse::WardWithdrawn),
        (|t| t.befall(C[0], Fate::Slain), Verse::PropLost),
        (|t| t.befall(C[0], Fate::Captive), Verse::PropLost),
    ];
    for ((loss, verse), card) in losses.into_iter().zip([3, 4, 3, 4]) {
        at_table(with(|s| s.lord(First).prop = true), |t| {
            t.state.verses[Second] = 1;
            t.stack(&[card]);
            loss(t);
            assert!(t.saw(Event::Verse { side: First, verse, verses: 1 }));
            assert_eq!(t.state.verses[Second], i32::from(card < 4));
        });
    }
}

#[test]
fn doubt_tests_every_ward_crisis_routs_the_failures_and_cast_down_withdraws() {
    let cases: [(_, &[u8], _, _); 5] = [
        (2, &[], Status::Formed, 4),
        (3, &[26], Status::Formed, 3),
        (4, &[6], Status::Formed, 4),
        (4, &[26], Status::Routed, 4),
        (6, &[], Status::Withdrawing, 4),
    ];
    for (verses, cards, status, courage) in cases {
        at_table(plain(), |t| {
            t.state.verses[First] = verses;
            t.stack(cards);
            t.assay();
            assert_eq!((t.state[W[0]].status, t.courages()[0]), (status, courage), "{verses} {cards:?}");
            assert_eq!(t.commitment(C[0], 0) == Commitment::WellWisher, verses >= 3);
        });
    }
}

#[test]
fn a_timorous_commander_may_withdraw_in_a_crisis() {
    let cases: [(&[u8], _); 2] = [(&[3], Status::Withdrawing), (&[4, 6], Status::Formed)];
    for (cards, status) in cases {
        at_table(with(|s| s.lord(First).dangers.insert(Danger::Timorous)), |t| {
            t.state.verses[First] = 4;
            t.stack(cards);
            t.assay();
            assert_eq!(t.state[W[0]].status, status);
        });
    }
}

#[test]
fn a_host_loses_when_every_ward_is_withdrawing_routed_or_off_the_table() {
    at_table(with(|s| _ = s.add_ward(First, 2, 12)), |t| {
        t.break_ward(W[0]);
        assert_eq!(t.outcome(), None);
        t.withdraw(W[1]);
        assert_eq!(t.outcome(), Some(Outcome { winner: Some(Second), ending: Ending::Withdrawal, turn: 1 }));
        (0..3).for_each(|_| t.activate(W[1]));
        assert_eq!((t.state[W[1]].status, t.outcome().unwrap().winner), (Status::Gone, Some(Second)));
        t.state[W[2]].status = Status::Gone;
        assert_eq!(t.outcome().unwrap().ending, Ending::MutualRuin);
    });
}
