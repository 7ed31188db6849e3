use super::super::cup::Chit;
use super::*;

fn afflicted(danger: Danger) -> Setup {
    with(|s| s.lord(First).dangers.insert(danger))
}

/// The Action, Lethargy and Treachery chits of the first ward, and the Choice chits.
fn chits(t: &mut Table) -> [usize; 4] {
    t.fill_cup();
    let kinds = [Chit::Action(W[0]), Chit::Lethargy(W[0]), Chit::Treachery(W[0]), Chit::Choice(First)];
    kinds.map(|kind| t.cup.iter().filter(|&&chit| chit == kind).count())
}

fn draw_in_order(t: &mut Table, chits: &[Chit]) {
    t.cup.clear();
    t.cup.extend(chits.iter().rev());
    t.empty_cup();
}

#[test]
fn the_cup_holds_each_commanders_chits() {
    assert_eq!(at_table(plain(), chits), [1, 0, 0, 0]);
    assert_eq!(at_table(afflicted(Danger::Lethargic), chits), [1, 2, 0, 0]);
    assert_eq!(at_table(afflicted(Danger::Treacherous), chits), [1, 2, 1, 0]);
    assert_eq!(at_table(with(|s| s.lord(First).experience = Experience::Audacious), chits), [1, 0, 0, 1]);
    at_table(plain(), |t| {
        (t.state[W[0]].status, t.state.turn) = (Status::Late(6), 6);
        assert_eq!(chits(t), [0; 4]);
        t.state.turn = 7;
        assert_eq!(chits(t), [1, 1, 0, 0]);
    });
}

#[test]
fn the_first_of_a_wards_chits_settles_its_turn() {
    let [action, lethargy, treachery] =
        [Chit::Action, Chit::Lethargy, Chit::Treachery].map(|chit| chit(W[0]));
    for (order, y, side) in [
        ([action, treachery, lethargy], 16, First),
        ([lethargy, action, treachery], 12, First),
        ([treachery, action, lethargy], 12, Second),
    ] {
        at_table(afflicted(Danger::Treacherous), |t| {
            t.script.borrow_mut().action = Some(REGULAR);
            draw_in_order(t, &order);
            assert_eq!((t.y(W[0]), t.state[W[0]].side), (y, side));
            assert_eq!((t.state.verses[First], chits(t)[2]), if side == Second { (1, 0) } else { (0, 1) });
        });
    }
}

#[test]
fn the_treachery_chit_leaves_once_the_ward_has_shot_or_fought_unless_the_charts_keep_it() {
    type Deed = fn(&mut Table);
    let fight: Deed = |t| {
        t.clash([TIRED; 2]);
        t.round(&[1, 1]);
    };
    let gunfire: Deed = |t| {
        t.stack(&[1]);
        t.fire_guns();
    };
    let deeds: [(Deed, _); 4] = [
        (|t| t.act(W[0], FLIGHT, &[1]), [1, 0]),
        (fight, [1, 0]),
        (gunfire, [1, 1]),
        (|t| draw_in_order(t, &[Chit::Treachery(W[0])]), [0, 0]),
    ];
    for (deed, expected) in deeds {
        let left = [0, 1].map(|leaves| {
            let mut setup = afflicted(Danger::Treacherous);
            setup.charts.cup.treachery_leaves = leaves;
            setup.ward(First).guns = vec![(Gun::FieldGun, 1)];
            setup.ward(First).companies[0].bands.push((Contingent::Array, Troop::LevyArchers, 1));
            at_table(setup, |t| {
                t.place(W[1], 24);
                deed(t);
                chits(t)[2]
            })
        });
        assert_eq!(left, expected);
    }
}

#[test]
fn a_ward_in_contact_does_not_change_sides() {
    at_table(afflicted(Danger::Treacherous), |t| {
        t.clash([TIRED; 2]);
        draw_in_order(t, &[Chit::Treachery(W[0])]);
        assert_eq!(t.state[W[0]].side, First);
    });
}

#[test]
fn lethargy_ends_an_approach() {
    at_table(afflicted(Danger::Lethargic), |t| {
        t.act(W[0], RAPID, &[]);
        draw_in_order(t, &[Chit::Lethargy(W[0]), Chit::Action(W[0])]);
        assert_eq!((t.y(W[0]), t.offers(W[0], QUICK)), (18, false));
    });
}

#[test]
fn lethargy_delays_a_late_ward_further() {
    at_table(plain(), |t| {
        t.state[W[0]].status = Status::Late(0);
        draw_in_order(t, &[Chit::Lethargy(W[0]), Chit::Action(W[0])]);
        assert_eq!(t.state[W[0]].status, Status::Late(0));
        draw_in_order(t, &[Chit::Action(W[0]), Chit::Lethargy(W[0])]);
        assert_eq!(t.state[W[0]].status, Status::Formed);
    });
}

#[test]
fn the_choice_chit_brings_one_activation_forward() {
    at_table(plain(), |t| {
        t.script.borrow_mut().action = Some(REGULAR);
        draw_in_order(t, &[Chit::Choice(First), Chit::Action(W[1]), Chit::Action(W[0])]);
        assert_eq!((t.tally.first_mover, t.y(W[0])), (Some(First), 16));
    });
}

#[test]
fn a_turn_runs_through_happenstance_routers_wards_guns_handstrokes_and_the_assay() {
    let setup = with(|s| {
        s.add_ward(First, 2, 12).guns = vec![(Gun::FieldGun, 1)];
        s.add_ward(Second, 2, 12).companies.push(bills());
    });
    at_table(setup, |t| {
        t.place(W[0], 36);
        t.stack(&[6]);
        t.break_company(CompanyId(4));
        t.state.verses[First] = 3;
        t.script.borrow_mut().events.clear();
        t.stack(&[1, 1, 1, 1, 6, 6]);
        t.put_on_top(Happenstance::Inspired);
        t.play_turn();
        let mut phases: Vec<u8> = t
            .script
            .borrow()
            .events
            .iter()
            .filter_map(|event| match event {
                Event::DayOfBattle { .. } => Some(1),
                Event::Acted { .. } => Some(2),
                Event::Shot { .. } => Some(3),
                Event::Handstrokes { .. } => Some(4),
                Event::Assayed { .. } => Some(5),
                _ => None,
            })
            .collect();
        phases.dedup();
        assert_eq!((phases, t.state[CompanyId(4)].flight.unwrap().begun), (vec![1, 2, 3, 4, 5], true));
    });
}

#[test]
fn grim_advance_has_its_six_counters_and_incompetence_loses_one() {
    at_table(plain(), |t| {
        t.plan(W[0]);
        assert_eq!(t.state[W[0]].counters, [1, 2, 2, 0, 1, 0]);
    });
    at_table(afflicted(Danger::Incompetence), |t| {
        t.plan(W[0]);
        assert_eq!(t.state[W[0]].counters.iter().sum::<u8>(), 5);
    });
}

#[test]
fn experience_gives_stratagems_and_only_an_old_soldier_may_draw_the_enemy() {
    for (&experience, allowed) in Experience::ALL.iter().zip(0..) {
        let setup = with(|s| (s.lord(First).experience, s.ward(First).stratagems) = (experience, None));
        let mut fixed = setup.clone();
        fixed.ward(First).order = Some(Order::DrawEnemy);
        assert_eq!(fixed.faults().is_empty(), experience == Experience::OldSoldier);
        at_table(setup, |t| {
            t.plan(W[0]);
            assert_eq!(t.state[W[0]].stratagems.len(), allowed);
            assert_eq!(
                t.script.borrow().orders_offered.has(Order::DrawEnemy),
                experience == Experience::OldSoldier
            );
        });
    }
}

#[test]
fn a_ward_without_counters_still_has_piecemeal_approaches_and_tired_attacks() {
    at_table(plain(), |t| {
        t.state[W[0]].counters = [0; 6];
        let offered = [REGULAR, RAPID, STEADY, Action::Brace, PIECEMEAL, TIRED].map(|it| t.offers(W[0], it));
        assert_eq!(offered, [false, false, false, false, true, true]);
    });
}

#[test]
fn advice_adds_any_counter_and_energy_regains_a_spent_approach_or_attack_once() {
    at_table(plain(), |t| {
        let energetic = |counter| Action::Gain(Stratagem::Energetic, counter);
        [Stratagem::CaptainsAdvice, Stratagem::Energetic].into_iter().for_each(|it| t.grant(W[0], it));
        t.state[W[0]].spent.insert(Counter::Sheaf);
        t.act(W[0], RAPID, &[]);
        assert!(
            !t.offers(W[0], energetic(Counter::Sheaf)) && !t.offers(W[0], energetic(Counter::QuickAttack))
        );
        t.act(W[0], energetic(Counter::RapidApproach), &[]);
        t.act(W[0], Action::Gain(Stratagem::CaptainsAdvice, Counter::Flight), &[]);
        assert_eq!((t.state[W[0]].counters, t.state[W[0]].stratagems.len()), ([3, 2, 2, 2, 2, 2], 0));
    });
}

#[test]
fn an_inspiring_commander_restores_courage() {
    at_table(with(|s| s.ward(First).companies.push(bills())), |t| {
        t.grant(W[0], Stratagem::Inspiring);
        t.state[C[0]].courage = 1;
        t.act(W[0], Action::Play(Stratagem::Inspiring), &[]);
        assert_eq!(t.courages()[..2], [2, 4]);
    });
}

#[test]
fn a_confused_commander_needs_a_four_to_change_his_orders() {
    at_table(afflicted(Danger::Confusion), |t| {
        t.act(W[0], REGULAR, &[3]);
        assert_eq!(t.y(W[0]), 12);
        t.act(W[0], REGULAR, &[4]);
        t.act(W[0], REGULAR, &[]);
        t.act(W[0], Action::Hold, &[1]);
        assert_eq!(t.y(W[0]), 24);
    });
}

#[test]
fn a_feint_or_galling_archery_may_goad_an_impetuous_commander_into_a_rush() {
    for (card, rushes) in [(3, true), (4, false)] {
        at_table(afflicted(Danger::Impetuous), |t| {
            t.place(W[1], 30);
            t.grant(W[1], Stratagem::Feint);
            t.act(W[1], Action::Play(Stratagem::Feint), &[card]);
            assert_eq!(
                [Action::Hold, REGULAR, PIECEMEAL].map(|it| t.offers(W[0], it)),
                [!rushes, !rushes, true]
            );
        });
        at_table(afflicted(Danger::Impetuous), |t| {
            t.stack(&[6, card]);
            t.after_volley(W[0], Effect::Galling);
            assert_eq!(t.state[W[0]].rushing, rushes);
        });
    }
}
