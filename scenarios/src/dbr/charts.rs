//! The factors, distances and dismounting table.

use vaward_engine::dbr::{
    Charts, Exchange, Grade, GradeChart, Kind, Kinds, Support, TroopChart, Troops, Weapon,
};

use crate::Field;

pub(super) const WEAPONS: [(&str, Weapon); 3] =
    [("bow", Weapon::Bow), ("crossbow", Weapon::Crossbow), ("firearm", Weapon::Firearm)];

pub(super) fn read(charts: &Field) -> Charts {
    let [pips, factors, breaks, amended, dismounting, allies] =
        ["pips", "factors", "breaks", "amended", "dismounting", "allies"].map(|key| charts.get(key));
    let (types, grades) = (charts.get("troops"), charts.get("grades"));
    Charts {
        square: charts.get("square").int(25..=400),
        troops: Kind::NAMES.map(|(_, id, _)| troop_chart(&types.get(id))),
        grades: ["superior", "ordinary", "inferior", "fast"].map(|id| {
            let grade = grades.get(id);
            GradeChart {
                outscored: factor(&grade.get("outscored")),
                outscored_in_enemy_bound: factor(&grade.get("outscored_in_enemy_bound")),
                extra_move: paces(&grade.get("extra_move")),
            }
        }),
        order_pips: pips.get("order").int(1..=6),
        lost_general_pips: pips.get("lost_general").int(0..=6),
        group_width: pips.get("group_width").int(1..=32),
        march_distance: paces(&charts.get("march_distance")),
        general: factor(&factors.get("general")),
        overlap: factor(&factors.get("overlap")),
        fortification: factor(&factors.get("fortification")),
        demoralised: factor(&factors.get("demoralised")),
        shooting_aid: factor(&factors.get("shooting_aid")),
        most_aids: factors.get("most_aids").int(0..=9),
        command_breaks: breaks.get("command").int(1..=100),
        army_breaks: breaks.get("army").int(1..=100),
        unamended_blades: grade(&amended.get("blades_without")),
        unamended_warband: grade(&amended.get("warband_without")),
        warband_superior_against: kinds(&amended.get("warband_superior_against")),
        bowmen_pike_grade: grade(&amended.get("bowmen_pike_grade")),
        spearmen_deep_ranks: factor(&amended.get("spearmen_deep_ranks")),
        exchanges: dismounting.get("exchanges").items().iter().map(exchange).collect(),
        dismount_within: paces(&dismounting.get("within")),
        unreliable_on: allies.get("unreliable_on").int(1..=6),
        commits_on: allies.get("commits_on").int(1..=6),
        unreliable_within: paces(&allies.get("within")),
    }
}

fn troop_chart(chart: &Field) -> TroopChart {
    let support = chart.get("support").given().map(|support| Support {
        ranks: support.get("ranks").int(0..=9),
        factor: factor(&support.get("factor")),
        grades: support.get("grades").items().iter().map(grade).collect(),
    });
    let flag = |key| chart.get(key).given().is_some_and(|flag| flag.flag());
    TroopChart {
        against_foot: factor(&chart.get("against_foot")),
        against_mounted: factor(&chart.get("against_mounted")),
        difficult: factor(&chart.get("difficult")),
        tactical: paces(&chart.get("move")),
        march: paces(&chart.get("march")),
        range: chart.get("range").given().map_or(0, |range| paces(&range)),
        support: support.unwrap_or_default(),
        destroyed_by: kinds(&chart.get("destroyed_by")),
        flees_from: kinds(&chart.get("flees_from")),
        follows_up: flag("follows_up"),
        dismounts_in_pairs: flag("dismounts_in_pairs"),
    }
}

fn exchange(row: &Field) -> Exchange {
    row.get("id").optional_text();
    let field = row.get("becomes");
    let (faults, becomes) = (row.faults_so_far(), troops(&field));
    let foot = !becomes.kind.is_mounted() && !becomes.kind.is_train();
    if (!foot || becomes.grade == Grade::Extraordinary) && row.faults_so_far() == faults {
        field.fault(
            format!("the table cannot give {becomes}"),
            "write foot graded S, O, I or F, such as Bd(O)",
        );
    }
    Exchange {
        kinds: kinds(&row.get("types")),
        grades: row.get("grades").items().iter().map(grade).collect(),
        weapons: row.get("weapons").items().iter().map(|weapon| weapon.choice(&WEAPONS)).collect(),
        regular: row.get("regular").given().map(|regular| regular.flag()),
        becomes,
    }
}

fn factor(field: &Field) -> i8 {
    field.int(-9..=9)
}

fn paces(field: &Field) -> u16 {
    field.int(0..=3000)
}

/// Any grade but Extraordinary.
fn grade(field: &Field) -> Grade {
    field.choice(&Grade::NAMES.map(|(grade, letter)| (letter, grade))[..4])
}

fn kinds(field: &Field) -> Kinds {
    let choices = Kind::NAMES.map(|(kind, id, _)| (id, kind));
    field.items().iter().map(|kind| kind.choice(&choices)).collect()
}

/// Troops as an army list writes them: `Bd(E)`, `blades (E)`, or `Bd` for Ordinary.
pub(super) fn troops(field: &Field) -> Troops {
    let text = field.try_text("a type and grade in quotes, such as \"Bd(O)\"");
    let troops = text.and_then(|text| {
        let (name, letter) = match text.split_once('(') {
            Some((name, rest)) => (name, rest.trim_end().strip_suffix(')')?),
            None => (text, "O"),
        };
        let is = |word: &str, written: &str| word.eq_ignore_ascii_case(written.trim());
        let kind = Kind::NAMES.iter().find(|(_, id, code)| is(id, name) || is(code, name))?.0;
        Some(Troops::new(kind, Grade::NAMES.iter().find(|(_, grade)| is(grade, letter))?.0))
    });
    if let (Some(text), None) = (text, troops) {
        let codes = Kind::NAMES.map(|(_, _, code)| code).join(", ");
        let help = format!(
            "write a type and a grade, as in Bd(O): the types are {codes}, and the grades S, O, I, F, E"
        );
        field.fault(format!("`{text}` is not a troop type and grade"), help);
    }
    troops.unwrap_or(Troops::new(Kind::Blades, Grade::Ordinary))
}
