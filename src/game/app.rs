//! A whole server, from opening its ports to the last goodbye.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{io, path::PathBuf, sync::Arc, time::Duration};

use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::coach::Coach;
use super::config::{Config, Listen};
use super::rooms::{Classroom, Pages};
use super::server::listener::{Bound, bind};
use super::server::{self, DescriptorBudget, ServerState, Slots};
use super::session::SessionContext;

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
    addresses: Vec<SocketAddr>,
    pub(super) state: Arc<ServerState>,
    pages: Pages,
    max_http_connections: usize,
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

impl Server {
    /// Opens the ports, and raises the process's limit on open descriptors as far as it may.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let (listeners, addresses): (_, Vec<_>) = bind_game(&config.listen)?.into_iter().unzip();
        let coach = Coach::start(config.words.clone()).map_err(StartError::Thread)?;
        let (classroom, pages) = Classroom::open(&config, &addresses, &coach).await?;
        let serves_web = !classroom.web_addresses().is_empty();
        let budget = DescriptorBudget::claim(config.max_connections, serves_web);
        let state = Arc::new(ServerState {
            players: Slots::new(budget.players, config.max_per_address),
            turned_away: Slots::new(budget.turned_away, budget.turned_away),
            context: Arc::new(SessionContext::new(config, coach, classroom)),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        });
        Ok(Self { listeners, addresses, state, pages, max_http_connections: budget.http })
    }

    /// Where players connect.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// Where the web pages are served.
    pub fn web_addresses(&self) -> &[SocketAddr] {
        self.classroom().web_addresses()
    }

    /// The password that `HOST` needs from another machine, if rwx has made one. Tell it to the teachers.
    ///
    /// It is kept in a file beside the data file, so it is the same after a restart. There is none if
    /// only this machine can connect, or with [`Config::host_password`] or [`Config::anyone_may_host`].
    pub fn made_password(&self) -> Option<&str> {
        self.classroom().made_password()
    }

    pub(crate) fn classroom(&self) -> &Classroom {
        &self.state.context.classroom
    }

    /// Serves until `stop` completes, then says `BYE SHUTDOWN` to everyone and returns within two
    /// seconds.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let state = self.state;
        // With this guard, the tasks stop even if the caller drops this future.
        let stop_tasks = state.stopping.clone().drop_guard();
        for listener in self.listeners {
            server::spawn_acceptor(&state, listener, server::admit_player);
        }
        self.pages.serve(&state, self.max_http_connections);
        tokio::select! {
            () = stop => {}
            () = state.context.classroom.maintain() => {}
        }
        tracing::info!("stopping");
        drop(stop_tasks);
        state.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, state.tasks.wait()).await;
        let _ = tokio::time::timeout(STORE_GRACE, state.context.classroom.close()).await;
    }
}

fn bind_game(listen: &Listen) -> Result<Vec<Bound>, StartError> {
    let (v4, v6, port) = match *listen {
        Listen::Addresses(ref all) => return all.iter().copied().map(must_bind).collect(),
        Listen::Loopback(port) => (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST, port),
        Listen::Lan(port) => (Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED, port),
    };
    let first = must_bind((v4, port).into())?;
    let twin = (v6, first.1.port()).into();
    match bind(twin) {
        Ok(second) => Ok(vec![first, second]),
        // Another program has this port on IPv6. Refuse to start, or clients that resolve `localhost` to
        // `::1` would reach that program.
        Err(error) if error.kind() == io::ErrorKind::AddrInUse && port != 0 => {
            Err(StartError::Listen { address: twin, source: error })
        }
        // This machine has no IPv6.
        Err(_) => Ok(vec![first]),
    }
}

pub(crate) fn must_bind(address: SocketAddr) -> Result<Bound, StartError> {
    bind(address).map_err(|source| StartError::Listen { address, source })
}
