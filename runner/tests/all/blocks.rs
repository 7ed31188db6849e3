//! The runner's promises, shown on the toy game.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Barrier};

use vaward_runner::toy::Toy;
use vaward_runner::{Error, Fingerprint, Matchup, Runner, Shard, Signature, Totals};

fn runner(threads: usize) -> Runner {
    Runner::new(Some(threads)).unwrap()
}

/// The games delivered, and how the batch ended.
fn delivered(runner: &Runner, toy: &Toy, games: Range<u64>) -> (Vec<u64>, Result<(), Error>) {
    let mut seen = Vec::new();
    let end = runner.rows(toy, 1, games, |row| seen.push(row.game));
    (seen, end)
}

#[test]
fn threads_and_shards_do_not_change_the_totals() {
    let toy = Toy::new(0.6).undecided(0.1, 0.05).slow_red_wins(200);
    let whole = runner(1).totals(&toy, 7, 0..20_011).unwrap();
    assert_eq!(runner(4).totals(&toy, 7, 0..20_011).unwrap(), whole);

    let mut merged = Totals::new(toy.layout());
    for index in [3, 1, 4, 2] {
        merged.merge(&runner(2).totals(&toy, 7, Shard::new(index, 4).unwrap().games(20_011)).unwrap());
    }
    assert_eq!(merged, whole);
    assert_ne!(runner(1).totals(&toy, 8, 0..20_011).unwrap().signature, whole.signature);

    let near = |count: u64, share: f64| (count as f64 / 20_011.0 - share).abs() < 0.012;
    assert!(near(whole.wins[0], 0.6) && near(whole.wins[1], 0.25), "{whole:?}");
    assert!(
        near(whole.draws, 0.1) && near(whole.unfinished, 0.05) && near(whole.fired[0], 0.25),
        "{whole:?}"
    );
}

#[test]
fn games_that_swap_places_change_the_signature() {
    let toy = Toy::new(0.5);
    let sign = |order: [u64; 2]| {
        let mut signature = Signature::default();
        for (place, game) in (0..).zip(order) {
            let mut row = toy.row(1, game);
            row.game = place;
            signature.add(&row);
        }
        signature
    };
    assert_ne!(sign([0, 1]), sign([1, 0]));
}

#[test]
fn blocks_come_numbered_and_in_order_until_the_reader_breaks() {
    let mut seen = Vec::new();
    let flow = runner(4).blocks(&Toy::new(0.5), 1, 150..u64::MAX, |block| {
        seen.push((block.number, block.rows[0].game, block.rows.len()));
        if block.number == 3 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
    });
    assert_eq!(flow.unwrap(), ControlFlow::Break("enough"));
    assert_eq!(seen, [(1, 150, 50), (2, 200, 100), (3, 300, 100)]);
}

#[test]
fn an_empty_range_plays_nothing() {
    assert_eq!(runner(2).totals(&Toy::new(0.5), 1, 5..5).unwrap().games, 0);
}

#[test]
fn every_game_before_a_failure_is_kept() {
    let (seen, end) = delivered(&runner(4), &Toy::new(0.5).failing_at(1234), 0..100_000);
    assert!(seen.into_iter().eq(0..1234));
    assert!(matches!(end, Err(Error::Game { game: 1234, .. })));
}

#[test]
fn a_panic_becomes_an_error_that_names_the_game() {
    let play = |_: &mut (), game| if game == 40 { panic!("out of arrows") } else { Ok(()) };
    let end = runner(2).map(9, 0..100, || Ok(()), play, ControlFlow::<()>::Continue);
    assert_eq!(
        end.unwrap_err().to_string(),
        "game 40 of seed 9 could not be finished: the program panicked: out of arrows"
    );
}

#[test]
fn a_stopped_run_leaves_no_gap() {
    let stop = Arc::new(AtomicBool::new(false));
    let stopper =
        runner(4).with_stop(stop.clone()).with_progress(move |_| stop.store(true, Ordering::Relaxed));
    let (seen, end) = delivered(&stopper, &Toy::new(0.5), 0..u64::MAX);
    assert!(matches!(end, Err(Error::Interrupted)));
    assert!(!seen.is_empty() && seen.iter().copied().eq(0..seen.len() as u64));
}

#[test]
fn progress_counts_every_game() {
    let done = Arc::new(AtomicU64::new(0));
    let counter = done.clone();
    let runner = runner(3).with_progress(move |games| _ = counter.fetch_add(games, Ordering::Relaxed));
    runner.totals(&Toy::new(0.5), 1, 10..2345).unwrap();
    assert_eq!(done.load(Ordering::Relaxed), 2335);
}

#[test]
fn threads_do_not_run_far_ahead_of_a_slow_reader() {
    let played = AtomicU64::new(0);
    let play = |_: &mut (), _| Ok(played.fetch_add(1, Ordering::Relaxed));
    let dawdle = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        ControlFlow::Break(())
    };
    assert!(runner(2).map(1, 0..u64::MAX, || Ok(()), play, dawdle).unwrap().is_break());
    assert!(played.into_inner() <= 10_000);
}

#[test]
fn two_slow_games_of_one_block_are_played_at_once() {
    let both = Barrier::new(2);
    let mut leaders = 0;
    let play = |_: &mut (), _| Ok(both.wait().is_leader());
    let count = |leader| {
        leaders += u32::from(leader);
        ControlFlow::<()>::Continue(())
    };
    assert!(runner(2).map(1, 0..2, || Ok(()), play, count).unwrap().is_continue());
    assert_eq!(leaders, 1);
}

#[test]
fn shards_read_as_typed() {
    assert_eq!("2/4".parse::<Shard>().unwrap().games(10), 2..5);
    for text in ["0/4", "5/4", "1/0", "2", "a/b", "-1/4"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn other_rules_are_refused_by_version() {
    let stored = Fingerprint::of(&Toy::new(0.5)).unwrap();
    stored.check(&Toy::new(0.5)).unwrap();
    let refusal = stored.check(&Toy::new(0.5).slow_red_wins(1)).unwrap_err().to_string();
    assert!(refusal.contains(&format!("Vaward {}", stored.version)), "{refusal}");
}

#[test]
fn a_fingerprint_survives_a_new_version_and_a_new_column() {
    let mut stored = Fingerprint::of(&Toy::new(0.5)).unwrap();
    stored.version = "0.0.9".to_owned();
    for stored in [stored, Fingerprint::as_first_release(&Toy::new(0.5)).unwrap()] {
        stored.check(&Toy::new(0.5).with_rain_column()).unwrap();
        stored.check(&Toy::new(0.5).slow_red_wins(1)).unwrap_err();
    }
}

#[test]
fn small_batches_are_played_at_once_and_read_in_order() {
    let (runner, both, mut seen) = (runner(2), Barrier::new(2), Vec::new());
    let job = |job| {
        if job < 2 {
            both.wait();
        }
        runner.totals(&Toy::new(0.5), 1, job * 7..job * 7 + 7).map(|totals| (job, totals))
    };
    runner.jobs(30, job, |found| seen.push(found)).unwrap();
    assert!(seen.iter().map(|&(job, _)| job).eq(0..30));
    let mut merged = Totals::new(Toy::new(0.5).layout());
    seen.iter().for_each(|(_, totals)| merged.merge(totals));
    assert_eq!(merged, runner.totals(&Toy::new(0.5), 1, 0..210).unwrap());
}

/// Plays until two threads have had a part in this one batch.
fn play_until_helped(runner: &Runner) -> Result<(), Error> {
    let owner = std::thread::current().id();
    let play = |_: &mut (), _| Ok(std::thread::current().id());
    let each = |player| if player == owner { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    runner.map(1, 0..100_000_000, || Ok(()), play, each).map(|flow| assert!(flow.is_break()))
}

#[test]
fn threads_with_no_job_left_play_the_games_of_another() {
    let runner = runner(2);
    for long in 0..2 {
        runner.jobs(2, |job| if job == long { play_until_helped(&runner) } else { Ok(()) }, drop).unwrap();
    }
}

#[test]
fn jobs_and_their_batches_keep_to_one_thread_if_asked() {
    let (runner, owner) = (runner(1), std::thread::current().id());
    let play = |_: &mut (), _| Ok(std::thread::current().id() == owner);
    let each = |here| if here { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let job = |_| runner.map(1, 0..1_000, || Ok(()), play, each);
    runner.jobs(10, job, |flow| assert!(flow.is_continue())).unwrap();
}

#[test]
fn the_earliest_job_to_fail_gives_the_error() {
    let (runner, mut done) = (runner(4), 0);
    let job = |job| runner.totals(&Toy::new(0.5).failing_at(100 - job), 1, 0..50);
    let end = runner.jobs(100, job, |_| done += 1);
    assert!(matches!(end, Err(Error::Game { game: 49, .. })) && done == 51, "{end:?} after {done}");
}

#[test]
fn a_batch_gets_its_share_of_the_threads_beside_an_endless_one() {
    let (runner, stop, begun) =
        (runner(4), Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    let told = begun.clone();
    let endless =
        runner.clone().with_stop(stop.clone()).with_progress(move |_| told.store(true, Ordering::Relaxed));
    let endless = std::thread::spawn(move || endless.totals(&Toy::new(0.5), 1, 0..u64::MAX));
    while !begun.load(Ordering::Relaxed) {
        std::thread::yield_now();
    }
    play_until_helped(&runner).unwrap();
    stop.store(true, Ordering::Relaxed);
    assert!(matches!(endless.join().unwrap(), Err(Error::Interrupted)));
}
