//! The stages of an RWX game. Each is played so that another stage's fault does not fail it too.
//!
//! The program keeps its secret, so the `player` works that out from the hints, and then wins or
//! loses on the guess that a stage needs. A `record` reads one game. The stage `secrets` has its own file.

mod player;
mod record;
mod secrets;

use std::ops::RangeInclusive;

use super::answer::Answer;
use super::{GameSheet, GameStage, NAME_THE_LIMIT, Played, Stop, in_every_place, without_remark};
use crate::rules::Points;
use crate::test_tools::check::mistake::{HintJudge, Mistake};
use crate::test_tools::check::reading::numbers;
use crate::test_tools::check::stage::{FailedStages, stage};
use crate::test_tools::check::suspects::until_next_second;
use crate::test_tools::check::{Checked, Failure, HomeworkSheet};
pub(super) use player::RwxPlayer;
use record::Record;

/// With fewer tries the check could not work a secret out in time to win. By guess 22 the points have run out.
pub(super) const TRIES: RangeInclusive<usize> = 7..=22;
/// Together these try every shape of guess.
const GAMES_FOR_HINTS: usize = 5;
/// A win on this guess pays 3874.20, which shows a missing decimal.
const TELLING_GUESS: usize = 10;
/// Rounding at every step drifts by less than this.
const TOLERANCE: f64 = 0.0301;
/// Between them these have every digit, and a repeat in every pair of places.
const WITH_REPEATS: [&str; 6] = ["112", "343", "566", "777", "808", "990"];
/// `int` and `float` take some of these within a number. `/` and `:` are the characters next to 0 and 9.
const NO_DIGITS: [char; 8] = ['a', '-', '+', '.', '_', ' ', '/', ':'];
const NOT_ANSWERS: [&str; 4] = ["maybe", "7", "z", ""];
/// A program that draws its secret only once has shown that after this many games.
const GAMES_WITH_ONE_SECRET: usize = 4;

fn can_lose(failed: FailedStages) -> bool {
    !failed.contains(&"loss")
}

impl RwxPlayer<'_> {
    pub fn stages(sheet: &GameSheet) -> [GameStage<Self>; 7] {
        let loss = match sheet.tries {
            Some(_) => {
                "The last guess that is allowed loses, and the count and the secret are told."
            }
            None => "The 22nd wrong guess loses, and the count and the secret are told.",
        };
        [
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
                "The secret is any three different digits, drawn at random and not shown.",
            ),
            stage("loss", &["hints"], |player, _| without_remark(player.persist(Self::loss)), loss),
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
                "Anything but three digits is refused, and not counted.",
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
        ]
    }

    /// The guess on which most of the games are won.
    fn usual_turn(&self) -> usize {
        TELLING_GUESS.min(self.last_guess)
    }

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
        judge.outcome().map_err(Stop::Wrong)?;
        self.persist(Self::repeated_digits).await
    }

    /// The sheet does not say what a guess such as 112 earns. A game may even refuse it, but must not crash.
    async fn repeated_digits(&mut self) -> Played<()> {
        self.new_game().await?;
        for guess in WITH_REPEATS {
            let answer = self.terminal.type_line(guess).await?;
            if let Some(failure) = answer.early_exit("a hint or a refusal") {
                return Err(Stop::Wrong(failure.example(format!("the guess {guess}"))));
            }
        }
        Ok(())
    }

    async fn loss(&mut self) -> Played<()> {
        let (game, secret) = self.lose_fairly().await?;
        let last_guess = self.last_guess;
        let count = game.turns.len();
        let answer = game.last();
        let expected = format!("the end of the game after {last_guess} wrong guesses");
        let failure = if !game.is_over {
            answer.failure(expected, format!("a game that still went on after {count}"))
        } else if count != last_guess {
            let mistake = (count == last_guess + 1).then_some(Mistake::EXTRA_GUESS);
            let failure = answer.failure(expected, format!("its end after {count}"));
            match TRIES.contains(&count) {
                true => failure.remedy(NAME_THE_LIMIT),
                false => failure.mistake(mistake.filter(|_| last_guess == *TRIES.end())),
            }
        } else if let Some(failure) = answer.crash(&expected) {
            failure
        } else if !game.tells(secret.as_str()) {
            answer.failure(format!("the secret, {secret}"), "an ending without it")
        } else if !answer.shows(last_guess) {
            answer.failure(format!("the number of guesses, {last_guess}"), "an ending without it")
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
        let turns = [Some(self.usual_turn()), can_lose(failed).then_some(self.last_guess)];
        for turn in turns.into_iter().flatten() {
            self.persist(async |player| {
                let game = player.win_new_game(turn).await?;
                check_win(game.last(), turn).map_err(Stop::Wrong)?;
                game.check_one_count()
            })
            .await?;
        }
        if self.terminal.subject.is_python { self.persist(Self::win_at_once).await } else { Ok(()) }
    }

    /// A win on the first guess must not crash the game. It takes a second run with the same secret.
    async fn win_at_once(&mut self) -> Played<()> {
        let (_, secret) = self.lose_fairly().await?;
        self.terminal.repeat_run();
        self.new_game().await?;
        let answer = self.terminal.type_line(secret.as_str()).await?;
        answer
            .crash("10000.00 points, for a win on the first guess")
            .map_or(Ok(()), |crash| Err(Stop::Wrong(crash)))
    }

    /// What an ordinary win tells, right or wrong. Later stages only need other wins to tell the same.
    async fn usual_win(&mut self) -> Played<Told> {
        self.persist(async |player| {
            let game = player.win_new_game(player.usual_turn()).await?;
            let told = Told::in_win(game.last(), player.usual_turn());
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

    /// Each kind of line comes first and again later, since some games check only the first line that
    /// they read, or only the first after a refusal.
    async fn invalid(&mut self) -> Played<()> {
        let usual = self.usual_win().await?;
        let mut kinds = vec![["12", "1234", "1"].map(String::from).into(), vec![String::new()]];
        kinds.extend(NO_DIGITS.map(|other| in_every_place("123", |_| other)));
        for kind in kinds {
            let outcome = self.persist(async |player| {
                let mut game = player.new_game().await?;
                for guesses in 0..3 {
                    player.miss_until(&mut game, guesses).await?;
                    for line in kind.iter().cycle().skip(guesses).take(kind.len()) {
                        let answer = player.terminal.type_line(line).await?;
                        answer
                            .early_exit("a refusal")
                            .map_or(Ok(()), |failure| Err(Stop::Wrong(failure)))?;
                    }
                }
                let game = player.win_on(game, player.usual_turn()).await?;
                if usual.has_same_count(game.last()) && usual.has_same_points(game.last()) {
                    return Ok(());
                }
                let failure =
                    game.last().failure("the count and points of a game without them", "others");
                Err(Stop::Wrong(failure.mistake(Mistake::INVALID_COUNTED)))
            });
            // A game without these lines went well, so if this one cannot be followed, they are the cause.
            outcome.await.map_err(|stop| match stop {
                Stop::Wrong(failure) | Stop::Muddled(failure) => Stop::Wrong(
                    Box::new(Failure { remedy: None, ..*failure })
                        .example(format!("typing \"{}\"", kind.join("\", \""))),
                ),
                other => other,
            })?;
        }
        Ok(())
    }

    async fn again(&mut self, failed: FailedStages<'_>) -> Played<()> {
        for (line, no) in NOT_ANSWERS.into_iter().zip(["N", "n"].into_iter().cycle()) {
            self.persist(async |player| {
                let game = match can_lose(failed) {
                    true => player.lose_new_game().await?,
                    false => player.win_new_game(player.usual_turn()).await?,
                };
                player.reach_question(&game).await?;
                let expected = format!("the question again after \"{line}\"");
                // The line is typed twice, since a game with `if` in place of `while` repeats the question only once.
                for _ in 0..2 {
                    let answer = player.terminal.type_line(line).await?;
                    answer
                        .early_exit(&expected)
                        .map_or(Ok(()), |failure| Err(Stop::Wrong(failure)))?;
                }
                player.leave(no, &format!("{expected}, and the end after {no}")).await
            })
            .await?;
        }
        for (yes, no) in [("Y", "n"), ("y", "N")] {
            self.persist(async |player| {
                let first = player.win_new_game(player.usual_turn()).await?;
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
        self.win_on(next, self.usual_turn()).await.map_err(|stop| match stop {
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
        // After N the program may hold its window open, or ask for a name or a rating. "5" answers any of
        // those, and a program that is still playing refuses it.
        if answer.exit.is_none() {
            answer = self.terminal.type_line("5").await?;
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
        let never_changed = self.persist(async |player| {
            let secret = |won: &Record| won.turns.last().map(|turn| turn.guess.clone());
            let mut game = player.win_new_game(player.usual_turn()).await?;
            let first_secret = secret(&game);
            for _ in 1..GAMES_WITH_ONE_SECRET {
                game = player.win_next_game(&game, "Y").await?;
                usual.compare(game.last())?;
                if secret(&game) != first_secret {
                    // A third game shows a count that is reset only once.
                    return usual
                        .compare(player.win_next_game(&game, "Y").await?.last())
                        .map(|()| None);
                }
                tokio::time::sleep(until_next_second()).await;
            }
            let got = format!("one secret in {GAMES_WITH_ONE_SECRET} games");
            Ok(Some(game.last().failure("different secrets", got)))
        });
        if let Some(failure) = never_changed.await? {
            return Err(Stop::Wrong(failure.mistake(Mistake::FIXED_SECRET)));
        }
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
        Err(failure.mistake(Mistake::NOT_TWO_DECIMALS))
    } else if error(paid.value()) > TOLERANCE {
        Err(failure.mistake(Mistake::in_points(&[(turn, paid.value())])))
    } else if !answer.shows(turn) {
        Err(answer.failure(format!("the number of guesses, {turn}"), "an ending without it"))
    } else {
        Ok(())
    }
}

/// The count and the points that a win on some turn shows, if it does.
struct Told {
    turn: usize,
    count: Option<usize>,
    points: Option<f64>,
}

impl Told {
    fn in_win(answer: &Answer, turn: usize) -> Self {
        let due = Points::for_win_on(turn).hundredths() as f64 / 100.0;
        let points = numbers(&answer.text).map(|number| number.value());
        Self {
            turn,
            count: [turn, turn - 1, turn + 1].into_iter().find(|&count| answer.shows(count)),
            points: points
                .filter(|points| (1000.0..10_000.0).contains(points))
                .min_by_key(|points| (points - due).abs() as u64),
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
            Mistake::COUNT_NOT_RESET
        } else if !self.has_same_points(answer) {
            Mistake::POINTS_NOT_RESET
        } else {
            return Ok(());
        };
        let expected = format!("what the first game tells after {} guesses", self.turn);
        Err(Stop::Wrong(answer.failure(expected, "other numbers").mistake(mistake)))
    }
}
