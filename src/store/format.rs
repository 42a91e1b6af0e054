//! A fact as a row. Written out by hand, because files must outlive any renaming in the code.
//!
//! | kind | seat | data, separated by spaces | key |
//! | --- | --- | --- | --- |
//! | `host` | | | yes |
//! | `seat` | | name, and from a class list: id, full name | yes |
//! | `token`, `unkick` | yes | | yes |
//! | `enrol` | yes | id, full name | |
//! | `void`, `unvoid` | | round | |
//! | `rename` | yes | name | |
//! | `kick`, `prune`, `giveup` | yes | | |
//! | `group`, `lock`, `unlock`, `private`, `public`, `nowords`, `end` | | | |
//! | `start` | | `rwx` or `durdle`, length or `-`, yellow, games, ranking, deadline or `-`, shared secrets | |
//! | `words` | | the words that were added | |
//! | `extend` | | deadline | |
//! | `grant` | yes | round, deadline | |
//! | `lapse` | yes | round | |
//! | `deal`, `guess` | yes | the secret, the guess | |
//! | `cost` | yes | billionths of a guess | |

use crate::coach::Cost;
use crate::room::{Fact, KeyHash, Name, Plan, Ranking, SeatId, Student};
use crate::rules::{GameOptions, Kind, Secret, Word};

pub(super) struct Row<Text> {
    pub kind: Text,
    pub seat: Option<SeatId>,
    pub data: Text,
    pub key: Option<KeyHash>,
}

pub(super) fn encode(fact: &Fact) -> Row<std::borrow::Cow<'_, str>> {
    let (kind, seat, data, key) = match fact {
        Fact::HostKey(key) => ("host", None, "".into(), Some(key)),
        Fact::Seated { name, token, student: None } => {
            ("seat", None, name.as_str().into(), Some(token))
        }
        Fact::Seated { name, token, student: Some(student) } => (
            "seat",
            None,
            format!("{name} {} {}", student.id, student.full_name).into(),
            Some(token),
        ),
        Fact::Token { seat, token } => ("token", Some(seat), "".into(), Some(token)),
        Fact::Renamed { seat, name } => ("rename", Some(seat), name.as_str().into(), None),
        Fact::Kicked { seat } => ("kick", Some(seat), "".into(), None),
        Fact::Unkicked { seat, token } => ("unkick", Some(seat), "".into(), Some(token)),
        Fact::Enrolled { seat, student } => {
            ("enrol", Some(seat), format!("{} {}", student.id, student.full_name).into(), None)
        }
        Fact::Pruned { seat } => ("prune", Some(seat), "".into(), None),
        Fact::Founded => ("group", None, "".into(), None),
        Fact::Locked(true) => ("lock", None, "".into(), None),
        Fact::Locked(false) => ("unlock", None, "".into(), None),
        Fact::Private(true) => ("private", None, "".into(), None),
        Fact::Private(false) => ("public", None, "".into(), None),
        Fact::WordsAdded(words) => (
            "words",
            None,
            words.iter().map(Secret::as_str).collect::<Vec<_>>().join(" ").into(),
            None,
        ),
        Fact::WordsCleared => ("nowords", None, "".into(), None),
        Fact::Started(plan) => ("start", None, encode_plan(plan).into(), None),
        Fact::Extended { deadline } => ("extend", None, deadline.to_string().into(), None),
        Fact::Granted { seat, round, deadline } => {
            ("grant", Some(seat), format!("{round} {deadline}").into(), None)
        }
        Fact::Lapsed { seat, round } => ("lapse", Some(seat), round.to_string().into(), None),
        Fact::Ended => ("end", None, "".into(), None),
        Fact::Voided { round, is_void: true } => ("void", None, round.to_string().into(), None),
        Fact::Voided { round, is_void: false } => ("unvoid", None, round.to_string().into(), None),
        Fact::Dealt { seat, secret } => ("deal", Some(seat), secret.as_str().into(), None),
        Fact::Guessed { seat, guess } => ("guess", Some(seat), guess.as_str().into(), None),
        Fact::GaveUp { seat } => ("giveup", Some(seat), "".into(), None),
        Fact::Costed { seat, cost } => ("cost", Some(seat), cost.0.to_string().into(), None),
    };
    Row { kind: kind.into(), seat: seat.copied(), data, key: key.copied() }
}

pub(super) fn decode(Row { kind, seat, data, key }: Row<&str>) -> Option<Fact> {
    Some(match kind {
        "host" => Fact::HostKey(key?),
        "seat" => {
            let (name, student) = data.split_once(' ').unwrap_or((data, ""));
            Fact::Seated { name: Name::stored(name), token: key?, student: decode_student(student) }
        }
        "token" => Fact::Token { seat: seat?, token: key? },
        "rename" => Fact::Renamed { seat: seat?, name: Name::stored(data) },
        "kick" => Fact::Kicked { seat: seat? },
        "unkick" => Fact::Unkicked { seat: seat?, token: key? },
        "enrol" => Fact::Enrolled { seat: seat?, student: decode_student(data)? },
        "prune" => Fact::Pruned { seat: seat? },
        "group" => Fact::Founded,
        "lock" => Fact::Locked(true),
        "unlock" => Fact::Locked(false),
        "private" | "public" => Fact::Private(kind == "private"),
        "words" => Fact::WordsAdded(
            data.split(' ').map(|word| Secret::durdle(word).ok()).collect::<Option<_>>()?,
        ),
        "nowords" => Fact::WordsCleared,
        "start" => Fact::Started(Box::new(decode_plan(data)?)),
        "extend" => Fact::Extended { deadline: data.parse().ok()? },
        "grant" => {
            let (round, deadline) = data.split_once(' ')?;
            Fact::Granted {
                seat: seat?,
                round: round.parse().ok()?,
                deadline: deadline.parse().ok()?,
            }
        }
        "lapse" => Fact::Lapsed { seat: seat?, round: data.parse().ok()? },
        "end" => Fact::Ended,
        "void" | "unvoid" => Fact::Voided { round: data.parse().ok()?, is_void: kind == "void" },
        "deal" => Fact::Dealt { seat: seat?, secret: decode_secret(data)? },
        "guess" => Fact::Guessed { seat: seat?, guess: Word::from(data).ok()? },
        "giveup" => Fact::GaveUp { seat: seat? },
        "cost" => Fact::Costed { seat: seat?, cost: Cost(data.parse().ok()?) },
        _ => return None,
    })
}

fn decode_student(data: &str) -> Option<Box<Student>> {
    let (id, full_name) = data.split_once(' ')?;
    Some(Box::new(Student { id: id.into(), full_name: full_name.into() }))
}

fn encode_plan(Plan { options, games, ranking, deadline, shared }: &Plan) -> String {
    let kind = options.kind.traits().name.to_lowercase();
    let length = options.length.map_or("-".into(), |length| length.to_string());
    let deadline = deadline.map_or("-".into(), |deadline| deadline.to_string());
    // In format 1 this field only said whether the round ranks by skill.
    let ranking = match ranking {
        Ranking::Points => "false",
        Ranking::SkillOfFinishedGames => "true",
        Ranking::Skill => "skill",
    };
    let start = format!("{kind} {length} {} {games} {ranking} {deadline}", options.yellow);
    shared.iter().fold(start, |text, secret| text + " " + secret.as_str())
}

fn decode_plan(data: &str) -> Option<Plan> {
    let mut words = data.split(' ');
    let kind = Kind::named(words.next()?)?;
    let length = match words.next()? {
        "-" => None,
        length => Some(length.parse().ok()?),
    };
    let options = GameOptions { kind, length, yellow: words.next()?.parse().ok()? };
    let fits = |secret: &Secret| options.allow(secret);
    Some(Plan {
        options,
        games: words.next()?.parse().ok().filter(|games| (1..=u16::MAX.into()).contains(games))?,
        ranking: match words.next()? {
            "false" => Ranking::Points,
            "true" => Ranking::SkillOfFinishedGames,
            "skill" => Ranking::Skill,
            _ => return None,
        },
        deadline: match words.next()? {
            "-" => None,
            time => Some(time.parse().ok()?),
        },
        shared: words.map(|word| decode_secret(word).filter(fits)).collect::<Option<_>>()?,
    })
}

/// A `deal` row does not name its game. `Room::apply` checks that the secret fits the round.
fn decode_secret(text: &str) -> Option<Secret> {
    Kind::ALL.into_iter().find_map(|kind| (kind.traits().secret)(text).ok())
}
