//! Ctrl-C, SIGTERM and SIGHUP.

use std::time::{Duration, Instant};

use vaward_requests::Control;

use crate::context::Exit;

/// Signals this close together are one: `timeout` sends its signal to the program, and again to its group.
const ECHO: Duration = Duration::from_secs(1);

/// Stops the request at a signal. A later one ends the program at once.
pub fn stop_at_a_signal(control: Control) {
    let mut first = None;
    let handler = move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(Exit::Interrupted as i32);
        }
        control.stop();
    };
    // This fails only if a handler is set already.
    keeping_nohup(|| _ = ctrlc::set_handler(handler));
}

/// `nohup` has SIGHUP ignored, which `set_handlers` would undo.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_nohup(set_handlers: impl FnOnce()) {
    use nix::sys::signal::{SIGHUP, SigHandler, signal};

    // SAFETY: no function is installed, and the one that is given back is never called.
    let ignore = || unsafe { signal(SIGHUP, SigHandler::SigIgn) };
    let was_ignored = matches!(ignore(), Ok(SigHandler::SigIgn));
    set_handlers();
    if was_ignored {
        _ = ignore();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(set_handlers: impl FnOnce()) {
    set_handlers();
}
