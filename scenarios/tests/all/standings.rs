//! Standings, and redrawing what is assumed.

use std::collections::HashSet;

use vaward_engine::men_of_iron::Kind;
use vaward_scenarios::men_of_iron::compile;
use vaward_scenarios::{Document, Scalar, Standing, bundled_ids};

use crate::ford::{ford, strings};

fn all_groups(document: &Document) -> Vec<String> {
    document.groups().into_iter().map(|group| group.name).collect()
}

#[test]
fn every_assumed_number_in_the_charts_has_a_range() {
    for (charts, groups) in
        [("blood-and-roses", 20), ("men-of-iron", 20), ("blood-and-roses-2", 21), ("men-of-iron-2", 21)]
    {
        let document = ford("").vary(&[], &[format!("charts={charts}")]).unwrap();
        let numbers = document.parameters().iter().filter(|it| matches!(it.value, Scalar::Int(_)));
        let bare: Vec<_> =
            numbers.filter(|it| it.standing >= Standing::Partial && it.range.is_none()).collect();
        assert!(bare.is_empty(), "{bare:?}");
        assert_eq!(document.groups().len(), groups);
    }
}

#[test]
fn a_value_laid_over_another_is_the_users_own() {
    let flank =
        |document: Document| document.parameter("charts.shock.flank_drm").map(|it| (it.standing, it.range));
    assert_eq!(flank(ford("")), Some((Standing::Assumed, Some((1, 3)))));
    assert_eq!(
        flank(ford("").vary(&[], &strings(&["charts.shock.flank_drm=2"])).unwrap()),
        Some((Standing::Source, None))
    );
}

#[test]
fn a_redraw_keeps_the_charts_in_order_and_reaches_both_ends_of_a_range() {
    let (document, mut flanks) = (ford(""), HashSet::new());
    for draw in 0..25 {
        let sets = document.redraw(1, draw, &all_groups(&document));
        let charts = compile(&document.vary(&[], &sets).unwrap()).unwrap().setup.charts;
        let shock = &charts.shock;
        assert!([shock.flank_drm, shock.rear_drm, shock.two_aspects_drm].is_sorted());
        assert!(charts.fire.ranges.0.iter().all(|drms| drms.iter().rev().is_sorted()));
        assert!(charts.units.0.iter().all(|unit| unit.defence.in_order <= unit.defence.disordered));
        assert!(shock.matrix.0.iter().all(|row| row[Kind::Infantry] <= row[Kind::Levy]));
        assert_eq!((charts.victory.king, charts.fire.ranges[Kind::Longbow][0]), (10, 1));
        flanks.insert(shock.flank_drm);
    }
    assert_eq!(flanks, HashSet::from([1, 2, 3]));
}

#[test]
fn a_group_draws_the_same_alone_among_others_and_in_a_variant() {
    let (base, group) = (ford(""), ["weapons-matrix"]);
    let alone = base.redraw(1, 5, &group);
    let mut among_others = base.redraw(1, 5, &all_groups(&base));
    among_others.retain(|set| set.starts_with("charts.shock.matrix."));
    assert_eq!(alone, among_others);
    assert_eq!(alone, base.vary(&strings(&["low-sun"]), &[]).unwrap().redraw(1, 5, &group));
    assert_ne!(alone, base.redraw(2, 5, &group));
}

#[test]
fn every_bundled_scenario_is_sound_under_each_option_and_under_a_redraw() {
    for id in bundled_ids() {
        let (document, warnings) = Document::validate(id, &[], &[]).unwrap();
        assert!(warnings.is_empty(), "{id}: {}", warnings[0]);
        let choices = document.options().iter().map(|option| document.with_required(&option.id));
        for (draw, options) in (0..).zip(choices.chain([Vec::new()])) {
            let variant = document.vary(&options, &[]).unwrap();
            variant.vary(&[], &variant.redraw(1, draw, &all_groups(&variant))).unwrap();
        }
    }
}
