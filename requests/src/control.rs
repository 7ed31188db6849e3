//! Following and stopping a request from another thread.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use vaward_analysis::Progress;

type Listener = dyn Fn(&str) + Send + Sync;

/// The progress and the stop switch of one request. Its clones control the same request.
///
/// ```
/// use vaward_requests::question::Run;
/// use vaward_requests::{Control, execute};
///
/// let mut run = Run::new("dbr-mirror");
/// run.play.games = Some(10);
/// let control = Control::new().with_notes(|note| eprintln!("{note}"));
/// execute(&run.into(), &control)?;
/// assert_eq!((control.progress().done(), control.progress().expected()), (10, 10));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    progress: Arc<Mutex<Arc<Progress>>>,
    listener: Option<Arc<Listener>>,
}

impl Control {
    /// A control that has not been stopped.
    pub fn new() -> Control {
        Control::default()
    }

    /// Tells `listener` what is about to be done, in sentences such as `Playing 9 cells: up to 87,300 games.`
    #[must_use]
    pub fn with_notes(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Control {
        Control { listener: Some(Arc::new(listener)), ..self }
    }

    /// Ends the request with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped). A control stays stopped.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The games done and expected. Ask afresh each time, as counting begins only once the request has.
    pub fn progress(&self) -> Arc<Progress> {
        Arc::clone(&self.progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn follow(&self, progress: Arc<Progress>) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress;
    }

    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub(crate) fn note(&self, text: &str) {
        if let Some(listener) = &self.listener {
            listener(text);
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("stopped", &self.is_stopped()).finish_non_exhaustive()
    }
}
