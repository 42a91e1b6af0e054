//! How much of the server a room takes: of the data file, and of memory while the room is in use.
//!
//! Both figures are estimates that err on the high side. They are worked out from the room's facts
//! alone, so they are the same after a restart.

use std::ops::{Add, Sub};

use super::round::{Progress, Round, Win};
use super::{Fact, Room, Seat, Setting, Student};
use crate::rules::Secret;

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

impl Room {
    pub fn usage(&self) -> Usage {
        /// The room's row in the table of rooms, and its task with that task's channels.
        const EMPTY: Usage = Usage { file: 96, memory: 32 << 10 };
        let words = self.words.count_ever() * size_of::<Secret>() * SLACK * COPIES;
        EMPTY + self.usage_of_facts + Usage { file: 0, memory: words as u64 }
    }

    /// Adds a fact that has just been applied to the room's usage. If a seat caused it, it also
    /// counts for the guests or for the class list, until the room is next locked.
    pub(super) fn count_usage(&mut self, fact: &Fact) {
        let usage = Usage {
            file: file_bytes(fact) as u64,
            memory: (COPIES * self.memory_for(fact)) as u64,
        };
        self.usage_of_facts = self.usage_of_facts + usage;
        let seat = match fact {
            Fact::Seated { .. } => Some(self.seats.next_id() - 1),
            _ => fact.step_of_play().map(|(seat, _)| seat),
        };
        let UsageOfSeats { guests, class_list } = &mut self.usage_since_lock;
        match seat.and_then(|seat| self.seats.get(seat)) {
            Some(seat) if seat.is_guest() => *guests = *guests + usage,
            Some(_) => *class_list = *class_list + usage,
            None if *fact == Fact::Locked(true) => (*guests, *class_list) = Default::default(),
            None => {}
        }
    }

    /// What one copy of the room has gained from the fact, apart from the words in its list.
    fn memory_for(&self, fact: &Fact) -> usize {
        /// A seat's entries in the indexes of seats, and in the totals.
        const INDEXES: usize = 768;
        /// An entry in one of a round's tables, with a small value that it points to.
        const ENTRY: usize = 192;
        let met_word = SLACK * size_of::<(Secret, u32)>();
        let keyboard =
            |round| self.round(round).and_then(|it| it.keyboard.as_deref()).map_or(0, str::len);
        match *fact {
            Fact::Seated { ref student, .. } => {
                SLACK * (size_of::<Seat>() + student.as_deref().map_or(0, text_bytes)) + INDEXES
            }
            Fact::Enrolled { ref student, .. } => SLACK * text_bytes(student),
            Fact::Started { round, ref plan } | Fact::Assigned { round, ref plan, .. } => {
                size_of::<Round>() + 4 * ENTRY + plan.shared.len() * met_word + keyboard(round)
            }
            Fact::Reworded { round, .. } => keyboard(round),
            Fact::Dealt { seat, round, .. } => {
                let Some(round) = self.round(round) else { return 0 };
                let is_first = round.progress(seat).is_some_and(|progress| progress.number == 1);
                let part = if is_first { size_of::<Progress>() + ENTRY } else { 0 };
                let word = if round.settings.words.is_empty() { 0 } else { met_word };
                part + word + SLACK * size_of::<Win>()
            }
            // Only a seat's latest game in a round is kept, and a short one fits in its `ENTRY`.
            Fact::Guessed { seat, round, guess } => {
                let game =
                    self.round(round).and_then(|round| round.progress(seat)).map(|it| &it.game);
                let is_long = game.is_some_and(|game| game.guess_count() * guess.len() > ENTRY / 3);
                if is_long { SLACK * guess.len() } else { 0 }
            }
            Fact::GivenTime { .. }
            | Fact::DueTakenBack { .. }
            | Fact::Excused { .. }
            | Fact::Changed { .. }
            | Fact::Unkicked { .. } => ENTRY,
            _ => 0,
        }
    }
}

fn text_bytes(student: &Student) -> usize {
    student.id.len() + student.full_name.len()
}

fn file_bytes(fact: &Fact) -> usize {
    const ROW: usize = 48;
    /// A key is stored twice, since it has an index.
    const KEY: usize = 128;
    /// SQLite keeps what a row has beyond this length in whole pages of its own.
    const LONG_ROW: usize = 1000;
    const PAGE: usize = 4096;
    let listed = |words: &[Secret]| words.iter().map(|word| word.as_str().len() + 1).sum::<usize>();
    let data = match fact {
        Fact::HostKey(_) | Fact::Token { .. } | Fact::Unkicked { .. } => KEY,
        Fact::Enrolled { student, .. } => text_bytes(student),
        Fact::Seated { name, student, .. } => {
            KEY + name.as_str().len() + student.as_deref().map_or(0, text_bytes)
        }
        Fact::Renamed { name, .. } => name.as_str().len(),
        Fact::Titled(title) | Fact::Changed { setting: Setting::Title(title), .. } => title.len(),
        Fact::Started { plan, .. } | Fact::Assigned { plan, .. } => ROW + listed(&plan.shared),
        Fact::WordsAdded(words) => listed(words),
        Fact::Reworded { rewording, .. } => listed(&rewording.words),
        Fact::GivenTime { .. } => ROW,
        Fact::Dealt { secret, .. } => secret.as_str().len(),
        Fact::Guessed { guess, .. } => guess.len(),
        _ => 0,
    };
    match ROW + data {
        row if row > LONG_ROW => LONG_ROW + row.next_multiple_of(PAGE),
        row => row,
    }
}
