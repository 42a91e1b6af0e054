//! `rwx` with no subcommand: start the server, say where it is, and stop on a signal.

use std::io::{self, Write};
use std::time::Duration;

use super::args::{GameName, Serve};
use super::{Failure, load_words, logging};
use crate::rules::Kind;
use crate::server::reachable_ips;
use crate::{Config, Listen, Server, StartError};

pub(super) fn run(args: Serve) -> Result<(), Failure> {
    let _logging = logging::start(args.log_format);
    let config = config(args)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(async {
        // Before the announcement, since a script may send a signal as soon as it reads that.
        let stop = stop_signal()?;
        let server = Server::bind(config).await.map_err(advise)?;
        let _ = announce(&server);
        server.run(stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    result
}

fn config(args: Serve) -> Result<Config, Failure> {
    Ok(Config {
        listen: match args.lan {
            true => Listen::Lan(args.port),
            false if args.listen.is_empty() => Listen::Loopback(args.port),
            false => Listen::Addresses(args.listen),
        },
        game: match args.game {
            GameName::Rwx => Kind::Rwx,
            GameName::Durdle => Kind::Durdle,
        },
        secret: args.secret,
        word: args.word,
        seed: args.seed,
        words: load_words(args.words.as_deref())?,
        max_connections: args.max_connections,
        max_per_address: args.max_per_address,
        idle_timeout: Duration::from_secs(args.idle_timeout),
        advice: !args.no_advice,
        host_password: args.host_password,
        max_rooms: args.max_rooms,
        rooms_per_minute: args.rooms_per_minute,
        data: args.file.data,
        max_data: args.max_data.as_u64(),
    })
}

fn advise(error: StartError) -> Failure {
    match &error {
        StartError::Listen { source, .. } if source.kind() == io::ErrorKind::AddrInUse => {
            format!("{error}. Stop the program that has this port, or choose another one").into()
        }
        _ => error.into(),
    }
}

fn announce(server: &Server) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for address in server.addresses() {
        writeln!(out, "listening on {address}")?;
    }
    let reachable = reachable_ips(server.addresses());
    if let (true, Some(local)) = (reachable.is_empty(), server.addresses().first()) {
        let host =
            if local.ip().is_unspecified() { "localhost".into() } else { local.ip().to_string() };
        writeln!(out, "\nTo play, type this in another terminal:  nc {host} {}", local.port())?;
        match local.ip().is_loopback() {
            true => writeln!(out, "Only this machine can connect. For a class, start with --lan.")?,
            false => writeln!(out, "This machine is on no network, so nobody else can connect.")?,
        }
    } else {
        writeln!(out, "\nStudents type one of these (telnet works in place of nc):")?;
        for address in reachable {
            writeln!(out, "  nc {} {}", address.ip(), address.port())?;
        }
    }
    writeln!(out, "Ctrl-C stops the server.")
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Once it has a handler, a write past the file size limit fails instead of killing the server.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async {
        let _ = tokio::signal::ctrl_c().await;
    })
}
