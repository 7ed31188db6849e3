//! Amendments 1 and 4: the new troop types, and rear support.

use vaward_engine::dbr::{Amendment, Pace, Reason};

use super::drill::{Play, drill};

/// A file of Red elements, front first, that fights one enemy.
fn file_against(rules: &str, file: &[&str], enemy: &str) -> super::drill::Drill {
    let place = |(rank, troops): (usize, &&str)| {
        let (troops, flags) = troops.split_once(' ').unwrap_or((troops, ""));
        format!("{troops} 5,{} {flags}", 8 - rank)
    };
    let file: Vec<String> = file.iter().enumerate().map(place).collect();
    drill(rules, &file.iter().map(String::as_str).collect::<Vec<_>>(), &[&format!("{enemy} 5,9")])
}

fn fight(rules: &str, file: &[&str], enemy: &str) -> Play {
    file_against(rules, file, enemy).bound(&[3, 3])
}

fn support(rules: &str, file: &[&str]) -> i32 {
    fight(rules, file, "Bd(O)").score(0).support
}

#[test]
fn blades_e_are_fast_blades() {
    let play = fight("blades-e", &["Bd(E)"], "Bd(O)");
    assert_eq!(play.counts_as(0), "Bd(F)");
    assert_eq!(play.position().allowance(play.id(0), Pace::Tactical), 3);
    assert_eq!(
        file_against("blades-e", &["Bd(E)"], "Bd(O)").blue_first().bound(&[4, 3]).score(0).grading,
        -1
    );
}

#[test]
fn blades_e_destroy_lancers_that_score_less_in_the_blades_bound_only() {
    let battle = |rules, blades, enemy| file_against(rules, &[blades], enemy);
    let play = battle("blades-e", "Bd(E)", "Ln(O)").bound(&[4, 3]);
    assert_eq!((play.score(0).total(), play.score(1).total()), (7, 6));
    assert_eq!(play.lost(1), Some(Reason::BladesE));
    assert!(play.game.tally().fired.has(Amendment::BladesE));

    assert_eq!(battle("blades-e", "Bd(E)", "Ln(O)").bound(&[3, 3]).square(1), (5, 9), "equal scores");
    let recoils = [
        battle("blades-e", "Bd(E)", "Ln(O)").blue_first().bound(&[3, 4]),
        battle("blades-e", "Bd(E)", "Pi(O)").bound(&[4, 3]),
        battle("blades-e", "Bd(F)", "Ln(O)").bound(&[4, 3]),
        battle("", "Bd(E)", "Ln(O)").bound(&[4, 3]),
    ];
    assert_eq!(recoils.map(|play| play.square(1)), [(5, 10); 4]);
}

#[test]
fn warband_e_are_superior_against_lancers_sipahi_and_warband_and_otherwise_inferior() {
    for enemy in ["Ln(O)", "Si(O)", "Wb(O)", "Wb(E)"] {
        assert_eq!(fight("warband-e", &["Wb(E)"], enemy).counts_as(0), "Wb(S)", "{enemy}");
    }
    for enemy in ["Pi(O)", "LH(O)", "Cm(O)", "El(O)", "Pk(O)", "Bd(O)", "Bw(O)", "Sh(O)"] {
        assert_eq!(fight("warband-e", &["Wb(E)"], enemy).counts_as(0), "Wb(I)", "{enemy}");
    }
    let shot_at = drill("warband-e", &["Bw(O) 5,5"], &["Wb(E) 5,7"]).bound(&[6, 4]);
    assert_eq!((shot_at.counts_as(1).as_str(), shot_at.score(1).grading), ("Wb(I)", -1));
    assert_eq!(fight("", &["Wb(E)"], "Ln(O)").counts_as(0), "Wb(O)");
}

#[test]
fn warband_e_support_each_other_only_by_their_amendment() {
    let both = "warband-e warband-e-support";
    assert_eq!(support(both, &["Wb(E)", "Wb(E)"]), 1);
    assert_eq!(fight(both, &["Wb(E)", "Wb(E)"], "Ln(O)").score(0).support, 1);
    assert_eq!(support(both, &["Wb(E)", "Wb(E)", "Wb(E)"]), 1);
    assert_eq!([support(both, &["Wb(E)", "Wb(O)"]), support(both, &["Wb(O)", "Wb(E)"])], [0, 0]);
    assert_eq!(support("warband-e", &["Wb(E)", "Wb(E)"]), 0);
    assert_eq!(fight("warband-e", &["Wb(E)", "Wb(E)"], "Ln(O)").score(0).support, 0);
}

#[test]
fn pistols_shot_and_warband_of_the_listed_grades_add_one_for_one_rank() {
    for troops in ["Pi(S)", "Pi(O)", "Pi(I)", "Sh(O)", "Sh(I)", "Wb(S)", "Wb(O)"] {
        assert_eq!([1, 2, 3].map(|ranks| support("", &vec![troops; ranks])), [0, 1, 1], "{troops}");
    }
    for troops in ["Pi(F)", "Sh(S)", "Sh(F)", "Wb(I)", "Wb(F)", "Bd(O)", "Ln(O)"] {
        assert_eq!(support("", &[troops, troops]), 0, "{troops}");
    }
}

#[test]
fn bowmen_e_fight_as_pikes_except_against_lancers() {
    for (enemy, counts_as) in [("Bd(O)", "Pk(O)"), ("Si(O)", "Pk(O)"), ("Ln(O)", "Bw(S)")] {
        assert_eq!(fight("bowmen-e", &["Bw(E) rear_rank='S'"], enemy).counts_as(0), counts_as);
    }
    assert_eq!(fight("bowmen-e", &["Bw(E)"], "Ln(O)").counts_as(0), "Bw(O)");
    assert_eq!(fight("", &["Bw(E) rear_rank='S'"], "Bd(O)").counts_as(0), "Bw(S)");
    assert!(drill("bowmen-e", &["Bw(E) 5,5 rear_rank='I'"], &["Bd 5,9"]).faults().contains("rear_rank"));
}

#[test]
fn bowmen_e_move_as_pikes() {
    let allowance = |rules| {
        let play = drill(rules, &["Bw(E) 5,5"], &["Bd 5,19"]).set("charts.troops.pikes.move=100").start(&[]);
        play.position().allowance(play.id(0), Pace::Tactical)
    };
    assert_eq!([allowance("bowmen-e"), allowance("")], [1, 2]);
}

#[test]
fn bowmen_e_shoot_and_are_shot_at_as_their_rear_rank() {
    let play = drill("bowmen-e", &["Bw(E) 5,5 rear_rank='S'"], &["Bw(E) 5,8"]).bound(&[3, 3]);
    assert_eq!([play.counts_as(0), play.counts_as(1)], ["Bw(S)", "Bw(O)"]);
}

#[test]
fn bowmen_e_neither_shoot_nor_support_from_a_rear_rank() {
    let aid = |rules, front, rear| drill(rules, &[front, rear], &["Bd 5,8"]).bound(&[1, 6]).score(2).tactical;
    assert_eq!(aid("bowmen-e", "Bw(E) 5,5", "Bw(E) 5,4"), 0);
    assert_eq!(aid("bowmen-e", "Bw(E) 5,5", "Bw(O) 5,4"), -1);
    assert_eq!(aid("", "Bw(E) 5,5", "Bw(E) 5,4"), -1);
    let files = [["Bw(E)", "Bw(E)"], ["Pk(O)", "Bw(E)"], ["Bw(E)", "Pk(O)"]];
    assert_eq!(files.map(|file| support("bowmen-e", &file)), [0, 0, 1]);
}

#[test]
fn spearmen_are_supported_by_the_second_rank_only() {
    let ranks = |rules, troops| [1, 2, 3, 4, 5].map(|ranks| support(rules, &vec![troops; ranks]));
    assert_eq!(ranks("spearmen", "Pk(I) spearmen"), [0, 1, 1, 1, 1]);
    assert_eq!(ranks("spearmen", "Pk(I)"), [0, 1, 2, 3, 3]);
    assert_eq!(ranks("", "Pk(I) spearmen"), [0, 1, 2, 3, 3]);
}

#[test]
fn the_deep_ranks_of_spearmen_can_be_set_to_tell_on_the_enemy() {
    let on_enemy = |ranks: usize, factor| {
        let battle = file_against("spearmen", &vec!["Pk(I) spearmen"; ranks], "Bd(O)");
        battle
            .set(&format!("charts.amended.spearmen_deep_ranks={factor}"))
            .bound(&[3, 3])
            .score(ranks)
            .tactical
    };
    assert_eq!([2, 3, 4, 5].map(|ranks| on_enemy(ranks, -1)), [0, -1, -2, -2]);
    assert_eq!(fight("spearmen", &["Pk(I) spearmen"; 4], "Bd(O)").score(4).tactical, 0);
}
