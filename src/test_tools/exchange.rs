//! The last lines that crossed a connection, with their invisible bytes spelled out.

use std::collections::VecDeque;

const MAX_LINES: usize = 10;
const MAX_BYTES_SHOWN: usize = 150;

#[derive(Clone, Debug, Default)]
pub(super) struct Exchange(VecDeque<String>);

impl Exchange {
    /// `label` says who sent the bytes, as in a transcript: `C` or `S`.
    pub fn note(&mut self, label: &str, bytes: &[u8]) {
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back(format!("{label}: {}", visible(bytes)));
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.0.iter()
    }
}

/// Text that is safe in a terminal and in XML, in which no two different inputs look the same.
pub(super) fn visible(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let mut text = String::new();
    for chunk in bytes[..bytes.len().min(MAX_BYTES_SHOWN)].utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\'' => text.push(c),
                '\0' | '\t' | '\n' | '\r' => text.extend(c.escape_debug()),
                _ if c.is_ascii_control() => text += &format!("\\x{:02x}", u32::from(c)),
                _ => text.extend(c.escape_debug()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    if bytes.len() > MAX_BYTES_SHOWN { text + "..." } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_bytes_are_spelled_out() {
        let bytes =
            ["Zoë \"a\\n\"\r\n\x1b[2J\u{202e}\u{a0}\u{ffff}".as_bytes(), b"\0\xff"].concat();
        assert_eq!(visible(bytes), r#"Zoë "a\\n"\r\n\x1b[2J\u{202e}\u{a0}\u{ffff}\0\xff"#);
        assert_eq!(visible([b'a'; 1000]).len(), MAX_BYTES_SHOWN + 3);
    }
}
