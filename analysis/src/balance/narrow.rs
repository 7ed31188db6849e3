//! The levers that the user allows: the file's `[levers]`, then `--lever` and `--cost`.

use vaward_runner::Layout;
use vaward_scenarios::sheet::nearest;
use vaward_scenarios::{Document, Fault, LeverLine, Scalar, Setting};

use super::find;
use super::lever::{Lever, OPTIONS};
use crate::{Error, Result};

const LEVER_FORMS: &str = "write PATH=LOW..HIGH, as in sides.york.flight_level=8..14, or a path alone";

/// The levers to search, each cut to the values that can be played, and warnings about the file's lines.
pub(super) fn levers(
    document: &Document,
    layout: &Layout,
    levers: &[String],
    costs: &[String],
) -> Result<(Vec<Lever>, Vec<Fault>)> {
    let mut chosen = Chosen::new(document, layout);
    let warnings = chosen.follow_the_file();
    if !levers.is_empty() {
        chosen.all.iter_mut().for_each(|(_, is_open)| *is_open = false);
    }
    let flags = levers.iter().map(|text| ("lever", text, lever_flag(text)));
    for (flag, text, line) in flags.chain(costs.iter().map(|text| ("cost", text, cost_flag(text)))) {
        let problem = || format!("`{text}` is not a valid --{flag}");
        let line = line.map_err(|help| Error::input(problem(), help))?;
        chosen.follow(&line).map_err(|(why, help)| Error::input(format!("{}: {why}", problem()), help))?;
    }
    let mut open = Vec::new();
    for (lever, _) in chosen.all.into_iter().filter(|(_, is_open)| *is_open) {
        let is_named = levers.iter().any(|text| text.split('=').next().map(str::trim) == Some(&lever.path));
        match playable(document, lever) {
            Ok(lever) => open.push(lever),
            Err(error) if is_named => return Err(error),
            Err(_) => {}
        }
    }
    Ok((open, warnings))
}

/// A warning for each line of the scenario's `[levers]` that does nothing.
#[doc(hidden)]
pub fn idle_levers(document: &Document) -> Vec<Fault> {
    let compile = || vaward_runner::compile(document, &Default::default()).ok();
    let matchup = (!document.levers().is_empty()).then(compile).flatten();
    matchup.map(|matchup| Chosen::new(document, matchup.layout()).follow_the_file()).unwrap_or_default()
}

struct Chosen<'a> {
    document: &'a Document,
    /// Each with whether it may be changed.
    all: Vec<(Lever, bool)>,
}

impl<'a> Chosen<'a> {
    fn new(document: &'a Document, layout: &Layout) -> Chosen<'a> {
        Chosen {
            document,
            all: find::usual(document, layout).into_iter().map(|lever| (lever, true)).collect(),
        }
    }

    fn follow_the_file(&mut self) -> Vec<Fault> {
        let is_chosen =
            |line: &LeverLine| self.document.chosen().iter().any(|id| line.path == format!("{OPTIONS}{id}"));
        let lines: Vec<_> = self.document.levers().iter().filter(|line| !is_chosen(line)).collect();
        lines
            .into_iter()
            .filter_map(|line| self.follow(line).err().map(|(why, help)| line.fault(why, help)))
            .collect()
    }

    /// Gives the problem and its remedy if the line covers no lever.
    fn follow(&mut self, line: &LeverLine) -> std::result::Result<(), (String, String)> {
        let document = self.document;
        let is_option = document.options().iter().any(|option| option.id == line.path);
        let path = match document.parameter(&line.path) {
            _ if is_option => format!("{OPTIONS}{}", line.path),
            Some(parameter) => parameter.path.clone(),
            None => line.path.clone(),
        };
        for parameter in document.parameters().iter().filter(|it| !it.path.starts_with("levers.")) {
            let is_named = covers(&path, &parameter.path)
                && path.split('.').count() == parameter.path.split('.').count();
            if let (Scalar::Int(now), Some(range), true) = (&parameter.value, line.range, is_named)
                && self.all.iter().all(|(lever, _)| lever.path != parameter.path)
            {
                self.all.push((find::other(&parameter.path, *now, range), true));
            }
        }
        if self.all.iter().all(|(lever, _)| !covers(&path, &lever.path)) {
            return Err((format!("`{}` names no lever", line.path), self.remedy(&path)));
        }
        for (lever, is_open) in self.all.iter_mut().filter(|(lever, _)| covers(&path, &lever.path)) {
            *is_open = line.is_open.unwrap_or(*is_open);
            lever.cost = line.cost.unwrap_or(lever.cost);
            if let Some((low, high)) = line.range {
                lever.low = if lever.option().is_some() { 0 } else { low };
                lever.high = if lever.option().is_some() { high.clamp(0, 1) } else { high };
            }
        }
        Ok(())
    }

    fn remedy(&self, path: &str) -> String {
        if self.document.chosen().iter().any(|id| path.strip_prefix(OPTIONS) == Some(id)) {
            return "that option is chosen already".to_owned();
        }
        match self.document.parameter(path).map(|parameter| &parameter.value) {
            Some(Scalar::Int(now)) => format!("give it a range, such as {} to {}", now - 1, now + 1),
            Some(_) => "a lever is a whole number or an option; put any other change in an option".to_owned(),
            None => match nearest(path, self.all.iter().map(|(lever, _)| lever.path.as_str())) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    "`vaward show SCENARIO --keys` lists the paths, and an option is options.ID".to_owned()
                }
            },
        }
    }
}

/// Whether `path` is at or under `pattern`, in which `*` stands for any one key.
fn covers(pattern: &str, path: &str) -> bool {
    let mut keys = path.split('.');
    pattern.split('.').all(|wanted| keys.next().is_some_and(|key| ["*", key].contains(&wanted.trim())))
}

fn lever_flag(text: &str) -> std::result::Result<LeverLine, String> {
    let (path, range) = text.split_once('=').map_or((text, None), |(path, range)| (path, Some(range)));
    let end = |end: &str| {
        end.trim()
            .parse::<i64>()
            .ok()
            .filter(|end| (-LeverLine::MAX_VALUE..=LeverLine::MAX_VALUE).contains(end))
    };
    let read = |range: &str| {
        let (low, high) = range.split_once("..")?;
        Some((end(low)?, end(high.trim_start_matches('='))?))
    };
    let mut line = LeverLine::new(path);
    line.is_open = Some(true);
    line.range = range.map(|range| read(range).ok_or(LEVER_FORMS)).transpose()?;
    match line.range {
        Some((low, high)) if low > high => Err(format!("the range runs downward: write {high}..{low}")),
        _ => Ok(line),
    }
}

fn cost_flag(text: &str) -> std::result::Result<LeverLine, String> {
    let (least, most) = LeverLine::COSTS.into_inner();
    let help =
        || format!("write PATH=COST, with a cost from {least} to {most}, as in sides.york.flight_level=3");
    let (path, cost) = text.split_once('=').ok_or_else(help)?;
    let mut line = LeverLine::new(path);
    line.cost =
        Some(cost.trim().parse().ok().filter(|cost| LeverLine::COSTS.contains(cost)).ok_or_else(help)?);
    Ok(line)
}

/// The lever, cut to the values that can be played. An error if there are none.
fn playable(document: &Document, mut lever: Lever) -> Result<Lever> {
    let with = |value: i64| match lever.option() {
        Some(id) => document.vary(&super::space::new_options(document, id), &[]),
        None => document.with_settings(&[Setting::new(&lever.path, Scalar::Int(value))]),
    };
    let [down, up] = [false, true].map(|upward| lever.values(upward));
    let Some(&nearest) = down.first().or(up.first()) else {
        let problem = format!("the range of `{}` holds no value but its present one", lever.path);
        return Err(Error::input(problem, "widen it"));
    };
    let sound = |values: &[i64]| match values.last() {
        Some(&furthest) if with(furthest).is_err() => {
            values[..values.partition_point(|&it| with(it).is_ok())].to_vec()
        }
        _ => values.to_vec(),
    };
    let mut values = [sound(&down), sound(&up)].concat();
    if values.is_empty() {
        with(nearest)?;
    }
    values.extend((lever.low..=lever.high).contains(&lever.now).then_some(lever.now));
    lever.low = values.iter().copied().min().unwrap_or(lever.now);
    lever.high = values.iter().copied().max().unwrap_or(lever.now);
    Ok(lever)
}
