//! What `HELP` says.

use crate::game::protocol::{Audience, Refusal, verbs};

/// With the commands, this fits one screen of 24 rows.
const IN_BRIEF: &[&str] = &[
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
    "Example: PLAY DURDLE 6 YELLOW",
];

const ROOMS: &[&str] = &[
    "In a room everyone plays at once, and BOARD shows who is ahead.",
    "  JOIN <code> <name>  take a seat in a room whose code you were given",
    "  GROUP <name>        open a room for up to 30 friends, and play in it too",
    "  HOST                open a room for a class",
    "  RESUME <token>      go back to your seat, or to a room that you host",
    "Example: GROUP Ann",
];

const PAR: &[&str] = &[
    "In homework each game is worth the same, and a win is marked against par.",
    "A win in par guesses or fewer earns the game's full mark. Each further guess",
    "takes off a quarter, down to a quarter for any win. Giving up earns nothing.",
    "With par 7, a win in 8 guesses earns three quarters, and a win in 9 earns half.",
    "Example: MYROUNDS shows each round's par, and your mark.",
];

/// What `HELP <verb>` says beyond the verb's entry in the table.
fn details(verb: &str) -> &'static [&'static str] {
    match verb {
        "GUESS" => IN_BRIEF,
        "EASY" => &[
            "A word alone is a Durdle guess, unless it is a command: then type GUESS first.",
            "Capitals, yes and no are fine, and each hint says what it means.",
        ],
        "PLAY" => &[
            "PLAY DURDLE takes a length, such as 3 or 8, and YELLOW or ANYWHERE.",
            "In PLAY REVERSE you think of 3 different digits, and I guess.",
            "With DAILY everyone gets today's secret, and with SEED 42 one to share.",
            "A game in progress is dropped.",
        ],
        "REVIEW" => &[
            "Each row has your guess, its hint, how many secrets were still possible after",
            "it, a best guess at that point, and your guess's cost.",
            "The cost is how many extra guesses your choice takes, on average. A perfect",
            "guess costs 0, and one that tells you nothing costs 1. Luck plays no part.",
            "Durdle has no cost, and there the best guess is only a good one.",
        ],
        "START" => &[
            "The game is RWX, or DURDLE with a length and YELLOW or ANYWHERE if you like.",
            "  SECRET cell  you choose the secret (not with OWN, GAMES or SKILL)",
            "  OWN          each player has their own secrets, so copying is useless",
            "  GAMES 5      up to 1000 games each",
            "  TIME 3m      a time limit, in s, m, h or d, such as 90s or 6d12h",
            "  UNTIL 2031-03-09T18:00:00+01:00  or a deadline, with its time zone",
            "  SKILL        RWX with OWN secrets, ranked by wins and then by mean cost",
            "  GRADED       it counts in the term's grades, and not only in the standings",
            "  PAR 6        guesses for a full mark, or PAR NONE; see HELP PAR",
            "  TITLE Week 3 a name for the round; TITLE has to come last",
        ],
        "ASSIGN" => &[
            "It takes the options of START, and needs TIME or UNTIL. Secrets are always OWN.",
            "With FROM 2031-03-02T08:00:00+01:00 it opens then, and TIME counts from then.",
            "It keeps the words that the room has now. Players go there with OPEN.",
            "It is graded, unless you add UNGRADED. CHANGE and DUE correct it afterwards.",
        ],
        "DUE" => &[
            "When is a time like 2031-03-09T18:00:00Z, a span from now like 2d, or NOW.",
            "A closed assignment reopens, and every game is as it was left.",
            "With a name it is that seat's deadline. To give one seat more time, see EXTEND.",
            "DUE 3 NONE Ann takes Ann's own deadline back.",
        ],
        "CHANGE" => &[
            "  FROM 2031-03-02T08:00:00+01:00   a new opening time, or FROM NOW",
            "  UNTIL 2031-03-09T18:00:00+01:00  a new deadline, which may be in the past",
            "  PAR 6                            a new par, or PAR NONE, for a race too",
            "  WORDS                            the words that the room has now",
            "  LIST cell atom gene              or these words; LIST has to come last",
            "Games that have been dealt keep their words, and finished work always stays.",
        ],
        "MYROUNDS" => &[
            "Fields: round, OPEN or LATER or CLOSED, title, deadline (UTC), game, games,",
            "games left, wins, points, mark out of 100, whether it counts, opening, par.",
            "HELP PAR says how a mark is worked out.",
        ],
        "BOARD" => &[
            "Columns: rank, name, points, wins, guesses, mean cost in a SKILL round.",
            "The totals are those of the races. Of homework, players see only their own row.",
        ],
        "PRUNE" => &[
            "It removes each guest who is not connected and never made a guess.",
            "PRUNE ALL kicks the guests who are not connected, and locks the room.",
            "PRUNE ALL KEEP 30 also kicks connected guests, but not the first 30 to join.",
            "A seat from a class list always stays, and so does one with a graded win.",
            "With PREVIEW at the end, it only says how many seats would go.",
        ],
        "GROUP" => &[
            "Friends type JOIN with the group's code. You have a host's commands too.",
            "A round ends by itself once everyone who is connected has finished.",
            "Keep the long token in the reply: RESUME with it if you are cut off.",
        ],
        "HISTORY" => {
            &["Alone it shows your own game. A host may name a seat, to see its latest game."]
        }
        "STATUS" => &["Each row is a key and its value, which is ? if it does not apply."],
        "SEATS" => &[
            "Fields: name, connected, round, open, stage, games left, seconds left,",
            "guesses in this game, wins, points, rank, mean cost, id, full name.",
        ],
        "EXTEND" => &[
            "EXTEND 10m Ann gives Ann 10 minutes more than the class has in this race.",
            "EXTEND 2d Ann 3 gives her 2 days more in round 3, or if that is over, 2 days",
            "from now. It replaces any extra time that she had, and needs OWN secrets.",
            "With a zone, as in EXTEND 2d Ann 3 Europe/Paris, days follow its clock changes.",
        ],
        "WORDS" => &[
            "While the list has words, this room's Durdle rounds draw from it, and no seat",
            "meets a word twice until it has met them all. It holds up to 5000.",
            "WORDS 3 lists the words of round 3.",
        ],
        _ => &[],
    }
}

/// The reply to `HELP`.
#[derive(Debug)]
pub(crate) struct Help {
    pub rows: Vec<String>,
    /// The commands that an overview lists. `PRETTY` shows only these names if the rows would not fit a screen.
    pub commands: Vec<&'static str>,
}

/// Help about a verb, a game or rooms. With no topic, it is an overview.
pub(crate) fn about(
    topic: &str,
    audiences: &[Audience],
    room: Option<&str>,
) -> Result<Help, Refusal> {
    let of_rows = |rows| Ok(Help { rows, commands: Vec::new() });
    let name = match topic.to_ascii_uppercase().as_str() {
        "" => return Ok(overview(audiences, room)),
        "RWX" => return of_rows(owned(RWX)),
        "DURDLE" => return of_rows(owned(DURDLE)),
        "ROOMS" | "ROOM" => return of_rows(owned(ROOMS)),
        "PAR" | "MARK" | "MARKS" => return of_rows(owned(PAR)),
        "REVERSE" => "HINT",
        _ => topic,
    };
    let verb = verbs::find(name).ok_or(Refusal::NoTopic)?;
    let mut rows = vec![format!("{}: {}.", verb.usage, verb.summary)];
    rows.extend(owned(details(verb.name)));
    rows.push(format!("Example: {}", verb.example));
    of_rows(rows)
}

fn overview(audiences: &[Audience], room: Option<&str>) -> Help {
    let mut rows = if audiences.contains(&Audience::Host) { Vec::new() } else { owned(IN_BRIEF) };
    rows.push("Commands:".into());
    let listed = verbs::all().filter(|verb| audiences.iter().any(|a| verb.listed_for.contains(a)));
    rows.extend(listed.clone().map(|verb| format!("  {:<23} {}", verb.usage, verb.summary)));
    rows.push(match room {
        Some(code) if !audiences.contains(&Audience::Host) => format!("You are in room {code}."),
        Some(code) => {
            format!("To come in, others type JOIN {code} and their name. START RWX begins a race.")
        }
        None => "To play with others: JOIN <code> <name>, GROUP or HOST. See HELP ROOMS.".into(),
    });
    Help { rows, commands: listed.map(|verb| verb.name).collect() }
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
        let topics =
            verbs::all().map(|verb| verb.name).chain(["", "RWX", "DURDLE", "ROOMS", "PAR"]);
        for row in topics.flat_map(|topic| about(topic, &EVERYONE, Some("HK7MP2")).unwrap().rows) {
            assert!(row.len() < 80, "{row}");
        }
        assert!(overview(&[Audience::Alone], None).rows.len() <= 22);
    }

    #[test]
    fn the_overview_fits_the_role() {
        let lists = |command| {
            EVERYONE
                .iter()
                .map(|&a| overview(&[a], None).commands.contains(&command))
                .collect::<Vec<_>>()
        };
        assert_eq!(lists("PLAY"), [true, false, false]);
        assert_eq!(lists("GUESS"), [true, true, false]);
        assert_eq!(lists("KICK"), [false, false, true]);
    }
}
