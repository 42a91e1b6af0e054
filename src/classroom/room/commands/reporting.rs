//! Saying where things stand. Nothing here changes the room.

use std::sync::Arc;

use super::HostRequest;
use crate::classroom::room::presence::Role;
use crate::classroom::room::rows::round_words;
use crate::classroom::room::seat_state::state_word;
use crate::classroom::room::{
    Attendance, Batch, OpenGame, Request, Round, Seat, SeatId, SeatInRound, Standing,
};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::layout::{Escaped, YesNo};
use crate::game::protocol::{Refusal, Status, Verb};
use crate::game::text::two_decimals;
use crate::rules::Par;

/// The most names in one row of `STATUS`.
const MAX_NAMES: usize = 100;

pub(super) const BOARD: Verb = Verb {
    usage: "BOARD [round]",
    example: "BOARD 1",
    summary: "the standings, in total or for one round",
    details: &[
        "Columns: rank, name, points, wins, guesses, mean cost in a SKILL round.",
        "Of two equal scores, the one that was reached earlier ranks higher.",
        "The totals are those of the races. Of homework, players see only their own row.",
    ],
    listed_for: &[Player, Host],
    parse: |args| match args.text {
        "" => Ok(Request::Board(None).into()),
        _ => Ok(Request::Board(Some(args.number()?)).into()),
    },
};

pub(super) const WHO: Verb = Verb {
    usage: "WHO",
    example: "WHO",
    summary: "see who is here, and how far they are",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Who),
};

pub(super) const SEATS: Verb = Verb {
    usage: "SEATS [KICKED]",
    example: "SEATS",
    summary: "what WHO tells and more, for programs",
    details: &[
        "Fields: name, connected, round, open, stage, games left, seconds left,",
        "guesses in this game, wins, points, rank, mean cost, id, full name.",
    ],
    listed_for: &[Host],
    parse: |args| match &*args.text.to_ascii_uppercase() {
        "" => Ok(HostRequest::Seats { kicked: false }.into()),
        "KICKED" => Ok(HostRequest::Seats { kicked: true }.into()),
        _ => Err(args.wrong()),
    },
};

pub(super) const ROUNDS: Verb = Verb {
    usage: "ROUNDS",
    example: "ROUNDS",
    summary: "list the rounds so far",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none_or_all(HostRequest::Rounds),
};

impl Batch<'_> {
    /// In a private room a player sees no other seat.
    pub(in crate::classroom::room) fn sees_every_seat(&self, viewer: Role) -> bool {
        !self.room.private || viewer == Role::Host || self.is_founder(viewer)
    }

    /// Whether the viewer may see a seat's results, in the totals or else in this round.
    fn may_see(&self, viewer: Role, seat: SeatId, round: Option<&Round>) -> bool {
        let team_of = |seat| round.and_then(|round| round.team_name(seat));
        let is_own = |own| own == seat || (team_of(own).is_some() && team_of(own) == team_of(seat));
        self.sees_every_seat(viewer) || viewer.seat().is_some_and(is_own)
    }

    pub(super) fn board_for(
        &mut self,
        viewer: Role,
        round: Option<usize>,
    ) -> Result<Arc<[Standing]>, Refusal> {
        let homework = round.and_then(|n| self.room.round(n)).filter(|round| round.is_assignment());
        if let (Some(homework), Some(seat)) = (homework, viewer.seat()) {
            return Ok([self.room.own_standing(seat, homework)].into());
        }
        let rows = self.board(round)?;
        if self.sees_every_seat(viewer) {
            return Ok(rows);
        }
        let round = round.and_then(|number| self.room.round(number));
        Ok(rows.iter().filter(|row| self.may_see(viewer, row.seat, round)).cloned().collect())
    }

    pub(super) fn status(&mut self, viewer: Role) -> Status {
        let has_news = self.room.results_until().is_some_and(|until| self.now < until);
        let is_founder = self.is_founder(viewer);
        let may_start =
            viewer == Role::Host || is_founder || self.presence.absences.is_founder_away();
        let mut status = Status {
            room: Some(self.room.code.to_string()),
            room_title: escaped(&self.room.title),
            gathering: Some(YesNo(self.room.running().is_none() && !has_news)),
            running: Some(YesNo(false)),
            group: Some(YesNo(self.room.is_group())),
            founder: Some(YesNo(is_founder)),
            may_start: Some(YesNo(may_start)),
            locked: Some(YesNo(self.room.locked)),
            private: Some(YesNo(self.room.private)),
            friendly_names: Some(YesNo(self.room.has_friendly_names)),
            seats: Some(self.room.seats.live_count()),
            here: Some(self.presence.player_count()),
            rounds: Some(self.room.rounds.len()),
            words: Some(self.room.words.present().len()),
            said: escaped(&self.presence.said),
            ..Status::default()
        };
        if self.sees_every_seat(viewer) {
            let score = Vec::from_iter(
                self.room.rounds_won().iter().map(|(it, won)| format!("{it}:{won}")),
            );
            status.score = joined(score.iter().map(String::as_str));
        }
        // A player is told about their own round, and a host about the latest race.
        let number =
            viewer.seat().map_or(self.room.open.last_race, |seat| self.room.latest_round(seat));
        self.describe_round(&mut status, number, viewer);
        match viewer {
            Role::Player(seat) => {
                self.describe_player(&mut status, number, seat);
                self.describe_team(&mut status, number, seat);
            }
            Role::Host => {
                status.role = Some("HOST");
                status.name = Some("HOST".into());
                status.state = Some("WAITING");
                self.describe_showing(&mut status);
                status.letters = Some(self.alphabet().name());
                status.describe_language(self.words_alphabet());
            }
        }
        status
    }

    fn describe_round(&self, status: &mut Status, number: usize, viewer: Role) {
        let Some((round, summary)) = self.room.round(number).zip(self.room.summary(number)) else {
            return;
        };
        let seat = viewer.seat();
        let is_open = seat.map_or(round.is_running(), |seat| self.room.open_round(seat).is_some());
        status.describe_options(summary.options);
        status.round = Some(number);
        status.running = Some(YesNo(is_open));
        status.games = Some(summary.games);
        [status.ranking, status.secrets] = round_words(&summary).map(Some);
        status.founders_words = Some(YesNo(self.room.has_founders_words(number)));
        status.seconds_left = round.seconds_left(seat, self.now).filter(|_| is_open);
        status.in_teams = Some(YesNo(round.plan.in_teams));
        let setter =
            seat.zip(round.plan.setter).and_then(|(own, it)| self.name_as_seen_by(own, it));
        status.setter = setter.map(|name| name.to_string());
        status.paused = Some(YesNo(round.is_paused()));
        status.assignment = Some(YesNo(round.is_assignment()));
        status.void = Some(YesNo(round.settings.is_void));
        status.graded = Some(YesNo(round.settings.is_graded));
        status.par = round.settings.par;
        status.title = escaped(&round.settings.title);
        if !round.is_assignment() {
            status.players = Some(self.room.turnout(round));
            // Counting these takes a look at every player, so it is not done each time that a player asks.
            status.finished = seat.is_none().then(|| self.room.finishers(round));
        }
        if !round.is_running() && !round.is_assignment() {
            let mut winners = self.room.leaders(round);
            winners.retain(|winner| self.may_see(viewer, winner.seat, Some(round)));
            status.winner = winners.first().map(|winner| winner.name.to_string());
            status.winners = joined(winners.iter().map(|winner| winner.name.as_str()));
        }
    }

    fn describe_showing(&self, status: &mut Status) {
        if let Some((showing, _)) = self.room.showing().filter(|(it, _)| self.now < it.until()) {
            let round = &self.room.rounds[showing.round - 1];
            status.shown = Some(self.room.side(showing.seat, round).name.to_string());
            (status.shown_round, status.shown_guesses) = (Some(showing.round), Some(showing.step));
        }
    }

    fn describe_player(&mut self, status: &mut Status, number: usize, seat: SeatId) {
        let state = self.state(seat);
        status.role = Some("PLAYER");
        status.name = Some(self.room.seats[seat].name.to_string());
        status.state = Some(state_word(state));
        status.waiting = Some(self.room.rounds_waiting(seat));
        if let Some(OpenGame { par: Some(par), guesses, .. }) = state.open_game() {
            status.mark_offer = Some(100 * par.quarters(guesses + 1) / Par::FULL_MARK);
        }
        if let Some(game) = self.latest_game(seat) {
            status.describe_game(&game, state.open_game().is_some());
            status.secret = self.known_secret(seat, number);
            status.describe_meaning(|secret| self.meaning(number, Some(secret)));
        }
        if let Some(round) = self.room.round(number) {
            let standing = self.room.own_standing(seat, round);
            status.games_left = self.room.open_round(seat).map(|_| round.games_left(seat));
            status.mark = Some(two_decimals(100.0 * round.share(seat)));
            status.wins = Some(standing.tally.wins);
            status.points = Some(standing.tally.points);
            status.rank = standing.rank;
            status.mean_cost = standing.mean_cost;
        }
    }

    fn describe_team(&self, status: &mut Status, number: usize, seat: SeatId) {
        let name_of = |seat| self.room.seats.get(seat).map_or("?", |seat| seat.name.as_str());
        if let Some(team) = self.room.teams.of(seat) {
            status.team = Some(team.name.to_string());
            status.teammates =
                joined(self.room.members(team).filter(|&it| it != seat).map(name_of));
        }
        if let Some(team) = self.room.round(number).and_then(|round| round.teams.of(seat)) {
            status.guessers = joined(team.play.guessers.iter().copied().map(name_of));
            status.wait =
                self.state(seat).open_game().and_then(|_| self.seconds_to_wait(seat, number));
        }
    }

    /// The live seats or the kicked ones, in the order of their names.
    pub(super) fn attendance(&self, kicked: bool) -> Vec<Attendance> {
        let row = |(id, seat): (SeatId, &Seat)| Attendance {
            name: seat.name.clone(),
            student: seat.student.clone(),
            is_connected: self.presence.player(id).is_some(),
            round: self.seat_in_round(id),
        };
        let mut rows: Vec<_> =
            self.room.seats.all().filter(|(_, seat)| seat.kicked == kicked).map(row).collect();
        rows.sort_by_cached_key(|row| row.name.as_str().to_lowercase());
        rows
    }

    fn seat_in_round(&self, seat: SeatId) -> Option<SeatInRound> {
        let number = self.room.latest_round(seat);
        let round = self.room.round(number)?;
        Some(SeatInRound {
            number,
            is_open: self.room.open_round(seat).is_some(),
            has_come: round.present.contains(&seat) || self.presence.player(seat).is_some(),
            stage: round.stage(seat),
            games_left: round.games_left(seat),
            guesses: round.progress(seat).map_or(0, |progress| progress.game.guess_count()),
            seconds_left: self.seconds_left(seat),
            standing: self.room.standing(seat, round),
        })
    }
}

/// Names as one value of `STATUS`, unless there are none.
fn joined<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(Vec::from_iter(names.take(MAX_NAMES)).join(",")).filter(|names| !names.is_empty())
}

fn escaped(text: &Option<Arc<str>>) -> Option<String> {
    text.as_deref().map(|text| Escaped(text).to_string())
}
