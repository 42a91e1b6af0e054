//! The reply to `STATUS`. It always has the same keys, with `?` for those that do not apply.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use crate::game::protocol::layout::{list, yes_no};
use crate::rules::{Game, GameOptions, Outcome, Points, Rule, Secret};

const KEYS: &str = "role room name round running game state games_left seconds_left guesses wins \
    points rank length yellow offer outcome secret mean_cost games ranking secrets void winner seats \
    rounds words locked private group founder said may_start founders_words rule winners paused \
    assignment graded title room_title gathering waiting letters keyboard web_port seed mark_offer par mark";

#[derive(Default)]
pub(in crate::game::protocol) struct Rows(Vec<(&'static str, String)>);

impl Rows {
    /// Of two values for one key, the later stands.
    pub fn set(&mut self, key: &'static str, value: impl Display) {
        debug_assert!(KEYS.split(' ').any(|known| known == key), "{key} would never be shown");
        self.0.push((key, value.to_string()));
    }

    pub fn set_some(&mut self, key: &'static str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.set(key, value));
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|row| row.0 == key).map(|row| row.1.as_str())
    }

    pub fn options(&mut self, options: GameOptions) {
        self.set("game", options.kind);
        self.set_some("length", options.length);
        self.set("yellow", yes_no(options.rule != Rule::Plain));
        self.set("rule", options.rule.name());
        self.set("letters", options.alphabet.name());
    }

    pub fn game(&mut self, game: &Game, is_open: bool, secret: Option<Secret>) {
        self.options(game.mode().into());
        self.set("guesses", game.guess_count());
        self.set_some("offer", is_open.then(|| Points::for_win_on(game.guess_count() + 1)));
        self.set_some(
            "outcome",
            game.outcome().map(|o| if o == Outcome::Won { "WON" } else { "LOST" }),
        );
        self.set_some("secret", secret);
    }

    pub fn write(&self, f: &mut Formatter) -> fmt::Result {
        let keys = KEYS.split(' ');
        let value = |key| self.get(key).unwrap_or("?");
        list(f, "STATUS", &keys.map(|key| format!("{key} {}", value(key))).collect::<Vec<_>>())
    }
}

/// Where someone stands who plays alone.
#[derive(Debug)]
pub(crate) struct SoloStatus {
    pub game: Game,
    pub is_reversed: bool,
    pub seed: Option<u64>,
    pub keyboard: Option<Arc<str>>,
    pub web_port: Option<u16>,
}

impl SoloStatus {
    /// In a reverse game only the player knows the secret, and no points are on offer.
    pub(in crate::game::protocol) fn rows(&self) -> Rows {
        let Self { game, is_reversed, .. } = self;
        let mut rows = Rows::default();
        let is_open = game.outcome().is_none();
        rows.set("role", "ALONE");
        rows.set("state", if is_open { "PLAYING" } else { "BETWEEN" });
        rows.game(game, is_open && !is_reversed, (!is_open && !is_reversed).then(|| game.secret()));
        rows.set_some("game", is_reversed.then_some("REVERSE"));
        rows.set_some("seed", self.seed);
        rows.set_some("web_port", self.web_port);
        rows.set_some("keyboard", self.keyboard.as_ref());
        rows
    }
}
