//! A seeded mutation fuzzer for Vaward's parsers. It exits 1 at a hang, and after any panic.
//!
//!     cargo run --release --example fuzz -- TARGET SECONDS [SEED]

mod mutate;
mod targets;

use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, panic, thread};

use vaward_engine::dice::Stream;

use targets::{TARGETS, Target};

const HANG: Duration = Duration::from_secs(30);
const MOST_PANICS: u32 = 20;

/// Gives the number of panics. The input of each is kept beside `input.txt`.
fn fuzz(target: &Target, time: Duration, seed: u64) -> io::Result<u32> {
    let folder = tempfile::tempdir()?.keep();
    let (file, samples, start) = (folder.join("input.txt"), (target.samples)(), Instant::now());
    fs::write(folder.join("ford.toml"), include_str!("../../../examples/ford.toml"))?;
    let (alive, watchdog) = mpsc::channel();
    let watched = file.clone();
    thread::spawn(move || {
        if std::iter::repeat_with(|| watchdog.recv_timeout(HANG)).find_map(Result::err)
            == Some(RecvTimeoutError::Timeout)
        {
            eprintln!("hang on {}", watched.display());
            std::process::exit(1);
        }
    });
    let (mut inputs, mut accepted, mut panics) = (0, 0, 0);
    while start.elapsed() < time && panics < MOST_PANICS && alive.send(()).is_ok() {
        let mut stream = Stream::new(seed, inputs, 0);
        let (purpose, sample) = &samples[stream.below(samples.len() as u32) as usize];
        fs::write(&file, mutate::mutate(sample, &mut stream))?;
        match panic::catch_unwind(|| (target.feed)(purpose, &file)) {
            Ok(fed) => accepted += u64::from(fed),
            Err(_) => {
                let kept = folder.join(format!("panic-{inputs}.txt"));
                eprintln!("on {} {purpose}", kept.display());
                fs::rename(&file, kept)?;
                panics += 1;
            }
        }
        inputs += 1;
    }
    let seconds = start.elapsed().as_secs();
    println!(
        "{}: {seconds} s, seed {seed}, {inputs} inputs, {accepted} accepted, {panics} panics",
        target.name
    );
    if panics == 0 {
        fs::remove_dir_all(folder)?;
    }
    Ok(panics)
}

fn main() -> io::Result<ExitCode> {
    let argument = |place| env::args().nth(place);
    let number = |place| argument(place).and_then(|text| text.parse().ok());
    let target = TARGETS.iter().find(|target| Some(target.name) == argument(1).as_deref());
    let Some((target, seconds)) = target.zip(number(2)) else {
        eprintln!("usage: fuzz {} SECONDS [SEED]", TARGETS.map(|target| target.name).join("|"));
        return Ok(ExitCode::from(2));
    };
    let panics = fuzz(target, Duration::from_secs(seconds), number(3).unwrap_or(1))?;
    Ok(if panics == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
