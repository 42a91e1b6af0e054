//! The game that a host is showing on the projector, one guess at a time.

use serde::Serialize;

use super::board::RESULTS_ARE_NEWS;
use super::{Name, Room, Round, SeatId};
use crate::classroom::clock::Millis;
use crate::game::coach::Review;
use crate::game::protocol::Lessons;
use crate::rules::{Game, Meaning, Meanings, Secret, dictionary, is_english, letters};

/// What the host has asked to show: this seat's last game in that round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Showing {
    pub seat: SeatId,
    pub round: usize,
    /// How many of its guesses the class sees.
    pub step: usize,
    /// When the host last stepped through it.
    pub since: Millis,
}

/// That game, as a projector gets it.
#[derive(Debug, Serialize)]
pub(crate) struct ShownGame {
    /// The player's public name, or their team's. A private room has none.
    pub name: Option<Name>,
    pub round: usize,
    pub step: usize,
    /// After this time the projector no longer shows it, so that it is not still there in the next lesson.
    pub until: Millis,
    /// It is withheld if the host could still give the player time to finish the game. So is the review, which often
    /// names it.
    pub secret: Option<String>,
    pub meaning: Option<Meaning>,
    /// The room cannot wait for the coach, so these two are empty until `add_review`.
    pub verdict: String,
    pub guesses: Vec<ShownGuess>,
    #[serde(skip)]
    pub game: Game,
    /// The room's own words, if the round drew from them.
    #[serde(skip)]
    words: Vec<Secret>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ShownGuess {
    /// How many secrets were still possible before this guess. That is unknown for a secret that is in no word list.
    pub possible: Option<usize>,
    pub guess: String,
    pub hint: String,
    /// As in the rows of `REVIEW WHY`: `GOOD`, `TIP` or `WON`.
    pub kind: &'static str,
    pub sentences: Vec<String>,
}

impl Showing {
    pub fn until(self) -> Millis {
        self.since + RESULTS_ARE_NEWS
    }
}

impl Round {
    /// Whether the class may know this game's secret once the race is over. An unfinished game with a secret of its own
    /// could go on in a make-up.
    pub(super) fn may_reveal_secret_of(&self, game: &Game) -> bool {
        game.outcome().is_some() || !self.plan.shared.is_empty()
    }
}

impl Room {
    /// What the host is showing, with its game. There is none once its player has been removed, or has been given time
    /// to play on.
    pub(super) fn showing(&self) -> Option<(Showing, &Game)> {
        let showing = self.showing?;
        self.seats.get(showing.seat).filter(|seat| !seat.kicked)?;
        let round = self.round(showing.round).filter(|round| !round.is_open_to(showing.seat))?;
        Some((showing, &round.progress(showing.seat)?.game))
    }

    pub(super) fn shown_game(&self, meanings: Option<&Meanings>) -> Option<ShownGame> {
        let (showing, game) = self.showing()?;
        let round = self.round(showing.round)?;
        let secret = round.may_reveal_secret_of(game).then(|| game.secret());
        Some(ShownGame {
            name: (!self.private).then(|| self.side(showing.seat, round).name.clone()),
            round: showing.round,
            step: showing.step.min(game.guess_count()),
            until: showing.until(),
            secret: secret.map(|secret| secret.to_string()),
            meaning: secret.and_then(|secret| self.meaning(showing.round, secret, meanings)),
            verdict: String::new(),
            guesses: Vec::new(),
            game: game.clone(),
            words: self.words.list(round.settings.words.clone()).into(),
        })
    }
}

impl ShownGame {
    pub fn add_review(&mut self, review: &Review) {
        let Lessons { mut verdict, mut notes, .. } = Lessons::of(review);
        if self.secret.is_none() {
            verdict = "This game could still be finished, so it has no review yet.".into();
            notes.iter_mut().for_each(|note| note.sentences.clear());
        }
        let counts = match review.secret_is_listed {
            true => review.rows.iter().map(|row| row.secrets_before).collect(),
            false => self.counts_in_another_list(),
        };
        let guesses =
            self.game.turns().zip(notes).enumerate().map(|(index, ((guess, hint), note))| {
                ShownGuess {
                    possible: counts.get(index).copied(),
                    guess: guess.into(),
                    hint: hint.to_string(),
                    kind: note.kind,
                    sentences: note.sentences,
                }
            });
        (self.verdict, self.guesses) = (verdict, guesses.collect());
    }

    /// The coach knows only the server's words. For any other secret, the words that still fit are counted in the room's
    /// own list, or else in the dictionary. It is empty if neither has the secret.
    fn counts_in_another_list(&self) -> Vec<usize> {
        let (secret, mode) = (self.game.secret(), self.game.mode());
        let mut fitting = match self.words.contains(&secret) {
            true => self.words.iter().map(Secret::as_str).collect(),
            false if is_english(secret.as_str()) => dictionary().to_vec(),
            false => return Vec::new(),
        };
        fitting.retain(|word| letters(word).count() == usize::from(mode.length));
        let count_and_narrow = |(guess, hint)| {
            let before = fitting.len();
            fitting.retain(|word| mode.hint(guess, word) == hint);
            before
        };
        self.game.turns().map(count_and_narrow).collect()
    }
}
