//! Lists with headings, cut down to what a person wants to know.

use super::Total;
use super::tiles::{BOLD, paint};
use crate::classroom::room::{
    Attendance, Counting, Name, OwnRound, Period, RoundSummary, Standing,
};
use crate::game::clock::timestamp_in_seconds;
use crate::game::coach::Review;
use crate::game::protocol::Status;
use crate::game::protocol::layout::Align::{self, Left, Right};
use crate::game::protocol::layout::{YesNo, table};
use crate::game::protocol::people::help::Help;
use crate::game::protocol::rooms::{progress, time_left};
use crate::game::text::{counted, up_to_two_decimals};

/// With a heading and a line or two after them, these fit one screen.
const MAX_ROWS: usize = 18;

fn headed<const N: usize>(
    headings: [(&str, Align); N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let mut cells = vec![headings.map(|(heading, _)| heading.to_owned())];
    cells.extend(rows);
    let mut lines = table(&cells, headings.map(|(_, align)| align));
    lines[0] = paint(BOLD, &lines[0]);
    lines
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn total(total: &Total) -> String {
    format!(
        "So far: {} won of {}, and {} points.",
        total.wins,
        counted(total.games, "game", "games"),
        total.points
    )
}

/// `STATUS` for a person: only the keys that have a value, and that a player cares about.
pub(super) fn status(status: &Status, so_far: &Total) -> Vec<String> {
    let is_yes = |flag| flag == Some(YesNo(true));
    let if_yes = |flag| or_blank(is_yes(flag).then_some("yes"));
    let is_graded = is_yes(status.graded);
    let rows = [
        ("Room", or_blank(status.room.as_ref())),
        ("Name", or_blank(status.name.as_ref())),
        ("Round", or_blank(status.round)),
        ("Game", or_blank(status.game)),
        ("Games left", or_blank(status.games_left)),
        ("Guesses made", or_blank(status.guesses)),
        ("A win now pays", or_blank(status.offer)),
        ("Par", or_blank(status.par.filter(|_| is_graded))),
        ("Mark out of 100", or_blank(status.mark.as_ref().filter(|_| is_graded))),
        ("The secret", or_blank(status.secret)),
        ("Your place", or_blank(status.rank.filter(|_| status.wins != Some(0)))),
        ("Players", or_blank(status.seats)),
        ("Won by", or_blank(status.winners.as_ref())),
        ("Time left", or_blank(status.seconds_left.map(time_left))),
        ("Paused", if_yes(status.paused)),
        ("Locked", if_yes(status.locked)),
        ("Private", if_yes(status.private)),
    ];
    let known = rows.iter().filter(|(_, value)| !value.is_empty());
    let lines = known.map(|(label, value)| format!("{label:16}{value}"));
    lines.chain((so_far.games > 0).then(|| total(so_far))).collect()
}

/// A host has too many commands for one screen, and gets only their names.
pub(super) fn help(Help { rows, commands }: &Help) -> Vec<String> {
    if rows.len() <= MAX_ROWS + 5 {
        return rows.clone();
    }
    vec![
        commands.join("  "),
        "HELP and one of these explains it, as in HELP START.".into(),
        or_blank(rows.last()),
    ]
}

pub(super) fn review(review: &Review) -> Vec<String> {
    let (praise, lesson) = review.verdict();
    let verdict = format!("{praise} {lesson}").trim().to_owned();
    if review.rows.is_empty() || !review.secret_is_listed {
        return vec![verdict];
    }
    let rows = review.game.turns().zip(&review.rows).take(MAX_ROWS).map(|((guess, hint), row)| {
        let better = row.best.filter(|best| best.as_str() != guess);
        let usually = format!("{:.0}", row.usually_left);
        [
            guess.into(),
            hint.to_string(),
            row.secrets_left.to_string(),
            usually,
            or_blank(better),
            or_blank(row.cost),
        ]
    });
    let wasted = if review.game.mode().kind.traits().is_solved { "Guesses wasted" } else { "" };
    let headings = [
        ("Guess", Left),
        ("Hint", Left),
        ("Left", Right),
        ("Usually", Right),
        ("Better", Left),
        (wasted, Right),
    ];
    [headed(headings, rows), vec!["Fewer left than usually was luck.".into(), verdict]].concat()
}

/// The leaders, and the player's own row wherever that is.
pub(super) fn board(rows: &[Standing], own: Option<&Name>) -> Vec<String> {
    let shown =
        rows.iter().enumerate().filter(|(index, row)| *index < MAX_ROWS || Some(&row.name) == own);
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
    lines
}

pub(super) fn who(rows: &[Attendance]) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let doing = row.round.as_ref().filter(|round| round.is_open).map(progress);
        [row.name.to_string(), if row.is_connected { "yes" } else { "no" }.into(), or_blank(doing)]
    });
    headed([("Name", Left), ("Here", Left), ("Doing", Left)], cells)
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
