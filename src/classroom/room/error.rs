//! Why a room refuses a request. A refused request changes nothing.

use crate::rules::PlayError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RoomError {
    /// The rules of the game refuse it, just as they would for someone playing alone.
    Play(PlayError),

    /// The key has been replaced, or its seat was kicked.
    DeadKey,
    NameTaken,
    NameTakenSinceKick,
    IdTaken,
    NotKicked,
    Locked,
    Full,
    NotInRoom,
    NotHost,
    NotThisRoom,
    NotPlayer,
    /// It would give a group's founder, who plays too, an edge over the others.
    UnfairInGroup,
    OwnSeat,

    NoRound,
    /// The seat is in no round, but could choose one.
    NoRoundChosen,
    RoundNotOpen,
    RoundIsOver,
    Paused,
    NotForGroups,
    NoSharedSecret,
    InRound,
    WordsInUse,
    NoGameLeft,
    NoGameYet,
    SecretStillInPlay,
    /// The game is unfinished, and more time would let its player go on with it.
    GameMayGoOn,
    NoSuchName,
    NoSuchRound,
    NoDeadline,
    SecretsWereShared,
    RoundIsVoid,
    /// It has passed, or is too far off.
    BadDeadline,
    DueBeforeOpening,
    /// A span of time for one seat would end before the class's deadline.
    LessThanClass,
    /// Only a single seat can have more time than the class.
    ExtraForNobody,
    NotAnAssignment,
    SkillHasNoPar,
    /// The round's game has no words.
    NotAWordGame,
    /// The word list has no word of the round's length.
    NoWords,
    /// A word has letters other than a to z, and the room does not allow that.
    OtherLetters,

    /// The room has filled its share of the data file or of memory.
    TooMuchData,
    /// The guests have used their part of that share.
    TooMuchFromGuests,
    TooManyMoves,
    TooManyRounds,
    TooManyAssignments,
    TooManyChoices,
    TooManyEdits,
    TooManyWords,
    TooManyExtensions,
    TooManyReopenings,
    TooMuchTime,
}

impl From<PlayError> for RoomError {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}
