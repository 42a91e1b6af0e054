//! Lists with headings, cut down to what a person wants to know.

use super::Total;
use super::tiles::{BOLD, paint};
use crate::game::coach::Review;
use crate::game::protocol::Status;
use crate::game::protocol::help::Help;
use crate::game::protocol::layout::Align::{self, Left, Right};
use crate::game::protocol::layout::{YesNo, table, time_left};
use crate::game::text::counted;

/// The most rows of a table. With its heading and a line or two after it, it then fits a screen of 24 rows.
pub(crate) const MAX_ROWS: usize = 18;

pub(crate) fn headed<const N: usize>(
    headings: [(&str, Align); N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let mut cells = vec![headings.map(|(heading, _)| heading.to_owned())];
    cells.extend(rows);
    let mut lines = table(&cells, headings.map(|(_, align)| align));
    lines[0] = paint(BOLD, &lines[0]);
    lines
}

pub(crate) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn total(total: &Total) -> String {
    format!(
        "So far: {} won of {}, and {} points.",
        total.wins,
        counted(total.games, "game", "games"),
        total.points
    )
}

/// `STATUS` for a person: only the keys that have a value, and that a player cares about.
pub(crate) fn status(status: &Status, so_far: &Total) -> Vec<String> {
    let is_yes = |flag| flag == Some(YesNo(true));
    let if_yes = |flag| or_blank(is_yes(flag).then_some("yes"));
    let is_graded = is_yes(status.graded);
    let rows = [
        ("Room", or_blank(status.room.as_ref())),
        ("Name", or_blank(status.name.as_ref())),
        ("Team", or_blank(status.team.as_ref())),
        ("Round", or_blank(status.round)),
        ("Game", or_blank(status.game)),
        ("Games left", or_blank(status.games_left)),
        ("Guesses made", or_blank(status.guesses)),
        ("Tries allowed", or_blank(status.tries)),
        ("Real words only", if_yes(status.real)),
        ("Hard mode", if_yes(status.hard)),
        ("A win now pays", or_blank(status.offer)),
        ("Par", or_blank(status.par.filter(|_| is_graded))),
        ("Mark out of 100", or_blank(status.mark.as_ref().filter(|_| is_graded))),
        ("The secret", or_blank(status.secret)),
        ("Its meaning", or_blank(status.meaning.as_ref().map(|meaning| meaning.0.text()))),
        ("Your place", or_blank(status.rank.filter(|_| status.wins != Some(0)))),
        ("In the round", or_blank(status.players)),
        ("Here now", or_blank(status.here)),
        ("Won by", or_blank(status.winners.as_ref())),
        (
            "Rounds won",
            or_blank(status.score.as_ref().map(|it| it.replace(':', " ").replace(',', ", "))),
        ),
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
pub(crate) fn help(Help { rows, commands }: &Help) -> Vec<String> {
    if rows.len() <= MAX_ROWS + 5 {
        return rows.clone();
    }
    vec![
        commands.join("  "),
        "HELP and one of these explains it, as in HELP START.".into(),
        or_blank(rows.last()),
    ]
}

/// The figures of `REVIEW ALL`.
pub(crate) fn review(review: &Review) -> Vec<String> {
    let is_win = |guess: &str| review.game.mode().is_among(guess, &[review.game.secret()]);
    let rows = review.game.turns().zip(&review.rows).take(MAX_ROWS).map(|((guess, hint), row)| {
        let better = row.best.filter(|best| best.as_str() != guess && !is_win(guess));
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
    let legend = "Left is how many secrets still fitted after a guess, and Usually is how many it leaves on average.";
    [headed(headings, rows), vec![legend.into()]].concat()
}
