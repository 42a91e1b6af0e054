//! What `HELP` says.

use Audience::{Alone, Host, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Alone,
    Player,
    Host,
}

const EVERYONE: &[Audience] = &[Alone, Player, Host];

#[derive(Debug, PartialEq)]
pub(crate) struct Topic {
    /// Whose overview lists it.
    audiences: &'static [Audience],
    /// The command with its arguments.
    pub(super) usage: &'static str,
    pub(super) example: &'static str,
    summary: &'static str,
    details: &'static [&'static str],
}

const HINTS: &[&str] = &[
    "RWX: guess 3 different digits, in 22 guesses at most. If the secret is 123:",
    "  GUESS 456 gets W    no digit is in the secret",
    "  GUESS 145 gets R    one digit is in its right place (the 1)",
    "  GUESS 415 gets X    one digit is in the secret, in another place",
    "  GUESS 132 gets RXX  Rs come first: a hint never says which digit it means",
    "Durdle: guess a word, in lower case. If the secret is trick:",
    "  GUESS touch gets GBBGB  G is a right letter in its place, B is any other",
    "  GUESS crate gets YGBYB  with YELLOW, Y is a letter that belongs elsewhere",
];

const fn topic(
    audiences: &'static [Audience],
    usage: &'static str,
    example: &'static str,
    summary: &'static str,
) -> Topic {
    Topic { audiences, usage, example, summary, details: &[] }
}

impl Topic {
    const fn details(mut self, details: &'static [&'static str]) -> Self {
        self.details = details;
        self
    }

    pub(super) fn find(command: &str) -> Option<&'static Self> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(command);
        TOPICS.iter().find(|topic| topic.usage.split(' ').next().is_some_and(is_named))
    }

    /// A command, or the name of a game.
    pub(super) fn about(subject: &str) -> Option<&'static Self> {
        Self::find(match subject.to_ascii_uppercase().as_str() {
            "RWX" | "DURDLE" => "GUESS",
            "REVERSE" => "HINT",
            _ => subject,
        })
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let mut rows = vec![format!("{}: {}.", self.usage, self.summary)];
        rows.extend(self.details.iter().map(|&row| row.into()));
        rows.push(format!("Example: {}", self.example));
        rows
    }
}

static TOPICS: &[Topic] = &[
    topic(
        &[Alone, Player],
        "GUESS <guess>",
        "GUESS 123",
        "make a guess; for digits, 123 alone will do",
    )
    .details(HINTS),
    topic(&[Alone, Player], "AGAIN <Y or N>", "AGAIN Y", "after a game, play another or not"),
    topic(
        &[Alone],
        "PLAY <game> [options]",
        "PLAY DURDLE 6 YELLOW",
        "switch to RWX, DURDLE or REVERSE",
    )
    .details(&[
        "PLAY DURDLE takes a length from 3 to 8, and YELLOW for Y hints.",
        "In PLAY REVERSE you think of 3 different digits, and I guess.",
        "A game in progress is dropped.",
    ]),
    topic(&[], "HINT <hint>", "HINT RX", "in PLAY REVERSE, answer my guess; RRR if I got it"),
    topic(&[Alone, Player], "GIVEUP", "GIVEUP", "end this game as a loss"),
    topic(&[Alone, Player], "HISTORY", "HISTORY", "list this game's guesses and hints"),
    topic(&[Alone], "SUGGEST", "SUGGEST", "ask the coach for a good guess"),
    topic(&[Alone, Player], "REVIEW", "REVIEW", "after a game, see what each guess cost").details(
        &[
            "Columns: guess, hint, secrets left, a best guess at that point, cost.",
            "Cost is how many more guesses yours needs than a best one, on average.",
        ],
    ),
    topic(&[Alone], "JOIN <code> <name>", "JOIN HK7MP2 Ann", "take a seat in a room"),
    topic(
        &[Alone],
        "RESUME <token>",
        "RESUME 9TXC2MPD7HKW6NRF8JXC",
        "go back to your seat, or to a room that you host",
    ),
    topic(&[Alone], "HOST [password]", "HOST", "open a room for a class"),
    topic(
        &[Host],
        "START <game> [options]",
        "START RWX TIME 3m",
        "start a round; HELP START lists the options",
    )
    .details(&[
        "The game is RWX, or DURDLE with a length and YELLOW if you like.",
        "  SECRET cell  you choose the secret (not with OWN, GAMES or SKILL)",
        "  OWN          each player has their own secrets, so copying is useless",
        "  GAMES 5      up to 1000 games each",
        "  TIME 3m      a time limit, in s, m, h or d",
        "  SKILL        RWX with OWN secrets, ranked by wins and then by mean cost",
    ]),
    topic(&[Host], "END", "END", "end the round now"),
    topic(&[Host], "EXTEND <time>", "EXTEND 90s", "add to the round's time, in s, m, h or d"),
    topic(&[Host], "WHO", "WHO", "see who is here, and how far they are"),
    topic(&[Player, Host], "BOARD [round]", "BOARD 1", "the standings, in total or for one round")
        .details(&["Columns: rank, name, points, wins, guesses, mean cost in a SKILL round."]),
    topic(&[Host], "SAY <text>", "SAY One minute left", "send a message to everyone"),
    topic(&[Host], "KICK <name>", "KICK Ann", "remove a seat, and take it off the board"),
    topic(&[Host], "RENAME <old> <new>", "RENAME Ann Anna", "change a player's name"),
    topic(&[Host], "LOCK", "LOCK", "stop new players from joining"),
    topic(&[Host], "UNLOCK", "UNLOCK", "let them join again"),
    topic(&[Host], "TOKEN <name or HOST>", "TOKEN Ann", "replace a lost token, or your own key"),
    topic(
        &[Host],
        "SEAT <id> <full name>",
        "SEAT 1042 Ann Lee",
        "make a seat for a student; the first locks the room",
    ),
    topic(&[Player, Host], "LEAVE", "LEAVE", "leave the room; RESUME brings you back"),
    topic(EVERYONE, "HELP [command]", "HELP PLAY", "this list, or more about one command"),
    topic(EVERYONE, "PING", "PING", "check that the server is there"),
    topic(EVERYONE, "QUIT", "QUIT", "close the connection"),
];

pub(super) fn overview(audience: Audience) -> Vec<String> {
    let hints = if audience == Host { &[] } else { HINTS };
    let topics = TOPICS.iter().filter(|topic| topic.audiences.contains(&audience));
    let commands = topics.map(|topic| format!("  {:<23} {}", topic.usage, topic.summary));
    hints.iter().chain(&["Commands:"]).map(|&row| row.into()).chain(commands).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Command;
    use crate::rules::{get_durdle_hint, get_hint};

    #[test]
    fn every_example_is_a_command() {
        for topic in TOPICS {
            let parsed = Command::parse(topic.example);
            assert!(parsed.is_ok_and(|command| command != Command::Unknown), "{}", topic.example);
        }
    }

    #[test]
    fn the_hints_taught_are_the_hints_given() {
        let examples: Vec<_> = HINTS.iter().filter(|row| row.contains(" gets ")).collect();
        assert_eq!(examples.len(), 6);
        for row in examples {
            let words: Vec<_> = row.split_whitespace().collect();
            let hint = match words[1].len() {
                3 => get_hint(words[1], "123"),
                _ => get_durdle_hint(words[1], "trick", row.contains("YELLOW")),
            };
            assert_eq!(words[3], hint);
        }
    }

    #[test]
    fn the_overview_fits_a_terminal() {
        assert!(EVERYONE.iter().flat_map(|&audience| overview(audience)).all(|row| row.len() < 80));
    }

    #[test]
    fn the_overview_fits_the_role() {
        let lists = |command| {
            EVERYONE
                .iter()
                .map(|&a| overview(a).iter().any(|row| row.trim().starts_with(command)))
                .collect::<Vec<_>>()
        };
        assert_eq!(lists("JOIN"), [true, false, false]);
        assert_eq!(lists("GUESS"), [true, true, false]);
        assert_eq!(lists("KICK"), [false, false, true]);
    }
}
