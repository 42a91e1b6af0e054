//! The real `rwx` program, and a client for it.

#![allow(dead_code, unused_imports, reason = "each test program uses its own part")]

mod client;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, ExitStatus, Output, Stdio};
use std::sync::{Arc, mpsc};
use std::{thread, time::Duration};

use tempfile::TempDir;

pub use client::{Client, TIMEOUT, fields};

pub const RWX: &str = env!("CARGO_BIN_EXE_rwx");

/// A folder that is both home and working directory, so that no test touches the user's files.
#[derive(Clone)]
pub struct Home(Arc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("LOCALAPPDATA", self.0.path());
        for name in ["RUST_LOG", "XDG_DATA_HOME", "RWX_HOST_KEY", "RWX_HOST_PASSWORD"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `rwx` with these space-separated arguments.
    pub fn rwx(&self, args: &str) -> Command {
        let mut command = self.command(RWX);
        command.args(args.split_whitespace());
        command
    }

    /// Runs `rwx` to its end with this input.
    pub fn run(&self, args: &str, input: &str) -> Finished {
        let mut child = self.rwx(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn serve(&self, args: &str) -> Server {
        Server::spawn(self, self.rwx(&format!("--listen 127.0.0.1:0 {args}")))
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Finished {
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.status.success(), "{self:?}");
        self.stdout
    }

    /// Asserts a non-zero exit with one line that has all these parts.
    #[track_caller]
    pub fn fails_saying(self, parts: &[&str]) {
        assert!(!self.status.success() && self.stderr.lines().count() == 1, "{self:?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{self:?}");
    }
}

/// A server process, killed on drop. Its standard error is not read until a test asks for logs.
pub struct Server {
    pub home: Home,
    pub address: SocketAddr,
    pub child: Child,
    pub stdout: Lines,
    stderr: Option<ChildStderr>,
}

impl Server {
    pub fn start(args: &str) -> Self {
        Home::new().serve(args)
    }

    pub fn spawn(home: &Home, mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let stdout = Lines::of(child.stdout.take().unwrap());
        let Some(first) = stdout.next() else {
            panic!("no start: {:?}", Finished::from(child.wait_with_output().unwrap()));
        };
        let address = first.strip_prefix("listening on ").unwrap().parse().unwrap();
        Self { home: home.clone(), address, stdout, stderr: child.stderr.take(), child }
    }

    /// A client that has read its greeting.
    pub fn client(&self) -> Client {
        let mut client = Client::connect(self.address);
        client.expect("GAME");
        client
    }

    /// The host of a new room, with the room's code and key.
    pub fn host(&self) -> (Client, String, String) {
        self.client().host()
    }

    /// A player with a new seat, and the token.
    pub fn join(&self, code: &str, name: &str) -> (Client, String) {
        let mut player = self.client();
        let token = player.ask(&format!("JOIN {code} {name}"), "JOINED").remove(3);
        (player, token)
    }

    pub fn resume(&self, key: &str) -> Client {
        self.client().resume(key)
    }

    pub fn logs(&mut self) -> Lines {
        Lines::of(self.stderr.take().unwrap())
    }

    /// Stops the server, and leaves `class.db` with no log beside it.
    pub fn close(&mut self) {
        #[cfg(unix)]
        self.stop("TERM");
        // A test cannot press Ctrl-C on Windows, so SQLite is left to tidy up after a kill.
        #[cfg(all(windows, feature = "full"))]
        {
            self.child.kill().unwrap();
            self.child.wait().unwrap();
            let file = rusqlite::Connection::open(self.home.path("class.db")).unwrap();
            file.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        }
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: &str) {
        let script = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    #[cfg(unix)]
    pub fn stop(&mut self, signal: &str) -> ExitStatus {
        self.signal(signal);
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A process's output, line by line, without the risk of waiting for ever.
pub struct Lines(mpsc::Receiver<String>);

impl Lines {
    pub fn of(stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
                let _ = sender.send(String::from_utf8_lossy(&line).trim_end().to_owned());
            }
        });
        Self(receiver)
    }

    pub fn next(&self) -> Option<String> {
        let line = self.0.recv_timeout(TIMEOUT);
        assert_ne!(line, Err(mpsc::RecvTimeoutError::Timeout));
        line.ok()
    }

    /// Skips to the first line that contains `part`.
    pub fn find(&self, part: &str) -> String {
        std::iter::from_fn(|| self.next()).find(|line| line.contains(part)).expect(part)
    }

    /// Like `find`, but gives up after two quiet seconds.
    pub fn shows_soon(&self, part: &str) -> bool {
        let next = || self.0.recv_timeout(Duration::from_secs(2)).ok();
        std::iter::from_fn(next).any(|line| line.contains(part))
    }

    pub fn rest(&self) -> Vec<String> {
        std::iter::from_fn(|| self.next()).collect()
    }
}

/// Lets a test hold thousands of sockets.
pub fn allow_many_sockets() {
    rlimit::increase_nofile_limit(1 << 16).unwrap();
}
