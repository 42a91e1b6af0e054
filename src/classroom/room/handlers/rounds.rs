//! Starting a round.

use std::collections::HashSet;

use crate::classroom::room::refusals::{IN_ROUND, NO_WORDS};
use crate::classroom::room::{Batch, Event, Fact, Plan, Ranking, Response, Setting, Start};
use crate::game::clock::Millis;
use crate::game::protocol::Refusal;
use crate::game::text::counted;
use crate::rules::{GameOptions, Mode, Secret};

pub(crate) const TOO_MANY_ROUNDS: Refusal =
    Refusal::new("LIMIT", "This room has had all its rounds. LEAVE, and HOST a new one.");

/// A message that is older than this when a round starts was about something else.
const MESSAGE_FOR_A_NEW_ROUND: Millis = 60_000;

impl Batch<'_> {
    pub(super) fn start_round(&mut self, start: &Start) -> Result<Response, Refusal> {
        if self.room.running().is_some() {
            return Err(IN_ROUND);
        }
        let plan = self.plan(start, self.now)?;
        let round = self.room.rounds.len() + 1;
        self.record(Fact::Started { round, plan });
        self.record_settings(start, round);
        self.presence.said.take_if(|_| self.now - self.presence.said_at > MESSAGE_FOR_A_NEW_ROUND);
        for (seat, player) in self.presence.players() {
            let game = self.state(seat).open_game().filter(|game| game.round == round);
            self.events.extend(game.map(|game| (player, Event::Round(game))));
        }
        let seats = counted(self.room.seats.live_count(), "seat", "seats");
        let advice = match self.has_too_few_words(round) {
            true => "Too few words: answers repeat, so marks will mean little.".into(),
            false => format!("Round {round} is on, for {seats}. Try WHO, or END."),
        };
        Ok(Response::ok_saying(format!("START {round}"), advice))
    }

    /// The next round, if the room can have one. Its `TIME` counts from when it `opens_at`.
    pub(super) fn plan(&mut self, start: &Start, opens_at: Millis) -> Result<Box<Plan>, Refusal> {
        if self.room.rounds.len() >= self.limits.rounds {
            return Err(TOO_MANY_ROUNDS);
        }
        self.check_space()?;
        self.check_letters(start.secret.as_slice())?;
        let deadline = start.time.map(|limit| self.deadline(limit, opens_at)).transpose()?;
        let (options, shared) = self.choose_secrets(start).ok_or(NO_WORDS)?;
        let ranking = if start.skill { Ranking::Skill } else { Ranking::Points };
        Ok(Box::new(Plan { options, games: start.games, ranking, deadline, shared }))
    }

    /// Gives a new round those of its settings that are not part of its plan.
    pub(super) fn record_settings(&mut self, start: &Start, round: usize) {
        let settings = [
            start.par.map(|par| Setting::Par(Some(par))),
            (!start.is_graded).then_some(Setting::Graded(false)),
            start.title.clone().map(Setting::Title),
        ];
        for setting in settings.into_iter().flatten() {
            self.record(Fact::Changed { round, setting });
        }
    }

    /// The round's kind of game and its shared secrets, unless there is no word for it.
    fn choose_secrets(&mut self, start: &Start) -> Option<(GameOptions, Vec<Secret>)> {
        let mut options = start.options;
        if options.kind.traits().uses_words {
            options.alphabet = self.alphabet_to_play();
        }
        let words = &self.room.words;
        let count = if start.own || start.skill { 0 } else { start.games };
        if start.secret.is_none() && options.kind.traits().uses_words && !words.today().is_empty() {
            words.of_length(words.today(), options.length).next()?;
            return Some((
                options,
                words.draw_shared(options.length, count, || self.randomness.number()),
            ));
        }
        let mut draw = || start.secret.or_else(|| self.randomness.secret(options));
        Some((Mode::of(&draw()?, options).into(), varied(count, draw)))
    }
}

/// Draws without a repeat for as long as new secrets can be found, which matters with a short list.
fn varied(count: usize, mut draw: impl FnMut() -> Option<Secret>) -> Vec<Secret> {
    const TRIES: usize = 200;
    let mut seen = HashSet::new();
    let next = || {
        let fresh = std::iter::from_fn(&mut draw).take(TRIES).find(|secret| !seen.contains(secret));
        let secret = fresh.or_else(|| {
            seen.clear();
            draw()
        })?;
        seen.insert(secret);
        Some(secret)
    };
    std::iter::from_fn(next).take(count).collect()
}
