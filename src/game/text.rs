//! Text from people and for them: reading their files, showing their words safely, and writing numbers.

use std::{fs::File, io, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

const MAX_FILE_MIB: u64 = 8;
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is larger than {MAX_FILE_MIB} MiB")]
    TooLarge,
    #[error("it is not plain text. Save it as text or as CSV, in UTF-8")]
    NotText,
}

pub(crate) struct Decoded {
    pub text: String,
    pub saving: Saving,
}

/// How a text file was saved.
pub(crate) struct Saving {
    pub encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

impl Saving {
    pub fn has_byte_order_mark(&self) -> bool {
        !self.byte_order_mark.is_empty()
    }

    /// Other text, saved in the same way. `None` if the encoding lacks one of its characters.
    pub fn save(&self, text: &str) -> Option<Vec<u8>> {
        // encoding_rs reads UTF-16, but does not write it.
        let bytes = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, is_lossy) = self.encoding.encode(text);
            (!is_lossy).then_some(bytes)?.into_owned()
        };
        Some([&self.byte_order_mark[..], &bytes].concat())
    }
}

/// Reads a whole file, unless it is too large.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_MIB << 20 {
        return Err(TextError::TooLarge);
    }
    Ok(bytes)
}

/// A byte-order mark decides. Without one it is the encoding given, or else the likeliest.
pub(crate) fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> Result<Decoded, TextError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, malformed) =
        given.unwrap_or(detector.guess(None, Utf8Detection::Allow)).decode(bytes);
    if malformed || text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(TextError::NotText);
    }
    let byte_order_mark = bytes[..Encoding::for_bom(bytes).map_or(0, |(_, length)| length)].into();
    Ok(Decoded { text: text.into_owned(), saving: Saving { encoding, byte_order_mark } })
}

/// Somebody's text for a message: in quotes, shortened, with control characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// Whether this is one digit or more, and nothing else.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1 guess`, `2 guesses`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A half rounds up, as a teacher expects. Formatting alone would round it to the even digit.
pub(crate) fn two_decimals(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0)
}

/// As `two_decimals`, without zeros at the end: `20`, `87.5` or `33.33`.
pub(crate) fn up_to_two_decimals(number: f64) -> String {
    two_decimals(number).trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text_and_is_saved_as_it_was() {
        let saved: [&[u8]; 5] = [
            b"Zo\xc3\xab",
            b"\xef\xbb\xbfZo\xc3\xab",
            b"\xff\xfeZ\0o\0\xeb\0",
            b"\xfe\xff\0Z\0o\0\xeb",
            b"Zo\xeb",
        ];
        for bytes in saved {
            let file = decode(bytes, None).unwrap();
            assert_eq!((&*file.text, file.saving.save("Zoë").as_deref()), ("Zoë", Some(bytes)));
        }
    }

    #[test]
    fn documents_are_not_mistaken_for_text() {
        for bytes in [&b"PK\x03\x04\x14\0\x06\0"[..], b"{\\rtf1\\ansi cell}"] {
            assert!(matches!(decode(bytes, None), Err(TextError::NotText)));
        }
    }

    #[test]
    fn quoting_disarms_escapes() {
        assert_eq!(quoted("é\x1b[2J\u{202e}"), r#""é\u{1b}[2J\u{202e}""#);
    }
}
