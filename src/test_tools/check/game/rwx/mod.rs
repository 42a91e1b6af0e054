//! The stages of an RWX game. Each is played so that another stage's fault does not fail it too.
//!
//! The program keeps its secret, so the `player` works that out from the hints, and then wins or
//! loses on the guess that a stage needs. A `record` reads one game.

mod player;
mod record;

use std::collections::HashSet;
use std::time::Instant;

use super::answer::Answer;
use super::{GameStage, Played, Stop, without_remark};
use crate::rules::{Points, Secret};
use crate::test_tools::Exchange;
use crate::test_tools::check::mistake::{HintJudge, Mistake};
use crate::test_tools::check::reading::{numbers, triples};
use crate::test_tools::check::stage::{FailedStages, stage};
use crate::test_tools::check::{Checked, Failure, HomeworkSheet};
pub(super) use player::RwxPlayer;
use player::no_secret_fits;
use record::{LAST_GUESS, Record};

/// Together these try every shape of guess.
const GAMES_FOR_HINTS: usize = 5;
/// A flaw in one secret of ten is then missed less than once in a million times.
const GAMES_FOR_SECRETS: usize = 135;
const MAX_MUDDLED_GAMES: usize = 20;
/// It pays 3874.20, which shows a missing decimal.
const TELLING_GUESS: usize = 10;
/// Rounding at every step drifts by less than this.
const TOLERANCE: f64 = 0.0301;
const INVALID: [&str; 6] = ["12", "1234", "abc", "1x2", "-12", ""];
const NOT_ANSWERS: [&str; 3] = ["maybe", "7", ""];

fn can_lose(failed: FailedStages) -> bool {
    !failed.contains(&"loss")
}

impl RwxPlayer<'_> {
    pub const STAGES: [GameStage<Self>; 7] = [
        stage(
            "hints",
            &[],
            |player, _| without_remark(player.hints()),
            "A hint is R per digit in place, then X per other match, or W.",
        ),
        stage(
            "secrets",
            &["hints"],
            |player, _| Box::pin(player.secrets()),
            "Any three different digits can be the secret, and nothing else.",
        ),
        stage(
            "loss",
            &["hints"],
            |player, _| without_remark(player.persist(Self::loss)),
            "The 22nd wrong guess loses, and the count and the secret are told.",
        ),
        stage(
            "points",
            &["hints", "loss", "secrets"],
            |player, failed| without_remark(player.points(failed)),
            "A win tells the count, and 10000 × 0.9^(n-1) to two decimals.",
        ),
        stage(
            "invalid",
            &["hints", "points", "loss", "secrets"],
            |player, _| without_remark(player.invalid()),
            "Anything but three digits is refused, and free.",
        ),
        stage(
            "again",
            &["hints", "loss", "secrets"],
            |player, failed| without_remark(player.again(failed)),
            "The question to play again is repeated until Y or N, in either case.",
        ),
        stage(
            "reset",
            &["hints", "again", "points", "loss", "secrets"],
            |player, failed| without_remark(player.reset(failed)),
            "A new game has a new secret, count and points.",
        ),
    ];

    async fn hints(&mut self) -> Played<()> {
        let mut judge = HintJudge::new(HomeworkSheet::Rwx);
        for _ in 0..GAMES_FOR_HINTS {
            let (game, secret) = self.persist(Self::lose_fairly).await?;
            for turn in game.hinted_turns() {
                let (guess, got) = (&turn.guess, turn.hint(self.place()));
                judge.compare(guess, secret.as_str(), got, |expected| {
                    let example =
                        format!("the secret was {secret}, so {guess} should get {expected}");
                    let got = if got.is_empty() { "no hint" } else { got };
                    turn.answer.failure(expected, got).example(example)
                });
            }
        }
        judge.outcome().map_err(Stop::Wrong)
    }

    /// Remarks on the number of games. Asking for another is quicker than starting the program
    /// again, so that is done until it has gone wrong a few times.
    async fn secrets(&mut self) -> Played<String> {
        if let Some(refusal) = self.refusal_of_zero.clone() {
            return Err(Stop::Wrong(refusal.mistake(Mistake::LeadingZero)));
        }
        let began = Instant::now();
        let mut previous: Option<Record> = None;
        let mut muddled = 0;
        let mut secrets = Vec::new();
        while secrets.len() < GAMES_FOR_SECRETS && began.elapsed() < self.time_for_secrets {
            let previous_game = previous.take().filter(|game| game.is_over && muddled < 3);
            let outcome = match &previous_game {
                Some(game) => self.lose_next_game(game).await,
                None => self.lose_new_game().await,
            };
            let stop = match outcome.map(|game| (game.secret(self.place()), game)) {
                Ok((Some(secret), game)) if Secret::rwx(&secret).is_err() => {
                    let failure = game.last().failure("a secret such as 052", secret);
                    return Err(Stop::Wrong(failure.mistake(Mistake::RepeatedDigits)));
                }
                Ok((Some(secret), game)) => {
                    previous = Some(game);
                    secrets.push(secret);
                    continue;
                }
                Ok((None, game)) if previous_game.is_none() => return Err(no_secret_fits(&game)),
                Ok((None, game)) => no_secret_fits(&game),
                Err(Stop::Wrong(failure)) if previous_game.is_none() => {
                    let example = "some games go wrong and others do not, as when a secret loses its leading 0";
                    return Err(Stop::Wrong(failure.example(example)));
                }
                Err(stop) => stop,
            };
            muddled += 1;
            if muddled > MAX_MUDDLED_GAMES {
                return Err(stop);
            }
        }
        check_none_is_left_out(&secrets).map_err(Stop::Wrong)?;
        Ok(format!(" {} games were played.", secrets.len()))
    }

    async fn lose_next_game(&mut self, game: &Record) -> Played<Record> {
        let next = self.play_again(game, "Y").await?;
        self.lose(next).await
    }

    async fn loss(&mut self) -> Played<()> {
        let (game, secret) = self.lose_fairly().await?;
        let count = game.turns.len();
        let answer = game.last();
        let expected = format!("the end of the game after {LAST_GUESS} wrong guesses");
        let is_told = triples(&answer.text).contains(&secret.to_string())
            || secret.as_str().parse().is_ok_and(|number| answer.shows(number));
        let failure = if !game.is_over {
            answer.failure(expected, format!("a game that still went on after {count}"))
        } else if count != LAST_GUESS {
            let mistake = (count == LAST_GUESS + 1).then_some(Mistake::ExtraGuess);
            answer.failure(expected, format!("its end after {count}")).mistake(mistake)
        } else if let Some(failure) = answer.early_exit(&expected).filter(|_| answer.has_crashed())
        {
            failure
        } else if !is_told {
            answer.failure(format!("the secret, {secret}"), "an ending without it")
        } else if !answer.shows(LAST_GUESS) {
            answer.failure(format!("the number of guesses, {LAST_GUESS}"), "an ending without it")
        } else {
            return game.check_one_count();
        };
        Err(Stop::Wrong(failure))
    }

    async fn win_new_game(&mut self, turn: usize) -> Played<Record> {
        let game = self.new_game().await?;
        self.win_on(game, turn).await
    }

    async fn points(&mut self, failed: FailedStages<'_>) -> Played<()> {
        let can_reach_the_last_guess = can_lose(failed);
        let turns = [Some(TELLING_GUESS), can_reach_the_last_guess.then_some(LAST_GUESS)];
        for turn in turns.into_iter().flatten() {
            self.persist(async |player| {
                let game = player.win_new_game(turn).await?;
                check_win(game.last(), turn).map_err(Stop::Wrong)?;
                game.check_one_count()
            })
            .await?;
        }
        Ok(())
    }

    /// What an ordinary win tells, right or wrong. Later stages only need other wins to tell the same.
    async fn usual_win(&mut self) -> Played<Told> {
        self.persist(async |player| {
            let game = player.win_new_game(TELLING_GUESS).await?;
            let told = Told::in_answer(game.last());
            let doubt =
                game.last().failure("a count or points, to compare other games with", "neither");
            if told.count.is_some() || told.points.is_some() {
                Ok(told)
            } else {
                Err(Stop::Muddled(doubt))
            }
        })
        .await
    }

    /// Each line comes first and twice more later, since some games check only one of those.
    async fn invalid(&mut self) -> Played<()> {
        let usual = self.usual_win().await?;
        for line in INVALID {
            let wrong =
                |failure: Box<Failure>| Stop::Wrong(failure.example(format!("typing \"{line}\"")));
            self.persist(async |player| {
                let mut game = player.new_game().await?;
                for guesses in [0, 2, 2] {
                    player.miss_until(&mut game, guesses).await?;
                    let answer = player.terminal.type_line(line).await?;
                    answer.early_exit("a refusal").map_or(Ok(()), |failure| Err(wrong(failure)))?;
                }
                let game = player.win_on(game, TELLING_GUESS).await?;
                if usual.has_same_count(game.last()) && usual.has_same_points(game.last()) {
                    return Ok(());
                }
                let failure =
                    game.last().failure("the count and points of a game without it", "others");
                Err(wrong(failure.mistake(Mistake::InvalidCounted)))
            })
            .await?;
        }
        Ok(())
    }

    async fn again(&mut self, failed: FailedStages<'_>) -> Played<()> {
        for line in NOT_ANSWERS {
            self.persist(async |player| {
                let game = match can_lose(failed) {
                    true => player.lose_new_game().await?,
                    false => player.win_new_game(TELLING_GUESS).await?,
                };
                player.reach_question(&game).await?;
                let answer = player.terminal.type_line(line).await?;
                let expected = format!("the question again after \"{line}\"");
                answer.early_exit(&expected).map_or(Ok(()), |failure| Err(Stop::Wrong(failure)))?;
                player.leave("N", &format!("{expected}, and the end after N")).await
            })
            .await?;
        }
        for (yes, no) in [("Y", "n"), ("y", "N")] {
            self.persist(async |player| {
                let first = player.win_new_game(TELLING_GUESS).await?;
                let second = player.win_next_game(&first, yes).await?;
                player.reach_question(&second).await?;
                player.leave(no, &format!("the end of the program after {no}")).await
            })
            .await?;
        }
        Ok(())
    }

    /// The game before went well, so if this one cannot be followed, the program is at fault.
    async fn win_next_game(&mut self, game: &Record, yes: &str) -> Played<Record> {
        let next = self.play_again(game, yes).await?;
        self.win_on(next, TELLING_GUESS).await.map_err(|stop| match stop {
            Stop::Muddled(doubt) => {
                let expected = format!("a new game after {yes}, like the first");
                Stop::Wrong(Failure::new("", &doubt.exchange, expected, doubt.got))
            }
            other => other,
        })
    }

    async fn leave(&mut self, no: &str, expected: &str) -> Played<()> {
        let mut answer = self.terminal.type_line(no).await?;
        let failure = answer.failure(expected, "another prompt");
        // As after "Press Enter to close this window".
        if answer.exit.is_none() && answer.question().contains("press") {
            answer = self.terminal.type_line("").await?;
        }
        match answer.early_exit(expected) {
            Some(crash) if answer.has_crashed() => Err(Stop::Wrong(crash)),
            Some(_) => Ok(()),
            None => Err(Stop::Wrong(failure)),
        }
    }

    async fn reset(&mut self, failed: FailedStages<'_>) -> Played<()> {
        self.compare_later_games(can_lose(failed)).await.map_err(|stop| match stop {
            Stop::Wrong(failure) if failed.contains(&"again") && failure.likely.is_none() => {
                Stop::Muddled(failure)
            }
            other => other,
        })
    }

    async fn compare_later_games(&mut self, can_lose: bool) -> Played<()> {
        let usual = self.usual_win().await?;
        self.persist(async |player| {
            let first = player.win_new_game(TELLING_GUESS).await?;
            let second = player.win_next_game(&first, "Y").await?;
            usual.compare(second.last())?;
            let third = player.win_next_game(&second, "Y").await?;
            let secret = |won: &Record| won.turns.last().map(|turn| turn.guess.clone());
            if secret(&first) == secret(&second) && secret(&first) == secret(&third) {
                let failure =
                    first.last().failure("different secrets", "one secret in three games");
                return Err(Stop::Wrong(failure.mistake(Mistake::FixedSecret)));
            }
            Ok(())
        })
        .await?;
        if !can_lose {
            return Ok(());
        }
        self.persist(async |player| {
            let lost = player.lose_new_game().await?;
            usual.compare(player.win_next_game(&lost, "Y").await?.last())
        })
        .await
    }
}

fn check_none_is_left_out(secrets: &[String]) -> Checked<()> {
    // A program that is seeded with the time repeats itself, and then these show too little.
    let different: HashSet<_> = secrets.iter().collect();
    if secrets.len() < GAMES_FOR_SECRETS || different.len() < GAMES_FOR_SECRETS * 3 / 4 {
        return Ok(());
    }
    let failure = |expected: String| {
        Failure::new("", &Exchange::default(), expected, format!("none in {} games", secrets.len()))
    };
    if let Some(digit) = ('0'..='9').find(|&digit| !secrets.iter().any(|s| s.contains(digit))) {
        Err(failure(format!("some secrets with a {digit}")))
    } else if !secrets.iter().any(|secret| secret.starts_with('0')) {
        Err(failure("some secrets that begin with 0".into()).mistake(Mistake::LeadingZero))
    } else {
        Ok(())
    }
}

fn check_win(answer: &Answer, turn: usize) -> Checked<()> {
    let due = Points::for_win_on(turn);
    let error = |value: f64| (value - due.hundredths() as f64 / 100.0).abs();
    let expected = format!("{due} points, for a win on guess {turn}");
    let points = numbers(&answer.text).filter(|number| number.value() >= 900.0);
    let Some(paid) = points.min_by(|a, b| error(a.value()).total_cmp(&error(b.value()))) else {
        return Err(answer.failure(expected, "an ending without points"));
    };
    let got = format!("{}.{}", paid.digits, paid.decimals);
    let failure = answer.failure(expected, got.trim_end_matches('.'));
    if paid.decimals.len() != 2 && error(paid.value()) < 1.0 {
        Err(failure.mistake(Mistake::NotTwoDecimals))
    } else if error(paid.value()) > TOLERANCE {
        Err(failure.mistake(Mistake::in_points(&[(turn, paid.value())])))
    } else if !answer.shows(turn) {
        Err(answer.failure(format!("the number of guesses, {turn}"), "an ending without it"))
    } else {
        Ok(())
    }
}

/// The count and the points that a win on the telling guess shows, if it does.
struct Told {
    count: Option<usize>,
    points: Option<f64>,
}

impl Told {
    fn in_answer(answer: &Answer) -> Self {
        let counts = [TELLING_GUESS, TELLING_GUESS - 1, TELLING_GUESS + 1];
        let points = numbers(&answer.text).map(|number| number.value());
        let distance = |points: &f64| (points - 3874.2).abs() as u64;
        Self {
            count: counts.into_iter().find(|&count| answer.shows(count)),
            points: points
                .filter(|points| (1000.0..10_000.0).contains(points))
                .min_by_key(distance),
        }
    }

    fn has_same_count(&self, answer: &Answer) -> bool {
        self.count.is_none_or(|count| answer.shows(count))
    }

    fn has_same_points(&self, answer: &Answer) -> bool {
        self.points.is_none_or(|points| answer.shows_about(points))
    }

    /// Holds a later game's win to the first one's.
    fn compare(&self, answer: &Answer) -> Played<()> {
        let mistake = if !self.has_same_count(answer) {
            Mistake::CountNotReset
        } else if !self.has_same_points(answer) {
            Mistake::PointsNotReset
        } else {
            return Ok(());
        };
        let expected = format!("what the first game tells after {TELLING_GUESS} guesses");
        Err(Stop::Wrong(answer.failure(expected, "other numbers").mistake(mistake)))
    }
}
