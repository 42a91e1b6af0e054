//! `PRETTY`: replies written for a person at a terminal of 80 by 24. Nothing here is promised to programs.
//!
//! The only escape codes are the colours of `tiles`. Names, titles and messages can hold none, since they
//! were refused on the way in. A reply that has no wording here shows its ordinary text for people.

mod rooms;
mod tables;
mod tiles;

use super::layout::WIDTH;
use super::{GameResult, Prompt, Reply};
use crate::classroom::room::Name;
use crate::game::text::counted;
use crate::rules::{Game, Mode, Points, Rule};
use tiles::{BAD, BOLD, GOOD, paint};

/// What follows `OK PRETTY` in a game. `rwx connect` leaves it out on the way back to a seat.
pub(crate) const WELCOME_LINES: usize = 5;

/// What the session knows that a reply does not say.
pub(crate) struct Scene<'a> {
    /// The game that is played alone, and the seed that chose its secret.
    pub game: Option<&'a Game>,
    pub seed: Option<u64>,
    pub next: Prompt,
    pub total: &'a Total,
    /// In a room, the player's own.
    pub name: Option<&'a Name>,
    pub may_start_a_rematch: bool,
}

/// The games that have ended on one connection.
#[derive(Default)]
pub(crate) struct Total {
    pub games: usize,
    pub wins: usize,
    pub points: Points,
}

pub(crate) fn render(reply: &Reply, scene: &Scene) -> String {
    let lines = match reply {
        Reply::Pretty => vec![reply.to_string(), String::new(), invitation(scene.next)],
        Reply::Game(mode) => vec![String::new(), format!("On your own: {}", rules(*mode))],
        Reply::NextGame(mode) => vec![String::new(), paint(BOLD, &task(*mode))],
        Reply::ExplainedHint(feedback) => vec![tiles::feedback(feedback)],
        Reply::GameOver(result, next) => game_over(result, scene.game, *next, scene),
        Reply::History(game) => tiles::history(Some(game)),
        Reply::Status(status) => tables::status(status, scene.total),
        Reply::Help(help) => tables::help(help),
        Reply::Review { review, .. } => tables::review(review),
        Reply::Suggestion(suggestion) => {
            let advice = suggestion.guess.map(|guess| format!("Try {guess}. "));
            vec![advice.unwrap_or_default() + &suggestion.line().for_people()]
        }
        Reply::Guess { guess, is_first: true } => vec![
            "Think of 3 different digits. Answer each guess with r for a digit in its place and x for a misplaced one, as in rx, or with w for none.".into(),
            format!("Is it {}?", paint(BOLD, guess)),
        ],
        Reply::Guess { guess, .. } => vec![format!("Is it {}?", paint(BOLD, guess))],
        Reply::Refused(refusal, next) => vec![paint(BAD, &refusal.explain(*next).1)],
        Reply::Room(reply) => rooms::render(reply, scene),
        Reply::Line(line) => vec![line.clone().for_people()],
Reply::Hint(_) | Reply::Text(_) | Reply::Bye(_) => vec![reply.to_string()],
    };
    // With the indent, a long message cannot put its own words where the server's lines begin.
    let wrapping = textwrap::Options::new(WIDTH).break_words(true).subsequent_indent("  ");
    let text = lines.join("\n");
    Vec::from_iter(text.split('\n').flat_map(|line| textwrap::wrap(line, &wrapping))).join("\r\n")
}

fn invitation(next: Prompt) -> String {
    let others = "For today's word, type PLAY DURDLE YELLOW DAILY.\nTo race friends, type GROUP and your name. HELP has the rest.";
    match next {
        Prompt::Guess(mode) => format!("{}\n{others}", rules(mode)),
        next => next.to_string(),
    }
}

fn task(mode: Mode) -> String {
    match mode.kind.traits().uses_words {
        true => format!("Find a word of {}.", counted(mode.length.into(), "letter", "letters")),
        false => "Find 3 different digits.".into(),
    }
}

fn rules(mode: Mode) -> String {
    let legend = match (mode.kind.traits().uses_words, mode.rule) {
        (false, _) => format!(
            "{} is a digit in its place, and {} is one in a wrong place.",
            tiles::pegs("R"),
            tiles::pegs("X")
        ),
        (true, Rule::Plain) => format!(
            "{} is in its place, and {} is not.",
            tiles::word("a", "G"),
            tiles::word("b", "B")
        ),
        (true, _) => format!(
            "{} is in its place, {} belongs elsewhere, and {} is not needed.",
            tiles::word("a", "G"),
            tiles::word("b", "Y"),
            tiles::word("c", "B")
        ),
    };
    format!("{} Just type your guess.\n{legend}", paint(BOLD, &task(mode)))
}

fn game_over(result: &GameResult, game: Option<&Game>, next: Prompt, scene: &Scene) -> Vec<String> {
    let last_row = game.filter(|game| game.points() > Points::default()).and_then(Game::feedback);
    let mut lines: Vec<_> = last_row
        .iter()
        .map(|last| tiles::row(last.number, &last.guess, last.hint.as_str()))
        .collect();
    let colour = if matches!(result, GameResult::Won { .. }) { GOOD } else { BAD };
    lines.push(paint(colour, &format!(" {} ", result.text())));
    if scene.total.games > 1 {
        lines.push(tables::total(scene.total));
    }
    if let (Some(game), Some(seed)) = (scene.game, scene.seed) {
        lines.extend(tiles::to_share(game, seed));
    }
    lines.push(match next {
        Prompt::Again => "Play again? y or n. REVIEW shows how well you guessed.".into(),
        next => next.to_string(),
    });
    lines
}
