use vaward_analysis::compare::{Comparison, Variant};
use vaward_analysis::stats::format::{counted, percent, points};
use vaward_analysis::summary::Summary;
use vaward_analysis::time::in_words;
use vaward_requests::question::Compare;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, LuckFlag, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs, span};
use crate::table::table;

/// Find what an option, or any other change, does to the win rate
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("design").required(true))]
#[command(after_help = "\
Examples:
  vaward compare first-st-albans --variant tonman-embankment
  vaward compare first-st-albans --each-option --side york
  vaward compare barnet --variant no-fog+sides.york.flight_level=40 --variant my-barnet.toml
  vaward compare agincourt --factorial french-disorder,french-combat-results")]
pub struct Args {
    /// Options, PATH=VALUE settings or another scenario file, joined by +; may be repeated
    #[arg(long = "variant", value_name = "A[+B]", group = "design")]
    variants: Vec<String>,

    /// Try each of the scenario's options, with any that it requires
    #[arg(long, group = "design")]
    each_option: bool,

    /// Try every combination of these variants, and give their interactions
    #[arg(long, value_name = "A,B,…", group = "design")]
    factorial: Option<String>,

    /// An effect that is surely smaller than this many percentage points is negligible
    #[arg(long, value_name = "POINTS", default_value = "2")]
    margin: f64,

    /// The share of decided games wanted for a side, which decides the fairest variant
    #[arg(long, value_name = "SIDE=SHARE", default_value = "0.5")]
    target: String,

    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    luck: LuckFlag,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    side: SideFlag,
    #[command(flatten)]
    out: OutFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Compare::default();
    question.variants = args.variants;
    question.each_option = args.each_option;
    question.factorial = args.factorial;
    question.margin = args.margin;
    question.target = args.target;
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.adjust_luck = args.luck.adjust_luck;
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Comparison) -> String {
    paragraphs([
        variants(found),
        effects(found),
        contents(found),
        lines(found.luck_note().into_iter().chain([method(found)])),
    ])
}

fn variants(found: &Comparison) -> String {
    let subject = &found.subject;
    let run = |name: &str, run: &Summary| {
        let record = found.record(run);
        let share = if record.decided() > 0 { percent(record.share.rate) } else { "-".to_owned() };
        vec![name.to_owned(), in_words(run.means.minutes), share, percent(record.won.rate)]
    };
    let claim = |variant: &Variant| {
        let side = variant.favours.as_deref()?;
        let whom = if subject.side_names.contains_key(side) { subject.name_of(side) } else { "neither side" };
        Some(format!("{whom}{}", if variant.agrees == Some(false) { " (not borne out)" } else { "" }))
    };
    let row = |variant: &Variant| {
        let effect = [
            points(variant.best().delta),
            span(&variant.best()),
            variant.verdict.id().replace("never-fired", "never came into play"),
        ];
        run(&found.title(variant), &variant.run).into_iter().chain(effect).chain(claim(variant)).collect()
    };
    let mut header = vec!["Variant", "Time", "Of decided", "Of all", "Points", "Interval", "Verdict"];
    header.extend(
        found
            .variants
            .iter()
            .any(|variant| variant.favours.is_some())
            .then_some("The source says it favours"),
    );
    let rows = [run("As it stands", &found.base)].into_iter().chain(found.variants.iter().map(row));
    format!(
        "Games won by {}, and the change in the share of all games:\n{}",
        subject.name(),
        table(&header, rows)
    )
}

fn effects(found: &Comparison) -> String {
    if found.effects.is_empty() {
        return String::new();
    }
    let rows = found.effects.iter().map(|effect| {
        [
            found.effect_title(effect),
            points(effect.best().delta),
            span(&effect.best()),
            effect.verdict.id().to_owned(),
        ]
    });
    table(&["Averaged over the other factors", "Points", "Interval", "Verdict"], rows)
}

fn contents(found: &Comparison) -> String {
    let described = found.variants.iter().filter(|variant| !variant.about.is_empty());
    lines(described.map(|variant| format!("{} ({}): {}", found.title(variant), variant.name, variant.about)))
}

fn method(found: &Comparison) -> String {
    let intervals = match found.comparisons {
        1 => "the interval is at 95%".to_owned(),
        several => format!("the {several} intervals hold together at 95%"),
    };
    format!("Each played the same {}; {intervals}.", counted(found.base.games, "game"))
}
