//! The codes and words for a room's refusals.

use std::fmt;

use super::{Prompt, Refusal};
use crate::room::{Denial, Limit, StorageFault};

impl Denial {
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::NoSuchRoom | Self::NotInRoom => "NO_ROOM",
            Self::BadToken => "BAD_TOKEN",
            Self::BadPassword => "BAD_PASSWORD",
            Self::NameTaken => "NAME_TAKEN",
            Self::Locked => "LOCKED",
            Self::Full => "ROOM_FULL",
            Self::NotHost => "NOT_HOST",
            Self::NotPlayer => "NOT_PLAYER",
            Self::NoRound | Self::NoGameLeft | Self::NoGameYet => "NO_ROUND",
            Self::InRound => "IN_ROUND",
            Self::BadGuess(_) => "BAD_GUESS",
            Self::InGame(_) => "IN_GAME",
            Self::GameOver { .. } => "GAME_OVER",
            Self::BadAnswer => "BAD_ANSWER",
            Self::SecretStillInPlay => "NOT_YET",
            Self::NoSuchName | Self::NoSuchRound | Self::NoDeadline | Self::NoWords => "BAD_ARGS",
            Self::Limit(_) => "LIMIT",
            Self::Storage(_) => "STORAGE",
        }
    }
}

impl Prompt {
    /// What comes after a game in a room.
    pub fn with_games_left(count: usize) -> Self {
        if count == 0 { Self::NextRound } else { Self::GamesLeft(count) }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match *self {
            Self::BadGuess(mode) => return Refusal::BadGuess(mode).fmt(f),
            Self::InGame(mode) => return Refusal::InGame(Prompt::Guess(mode)).fmt(f),
            Self::GameOver { games_left } => {
                return Refusal::GameOver(Prompt::with_games_left(games_left)).fmt(f);
            }
            Self::BadAnswer => return Refusal::BadAnswer.fmt(f),
            Self::NoSuchRoom => "No room has that code. Check it, and type JOIN <code> <name>",
            Self::BadToken => "That token opens no seat. Check it, or ask your host for a new one.",
            Self::BadPassword => "Hosting needs this server's password. Type HOST <password>",
            Self::NameTaken => "Someone has that name. Choose another; if it was you, type RESUME <token>",
            Self::Locked => "This room is locked. Type RESUME <token>, or ask the host to UNLOCK it.",
            Self::Full => "This room has no seat left. Ask the host to open another.",
            Self::NotInRoom => "You are not in a room. Type JOIN <code> <name>, or HOST to open one.",
            Self::NotHost => "Only the host can do that. HELP lists what you can do.",
            Self::NotPlayer => "The host does not play. To play, JOIN from a second connection.",
            Self::NoRound => "No round is running: it has ended, or the host has yet to START one.",
            Self::NoGameLeft => "You have played all your games. Wait for the next round.",
            Self::NoGameYet => "You have not played a game here yet. Wait for a round.",
            Self::InRound => "A round is running. Type END first.",
            Self::SecretStillInPlay => "Others still play on this secret. Type REVIEW after the round.",
            Self::NoSuchName => "Nobody here has that name. WHO lists them.",
            Self::NoSuchRound => "There is no such round. Rounds count from 1; BOARD alone gives totals.",
            Self::NoDeadline => "This round has no time limit. It runs until you type END.",
            Self::NoWords => "The word list has no word of that length. The host can START with another.",
            Self::Limit(Limit::Moves) => "Your seat has used up its guesses in this room. Tell the host.",
            Self::Limit(Limit::Rounds) => "This room has had all its rounds. LEAVE, and HOST a new one.",
            Self::Limit(Limit::Edits) => "This room has been changed too often. LEAVE, and HOST a new one.",
            Self::Limit(Limit::Time) => "A round can have at most 365 days left. Add less time.",
            Self::Limit(Limit::OpenRooms) => "The server has too many rooms in use. Try again later.",
            Self::Limit(Limit::NewRooms) => "Your address is opening rooms too fast. Try again in a minute.",
            Self::Storage(StorageFault::Full) => {
                "That did not count: the server's disk or data file is full. Try again when it has space."
            }
            Self::Storage(StorageFault::InUse) => {
                "Another rwx server has the data file. Stop that one, or restart this one with --data <file>"
            }
            Self::Storage(StorageFault::Other) => {
                "That did not count: the server cannot use its data file, and its log says why. Try again later."
            }
        })
    }
}
