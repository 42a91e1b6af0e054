//! Reading the lists that a teacher names on the command line.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::failure::{Failure, complain};
use crate::gradebook::read_word_list;
use crate::rules::WordList;
use crate::text::{self, Decoded};

#[derive(clap::Args)]
pub(super) struct Words {
    /// Your own word list for Durdle
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Take the words from this column of that list alone, counting from 1
    #[arg(long, value_name = "N", requires = "words", value_parser = clap::value_parser!(u16).range(1..))]
    words_column: Option<u16>,
}

impl Words {
    pub fn print(&self) -> Result<(), Failure> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        self.load()?.words().iter().try_for_each(|word| writeln!(out, "{word}"))?;
        Ok(out.flush()?)
    }

    /// The teacher's list, with a report of how it was read, or else the built-in one.
    pub fn load(&self) -> Result<WordList, Failure> {
        let Some(path) = &self.words else { return Ok(WordList::built_in()) };
        let (name, column) = (path.display(), self.words_column.map(usize::from));
        let file = read_word_list(&read_text(path, None)?.text, column);
        file.notes.iter().for_each(|note| complain(format!("{name}, {note}")));
        if file.has_doubtful_columns {
            complain(format!(
                "{name} has several columns, and all are used. For just one, give --words-column"
            ));
        }
        Ok(file
            .list
            .ok_or(format!("{name} has no word to play: each needs 3 to 32 letters from a to z"))?)
    }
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
