//! Reading the lists that a teacher names on the command line.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::classroom::lists::{
    Document, Layout, OddRows, Opening, Remark, read_word_list, text_file,
};
use crate::cli::{Failure, complain};
use crate::rules::{Alphabet, WordList};

/// How to open a list of any kind.
#[derive(clap::Args, Default)]
pub(super) struct OpeningArgs {
    /// The list's encoding, such as windows-1251 or macintosh [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding, requires = "list")]
    encoding: Option<&'static Encoding>,
    /// The sheet of a workbook, by name or number [default: the first that is not empty]
    #[arg(long, requires = "list")]
    sheet: Option<String>,
}

impl OpeningArgs {
    pub fn open(&self, path: &Path) -> Result<Document, Failure> {
        let bytes = text_file::read_file(path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let program = own_program();
        let opening = Opening {
            encoding: self.encoding,
            sheet: self.sheet.as_deref(),
            program: program.as_deref(),
        };
        Document::open(&bytes, &opening).map_err(refusal(path))
    }
}

/// The path of this program. Linux knows it only if `/proc` is mounted.
pub(super) fn own_program() -> Option<PathBuf> {
    std::env::current_exe().ok().or_else(|| std::env::args_os().next().map(PathBuf::from))
}

/// Where a table has its students.
#[derive(clap::Args)]
pub(super) struct LayoutArgs {
    /// The column of names, by heading or number; give it twice for first and last names
    #[arg(long, value_name = "COLUMN", requires = "list")]
    name_column: Vec<String>,
    /// The column of ids, by heading or number, or `none` to go by the names alone
    #[arg(long, value_name = "COLUMN", requires = "list")]
    id_column: Option<String>,
    /// The line that has the headings, or 0 if none has
    #[arg(long, value_name = "N", requires = "list")]
    header_line: Option<u64>,
    /// Take each whole line as a name, commas and all
    #[arg(long, conflicts_with_all = ["name_column", "id_column"], requires = "list")]
    lines: bool,
    /// What to do with rows that could be people, but are unlike the students' [default: ask if many]
    #[arg(long, value_name = "WHAT", requires = "list")]
    odd_rows: Option<OddRows>,
}

impl LayoutArgs {
    pub fn layout(&self) -> Layout {
        Layout {
            name_columns: self.name_column.clone(),
            id_column: self.id_column.clone(),
            header_line: self.header_line,
            whole_lines: self.lines,
            odd_rows: self.odd_rows,
        }
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("try windows-1250, macintosh, gbk or the like")
}

pub(super) fn tell(note: &Remark) {
    complain(note.for_terminal());
}

/// Puts a file's name before the reason to refuse it.
pub(super) fn refusal(path: &Path) -> impl Fn(Remark) -> Failure {
    move |remark| format!("{}: {}", path.display(), remark.for_terminal()).into()
}

#[derive(clap::Args)]
pub(in crate::cli) struct WordFileFlags {
    /// Your own word list for Durdle: text, CSV or a workbook
    #[arg(id = "list", long = "words", value_name = "FILE")]
    words: Option<PathBuf>,
    /// Take the words from this column of that list alone, counting from 1
    #[arg(long, value_name = "N", requires = "list", value_parser = clap::value_parser!(u16).range(1..))]
    words_column: Option<u16>,
    #[command(flatten)]
    opening: OpeningArgs,
}

impl WordFileFlags {
    /// The teacher's list, with a report of how it was read, or else the built-in one.
    pub fn load(&self, letters: Alphabet) -> Result<WordList, Failure> {
        let Some(path) = &self.words else { return Ok(WordList::built_in()) };
        let file =
            read_word_list(&self.opening.open(path)?, self.words_column.map(usize::from), letters);
        for note in &file.notes {
            complain(format!("{}, {}", path.display(), note.for_terminal()));
        }
        file.list.map_err(refusal(path))
    }
}
