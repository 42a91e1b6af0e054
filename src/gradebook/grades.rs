//! A grade for each seat.

use std::io;

use super::Sheet;
use super::export::identity;
use crate::room::{Room, Seat, SeatId};

/// The guesses that perfect play takes on average. The solver's tests find the same figure.
const PERFECT_PLAY: f64 = 3575.0 / 720.0;
const MAX_OUT_OF: f64 = 1e6;

pub(crate) struct Grades<'a> {
    pub out_of: f64,
    /// The seats that were not kicked. One has no grade if no round counts for it.
    pub rows: Vec<(&'a Seat, Option<f64>)>,
}

impl<'a> Grades<'a> {
    /// For one round, or else the mean over the rounds that have ended and are not void.
    pub fn of(room: &'a Room, round: Option<usize>, out_of: f64) -> Result<Self, String> {
        if !(0.01..=MAX_OUT_OF).contains(&out_of) {
            return Err(format!("the maximum has to be from 0.01 to {MAX_OUT_OF}"));
        }
        let counts = |&number: &usize| {
            room.summary(number).is_some_and(|round| !round.is_running && !round.is_void)
        };
        let rounds: Vec<_> = match round.map(|number| (number, room.summary(number))) {
            None => (1..=room.rounds().len()).filter(counts).collect(),
            Some((number, None)) => {
                return Err(format!(
                    "there is no round {number}: the room has had {}",
                    room.rounds().len()
                ));
            }
            Some((number, Some(round))) if round.is_void => {
                return Err(format!("round {number} is void. UNVOID brings it back"));
            }
            Some((number, Some(_))) => vec![number],
        };
        let grade = |(id, seat): (SeatId, &'a Seat)| {
            let open = rounds.iter().filter(|&&round| seat.was_open(round));
            let shares: Vec<_> = open.map(|&round| share(room, id, round)).collect();
            (
                seat,
                (!shares.is_empty())
                    .then(|| out_of * shares.iter().sum::<f64>() / shares.len() as f64),
            )
        };
        Ok(Self { out_of, rows: room.seats().live().map(grade).collect() })
    }

    pub fn export(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut sheet = Sheet::begin(out, &["id", "full_name", "name", "grade"])?;
        for (seat, grade) in &self.rows {
            let [name, id, full_name] = identity(seat);
            sheet.row(&[&id, &full_name, &name, &grade.map(two_decimals).unwrap_or_default()])?;
        }
        sheet.flush()
    }
}

/// The share of a round's games that were won, and in a skill round how near to perfectly.
fn share(room: &Room, seat: SeatId, round: usize) -> f64 {
    let round = &room.rounds()[round - 1];
    let tally = round.tally(seat);
    let cost = tally.mean_cost(round.is_by_skill()).map_or(0.0, |cost| cost.in_guesses());
    f64::from(tally.wins) / round.plan.games as f64 * PERFECT_PLAY / (PERFECT_PLAY + cost)
}

/// A half rounds up, as a teacher expects. Formatting alone would round it to the even digit.
pub(super) fn two_decimals(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0)
}
