//! The codes and words for a refusal that is about a room.

use crate::classroom::room::RoomError;
use crate::game::protocol::{Prompt, Refusal};

#[derive(Debug, PartialEq)]
pub(crate) enum RoomRefusal {
    /// The room itself has refused.
    Room(RoomError),
    BadName,
    /// Which of the words after `WORDS ADD`, counting from 1.
    BadWord {
        number: usize,
        is_ascii: bool,
    },
    InRoom,
    HostCannotJoin,
    NoAdviceInRoom,
    NoSuchRoom,
    BadPassword,
    BadMadePassword,
    TooManyRooms,
    TooFast,
    StorageFull,
    StorageInUse,
    StorageFailed,
    GroupsFillFile,
    GroupsFillMemory,
}

impl From<RoomRefusal> for Refusal {
    fn from(refusal: RoomRefusal) -> Self {
        Self::Room(refusal)
    }
}

impl RoomRefusal {
    pub(in crate::game::protocol) fn explain(&self, next: Prompt) -> (&'static str, String) {
        let (code, text): (_, &str) = match self {
            Self::Room(error) => return error.explain(next),
            Self::BadName => {
                ("BAD_NAME", "A name is one word of up to 20 letters or digits, like Ann_2")
            }
            Self::BadWord { number, is_ascii } => {
                let letters = if *is_ascii { "letters from a to z" } else { "letters" };
                ("BAD_ARGS", &format!("Word {number} is not 3 to 32 {letters}. None was added."))
            }
            Self::NoAdviceInRoom => {
                ("IN_ROOM", "A room allows no SUGGEST or HINT. Type REVIEW after a game.")
            }
            Self::HostCannotJoin => {
                ("IN_ROOM", "You host this room. To host and play: LEAVE, then GROUP <name>")
            }
            Self::InRoom => ("IN_ROOM", "That is not for use in a room. Type LEAVE first."),
            Self::NoSuchRoom => ("NO_ROOM", "No room has that code. Check it, and try again."),
            Self::BadPassword => {
                ("BAD_PASSWORD", "Type this server's password at the end of the line.")
            }
            Self::BadMadePassword => {
                ("BAD_PASSWORD", "Add the password that rwx prints at start-up, or use GROUP.")
            }
            Self::GroupsFillFile => {
                ("LIMIT", "Groups have filled their share of the data file. DELETE an old one.")
            }
            Self::GroupsFillMemory => {
                ("LIMIT", "The server has too many groups in use. Try again in a minute.")
            }
            Self::TooManyRooms => {
                ("LIMIT", "The server has too many rooms in use. Try again later.")
            }
            Self::TooFast => {
                ("LIMIT", "Your address is opening rooms too fast. Try again in a minute.")
            }
            Self::StorageFull => {
                ("STORAGE", "That did not count: the disk or data file is full. Try later.")
            }
            Self::StorageInUse => {
                ("STORAGE", "Another rwx server has the data file. Stop it, or use --data")
            }
            Self::StorageFailed => {
                ("STORAGE", "That did not count: the data file failed. The log says why.")
            }
        };
        (code, text.into())
    }
}

impl RoomError {
    fn explain(self, next: Prompt) -> (&'static str, String) {
        let (code, text) = match self {
            Self::Play(error) => return error.explain(next),
            Self::DeadKey => {
                ("BAD_TOKEN", "That token opens no seat. Check it, or ask for a new one.")
            }
            Self::NameTaken => {
                ("NAME_TAKEN", "Someone has that name. If it is you, type RESUME <token>")
            }
            Self::NameTakenSinceKick => {
                ("NAME_TAKEN", "Someone else has that name now. RENAME them first.")
            }
            Self::IdTaken => {
                ("NAME_TAKEN", "Another seat has that student's id. KICK that one first.")
            }
            Self::NotKicked => {
                ("BAD_ARGS", "No kicked seat has that name. SEATS KICKED lists them.")
            }
            Self::Locked => {
                ("LOCKED", "This room is locked. Type RESUME <token>, or ask for UNLOCK.")
            }
            Self::Full => ("ROOM_FULL", "This room has no seat left. Ask the host to PRUNE it."),
            Self::NotInRoom => {
                ("NO_ROOM", "You are not in a room. Type JOIN <code> <name>, HOST or GROUP.")
            }
            Self::NotHost => ("NOT_HOST", "Only the host can do that. HELP lists what you can do."),
            Self::NotThisRoom => {
                ("BAD_ARGS", "That is not this room's code, so nothing was deleted.")
            }
            Self::NotPlayer => {
                ("NOT_PLAYER", "A host does not play. To host and play, LEAVE and use GROUP.")
            }
            Self::UnfairInGroup => {
                ("BAD_ARGS", "A group's founder plays too, so that would not be fair.")
            }
            Self::OwnSeat => ("BAD_ARGS", "That is your own seat. To go, type LEAVE."),
            Self::NoRound => {
                ("NO_ROUND", "No round is running: it has ended, or has yet to START.")
            }
            Self::OtherLetters => {
                ("BAD_ARGS", "That has letters other than a to z. Type LETTERS ANY first.")
            }
            Self::NoRoundChosen => {
                ("NO_ROUND", "You are in no round. Type MYROUNDS, and then OPEN <round>")
            }
            Self::RoundNotOpen => {
                ("NO_ROUND", "That round is not open to you. MYROUNDS says which are.")
            }
            Self::RoundIsOver => {
                ("NO_ROUND", "That race has ended. EXTEND with a name opens it to one seat.")
            }
            Self::Paused => ("PAUSED", "The round is paused. Wait until the host types UNPAUSE."),
            Self::NotForGroups => {
                ("BAD_ARGS", "A group has no assignments or grades. HOST opens a class.")
            }
            Self::NoSharedSecret => ("BAD_ARGS", "In this round each seat has its own secrets."),
            Self::DueBeforeOpening => {
                ("BAD_ARGS", "The deadline has to be after the opening. CHANGE moves both.")
            }
            Self::LessThanClass => {
                ("BAD_ARGS", "That is less time than the class has. For more, use EXTEND.")
            }
            Self::ExtraForNobody => {
                ("BAD_ARGS", "A time with + is for one student. Add their name after it.")
            }
            Self::NotAnAssignment => {
                ("BAD_ARGS", "That round is a race. CHANGE can only give it a new PAR.")
            }
            Self::SkillHasNoPar => ("BAD_ARGS", "A SKILL round is marked by cost, and has no par."),
            Self::NotAWordGame => ("BAD_ARGS", "That round is RWX, which has no words."),
            Self::TooManyReopenings => {
                ("LIMIT", "This room has reopened assignments too often. HOST a new one.")
            }
            Self::TooManyAssignments => {
                ("LIMIT", "A room has up to 50 assignments that have not ended.")
            }
            Self::TooManyChoices => ("LIMIT", "This seat has changed rounds too often."),
            Self::NoGameLeft => {
                ("NO_ROUND", "You have played all your games. Wait for the next round.")
            }
            Self::NoGameYet => {
                ("NO_ROUND", "You have not played a game here yet. Wait for a round.")
            }
            Self::InRound => ("IN_ROUND", "A round is running. Type END first."),
            Self::SecretStillInPlay => {
                ("NOT_YET", "Others still play on this secret. Type REVIEW after the round.")
            }
            Self::GameMayGoOn => {
                ("NOT_YET", "You may get time to finish this game, so it has no review yet.")
            }
            Self::WordsInUse => {
                ("IN_ROUND", "A Durdle race is running. Wait for its end, or type END.")
            }
            Self::NoSuchName => ("BAD_ARGS", "Nobody here has that name. WHO lists them."),
            Self::NoSuchRound => ("BAD_ARGS", "There is no such round. Rounds count from 1."),
            Self::NoDeadline => {
                ("BAD_ARGS", "This round has no time limit. It runs until you type END.")
            }
            Self::BadDeadline => {
                ("BAD_ARGS", "That time has passed, or is over 365 days away. Check its zone.")
            }
            Self::SecretsWereShared => {
                ("BAD_ARGS", "That round's secrets are shared. Only OWN rounds allow this.")
            }
            Self::RoundIsVoid => ("BAD_ARGS", "That round is void. Type UNVOID first."),
            Self::NoWords => ("BAD_ARGS", "The word list has no word of this round's length."),
            Self::TooMuchData => {
                ("LIMIT", "This room has filled its share of the server. Open a new one.")
            }
            Self::TooMuchFromGuests => {
                ("LIMIT", "Guests have filled their part of this room. Ask for PRUNE ALL.")
            }
            Self::TooManyMoves => {
                ("LIMIT", "You have used up this round's guesses. Wait for the next round.")
            }
            Self::TooManyRounds => {
                ("LIMIT", "This room has had all its rounds. LEAVE, and HOST a new one.")
            }
            Self::TooManyEdits => {
                ("LIMIT", "This room has been changed too often. LEAVE, and HOST a new one.")
            }
            Self::TooManyExtensions => {
                ("LIMIT", "This room has too many extensions. DUE with NONE takes one back.")
            }
            Self::TooManyWords => {
                ("LIMIT", "A room has up to 5000 words, so none of those was added.")
            }
            Self::TooMuchTime => {
                ("LIMIT", "A round can have at most 365 days left. Add less time.")
            }
        };
        (code, text.into())
    }
}
