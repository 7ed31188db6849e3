//! A command line in the form that a results folder keeps, and back.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, Parser};
use vaward_analysis::{Error, Job};

use crate::Cli;
use crate::commands::Command;

/// Flags that say where and how games are played, and cannot change them.
const UNSTORED: [&str; 5] = ["out", "force", "shard", "threads", "json"];

/// Flags are put in one order and defaults left out, so that shards typed differently still match.
pub fn of(matches: &ArgMatches) -> Job {
    let cli = Cli::command();
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    let command = cli.find_subcommand(name).expect("clap has just matched it");
    let given = |arg: &&Arg| {
        !arg.get_long().is_some_and(|long| UNSTORED.contains(&long))
            && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let args = command.get_positionals().chain(command.get_arguments().filter(|arg| !arg.is_positional()));
    Job {
        command: name.to_owned(),
        arguments: args.filter(given).flat_map(|arg| words(arg, matches)).collect(),
        directory: std::env::current_dir().unwrap_or_default(),
        ..Job::default()
    }
}

pub fn parse(job: &Job) -> miette::Result<Command> {
    let words = ["vaward", &job.command].into_iter().chain(job.arguments.iter().map(String::as_str));
    let command = Cli::try_parse_from(words).ok().map(|cli| cli.command);
    command.filter(|command| !matches!(command, Command::Resume(_) | Command::Merge(_))).ok_or_else(|| {
        let problem = format!("this version cannot run `{}`", job.command_line());
        Error::input(problem, "use the version named in the folder's inputs.json").into()
    })
}

fn words(arg: &Arg, matches: &ArgMatches) -> Vec<String> {
    let flag = arg.get_long().map(|long| format!("--{long}"));
    if !arg.get_action().takes_values() {
        return flag.into_iter().collect();
    }
    let mut words = Vec::new();
    for values in matches.get_raw_occurrences(arg.get_id().as_str()).into_iter().flatten() {
        if values.clone().eq(arg.get_default_values().iter().map(|default| default.as_os_str())) {
            continue;
        }
        let mut values: Vec<String> = values.map(|value| value.to_string_lossy().into_owned()).collect();
        if let Some(delimiter) = arg.get_value_delimiter() {
            values = vec![values.join(&delimiter.to_string())];
        }
        match (&flag, &values[..]) {
            (Some(flag), [value]) if value.starts_with('-') => words.push(format!("{flag}={value}")),
            _ => words.extend(flag.iter().cloned().chain(values)),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_keeps_only_what_decides_the_games() {
        let typed = "vaward run --games 50 --json --out x --option b --seed 1 barnet --shard 1/2 --option a --threads 3";
        let job = of(&Cli::command().get_matches_from(typed.split(' ')));
        assert_eq!(job.command_line(), "vaward run barnet --option b --option a --games 50");
        assert!(parse(&job).is_ok());
    }
}
