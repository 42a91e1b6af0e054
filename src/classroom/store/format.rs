//! A fact as a row. Written out by hand, because files must outlive any renaming in the code.
//!
//! | kind | also names | data, separated by spaces |
//! | --- | --- | --- |
//! | `host` | key | |
//! | `seat` | key | name, and from a class list: id, full name |
//! | `token`, `unkick` | seat, key | |
//! | `enrol` | seat | id, full name |
//! | `rename` | seat | name |
//! | `team` | seat | the team's name |
//! | `kick`, `prune` | seat | |
//! | `group`, `lock`, `unlock`, `private`, `public`, `friendly`, `unfriendly`, `nowords`, `noteams`, `noshow`, `az` | | |
//! | `any` | | maybe a language's tag |
//! | `words` | | the words that were added |
//! | `define` | | a word, and its meaning |
//! | `start` | round | `rwx` or `durdle`, length or `-`, the rules, games, ranking, deadline or `-`, shared secrets |
//! | `assign` | round | opening time, and then as for `start` |
//! | `extend` | round | deadline |
//! | `pause`, `unpause` | round | the time |
//! | `due` | round, and maybe seat | deadline |
//! | `from` | round | opening time |
//! | `par` | round | a number of guesses, or `-` |
//! | `list` | round | length or `-`, the alphabet, the round's new words |
//! | `extra`, `extra-grant` | seat, round | when it was given, seconds, time zone |
//! | `undue`, `excuse`, `unexcuse`, `choose`, `revive` | seat, round | |
//! | `graded`, `ungraded`, `open`, `postpone` | round | |
//! | `title` | maybe round | the title |
//! | `show` | seat, round | how many guesses are shown, the time |
//! | `arrive` | seat | the time |
//! | `end` | round | for a race, from format 4 on: the time |
//! | `attend` | round | seats |
//! | `void`, `unvoid` | round | the round again |
//! | `grant` | seat, round | the round again, deadline |
//! | `lapse` | seat, round | the round again |
//! | `deal` | seat, round, game | the secret |
//! | `guess` | seat, round | the guess |
//! | `team-guess` | seat, round | the time, the guess |
//! | `giveup` | seat, round | |
//! | `cost` | seat, round | billionths of a guess |
//!
//! A round's rules are its rule for yellows, and then its alphabet and house rules, each after a `+`, as in
//! `true+tr+tries=6+real+hard`. An alphabet is a language's tag, `und` for any script, or `a-z`, which the
//! rules leave out. A team round has `+teams`, and a round on a friend's secret `+setter=<seat>`.
//! Format 3 wrote `any`, which stands for `Alphabet::Verbatim`.
//!
//! `grant` and `extra-grant` are `due` and `extra` for a seat that also goes to that round.
//!
//! The data of a kind is as it was in format 2, so that an upgrade only has to fill in new columns.

use std::{str::FromStr, time::Duration};

use jiff::tz::TimeZone;

use crate::classroom::clock::CalendarSpan;
use crate::classroom::room::{
    Fact, KeyHash, Limits, Name, OwnTime, Plan, Ranking, Rewording, SeatId, Setting, Showing,
    Student,
};
use crate::game::coach::Cost;
use crate::rules::{Alphabet, GameOptions, Kind, Language, Meaning, Par, Rule, Secret, Word};

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub(super) kind: String,
    pub(super) seat: Option<SeatId>,
    pub(super) round: Option<usize>,
    pub(super) game: Option<String>,
    pub(super) data: String,
    pub(super) key: Option<KeyHash>,
}

impl Row {
    fn new(kind: &str) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    fn seat(self, seat: SeatId) -> Self {
        Self { seat: Some(seat), ..self }
    }

    fn round(self, round: usize) -> Self {
        Self { round: Some(round), ..self }
    }

    fn game(self, game: Kind) -> Self {
        Self { game: Some(game_name(game)), ..self }
    }

    fn data(self, data: impl ToString) -> Self {
        Self { data: data.to_string(), ..self }
    }

    fn key(self, key: KeyHash) -> Self {
        Self { key: Some(key), ..self }
    }
}

pub(crate) fn encode(fact: &Fact) -> Row {
    let row = Row::new;
    match *fact {
        Fact::HostKey(key) => row("host").key(key),
        Fact::Seated { ref name, token, student: None } => row("seat").data(name).key(token),
        Fact::Seated { ref name, token, student: Some(ref student) } => {
            row("seat").data(format!("{name} {}", encode_student(student))).key(token)
        }
        Fact::Token { seat, token } => row("token").seat(seat).key(token),
        Fact::Renamed { seat, ref name } => row("rename").seat(seat).data(name),
        Fact::Kicked { seat } => row("kick").seat(seat),
        Fact::Unkicked { seat, token } => row("unkick").seat(seat).key(token),
        Fact::Enrolled { seat, ref student } => {
            row("enrol").seat(seat).data(encode_student(student))
        }
        Fact::Pruned { seat } => row("prune").seat(seat),
        Fact::Teamed { seat, ref team } => row("team").seat(seat).data(team),
        Fact::TeamsCleared => row("noteams"),
        Fact::Founded => row("group"),
        Fact::Locked(locked) => row(if locked { "lock" } else { "unlock" }),
        Fact::FriendlyNames(is_on) => row(if is_on { "friendly" } else { "unfriendly" }),
        Fact::Private(private) => row(if private { "private" } else { "public" }),
        Fact::WordsAdded(ref words) => row("words").data(joined(words)),
        Fact::Defined(ref it) => row("define").data(format!("{} {}", it.word(), it.text())),
        Fact::Letters(Alphabet::Az) => row("az"),
        Fact::Letters(alphabet) => row("any").data(alphabet.language().map_or("", Language::tag)),
        Fact::WordsCleared => row("nowords"),
        Fact::Started { round, ref plan } => row("start").round(round).data(encode_plan(plan)),
        Fact::Assigned { round, ref plan, opens_at } => {
            row("assign").round(round).data(format!("{opens_at} {}", encode_plan(plan)))
        }
        Fact::Opened { round } => row("open").round(round),
        Fact::Paused { round, is_paused, at } => {
            row(if is_paused { "pause" } else { "unpause" }).round(round).data(at)
        }
        Fact::Postponed { round } => row("postpone").round(round),
        Fact::Changed { round, ref setting } => encode_setting(round, setting).round(round),
        Fact::Reworded { round, ref rewording } => {
            row("list").round(round).data(encode_rewording(rewording))
        }
        Fact::GivenTime { seat, round, ref time, moves_seat } => {
            encode_own_time(round, time, moves_seat).seat(seat).round(round)
        }
        Fact::DueTakenBack { seat, round } => row("undue").seat(seat).round(round),
        Fact::Excused { seat, round, is_excused } => {
            row(if is_excused { "excuse" } else { "unexcuse" }).seat(seat).round(round)
        }
        Fact::Titled(ref title) => row("title").data(title),
        Fact::Shown(Some(Showing { seat, round, step, since })) => {
            row("show").seat(seat).round(round).data(format!("{step} {since}"))
        }
        Fact::Shown(None) => row("noshow"),
        Fact::Arrived { seat, at } => row("arrive").seat(seat).data(at),
        Fact::Chose { seat, round } => row("choose").seat(seat).round(round),
        Fact::Extended { round, deadline } => row("extend").round(round).data(deadline),
        Fact::Revived { seat, round } => row("revive").seat(seat).round(round),
        Fact::Lapsed { seat, round } => row("lapse").seat(seat).round(round).data(round),
        Fact::Ended { round, at } => row("end").round(round).data(joined(at)),
        Fact::Attended { round, ref seats } => row("attend").round(round).data(joined(seats)),
        Fact::Dealt { seat, round, secret } => {
            row("deal").seat(seat).round(round).game(secret.kind()).data(secret)
        }
        Fact::Guessed { seat, round, guess } => row("guess").seat(seat).round(round).data(guess),
        Fact::GuessedForTeam { seat, round, guess, at } => {
            row("team-guess").seat(seat).round(round).data(format!("{at} {guess}"))
        }
        Fact::GaveUp { seat, round } => row("giveup").seat(seat).round(round),
        Fact::Costed { seat, round, cost } => row("cost").seat(seat).round(round).data(cost.0),
    }
}

/// `None` if the row is damaged.
pub(crate) fn decode(row: &Row) -> Option<Fact> {
    let Row { seat, round, key, .. } = *row;
    let data = row.data.as_str();
    let changed = |setting| Some(Fact::Changed { round: round?, setting });
    let given = |time, moves_seat| {
        Some(Fact::GivenTime { seat: seat?, round: round?, time: Box::new(time), moves_seat })
    };
    Some(match row.kind.as_str() {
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
        "team" => Fact::Teamed { seat: seat?, team: Name::stored(data) },
        "noteams" => Fact::TeamsCleared,
        "group" => Fact::Founded,
        kind @ ("lock" | "unlock") => Fact::Locked(kind == "lock"),
        kind @ ("private" | "public") => Fact::Private(kind == "private"),
        kind @ ("friendly" | "unfriendly") => Fact::FriendlyNames(kind == "friendly"),
        "words" => Fact::WordsAdded(
            data.split(' ').map(|word| decode_secret(Kind::Durdle, word)).collect::<Option<_>>()?,
        ),
        "define" => {
            let (word, text) = data.split_once(' ')?;
            Fact::Defined(Meaning::new(decode_secret(Kind::Durdle, word)?, text))
        }
        "az" => Fact::Letters(Alphabet::Az),
        "any" if data.is_empty() => Fact::Letters(Alphabet::Any),
        "any" => Fact::Letters(decode_alphabet(data)?),
        "nowords" => Fact::WordsCleared,
        "start" => Fact::Started { round: round?, plan: Box::new(decode_plan(data)?) },
        "assign" => {
            let (opens_at, plan) = data.split_once(' ')?;
            let plan = Box::new(decode_plan(plan)?);
            Fact::Assigned { round: round?, plan, opens_at: opens_at.parse().ok()? }
        }
        "open" => Fact::Opened { round: round? },
        kind @ ("pause" | "unpause") => {
            Fact::Paused { round: round?, is_paused: kind == "pause", at: data.parse().ok()? }
        }
        "postpone" => Fact::Postponed { round: round? },
        "par" => changed(Setting::Par(decode_optional(data)?.map(Par)))?,
        "from" => changed(Setting::Opening(data.parse().ok()?))?,
        "list" => Fact::Reworded { round: round?, rewording: Box::new(decode_rewording(data)?) },
        "due" if seat.is_none() => changed(Setting::Deadline(data.parse().ok()?))?,
        "due" => given(OwnTime::Until(data.parse().ok()?), false)?,
        kind @ ("extra" | "extra-grant") => given(decode_extra_time(data)?, kind == "extra-grant")?,
        "undue" => Fact::DueTakenBack { seat: seat?, round: round? },
        kind @ ("graded" | "ungraded") => changed(Setting::Graded(kind == "graded"))?,
        kind @ ("excuse" | "unexcuse") => {
            Fact::Excused { seat: seat?, round: round?, is_excused: kind == "excuse" }
        }
        "title" if round.is_some() => changed(Setting::Title(data.into()))?,
        "title" => Fact::Titled(data.into()),
        "show" => {
            let (step, since) = data.split_once(' ')?;
            let (step, since) = (step.parse().ok()?, since.parse().ok()?);
            Fact::Shown(Some(Showing { seat: seat?, round: round?, step, since }))
        }
        "noshow" => Fact::Shown(None),
        "arrive" => Fact::Arrived { seat: seat?, at: data.parse().ok()? },
        "choose" => Fact::Chose { seat: seat?, round: round? },
        "extend" => Fact::Extended { round: round?, deadline: data.parse().ok()? },
        "grant" => given(OwnTime::Until(data.split_once(' ')?.1.parse().ok()?), true)?,
        "revive" => Fact::Revived { seat: seat?, round: round? },
        "lapse" => Fact::Lapsed { seat: seat?, round: round? },
        "end" if data.is_empty() => Fact::Ended { round: round?, at: None },
        "end" => Fact::Ended { round: round?, at: Some(data.parse().ok()?) },
        "attend" => {
            let seats = data.split(' ').map(|seat| seat.parse().ok()).collect::<Option<_>>()?;
            Fact::Attended { round: round?, seats }
        }
        kind @ ("void" | "unvoid") => changed(Setting::Void(kind == "void"))?,
        "deal" => {
            let secret = decode_secret(Kind::named(row.game.as_ref()?)?, data)?;
            Fact::Dealt { seat: seat?, round: round?, secret }
        }
        "guess" => Fact::Guessed { seat: seat?, round: round?, guess: Word::from(data).ok()? },
        "team-guess" => {
            let (at, guess) = data.split_once(' ')?;
            let (at, guess) = (at.parse().ok()?, Word::from(guess).ok()?);
            Fact::GuessedForTeam { seat: seat?, round: round?, guess, at }
        }
        "giveup" => Fact::GaveUp { seat: seat?, round: round? },
        "cost" => Fact::Costed { seat: seat?, round: round?, cost: Cost(data.parse().ok()?) },
        _ => return None,
    })
}

fn joined(items: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

fn encode_setting(round: usize, setting: &Setting) -> Row {
    match *setting {
        Setting::Title(ref title) => Row::new("title").data(title),
        Setting::Opening(time) => Row::new("from").data(time),
        Setting::Deadline(time) => Row::new("due").data(time),
        Setting::Par(par) => Row::new("par").data(encode_optional(par)),
        Setting::Graded(is_graded) => Row::new(if is_graded { "graded" } else { "ungraded" }),
        Setting::Void(is_void) => Row::new(if is_void { "void" } else { "unvoid" }).data(round),
    }
}

fn encode_own_time(round: usize, time: &OwnTime, moves_seat: bool) -> Row {
    match time {
        OwnTime::Until(time) if moves_seat => Row::new("grant").data(format!("{round} {time}")),
        OwnTime::Until(time) => Row::new("due").data(time),
        OwnTime::Extra { span, since } => {
            let zone = span.zone.iana_name().unwrap_or("UTC");
            let data = format!("{since} {} {zone}", span.length.as_secs());
            Row::new(if moves_seat { "extra-grant" } else { "extra" }).data(data)
        }
    }
}

fn decode_extra_time(data: &str) -> Option<OwnTime> {
    let [since, seconds, zone] = data.split(' ').collect::<Vec<_>>()[..] else { return None };
    let length =
        seconds.parse().ok().map(Duration::from_secs).filter(|&time| time <= Limits::TIME)?;
    let span = CalendarSpan { length, zone: TimeZone::get(zone).ok()? };
    Some(OwnTime::Extra { span, since: since.parse().ok()? })
}

fn encode_rewording(Rewording { words, length, alphabet }: &Rewording) -> String {
    let start = format!("{} {}", encode_optional(*length), encode_alphabet(*alphabet));
    words.iter().fold(start, |text, word| text + " " + word.as_str())
}

fn decode_rewording(data: &str) -> Option<Rewording> {
    let mut fields = data.split(' ');
    Some(Rewording {
        length: decode_optional(fields.next()?)?,
        alphabet: decode_alphabet(fields.next()?)?,
        words: fields.map(|word| decode_secret(Kind::Durdle, word)).collect::<Option<_>>()?,
    })
}

fn encode_alphabet(alphabet: Alphabet) -> &'static str {
    if alphabet == Alphabet::Verbatim { "any" } else { alphabet.tag().unwrap_or("a-z") }
}

fn decode_alphabet(text: &str) -> Option<Alphabet> {
    match text {
        "a-z" => Some(Alphabet::Az),
        "any" => Some(Alphabet::Verbatim),
        "und" => Some(Alphabet::Any),
        tag => Language::named(tag).map(Alphabet::Of),
    }
}

fn encode_optional(number: Option<impl ToString>) -> String {
    number.map_or("-".into(), |number| number.to_string())
}

/// The outer `None` is damage.
fn decode_optional<T: FromStr>(text: &str) -> Option<Option<T>> {
    if text == "-" { Some(None) } else { text.parse().ok().map(Some) }
}

fn encode_student(student: &Student) -> String {
    format!("{} {}", student.id, student.full_name)
}

fn game_name(game: Kind) -> String {
    game.traits().name.to_lowercase()
}

fn decode_secret(game: Kind, text: &str) -> Option<Secret> {
    (game.traits().secret)(text, Alphabet::Verbatim).ok()
}

fn decode_student(data: &str) -> Option<Box<Student>> {
    let (id, full_name) = data.split_once(' ')?;
    Some(Box::new(Student { id: id.into(), full_name: full_name.into() }))
}

fn encode_plan(plan: &Plan) -> String {
    let Plan { options, games, ranking, deadline, shared, in_teams, setter } = plan;
    let kind = game_name(options.kind);
    let length = encode_optional(options.length);
    let deadline = encode_optional(*deadline);
    // In format 1 this field only said whether the round ranks by skill.
    let ranking = match ranking {
        Ranking::Points => "false",
        Ranking::SkillOfFinishedGames => "true",
        Ranking::Skill => "skill",
    };
    // Up to format 2 this field only said whether there are yellows.
    let rule = match options.rule {
        Rule::Plain => "false",
        Rule::Yellow => "true",
        Rule::Anywhere => "anywhere",
    };
    let mut rules = vec![rule.to_owned()];
    rules.extend(
        (options.alphabet != Alphabet::Az).then(|| encode_alphabet(options.alphabet).into()),
    );
    rules.extend(options.tries.map(|tries| format!("tries={tries}")));
    rules.extend(options.real.then(|| "real".into()));
    rules.extend(options.hard.then(|| "hard".into()));
    rules.extend(in_teams.then(|| "teams".into()));
    rules.extend(setter.map(|seat| format!("setter={seat}")));
    let rules = rules.join("+");
    let start = format!("{kind} {length} {rules} {games} {ranking} {deadline}");
    shared.iter().fold(start, |text, secret| text + " " + secret.as_str())
}

fn decode_plan(data: &str) -> Option<Plan> {
    let mut words = data.split(' ');
    let kind = Kind::named(words.next()?)?;
    let length = decode_optional(words.next()?)?;
    let mut rules = words.next()?.split('+');
    let rule = match rules.next()? {
        "false" => Rule::Plain,
        "true" => Rule::Yellow,
        "anywhere" => Rule::Anywhere,
        _ => return None,
    };
    let mut options = GameOptions { length, rule, ..GameOptions::plain(kind) };
    let (mut in_teams, mut setter) = (false, None);
    for part in rules {
        match part.split_once('=').unwrap_or((part, "")) {
            ("setter", seat) => setter = Some(seat.parse().ok()?),
            ("tries", tries) => options.tries = Some(tries.parse().ok()?),
            ("real", _) => options.real = true,
            ("teams", _) => in_teams = true,
            ("hard", _) => options.hard = true,
            _ => options.alphabet = decode_alphabet(part)?,
        }
    }
    let fits = |secret: &Secret| options.allow(secret);
    Some(Plan {
        options,
        in_teams,
        setter,
        games: words.next()?.parse().ok().filter(|games| (1..=u16::MAX.into()).contains(games))?,
        ranking: match words.next()? {
            "false" => Ranking::Points,
            "true" => Ranking::SkillOfFinishedGames,
            "skill" => Ranking::Skill,
            _ => return None,
        },
        deadline: decode_optional(words.next()?)?,
        shared: words.map(|word| decode_secret(kind, word).filter(fits)).collect::<Option<_>>()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Turn};

    #[test]
    fn a_round_from_format_3_keeps_its_stress_marks_and_its_hints() {
        let plan = decode_plan("durdle 6 true+any 1 false - соба\u{301}ка").unwrap();
        let mut game = Game::with_options(plan.shared[0], plan.options);
        assert_eq!(game.guess("собака"), Ok(Turn::Hint("GGGBGG".into())));
        assert_eq!(game.guess("sobaka"), Ok(Turn::Hint("BBBBBB".into())));
        assert_eq!(decode_plan(&encode_plan(&plan)), Some(plan));
    }
}
