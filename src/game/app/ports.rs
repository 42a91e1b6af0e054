//! Which addresses and ports the settings lead to.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use super::{Config, Listen, StartError, Web};
use crate::game::server::listener::{Bound, bind};

pub(super) fn bind_game(listen: &Listen) -> Result<Vec<Bound>, StartError> {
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
            Err(StartError::Listen { address: twin, source: error })
        }
        // This machine has no IPv6.
        Err(_) => Ok(vec![first]),
    }
}

pub(super) fn bind_web(web: &Web, game: &[SocketAddr]) -> Result<Vec<Bound>, StartError> {
    let beside_game = |mut port| {
        let mut bound: Vec<Bound> = Vec::new();
        for mut address in game.iter().copied() {
            if bound.iter().all(|(_, other)| other.ip() != address.ip()) {
                address.set_port(port);
                let next = must_bind(address)?;
                port = next.1.port();
                bound.push(next);
            }
        }
        Ok(bound)
    };
    match *web {
        Web::Off => Ok(Vec::new()),
        Web::Address(address) => Ok(vec![must_bind(address)?]),
        Web::BesideGame => {
            let is_usual = game.iter().any(|address| address.port() == Config::PORT);
            // A port that is free on one address can be taken on another, so there is a second try.
            beside_game(if is_usual { Config::WEB_PORT } else { 0 })
                .or_else(|_: StartError| beside_game(0))
        }
    }
}

fn must_bind(address: SocketAddr) -> Result<Bound, StartError> {
    bind(address).map_err(|source| StartError::Listen { address, source })
}
