//! Starting a round.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::HostRequest;
use super::arguments::{chosen_par, duration, moment, next_word, title_text};
use crate::classroom::clock::Millis;
use crate::classroom::room::refusals::{
    IN_ROUND, NO_ROUND, NO_WORDS, SKILL_HAS_NO_PAR, TEAMS_ARE_UNGRADED,
};
use crate::classroom::room::{
    Batch, Event, Fact, Limits, Plan, Ranking, Response, SeatId, Setting, counted_sides,
};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{
    Arguments, add_game_option, in_capitals, number, split_first_word,
};
use crate::game::protocol::game_texts::texts;
use crate::game::protocol::{Refusal, Verb};
use crate::rules::{Alphabet, GameOptions, Kind, Mode, Par, PlayError, Secret};

const TOO_MANY_ROUNDS: Refusal =
    Refusal::new("LIMIT", "This room has had all its rounds. LEAVE, and HOST a new one.");

/// When a round starts, the host's message is taken off the screens if it is older than this, since it was
/// about something else.
const MESSAGE_FOR_A_NEW_ROUND: Millis = 60_000;

pub(super) const START: Verb = Verb {
    usage: "START <game> [options]",
    example: "START RWX TIME 3m",
    summary: "start a round; HELP START lists the options",
    details: &[
        "The game is RWX, or DURDLE with a length and YELLOW or ANYWHERE if you like.",
        "  TRIES 6      a house rule, as are REAL and HARD; see HELP PLAY",
        "  SECRET cell  you choose the secret (not with OWN, GAMES or SKILL)",
        "               In a group anyone may set one, and then sits the round out.",
        "  OWN          each player has their own secrets, so copying is useless",
        "  TEAMS        each team plays one game together, ungraded; see HELP TEAM",
        "  GAMES 5      up to 1000 games each",
        "  TIME 3m      a time limit, in s, m, h or d, such as 90s or 6d12h",
        "  UNTIL 2031-03-09T18:00:00+01:00  or a deadline, with its time zone",
        "  SKILL        RWX with OWN secrets, ranked by wins and then by mean cost",
        "  GRADED       it counts in the term's grades, and not only in the standings",
        "  PAR 6        guesses for a full mark, or PAR NONE; see HELP PAR",
        "  TITLE Week 3 a name for the round; TITLE has to come last",
    ],
    listed_for: &[Host],
    parse: |args| Ok(race(args)?.into()),
};

pub(super) const END: Verb = Verb {
    usage: "END",
    example: "END",
    summary: "end the round now",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::End),
};

pub(super) const SECRETS: Verb = Verb {
    usage: "SECRETS",
    example: "SECRETS",
    summary: "see the running round's shared secrets",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Secrets),
};

/// A round, as the host asks for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Start {
    pub options: GameOptions,
    /// The host's own choice of secret, as it was typed. The room's language decides how its capitals are read.
    pub secret: Option<String>,
    /// Whether each seat has its own secrets.
    pub own: bool,
    /// Whether the round ranks by wins and then by cost, and not by points.
    pub skill: bool,
    pub in_teams: bool,
    pub games: usize,
    pub time: Option<TimeLimit>,
    pub par: Option<Par>,
    pub is_graded: bool,
    pub title: Option<Arc<str>>,
}

impl Start {
    /// One game on a shared secret, with no time limit and no grade.
    pub fn of(options: GameOptions) -> Self {
        Self {
            options,
            secret: None,
            own: false,
            skill: false,
            in_teams: false,
            games: 1,
            time: None,
            par: Some(Par::usual(options)),
            is_graded: false,
            title: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimeLimit {
    For(Duration),
    Until(Millis),
}

fn race(args: &Arguments) -> Result<HostRequest, Refusal> {
    Ok(HostRequest::Start(new_round(args, false)?.0))
}

/// The options of `START` and `ASSIGN`, and an assignment's opening time.
pub(super) fn new_round(
    args: &Arguments,
    is_assignment: bool,
) -> Result<(Start, Option<Millis>), Refusal> {
    let (game, mut rest) = split_first_word(args.text);
    let mut start = Start::of(GameOptions::plain(Kind::named(game).ok_or(args.wrong())?));
    let (mut games, mut par, mut is_graded, mut opens_at) = (None, None, None, None);
    let mut secret = None;
    while !rest.is_empty() {
        let word = next_word(&mut rest);
        let mut value = || next_word(&mut rest);
        let is_new = match &*in_capitals(word) {
            "SECRET" => {
                let typed = value();
                secret = Some(chosen_secret(start.options.kind, typed, Alphabet::Any)?);
                start.secret.replace(typed.into()).is_none()
            }
            "GAMES" => games.replace(game_count(value())?).is_none(),
            "TIME" => start.time.replace(TimeLimit::For(duration(value())?)).is_none(),
            "UNTIL" => start.time.replace(TimeLimit::Until(moment(value())?)).is_none(),
            "FROM" if is_assignment => opens_at.replace(moment(value())?).is_none(),
            "OWN" => !std::mem::replace(&mut start.own, true),
            "SKILL" => !std::mem::replace(&mut start.skill, true),
            "TEAMS" => !std::mem::replace(&mut start.in_teams, true),
            "PAR" => par.replace(chosen_par(value())?).is_none(),
            "GRADED" => is_graded.replace(true).is_none(),
            "UNGRADED" => is_graded.replace(false).is_none(),
            "TITLE" => start.title.replace(title_text(std::mem::take(&mut rest))?).is_none(),
            _ => add_game_option(&mut start.options, word, value)?,
        };
        if !is_new {
            return Err(Refusal::BadArgs(
                "An option is unknown, repeated or for another game: HELP START",
            ));
        }
    }
    let Start { options, own, skill, in_teams, .. } = start;
    let lengths = secret.map(|secret| secret.length()).zip(options.length);
    Err(Refusal::BadArgs(if secret.is_some() && (own || skill || games.is_some()) {
        "SECRET makes one shared game. Leave out OWN, GAMES and SKILL."
    } else if lengths.is_some_and(|(actual, asked)| actual != asked) {
        "The secret does not have that length. Leave the length out."
    } else if in_teams && (is_assignment || is_graded == Some(true)) {
        return Err(TEAMS_ARE_UNGRADED);
    } else if in_teams && skill {
        "Teams are ranked by points. Leave out SKILL or TEAMS."
    } else if skill && !options.kind.traits().is_solved {
        "Only RWX can be ranked by skill. Type START RWX SKILL"
    } else if skill && par.flatten().is_some() {
        return Err(SKILL_HAS_NO_PAR);
    } else {
        start.games = games.unwrap_or(1);
        start.par = par.unwrap_or((!skill).then(|| Par::usual(options)));
        start.is_graded = is_graded.unwrap_or(is_assignment);
        return Ok((start, opens_at));
    }))
}

fn chosen_secret(kind: Kind, text: &str, alphabet: Alphabet) -> Result<Secret, Refusal> {
    (kind.traits().secret)(text, alphabet.widened().for_reading(text))
        .map_err(|_| Refusal::BadArgs(texts(kind).bad_secret))
}

fn game_count(text: &str) -> Result<usize, Refusal> {
    let count = number(text).filter(|count| (1..=Limits::GAMES).contains(count));
    count.ok_or(Refusal::BadArgs("A round has 1 to 1000 games, like this: GAMES 5"))
}

impl Batch<'_> {
    pub(super) fn start_round(
        &mut self,
        start: &Start,
        setter: Option<SeatId>,
    ) -> Result<Response, Refusal> {
        if self.room.running().is_some() {
            return Err(IN_ROUND);
        }
        // Everyone who came later would join the smallest team, and so the whole class would be in one.
        if start.in_teams && self.presence.player_count() == 0 && !self.room.has_teams() {
            return Err(Refusal::BadArgs("Nobody is here to make teams of. Wait for the players."));
        }
        let plan = Box::new(Plan { setter, ..*self.plan(start, self.now)? });
        if setter.is_some() {
            self.check_friends_could_find(&plan)?;
        }
        self.give_teams_friendly_names();
        let round = self.room.rounds.len() + 1;
        self.record(Fact::Started { round, plan });
        self.record_settings(start, round);
        self.presence.said.take_if(|_| self.now - self.presence.said_at > MESSAGE_FOR_A_NEW_ROUND);
        self.attend(&self.seats_in(round));
        for (seat, player) in self.presence.players() {
            let game = self.state(seat).open_game().filter(|game| game.round == round);
            self.events.extend(game.map(|game| (player, Event::Round(game))));
        }
        self.seats_in(round).into_iter().for_each(|seat| self.tell_of_setter(seat));
        let players = counted_sides(self.room.turnout(self.round(round)?), start.in_teams);
        let advice = match self.has_too_few_words(round) {
            true => "Too few words: answers repeat, so marks will mean little.".into(),
            false if setter.is_some() => {
                format!("Round {round} is on, for {players}. END stops it.")
            }
            false => format!("Round {round} is on, for {players}. Try WHO, or END."),
        };
        Ok(Response::ok_saying(format!("START {round}"), advice))
    }

    /// With `REAL` the others may only guess real words, so a setter would win every round with nonsense, or with a
    /// typing mistake.
    fn check_friends_could_find(&self, plan: &Plan) -> Result<(), Refusal> {
        let is_nonsense = |secret: &Secret| {
            let (word, mode) = (secret.as_str(), Mode::of(secret, plan.options));
            let is_listed = || self.randomness.has_word(word, mode);
            mode.admit(word, None, is_listed) == Err(PlayError::NotAWord)
        };
        match plan.shared.iter().any(is_nonsense) {
            true => {
                Err(Refusal::new("NOT_A_WORD", "With REAL, the secret must be a real word too."))
            }
            false => Ok(()),
        }
    }

    pub(super) fn end(&mut self) -> Result<Response, Refusal> {
        let round = self.room.running().ok_or(NO_ROUND)?;
        self.end_race();
        self.catch_up_at_once();
        Ok(Response::ok(format!("END {round}")))
    }

    pub(super) fn secrets(&self) -> Result<Response, Refusal> {
        let race = self.room.running_round().ok_or(NO_ROUND)?;
        let secrets = Some(race.plan.shared.clone()).filter(|secrets| !secrets.is_empty());
        secrets
            .map(Response::Secrets)
            .ok_or(Refusal::BadArgs("In this round each seat has its own secrets."))
    }

    /// The next round, if the room can have one. Its `TIME` counts from when it `opens_at`.
    pub(super) fn plan(&mut self, start: &Start, opens_at: Millis) -> Result<Box<Plan>, Refusal> {
        if self.room.rounds.len() >= self.limits.rounds {
            return Err(TOO_MANY_ROUNDS);
        }
        self.check_space()?;
        let read = |typed| chosen_secret(start.options.kind, typed, self.alphabet_to_read());
        let secret = start.secret.as_deref().map(read).transpose()?;
        self.check_letters(secret.as_slice())?;
        let deadline = start.time.map(|limit| self.deadline(limit, opens_at)).transpose()?;
        let (options, shared) = self.choose_secrets(start, secret).ok_or(NO_WORDS)?;
        let ranking = if start.skill { Ranking::Skill } else { Ranking::Points };
        let &Start { games, in_teams, .. } = start;
        Ok(Box::new(Plan { options, games, ranking, deadline, shared, in_teams, setter: None }))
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
    fn choose_secrets(
        &mut self,
        start: &Start,
        chosen: Option<Secret>,
    ) -> Option<(GameOptions, Vec<Secret>)> {
        let mut options = start.options;
        let words = &self.room.words;
        if options.kind.traits().uses_words {
            options.alphabet = self.words_alphabet();
            // A chosen secret is played in the language that the host has named, or else in that of the list.
            if let Some(secret) = chosen {
                let named = self.alphabet().language().map(Alphabet::Of);
                options.alphabet = named.unwrap_or(options.alphabet).for_words(&[secret]);
            }
        }
        let count = if start.own || start.skill { 0 } else { start.games };
        if chosen.is_none() && options.kind.traits().uses_words && !words.present().is_empty() {
            words.of_length(words.present(), options.length).next()?;
            return Some((
                options,
                words.draw_shared(options.length, count, || self.randomness.number()),
            ));
        }
        let mut draw = || chosen.or_else(|| self.randomness.secret(options));
        Some((Mode::of(&draw()?, options).into(), varied(count, draw)))
    }
}

/// Draws `count` secrets, and repeats one only when no new one can be found, as happens with a short word
/// list.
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
