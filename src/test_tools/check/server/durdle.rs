//! The stage about Durdle.

use super::player::wrong_hint;
use super::rules;
use super::rwx::{NEW_GAME, check_win};
use super::target::Target;
use crate::rules::get_durdle_hint;
use crate::test_tools::{Checked, fields, visible};

/// A server that has only two words then fails less than once in a million times.
const GAMES_FOR_WORDS: usize = 22;

pub(super) fn durdle(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    player.probe.send("PLAY DURDLE\r\n");
    let line = player.line(rules::PLAY, "GAME DURDLE 5 PLAIN")?;
    let length = match fields(&line)[..] {
        ["GAME", "DURDLE", length, "PLAIN", ..] => {
            length.parse().ok().filter(|n| (1..=32).contains(n))
        }
        _ => None,
    };
    let length = length.ok_or_else(|| player.wrong(rules::PLAY, "GAME DURDLE 5 PLAIN", &line))?;
    for (letter, count) in [("a", length + 1), ("a", length - 1), ("A", length), ("1", length)] {
        player.ask(
            format!("GUESS {}", letter.repeat(count)).trim_end(),
            "ERR BAD_GUESS",
            rules::DURDLE_GUESS,
        )?;
    }

    // A guess of one letter throughout shows where that letter stands. All 26 spell the word, which
    // is then tried backwards, and forwards. That also outlasts the 22 guesses of RWX.
    let mut word = vec!['a'; length];
    let mut turns = Vec::new();
    let mut guesses: Vec<_> = ('a'..='z').map(|letter| letter.to_string().repeat(length)).collect();
    let mut end = None;
    while let (Some(guess), None) = (guesses.get(turns.len()).cloned(), &end) {
        player.probe.send(format!("GUESS {guess}\r\n"));
        let line = player.line(rules::ONE_REPLY, "HINT or WIN")?;
        match fields(&line)[..] {
            ["HINT", hint, ..] => {
                let greens = word
                    .iter_mut()
                    .zip(guess.chars())
                    .zip(hint.chars())
                    .filter(|(_, mark)| *mark == 'G');
                greens.for_each(|((known, letter), _)| *known = letter);
                turns.push((guess, hint.to_owned(), player.probe.exchange.clone()));
            }
            ["WIN", count, points, ..] => end = Some((guess, count.to_owned(), points.to_owned())),
            _ => return Err(player.wrong(rules::DURDLE_GUESS, "HINT or WIN", &line)),
        }
        if turns.len() == 26 && guesses.len() == 26 {
            guesses.extend([word.iter().rev().collect(), word.iter().collect()]);
        }
    }
    let secret = match &end {
        Some((word, ..)) => word.clone(),
        None => player.give_up()?.1,
    };
    for (guess, got, exchange) in &turns {
        let expected = get_durdle_hint(guess, &secret, false);
        if *got != expected {
            let example =
                format!("the word was {}, so {guess} should get {expected}", visible(&secret));
            return Err(wrong_hint(rules::DURDLE_HINT, exchange, &expected, got).example(example));
        }
    }
    let (_, count, points) = end.ok_or_else(|| player.wrong(rules::WIN, "WIN", "HINT"))?;
    check_win(&player, turns.len() + 1, &count, &points, rules::POINTS)?;
    if target.keeps(rules::AGAIN) {
        player.ask("AGAIN Y", "GAME DURDLE", rules::AGAIN)?;
    }

    if target.keeps(rules::FRESH_SECRET)
        && !player.deals_different_secrets(
            GAMES_FOR_WORDS,
            "PLAY DURDLE",
            "GAME DURDLE",
            rules::PLAY,
        )?
    {
        let got = format!("one word in {GAMES_FOR_WORDS} games");
        return Err(player.wrong(rules::FRESH_WORD, "different words", &got));
    }
    player.ask("PLAY RWX", NEW_GAME, rules::PLAY)?;
    player.miss(1)
}
