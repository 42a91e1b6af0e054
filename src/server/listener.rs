//! Listening sockets, and the addresses at which others reach them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};

use super::{Listen, StartError};

/// With the usual 128, a school that connects in the same second loses greetings.
const BACKLOG: i32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub(super) type Bound = (TcpListener, SocketAddr);

pub(super) fn bind_all(listen: &Listen) -> Result<Vec<Bound>, StartError> {
    let named = |address| move |source| StartError::Listen { address, source };
    let must_bind = |address| bind(address).map_err(named(address));
    let (v4, v6, port) = match *listen {
        Listen::Addresses(ref all) => return all.iter().copied().map(must_bind).collect(),
        Listen::Loopback(port) => (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST, port),
        Listen::Lan(port) => (Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED, port),
    };
    let first = must_bind((v4, port).into())?;
    let twin = (v6, first.1.port()).into();
    match bind(twin) {
        Ok(second) => Ok(vec![first, second]),
        // Someone else's server would answer for `localhost`.
        Err(error) if error.kind() == io::ErrorKind::AddrInUse && port != 0 => {
            Err(named(twin)(error))
        }
        // This machine has no IPv6.
        Err(_) => Ok(vec![first]),
    }
}

fn bind(address: SocketAddr) -> io::Result<Bound> {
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

pub(super) async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Out of descriptors, `accept` fails at once and would spin.
            Err(error) => {
                tracing::warn!(%error, "cannot accept");
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

/// Where another machine can reach these listeners, the likeliest first. It reads the interface
/// list and sends nothing.
pub(crate) fn reachable_ips(listening: &[SocketAddr]) -> Vec<SocketAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| interface.is_oper_up() && !interface.is_link_local());
    interfaces.sort_by_key(|interface| (interface.is_p2p(), is_virtual(&interface.name)));
    let mut found = Vec::new();
    for address in listening {
        let ips: Vec<IpAddr> = match address.ip() {
            any if any.is_unspecified() => interfaces
                .iter()
                .map(|i| i.ip())
                .filter(|ip| ip.is_ipv4() == any.is_ipv4())
                .collect(),
            ip => vec![ip],
        };
        let outward = ips.into_iter().filter(|ip| !ip.is_loopback());
        found.extend(outward.map(|ip| SocketAddr::new(ip, address.port())));
    }
    found.sort_by_key(SocketAddr::is_ipv6);
    found
}

/// Containers, virtual machines and VPNs have addresses that the classroom cannot reach.
fn is_virtual(name: &str) -> bool {
    let prefixes = ["docker", "br-", "bridge", "veth", "virbr", "vbox", "vm", "tun", "utun", "wg"];
    prefixes.iter().any(|prefix| name.to_lowercase().starts_with(prefix))
}
