//! Saving, resuming and merging, on the toy game.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tempfile::tempdir;
use vaward_analysis::summary::{Summary, Timing};
use vaward_analysis::{Amount, Folder, Job, Lab, Result, Store, Trial};
use vaward_runner::toy::Toy;
use vaward_runner::{Runner, Shard};

const GAMES: Amount = Amount::Games(1_050);

fn toy() -> Toy {
    Toy::new(0.8).undecided(0.05, 0.02)
}

fn lab() -> Lab {
    Lab::new(Runner::new(Some(2)).unwrap())
}

fn store(dir: &Path, shard: Shard) -> Result<Store> {
    Store::create(dir, Job { command: "run".to_owned(), shard, ..Job::default() }, false)
}

fn run(lab: &Lab, toy: Toy, amount: Amount) -> Result<Summary> {
    let mut summary = lab.run(&Trial::of("toy", toy), 1, amount)?;
    summary.timing = Timing::default();
    lab.save_run(&summary, amount)?;
    Ok(summary)
}

fn shards(root: &Path, count: u32, amount: Amount) -> Vec<PathBuf> {
    let play = |index| {
        let dir = root.join(format!("{index}-of-{count}"));
        run(&lab().with_store(store(&dir, Shard::new(index, count).unwrap()).unwrap()), toy(), amount)
            .unwrap();
        dir
    };
    (1..=count).map(play).collect()
}

fn assert_holds_every_game(dir: &Path, games: u64) {
    let (folder, mut rows) = (Folder::open(dir).unwrap(), Vec::new());
    let keep = |row: &_| {
        rows.push(*row);
        ControlFlow::Continue(())
    };
    folder.rows(keep).unwrap();
    assert!(rows.into_iter().eq((0..games).map(|game| toy().row(1, game))));
    assert_eq!(
        [games - 1, games].map(|game| folder.row(game).unwrap()),
        [Some(toy().row(1, games - 1)), None]
    );
}

#[test]
fn every_row_comes_back_from_parquet_across_row_groups() {
    let dir = tempdir().unwrap();
    let lab = lab().with_store(store(dir.path(), Shard::WHOLE).unwrap());
    let summary = run(&lab, toy(), Amount::Games(50_010)).unwrap();
    assert_holds_every_game(dir.path(), 50_010);
    assert_eq!(Folder::open(dir.path()).unwrap().summary::<Summary>().unwrap(), summary);
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_clean_result() {
    let clean = run(&lab(), toy(), GAMES).unwrap();
    for tenths in 0..=10 {
        let dir = tempdir().unwrap();
        run(&lab().with_store(store(dir.path(), Shard::WHOLE).unwrap()), toy().failing_at(777), GAMES)
            .unwrap_err();
        let journal = dir.path().join("blocks.bin");
        let bytes = fs::read(&journal).unwrap();
        fs::write(&journal, &bytes[..bytes.len() * tenths / 10]).unwrap();

        let resumed = lab().with_store(Store::resume(dir.path()).unwrap());
        assert_eq!(run(&resumed, toy(), GAMES).unwrap(), clean);
        let kept = resumed.progress().saved() as usize;
        assert!(kept + 101 >= 777 * tenths / 10 && (tenths < 10 || kept == 777), "{kept} at {tenths}");
        assert_holds_every_game(dir.path(), 1_050);
    }
}

#[test]
fn resuming_with_other_rules_is_refused() {
    let dir = tempdir().unwrap();
    run(&lab().with_store(store(dir.path(), Shard::WHOLE).unwrap()), toy().failing_at(500), GAMES)
        .unwrap_err();
    let refusal =
        run(&lab().with_store(Store::resume(dir.path()).unwrap()), Toy::new(0.1), GAMES).unwrap_err();
    assert!(refusal.to_string().contains(env!("CARGO_PKG_VERSION")), "{refusal}");
}

#[test]
fn merged_shards_give_the_clean_result_without_playing() {
    for (count, amount) in [(4, GAMES), (4, Amount::Games(2)), (3, Amount::default())] {
        let (root, clean) = (tempdir().unwrap(), run(&lab(), toy(), amount).unwrap());
        let (mut parts, out) = (shards(root.path(), count, amount), root.path().join("whole"));
        parts.reverse();
        let merged = lab().with_store(Store::merge(&parts, &out, false).unwrap());
        assert_eq!(run(&merged, toy(), amount).unwrap(), clean);
        assert_eq!(merged.progress().saved(), merged.progress().done());
        assert_holds_every_game(&out, clean.games);
    }
}

#[test]
fn games_that_a_damaged_shard_lost_are_played_again() {
    for damaged in 0..3 {
        let root = tempdir().unwrap();
        let (parts, out) = (shards(root.path(), 3, GAMES), root.path().join("whole"));
        fs::File::options()
            .write(true)
            .open(parts[damaged].join("blocks.bin"))
            .unwrap()
            .set_len(100)
            .unwrap();
        run(&lab().with_store(Store::merge(&parts, &out, false).unwrap()), toy(), GAMES).unwrap();
        assert_holds_every_game(&out, 1_050);
    }
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let root = tempdir().unwrap();
    let (three, two, out) =
        (shards(root.path(), 3, GAMES), shards(root.path(), 2, GAMES), root.path().join("whole"));
    let cases = [
        (vec![&three[0], &three[2]], "shard 2/3 is missing"),
        (vec![&two[0], &two[1], &two[0]], "shard 1/2 is repeated"),
        (vec![&two[0], &three[1]], "do not match"),
    ];
    for (parts, expected) in cases {
        let refusal =
            Store::merge(&parts.into_iter().cloned().collect::<Vec<_>>(), &out, false).err().unwrap();
        assert!(refusal.to_string().contains(expected) && !out.exists(), "{refusal}");
    }
}

#[test]
fn two_commands_cannot_write_one_folder() {
    let dir = tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| lab().with_store(store(dir.path(), Shard::WHOLE).unwrap()));
    first.rows(&Trial::of("toy", toy()), 1, 0..10, |_| ()).unwrap();
    let refusals = [run(&second, toy(), GAMES).err(), Store::resume(dir.path()).err()];
    assert!(refusals.iter().all(|refusal| refusal.as_ref().unwrap().to_string().contains("another command")));
}

#[test]
fn other_results_than_rows_are_saved_by_their_label() {
    let (dir, trial) = (tempdir().unwrap(), Trial::of("toy", toy()));
    let sums = |store, label, factor: u64| {
        let mut sums = Vec::new();
        let each = |block: &[u64]| {
            sums.push(block.iter().sum::<u64>());
            ControlFlow::Continue(())
        };
        lab()
            .with_store(store)
            .map(&trial, label, 1, 98..102, || Ok(()), |(), game| Ok(game * factor), each)
            .unwrap();
        sums
    };
    assert_eq!(sums(store(dir.path(), Shard::WHOLE).unwrap(), "plain", 1), [197, 201]);
    assert_eq!(sums(Store::resume(dir.path()).unwrap(), "plain", 0), [197, 201]);
    assert_eq!(sums(Store::resume(dir.path()).unwrap(), "doubled", 2), [394, 402]);
}

#[test]
fn shards_saved_before_a_column_was_added_merge_with_it() {
    let root = tempdir().unwrap();
    let (shards, whole) = (shards(root.path(), 2, GAMES), root.path().join("whole"));
    let merged = lab().with_store(Store::merge(&shards, &whole, false).unwrap());
    run(&merged, toy().with_rain_column(), GAMES).unwrap();
    let mut games = 0;
    let each = |row: &_| {
        assert_eq!(*row, toy().with_rain_column().row(1, games));
        games += 1;
        ControlFlow::Continue(())
    };
    Folder::open(&whole).unwrap().rows(each).unwrap();
    assert_eq!(games, 1_050);
}

#[test]
fn parquet_holds_no_arrow_schema_for_other_readers_to_trip_on() {
    let root = tempdir().unwrap();
    let bytes = fs::read(shards(root.path(), 1, GAMES)[0].join("games.parquet")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("ARROW:schema"));
}
