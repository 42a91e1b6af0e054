//! Opening a listening socket, with options that `TcpListener::bind` does not offer.

use std::{io, net::SocketAddr, time::Duration};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use super::addresses;

/// How many connections may wait to be accepted. With the usual 128, some of a school's students get no
/// greeting if all connect in the same second.
const BACKLOG: i32 = 4096;

/// How long `is_answered` waits. A local connection is accepted at once on any system, but Windows takes
/// seconds to refuse one.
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
    // Keeps TCP urgent data, which telnet sends after Ctrl-C, among the ordinary bytes. It is set on the
    // listener because such a byte can arrive before `accept` returns.
    socket.set_out_of_band_inline(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    // On macOS and Windows, `bind` to 0.0.0.0 succeeds even if an older server has the same port on
    // 127.0.0.1. The teacher would then reach the old server, and her class this one.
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
