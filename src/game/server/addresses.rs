//! The addresses to tell people.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// Where this machine itself can reach these listeners.
pub(crate) fn local(listening: &[SocketAddr]) -> Option<SocketAddr> {
    let mut address = *listening.first()?;
    match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(ip) if ip.is_unspecified() => {
            address.set_ip(std::net::Ipv6Addr::LOCALHOST.into())
        }
        _ => {}
    }
    Some(address)
}

/// Where another machine can reach these listeners, the likeliest first. It reads the interface
/// list and sends nothing.
pub(crate) fn reachable(listening: &[SocketAddr]) -> Vec<SocketAddr> {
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
