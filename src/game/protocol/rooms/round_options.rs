//! The options of `START`, `ASSIGN` and `CHANGE`.

use super::arguments::{duration, moment, title_text, word_list};
use crate::classroom::room::refusals::SKILL_HAS_NO_PAR;
use crate::classroom::room::{Correction, HostRequest, Limits, NewWords, Start, TimeLimit};
use crate::game::clock::Millis;
use crate::game::protocol::Refusal;
use crate::game::protocol::arguments::{
    Arguments, add_game_option, in_capitals, number, split_first_word,
};
use crate::game::protocol::game_texts::texts;
use crate::rules::{GameOptions, Kind, Par, Secret};

pub(super) fn assignment(args: &Arguments) -> Result<HostRequest, Refusal> {
    match new_round(args, true)? {
        (Start { secret: Some(_), .. }, _) => {
            Err(Refusal::BadArgs("In an assignment each seat has its own secrets."))
        }
        (Start { time: None, .. }, _) => {
            Err(Refusal::BadArgs("An assignment needs TIME or UNTIL, as in TIME 7d"))
        }
        (start, opens_at) => Ok(HostRequest::Assign(Start { own: true, ..start }, opens_at)),
    }
}

pub(super) fn race(args: &Arguments) -> Result<HostRequest, Refusal> {
    Ok(HostRequest::Start(new_round(args, false)?.0))
}

/// The options of `START` and `ASSIGN`, and an assignment's opening time.
fn new_round(args: &Arguments, is_assignment: bool) -> Result<(Start, Option<Millis>), Refusal> {
    let (game, mut rest) = split_first_word(args.text);
    let mut start = Start::of(GameOptions::plain(Kind::named(game).ok_or(args.wrong())?));
    let (mut games, mut par, mut is_graded, mut opens_at) = (None, None, None, None);
    while !rest.is_empty() {
        let word = next_word(&mut rest);
        let mut value = || next_word(&mut rest);
        let is_new = match &*in_capitals(word) {
            "SECRET" => start.secret.replace(chosen_secret(start.options.kind, value())?).is_none(),
            "GAMES" => games.replace(game_count(value())?).is_none(),
            "TIME" => start.time.replace(TimeLimit::For(duration(value())?)).is_none(),
            "UNTIL" => start.time.replace(TimeLimit::Until(moment(value())?)).is_none(),
            "FROM" if is_assignment => opens_at.replace(moment(value())?).is_none(),
            "OWN" => !std::mem::replace(&mut start.own, true),
            "SKILL" => !std::mem::replace(&mut start.skill, true),
            "PAR" => par.replace(chosen_par(value())?).is_none(),
            "GRADED" => is_graded.replace(true).is_none(),
            "UNGRADED" => is_graded.replace(false).is_none(),
            "TITLE" => start.title.replace(title_text(std::mem::take(&mut rest))?).is_none(),
            _ => add_game_option(&mut start.options, word),
        };
        if !is_new {
            return Err(Refusal::BadArgs(
                "An option is unknown, repeated or for another game: HELP START",
            ));
        }
    }
    let Start { options, secret, own, skill, .. } = start;
    let lengths = secret.map(|secret| secret.length()).zip(options.length);
    Err(Refusal::BadArgs(if secret.is_some() && (own || skill || games.is_some()) {
        "SECRET makes one shared game. Leave out OWN, GAMES and SKILL."
    } else if lengths.is_some_and(|(actual, asked)| actual != asked) {
        "The secret does not have that length. Leave the length out."
    } else if skill && !options.kind.traits().is_solved {
        "Only RWX can be ranked by skill. Type START RWX SKILL"
    } else if skill && par.flatten().is_some() {
        return Err(SKILL_HAS_NO_PAR);
    } else {
        start.games = games.unwrap_or(1);
        start.par = par.unwrap_or((!skill).then(|| Par::usual(options)));
        start.is_graded = is_graded.unwrap_or(is_assignment);
        return Ok((start, opens_at));
    }))
}

fn chosen_par(text: &str) -> Result<Option<Par>, Refusal> {
    match number(text) {
        Some(guesses @ 1..=1000) => Ok(Some(Par(guesses as u16))),
        _ if text.eq_ignore_ascii_case("NONE") => Ok(None),
        _ => Err(Refusal::BadArgs("Par is 1 to 1000 guesses, as in PAR 7, or else PAR NONE.")),
    }
}

fn chosen_secret(kind: Kind, text: &str) -> Result<Secret, Refusal> {
    (kind.traits().secret)(text).map_err(|_| Refusal::BadArgs(texts(kind).bad_secret))
}

fn game_count(text: &str) -> Result<usize, Refusal> {
    let count = number(text).filter(|count| (1..=Limits::GAMES).contains(count));
    count.ok_or(Refusal::BadArgs("A round has 1 to 1000 games, like this: GAMES 5"))
}

pub(super) fn correction(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (round, mut rest) = args.word_and_rest()?;
    let round = number(round).ok_or(args.wrong())?;
    let mut new = Correction::default();
    while !rest.is_empty() {
        let is_new = match &*in_capitals(next_word(&mut rest)) {
            "FROM" => match next_word(&mut rest) {
                time if time.eq_ignore_ascii_case("NOW") => new.opening.replace(None).is_none(),
                time => new.opening.replace(Some(moment(time)?)).is_none(),
            },
            "UNTIL" => new.deadline.replace(moment(next_word(&mut rest))?).is_none(),
            "PAR" => new.par.replace(chosen_par(next_word(&mut rest))?).is_none(),
            "WORDS" => new.words.replace(NewWords::OfRoom).is_none(),
            "LIST" => {
                new.words.replace(NewWords::Listed(word_list(std::mem::take(&mut rest))?)).is_none()
            }
            _ => false,
        };
        if !is_new {
            return Err(Refusal::BadArgs("An option is unknown or repeated. Type HELP CHANGE"));
        }
    }
    Ok(HostRequest::Change(round, new))
}

/// Takes the first word off `text`.
fn next_word<'a>(text: &mut &'a str) -> &'a str {
    let (word, rest) = split_first_word(text);
    *text = rest;
    word
}
