//! The workbench: a server on this computer alone, whose page draws a battle, shows its odds, and plays it.
//!
//! Its routes are the page's own and change with it. Programs should use `vaward-requests`.
#![warn(missing_docs)]

mod assets;
mod folder;
mod games;
mod guard;
mod jobs;
mod library;
mod odds;
mod refusal;
mod routes;
mod scan;
mod session;
mod view;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use oxhttp::{ListeningServer, Server};
use vaward_analysis::Error;

use crate::folder::Folder;
use crate::guard::Guard;
use crate::routes::State;

/// A running workbench. It serves until the process ends.
pub struct Workbench {
    address: String,
    server: ListeningServer,
}

impl Workbench {
    /// Serves the scenarios in `folder`, which is made if need be, on 127.0.0.1. Port 0 is any that is free.
    /// Games are played on `threads`, by default one for each core.
    ///
    /// # Errors
    /// If the folder cannot be made, or the port is taken.
    pub fn start(folder: &Path, port: u16, threads: Option<usize>) -> Result<Workbench, Error> {
        let folder = Folder::open(folder)?;
        let unusable = |error: std::io::Error| {
            Error::input(
                format!("cannot listen on port {port}: {error}"),
                "choose another, or leave out --port",
            )
        };
        // The server cannot say which port it was given, so one is found for it.
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|it| it.local_addr())
            .map_err(unusable)?;
        let guard = Guard::new(free.port());
        let (address, state) = (guard.address(), State::new(folder, guard, threads));
        let server =
            Server::new(move |request| state.answer(request)).bind(free).spawn().map_err(unusable)?;
        Ok(Workbench { address, server })
    }

    /// What to open in a browser. It holds the token, without which nothing is served.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Blocks for as long as it serves.
    pub fn wait(self) {
        _ = self.server.join();
    }
}

/// A number that nobody can guess.
fn secret() -> u64 {
    getrandom::u64().expect("every supported system gives random numbers")
}

/// A request that panicked must not lock out the next.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
