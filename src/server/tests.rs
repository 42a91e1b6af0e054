//! The connection loop over links that a socket cannot provide: in memory, and faulty.

use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Poll};

use bytes::BytesMut;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio::{io::AsyncReadExt, sync::mpsc};
use tokio_util::codec::{Decoder, Encoder};

use super::connection::Transport;
use super::*;
use crate::protocol::{Codec, Input, Output, interpret};

async fn bind(max_connections: usize) -> Server {
    let config = Config {
        listen: Listen::Loopback(0),
        seed: Some(1),
        max_connections: Some(max_connections),
        ..Config::default()
    };
    Server::bind(config).await.unwrap()
}

/// The packet on which a scripted transport panics.
const BUG: &[u8] = b"a bug in one connection";

/// Delivers packets exactly as they are cut, and records the answer.
struct Scripted<'a> {
    packets: VecDeque<&'a [u8]>,
    unread: BytesMut,
    codec: Codec,
    written: &'a mut BytesMut,
}

impl Transport for Scripted<'_> {
    fn poll_receive(&mut self, _: &mut Context) -> Poll<io::Result<Input>> {
        loop {
            if let Some(input) = self.codec.decode(&mut self.unread)? {
                return Poll::Ready(Ok(input));
            }
            match self.packets.pop_front() {
                Some(BUG) => panic!("as planned"),
                Some(packet) => self.unread.extend_from_slice(packet),
                None => return Poll::Ready(Ok(self.codec.decode_eof(&mut self.unread)?.unwrap())),
            }
        }
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        self.codec.encode(output, self.written)
    }

    fn queued_bytes(&self) -> usize {
        0
    }

    fn poll_flush(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn is_mid_line(&self) -> bool {
        self.codec.is_mid_line()
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

async fn replies(server: &Arc<ServerState>, packets: VecDeque<&[u8]>) -> BytesMut {
    let mut written = BytesMut::new();
    let transport = Scripted {
        packets,
        unread: BytesMut::new(),
        codec: Codec::default(),
        written: &mut written,
    };
    let slot = server.players.take([127, 0, 0, 1].into()).unwrap();
    connection::serve(transport, Arc::clone(server), slot).await;
    written
}

/// Random bytes alone would seldom spell a command, so most pieces are meaningful.
fn traffic() -> impl Strategy<Value = Vec<u8>> {
    let words =
        "GUESS |123|trick|AGAIN |y|PLAY |DURDLE |RWX|YELLOW|GIVEUP|HISTORY|HELP|é|\u{feff}| ";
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
    let server = runtime.block_on(bind(1)).server;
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
    let Server { mut listeners, server, .. } = bind(2).await;
    server.spawn_acceptor(listeners.remove(0), admit);
    let connect = async || TcpStream::connect(server.addresses.game[0]).await.unwrap();
    let mut bystander = connect().await;
    assert_eq!(bystander.read_u8().await.unwrap(), b'G');

    let doomed = Arc::clone(&server);
    let task =
        server.tasks.spawn(async move { replies(&doomed, [&b"PING\n"[..], BUG].into()).await });
    assert!(task.await.unwrap_err().is_panic());
    assert_eq!(connect().await.read_u8().await.unwrap(), b'G');

    server.stopping.cancel();
    let mut rest = String::new();
    bystander.read_to_string(&mut rest).await.unwrap();
    assert!(rest.contains("BYE SHUTDOWN"));
}

/// Has its input at hand, as a transport with a full read buffer does.
struct Buffered {
    inputs: std::sync::mpsc::Receiver<Input>,
    outputs: mpsc::UnboundedSender<Output>,
}

impl Transport for Buffered {
    fn poll_receive(&mut self, _: &mut Context) -> Poll<io::Result<Input>> {
        self.inputs.try_recv().map_or(Poll::Pending, |input| Poll::Ready(Ok(input)))
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        self.outputs.send(output).map_err(io::Error::other)
    }

    fn queued_bytes(&self) -> usize {
        0
    }

    fn poll_flush(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn is_mid_line(&self) -> bool {
        false
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn no_reply_overtakes_waiting_events_when_the_budget_runs_out() {
    const JOINS: usize = 200;
    let folder = tempfile::tempdir().unwrap();
    let data = Some(folder.path().join("rwx.db"));
    let config = Config { listen: Listen::Loopback(0), data, ..Config::default() };
    let server = Server::bind(config).await.unwrap().server;
    let ((requests, inputs), (outputs, mut heard)) =
        (std::sync::mpsc::channel(), mpsc::unbounded_channel());
    let say = |line: &str| requests.send(interpret(line.as_bytes()).unwrap()).unwrap();
    let slot = server.players.take([127, 0, 0, 1].into()).unwrap();
    let mut host = pin!(connection::serve(Buffered { inputs, outputs }, Arc::clone(&server), slot));
    // The host's connection runs only inside this, so events pile up between calls.
    let mut hear = async || {
        tokio::select! {
            biased;
            Some(Output::Reply(reply)) = heard.recv() => reply,
            () = &mut host => panic!("the host was cut off"),
        }
    };

    say("HOST");
    let (_greeting, Reply::Hosted { code, .. }) = (hear().await, hear().await) else { panic!() };
    // Each turn uses up tokio's budget at a different point of the loop.
    for turn in 0..2 {
        let joins: String =
            (0..JOINS).map(|n| format!("JOIN {code} p{turn}-{n}\nLEAVE\n")).collect();
        replies(&server, [joins.as_bytes()].into()).await;
        say("PING");
        tokio::task::yield_now().await;
        for _ in 0..turn {
            tokio::task::consume_budget().await;
        }
        for _ in 0..JOINS {
            assert!(matches!(hear().await, Reply::Event(_)));
        }
        assert!(matches!(hear().await, Reply::Pong));
    }
}
