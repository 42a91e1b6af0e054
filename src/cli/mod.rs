//! The command line: flags in, the right part of the library called, one clear line on failure.

mod args;
mod logging;
mod records;
mod roster;
mod serve;

use std::io::{self, Write};
use std::{path::Path, process::ExitCode};

use clap::Parser;
use encoding_rs::Encoding;

use crate::rules::{GameOptions, Kind, WordList};
use crate::{console, text, text::Decoded};
use args::{Args, Play, Task};

/// A longer report of a word list's flaws would bury the rest of the output.
const MAX_FLAWS_SHOWN: usize = 200;

/// What went wrong, as one line for a person.
type Failure = Box<dyn std::error::Error>;

/// The whole `rwx` program. It is public only so that the binary can call it.
pub fn run_command_line() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            complain(args::one_line(&error));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let result = match args.task {
        None => serve::run(args.serve),
        Some(Task::Play(game)) => play(game),
        Some(Task::Words { words }) => print_words(words.as_deref()),
        Some(Task::Roster(args)) => roster::run(&args),
        Some(Task::Export { room, guesses }) => records::export(&room, guesses),
        Some(Task::Rooms(file)) => records::list(&file),
        Some(Task::Backup { to, file }) => records::back_up(&file, &to),
        Some(Task::NewKey(room)) => records::replace_key(&room),
        Some(Task::Delete(room)) => records::delete(&room),
    };
    match result {
        Err(failure) if !is_closed_pipe(&failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// As in `rwx words | head`, where nothing is wrong.
fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Not `eprintln!`, which panics when standard error is closed.
fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "rwx: {message}");
}

fn play(game: Play) -> Result<(), Failure> {
    let deal = |kind, words: &WordList| GameOptions::plain(kind).deal(words, rand::random());
    match game {
        Play::Rwx { secret } => {
            let words = WordList::built_in();
            console::rwx_games(std::iter::from_fn(|| secret.or_else(|| deal(Kind::Rwx, &words))));
        }
        Play::Durdle { word, words } => {
            let words = load_words(words.as_deref())?;
            let word = word.or_else(|| deal(Kind::Durdle, &words)).ok_or("no word to play")?;
            console::durdle_game(word.as_str());
        }
    }
    Ok(())
}

fn print_words(path: Option<&Path>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    load_words(path)?.words().iter().try_for_each(|word| writeln!(out, "{word}"))?;
    Ok(out.flush()?)
}

/// The teacher's list, with a report of what it left out, or else the built-in one.
fn load_words(path: Option<&Path>) -> Result<WordList, Failure> {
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
    Ok(list.ok_or(format!("{name} has no word to play: each needs 3 to 8 letters from a to z"))?)
}

fn read_text(path: &Path, encoding: Option<&'static Encoding>) -> Result<Decoded, Failure> {
    text::read_file(path, encoding)
        .map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}
