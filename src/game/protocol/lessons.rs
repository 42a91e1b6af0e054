//! A review in plain sentences. `REVIEW WHY`, `PRETTY` and the play page all show these same ones.

use std::fmt::{self, Display, Formatter};

use super::ReplyLine;
use super::layout::{Field, list};
use crate::game::coach::{Flaw, Judgement, Review, Row};
use crate::game::text::{counted, nth};
use crate::rules::{Clue, Outcome};

#[derive(Debug)]
pub(crate) struct Lessons {
    /// One sentence about the whole game.
    pub verdict: String,
    /// The number of the guess that there is most to learn from, counting from 1.
    pub main: Option<usize>,
    /// One for each guess.
    pub notes: Vec<Note>,
}

#[derive(Debug)]
pub(crate) struct Note {
    /// `GOOD`, `TIP` for a weak guess, or `WON`.
    pub kind: &'static str,
    /// At least one. The first makes sense without the others.
    pub sentences: Vec<String>,
}

impl Lessons {
    pub fn of(review: &Review) -> Self {
        let judgements = &review.judgements;
        let turns = (1..).zip(review.game.turns()).zip(&review.rows).zip(judgements);
        let notes = turns.map(|(((number, (guess, _)), row), judgement)| {
            let turn = Turn { review, number, guess, row };
            match judgement {
                Judgement::Won => Note { kind: "WON", sentences: vec![turn.win()] },
                Judgement::Good => Note { kind: "GOOD", sentences: turn.praise() },
                Judgement::Weak(flaw) => Note { kind: "TIP", sentences: turn.tip(flaw) },
            }
        });
        let weak = judgements.iter().filter(|it| matches!(it, Judgement::Weak(_))).count();
        let main = review.most_instructive();
        Self { verdict: verdict(review, weak), main, notes: notes.collect() }
    }
}

impl Note {
    /// What stands above this note when it is the main one.
    pub fn heading(&self) -> &'static str {
        if self.kind == "TIP" { "One thing to learn:" } else { "Your best guess:" }
    }

    /// The note in one line.
    pub fn in_brief(&self) -> String {
        let label = if self.kind == "GOOD" { "Good. " } else { "" };
        format!("{label}{}", self.sentences[0])
    }
}

/// The reply to `REVIEW WHY`, which has a row for each sentence.
impl Display for Lessons {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut rows =
            vec![ReplyLine::new(format!("VERDICT {}", Field(self.main))).saying(&self.verdict)];
        for (number, Note { kind, sentences }) in (1..).zip(&self.notes) {
            rows.extend(
                sentences.iter().map(|it| ReplyLine::new(format!("{kind} {number}")).saying(it)),
            );
        }
        list(f, "WHY", &rows)
    }
}

fn verdict(review: &Review, weak: usize) -> String {
    let all = review.rows.len();
    let good = all - weak;
    match (review.game.outcome() == Some(Outcome::Won), all, good) {
        (_, 0, _) => "You made no guess.".into(),
        (true, 1, _) => "You won with your very first guess!".into(),
        (true, ..) if weak == 0 => {
            format!("You won in {all} guesses, and they were all good ones.")
        }
        (true, _, 1) => format!("You won in {all} guesses, with something to learn on the way."),
        (true, ..) => format!("You won in {all} guesses, and {good} of them were good ones."),
        (false, _, 0) => "Not this time, but there is something to learn here.".into(),
        (false, 1, _) => "Not this time, although your guess was a good one.".into(),
        (false, ..) if weak == 0 => {
            "Not this time, although all your guesses were good ones.".into()
        }
        (false, _, 1) => format!("Not this time, but 1 of your {all} guesses was a good one."),
        (false, ..) => format!("Not this time, but {good} of your {all} guesses were good ones."),
    }
}

/// One guess of a reviewed game.
struct Turn<'a> {
    review: &'a Review,
    number: usize,
    guess: &'a str,
    row: &'a Row,
}

impl Turn<'_> {
    fn is_durdle(&self) -> bool {
        self.review.game.mode().kind.traits().uses_words
    }

    /// `the 8`, or `the letter e`.
    fn named(&self, symbol: &str) -> String {
        if self.is_durdle() { format!("the letter {symbol}") } else { format!("the {symbol}") }
    }

    /// `3 possible secrets`, or `3 possible words`.
    fn possible(&self, count: usize) -> String {
        match self.is_durdle() {
            true => counted(count, "possible word", "possible words"),
            false => counted(count, "possible secret", "possible secrets"),
        }
    }

    fn win(&self) -> String {
        match self.row.secrets_before {
            _ if !self.review.secret_is_listed => "You found it!".into(),
            1 => "Your hints left just one answer, and you worked it out!".into(),
            count => format!("You picked the right one of {}!", self.possible(count)),
        }
    }

    fn praise(&self) -> Vec<String> {
        let &Row { secrets_before, secrets_left, usually_left, .. } = self.row;
        if self.review.is_last_try(self.number) && self.number > 1 {
            return vec!["It fitted all your hints, so it was worth a try.".into()];
        } else if !self.review.secret_is_listed || secrets_left == secrets_before {
            return vec!["It was worth a try.".into()];
        }
        let mut sentences =
            vec![format!("It cut {} down to {secrets_left}.", self.possible(secrets_before))];
        if self.row.best.as_deref() == Some(self.guess) {
            sentences.push("I know no better guess.".into());
        }
        if (2 * secrets_left) < usually_left as usize {
            sentences
                .push(format!("You were lucky too: it usually leaves {}.", usually_left.round()));
        }
        sentences
    }

    fn tip(&self, flaw: &Flaw) -> Vec<String> {
        self.reason(flaw).into_iter().chain(self.better_guess(flaw)).collect()
    }

    fn reason(&self, flaw: &Flaw) -> Option<String> {
        Some(match *flaw {
            Flaw::Repeat { earlier } => {
                format!("You had already tried that, as your {} guess.", nth(earlier))
            }
            Flaw::Ignores { earlier, clue } => {
                let shown = match self.review.clue(earlier, clue)? {
                    Clue::Absent(it) => format!("already ruled out {}", self.named(it)),
                    Clue::At(it, place) => {
                        format!("shown that {} comes {}", self.named(it), nth(place + 1))
                    }
                    Clue::Present(it, 1) => format!("shown that the word has {}", self.named(it)),
                    Clue::Present(it, times) => {
                        format!("shown that {} comes {times} times", self.named(it))
                    }
                    Clue::NotAt(it, place) => {
                        format!("shown that {} is not {}", self.named(it), nth(place + 1))
                    }
                };
                format!("Your {} hint had {shown}.", nth(earlier))
            }
            Flaw::Doubles(it) if self.is_durdle() => {
                format!("It repeats the letter {it}, so it tries out fewer letters.")
            }
            Flaw::Doubles(it) => {
                format!("It repeats the {it}, but the secret's digits are all different.")
            }
            Flaw::DoesNotFit { earlier, .. } if self.is_durdle() => {
                format!("Your {} hint had shown that it could not be the word.", nth(earlier))
            }
            Flaw::DoesNotFit { earlier, hint } => {
                let (other, got) = self.review.game.turn(earlier - 1)?;
                let counts =
                    |marks: &[char]| [got, hint].map(|it| it.as_str().matches(marks).count());
                let (place, [due, kept]) = match counts(&['R', 'X']) {
                    [due, kept] if due == kept => (" in place", counts(&['R'])),
                    digits => ("", digits),
                };
                let due = counted(due, "digit", "digits");
                // "You kept 0" would read as the digit 0.
                let kept = if kept == 0 { "none".into() } else { kept.to_string() };
                format!(
                    "Your {} hint said to keep {due} of {other}{place}. You kept {kept}.",
                    nth(earlier)
                )
            }
            Flaw::TellsLess => "Another guess would usually have told you more.".into(),
        })
    }

    /// If the flaw is that the guess could not win, this names one that could. Naming the best guess there might
    /// seem to contradict the reason, since the best guess may itself use a letter that is ruled out.
    fn better_guess(&self, flaw: &Flaw) -> Option<String> {
        let fitting = self.row.fitting.filter(|_| self.review.cannot_win(flaw));
        let better = fitting.or(self.row.best).filter(|_| self.review.secret_is_listed)?;
        let (left, usually) = (self.row.best_usually_left?.round(), self.row.usually_left.round());
        Some(if self.row.secrets_before == 1 && self.is_durdle() {
            format!("By then, {better} was the only word of mine that fitted.")
        } else if self.row.secrets_before == 1 {
            format!("By then, only {better} fitted your hints.")
        } else if self.review.is_last_try(self.number) {
            format!("On the last try, pick one that fits every hint, like {better}.")
        } else if fitting.is_some() && self.number > 1 {
            format!("A guess like {better} would have fitted all your hints.")
        } else if Some(better) != self.row.best || !self.row.best_leaves_fewer() {
            format!("I would have tried {better}.")
        } else if left == 1.0 {
            format!("After {better}, you would usually have known the answer.")
        } else {
            format!(
                "I prefer {better}: it usually leaves {}, not {usually}.",
                self.possible(left as usize)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

    use super::*;
    use crate::game::coach::Coach;
    use crate::game::protocol::layout::WIDTH;
    use crate::rules::{Game, GameOptions, Kind, Rule, Secret, WordList};

    /// Games by a player who follows the hints two times in three.
    fn careless_games(secrets: &[Secret], options: GameOptions, count: usize) -> Vec<Game> {
        let rng = &mut ChaCha8Rng::seed_from_u64(9);
        let play = |_| {
            let mut game = Game::with_options(*secrets.choose(rng).unwrap(), options);
            let mut fitting = secrets.to_vec();
            while game.outcome().is_none() {
                let from = if rng.random_ratio(2, 3) { &fitting[..] } else { secrets };
                let guess = *from.choose(rng).unwrap();
                let hint = game.play(guess.as_str()).unwrap();
                fitting.retain(|other| game.mode().hint(guess.as_str(), other.as_str()) == hint);
            }
            game
        };
        (0..count).map(play).collect()
    }

    #[tokio::test]
    async fn a_review_never_criticises_the_win_and_never_contradicts_itself() {
        let words = WordList::of(WordList::built_in().of_length(3).into()).unwrap();
        let coach = Coach::start(words.clone()).unwrap();
        let plain = GameOptions::plain(Kind::Durdle);
        let with_tries = GameOptions { tries: NonZero::new(6), rule: Rule::Yellow, ..plain };
        let games = [
            careless_games(Secret::all_rwx(), plain, 120),
            careless_games(Secret::all_rwx(), with_tries, 40),
            careless_games(words.words(), with_tries, 20),
        ];
        let mut tips = 0;
        for game in games.concat() {
            let review = coach.review(game.clone()).await;
            let lessons = Lessons::of(&review);
            let text = lessons.to_string();
            assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
            let kinds: Vec<_> = lessons.notes.iter().map(|note| note.kind).collect();
            let is_won = game.outcome() == Some(Outcome::Won);
            assert_eq!(kinds.last() == Some(&"WON"), is_won, "{text}");
            let has_tip = kinds.contains(&"TIP");
            assert_eq!(kinds[lessons.main.unwrap() - 1] == "TIP", has_tip, "{text}");
            assert_eq!(lessons.verdict.contains("all "), !has_tip && kinds.len() > 1, "{text}");

            for ((note, row), (guess, _)) in
                lessons.notes.iter().zip(&review.rows).zip(game.turns())
            {
                let said = note.sentences.join(" ");
                assert!(note.kind != "TIP" || row.best.as_deref() != Some(guess), "{text}");
                if let Some((_, rest)) = said.split_once("ruled out the ") {
                    let symbol = &rest.trim_start_matches("letter ")[..1];
                    assert!(
                        guess.contains(symbol) && !game.secret().as_str().contains(symbol),
                        "{text}"
                    );
                    let advice = note.sentences[1]
                        .split([' ', '.'])
                        .find(|word| row.fitting.as_deref() == Some(word));
                    assert!(!advice.unwrap().contains(symbol), "{text}");
                    tips += 1;
                }
            }
        }
        assert!(tips > 30, "{tips}");
    }
}
