//! The connection loop over a transport in memory, which can do what a socket cannot be made to.

use std::{io, path::PathBuf, sync::Arc};

use bytes::BytesMut;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_util::codec::{Decoder, Encoder};

use super::*;
use crate::game::protocol::{Codec, Input, Output};
use crate::{Config, Listen, Server};

/// The packet on which the transport panics.
const BUG: &[u8] = b"a bug in one connection";

/// A seeded server that accepts nothing by itself. Give it a `data` file if the test uses rooms.
async fn server(max_connections: usize, data: Option<PathBuf>) -> Arc<ServerState> {
    let config = Config {
        listen: Listen::Addresses(Vec::new()),
        seed: Some(1),
        max_connections: Some(max_connections),
        data,
        ..Config::default()
    };
    Server::bind(config).await.unwrap().state
}

/// Delivers packets exactly as they are cut.
struct InMemory {
    packets: UnboundedReceiver<Vec<u8>>,
    unread: BytesMut,
    codec: Codec,
    written: UnboundedSender<BytesMut>,
}

impl Transport for InMemory {
    async fn receive(&mut self) -> io::Result<Input> {
        loop {
            if let Some(input) = self.codec.decode(&mut self.unread)? {
                return Ok(input);
            }
            // Like a full read buffer, this takes nothing from tokio's budget.
            match tokio::task::unconstrained(self.packets.recv()).await {
                Some(packet) if packet == BUG => panic!("as planned"),
                Some(packet) => self.unread.extend_from_slice(&packet),
                None => return Ok(self.codec.decode_eof(&mut self.unread)?.unwrap()),
            }
        }
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        let mut bytes = BytesMut::new();
        self.codec.encode(output, &mut bytes)?;
        self.written.send(bytes).map_err(io::Error::other)
    }

    fn queued_bytes(&self) -> usize {
        0
    }

    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn is_mid_line(&self) -> bool {
        self.codec.is_mid_line()
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A connection's task, which has yet to be run, and the client's two ends.
fn connect(
    server: &Arc<ServerState>,
) -> (impl Future<Output = ()> + use<>, UnboundedSender<Vec<u8>>, UnboundedReceiver<BytesMut>) {
    let (requests, packets) = unbounded_channel();
    let (written, heard) = unbounded_channel();
    let transport = InMemory { packets, unread: BytesMut::new(), codec: Codec::default(), written };
    let slot = server.players.take([127, 0, 0, 1].into()).unwrap();
    (connection::serve(transport, Arc::clone(server), slot, true), requests, heard)
}

async fn replies(server: &Arc<ServerState>, packets: Vec<&[u8]>) -> Vec<BytesMut> {
    let (task, requests, mut heard) = connect(server);
    packets.into_iter().for_each(move |packet| requests.send(packet.into()).unwrap());
    task.await;
    std::iter::from_fn(|| heard.try_recv().ok()).collect()
}

/// Random bytes alone would seldom spell a command, so most pieces are meaningful.
fn traffic() -> impl Strategy<Value = Vec<u8>> {
    let words = "GUESS |123|trick|AGAIN |y|PLAY |DURDLE |RWX|YELLOW|ANYWHERE|GIVEUP|HISTORY|HELP|é|\u{feff}| ";
    let pieces = prop_oneof![
        8 => prop::sample::select(words.split('|').collect::<Vec<_>>()).prop_map(Vec::from),
        5 => prop::sample::select(vec!["\n", "\r\n", "\r\0", "\r"]).prop_map(Vec::from),
        1 => (230..=255_u8).prop_map(|command| vec![255, command]),
        2 => prop::collection::vec(any::<u8>(), 1..4),
        1 => (500..520_usize).prop_map(|length| vec![b'a'; length]),
    ];
    prop::collection::vec(pieces, 0..60).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_bytes_split_anywhere_get_the_same_replies() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let server = runtime.block_on(server(1, None));
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() };
    proptest!(config, |(bytes in traffic(), sizes in prop::collection::vec(1..40_usize, 1..20))| {
        let mut rest = &bytes[..];
        let cut = sizes.iter().cycle().map_while(|&size| {
            rest.split_off(..size.min(rest.len())).filter(|packet| !packet.is_empty())
        });
        let whole = runtime.block_on(replies(&server, [&bytes[..]].into()));
        prop_assert_eq!(&whole, &runtime.block_on(replies(&server, cut.collect())));
        prop_assert_eq!(&whole, &runtime.block_on(replies(&server, bytes.chunks(1).collect())));
    });
}

#[tokio::test]
async fn a_panic_ends_one_connection_and_frees_its_slot() {
    let server = server(2, None).await;
    let (bystander, _requests, mut heard) = connect(&server);
    server.tasks.spawn(bystander);
    assert!(heard.recv().await.unwrap().starts_with(b"GAME"));

    let doomed = Arc::clone(&server);
    let task = server.tasks.spawn(async move { replies(&doomed, vec![b"PING\n", BUG]).await });
    assert!(task.await.unwrap_err().is_panic());
    assert_eq!(replies(&server, vec![b"PING\n"]).await[1], "PONG\r\n");

    server.stopping.cancel();
    assert!(heard.recv().await.unwrap().starts_with(b"BYE SHUTDOWN"));
}

#[cfg(feature = "full")]
#[tokio::test]
async fn no_reply_overtakes_waiting_events_when_the_budget_runs_out() {
    const JOINS: usize = 200;
    let folder = tempfile::tempdir().unwrap();
    let server = server(2, Some(folder.path().join("rwx.db"))).await;
    let (host, requests, mut heard) = connect(&server);
    let mut host = std::pin::pin!(host);
    // The host's connection runs only inside this, so events pile up between calls.
    let mut hear = async || {
        tokio::select! {
            biased;
            Some(line) = heard.recv() => String::from_utf8(line.into()).unwrap(),
            () = &mut host => panic!("the host was cut off"),
        }
    };

    requests.send(b"HOST\n".into()).unwrap();
    let _greeting = hear().await;
    let room = hear().await;
    let code = room.split(' ').nth(1).unwrap();
    // Each turn uses up tokio's budget at a different point of the loop.
    for turn in 0..2 {
        for n in 0..JOINS {
            replies(&server, vec![format!("JOIN {code} p{turn}-{n}").as_bytes()]).await;
        }
        requests.send(b"PING\n".into()).unwrap();
        tokio::task::yield_now().await;
        for _ in 0..turn {
            tokio::task::consume_budget().await;
        }
        for _ in 0..JOINS {
            assert!(hear().await.starts_with("EVENT JOIN"));
        }
        assert_eq!(hear().await, "PONG\r\n");
    }
}
