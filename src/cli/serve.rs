//! `rwx` with no subcommand: start the server, say where it is, and stop on a signal.

use std::io::{self, Write};
use std::time::Duration;

use tokio::runtime::Builder;

use super::args::{GameName, Serve};
use super::{Failure, full::ClassroomFlags, logging, signals::stop_signal};
use crate::game::server::addresses;
use crate::rules::Kind;
use crate::{Config, Listen, Server, StartError};

/// These only read the data file. Left alone, tokio starts up to 512, and each keeps memory.
/// They must outnumber the downloads and uploads that can be worked on at once, or those could keep
/// every thread from someone who is entering a room.
const BLOCKING_THREADS: usize = 10;

pub(super) fn run(args: Serve) -> Result<(), Failure> {
    let _logging = logging::start(args.log_format)?;
    let config = config(&args)?;
    let has_proxy = config.public_url.is_some();
    let runtime =
        Builder::new_multi_thread().enable_all().max_blocking_threads(BLOCKING_THREADS).build()?;
    let result = runtime.block_on(async {
        // Before the announcement, since a script may send a signal as soon as it reads that.
        let stop = stop_signal()?;
        let server = match Server::bind(config).await {
            Ok(server) => server,
            Err(error) => return cannot_start(error, &args.classroom),
        };
        let _ = announce(&server, &args.classroom, has_proxy);
        args.classroom.open_console(&server);
        server.run(stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    result
}

fn config(args: &Serve) -> Result<Config, Failure> {
    let words = args.words.load()?;
    Ok(Config {
        listen: match args.lan {
            true => Listen::Lan(args.port),
            false if args.listen.is_empty() => Listen::Loopback(args.port),
            false => Listen::Addresses(args.listen.clone()),
        },
        game: match args.game {
            GameName::Rwx => Kind::Rwx,
            GameName::Durdle => Kind::Durdle,
        },
        secret: args.secret,
        word: args.words.secret(args.word.as_deref())?,
        alphabet: args.words.alphabet(),
        words_alphabet: args.words.alphabet().for_words(words.words()),
        seed: args.seed,
        max_connections: args.max_connections,
        max_per_address: args.max_per_address,
        idle_timeout: Duration::from_secs(args.idle_timeout),
        advice: !args.no_advice,
        ..args.classroom.apply(Config::with_words(words))
    })
}

fn cannot_start(error: StartError, classroom: &ClassroomFlags) -> Result<(), Failure> {
    match &error {
        StartError::Listen { address, source } if source.kind() == io::ErrorKind::AddrInUse => {
            if classroom.open_running_console(*address)? {
                return Ok(());
            }
            Err(format!("{error}. Stop the program that has this port, or choose another one")
                .into())
        }
        _ => Err(error.into()),
    }
}

fn announce(server: &Server, classroom: &ClassroomFlags, has_proxy: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for address in server.addresses() {
        writeln!(out, "listening on {address}")?;
    }
    for address in server.web_addresses() {
        writeln!(out, "web on http://{address}")?;
    }
    let reachable = addresses::reachable(server.addresses());
    let local = addresses::local(server.addresses()).filter(|_| reachable.is_empty());
    let who = if local.is_some() {
        "To play, type this in another terminal"
    } else {
        "Students type one of these"
    };
    writeln!(out, "\n{who} (telnet works in place of nc):")?;
    for address in reachable.iter().chain(&local) {
        writeln!(out, "  nc {} {}", address.ip(), address.port())?;
    }
    classroom.announce(server, &mut out)?;
    if !has_proxy && server.addresses().iter().all(|address| address.ip().is_loopback()) {
        writeln!(out, "Only this machine can connect. For a class, start with --lan.")?;
    } else if !has_proxy && local.is_some() {
        writeln!(out, "This machine is on no network, so nobody else can connect.")?;
    }
    writeln!(out, "Keep this window open. Ctrl-C stops the server.")
}
