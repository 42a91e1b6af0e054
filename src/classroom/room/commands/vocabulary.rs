//! What a host can do to the room's own word list.

use std::collections::HashSet;

use super::HostRequest;
use super::arguments::{TypedWords, speech};
use crate::classroom::room::refusals::TOO_MANY_EDITS;
use crate::classroom::room::{Batch, Fact, Response, Round};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{Arguments, split_first_word};
use crate::game::protocol::{Refusal, ReplyLine, Verb};
use crate::game::text::counted;
use crate::rules::{Alphabet, Language, Meaning, Secret};

const TOO_MANY_WORDS: Refusal =
    Refusal::new("LIMIT", "A room has up to 5000 words, so none of those was added.");

pub(super) const WORDS: Verb = Verb {
    usage: "WORDS [ADD or CLEAR]",
    example: "WORDS ADD cell atom enzyme",
    summary: "list or change this room's own Durdle words",
    details: &[
        "While the list has words, this room's Durdle rounds draw from it, and no seat",
        "meets a word twice until it has met them all. It holds up to 5000.",
        "WORDS DEFINE cell the smallest unit of life gives a word its meaning, which",
        "players see with the secret. Without a text, it takes the meaning away.",
        "WORDS 3 lists the words of round 3.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(words(args)?.into()),
};

pub(super) const LETTERS: Verb = Verb {
    usage: "LETTERS <ANY or AZ>",
    example: "LETTERS ANY tr",
    summary: "allow words in any script, or only in a to z",
    details: &[
        "After ANY you can name the words' language by its tag, such as de, tr or uk.",
        "The play page then shows that language's alphabet, and capitals follow it.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Letters(alphabet(args)?).into()),
};

fn alphabet(args: &Arguments) -> Result<Alphabet, Refusal> {
    let (name, tag) = split_first_word(args.text);
    match (Alphabet::named(name), tag) {
        (Some(alphabet), "") => Ok(alphabet),
        (Some(Alphabet::Any), _) => Language::named(tag).map(Alphabet::Of).ok_or(Refusal::BadArgs(
            "I know no such language. Give a tag, like tr, or leave it out.",
        )),
        _ => Err(args.wrong()),
    }
}

fn words(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (action, words) = split_first_word(args.text);
    match (&*action.to_ascii_uppercase(), words) {
        ("", _) => Ok(HostRequest::Words(None)),
        ("CLEAR", "") => Ok(HostRequest::ClearWords),
        ("ADD", _) => match TypedWords::new(words)? {
            words if words.count() == 0 => Err(args.wrong()),
            words => Ok(HostRequest::AddWords(words)),
        },
        ("DEFINE", _) => definition(words),
        _ => Ok(HostRequest::Words(Some(args.number()?))),
    }
}

fn definition(text: &str) -> Result<HostRequest, Refusal> {
    let (word, meaning) = split_first_word(text);
    let meaning = meaning.trim_start_matches("= ").trim_start_matches("- ");
    let word = TypedWords::new(word.trim_end_matches(':')).ok().filter(|word| word.count() == 1);
    let word =
        word.ok_or(Refusal::BadArgs("Give one word and its meaning: WORDS DEFINE gato cat"))?;
    if !Meaning::fits(meaning) {
        return Err(Refusal::BadArgs("A meaning has up to 200 characters, in up to 400 bytes."));
    }
    Ok(HostRequest::Define(word, speech(meaning)?))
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

    pub(super) fn add_words(&mut self, typed: &TypedWords) -> Result<Response, Refusal> {
        self.check_no_word_game_is_open()?;
        let mut words = typed.read(self.alphabet_to_read())?;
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

    pub(super) fn define(&mut self, typed: &TypedWords, text: &str) -> Result<Response, Refusal> {
        let listed = self.room.words.list(self.room.words.present());
        // In a Turkish list, `Irmak` is `ırmak` even if the host has named no language.
        let alphabets = [Some(self.alphabet()), Language::named("tr").map(Alphabet::Of)];
        let mut readings = alphabets.into_iter().filter_map(|it| typed.read(it?).ok()?.pop());
        let word = readings.find(|word| listed.contains(word));
        let word = word.ok_or(Refusal::BadArgs(
            "That word is not in the room's list. Type WORDS ADD first.",
        ))?;
        let count = listed.len();
        self.edit(Fact::Defined(Meaning::new(word, text)))?;
        Ok(word_count(count))
    }

    /// What a secret of this round means. `secret` must be one that the asker may know.
    pub(in crate::classroom::room) fn meaning(
        &self,
        round: usize,
        secret: Option<Secret>,
    ) -> Option<Meaning> {
        self.room.meaning(round, secret?, self.randomness.meanings())
    }

    pub(super) fn clear_words(&mut self) -> Result<Response, Refusal> {
        self.check_no_word_game_is_open()?;
        self.edit(Fact::WordsCleared)?;
        Ok(word_count(0))
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        self.room.alphabet.unwrap_or(self.randomness.alphabet())
    }

    /// The alphabet of the room's present words.
    pub(super) fn words_alphabet(&self) -> Alphabet {
        self.alphabet_for(self.room.words.list(self.room.words.present()))
    }

    /// The alphabet in which the capitals of a new word or secret are read. In a room whose words are Turkish it
    /// is Turkish, as it will be for the students' guesses.
    pub(super) fn alphabet_to_read(&self) -> Alphabet {
        let of_words = (self.alphabet() == Alphabet::Any).then(|| self.words_alphabet());
        let turkish = of_words.filter(|it| it.language().is_some_and(Language::has_dotless_i));
        turkish.unwrap_or(self.alphabet())
    }

    /// The alphabet of a round that draws from these words, or with none from the server's. It has the
    /// letters that the words need, even after `LETTERS AZ`, or they could never be guessed.
    pub(super) fn alphabet_for(&self, words: &[Secret]) -> Alphabet {
        match (words, self.randomness.words_alphabet(), self.alphabet()) {
            ([], Alphabet::Az, Alphabet::Az) => Alphabet::Az,
            ([], Alphabet::Az, _) => Language::named("en").map_or(Alphabet::Any, Alphabet::Of),
            ([], servers, _) => servers,
            (words, _, chosen) => chosen.for_words(words),
        }
    }

    pub(super) fn check_letters(&self, words: &[Secret]) -> Result<(), Refusal> {
        let fit =
            self.alphabet() != Alphabet::Az || words.iter().all(|word| word.as_str().is_ascii());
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
