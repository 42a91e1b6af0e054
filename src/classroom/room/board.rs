//! The projector's board, which anyone with the room's code may see. It is served as `board.json`, with
//! these fields' names. It has no secret or guess of a running race, no token, no full name and nothing about homework.

use std::num::NonZeroU16;
use std::sync::Arc;

use serde::Serialize;

use super::rows::stage_word;
use super::summary::HISTOGRAM_BARS;
use super::{LiveRow, Name, Presence, Room, Roster, SeatId, ShownGame, Standing, Summary};
use crate::classroom::clock::Millis;
use crate::rules::{Meaning, Meanings, Secret};

/// The most teams whose members the projector lists.
const MAX_TEAMS: usize = 60;
/// How long the projector shows a race's results before it goes back to showing how to join.
pub(super) const RESULTS_ARE_NEWS: Millis = 20 * 60_000;

#[derive(Debug, Serialize)]
pub(crate) struct Board {
    /// See [`Room::version`]. It is sent as the `ETag`, and not in the JSON.
    #[serde(skip)]
    pub version: u64,
    pub code: String,
    pub title: Option<Arc<str>>,
    /// The names of those who are connected, in their order of arrival.
    pub here: Vec<Name>,
    pub here_count: usize,
    /// The teams with those of their members who are connected. Teams last from one lesson to the next, and one with
    /// nobody here is left out.
    pub teams: Vec<Roster>,
    /// How many such teams there are, which is more than are listed in a very large room.
    pub team_count: usize,
    /// Those who are connected and in no team. It is empty if nobody here has a team.
    pub teamless: Vec<Name>,
    /// Until this time the projector shows the latest race's results, and afterwards how to join.
    pub results_until: Option<Millis>,
    pub locked: bool,
    /// A private room's board has no names and no standings.
    pub private: bool,
    pub seats: usize,
    /// The host's latest message.
    pub said: Option<Arc<str>>,
    /// The totals over all races.
    pub players: Vec<BoardRow>,
    pub round: Option<Race>,
    pub shown: Option<ShownGame>,
}

impl Serialize for Meaning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("word", self.word().as_str()), ("text", self.text())])
    }
}

/// The latest race.
#[derive(Debug, Serialize)]
pub(crate) struct Race {
    pub number: usize,
    pub game: &'static str,
    pub length: Option<u8>,
    pub tries: Option<NonZeroU16>,
    pub real: bool,
    pub hard: bool,
    pub games: usize,
    /// Whether the rows and counts below are of teams.
    pub in_teams: bool,
    pub title: Option<Arc<str>>,
    pub void: bool,
    pub running: bool,
    pub paused: Option<Pause>,
    /// The deadline, while the clock runs.
    pub ends_at: Option<Millis>,
    /// The shared secrets, once the race is over.
    pub secrets: Option<Vec<String>>,
    /// Once the race is over: the meanings of its first 12 secrets, where the teacher has given one.
    pub meanings: Vec<Meaning>,
    /// Once the race is over: how many games were won with one guess, with two, and so on.
    pub histogram: Option<[usize; HISTOGRAM_BARS]>,
    /// Once the race is over: the figures of `SUMMARY`.
    pub summary: Option<Summary>,
    /// How many seats have been connected during the race.
    pub present: usize,
    /// How many seats have played all their games.
    pub finished: usize,
    pub players: Vec<BoardRow>,
    /// True if two of those rows have equal points, so that the projector has to say why one is ahead.
    pub has_tie: bool,
    /// While the race runs: the hints of each game.
    pub live: Vec<LiveRow>,
    /// A copy of `players` in a skill race, and otherwise `null`. That tells the projector to show costs.
    pub skill: Option<Vec<BoardRow>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pause {
    pub seconds_left: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BoardRow {
    pub rank: Option<usize>,
    pub name: Name,
    pub points: f64,
    pub wins: u32,
    pub guesses: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_cost: Option<String>,
    /// In the totals: whether the seat has played all its games of the running race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done: Option<bool>,
    /// In a race: how far the seat has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<&'static str>,
    /// In a race: whether the seat has been connected during it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_come: Option<bool>,
}

impl From<Standing> for BoardRow {
    fn from(Standing { rank, name, tally, mean_cost, .. }: Standing) -> Self {
        Self {
            rank,
            name,
            // An `f64` prints this exactly, since no total has more than 15 digits.
            points: tally.points.hundredths() as f64 / 100.0,
            wins: tally.wins,
            guesses: tally.guesses,
            mean_cost: mean_cost.map(|cost| cost.to_string()),
            done: None,
            stage: None,
            has_come: None,
        }
    }
}

impl Room {
    /// A number that changes whenever the board does, so that a projector can ask whether there is news.
    /// It counts the facts, plus changes that are not stored, such as a message or someone connecting.
    /// Moves in homework are left out: otherwise anyone could count a classmate's guesses by watching it.
    pub fn version(&self, presence: &Presence) -> u64 {
        (self.facts - self.homework_facts).wrapping_add_signed(presence.changed_at)
    }

    /// `meanings` are those of the server's own word list.
    pub fn board(&self, presence: &Presence, meanings: Option<&Meanings>) -> Board {
        let with_done = |row: Standing| BoardRow {
            done: Some(self.running_round().is_some_and(|race| race.games_left(row.seat) == 0)),
            ..row.into()
        };
        let totals = (!self.private).then(|| self.standings(None)).flatten();
        let name = |seat: SeatId| self.seats[seat].name.clone();
        let here = || presence.players().map(|(seat, _)| seat).filter(|_| !self.private);
        let teams = self.teams.iter().filter(|_| !self.private).filter_map(|team| {
            let members = self.members(team).filter(|&seat| presence.player(seat).is_some());
            let roster = Roster { name: team.name.clone(), members: members.map(name).collect() };
            (!roster.members.is_empty()).then_some(roster)
        });
        let teams = Vec::from_iter(teams);
        let teamless = here().filter(|&seat| !teams.is_empty() && self.teams.of(seat).is_none());
        Board {
            version: self.version(presence),
            code: self.code.to_string(),
            title: self.title.clone(),
            here: here().map(name).collect(),
            here_count: presence.player_count(),
            teamless: teamless.map(name).collect(),
            team_count: teams.len(),
            teams: teams.into_iter().take(MAX_TEAMS).collect(),
            results_until: self.results_until(),
            locked: self.locked,
            private: self.private,
            seats: self.seats.live_count(),
            said: presence.said.clone(),
            players: totals.into_iter().flatten().map(with_done).collect(),
            round: self.latest_race(meanings),
            shown: self.shown_game(meanings),
        }
    }

    /// Until when the projector shows the latest race's results.
    pub(super) fn results_until(&self) -> Option<Millis> {
        self.news_since.map(|time| time + RESULTS_ARE_NEWS)
    }

    fn latest_race(&self, meanings: Option<&Meanings>) -> Option<Race> {
        let number = self.open.last_race;
        let race = self.round(number)?;
        let with_stage = |row: Standing| BoardRow {
            stage: Some(stage_word(race.stage(row.seat))),
            has_come: Some(race.present.contains(&row.seat)),
            ..row.into()
        };
        let standings = self.standings(Some(number))?;
        let running = race.is_running();
        let live = if running { self.live_rows(race, &standings) } else { Vec::new() };
        let has_tie =
            !self.private && standings.windows(2).any(|it| it[0].is_ahead_on_time(&it[1]));
        let players =
            Vec::from_iter(standings.into_iter().filter(|_| !self.private).map(with_stage));
        let summary = (!running).then(|| self.sum_up(race));
        let is_paused = running && race.is_paused();
        Some(Race {
            number,
            game: race.plan.options.kind.traits().name,
            length: race.plan.options.length,
            tries: race.plan.options.tries,
            real: race.plan.options.real,
            hard: race.plan.options.hard,
            games: race.plan.games,
            in_teams: race.plan.in_teams,
            title: race.settings.title.clone(),
            void: race.settings.is_void,
            running,
            // The round's clock stands still in a pause, so the time now does not matter.
            paused: is_paused.then(|| Pause { seconds_left: race.seconds_left(None, 0) }),
            ends_at: race.deadline().filter(|_| running && !is_paused),
            secrets: (!running).then(|| race.plan.shared.iter().map(Secret::to_string).collect()),
            meanings: self.shared_meanings(number, meanings),
            histogram: summary.as_ref().map(Summary::histogram),
            summary,
            present: self.turnout(race),
            finished: self.finishers(race),
            skill: race.is_by_skill().then(|| players.clone()),
            players,
            has_tie,
            live,
        })
    }
}
