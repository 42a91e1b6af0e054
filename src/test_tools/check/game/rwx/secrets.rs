//! The stage `secrets`: losing many games in several runs, to see which secrets the program draws.

use std::collections::HashSet;

use super::player::{RwxPlayer, no_secret_fits};
use super::record::Record;
use crate::rules::Secret;
use crate::test_tools::Exchange;
use crate::test_tools::check::game::{Played, Stop};
use crate::test_tools::check::mistake::Mistake;
use crate::test_tools::check::suspects::until_next_second;
use crate::test_tools::check::{Checked, Failure};

const GAMES: usize = 180;
/// A program that cannot play again has to be started for each game, which is slow.
const GAMES_IF_NONE_FOLLOWS: usize = 30;
const GAMES_IN_A_RUN: usize = 15;
/// Among this many fair secrets, each digit stands in each place in all but one check of a million.
const SECRETS_TO_SEE_ALL: usize = 165;
/// Among this many fair secrets or more, over a quarter repeat less than once in a million times.
const SECRETS_TO_SEE_REPEATS: usize = 20;
/// If this many runs in a row begin with the same secret, the seed is a constant. By chance that
/// happens once in hundreds of millions of times.
const SAME_RUNS: usize = 4;
/// A lucky win spoils one game in hundreds, so this many spoilt games are no luck.
const MAX_MUDDLED_GAMES: usize = 10;
/// This many lost games must end without telling their secret to count as a bug. One or two could be lucky wins.
const FEWEST_UNTOLD: usize = 5;
/// After this many games that could not be followed, each game gets a run of its own.
const MAX_MUDDLES_AFTER_YES: usize = 3;

#[derive(Default)]
struct Sample {
    games: usize,
    /// Without those that repeat the one before. A program that seeds from the clock for each game
    /// repeats itself for a second at a time, and no person plays that fast.
    secrets: Vec<String>,
    /// A failure for each of those secrets that was shown while its game was on.
    given_away: Vec<Failure>,
    /// A failure for each of those secrets that its lost game did not tell.
    untold: Vec<Failure>,
    /// The secret that the last run began with, and how many runs in a row have.
    first_of_run: (String, usize),
}

impl RwxPlayer<'_> {
    /// Remarks on the number of games.
    pub(super) async fn secrets(&mut self) -> Played<String> {
        if let Some(refusal) = self.refusal_of_zero.clone() {
            return Err(Stop::Wrong(refusal.mistake(Mistake::LEADING_ZERO)));
        }
        let mut sample = Sample::default();
        let mut previous: Option<Record> = None;
        let mut muddled = 0;
        let mut has_played_again = false;
        while sample.games < if has_played_again { GAMES } else { GAMES_IF_NONE_FOLLOWS } {
            let goes_on = sample.games % GAMES_IN_A_RUN > 0 && muddled < MAX_MUDDLES_AFTER_YES;
            let previous_game = previous.take().filter(|game| game.is_over && goes_on);
            let is_new_run = previous_game.is_none();
            let outcome = match &previous_game {
                Some(game) => self.lose_next_game(game).await,
                None => self.lose_new_game().await,
            };
            let stop = match outcome.map(|game| (game.secret(self.place()), game)) {
                Ok((Some(secret), game)) => {
                    has_played_again |= !is_new_run;
                    if sample.add(secret, &game, is_new_run).map_err(Stop::Wrong)? {
                        previous = Some(game);
                    } else {
                        tokio::time::sleep(until_next_second()).await;
                    }
                    continue;
                }
                Ok((None, game)) if is_new_run && sample.games == 0 => {
                    return Err(no_secret_fits(&game));
                }
                Ok((None, game)) => no_secret_fits(&game),
                Err(Stop::Wrong(failure)) if is_new_run => {
                    let example = "some games go wrong and others do not, as when a secret loses its leading 0";
                    return Err(Stop::Wrong(failure.example(example)));
                }
                Err(stop) => stop,
            };
            muddled += 1;
            match stop {
                _ if muddled <= MAX_MUDDLED_GAMES => {}
                // Most games could be followed, so the others had secrets that the sheet does not allow.
                Stop::Muddled(failure) if sample.games > muddled => {
                    return Err(Stop::Wrong(Box::new(Failure { remedy: None, ..*failure })));
                }
                stop => return Err(stop),
            }
        }
        sample.check().map_err(Stop::Wrong)?;
        Ok(format!(" {} games were played.", sample.games))
    }

    async fn lose_next_game(&mut self, game: &Record) -> Played<Record> {
        let next = self.play_again(game, "Y").await?;
        self.lose(next).await
    }
}

impl Sample {
    /// Returns false if a new run has begun as the last one did. It may be seeded with the time, so
    /// it gets another chance once the clock has moved on.
    fn add(&mut self, secret: String, game: &Record, is_new_run: bool) -> Checked<bool> {
        if Secret::rwx(&secret).is_err() {
            return Err(game
                .last()
                .failure("a secret such as 052", secret)
                .mistake(Mistake::REPEATED_DIGITS));
        }
        if is_new_run {
            let (first, runs) = &mut self.first_of_run;
            *runs = if *first == secret { *runs + 1 } else { 1 };
            first.clone_from(&secret);
            if *runs == SAME_RUNS {
                let got =
                    format!("{secret} first, in {SAME_RUNS} runs that began in different seconds");
                return Err(game
                    .last()
                    .failure("other secrets in another run", got)
                    .mistake(Mistake::SAME_EVERY_RUN));
            } else if *runs > 1 {
                return Ok(false);
            }
        }
        self.games += 1;
        if self.secrets.last() != Some(&secret) {
            let shown = game.giving_away(&secret);
            self.given_away
                .extend(shown.map(|answer| *answer.failure("a secret that stays secret", &secret)));
            if !game.tells(&secret) {
                self.untold.push(
                    *game
                        .last()
                        .failure(format!("the secret {secret}, which the hints fit"), "another"),
                );
            }
            self.secrets.push(secret);
        }
        Ok(true)
    }

    fn check(&mut self) -> Checked<()> {
        let count = self.secrets.len();
        // Now and then the secret is the example in a game's instructions.
        if let Some(failure) = self.given_away.drain(..).nth(count / 2).filter(|_| count > 2) {
            return Err(Box::new(failure).mistake(Mistake::SECRET_SHOWN));
        }
        // If no game tells its secret, that is for the stage `loss`. If only some do not, those had secrets such as 3410.
        if (FEWEST_UNTOLD..count / 2).contains(&self.untold.len()) {
            return Err(self.untold.remove(0).into());
        }
        let failure = |expected: String, got: String| {
            Failure::new(
                "",
                &Exchange::default(),
                expected,
                format!("{got} in {} games", self.games),
            )
        };
        let different = self.secrets.iter().collect::<HashSet<_>>().len();
        if count >= SECRETS_TO_SEE_REPEATS && different * 4 < count * 3 {
            return Err(failure(
                "any of the 720 secrets".into(),
                format!("only {different} different ones"),
            ));
        }
        let has =
            |digit, place| self.secrets.iter().any(|secret| secret[place..].starts_with(digit));
        for digit in ('0'..='9').filter(|_| count >= SECRETS_TO_SEE_ALL) {
            let expected = match (0..3).filter(|&place| !has(digit, place)).collect::<Vec<_>>()[..]
            {
                [] => continue,
                [0] if digit == '0' => {
                    return Err(failure("some secrets that begin with 0".into(), "none".into())
                        .mistake(Mistake::LEADING_ZERO));
                }
                [_, _, _] => format!("some secrets with a {digit}"),
                [place, ..] => format!("some secrets with a {digit} in place {}", place + 1),
            };
            return Err(failure(expected, "none".into()));
        }
        Ok(())
    }
}
