//! What a player can ask.

use crate::coach::Cost;
use crate::room::{Batch, Event, Fact, Response, Room, RoomError, SeatId, SeatState};
use crate::rules::{Game, PlayError, Word};

impl Batch<'_> {
    pub(super) fn game_to_review(&self, seat: SeatId) -> Result<Response, RoomError> {
        match (self.state(seat), self.latest_game(seat)) {
            (SeatState::Playing(_), _) => Err(PlayError::InGame.into()),
            _ if self.shares_a_secret() => Err(RoomError::SecretStillInPlay),
            (_, None) => Err(RoomError::NoGameYet),
            (_, game) => Ok(Response::History(game)),
        }
    }

    /// Plays a guess, or with `None` gives up.
    pub(super) fn make_move(
        &mut self,
        seat: SeatId,
        guess: Option<Word>,
        costed: Option<(usize, Cost)>,
    ) -> Result<Response, RoomError> {
        // The next round began while the coach was thinking.
        if costed.is_some_and(|(round, _)| round != self.room.rounds.len()) {
            return Err(RoomError::NoRound);
        }
        let open = match self.state(seat) {
            SeatState::Playing(open) => open,
            SeatState::Between { .. } => return Err(PlayError::GameOver.into()),
            SeatState::Done => return Err(PlayError::GameOver.into()),
            SeatState::NoRound => return Err(RoomError::NoRound),
        };
        // Tried on a copy first, since it may yet be refused or sent back for its cost.
        let mut game = self.latest_game(seat).ok_or(RoomError::NoGameYet)?;
        let (turn, fact) = match guess {
            Some(guess) => (game.play(&guess).map(Some), Fact::Guessed { seat, guess }),
            None => (game.give_up().map(|()| None), Fact::GaveUp { seat }),
        };
        let turn = turn.map_err(|_| PlayError::BadGuess(open.mode))?;
        if !self.has_a_move_left(seat) {
            return Err(RoomError::TooManyMoves);
        }
        if let (Some(hint), None) = (turn, game.outcome()) {
            self.record(fact);
            return Ok(Response::Hint(hint));
        }

        if costed.is_none() && self.room.plan().is_some_and(|plan| plan.skill) {
            return Ok(Response::NeedsCost { round: open.round, game });
        }
        self.record(fact);
        if let Some((_, cost)) = costed {
            self.record(Fact::Costed { seat, cost });
        }
        let games_left = open.games_left - 1;
        if games_left == 0 {
            self.tell_hosts(&Event::Done(self.room.seats[seat].name.clone()));
        }
        let secret = (!self.shares_a_secret()).then(|| game.secret());
        Ok(Response::GameOver { game, secret, state: self.state(seat) })
    }

    pub(super) fn again(
        &mut self,
        seat: SeatId,
        answer: Option<bool>,
    ) -> Result<Response, RoomError> {
        match (self.state(seat), answer) {
            (SeatState::Playing(_), _) => Err(PlayError::InGame.into()),
            (_, None) => Err(PlayError::BadAnswer.into()),
            (_, Some(false)) => Ok(Response::StaysSeated),
            (SeatState::Between { .. }, _) => {
                self.deal(seat).map(Response::NextGame).ok_or(RoomError::NoWords)
            }
            (SeatState::Done, _) => Err(RoomError::NoGameLeft),
            (SeatState::NoRound, _) => Err(RoomError::NoRound),
        }
    }

    pub(super) fn latest_game(&self, seat: SeatId) -> Option<Game> {
        self.room.seats[seat].play.as_ref().map(|play| play.game.clone())
    }

    fn shares_a_secret(&self) -> bool {
        self.room.plan().is_some_and(|plan| !plan.shared.is_empty())
    }

    fn has_a_move_left(&self, seat: SeatId) -> bool {
        let moves = self.room.seats[seat].moves;
        moves < Room::RESERVED_MOVES
            || moves < self.limits.moves_per_seat
                && self.room.pooled_moves < self.limits.pooled_moves
    }
}
