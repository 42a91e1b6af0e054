//! The real server that a judged client plays against.

use std::error::Error;
use std::net::SocketAddr;
use std::thread::{self, JoinHandle};

use tempfile::TempDir;
use tokio::sync::oneshot;

use crate::{Config, Listen, Server, Web};

/// Dropping this stops the server, waits for it, and only then deletes its data. A server whose data
/// file vanishes while it runs would save a copy, and that copy would be left behind.
pub(super) struct GameServer {
    stop: Option<oneshot::Sender<()>>,
    /// The server has its own thread, so that `drop` can wait for it even after Ctrl-C.
    thread: Option<JoinHandle<()>>,
    _data: TempDir,
}

impl GameServer {
    /// Starts a server on a free port, and returns its address too.
    pub async fn start(config: Config) -> Result<(Self, SocketAddr), Box<dyn Error>> {
        let data = TempDir::new()?;
        let file = Some(data.path().join("rwx.db"));
        let config = Config { listen: Listen::Loopback(0), web: Web::Off, data: file, ..config };
        let (stop, stopped) = oneshot::channel();
        let (tell_address, address) = oneshot::channel();
        let serve = async move {
            match Server::bind(config).await {
                Ok(server) => {
                    let _ = tell_address.send(Ok(server.addresses()[0]));
                    server.run(async { stopped.await.unwrap_or(()) }).await;
                }
                Err(error) => drop(tell_address.send(Err(error))),
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let thread = thread::spawn(move || runtime.block_on(serve));
        let server = Self { stop: Some(stop), thread: Some(thread), _data: data };
        Ok((server, address.await??))
    }

    /// As dropping it, but other students' checks go on meanwhile.
    pub async fn stop(self) {
        let _ = tokio::task::spawn_blocking(|| drop(self)).await;
    }
}

impl Drop for GameServer {
    fn drop(&mut self) {
        drop(self.stop.take());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
