//! What people type when they do not know our commands.

/// The command that someone who typed this word may have meant, where it is not just a slip.
pub(in crate::game::protocol) fn synonym(word: &str) -> Option<&'static str> {
    Some(match &*word.to_ascii_lowercase() {
        "exit" | "bye" | "q" | "stop" | "close" | "logout" => "QUIT",
        "?" | "h" | "rules" | "how" | "commands" | "man" | "info" => "HELP",
        "score" | "points" | "me" => "STATUS",
        "scores" | "standings" | "leaderboard" | "rank" => "BOARD",
        "give" | "resign" | "surrender" | "skip" => "GIVEUP",
        "durdle" | "wordle" => "PLAY DURDLE",
        "rwx" | "new" | "restart" => "PLAY RWX",
        "reverse" => "PLAY REVERSE",
        "tip" | "clue" | "hints" => "SUGGEST",
        _ => return None,
    })
}
