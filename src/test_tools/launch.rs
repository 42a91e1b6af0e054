//! Having a server to judge: one that is running already, or one that rwx starts.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::test_tools::program::{Program, Subject, ending};
use crate::test_tools::{Exchange, Failure, Verdict, visible};

const LISTENS: &str = "The server listens on the port that it is given.";
const TIMEOUTS_TO_LISTEN: u32 = 2;
const BETWEEN_KNOCKS: Duration = Duration::from_millis(20);

/// Dropping this ends a server that it has started.
pub(super) struct Launcher<'a> {
    pub address: String,
    subject: &'a Subject,
    timeout: Duration,
    program: Option<Program>,
}

impl<'a> Launcher<'a> {
    pub async fn start(subject: &'a Subject, wait: Duration) -> Result<Self, Verdict> {
        let address = subject.address.clone().unwrap_or_default();
        let mut launcher = Self { address, subject, timeout: wait, program: None };
        if subject.address.is_some() {
            let knocked = timeout(wait, knock(&launcher.address)).await;
            knocked.unwrap_or_else(|late| Err(late.into())).map_err(|error| {
                Verdict::Broken(format!(
                    "Cannot connect to {}: {error}",
                    visible(&launcher.address)
                ))
            })?;
        } else if subject.has("{port}") {
            launcher.launch().await?;
        } else {
            return Err(Verdict::Broken("The command needs {port}, where the port goes.".into()));
        }
        Ok(launcher)
    }

    /// Starts the server again if it may have died, and returns its address. After a failure that is
    /// always done, because a server that is dying can still take one more connection.
    pub async fn revive(&mut self, has_just_failed: bool) -> Result<String, Verdict> {
        if self.program.is_some() && (has_just_failed || knock(&self.address).await.is_err()) {
            self.program = None;
            self.launch().await?;
        }
        Ok(self.address.clone())
    }

    pub fn last_output(&self) -> Vec<u8> {
        self.program.as_ref().map(Program::last_output).unwrap_or_default()
    }

    async fn launch(&mut self) -> Result<(), Verdict> {
        let free =
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|socket| socket.local_addr());
        let free = free.map_err(|error| Verdict::Broken(format!("Cannot find a port: {error}")))?;
        let port = free.port().to_string();
        let values = [("{host}", "127.0.0.1"), ("{port}", &port)];
        let mut program = Program::start(self.subject, &values).map_err(Verdict::Broken)?;
        let stdout = program.child.stdout().take();
        program.capture(stdout);

        // Some servers listen on ::1 alone, which this name reaches too.
        self.address = format!("localhost:{port}");
        let listening = async {
            while knock(&self.address).await.is_err() {
                sleep(BETWEEN_KNOCKS).await;
            }
        };
        let limit = self.timeout * TIMEOUTS_TO_LISTEN;
        let got = tokio::select! {
            () = listening => {
                self.program = Some(program);
                return Ok(());
            }
            status = program.exit() => format!("a program that {}", ending(&status)),
            () = sleep(limit) => format!("none for {} seconds", limit.as_secs()),
        };
        let expected = format!("a server on port {port}");
        let mut failure = Failure::new(LISTENS, &Exchange::default(), expected, got);
        failure.output = program.end().await;
        Err(Verdict::Failed(failure))
    }
}

/// Leaves properly, because a client that just goes away is for a later stage to try.
async fn knock(address: &str) -> io::Result<()> {
    let address = address.to_owned();
    let addresses =
        tokio::task::spawn_blocking(move || crate::test_tools::resolve(&address)).await??;
    let mut stream = TcpStream::connect(&addresses[..]).await?;
    if stream.write_all(b"QUIT\r\n").await.is_ok() {
        let mut replies = tokio::io::sink();
        let _ = timeout(BETWEEN_KNOCKS * 10, tokio::io::copy(&mut stream, &mut replies)).await;
    }
    Ok(())
}
