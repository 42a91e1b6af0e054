//! What a player can ask.

use std::sync::Arc;

use crate::classroom::room::refusals::{NO_ROUND, NO_WORDS, PAUSED};
use crate::classroom::room::{
    Batch, Event, Fact, OpenGame, Response, Round, SeatId, SeatState, SharedMove,
};
use crate::game::protocol::{Prompt, Refusal};
use crate::rules::{Game, PlayError, Word};

const NO_GAME_YET: Refusal =
    Refusal::new("NO_ROUND", "You have not played a game here yet. Wait for a round.");
pub(super) const GAME_MAY_GO_ON: Refusal =
    Refusal::new("NOT_YET", "You may get time to finish this game, so it has no review yet.");
pub(crate) const TOO_MANY_MOVES: Refusal =
    Refusal::new("LIMIT", "You have used up this round's guesses. Wait for the next round.");

impl Batch<'_> {
    /// Plays a guess, or with `None` gives up.
    pub(super) fn make_move(
        &mut self,
        seat: SeatId,
        guess: Option<Word>,
    ) -> Result<Response, Refusal> {
        let open = match self.state(seat) {
            SeatState::Playing(open) => open,
            SeatState::Done if self.room.running_round().is_some_and(|it| it.is_set_by(seat)) => {
                return Err(Refusal::new(
                    "NOT_PLAYER",
                    "You set this secret, so you sit this round out.",
                ));
            }
            SeatState::Between { .. } | SeatState::Done => return Err(PlayError::GameOver.into()),
            SeatState::NoRound => return Err(self.no_round(seat)),
        };
        self.check_is_not_paused(open.round)?;
        self.check_moves_left(seat, open.round)?;
        if let Some(guess) = &guess {
            self.check_turn(seat, open.round)?;
            let is_listed = || self.is_listed(guess, open);
            open.mode.admit(guess, self.game(seat, open.round), is_listed)?;
        } else {
            self.check_team_gives_up(seat, open.round)?;
        }
        if self.game(seat, open.round).is_none() {
            self.deal(seat, open.round)?;
        }
        let round = open.round;
        self.record(match guess {
            Some(guess) if open.in_teams => {
                Fact::GuessedForTeam { seat, round, guess, at: self.now }
            }
            Some(guess) => Fact::Guessed { seat, round, guess },
            None => Fact::GaveUp { seat, round },
        });

        let game = self.game(seat, open.round).ok_or(NO_GAME_YET)?;
        let game = game.clone();
        self.tell_of_move(seat, round, &game);
        if game.outcome().is_none() {
            return Ok(Response::Hint(game));
        }
        let state = if open.games_left == 1 { SeatState::Done } else { self.state(seat) };
        let secret = self.known_secret(seat, open.round);
        let mut next = state.into();
        if open.games_left == 1 {
            next = self.mark(seat, open.round).unwrap_or(next);
            self.finish_round(seat, open.round);
        }
        let meaning = self.meaning(round, secret);
        Ok(Response::GameOver { game: Box::new(game), secret, meaning, state, next })
    }

    /// Tells a player's teammates of the move that has led to this game, and likewise a friend who set the secret.
    fn tell_of_move(&mut self, seat: SeatId, round: usize, game: &Game) {
        let setter = self.room.rounds[round - 1].plan.setter;
        let told = Vec::from_iter(self.teammates(seat, round).chain(setter));
        if told.is_empty() {
            return;
        }
        let secret = self.known_secret(seat, round);
        let for_teammates = SharedMove {
            round,
            name: Some(self.room.seats[seat].name.clone()),
            is_from_teammate: true,
            game: Arc::new(game.clone()),
            secret,
            meaning: self.meaning(round, secret),
            state: self.state(seat),
        };
        for to in told {
            let mut shared = Box::new(for_teammates.clone());
            if Some(to) == setter {
                shared.name = self.name_as_seen_by(to, seat);
                (shared.is_from_teammate, shared.state) = (false, SeatState::Done);
            }
            self.tell(to, Event::Move(shared));
        }
    }

    /// Whether this guess is one of the words that the round draws from, or a secret that the host chose.
    fn is_listed(&self, guess: &str, OpenGame { round, mode, .. }: OpenGame) -> bool {
        let round = &self.room.rounds[round - 1];
        mode.is_among(guess, &round.plan.shared)
            || match self.room.words.list(round.settings.words.clone()) {
                [] => self.randomness.has_word(guess, mode),
                own_words => mode.is_among(guess, own_words),
            }
    }

    /// The prompt that gives the seat's mark, if the round is graded. In a skill round the mark is not known
    /// yet, so the prompt points to `MYROUNDS`.
    fn mark(&self, seat: SeatId, number: usize) -> Option<Prompt> {
        let round = self.room.round(number).filter(|round| round.settings.is_graded)?;
        Some(Prompt::Mark((!round.is_by_skill()).then(|| round.share(seat))))
    }

    /// A seat has played its last game of a round.
    fn finish_round(&mut self, seat: SeatId, number: usize) {
        let round = &self.room.rounds[number - 1];
        let name = self.room.side(seat, round).name.clone();
        let games = round.plan.games;
        let mut tally = round.tally(seat);
        // In a round ranked by skill, a win enters the tally only with its cost.
        self.room.uncosted_in(seat, number).for_each(|game| tally.count_result(game, 0));
        self.tell_news(&Event::Done { name, wins: tally.wins, guesses: tally.guesses, games });
        match self.room.open_round(seat) {
            None => self.announce_own_end(seat, number),
            Some(next) if next != number => self.announce_round(seat),
            Some(_) => {}
        }
        self.end_round_if_group_is_done();
    }

    /// Tells a seat of the round that it has moved to. `EVENT ROUND` always has a game to play, so a seat
    /// that was between two games gets the next.
    pub(in crate::classroom::room) fn announce_round(&mut self, seat: SeatId) {
        if self.presence.player(seat).is_none() {
            return;
        }
        self.presence.moved.remove(&seat);
        self.attend(&[seat]);
        if matches!(self.state(seat), SeatState::Between { .. }) {
            // With no word to deal there is no game to announce, and `AGAIN Y` will say why.
            let _ = self.deal(seat, self.room.latest_round(seat));
        }
        if let Some(game) = self.state(seat).open_game() {
            self.tell(seat, Event::Round(game));
        }
    }

    pub(super) fn again(
        &mut self,
        seat: SeatId,
        answer: Option<bool>,
    ) -> Result<Response, Refusal> {
        match (self.state(seat), answer) {
            (SeatState::Playing(_), _) => Err(PlayError::InGame.into()),
            (_, None) => Err(PlayError::BadAnswer.into()),
            (_, Some(false)) => {
                Ok(Response::ok_saying("AGAIN", "You keep your seat. QUIT closes the connection."))
            }
            (SeatState::Done, _) => Err(Refusal::new(
                "NO_ROUND",
                "You have played all your games. Wait for the next round.",
            )),
            (SeatState::NoRound, _) => Err(self.no_round(seat)),
            (SeatState::Between { .. }, _) => {
                self.check_is_not_paused(self.room.latest_round(seat))?;
                self.deal(seat, self.room.latest_round(seat))?;
                self.state(seat).open_game().map(Response::NextGame).ok_or(NO_ROUND)
            }
        }
    }

    pub(super) fn game_to_review(&mut self, seat: SeatId) -> Result<Response, Refusal> {
        if self.state(seat).open_game().is_some() {
            return Err(PlayError::InGame.into());
        }
        let round = self.room.round(self.room.latest_round(seat));
        if self.shares_a_secret() && !round.is_some_and(Round::is_assignment) {
            return Err(Refusal::new(
                "NOT_YET",
                "Others still play on this secret. Type REVIEW after the round.",
            ));
        }
        let game = self.latest_game(seat).ok_or(NO_GAME_YET)?;
        // A review shows how few secrets still fit, and the best guess among them. So it is refused for an
        // unfinished game whose secret the player may not know yet.
        match self.known_secret(seat, self.room.latest_round(seat)) {
            None if game.outcome().is_none() => Err(GAME_MAY_GO_ON),
            _ => Ok(Response::History(Some(game))),
        }
    }

    /// The seat's game in the latest round that was open to it. If it made no move there, that is
    /// a game with no guesses, whose secret does not matter.
    pub(super) fn latest_game(&mut self, seat: SeatId) -> Option<Game> {
        let round = self.room.latest_round(seat);
        let state = self.room.round(round)?;
        if !self.room.was_ever_open_to(seat, state) || state.is_set_by(seat) {
            return None;
        }
        self.game(seat, round).cloned().or_else(|| self.next_game(seat, round))
    }

    fn game(&self, seat: SeatId, round: usize) -> Option<&Game> {
        Some(&self.room.round(round)?.progress(seat)?.game)
    }

    pub(super) fn deal(&mut self, seat: SeatId, round: usize) -> Result<(), Refusal> {
        let secret = self.next_game(seat, round).ok_or(NO_WORDS)?.secret();
        let is_first = self.game(seat, round).is_none();
        self.record(Fact::Dealt { seat, round, secret });
        // When one member asks for a team's next game, it begins for all of them.
        for teammate in Vec::from_iter(self.teammates(seat, round).filter(|_| !is_first)) {
            self.announce_round(teammate);
        }
        Ok(())
    }

    fn next_game(&mut self, seat: SeatId, number: usize) -> Option<Game> {
        let round = self.room.round(number)?;
        let (played, options) = match round.progress(seat) {
            Some(progress) => (progress.number, round.plan.options),
            None => (0, self.room.first_mode(seat, number).into()),
        };
        let secret = match round.plan.shared.get(played) {
            Some(&secret) => secret,
            None if round.settings.words.is_empty() => {
                self.randomness.own_secret(options, played)?
            }
            None => self.room.words.draw(
                seat,
                round.settings.words.clone(),
                options.length,
                self.randomness.number(),
            )?,
        };
        Some(round.new_game(secret))
    }

    fn no_round(&self, seat: SeatId) -> Refusal {
        if self.room.rounds_waiting(seat) > 0 {
            Refusal::new("NO_ROUND", "You are in no round. Type MYROUNDS, and then OPEN <round>")
        } else {
            NO_ROUND
        }
    }

    fn check_is_not_paused(&self, round: usize) -> Result<(), Refusal> {
        match self.round(round)?.is_paused() {
            true if self.presence.absences.is_founder_away() => Err(Refusal::new(
                "PAUSED",
                "The round is paused, and the founder is away. Type UNPAUSE.",
            )),
            true => Err(PAUSED),
            false => Ok(()),
        }
    }

    fn shares_a_secret(&self) -> bool {
        self.room.running_round().is_some_and(|round| !round.plan.shared.is_empty())
    }

    fn check_moves_left(&self, seat: SeatId, round: usize) -> Result<(), Refusal> {
        self.check_space_for(self.room.seats[seat].is_guest())?;
        let allowed = self.allowed(self.limits.moves);
        match self.room.round(round).and_then(|round| round.progress(seat)) {
            Some(progress) if progress.moves >= allowed => Err(TOO_MANY_MOVES),
            _ => Ok(()),
        }
    }
}
