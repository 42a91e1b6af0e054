//! One line as it is typed: editing keys, the length limit, and what the finished line means.

use super::{Input, Refusal, verbs};

/// The longest request, in bytes, without its line end.
const MAX_LINE: usize = 512;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7f;
const TLS_HANDSHAKE: u8 = 0x16;
const TLS_VERSION: u8 = 0x03;

#[derive(Debug, Default)]
pub(super) struct Line {
    bytes: Vec<u8>,
    /// True once the line has been refused as too long. The rest of it is dropped.
    too_long: bool,
}

impl Line {
    pub fn push(&mut self, byte: u8) -> Option<Input> {
        match byte {
            // CR and LF each end a line. So CRLF ends a line and then an empty one, which is ignored.
            b'\r' | b'\n' => return self.finish(),
            _ if self.too_long => {}
            0 => {}
            TLS_VERSION if self.bytes == [TLS_HANDSHAKE] => return Some(Input::Foreign),
            CTRL_D if self.bytes.is_empty() => return Some(Input::End),
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_C | CTRL_U => self.erase(),
            _ if self.bytes.len() == MAX_LINE => {
                self.too_long = true;
                let foreign = is_foreign(&std::mem::take(&mut self.bytes));
                return Some(if foreign {
                    Input::Foreign
                } else {
                    refuse(Refusal::TooLong(MAX_LINE))
                });
            }
            _ => {
                self.bytes.push(byte);
                if self.bytes == BYTE_ORDER_MARK {
                    self.bytes.clear();
                }
            }
        }
        None
    }

    pub fn finish(&mut self) -> Option<Input> {
        let input = interpret(&self.bytes);
        self.bytes.clear();
        self.too_long = false;
        input
    }

    pub fn erase(&mut self) {
        self.bytes.clear();
    }

    /// Erases a whole UTF-8 character, or else one byte.
    pub fn erase_character(&mut self) {
        let Some(chunk) = self.bytes.utf8_chunks().last() else { return };
        let width = match chunk.invalid() {
            [] => chunk.valid().chars().next_back().map_or(1, char::len_utf8),
            _ => 1,
        };
        self.bytes.truncate(self.bytes.len() - width);
    }

    pub fn is_begun(&self) -> bool {
        self.too_long || !self.bytes.is_empty()
    }
}

/// A short cut for the usual case: a line of printable ASCII at the front of `bytes`, and how many
/// bytes it takes up with its line ends.
pub(super) fn plain(bytes: &[u8]) -> Option<(&str, usize)> {
    // If the previous line went through `Line::push`, it ended at its CR, and its LF is still in the buffer.
    let start = bytes.strip_prefix(b"\n").unwrap_or(bytes);
    let length = start.iter().position(|byte| !(b' '..=b'~').contains(byte))?;
    let (line, [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..]) = start.split_at(length) else {
        return None;
    };
    let text = str::from_utf8(line).ok()?;
    (!text.trim_ascii().is_empty() && length <= MAX_LINE)
        .then_some((text, bytes.len() - rest.len()))
}

/// What a whole line means. A blank one means nothing.
pub(crate) fn interpret(line: &[u8]) -> Option<Input> {
    let is_text = |line: &&str| !line.contains(|c: char| c.is_control() && c != '\t');
    match str::from_utf8(line).ok().filter(is_text) {
        _ if line.len() > MAX_LINE => Some(refuse(Refusal::TooLong(MAX_LINE))),
        Some(text) if text.trim_ascii().is_empty() => None,
        Some(text) => Some(interpret_text(text)),
        None if is_foreign(line) => Some(Input::Foreign),
        None => Some(refuse(Refusal::BadLine)),
    }
}

/// What a line that is not blank means.
pub(super) fn interpret_text(line: &str) -> Input {
    match verbs::parse(line.trim_ascii()) {
        // A known command is never foreign, whatever its arguments look like.
        Err(Refusal::Unknown(_)) if is_foreign(line.as_bytes()) => Input::Foreign,
        request => Input::Request(request),
    }
}

fn refuse(refusal: Refusal) -> Input {
    Input::Request(Err(refusal))
}

/// Whether the line comes from another protocol, such as HTTP or SSH. The connection is then closed. That
/// matters because any web page can make a browser POST to this port, and the lines of its body would be
/// taken for commands.
fn is_foreign(line: &[u8]) -> bool {
    let mut words = line.split(|&byte| byte == b' ');
    let first = words.next().unwrap_or_default();
    let target = words.next();
    let version = words.next();
    let is_method = [&b"GET"[..], b"HEAD", b"POST", b"PUT", b"OPTIONS"].contains(&first);
    is_method && target.is_some_and(|target| target.starts_with(b"/"))
        || version.is_some_and(|version| version.starts_with(b"HTTP/"))
        || first.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"host:"))
        || first.starts_with(b"SSH-")
}
