//! The program, run as users run it.

mod assess;
mod balance;
mod campaign;
mod check;
mod conditions;
mod damage;
mod designer;
mod experiments;
mod flight;
mod format_1;
mod fuzz_seeds;
mod general;
mod headlines;
mod luck;
mod overwriting;
mod pins;
mod replay;
mod reports;
mod requests;
mod run;
mod sandbox;
mod serve;
mod shards;
#[cfg(unix)]
mod stopping;
mod warnings;
