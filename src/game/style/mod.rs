//! How one client likes to talk: `EASY`, `PRETTY` and `TAGGED`.
//!
//! A [`Dialogue`] stands between a connection and its [`Session`]. On the way in, it turns what a person
//! has typed, such as `Crane` or `yes`, into a command. On the way out, it rewords the typed reply. A
//! program that turns on no style gets its commands and replies passed through as they are.

mod easy;
pub(crate) mod pretty;
pub(crate) mod tagged;

use std::fmt::Display;
use std::time::Duration;

use super::protocol::{
    Casual, Command, GameCommand, ParsedLine, Prompt, Refusal, Reply, ReplyLine, StyleChange,
    as_verb,
};
use super::rooms::Member;
use super::session::{Decision, Session, State, Step, Work};
use crate::game::protocol::GameResult;
use crate::game::style::tagged::WayBack;
use crate::rules::{Game, Mode, Word};
use pretty::{Scene, Total};

/// A session, with the styles that its client has turned on.
pub(crate) struct Dialogue {
    session: Session,
    is_easy: bool,
    /// `Some` while `PRETTY` is on, with the running score that it shows after each game.
    pretty: Option<Box<Total>>,
    is_tagged: bool,
}

impl Dialogue {
    pub fn new(session: Session) -> Self {
        Self { session, is_easy: false, pretty: None, is_tagged: false }
    }

    /// Takes one request. A line that could not be parsed is a request too, since it is owed a reply.
    pub fn handle(&mut self, line: Result<ParsedLine, Refusal>) -> Step {
        match line.and_then(|line| self.decide(line)) {
            Ok(Step::Reply(reply)) if self.has_style() => Step::Reply(self.reword(reply)),
            Ok(step) => step,
            Err(refusal) => Step::Reply(self.reword(self.session.refuse(refusal))),
        }
    }

    /// See [`Session::wait_for`].
    pub async fn wait_for(&mut self, work: Work) -> Vec<Reply> {
        let mut replies = self.session.wait_for(work).await;
        replies.retain(|reply| self.wants(reply));
        replies.into_iter().map(|reply| self.reword(reply)).collect()
    }

    /// See [`Session::next_event`]. Cancel safe.
    pub async fn next_event(&mut self) -> Reply {
        loop {
            let event = self.session.next_event().await;
            if self.wants(&event) {
                return self.reword(event);
            }
        }
    }

    fn wants(&self, reply: &Reply) -> bool {
        self.pretty.is_none() || !matches!(reply, Reply::Room(it) if it.is_only_for_programs())
    }

    pub fn idle_timeout(&self) -> Duration {
        self.session.idle_timeout()
    }

    fn has_style(&self) -> bool {
        self.is_easy || self.pretty.is_some() || self.is_tagged
    }

    fn decide(&mut self, line: ParsedLine) -> Decision {
        let mut command = match line {
            ParsedLine::Command(command) => command,
            ParsedLine::Style(change) => return Ok(Step::Reply(self.change_style(change))),
            ParsedLine::Casual(Casual::WordOrVerb(word)) if !self.takes_for_guess(word) => {
                return self.decide(as_verb(&word)?);
            }
            ParsedLine::Casual(Casual::VerbOrWord(word)) => {
                return match as_verb(&word).and_then(|line| self.decide(line)) {
                    Err(refusal) if self.takes_for_guess(word) => {
                        let text = format!("That is a command. To guess it, type GUESS {word}");
                        Err(Refusal::Worded { code: refusal.code(), text: text.into() })
                    }
                    decision => decision,
                };
            }
            ParsedLine::Casual(Casual::Word(word)) if self.takes_for_hint(&word) => {
                Command::Game(GameCommand::Hint(word))
            }
            ParsedLine::Casual(line) => {
                Command::Game(easy::interpret(line, self.open_game(), self.is_easy)?)
            }
        };
        self.correct(&mut command)?;
        self.session.handle(command)
    }

    fn change_style(&mut self, change: StyleChange) -> Reply {
        match change {
            StyleChange::Easy(is_on) => {
                self.is_easy = is_on;
                Reply::easy(is_on)
            }
            StyleChange::Pretty(is_on) => {
                self.is_easy = is_on;
                self.pretty = is_on.then(|| self.pretty.take().unwrap_or_default());
                Reply::Pretty
            }
            StyleChange::Tagged => {
                self.is_tagged = true;
                Reply::Line(ReplyLine::ok("TAGGED"))
            }
        }
    }

    /// Changes a command into what the person means. After `EASY`, a guess may have capitals. After `PRETTY`,
    /// a hint may be in any order, and a group's founder can answer `y` to start a rematch.
    fn correct(&self, command: &mut Command) -> Result<(), Refusal> {
        let is_pretty = self.pretty.is_some();
        match command {
            Command::Game(GameCommand::Guess(guess)) if !easy::is_lower_case_ascii(guess) => {
                *guess = easy::lower(*guess, self.open_game(), self.is_easy)?;
            }
            Command::Game(GameCommand::Hint(hint)) if is_pretty => *hint = in_order(hint),
            Command::Game(GameCommand::Again(Some(true))) if is_pretty => {
                if let Some(rematch) = self.session.member().and_then(Member::rematch) {
                    *command = rematch;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// After `EASY`, a word such as `open` is a guess if it fits the game, although it is a command too.
    fn takes_for_guess(&self, word: Word) -> bool {
        self.is_easy && easy::as_guess(word, self.open_game()).is_some()
    }

    /// After `PRETTY`, `xr` or `w` alone will do for a hint in a reverse game.
    fn takes_for_hint(&self, word: &str) -> bool {
        let is_reversed = matches!(self.session.state, State::Reversed(_));
        is_reversed && self.pretty.is_some() && word.chars().all(|letter| "rxwRXW".contains(letter))
    }

    /// The game in which a guess would count now.
    fn open_game(&self) -> Option<Mode> {
        if let Prompt::Guess(mode) = self.session.prompt() { Some(mode) } else { None }
    }

    /// The reply as this client wants it. A goodbye stays as it is, because the connection has to
    /// recognise it in order to close.
    fn reword(&mut self, reply: Reply) -> Reply {
        if !self.has_style() || matches!(reply, Reply::Bye(_)) {
            return reply;
        }
        let hinted = hinted_game(&reply, &self.session).filter(|_| self.is_easy);
        let text = if let Some(total) = &mut self.pretty {
            total.count(&reply, &self.session);
            pretty::render(&reply, hinted, &Scene { session: &self.session, total })
        } else if let Some(feedback) = hinted.and_then(Game::feedback) {
            feedback.explained().to_string()
        } else {
            reply.to_string()
        };
        Reply::Text(if self.is_tagged { tagged::write(&text, &reply, &self.session) } else { text })
    }
}

/// If the reply is a hint, the game in which it was given.
fn hinted_game<'a>(reply: &'a Reply, session: &'a Session) -> Option<&'a Game> {
    match reply {
        Reply::Hint(_) => session.game_alone(),
        Reply::Room(reply) => reply.hinted_game(),
        _ => None,
    }
}

/// A hint as the protocol spells it: `xr` becomes `RX`.
fn in_order(hint: &str) -> Word {
    let mut marks: Vec<_> = hint.to_ascii_uppercase().chars().collect();
    marks.sort_unstable();
    Word::from(&String::from_iter(marks)).unwrap_or_default()
}

/// A room's response or event. `Display` gives its plain lines, and these methods serve the styles.
pub(crate) trait RoomReply: Display + std::fmt::Debug + Send {
    /// The lines that `PRETTY` shows for it.
    fn pretty(&self, scene: &Scene) -> Vec<String>;

    /// True for an event such as `EVENT CHANGED`, which `PRETTY` leaves out.
    fn is_only_for_programs(&self) -> bool {
        false
    }

    /// If this is a hint, its game, which `EASY` and `PRETTY` say more about.
    fn hinted_game(&self) -> Option<&Game> {
        None
    }

    /// If this ends a game, its result, which `PRETTY` adds to the running score.
    fn result(&self) -> Option<GameResult> {
        None
    }

    /// If this gives the client a new way back into its room, what `TAGGED` has to tell it.
    fn way_back(&self, _: &Session) -> Option<WayBack<'_>> {
        None
    }
}
