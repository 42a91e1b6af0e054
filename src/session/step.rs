//! What happens next, once a session has looked at a request.

use crate::protocol::{Entry, Refusal, Reply};
use crate::rules::Game;

pub(crate) enum Step {
    /// The reply is ready. Nearly every request of a game played alone ends here.
    Reply(Reply),
    /// The reply needs another task or thread. Pass this to `Session::wait_for`.
    Wait(Work),
}

pub(crate) enum Work {
    /// The coach suggests the next guess in this game.
    Suggestion(Game),
    /// The coach reviews this game.
    Review(Game),
    /// The coach makes the server's next guess, in a reverse game that has come this far.
    ReverseGuess(Game),
    /// The lobby finds or makes a room, and the room lets the connection in.
    Entry(Box<Entry>),
    /// The room responds to the request that has just been sent to it.
    RoomResponse,
    /// As `RoomResponse`, and then the coach reviews the game that the room hands over.
    RoomReview,
}

/// A step, unless the request is refused.
pub(super) type Decision = Result<Step, Refusal>;
