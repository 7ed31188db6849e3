//! A question as a results folder keeps it: as JSON, and as the arguments of its command.
//!
//! The arguments are for people, and for telling whether shards match. They are also all that 0.1.0 stored.

use serde_json::{Map, Value, json};
use vaward_analysis::Job;

use crate::{Error, Question, Result};

/// The keys that the command line gives without a flag.
const POSITIONAL: [&str; 3] = ["scenario", "file", "others"];
/// A list's key is plural, and its flag is repeated.
const REPEATED: [(&str, &str); 6] = [
    ("options", "option"),
    ("sets", "set"),
    ("bots", "bot"),
    ("variants", "variant"),
    ("levers", "lever"),
    ("costs", "cost"),
];
const NUMBERS: [&str; 5] = ["games", "precision", "draws", "margin", "tolerance"];
/// These change nothing in a folder, and have no flag.
const IN_MEMORY: [&str; 2] = ["replays", "keep_games"];

pub(crate) fn stored(question: &Question) -> Result<Value> {
    serde_json::to_value(question).map_err(|error| Error::input(error.to_string(), "rename the file"))
}

/// The question that a folder holds.
pub(crate) fn question(job: &Job, stored: Option<&Value>) -> Result<Question> {
    let json = stored.cloned().or_else(|| from_arguments(job));
    let question = json.and_then(|json| serde_json::from_value::<Question>(json).ok());
    // A folder may have come from anyone, so it cannot ask for just anything to be done.
    question.filter(|question| question.can_be_stored() && question.command() == job.command).ok_or_else(
        || {
            let problem = format!("this version cannot run `{}`", job.command_line());
            Error::input(problem, "use the version named in the folder's inputs.json")
        },
    )
}

/// Flags come in one order and defaults are left out, so that shards asked for differently still match.
pub(crate) fn arguments(question: &Question) -> Result<Vec<String>> {
    let Value::Object(fields) = stored(question)? else { unreachable!("a question is a struct") };
    let defaults = defaults(&fields).unwrap_or_default();
    let mut words: Vec<String> =
        POSITIONAL.iter().filter_map(|&key| fields.get(key)).flat_map(texts).collect();
    for (key, value) in &fields {
        if POSITIONAL.contains(&key.as_str()) || IN_MEMORY.contains(&key.as_str()) || *value == defaults[key]
        {
            continue;
        }
        if question.command() == "ladder" && key == "bots" {
            words.push("--bots".to_owned());
            words.extend(texts(value));
            continue;
        }
        let singular = REPEATED.iter().find(|(plural, _)| plural == key);
        let flag = format!("--{}", singular.map_or(key.as_str(), |(_, flag)| flag).replace('_', "-"));
        if value.is_boolean() {
            words.push(flag);
            continue;
        }
        for text in texts(value) {
            if text.starts_with('-') {
                words.push(format!("{flag}={text}"));
            } else {
                words.extend([flag.clone(), text]);
            }
        }
    }
    Ok(words)
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string().trim_end_matches(".0").to_owned()],
    }
}

/// The JSON of the same question with no flags.
fn defaults(fields: &Map<String, Value>) -> Option<Value> {
    let mut bare = fields.clone();
    bare.retain(|key, _| key == "command" || POSITIONAL.contains(&key.as_str()));
    serde_json::to_value(serde_json::from_value::<Question>(Value::Object(bare)).ok()?).ok()
}

/// Reads back what [`arguments`] gives.
fn from_arguments(job: &Job) -> Option<Value> {
    let mut groups = job.arguments.chunk_by(|_, next| !next.starts_with("--"));
    let (first, others) = groups.next()?.split_first()?;
    let mut fields = Map::new();
    fields.insert("command".to_owned(), json!(job.command));
    fields.insert(if job.command == "check" { "file" } else { "scenario" }.to_owned(), json!(first));
    if !others.is_empty() {
        fields.insert("others".to_owned(), json!(others));
    }
    let mut json = defaults(&fields)?;
    for group in groups {
        let mut words: Vec<&str> = group[0].strip_prefix("--")?.splitn(2, '=').collect();
        words.extend(group[1..].iter().map(String::as_str));
        let (flag, values) = words.split_first()?;
        let plural = REPEATED.iter().find(|(_, singular)| singular == flag).map(|(key, _)| (*key).to_owned());
        // `sensitivity` has one `variant`, where `compare` has `variants`.
        let key = plural.filter(|key| json.get(key).is_some()).unwrap_or_else(|| flag.replace('-', "_"));
        match (json.get_mut(&key)?, values) {
            (Value::Array(items), _) => items.extend(values.iter().map(|value| json!(value))),
            (field, []) => *field = json!(true),
            (field, [value]) if NUMBERS.contains(&key.as_str()) => *field = number(value)?,
            (field, [value]) => *field = json!(value),
            _ => return None,
        }
    }
    Some(json)
}

fn number(text: &str) -> Option<Value> {
    let text = text.trim().replace([',', '_'], "");
    text.parse::<u64>().map(Value::from).or_else(|_| text.parse::<f64>().map(Value::from)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(line: &str) -> Job {
        let mut words = line.split(' ').map(str::to_owned);
        Job { command: words.next().unwrap(), arguments: words.collect(), ..Job::default() }
    }

    #[test]
    fn every_flag_that_the_first_release_stored_is_read_and_written_back() {
        for line in [
            "run a.toml --option b --option a --set x=1 --games 50 --seed 18446744073709551615 --bot red=random --slot 2h30m --playtests log.csv",
            "compare a --variant b+c --variant=-d --margin 1.5 --precision 0.5 --side red",
            "compare a --each-option",
            "compare a --factorial b,c",
            "flight a --target red=60% --tolerance 3 --levels red=1..9 --levels blue=2..8 --audit --games 10",
            "sweep a --vary x=1..3 --vary y=1,2 --target 0.5",
            "sensitivity a --variant b --draws 10 --no-ranking --games 20",
            "ladder a b c --option d --bots random captain:style=bold --gauntlet --games 10 --side red",
            "check a.toml --junit j.xml --markdown m.md --update-baseline --seed 1 --bot random",
        ] {
            let job = job(line);
            let question = question(&job, None).unwrap();
            assert_eq!(arguments(&question).unwrap(), job.arguments);
            assert_eq!(super::question(&job, Some(&stored(&question).unwrap())).unwrap(), question);
        }
    }

    #[test]
    fn numbers_are_read_as_they_were_typed() {
        let question = question(&job("compare a --each-option --margin .5 --games 1,000 --seed +1"), None);
        assert_eq!(
            arguments(&question.unwrap()).unwrap().join(" "),
            "a --each-option --margin 0.5 --games 1000"
        );
    }

    #[test]
    fn a_folder_cannot_ask_for_what_is_never_stored() {
        for line in ["show barnet --svg map.svg", "resume elsewhere", "run barnet --later-flag 1", "run"] {
            assert!(question(&job(line), None).is_err(), "{line}");
        }
        let show = json!({ "command": "show", "scenario": "barnet" });
        assert!(question(&job("run barnet"), Some(&show)).is_err());
    }
}
