//! Requests, parsed.

use super::{Refusal, Topic, room_commands};
use crate::room::{Code, KeyHash, Name, Request};
use crate::rules::{GameOptions, Kind, MAX_LENGTH, Word};

#[derive(Debug, PartialEq)]
// Behind a one-byte tag the rest is copied in overlapping pieces, which stalls the processor.
#[repr(u64)]
pub(crate) enum Command {
    /// Whatever followed `GUESS`, or nothing if that was too long. The game judges it.
    Guess(Word),
    /// Yes, no, or some other answer.
    Again(Option<bool>),
    Play(GameOptions),
    GiveUp,
    History,
    Review,
    Suggest,
    PlayReverse,
    /// Whatever followed `HINT`, in capitals.
    Hint(Word),
    /// With the password, or nothing.
    Host(String),
    Join(Option<Code>, Name),
    Resume(KeyHash),
    /// Something that only a room can answer.
    InRoom(Box<Request>),
    Help(Option<&'static Topic>),
    Ping,
    Quit,
    /// What to advise depends on the game, so the session refuses this one.
    Unknown,
}

impl Command {
    /// Parses a line that is trimmed and not blank.
    #[inline]
    pub(super) fn parse(line: &str) -> Result<Self, Refusal> {
        if line.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(guess(line));
        }
        if let Some(answer) = yes_or_no(line) {
            return Ok(Self::Again(Some(answer)));
        }
        let (verb, rest) = first_word(line);
        if verb.eq_ignore_ascii_case("GUESS") {
            return Ok(guess(rest));
        }
        let bare = |command| if rest.is_empty() { Ok(command) } else { Err(usage(verb)) };
        match keyword(verb).as_str() {
            "AGAIN" => Ok(Self::Again(yes_or_no(rest))),
            "PLAY" if rest.eq_ignore_ascii_case("REVERSE") => Ok(Self::PlayReverse),
            "PLAY" => play(rest).ok_or_else(|| usage(verb)),
            "GIVEUP" => bare(Self::GiveUp),
            "HISTORY" => bare(Self::History),
            "REVIEW" => bare(Self::Review),
            "SUGGEST" => bare(Self::Suggest),
            "HINT" => Ok(Self::Hint(keyword(rest))),
            "HELP" if rest.is_empty() => Ok(Self::Help(None)),
            "HELP" => Ok(Self::Help(Some(Topic::about(rest).ok_or(Refusal::NoTopic)?))),
            "PING" => bare(Self::Ping),
            "QUIT" => bare(Self::Quit),
            other => room_commands::parse(other, rest),
        }
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The word in capitals, or nothing if it is too long to be a keyword.
pub(super) fn keyword(word: &str) -> Word {
    let mut keyword = Word::from(word).unwrap_or_default();
    keyword.make_ascii_uppercase();
    keyword
}

pub(super) fn usage(verb: &str) -> Refusal {
    Topic::find(verb).map_or(Refusal::NoTopic, Refusal::Usage)
}

fn guess(text: &str) -> Command {
    Command::Guess(Word::from(text).unwrap_or_default())
}

fn yes_or_no(text: &str) -> Option<bool> {
    match text {
        "Y" | "y" => Some(true),
        "N" | "n" => Some(false),
        _ => None,
    }
}

fn play(text: &str) -> Option<Command> {
    let mut words = text.split_ascii_whitespace();
    let mut game_options = game(words.next()?)?;
    words.try_for_each(|word| game_option(&mut game_options, word))?;
    Some(Command::Play(game_options))
}

pub(super) fn game(word: &str) -> Option<GameOptions> {
    match keyword(word).as_str() {
        "RWX" => Some(GameOptions::plain(Kind::Rwx)),
        "DURDLE" => Some(GameOptions::plain(Kind::Durdle)),
        _ => None,
    }
}

/// Applies a length or `YELLOW`. Each may be given once, and only for Durdle.
pub(super) fn game_option(game_options: &mut GameOptions, word: &str) -> Option<()> {
    if game_options.kind != Kind::Durdle {
        return None;
    }
    if word.eq_ignore_ascii_case("YELLOW") {
        return (!std::mem::replace(&mut game_options.yellow, true)).then_some(());
    }
    let length = number(word).filter(|length| (1..=MAX_LENGTH).contains(length))?;
    game_options.length.replace(length as u8).is_none().then_some(())
}

/// Digits only: `str::parse` would take a sign too.
pub(super) fn number(word: &str) -> Option<usize> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().ok())?
}
