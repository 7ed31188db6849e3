//! `[rules]`, modifiers, and which rule or option each of them counts toward.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::conditions::RollTests;
use vaward_engine::men_of_iron::setup::{
    Additions, Condition, MAX_RULES, Mechanism, ModifiedRoll, Modifier, Special, Subject, Watch,
};
use vaward_engine::men_of_iron::{Rules, Setup};

use super::charts::{DRM, RANGE};
use super::conditions;
use super::hex_list::Hexes;
use super::mechanisms::{Named, Terms};
use super::names;
use super::subjects::Subjects;
use crate::{Document, Field};

const MAX_MODIFIERS: usize = 64;
const ALWAYS: Mechanism = Mechanism::Watch(Watch::Always);

pub(super) fn read<'a>(
    document: &Document,
    root: &Field<'a>,
    hexes: &Hexes,
    setup: &mut Setup,
    additions: &mut Additions,
    conditions: &mut conditions::Reader<'a>,
    subjects: &mut Subjects<'a>,
) {
    let before = root.faults_so_far();
    let (mut entries, options) = (root.get("rules").by_id(), root.get("options").entries());
    let mut ids: Vec<String> = entries.iter().map(|entry| entry.0.to_owned()).collect();
    ids.extend(document.chosen().into_iter().filter(|id| entries.iter().all(|entry| entry.0 != id)));
    entries.truncate(MAX_RULES);
    let bit = |id: &str| ids.iter().take(MAX_RULES).position(|other| other == id).map_or(0, |at| 1 << at);
    let charts = additions.charts.clone();
    let terms = Terms { hexes, setup, charts: &charts };
    let mut found =
        Found { modifiers: Vec::new(), specials: Vec::new(), terms: &terms, additions, conditions, subjects };
    for (id, rule) in &entries {
        rule.get("about").optional_text();
        let by_options =
            document.applied().iter().filter(|option| option.rules.iter().any(|rule| rule == id));
        let rules = Rules(by_options.fold(bit(id), |rules, option| rules | bit(&option.id)));
        let (modifiers, before) = (rule.get("modifiers"), rule.faults_so_far());
        let named = match rule.get("mechanism").given() {
            Some(name) => Some(terms.mechanism(&name, rule)),
            None => modifiers.given().is_none().then_some(Named::Mechanism(ALWAYS)),
        };
        let mechanism = match named {
            Some(Named::Mechanism(mechanism)) => {
                found.conditions.rule_when(id, rule, Some(&mechanism), &terms);
                Some(mechanism)
            }
            Some(Named::ChangesSides) => {
                found.conditions.changes_sides(id, rule, rules, &terms);
                None
            }
            Some(Named::Unknown) => None,
            None => {
                found.conditions.rule_when(id, rule, None, &terms);
                None
            }
        };
        if let Some(mechanism) = mechanism {
            let watched = terms.own_terrain_watched(&mechanism, rule);
            found.additions.watched.extend(watched.map(|own| (found.specials.len(), own)));
            found.subjects.note(Subject::Special(found.specials.len()), rule, before);
            found.specials.push(Special { rules, mechanism });
        }
        found.modifiers(&modifiers, id, rules);
    }
    for (id, option) in &options {
        found.modifiers(&option.get("modifiers"), id, Rules(bit(id)));
    }
    let always = document.applied().iter().filter(|option| option.always);
    found.specials.extend(always.map(|option| Special { rules: Rules(bit(&option.id)), mechanism: ALWAYS }));
    found.subjects.incomplete |= root.faults_so_far() > before;
    (setup.modifiers, setup.specials, setup.rules) = (found.modifiers, found.specials, ids);
}

struct Found<'a, 'r> {
    modifiers: Vec<Modifier>,
    specials: Vec<Special>,
    terms: &'r Terms<'r>,
    additions: &'r mut Additions,
    conditions: &'r mut conditions::Reader<'a>,
    subjects: &'r mut Subjects<'a>,
}

impl<'a> Found<'a, '_> {
    fn modifiers(&mut self, list: &Field<'a>, id: &str, rules: Rules) {
        let rolls = [
            ("fire", ModifiedRoll::Fire),
            ("shock", ModifiedRoll::Shock),
            ("continuity", ModifiedRoll::Continuity),
        ];
        for field in list.items() {
            if self.modifiers.len() == MAX_MODIFIERS {
                return field
                    .fault(format!("at most {MAX_MODIFIERS} modifiers can be in force"), "remove some");
            }
            let modifier =
                self.subjects.read(Subject::Modifier(self.modifiers.len()), &field, |field| Modifier {
                    name: field.get("name").optional_text().unwrap_or(id).to_owned(),
                    roll: field.get("roll").choice(&rolls),
                    drm: field.get("drm").int(DRM),
                    when: field
                        .get("when")
                        .given()
                        .map(|when| condition(&when, self.terms))
                        .unwrap_or_default(),
                    rules,
                });
            if modifier.drm == 0 {
                field
                    .get("drm")
                    .warn("a DRM of 0 changes nothing", "give it a value, or remove the modifier");
            }
            if field.is_table() {
                let index = self.modifiers.len();
                self.conditions.modifier_while(index, &field, self.terms);
                let tests = field
                    .get("when")
                    .given()
                    .filter(Field::is_table)
                    .map(|when| roll_tests(&when, modifier.roll));
                self.additions
                    .roll_tests
                    .extend(tests.filter(|tests| *tests != RollTests::default()).map(|tests| (index, tests)));
            }
            self.modifiers.push(modifier);
        }
    }
}

fn roll_tests(when: &Field, roll: ModifiedRoll) -> RollTests {
    let given = |key: &str| {
        let field = when.get(key).given()?;
        if roll == ModifiedRoll::Continuity {
            field.key_fault(
                format!("a continuity roll has no `{key}` to test"),
                "keep only `side` and `battle`".to_owned(),
            );
        } else if roll == ModifiedRoll::Fire && key == "charge" {
            field.key_fault(
                "a shot is never a Charge".to_owned(),
                "remove `charge`, or make the roll \"shock\"".to_owned(),
            );
        }
        Some(field)
    };
    let flag = |key| given(key).map(|field| field.flag());
    let aspects = given("aspect").map(|list| {
        let words = [("front", Aspect::Front), ("flank", Aspect::Flank), ("rear", Aspect::Rear)];
        let aspects: Vec<Aspect> = list.one_or_more().iter().map(|aspect| aspect.choice(&words)).collect();
        if aspects.is_empty() {
            list.fault("this list has no aspects", "name at least one of front, flank and rear");
        }
        aspects
    });
    RollTests {
        aspects,
        charge: flag("charge"),
        disordered: flag("disordered"),
        target_disordered: flag("target_disordered"),
    }
}

fn condition(when: &Field, terms: &Terms) -> Condition {
    let [side, target_side] =
        ["side", "target_side"].map(|key| when.get(key).given().map(|side| terms.side(&side)));
    if side.is_some() && side == target_side {
        when.get("target_side").fault("a side never attacks itself", "keep one of `side` and `target_side`");
    }
    let battle = |key| when.get(key).given().map(|battle| terms.battle(&battle));
    let hexes = |key| when.get(key).given().map(|list| terms.hexes.list(&list));
    let range = when.get("range").given().and_then(|range| {
        match range.one_or_more().iter().map(|end| end.int(RANGE)).collect::<Vec<_>>()[..] {
            [only] => return Some((only, only)),
            [least, greatest] => return Some((least, greatest)),
            _ => range.expected("the least and the greatest range, as in [2, 4]"),
        }
        None
    });
    Condition {
        side: side.or(target_side.map(|side| side.enemy())),
        battle: battle("battle"),
        kinds: names::kinds(&when.get("types"), terms.charts),
        from: hexes("from"),
        target_battle: battle("target_battle"),
        target_kinds: names::kinds(&when.get("target_types"), terms.charts),
        target_in: hexes("target_in"),
        target_beside: names::hexsides(&when.get("target_beside"), terms.charts),
        across: names::hexsides(&when.get("across"), terms.charts),
        range,
    }
}
