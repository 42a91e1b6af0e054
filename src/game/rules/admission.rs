//! Whether a guess may be played, under the house rules `REAL` and `HARD` and in the game's script.
//!
//! These checks are made once, when the player guesses. A stored game is replayed without them, so a later
//! release can change its dictionary and still open every game.

use super::words::is_english;
use super::{Clue, Game, Hint, Mode, PlayError, Word};

/// What hard mode asks of a guess: this letter in this place, or else this many times anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Requirement {
    pub letter: Word,
    /// Counting from 1.
    pub place: Option<usize>,
    pub times: usize,
}

impl Mode {
    /// Checks the next guess of a `game`, which is `None` if its secret has yet to be dealt. `is_listed` says
    /// whether the word list in use has this guess.
    pub(crate) fn admit(
        self,
        guess: &str,
        game: Option<&Game>,
        is_listed: impl FnOnce() -> bool,
    ) -> Result<(), PlayError> {
        if !self.accepts(guess) {
            return Err(PlayError::BadGuess(self));
        }
        if let Some(language) = self.alphabet.language().filter(|language| !language.writes(guess))
        {
            return Err(PlayError::OtherScript(language));
        }
        if let Some((last, hint)) = game.filter(|_| self.hard).and_then(Game::last_turn) {
            let required = self.required_after(last, hint);
            let broken = required.into_iter().filter(|clue| !clue.allows(guess, self));
            if let Some(requirement) = broken.filter_map(requirement).next() {
                return Err(PlayError::MustUse(requirement));
            }
        }
        // This check comes last. If another refusal could follow it, a student could tell from the two
        // refusals, without spending a guess, which unusual words are on the teacher's list.
        let is_secret = |game: &Game| self.alphabet.is_same(guess, game.secret().as_str());
        if self.real && !(is_english(guess) || game.is_some_and(is_secret) || is_listed()) {
            return Err(PlayError::NotAWord);
        }
        Ok(())
    }

    /// The clues that hard mode makes the next guess follow. The latest hint is enough, because its guess
    /// had to follow all the earlier ones, and so got the same greens and yellows again.
    pub(crate) fn required_after(self, guess: &str, hint: Hint) -> Vec<Clue<'_>> {
        let mut clues = self.clues(guess, hint);
        clues.retain(|&clue| self.hard && requirement(clue).is_some());
        clues
    }
}

fn requirement(clue: Clue) -> Option<Requirement> {
    let (letter, place, times) = match clue {
        Clue::At(letter, place) => (letter, Some(place + 1), 1),
        Clue::Present(letter, times) => (letter, None, times),
        Clue::Absent(_) | Clue::NotAt(..) => return None,
    };
    Some(Requirement { letter: Word::from(letter).ok()?, place, times })
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

    use crate::rules::{
        Alphabet, Game, GameOptions, Kind, Language, Rejected, Rule, Secret, Turn, WordList,
    };

    fn game(secret: &str, change: impl FnOnce(&mut GameOptions)) -> Game {
        let mut options = GameOptions { rule: Rule::Yellow, ..GameOptions::plain(Kind::Durdle) };
        change(&mut options);
        Game::with_options(Secret::word(secret, Alphabet::Any).unwrap(), options)
    }

    #[test]
    fn hard_mode_asks_for_greens_and_yellows_and_nothing_else() {
        let mut cynic = game("cynic", |options| options.hard = true);
        assert_eq!(cynic.guess("cecum"), Ok(Turn::Hint("GBYBB".into())));
        assert_eq!(cynic.guess("candy"), Err(Rejected::MustUse));
        assert_eq!(cynic.guess("occur"), Err(Rejected::MustUse));
        assert!(cynic.guess("cecum").is_ok());
        assert_eq!(cynic.guess_count(), 2);

        let mut perky =
            game("perky", |options| (options.hard, options.rule) = (true, Rule::Anywhere));
        assert_eq!(perky.guess("parry"), Ok(Turn::Hint("GBGYG".into())));
        assert!(perky.guess("porky").is_ok());
    }

    /// Hard mode as its rule is worded, with every earlier hint looked at.
    fn uses_every_hint(game: &Game, guess: &str) -> bool {
        game.history().all(|(earlier, hint)| {
            let tiles = || earlier.chars().zip(hint.chars());
            let marked = |letter, marks: &str| {
                tiles().filter(|&(other, mark)| other == letter && marks.contains(mark)).count()
            };
            tiles().zip(guess.chars()).all(|((letter, mark), now)| {
                let times = match game.mode().rule {
                    Rule::Anywhere => marked(letter, "GY").min(1),
                    _ => marked(letter, "GY"),
                };
                (mark != 'G' || letter == now) && guess.matches(letter).count() >= times
            })
        })
    }

    #[test]
    fn the_latest_hint_asks_for_all_that_the_earlier_ones_did() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let mut word =
            || (0..5).map(|_| ['a', 'b', 'c', 'd'].choose(rng).unwrap()).collect::<String>();
        let mut longest = 0;
        for rule in Rule::ALL.into_iter().cycle().take(90) {
            let mut game = game(&word(), |options| (options.hard, options.rule) = (true, rule));
            for guess in std::iter::repeat_with(&mut word).take(200) {
                let expected = game.outcome().is_none() && uses_every_hint(&game, &guess);
                assert_eq!(game.guess(&guess).is_ok(), expected, "{guess} in {game:?}");
            }
            longest = longest.max(game.guess_count());
        }
        assert!(longest > 5);
    }

    #[test]
    fn a_real_word_is_english_or_listed_or_the_secret() {
        let list = WordList::parse("zorgs").0.unwrap();
        let mut game = game("xyzzy", |options| options.real = true);
        for refused in ["aaaaa", "zorgs", "egypt", "bitch"] {
            assert_eq!(game.guess(refused), Err(Rejected::NotAWord), "{refused}");
        }
        for english in ["books", "asked", "going", "fibre", "tyres", "adieu"] {
            assert!(game.guess(english).is_ok(), "{english}");
        }
        assert!(game.guess_with_words("zorgs", &list).is_ok() && game.guess("xyzzy").is_ok());
        assert_eq!(game.guess_count(), 8);
    }

    #[test]
    fn a_guess_that_breaks_hard_mode_is_refused_alike_whether_or_not_it_is_listed() {
        let list = WordList::parse("zorgs").0.unwrap();
        let mut game = game("trick", |options| (options.real, options.hard) = (true, true));
        game.guess("touch").unwrap();
        for guess in ["zorgs", "zorgz"] {
            assert_eq!(game.guess_with_words(guess, &list), Err(Rejected::MustUse));
        }
    }

    #[test]
    fn a_guess_from_the_wrong_keyboard_layout_is_free() {
        let russian = Alphabet::Of(Language::named("ru").unwrap());
        let mut game = game("молоко", |options| options.alphabet = russian);
        // The second has a Latin o among its Cyrillic letters.
        for guess in ["vjkjrj", "мoлоко"] {
            assert_eq!(game.guess(guess), Err(Rejected::Invalid));
        }
        assert!(game.guess("їжакиі").is_ok());
        assert_eq!(game.guess_count(), 1);
    }
}
