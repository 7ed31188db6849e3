//! Reads a check file.

use std::path::{Path, PathBuf};

use vaward_scenarios::{Fault, Field, is_bundled, read_file_with_warnings};

use super::{ANY_SHARE, Check, Gate, Measure};
use crate::time::{LONGEST_POSSIBLE, SHORTEST_LIKELY};
use crate::{Case, FORMAT, Result};

const USUAL_MAX_GAMES: i64 = 200_000;
const MAX_GAMES: i64 = 10_000_000;
const MAX_MINUTES: f64 = 100_000.0;
const NEVER_FAILS: &str = "this limit can never fail, since it allows anything from 0% to 100%";

impl Gate {
    /// Reports every fault in the file at once.
    pub fn read(path: &Path) -> Result<Gate> {
        Gate::read_in(Path::new(""), path)
    }

    /// The same for a lab that was given this directory.
    #[doc(hidden)]
    pub fn read_in(directory: &Path, path: &Path) -> Result<Gate> {
        let folder = path.parent().unwrap_or(path);
        let ((mut checks, baseline), warnings) = read_file_with_warnings(&directory.join(path), |root| {
            root.get("format").int_or(FORMAT..=FORMAT, FORMAT);
            let usual = Check { seed: 1, max_games: USUAL_MAX_GAMES as u64, ..Check::default() };
            let shared = with_play(root, usual);
            let listed = root.get("check");
            let checks: Vec<Check> =
                listed.one_or_more().iter().map(|field| check(field, &shared, directory, folder)).collect();
            if checks.is_empty() {
                listed.fault("there is no check in this file", "start each with a line [[check]]");
            }
            let baseline = root.get("baseline").optional_text().map(|name| folder.join(name));
            let baseline = baseline.unwrap_or_else(|| path.with_extension("baseline.json"));
            if let Some(unused) =
                root.get("baseline").given().filter(|_| checks.iter().all(|it| it.drifts.is_empty()))
            {
                unused.warn(
                    "the baseline is not read, since no check limits drift",
                    "give a check `drift = 0.05`",
                );
            }
            (checks, directory.join(baseline))
        })?;
        checks.iter_mut().for_each(|check| check.baseline.clone_from(&baseline));
        Ok(Gate { checks, warnings: warnings.iter().map(Fault::portable_sentence).collect() })
    }

    /// The checks of all these files as one gate, whose risk is shared among them.
    #[doc(hidden)]
    pub fn read_all(directory: &Path, paths: &[PathBuf]) -> Result<Gate> {
        let mut all = Gate { checks: Vec::new(), warnings: Vec::new() };
        for path in paths {
            let gate = Gate::read_in(directory, path)?;
            let file = (paths.len() > 1).then(|| path.to_string_lossy().replace('\\', "/"));
            all.checks.extend(gate.checks.into_iter().map(|check| Check { file: file.clone(), ..check }));
            all.warnings.extend(gate.warnings);
        }
        Ok(all)
    }
}

/// The keys that may stand at the top of the file, or in one check.
fn with_play(table: &Field, mut check: Check) -> Check {
    if let Some(seed) = table.get("seed").given() {
        // Results give seeds as text, and TOML's numbers stop short of the largest.
        let written = seed.is_text().then(|| seed.text().parse().ok()).flatten();
        check.seed = written.unwrap_or_else(|| seed.int(0..=i64::MAX) as u64);
    }
    if let Some(bot) = table.get("bot").given() {
        let seated = |(side, spec): &(&str, Field)| format!("{side}={}", spec.text());
        check.case.bots =
            if bot.is_table() { bot.entries().iter().map(seated).collect() } else { texts(&bot) };
    }
    check.max_games = table.get("max_games").int_or(1..=MAX_GAMES, check.max_games as i64) as u64;
    check
}

fn check(table: &Field, shared: &Check, directory: &Path, folder: &Path) -> Check {
    let faults = table.faults_so_far();
    let mut check = with_play(table, shared.clone());
    check.name = table.get("name").optional_text().filter(|name| !name.trim().is_empty()).map(str::to_owned);
    check.scenario = table.get("scenario").text().replace('\\', "/");
    let path = folder.join(&check.scenario);
    let is_id = is_bundled(&check.scenario)
        || !(directory.join(&path).exists() || check.scenario.contains(['.', '/']));
    let scenario = if is_id { check.scenario.clone() } else { path.to_string_lossy().into_owned() };
    check.case = Case {
        scenario,
        options: texts(&table.get("options")),
        sets: texts(&table.get("set")),
        ..check.case
    };
    check.side = side(table, &check.case, directory, table.faults_so_far() == faults);

    let given = |key| table.get(key).given();
    check
        .bands
        .extend(given("win_rate").map(|field| (Measure::WinRate, band(&field, "[0.40, 0.60]", share))));
    let minutes = |field: &Field| field.number(0.0..=MAX_MINUTES);
    check.bands.extend(given("minutes").map(|field| (Measure::Minutes, band(&field, "[60, 180]", minutes))));
    check.bands.extend(given("unfinished").map(|field| (Measure::Unfinished, [0.0, allowance(&field)])));
    check.drifts.extend(given("drift").map(|field| (Measure::WinRate, allowance(&field))));
    check.drifts.extend(given("minutes_drift").map(|field| (Measure::Minutes, allowance(&field))));
    let [endings, fired] = ["endings", "fired"].map(|key| table.get(key).entries());
    let limits_shares = !(endings.is_empty() && fired.is_empty());
    if limits_shares && table.faults_so_far() == faults {
        check.shares = share_bands(&endings, &fired, &check.case, directory);
    }
    if check.bands.is_empty() && check.drifts.is_empty() && !limits_shares {
        table.fault(
            "this check sets no limit",
            "give it win_rate, minutes, unfinished, endings, fired, drift or minutes_drift",
        );
    }
    if table.faults_so_far() == faults {
        warn_of_idle_keys(table, &check);
    }
    check
}

/// A gate that cannot fail looks just like one that passes.
fn warn_of_idle_keys(table: &Field, check: &Check) {
    for &(measure, [low, high]) in &check.bands {
        match measure {
            Measure::WinRate if [low, high] == ANY_SHARE => {
                table.get("win_rate").warn(NEVER_FAILS, "narrow it, as in [0.40, 0.60]");
            }
            Measure::Unfinished if high == 1.0 => {
                table.get("unfinished").warn(NEVER_FAILS, "write 0.01 for 1%")
            }
            Measure::Minutes if high < SHORTEST_LIKELY => {
                table
                    .get("minutes")
                    .warn(format!("this allows a game {high} minutes at most"), "write 120 for 2 hours");
            }
            Measure::Minutes if low == 0.0 && high > LONGEST_POSSIBLE => {
                table
                    .get("minutes")
                    .warn("this allows any playing time up to more than a day", "narrow it, as in [60, 180]");
            }
            _ => {}
        }
    }
    let shares = ["endings", "fired"].into_iter().flat_map(|key| table.get(key).entries());
    for ((_, field), _) in shares.zip(&check.shares).filter(|(_, it)| it.2 == ANY_SHARE) {
        field.warn(NEVER_FAILS, "narrow it, as in [0.20, 0.50]");
    }
    let limits_win_rate = check.bands.iter().any(|it| it.0 == Measure::WinRate) || !check.drifts.is_empty();
    if let Some(side) = table.get("side").given().filter(|_| !limits_win_rate) {
        side.warn(
            "`side` has no effect, since this check does not limit a win rate",
            "add `win_rate`, or remove it",
        );
    }
}

/// Loads the scenario, if it was named soundly, so that a wrong id or side is shown at its line.
fn side(table: &Field, case: &Case, directory: &Path, sound: bool) -> Option<String> {
    let side = table.get("side").given();
    let load = || vaward_scenarios::Document::load_in(directory, &case.scenario, &case.options, &case.sets);
    match sound.then(load) {
        Some(Ok(document)) => {
            let place = side?.one_of(document.sides().iter().map(|side| side.id.as_str()))?;
            return Some(document.sides()[place].id.clone());
        }
        // Faults inside the scenario are shown at their own lines, when it is prepared.
        Some(Err(faults)) => faults.all().iter().filter(|fault| fault.line().is_none()).for_each(|fault| {
            let key = match fault.file() {
                Some("--set") => "set",
                _ if Case::of(&case.scenario).load_in(directory).is_ok() => "options",
                _ => "scenario",
            };
            table.get(key).fault(fault.message(), fault.help());
        }),
        None => {}
    }
    side.map(|side| side.text().to_owned())
}

/// None if the scenario is at fault, which is shown at its own lines when it is prepared.
fn share_bands(
    endings: &[(&str, Field)],
    fired: &[(&str, Field)],
    case: &Case,
    directory: &Path,
) -> Vec<(Measure, usize, [f64; 2])> {
    let compile = |document| vaward_runner::compile(&document, &Default::default()).ok();
    let Some(matchup) = case.load_in(directory).ok().and_then(compile) else { return Vec::new() };
    let ending_ids = matchup.layout().endings.iter().map(|ending| ending.id.clone()).collect();
    let mut bands = Vec::new();
    for (measure, entries, ids, what) in [
        (Measure::Ending, endings, &ending_ids, "ending"),
        (Measure::Fired, fired, &matchup.layout().rules, "rule or chosen option"),
    ] {
        for (id, field) in entries {
            match ids.iter().position(|known| known == id) {
                Some(place) => bands.push((measure, place, band(field, "[0.20, 0.50]", share))),
                None if ids.is_empty() => {
                    field.fault(format!("this scenario has no {what}"), "remove this limit")
                }
                None => {
                    field.fault(
                        format!("this scenario has no {what} `{id}`"),
                        format!("choose from {}", ids.join(", ")),
                    );
                }
            }
        }
    }
    bands
}

fn texts(field: &Field) -> Vec<String> {
    field.one_or_more().iter().map(|item| item.text().to_owned()).collect()
}

fn share(field: &Field) -> f64 {
    let faults = field.faults_so_far();
    let number = field.number(0.0..=100.0);
    if number > 1.0 && field.faults_so_far() == faults {
        field.fault(
            format!("{number} is not a share from 0 to 1"),
            format!("write {} for {number}%", number / 100.0),
        );
    }
    number
}

fn allowance(field: &Field) -> f64 {
    let faults = field.faults_so_far();
    let number = share(field);
    if number == 0.0 && field.faults_so_far() == faults {
        field.fault("no number of games can show that this is exactly 0", "allow a little, such as 0.005");
    }
    number
}

fn band(field: &Field, example: &str, end: impl Fn(&Field) -> f64) -> [f64; 2] {
    let faults = field.faults_so_far();
    match field.one_or_more().iter().map(end).collect::<Vec<_>>()[..] {
        [low, high] if low < high => return [low, high],
        _ if field.faults_so_far() > faults => {}
        _ => field.fault(
            format!("`{}` needs a low value and then a higher one", field.key()),
            format!("write it as {example}"),
        ),
    }
    [0.0; 2]
}
