//! What `HELP` says.

use super::verbs::{self, VERBS};
use super::{Audience, Refusal};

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

/// What `HELP <verb>` says beyond the verb's entry in the table.
fn details(verb: &str) -> &'static [&'static str] {
    match verb {
        "GUESS" => HINTS,
        "PLAY" => &[
            "PLAY DURDLE takes a length from 3 to 8, and YELLOW for Y hints.",
            "In PLAY REVERSE you think of 3 different digits, and I guess.",
            "A game in progress is dropped.",
        ],
        "REVIEW" => &[
            "Columns: guess, hint, secrets left, a best guess at that point, cost.",
            "Cost is how many more guesses yours needs than a best one, on average.",
        ],
        "START" => &[
            "The game is RWX, or DURDLE with a length and YELLOW if you like.",
            "  SECRET cell  you choose the secret (not with OWN, GAMES or SKILL)",
            "  OWN          each player has their own secrets, so copying is useless",
            "  GAMES 5      up to 1000 games each",
            "  TIME 3m      a time limit, in s, m, h or d",
            "  SKILL        RWX with OWN secrets, ranked by wins and then by mean cost",
        ],
        "BOARD" => &["Columns: rank, name, points, wins, guesses, mean cost in a SKILL round."],
        "PRUNE" => &["A seat stays if it is connected, is from a class list, or has made a move."],
        _ => &[],
    }
}

/// The rows about a verb or a game. With no topic, they are an overview.
pub(super) fn rows(topic: &str, audience: Audience) -> Result<Vec<String>, Refusal> {
    let name = match topic.to_ascii_uppercase().as_str() {
        "" => return Ok(overview(audience)),
        "RWX" | "DURDLE" => "GUESS",
        "REVERSE" => "HINT",
        _ => topic,
    };
    let verb = verbs::find(name).ok_or(Refusal::NoTopic)?;
    let mut rows = vec![format!("{}: {}.", verb.usage, verb.summary)];
    rows.extend(details(verb.name).iter().map(|&row| row.into()));
    rows.push(format!("Example: {}", verb.example));
    Ok(rows)
}

fn overview(audience: Audience) -> Vec<String> {
    let hints = if audience == Audience::Host { &[] } else { HINTS };
    let verbs = VERBS.iter().filter(|verb| verb.listed_for.contains(&audience));
    let commands = verbs.map(|verb| format!("  {:<23} {}", verb.usage, verb.summary));
    hints.iter().chain(&["Commands:"]).map(|&row| row.into()).chain(commands).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{get_durdle_hint, get_hint};

    const EVERYONE: [Audience; 3] = [Audience::Alone, Audience::Player, Audience::Host];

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
