//! Opening a listening socket, with options that `TcpListener::bind` does not offer.

use std::{io, net::SocketAddr, time::Duration};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use super::addresses;

/// With the usual 128, a school that connects in the same second loses greetings.
const BACKLOG: i32 = 4096;

/// Windows takes seconds to refuse a connection, but any system accepts a local one at once.
const PROBE_TIMEOUT: Duration = Duration::from_millis(100);

/// A listener, and the address that it got.
pub(crate) type Bound = (TcpListener, SocketAddr);

pub(crate) fn bind(address: SocketAddr) -> io::Result<Bound> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // Lets a restarted server have its port back. On Windows it would let anyone take the port.
    socket.set_reuse_address(cfg!(unix))?;
    // Before `accept`, because an urgent byte can arrive first, and would be lost.
    socket.set_out_of_band_inline(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    // macOS and Windows let a loopback listener and a wildcard one share a port. A forgotten server
    // would then get the teacher, and this one the class.
    if address.port() != 0 && is_answered(address) {
        return Err(io::ErrorKind::AddrInUse.into());
    }
    socket.listen(BACKLOG)?;
    let listener = TcpListener::from_std(socket.into())?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

/// Whether something on this machine accepts connections there already.
fn is_answered(address: SocketAddr) -> bool {
    let local = addresses::local(&[address]).unwrap_or(address);
    std::net::TcpStream::connect_timeout(&local, PROBE_TIMEOUT).is_ok()
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[tokio::test]
    async fn a_wildcard_listener_would_find_a_loopback_one_on_its_port() {
        let (_listener, address) = bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        assert!(is_answered((Ipv4Addr::UNSPECIFIED, address.port()).into()));

        let silent = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        silent.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
        assert!(!is_answered(silent.local_addr().unwrap().as_socket().unwrap()));
    }
}
