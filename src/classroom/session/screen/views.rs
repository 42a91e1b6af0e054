//! What a screen shows: who is here, a running race, its result, or the game that the host is showing.

use textwrap::core::display_width;

use super::HEIGHT;
use super::columns::{at_most, cut, in_columns, padded, spread};
use crate::classroom::clock::Millis;
use crate::classroom::room::{Board, BoardRow, LiveRow, Name, Race, ShownGame, counted_sides};
use crate::classroom::session::tables::{EARLIER_WINS, histogram};
use crate::classroom::web::Directions;
use crate::game::protocol::layout::{WIDTH, time_left};
use crate::game::style::pretty::tiles::{self, BOLD, colour_of, paint};
use crate::game::text::{counted, ordinal};
use crate::rules::Meaning;

/// The width of the result's histogram, with the gap after it.
const HISTOGRAM_WIDTH: usize = 27;

/// A view's first line, and the lines under it.
type View = (String, Vec<String>);

pub(super) fn draw(board: &Board, directions: &Directions, now: Millis) -> Vec<String> {
    let has_news = board.results_until.is_some_and(|until| now < until);
    let race = board.round.as_ref().filter(|race| race.running || has_news);
    let said = board.said.iter().flat_map(|said| textwrap::wrap(said, WIDTH).into_iter().take(2));
    let said = Vec::from_iter(said.map(|line| paint(BOLD, &line)));
    // The room's line, the view's first line and an empty one come before the rest.
    let height = HEIGHT - 3 - said.len();
    let (heading, lines) = match (board.shown.as_ref().filter(|shown| now < shown.until), race) {
        (Some(shown), _) => shown_game(shown, height),
        (None, Some(race)) if race.running => live(race, height),
        (None, Some(race)) => result(race, height),
        (None, None) => lobby(board, directions, height),
    };
    let title = board.title.as_deref().unwrap_or("rwx");
    let clock = race.map(|race| clock(race, now)).unwrap_or_default();
    let top = [
        spread(title, &paint(BOLD, &way_in(board)), str::to_owned),
        spread(&heading, &paint(BOLD, &clock), |text| paint(BOLD, text)),
    ];
    top.into_iter().chain(said).chain([String::new()]).chain(lines).collect()
}

fn way_in(board: &Board) -> String {
    match board.locked {
        true => format!("Room {} is locked: RESUME <seat code>", board.code),
        false => format!("JOIN {} <your name>", board.code),
    }
}

fn clock(race: &Race, now: Millis) -> String {
    let running = race.ends_at.map(|end| (end - now + 999).max(0) / 1000);
    let seconds = race.paused.as_ref().map_or(running, |pause| pause.seconds_left.map(i64::from));
    let time = seconds.map(|seconds| match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => time_left(seconds.try_into().unwrap_or(u32::MAX)),
    });
    let pause = if race.paused.is_some() { "PAUSED " } else { "" };
    format!("{pause}{}", time.unwrap_or_default())
}

fn lobby(board: &Board, directions: &Directions, height: usize) -> View {
    const COLUMNS: usize = 3;
    let nc = directions.nc.iter().map(|nc| format!("In a terminal:  nc {nc}"));
    let site = Some(&directions.site).filter(|site| !site.is_empty());
    let ways = nc
        .chain([format!("Then type:      {}", way_in(board))])
        .chain(site.map(|it| format!("In a browser:   {it}")));
    let mut lines = Vec::from_iter(ways.map(|line| cut(&line, WIDTH)).chain([String::new()]));
    let height = height - lines.len();
    if board.teams.is_empty() {
        let names = board.here.iter().map(|name| cut(name.as_str(), WIDTH / COLUMNS - 1));
        let names = at_most(names, board.here.len(), COLUMNS * height);
        lines.extend(in_columns(&names, names.len().div_ceil(COLUMNS).max(1), WIDTH / COLUMNS));
    } else {
        let teamless = (!board.teamless.is_empty()).then_some(("No team yet", &board.teamless));
        let count = board.team_count + usize::from(teamless.is_some());
        let teams = board.teams.iter().map(|team| (team.name.as_str(), &team.members));
        let rows = teamless.into_iter().chain(teams).map(|(team, members)| roster(team, members));
        lines.extend(at_most(rows, count, height));
    }
    (format!("{} here", counted(board.here_count, "player", "players")), lines)
}

/// As in `Otters: Ann, Bo, and 3 more`, with as many names as fit the line.
fn roster(team: &str, members: &[Name]) -> String {
    let line = |space| {
        let names = at_most(members.iter().map(Name::to_string), members.len(), space);
        format!("{team}: {}", names.join(", "))
    };
    let mut lines = (1..=members.len().min(WIDTH / 3)).rev().map(line);
    lines.find(|line| display_width(line) <= WIDTH).unwrap_or_default()
}

fn sides(race: &Race) -> String {
    counted_sides(race.present, race.in_teams)
}

fn live(race: &Race, height: usize) -> View {
    let height = height - 2;
    let columns = if race.present <= height { 1 } else { 2 };
    let width = WIDTH / columns;
    let longest =
        race.live.iter().flat_map(|row| &row.name).map(|it| display_width(it.as_str())).max();
    let name_width =
        longest.map_or(0, |longest| longest.min(if columns == 1 { 24 } else { 12 }) + 1);
    let cells = race.live.iter().map(|row| live_row(row, name_width, width));
    let cells = at_most(cells, race.present, columns * height);
    let mut lines = in_columns(&cells, cells.len().div_ceil(columns).max(1), width);
    lines.resize(height + 1, String::new());
    let legend = match race.game {
        "RWX" => [("R", "a digit in its place"), ("X", "a digit elsewhere"), ("W", "no digit")],
        _ => [("G", "in its place"), ("Y", "elsewhere"), ("B", "no match")],
    };
    lines.push(legend.map(|(mark, meaning)| format!("{} {meaning}", squares(mark))).join("   "));
    let heading = format!(
        "Round {}, {}: {} of {} finished",
        race.number,
        race.game,
        race.finished,
        sides(race)
    );
    (heading, lines)
}

/// A name, a place or the number of guesses so far, and as many of the latest hints as fit.
fn live_row(row: &LiveRow, name_width: usize, width: usize) -> String {
    let name = row.name.as_ref().map_or(String::new(), |name| cut(name.as_str(), name_width - 1));
    let status = match (row.stage, row.rank) {
        (_, Some(rank)) => ordinal(rank),
        ("DONE", None) => "won".into(),
        ("LOST" | "GAVE_UP", None) => "out".into(),
        _ if row.guesses == 0 => String::new(),
        _ => row.guesses.to_string(),
    };
    let start = format!("{}{} ", padded(&name, name_width), paint(BOLD, &format!("{status:>4}")));
    let space = width - 1 - display_width(&start);
    let hints = Vec::from_iter(row.hints.iter().map(|hint| squares(hint)));
    let fits = |first: &usize| display_width(&hints[*first..].join(" ")) <= space;
    start + &hints[(0..hints.len()).find(fits).unwrap_or(hints.len())..].join(" ")
}

/// A hint as coloured signs, which can be told apart without the colour too.
fn squares(hint: &str) -> String {
    let sign = |mark| match mark {
        'G' | 'R' => "#",
        'Y' | 'X' => "o",
        _ => ".",
    };
    hint.chars().map(|mark| paint(colour_of(mark), sign(mark))).collect()
}

fn result(race: &Race, height: usize) -> View {
    const COLUMN_WIDTH: usize = (WIDTH - HISTOGRAM_WIDTH) / 2;
    let players = Vec::from_iter(race.players.iter().filter(|row| row.has_come == Some(true)));
    let winners = players.iter().filter(|row| row.rank == Some(1) && row.wins > 0);
    let heading = match Vec::from_iter(winners.map(|row| row.name.as_str())).join(", ") {
        names if names.is_empty() => format!("Round {} is over, with {}", race.number, sides(race)),
        names => format!("Round {}, with {}: {names} won", race.number, sides(race)),
    };
    let secrets = race.secrets.as_deref().unwrap_or_default();
    let were = if secrets.len() == 1 { "secret was" } else { "secrets were" };
    let reveal = (!secrets.is_empty()).then(|| format!("The {were} {}.", secrets.join(", ")));
    let mut lines = vec![cut(&reveal.unwrap_or_default(), WIDTH)];
    lines.extend(meaning_lines(&race.meanings));
    lines.push(String::new());

    let height = height - lines.len() - 1;
    let cells =
        at_most(players.iter().map(|row| standing(row, COLUMN_WIDTH)), players.len(), 2 * height);
    let table = in_columns(
        &cells,
        if cells.len() > height { cells.len().div_ceil(2) } else { height },
        COLUMN_WIDTH,
    );
    let bars = race.summary.as_ref().map(histogram).unwrap_or_default();
    let line_of = |lines: &[String], index| lines.get(index).cloned().unwrap_or_default();
    lines.extend(
        (0..height).map(|it| padded(&line_of(&bars, it), HISTOGRAM_WIDTH) + &line_of(&table, it)),
    );
    lines.extend(race.has_tie.then(|| EARLIER_WINS.into()));
    (heading, lines)
}

/// One meaning may wrap. Of several, each gets one line, so that the standings keep most of the screen.
fn meaning_lines(meanings: &[Meaning]) -> Vec<String> {
    const MAX_LINES: usize = 5;
    match meanings {
        [one] => textwrap::wrap(&one.to_string(), WIDTH)
            .into_iter()
            .take(MAX_LINES)
            .map(String::from)
            .collect(),
        _ => at_most(
            meanings.iter().map(|it| cut(&it.to_string(), WIDTH)),
            meanings.len(),
            MAX_LINES,
        ),
    }
}

fn standing(row: &BoardRow, width: usize) -> String {
    let rank = row.rank.filter(|_| row.wins > 0).map(|rank| rank.to_string()).unwrap_or_default();
    let score = row
        .mean_cost
        .as_ref()
        .map_or(format!("{:.2}", row.points), |cost| format!("{}, +{cost:.4}", row.wins));
    let name_width = width.saturating_sub(rank.len().max(2) + score.len() + 3);
    format!("{rank:>2} {} {score}", padded(&cut(row.name.as_str(), name_width), name_width))
}

/// Each guess so far with the count before it and the review's first sentence, and all its sentences for the latest.
fn shown_game(shown: &ShownGame, height: usize) -> View {
    let possible = |count: Option<usize>| match count {
        Some(count) => format!("{count:>5} possible"),
        None => String::new(),
    };
    let indented =
        textwrap::Options::new(WIDTH).initial_indent("      ").subsequent_indent("      ");
    let mut lines = Vec::new();
    for (number, it) in (1..=shown.step).zip(&shown.guesses) {
        let row = tiles::row(number, &it.guess, &it.hint);
        let is_narrow = display_width(&row) + possible(it.possible).len() <= WIDTH;
        lines.extend(match is_narrow {
            true => vec![possible(it.possible) + &row],
            false => vec![possible(it.possible), row],
        });
        let sentences = it.sentences.iter().take(if number == shown.step { usize::MAX } else { 1 });
        let text = Vec::from_iter(sentences.map(String::as_str)).join(" ");
        lines.extend(textwrap::wrap(&text, &indented).into_iter().map(String::from));
    }
    lines.push(String::new());
    match shown.guesses.get(shown.step) {
        Some(next) => lines.push(paint(
            BOLD,
            format!("{}  What would you guess?", possible(next.possible)).trim_end(),
        )),
        None => {
            let secret = shown.secret.iter().map(|secret| format!("The secret was {secret}."));
            lines.extend([paint(BOLD, &shown.verdict)].into_iter().chain(secret));
            lines.extend(meaning_lines(shown.meaning.as_slice()));
        }
    }
    let whose = shown.name.as_ref().map_or("A game".into(), |name| format!("The game of {name}"));
    (
        format!("{whose} in round {}", shown.round),
        lines.split_off(lines.len().saturating_sub(height)),
    )
}
