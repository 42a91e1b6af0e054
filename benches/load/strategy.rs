//! An honest RWX player who does not know the secret, and so checks that each reply is possible.

use std::sync::LazyLock;

use rwx::rules::{Points, Secret, get_hint};

use crate::crowd::CrowdMember;

/// A point in a game of always guessing the lowest secret that fits.
pub struct Node {
    pub guess: Secret,
    win: String,
    /// The only hints that some secret could give here.
    next: Vec<(String, Node)>,
}

pub static OPENING: LazyLock<Node> = LazyLock::new(|| Node::new(Secret::all_rwx(), 1));

/// The secrets that give each hint. A right guess is in no part.
pub fn split(secrets: &[Secret], guess: &str) -> Vec<(String, Vec<Secret>)> {
    let mut parts = std::collections::BTreeMap::<_, Vec<_>>::new();
    for &secret in secrets.iter().filter(|secret| secret.as_str() != guess) {
        parts.entry(get_hint(guess, secret.as_str())).or_default().push(secret);
    }
    parts.into_iter().collect()
}

impl Node {
    fn new(secrets: &[Secret], turn: usize) -> Self {
        let parts = split(secrets, secrets[0].as_str()).into_iter();
        let next = parts.map(|(hint, part)| (format!("HINT {hint}"), Self::new(&part, turn + 1)));
        Self {
            guess: secrets[0],
            win: format!("WIN {turn} {}", Points::for_win_on(turn)),
            next: next.collect(),
        }
    }

    /// Where a reply leads, without its text and line end. `None` is a win.
    pub fn after(&self, reply: &str) -> Option<&Self> {
        let next = self.next.iter().find(|(hint, _)| hint == reply).map(|(_, node)| node);
        assert!(next.is_some() || reply == self.win, "impossible reply to {}: {reply}", self.guess);
        next
    }
}

/// Plays a round of 1000 games.
pub struct Racer {
    at: Option<&'static Node>,
    games_left: usize,
}

impl Racer {
    pub fn new() -> Self {
        Self { at: Some(&OPENING), games_left: 999 }
    }
}

impl CrowdMember for Racer {
    fn speak(&mut self, out: &mut Vec<u8>) -> usize {
        match self.at {
            Some(node) => out.extend([b"GUESS ", node.guess.as_str().as_bytes(), b"\r\n"].concat()),
            None if self.games_left > 0 => out.extend(b"AGAIN Y\r\n"),
            None => return 0,
        }
        1
    }

    fn hear(&mut self, line: &[u8]) -> bool {
        let reply = str::from_utf8(line).unwrap().split(" - ").next().unwrap().trim_end();
        let Some(node) = self.at else {
            assert_eq!(reply, format!("GAME RWX 3 PLAIN {} ?", self.games_left));
            self.at = Some(&*OPENING);
            self.games_left -= 1;
            return false;
        };
        self.at = node.after(reply);
        true
    }
}
