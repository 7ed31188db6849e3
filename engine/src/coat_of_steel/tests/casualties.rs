use super::*;

/// The bands left after a first round. The cards run: both sides' totals, the casualty draws, two for the
/// commander of each company that lost bands, and the loser's Courage check.
fn survivors(setup: Setup, tactics: [Action; 2], cards: &[u8]) -> Vec<i32> {
    at_table(setup, |t| {
        t.clash(tactics);
        t.round(cards);
        t.sizes()
    })
}

#[test]
fn stuck_in_costs_the_loser_light_casualties_and_the_winner_too_on_five() {
    assert_eq!(survivors(plain(), [TIRED; 2], &[64, 1, 5, 4, 1, 1, 6]), [8, 7]);
    assert_eq!(survivors(plain(), [TIRED; 2], &[64, 1, 6, 5, 1, 1, 1, 1, 1, 6]), [7, 6]);
}

#[test]
fn belaboured_is_heavy_against_light_with_a_worse_check_and_an_extra_card() {
    at_table(plain(), |t| {
        t.clash([TIRED; 2]);
        t.round(&[66, 1, 1, 1, 1, 1, 1, 1, 6]);
        assert_eq!((t.blows().2, t.sizes()), (Hazard::Belaboured, vec![7, 6]));
        assert!(t.saw(Event::CourageCheck {
            company: C[1],
            commitment: Commitment::WellWisher,
            passed: true
        }));
        t.round(&[2, 3, 1]);
        assert_eq!(t.blows().1[0], t.blows().0[0] + 5);
    });
}

#[test]
fn a_lead_of_ten_adds_a_casualty_and_a_strength_of_forty_doubles_them() {
    let struck_by = |quick| {
        let setup = with(|s| {
            s.arm(Second, &[(Troop::Billmen, 16)]);
            s.arm(First, &[(Troop::Spearmen, 8)]);
            s.charts.troops = charts(&[("troops.spearmen.melee.quick", quick)]).troops;
            s.charts.casualties.rout_losses = 9;
            s.charts.handstrokes.overlap = 0;
            s.charts.handstrokes.second_rank_percent = 25;
        });
        // The winner's strength is five times `quick`, and the loser's is 10.
        16 - survivors(setup, [QUICK, TIRED], &[64, 1, 1, 1, 1, 1, 6])[1]
    };
    assert_eq!([3, 4, 7, 8].map(struck_by), [1, 2, 2, 4]);
}

#[test]
fn stances_shift_the_casualty_draws() {
    for (winner, loser, draw, left) in [
        (Stance::ThrustHome, Stance::ThrustHome, 5, 6),
        (Stance::ThrustHome, Stance::ThrustHome, 4, 7),
        (Stance::ThrustHome, Stance::GatherToTheStandards, 6, 7),
        (Stance::DaggersDrawn, Stance::DaggersDrawn, 4, 6),
    ] {
        let setup = with(|s| s.charts = charts(&[("stances.thrust-home.hazard", 0)]));
        at_table(setup, |t| {
            t.clash([TIRED; 2]);
            t.round(&[1, 1]);
            t.stances(winner, loser);
            t.round(&[65, 1, draw, 1, 1, 1, 6]);
            assert_eq!(t.sizes()[1], left, "{winner:?} {loser:?} {draw}");
        });
    }
}

#[test]
fn the_band_in_contact_that_is_most_outmatched_falls_first() {
    let setup = with(|s| {
        s.arm(Second, &[(Troop::Spearmen, 3), (Troop::RetinueArchers, 1), (Troop::LevyArchers, 4)]);
    });
    at_table(setup, |t| {
        t.clash([TIRED; 2]);
        t.round(&[64, 1, 1, 1, 1, 1, 6]);
        assert!(t.saw(Event::BandLost { company: C[1], troop: Troop::RetinueArchers }));
    });
}

#[test]
fn companies_that_combine_share_casualties_in_proportion() {
    let setup = with(|s| {
        s.arm(First, &[(Troop::Kerns, 16)]);
        s.ward(First).companies.push(company(&[(Troop::Kerns, 8)]));
        s.arm(Second, &[(Troop::MenAtArms, 12)]);
    });
    at_table(setup, |t| {
        t.clash([TIRED; 2]);
        t.round(&[1, 1]);
        t.round(&[1, 66, 6, 1, 1, 1, 1, 1, 1, 1, 6, 6]);
        assert_eq!(t.sizes(), [14, 7, 11]);
    });
}

#[test]
fn four_bands_lost_or_three_left_is_a_rout_and_half_lost_is_all_courage() {
    let after = |size, losses: &[i32]| {
        at_table(with(|s| s.arm(Second, &[(Troop::Billmen, size)])), |t| {
            for &bands in losses {
                t.stack(&[1, 1]);
                t.lose_to_shot(C[1], bands, Volley::Flight);
            }
            t.state.is_formed(C[1]).then_some(t.courages()[1])
        })
    };
    assert_eq!([after(16, &[3]), after(16, &[4])], [Some(4), None]);
    assert_eq!([after(7, &[3]), after(6, &[3])], [Some(4), None]);
    assert_eq!([after(12, &[3, 2]), after(12, &[3, 3])], [Some(4), Some(0)]);
}

#[test]
fn commanders_risk_more_in_handstrokes_and_more_still_from_the_front() {
    for (stance, second_card, fate) in [
        (Stance::ThrustHome, 2, Fate::Unhurt),
        (Stance::ThrustHome, 3, Fate::Wounded),
        (Stance::ThrustHome, 4, Fate::Wounded),
        (Stance::ThrustHome, 5, Fate::Slain),
        (Stance::NotShrinkBack, 1, Fate::Unhurt),
        (Stance::NotShrinkBack, 2, Fate::Wounded),
    ] {
        at_table(plain(), |t| {
            t.clash([TIRED; 2]);
            t.stances(Stance::ThrustHome, stance);
            t.round(&[64, 1, 1, 1, 6, second_card, 6, 6][..if fate == Fate::Slain { 8 } else { 7 }]);
            assert_eq!(t.state[C[1]].fate, fate);
        });
    }
}

#[test]
fn leading_from_the_front_kills_on_eleven_or_by_the_other_reading_on_eight() {
    for (killed, second_card, fate) in
        [(None, 4, Fate::Wounded), (None, 5, Fate::Slain), (Some(8), 2, Fate::Slain)]
    {
        let mut setup = plain();
        let leading = &mut setup.charts.commanders.leading;
        leading.killed = killed.unwrap_or(leading.killed);
        at_table(setup, |t| {
            t.clash([TIRED; 2]);
            t.stances(Stance::ThrustHome, Stance::NotShrinkBack);
            t.round(&[64, 1, 1, 1, 6, second_card, 6, 6][..if fate == Fate::Slain { 8 } else { 7 }]);
            assert_eq!(t.state[C[1]].fate, fate);
        });
    }
}

#[test]
fn a_stout_ensign_takes_one_blow_and_two_wounds_kill() {
    at_table(plain(), |t| {
        t.grant(W[0], Stratagem::StoutEnsign);
        let risk = &t.charts.commanders.handstrokes;
        let cases: [(&[u8], _); 3] =
            [(&[6, 6], Fate::Unhurt), (&[6, 3], Fate::Wounded), (&[6, 3, 6], Fate::Slain)];
        for (cards, fate) in cases {
            t.stack(cards);
            t.risk_commander(C[0], risk);
            assert_eq!(t.state[C[0]].fate, fate);
        }
    });
}

#[test]
fn a_commanders_death_costs_his_company_a_level_and_makes_his_ward_falter() {
    let cases: [(_, &[u8], _); 4] = [
        (C[1], &[6, 6], [4, 3]),
        (C[0], &[6, 6, 6], [3, 4]),
        (C[0], &[6, 6, 16], [2, 3]),
        (C[0], &[6, 6, 1], [1, 2]),
    ];
    for (company, cards, courages) in cases {
        at_table(with(|s| s.ward(First).companies.push(bills())), |t| {
            t.stack(cards);
            let risk = &t.charts.commanders.handstrokes;
            t.risk_commander(company, risk);
            assert_eq!(t.courages()[..2], courages);
            assert_ne!(t.state[W[0]].commander, company);
            assert_eq!(t.commitment(company, 0), Commitment::Uncommitted);
        });
    }
}
