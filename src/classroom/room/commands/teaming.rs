//! Making teams, and the rules by which teammates share a game.

use std::collections::BTreeSet;

use super::{HostRequest, Request};
use crate::classroom::clock::Millis;
use crate::classroom::room::friendly::{is_team_name, team_name};
use crate::classroom::room::presence::Role;
use crate::classroom::room::teams::Team;
use crate::classroom::room::{Batch, Event, Fact, Name, Response, SeatId};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::arguments::{in_capitals, number, split_first_word};
use crate::game::protocol::{Refusal, Verb};
use crate::game::text::counted;

/// How long whoever guessed last has to leave the next guess to their teammates.
const TURN: Millis = 15_000;
/// The size of the teams that `START … TEAMS` deals if the room has too few.
const USUAL_SIZE: usize = 4;
/// The most members that `EVENT TEAM` names. More would not fit its line.
const MAX_MEMBERS_NAMED: usize = 30;

const TEAM_ROUND_RUNS: Refusal =
    Refusal::new("IN_ROUND", "A team round is running. Teams can change after it.");

pub(super) const TEAM: Verb = Verb {
    usage: "TEAM <team> [name]",
    example: "TEAM Table3",
    summary: "join or found a team; a host can move anyone",
    details: &[
        "In a round from START RWX TEAMS, each team plays one game together.",
        "Whoever guessed last waits for a teammate to guess, or for 15 seconds.",
        "Giving up takes two teammates. During the round only the host moves players.",
    ],
    listed_for: &[Player, Host],
    parse: |args| match split_first_word(args.some()?) {
        (team, "") => Ok(Request::Team(typed_team(team)?).into()),
        (_, names) if names.contains(char::is_whitespace) => Err(args.wrong()),
        (team, name) => Ok(HostRequest::MoveToTeam(typed_team(team)?, name.into()).into()),
    },
};

pub(super) const TEAMS: Verb = Verb {
    usage: "TEAMS [size or OFF]",
    example: "TEAMS 4",
    summary: "list the teams; a host can deal new ones",
    details: &[
        "TEAMS 4 deals everyone who is connected into new teams of about 4, at random.",
        "TEAMS OFF takes everyone out of their team. START RWX TEAMS plays in teams.",
    ],
    listed_for: &[Player, Host],
    parse: |args| match (&*in_capitals(args.text), number(args.text)) {
        _ if args.text.is_empty() => Ok(Request::Teams.into()),
        ("OFF", _) => Ok(HostRequest::DealTeams(None).into()),
        (_, Some(size @ 1..)) => Ok(HostRequest::DealTeams(Some(size)).into()),
        _ => Err(args.wrong()),
    },
};

fn typed_team(text: &str) -> Result<Name, Refusal> {
    let advice = "A team's name is a word that begins with a letter: TEAM Table3";
    Name::parse(text).ok_or(Refusal::new("BAD_NAME", advice))
}

impl Batch<'_> {
    /// A player may not change teams during a team round, or they could all join the team that has won.
    pub(super) fn choose_team(&mut self, seat: SeatId, team: Name) -> Result<Response, Refusal> {
        let chooser = &self.room.seats[seat];
        if !self.is_in_team(seat, &team) {
            if self.room.running_team_round().is_some() {
                return Err(TEAM_ROUND_RUNS);
            } else if !self.sees_every_seat(Role::Player(seat)) {
                // Otherwise a player could learn every name by joining one team after another.
                return Err(Refusal::new(
                    "NOT_HOST",
                    "In a private room the host makes the teams.",
                ));
            } else if self.room.has_friendly_names
                && !is_team_name(&team)
                && self.room.teams.named(&team).is_none()
            {
                return Err(Refusal::new(
                    "BAD_NAME",
                    "Here a new team has a name like Table3 or Otters.",
                ));
            } else if chooser.team_changes >= self.allowed(self.limits.choices) {
                return Err(Refusal::new(
                    "LIMIT",
                    "You have changed teams too often. Ask the host.",
                ));
            }
            self.check_space_for(chooser.is_guest())?;
            self.record(Fact::Teamed { seat, team });
        }
        let news = self.team_news(seat).map(|event| event.line().for_people());
        Ok(Response::ok_saying("TEAM", news.unwrap_or_default()))
    }

    pub(super) fn move_to_team(&mut self, seat: SeatId, team: Name) -> Result<Response, Refusal> {
        if !self.is_in_team(seat, &team) {
            self.check_space()?;
            self.record(Fact::Teamed { seat, team });
            let round = self.room.running_team_round();
            let round = round.filter(|&round| self.room.rounds[round - 1].present.contains(&seat));
            if let Some(round) = round {
                self.deal_first_game(seat, round);
            }
            self.tell_of_team(seat);
            if round.is_some() && self.room.open_round(seat) == round {
                self.announce_round(seat);
                self.end_round_if_group_is_done();
            }
        }
        Ok(Response::ok("TEAM"))
    }

    /// Makes new teams of about this size, or with `None` leaves no team.
    pub(super) fn deal_teams(&mut self, size: Option<usize>) -> Result<Response, Refusal> {
        if self.room.running_team_round().is_some() {
            return Err(TEAM_ROUND_RUNS);
        }
        let players = Vec::from_iter(self.presence.players().map(|(seat, _)| seat));
        if players.is_empty() && size.is_some() {
            return Ok(Response::ok_saying(
                "TEAMS 0",
                "Nobody is connected, so nothing has changed.",
            ));
        }
        self.edit(Fact::TeamsCleared)?;
        let Some(size) = size else { return Ok(Response::ok("TEAMS 0")) };
        let count = self.shuffle_into_teams(players.clone(), size);
        players.into_iter().for_each(|seat| self.tell_of_team(seat));
        let teams = counted(count, "team", "teams");
        let text = format!("{teams}. TEAMS lists them. Next: START RWX TEAMS");
        Ok(Response::ok_saying(format!("TEAMS {count}"), text))
    }

    /// Deals these players at random into new teams, whose sizes differ by one at most. Returns the number of teams.
    fn shuffle_into_teams(&mut self, mut players: Vec<SeatId>, size: usize) -> usize {
        let nearest = players.len().saturating_add(size / 2) / size;
        // Five players in pairs are a pair and a three, so that nobody is left alone.
        let count = nearest.min(players.len() / size.min(2)).max(1);
        players.sort_by_cached_key(|_| self.randomness.number());
        let names = Vec::from_iter(self.unused_team_names().take(count));
        for (seat, team) in players.into_iter().zip(names.into_iter().cycle()) {
            self.record(Fact::Teamed { seat, team });
        }
        count
    }

    fn unused_team_names(&self) -> impl Iterator<Item = Name> {
        (0..).map(team_name).filter(|name| self.room.teams.named(name).is_none())
    }

    /// In a room with friendly names, gives one to each team that has another name. A team keeps its name through a
    /// round, so this does nothing while a team round runs.
    pub(super) fn give_teams_friendly_names(&mut self) {
        if !self.room.has_friendly_names || self.room.running_team_round().is_some() {
            return;
        }
        let others = self.room.teams.iter().filter(|team| !is_team_name(&team.name));
        let members = others.map(|team| Vec::from_iter(self.room.members(team)));
        for (seats, team) in Vec::from_iter(members.zip(self.unused_team_names())) {
            seats.iter().for_each(|&seat| self.record(Fact::Teamed { seat, team: team.clone() }));
            seats.into_iter().for_each(|seat| self.tell_of_team(seat));
        }
    }

    /// In a private room a player sees only their own team.
    pub(super) fn list_teams(&self, viewer: Role) -> Response {
        Response::Teams(match viewer.seat().filter(|_| !self.sees_every_seat(viewer)) {
            Some(seat) => {
                Vec::from_iter(self.room.teams.of(seat).map(|it| self.room.roster(it, usize::MAX)))
            }
            None => self.room.rosters().collect(),
        })
    }

    /// Enters these seats, which are new to it, in a team round. A seat with no team joins the smallest.
    pub(in crate::classroom::room) fn attend_in_teams(&mut self, round: usize, seats: &[SeatId]) {
        if seats.is_empty() {
            return;
        }
        let teamless = Vec::from_iter(seats.iter().copied().filter(|&seat| !self.has_team(seat)));
        if self.needs_new_teams(seats, teamless.len()) {
            self.shuffle_into_teams(teamless.clone(), USUAL_SIZE);
        }
        let (placed, unplaced): (Vec<_>, Vec<_>) =
            seats.iter().partition(|&&seat| self.has_team(seat));
        if !placed.is_empty() {
            self.record(Fact::Attended { round, seats: placed.into() });
        }
        for seat in unplaced {
            self.record(Fact::Teamed { seat, team: self.smallest_team(round) });
            self.record(Fact::Attended { round, seats: [seat].into() });
        }
        seats.iter().for_each(|&seat| self.deal_first_game(seat, round));
        teamless.into_iter().for_each(|seat| self.tell_of_team(seat));
    }

    fn has_team(&self, seat: SeatId) -> bool {
        self.room.teams.of(seat).is_some()
    }

    /// Whether the `teamless` players among these seats should be dealt into teams of their own. They are if the room
    /// has no team, or if they are many and outnumber the others' teams. Otherwise one student who typed `TEAM Red`
    /// before the round would put the whole class into Red.
    fn needs_new_teams(&self, seats: &[SeatId], teamless: usize) -> bool {
        let teams = seats.iter().filter_map(|&seat| Some(self.room.teams.of(seat)?.name.as_str()));
        !self.room.has_teams()
            || (teamless >= USUAL_SIZE && teamless > BTreeSet::from_iter(teams).len())
    }

    /// Teams that are still playing come first, since a team that has finished has nothing to offer a latecomer.
    fn smallest_team(&self, round: usize) -> Name {
        let (room, round) = (&*self.room, &self.room.rounds[round - 1]);
        let rate = |team: &Team<_>| {
            let member = room.members(team).next()?;
            Some((round.games_left(member) == 0, room.members(team).count()))
        };
        let playing = round.teams.iter().filter_map(|team| Some((rate(team)?, &team.name)));
        let smallest = playing.min_by_key(|&(rating, _)| rating).map(|(_, name)| name.clone());
        let any = || room.rosters().min_by_key(|team| team.members.len()).map(|team| team.name);
        smallest.or_else(any).unwrap_or_else(|| team_name(0))
    }

    /// A team's first secret is dealt at once, and not with its first guess, so that all its members are told
    /// the same length of word.
    fn deal_first_game(&mut self, seat: SeatId, round: usize) {
        if self.room.rounds[round - 1].progress(seat).is_none() {
            // If there is no word to deal, the first guess says so.
            let _ = self.deal(seat, round);
        }
    }

    fn is_in_team(&self, seat: SeatId, team: &Name) -> bool {
        self.room.teams.named(team).is_some_and(|team| team.members.contains(&seat))
    }

    fn team_news(&self, seat: SeatId) -> Option<Event> {
        let team = self.room.roster(self.room.teams.of(seat)?, MAX_MEMBERS_NAMED);
        Some(Event::Team { team, state: self.state(seat) })
    }

    fn tell_of_team(&mut self, seat: SeatId) {
        self.team_news(seat).into_iter().for_each(|event| self.tell(seat, event));
    }

    /// The other members of a seat's team who are connected and in this round.
    pub(super) fn teammates(&self, seat: SeatId, round: usize) -> impl Iterator<Item = SeatId> {
        self.room.rounds[round - 1].side_of(seat).filter(move |&other| {
            other != seat
                && self.presence.player(other).is_some()
                && self.room.open_round(other) == Some(round)
        })
    }

    /// How many seconds the seat has to wait before it may guess, unless a teammate guesses sooner.
    pub(super) fn seconds_to_wait(&self, seat: SeatId, round: usize) -> Option<u64> {
        let (guesser, at) = self.room.rounds[round - 1].teams.of(seat)?.play.last_guess?;
        // If the server's clock is put back, this must not become a long wait.
        let left = (TURN as u64).checked_sub(self.now.abs_diff(at)).filter(|&left| left > 0)?;
        let has_to_wait = guesser == seat && self.teammates(seat, round).next().is_some();
        has_to_wait.then(|| left.div_ceil(1000))
    }

    pub(super) fn check_turn(&self, seat: SeatId, round: usize) -> Result<(), Refusal> {
        let Some(seconds) = self.seconds_to_wait(seat, round) else { return Ok(()) };
        let text = format!("Let a teammate guess, or wait {seconds}s.");
        Err(Refusal::Worded { code: "NOT_YOUR_TURN", text: text.into() })
    }

    /// One student must not end the game for a whole table. So with a teammate connected, the first `GIVEUP` only
    /// asks the others. The request lapses with the team's next guess.
    pub(super) fn check_team_gives_up(
        &mut self,
        seat: SeatId,
        round: usize,
    ) -> Result<(), Refusal> {
        let teammates = Vec::from_iter(self.teammates(seat, round));
        let position = (round, self.round(round)?.progress(seat).map_or(0, |it| it.moves));
        let has_conceded = |&seat: &SeatId| self.presence.has_conceded(seat, position);
        if teammates.is_empty() || teammates.iter().any(has_conceded) {
            return Ok(());
        }
        if !has_conceded(&seat) {
            self.presence.concede(seat, position);
            let event = Event::Concede { round, name: self.room.seats[seat].name.clone() };
            teammates.into_iter().for_each(|teammate| self.tell(teammate, event.clone()));
        }
        Err(Refusal::new("NEEDS_TEAMMATE", "Your team has been asked. A teammate must GIVEUP too."))
    }
}
