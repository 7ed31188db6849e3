//! Check files, and what Vaward stored earlier: a baseline, or the packed games of `blocks.bin`. The first
//! byte says which.

// The journal's hashes would keep the fuzzer from ever reaching this through a folder.
#[allow(dead_code)]
#[path = "../../../analysis/src/folder/codec.rs"]
mod codec;

use codec::{Packed, Played};
use vaward_analysis::Lab;
use vaward_analysis::gate::Gate;
use vaward_runner::Runner;
use vaward_runner::toy::Toy;

use super::{FORD, explained, scratch_file};

const EVERY_KEY: &str = r#"format = 1
seed = "7"
bot = "random"
baseline = "old.json"

[[check]]
name = "mirror"
scenario = "dbr-mirror"
options = ["spearmen"]
set = ["first=red"]
side = "red"
bot = { red = "random" }
win_rate = [0.40, 0.60]
minutes = [60, 180]
drift = 0.02
minutes_drift = 0.1
max_games = 2000
"#;

const DRIFT: &str = r#"
check = { scenario = "dbr-mirror", bot = "random", drift = 0.1, minutes_drift = 0.1, max_games = 1 }
"#;

const BASELINE: &str = r#"{ "format": 1, "battles": "0.1", "checks": {
  "dbr-mirror + random (red)": { "games": 200, "win_rate": 0.5, "minutes": 90.0 } } }"#;

pub fn seeds() -> Vec<Vec<u8>> {
    let mut game = vec![0];
    Played { row: Toy::new(0.5).row(1, 0), moves: None }.pack(&mut game);
    vec![EVERY_KEY.into(), include_bytes!("../../../examples/balance.toml").into(), BASELINE.into(), game]
}

pub fn feed(input: &[u8]) -> bool {
    match input {
        [0, game @ ..] => Played::unpack(0, &mut &*game).is_some(),
        [b'{', ..] => baseline(input),
        _ => check_file(input),
    }
}

fn baseline(input: &[u8]) -> bool {
    thread_local! {
        static GATE: Gate = Gate::read(&scratch_file("drift.toml", DRIFT.as_bytes())).expect("a check");
        static LAB: Lab = Lab::new(Runner::new(Some(1)).expect("a thread"));
    }
    scratch_file("drift.baseline.json", input);
    explained(GATE.with(|gate| LAB.with(|lab| gate.run(lab)))).inspect(|it| drop(it.markdown())).is_some()
}

fn check_file(input: &[u8]) -> bool {
    // It could name a file outside the scratch folder.
    let uncommented = input.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    if uncommented.flatten().any(|byte| b"/\\".contains(byte)) {
        return false;
    }
    scratch_file("ford.toml", FORD.as_bytes());
    explained(Gate::read(&scratch_file("balance.toml", input))).is_some()
}
