//! The other end of the wire: a small blocking client, for the subcommands that talk to a server.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use crate::room::{Name, Student};

/// No line of ours comes near this.
const MAX_LINE_BYTES: usize = 16 * 1024;

pub(crate) struct Client {
    stream: BufReader<TcpStream>,
    /// For connecting, for a write, and for a whole line to arrive.
    timeout: Duration,
}

impl Client {
    /// `server` is `host:port`.
    pub fn connect(server: &str, timeout: Duration) -> io::Result<Self> {
        let mut stream = Err(io::ErrorKind::NotFound.into());
        for address in server.to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, timeout));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(timeout))?;
        Ok(Self { stream: BufReader::new(stream), timeout })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes)
    }

    /// Says that no more will be sent. Reading goes on.
    pub fn end_input(&self) {
        let _ = self.stream.get_ref().shutdown(Shutdown::Write);
    }

    /// Makes closing look like a crash to the server.
    pub fn reset_on_close(&self) {
        let _ = socket2::SockRef::from(self.stream.get_ref()).set_linger(Some(Duration::ZERO));
    }

    /// Adds bytes to `line` until it ends in LF or the server closes. After an error, `line` has
    /// what did arrive.
    pub fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        let deadline = Instant::now() + self.timeout;
        while line.last() != Some(&b'\n') {
            if line.len() == MAX_LINE_BYTES {
                return Err(io::Error::other(format!("a line is over {MAX_LINE_BYTES} bytes")));
            }
            match self.read_byte(deadline)? {
                Some(byte) => line.push(byte),
                None => break,
            }
        }
        Ok(())
    }

    /// The next byte, or `None` if the server has closed.
    pub fn read_byte(&mut self, deadline: Instant) -> io::Result<Option<u8>> {
        if self.stream.buffer().is_empty() {
            let left =
                deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
            self.stream.get_ref().set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        }
        let byte = match self.stream.fill_buf() {
            // This is how Unix reports a read that timed out.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                Err(io::ErrorKind::TimedOut)?
            }
            bytes => bytes?.first().copied(),
        };
        self.stream.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    /// Reads the greeting, and resumes with `key`. Says whether that is a host's key.
    pub fn resume_as_host(&mut self, key: &str) -> io::Result<bool> {
        self.expect("GAME")?;
        Ok(self.ask(&format!("RESUME {key}"), "RESUMED")?[1] == "HOST")
    }

    /// Reads the greeting, opens a room, and starts a round of RWX on each seat's own secrets.
    pub fn host_round(&mut self, games: usize) -> io::Result<()> {
        self.expect("GAME")?;
        self.ask("HOST", "ROOM")?;
        self.ask(&format!("START RWX OWN GAMES {games}"), "OK").map(drop)
    }

    /// Returns the student's public name, and a token if the seat is new.
    pub fn seat(&mut self, student: &Student) -> io::Result<(String, Option<String>)> {
        let [name, token] =
            self.ask(&format!("SEAT {} {}", student.id, student.full_name), "SEAT")?;
        Ok((name, Some(token).filter(|token| token != "?")))
    }

    /// Each live or each kicked seat's name, and its student if it has one.
    pub fn seats(&mut self, kicked: bool) -> io::Result<Vec<(Name, Option<Student>)>> {
        let [_, count] = self.ask(if kicked { "SEATS KICKED" } else { "SEATS" }, "LIST")?;
        let read_seat = |_| match fields(&self.line()?)[..] {
            [name, _, _, _, _, _, _, _, _, _, _, _, id, full_name, ..] => {
                let [id, full_name] = [id, full_name].map(unescape);
                Ok((
                    Name::stored(name),
                    id.zip(full_name).map(|(id, full_name)| Student { id, full_name }),
                ))
            }
            _ => Err(io::Error::other("the server's list of seats is cut short")),
        };
        (0..count.parse::<usize>().map_err(io::Error::other)?)
            .map(read_seat)
            .collect::<io::Result<_>>()
    }

    pub fn link(&mut self, name: &Name, student: &Student) -> io::Result<()> {
        self.ask(&format!("LINK {name} {} {}", student.id, student.full_name), "OK").map(drop)
    }

    pub fn lock(&mut self) -> io::Result<()> {
        self.ask("LOCK", "OK").map(drop)
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        self.read_line(&mut line)?;
        Ok(String::from_utf8_lossy(&line).replace(char::is_control, ""))
    }

    fn ask(&mut self, request: &str, word: &str) -> io::Result<[String; 2]> {
        self.send(format!("{request}\r\n").as_bytes())?;
        self.expect(word)
    }

    /// The first two fields of the next reply, which must begin with `word`.
    fn expect(&mut self, word: &str) -> io::Result<[String; 2]> {
        loop {
            let line = self.line()?;
            match fields(&line)[..] {
                ["EVENT", ..] => {}
                [first, ref rest @ ..] if first == word => {
                    return Ok(
                        [0, 1].map(|n| rest.get(n).map_or(String::new(), |&field| field.into()))
                    );
                }
                [] => return Err(io::Error::other("the server closed the connection")),
                _ => return Err(io::Error::other(format!("the server said: {line}"))),
            }
        }
    }
}

/// The text in a field that is percent-encoded, unless the field is `?`.
fn unescape(field: &str) -> Option<String> {
    (field != "?").then(|| percent_encoding::percent_decode_str(field).decode_utf8_lossy().into())
}

/// The words of a server's line, without its text for people.
pub(crate) fn fields(line: &str) -> Vec<&str> {
    line.split_whitespace().take_while(|&word| word != "-").collect()
}
