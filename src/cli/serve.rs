//! `rwx` with no subcommand: start the server, say where it is, and stop on a signal.

use std::io::{self, Write};
use std::time::Duration;

use tokio::runtime::Builder;

use super::args::{GameName, Serve};
use super::{browser, failure::Failure, lists, logging, signals::stop_signal};
use crate::game::server::addresses;
use crate::rules::Kind;
use crate::{Config, Listen, Server, StartError, Web};

/// These only read the data file. Left alone, tokio starts up to 512, and each keeps memory.
/// They must outnumber the downloads and uploads that can be worked on at once, or those could keep
/// every thread from someone who is entering a room.
const BLOCKING_THREADS: usize = 10;

pub(super) fn run(args: Serve) -> Result<(), Failure> {
    let _logging = logging::start(args.log_format)?;
    let opens_console = args.open;
    let has_proxy = args.public_url.is_some();
    let config = config(args)?;
    let runtime =
        Builder::new_multi_thread().enable_all().max_blocking_threads(BLOCKING_THREADS).build()?;
    let result = runtime.block_on(async {
        // Before the announcement, since a script may send a signal as soon as it reads that.
        let stop = stop_signal()?;
        let server = match Server::bind(config).await {
            Ok(server) => server,
            Err(error) => return cannot_start(error, opens_console),
        };
        let own_console = server.web_addresses().first().filter(|_| opens_console);
        let own_console = own_console.copied().map(browser::console_at);
        let _ = announce(&server, own_console.as_deref(), has_proxy);
        if let Some(console) = own_console {
            browser::show(&console);
        }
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
        web: if args.no_web { Web::Off } else { args.web.map_or(Web::BesideGame, Web::Address) },
        public_url: args.public_url,
        game: match args.game {
            GameName::Rwx => Kind::Rwx,
            GameName::Durdle => Kind::Durdle,
        },
        secret: args.secret,
        word: args.words.secret(args.word)?,
        alphabet: args.words.letters,
        seed: args.seed,
        words: args.words.load()?,
        max_connections: args.max_connections,
        max_per_address: args.max_per_address,
        idle_timeout: Duration::from_secs(args.idle_timeout),
        advice: !args.no_advice,
        host_password: args.host_password,
        anyone_may_host: args.anyone_may_host,
        max_rooms: args.max_rooms,
        rooms_per_minute: args.rooms_per_minute,
        data: args.file.data,
        max_data: args.max_data.as_u64(),
        rwx_program: lists::own_program(),
        room_secrets: Vec::new(),
    })
}

/// With `--open`, an rwx that has the port already is no failure: it is what the teacher is after.
fn cannot_start(error: StartError, opens_console: bool) -> Result<(), Failure> {
    let taken = match &error {
        StartError::Listen { address, source } if source.kind() == io::ErrorKind::AddrInUse => {
            *address
        }
        _ => return Err(error.into()),
    };
    let running = opens_console.then(|| browser::console_of_running_server(taken));
    let Some(console) = running.flatten() else {
        return Err(
            format!("{error}. Stop the program that has this port, or choose another one").into()
        );
    };
    writeln!(io::stdout(), "rwx is running already. Its console is {console}")?;
    browser::show(&console);
    Ok(())
}

fn announce(server: &Server, own_console: Option<&str>, has_proxy: bool) -> io::Result<()> {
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
    if let Some(site) = server.classroom().addresses.site() {
        let console = own_console.map_or_else(|| format!("{site}/host"), String::from);
        writeln!(out, "Or, in a browser:\n  {site}\nThe teacher's console:\n  {console}")?;
    }
    if let Some(password) = server.made_password() {
        let place = if has_proxy { "" } else { " from another computer" };
        writeln!(
            out,
            "The host password, to open a room{place} (keep it from students):\n  {password}"
        )?;
    }
    if !has_proxy && server.addresses().iter().all(|address| address.ip().is_loopback()) {
        writeln!(out, "Only this machine can connect. For a class, start with --lan.")?;
    } else if !has_proxy && local.is_some() {
        writeln!(out, "This machine is on no network, so nobody else can connect.")?;
    }
    writeln!(out, "Keep this window open. Ctrl-C stops the server.")
}
