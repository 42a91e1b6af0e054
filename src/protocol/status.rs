//! The reply to `STATUS`. It always has the same keys, with `?` for those that do not apply.

use std::fmt::{self, Display, Formatter};

use super::layout::{Escaped, list, yes_no};
use super::room_lists::round_words;
use crate::room::{PlayerStatus, RoundStatus, SeatState, Status};
use crate::rules::{Game, GameOptions, Outcome, Points, Secret};

const KEYS: &str = "role room name round running game state games_left seconds_left guesses wins \
    points rank length yellow offer outcome secret mean_cost games ranking secrets void winner seats \
    rounds words locked private group founder said";

#[derive(Default)]
struct Rows(Vec<(&'static str, String)>);

impl Rows {
    /// Of two values for one key, the later stands.
    fn set(&mut self, key: &'static str, value: impl Display) {
        debug_assert!(KEYS.split(' ').any(|known| known == key), "{key} would never be shown");
        self.0.push((key, value.to_string()));
    }

    fn set_some(&mut self, key: &'static str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.set(key, value));
    }

    fn options(&mut self, options: GameOptions) {
        self.set("game", options.kind);
        self.set_some("length", options.length);
        self.set("yellow", yes_no(options.yellow));
    }

    fn game(&mut self, game: &Game, is_open: bool, secret: Option<Secret>) {
        self.options(game.mode().into());
        self.set("guesses", game.guess_count());
        self.set_some("offer", is_open.then(|| Points::for_win_on(game.guess_count() + 1)));
        self.set_some(
            "outcome",
            game.outcome().map(|o| if o == Outcome::Won { "WON" } else { "LOST" }),
        );
        self.set_some("secret", secret);
    }

    fn round(&mut self, round: &RoundStatus) {
        let (summary, [ranking, secrets]) = (round.summary, round_words(&round.summary));
        self.set("round", summary.number);
        self.set("running", yes_no(round.is_open));
        self.options(summary.options);
        self.set("games", summary.games);
        self.set("ranking", ranking);
        self.set("secrets", secrets);
        self.set("void", yes_no(summary.is_void));
        self.set_some("seconds_left", round.seconds_left);
        self.set_some("winner", round.winner.as_ref());
    }

    fn player(&mut self, player: &PlayerStatus) {
        self.set("role", "PLAYER");
        self.set("name", &player.name);
        self.set("state", state_word(player.state));
        self.set_some("games_left", player.games_left);
        if let Some(game) = &player.game {
            self.game(game, player.state.open_game().is_some(), player.secret);
        }
        if let Some(standing) = &player.standing {
            self.set("wins", standing.tally.wins);
            self.set("points", standing.tally.points);
            self.set("rank", standing.rank);
            self.set_some("mean_cost", standing.mean_cost);
        }
    }
}

impl Display for Rows {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let value = |key| self.0.iter().rfind(|row| row.0 == key).map_or("?", |row| &row.1);
        let rows: Vec<_> = KEYS.split(' ').map(|key| format!("{key} {}", value(key))).collect();
        list(f, "STATUS", &rows)
    }
}

/// In a reverse game only the player knows the secret, and no points are on offer.
pub(super) fn alone(f: &mut Formatter, game: &Game, is_reversed: bool) -> fmt::Result {
    let (mut rows, is_open) = (Rows::default(), game.outcome().is_none());
    rows.set("role", "ALONE");
    rows.set("state", if is_open { "PLAYING" } else { "BETWEEN" });
    rows.game(game, is_open && !is_reversed, (!is_open && !is_reversed).then(|| game.secret()));
    rows.set_some("game", is_reversed.then_some("REVERSE"));
    rows.fmt(f)
}

impl Display for Status {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut rows = Rows::default();
        rows.set("room", self.code);
        rows.set("running", "NO");
        rows.set("seats", self.seats);
        rows.set("rounds", self.rounds);
        rows.set("words", self.words);
        rows.set("locked", yes_no(self.is_locked));
        rows.set("private", yes_no(self.is_private));
        rows.set("group", yes_no(self.is_group));
        rows.set("founder", yes_no(self.is_founder));
        rows.set_some("said", self.said.as_deref().map(Escaped));
        self.round.iter().for_each(|round| rows.round(round));
        match &self.player {
            Some(player) => rows.player(player),
            None => {
                rows.set("role", "HOST");
                rows.set("name", "HOST");
                rows.set("state", "WAITING");
            }
        }
        rows.fmt(f)
    }
}

pub(super) fn state_word(state: SeatState) -> &'static str {
    match state {
        SeatState::Playing(_) => "PLAYING",
        SeatState::Between { .. } => "BETWEEN",
        SeatState::Done | SeatState::NoRound => "WAITING",
    }
}
