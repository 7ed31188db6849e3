//! Standings, and redrawing what is assumed.

use std::collections::HashSet;

use vaward_engine::men_of_iron::Kind;
use vaward_scenarios::men_of_iron::compile;
use vaward_scenarios::{Dimension, Document, Faults, Scalar, Space, Standing, bundled_ids};

use crate::ford::{assert_fault, ford, strings};
use crate::warnings::assert_warning;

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

/// A copy of Barnet with one edit, with the checksums or, as 0.1.0 wrote it, without.
fn edited_copy(checksums: bool, ours: &str, typed: &str) -> Result<Document, Faults> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in Document::load("barnet", &[], &[]).unwrap().copy().unwrap() {
        let line = |line: &str| match line.split_once(", checksum") {
            Some((start, _)) if !checksums => format!("{start} }}\n"),
            _ => format!("{line}\n"),
        };
        let text: String = text.lines().map(line).collect();
        std::fs::write(folder.path().join(name), text.replace(ours, typed)).unwrap();
    }
    Document::load(folder.path().join("barnet.toml").to_str().unwrap(), &[], &[])
}

#[test]
fn a_value_typed_on_its_line_never_makes_ours_the_source() {
    const PATH: &str = "charts.shock.flank_drm";
    let on_its_line = |checksums| {
        edited_copy(checksums, "shock.flank_drm\" = { value = 2", "shock.flank_drm\" = { value = 3")
    };
    assert_fault(on_its_line(true), "is 2 in play, and not 3 as this line says");
    let old = on_its_line(false).unwrap();
    assert_eq!(old.standing(PATH), Standing::Assumed);
    assert_warning(old.warnings(), "is 2 in play, and not 3");
    for checksums in [true, false] {
        let in_its_place = edited_copy(checksums, "\nflank_drm = 2", "\nflank_drm = 3").unwrap();
        assert_eq!((in_its_place.standing(PATH), in_its_place.warnings().len()), (Standing::Source, 0));
    }
}

#[test]
fn a_draw_laid_over_the_tree_is_the_scenario_that_its_text_loads() {
    for id in ["first-st-albans", "dbr-mirror", "coat-of-steel-mirror"] {
        let base = Document::load(id, &[], &[]).unwrap();
        let base = base.vary(&base.with_required(&base.options()[0].id), &[]).unwrap();
        let drawn = base.with_settings(&base.assumed().draw(1, 0, &all_groups(&base))).unwrap();
        let loaded = Document::from_inputs(drawn.inputs()).unwrap();
        assert_ne!(drawn.parameters(), base.parameters(), "{id}");
        assert_eq!((drawn.parameters(), drawn.inputs()), (loaded.parameters(), loaded.inputs()), "{id}");
        assert_eq!(compile(&drawn).ok(), compile(&loaded).ok(), "{id}");
    }
}

#[test]
fn a_grid_holds_every_combination_with_the_last_value_changing_fastest() {
    let document = ford("");
    let dimension = |path, values: &[i64]| {
        Dimension::listed(&document, path, values.iter().copied().map(Scalar::Int).collect())
    };
    let space: Space = [dimension("a", &[1, 2]), dimension("b", &[5, 7, 9])].into_iter().flatten().collect();
    let points: Vec<String> = space.grid().map(|point| format!("{} {}", point[0], point[1])).collect();
    assert_eq!(points, ["a=1 b=5", "a=1 b=7", "a=1 b=9", "a=2 b=5", "a=2 b=7", "a=2 b=9"]);
}
