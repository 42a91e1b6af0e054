//! What `HELP` says.

use crate::game::protocol::{Audience, Refusal, verbs};
use crate::game::rooms;

/// With the commands, this fits one screen of 24 rows.
pub(super) const IN_BRIEF: &[&str] = &[
    "RWX: find 3 different digits. The first may be 0. If the secret is 123:",
    "  GUESS 456 gets W    none of these digits is in the secret",
    "  GUESS 132 gets RXX  one is in its right place (R), two are misplaced (X)",
    "Durdle: find a word. If the secret is trick:",
    "  GUESS touch gets GBBGB  G is right; B means only: not in this place",
];

const RWX: &[&str] = &[
    "RWX: find 3 different digits, in 22 guesses at most. The first may be 0.",
    "A guess may repeat a digit. If the secret is 123:",
    "  GUESS 456 gets W    no digit is in the secret",
    "  GUESS 145 gets R    one digit is in its right place (the 1)",
    "  GUESS 415 gets X    one digit is in the secret, in another place",
    "  GUESS 132 gets RXX  Rs come first: a hint never says which digit it means",
    "A win on the first guess pays 10000 points, and each miss takes a tenth off.",
    "Example: PLAY RWX",
];

const DURDLE: &[&str] = &[
    "Durdle: find a word. Guess any letters, in lower case. If the secret is trick:",
    "  GUESS touch gets GBBGB  each G is a right letter in its right place",
    "  GUESS crate gets BGBBB  B means only: not in this place. c and t are in it",
    "  GUESS crate gets YGBYB  with YELLOW or ANYWHERE, a Y belongs elsewhere",
    "After EASY you can leave GUESS out, and type the word alone.",
    "HELP PLAY explains the house rules: limited tries, real words and hard mode.",
    "Example: PLAY DURDLE YELLOW TRIES 6 REAL",
];

/// The reply to `HELP`.
#[derive(Debug)]
pub(crate) struct Help {
    pub rows: Vec<String>,
    /// The commands that an overview lists. `PRETTY` shows only these names if the rows would not fit a screen.
    pub commands: Vec<&'static str>,
}

/// Help about a verb, a game or rooms. With no topic, it is an overview that ends with `last_row`.
pub(crate) fn about(topic: &str, audiences: &[Audience], last_row: &str) -> Result<Help, Refusal> {
    let rows = match topic.to_ascii_uppercase().as_str() {
        "" => return Ok(overview(audiences, last_row)),
        "RWX" => owned(RWX),
        "DURDLE" => owned(DURDLE),
        "REVERSE" => about_verb("HINT")?,
        topic => rooms::help(topic).map_or_else(|| about_verb(topic), |rows| Ok(owned(rows)))?,
    };
    Ok(Help { rows, commands: Vec::new() })
}

fn about_verb(name: &str) -> Result<Vec<String>, Refusal> {
    let verb = verbs::find(name)
        .ok_or(Refusal::new("BAD_ARGS", "There is no such topic. Type HELP to list them."))?;
    let mut rows = vec![format!("{}: {}.", verb.usage, verb.summary)];
    rows.extend(owned(verb.details));
    rows.push(format!("Example: {}", verb.example));
    Ok(rows)
}

fn overview(audiences: &[Audience], last_row: &str) -> Help {
    let mut rows = if audiences.contains(&Audience::Host) { Vec::new() } else { owned(IN_BRIEF) };
    rows.push("Commands:".into());
    let listed = verbs::all().filter(|verb| audiences.iter().any(|a| verb.listed_for.contains(a)));
    rows.extend(listed.clone().map(|verb| format!("  {:<23} {}", verb.usage, verb.summary)));
    rows.push(last_row.into());
    Help { rows, commands: listed.map(|verb| verb.name()).collect() }
}

fn owned(rows: &[&str]) -> Vec<String> {
    rows.iter().map(|&row| row.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{get_durdle_hint, get_hint};

    const EVERYONE: [Audience; 3] = [Audience::Alone, Audience::Player, Audience::Host];

    #[test]
    fn the_hints_taught_are_the_hints_given() {
        let examples: Vec<_> = [IN_BRIEF, RWX, DURDLE]
            .into_iter()
            .flatten()
            .filter(|row| row.contains(" gets "))
            .collect();
        assert_eq!(examples.len(), 10);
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
    fn every_row_fits_a_terminal_and_the_first_overview_fits_one_screen() {
        let topics = verbs::all().map(|verb| verb.name()).chain(["", "RWX", "DURDLE", "ROOMS"]);
        let topics = topics.chain(cfg!(feature = "full").then_some("PAR"));
        for row in topics.flat_map(|topic| about(topic, &EVERYONE, rooms::IN_HELP).unwrap().rows) {
            assert!(row.len() < 80, "{row}");
        }
        assert!(overview(&[Audience::Alone], "").rows.len() <= 22);
    }

    #[test]
    fn the_overview_fits_the_role() {
        let lists = |command| {
            EVERYONE
                .iter()
                .map(|&a| overview(&[a], "").commands.contains(&command))
                .collect::<Vec<_>>()
        };
        assert_eq!(lists("PLAY"), [true, false, false]);
        assert_eq!(lists("GUESS"), [true, true, false]);
        assert_eq!(lists("KICK"), [false, false, cfg!(feature = "full")]);
    }
}
