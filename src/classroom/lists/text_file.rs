//! Reading a text file in whatever encoding it was saved, and saving other text in the same way.

use std::{fs::File, io, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

const MAX_FILE_MIB: u64 = 8;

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
}
