//! The console's grid of students and rounds, and the games behind it.

use axum::extract::Query;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::access::unavailable;
use super::host::{Host, JSON};
use crate::classroom::clock::Millis;
use crate::classroom::gradebook::{CoachGames, Likeness, explain_mark, games_of, hardest_words};
use crate::classroom::room::{Room, Round, Seat, SeatId, counting_word, period_word};
use crate::game::text::two_decimals;
use crate::rules::{Game, Outcome};

/// Someone who came with less than this left of an assignment is pointed out.
const SHORT_NOTICE: Millis = 48 * 3_600_000;
const WORDS_SHOWN: usize = 20;

#[derive(Serialize)]
struct Student<'a> {
    name: &'a str,
    full_name: Option<&'a str>,
    id: Option<&'a str>,
    grade: Option<String>,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    counting: &'static str,
    period: &'static str,
    mark: String,
    has_played: bool,
    is_handed_in: bool,
    games_left: usize,
    games_given_up: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    like_coach: Option<Likeness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own_deadline: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seated_late_at: Option<Millis>,
}

pub(super) async fn grid(host: Host) -> Result<Response, Response> {
    let turn = host.download().await;
    let room = turn.room().await?;
    let coach = match room.rounds().iter().any(|round| round.plan.options.kind.traits().is_solved) {
        true => CoachGames::new(host.request.site.perfect_games().await),
        false => CoachGames::default(),
    };
    let answer = turn.respond(JSON, move |out| {
        let mut students: Vec<_> =
            room.seats().live().map(|(id, seat)| student(&room, id, seat, &coach)).collect();
        students
            .sort_by_cached_key(|student| student.full_name.unwrap_or(student.name).to_lowercase());
        serde_json::to_writer(out, &students).map_err(|error| error.to_string())
    });
    answer.await
}

fn student<'a>(room: &Room, id: SeatId, seat: &'a Seat, coach: &CoachGames) -> Student<'a> {
    let rounds = room.rounds().iter().zip(coach.suspicions(room, id));
    Student {
        name: seat.name.as_str(),
        full_name: seat.student.as_ref().map(|student| student.full_name.as_str()),
        id: seat.student.as_ref().map(|student| student.id.as_str()),
        grade: room.term_share(id).map(|share| two_decimals(100.0 * share)),
        cells: rounds.map(|(round, like_coach)| cell(room, round, id, like_coach)).collect(),
    }
}

fn cell(room: &Room, round: &Round, id: SeatId, like_coach: Option<Likeness>) -> Cell {
    let was_late = |&arrival: &Millis| {
        let span = round.settings.opens_at.zip(round.deadline());
        span.is_some_and(|(opening, end)| (opening.max(end - SHORT_NOTICE)..end).contains(&arrival))
    };
    Cell {
        counting: counting_word(room.counting(id, round)),
        period: period_word(round.period_for(id)),
        mark: two_decimals(100.0 * round.share(id)),
        has_played: round.tally(id).played,
        is_handed_in: round.is_handed_in(id),
        games_left: round.games_left(id),
        games_given_up: round.games_given_up(id),
        like_coach,
        own_deadline: round.own_deadline(id),
        seated_late_at: room.seats()[id]
            .arrived_at
            .filter(was_late)
            .filter(|_| room.was_ever_open_to(id, round)),
    }
}

#[derive(Deserialize)]
pub(super) struct Asked {
    round: usize,
    name: Option<String>,
}

/// One student's games in a round and how they were marked, or with no name the round's hardest words.
pub(super) async fn games(host: Host, Query(asked): Query<Asked>) -> Result<Response, Response> {
    let turn = host.download().await;
    let room = turn.room().await?;
    let pages = host.request.lobby().record(host.code).await.map_err(|_| unavailable())?;
    let answer = turn.respond_with_json(move || {
        let Some(name) = asked.name else {
            let words = hardest_words(&room, pages, asked.round).map_err(|error| error.to_string())?;
            let words = words.iter().take(WORDS_SHOWN).map(|result| {
                json!({ "word": result.word.as_str(), "games": result.games, "wins": result.wins, "guesses": result.guesses })
            });
            return Ok(words.collect());
        };
        let seat = room.seats().named(&name).ok_or("nobody here has that name")?;
        let games = games_of(&room, pages, seat, asked.round).map_err(|error| error.to_string())?;
        let round = room.round(asked.round).ok_or("there is no such round")?;
        let games: Vec<_> = games.iter().map(game).collect();
        Ok(json!({ "explanation": explain_mark(round, seat), "games": games }))
    });
    answer.await
}

fn game(game: &Game) -> serde_json::Value {
    let turns: Vec<_> =
        game.turns().map(|(guess, hint)| [guess.to_owned(), hint.to_string()]).collect();
    let ending = match game.outcome() {
        None => "unfinished",
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) if game.is_given_up() => "given up",
        Some(Outcome::Lost) => "lost",
    };
    json!({ "turns": turns, "ending": ending })
}
