//! Everything that can happen in a room and must be remembered.

use std::sync::Arc;

use super::{KeyHash, Name, OwnTime, Rewording, Setting, Showing};
use crate::classroom::clock::Millis;
use crate::game::coach::Cost;
use crate::rules::{Alphabet, GameOptions, Meaning, Secret, Word};

/// A seat's position in the order of arrival.
pub(crate) type SeatId = usize;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumCount))]
pub(crate) enum Fact {
    /// A class's first fact, and any replacement of the key.
    HostKey(KeyHash),
    Seated {
        name: Name,
        token: KeyHash,
        student: Option<Box<Student>>,
    },
    /// The room is a group, and its first seat is the founder's.
    Founded,
    Token {
        seat: SeatId,
        token: KeyHash,
    },
    Renamed {
        seat: SeatId,
        name: Name,
    },
    Kicked {
        seat: SeatId,
    },
    /// A kicked seat is back, with a new token.
    Unkicked {
        seat: SeatId,
        token: KeyHash,
    },
    /// The seat's entry in the class list is new, or has been corrected.
    Enrolled {
        seat: SeatId,
        student: Box<Student>,
    },
    /// The seat is gone for good, with any results.
    Pruned {
        seat: SeatId,
    },
    /// The seat is now in this team, and in no other.
    Teamed {
        seat: SeatId,
        team: Name,
    },
    TeamsCleared,
    Locked(bool),
    /// `true` gives each new guest a name of the room's choosing.
    FriendlyNames(bool),
    /// `true` hides each player's name and results from the other players and from the projector.
    Private(bool),
    /// Words that are not in the room's own list yet.
    WordsAdded(Box<[Secret]>),
    /// A word of the room's present list has this meaning, or none if its text is empty.
    Defined(Meaning),
    WordsCleared,
    /// The alphabet for words that are added, and rounds that are started, from now on.
    Letters(Alphabet),

    /// Rounds count from 1.
    Started {
        round: usize,
        plan: Box<Plan>,
    },
    /// A round that stays open beside others. It is not open until `Opened` says so.
    Assigned {
        round: usize,
        plan: Box<Plan>,
        opens_at: Millis,
    },
    /// The host has changed one of a round's settings. If that opens or closes it, a later fact says so.
    Changed {
        round: usize,
        setting: Setting,
    },
    Reworded {
        round: usize,
        rewording: Box<Rewording>,
    },
    /// An assignment is open to the class, for the first time or again.
    Opened {
        round: usize,
    },
    /// An assignment that had opened is waiting for its opening time again.
    Postponed {
        round: usize,
    },
    Extended {
        round: usize,
        deadline: Millis,
    },
    Ended {
        round: usize,
        /// When a race ended. Assignments, and races from before data format 4, have no such time.
        at: Option<Millis>,
    },
    /// The round's clock stops, or goes on.
    Paused {
        round: usize,
        is_paused: bool,
        at: Millis,
    },
    /// One seat may play a round until its own deadline, whether or not the round runs for the others.
    GivenTime {
        seat: SeatId,
        round: usize,
        time: Box<OwnTime>,
        /// Whether the seat goes to that round now, as if its player had chosen it.
        moves_seat: bool,
    },
    /// The seat has no deadline of its own, and is treated as if it never had one.
    DueTakenBack {
        seat: SeatId,
        round: usize,
    },
    /// The seat's own deadline has passed.
    Lapsed {
        seat: SeatId,
        round: usize,
    },
    /// A seat's own deadline had passed, and now lies ahead again. Either it has moved with the class's
    /// deadline, or the clock has been put back.
    Revived {
        seat: SeatId,
        round: usize,
    },
    Excused {
        seat: SeatId,
        round: usize,
        is_excused: bool,
    },
    /// The room's own title.
    Titled(Arc<str>),
    /// The game that the projector shows from now on, if any.
    Shown(Option<Showing>),
    /// When a seat came in, if an assignment was open by then.
    Arrived {
        seat: SeatId,
        at: Millis,
    },
    /// These seats are connected during a race, for the first time.
    Attended {
        round: usize,
        seats: Box<[SeatId]>,
    },
    /// A player goes to one of the rounds that are open to them.
    Chose {
        seat: SeatId,
        round: usize,
    },
    /// A seat gets its next game of a round.
    Dealt {
        seat: SeatId,
        round: usize,
        secret: Secret,
    },
    Guessed {
        seat: SeatId,
        round: usize,
        guess: Word,
    },
    /// A guess in a team round. The time decides when this seat may guess again.
    GuessedForTeam {
        seat: SeatId,
        round: usize,
        guess: Word,
        at: Millis,
    },
    GaveUp {
        seat: SeatId,
        round: usize,
    },
    /// The coach's cost for the first game in `Room::uncosted`, in a round ranked by skill.
    Costed {
        seat: SeatId,
        round: usize,
        cost: Cost,
    },
}

/// Who gets `EVENT CHANGED` for a change. The hosts always do.
#[derive(Clone, Copy)]
pub(super) enum Concern {
    Hosts,
    Seat(SeatId),
    Everyone,
}

/// What the room has to know about any kind of fact, besides how to apply it.
pub(super) struct Nature<'a> {
    pub concern: Concern,
    /// True if a host could repeat the fact without end. Such facts count towards the limit on edits.
    /// `Defined` is an exception, since one word list can bring 5,000 of them. Only the room's share of space limits those.
    pub is_edit: bool,
    pub play: Option<Play<'a>>,
}

/// One step of a seat's games in a round. Code that follows the games, such as the export, matches on
/// `step`. So it need not list all other facts, and still cannot overlook a new kind of move.
#[derive(Clone, Copy)]
pub(crate) struct Play<'a> {
    pub seat: SeatId,
    pub round: usize,
    pub step: PlayStep<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum PlayStep<'a> {
    Chose,
    Dealt(&'a Secret),
    Guessed(&'a str),
    GaveUp,
    Costed,
}

impl Fact {
    /// Every kind of fact is named here, so a new one does not compile until somebody has decided about it.
    pub(super) fn nature(&self) -> Nature<'_> {
        use Concern::{Everyone, Hosts, Seat};
        let event = |concern| Nature { concern, is_edit: false, play: None };
        let edit = |concern| Nature { is_edit: true, ..event(concern) };
        let play = |concern, seat, round, step| Nature {
            play: Some(Play { seat, round, step }),
            ..event(concern)
        };
        match *self {
            Self::Seated { .. }
            | Self::Founded
            | Self::Kicked { .. }
            | Self::Pruned { .. }
            | Self::WordsAdded(_)
            | Self::Defined(_)
            | Self::Attended { .. }
            | Self::Arrived { .. } => event(Hosts),
            Self::Lapsed { seat, .. } | Self::Revived { seat, .. } | Self::Teamed { seat, .. } => {
                event(Seat(seat))
            }
            Self::Started { .. }
            | Self::Assigned { .. }
            | Self::Opened { .. }
            | Self::Postponed { .. }
            | Self::Ended { .. } => event(Everyone),

            Self::HostKey(_)
            | Self::Token { .. }
            | Self::Unkicked { .. }
            | Self::Enrolled { .. }
            | Self::Locked(_)
            | Self::FriendlyNames(_)
            | Self::Shown(_)
            | Self::WordsCleared
            | Self::Letters(_) => edit(Hosts),
            Self::Renamed { seat, .. }
            | Self::GivenTime { seat, .. }
            | Self::DueTakenBack { seat, .. }
            | Self::Excused { seat, .. } => edit(Seat(seat)),
            Self::Private(_)
            | Self::TeamsCleared
            | Self::Extended { .. }
            | Self::Changed { .. }
            | Self::Paused { .. }
            | Self::Reworded { .. }
            | Self::Titled(_) => edit(Everyone),

            Self::Chose { seat, round } => play(Hosts, seat, round, PlayStep::Chose),
            Self::Dealt { seat, round, ref secret } => {
                play(Seat(seat), seat, round, PlayStep::Dealt(secret))
            }
            Self::Guessed { seat, round, ref guess }
            | Self::GuessedForTeam { seat, round, ref guess, .. } => {
                play(Seat(seat), seat, round, PlayStep::Guessed(guess))
            }
            Self::GaveUp { seat, round } => play(Seat(seat), seat, round, PlayStep::GaveUp),
            Self::Costed { seat, round, .. } => play(Seat(seat), seat, round, PlayStep::Costed),
        }
    }

    pub fn play(&self) -> Option<Play<'_>> {
        self.nature().play
    }
}

/// What a round consists of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    /// `options.length` is `None` if the round draws words of every length from the room's list.
    pub options: GameOptions,
    pub games: usize,
    pub ranking: Ranking,
    pub deadline: Option<Millis>,
    /// Everyone's secret for each game, or none if each player has their own.
    pub shared: Vec<Secret>,
    /// Whether each team plays its games together.
    pub in_teams: bool,
    /// In a group, the friend who chose the secret, and who sits the round out.
    pub setter: Option<SeatId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ranking {
    Points,
    /// By wins, and then by mean cost: the cost of all games, even of one that was left unfinished, divided
    /// by the wins.
    Skill,
    /// As `Skill`, but an unfinished game costs nothing. Rounds stored in format 1 keep this rule.
    SkillOfFinishedGames,
}

/// Who a seat is for, when it comes from a class list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Student {
    pub id: String,
    pub full_name: String,
}

impl Student {
    /// With these limits, `SEAT <id> <full name>` fits in one line of 512 bytes.
    pub const MAX_ID_BYTES: usize = 250;
    pub const MAX_NAME_BYTES: usize = 200;

    pub fn new(id: &str, full_name: &str) -> Option<Self> {
        let full_name = full_name.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = |text: &str, max| (1..=max).contains(&text.len()) && super::is_safe_text(text);
        let valid = fits(id, Self::MAX_ID_BYTES) && fits(&full_name, Self::MAX_NAME_BYTES);
        valid.then(|| Self { id: id.into(), full_name })
    }
}
