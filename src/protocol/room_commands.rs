//! Requests about rooms, parsed.

use std::time::Duration;

use super::command::{first_word, game, game_option, keyword, number, usage};
use super::{Command, Refusal};
use crate::room::{
    Code, HostRequest, KeyHash, Limits, Name, Request, Start, Student, is_safe_text,
};
use crate::rules::{Kind, Secret};

/// `verb` is in capitals.
pub(super) fn parse(verb: &str, rest: &str) -> Result<Command, Refusal> {
    let words: Vec<_> = rest.split_ascii_whitespace().collect();
    let (first, after_first) = first_word(rest);
    let name = |text| Name::parse(text).ok_or(Refusal::BadName);
    let host = Request::Host;
    let request = match (verb, &words[..]) {
        ("HOST", _) => return Ok(Command::Host(rest.into())),
        ("JOIN", [_, _, ..]) => return Ok(Command::Join(Code::parse(first), name(after_first)?)),
        ("RESUME", [key]) => return Ok(Command::Resume(KeyHash::of(key))),
        ("LEAVE", []) => Request::Leave,
        ("BOARD", []) => Request::Board(None),
        ("BOARD", [round]) => Request::Board(Some(number(round).ok_or_else(|| usage(verb))?)),
        ("START", [kind, options @ ..]) => {
            host(HostRequest::Start(Box::new(start(kind, options)?)))
        }
        ("END", []) => host(HostRequest::End),
        ("EXTEND", [time]) => host(HostRequest::Extend(duration(time)?)),
        ("WHO", []) => host(HostRequest::Who),
        ("SAY", [_, ..]) => host(HostRequest::Say(speech(rest)?.into())),
        ("KICK", [_]) => host(HostRequest::Kick(first.into())),
        ("RENAME", [_, _, ..]) => host(HostRequest::Rename(first.into(), name(after_first)?)),
        ("LOCK" | "UNLOCK", []) => host(HostRequest::Lock(verb == "LOCK")),
        ("TOKEN", [_]) => {
            host(HostRequest::Token((&keyword(first) != "HOST").then(|| first.into())))
        }
        ("SEAT", [_, _, ..]) => host(HostRequest::Seat(Box::new(student(first, after_first)?))),
        _ => {
            return match usage(verb) {
                Refusal::NoTopic => Ok(Command::Unknown),
                usage => Err(usage),
            };
        }
    };
    Ok(Command::InRoom(Box::new(request)))
}

fn start(kind: &str, options: &[&str]) -> Result<Start, Refusal> {
    let unclear =
        || Refusal::BadArgs("An option is unknown, repeated or for another game. Type HELP START");
    let mut game_options = game(kind).ok_or_else(|| usage("START"))?;
    let (mut secret, mut games, mut time, mut own, mut skill) = (None, None, None, false, false);
    let mut options = options.iter().copied();
    while let Some(option) = options.next() {
        let mut value = || options.next().unwrap_or_default();
        let is_repeated = match keyword(option).as_str() {
            "SECRET" => secret.replace(chosen_secret(game_options.kind, value())?).is_some(),
            "GAMES" => games.replace(game_count(value())?).is_some(),
            "TIME" => time.replace(duration(value())?).is_some(),
            "OWN" => std::mem::replace(&mut own, true),
            "SKILL" => std::mem::replace(&mut skill, true),
            _ => game_option(&mut game_options, option).is_none(),
        };
        if is_repeated {
            return Err(unclear());
        }
    }
    let lengths = secret.map(|secret| secret.as_str().len()).zip(game_options.length);
    Err(Refusal::BadArgs(if secret.is_some() && (own || skill || games.is_some()) {
        "SECRET makes one game that everyone shares. Leave out OWN, GAMES and SKILL."
    } else if lengths.is_some_and(|(actual, asked)| actual != usize::from(asked)) {
        "The secret does not have that length. Leave the length out."
    } else if skill && game_options.kind != Kind::Rwx {
        "Only RWX can be ranked by skill. Type START RWX SKILL, or leave SKILL out."
    } else {
        return Ok(Start { game_options, secret, own, skill, games: games.unwrap_or(1), time });
    }))
}

fn chosen_secret(kind: Kind, text: &str) -> Result<Secret, Refusal> {
    let (secret, advice) = match kind {
        Kind::Rwx => (Secret::rwx(text), "The secret is 3 different digits, like this: SECRET 123"),
        Kind::Durdle => (
            Secret::durdle(text),
            "The secret is 1 to 32 letters from a to z, like this: SECRET cell",
        ),
    };
    secret.map_err(|_| Refusal::BadArgs(advice))
}

fn game_count(text: &str) -> Result<usize, Refusal> {
    let count = number(text).filter(|count| (1..=Limits::GAMES).contains(count));
    count.ok_or(Refusal::BadArgs("A round has 1 to 1000 games, like this: GAMES 5"))
}

fn duration(text: &str) -> Result<Duration, Refusal> {
    let units = [(['s', 'S'], 1), (['m', 'M'], 60), (['h', 'H'], 3600), (['d', 'D'], 86_400)];
    let in_unit = |(unit, seconds)| (number(text.strip_suffix(unit)?)? as u64).checked_mul(seconds);
    let time = units.into_iter().find_map(in_unit).map(Duration::from_secs);
    time.filter(|time| !time.is_zero() && *time <= Limits::TIME).ok_or(Refusal::BadArgs(
        "A time is a whole number with its unit, from 1s to 365d, like this: 90s, 5m, 2h or 7d",
    ))
}

fn speech(text: &str) -> Result<String, Refusal> {
    Some(text.replace('\t', " ")).filter(|text| is_safe_text(text)).ok_or(Refusal::BadArgs(
        "That text has invisible characters that break or reverse a line. Type it without them.",
    ))
}

fn student(id: &str, full_name: &str) -> Result<Student, Refusal> {
    Student::new(id, full_name).ok_or(Refusal::BadArgs(
        "An id has up to 250 bytes and a full name up to 200, with no direction characters.",
    ))
}
