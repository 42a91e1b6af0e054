//! A whole server, from opening its ports to the last goodbye.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{Config, StartError, Web, ports};
use crate::classroom::clock::Clock;
use crate::classroom::lobby::{Hosting, Lobby, LobbySettings};
use crate::classroom::store;
use crate::classroom::web::{self, Site};
use crate::game::coach::Coach;
use crate::game::server::addresses::Addresses;
use crate::game::server::{self, DescriptorBudget, ServerState, Slots};
use crate::game::session::SessionContext;
use crate::rules::{Alphabet, keyboard};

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
    state: Arc<ServerState>,
    site: Arc<Site>,
    made_password: Option<String>,
}

impl Server {
    /// Opens the ports, and raises the process's limit on open descriptors as far as it may.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let (listeners, game): (_, Vec<_>) = ports::bind_game(&config.listen)?.into_iter().unzip();
        let (web_listeners, web) = ports::bind_web(&config.web, &game)?.into_iter().unzip();
        let addresses = Arc::new(Addresses { game, web, public_url: config.public_url.clone() });
        let budget = DescriptorBudget::claim(config.max_connections, config.web != Web::Off);
        let http_per_address = config.max_per_address.max(web::CONNECTIONS_PER_BROWSER);
        let rwx_program = config.rwx_program.clone();
        let hosting = hosting(&config, &addresses);
        let made_password = if let Hosting::OwnMachineOr(password) = &hosting {
            Some(password.clone())
        } else {
            None
        };
        let state = Arc::new(ServerState {
            players: Slots::new(budget.players, config.max_per_address),
            turned_away: Slots::new(budget.turned_away, budget.turned_away),
            context: Arc::new(session_context(config, hosting, Arc::clone(&addresses)).await?),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        });
        let site = Site::new(
            Arc::clone(&state),
            addresses,
            Slots::new(budget.http, http_per_address),
            rwx_program,
        );
        Ok(Self { listeners, web_listeners, state, site: Arc::new(site), made_password })
    }

    /// Where players connect.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.site.addresses.game
    }

    /// Where the web pages are served.
    pub fn web_addresses(&self) -> &[SocketAddr] {
        &self.site.addresses.web
    }

    /// The password that `HOST` needs from another machine, if rwx has made one. Tell it to the teachers.
    ///
    /// It is kept in a file beside the data file, so it is the same after a restart. There is none if
    /// only this machine can connect, or with [`Config::host_password`] or [`Config::anyone_may_host`].
    pub fn made_password(&self) -> Option<&str> {
        self.made_password.as_deref()
    }

    pub(crate) fn site(&self) -> Option<String> {
        self.site.addresses.site()
    }

    /// Serves until `stop` completes, then says `BYE SHUTDOWN` to everyone and returns within two
    /// seconds.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listeners, web_listeners, state, site, .. } = self;
        // With this guard, the tasks stop even if the caller drops this future.
        let stop_tasks = state.stopping.clone().drop_guard();
        for listener in listeners {
            let site = Arc::clone(&site);
            server::spawn_acceptor(&state, listener, move |state, stream, peer| {
                let is_own_machine = site.note_visitor(&stream, peer) && site.trusts_this_machine();
                server::admit_player(state, stream, peer, is_own_machine);
            });
        }
        for listener in web_listeners {
            let routes = web::router(Arc::clone(&site));
            let site = Arc::clone(&site);
            server::spawn_acceptor(&state, listener, move |_, stream, peer| {
                web::admit(&site, &routes, stream, peer);
            });
        }
        tokio::select! {
            () = stop => {}
            () = state.context.lobby.maintain() => {}
        }
        tracing::info!("stopping");
        drop(stop_tasks);
        state.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, state.tasks.wait()).await;
        let _ = tokio::time::timeout(STORE_GRACE, state.context.lobby.close()).await;
    }
}

fn hosting(config: &Config, addresses: &Addresses) -> Hosting {
    // Then only this machine can connect.
    let is_private = addresses.public_url.is_none()
        && addresses.game.iter().chain(&addresses.web).all(|address| address.ip().is_loopback());
    match &config.host_password {
        Some(password) => Hosting::ChosenPassword(password.clone()),
        None if config.anyone_may_host || is_private => Hosting::Anyone,
        None => {
            let file = store::beside(
                &config.data.clone().unwrap_or_else(store::default_path),
                ".password",
            );
            let (password, kept) = Hosting::kept_password(&file);
            if let Err(error) = kept {
                tracing::warn!(file = %file.display(), %error, "host password not kept: the next start makes another");
            }
            Hosting::OwnMachineOr(password)
        }
    }
}

async fn session_context(
    config: Config,
    hosting: Hosting,
    addresses: Arc<Addresses>,
) -> Result<SessionContext, StartError> {
    let coach = Coach::start(config.words.clone()).map_err(StartError::Thread)?;
    let web_port = addresses.web.first().map(SocketAddr::port);
    let lobby = Lobby::new(LobbySettings {
        data: config.data.clone(),
        max_data: config.max_data,
        max_rooms: config.max_rooms,
        rooms_per_minute: config.rooms_per_minute,
        hosting,
        words: config.words.clone(),
        fixed_secrets: config.room_secrets,
        alphabet: config.alphabet,
        clock: Clock::system(),
        coach: coach.clone(),
        site: Box::new(move || addresses.site()),
    });
    let lobby = lobby.await.map_err(|error| StartError::Data {
        path: config.data.unwrap_or_default(),
        source: Box::new(error),
    })?;
    Ok(SessionContext {
        first_game: config.game,
        fixed_secrets: config.secret.into_iter().chain(config.word).collect(),
        seed: config.seed,
        idle_timeout: config.idle_timeout,
        advice: config.advice,
        web_port,
        lobby,
        coach,
        alphabet: config.alphabet,
        keyboard: (config.alphabet == Alphabet::Any).then(|| {
            keyboard(config.words.words().iter().chain(&config.word).map(|word| word.as_str()))
                .into()
        }),
        words: config.words,
    })
}
