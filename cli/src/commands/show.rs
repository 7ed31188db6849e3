use std::path::PathBuf;

use vaward_requests::Answer;
use vaward_requests::question::Show;
use vaward_scenarios::{Document, Parameter, Scalar, Standing};

use crate::context::{Context, Exit, Result};
use crate::flags::ScenarioFlags;
use crate::table::table;

/// What does the set-up look like? What can I --set, and what is its standing?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  vaward show barnet\n  vaward show first-st-albans --option small-world --svg map.svg\n  vaward show barnet --keys | grep flight_level"
)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,

    /// Draw the map and the armies in this file; - prints the picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// List every value, with its path, its standing and any plausible range
    #[arg(long)]
    keys: bool,
}

/// The widest that a value is printed.
const WIDEST: usize = 44;

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Show::default();
    question.setup = args.scenario.into();
    question.svg = args.svg;
    let prints_svg = cx.take_dash("svg", &mut question.svg)?;
    cx.answer_as(question, |response| match &response.answer {
        Answer::Show(found) if prints_svg || args.keys => {
            super::note_warnings(response);
            if prints_svg { found.svg() } else { Ok(keys(&found.document)) }
        }
        _ => super::text(response),
    })
}

fn keys(document: &Document) -> String {
    let row = |parameter: &Parameter| {
        let mut value = parameter.value.to_string();
        if let Some((cut, _)) = value.char_indices().nth(WIDEST) {
            value.replace_range(cut.., "…");
        }
        let standing = if parameter.default { "default" } else { parameter.standing.id() };
        [
            parameter.path.clone(),
            value,
            standing.to_owned(),
            parameter.plausible_values().unwrap_or_default(),
            parameter.group.clone().unwrap_or_default(),
        ]
    };
    table(&["path", "value", "standing", "range", "group"], document.parameters().iter().map(row))
}

pub fn text(document: &Document) -> String {
    let mut parts = Vec::from_iter(Some(document.about().to_owned()).filter(|about| !about.is_empty()));
    parts.extend(
        document
            .outline()
            .iter()
            .map(|section| format!("{}\n{}", section.heading, table(section.columns, &section.rows))),
    );
    let rules = document.parameters().iter().filter_map(|parameter| {
        let id = parameter.path.strip_prefix("rules.")?.strip_suffix(".about")?;
        let Scalar::Text(about) = &parameter.value else { return None };
        Some([id, about])
    });
    let chosen = document.chosen();
    let options = document.options().iter().map(|option| {
        let favours =
            option.favours.as_ref().map(|side| format!(" Said to favour: {side}.")).unwrap_or_default();
        [
            format!("{}{}", option.id, if chosen.contains(&option.id) { " (on)" } else { "" }),
            format!("{}{favours}", option.about),
        ]
    });
    for (heading, rows) in [
        ("Special rules", table(&[], rules)),
        ("Options", table(&[], options)),
        (
            "The source says",
            table(
                &[],
                document
                    .claims()
                    .balance
                    .as_deref()
                    .into_iter()
                    .chain(document.claims().caveat())
                    .map(|claim| [claim]),
            ),
        ),
        ("Credits", table(&[], document.credits().iter().map(|(key, credit)| [key, credit]))),
    ] {
        parts.extend((!rows.trim().is_empty()).then(|| format!("{heading}\n{rows}")));
    }
    let counts = Standing::ALL.into_iter().filter_map(|standing| {
        let count = document.parameters().iter().filter(|it| !it.default && it.standing == standing).count();
        (count > 0).then(|| format!("{count} {standing}"))
    });
    parts.push(format!("Values by standing: {}. --keys lists them.", counts.collect::<Vec<_>>().join(", ")));
    parts.iter().map(|part| part.trim_end()).collect::<Vec<_>>().join("\n\n")
}
