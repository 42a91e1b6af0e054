//! The commands of a room, with a file for each topic. `correcting.rs`, for example, has all that there is
//! to `GRADED`: its entry in the table of verbs with its help, its parser, its rule and its reply.
//!
//! A verb's parser runs in the connection's task, and makes a [`Request`]. The rule runs in the room's task,
//! as a method of [`Batch`]. It checks first and records facts last, so that a refusal changes nothing.
//!
//! To add a command for hosts, write its verb and its rule in the file of its topic, and list it in `host.rs`.

mod arguments;
pub(super) mod assigning;
pub(super) mod correcting;
mod crowding;
pub(super) mod deadlines;
mod debriefing;
mod entering;
pub(super) mod host;
mod managing;
pub(super) mod playing;
mod reporting;
mod rounds;
mod seating;
pub(super) mod space;
mod teaming;
mod vocabulary;

use super::presence::Role;
use super::refusals::{DEAD_KEY, NOT_FOR_ROOMS, NOT_IN_ROOM};
use super::{Batch, Code, ConnectionId, KeyHash, Name, Response};
use crate::game::protocol::{Command, GameCommand, ParsedLine, Refusal, ReviewForm, Verb};
use crate::rules::Word;
pub(crate) use debriefing::game_of;
pub(crate) use entering::WayIn;
pub(crate) use host::HostRequest;
pub(crate) use rounds::{Start, TimeLimit};

static FIRST_VERBS: &[Verb] = &[
    entering::JOIN,
    entering::REJOIN,
    entering::RESUME,
    entering::HOST,
    entering::NEWROOM,
    entering::GROUP,
    entering::SCREEN,
    reporting::BOARD,
    debriefing::SUMMARY,
    teaming::TEAM,
    teaming::TEAMS,
    entering::LEAVE,
];
static LAST_VERBS: &[Verb] = &[assigning::MYROUNDS, assigning::OPEN, entering::WATCH];

/// Every verb about rooms, in the order in which `HELP` lists them.
pub(crate) fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    FIRST_VERBS.iter().chain(host::VERBS).chain(LAST_VERBS)
}

#[derive(Debug, PartialEq)]
pub(crate) enum RoomCommand {
    Enter(WayIn),
    /// The code is `None` if the text is not shaped like one.
    Screen(Option<Code>),
    Leave,
    Watch,
    /// Something that only the room can answer.
    Ask(Request),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    /// A name, and for `REJOIN` the hash of its ticket. Whoever joins again with the same name and ticket
    /// gets the same seat.
    Join(Name, Option<KeyHash>),
    Resume(KeyHash),
    /// The standings of one round, or else the totals.
    Board(Option<usize>),
    Status,
    Guess(Word),
    GiveUp,
    /// The answer to "play again?". `None` is neither yes nor no.
    Again(Option<bool>),
    History,
    /// For `REVIEW`: the same game as `History` gives. It is refused while a review could give away a secret
    /// that is still in play.
    GameToReview,
    /// `HISTORY` or `REVIEW` of the last game that the player with this name had in that round.
    GameOf {
        name: String,
        round: usize,
        review: Option<ReviewForm>,
    },
    Summary(Option<usize>),
    MyRounds,
    Open(usize),
    /// The player joins or founds this team.
    Team(Name),
    Teams,
    Host(HostRequest),
    /// Several of a host's requests, of which all take effect or none. It brings the host's key, since
    /// it comes over HTTP from a connection that has not entered the room.
    Together(KeyHash, Vec<HostRequest>),
}

impl Request {
    /// Whether the response depends on results, and so should wait for costs that are on their way.
    pub fn shows_results(&self) -> bool {
        matches!(
            self,
            Self::Board(_)
                | Self::Status
                | Self::MyRounds
                | Self::Summary(_)
                | Self::Host(HostRequest::Who | HostRequest::Seats { .. })
        )
    }
}

/// What a command that also works alone, such as `GUESS`, asks of a room.
impl TryFrom<Command> for Request {
    type Error = Refusal;

    fn try_from(command: Command) -> Result<Self, Refusal> {
        match command {
            Command::Game(GameCommand::Guess(guess)) => Ok(Self::Guess(guess)),
            Command::Game(GameCommand::GiveUp) => Ok(Self::GiveUp),
            Command::Game(GameCommand::Again(answer)) => Ok(Self::Again(answer)),
            Command::Game(GameCommand::History) => Ok(Self::History),
            Command::Game(GameCommand::Review { .. }) => Ok(Self::GameToReview),
            Command::Game(GameCommand::Suggest | GameCommand::Hint(_)) => Err(Refusal::new(
                "IN_ROOM",
                "A room allows no SUGGEST or HINT. Type REVIEW after a game.",
            )),
            Command::Status => Ok(Self::Status),
            _ => Err(NOT_FOR_ROOMS),
        }
    }
}

impl From<RoomCommand> for ParsedLine {
    fn from(command: RoomCommand) -> Self {
        Command::Room(Box::new(command)).into()
    }
}

impl From<WayIn> for ParsedLine {
    fn from(way_in: WayIn) -> Self {
        RoomCommand::Enter(way_in).into()
    }
}

impl From<Request> for ParsedLine {
    fn from(request: Request) -> Self {
        RoomCommand::Ask(request).into()
    }
}

impl From<HostRequest> for ParsedLine {
    fn from(request: HostRequest) -> Self {
        Request::Host(request).into()
    }
}

impl Batch<'_> {
    pub(super) fn handle(
        &mut self,
        from: ConnectionId,
        request: Request,
    ) -> Result<Response, Refusal> {
        let role = self.presence.role(from).ok_or(NOT_IN_ROOM);
        let seat = role.clone().and_then(|role| {
            role.seat().ok_or(Refusal::new(
                "NOT_PLAYER",
                "A host does not play. To host and play, LEAVE and use GROUP.",
            ))
        });
        match request {
            Request::Join(name, ticket) => self.join(from, name, ticket),
            Request::Resume(key) => self.resume(from, key),
            Request::Board(round) => self.board_for(role?, round).map(Response::Board),
            Request::Status => Ok(Response::Status(Box::new(self.status(role?)))),
            Request::Guess(guess) => self.make_move(seat?, Some(guess)),
            Request::GiveUp => self.make_move(seat?, None),
            Request::Again(answer) => self.again(seat?, answer),
            Request::History => Ok(Response::History(self.latest_game(seat?))),
            Request::GameToReview => self.game_to_review(seat?),
            Request::GameOf { name, round, review } => {
                self.game_of(role?, &name, round, review.is_some())
            }
            Request::Summary(round) => self.summary(role?, round),
            Request::MyRounds => Ok(Response::MyRounds(self.own_rounds(seat?))),
            Request::Open(round) => self.open(seat?, round),
            Request::Team(team) => self.choose_team(seat?, team),
            Request::Teams => Ok(self.list_teams(role?)),
            Request::Together(key, _) if key != self.room.host_key => Err(DEAD_KEY),
            Request::Together(_, requests) => self.all_or_nothing(|batch| {
                let responses = requests.into_iter().map(|each| batch.handle_host(from, each));
                responses.collect::<Result<_, _>>().map(Response::Together)
            }),
            Request::Host(request) => match role? {
                Role::Host => self.handle_host(from, request),
                role if self.is_founder(role) => self.handle_founder(from, seat?, request),
                Role::Player(seat) => self.handle_friend(from, seat, request),
            },
        }
    }
}
