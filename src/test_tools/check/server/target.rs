//! The server under test, and what a stage knows about it.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::player::SocketPlayer;
use super::rules;
use crate::rules::Secret;
use crate::test_tools::check::suspects::blind_guess;
use crate::test_tools::{Checked, Exchange, Failure};

/// A stage may take this many timeouts in all, however the server spreads its delays.
pub(super) const TIMEOUTS_FOR_A_STAGE: u32 = 12;
/// How often to try again after a lucky win or a bad secret.
const MAX_TRIES: usize = 100;
/// No secret has a repeated digit, so these cannot win.
const SURE_MISSES: [&str; 10] =
    ["001", "232", "544", "667", "898", "110", "323", "455", "776", "989"];

pub(super) type ServerTest = fn(&Target) -> Checked<()>;

#[derive(Clone)]
pub(super) struct Target {
    pub address: String,
    pub timeout: Duration,
    pub is_distinct: bool,
    /// The rules that the server is known to break.
    pub known_faults: Vec<String>,
    pub deadline: Instant,
    /// A fault in how a line was written. The line could be understood, so the stage went on.
    pub slip: RefCell<Option<Box<Failure>>>,
    /// The number of each winning guess, and what it paid.
    pub wins: RefCell<Vec<(usize, f64)>>,
    blind_guesses: Cell<usize>,
}

impl Target {
    pub fn new(address: String, timeout: Duration, is_distinct: bool) -> Self {
        Self {
            address,
            timeout,
            is_distinct,
            known_faults: Vec::new(),
            deadline: Instant::now(),
            slip: RefCell::default(),
            wins: RefCell::default(),
            blind_guesses: Cell::new(0),
        }
    }

    /// Returns the stage's outcome, and any slip.
    pub fn run(mut self, stage: ServerTest) -> (Checked<()>, Option<Box<Failure>>) {
        self.deadline = Instant::now() + self.timeout * TIMEOUTS_FOR_A_STAGE;
        let mut outcome = stage(&self);
        for _ in 0..MAX_TRIES {
            let Err(failure) = &outcome else { break };
            let may_be_chance = failure.rule == rules::LUCK || !self.keeps(rules::SECRET);
            if !may_be_chance || Instant::now() > self.deadline {
                break;
            }
            match stage(&self) {
                Err(next) if next.rule == rules::SECRET => {}
                next => outcome = next,
            }
        }
        (outcome, self.slip.take())
    }

    /// Whether the server keeps this rule, as far as is known.
    pub fn keeps(&self, rule: &str) -> bool {
        !self.known_faults.iter().any(|fault| fault == rule)
    }

    pub fn blind_guess(&self) -> Secret {
        blind_guess(self.blind_guesses.replace(self.blind_guesses.get() + 1))
    }

    /// Different guesses that are meant to be wrong. Without repeated digits, one may win by luck.
    pub fn misses(&self) -> [String; 10] {
        SURE_MISSES
            .map(|miss| if self.is_distinct { self.blind_guess().to_string() } else { miss.into() })
    }

    pub fn miss(&self) -> String {
        let [first, ..] = self.misses();
        first
    }

    pub fn connect(&self) -> Checked<SocketPlayer<'_>> {
        SocketPlayer::connect(self)
    }

    /// A connection whose secret is known, and not yet guessed. `prepare` runs on it first.
    pub fn solved(
        &self,
        prepare: impl Fn(&mut SocketPlayer) -> Checked<()>,
    ) -> Checked<(SocketPlayer<'_>, Secret)> {
        let mut exchange = Exchange::default();
        for _ in 0..MAX_TRIES {
            let mut player = self.connect()?;
            prepare(&mut player)?;
            match player.find_secret()? {
                Some(secret) => return Ok((player, secret)),
                None => exchange = player.probe.exchange.clone(),
            }
        }
        let got = format!("{MAX_TRIES} games that all ended early");
        Err(Failure::new(rules::LOSS, &exchange, "time to work out the secret", got))
    }
}
