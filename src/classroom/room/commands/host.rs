//! Every command of a host: the list of their verbs, their requests, which rule each goes to, and whether
//! a group's founder may use it. A verb's parsing, rule and wording are together in the file of its topic.

use std::{sync::Arc, time::Duration};

use super::arguments::TypedWords;
use super::{
    Start, assigning, correcting, correcting::Correction, crowding, deadlines, deadlines::When,
    debriefing, debriefing::Show, managing, reporting, rounds, seating, vocabulary,
};
use crate::classroom::clock::{CalendarSpan, Millis};
use crate::classroom::room::presence::Role;
use crate::classroom::room::{
    Batch, Code, ConnectionId, Fact, Name, Response, SeatId, Setting, Student,
};
use crate::game::protocol::{Refusal, Verb};
use crate::rules::Alphabet;

pub(crate) const NOT_HOST: Refusal =
    Refusal::new("NOT_HOST", "Only the host can do that. HELP lists what you can do.");
const UNFAIR_IN_GROUP: Refusal =
    Refusal::BadArgs("A group's founder plays too, so that would not be fair.");
const NOT_FOR_GROUPS: Refusal =
    Refusal::BadArgs("A group has no assignments or grades. HOST opens a class.");

/// In the order in which `HELP` lists them.
pub(super) static VERBS: &[Verb] = &[
    rounds::START,
    rounds::END,
    deadlines::PAUSE,
    deadlines::UNPAUSE,
    rounds::SECRETS,
    debriefing::HIGHLIGHTS,
    debriefing::SHOW,
    deadlines::EXTEND,
    correcting::VOID,
    correcting::UNVOID,
    reporting::ROUNDS,
    vocabulary::WORDS,
    vocabulary::LETTERS,
    reporting::WHO,
    reporting::SEATS,
    managing::SAY,
    managing::UNSAY,
    seating::KICK,
    seating::UNKICK,
    seating::RENAME,
    seating::NAMES,
    managing::LOCK,
    managing::UNLOCK,
    managing::PRIVATE,
    seating::TOKEN,
    seating::SEAT,
    seating::LINK,
    crowding::PRUNE,
    managing::DELETE,
    assigning::ASSIGN,
    deadlines::DUE,
    correcting::CHANGE,
    assigning::EXCUSE,
    assigning::UNEXCUSE,
    correcting::GRADED,
    correcting::TITLE,
];

/// What only a host may ask. Seats are named as the host typed them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostRequest {
    Start(Start),
    /// An assignment and its opening time. With `None` it opens at once.
    Assign(Start, Option<Millis>),
    End,
    Pause(bool),
    /// Sets a round's deadline for the seat with this name, or with no name for the class.
    Due {
        round: usize,
        when: When,
        name: Option<String>,
    },
    TakeDueBack {
        round: usize,
        name: String,
    },
    Excuse {
        name: String,
        round: usize,
        is_excused: bool,
    },
    /// One setting of that round.
    Set(usize, Setting),
    Change(usize, Correction),
    /// The room's own title.
    Title(Arc<str>),
    /// The shared secrets of the running round.
    Secrets,
    Extend(Duration),
    /// Extra time for one seat. If no round is named, it is for the running race, or else the latest round.
    ExtendFor {
        name: String,
        round: Option<usize>,
        span: CalendarSpan,
    },
    Who,
    /// The live seats, or the kicked ones.
    Seats {
        kicked: bool,
    },
    Rounds,
    History(String),
    /// The games worth showing from this race, or with `None` from the latest.
    Highlights(Option<usize>),
    Show(Show),
    /// A team, and the name of the player who goes there.
    MoveToTeam(Name, String),
    /// New teams of about this size, or else no teams.
    DealTeams(Option<usize>),
    Say(Arc<str>),
    Unsay,
    Kick(String),
    Unkick(String),
    Link(String, Student),
    Rename(String, Name),
    FriendlyNames(bool),
    Lock(bool),
    Private(bool),
    NewToken(String),
    NewHostKey,
    Seat(Student),
    /// A preview only says how many seats would go.
    Prune {
        is_preview: bool,
    },
    PruneAll {
        /// How many connected guests may stay.
        keep: Option<usize>,
        is_preview: bool,
    },
    /// A round's words, or else the room's.
    Words(Option<usize>),
    AddWords(TypedWords),
    /// A word, and the text of its meaning.
    Define(TypedWords, String),
    ClearWords,
    Letters(Alphabet),
    /// The room's code, which the host types to confirm. It is `None` if what they typed is not shaped like
    /// a code.
    Delete(Option<Code>),
}

impl Batch<'_> {
    pub(super) fn handle_host(
        &mut self,
        from: ConnectionId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        match request {
            HostRequest::Start(start) => self.start_round(&start, None),
            HostRequest::Assign(start, opens_at) => self.assign(&start, opens_at),
            HostRequest::End => self.end(),
            HostRequest::Pause(is_paused) => self.pause(is_paused),
            HostRequest::Secrets => self.secrets(),
            HostRequest::Due { round, when, name: None } => self.set_due(round, when),
            HostRequest::Due { round, when, name: Some(name) } => {
                self.set_own_due(self.find(&name)?, round, when)
            }
            HostRequest::TakeDueBack { round, name } => {
                self.take_due_back(self.find(&name)?, round)
            }
            HostRequest::Excuse { name, round, is_excused } => {
                self.excuse(self.find(&name)?, round, is_excused)
            }
            HostRequest::Set(round, setting) => self.set(round, setting),
            HostRequest::Change(round, correction) => self.correct(round, correction),
            HostRequest::Title(title) => {
                self.edit(Fact::Titled(title)).map(|()| Response::ok("TITLE"))
            }
            HostRequest::Extend(time) => self.extend(time),
            HostRequest::ExtendFor { name, round, span } => {
                self.extend_for(self.find(&name)?, round.unwrap_or(self.round_to_extend()), span)
            }
            HostRequest::Who => Ok(Response::Who(self.attendance(false))),
            HostRequest::Seats { kicked } => Ok(Response::Seats(self.attendance(kicked))),
            HostRequest::Rounds => {
                Ok(Response::Rounds((1..).map_while(|n| self.room.summary(n)).collect()))
            }
            HostRequest::History(name) => {
                Ok(Response::History(self.latest_game(self.find(&name)?)))
            }
            HostRequest::MoveToTeam(team, name) => self.move_to_team(self.find(&name)?, team),
            HostRequest::DealTeams(size) => self.deal_teams(size),
            HostRequest::Highlights(round) => self.games_to_review(round),
            HostRequest::Show(show) => self.show(show),
            HostRequest::Say(text) => Ok(self.say(text)),
            HostRequest::Unsay => Ok(self.unsay()),
            HostRequest::Kick(name) => self.kick(self.find(&name)?),
            HostRequest::Unkick(name) => self.unkick(&name),
            HostRequest::Link(name, student) => self.link(self.find(&name)?, student),
            HostRequest::Rename(old, name) => self.rename(self.find(&old)?, name),
            HostRequest::FriendlyNames(is_on) => self.set_friendly_names(is_on),
            HostRequest::Lock(is_locked) => self.lock(is_locked),
            HostRequest::Private(is_on) => {
                self.edit(Fact::Private(is_on)).map(|()| Response::ok("PRIVATE"))
            }
            HostRequest::NewToken(name) => self.replace_token(&name),
            HostRequest::NewHostKey => self.replace_host_key(from),
            HostRequest::Seat(student) => self.seat_student(student),
            HostRequest::Delete(code) => self.delete(code),
            HostRequest::Words(round) => self.list_words(round),
            HostRequest::AddWords(words) => self.add_words(&words),
            HostRequest::Define(word, text) => self.define(&word, &text),
            HostRequest::ClearWords => self.clear_words(),
            HostRequest::Letters(letters) => {
                self.edit(Fact::Letters(letters)).map(|()| Response::ok("LETTERS"))
            }
            HostRequest::Prune { is_preview } => Ok(self.prune(is_preview)),
            HostRequest::PruneAll { keep, is_preview } => Ok(self.prune_all(keep, is_preview)),
        }
    }

    pub(in crate::classroom::room) fn is_founder(&self, role: Role) -> bool {
        self.room.founder.is_some_and(|founder| role == Role::Player(founder))
    }

    /// Handles a host's command from a group's founder. The founder plays too, so anything that would give
    /// them an advantage is refused. Every request is named here, so a new one does not compile until
    /// somebody has decided whether it is fair.
    pub(super) fn handle_founder(
        &mut self,
        from: ConnectionId,
        own: SeatId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        let is_fair = match &request {
            // The founder has one token, for playing and for hosting. They stay connected when they replace
            // it.
            HostRequest::NewHostKey => return self.give_new_token(own, false),
            HostRequest::NewToken(name) if self.find(name)? == own => {
                return self.give_new_token(own, true);
            }
            HostRequest::Kick(name) if self.find(name)? == own => {
                return Err(Refusal::BadArgs("That is your own seat. To go, type LEAVE."));
            }

            HostRequest::MoveToTeam(team, name) if self.find(name)? == own => {
                return self.choose_team(own, team.clone());
            }

            // A group has no term, and no grades.
            HostRequest::Assign(..)
            | HostRequest::Due { name: Some(_), .. }
            | HostRequest::TakeDueBack { .. }
            | HostRequest::Excuse { .. }
            | HostRequest::Change(..)
            | HostRequest::Set(_, Setting::Graded(_)) => return Err(NOT_FOR_GROUPS),
            HostRequest::Start(start) if start.is_graded => return Err(NOT_FOR_GROUPS),
            // Whoever sets the secret sits the round out.
            HostRequest::Start(start) => {
                return self.start_round(start, start.secret.is_some().then_some(own));
            }

            HostRequest::Secrets => false,
            HostRequest::History(name) => self.find(name)? == own,
            // These are about races that have ended, whose games every player may see unless the room is private.
            HostRequest::Highlights(_) | HostRequest::Show(Show::Game { .. }) => !self.room.private,
            // When a group's round ends, each player is shown their secret. So it can never reopen.
            HostRequest::ExtendFor { name, round, .. } => {
                let round = round.unwrap_or(self.round_to_extend());
                self.find(name)? != own && self.room.is_running(round)
            }
            // Each of these would show the founder the token of another seat, or make a second one.
            HostRequest::NewToken(_)
            | HostRequest::Seat(_)
            | HostRequest::Link(..)
            | HostRequest::Unkick(_) => false,

            // These are allowed although the founder then knows the words, because each round that uses them
            // says so to every player.
            HostRequest::Words(_)
            | HostRequest::AddWords(_)
            | HostRequest::Define(..)
            | HostRequest::ClearWords => true,
            // These show no secret, and everyone can see what they do.
            HostRequest::End
            | HostRequest::MoveToTeam(..)
            | HostRequest::DealTeams(_)
            | HostRequest::Show(_)
            | HostRequest::Extend(_)
            | HostRequest::Set(..)
            | HostRequest::Who
            | HostRequest::Seats { .. }
            | HostRequest::Rounds
            | HostRequest::Due { name: None, .. }
            | HostRequest::Pause(_)
            | HostRequest::Title(..)
            | HostRequest::Unsay
            | HostRequest::Letters(_)
            | HostRequest::Say(_)
            | HostRequest::Kick(_)
            | HostRequest::Rename(..)
            | HostRequest::FriendlyNames(_)
            | HostRequest::Lock(_)
            | HostRequest::Private(_)
            | HostRequest::Prune { .. }
            | HostRequest::PruneAll { .. }
            | HostRequest::Delete(_) => true,
        };
        if is_fair { self.handle_host(from, request) } else { Err(UNFAIR_IN_GROUP) }
    }

    /// The few of a host's requests that another player may make, and only in a group.
    pub(super) fn handle_friend(
        &mut self,
        from: ConnectionId,
        own: SeatId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        let (is_group, absences) = (self.room.is_group(), &self.presence.absences);
        let is_setter = self.room.running_round().is_some_and(|race| race.is_set_by(own));
        let refuse = |advice| Err(Refusal::new("NOT_HOST", advice));
        match &request {
            HostRequest::History(_) => refuse("Name the round too, like this: HISTORY Ann 1"),
            HostRequest::MoveToTeam(..) => {
                refuse("A team's name is one word, like this: TEAM Table3")
            }
            _ if !is_group => Err(NOT_HOST),

            HostRequest::Start(_) | HostRequest::End | HostRequest::Pause(false)
                if absences.is_founder_away() =>
            {
                self.handle_founder(from, own, request)
            }
            HostRequest::Start(Start { secret: Some(_), .. }) => {
                self.handle_founder(from, own, request)
            }
            HostRequest::End if is_setter => self.handle_founder(from, own, request),
            HostRequest::Who if !self.room.private => self.handle_founder(from, own, request),

            HostRequest::Start(_) => {
                refuse("Ask the founder, or set a secret: START RWX SECRET 123")
            }
            HostRequest::End | HostRequest::Pause(false) if absences.is_founder_expected() => {
                refuse("The founder has left. After a minute, anyone may do that.")
            }
            _ => Err(NOT_HOST),
        }
    }
}
