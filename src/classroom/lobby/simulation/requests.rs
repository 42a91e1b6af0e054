//! A random request of each kind. A new kind does not compile until it is made here.

use std::time::Duration;

use super::*;
use crate::classroom::clock::CalendarSpan;
use crate::rules::{Alphabet, Par, Rule, Word};

pub(super) const WORDS: [&str; 5] = ["ion", "cell", "atom", "enzyme", "niño"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RequestKind {
    Any(RequestDiscriminants),
    Host(HostRequestDiscriminants),
}

impl RequestKind {
    pub fn all() -> impl Iterator<Item = Self> {
        let any = RequestDiscriminants::VARIANTS
            .iter()
            .filter(|&&kind| kind != RequestDiscriminants::Host);
        any.copied()
            .map(Self::Any)
            .chain(HostRequestDiscriminants::VARIANTS.iter().copied().map(Self::Host))
    }
}

/// Mostly play, so that rounds get somewhere between the host's changes.
pub(super) fn choose_kind(rng: &mut ChaCha8Rng) -> RequestKind {
    use {HostRequestDiscriminants as Host, RequestDiscriminants as Any};
    let weight = |kind: &RequestKind| match kind {
        RequestKind::Any(Any::Guess) => 70,
        RequestKind::Any(Any::Again | Any::Resume | Any::Open) => 16,
        RequestKind::Host(Host::Start | Host::ExtendFor) => 12,
        RequestKind::Host(
            Host::Assign
            | Host::Due
            | Host::Set
            | Host::Change
            | Host::TakeDueBack
            | Host::Pause
            | Host::End
            | Host::Letters
            | Host::AddWords
            | Host::Lock,
        ) => 4,
        RequestKind::Any(Any::Join) => 12,
        RequestKind::Any(_) => 5,
        RequestKind::Host(_) => 1,
    };
    *RequestKind::all().collect::<Vec<_>>().choose_weighted(rng, weight).unwrap()
}

pub(super) fn make(
    kind: RequestKind,
    room: &Room,
    now: Millis,
    keys: &[KeyHash],
    game: Option<OpenGame>,
    rng: &mut ChaCha8Rng,
) -> Request {
    use RequestDiscriminants as Kind;
    let kind = match kind {
        RequestKind::Any(kind) => kind,
        RequestKind::Host(kind) => return Request::Host(make_for_host(kind, room, now, rng)),
    };
    match kind {
        Kind::Join => Request::Join(name(rng), maybe(KeyHash::of("ticket"), rng)),
        Kind::Resume => Request::Resume(*keys.choose(rng).unwrap()),
        Kind::Board => Request::Board(maybe(round(room, rng), rng)),
        Kind::Status => Request::Status,
        Kind::Guess => {
            let fits = |guess: &&&str| game.is_none_or(|game| game.mode.accepts(guess));
            let guess =
                DIGITS.iter().chain(&WORDS).filter(fits).chain(&["12"]).choose(rng).unwrap();
            Request::Guess(Word::from(guess).unwrap())
        }
        Kind::GiveUp => Request::GiveUp,
        Kind::Again => {
            Request::Again(*[Some(true), Some(true), Some(false), None].choose(rng).unwrap())
        }
        Kind::History => Request::History,
        Kind::MyRounds => Request::MyRounds,
        Kind::Open => Request::Open(round(room, rng)),
        Kind::GameToReview => Request::GameToReview,
        Kind::Together => {
            use HostRequestDiscriminants as Host;
            let kinds =
                [Host::Seat, Host::Kick, Host::Start, Host::Set, Host::Change, Host::AddWords];
            let kinds: Vec<_> = kinds.sample(rng, 2).copied().collect();
            let requests = kinds.into_iter().map(|kind| make_for_host(kind, room, now, rng));
            let requests = requests.collect();
            Request::Together(*keys.choose(rng).unwrap(), requests)
        }
        Kind::Host => unreachable!("a host's requests are kinds of their own"),
    }
}

fn make_for_host(
    kind: HostRequestDiscriminants,
    room: &Room,
    now: Millis,
    rng: &mut ChaCha8Rng,
) -> HostRequest {
    use HostRequestDiscriminants as Kind;
    let seat =
        room.seats().all().choose(rng).map_or("nobody".into(), |(_, seat)| seat.name.to_string());
    let student = Student::new(&rng.random_range(0..5).to_string(), "P Q").unwrap();
    let time = Duration::from_secs(rng.random_range(5..90));
    let span = CalendarSpan { length: time, zone: jiff::tz::TimeZone::UTC };
    let date = |rng: &mut ChaCha8Rng| now + rng.random_range(-40_000..60_000);
    match kind {
        Kind::Start => HostRequest::Start(start(time, rng)),
        Kind::Assign => {
            let start = Start {
                secret: None,
                own: true,
                time: Some(TimeLimit::For(time * 2)),
                ..start(time, rng)
            };
            HostRequest::Assign(start, maybe(now + rng.random_range(-5000..20_000), rng))
        }
        Kind::Pause => HostRequest::Pause(rng.random_ratio(1, 4)),
        Kind::Due => {
            let when = match rng.random_range(0..4) {
                0 => When::Now,
                1 => When::Extra(span),
                2 => When::Limit(TimeLimit::Until(date(rng))),
                _ => When::Limit(TimeLimit::For(time)),
            };
            HostRequest::Due { round: round(room, rng), when, name: maybe(seat, rng) }
        }
        Kind::TakeDueBack => HostRequest::TakeDueBack { round: round(room, rng), name: seat },
        Kind::Excuse => {
            HostRequest::Excuse { name: seat, round: round(room, rng), is_excused: rng.random() }
        }
        Kind::Set => {
            let settings = [
                Setting::Title("Week 1".into()),
                Setting::Graded(rng.random()),
                Setting::Void(rng.random_ratio(1, 3)),
            ];
            HostRequest::Set(round(room, rng), settings.choose(rng).unwrap().clone())
        }
        Kind::Change => {
            let words = if rng.random() { NewWords::OfRoom } else { NewWords::Listed(words(rng)) };
            let correction = Correction {
                opening: maybe(maybe(date(rng), rng), rng),
                deadline: maybe(date(rng), rng),
                par: maybe(par(rng), rng),
                words: rng.random_ratio(1, 3).then_some(words),
            };
            HostRequest::Change(round(room, rng), correction)
        }
        Kind::Title => HostRequest::Title("7B".into()),
        Kind::Letters => HostRequest::Letters(*[Alphabet::Az, Alphabet::Any].choose(rng).unwrap()),
        Kind::Secrets => HostRequest::Secrets,
        Kind::Unsay => HostRequest::Unsay,
        Kind::End => HostRequest::End,
        Kind::Extend => HostRequest::Extend(time),
        Kind::ExtendFor => {
            HostRequest::ExtendFor { name: seat, round: maybe(round(room, rng), rng), span }
        }
        Kind::Who => HostRequest::Who,
        Kind::Seats => HostRequest::Seats { kicked: rng.random() },
        Kind::Rounds => HostRequest::Rounds,
        Kind::History => HostRequest::History(seat),
        Kind::Say => HostRequest::Say("hello".into()),
        Kind::Kick => HostRequest::Kick(seat),
        Kind::Unkick => HostRequest::Unkick(seat),
        Kind::Link => HostRequest::Link(seat, student),
        Kind::Rename => HostRequest::Rename(seat, name(rng)),
        Kind::Lock => HostRequest::Lock(rng.random_ratio(1, 5)),
        Kind::Private => HostRequest::Private(rng.random()),
        Kind::NewToken => HostRequest::NewToken(seat),
        Kind::NewHostKey => HostRequest::NewHostKey,
        Kind::Seat => HostRequest::Seat(student),
        Kind::Prune => HostRequest::Prune { is_preview: rng.random_ratio(1, 5) },
        Kind::PruneAll => {
            HostRequest::PruneAll { keep: maybe(2, rng), is_preview: rng.random_ratio(1, 5) }
        }
        Kind::Words => HostRequest::Words(maybe(round(room, rng), rng)),
        Kind::AddWords => HostRequest::AddWords(words(rng)),
        Kind::ClearWords => HostRequest::ClearWords,
        // With the right code it would end the lesson, so that comes last.
        Kind::Delete => HostRequest::Delete(None),
    }
}

fn start(time: Duration, rng: &mut ChaCha8Rng) -> Start {
    let plain = Start {
        options: GameOptions::plain(Kind::Rwx),
        secret: None,
        own: rng.random(),
        skill: false,
        games: rng.random_range(1..4),
        time: maybe(TimeLimit::For(time), rng),
        par: par(rng),
        is_graded: rng.random(),
        title: maybe("Week 1".into(), rng),
    };
    match rng.random_range(0..6) {
        0 => Start { skill: true, par: None, ..plain },
        1 => Start { secret: Secret::rwx("123").ok(), own: false, games: 1, ..plain },
        2 | 3 => Start {
            options: GameOptions {
                rule: Rule::ALL[rng.random_range(0..3)],
                ..GameOptions::plain(Kind::Durdle)
            },
            ..plain
        },
        _ => plain,
    }
}

/// So low that wins are often over it.
fn par(rng: &mut ChaCha8Rng) -> Option<Par> {
    maybe(Par(rng.random_range(1..4)), rng)
}

fn words(rng: &mut ChaCha8Rng) -> Vec<Secret> {
    WORDS.sample(rng, 3).map(|word| Secret::word(word, Alphabet::Any).unwrap()).collect()
}

fn name(rng: &mut ChaCha8Rng) -> Name {
    Name::stored(&format!("p{}", rng.random_range(0..12)))
}

/// One of the last few rounds, or the next, which does not exist.
fn round(room: &Room, rng: &mut ChaCha8Rng) -> usize {
    (room.rounds().len() + 1).saturating_sub(rng.random_range(0..4))
}

fn maybe<T>(value: T, rng: &mut ChaCha8Rng) -> Option<T> {
    rng.random_ratio(2, 3).then_some(value)
}
