//! A grade for each seat.

use std::io;

use super::Mark;
use super::export::identity;
use super::matching::Person;
use crate::classroom::lists::Sheet;
use crate::classroom::lists::remark::{Fix, Remark};
use crate::classroom::room::{Period, Room, Round, Seat, SeatId};
use crate::game::text::{quoted, two_decimals};

const MAX_OUT_OF: f64 = 1e6;
pub(super) const USUAL_MAXIMUM: f64 = 100.0;

const UNVOID: Fix = Fix {
    terminal: "UNVOID brings it back",
    console: "“Count”, under its column’s heading, brings it back",
};

const GRADE_A_ROUND: Fix = Fix {
    terminal: "A race counts only if you say so, as in GRADED 1 YES",
    console: "A race counts only if you tick “It counts for grades”, under its column’s heading",
};

pub(crate) struct Grades<'a> {
    /// The seats that were not kicked, each with its grade from 0 to 1, or why it has none.
    rows: Vec<(&'a Seat, Result<f64, &'static str>)>,
    /// Why these grades may not be the last word, as when a round is still open.
    pub notes: Vec<Remark>,
}

impl<'a> Grades<'a> {
    /// For one round, or else for the term.
    pub fn of(room: &'a Room, number: Option<usize>) -> Result<Self, Remark> {
        let round = match number.map(|number| (number, room.round(number))) {
            None => None,
            Some((number, None)) => {
                let count = room.rounds().len();
                return Err(format!("there is no round {number}: the room has had {count}").into());
            }
            Some((number, Some(round))) if round.settings.is_void => {
                return Err(Remark::new(format!("round {number} is void"), UNVOID));
            }
            Some((_, round)) => round,
        };
        let share = |seat: SeatId| match round {
            Some(round) => share_in(room, round, seat),
            None => room.term_share(seat).ok_or("there is nothing to grade yet"),
        };
        let rows = room.seats().live().map(|(id, seat)| (seat, share(id))).collect();
        let mut notes = open_rounds(room, number);
        if number.is_none() && room.rounds().iter().all(|round| !round.settings.is_graded) {
            notes.push(Remark::new("no round is graded", GRADE_A_ROUND));
        }
        Ok(Self { rows, notes })
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mark = |&(seat, share): &(&Seat, Result<f64, &str>)| {
            let by_public_name = || Person { name: seat.name.to_string(), id: String::new() };
            let person = seat.student.as_ref().map_or_else(by_public_name, Person::of);
            let owner = format!("the seat {} ({})", seat.name, quoted(&person.name));
            Mark { person, possible_ids: Vec::new(), owner, share: share.map_err(String::from) }
        };
        self.rows.iter().map(mark).collect()
    }

    pub fn export(&self, out_of: Option<f64>, out: &mut dyn io::Write) -> io::Result<()> {
        let out_of = out_of.unwrap_or(USUAL_MAXIMUM);
        check_maximum(out_of).map_err(io::Error::other)?;
        let mut sheet = Sheet::begin(out, &["id", "full_name", "name", "grade"])?;
        for (seat, share) in &self.rows {
            let [name, id, full_name] = identity(seat);
            let grade = share.map(|share| two_decimals(out_of * share));
            sheet.row(&[&id, &full_name, &name, &grade.unwrap_or_default()])?;
        }
        sheet.flush()
    }
}

fn share_in(room: &Room, round: &Round, seat: SeatId) -> Result<f64, &'static str> {
    if round.period == Period::Later {
        Err("it is not open yet")
    } else if !room.was_ever_open_to(seat, round) {
        Err("it was over before they came")
    } else if round.is_excused(seat) {
        Err("they are excused")
    } else if !round.is_running_race() && round.is_open_to(seat) && round.games_left(seat) > 0 {
        // A gradebook would show a 0 to a student who has done nothing wrong.
        Err("they have not finished, and still have time")
    } else {
        Ok(round.share(seat))
    }
}

/// A note for each open round that bears on the grades of the round `asked` for, or else of the term.
fn open_rounds(room: &Room, asked: Option<usize>) -> Vec<Remark> {
    let is_open = |round: &Round| room.seats().live().any(|(seat, _)| round.is_open_to(seat));
    let note = |(number, round): (usize, &Round)| {
        let state = match asked {
            Some(asked) if asked != number => return None,
            Some(_) if round.is_running_race() => "running, so these grades may rise",
            Some(_) => "open, so whoever has not finished has no grade",
            None if !round.settings.is_graded => return None,
            None if round.is_running() => "running, and does not count yet",
            None => "open to some, whose grades may change",
        };
        is_open(round).then(|| format!("round {number} is still {state}").into())
    };
    (1..).zip(room.rounds().iter().map(AsRef::as_ref)).filter_map(note).collect()
}

pub(super) fn check_maximum(out_of: f64) -> Result<(), String> {
    match (0.01..=MAX_OUT_OF).contains(&out_of) {
        true => Ok(()),
        false => Err(format!("the maximum has to be from 0.01 to {MAX_OUT_OF}")),
    }
}
