//! What happens next, once a session has looked at a request.

use super::rooms::RoomWork;
use crate::game::protocol::{Refusal, Reply};
use crate::rules::Game;

pub(crate) enum Step {
    /// The reply is ready. Nearly every request of a game played alone ends here.
    Reply(Reply),
    /// The reply needs another task or thread. Pass this to `Session::wait_for`.
    Wait(Work),
}

pub(crate) enum Work {
    /// The coach suggests the next guess in this game.
    Suggestion(Box<Game>),
    /// The coach reviews this game.
    Review {
        game: Box<Game>,
        is_full: bool,
    },
    /// The coach makes the server's next guess, in a reverse game that has come this far.
    ReverseGuess(Box<Game>),
    Room(RoomWork),
}

/// A step, unless the request is refused.
pub(super) type Decision = Result<Step, Refusal>;
