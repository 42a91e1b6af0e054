//! The listener: one task for each connection, within limits, until told to stop.

pub(crate) mod addresses;
mod config;
mod connection;
mod idle;
mod listener;
mod slots;
mod socket;
mod tcp;
mod web;

use std::{io, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use tokio::net::{TcpListener, TcpStream};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::Instrument;

use crate::clock::Clock;
use crate::coach::Coach;
use crate::lobby::{Lobby, LobbySettings};
use crate::protocol::Reply;
use crate::session::SessionContext;
use addresses::Addresses;
pub use config::{Config, Listen, Web};
use slots::{Budget, Slots};

/// How long connections get to say goodbye once the server stops.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(1300);
/// How long the data file then gets to close. Every commit is safe whether or not it does.
const STORE_GRACE: Duration = Duration::from_millis(600);

/// A server that has its ports and is ready to [`run`](Self::run).
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), rwx::StartError> {
/// let mut config = rwx::Config::default();
/// config.listen = rwx::Listen::Loopback(0);
/// let server = rwx::Server::bind(config).await?;
/// println!("listening on {}", server.addresses()[0]);
/// # let stop_signal = async {};
/// server.run(stop_signal).await;
/// # Ok(())
/// # }
/// ```
pub struct Server {
    listeners: Vec<TcpListener>,
    web_listeners: Vec<TcpListener>,
    server: Arc<ServerState>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// An address is in use, or is not this machine's.
    #[error("cannot listen on {address}: {source}")]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the operating system said.
        source: io::Error,
    },
    /// The data file is damaged, foreign, too new, in use or out of reach.
    #[error("cannot use {}: {source}", path.display())]
    Data {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The operating system would not start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// What every connection's task can reach.
struct ServerState {
    context: Arc<SessionContext>,
    addresses: Arc<Addresses>,
    players: Arc<Slots>,
    /// Connections that fetch pages. One that becomes a WebSocket is a player from then on.
    http: Arc<Slots>,
    /// Connections that are being told that there is no room.
    turned_away: Arc<Slots>,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    /// Opens the ports, and raises the process's limit on open descriptors as far as it may.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let (listeners, game): (_, Vec<_>) =
            listener::bind_all(&config.listen)?.into_iter().unzip();
        let (web_listeners, web) = listener::bind_web(&config.web, &game)?.into_iter().unzip();
        let addresses = Arc::new(Addresses { game, web, public_url: config.public_url });
        let budget = Budget::claim(config.max_connections, config.web != Web::Off);
        let lobby = Lobby::new(LobbySettings {
            data: config.data.clone(),
            max_data: config.max_data,
            max_rooms: config.max_rooms,
            rooms_per_minute: config.rooms_per_minute,
            host_password: config.host_password,
            words: config.words.clone(),
            clock: Clock::system(),
        });
        let named = |error| StartError::Data {
            path: config.data.unwrap_or_default(),
            source: Box::new(error),
        };
        let server = ServerState {
            players: Slots::new(budget.players, config.max_per_address),
            addresses: Arc::clone(&addresses),
            http: Slots::new(budget.http, config.max_per_address.max(web::CONNECTIONS_PER_BROWSER)),
            turned_away: Slots::new(budget.turned_away, budget.turned_away),
            context: Arc::new(SessionContext {
                first_game: config.game,
                fixed_secrets: config.secret.into_iter().chain(config.word).collect(),
                seed: config.seed,
                lobby: lobby.await.map_err(named)?,
                coach: Coach::start(config.words.clone()).map_err(StartError::Thread)?,
                site: Box::new(move || addresses.site()),
                advice: config.advice,
                words: config.words,
                idle_timeout: config.idle_timeout,
            }),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        };
        Ok(Self { listeners, web_listeners, server: Arc::new(server) })
    }

    /// Where players connect.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.server.addresses.game
    }

    /// Where the web pages are served.
    pub fn web_addresses(&self) -> &[SocketAddr] {
        &self.server.addresses.web
    }

    pub(crate) fn site(&self) -> Option<String> {
        self.server.addresses.site()
    }

    /// Serves until `stop` completes, then says `BYE SHUTDOWN` to everyone and returns within two
    /// seconds.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listeners, web_listeners, server } = self;
        // Dropping this future stops the tasks too.
        let stop_tasks = server.stopping.clone().drop_guard();
        for listener in listeners {
            server.spawn_acceptor(listener, admit);
        }
        let pages = web::router(&server);
        for listener in web_listeners {
            let pages = pages.clone();
            server.spawn_acceptor(listener, move |server, stream, peer| {
                web::admit(server, &pages, stream, peer)
            });
        }
        tokio::select! {
            () = stop => {}
            () = server.context.lobby.sweep() => {}
        }
        tracing::info!("stopping");
        drop(stop_tasks);
        server.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, server.tasks.wait()).await;
        let _ = tokio::time::timeout(STORE_GRACE, server.context.lobby.close()).await;
    }
}

impl ServerState {
    /// Hands each new connection to `admit`, until the server stops.
    fn spawn_acceptor(
        self: &Arc<Self>,
        listener: TcpListener,
        admit: impl Fn(&Arc<Self>, TcpStream, SocketAddr) + Send + Sync + 'static,
    ) {
        let server = Arc::clone(self);
        self.tasks.spawn(async move {
            let next = || server.stopping.run_until_cancelled(listener::accept(&listener));
            while let Some((stream, peer)) = next().await {
                admit(&server, stream, peer);
            }
        });
    }
}

/// Gives a connection its own task. If that panics, tokio ends only it, and its slot comes back.
fn admit(server: &Arc<ServerState>, stream: TcpStream, peer: SocketAddr) {
    let span = connection::span(peer);
    match server.players.take(peer.ip()) {
        Ok(slot) => {
            let task = connection::serve(tcp::TcpTransport::new(stream), Arc::clone(server), slot);
            server.tasks.spawn(task.instrument(span));
        }
        Err(bye) => {
            span.in_scope(|| connection::log_turned_away(bye));
            match server.turned_away.take(peer.ip()) {
                Ok(slot) => {
                    server.tasks.spawn(async move {
                        connection::say_goodbye(&mut tcp::TcpTransport::new(stream), Some(bye))
                            .await;
                        drop(slot);
                    });
                }
                Err(_) => tcp::dismiss(stream, &format!("{}\r\n", Reply::Bye(bye))),
            }
        }
    }
}

#[cfg(test)]
mod tests;
