//! A plain blocking client, for setting things up and for timing single requests.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

pub struct Client(BufReader<TcpStream>);

/// Closes with a reset, so that tens of thousands of connections leave no ports waiting.
pub fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    Ok(stream)
}

impl Client {
    /// Connects to rwx, and reads its greeting.
    pub fn greeted(address: SocketAddr) -> io::Result<Self> {
        let mut client = Self(BufReader::with_capacity(512, connect(address)?));
        assert_eq!(client.line()?[0], "GAME");
        Ok(client)
    }

    pub fn new(address: SocketAddr) -> Self {
        Self::greeted(address).unwrap()
    }

    /// The host of a new room, with the room's code and key.
    pub fn host(address: SocketAddr) -> (Self, String, String) {
        let mut host = Self::new(address);
        let room = host.expect("HOST", "ROOM");
        (host, room[1].clone(), room[2].clone())
    }

    pub fn send(&mut self, request: &str) -> io::Result<()> {
        self.0.get_ref().write_all(format!("{request}\r\n").as_bytes())
    }

    /// The fields of the next line.
    pub fn line(&mut self) -> io::Result<Vec<String>> {
        let mut line = String::new();
        self.0.read_line(&mut line)?;
        let fields = line.split_whitespace().take_while(|&word| word != "-").map(String::from);
        line.ends_with('\n').then(|| fields.collect()).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    /// The next line that is not an event.
    pub fn reply(&mut self) -> io::Result<Vec<String>> {
        loop {
            let line = self.line()?;
            if line[0] != "EVENT" {
                return Ok(line);
            }
        }
    }

    pub fn ask(&mut self, request: &str) -> io::Result<Vec<String>> {
        self.send(request)?;
        self.reply()
    }

    #[track_caller]
    pub fn expect(&mut self, request: &str, word: &str) -> Vec<String> {
        let reply = self.ask(request).unwrap();
        assert_eq!(reply[0], word, "{request}: {reply:?}");
        reply
    }

    /// The rows of the list that comes next.
    pub fn rows(&mut self) -> io::Result<Vec<Vec<String>>> {
        let head = self.reply()?;
        assert_eq!(head[0], "LIST", "{head:?}");
        (0..head[2].parse().unwrap()).map(|_| self.line()).collect()
    }

    pub fn into_stream(self) -> TcpStream {
        assert!(self.0.buffer().is_empty());
        self.0.into_inner()
    }
}
