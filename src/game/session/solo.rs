//! A game played alone.
//!
//! The game belongs to one connection's task, so these are plain functions on `&mut Game`. The rules say
//! what a guess earns. This file says which commands fit the moment, and which reply each gets.

use super::dealer::Dealer;
use super::{Decision, SessionContext, Step, Work};
use crate::game::protocol::{Bye, GameCommand, GameResult, Prompt, Refusal, Reply};
use crate::rules::{Game, Outcome, PlayError};

pub(super) const NO_ADVICE: Refusal =
    Refusal::new("NO_ADVICE", "This server gives no tips. Type REVIEW after the game.");

pub(super) fn handle(
    game: &mut Game,
    command: GameCommand,
    dealer: &mut Dealer,
    context: &SessionContext,
) -> Decision {
    use GameCommand::{Again, GiveUp, Guess, Hint, History, Review, Suggest};
    let is_over = game.outcome().is_some();
    let reply = match command {
        // These come first, so that the arms below need not ask whether the game is over.
        Guess(_) | GiveUp | Suggest | Hint(_) if is_over => return Err(PlayError::GameOver.into()),
        Again(_) | Review(_) if !is_over => return Err(PlayError::InGame.into()),

        Guess(guess) => {
            let mode = game.mode();
            mode.admit(&guess, Some(game), || context.config.words.has(&guess, mode))?;
            let hint = game.play(&guess).map_err(|_| PlayError::BadGuess(mode))?;
            match game.outcome() {
                Some(_) => result(game, context),
                None => Reply::Hint(hint),
            }
        }
        GiveUp => {
            game.give_up().map_err(|_| PlayError::GameOver)?;
            result(game, context)
        }
        History => Reply::History(Box::new(game.clone())),
        Again(Some(true)) => {
            *game = dealer.deal(context, game.mode().into(), None)?;
            Reply::NextGame(game.mode())
        }
        Again(Some(false)) => Reply::Bye(Bye::Quit),
        Again(None) => return Err(PlayError::BadAnswer.into()),
        Hint(_) => {
            return Err(Refusal::new(
                "BAD_HINT",
                "For a tip, type SUGGEST. To give the hints, type PLAY REVERSE",
            ));
        }

        // The coach can think for a while, which would hold up every task on this thread. So it has
        // threads of its own, and the connection waits for its answer.
        Suggest if !context.config.advice => return Err(NO_ADVICE),
        Suggest => return Ok(Step::Wait(Work::Suggestion(Box::new(game.clone())))),
        Review(form) => {
            return Ok(Step::Wait(Work::Review(Box::new(game.clone()), form)));
        }
    };
    Ok(Step::Reply(reply))
}

pub(super) fn prompt(game: &Game) -> Prompt {
    if game.outcome().is_some() { Prompt::Again } else { Prompt::Guess(game.mode()) }
}

fn result(game: &Game, context: &SessionContext) -> Reply {
    log_result(game);
    let meaning = context.config.words.meanings().get(&game.secret()).cloned();
    Reply::GameOver(GameResult::of(game, Some(game.secret())), meaning, Prompt::Again)
}

/// The secret stays out of the log, because someone else may still be playing on it.
pub(crate) fn log_result(game: &Game) {
    tracing::info!(
        game = %game.mode().kind,
        won = game.outcome() == Some(Outcome::Won),
        guesses = game.guess_count(),
        points = %game.points(),
        "game over"
    );
}
