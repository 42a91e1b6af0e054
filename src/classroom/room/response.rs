//! A room's response to a request, and its wording.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use super::event::open_game_texts;
use super::seat_state::state_word;
use super::{
    Attendance, Code, Event, Key, Name, OpenGame, OwnRound, Roster, RoundSummary, SeatState,
    Standing, Summary, rows,
};
use crate::game::protocol::game_texts::History;
use crate::game::protocol::layout::{Field, list};
use crate::game::protocol::{GameResult, Prompt, Refusal, ReplyLine, Status};
use crate::rules::{Game, Meaning, Secret};

/// What a room sends to one connection.
#[derive(Debug, PartialEq)]
pub(crate) enum Message {
    Response(Result<Response, Refusal>),
    Event(Event),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Response {
    /// The reply to `HOST`. `site` is the address of the web pages.
    Hosted {
        code: Code,
        key: Key,
        site: Option<String>,
    },
    /// The reply to `GROUP`.
    Founded {
        code: Code,
        name: Name,
        token: Key,
    },
    Entered(Entered),
    /// One for each request, in order.
    Together(Vec<Response>),
    Board(Arc<[Standing]>),

    /// The latest guess of this game got a hint, and the game goes on.
    Hint(Game),
    /// A move ended this game. The secret is withheld while others still play on it.
    GameOver {
        game: Box<Game>,
        secret: Option<Secret>,
        meaning: Option<Meaning>,
        state: SeatState,
        /// What the reply ends with: the mark after the last game of a graded round, and otherwise what to type.
        next: Prompt,
    },
    NextGame(OpenGame),
    /// The seat's latest game, if it has one.
    History(Option<Game>),

    Summary(Summary),
    /// For `HIGHLIGHTS`: games with their players' names. The session has them reviewed, and words its own reply.
    Games(Vec<(Name, Game)>),

    MyRounds(Vec<OwnRound>),
    /// The seat is in the round that it chose. Any game there follows as an event.
    Opened(SeatState),

    Teams(Vec<Roster>),
    Secrets(Vec<Secret>),
    Who(Vec<Attendance>),
    Seats(Vec<Attendance>),
    Status(Box<Status>),
    Rounds(Vec<RoundSummary>),
    Words(Vec<Secret>),
    /// A line that the command has worded itself, such as `OK LOCK`.
    Done(ReplyLine),
    Unkicked {
        name: Name,
        key: Key,
    },
    /// A new key for the seat with this name, or else for the host.
    NewKey {
        name: Option<Name>,
        key: Key,
    },
    /// A new seat for a student of the class list.
    Seated {
        name: Name,
        token: Key,
    },
}

impl Response {
    /// The line `OK <fields>`.
    pub fn ok(fields: impl Display) -> Self {
        Self::Done(ReplyLine::ok(fields))
    }

    /// The line `OK <fields> - <text>`.
    pub fn ok_saying(fields: impl Display, text: impl Into<String>) -> Self {
        Self::Done(ReplyLine::ok(fields).saying(text))
    }
}

/// Where a connection finds itself after `Join` or `Resume`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entered {
    pub code: Code,
    /// `None` for the host.
    pub name: Option<Name>,
    /// The token of a new seat.
    pub token: Option<Key>,
    pub state: SeatState,
    pub is_founder: bool,
    pub is_group: bool,
    /// How many other rounds have a game for this seat.
    pub rounds_waiting: usize,
}

fn hosted(f: &mut Formatter, code: Code, key: &Key, site: Option<&str>) -> fmt::Result {
    write!(f, "ROOM {code} {} - Keep the key private. Next, type HELP.", key.reveal())?;
    site.map_or(Ok(()), |site| write!(f, " Projector: {site}/room/{code}"))
}

fn founded(f: &mut Formatter, code: Code, name: &Name, token: &Key) -> fmt::Result {
    let texts = [
        &format!("Friends: JOIN {code} and a name. You: START RWX"),
        &format!("Friends type JOIN {code} and a name."),
        "Next, type HELP.",
    ];
    ReplyLine::new(format!("GROUP {code} {name} {}", token.reveal()))
        .saying_what_fits(&texts)
        .fmt(f)
}

impl Display for Response {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Hosted { code, key, site } => hosted(f, *code, key, site.as_deref()),
            Self::Founded { code, name, token } => founded(f, *code, name, token),
            Self::Entered(entry) => entry.fmt(f),
            Self::Together(responses) => {
                responses.iter().try_for_each(|response| write!(f, "{response}\r\n"))
            }
            Self::Hint(game) => write!(f, "HINT {}", Field(game.last_turn().map(|turn| turn.1))),
            Self::GameOver { game, secret, meaning, next, .. } => {
                GameResult::of(game, *secret).write_line(f, meaning.as_ref(), *next)
            }
            Self::History(game) => History(game.as_ref()).fmt(f),
            Self::Summary(summary) => summary.fmt(f),
            Self::Games(games) => list(f, "GAMES", &Vec::from_iter(games.iter().map(|it| &it.0))),
            Self::Board(rows) => rows::board(f, rows),
            Self::NextGame(game) => {
                let fields =
                    format!("GAME {} {} {}", game.mode, game.games_left, Field(game.seconds_left));
                ReplyLine::new(fields).saying_what_fits(&open_game_texts(game)).fmt(f)
            }
            Self::Done(line) => line.fmt(f),
            Self::Teams(teams) => rows::teams(f, teams),
            Self::Who(rows) => rows::who(f, rows),
            Self::Seats(rows) => rows::seats(f, rows),
            Self::Status(status) => status.fmt(f),
            Self::NewKey { name, key } => {
                write!(f, "TOKEN {} {} - The old one no longer works.", or_host(name), key.reveal())
            }
            Self::Seated { name, token } => {
                write!(f, "SEAT {name} {} - The student types RESUME and this.", token.reveal())
            }
            Self::Unkicked { name, key } => {
                write!(f, "TOKEN {name} {} - The seat and its results are back.", key.reveal())
            }
            Self::Words(words) => list(f, "WORDS", words),
            Self::Rounds(rounds) => rows::rounds(f, rounds),
            Self::MyRounds(rounds) => rows::own_rounds(f, rounds),
            Self::Opened(state) => opened(*state).fmt(f),
            Self::Secrets(secrets) => list(f, "SECRETS", secrets),
        }
    }
}

pub(crate) fn opened(state: SeatState) -> ReplyLine {
    match state.open_game() {
        Some(_) => ReplyLine::ok("OPEN"),
        None => ReplyLine::ok("OPEN").saying("You have played all your games there."),
    }
}

fn or_host(name: &Option<Name>) -> &str {
    name.as_ref().map_or("HOST", Name::as_str)
}

impl Display for Entered {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let code = self.code;
        let name = or_host(&self.name);
        let state = state_word(self.state);
        let waiting = match self.rounds_waiting {
            1 => "1 assignment is open: MYROUNDS".into(),
            count => format!("{count} assignments are open: MYROUNDS"),
        };
        let next = match self.state {
            _ if self.rounds_waiting > 0 => format!(" {waiting}"),
            SeatState::Playing(_) => String::new(),
            SeatState::Done if self.name.is_none() => " A round is running: try WHO.".into(),
            SeatState::NoRound if self.name.is_none() || self.is_founder => {
                format!(" {}", Prompt::Host)
            }
            state => format!(" {}", Prompt::from(state)),
        };
        let line = match &self.token {
            Some(token) => {
                ReplyLine::new(format!("JOINED {code} {name} {} {state}", token.reveal()))
                    .saying_what_fits(match self.rounds_waiting {
                        0 => &["Keep the token, for RESUME.", "Keep the token."],
                        _ => &["Keep the token. Try MYROUNDS", "Try MYROUNDS"],
                    })
            }
            None => ReplyLine::new(format!("RESUMED {code} {name} {state}"))
                .saying_what_fits(&[&format!("Welcome back.{next}"), next.trim_start()]),
        };
        line.fmt(f)?;
        // `EVENT ROUND` follows as part of the same reply, so that no other event can come between the two.
        self.state.open_game().map_or(Ok(()), |game| write!(f, "\r\n{}", Event::Round(game)))
    }
}
