//! Somebody's program, run so that it can be ended along with whatever it starts.

use std::io;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;
use tokio::task::JoinSet;

use crate::test_tools::visible;

const MAX_OUTPUT_BYTES: usize = 2048;
const MAX_OUTPUT_LINES: usize = 8;
/// How long the last output may take to arrive once the program has been ended.
const OUTPUT_WAIT: Duration = Duration::from_secs(1);

/// A program that is ready to be started.
#[derive(Default)]
pub(super) struct Subject {
    pub command: Vec<String>,
    pub folder: Option<PathBuf>,
    #[cfg_attr(windows, expect(dead_code, reason = "--user is refused there"))]
    pub user: Option<u32>,
    /// Where it listens, if it is running already. Then there is no command.
    pub address: Option<String>,
    /// The folder with our own runner, if the program is a Python file that one of those loads.
    pub runners: Option<TempDir>,
}

impl Subject {
    pub fn has(&self, placeholder: &str) -> bool {
        self.command.iter().any(|word| word.contains(placeholder))
    }
}

/// Dropping this ends the program.
pub(super) struct Program {
    pub child: Box<dyn ChildWrapper>,
    /// The end of what it has printed.
    output: Arc<Mutex<Vec<u8>>>,
    readers: JoinSet<()>,
    #[cfg(target_os = "linux")]
    _session: super::strays::Session,
}

/// Placeholders such as `{port}`, each with the text that takes its place in a command.
pub(super) type Values<'a> = &'a [(&'a str, &'a str)];

impl Program {
    /// Its standard error is captured. Its input and output are pipes for the caller to take.
    pub fn start(subject: &Subject, values: Values) -> Result<Self, String> {
        Self::start_on([Stdio::piped(), Stdio::piped(), Stdio::piped()], subject, values)
    }

    pub fn start_on(
        streams: [Stdio; 3],
        subject: &Subject,
        values: Values,
    ) -> Result<Self, String> {
        let fill_in = |word: &String| {
            values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value))
        };
        let mut words = subject.command.iter().map(fill_in);
        let name = words.next().ok_or("No command was given after --")?;
        let [stdin, stdout, stderr] = streams;
        let mut command = Command::new(&name);
        command.args(words).stdin(stdin).stdout(stdout).stderr(stderr);
        if let Some(folder) = &subject.folder {
            command.current_dir(folder);
        }
        #[cfg(unix)]
        if let Some(user) = subject.user {
            command.uid(user).gid(user);
        }
        // In a session or a job of its own, its children can be ended with it.
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);

        let cannot_start = |error| format!("Cannot start {}: {error}", visible(name));
        #[cfg(target_os = "linux")]
        let (mut child, _session) = super::strays::Session::start(|| {
            let child = command.spawn()?;
            let id = child.id();
            Ok::<_, io::Error>((child, id))
        })
        .map_err(cannot_start)?;
        #[cfg(not(target_os = "linux"))]
        let mut child = command.spawn().map_err(cannot_start)?;
        let stderr = child.stderr().take();
        let mut program = Self {
            child,
            output: Arc::default(),
            readers: JoinSet::new(),
            #[cfg(target_os = "linux")]
            _session,
        };
        program.capture(stderr);
        Ok(program)
    }

    /// Waits for the program itself, and not for what it has started.
    pub async fn exit(&mut self) -> io::Result<ExitStatus> {
        self.child.inner_mut().wait().await
    }

    /// Keeps reading a stream, so that a program which prints a lot never blocks on it.
    pub fn capture(&mut self, stream: Option<impl AsyncRead + Unpin + Send + 'static>) {
        let Some(mut stream) = stream else { return };
        let output = Arc::clone(&self.output);
        self.readers.spawn(async move {
            let mut chunk = vec![0; 64 * 1024];
            while let Ok(length @ 1..) = stream.read(&mut chunk).await {
                let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
                output.extend(&chunk[..length]);
                let surplus = output.len().saturating_sub(MAX_OUTPUT_BYTES);
                output.drain(..surplus);
            }
        });
    }

    /// Ends the program, and returns the last lines that it printed.
    pub async fn end(mut self) -> Vec<String> {
        let _ = self.child.start_kill();
        let readers = std::mem::take(&mut self.readers).join_all();
        let _ =
            tokio::time::timeout(OUTPUT_WAIT, async { tokio::join!(self.exit(), readers) }).await;
        self.last_output()
    }

    pub fn last_output(&self) -> Vec<String> {
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let mut lines: Vec<_> = lines.filter(|line| !line.is_empty()).map(visible).collect();
        lines.split_off(lines.len().saturating_sub(MAX_OUTPUT_LINES))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
    }
}

/// As in "it exited with code 1".
pub(super) fn ending(status: io::Result<ExitStatus>) -> String {
    match status.map(|status| status.code().ok_or(status)) {
        Ok(Ok(code)) => format!("exited with code {code}"),
        Ok(Err(status)) => format!("crashed ({status})"),
        Err(error) => format!("was lost ({error})"),
    }
}
