//! The framed codec, which turns bytes into requests and replies into bytes.
//!
//! TCP has no messages: one read can bring half a line, or ten lines. `Framed` keeps what has arrived
//! in a buffer, and calls `decode` until that returns `None`, which means "I need more". The codec's
//! state moves one byte at a time, so where the packets happen to split can never matter.

use std::{fmt::Write, io};

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::line::{self, Line};
use super::telnet::{Signal, Telnet};
use super::{ParsedLine, Refusal, Reply, ready_made};

/// Something that a client did.
#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    /// A line that is owed one reply. A bad line is an item and not a decoder error, because
    /// `Framed` ends its stream after an error.
    Request(Result<ParsedLine, Refusal>),
    /// The client proposed a Telnet option, and these bytes decline it.
    Negotiation([u8; 3]),
    /// The client speaks HTTP, TLS or SSH.
    Foreign,
    /// The client has no more to say.
    End,
}

/// Something for a client.
#[derive(Debug)]
pub(crate) enum Output {
    Reply(Reply),
    Negotiation([u8; 3]),
}

#[derive(Debug, Default)]
pub(crate) struct Codec {
    telnet: Telnet,
    line: Line,
    /// True once the client has closed its side, or has sent Telnet's end-of-file command. Later bytes are
    /// not read.
    ended: bool,
}

impl Codec {
    /// Whether the client has begun a line and not ended it.
    pub fn is_mid_line(&self) -> bool {
        self.line.is_begun()
    }

    fn feed(&mut self, byte: u8) -> Option<Input> {
        match self.telnet.feed(byte) {
            Signal::Data(byte) => return self.line.push(byte),
            // Both bytes go into the line, but only one result can be returned. That loses nothing: if the
            // first makes the line too long, the second gives no result.
            Signal::StrayThen(byte) => return self.line.push(0xff).or(self.line.push(byte)),
            Signal::Decline(bytes) => return Some(Input::Negotiation(bytes)),
            Signal::End => return Some(self.end()),
            Signal::EraseCharacter => self.line.erase_character(),
            Signal::EraseLine => self.line.erase(),
            Signal::Nothing => {}
        }
        None
    }

    /// Ends the input. A last line without a line end still counts as a request.
    fn end(&mut self) -> Input {
        self.ended = true;
        if std::mem::take(&mut self.telnet) == Telnet::Command {
            return self.line.push(0xff).or(self.line.finish()).unwrap_or(Input::End);
        }
        self.line.finish().unwrap_or(Input::End)
    }
}

impl Decoder for Codec {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Input>> {
        if self.ended {
            return Ok(Some(Input::End));
        }
        // This short cut is only for speed. The loop below would give the same input, a byte at a time.
        if self.telnet == Telnet::Data
            && !self.line.is_begun()
            && let Some((text, length)) = line::plain(source)
        {
            let input = line::interpret_text(text);
            consume(source, length);
            return Ok(Some(input));
        }
        let mut rest = source.iter();
        let input = rest.find_map(|&byte| self.feed(byte));
        consume(source, source.len() - rest.len());
        Ok(input)
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(source)?.or_else(|| Some(self.end())))
    }
}

fn consume(source: &mut BytesMut, length: usize) {
    source.advance(length);
    if source.is_empty() {
        // For speed: this moves the empty buffer back to the start of its allocation. Otherwise the next
        // read would have only the space at the end, and could need two system calls.
        let _ = source.try_reclaim(source.capacity() + 1);
    }
}

impl Encoder<Output> for Codec {
    type Error = io::Error;

    fn encode(&mut self, output: Output, sink: &mut BytesMut) -> io::Result<()> {
        match output {
            // `ready_made` is only for speed, and gives the same text as `Display`.
            Output::Reply(reply) => match ready_made::text(&reply) {
                Some([start, rest]) => [start, rest, "\r\n"]
                    .iter()
                    .for_each(|text| sink.extend_from_slice(text.as_bytes())),
                None => write!(sink, "{reply}\r\n").map_err(io::Error::other)?,
            },
            Output::Negotiation(bytes) => sink.extend_from_slice(&bytes),
        }
        Ok(())
    }
}
