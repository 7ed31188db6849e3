//! A released bot plays a released file the same way for ever. See `pins/README.md`.

use std::fs;
use std::path::{Path, PathBuf};

use vaward_engine::BySide;
use vaward_runner::{BotSpec, Fingerprint, Runner, compile};
use vaward_scenarios::Document;

fn pins() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../pins")
}

/// `options` are joined by `+`, or are `-`.
fn load(scenario: &str, options: &str) -> Document {
    let path = pins().join(format!("0.1.0/scenarios/{scenario}.toml"));
    let options: Vec<_> = options.split('+').filter(|&id| id != "-").map(str::to_owned).collect();
    Document::load(path.to_str().unwrap(), &options, &[]).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Plays each line of `signatures.txt` that is `wanted`.
fn check_signatures(wanted: impl Fn(&str) -> bool) {
    let text = fs::read_to_string(pins().join("0.1.0/signatures.txt")).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#') && wanted(line));
    let lines: Vec<[&str; 6]> =
        lines.map(|line| Vec::from_iter(line.split(' ')).try_into().unwrap()).collect();
    assert!(!lines.is_empty());

    let runner = Runner::new(Some(1)).unwrap();
    let mut changed = Vec::new();
    for same_document in lines.chunk_by(|one, next| one[..2] == next[..2]) {
        let document = load(same_document[0][0], same_document[0][1]);
        for line @ &[_, _, first, second, games, signature] in same_document {
            let bots = BySide([first, second].map(|bot| bot.parse().unwrap()));
            let matchup = compile(&document, &bots).unwrap();
            let totals = runner.totals(matchup.as_ref(), 1, 0..games.parse().unwrap()).unwrap();
            if totals.signature.to_string() != signature {
                changed.push(line.join(" "));
            }
        }
    }
    assert!(changed.is_empty(), "these no longer play as 0.1.0 played them: {changed:#?}");
}

fn has_marshal(line: &str) -> bool {
    line.contains(" marshal")
}

fn has_options(line: &str) -> bool {
    !line.contains(" - ")
}

#[test]
fn signatures_of_each_battle_and_bot() {
    check_signatures(|line| !has_marshal(line) && !has_options(line));
}

#[test]
fn signatures_of_each_option() {
    check_signatures(|line| !has_marshal(line) && has_options(line));
}

#[test]
fn signatures_of_marshal() {
    check_signatures(has_marshal);
}

#[test]
fn replays() {
    let files: Vec<_> =
        fs::read_dir(pins().join("replays")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for path in files {
        let document = load(path.file_stem().unwrap().to_str().unwrap(), "-");
        let matchup = compile(&document, &BySide::<BotSpec>::default()).unwrap();
        let log = matchup.replay(1, 0, None).unwrap().to_string();
        if std::env::var_os("VAWARD_ACCEPT_WORDING").is_some() {
            fs::write(&path, &log).unwrap();
        }
        let pinned = fs::read_to_string(&path).unwrap();
        let advice = "if only the wording has changed, pins/README.md says how to accept it";
        for (number, (now, then)) in (1..).zip(log.lines().zip(pinned.lines())) {
            assert_eq!(now, then, "{}:{number}: {advice}", path.display());
        }
        assert_eq!(log.lines().count(), pinned.lines().count(), "{}: {advice}", path.display());
    }
}

/// Folders that hold these hashes must go on replaying. A new bot adds its line when it is released.
#[test]
fn fingerprints() {
    let text = fs::read_to_string(pins().join("fingerprints.txt")).unwrap();
    let mut changed = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let [scenario, bot, hash] = Vec::from_iter(line.split(' ')).try_into().unwrap();
        let matchup = compile(&load(scenario, "-"), &BySide::from_fn(|_| bot.parse().unwrap())).unwrap();
        let today = Fingerprint::of(matchup.as_ref()).unwrap().hash;
        if today != hash {
            changed.push(format!("{scenario} {bot} {today}"));
        }
    }
    assert!(changed.is_empty(), "these fingerprints have changed: {changed:#?}");
}

#[test]
fn a_long_march_is_a_stand_off_only_in_the_first_edition() {
    let unfinished = |edition: &str| {
        let path = format!("{}{edition}", pins().join("0.1.0/scenarios/long-march.toml").display());
        let matchup = compile(&Document::load(&path, &[], &[]).unwrap(), &BySide::default()).unwrap();
        Runner::new(Some(1)).unwrap().totals(matchup.as_ref(), 1, 0..40).unwrap().unfinished
    };
    assert!(unfinished("@0.1") > 0);
    assert_eq!(unfinished(""), 0);
}
