//! Which bot, with which settings: `name[:key=value,…]`, or `exec:COMMAND`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use vaward_engine::{BySide, Side};

const EXEC: &str = "exec";

/// A bot as the user names it. The default is `captain`.
///
/// ```
/// let spec: vaward_bots::BotSpec = "captain:style=bold".parse()?;
/// assert_eq!((spec.name(), spec.get("style")?), ("captain", Some("bold")));
/// # Ok::<(), vaward_bots::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BotSpec {
    name: String,
    settings: Vec<(String, String)>,
    command: Option<String>,
}

/// A bot that cannot be had as named. The message gives the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bot `{spec}`: {problem}")]
pub struct SpecError {
    spec: String,
    problem: String,
}

impl SpecError {
    fn new(spec: &str, problem: impl Into<String>) -> SpecError {
        SpecError { spec: spec.to_owned(), problem: problem.into() }
    }
}

impl BotSpec {
    /// A bot with no settings.
    pub fn named(name: &str) -> BotSpec {
        BotSpec { name: name.to_owned(), settings: Vec::new(), command: None }
    }

    /// Seats the bots of `--bot SPEC` and `--bot SIDE=SPEC`. One named for a side outranks one for both.
    pub fn seat(flags: &[impl AsRef<str>], sides: BySide<&str>) -> Result<BySide<BotSpec>, SpecError> {
        BotSpec::seat_or(flags, sides, &BotSpec::default())
    }

    /// The same, with `default` in any seat that is left.
    #[doc(hidden)]
    pub fn seat_or(
        flags: &[impl AsRef<str>],
        sides: BySide<&str>,
        default: &BotSpec,
    ) -> Result<BySide<BotSpec>, SpecError> {
        let (mut both, mut own) = (None, BySide([None, None]));
        for flag in flags.iter().map(AsRef::as_ref) {
            let (seat, spec) = match flag.split_once('=').filter(|(side, _)| !side.contains(':')) {
                None => (&mut both, flag),
                Some((id, spec)) => match Side::BOTH.into_iter().find(|&side| sides[side] == id.trim()) {
                    Some(side) => (&mut own[side], spec),
                    None => return Err(SpecError::new(flag, unknown("side", id.trim(), &sides.0))),
                },
            };
            if let Some(earlier) = seat.replace(spec.parse::<BotSpec>()?) {
                let problem = format!(
                    "`{earlier}` already has that seat; give each its side, as in `--bot {}=SPEC --bot {}=SPEC`",
                    sides.0[0], sides.0[1]
                );
                return Err(SpecError::new(flag, problem));
            }
        }
        Ok(own.map(|own| own.or_else(|| both.clone()).unwrap_or_else(|| default.clone())))
    }

    /// `exec` for an outside program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The command line of an `exec:` bot.
    pub fn command(&self) -> Option<&str> {
        self.command.as_deref()
    }

    /// Every `key=value`, in the order given.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of a key that may be given once.
    pub fn get(&self, key: &str) -> Result<Option<&str>, SpecError> {
        let mut values = self.settings().filter(|&(name, _)| name == key).map(|(_, value)| value);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(self.error(format!("`{key}` is given twice; keep one"))),
        }
    }

    /// The values of a key that may be repeated, or joined by `+`: `forbid=fire+charge`.
    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.settings().filter(move |&(name, _)| name == key).flat_map(|(_, value)| value.split('+'))
    }

    /// The value of a key that must be a whole number in `range`.
    pub fn number(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, SpecError> {
        let Some(text) = self.get(key)? else { return Ok(None) };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(self.error(format!(
                "`{key}` must be a whole number from {} to {}, not `{text}`",
                range.start(),
                range.end()
            ))),
        }
    }

    /// Refuses any key but these.
    pub fn allow(&self, keys: &[&str]) -> Result<(), SpecError> {
        match self.settings().find(|(key, _)| !keys.contains(key)) {
            None => Ok(()),
            Some(_) if keys.is_empty() => Err(self.error(format!("`{}` takes no settings", self.name))),
            Some((key, _)) => Err(self.unknown("setting", key, keys)),
        }
    }

    /// The error for a `word` that is not among `known`, where `what` is "bot", "style" or the like.
    pub fn unknown(&self, what: &str, word: &str, known: &[&str]) -> SpecError {
        self.error(unknown(what, word, known))
    }

    /// Any other fault in this spec.
    pub fn error(&self, problem: impl Into<String>) -> SpecError {
        SpecError::new(&self.to_string(), problem)
    }
}

fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let choices = known.join(", ");
    match nearest.filter(|name| likeness(name) > 0.8) {
        Some(name) => {
            format!("there is no {what} `{word}`; did you mean `{name}`? The choices are {choices}")
        }
        None => format!("there is no {what} `{word}`; the choices are {choices}"),
    }
}

impl Default for BotSpec {
    fn default() -> BotSpec {
        BotSpec::named("captain")
    }
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<BotSpec, SpecError> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let (mut spec, rest) = (BotSpec::named(name.trim()), rest.trim());
        if spec.name.is_empty() {
            return Err(SpecError::new(text, "name a bot, as in `captain` or `captain:style=bold`"));
        }
        if spec.name == EXEC {
            if rest.is_empty() {
                return Err(SpecError::new(text, "give the command to run, as in `exec:python3 my_bot.py`"));
            }
            spec.command = Some(rest.to_owned());
            return Ok(spec);
        }
        for setting in rest.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            match setting.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                Some((key, value)) if !key.is_empty() && !value.is_empty() => {
                    spec.settings.push((key.to_owned(), value.to_owned()));
                }
                _ => {
                    let problem =
                        format!("`{setting}` is not `key=value`; write it as in `captain:style=bold`");
                    return Err(SpecError::new(text, problem));
                }
            }
        }
        Ok(spec)
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(command) = &self.command {
            write!(f, ":{command}")?;
        }
        for (place, (key, value)) in self.settings().enumerate() {
            write!(f, "{}{key}={value}", if place == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

impl TryFrom<String> for BotSpec {
    type Error = SpecError;

    fn try_from(text: String) -> Result<BotSpec, SpecError> {
        text.parse()
    }
}

impl From<BotSpec> for String {
    fn from(spec: BotSpec) -> String {
        spec.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seat(flags: &[&str]) -> Result<[String; 2], String> {
        let bots = BotSpec::seat(flags, BySide(["red", "white"])).map_err(|error| error.to_string())?;
        Ok(bots.0.map(String::from))
    }

    #[test]
    fn specs_read_back_as_written() {
        for text in ["random", "marshal:effort=4,forbid=fire+charge", "exec:python3 bot.py --depth=2,3"] {
            assert_eq!(text.parse::<BotSpec>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_specs_are_refused() {
        for text in ["", ":a=1", "exec", "exec: ", "captain:bold", "captain:style=", "captain:=bold"] {
            assert!(text.parse::<BotSpec>().is_err(), "{text}");
        }
    }

    #[test]
    fn settings_are_checked() {
        let spec: BotSpec = "marshal:effort=9,forbid=fire+seize,forbid=charge".parse().unwrap();
        assert_eq!(spec.all("forbid").collect::<Vec<_>>(), ["fire", "seize", "charge"]);
        assert_eq!(spec.number("effort", 1..=9), Ok(Some(9)));
        assert!(spec.number("effort", 1..=8).is_err());
        assert!(spec.get("forbid").is_err());
        assert!(spec.allow(&["efort", "forbid"]).unwrap_err().to_string().contains("did you mean `efort`"));
    }

    #[test]
    fn a_bot_for_one_side_outranks_one_for_both() {
        assert_eq!(seat(&[]).unwrap(), ["captain", "captain"]);
        assert_eq!(
            seat(&["white=exec:a b=c", "captain:style=bold"]).unwrap(),
            ["captain:style=bold", "exec:a b=c"]
        );
        assert!(seat(&["whit=random"]).unwrap_err().contains("did you mean `white`"));
        assert!(seat(&["random", "captain"]).unwrap_err().contains("--bot red=SPEC"));
    }
}
