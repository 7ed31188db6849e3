//! The `exec:` protocol. A real program answers each question with the next line of the input.

use vaward_engine::BySide;
use vaward_runner::{BotSpec, Matchup};

use super::{ford, scratch_file};

/// The answer after the input's last, so that the game ends without waiting for a timeout.
const NO_MORE: &str = "no-more-answers";

pub fn seeds() -> Vec<Vec<u8>> {
    let answers = ["{\"choice\":1}\n", "{ \"choice\": 0, \"why\": [\"é\", 1.5e3, null] }\r\n"];
    let delegated = "{\"bot\":\"captain:style=bold\"}\n{\"bot\":\"random\"}\n";
    vec![answers[0].repeat(40).into(), answers.concat().repeat(8).into(), delegated.repeat(8).into()]
}

fn matchup() -> Box<dyn Matchup> {
    let answers = scratch_file("answers", b"");
    let spec = format!("exec:stdbuf -oL sed -n '/\"type\":\"question\"/R {}'", answers.display());
    let bots = BySide([spec.parse().expect("a bot"), BotSpec::named("random")]);
    vaward_runner::compile(&ford(), &bots).expect("the ford")
}

pub fn feed(input: &[u8]) -> bool {
    thread_local!(static MATCHUP: Box<dyn Matchup> = matchup());
    MATCHUP.with(|matchup| {
        let line_end = if input.ends_with(b"\n") { "" } else { "\n" };
        scratch_file("answers", &[input, format!("{line_end}{NO_MORE}\n").as_bytes()].concat());
        let played = matchup.worker().and_then(|mut worker| worker.play(1, 0));
        played.err().is_none_or(|error| error.to_string().contains(NO_MORE))
    })
}
