//! `PRETTY` and `TAGGED`: what a session keeps for them, and the little more that `PRETTY` takes as typed.

use super::Session;
use super::state::State;
use crate::classroom::room::Response;
use crate::game::protocol::pretty::{Scene, render};
use crate::game::protocol::rooms::RoomReply;
use crate::game::protocol::{GameCommand, GameResult, Reply, tagged};
use crate::rules::{Points, Word};

impl Session {
    pub(super) fn set_pretty(&mut self, is_on: bool) -> Reply {
        self.is_easy = is_on;
        self.pretty = is_on.then(|| self.pretty.take().unwrap_or_default());
        Reply::Pretty
    }

    /// The reply as this client wants it. A goodbye stays as it is, since it also closes the connection.
    pub(super) fn present(&mut self, reply: Reply) -> Reply {
        if matches!(reply, Reply::Bye(_)) {
            return reply;
        }
        if !self.is_tagged {
            return self.prettify(reply);
        }
        let is_founder = matches!(&self.state, State::Member(member) if member.is_founder);
        let way_back = tagged::way_back(&reply, is_founder);
        Reply::Text(tagged::write(&self.prettify(reply).to_string(), way_back))
    }

    fn prettify(&mut self, reply: Reply) -> Reply {
        let next = self.prompt();
        let Some(total) = &mut self.pretty else { return reply };
        if let Some(result) = result_in(&reply) {
            total.games += 1;
            if let GameResult::Won { guesses } = result {
                total.wins += 1;
                total.points += Points::for_win_on(guesses);
            }
        }
        let mut scene = Scene {
            game: None,
            seed: self.dealer.seed,
            next,
            total,
            name: None,
            may_start_a_rematch: false,
        };
        match &self.state {
            State::Alone(game) => scene.game = Some(game),
            State::Reversed(_) => {}
            State::Member(member) => {
                scene.name = member.name.as_ref();
                scene.may_start_a_rematch = member.is_founder;
            }
        }
        Reply::Text(render(&reply, &scene))
    }

    /// In a reverse game, `xr` or `w` will do for a hint.
    pub(super) fn takes_bare_hint(&self, word: &str) -> bool {
        let is_reversed = matches!(self.state, State::Reversed(_));
        is_reversed && self.pretty.is_some() && word.chars().all(|letter| "rxwRXW".contains(letter))
    }
}

fn result_in(reply: &Reply) -> Option<GameResult> {
    match reply {
        Reply::GameOver(result, _) => Some(*result),
        Reply::Room(reply) => match &**reply {
            RoomReply::Response(Response::GameOver { game, .. }) => {
                Some(GameResult::of(game, None))
            }
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn with_hint_in_order(command: GameCommand) -> GameCommand {
    let GameCommand::Hint(hint) = command else { return command };
    let mut marks: Vec<_> = hint.to_ascii_uppercase().chars().collect();
    marks.sort_unstable();
    GameCommand::Hint(Word::from(&String::from_iter(marks)).unwrap_or_default())
}
