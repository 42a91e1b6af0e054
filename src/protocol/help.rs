//! What `HELP` says.

#[derive(Debug, PartialEq)]
pub(crate) struct Topic {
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

const fn topic(usage: &'static str, example: &'static str, summary: &'static str) -> Topic {
    Topic { usage, example, summary, details: &[] }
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

    pub(super) fn rows(&self) -> Vec<String> {
        let mut rows = vec![format!("{}: {}.", self.usage, self.summary)];
        rows.extend(self.details.iter().map(|&row| row.into()));
        rows.push(format!("Example: {}", self.example));
        rows
    }
}

static TOPICS: &[Topic] = &[
    topic("GUESS <guess>", "GUESS 123", "make a guess; for digits, 123 alone will do")
        .details(HINTS),
    topic("AGAIN <Y or N>", "AGAIN Y", "after a game, play another or stop"),
    topic("PLAY <game> [options]", "PLAY DURDLE 6 YELLOW", "switch to RWX or DURDLE").details(&[
        "PLAY RWX takes no options.",
        "PLAY DURDLE takes a length from 3 to 8, and YELLOW for Y hints.",
        "A game in progress is dropped.",
    ]),
    topic("GIVEUP", "GIVEUP", "end this game as a loss"),
    topic("HISTORY", "HISTORY", "list this game's guesses and hints"),
    topic("HELP [command]", "HELP PLAY", "this list, or more about one command"),
    topic("PING", "PING", "check that the server is there"),
    topic("QUIT", "QUIT", "close the connection"),
];

pub(super) fn overview() -> Vec<String> {
    let commands = TOPICS.iter().map(|topic| format!("  {:<23} {}", topic.usage, topic.summary));
    HINTS.iter().chain(&["Commands:"]).map(|&row| row.into()).chain(commands).collect()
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
        assert!(overview().iter().all(|row| row.len() < 80));
    }
}
