//! The stages about bytes and sockets.

use std::time::Duration;

use super::games::{MISS, miss};
use super::player::{Checked, Player, Reply, Target};
use super::rules;
use crate::check::Failure;
use crate::check::mistake::Mistake;

/// Long enough for most servers to read a piece on its own. No verdict depends on that.
const PAUSE: Duration = Duration::from_millis(50);
const PLAYERS: usize = 8;

pub(super) fn framing(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    miss(&mut player, 1)?;
    player.probe.send(format!("GUESS {MISS}\n"));
    player.reply_to(MISS).map_err(|failure| restate(failure, rules::LINE_END, None))?;

    // Each write, with the number of requests that it completes.
    let writes = [
        ("GUESS 000\r\nGUESS 000\nGUESS 000\r\n", 3),
        // The reply to the whole line proves that the server has read the half one, which forces the case.
        ("GUESS 000\r\nGUE", 1),
        ("SS 000\r\n", 1),
        ("GUESS 00", 0),
        ("0\r", 0),
        ("\n", 1),
    ];
    let in_pieces = |player: &mut Player| {
        for (bytes, replies) in writes {
            player.probe.send(bytes);
            if replies == 0 {
                std::thread::sleep(PAUSE);
            }
            (0..replies).try_for_each(|_| player.reply_to(MISS).map(drop))?;
        }
        player.check_count(rules::FRAMING)
    };
    in_pieces(&mut player)
        .map_err(|failure| restate(failure, rules::FRAMING, Some(Mistake::OneReadOneLine)))
}

pub(super) fn concurrent(target: &Target) -> Checked<()> {
    let mut silent = target.connect()?;
    miss(&mut silent, 1)?;
    silent.probe.send("GUE");
    silent.is_open = false;
    let connect = || {
        target.connect().map_err(|failure| {
            let failure = restate(failure, rules::AT_ONCE, Some(Mistake::OneClientAtATime));
            failure.example("connect twice, and keep the first connection open")
        })
    };
    let mut vanished = connect()?;
    vanished.probe.send(format!("GUESS {MISS}\r\nGUE"));
    vanished.probe.client.reset_on_close();
    vanished.is_open = false;
    drop(vanished);

    let mut players = (0..PLAYERS).map(|_| connect()).collect::<Checked<Vec<_>>>()?;
    play_side_by_side(&mut players).map_err(|failure| match &*failure.rule {
        rules::ONE_REPLY => restate(failure, rules::AT_ONCE, Some(Mistake::OneClientAtATime)),
        rules::GIVE_UP | rules::AGAIN if !failure.got.contains("GAME") => failure,
        _ => restate(failure, rules::OWN_GAME, Some(Mistake::SharedGame))
            .example("two connections take turns, and one of them starts a new game"),
    })
}

/// Half of the players guess, while the other half keep starting new games. None of the guesses can
/// win, and each is made twice, so a changed secret shows whatever the server's hints are like.
fn play_side_by_side(players: &mut [Player]) -> Checked<()> {
    let (steady, restless) = players.split_at_mut(PLAYERS / 2);
    let mut guess_all = |guess: &str| {
        steady.iter_mut().for_each(|player| player.probe.send(format!("GUESS {guess}\r\n")));
        steady.iter_mut().map(|player| player.reply_to(guess)).collect::<Checked<Vec<_>>>()
    };
    let probes = ["001", "232", "544", "667", "898", "110", "323", "455", "776", "989"];
    let before = probes.into_iter().map(&mut guess_all).collect::<Checked<Vec<_>>>()?;
    for player in restless {
        player.check_count(rules::OWN_GAME)?;
        player.ask("AGAIN Y", "GAME", rules::AGAIN)?;
    }
    for (guess, before) in probes.into_iter().zip(before) {
        for (player, before) in steady.iter_mut().zip(before) {
            if let (Reply::Hint(before), Reply::Hint(now)) = (before, player.guess(guess)?)
                && before != now
            {
                return Err(player.wrong(
                    rules::OWN_GAME,
                    "the same hint as before",
                    &format!("HINT {now}"),
                ));
            }
        }
    }
    steady.iter_mut().try_for_each(|player| player.check_count(rules::OWN_GAME))
}

/// The same request has just worked in the ordinary way, so the fault lies in how it was made.
fn restate(mut failure: Box<Failure>, rule: &str, mistake: Option<Mistake>) -> Box<Failure> {
    failure.rule = rule.into();
    failure.mistake(mistake)
}
