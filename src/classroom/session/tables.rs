//! A room's lists after `PRETTY`: with headings, and cut down to what a person wants to know.

use crate::classroom::clock::timestamp_in_seconds;
use crate::classroom::room::{
    Attendance, Counting, Name, OwnRound, Period, Roster, RoundSummary, Standing, Summary, progress,
};
use crate::game::protocol::layout::Align::{Left, Right};
use crate::game::style::pretty::tables::{MAX_ROWS, headed, or_blank};
use crate::game::style::pretty::tiles::{BOLD, paint};
use crate::game::text::up_to_two_decimals;

pub(super) const EARLIER_WINS: &str = "Of two equal scores, the one that came first is ahead.";

/// A player gets the leaders, and their own row wherever that is. A host has no `own` name, and gets every row.
pub(super) fn board(rows: &[Standing], own: Option<&Name>) -> Vec<String> {
    let most = if own.is_some() { MAX_ROWS } else { rows.len() };
    let shown =
        rows.iter().enumerate().filter(|(index, row)| *index < most || Some(&row.name) == own);
    let cells = shown.map(|(_, Standing { rank, name, tally, mean_cost, .. })| {
        let you = if Some(name) == own { " (you)" } else { "" };
        let rank = or_blank(rank.filter(|_| tally.wins > 0));
        [
            rank,
            format!("{name}{you}"),
            tally.points.to_string(),
            tally.wins.to_string(),
            tally.guesses.to_string(),
            or_blank(*mean_cost),
        ]
    });
    let wasted = if rows.iter().any(|row| row.mean_cost.is_some()) { "Wasted" } else { "" };
    let mut lines = headed(
        [
            ("Place", Right),
            ("Name", Left),
            ("Points", Right),
            ("Wins", Right),
            ("Guesses", Right),
            (wasted, Right),
        ],
        cells,
    );
    let left_out = rows.len() + 1 - lines.len();
    lines.extend((left_out > 0).then(|| format!("And {left_out} more.")));
    let has_tie = rows.windows(2).take(most).any(|pair| pair[0].is_ahead_on_time(&pair[1]));
    lines.extend(has_tie.then(|| EARLIER_WINS.into()));
    lines
}

pub(super) fn who(rows: &[Attendance]) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let doing = row.round.as_ref().filter(|round| round.is_open).map(progress);
        let here = if row.is_connected { "yes" } else { "no" };
        let full_name = row.student.as_ref().map(|student| &student.full_name);
        [row.name.to_string(), here.into(), or_blank(doing), or_blank(full_name)]
    });
    let full_name = if rows.iter().any(|row| row.student.is_some()) { "Full name" } else { "" };
    headed([("Name", Left), ("Here", Left), ("Doing", Left), (full_name, Left)], cells)
}

/// A bar for each number of guesses, and one for the games that were not won. No line is wider than 27 columns.
pub(super) fn histogram(summary: &Summary) -> Vec<String> {
    const WIDEST: usize = 14;
    let wins = summary.histogram();
    let longest = wins.iter().rposition(|&games| games > 0).map_or(0, |last| last + 1);
    let bar = |guesses| {
        let or_more = if guesses == wins.len() { "+" } else { "" };
        (format!("{guesses}{or_more}"), wins[guesses - 1])
    };
    let bars = Vec::from_iter((1..=longest).map(bar).chain([("lost".into(), summary.lost)]));
    let most = bars.iter().map(|&(_, games)| games).fold(WIDEST, usize::max);
    let line = |(label, games): (String, usize)| {
        format!("{label:>4} {} {games}", "#".repeat((games * WIDEST).div_ceil(most)))
    };
    [paint(BOLD, "Guesses needed")].into_iter().chain(bars.into_iter().map(line)).collect()
}

/// The histogram, and then a line such as `First guesses: 123 (12), 456 (3)`.
pub(super) fn summary(summary: &Summary) -> Vec<String> {
    const MOST: usize = 5;
    let openers = summary.openers.iter().take(MOST).map(|(it, games)| format!("{it} ({games})"));
    let openers = openers.reduce(|text, next| format!("{text}, {next}"));
    histogram(summary)
        .into_iter()
        .chain(openers.map(|all| format!("First guesses: {all}")))
        .collect()
}

pub(super) fn team(team: &Roster) -> String {
    format!("{}: {}", paint(BOLD, team.name.as_str()), team.member_list())
}

fn title(round: &RoundSummary) -> String {
    let title = round.settings.title.as_deref().map(|title| title.chars().take(22).collect());
    title.unwrap_or_else(|| round.options.kind.to_string())
}

fn time(at: Option<i64>) -> String {
    or_blank(at.map(|at| timestamp_in_seconds(at)[..16].replace('T', " ")))
}

fn period(period: Period) -> String {
    match period {
        Period::Later => "later".into(),
        Period::Running => "open".into(),
        Period::Over => "closed".into(),
    }
}

pub(super) fn rounds(rounds: &[RoundSummary]) -> Vec<String> {
    let cells = rounds.iter().map(|round| {
        let graded = if round.settings.is_void {
            "void"
        } else if round.settings.is_graded {
            "yes"
        } else {
            "no"
        };
        [
            round.number.to_string(),
            title(round),
            period(if round.settings.is_void { Period::Over } else { round.period }),
            time(round.settings.deadline),
            graded.into(),
        ]
    });
    headed(
        [("Round", Right), ("What", Left), ("State", Left), ("Due (UTC)", Left), ("Graded", Left)],
        cells,
    )
}

pub(super) fn own_rounds(rounds: &[OwnRound]) -> Vec<String> {
    let cells = rounds.iter().map(|round| {
        let summary = &round.summary;
        let done = format!("{} of {}", summary.games - round.games_left, summary.games);
        let mark = match round.counting {
            Counting::Counts | Counting::NotYet => {
                format!("{}%", up_to_two_decimals(100.0 * round.share))
            }
            Counting::Excused => "excused".into(),
            _ => "none".into(),
        };
        [
            summary.number.to_string(),
            title(summary),
            period(round.period),
            time(round.deadline),
            done,
            or_blank(summary.settings.par.filter(|_| summary.settings.is_graded)),
            mark,
        ]
    });
    let headings = [
        ("Round", Right),
        ("What", Left),
        ("State", Left),
        ("Due (UTC)", Left),
        ("Done", Right),
        ("Par", Right),
        ("Mark", Right),
    ];
    [
        headed(headings, cells),
        vec!["To play one, type OPEN and its number. HELP PAR explains the marks.".into()],
    ]
    .concat()
}
