//! Notes and the progress bar, which appears only on a terminal and only once a command has taken a while.

use std::io::IsTerminal;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use vaward_requests::Control;

use crate::context::note;

const TICK: Duration = Duration::from_millis(200);
const BAR: &str = "{wide_bar} {human_pos} of {human_len} games, {eta} left";
const SPINNER: &str = "{spinner} {human_pos} games, {elapsed}";

/// Shows a request's progress and its `notes`, until a `None` among them says that it is over.
pub fn show(control: &Control, notes: &Receiver<Option<String>>) {
    let (mut bar, mut saved) = (None::<ProgressBar>, 0);
    loop {
        let received = notes.recv_timeout(TICK);
        if received != Err(RecvTimeoutError::Timeout) {
            if let Some(bar) = bar.take() {
                bar.finish_and_clear();
            }
            let Ok(Some(text)) = received else { return };
            note(text);
            continue;
        }
        let progress = control.progress();
        let (done, expected) = (progress.done(), progress.expected());
        if done == 0 && expected == 0 || !std::io::stderr().is_terminal() {
            continue;
        }
        let bar = bar.get_or_insert_with(ProgressBar::no_length);
        let template = if done <= expected { BAR } else { SPINNER };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are sound"));
        bar.update(|state| {
            state.set_len(expected);
            state.set_pos(done);
        });
        // Games read back from disk say nothing of how long the rest will take.
        if std::mem::replace(&mut saved, progress.saved()) != saved {
            bar.reset_eta();
        }
    }
}
