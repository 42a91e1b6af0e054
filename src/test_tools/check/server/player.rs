//! One connection that plays RWX, and holds every reply to the rules.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::rules;
use super::target::{TIMEOUTS_FOR_A_STAGE, Target};
use crate::game::text::is_digits;
use crate::rules::Secret;
use crate::test_tools::check::mistake::{HintJudge, Mistake};
use crate::test_tools::check::suspects::{Suspects, until_next_second};
use crate::test_tools::check::{Checked, Failure, HomeworkSheet};
use crate::test_tools::probe::{NoLine, Probe};
use crate::test_tools::{Exchange, fields, visible};

const FIRST_WORDS: [&str; 6] = ["GAME", "HINT", "WIN", "LOSE", "ERR", "BYE"];
/// Right hints give a secret away long before this.
const MAX_GUESSES: usize = 15;
/// How long a server gets to send what it has held back, once its input has ended.
const LAST_CHANCE: Duration = Duration::from_secs(1);

pub(super) struct SocketPlayer<'a> {
    pub target: &'a Target,
    pub probe: Probe,
    /// This game's guesses and hints. Each has the exchange as it stood, to show if the hint is wrong.
    turns: Vec<(String, String, Exchange)>,
    /// Whether the server is still answering on this connection.
    pub is_open: bool,
}

/// The reply to a guess. The numbers are as the server wrote them.
#[derive(PartialEq)]
pub(super) enum GuessReply {
    Hint(String),
    Win { guesses: String, points: String },
    Lose { guesses: String },
}

impl<'a> SocketPlayer<'a> {
    /// A connection that has been greeted, and is at the start of an RWX game.
    pub fn connect(target: &'a Target) -> Checked<Self> {
        let probe = Probe::connect(&target.address, target.timeout).map_err(|error| {
            Failure::new(rules::ACCEPTS, &Exchange::default(), "a connection", error.to_string())
        })?;
        let mut player = Self { target, probe, turns: Vec::new(), is_open: true };
        let greeting = player.line(rules::GREETING, "GAME RWX 3 PLAIN")?;
        match fields(&greeting)[..] {
            ["GAME", "RWX", "3", "PLAIN", ..] => {}
            ["GAME", "DURDLE", ..] => player.ask("PLAY RWX", "GAME RWX 3 PLAIN", rules::PLAY)?,
            _ => return Err(player.wrong(rules::GREETING, "GAME RWX 3 PLAIN", &greeting)),
        }
        Ok(player)
    }

    pub fn guess_count(&self) -> usize {
        self.turns.len()
    }

    /// The next line. If it is badly written but can be understood, that is noted as a slip.
    pub fn line(&mut self, rule: &str, expected: &str) -> Checked<String> {
        if Instant::now() > self.target.deadline {
            self.is_open = false;
            let got =
                format!("replies so slow that this stage took {TIMEOUTS_FOR_A_STAGE} timeouts");
            return Err(self.probe.mismatch(rules::ONE_REPLY, expected, got));
        }
        let line = match self.probe.line() {
            Ok(line) => line,
            Err(NoLine::LfOnly(line)) => {
                let text = visible(&line);
                self.note_slip(
                    rules::CRLF,
                    Mistake::LF_ONLY,
                    format!("{text}\\r\\n"),
                    format!("{text}\\n"),
                );
                line
            }
            Err(instead) => return Err(self.no_line(rule, expected, &instead)),
        };
        let reply = without_stray_bytes(&line);
        if reply != line {
            self.note_slip(
                rules::ONLY_LINES,
                Mistake::STRAY_BYTES,
                visible(&reply),
                visible(&line),
            );
        }
        Ok(reply)
    }

    fn note_slip(&self, rule: &str, mistake: Mistake, expected: String, got: String) {
        if self.target.keeps(rule) {
            let failure = || self.probe.mismatch(rule, &expected, got).mistake(mistake);
            self.target.slip.borrow_mut().get_or_insert_with(failure);
        }
    }

    fn no_line(&mut self, rule: &str, expected: &str, instead: &NoLine) -> Box<Failure> {
        self.is_open = false;
        match instead {
            NoLine::Malformed(bytes) if !is_stray(bytes) => {
                self.probe.failure(rules::CRLF, &format!("{expected}\\r\\n"), instead)
            }
            NoLine::Silence => {
                self.probe.client.end_input();
                let late = self.probe.client.read_byte(Instant::now() + LAST_CHANCE);
                let was_held_back = matches!(late, Ok(Some(_)));
                let failure = self.probe.failure(rule, expected, instead);
                failure.mistake(was_held_back.then_some(Mistake::NO_FLUSH))
            }
            NoLine::Malformed(_) => self.probe.mismatch(rule, expected, "no line"),
            _ => self.probe.failure(rule, expected, instead),
        }
    }

    pub fn expect_close(&mut self, rule: &str) -> Checked<()> {
        self.is_open = false;
        let expected = "a closed connection";
        loop {
            match self.probe.line() {
                Err(NoLine::Closed) => return Ok(()),
                Err(NoLine::Malformed(bytes))
                    if is_stray(&bytes) && Instant::now() < self.target.deadline => {}
                Err(instead) => return Err(self.probe.failure(rule, expected, &instead)),
                Ok(line) => return Err(self.wrong(rule, expected, &line)),
            }
        }
    }

    /// Sends a request, and checks how the reply begins. Any further fields are allowed.
    pub fn ask(&mut self, request: &str, start: &str, rule: &str) -> Checked<()> {
        self.probe.send(format!("{request}\r\n"));
        let line = self.line(rule, start)?;
        if !fields(&line).starts_with(&fields(start)) {
            return Err(self
                .wrong(rule, start, &line)
                .example(format!("{request} should get {start}")));
        }
        if start.starts_with("GAME") {
            self.turns.clear();
        }
        Ok(())
    }

    pub fn wrong(&self, rule: &str, expected: &str, line: &str) -> Box<Failure> {
        self.probe.mismatch(rule, expected, visible(fields(line).join(" ")))
    }

    pub fn guess(&mut self, guess: &str) -> Checked<GuessReply> {
        self.probe.send(format!("GUESS {guess}\r\n"));
        self.reply_to(guess)
    }

    /// Reads the reply to a guess that has been sent.
    pub fn reply_to(&mut self, guess: &str) -> Checked<GuessReply> {
        let line = self.line(rules::ONE_REPLY, "HINT, WIN or LOSE")?;
        let (reply, secret) = match fields(&line)[..] {
            ["HINT", ref hint @ ..] => {
                let hint = hint.first().copied().unwrap_or_default();
                self.turns.push((guess.into(), hint.into(), self.probe.exchange.clone()));
                return match hint {
                    "RRR" if Secret::rwx(guess).is_ok() => {
                        Err(self.wrong(rules::WIN, "WIN", &line))
                    }
                    _ => Ok(GuessReply::Hint(hint.into())),
                };
            }
            ["WIN", guesses, points, ..] => {
                (GuessReply::Win { guesses: guesses.into(), points: points.into() }, guess)
            }
            ["LOSE", guesses, secret, ..] => (GuessReply::Lose { guesses: guesses.into() }, secret),
            _ => {
                return Err(self.wrong(
                    rules::GUESS,
                    "HINT <hint>, WIN <guesses> <points> or LOSE <guesses> <secret>",
                    &line,
                ));
            }
        };
        self.check_secret(secret)?;
        Ok(reply)
    }

    /// Reads the hint for a guess that has been sent, and was meant to be wrong.
    pub fn hint_for(&mut self, guess: &str) -> Checked<String> {
        match self.reply_to(guess)? {
            GuessReply::Hint(hint) => Ok(hint),
            GuessReply::Win { .. } => Err(self.wrong(rules::LUCK, "HINT", "WIN")),
            GuessReply::Lose { .. } => Err(self.wrong(rules::LOSS, "HINT", "LOSE")),
        }
    }

    pub fn miss(&mut self, count: usize) -> Checked<()> {
        let guess = self.target.miss();
        (0..count).try_for_each(|_| {
            self.probe.send(format!("GUESS {guess}\r\n"));
            self.hint_for(&guess).map(drop)
        })
    }

    /// Returns the number of guesses and the secret, as the server gives them.
    pub fn give_up(&mut self) -> Checked<(String, String)> {
        let expected = format!("LOSE {} <secret>", self.turns.len());
        self.probe.send("GIVEUP\r\n");
        let line = self.line(rules::GIVE_UP, &expected)?;
        match fields(&line)[..] {
            ["LOSE", guesses, secret, ..] => Ok((guesses.into(), secret.into())),
            _ => Err(self.wrong(rules::GIVE_UP, &expected, &line)),
        }
    }

    /// Gives up, and holds the server to `rule` if it has counted other guesses than were made.
    pub fn check_count(&mut self, rule: &str) -> Checked<()> {
        let (guesses, secret) = self.give_up()?;
        let expected = format!("LOSE {} {}", self.turns.len(), visible(&secret));
        match guesses == self.turns.len().to_string() {
            true => Ok(()),
            false => Err(self.wrong(rule, &expected, &format!("LOSE {guesses} {secret}"))),
        }
    }

    /// Starts this many `games` with `request`, and gives each up. A server may seed from the clock for
    /// each game, so if all their secrets are the same so far, the last two begin in later seconds.
    pub fn deals_different_secrets(
        &mut self,
        games: usize,
        request: &str,
        reply: &str,
        rule: &str,
    ) -> Checked<bool> {
        let mut secrets = HashSet::new();
        for game in 0..games {
            if game + 2 >= games && secrets.len() == 1 {
                std::thread::sleep(until_next_second());
            }
            self.ask(request, reply, rule)?;
            secrets.insert(self.give_up()?.1);
        }
        Ok(secrets.len() > 1)
    }

    pub fn check_secret(&self, secret: &str) -> Checked<()> {
        let mistake = match secret.len() {
            _ if Secret::rwx(secret).is_ok() => return Ok(()),
            _ if !is_digits(secret) => None,
            2 => Some(Mistake::LEADING_ZERO),
            3 => Some(Mistake::REPEATED_DIGITS),
            _ => None,
        };
        Err(self.wrong(rules::SECRET, "a secret such as 052", secret).mistake(mistake))
    }

    /// Gives up, and holds the game's hints to the secret that this reveals.
    pub fn check_hints(&mut self) -> Checked<()> {
        let (_, secret) = self.give_up()?;
        self.check_secret(&secret)?;
        let mut judge = HintJudge::new(HomeworkSheet::Rwx);
        for (guess, got, exchange) in &self.turns {
            judge.compare(guess, &secret, got, |expected| {
                let example = format!("the secret was {secret}, so {guess} should get {expected}");
                wrong_hint(rules::HINT, exchange, expected, got).example(example)
            });
        }
        judge.outcome()
    }

    /// Plays until only one secret fits, trying not to win. `None` if the game ends all the same.
    pub fn find_secret(&mut self) -> Checked<Option<Secret>> {
        let mut suspects = Suspects::all();
        let mut guess = self.target.blind_guess();
        while self.guess_count() < MAX_GUESSES {
            let GuessReply::Hint(hint) = self.guess(guess.as_str())? else { return Ok(None) };
            suspects.note(guess.as_str(), &hint);
            if suspects.is_empty() {
                break;
            }
            if let Some(secret) = suspects.only() {
                return Ok(Some(secret));
            }
            guess = suspects.telling_miss();
        }
        self.check_hints().map(|()| None)
    }
}

pub(super) fn wrong_hint(rule: &str, exchange: &Exchange, right: &str, got: &str) -> Box<Failure> {
    Failure::new(rule, exchange, format!("HINT {right}"), format!("HINT {}", visible(got)))
}

/// Whether this is what comes after a line from a server that sends a NUL or a prompt.
fn is_stray(bytes: &[u8]) -> bool {
    matches!(bytes.trim_ascii_end(), [.., 0 | b'>' | b':' | b'?' | b'$'])
}

fn without_stray_bytes(line: &str) -> String {
    let line = line.replace('\0', "");
    match FIRST_WORDS.iter().filter_map(|word| line.find(word)).min() {
        Some(start) if is_stray(&line.as_bytes()[..start]) => line[start..].into(),
        _ => line,
    }
}

/// Leaves a new game behind, so that a server with one game for all fails only the stage about that.
impl Drop for SocketPlayer<'_> {
    fn drop(&mut self) {
        if self.is_open {
            self.probe.send("PLAY RWX\r\n");
            if self.line(rules::PLAY, "GAME").is_ok() {
                self.probe.send("QUIT\r\n");
                let _ = self.probe.line();
            }
        }
    }
}
