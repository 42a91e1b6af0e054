//! What a player can ask.

use super::*;
use crate::{coach::Cost, rules::Game};

impl Batch<'_> {
    pub(super) fn as_player(&mut self, seat: SeatId, request: PlayerRequest) -> Verdict {
        match request {
            PlayerRequest::Move(the_move, costed) => self.make_move(seat, the_move, costed),
            PlayerRequest::Again(answer) => self.again(seat, answer).map(Answer::Report),
            PlayerRequest::History => Ok(Answer::History(self.latest_game(seat))),
            PlayerRequest::Review => match self.state(seat) {
                SeatState::Playing(game) => Err(Denial::InGame(game.mode)),
                _ if self.shares_a_secret() => Err(Denial::SecretStillInPlay),
                _ => self.latest_game(seat).map(Answer::Review).ok_or(Denial::NoGameYet),
            },
        }
    }

    fn make_move(
        &mut self,
        seat: SeatId,
        the_move: Move,
        costed: Option<(usize, Cost)>,
    ) -> Verdict {
        // The next round began while the coach was thinking.
        if costed.is_some_and(|(round, _)| round != self.room.rounds.len()) {
            return Err(Denial::NoRound);
        }
        let open = match self.state(seat) {
            SeatState::Playing(open) => open,
            SeatState::Between { games_left } => return Err(Denial::GameOver { games_left }),
            SeatState::Done => return Err(Denial::GameOver { games_left: 0 }),
            SeatState::NoRound => return Err(Denial::NoRound),
        };
        // Tried on a copy first, since it may yet be refused or sent back for its cost.
        let mut game = self.latest_game(seat).ok_or(Denial::NoGameYet)?;
        let (turn, fact) = match the_move {
            Move::Guess(guess) => (game.play(&guess).map(Some), Fact::Guessed { seat, guess }),
            Move::GiveUp => (game.give_up().map(|()| None), Fact::GaveUp { seat }),
        };
        let turn = turn.map_err(|_| Denial::BadGuess(open.mode))?;
        if !self.has_a_move_left(seat) {
            return Err(Denial::Limit(Limit::Moves));
        }
        if let (Some(hint), None) = (turn, game.outcome()) {
            self.record(fact);
            return Ok(Answer::Hint(hint));
        }

        if costed.is_none() && self.room.plan().is_some_and(|plan| plan.skill) {
            return Ok(Answer::NeedsCost { round: open.round, game });
        }
        self.record(fact);
        if let Some((_, cost)) = costed {
            self.record(Fact::Costed { seat, cost });
        }
        let games_left = open.games_left - 1;
        if games_left == 0 {
            self.tell_hosts(&Event::Done(self.room.seats[seat].name.clone()));
        }
        Ok(Answer::Finished { game, secret_is_withheld: self.shares_a_secret(), games_left })
    }

    fn again(&mut self, seat: SeatId, answer: Option<bool>) -> Result<Report, Denial> {
        match (self.state(seat), answer) {
            (SeatState::Playing(game), _) => Err(Denial::InGame(game.mode)),
            (_, None) => Err(Denial::BadAnswer),
            (_, Some(false)) => Ok(Report::Done(Deed::Again)),
            (SeatState::Between { .. }, _) => {
                self.deal(seat).map(Report::NextGame).ok_or(Denial::NoWords)
            }
            (SeatState::Done, _) => Err(Denial::NoGameLeft),
            (SeatState::NoRound, _) => Err(Denial::NoRound),
        }
    }

    fn latest_game(&self, seat: SeatId) -> Option<Box<Game>> {
        self.room.seats[seat].play.as_ref().map(|play| Box::new(play.game.clone()))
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
