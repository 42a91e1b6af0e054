//! Looking back at a round: anyone's game, the class's figures, and showing a game on the projector.

use super::host::NOT_HOST;
use super::playing::GAME_MAY_GO_ON;
use super::{HostRequest, Request};
use crate::classroom::room::presence::Role;
use crate::classroom::room::{Batch, Fact, Name, Response, Round, SeatId, Showing};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::arguments::{Arguments, in_capitals, number};
use crate::game::protocol::{ParsedLine, Refusal, ReviewForm, Verb};

/// `HIGHLIGHTS` has the coach review this many games at most, spread evenly over the players.
const MAX_GAMES_REVIEWED: usize = 60;
/// It passes over a game with more guesses, which would be slow to review and to show.
const MAX_GUESSES_REVIEWED: usize = 22;
/// A shown game goes to every projector with each change of the board, so it must be short.
const MAX_GUESSES_SHOWN: usize = 50;

const RACE_RUNS: Refusal =
    Refusal::new("NOT_YET", "That round is still being played. Ask after it.");
const NO_GAME: Refusal = Refusal::BadArgs("That player has made no guess in that round.");

pub(super) const SUMMARY: Verb = Verb {
    usage: "SUMMARY [round]",
    example: "SUMMARY 1",
    summary: "how a round went for everyone",
    details: &[
        "WON 4 9 means that 9 games were won with 4 guesses. LOST counts the others.",
        "OPENER 123 12 means that 12 games began with the guess 123.",
    ],
    listed_for: &[Player, Host],
    parse: |args| Ok(Request::Summary(optional_round(args)?).into()),
};

pub(super) const HIGHLIGHTS: Verb = Verb {
    usage: "HIGHLIGHTS [round]",
    example: "HIGHLIGHTS 1",
    summary: "the games of a race that are worth showing",
    details: &[
        "They are the best played, the luckiest, and one with the commonest mistake.",
        "REVIEW Ann 1 WHY lets you see a game first. SHOW Ann puts it on the projector.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Highlights(optional_round(args)?).into()),
};

pub(super) const SHOW: Verb = Verb {
    usage: "SHOW <name> [round]",
    example: "SHOW Ann",
    summary: "put a game on the projector, a guess at a time",
    details: &[
        "It begins with the first guess. SHOW NEXT, or just SHOW, reveals the next one.",
        "SHOW BACK goes back by a guess, and SHOW OFF takes the game down.",
    ],
    listed_for: &[Host],
    parse: |args| {
        let game = |name: &str, round| Show::Game { name: name.into(), round };
        let show = match Vec::from_iter(args.text.split_whitespace())[..] {
            [] => Show::Step(1),
            [word] => match &*in_capitals(word) {
                "NEXT" => Show::Step(1),
                "BACK" => Show::Step(-1),
                "OFF" => Show::Off,
                _ => game(word, None),
            },
            [name, round] => game(name, Some(number(round).ok_or(args.wrong())?)),
            _ => return Err(args.wrong()),
        };
        Ok(HostRequest::Show(show).into())
    },
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Show {
    /// With no round, it is the latest race.
    Game {
        name: String,
        round: Option<usize>,
    },
    /// Reveals this many more guesses of the game that is shown.
    Step(isize),
    Off,
}

fn optional_round(args: &Arguments) -> Result<Option<usize>, Refusal> {
    (!args.text.is_empty()).then(|| args.number()).transpose()
}

/// `HISTORY` or `REVIEW` with a name after it, such as `REVIEW Ann 3 WHY`. For `HISTORY`, `review` is `None`.
pub(crate) fn game_of(
    name: &str,
    round: Option<usize>,
    review: Option<ReviewForm>,
) -> Result<ParsedLine, Refusal> {
    Ok(match round {
        Some(round) => Request::GameOf { name: name.into(), round, review }.into(),
        None => HostRequest::History(name.into()).into(),
    })
}

impl Batch<'_> {
    /// A player's last game in a round, if the viewer may see it or have it reviewed.
    pub(super) fn game_of(
        &self,
        viewer: Role,
        name: &str,
        number: usize,
        is_for_review: bool,
    ) -> Result<Response, Refusal> {
        let round = self.round(number)?;
        let seat = self.find_in(round, name);
        if let Role::Player(own) = viewer {
            // An unknown name gets the same refusal as a known one, or this would give a private room's names away.
            let is_own = seat.as_ref().is_ok_and(|&seat| round.side_of(own).any(|it| it == seat));
            if !is_own && (self.room.private || round.is_assignment()) {
                return Err(Refusal::new(
                    "NOT_HOST",
                    "Only the host can see someone else's game here.",
                ));
            }
            let seat = seat.clone()?;
            let is_in_play = round.is_running_race() || round.is_open_to(seat);
            let is_unfinished = round.progress(seat).is_some_and(|it| it.game.outcome().is_none());
            if is_in_play && !is_own && !round.is_set_by(own) {
                return Err(RACE_RUNS);
            }
            // A review shows how few secrets still fit, so it waits until the player may know the secret.
            if is_for_review
                && self.known_secret(seat, number).is_none()
                && round.progress(seat).is_some()
            {
                return Err(if is_unfinished && !is_in_play { GAME_MAY_GO_ON } else { RACE_RUNS });
            }
        }
        let game = round.progress(seat?).map(|progress| progress.game.clone());
        if is_for_review && game.is_none() { Err(NO_GAME) } else { Ok(Response::History(game)) }
    }

    pub(super) fn summary(&self, viewer: Role, round: Option<usize>) -> Result<Response, Refusal> {
        let round = self.round(self.round_to_look_at(round)?)?;
        match viewer {
            Role::Player(_) if round.is_assignment() => Err(NOT_HOST),
            Role::Player(_) if round.is_running() => Err(RACE_RUNS),
            _ => Ok(Response::Summary(self.room.sum_up(round))),
        }
    }

    /// The games among which the coach looks for highlights. The host's session has them reviewed.
    pub(super) fn games_to_review(&self, round: Option<usize>) -> Result<Response, Refusal> {
        let round = self.ended_race(self.round_to_look_at(round)?)?;
        let games = self.room.sides(round).filter_map(|side| {
            let game = &round.progress(side.seat).filter(|_| !round.is_open_to(side.seat))?.game;
            let has_review = round.may_reveal_secret_of(game)
                && (1..=MAX_GUESSES_REVIEWED).contains(&game.guess_count());
            has_review.then_some((side.name, game))
        });
        let games = Vec::from_iter(games);
        let spread = games.iter().step_by(games.len().div_ceil(MAX_GAMES_REVIEWED).max(1));
        Ok(Response::Games(spread.map(|&(name, game)| (name.clone(), game.clone())).collect()))
    }

    pub(super) fn show(&mut self, show: Show) -> Result<Response, Refusal> {
        let showing = match show {
            Show::Off => {
                if self.room.showing.is_some() {
                    self.record(Fact::Shown(None));
                }
                return Ok(Response::ok("SHOW"));
            }
            Show::Game { name, round } => {
                let number = self.round_to_look_at(round)?;
                let round = self.ended_race(number)?;
                let seat = self.find_in(round, &name)?;
                match round.progress(seat).map_or(0, |it| it.game.guess_count()) {
                    0 => return Err(NO_GAME),
                    _ if round.is_open_to(seat) => return Err(RACE_RUNS),
                    1..=MAX_GUESSES_SHOWN => {}
                    _ => {
                        return Err(Refusal::new(
                            "LIMIT",
                            "That game has too many guesses to show.",
                        ));
                    }
                }
                Showing { seat, round: number, step: 1, since: self.now }
            }
            Show::Step(by) => {
                let nothing = Refusal::BadArgs("No game is being shown. Name one, as in SHOW Ann");
                let (before, game) = self.room.showing().ok_or(nothing)?;
                let step = before.step.saturating_add_signed(by).min(game.guess_count());
                Showing { step, since: self.now, ..before }
            }
        };
        self.edit(Fact::Shown(Some(showing)))?;
        let guesses = self.room.showing().map_or(0, |(_, game)| game.guess_count());
        let next =
            if showing.step < guesses { "SHOW NEXT goes on" } else { "SHOW OFF takes it down" };
        Ok(Response::ok_saying("SHOW", format!("Guess {} of {guesses}. {next}.", showing.step)))
    }

    /// The round that was named, or else the latest race, or in a room with only homework its latest round.
    fn round_to_look_at(&self, named: Option<usize>) -> Result<usize, Refusal> {
        let latest =
            [self.room.open.last_race, self.room.rounds.len()].into_iter().find(|&it| it > 0);
        named.or(latest).ok_or(Refusal::new("NO_ROUND", "No round has been played yet."))
    }

    fn ended_race(&self, number: usize) -> Result<&Round, Refusal> {
        match self.round(number)? {
            round if round.is_assignment() => {
                Err(Refusal::BadArgs("That round is homework, which the class may not see."))
            }
            round if round.is_running() => Err(RACE_RUNS),
            round => Ok(round),
        }
    }

    /// A member of the round's team of this name, or else the player of this name. The team comes first, because the
    /// round's standings and highlights name teams.
    fn find_in(&self, round: &Round, name: &str) -> Result<SeatId, Refusal> {
        let team = Name::parse(name).and_then(|name| round.teams.named(&name));
        team.and_then(|it| self.room.members(it).next()).map_or_else(|| self.find(name), Ok)
    }
}
