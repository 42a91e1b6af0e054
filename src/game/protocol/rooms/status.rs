//! The rows of `STATUS` in a room.

use super::lists::round_words;
use crate::classroom::room::{Name, OpenGame, PlayerStatus, RoundStatus, SeatState, Status};
use crate::game::protocol::layout::{Escaped, yes_no};
use crate::game::protocol::people::status::Rows;
use crate::game::text::two_decimals;
use crate::rules::Par;

impl Rows {
    fn round(&mut self, round: &RoundStatus) {
        let summary = &round.summary;
        let [ranking, secrets] = round_words(summary);
        self.set("round", summary.number);
        self.set("running", yes_no(round.is_open));
        self.options(summary.options);
        self.set("games", summary.games);
        self.set("ranking", ranking);
        self.set("secrets", secrets);
        self.set("founders_words", yes_no(round.has_founders_words));
        self.set("void", yes_no(summary.settings.is_void));
        self.set_some("seconds_left", round.seconds_left);
        self.set_some("winner", round.winners.first());
        let winners: Vec<_> = round.winners.iter().map(Name::as_str).collect();
        self.set_some("winners", (!winners.is_empty()).then(|| winners.join(",")));
        self.set_some("keyboard", round.keyboard.as_ref());
        self.set("paused", yes_no(round.is_paused));
        self.set("assignment", yes_no(summary.settings.opens_at.is_some()));
        self.set_some("par", summary.settings.par);
        self.set("graded", yes_no(summary.settings.is_graded));
        self.set_some("title", summary.settings.title.as_deref().map(Escaped));
    }

    fn player(&mut self, player: &PlayerStatus) {
        self.set("role", "PLAYER");
        self.set("name", &player.name);
        self.set("state", state_word(player.state));
        self.set("waiting", player.rounds_waiting);
        self.set_some("mark", player.share.map(|share| two_decimals(100.0 * share)));
        if let Some(OpenGame { par: Some(par), guesses, .. }) = player.state.open_game() {
            self.set("mark_offer", 100 * par.quarters(guesses + 1) / Par::FULL_MARK);
        }
        self.set_some("games_left", player.games_left);
        if let Some(game) = &player.game {
            self.game(game, player.state.open_game().is_some(), player.secret);
        }
        if let Some(standing) = &player.standing {
            self.set("wins", standing.tally.wins);
            self.set("points", standing.tally.points);
            self.set_some("rank", standing.rank);
            self.set_some("mean_cost", standing.mean_cost);
        }
    }
}

impl Status {
    pub(in crate::game::protocol) fn rows(&self) -> Rows {
        let mut rows = Rows::default();
        rows.set("room", self.code);
        rows.set_some("room_title", self.title.as_deref().map(Escaped));
        rows.set("gathering", yes_no(self.is_gathering));
        rows.set("running", "NO");
        rows.set("seats", self.seats);
        rows.set("rounds", self.rounds);
        rows.set("words", self.words);
        rows.set("locked", yes_no(self.is_locked));
        rows.set("private", yes_no(self.is_private));
        rows.set("group", yes_no(self.is_group));
        rows.set("founder", yes_no(self.is_founder));
        rows.set("may_start", yes_no(self.may_start));
        rows.set_some("said", self.said.as_deref().map(Escaped));
        self.round.iter().for_each(|round| rows.round(round));
        match &self.player {
            Some(player) => rows.player(player),
            None => {
                rows.set("letters", self.alphabet.name());
                rows.set("role", "HOST");
                rows.set("name", "HOST");
                rows.set("state", "WAITING");
            }
        }
        rows
    }
}

pub(super) fn state_word(state: SeatState) -> &'static str {
    match state {
        SeatState::Playing(_) => "PLAYING",
        SeatState::Between { .. } => "BETWEEN",
        SeatState::Done | SeatState::NoRound => "WAITING",
    }
}
