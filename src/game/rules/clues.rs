//! What a hint shows about the secret, one plain statement at a time.
//!
//! Hard mode, the letters that `PRETTY` lists as ruled out, and the review's reasons all come from these
//! clues. They use a single hint and no word list, so a player can check each one by looking at one row.

use std::collections::{BTreeMap, BTreeSet};

use super::{Game, Hint, Mode, Rule, letters};

/// Places count from 0. In RWX a "letter" is a digit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clue<'a> {
    /// The secret does not have this letter at all.
    Absent(&'a str),
    /// The secret has this letter in this place.
    At(&'a str, usize),
    /// The secret has this letter at least this many times.
    Present(&'a str, usize),
    /// The secret does not have this letter in this place.
    NotAt(&'a str, usize),
}

/// How much of the secret a game's hints have shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Closeness {
    /// How many letters the player had in their right place.
    pub placed: usize,
    /// How many letters of the secret the player had found, in any place.
    pub found: usize,
}

impl Clue<'_> {
    /// Whether a secret could be spelled like this guess, going by this clue alone.
    pub fn allows(self, guess: &str, mode: Mode) -> bool {
        let places = |wanted| {
            let is_wanted =
                move |(_, letter): &(usize, &str)| mode.alphabet.is_same(letter, wanted);
            letters(guess).enumerate().filter(is_wanted).map(|(place, _)| place)
        };
        match self {
            Self::Absent(letter) => places(letter).next().is_none(),
            Self::At(letter, place) => places(letter).any(|other| other == place),
            Self::Present(letter, times) => places(letter).count() >= times,
            Self::NotAt(letter, place) => places(letter).all(|other| other != place),
        }
    }
}

impl Mode {
    /// The clues in the hint that this guess got, in the order of the variants of [`Clue`].
    pub(crate) fn clues(self, guess: &str, hint: Hint) -> Vec<Clue<'_>> {
        match self.kind.traits().uses_words {
            true => self.letter_clues(guess, hint.as_str()),
            false => digit_clues(guess, hint.as_str()),
        }
    }

    fn letter_clues<'a>(self, guess: &'a str, hint: &str) -> Vec<Clue<'a>> {
        let tiles: Vec<_> = letters(guess).zip(hint.chars()).collect();
        let (mut absent, mut at, mut present, mut not_at) = (vec![], vec![], vec![], vec![]);
        for (place, &(letter, mark)) in tiles.iter().enumerate() {
            match mark {
                'G' => at.push(Clue::At(letter, place)),
                _ => not_at.push(Clue::NotAt(letter, place)),
            }
            let is_same = |other: &&(&str, char)| self.alphabet.is_same(other.0, letter);
            if tiles[..place].iter().any(|earlier| is_same(&earlier)) {
                continue;
            }
            let [greens, yellows] = ['G', 'Y']
                .map(|mark| tiles.iter().filter(is_same).filter(|tile| tile.1 == mark).count());
            match (self.rule, greens + yellows) {
                // Without yellows, a `B` says nothing about the other places.
                (Rule::Plain, 0) => {}
                (_, 0) => absent.push(Clue::Absent(letter)),
                // Here one letter of the secret can earn several marks.
                (Rule::Anywhere, _) => present.push(Clue::Present(letter, greens.max(1))),
                (_, times) => present.push(Clue::Present(letter, times)),
            }
        }
        [absent, at, present, not_at].concat()
    }
}

/// An RWX hint does not say which digit it means, so only some hints are about single digits. `W` rules out
/// the digits of the guess, and a hint with three letters rules out all the others.
fn digit_clues<'a>(guess: &'a str, hint: &str) -> Vec<Clue<'a>> {
    let is_absent = |digit: &&str| match guess.contains(digit) {
        true => hint == "W",
        false => hint.len() == guess.len(),
    };
    let absent = letters("0123456789").filter(is_absent).map(Clue::Absent);
    let misplaced = letters(guess).enumerate().filter(|_| !hint.contains('R'));
    absent.chain(misplaced.map(|(place, digit)| Clue::NotAt(digit, place))).collect()
}

impl Game {
    fn clues(&self) -> impl Iterator<Item = Clue<'_>> {
        self.turns().flat_map(|(guess, hint)| self.mode().clues(guess, hint))
    }

    /// The letters or digits that a hint has shown not to be in the secret, in order.
    pub(crate) fn ruled_out(&self) -> Vec<&str> {
        let absent = |clue| if let Clue::Absent(letter) = clue { Some(letter) } else { None };
        let mut absent: Vec<_> = self.clues().filter_map(absent).collect();
        let order = self.mode().alphabet.language().and_then(|language| language.alphabet());
        absent.sort_by_key(|&letter| (order.and_then(|order| order.find(letter)), letter));
        absent.dedup();
        absent
    }

    /// How close the player came to the secret. This goes by the hints alone, so it can
    /// be told to a player who may not know the secret yet.
    pub(crate) fn closeness(&self) -> Closeness {
        if !self.mode().kind.traits().uses_words {
            let most = |marks: &[char]| {
                self.turns()
                    .map(|(_, hint)| hint.as_str().matches(marks).count())
                    .max()
                    .unwrap_or(0)
            };
            return Closeness { placed: most(&['R']), found: most(&['R', 'X']) };
        }
        let mut places = BTreeSet::new();
        let mut most_times = BTreeMap::new();
        for clue in self.clues() {
            match clue {
                Clue::At(_, place) => drop(places.insert(place)),
                Clue::Present(letter, times) => {
                    let most = most_times.entry(self.mode().alphabet.comparable(letter).next());
                    most.and_modify(|most| *most = times.max(*most)).or_insert(times);
                }
                Clue::Absent(_) | Clue::NotAt(..) => {}
            }
        }
        Closeness {
            placed: places.len(),
            found: most_times.values().sum::<usize>().max(places.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{GameOptions, Kind, Secret, WordList};

    fn played(secret: &str, rule: Rule, guesses: &str) -> Game {
        let secret = Secret::rwx(secret).or(Secret::durdle(secret)).unwrap();
        let mut game =
            Game::with_options(secret, GameOptions { rule, ..GameOptions::plain(Kind::Durdle) });
        assert!(guesses.split(' ').all(|guess| game.play(guess).is_ok()));
        game
    }

    #[test]
    fn every_clue_is_true_of_the_secret() {
        let words = WordList::built_in();
        let mut clues = 0;
        for secrets in [Secret::all_rwx(), words.of_length(5)] {
            for (secret, rule) in secrets.iter().step_by(11).zip(Rule::ALL.into_iter().cycle()) {
                for guess in secrets.iter().step_by(37) {
                    let game = played(secret.as_str(), rule, guess.as_str());
                    for clue in game.clues() {
                        assert!(clue.allows(secret.as_str(), game.mode()), "{game:?}: {clue:?}");
                        clues += 1;
                    }
                }
            }
        }
        assert!(clues > 50_000, "{clues}");
    }

    #[test]
    fn only_a_letter_that_is_nowhere_is_ruled_out() {
        assert_eq!(played("perky", Rule::Yellow, "parry quick").ruled_out().concat(), "aciqu");
        assert_eq!(played("perky", Rule::Plain, "parry quick").ruled_out().concat(), "");
        assert_eq!(played("123", Rule::Plain, "984 145").ruled_out().concat(), "489");
        assert_eq!(played("123", Rule::Plain, "231").ruled_out().concat(), "0456789");
    }

    #[test]
    fn closeness_adds_up_what_the_hints_have_shown() {
        for (secret, rule, guesses, placed, found) in [
            ("trick", Rule::Yellow, "touch brink", 5, 5),
            ("trick", Rule::Yellow, "crate", 1, 3),
            ("trick", Rule::Plain, "crate", 1, 1),
            ("allow", Rule::Anywhere, "lolly", 1, 2),
            ("123", Rule::Plain, "231 145", 1, 3),
        ] {
            assert_eq!(played(secret, rule, guesses).closeness(), Closeness { placed, found });
        }
    }
}
