//! Opening a listening socket, with options that `TcpListener::bind` does not offer.

use std::{io, net::SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// With the usual 128, a school that connects in the same second loses greetings.
const BACKLOG: i32 = 4096;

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
    socket.listen(BACKLOG)?;
    let listener = TcpListener::from_std(socket.into())?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}
