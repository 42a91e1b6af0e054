//! A room's public view as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use crate::room::{Phase, RoundView, Standing, View};

#[derive(Serialize)]
struct Board<'a> {
    code: &'a str,
    locked: bool,
    players: Vec<Player<'a>>,
    round: Option<Value>,
}

#[derive(Serialize)]
struct Player<'a> {
    rank: usize,
    name: &'a str,
    points: f64,
    wins: u32,
    guesses: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_cost: Option<String>,
}

pub(super) fn render(view: &View) -> Vec<u8> {
    let players = view.players.iter().map(|(row, done)| player(row, Some(*done))).collect();
    let round = view.round.as_ref().map(round);
    serde_json::to_vec(&Board { code: view.code.as_str(), locked: view.locked, players, round })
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
        mean_cost: row.mean_cost.map(|cost| cost.to_string()),
    }
}

fn round(round: &RoundView) -> Value {
    let (deadline, secrets, histogram) = match &round.phase {
        Phase::Running { deadline } => (*deadline, None, None),
        Phase::Over { shared, wins_by_guesses } => (
            None,
            Some(shared.iter().map(|secret| secret.as_str()).collect::<Vec<_>>()),
            Some(wins_by_guesses),
        ),
    };
    let by_skill = round.skill_standings.as_ref();
    json!({
        "number": round.number,
        "game": round.mode.kind.to_string(),
        "length": round.mode.length,
        "games": round.games,
        "running": matches!(round.phase, Phase::Running { .. }),
        "ends_at": deadline,
        "secrets": secrets,
        "histogram": histogram,
        "skill": by_skill.map(|rows| rows.iter().map(|row| player(row, None)).collect::<Vec<_>>()),
    })
}
