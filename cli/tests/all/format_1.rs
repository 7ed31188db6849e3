//! What users have stored must go on opening. Never regenerate the files in `tests/format-1`.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use vaward_analysis::Folder;
use vaward_analysis::summary::Summary;
use vaward_runner::Totals;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let (sandbox, stored) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1"));
    fs::create_dir(sandbox.path("results")).unwrap();
    for name in ["ford.toml", "results/inputs.json", "results/summary.json", "results/games.parquet"] {
        fs::copy(stored.join(name), sandbox.path(name)).unwrap();
    }
    sandbox
}

#[test]
fn the_stored_scenario_plays() {
    let run = sandbox().json("run ford.toml --option low-sun --option stout-hearts --games 20");
    assert_eq!((&run["games"], &run["sides"]["white"]["flight_level"]), (&20.into(), &22.into()));
}

#[test]
fn the_stored_rows_add_up_to_the_stored_summary() {
    let sandbox = sandbox();
    let folder = Folder::open(&sandbox.path("results")).unwrap();
    let (summary, mut totals) = (folder.summary::<Summary>().unwrap(), Totals::new(&folder.inputs().layout));
    let add = |row: &_| {
        totals.add(row);
        ControlFlow::Continue(())
    };
    folder.rows(add).unwrap();
    assert_eq!((totals.games, totals.wins[0]), (200, summary.sides["red"].wins));
    assert_eq!(totals.signature.to_string(), summary.signature);
    assert_eq!(folder.document().unwrap().chosen(), ["low-sun"]);
}

#[test]
fn the_stored_folder_is_reported_but_not_replayed_by_other_rules() {
    let sandbox = sandbox();
    let folder = Folder::open(&sandbox.path("results")).unwrap();
    // Whether or not today's rules still play these games, those of this fingerprint do not.
    let inputs = sandbox.read("results/inputs.json").replace(&folder.inputs().fingerprint.hash, "0ld");
    sandbox.write("results/inputs.json", &inputs);

    sandbox.ok("report results");
    let rate = format!("{:.1}%", 100.0 * folder.summary::<Summary>().unwrap().sides["red"].won.rate);
    let page = sandbox.read("results/report.html");
    assert!(page.contains("The Ford") && page.contains(&rate));
    sandbox.refuses("replay results --game 0", "Vaward 0.1.0 (fingerprint 0ld)");
}

#[test]
fn a_later_format_is_refused_by_name() {
    let sandbox = sandbox();
    sandbox.write("results/inputs.json", r#"{ "format": 2 }"#);
    sandbox.refuses("report results", "format 2");
}
