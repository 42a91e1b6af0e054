//! What a host can do to the room's own word list.

use std::collections::HashSet;

use super::HostRequest;
use super::arguments::word_list;
use crate::classroom::room::refusals::TOO_MANY_EDITS;
use crate::classroom::room::{Batch, Fact, Response, Round};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{Arguments, split_first_word};
use crate::game::protocol::{Refusal, ReplyLine, Verb};
use crate::game::text::counted;
use crate::rules::{Alphabet, Secret};

const TOO_MANY_WORDS: Refusal =
    Refusal::new("LIMIT", "A room has up to 5000 words, so none of those was added.");

pub(super) const WORDS: Verb = Verb {
    usage: "WORDS [ADD or CLEAR]",
    example: "WORDS ADD cell atom enzyme",
    summary: "list or change this room's own Durdle words",
    details: &[
        "While the list has words, this room's Durdle rounds draw from it, and no seat",
        "meets a word twice until it has met them all. It holds up to 5000.",
        "WORDS 3 lists the words of round 3.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(words(args)?.into()),
};

pub(super) const LETTERS: Verb = Verb {
    usage: "LETTERS <ANY or AZ>",
    example: "LETTERS ANY",
    summary: "allow words in any script, or only in a to z",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Letters(Alphabet::named(args.text).ok_or(args.wrong())?).into()),
};

fn words(args: &Arguments) -> Result<HostRequest, Refusal> {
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

fn word_count(count: usize) -> Response {
    let text = format!("The room has {}.", counted(count, "word", "words"));
    Response::Done(ReplyLine::ok(format!("WORDS {count}")).shown_as(text))
}

impl Batch<'_> {
    /// The words that a round draws from, or else the room's present list.
    pub(super) fn list_words(&self, round: Option<usize>) -> Result<Response, Refusal> {
        Ok(Response::Words(match round {
            Some(number) => self.words_of(self.round(number)?).copied().collect(),
            None => self.room.words.list(self.room.words.present()).into(),
        }))
    }

    fn words_of(&self, round: &Round) -> impl Iterator<Item = &Secret> {
        self.room.words.of_length(round.settings.words.clone(), round.plan.options.length)
    }

    /// True if a graded round has more games than words. A student who gives up is told the word, and
    /// would then get it again.
    pub(super) fn has_too_few_words(&self, number: usize) -> bool {
        let round = &self.room.rounds[number - 1];
        round.settings.is_graded && (1..round.plan.games).contains(&self.words_of(round).count())
    }

    pub(super) fn add_words(&mut self, mut words: Vec<Secret>) -> Result<Response, Refusal> {
        self.check_no_word_game_is_open()?;
        self.check_letters(&words)?;
        let present = self.room.words.present();
        let mut listed: HashSet<_> = self.room.words.list(present).iter().copied().collect();
        words.retain(|&word| listed.insert(word));
        self.check_space_for_words(listed.len(), words.len())?;
        if !words.is_empty() {
            self.edit(Fact::WordsAdded(words.into()))?;
        }
        Ok(word_count(listed.len()))
    }

    pub(super) fn clear_words(&mut self) -> Result<Response, Refusal> {
        self.check_no_word_game_is_open()?;
        self.edit(Fact::WordsCleared)?;
        Ok(word_count(0))
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        self.room.alphabet.unwrap_or(self.randomness.alphabet())
    }

    /// The alphabet of a new round. It is `Any` if the words need that, even after `LETTERS AZ`, or they
    /// could never be guessed.
    pub(super) fn alphabet_to_play(&self) -> Alphabet {
        let words = self.room.words.list(self.room.words.present());
        let needed = words.iter().map(|word| Alphabet::of(word.as_str())).reduce(Alphabet::or);
        self.alphabet().or(needed.unwrap_or(self.randomness.alphabet()))
    }

    pub(super) fn check_letters(&self, words: &[Secret]) -> Result<(), Refusal> {
        let fit =
            self.alphabet() == Alphabet::Any || words.iter().all(|word| word.as_str().is_ascii());
        if fit {
            Ok(())
        } else {
            Err(Refusal::BadArgs("That has letters other than a to z. Type LETTERS ANY first."))
        }
    }

    /// For a list of `count` words, of which `new` have yet to be stored.
    pub(super) fn check_space_for_words(&self, count: usize, new: usize) -> Result<(), Refusal> {
        if count > self.limits.words {
            Err(TOO_MANY_WORDS)
        } else if self.room.words.count_ever() + new > self.limits.words_ever {
            Err(TOO_MANY_EDITS)
        } else {
            Ok(())
        }
    }

    fn check_no_word_game_is_open(&self) -> Result<(), Refusal> {
        match self.room.running_round() {
            Some(race) if race.plan.options.kind.traits().uses_words => Err(Refusal::new(
                "IN_ROUND",
                "A Durdle race is running. Wait for its end, or type END.",
            )),
            _ => Ok(()),
        }
    }
}
