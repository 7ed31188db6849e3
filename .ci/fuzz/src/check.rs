//! Check files.

use vaward_analysis::gate::Gate;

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

pub fn seeds() -> Vec<Vec<u8>> {
    vec![EVERY_KEY.into(), include_bytes!("../../../examples/balance.toml").into()]
}

pub fn feed(input: &[u8]) -> bool {
    // It could name a file outside the scratch folder.
    let uncommented = input.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    if uncommented.flatten().any(|byte| b"/\\".contains(byte)) {
        return false;
    }
    scratch_file("ford.toml", FORD.as_bytes());
    explained(Gate::read(&scratch_file("balance.toml", input))).is_some()
}
