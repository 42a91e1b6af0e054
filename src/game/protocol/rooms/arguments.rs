//! The arguments of the commands about rooms.

use std::{collections::HashSet, sync::Arc, time::Duration};

use jiff::{Timestamp, tz::TimeZone};

use crate::classroom::room::{
    HostRequest, Limits, Name, Setting, Student, TimeLimit, When, is_safe_text,
};
use crate::game::clock::{CalendarSpan, Millis};
use crate::game::protocol::Refusal;
use crate::game::protocol::arguments::{
    Arguments, in_capitals, number, split_first_word, yes_or_no_in_full,
};
use crate::rules::{Alphabet, Secret, playable};

pub(super) fn name(text: &str) -> Result<Name, Refusal> {
    Name::parse(text).ok_or(Refusal::new(
        "BAD_NAME",
        "A name is one word of up to 20 letters or digits, like Ann_2",
    ))
}

pub(super) fn words(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (action, words) = split_first_word(args.text);
    match (&*action.to_ascii_uppercase(), words) {
        ("", _) => Ok(HostRequest::Words(None)),
        ("CLEAR", "") => Ok(HostRequest::ClearWords),
        ("ADD", _) => match word_list(words)? {
            words if words.is_empty() => Err(args.wrong()),
            words => Ok(HostRequest::AddWords(words)),
        },
        _ => Ok(HostRequest::Words(Some(args.number()?))),
    }
}

/// Words with spaces or commas between them. Each is kept once.
pub(super) fn word_list(text: &str) -> Result<Vec<Secret>, Refusal> {
    let read = |(number, word): (usize, &str)| {
        playable(word, Alphabet::Any).map_err(|_| {
            let letters = if word.is_ascii() { "letters from a to z" } else { "letters" };
            let text = format!("Word {number} is not 3 to 32 {letters}. None was added.");
            Refusal::Worded { code: "BAD_ARGS", text: text.into() }
        })
    };
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut words: Vec<_> = (1..).zip(words).map(read).collect::<Result<_, _>>()?;
    let mut seen = HashSet::new();
    words.retain(|&word| seen.insert(word));
    Ok(words)
}

pub(super) fn extension(args: &Arguments) -> Result<HostRequest, Refusal> {
    let words: Vec<_> = args.text.split_ascii_whitespace().collect();
    match words[..] {
        [time] => duration(time).map(HostRequest::Extend),
        [time, name, ref rest @ ..] if rest.len() <= 2 => {
            let round = rest.first().map(|round| number(round).ok_or(args.wrong())).transpose()?;
            let span = calendar_span(time, rest.get(1).copied())?;
            Ok(HostRequest::ExtendFor { name: name.into(), round, span })
        }
        _ => Err(args.wrong()),
    }
}

pub(super) fn due(args: &Arguments) -> Result<HostRequest, Refusal> {
    let words: Vec<_> = args.text.split_ascii_whitespace().collect();
    let (round, time, name, zone) = match words[..] {
        [round, time] => (round, time, None, None),
        [round, time, name] => (round, time, Some(name.to_owned()), None),
        [round, time, name, zone] if time.starts_with('+') => {
            (round, time, Some(name.to_owned()), Some(zone))
        }
        _ => return Err(args.wrong()),
    };
    let round = number(round).ok_or(args.wrong())?;
    let when = match (&*in_capitals(time), time.strip_prefix('+')) {
        ("NONE", _) => {
            return Ok(HostRequest::TakeDueBack { round, name: name.ok_or(args.wrong())? });
        }
        ("NOW", _) => When::Now,
        (_, Some(extra)) => When::Extra(calendar_span(extra, zone)?),
        _ if time.contains('-') => When::Limit(TimeLimit::Until(moment(time)?)),
        _ => When::Limit(TimeLimit::For(duration(time)?)),
    };
    Ok(HostRequest::Due { round, when, name })
}

fn calendar_span(time: &str, zone: Option<&str>) -> Result<CalendarSpan, Refusal> {
    let zone = TimeZone::get(zone.unwrap_or("UTC"))
        .map_err(|_| Refusal::BadArgs("Name the time zone like this: America/Chicago"))?;
    Ok(CalendarSpan { length: duration(time)?, zone })
}

pub(super) fn excuse(args: &Arguments, is_excused: bool) -> Result<HostRequest, Refusal> {
    let (name, round) = args.word_and_rest()?;
    let round = number(round).ok_or(args.wrong())?;
    Ok(HostRequest::Excuse { name: name.into(), round, is_excused })
}

pub(super) fn graded(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (round, answer) = args.word_and_rest()?;
    let (round, is_graded) = number(round).zip(yes_or_no_in_full(answer)).ok_or(args.wrong())?;
    Ok(HostRequest::Set(round, Setting::Graded(is_graded)))
}

pub(super) fn title(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (whose, text) = args.word_and_rest()?;
    if whose.eq_ignore_ascii_case("ROOM") {
        return title_text(text).map(HostRequest::Title);
    }
    Ok(HostRequest::Set(number(whose).ok_or(args.wrong())?, Setting::Title(title_text(text)?)))
}

pub(super) fn title_text(text: &str) -> Result<Arc<str>, Refusal> {
    if !(1..=Limits::TITLE_CHARS).contains(&text.chars().count()) {
        return Err(Refusal::BadArgs("A title has 1 to 60 characters."));
    }
    Ok(speech(text)?.into())
}

/// Whole numbers, each with its unit, as in `90s` or `6d12h`.
pub(super) fn duration(text: &str) -> Result<Duration, Refusal> {
    let units = [(['s', 'S'], 1), (['m', 'M'], 60), (['h', 'H'], 3600), (['d', 'D'], 86_400)];
    let seconds = |part: &str| {
        units
            .iter()
            .find_map(|&(unit, size)| (number(part.strip_suffix(unit)?)? as u64).checked_mul(size))
    };
    let mut parts = text.split_inclusive(|c: char| !c.is_ascii_digit());
    let time = parts
        .try_fold(0, |sum: u64, part| sum.checked_add(seconds(part)?))
        .map(Duration::from_secs);
    time.filter(|time| !time.is_zero() && *time <= Limits::TIME)
        .ok_or(Refusal::BadArgs("A time is from 1s to 365d, with units: 90s, 5m, 2h or 6d12h"))
}

pub(super) fn moment(text: &str) -> Result<Millis, Refusal> {
    let moment = text.parse().map(Timestamp::as_millisecond);
    moment
        .map_err(|_| Refusal::BadArgs("Give a date, time and zone, like 2031-03-09T18:00:00+01:00"))
}

pub(super) fn speech(text: &str) -> Result<String, Refusal> {
    Some(text.replace('\t', " "))
        .filter(|text| is_safe_text(text))
        .ok_or(Refusal::BadArgs("That has invisible characters that break a line. Retype it."))
}

pub(super) fn student(args: &Arguments) -> Result<Student, Refusal> {
    let (id, full_name) = args.word_and_rest()?;
    Student::new(id, full_name)
        .ok_or(Refusal::BadArgs("An id has up to 250 bytes of plain text, and a name up to 200."))
}

/// What follows `PRUNE`.
pub(super) fn pruning(args: &Arguments) -> Result<HostRequest, Refusal> {
    let text = args.text.to_ascii_uppercase();
    let mut words: Vec<_> = text.split_ascii_whitespace().collect();
    let is_preview = words.pop_if(|last| *last == "PREVIEW").is_some();
    match words[..] {
        [] => Ok(HostRequest::Prune { is_preview }),
        ["ALL"] => Ok(HostRequest::PruneAll { keep: None, is_preview }),
        ["ALL", "KEEP", count] => {
            let keep = Some(number(count).ok_or(args.wrong())?);
            Ok(HostRequest::PruneAll { keep, is_preview })
        }
        _ => Err(args.wrong()),
    }
}
