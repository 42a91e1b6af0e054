//! A room's public view as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use crate::classroom::room::{Name, Period, Phase, RoundView, Standing, View};
use crate::game::protocol::rooms::stage_word;

#[derive(Serialize)]
struct Board<'a> {
    code: &'a str,
    title: Option<&'a str>,
    here: Vec<&'a str>,
    here_count: usize,
    results_until: Option<i64>,
    locked: bool,
    private: bool,
    seats: usize,
    said: Option<&'a str>,
    players: Vec<Player<'a>>,
    round: Option<Value>,
}

#[derive(Serialize)]
struct Player<'a> {
    rank: Option<usize>,
    name: &'a str,
    points: f64,
    wins: u32,
    guesses: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_cost: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    has_come: Option<bool>,
}

pub(super) fn render(view: &View) -> Vec<u8> {
    let players = view.players.iter().map(|(row, done)| player(row, Some(*done))).collect();
    let round = view.round.as_ref().map(round);
    serde_json::to_vec(&Board {
        code: view.code.as_str(),
        title: view.title.as_deref(),
        here: view.here.iter().map(Name::as_str).collect(),
        here_count: view.here_count,
        results_until: view.results_until,
        locked: view.locked,
        private: view.private,
        seats: view.seats,
        said: view.said.as_deref(),
        players,
        round,
    })
    .unwrap_or_default()
}

fn player(row: &Standing, done: Option<bool>) -> Player<'_> {
    Player {
        rank: row.rank,
        name: row.name.as_str(),
        // Exact when printed: no total has more than 15 digits.
        points: row.tally.points.hundredths() as f64 / 100.0,
        wins: row.tally.wins,
        guesses: row.tally.guesses,
        done,
        stage: None,
        has_come: None,
        mean_cost: row.mean_cost.map(|cost| cost.to_string()),
    }
}

fn round(round: &RoundView) -> Value {
    let (deadline, secrets, histogram) = match &round.phase {
        Phase::Running { deadline } => (*deadline, None, None),
        Phase::Paused { .. } => (None, None, None),
        Phase::Over { shared, wins_by_guesses } => (
            None,
            Some(shared.iter().map(|secret| secret.as_str()).collect::<Vec<_>>()),
            Some(wins_by_guesses),
        ),
    };
    let paused = match round.phase {
        Phase::Paused { seconds_left } => Some(json!({ "seconds_left": seconds_left })),
        _ => None,
    };
    let summary = &round.summary;
    let rows = round.standings.iter();
    let players: Vec<_> = rows
        .map(|(row, stage, has_come)| Player {
            stage: Some(stage_word(*stage)),
            has_come: Some(*has_come),
            ..player(row, None)
        })
        .collect();
    json!({
        "number": summary.number,
        "game": summary.options.kind.to_string(),
        "length": summary.options.length,
        "games": summary.games,
        "running": summary.period == Period::Running,
        "paused": paused,
        "title": summary.settings.title.as_deref(),
        "present": round.present,
        "void": summary.settings.is_void,
        "ends_at": deadline,
        "secrets": secrets,
        "histogram": histogram,
        "finished": round.finished,
        "players": players,
        "skill": summary.is_by_skill.then_some(&players),
    })
}
