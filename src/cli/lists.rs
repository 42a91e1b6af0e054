//! Reading the lists that a teacher names on the command line.

use std::io::{self, Write};
use std::path::Path;

use encoding_rs::Encoding;

use super::failure::{Failure, complain};
use crate::rules::WordList;
use crate::text::{self, Decoded};

/// A longer report of a word list's flaws would bury the rest of the output.
const MAX_FLAWS_SHOWN: usize = 200;

pub(super) fn print_words(path: Option<&Path>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    load_words(path)?.words().iter().try_for_each(|word| writeln!(out, "{word}"))?;
    Ok(out.flush()?)
}

/// The teacher's list, with a report of what it left out, or else the built-in one.
pub(super) fn load_words(path: Option<&Path>) -> Result<WordList, Failure> {
    let Some(path) = path else { return Ok(WordList::built_in()) };
    let name = path.display();
    let text = read_text(path, None)?.text;
    let (list, left_out) = WordList::parse(&text);
    for item in left_out.iter().take(MAX_FLAWS_SHOWN) {
        let entry = text::quoted(&item.entry);
        complain(format!("{name}, line {}: left out {entry}: {}", item.line, item.flaw));
    }
    if left_out.len() > MAX_FLAWS_SHOWN {
        complain(format!("{name}: left out {} more", left_out.len() - MAX_FLAWS_SHOWN));
    }
    Ok(list.ok_or(format!("{name} has no word to play: each needs 3 to 32 letters from a to z"))?)
}

pub(super) fn read_text(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Decoded, Failure> {
    text::read_file(path, encoding)
        .map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

pub(super) fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("try windows-1250, gbk or the like")
}
