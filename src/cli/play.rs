//! `rwx play`: a game on this terminal.

use super::{args::Play, failure::Failure};
use crate::game::offline;
use crate::rules::{GameOptions, Kind, WordList};

pub(super) fn run(game: Play) -> Result<(), Failure> {
    let deal = |kind, words: &WordList| GameOptions::plain(kind).deal(words, rand::random());
    match game {
        Play::Rwx { secret } => {
            let words = WordList::built_in();
            offline::rwx_games(std::iter::from_fn(|| secret.or_else(|| deal(Kind::Rwx, &words))));
        }
        Play::Durdle { word, rule, words } => {
            let options =
                GameOptions { rule, alphabet: words.letters, ..GameOptions::plain(Kind::Durdle) };
            let word = words.secret(word)?;
            let words = words.load()?;
            let word = word.or_else(|| deal(Kind::Durdle, &words)).ok_or("no word to play")?;
            offline::durdle_game_by(word.as_str(), options);
        }
    }
    Ok(())
}
