//! Somebody's program, run so that it can be ended along with whatever it starts.

use std::io;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;
use tokio::task::JoinSet;

use super::containment::{self, Confinement, Session};
use super::visible;

/// Enough for the first of a compiler's many errors.
const MAX_OUTPUT_BYTES: usize = 64 << 10;
/// How long the last output may take to arrive once the program has been ended.
const OUTPUT_WAIT: Duration = Duration::from_secs(1);

/// A program that is ready to be started.
#[derive(Clone, Default)]
pub(super) struct Subject {
    pub command: Vec<String>,
    pub folder: Option<PathBuf>,
    #[cfg_attr(windows, expect(dead_code, reason = "--user is refused there"))]
    pub user: Option<u32>,
    /// Where it listens, if it is running already. Then there is no command.
    pub address: Option<String>,
    /// Variables that it gets besides our own. Their values may have placeholders.
    pub environment: Vec<(&'static str, String)>,
    pub confinement: Option<Confinement>,
    /// Whether it is a Python file that one of our own runners loads.
    pub is_python: bool,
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
    _session: Session,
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
        command.envs(subject.environment.iter().map(|(name, value)| (name, fill_in(value))));
        if let Some(folder) = &subject.folder {
            command.current_dir(folder).env("PWD", folder).env_remove("OLDPWD");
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

        let (mut child, _session) = containment::spawn(&mut command, subject.confinement.as_ref())
            .map_err(|error| format!("Cannot start {}: {error}", visible(name)))?;
        let stderr = child.stderr().take();
        let mut program = Self { child, output: Arc::default(), readers: JoinSet::new(), _session };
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

    /// Ends the program, and returns the end of what it printed.
    pub async fn end(mut self) -> Vec<u8> {
        let _ = self.child.start_kill();
        let readers = std::mem::take(&mut self.readers).join_all();
        let _ =
            tokio::time::timeout(OUTPUT_WAIT, async { tokio::join!(self.exit(), readers) }).await;
        self.last_output()
    }

    pub fn last_output(&self) -> Vec<u8> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
    }
}

/// As in "it exited with code 1".
pub(super) fn ending(status: &io::Result<ExitStatus>) -> String {
    match status.as_ref().map(|status| status.code().ok_or(status)) {
        Ok(Ok(code)) => format!("exited with code {code}"),
        Ok(Err(status)) => format!("crashed ({status})"),
        Err(error) => format!("was lost ({error})"),
    }
}

/// A program may end well with any code, as `sys.exit("Bye")` and `void main` do. So it has crashed
/// only if a signal has ended it, or if its `output` has a trace of an error too.
pub(super) fn is_crash(status: &io::Result<ExitStatus>, output: &str) -> bool {
    let has_trace =
        ["Error", "Exception", "panic", "Segmentation"].iter().any(|sign| output.contains(sign));
    status.as_ref().ok().and_then(ExitStatus::code).is_none_or(|code| code != 0 && has_trace)
}
