//! Why a request did not get through to a room, or was refused there.

use crate::classroom::room::RoomError;
use crate::classroom::store::StorageFault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LobbyError {
    NoSuchRoom,
    NoSuchKey,
    BadPassword,
    /// As `BadPassword`, where rwx has made the password, and a group needs none.
    BadMadePassword,
    TooManyRooms,
    /// The address has opened too many rooms in the last minute.
    TooFast,
    Storage(StorageFault),
    Room(RoomError),
}

impl LobbyError {
    /// Whether this is what someone gets who is guessing at codes, keys, passwords or tickets. A wrong
    /// ticket gets the refusal that a plain `JOIN` would.
    pub fn is_wrong_guess(self, had_ticket: bool) -> bool {
        match self {
            Self::NoSuchRoom
            | Self::NoSuchKey
            | Self::BadPassword
            | Self::BadMadePassword
            | Self::Room(RoomError::DeadKey) => true,
            Self::Room(RoomError::Locked | RoomError::NameTaken) => had_ticket,
            _ => false,
        }
    }
}

impl From<StorageFault> for LobbyError {
    fn from(fault: StorageFault) -> Self {
        Self::Storage(fault)
    }
}
