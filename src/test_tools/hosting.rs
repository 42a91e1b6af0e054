//! Hosting a room from the other end of the wire, for the subcommands that do.

use std::io;

use crate::classroom::room::{Name, Student};
use crate::test_tools::{Client, fields};

impl Client {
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
