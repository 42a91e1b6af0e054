//! The reply to `STATUS`. It always has the same keys, with `?` for those that do not apply.

use std::fmt::{self, Display, Formatter};
use std::num::NonZeroU16;

use super::layout::{Escaped, Field, YesNo, list};
use crate::game::coach::Cost;
use crate::rules::{
    Alphabet, Game, GameOptions, Language, Meaning, Outcome, Par, Points, Rule, Secret,
};

/// Declares `Status` with an optional field for each key, and writes the rows in that order. So each key's
/// name is written only once, and the compiler checks every place that sets or reads it.
macro_rules! status_keys {
    ($($key:ident: $type:ty,)*) => {
        /// Where a connection stands. The protocol's pages say what each key means.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Status {
            $(pub $key: Option<$type>,)*
        }

        impl Display for Status {
            fn fmt(&self, f: &mut Formatter) -> fmt::Result {
                let rows = [$(format!("{} {}", stringify!($key), Field(self.$key.as_ref())),)*];
                list(f, "STATUS", &rows)
            }
        }
    };
}

// A new key goes at the end.
status_keys! {
    role: &'static str,
    room: String,
    name: String,
    round: usize,
    running: YesNo,
    game: &'static str,
    state: &'static str,
    games_left: usize,
    seconds_left: u32,
    guesses: usize,
    wins: u32,
    points: Points,
    rank: usize,
    length: u8,
    yellow: YesNo,
    offer: Points,
    outcome: &'static str,
    secret: Secret,
    mean_cost: Cost,
    games: usize,
    ranking: &'static str,
    secrets: &'static str,
    void: YesNo,
    winner: String,
    seats: usize,
    rounds: usize,
    words: usize,
    locked: YesNo,
    private: YesNo,
    group: YesNo,
    founder: YesNo,
    said: String,
    may_start: YesNo,
    founders_words: YesNo,
    rule: &'static str,
    winners: String,
    paused: YesNo,
    assignment: YesNo,
    graded: YesNo,
    title: String,
    room_title: String,
    gathering: YesNo,
    waiting: usize,
    letters: &'static str,
    keyboard: &'static str,
    web_port: u16,
    seed: u64,
    mark_offer: usize,
    par: Par,
    mark: String,
    language: &'static str,
    tries: NonZeroU16,
    real: YesNo,
    hard: YesNo,
    placed: usize,
    found: usize,
    here: usize,
    players: usize,
    finished: usize,
    in_teams: YesNo,
    team: String,
    teammates: String,
    guessers: String,
    setter: String,
    score: String,
    shown: String,
    shown_round: usize,
    shown_guesses: usize,
    friendly_names: YesNo,
    wait: u64,
    meaning: MeaningField,
}

/// A meaning's text as one field, so with `%20` for each space.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeaningField(pub Meaning);

impl Display for MeaningField {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Escaped(self.0.text()).fmt(f)
    }
}

impl Status {
    /// The status of someone who plays this game alone.
    pub fn alone(game: &Game) -> Self {
        let is_open = game.outcome().is_none();
        let mut status = Self {
            role: Some("ALONE"),
            state: Some(if is_open { "PLAYING" } else { "BETWEEN" }),
            secret: (!is_open).then(|| game.secret()),
            ..Self::default()
        };
        status.describe_game(game, is_open);
        status
    }

    /// In a reverse game only the player knows the secret, and no points are on offer.
    pub fn reversed(record: &Game) -> Self {
        Self { game: Some("REVERSE"), secret: None, offer: None, ..Self::alone(record) }
    }

    pub fn describe_options(&mut self, options: GameOptions) {
        self.game = Some(options.kind.traits().name);
        self.length = options.length;
        self.yellow = Some(YesNo(options.rule != Rule::Plain));
        self.rule = Some(options.rule.name());
        self.letters = Some(options.alphabet.name());
        self.describe_language(options.alphabet);
        self.tries = options.tries;
        self.real = Some(YesNo(options.real));
        self.hard = Some(YesNo(options.hard));
    }

    /// Sets `meaning` from the key `secret`, which has to be set first. So a meaning is never told before its word.
    pub fn describe_meaning(&mut self, look_up: impl FnOnce(Secret) -> Option<Meaning>) {
        self.meaning = self.secret.and_then(look_up).map(MeaningField);
    }

    pub fn describe_language(&mut self, alphabet: Alphabet) {
        self.language = alphabet.tag();
        self.keyboard = alphabet.language().and_then(Language::alphabet);
    }

    /// Sets every key about a game except `secret`. `is_open` says whether a guess would count now.
    pub fn describe_game(&mut self, game: &Game, is_open: bool) {
        self.describe_options(game.mode().into());
        self.guesses = Some(game.guess_count());
        self.offer = is_open.then(|| Points::for_win_on(game.guess_count() + 1));
        self.outcome = game.outcome().map(|end| if end == Outcome::Won { "WON" } else { "LOST" });
        let closeness = (game.outcome() == Some(Outcome::Lost)).then(|| game.closeness());
        (self.placed, self.found) = closeness.map(|it| (it.placed, it.found)).unzip();
    }
}
