//! Who is in which team.
//!
//! The room has one table of teams, which players and the host change. A team round has a table of its own, with
//! those who came to it and with each team's game. So later changes do not touch an old round's results.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::round::Progress;
use super::{Name, Room, Round, SeatId};
use crate::classroom::clock::Millis;

/// `Play` is what each team has besides its members: nothing in the room's table, and a [`TeamPlay`] in a round's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Teams<Play = ()> {
    /// By `Name::team_key`.
    all: BTreeMap<Arc<str>, Team<Play>>,
    key_of: BTreeMap<SeatId, Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Team<Play> {
    pub name: Name,
    /// Kicked seats stay here, so that `UNKICK` brings them back to their team.
    pub members: BTreeSet<SeatId>,
    pub play: Play,
}

/// A team's games in one round.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TeamPlay {
    pub progress: Option<Box<Progress>>,
    /// Who made each guess of its latest game.
    pub guessers: Vec<SeatId>,
    /// Who made its latest guess in any game, and when.
    pub last_guess: Option<(SeatId, Millis)>,
}

/// A team as people are told of it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Roster {
    pub name: Name,
    pub members: Vec<Name>,
}

impl Roster {
    /// As in `Ann, Bo, Cy`.
    pub fn member_list(&self) -> String {
        Vec::from_iter(self.members.iter().map(Name::as_str)).join(", ")
    }
}

impl<Play: Default + PartialEq> Teams<Play> {
    pub fn iter(&self) -> impl Iterator<Item = &Team<Play>> {
        self.all.values()
    }

    pub fn named(&self, name: &Name) -> Option<&Team<Play>> {
        self.all.get(&*name.team_key())
    }

    pub fn of(&self, seat: SeatId) -> Option<&Team<Play>> {
        self.all.get(self.key_of.get(&seat)?)
    }

    pub fn play_mut(&mut self, seat: SeatId) -> Option<&mut Play> {
        Some(&mut self.all.get_mut(self.key_of.get(&seat)?)?.play)
    }

    /// Moves a seat to the team of this name, which is founded if there is none.
    pub fn place(&mut self, seat: SeatId, name: &Name) {
        self.remove(seat);
        let key: Arc<str> = name.team_key().into();
        let found = || Team { name: name.clone(), members: BTreeSet::new(), play: Play::default() };
        self.all.entry(Arc::clone(&key)).or_insert_with(found).members.insert(seat);
        self.key_of.insert(seat, key);
    }

    /// A team that loses its last member is forgotten, unless it has a game that someone could take over.
    pub fn remove(&mut self, seat: SeatId) -> Option<()> {
        let key = self.key_of.remove(&seat)?;
        let team = self.all.get_mut(&key)?;
        team.members.remove(&seat);
        if team.members.is_empty() && team.play == Play::default() {
            self.all.remove(&key);
        }
        Some(())
    }
}

impl Round {
    /// The seats that share this seat's games, itself included. Outside a team round that is only itself.
    pub(super) fn side_of(&self, seat: SeatId) -> impl Iterator<Item = SeatId> {
        let team = self.teams.of(seat).map(|team| team.members.iter().copied());
        let alone = team.is_none().then_some(seat);
        team.into_iter().flatten().chain(alone)
    }

    pub fn team_name(&self, seat: SeatId) -> Option<&Name> {
        self.teams.of(seat).map(|team| &team.name)
    }
}

impl Room {
    /// A team's members, without those who were kicked.
    pub(super) fn members<Play>(&self, team: &Team<Play>) -> impl Iterator<Item = SeatId> {
        team.members.iter().copied().filter(|&seat| self.seats.is_live(seat))
    }

    /// The team, with this many of its members at most.
    pub(super) fn roster(&self, team: &Team<()>, most: usize) -> Roster {
        let members = self.members(team).take(most).map(|seat| self.seats[seat].name.clone());
        Roster { name: team.name.clone(), members: members.collect() }
    }

    pub(super) fn has_teams(&self) -> bool {
        self.teams.iter().any(|team| self.members(team).next().is_some())
    }

    /// The room's teams that have a member.
    pub(super) fn rosters(&self) -> impl Iterator<Item = Roster> {
        let all = self.teams.iter().map(|team| self.roster(team, usize::MAX));
        all.filter(|team| !team.members.is_empty())
    }

    /// The number of the running race, if it is played in teams.
    pub(super) fn running_team_round(&self) -> Option<usize> {
        self.running().filter(|&number| self.rounds[number - 1].plan.in_teams)
    }

    /// Applies `Fact::Teamed`. A player who is in a running team round changes teams there too.
    pub(super) fn place_in_team(&mut self, seat: SeatId, name: &Name) -> Option<()> {
        self.seats.get_mut(seat)?.team_changes += 1;
        self.teams.place(seat, name);
        match self.running_team_round() {
            Some(number) if self.round(number)?.present.contains(&seat) => {
                self.line_up(number, seat)
            }
            _ => Some(()),
        }
    }

    /// Enters a seat in a team round, in the team that it has in the room.
    pub(super) fn line_up(&mut self, number: usize, seat: SeatId) -> Option<()> {
        let name = self.teams.of(seat)?.name.clone();
        self.round_mut(number)?.teams.place(seat, &name);
        // The seat now shares what that team has won so far.
        self.totals = Default::default();
        Some(())
    }
}
