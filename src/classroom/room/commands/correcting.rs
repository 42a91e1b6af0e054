//! Changing a round's settings. Every such request ends in [`Batch::change_round`].

use super::HostRequest;
use super::arguments::{TypedWords, chosen_par, moment, next_word, title_text};
use crate::classroom::clock::Millis;
use crate::classroom::room::refusals::{
    BAD_DEADLINE, DUE_BEFORE_OPENING, IN_ROUND, NO_WORDS, SKILL_HAS_NO_PAR, TEAMS_ARE_UNGRADED,
    TOO_MANY_ASSIGNMENTS,
};
use crate::classroom::room::{
    Batch, Event, Fact, Limits, Period, Response, Rewording, Setting, Settings,
};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{Arguments, in_capitals, number, yes_or_no_in_full};
use crate::game::protocol::{Refusal, Verb};
use crate::rules::{Alphabet, GameOptions, Par};

const TOO_MANY_REOPENINGS: Refusal =
    Refusal::new("LIMIT", "This room has reopened assignments too often. HOST a new one.");

pub(super) const GRADED: Verb = Verb {
    usage: "GRADED <round> <YES or NO>",
    example: "GRADED 2 NO",
    summary: "say whether a round counts for grades",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(graded(args)?.into()),
};

pub(super) const TITLE: Verb = Verb {
    usage: "TITLE <round or ROOM> <text>",
    example: "TITLE 3 Cell biology",
    summary: "name a round, or the room",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(title(args)?.into()),
};

pub(super) const VOID: Verb = Verb {
    usage: "VOID <round>",
    example: "VOID 2",
    summary: "take a round out of the totals and grades",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Set(args.number()?, Setting::Void(true)).into()),
};

pub(super) const UNVOID: Verb = Verb {
    usage: "UNVOID <round>",
    example: "UNVOID 2",
    summary: "put it back as it was",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Set(args.number()?, Setting::Void(false)).into()),
};

pub(super) const CHANGE: Verb = Verb {
    usage: "CHANGE <round> <options>",
    example: "CHANGE 3 FROM NOW WORDS",
    summary: "correct an assignment's dates, par or words",
    details: &[
        "  FROM 2031-03-02T08:00:00+01:00   a new opening time, or FROM NOW",
        "  UNTIL 2031-03-09T18:00:00+01:00  a new deadline, which may be in the past",
        "  PAR 6                            a new par, or PAR NONE, for a race too",
        "  WORDS                            the words that the room has now",
        "  LIST cell atom gene              or these words; LIST has to come last",
        "Games that have been dealt keep their words, and finished work always stays.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(correction(args)?.into()),
};

/// What `CHANGE` asks for. Whatever is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Correction {
    /// The inner `None` is `FROM NOW`.
    pub opening: Option<Option<Millis>>,
    pub deadline: Option<Millis>,
    /// The inner `None` is `PAR NONE`.
    pub par: Option<Option<Par>>,
    pub words: Option<NewWords>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NewWords {
    /// `CHANGE <round> WORDS`: the words of the room's present list.
    OfRoom,
    /// `CHANGE <round> LIST …`: these words. If none is listed, the round uses the server's.
    Listed(TypedWords),
}

fn graded(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (round, answer) = args.word_and_rest()?;
    let (round, is_graded) = number(round).zip(yes_or_no_in_full(answer)).ok_or(args.wrong())?;
    Ok(HostRequest::Set(round, Setting::Graded(is_graded)))
}

fn title(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (whose, text) = args.word_and_rest()?;
    if whose.eq_ignore_ascii_case("ROOM") {
        return title_text(text).map(HostRequest::Title);
    }
    Ok(HostRequest::Set(number(whose).ok_or(args.wrong())?, Setting::Title(title_text(text)?)))
}

fn correction(args: &Arguments) -> Result<HostRequest, Refusal> {
    let (round, mut rest) = args.word_and_rest()?;
    let round = number(round).ok_or(args.wrong())?;
    let mut new = Correction::default();
    while !rest.is_empty() {
        let is_new = match &*in_capitals(next_word(&mut rest)) {
            "FROM" => match next_word(&mut rest) {
                time if time.eq_ignore_ascii_case("NOW") => new.opening.replace(None).is_none(),
                time => new.opening.replace(Some(moment(time)?)).is_none(),
            },
            "UNTIL" => new.deadline.replace(moment(next_word(&mut rest))?).is_none(),
            "PAR" => new.par.replace(chosen_par(next_word(&mut rest))?).is_none(),
            "WORDS" => new.words.replace(NewWords::OfRoom).is_none(),
            "LIST" => new
                .words
                .replace(NewWords::Listed(TypedWords::new(std::mem::take(&mut rest))?))
                .is_none(),
            _ => false,
        };
        if !is_new {
            return Err(Refusal::BadArgs("An option is unknown or repeated. Type HELP CHANGE"));
        }
    }
    Ok(HostRequest::Change(round, new))
}

impl Batch<'_> {
    pub(super) fn set(&mut self, number: usize, setting: Setting) -> Result<Response, Refusal> {
        let response = match setting {
            Setting::Title(_) => Response::ok("TITLE"),
            Setting::Graded(true) if self.round(number)?.plan.in_teams => {
                return Err(TEAMS_ARE_UNGRADED);
            }
            Setting::Graded(_) => Response::ok("GRADED"),
            Setting::Void(_) if self.room.running() == Some(number) => return Err(IN_ROUND),
            Setting::Void(true) => Response::ok_saying(
                "VOID",
                "That round is out of the totals and grades. UNVOID undoes this.",
            ),
            Setting::Void(false) => Response::ok_saying("UNVOID", "That round is back as it was."),
            Setting::Opening(_) | Setting::Deadline(_) | Setting::Par(_) => Response::ok("CHANGE"),
        };
        self.change_round(number, vec![setting])?;
        Ok(response)
    }

    pub(super) fn correct(
        &mut self,
        number: usize,
        Correction { opening, deadline, par, words }: Correction,
    ) -> Result<Response, Refusal> {
        let round = self.round(number)?;
        if !round.is_assignment() && (opening.is_some() || deadline.is_some() || words.is_some()) {
            return Err(Refusal::BadArgs(
                "That round is a race. CHANGE can only give it a new PAR.",
            ));
        } else if round.is_by_skill() && par.flatten().is_some() {
            return Err(SKILL_HAS_NO_PAR);
        }
        let opening = opening.map(|time| time.unwrap_or(self.now));
        // A date may be in the past here, which is how a reopening is undone.
        let allowed = 0..=self.now + Limits::TIME.as_millis() as Millis;
        if opening.iter().chain(&deadline).any(|time| !allowed.contains(time)) {
            return Err(BAD_DEADLINE);
        }
        let rewording = words.map(|words| self.rewording(number, words)).transpose()?;
        let settings =
            [opening.map(Setting::Opening), deadline.map(Setting::Deadline), par.map(Setting::Par)];
        self.change_round(number, settings.into_iter().flatten().collect())?;
        let Some(rewording) = rewording else { return Ok(Response::ok("CHANGE")) };
        self.reword(number, rewording);
        let warning = "Too few words: answers repeat. Give it a word for each game.";
        Ok(Response::ok_saying("CHANGE", if self.has_too_few_words(number) { warning } else { "" }))
    }

    /// Makes all of these changes or none, and then opens or closes the round as they call for.
    pub(super) fn change_round(
        &mut self,
        round: usize,
        changes: Vec<Setting>,
    ) -> Result<(), Refusal> {
        let mut settings = self.round(round)?.settings.clone();
        changes.iter().for_each(|setting| settings.change(setting));
        self.check_edits_left()?;
        self.check_dates(round, &settings)?;

        let has_new_deadline = settings.deadline != self.round(round)?.deadline();
        let players = self.seats_in(round);
        self.reschedule(
            changes.into_iter().map(|setting| Fact::Changed { round, setting }).collect(),
        );
        self.catch_up_at_once();
        for seat in players.into_iter().filter(|_| has_new_deadline) {
            self.announce_time(seat, round);
        }
        Ok(())
    }

    fn check_dates(&self, number: usize, new: &Settings) -> Result<(), Refusal> {
        let round = self.round(number)?;
        let Some((opening, deadline)) = new.opens_at.zip(new.deadline) else { return Ok(()) };
        // A deadline may equal the opening only if that time has come, as when `DUE NOW` follows `ASSIGN`
        // within one millisecond.
        if deadline < opening || (deadline == opening && self.now < opening) {
            return Err(DUE_BEFORE_OPENING);
        }
        let period = new.period_at(self.now);
        let is_one_more = period != Period::Over
            && !new.is_void
            && self.room.assignments().all(|other| other != number);
        if is_one_more && self.room.assignments().count() >= self.limits.assignments {
            return Err(TOO_MANY_ASSIGNMENTS);
        }
        if (is_one_more || period < round.period) && self.room.reopenings >= self.limits.reopenings
        {
            return Err(TOO_MANY_REOPENINGS);
        }
        Ok(())
    }

    fn rewording(&mut self, number: usize, new: NewWords) -> Result<Rewording, Refusal> {
        let round = self.round(number)?;
        let (options, has_own_words) = (round.plan.options, !round.settings.words.is_empty());
        if !options.kind.traits().uses_words {
            return Err(Refusal::BadArgs("That round is RWX, which has no words."));
        }
        let usual = self.randomness.secret(GameOptions { length: None, ..options });
        let usual_length = usual.map(|word| word.length());
        // A round on the server's words is stored with the usual length, such as 5, even if the host named
        // none. Treat that length as not asked for, or the new list would be cut to its five-letter words.
        let asked = options.length.filter(|_| has_own_words || options.length != usual_length);
        let (words, length) = match new {
            NewWords::OfRoom => (self.room.words.list(self.room.words.present()).to_vec(), asked),
            NewWords::Listed(words) if words.count() == 0 => (Vec::new(), asked),
            NewWords::Listed(words) => (words.read(self.alphabet_to_read())?, None),
        };
        // The export replays all of a round's games in the round's latest alphabet. So the new one has to take
        // every guess that the old one took, and give it the same hint.
        let alphabet = match (options.alphabet, self.alphabet_for(&words)) {
            (Alphabet::Verbatim, _) => Alphabet::Verbatim,
            (Alphabet::Any | Alphabet::Of(_), Alphabet::Az) => Alphabet::Any.for_words(&words),
            (_, new) => new,
        };
        if words.is_empty() {
            let word = self.randomness.secret(GameOptions { length, ..options });
            let length = Some(word.ok_or(NO_WORDS)?.length());
            return Ok(Rewording { words, length, alphabet });
        }
        self.check_space_for_words(words.len(), words.len())?;
        if !words.iter().any(|word| GameOptions { length, ..options }.allow(word)) {
            return Err(NO_WORDS);
        }
        Ok(Rewording { words, length, alphabet })
    }

    /// Records the new words. A player who has made no move yet was told the length of a word from the old
    /// list, and gets a new `EVENT ROUND` if that has changed.
    fn reword(&mut self, round: usize, rewording: Rewording) {
        let told: Vec<_> =
            self.seats_in(round).into_iter().map(|seat| (seat, self.state(seat))).collect();
        self.record(Fact::Reworded { round, rewording: Box::new(rewording) });
        for (seat, before) in told {
            let state = self.state(seat);
            if let Some(game) = state.open_game().filter(|_| state != before) {
                self.tell(seat, Event::Round(game));
            }
        }
    }
}
