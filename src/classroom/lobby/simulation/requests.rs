//! Random requests of every kind, made from patterns for the lines that clients send.
//!
//! In a pattern, `{a|b}` is a random choice, and a word in small letters such as `round` stands for a random
//! value. Each pattern has a weight. Play weighs most, so that rounds get somewhere between the host's changes.

use super::*;
use crate::classroom::room::tests::request;

pub(super) const WORDS: [&str; 5] = ["ion", "cell", "atom", "enzyme", "niño"];

pub(super) type Pattern = &'static str;

/// `RESUME` and `TOGETHER` need a key, so `make` builds these two itself.
const FROM_PLAYERS: &[(u32, Pattern)] = &[
    (70, "GUESS guess"),
    (16, "AGAIN {Y|Y|N|MAYBE}"),
    (16, "RESUME"),
    (16, "OPEN round"),
    (4, "JOIN HK7MP2 name"),
    (8, "REJOIN TICKET123 HK7MP2 name"),
    (5, "BOARD {round|round|}"),
    (5, "STATUS"),
    (5, "GIVEUP"),
    (5, "HISTORY"),
    (5, "MYROUNDS"),
    (5, "REVIEW"),
    (5, "TOGETHER"),
    (3, "TEAM {red|RED|blue}"),
    (1, "TEAMS"),
    (3, "HISTORY seat round"),
    (3, "REVIEW seat round"),
    (1, "SUMMARY {round|}"),
    (2, "START RWX SECRET 456 {TEAMS||} {TRIES few|}"),
];

const FROM_HOSTS: &[(u32, Pattern)] = &[
    (
        8,
        "START {RWX|RWX|DURDLE|DURDLE YELLOW|DURDLE ANYWHERE|DURDLE YELLOW HARD|DURDLE REAL} {TRIES few||} {OWN|} GAMES few {TIME time|TIME time|} PAR {few|few|NONE} {GRADED|} {TITLE W1|}",
    ),
    (
        6,
        "START {RWX|RWX|DURDLE YELLOW} TEAMS {TRIES few||} {OWN|} GAMES few {TIME time|TIME time|}",
    ),
    (3, "TEAM {red|blue|Otters} seat"),
    (1, "TEAMS {few|few|OFF}"),
    (2, "START RWX SKILL GAMES few {TIME time|} {GRADED|}"),
    (2, "START RWX SECRET 123 {TIME time|} PAR {few|NONE} {GRADED|}"),
    (
        4,
        "ASSIGN {RWX PAR few|RWX|RWX SKILL|DURDLE PAR few|DURDLE YELLOW|DURDLE ANYWHERE|DURDLE ANYWHERE REAL HARD} {TRIES few||} GAMES few TIME {time|2m} {FROM soon|FROM soon|} {UNGRADED|} {TITLE W1|}",
    ),
    (4, "END"),
    (1, "PAUSE"),
    (3, "UNPAUSE"),
    (1, "EXTEND time"),
    (12, "EXTEND time seat {round|round|}"),
    (4, "DUE round {NOW|+time|date|time} {seat|seat|}"),
    (4, "DUE round NONE seat"),
    (
        4,
        "CHANGE round {FROM date|FROM NOW|} {UNTIL date|UNTIL date|} PAR {few|NONE|NONE} {WORDS|LIST words||||}",
    ),
    (2, "CHANGE round {FROM date|FROM NOW|UNTIL date|WORDS|LIST words}"),
    (1, "VOID round"),
    (1, "UNVOID round"),
    (1, "GRADED round {YES|NO}"),
    (1, "TITLE {round|ROOM} W1"),
    (1, "EXCUSE seat round"),
    (1, "UNEXCUSE seat round"),
    (4, "WORDS ADD words"),
    (3, "WORDS DEFINE {ion|cell|atom|enzyme} {small|alive|}"),
    (1, "WORDS CLEAR"),
    (1, "WORDS {round|}"),
    (4, "LETTERS {AZ|ANY|ANY tr}"),
    (1, "SECRETS"),
    (1, "HIGHLIGHTS {round|}"),
    (3, "SHOW {seat|seat round|seat round|NEXT|BACK|OFF}"),
    (1, "WHO"),
    (1, "SEATS {KICKED|}"),
    (1, "ROUNDS"),
    (1, "HISTORY seat"),
    (1, "SAY HELLO"),
    (1, "UNSAY"),
    (1, "KICK seat"),
    (1, "UNKICK seat"),
    (1, "RENAME seat name"),
    (1, "SEAT id P Q"),
    (1, "LINK seat id P Q"),
    (1, "TOKEN seat"),
    (1, "TOKEN HOST"),
    (1, "NAMES {FRIENDLY|OWN|OWN}"),
    (1, "LOCK"),
    (3, "UNLOCK"),
    (1, "PRIVATE {ON|OFF}"),
    (1, "PRUNE {PREVIEW||||}"),
    (1, "PRUNE ALL {KEEP 2|} {PREVIEW||||}"),
    (1, DELETE),
];

/// With the room's own code this would end the lesson, so that comes last.
pub(super) const DELETE: Pattern = "DELETE NOCODE";

pub(super) fn patterns() -> impl Iterator<Item = Pattern> {
    FROM_PLAYERS.iter().chain(FROM_HOSTS).map(|&(_, pattern)| pattern)
}

pub(super) fn is_for_hosts(pattern: Pattern) -> bool {
    FROM_HOSTS.iter().any(|&(_, other)| other == pattern)
}

pub(super) fn choose_pattern(rng: &mut ChaCha8Rng) -> Pattern {
    [FROM_PLAYERS, FROM_HOSTS].concat().choose_weighted(rng, |&(weight, _)| weight).unwrap().1
}

impl Lesson {
    /// `game` is the one that the sender has open.
    pub(super) fn make(
        &mut self,
        pattern: Pattern,
        key: KeyHash,
        game: Option<OpenGame>,
    ) -> Request {
        match pattern {
            "RESUME" => Request::Resume(key),
            "TOGETHER" => {
                let mut one = || {
                    let is_allowed = |it: &Pattern| {
                        ["SEAT ", "KICK", "START", "VOID", "CHANGE", "WORDS ADD"]
                            .iter()
                            .any(|verb| it.starts_with(verb))
                    };
                    let pattern = patterns().filter(is_allowed).choose(&mut self.rng).unwrap();
                    let Request::Host(request) = self.make(pattern, key, None) else { panic!() };
                    request
                };
                Request::Together(key, vec![one(), one()])
            }
            _ => {
                let choices = pattern
                    .split(['{', '}'])
                    .map(|part| part.split('|').choose(&mut self.rng).unwrap());
                let chosen: String = choices.collect();
                let words: Vec<_> =
                    chosen.split(' ').map(|word| self.value_for(word, game)).collect();
                request(&words.join(" "))
            }
        }
    }

    fn value_for(&mut self, word: &str, game: Option<OpenGame>) -> String {
        let (room, rng) = (self.live.room(), &mut self.rng);
        match word {
            // One of the last few rounds, or the next, which does not exist.
            "round" => (room.rounds().len() + 1).saturating_sub(rng.random_range(0..4)).to_string(),
            "seat" => room
                .seats()
                .all()
                .choose(rng)
                .map_or("nobody".into(), |(_, seat)| seat.name.to_string()),
            "name" => format!("p{}", rng.random_range(0..12)),
            "id" => rng.random_range(0..5).to_string(),
            "few" => rng.random_range(1..4).to_string(),
            "time" | "+time" => word.replace("time", &format!("{}s", rng.random_range(5..90))),
            "date" => date(self.now + rng.random_range(-40_000..60_000)),
            "soon" => date(self.now + rng.random_range(-5000..20_000)),
            "words" => Vec::from_iter(WORDS.sample(rng, 3).copied()).join(" "),
            "guess" => {
                let fits = |guess: &&&str| game.is_none_or(|game| game.mode.accepts(guess));
                DIGITS
                    .iter()
                    .chain(&WORDS)
                    .filter(fits)
                    .chain(&["12"])
                    .choose(rng)
                    .unwrap()
                    .to_string()
            }
            _ => word.into(),
        }
    }
}

pub(super) fn date(time: Millis) -> String {
    jiff::Timestamp::from_millisecond(time).unwrap().to_string()
}

#[test]
fn every_verb_that_reaches_a_room_has_a_pattern() {
    let has_pattern = |name: &&str| patterns().any(|it| it.split(' ').next() == Some(name));
    let others: Vec<_> =
        verbs().map(|verb| verb.name()).filter(|name| !has_pattern(name)).collect();
    assert_eq!(others, ["HOST", "NEWROOM", "GROUP", "SCREEN", "LEAVE", "WATCH"]);
}
