//! What a page says of the scenario itself: what it is, whose it is, and which parts of it are ours.

use indexmap::IndexSet;
use vaward_analysis::names::Names;
use vaward_analysis::stats::format::{count, counted, list};
use vaward_scenarios::{Document, Parameter, Standing};

use crate::format;
use crate::page::{Page, Section, Table};

const BOTS: &str = "The games were played by bots. People may play differently, and balance can change \
    with skill.";
const UNOFFICIAL: &str = "Vaward is unofficial, and not endorsed by any game's designer or publisher.";

/// The title, the facts under it and the credits.
pub(crate) fn introduce(page: &mut Page, document: &Document) {
    page.title = document.name().to_owned();
    page.facts.extend(
        [document.date(), document.place()].into_iter().filter(|it| !it.is_empty()).map(String::from),
    );
    let (names, options) = (Names::of_options(document), document.chosen());
    let changes = list(options.iter().map(|id| names.variant(id)).chain(document.sets().iter().cloned()));
    page.facts.extend((!changes.is_empty()).then(|| format!("With {changes}")));
    page.footer = footer([document]);
}

/// The credits of these scenarios, each once.
pub(crate) fn footer<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Vec<String> {
    let line = |document: &Document| {
        let credits =
            document.credits().iter().map(|(what, who)| format!("{}: {who}", format::heading(what)));
        credits.collect::<Vec<_>>().join(" · ")
    };
    let lines: IndexSet<_> = documents.into_iter().map(line).filter(|line| !line.is_empty()).collect();
    lines.into_iter().chain([UNOFFICIAL.to_owned()]).collect()
}

/// What the source says of the balance, if anything.
pub(crate) fn claim(section: &mut Section, document: &Document) {
    let claims = document.claims();
    let favours = || {
        let favours = claims.favours.as_ref()?;
        let side = document.sides().iter().find(|side| &side.id == favours);
        Some(side.map_or_else(|| "It is even.".to_owned(), |side| format!("It favours {}.", side.name)))
    };
    if let Some(claim) = claims.balance.clone().or_else(favours) {
        let caveat = claims.caveat().map(|caveat| format!(" {caveat}")).unwrap_or_default();
        section.text(format!("The source's verdict: {claim}{caveat}"));
    }
}

/// The opening position, if the scenario has a map.
pub(crate) fn set_up(section: &mut Section, document: &Document) {
    if let Ok(svg) = crate::map::draw_setup(document, true) {
        section.drawing("set-up", "The set-up", svg);
    }
}

/// What must be said beside any verdict.
pub(crate) fn caveat(reconstructed: bool) -> String {
    let model = " Part of the model is reconstructed, so this is not a measurement of the printed game.";
    format!("These are bots' games, not people's.{}", if reconstructed { model } else { "" })
}

/// The caveat under the verdict, and the section that it points to.
pub(crate) fn assumed(page: &mut Page, document: Option<&Document>) {
    let Some(document) = document else {
        page.section("What is assumed").text(BOTS).text(
            "This version cannot read the folder's scenario, so it cannot say which of its values are assumed.",
        );
        return;
    };
    let values: Vec<_> = document.parameters().iter().filter(|value| !value.default).collect();
    let ours = || values.iter().copied().filter(|value| value.standing != Standing::Source);
    page.caveat = Some(caveat(ours().next().is_some()));

    let section = page.section("What is assumed");
    section.text(BOTS);
    if ours().next().is_none() {
        section.text("Every value is from the published game, or is the scenario's author's own.");
        return;
    }
    section.text(format!(
        "Of the {} values of {} and its charts, {} are not stated by the published game or the scenario's author.",
        count(values.len() as u64),
        document.name(),
        count(ours().count() as u64)
    ));
    let rows = Standing::ALL.into_iter().rev().filter_map(|standing| {
        let of_it = || ours().filter(move |value| value.standing == standing);
        let topics: IndexSet<_> = of_it().map(topic).collect();
        let values = counted(of_it().count() as u64, "value");
        (!topics.is_empty()).then(|| format!("{}, {values}: {}.", meaning(standing), list(topics)))
    });
    section.list(rows).text("The command vaward show --keys lists every value with its standing.");
    let drawn = ours().filter_map(|value| {
        Some(vec![
            value.path.clone(),
            value.value.to_string(),
            value.plausible_values()?,
            value.standing.id().into(),
        ])
    });
    section.folded(
        "Every value that has a plausible range",
        Table::new(&["Key", "Value", "Range", "Standing"], drawn),
    );
}

/// One scenario's standings would not speak for the rest.
pub(crate) fn assumed_by_several(page: &mut Page) {
    page.caveat = Some(format!("{} Part of each model may be reconstructed.", caveat(false)));
    page.section("What is assumed").text(BOTS).text(
        "Each scenario has assumptions of its own. The command vaward show --keys lists a scenario's values \
         with their standings.",
    );
}

fn meaning(standing: Standing) -> &'static str {
    match standing {
        Standing::Source => "Source (stated in the published game)",
        Standing::Reported => "Reported (seen in players' accounts)",
        Standing::Calibrated => "Calibrated (changed after seeing results)",
        Standing::Partial => "Partial (partly fixed by the source)",
        Standing::Assumed => "Assumed (ours)",
    }
}

/// A value's group, or else the part of the file that it lies in.
fn topic(value: &Parameter) -> String {
    let keys: Vec<_> = value.path.split('.').collect();
    let topic = match (&value.group, &keys[..]) {
        (Some(group), _) => group.clone(),
        (None, ["sides" | "neutral", ..]) => "the armies' deployment".to_owned(),
        (None, ["charts", ..]) => "other chart values".to_owned(),
        (None, ["first"]) => "who moves first".to_owned(),
        (None, ["rules", rule, ..]) => format!("the {rule} rule"),
        (None, keys) => keys[0].to_owned(),
    };
    topic.replace(['-', '_'], " ")
}
