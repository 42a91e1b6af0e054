//! How much of the server a room takes: of the data file, and of memory while the room is in use.
//!
//! Both figures are estimates that err on the high side. They are worked out from the room's facts
//! alone, so they are the same after a restart.

use std::ops::{Add, Sub};

use super::round::{Progress, Round, Win};
use super::{Fact, Room, Seat, SeatId, Setting, Student};
use crate::rules::{Meaning, Secret};

/// In bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Usage {
    pub file: u64,
    pub memory: u64,
}

impl Usage {
    /// True if both the file and the memory are less than `limit` has.
    pub fn is_below(self, limit: Self) -> bool {
        self.file < limit.file && self.memory < limit.memory
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { file: self.file + other.file, memory: self.memory + other.memory }
    }
}

/// Stops at zero, since a room can be a little over its share.
impl Sub for Usage {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            file: self.file.saturating_sub(other.file),
            memory: self.memory.saturating_sub(other.memory),
        }
    }
}

/// What seats and their players' moves have added to a room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct UsageOfSeats {
    pub guests: Usage,
    pub class_list: Usage,
}

/// A room in use is in memory twice, so that a failed commit can be undone.
const COPIES: usize = 2;
/// Lists and tables grow by doubling, so an entry can take twice its size.
const SLACK: usize = 2;
/// The bytes of a row in the table of facts, without its data.
const ROW: usize = 48;

impl Room {
    pub fn usage(&self) -> Usage {
        /// The room's row in the table of rooms, and its task with that task's channels.
        const EMPTY: Usage = Usage { file: 96, memory: 32 << 10 };
        let meanings = self.words.count_meanings() * size_of::<(usize, Secret, Meaning)>();
        let words = (self.words.count_ever() * size_of::<Secret>() + meanings) * SLACK * COPIES;
        EMPTY + self.usage_of_facts + Usage { file: 0, memory: words as u64 }
    }

    /// Adds a fact that has just been applied to the room's usage. If a seat caused it, it also
    /// counts for the guests or for the class list, until the room is next locked.
    pub(super) fn count_usage(&mut self, fact: &Fact) {
        let (data, memory) = self.bytes_for(fact);
        let usage = Usage { file: row_bytes(data) as u64, memory: (COPIES * memory) as u64 };
        self.usage_of_facts = self.usage_of_facts + usage;
        let seat = match *fact {
            Fact::Seated { .. } => Some(self.seats.next_id() - 1),
            Fact::Teamed { seat, .. } => Some(seat),
            _ => fact.play().map(|play| play.seat),
        };
        let UsageOfSeats { guests, class_list } = &mut self.usage_since_lock;
        match seat.and_then(|seat| self.seats.get(seat)) {
            Some(seat) if seat.is_guest() => *guests = *guests + usage,
            Some(_) => *class_list = *class_list + usage,
            None if *fact == Fact::Locked(true) => (*guests, *class_list) = Default::default(),
            None => {}
        }
    }

    /// The bytes of the fact's own data in the file, and the bytes that one copy of the room has gained
    /// in memory. The words of the room's list are not in the second figure, since `usage` counts them.
    fn bytes_for(&self, fact: &Fact) -> (usize, usize) {
        /// A key is stored twice in the file, since it has an index.
        const KEY: usize = 128;
        /// A seat's entries in the indexes of seats, and in the totals.
        const INDEXES: usize = 768;
        /// An entry in one of a round's tables, with a small value that it points to.
        const ENTRY: usize = 192;
        /// The digits of a seat's number, and a space.
        const SEAT_NUMBER: usize = 8;
        /// The digits of a time, and a space.
        const TIME: usize = 14;
        /// A seat's entries in a table of teams, even if it founds a team there.
        const TEAM: usize = 2 * ENTRY;
        let listed =
            |words: &[Secret]| words.iter().map(|word| word.as_str().len() + 1).sum::<usize>();
        let met_word = SLACK * size_of::<(Secret, u32)>();
        match *fact {
            Fact::HostKey(_) | Fact::Token { .. } => (KEY, 0),
            Fact::Unkicked { .. } => (KEY, ENTRY),
            Fact::Seated { ref name, ref student, .. } => {
                let student = student.as_deref().map_or(0, text_bytes);
                (
                    KEY + name.as_str().len() + student,
                    SLACK * (size_of::<Seat>() + student) + INDEXES,
                )
            }
            Fact::Enrolled { ref student, .. } => {
                (text_bytes(student), SLACK * text_bytes(student))
            }
            Fact::Renamed { ref name, .. } => (name.as_str().len(), 0),
            Fact::Titled(ref title) => (title.len(), 0),
            Fact::WordsAdded(ref words) => (listed(words), 0),
            Fact::Defined(ref meaning) => {
                (listed(&[meaning.word()]) + meaning.text().len(), ENTRY + meaning.text().len())
            }
            Fact::Started { ref plan, .. } | Fact::Assigned { ref plan, .. } => (
                ROW + listed(&plan.shared),
                size_of::<Round>() + 4 * ENTRY + plan.shared.len() * met_word,
            ),
            Fact::Reworded { ref rewording, .. } => (listed(&rewording.words), 0),
            Fact::Changed { setting: Setting::Title(ref title), .. } => (title.len(), ENTRY),
            Fact::Attended { round, ref seats } => {
                let in_teams = self.round(round).is_some_and(|round| round.plan.in_teams);
                (seats.len() * SEAT_NUMBER, seats.len() * if in_teams { TEAM } else { ENTRY / 2 })
            }
            Fact::Teamed { ref team, .. } => (team.as_str().len(), TEAM),
            Fact::GuessedForTeam { guess, .. } => {
                (guess.len() + TIME, SLACK * (guess.len() + size_of::<SeatId>()))
            }
            Fact::Ended { .. } | Fact::Shown(_) => (TIME + SEAT_NUMBER, 0),
            Fact::GivenTime { .. } => (ROW, ENTRY),
            Fact::DueTakenBack { .. } | Fact::Excused { .. } | Fact::Changed { .. } => (0, ENTRY),
            Fact::Dealt { seat, round, secret } => {
                let memory = self.round(round).map_or(0, |round| {
                    let is_first =
                        round.progress(seat).is_some_and(|progress| progress.number == 1);
                    let part = if is_first { size_of::<Progress>() + ENTRY } else { 0 };
                    let word = if round.settings.words.is_empty() { 0 } else { met_word };
                    part + word + SLACK * (size_of::<Win>() + secret.as_str().len() + 1)
                });
                (secret.as_str().len(), memory)
            }
            // Only a seat's latest game in a round is kept, and a short one fits in its `ENTRY`.
            Fact::Guessed { seat, round, guess } => {
                let game =
                    self.round(round).and_then(|round| round.progress(seat)).map(|it| &it.game);
                let is_long = game.is_some_and(|game| game.guess_count() * guess.len() > ENTRY / 3);
                (guess.len(), if is_long { SLACK * guess.len() } else { 0 })
            }
            Fact::Founded
            | Fact::Kicked { .. }
            | Fact::Pruned { .. }
            | Fact::TeamsCleared
            | Fact::Locked(_)
            | Fact::FriendlyNames(_)
            | Fact::Private(_)
            | Fact::WordsCleared
            | Fact::Letters(_)
            | Fact::Opened { .. }
            | Fact::Postponed { .. }
            | Fact::Extended { .. }
            | Fact::Paused { .. }
            | Fact::Lapsed { .. }
            | Fact::Revived { .. }
            | Fact::Arrived { .. }
            | Fact::Chose { .. }
            | Fact::GaveUp { .. }
            | Fact::Costed { .. } => (0, 0),
        }
    }
}

fn text_bytes(student: &Student) -> usize {
    student.id.len() + student.full_name.len()
}

/// The space that a fact's row takes in the file, if it has this many bytes of data.
fn row_bytes(data: usize) -> usize {
    /// SQLite keeps what a row has beyond this length in whole pages of its own.
    const LONG_ROW: usize = 1000;
    const PAGE: usize = 4096;
    match ROW + data {
        row if row > LONG_ROW => LONG_ROW + row.next_multiple_of(PAGE),
        row => row,
    }
}
