//! A room's results and guesses as CSV, from the same facts and standings as the live board.

use std::io;

use super::{Sheet, Text};
use crate::clock::timestamp;
use crate::room::{Code, Fact, Room, Seat};
use crate::store::{Reader, StoreError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// A row for each seat and round. Returns how many.
pub(crate) fn export_results(room: &Room, out: &mut dyn io::Write) -> Result<usize, ExportError> {
    let headings = [
        "name",
        "id",
        "full_name",
        "round",
        "wins",
        "guesses",
        "points",
        "rank",
        "mean_cost",
        "played",
        "game",
        "games",
        "open",
        "void",
    ];
    let mut sheet = Sheet::begin(out, &headings)?;
    let mut rows = 0;
    for (number, round) in (1..).zip(room.rounds()) {
        for row in room.standings(Some(number)).unwrap_or_default() {
            let [name, id, full_name] = identity(&room.seats()[row.seat]);
            let mean_cost = row.mean_cost.map(|cost| cost.to_string()).unwrap_or_default();
            let tally = row.tally;
            sheet.row(&[
                &name,
                &id,
                &full_name,
                &number,
                &tally.wins,
                &tally.guesses,
                &tally.points,
                &row.rank,
                &mean_cost,
                &yes_or_no(tally.played),
                &round.plan.options.kind,
                &round.plan.games,
                &yes_or_no(room.seats()[row.seat].was_open(number)),
                &yes_or_no(round.is_void),
            ])?;
            rows += 1;
        }
    }
    sheet.flush()?;
    Ok(rows)
}

/// A row for each guess, in the order in which they counted. Returns how many.
pub(crate) fn export_guesses(
    file: &Reader,
    code: Code,
    out: &mut dyn io::Write,
) -> Result<usize, ExportError> {
    // The record is read twice: first for the names as they ended up, and then for the guesses.
    let last = file.load(code)?;
    let headings =
        ["name", "id", "full_name", "round", "game", "turn", "guess", "hint", "time", "kicked"];
    let mut sheet = Sheet::begin(out, &headings)?;
    let (mut room, mut rows) = (Room::new(code), 0);
    for entry in file.facts(code).take(last.fact_count() as usize) {
        let (at, fact) = entry?;
        // A seat's last guess in a make-up takes it out of that round, so the round is looked up first.
        let guessed = match fact {
            Fact::Guessed { seat, guess } => Some((seat, guess, room.latest_round(seat))),
            _ => None,
        };
        room.apply(&fact).map_err(StoreError::from)?;
        let Some((seat, guess, round)) = guessed else { continue };
        let Some(play) = room.round(round).and_then(|round| round.progress(seat)) else { continue };
        let seat = &last.seats()[seat];
        let [name, id, full_name] = identity(seat);
        sheet.row(&[
            &name,
            &id,
            &full_name,
            &round,
            &play.number,
            &play.game.guess_count(),
            &Text(&guess),
            &play.game.mode().hint(&guess, play.game.secret().as_str()),
            &timestamp(at),
            &yes_or_no(seat.kicked),
        ])?;
        rows += 1;
    }
    if room.fact_count() < last.fact_count() {
        return Err(io::Error::other("the room was deleted during the export").into());
    }
    sheet.flush()?;
    Ok(rows)
}

pub(super) fn identity(seat: &Seat) -> [Text<'_>; 3] {
    let student = seat.student.as_ref();
    [seat.name.as_str(), student.map_or("", |s| &s.id), student.map_or("", |s| &s.full_name)]
        .map(Text)
}

fn yes_or_no(fact: bool) -> &'static str {
    if fact { "yes" } else { "no" }
}
