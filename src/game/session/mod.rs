//! One connection's game: a [`Command`] goes in, and a [`Reply`] comes out.
//!
//! A session knows nothing of sockets or bytes, nor of how its client likes replies to look. It belongs
//! to its connection's task alone, so a game played alone takes no lock and touches no disk.
//!
//! `handle` is an ordinary function, and not `async`, because a guess played alone has nothing to wait
//! for. The few requests that do have to wait, for the coach or for a room, return a [`Step::Wait`], and
//! the connection then awaits `wait_for`.

mod dealer;
mod reverse;
mod solo;

use std::{sync::Arc, time::Duration};

use super::coach::Coach;
use super::config::Config;
use super::protocol::{
    Audience, Bye, Command, Prompt, Refusal, Reply, ReplyLine, ReviewForm, Seed, Status,
};
use super::rooms::{self, Classroom, Member, RoomWork, Visitor};
use crate::rules::{Alphabet, Game, GameOptions};
use dealer::Dealer;
use reverse::Reverse;

pub(crate) use solo::log_result;

pub(crate) struct Session {
    pub context: Arc<SessionContext>,
    pub state: State,
    dealer: Dealer,
    /// What the connection needs in order to enter a room. A game played alone never looks at it.
    pub visitor: Visitor,
}

/// An enum is as large as its largest variant, and every idle connection holds one. So the rarer
/// states are boxed.
pub(crate) enum State {
    Alone(Game),
    /// The server guesses, and the player gives the hints.
    Reversed(Box<Reverse>),
    /// The room holds the game, and this passes commands on to it.
    InRoom(Box<Member>),
}

/// What happens next, once a session has looked at a command.
pub(crate) enum Step {
    /// The reply is ready. Nearly every request of a game played alone ends here.
    Reply(Reply),
    /// The reply needs another task or thread. Pass this to `Session::wait_for`.
    Wait(Work),
}

pub(crate) enum Work {
    /// The coach suggests the next guess in this game.
    Suggestion(Box<Game>),
    /// The coach reviews this game.
    Review(Box<Game>, ReviewForm),
    /// The coach makes the server's next guess, in a reverse game that has come this far.
    ReverseGuess(Box<Game>),
    Room(RoomWork),
}

/// A step, unless the request is refused.
pub(crate) type Decision = Result<Step, Refusal>;

impl Session {
    /// A new session, and its greeting.
    pub fn begin(context: Arc<SessionContext>, visitor: Visitor) -> (Self, Reply) {
        let mut dealer = Dealer::default();
        let game = dealer.deal(&context, GameOptions::plain(context.config.game), None);
        let game = game.expect("a word list has words of its default length");
        let greeting = Reply::Game(game.mode());
        (Self { context, state: State::Alone(game), dealer, visitor }, greeting)
    }

    pub fn handle(&mut self, command: Command) -> Decision {
        let Self { context, state, dealer, .. } = self;
        let reply = match (command, state) {
            (Command::Game(command), State::Alone(game)) => {
                return solo::handle(game, command, dealer, context);
            }
            (Command::Game(command), State::Reversed(reverse)) => {
                return reverse.handle(command, dealer, context);
            }
            (Command::Ping, _) => Reply::Line(ReplyLine::new("PONG")),

            (Command::Room(command), _) => return rooms::handle(self, *command),
            (command, State::InRoom(member)) => return member.handle(command),

            (Command::Play(options, seed), _) => self.play_alone(options, seed)?,
            (Command::PlayReverse, _) => return Reverse::begin(context),
            (Command::Status, State::Alone(game)) => {
                let mut status = Status {
                    seed: dealer.seed,
                    web_port: context.web_port(),
                    ..Status::alone(game)
                };
                status.describe_meaning(|secret| {
                    context.config.words.meanings().get(&secret).cloned()
                });
                // This is told during RWX too, so that a client knows it before it asks for Durdle.
                status.describe_language(context.alphabet);
                Reply::Status(Box::new(status))
            }
            (Command::Status, State::Reversed(reverse)) => Reply::Status(Box::new(Status {
                web_port: context.web_port(),
                ..Status::reversed(&reverse.record)
            })),
            (Command::Help(topic), _) => Reply::help(&topic, &[Audience::Alone], rooms::IN_HELP)?,
            (Command::Quit, _) => Reply::Bye(Bye::Quit),
        };
        Ok(Step::Reply(reply))
    }

    /// Drops whatever the session was doing, and begins a game.
    pub fn play_alone(
        &mut self,
        options: GameOptions,
        seed: Option<Seed>,
    ) -> Result<Reply, Refusal> {
        let game = self.dealer.deal(&self.context, options, seed)?;
        let reply = Reply::Game(game.mode());
        self.state = State::Alone(game);
        Ok(reply)
    }

    /// Does the work of a [`Step::Wait`]. Returns its reply, after any events that came before it.
    ///
    /// This is not cancel safe, since a reply would be lost. Drop it only to end the session.
    pub async fn wait_for(&mut self, work: Work) -> Vec<Reply> {
        let coach = &self.context.coach;
        let reply = match work {
            Work::Suggestion(game) => Reply::Suggestion(Box::new(coach.suggest(*game).await)),
            Work::Review(game, form) => Reply::Review(Box::new(coach.review(*game).await), form),
            Work::ReverseGuess(record) => {
                let record = *record;
                let guess = coach.suggest(record.clone()).await.guess.unwrap_or_default();
                let is_first = record.guess_count() == 0;
                self.state = State::Reversed(Box::new(Reverse { record, guess }));
                Reply::Guess { guess, is_first }
            }
            Work::Room(work) => return rooms::wait_for(self, work).await,
        };
        vec![reply]
    }

    /// The next line that the server sends without being asked, such as `EVENT ROUND`. Cancel safe.
    ///
    /// Only a room sends such lines. Elsewhere this never completes, which lets the connection's `select!`
    /// have the same branches in every state.
    pub async fn next_event(&mut self) -> Reply {
        match &mut self.state {
            // Boxed, so that a connection that is in no room does not hold space for this future.
            State::InRoom(member) => Box::pin(member.next_event()).await,
            State::Alone(_) | State::Reversed(_) => std::future::pending().await,
        }
    }

    /// How long the client may go without a request.
    pub fn idle_timeout(&self) -> Duration {
        let usual = self.context.config.idle_timeout;
        self.member().map_or(usual, |member| member.idle_timeout(usual))
    }

    /// Makes the `ERR` reply. Many refusals end with advice on what to type, which depends on the state.
    pub fn refuse(&self, refusal: Refusal) -> Reply {
        tracing::info!(code = refusal.code(), "request refused");
        Reply::Refused(refusal, self.prompt())
    }

    /// What the session is waiting for the player to type.
    pub fn prompt(&self) -> Prompt {
        match &self.state {
            State::Alone(game) => solo::prompt(game),
            State::Reversed(reverse) => reverse.prompt(),
            State::InRoom(member) => member.prompt(),
        }
    }

    pub fn game_alone(&self) -> Option<&Game> {
        if let State::Alone(game) = &self.state { Some(game) } else { None }
    }

    /// The number after `SEED`, or the date for `DAILY`, if the player chose the latest secret that way.
    pub fn seed(&self) -> Option<u64> {
        self.dealer.seed
    }

    pub fn member(&self) -> Option<&Member> {
        if let State::InRoom(member) = &self.state { Some(member) } else { None }
    }
}

/// The settings and services of one server. A game played alone locks nothing in it.
pub(crate) struct SessionContext {
    pub config: Config,
    /// The alphabet of Durdle games played alone.
    pub alphabet: Alphabet,
    pub coach: Coach,
    pub classroom: Classroom,
}

impl SessionContext {
    pub fn new(config: Config, coach: Coach, classroom: Classroom) -> Self {
        let alphabet = match config.word {
            Some(word) => config.alphabet.for_words(&[word]),
            None => config.words_alphabet,
        };
        Self { config, alphabet, coach, classroom }
    }

    pub fn web_port(&self) -> Option<u16> {
        self.classroom.web_addresses().first().map(|address| address.port())
    }
}
