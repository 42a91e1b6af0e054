//! Playing RWX to a plan: losing, winning on a given guess, and asking for another game.
//!
//! No guess here has a repeated digit or is made twice, since the sheet does not say what those earn.

use super::TRIES;
use super::record::Record;
use crate::game::text::counted;
use crate::rules::Secret;
use crate::test_tools::check::game::answer::Answer;
use crate::test_tools::check::game::terminal::{MAX_OPENING_QUESTIONS, NAME, Terminal};
use crate::test_tools::check::game::{Played, Stop};
use crate::test_tools::check::reading::Place;
use crate::test_tools::check::suspects::{blind_guess, misses_of_every_shape};
use crate::test_tools::check::{Failure, HomeworkSheet};

/// A game that has not been lost by now never will be.
const MAX_GUESSES: usize = 30;
/// No sheet ends a game after fewer wrong guesses than this, so a game that always does has a bug.
const FEWEST_GUESSES: usize = 5;
/// So many first guesses all get the same hint less than once in a million times.
const FIRST_GUESSES: usize = 15;
/// Luck or a bad secret can spoil any one game. A fault spoils them all.
const MAX_TRIES: usize = 20;
/// Between them these have every digit, so any secret gives one of them an `R` or an `X`.
const GUESSES_WITH_ZERO: [&str; 5] = ["012", "034", "056", "078", "091"];

pub(in crate::test_tools::check::game) struct RwxPlayer<'a> {
    pub(super) terminal: Terminal<'a>,
    /// The number of the guess that loses the game.
    pub(super) last_guess: usize,
    /// How the game refuses a guess that begins with 0, if it does. It is then sent no more of them.
    pub(super) refusal_of_zero: Option<Box<Failure>>,
    place: Option<Place>,
    /// The prompt at which the program first stops, and the one after a loss.
    first_prompt: String,
    question: Option<String>,
    /// These count on from game to game, so that no two games are played alike.
    blind_guesses: usize,
    shapes: usize,
    names: usize,
}

impl<'a> RwxPlayer<'a> {
    /// Finds out which line is the first guess, and which word is the hint.
    pub async fn meet(terminal: Terminal<'a>, tries: Option<usize>) -> Played<Self> {
        let mut player = Self {
            terminal,
            last_guess: tries.unwrap_or(*TRIES.end()),
            refusal_of_zero: None,
            place: None,
            first_prompt: String::new(),
            question: None,
            blind_guesses: 0,
            shapes: 0,
            names: 0,
        };
        player.first_prompt = player.terminal.start(&[]).await?.prompt();
        player.count_opening_questions().await?;
        let place = player.persist(async |player| {
            let mut game = player.new_game().await?;
            player.miss_to_the_end(&mut game).await?;
            // Luck can end one game this soon, but not all of them.
            if game.turns.len() < FEWEST_GUESSES && game.has_plainly_ended() {
                let got =
                    format!("its end after {}", counted(game.turns.len(), "guess", "guesses"));
                return Err(Stop::Wrong(
                    game.last().failure("a game that goes on after a wrong guess", got),
                ));
            }
            let game = player.lose(game).await?;
            let doubt = || game.last().failure("hints such as RX or W", "answers without them");
            game.likeliest_place().ok_or_else(|| Stop::Muddled(doubt()))
        });
        player.place = Some(place.await?);
        player.refusal_of_zero = player.try_leading_zeros().await?;
        Ok(player)
    }

    async fn try_leading_zeros(&mut self) -> Played<Option<Box<Failure>>> {
        let mut game = self.new_game().await?;
        for guess in GUESSES_WITH_ZERO {
            self.guess(&mut game, guess.into()).await?;
            if game.is_over || game.turns.iter().any(|turn| !turn.hint(self.place()).is_empty()) {
                return Ok(None);
            }
        }
        Ok(Some(game.last().failure("a hint for a guess that begins with 0", "none")))
    }

    fn can_guess(&self, game: &Record, guess: &str) -> bool {
        let is_refused = self.refusal_of_zero.is_some() && guess.starts_with('0');
        !is_refused && !game.has_tried(guess)
    }

    /// A line is a guess if its answer depends on it, and on the secret.
    async fn count_opening_questions(&mut self) -> Played<()> {
        let mut first_answer: Option<Answer> = None;
        for questions in 0..=MAX_OPENING_QUESTIONS {
            self.terminal.opening_questions = questions;
            let mut usual = None;
            for _ in 0..FIRST_GUESSES {
                let mut game = self.new_game().await?;
                if !game.is_over {
                    let guess = self.blind_miss(&game);
                    self.guess(&mut game, guess).await?;
                }
                first_answer.get_or_insert_with(|| game.last().clone());
                let words = game.last().hint_words(HomeworkSheet::Rwx);
                if !game.turns.is_empty()
                    && !game.last().has_crashed()
                    && *usual.get_or_insert_with(|| words.clone()) != words
                {
                    return Ok(());
                }
            }
        }
        let answer = first_answer.unwrap_or_default();
        Err(answer.lacks_hint("a hint such as RX or W", "no hint that changes with the guess"))
    }

    pub(super) fn place(&self) -> Place {
        self.place.unwrap_or(Place::FromEnd(0))
    }

    /// Plays something until it goes well. It is wrong only if it never does.
    pub(super) async fn persist<T>(
        &mut self,
        play: impl AsyncFn(&mut Self) -> Played<T>,
    ) -> Played<T> {
        let mut worst = None;
        for _ in 1..MAX_TRIES {
            let began = std::time::Instant::now();
            match play(self).await {
                // A program that hangs would take too long to hang many times.
                Err(Stop::Wrong(failure)) if began.elapsed() >= self.terminal.timeout => {
                    return Err(Stop::Wrong(failure));
                }
                Err(Stop::Wrong(failure)) => worst = Some(Stop::Wrong(failure)),
                Err(Stop::Muddled(_)) => {}
                other => return other,
            }
        }
        play(self).await.map_err(|stop| worst.unwrap_or(stop))
    }

    pub(super) async fn new_game(&mut self) -> Played<Record> {
        Ok(Record::new(self.terminal.start(&[]).await?, self.last_guess))
    }

    async fn guess(&mut self, game: &mut Record, guess: String) -> Played<()> {
        let answer = self.terminal.type_line(&guess).await?;
        game.add(guess, answer, self.place);
        Ok(())
    }

    fn blind_miss(&mut self, game: &Record) -> String {
        let knows_something = self.place.is_some() && !game.turns.is_empty();
        loop {
            self.blind_guesses += 1;
            let guess = blind_guess(self.blind_guesses).to_string();
            let could_win = knows_something && game.suspects.contains(&guess);
            if !could_win && self.can_guess(game, &guess) {
                return guess;
            }
        }
    }

    /// Once the secret is known, the misses go through every shape that a guess can have.
    fn miss(&mut self, game: &Record, is_in_a_hurry: bool) -> String {
        let planned = match game.suspects.only() {
            Some(secret) => {
                let shapes = misses_of_every_shape(secret, true);
                self.shapes += 1;
                shapes.get(self.shapes % shapes.len()).cloned()
            }
            None if is_in_a_hurry && !game.turns.is_empty() => {
                Some(game.suspects.telling_miss().to_string())
            }
            None => None,
        };
        planned.filter(|guess| self.can_guess(game, guess)).unwrap_or_else(|| self.blind_miss(game))
    }

    /// Misses until the game is over, or has clearly gone on for too long.
    async fn miss_to_the_end(&mut self, game: &mut Record) -> Played<()> {
        while !game.is_over && game.turns.len() < MAX_GUESSES {
            let guess = self.miss(game, false);
            self.guess(game, guess).await?;
        }
        Ok(())
    }

    pub(super) async fn lose(&mut self, mut game: Record) -> Played<Record> {
        self.miss_to_the_end(&mut game).await?;
        // An end that shows no secret may be a lucky win.
        let is_early = game.turns.len() < self.last_guess;
        if is_early
            && (game.turns.len() < 2 || game.last().has_crashed() || game.new_triples().is_empty())
        {
            return Err(early_end(&game));
        }
        if game.is_over && game.last().exit.is_none() {
            self.question = Some(game.last().prompt());
        }
        Ok(game)
    }

    pub(super) async fn lose_new_game(&mut self) -> Played<Record> {
        let game = self.new_game().await?;
        self.lose(game).await
    }

    /// A lost game whose secret is known and valid.
    pub(super) async fn lose_fairly(&mut self) -> Played<(Record, Secret)> {
        let game = self.lose_new_game().await?;
        match game.secret(self.place()).and_then(|secret| Secret::rwx(&secret).ok()) {
            Some(secret) => Ok((game, secret)),
            None => Err(no_secret_fits(&game)),
        }
    }

    /// Misses until `count` guesses have been made.
    pub(super) async fn miss_until(&mut self, game: &mut Record, count: usize) -> Played<()> {
        while game.turns.len() < count {
            if game.is_over {
                return Err(early_end(game));
            }
            let guess = self.miss(game, true);
            self.guess(game, guess).await?;
        }
        if game.is_over { Err(early_end(game)) } else { Ok(()) }
    }

    pub(super) async fn win_on(&mut self, mut game: Record, turn: usize) -> Played<Record> {
        self.miss_until(&mut game, turn - 1).await?;
        let secret = game.suspects.only().ok_or_else(|| no_secret_fits(&game))?;
        self.guess(&mut game, secret.to_string()).await?;
        if game.looks_won(self.place()) { Ok(game) } else { Err(no_secret_fits(&game)) }
    }

    /// Gets from the end of a game to the question whether to play again. A table of high scores
    /// may want a name first, and one that it does not have yet.
    pub(super) async fn reach_question(&mut self, game: &Record) -> Played<()> {
        let mut answer = game.last().clone();
        for has_given_a_name in [false, true] {
            if let Some(failure) = answer.early_exit("the question whether to play again") {
                return Err(Stop::Wrong(failure));
            }
            let is_worded_so =
                ["again", "another"].iter().any(|word| answer.question().contains(word));
            if is_worded_so || answer.asks_yes_or_no() || self.question == Some(answer.prompt()) {
                return Ok(());
            }
            if !has_given_a_name {
                self.names += 1;
                let letter = |number: usize| char::from(b'a' + (number % 26) as u8);
                let name = format!("A{}{}", letter(self.names / 26), letter(self.names));
                answer = self.terminal.type_line(&name).await?;
            }
        }
        let failure = |got| answer.failure("the question whether to play again", got);
        match self.question.is_some()
            && game.turns.first().is_some_and(|turn| turn.answer.prompt() == answer.prompt())
        {
            true => Err(Stop::Wrong(failure("the prompt for a guess"))),
            false => Err(Stop::Muddled(failure("another prompt"))),
        }
    }

    /// Says yes after a game, and returns the next one.
    pub(super) async fn play_again(&mut self, game: &Record, yes: &str) -> Played<Record> {
        self.reach_question(game).await?;
        let mut opening = self.terminal.type_line(yes).await?;
        let guess_prompt = game.turns.first().map(|turn| turn.answer.prompt());
        if opening.prompt() == self.first_prompt && Some(opening.prompt()) != guess_prompt {
            for _ in 0..self.terminal.opening_questions {
                opening = self.terminal.type_line(NAME).await?;
            }
        }
        match opening.early_exit(&format!("a new game after {yes}")) {
            Some(failure) => Err(Stop::Wrong(failure)),
            None => Ok(Record::new(opening, self.last_guess)),
        }
    }
}

fn early_end(game: &Record) -> Stop {
    let expected = format!("a hint for guess {}, and another prompt", game.turns.len());
    match game.last().crash(&expected) {
        Some(failure) => Stop::Wrong(failure),
        None => Stop::Muddled(game.last().failure(expected, "what looks like the end of the game")),
    }
}

pub(super) fn no_secret_fits(game: &Record) -> Stop {
    let doubt = game.last().failure(
        "hints that fit one secret of three different digits",
        "hints that no secret would give",
    );
    Stop::Muddled(doubt.remedy("rwx check hints, which judges get_hint by itself"))
}
