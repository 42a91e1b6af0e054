//! Just enough of an HTTP client for a host's requests.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};

use crate::client::connect_for_load;

/// A room's routes, as someone with this key reaches them.
#[derive(Clone)]
pub struct Routes {
    pub web: SocketAddr,
    pub code: String,
    pub key: String,
}

impl Routes {
    /// Sends a request that announces a body of `length` bytes, and as much of it as `body` has.
    pub fn begin(&self, route: &str, length: usize, body: &[u8]) -> io::Result<TcpStream> {
        let Self { web, code, key } = self;
        let method = if length == 0 { "GET" } else { "POST" };
        let mut stream = connect_for_load(*web)?;
        let head = format!(
            "Host: localhost\r\nConnection: close\r\nAuthorization: Bearer {key}\r\nContent-Length: {length}"
        );
        stream.write_all(
            format!("{method} /room/{code}/{route} HTTP/1.1\r\n{head}\r\n\r\n").as_bytes(),
        )?;
        stream.write_all(body)?;
        Ok(stream)
    }

    /// The whole response, with its head.
    pub fn ask(&self, route: &str, body: &[u8]) -> io::Result<Vec<u8>> {
        let mut response = Vec::new();
        self.begin(route, body.len(), body)?.read_to_end(&mut response)?;
        Ok(response)
    }
}
