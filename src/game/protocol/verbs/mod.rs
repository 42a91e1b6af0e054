//! Every verb, in one table that both parsing and `HELP` read. So no command can lack its help.

mod playing;

use std::sync::LazyLock;

use super::arguments::{Arguments, split_first_word, word, yes_or_no};
use super::{Casual, GameCommand, ParsedLine, Refusal};
use crate::game::rooms;
use crate::rules::Alphabet;

/// Who is asking for help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Alone,
    Player,
    Host,
}

pub(crate) struct Verb {
    /// The verb's name and then its arguments, such as `KICK <name>`.
    pub usage: &'static str,
    pub example: &'static str,
    /// What the verb does, in a few words for the list of commands.
    pub summary: &'static str,
    /// The further rows of `HELP <verb>`.
    pub details: &'static [&'static str],
    /// Whose `HELP` lists the verb. It is the session and the room that decide who may use it.
    pub listed_for: &'static [Audience],
    pub parse: fn(&Arguments) -> Result<ParsedLine, Refusal>,
}

impl Verb {
    pub fn name(&self) -> &'static str {
        split_first_word(self.usage).0
    }
}

/// Verbs that are also ordinary words. After `EASY`, `open` typed alone in small letters is a guess if the
/// game's word has four letters, and otherwise the command.
const COMMON_WORDS: [&str; 22] = [
    "assign",
    "change",
    "due",
    "excuse",
    "graded",
    "highlights",
    "letters",
    "names",
    "open",
    "pause",
    "pretty",
    "rejoin",
    "screen",
    "secrets",
    "show",
    "summary",
    "tagged",
    "team",
    "teams",
    "title",
    "unpause",
    "unsay",
];

/// Parses a line that is trimmed and not blank.
pub(super) fn parse(line: &str) -> Result<ParsedLine, Refusal> {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(GameCommand::Guess(word(line)).into());
    }
    if let Some(answer) = yes_or_no(line) {
        return Ok(GameCommand::Again(Some(answer)).into());
    }
    if COMMON_WORDS.contains(&line) {
        return Ok(ParsedLine::Casual(Casual::WordOrVerb(word(line))));
    }
    if line.bytes().all(|byte| byte.is_ascii_lowercase()) && find(line).is_some() {
        return Ok(ParsedLine::Casual(Casual::VerbOrWord(word(line))));
    }
    as_verb(line)
}

pub(crate) fn as_verb(line: &str) -> Result<ParsedLine, Refusal> {
    let (name, text) = split_first_word(line);
    let Some(verb) = find(name) else {
        return match Alphabet::Any.spells(line) {
            true => Ok(ParsedLine::Casual(Casual::Word(word(line)))),
            false => Err(Refusal::Unknown(near_miss(&word(name)))),
        };
    };
    (verb.parse)(&Arguments { text, usage: verb.usage, example: verb.example })
}

pub(super) fn find(name: &str) -> Option<&'static Verb> {
    // Every request comes through here, so the names are taken out of the usages only once.
    static NAMED: LazyLock<Vec<(&str, &Verb)>> =
        LazyLock::new(|| all().map(|verb| (verb.name(), verb)).collect());
    NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, verb)| verb)
}

/// In the order in which `HELP` lists them.
pub(super) fn all() -> impl Iterator<Item = &'static Verb> + Clone {
    playing::GAME.iter().chain(rooms::verbs()).chain(playing::GENERAL)
}

/// The command that was probably meant: one with that meaning, or one that is a typing slip away, as `GUESS`
/// is from `gess`.
pub(crate) fn near_miss(word: &str) -> Option<&'static str> {
    let typed = word.to_ascii_uppercase();
    let slips = (word.len() / 3).min(2);
    let distances =
        all().map(|verb| (strsim::damerau_levenshtein(&typed, verb.name()), verb.name()));
    let nearest = distances.min_by_key(|&(distance, _)| distance);
    synonym(word).or(nearest.filter(|&(distance, _)| distance <= slips).map(|(_, name)| name))
}

/// The command for a word that people try in its place, such as `QUIT` for `exit`.
pub(super) fn synonym(word: &str) -> Option<&'static str> {
    let command = match &*word.to_ascii_lowercase() {
        "exit" | "bye" | "q" | "stop" | "close" | "logout" => "QUIT",
        "?" | "h" | "rules" | "how" | "commands" | "man" | "info" => "HELP",
        "score" | "points" | "me" => "STATUS",
        "scores" | "standings" | "leaderboard" | "rank" => "BOARD",
        "give" | "resign" | "surrender" | "skip" => "GIVEUP",
        "durdle" | "wordle" => "PLAY DURDLE",
        "rwx" | "new" | "restart" => "PLAY RWX",
        "reverse" => "PLAY REVERSE",
        "tip" | "clue" | "hints" => "SUGGEST",
        _ => return None,
    };
    // A server without rooms has no `BOARD`.
    find(split_first_word(command).0).and(Some(command))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_use_of_its_verb() {
        for verb in all() {
            assert!(parse(verb.example).is_ok(), "{}", verb.example);
            assert_eq!(split_first_word(verb.example).0, verb.name());
        }
    }
}
