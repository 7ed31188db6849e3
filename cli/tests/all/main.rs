//! The program, run as users run it.

mod check;
mod desk;
mod experiments;
mod run;
mod shards;
#[cfg(unix)]
mod stopping;
