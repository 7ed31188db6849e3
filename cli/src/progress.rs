//! The progress bar, which appears only on a terminal and only once a command has taken a while.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use vaward_analysis::Progress;

const TICK: Duration = Duration::from_millis(200);
const BAR: &str = "{wide_bar} {human_pos} of {human_len} games, {eta} left";
const SPINNER: &str = "{spinner} {human_pos} games, {elapsed}";

/// Dropping it clears the line.
pub struct Bar {
    stop: mpsc::Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Bar {
    pub fn follow(progress: Arc<Progress>) -> Option<Bar> {
        if !std::io::stderr().is_terminal() {
            return None;
        }
        let (stop, stopped) = mpsc::channel();
        let painter = std::thread::spawn(move || {
            let bar = ProgressBar::no_length();
            let mut saved = 0;
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (done, expected) = (progress.done(), progress.expected());
                let template = if done <= expected && expected > 0 { BAR } else { SPINNER };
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
            bar.finish_and_clear();
        });
        Some(Bar { stop, painter: Some(painter) })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.painter.take().map(JoinHandle::join);
    }
}
