//! A session's state, and which part of it answers each command.
//!
//! `handle` is an ordinary function, and not `async`. A guess played alone needs nothing that it would
//! have to wait for, so it is answered on the spot. The few requests that do have to wait, for the
//! coach or for a room, return a [`Step::Wait`], and the connection then awaits `wait_for`.

use std::{sync::Arc, time::Duration};

use tokio_util::sync::CancellationToken;

use super::dealer::Dealer;
use super::reverse::Reverse;
use super::rooms::{Member, Visitor};
use super::step::Decision;
use super::{Caller, SessionContext, Step, Work, easy, pretty, solo};
use crate::game::protocol::pretty::Total;
use crate::game::protocol::{
    Audience, Bye, Casual, Command, GameCommand, Prompt, Refusal, Reply, ReplyLine, Seed, Status,
    as_verb,
};
use crate::rules::{Game, GameOptions, Mode};

pub(crate) struct Session {
    pub(super) context: Arc<SessionContext>,
    pub(super) state: State,
    pub(super) dealer: Dealer,
    pub(super) is_easy: bool,
    /// Only `pretty` looks inside this.
    pub(super) pretty: Option<Box<Total>>,
    pub(super) is_tagged: bool,
    /// Only `rooms` looks at this.
    pub(super) visitor: Visitor,
}

/// An enum is as large as its largest variant, and every idle connection holds one. So the rarer
/// states are boxed.
pub(super) enum State {
    Alone(Game),
    Reversed(Box<Reverse>),
    /// In a room, which holds the game.
    Member(Box<Member>),
}

impl Session {
    /// A new session, and its greeting. Cancelling `hang_up` closes the connection.
    pub fn begin(
        context: Arc<SessionContext>,
        caller: Caller,
        hang_up: CancellationToken,
    ) -> (Self, Reply) {
        let mut dealer = Dealer::default();
        let game = dealer.deal(&context, GameOptions::plain(context.first_game), None);
        let game = game.expect("a word list has words of its default length");
        let greeting = Reply::Game(game.mode());
        let visitor = Visitor::new(caller, hang_up);
        (
            Self {
                context,
                state: State::Alone(game),
                dealer,
                is_easy: false,
                pretty: None,
                is_tagged: false,
                visitor,
            },
            greeting,
        )
    }

    /// Takes one request. A line that could not be parsed is a request too, since it is owed a reply.
    pub fn handle(&mut self, request: Result<Command, Refusal>) -> Step {
        let decision = request.and_then(|command| self.decide(command));
        match decision.unwrap_or_else(|refusal| Step::Reply(self.refuse(refusal))) {
            Step::Reply(reply) if self.pretty.is_some() || self.is_tagged => {
                Step::Reply(self.present(reply))
            }
            step => step,
        }
    }

    fn decide(&mut self, command: Command) -> Decision {
        match (command, &mut self.state) {
            (Command::Game(command), _) => self.play(command),
            (Command::Casual(line), _) => self.decide_casual(line),
            (Command::Pretty(is_on), _) => Ok(Step::Reply(self.set_pretty(is_on))),
            (Command::Tagged, _) => {
                self.is_tagged = true;
                Ok(Step::Reply(Reply::Line(ReplyLine::ok("TAGGED"))))
            }
            (Command::Easy(is_easy), _) => {
                self.is_easy = is_easy;
                Ok(Step::Reply(Reply::easy(is_easy)))
            }
            (Command::Ping, _) => Ok(Step::Reply(Reply::Line(ReplyLine::new("PONG")))),

            (Command::Room(command), _) => self.decide_about_rooms(*command),
            (command, State::Member(member)) => member.decide(command),

            (Command::Play(options, seed), _) => self.play_alone(options, seed),
            (Command::PlayReverse, _) => Reverse::begin(&self.context),
            (Command::Help(topic), _) => {
                Reply::help(&topic, &[Audience::Alone], None).map(Step::Reply)
            }
            (Command::Status, State::Alone(game)) => {
                Ok(Step::Reply(Reply::Status(Box::new(Status {
                    seed: self.dealer.seed,
                    keyboard: self.context.keyboard.clone(),
                    web_port: self.context.web_port,
                    ..Status::alone(game)
                }))))
            }
            (Command::Status, State::Reversed(reverse)) => {
                let status =
                    Status { web_port: self.context.web_port, ..Status::reversed(&reverse.record) };
                Ok(Step::Reply(Reply::Status(Box::new(status))))
            }
            (Command::Quit, _) => Ok(Step::Reply(Reply::Bye(Bye::Quit))),
        }
    }

    fn decide_casual(&mut self, line: Casual) -> Decision {
        let game = self.open_game();
        match line {
            Casual::WordOrVerb(word) if !self.is_easy || easy::as_guess(word, game).is_none() => {
                self.decide(as_verb(&word)?)
            }
            Casual::Word(word) if self.takes_bare_hint(&word) => self.play(GameCommand::Hint(word)),
            line => self.play(easy::interpret(line, game, self.is_easy)?),
        }
    }

    /// Passes a command on to the game in hand, wherever that is played.
    fn play(&mut self, mut command: GameCommand) -> Decision {
        if let GameCommand::Guess(guess) = &mut command
            && guess.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii())
        {
            *guess = easy::lower(*guess, self.open_game(), self.is_easy)?;
        }
        match &mut self.state {
            State::Alone(game) => {
                solo::handle(game, command, &mut self.dealer, &self.context, self.is_easy)
            }
            State::Reversed(reverse) => {
                let command = if self.pretty.is_some() {
                    pretty::with_hint_in_order(command)
                } else {
                    command
                };
                reverse.handle(command, &mut self.dealer, &self.context)
            }
            State::Member(member) => member.play(command, self.pretty.is_some()),
        }
    }

    pub(super) fn play_first_game(&mut self) -> Decision {
        self.play_alone(GameOptions::plain(self.context.first_game), None)
    }

    fn play_alone(&mut self, options: GameOptions, seed: Option<Seed>) -> Decision {
        let game = self.dealer.deal(&self.context, options, seed)?;
        let reply = Reply::Game(game.mode());
        self.state = State::Alone(game);
        Ok(Step::Reply(reply))
    }

    /// Does the work of a [`Step::Wait`]. Returns its reply, after any events that came before it.
    ///
    /// This is not cancel safe, since a reply would be lost. Drop it only to end the session.
    pub async fn wait_for(&mut self, work: Work) -> Vec<Reply> {
        let mut replies = Vec::new();
        let coach = &self.context.coach;
        let reply = match work {
            Work::Suggestion(game) => Reply::Suggestion(Box::new(coach.suggest(*game).await)),
            Work::Review { game, is_full } => {
                Reply::Review { review: Box::new(coach.review(*game).await), is_full }
            }
            Work::ReverseGuess(record) => {
                let record = *record;
                let guess = coach.suggest(record.clone()).await.guess.unwrap_or_default();
                let is_first = record.guess_count() == 0;
                self.state = State::Reversed(Box::new(Reverse { record, guess }));
                Reply::Guess { guess, is_first }
            }
            Work::Room(work) => self.wait_for_room(work, &mut replies).await,
        };
        replies.push(reply);
        replies.into_iter().map(|reply| self.present(reply)).collect()
    }

    /// The next thing that the server says unasked. Cancel safe.
    ///
    /// Alone, there never is one. A future that never completes lets the connection's `select!` have
    /// the same branches in every state.
    pub async fn next_event(&mut self) -> Reply {
        let event = match &mut self.state {
            State::Member(member) => member.next_event().await,
            State::Alone(_) | State::Reversed(_) => std::future::pending().await,
        };
        self.present(event)
    }

    /// How long the client may go without a request.
    pub fn idle_timeout(&self) -> Duration {
        match &self.state {
            State::Member(member) => member.idle_timeout(self.context.idle_timeout),
            State::Alone(_) | State::Reversed(_) => self.context.idle_timeout,
        }
    }

    /// Every refusal ends with advice on what to type, and only the session knows what that is.
    pub(super) fn refuse(&self, refusal: Refusal) -> Reply {
        tracing::info!(code = refusal.code(), "request refused");
        Reply::Refused(refusal, self.prompt())
    }

    pub(super) fn prompt(&self) -> Prompt {
        match &self.state {
            State::Alone(game) => solo::prompt(game),
            State::Reversed(reverse) => reverse.prompt(),
            State::Member(member) => member.prompt(),
        }
    }

    /// The game in which a guess would count now.
    fn open_game(&self) -> Option<Mode> {
        match &self.state {
            State::Alone(game) => game.outcome().is_none().then(|| game.mode()),
            State::Reversed(_) => None,
            State::Member(member) => member.open_game(),
        }
    }
}
