//! Every kind of sheet, and the playtest log. The first byte says which, and the rest is the file.

use vaward_analysis::time::PlaytestLog;
use vaward_engine::BySide;
use vaward_runner::Layout;
use vaward_scenarios::Document;

use super::{explained, scratch_file};

const LOG: &[u8] =
    b"Our games\nscenario,winner,minutes,activations,notes\ncrossing,york,95,40,\"close, late\"\n\
    ,draw,2:30,,\nford,red,0,,\n,Lancastrians,1h 5m,31,caf\xe9\nTotal,,310,,\n";
const ARMIES: &[u8] = include_bytes!("../../../examples/tutorial/armies.csv");
const TERRAIN: &[u8] = include_bytes!("../../../examples/tutorial/terrain.csv");

/// The key that names each, which is empty for the log, and a sample.
const KINDS: [(&str, &[u8]); 9] = [
    ("", LOG),
    ("order_of_battle", ARMIES),
    ("map.terrain", TERRAIN),
    ("charts.units", include_bytes!("../../../scenarios/tests/all/sheets/units.csv")),
    ("charts.terrain", include_bytes!("../../../scenarios/tests/all/sheets/terrain-effects.csv")),
    ("charts.shock.matrix", include_bytes!("../../../scenarios/tests/all/sheets/matrix.csv")),
    ("charts.fire.ranges", include_bytes!("../../../scenarios/tests/all/sheets/ranges.csv")),
    ("charts.fire.at_foot", include_bytes!("../../../scenarios/tests/all/sheets/fire-at-foot.csv")),
    ("charts.shock.results", include_bytes!("../../../scenarios/tests/all/sheets/shock-results.csv")),
];

pub fn seeds() -> Vec<Vec<u8>> {
    (0..).zip(KINDS).map(|(kind, (_, sample))| [&[kind], sample].concat()).collect()
}

fn tutorial() -> Document {
    scratch_file("armies.csv", ARMIES);
    scratch_file("terrain.csv", TERRAIN);
    let path = scratch_file("crossing.toml", include_bytes!("../../../examples/tutorial/crossing.toml"));
    Document::load(&path.to_string_lossy(), &[], &[]).expect("the tutorial")
}

pub fn feed(input: &[u8]) -> bool {
    thread_local!(static TUTORIAL: Document = tutorial());
    let Some((&kind, bytes)) = input.split_first() else { return false };
    let (key, file) = (KINDS[usize::from(kind) % KINDS.len()].0, scratch_file("sheet.csv", bytes));
    if key.is_empty() {
        let layout = Layout::new("men-of-iron", BySide(["lancastrians", "york"]), BySide::default());
        return explained(PlaytestLog::read(&file, "crossing", &layout)).is_some();
    }
    let varied = TUTORIAL.with(|tutorial| tutorial.vary(&[], &[format!("{key}={}", file.display())]));
    explained(varied)
        .inspect(|it| it.warnings().iter().for_each(|warning| drop(warning.sentence())))
        .is_some()
}
