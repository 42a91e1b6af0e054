//! A room's lists, and their wording: `BOARD`, `TEAMS`, `WHO`, `SEATS`, `ROUNDS` and `MYROUNDS`.

use std::fmt::{self, Display, Formatter};

use super::{Counting, Headway, Name, Period, Roster, RoundSummary, Standing, Student, Tally};
use crate::classroom::clock::{Millis, timestamp_in_seconds};
use crate::game::protocol::layout::Align::{Left, Right};
use crate::game::protocol::layout::{Escaped, Field, YesNo, list, table, write_rows};
use crate::game::text::{counted, two_decimals};

/// A round as one seat sees it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnRound {
    pub summary: RoundSummary,
    pub period: Period,
    pub deadline: Option<Millis>,
    pub games_left: usize,
    pub tally: Tally,
    pub share: f64,
    pub counting: Counting,
}

/// What a host may know about a seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attendance {
    pub name: Name,
    pub student: Option<Student>,
    pub is_connected: bool,
    /// `None` before the first round.
    pub round: Option<SeatInRound>,
}

/// A seat in the round that is open to it, or else in its latest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatInRound {
    pub number: usize,
    pub is_open: bool,
    /// Whether the seat is connected, or has come to the round earlier.
    pub has_come: bool,
    pub stage: Headway,
    pub games_left: usize,
    /// The guesses that the seat has made in its latest game.
    pub guesses: usize,
    pub seconds_left: Option<u32>,
    pub standing: Standing,
}

pub(super) fn board(f: &mut Formatter, rows: &[Standing]) -> fmt::Result {
    let cells = |Standing { rank, name, tally, mean_cost, .. }: &Standing| {
        let cost = Field(*mean_cost);
        let row: [&dyn Display; 6] =
            [&Field(*rank), name, &tally.points, &tally.wins, &tally.guesses, &cost];
        row.map(ToString::to_string)
    };
    write!(f, "LIST BOARD {} - rank, name, points, wins, guesses, mean cost", rows.len())?;
    let cells: Vec<_> = rows.iter().map(cells).collect();
    let rows = table(&cells, [Left, Left, Right, Right, Right, Right]);
    write_rows(f, &rows)
}

pub(super) fn teams(f: &mut Formatter, teams: &[Roster]) -> fmt::Result {
    let rows = teams
        .iter()
        .flat_map(|Roster { name, members }| members.iter().map(move |it| format!("{name} {it}")));
    list(f, "TEAMS", &Vec::from_iter(rows))
}

/// The reply to `WHO`, which is for people to read.
pub(super) fn who(f: &mut Formatter, rows: &[Attendance]) -> fmt::Result {
    let cells = |row: &Attendance| {
        let presence = if row.is_connected { "connected" } else { "absent" };
        let progress = row.round.as_ref().filter(|round| round.is_open).map(progress);
        let full_name = row.student.as_ref().map(|student| student.full_name.clone());
        [
            row.name.to_string(),
            presence.into(),
            progress.unwrap_or("waiting".into()),
            full_name.unwrap_or_default(),
        ]
    };
    list(f, "WHO", &table(&rows.iter().map(cells).collect::<Vec<_>>(), [Left; 4]))
}

pub(crate) fn progress(round: &SeatInRound) -> String {
    let wins = counted(round.standing.tally.wins as usize, "win", "wins");
    let guesses = counted(round.guesses, "guess", "guesses");
    let left = round.games_left;
    match round.stage {
        Headway::Setter => "set the secret".into(),
        _ if !round.has_come => "has not come".into(),
        Headway::NotStarted | Headway::Playing if left > 1 => {
            format!("guessing, {guesses} in, {left} games left")
        }
        Headway::NotStarted | Headway::Playing => format!("guessing, {guesses} in"),
        Headway::Between => format!("between games, {wins}, {left} left"),
        Headway::Done | Headway::GaveUp | Headway::Lost => format!("done, {wins}"),
    }
}

/// The reply to `SEATS`, which has the same facts and more, as fields for programs.
pub(super) fn seats(f: &mut Formatter, rows: &[Attendance]) -> fmt::Result {
    let row = |Attendance { name, student, is_connected, round }: &Attendance| {
        let id = Field(student.as_ref().map(|student| Escaped(&student.id)));
        let full_name = Field(student.as_ref().map(|student| Escaped(&student.full_name)));
        let round = round.as_ref().map_or(["?"; 10].join(" "), round_fields);
        format!("{name} {} {round} {id} {full_name}", YesNo(*is_connected))
    };
    list(f, "SEATS", &rows.iter().map(row).collect::<Vec<_>>())
}

fn round_fields(round: &SeatInRound) -> String {
    let stage = stage_word(round.stage);
    let Standing { rank, tally, mean_cost, .. } = &round.standing;
    let fields: [&dyn Display; 10] = [
        &round.number,
        &YesNo(round.is_open),
        &stage,
        &round.games_left,
        &Field(round.seconds_left),
        &round.guesses,
        &tally.wins,
        &tally.points,
        &Field(*rank),
        &Field(*mean_cost),
    ];
    fields.map(ToString::to_string).join(" ")
}

pub(super) fn rounds(f: &mut Formatter, rounds: &[RoundSummary]) -> fmt::Result {
    let row = |round: &RoundSummary| {
        let state = match round.period {
            _ if round.settings.is_void => "VOID",
            Period::Running if round.settings.opens_at.is_none() => "RUNNING",
            Period::Over => "ENDED",
            period => period_word(period),
        };
        let [ranking, secrets] = round_words(round);
        let RoundSummary { number, options, games, .. } = round;
        let graded = YesNo(round.settings.is_graded);
        let times = [round.settings.opens_at, round.settings.deadline].map(time).join(" ");
        let par = Field(round.settings.par);
        let (game, title) = (options.kind, title(round));
        format!(
            "{number} {state} {game} {games} {ranking} {secrets} {graded} {times} {title} {par}"
        )
    };
    list(f, "ROUNDS", &rounds.iter().map(row).collect::<Vec<_>>())
}

pub(super) fn own_rounds(f: &mut Formatter, rounds: &[OwnRound]) -> fmt::Result {
    let row = |round: &OwnRound| {
        let summary = &round.summary;
        let fields: [&dyn Display; 13] = [
            &summary.number,
            &period_word(round.period),
            &title(summary),
            &time(round.deadline),
            &summary.options.kind,
            &summary.games,
            &round.games_left,
            &round.tally.wins,
            &round.tally.points,
            &two_decimals(100.0 * round.share),
            &counting_word(round.counting),
            &time(summary.settings.opens_at.filter(|_| round.period == Period::Later)),
            &Field(summary.settings.par),
        ];
        fields.map(ToString::to_string).join(" ")
    };
    write!(f, "LIST MYROUNDS {} - OPEN <round> takes you there. See HELP MYROUNDS.", rounds.len())?;
    write_rows(f, &rounds.iter().map(row).collect::<Vec<_>>())
}

fn title(round: &RoundSummary) -> Field<Escaped<'_>> {
    Field(round.settings.title.as_deref().map(Escaped))
}

fn time(at: Option<Millis>) -> String {
    Field(at.map(timestamp_in_seconds)).to_string()
}

pub(crate) fn period_word(period: Period) -> &'static str {
    match period {
        Period::Later => "LATER",
        Period::Running => "OPEN",
        Period::Over => "CLOSED",
    }
}

pub(crate) fn counting_word(counting: Counting) -> &'static str {
    match counting {
        Counting::Counts => "COUNTS",
        Counting::NotYet => "NOT_YET",
        Counting::Excused => "EXCUSED",
        Counting::Ungraded => "UNGRADED",
        Counting::Void => "VOID",
        Counting::NeverOpen => "NEVER_OPEN",
    }
}

/// What a round ranks by, and whose its secrets are.
pub(crate) fn round_words(round: &RoundSummary) -> [&'static str; 2] {
    [
        if round.is_by_skill { "SKILL" } else { "POINTS" },
        if round.is_shared { "SHARED" } else { "OWN" },
    ]
}

pub(crate) fn stage_word(stage: Headway) -> &'static str {
    match stage {
        Headway::Setter => "SETTER",
        Headway::NotStarted => "NOT_STARTED",
        Headway::Playing => "PLAYING",
        Headway::Between => "BETWEEN",
        Headway::Done => "DONE",
        Headway::GaveUp => "GAVE_UP",
        Headway::Lost => "LOST",
    }
}
