//! A connection to a server under test, which remembers what was said on it.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::{Client, Exchange, Failure, LikelyCause, visible};

pub(super) const LF_ONLY: LikelyCause =
    LikelyCause { name: "LF only", advice: "End each line that the server sends with \\r\\n." };
pub(super) const NO_LINE_END: LikelyCause = LikelyCause {
    name: "no line end",
    advice: "The other side waits until a line ends. Send \\r\\n, and flush.",
};

pub(super) struct Probe {
    pub client: Client,
    pub exchange: Exchange,
    /// Whether a line may end in LF alone.
    pub takes_lf: bool,
    timeout: Duration,
}

/// What came instead of a proper line.
pub(super) enum NoLine {
    Closed,
    Silence,
    /// This line came, but with no CR before its LF.
    LfOnly(String),
    /// These bytes came, but are not a line of UTF-8.
    Malformed(Vec<u8>),
    Error(io::Error),
}

impl Probe {
    pub fn connect(server: &str, timeout: Duration) -> io::Result<Self> {
        Ok(Self {
            client: Client::connect(server, timeout)?,
            exchange: Exchange::default(),
            takes_lf: false,
            timeout,
        })
    }

    /// A failure to send is not reported. The next read finds what the server said before it closed.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.exchange.note("C", bytes.as_ref());
        let _ = self.client.send(bytes.as_ref());
    }

    /// The next line, without its CRLF.
    pub fn line(&mut self) -> Result<String, NoLine> {
        let mut bytes = Vec::new();
        let read = self.client.read_line(&mut bytes);
        if bytes.is_empty() {
            return Err(read.err().map_or(NoLine::Closed, NoLine::from));
        }
        self.exchange.note("S", &bytes);
        match (bytes.strip_suffix(b"\n").map(str::from_utf8), read) {
            (Some(Ok(line)), _) => match line.strip_suffix('\r') {
                Some(line) => Ok(line.into()),
                None if self.takes_lf => Ok(line.into()),
                None => Err(NoLine::LfOnly(line.into())),
            },
            (_, Err(error)) if error.kind() == ErrorKind::Other => Err(NoLine::Error(error)),
            _ => Err(NoLine::Malformed(bytes)),
        }
    }

    /// As many bytes as `expected` has, or fewer if they begin to differ or stop coming.
    pub fn bytes_like(&mut self, expected: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let deadline = Instant::now() + self.timeout;
        while bytes.len() < expected.len() && expected.starts_with(&bytes) {
            let Ok(Some(byte)) = self.client.read_byte(deadline) else { break };
            bytes.push(byte);
        }
        self.exchange.note("S", &bytes);
        bytes
    }

    /// A failure that shows what has been said on this connection.
    pub fn mismatch(&self, rule: &str, expected: &str, got: impl Into<String>) -> Box<Failure> {
        Failure::new(rule, &self.exchange, expected, got)
    }

    pub fn failure(&self, rule: &str, expected: &str, instead: &NoLine) -> Box<Failure> {
        let (got, likely) = match instead {
            NoLine::Closed => ("a closed connection".into(), None),
            NoLine::Silence => (format!("nothing for {} seconds", self.timeout.as_secs()), None),
            NoLine::Error(error) => (error.to_string(), None),
            NoLine::LfOnly(line) => (visible(line) + "\\n", Some(LF_ONLY)),
            NoLine::Malformed(bytes) => match bytes[..] {
                [.., b'\n'] => (format!("{}, which is not UTF-8", visible(bytes)), None),
                _ => (format!("{}, and no line end", visible(bytes)), Some(NO_LINE_END)),
            },
        };
        Box::new(Failure { likely, ..*self.mismatch(rule, expected, got) })
    }
}

impl From<io::Error> for NoLine {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut => Self::Silence,
            ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted => Self::Closed,
            _ => Self::Error(error),
        }
    }
}
