//! `rwx roster`: a client that hosts a room for a moment, to seat a class list in it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::{Failure, args::Roster, complain, read_text};
use crate::gradebook::{ClassList, Layout, Sheet, read_class_list};
use crate::text::{counted, quoted};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REPLY_BYTES: u64 = 4096;

pub(super) fn run(args: &Roster) -> Result<(), Failure> {
    let layout = Layout {
        name_columns: &args.name_column,
        id_column: args.id_column.as_deref(),
        header_line: args.header_line,
        whole_lines: args.lines,
    };
    let ClassList { students, header_line } =
        read_class_list(&read_text(&args.file, args.encoding)?, &layout)
            .map_err(|error| format!("{}: {error}", args.file.display()))?;
    if let Some(line @ 2..) = header_line {
        complain(format!(
            "the headings are on line {line}, so the lines above were taken for titles"
        ));
    }
    let mut out = io::stdout().lock();
    if args.dry_run {
        let mut sheet = Sheet::begin(&mut out, &["id", "full_name"])?;
        students.iter().try_for_each(|student| sheet.row(&[&student.id, &student.full_name]))?;
        return Ok(sheet.flush()?);
    }

    let key = std::env::var("RWX_HOST_KEY").unwrap_or_default();
    if key.trim().is_empty() || key.trim().contains(|c: char| !c.is_ascii_alphanumeric()) {
        return Err("put the room's host key in the environment variable RWX_HOST_KEY".into());
    }
    let blame = |error| format!("{}: {error}", args.server);
    let mut host = Host::resume(&args.server, key.trim()).map_err(blame)?;
    let sheet = Sheet::begin(&mut out, &["id", "full_name", "name", "token"]);
    let mut sheet = sheet
        .and_then(|mut sheet| sheet.flush().map(|()| sheet))
        .map_err(|error| format!("cannot print tokens, so nobody was seated: {error}"))?;
    let mut added = 0;
    for student in &students {
        let request = format!("SEAT {} {}", student.id, student.full_name);
        let [name, token] = host.ask(&request, "SEAT").map_err(|error| {
            let name = quoted(&student.full_name);
            format!(
                "stopped at {name}: {error}. Keep the tokens printed so far, and run this again"
            )
        })?;
        let token = if token == "?" { "" } else { &token };
        added += usize::from(!token.is_empty());
        // A token is shown only once, so it must not wait in a buffer.
        let printed = sheet
            .row(&[&student.id, &student.full_name, &name, &token])
            .and_then(|()| sheet.flush());
        printed.map_err(|error| format!("cannot print: {error}. As the host type TOKEN {name}, and run this again for the rest"))?;
    }
    let seats = counted(added, "new seat", "new seats");
    complain(format!("{seats}; {} had one already", students.len() - added));
    Ok(())
}

struct Host(BufReader<TcpStream>);

impl Host {
    fn resume(server: &str, key: &str) -> io::Result<Self> {
        let mut stream = Err(io::ErrorKind::NotFound.into());
        for address in server.to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
        }
        let stream = stream?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        let mut host = Self(BufReader::new(stream));
        host.expect("GAME")?;
        match host.ask(&format!("RESUME {key}"), "RESUMED")? {
            [_, name] if name == "HOST" => Ok(host),
            _ => Err(io::Error::other("RWX_HOST_KEY holds a player's token, not the host key")),
        }
    }

    fn ask(&mut self, request: &str, word: &str) -> io::Result<[String; 2]> {
        self.0.get_ref().write_all(format!("{request}\r\n").as_bytes())?;
        self.expect(word)
    }

    /// The first two fields of the next reply, which must begin with `word`.
    fn expect(&mut self, word: &str) -> io::Result<[String; 2]> {
        loop {
            let mut line = String::new();
            self.0.by_ref().take(MAX_REPLY_BYTES).read_line(&mut line)?;
            let line = line.replace(char::is_control, "");
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["EVENT", ..] => {}
                [first, a, b, ..] if first == word => return Ok([a.into(), b.into()]),
                [] => return Err(io::Error::other("the server closed the connection")),
                _ => return Err(io::Error::other(format!("the server said: {line}"))),
            }
        }
    }
}
