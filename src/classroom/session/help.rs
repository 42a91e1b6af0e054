//! What `HELP` and `PRETTY` say about rooms, apart from each verb's own help.

/// The last row of `HELP`, for someone who plays alone.
pub(crate) const IN_HELP: &str =
    "To play with others: JOIN <code> <name>, GROUP or HOST. See HELP ROOMS.";

/// The last row of the reply to `PRETTY`.
pub(crate) const IN_INVITATION: &str =
    "To race friends, type GROUP and your name. HELP has the rest.";

/// What any friend in a group may do between rounds.
pub(super) const SET_A_SECRET: &str = "To set a secret for the others: START RWX SECRET 123";

const ROOMS: &[&str] = &[
    "In a room everyone plays at once, and BOARD shows who is ahead.",
    "  JOIN <code> <name>  take a seat in a room whose code you were given",
    "  GROUP <name>        open a room for up to 30 friends, and play in it too",
    "  HOST                open a room for a class",
    "  RESUME <token>      go back to your seat, or to a room that you host",
    "  SCREEN <code>       make this terminal a room's projector",
    "Example: GROUP Ann",
];

const PAR: &[&str] = &[
    "In homework each game is worth the same, and a win is marked against par.",
    "A win in par guesses or fewer earns the game's full mark. Each further guess",
    "takes off a quarter, down to a quarter for any win. Giving up earns nothing.",
    "With par 7, a win in 8 guesses earns three quarters, and a win in 9 earns half.",
    "Example: MYROUNDS shows each round's par, and your mark.",
];

/// The rows of `HELP <topic>`, if the topic is about rooms and is not a verb.
pub(crate) fn help(topic: &str) -> Option<&'static [&'static str]> {
    match topic {
        "ROOMS" | "ROOM" => Some(ROOMS),
        "PAR" | "MARK" | "MARKS" => Some(PAR),
        _ => None,
    }
}
