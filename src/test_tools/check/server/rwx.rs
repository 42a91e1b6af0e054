//! The stages about the rules of RWX.

use super::player::{GuessReply, SocketPlayer};
use super::rules;
use super::target::Target;
use crate::rules::{Points, Secret};
use crate::test_tools::check::mistake::Mistake;
use crate::test_tools::check::suspects::misses_of_every_shape;
use crate::test_tools::{Checked, fields};

const LAST_GUESS: usize = 22;
pub(super) const NEW_GAME: &str = "GAME RWX 3 PLAIN";
/// A flaw in one secret of ten is then missed less than once in a million times.
const GAMES_FOR_SECRETS: usize = 140;

pub(super) fn greeting(target: &Target) -> Checked<()> {
    target.connect().map(drop)
}

pub(super) fn secrets(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    for _ in 0..GAMES_FOR_SECRETS {
        let (_, secret) = player.give_up()?;
        player.check_secret(&secret)?;
        player.ask("AGAIN Y", NEW_GAME, rules::AGAIN)?;
    }
    Ok(())
}

/// One game has too few guesses for all the shapes, so each goes on where the last has stopped.
pub(super) fn hints(target: &Target) -> Checked<()> {
    let mut tried = 0;
    loop {
        let (mut player, secret) = target.solved(|_| Ok(()))?;
        let shapes = misses_of_every_shape(secret, target.is_distinct);
        let mut is_running = true;
        for guess in shapes.iter().skip(tried).take(LAST_GUESS - 2 - player.guess_count()) {
            tried += 1;
            is_running = matches!(player.guess(guess)?, GuessReply::Hint(_));
            if !is_running {
                break;
            }
        }
        if is_running {
            player.check_hints()?;
        }
        if tried >= shapes.len() {
            return Ok(());
        }
    }
}

pub(super) fn points(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    player.miss(2)?;
    player.check_count(rules::COUNT)?;
    drop(player);
    // Guess 10 shows a missing decimal, 13 shows rounding at every step, and 19 tells that from a
    // float. A game that is lost too early is for `loss` to judge.
    let mut first_failure = None;
    for turn in [0, 10, 13, 19] {
        let (mut player, secret) = target.solved(|_| Ok(()))?;
        match win_on(&mut player, secret, turn, rules::POINTS) {
            Err(failure) if failure.rule != rules::POINTS => return Err(failure),
            outcome => first_failure = first_failure.or(outcome.err()),
        }
    }
    match first_failure {
        None => Ok(()),
        Some(failure) if failure.likely.is_some() => Err(failure),
        Some(failure) => Err(failure.mistake(Mistake::in_points(&target.wins.borrow()))),
    }
}

pub(super) fn invalid(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    for guess in ["12", "1234", "abc", "12x", "-12", "+12", "1.5", "1 2", "123 456", ""] {
        player.ask(format!("GUESS {guess}").trim_end(), "ERR BAD_GUESS", rules::BAD_GUESS)?;
    }
    player.ask("XYZZY", "ERR UNKNOWN", rules::UNKNOWN)?;
    for request in ["PLAY", "PLAY CHESS", "AGAIN"] {
        player.ask(request, "ERR", rules::BAD_ARGUMENTS)?;
    }
    player.miss(1)?;
    let example = "GUESS 12 and then GIVEUP should get LOSE 0";
    player.check_count(rules::NOT_COUNTED).map_err(|failure| failure.example(example))
}

pub(super) fn loss(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    let miss = target.miss();
    for turn in 1..=LAST_GUESS {
        player.probe.send(format!("GUESS {miss}\r\n"));
        let expected = if turn < LAST_GUESS { "HINT".into() } else { format!("LOSE {turn}") };
        let line = player.line(rules::ONE_REPLY, &expected)?;
        if !fields(&line).starts_with(&fields(&expected)) {
            let rule = match fields(&line).first() {
                Some(&"ERR") => rules::GUESS,
                Some(&"WIN") => rules::LUCK,
                _ => rules::LOSS,
            };
            let is_linear = line.starts_with("LOSE") && (9..=11).contains(&turn);
            let failure =
                player.wrong(rule, &expected, &line).example(format!("{turn} times GUESS {miss}"));
            return Err(failure.mistake(is_linear.then_some(Mistake::TENTH_OF_FIRST_SCORE)));
        }
    }
    check_is_over(&mut player)?;
    drop(player);

    let mut player = target.connect()?;
    player.give_up()?;
    check_is_over(&mut player)?;
    drop(player);

    let (mut player, secret) = target.solved(|_| Ok(()))?;
    if !win_on(&mut player, secret, LAST_GUESS, rules::POINTS)? {
        let failure = player.wrong(rules::LOSS, "WIN 22 1094.19", "LOSE");
        return Err(failure.example("21 misses, and then the secret"));
    }
    check_is_over(&mut player)
}

fn check_is_over(player: &mut SocketPlayer) -> Checked<()> {
    player.ask("GUESS 123", "ERR GAME_OVER", rules::GAME_OVER)?;
    player.ask("GIVEUP", "ERR GAME_OVER", rules::GAME_OVER)
}

pub(super) fn again(target: &Target) -> Checked<()> {
    let second_game = |player: &mut SocketPlayer| {
        player.miss(2)?;
        player.give_up()?;
        player.ask("AGAIN Y", NEW_GAME, rules::AGAIN)
    };
    let mut player = target.connect()?;
    player.ask("AGAIN Y", "ERR IN_GAME", rules::AGAIN)?;
    second_game(&mut player)?;
    check_fresh_count(&mut player, "2 guesses, GIVEUP, AGAIN Y, 1 guess, GIVEUP")?;
    player.ask("AGAIN maybe", "ERR BAD_ANSWER", rules::AGAIN)?;
    player.ask("AGAIN", "ERR", rules::AGAIN)?;

    if !player.deals_different_secrets(8, "AGAIN y", NEW_GAME, rules::AGAIN)? {
        let failure =
            player.wrong(rules::FRESH_SECRET, "different secrets", "one secret in 8 games");
        return Err(failure.mistake(Mistake::FIXED_SECRET));
    }
    say_goodbye(player, "AGAIN n")?;

    let (mut player, secret) = target.solved(second_game)?;
    if win_on(&mut player, secret, 0, rules::FRESH_POINTS)? {
        player.ask("AGAIN Y", NEW_GAME, rules::AGAIN)?;
        check_fresh_count(&mut player, "a win, AGAIN Y, 1 guess, GIVEUP")?;
    }
    say_goodbye(player, "QUIT")
}

fn check_fresh_count(player: &mut SocketPlayer, example: &str) -> Checked<()> {
    player.miss(1)?;
    let outcome = player.check_count(rules::FRESH_COUNT);
    outcome.map_err(|failure| failure.example(example).mistake(Mistake::COUNT_NOT_RESET))
}

/// Wins on guess `turn`, or as soon as it can. Returns false if the game is lost before that.
fn win_on(player: &mut SocketPlayer, secret: Secret, turn: usize, rule: &str) -> Checked<bool> {
    let other = if secret.as_str() == "012" { "210" } else { "012" };
    loop {
        let guess = if player.guess_count() + 1 < turn { other } else { secret.as_str() };
        match player.guess(guess)? {
            GuessReply::Hint(_) if guess == other => {}
            GuessReply::Hint(_) => {
                // The hints have misled us, and this finds the one that did.
                player.check_hints()?;
                return Err(player.wrong(rules::WIN, "WIN", "HINT"));
            }
            GuessReply::Lose { .. } => return Ok(false),
            GuessReply::Win { guesses, points } => {
                return check_win(player, player.guess_count() + 1, &guesses, &points, rule)
                    .map(|()| true);
            }
        }
    }
}

pub(super) fn check_win(
    player: &SocketPlayer,
    turn: usize,
    guesses: &str,
    points: &str,
    rule: &str,
) -> Checked<()> {
    let due = Points::for_win_on(turn);
    let expected = format!("WIN {turn} {due}");
    let got = format!("WIN {guesses} {points}");
    if guesses != turn.to_string() {
        return Err(player.wrong(rules::COUNT, &expected, &got));
    }
    let paid: f64 = points.parse().unwrap_or(f64::NAN);
    player.target.wins.borrow_mut().push((turn, paid));
    if got == expected || !player.target.keeps(rules::POINTS) {
        return Ok(());
    }
    let mistake = if (paid - due.hundredths() as f64 / 100.0).abs() < 0.005 {
        Some(Mistake::NOT_TWO_DECIMALS)
    } else {
        (rule == rules::FRESH_POINTS).then_some(Mistake::POINTS_NOT_RESET)
    };
    let example = format!("a win on guess {turn} should pay {due}");
    Err(player.wrong(rule, &expected, &got).example(example).mistake(mistake))
}

fn say_goodbye(mut player: SocketPlayer, request: &str) -> Checked<()> {
    player.ask(request, "BYE QUIT", rules::GOODBYE)?;
    player.expect_close(rules::GOODBYE)
}
