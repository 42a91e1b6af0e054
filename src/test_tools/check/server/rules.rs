//! The rules that a server is held to, each in one sentence.

pub(super) const ACCEPTS: &str = "The server goes on accepting connections.";
pub(super) const GREETING: &str = "A new connection is greeted with a GAME line.";
pub(super) const CRLF: &str = "Every line from the server is UTF-8, and ends in CRLF.";
pub(super) const ONLY_LINES: &str = "The server sends its replies, and nothing around them.";
pub(super) const ONE_REPLY: &str = "Every request gets one reply, soon.";
pub(super) const PLAY: &str = "PLAY starts a new game, and gets its GAME line.";
pub(super) const GUESS: &str = "A guess gets HINT, WIN or LOSE, even with a repeated digit.";
pub(super) const GIVE_UP: &str = "GIVEUP gets LOSE, with the number of guesses and the secret.";
pub(super) const SECRET: &str = "An RWX secret is three different digits.";
pub(super) const HINT: &str = "A hint is R per digit in place, then X per other match, or W.";
pub(super) const WIN: &str = "Guessing the secret gets WIN.";
pub(super) const LUCK: &str = "Only the secret gets WIN.";
pub(super) const COUNT: &str = "WIN and LOSE give the number of guesses in the game.";
pub(super) const POINTS: &str = "A win on guess n pays 10000 × 0.9^(n-1), with two decimals.";
pub(super) const BAD_GUESS: &str = "Anything but three digits gets ERR BAD_GUESS.";
pub(super) const UNKNOWN: &str = "A line that is no command gets ERR UNKNOWN.";
pub(super) const BAD_ARGUMENTS: &str = "A command with a missing or unknown argument gets ERR.";
pub(super) const NOT_COUNTED: &str = "A request that gets ERR does not count as a guess.";
pub(super) const LOSS: &str = "The 22nd wrong guess loses the game, and no earlier one.";
pub(super) const GAME_OVER: &str = "After a game, GUESS and GIVEUP get ERR GAME_OVER.";
pub(super) const AGAIN: &str = "AGAIN takes Y or N in either case, and only after a game.";
pub(super) const FRESH_COUNT: &str = "After AGAIN Y, the guesses count from 0.";
pub(super) const FRESH_POINTS: &str = "After AGAIN Y, 10000 points are on offer.";
pub(super) const FRESH_SECRET: &str = "After AGAIN Y, the secret is drawn at random.";
pub(super) const GOODBYE: &str = "AGAIN N and QUIT get BYE QUIT, and the server closes.";
pub(super) const DURDLE_GUESS: &str = "A Durdle guess is any letters a to z, of the word's length.";
pub(super) const DURDLE_HINT: &str =
    "A Durdle hint has G where the letters agree, and otherwise B.";
pub(super) const FRESH_WORD: &str = "Each Durdle game draws its word at random.";
pub(super) const EMPTY_LINE: &str = "An empty line does no harm.";
pub(super) const LINE_END: &str = "A request may end in LF or in CRLF.";
pub(super) const FRAMING: &str = "A request may arrive in pieces, or together with others.";
pub(super) const AT_ONCE: &str = "Many clients play at once, whatever the others do.";
pub(super) const OWN_GAME: &str = "Each connection has a game of its own.";
pub(super) const OWN_SECRET: &str = "Each connection draws a secret of its own.";

/// Whether breaking `rule` may be only a symptom of having broken `other`.
pub(super) fn rests_on(rule: &str, other: &str) -> bool {
    match other {
        // A server that takes no more connections has died of an earlier stage.
        _ if rule == other || rule == ACCEPTS => true,
        COUNT => [POINTS, NOT_COUNTED, LOSS, FRESH_COUNT, FRESH_POINTS, FRAMING, OWN_GAME]
            .contains(&rule),
        POINTS => rule == LOSS,
        NOT_COUNTED => rule == COUNT,
        _ => false,
    }
}
