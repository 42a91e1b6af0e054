//! Logs, written by a thread of their own so that a blocked standard error never stops play.

use std::io::{self, IsTerminal};
use std::{sync::mpsc, thread, time::Duration};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use super::args::LogFormat;

/// Lines that may wait for the writer. Further ones are dropped.
const QUEUE_LINES: usize = 4096;
const LAST_LINES_WAIT: Duration = Duration::from_millis(300);

/// Writes the last lines when dropped.
pub(super) struct Logging(Option<WorkerGuard>);

pub(super) fn start(format: LogFormat) -> Logging {
    let queue = NonBlockingBuilder::default().buffered_lines_limit(QUEUE_LINES).lossy(true);
    let (writer, guard) = queue.finish(io::stderr());
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(writer)
        .with_target(false);
    match format {
        LogFormat::Text => logs.with_ansi(wants_colour()).init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
    }
    // The default hook writes to standard error itself, and could block a worker thread for ever.
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panic")));
    Logging(Some(guard))
}

fn wants_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

impl Drop for Logging {
    fn drop(&mut self) {
        let guard = self.0.take();
        let (done, finished) = mpsc::channel::<()>();
        // On another thread, because with a blocked stream the guard waits, and then prints.
        let _ = thread::Builder::new().spawn(move || drop((guard, done)));
        let _ = finished.recv_timeout(LAST_LINES_WAIT);
    }
}
