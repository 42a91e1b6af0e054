//! Many connections on one thread, each asking again as soon as it is answered.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use mio::{Events, Interest, Poll, Token, net::TcpStream};

const GRACE: Duration = Duration::from_secs(30);

/// One connection's side of the conversation.
pub trait CrowdMember {
    /// Appends its next requests, and returns how many. With none, it has finished.
    fn speak(&mut self, out: &mut Vec<u8>) -> usize;
    /// Checks one reply, and says whether it counts towards the rate.
    fn hear(&mut self, line: &[u8]) -> bool;
}

pub struct Outcome {
    pub counted: u64,
    pub requests: u64,
    pub seconds: f64,
    /// From each write to its last reply. Flat out, a request is due when it is sent.
    pub latency_micros: Histogram<u64>,
}

struct Connection<P> {
    stream: TcpStream,
    player: P,
    awaited: usize,
    sent_at: Instant,
    unfinished_line: Vec<u8>,
}

impl<P: CrowdMember> Connection<P> {
    fn speak(&mut self, out: &mut Vec<u8>, now: Instant) {
        out.clear();
        self.awaited = self.player.speak(out);
        self.sent_at = now;
        self.stream.write_all(out).unwrap();
    }

    /// Reads once. `buffer` is larger than any burst of replies, so that drains the socket.
    fn hear(&mut self, buffer: &mut [u8], outcome: &mut Outcome) {
        let kept = self.unfinished_line.len();
        buffer[..kept].copy_from_slice(&self.unfinished_line);
        let end = match self.stream.read(&mut buffer[kept..]) {
            Ok(0) => panic!("the server closed a connection"),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return,
            read => kept + read.unwrap(),
        };
        let mut start = 0;
        for line_end in memchr::memchr_iter(b'\n', &buffer[..end]) {
            outcome.counted += u64::from(self.player.hear(&buffer[start..=line_end]));
            outcome.requests += 1;
            self.awaited = self.awaited.checked_sub(1).expect("a reply that nobody asked for");
            start = line_end + 1;
        }
        self.unfinished_line.clear();
        self.unfinished_line.extend_from_slice(&buffer[start..end]);
    }
}

/// Plays for this long, and then waits for the replies that are still owed.
pub fn play<P: CrowdMember>(players: Vec<(std::net::TcpStream, P)>, duration: Duration) -> Outcome {
    let mut poll = Poll::new().unwrap();
    let mut crowd = Vec::new();
    for (stream, player) in players {
        stream.set_nonblocking(true).unwrap();
        let mut stream = TcpStream::from_std(stream);
        poll.registry().register(&mut stream, Token(crowd.len()), Interest::READABLE).unwrap();
        crowd.push(Connection {
            stream,
            player,
            awaited: 0,
            sent_at: Instant::now(),
            unfinished_line: Vec::new(),
        });
    }
    let mut events = Events::with_capacity(1024);
    let mut buffer = vec![0; 1 << 16];
    let mut out = Vec::new();
    let mut outcome = Outcome {
        counted: 0,
        requests: 0,
        seconds: 0.0,
        latency_micros: Histogram::new(3).unwrap(),
    };

    let start = Instant::now();
    crowd.iter_mut().for_each(|connection| connection.speak(&mut out, Instant::now()));
    let mut busy = crowd.iter().filter(|connection| connection.awaited > 0).count();
    while busy > 0 {
        // Never sleeping: a server that had to wake this core would be charged for that.
        poll.poll(&mut events, Some(Duration::ZERO)).unwrap();
        assert!(start.elapsed() < duration + GRACE, "the server has stopped answering");
        for event in &events {
            let connection = &mut crowd[event.token().0];
            let was_waiting = connection.awaited > 0;
            connection.hear(&mut buffer, &mut outcome);
            if was_waiting && connection.awaited == 0 {
                let now = Instant::now();
                outcome.latency_micros += (now - connection.sent_at).as_micros() as u64;
                if now - start < duration {
                    connection.speak(&mut out, now);
                }
                busy -= usize::from(connection.awaited == 0);
            }
        }
    }
    outcome.seconds = start.elapsed().as_secs_f64();
    outcome
}
