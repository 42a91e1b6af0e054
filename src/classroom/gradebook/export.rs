//! A room's results and guesses as CSV, from the same facts and standings as the live board.

use std::io;

use super::explain_mark;
use super::replay::{ReadsFacts, replay};
use crate::classroom::clock::timestamp;
use crate::classroom::lists::{Sheet, Text};
use crate::classroom::room::{Counting, Name, Room, Round, Seat, Standing};
use crate::classroom::store::StoreError;
use crate::game::text::two_decimals;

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
        "title",
        "graded",
        "excused",
        "counts",
        "mark",
        "par",
        "win_guesses",
        "gave_up",
        "unfinished",
        "handed_in",
        "explanation",
        "team",
    ];
    let mut sheet = Sheet::begin(out, &headings)?;
    let mut rows = 0;
    for (number, round) in (1..).zip(room.rounds()) {
        for row in rows_of_seats(room, number, round) {
            let [name, id, full_name] = identity(&room.seats()[row.seat]);
            let mean_cost = row.mean_cost.map(|cost| cost.to_string()).unwrap_or_default();
            let tally = row.tally;
            let win_guesses: Vec<_> =
                round.wins(row.seat).iter().map(|win| win.guesses.to_string()).collect();
            sheet.row(&[
                &name,
                &id,
                &full_name,
                &number,
                &tally.wins,
                &tally.guesses,
                &tally.points,
                &row.rank.unwrap_or_default(),
                &mean_cost,
                &yes_or_no(tally.played),
                &round.plan.options.kind,
                &round.plan.games,
                &yes_or_no(room.was_ever_open_to(row.seat, round)),
                &yes_or_no(round.settings.is_void),
                &Text(round.settings.title.as_deref().unwrap_or_default()),
                &yes_or_no(round.settings.is_graded),
                &yes_or_no(round.is_excused(row.seat)),
                &yes_or_no(room.counting(row.seat, round) == Counting::Counts),
                &two_decimals(100.0 * round.share(row.seat)),
                &round.settings.par.map(|par| par.to_string()).unwrap_or_default(),
                &win_guesses.join(" "),
                &round.games_given_up(row.seat),
                &round.games_left(row.seat),
                &yes_or_no(round.is_handed_in(row.seat)),
                &explain_mark(round, row.seat).join(" "),
                &Text(round.team_name(row.seat).map_or("", Name::as_str)),
            ])?;
            rows += 1;
        }
    }
    sheet.flush()?;
    Ok(rows)
}

/// The round's standings with a row for each seat, also where the board has one for each team.
fn rows_of_seats(room: &Room, number: usize, round: &Round) -> Vec<Standing> {
    if !round.plan.in_teams {
        return room.standings(Some(number)).unwrap_or_default();
    }
    let mut rows = Vec::from_iter(room.seats().live().map(|(seat, _)| room.standing(seat, round)));
    rows.sort_by_key(|row| row.rank);
    rows
}

/// A row for each guess, in the order in which they counted. Returns how many.
pub(crate) fn export_guesses(
    room: &Room,
    pages: impl ReadsFacts,
    out: &mut dyn io::Write,
) -> Result<usize, ExportError> {
    let headings = [
        "name",
        "id",
        "full_name",
        "round",
        "game",
        "turn",
        "guess",
        "hint",
        "time",
        "kicked",
        "team",
    ];
    let mut sheet = Sheet::begin(out, &headings)?;
    let mut rows = 0;
    replay(room, pages, |played| {
        let Some((guess, hint)) = played.turn else { return Ok(()) };
        let seat = &room.seats()[played.seat];
        let [name, id, full_name] = identity(seat);
        rows += 1;
        sheet.row(&[
            &name,
            &id,
            &full_name,
            &played.round,
            &played.number,
            &played.game.guess_count(),
            &Text(guess),
            &hint,
            &timestamp(played.at),
            &yes_or_no(seat.kicked),
            &Text(played.team.map_or("", Name::as_str)),
        ])
    })?;
    sheet.flush()?;
    Ok(rows)
}

pub(crate) fn identity(seat: &Seat) -> [Text<'_>; 3] {
    let student = seat.student.as_ref();
    [seat.name.as_str(), student.map_or("", |s| &s.id), student.map_or("", |s| &s.full_name)]
        .map(Text)
}

fn yes_or_no(fact: bool) -> &'static str {
    if fact { "yes" } else { "no" }
}
