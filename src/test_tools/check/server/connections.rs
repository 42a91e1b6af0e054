//! The stages about bytes and sockets.

use std::collections::HashSet;
use std::time::Duration;

use super::player::SocketPlayer;
use super::rules;
use super::target::Target;
use crate::game::text::counted;
use crate::test_tools::check::mistake::Mistake;
use crate::test_tools::check::{Checked, Failure};

/// Long enough for most servers to read a piece on its own. No verdict depends on that.
const PAUSE: Duration = Duration::from_millis(50);
const PLAYERS: usize = 8;

pub(super) fn framing(target: &Target) -> Checked<()> {
    let miss = target.miss();
    let mut player = target.connect()?;
    player.miss(1)?;
    player.probe.send(format!("GUESS {miss}\n"));
    player.hint_for(&miss).map_err(|failure| restate(failure, rules::LINE_END, None))?;

    // Each write, with the number of requests that it completes.
    let writes = [
        (format!("GUESS {miss}\r\nGUESS {miss}\nGUESS {miss}\r\n"), 3),
        // The reply to the whole line proves that the server has read the half one, which forces the case.
        (format!("GUESS {miss}\r\nGUE"), 1),
        (format!("SS {miss}\r\n"), 1),
        (format!("GUESS {}", &miss[..2]), 0),
        (format!("{}\r", &miss[2..]), 0),
        ("\n".into(), 1),
    ];
    let in_pieces = |player: &mut SocketPlayer| {
        for (bytes, replies) in writes {
            player.probe.send(bytes);
            if replies == 0 {
                std::thread::sleep(PAUSE);
            }
            (0..replies).try_for_each(|_| player.hint_for(&miss).map(drop))?;
        }
        player.check_count(rules::FRAMING)
    };
    in_pieces(&mut player)
        .map_err(|failure| restate(failure, rules::FRAMING, Some(Mistake::ONE_READ_ONE_LINE)))?;
    drop(player);
    empty_line(target).map_err(|failure| restate(failure, rules::EMPTY_LINE, None))
}

/// It should get no reply, but a refusal does no harm either.
fn empty_line(target: &Target) -> Checked<()> {
    let mut player = target.connect()?;
    player.probe.send("\r\nGIVEUP\r\n");
    let mut line = player.line(rules::EMPTY_LINE, "LOSE")?;
    if line.starts_with("ERR") {
        line = player.line(rules::EMPTY_LINE, "LOSE")?;
    }
    if line.starts_with("LOSE") {
        Ok(())
    } else {
        Err(player.wrong(rules::EMPTY_LINE, "LOSE", &line))
    }
}

pub(super) fn concurrent(target: &Target) -> Checked<()> {
    let mut silent = target.connect()?;
    silent.miss(1)?;
    silent.probe.send("GUE");
    silent.is_open = false;
    let connect = || {
        target.connect().map_err(|failure| {
            let failure = restate(failure, rules::AT_ONCE, Some(Mistake::ONE_CLIENT_AT_A_TIME));
            failure.example("connect twice, and keep the first connection open")
        })
    };
    let mut vanished = connect()?;
    vanished.probe.send(format!("GUESS {}\r\nGUE", target.miss()));
    vanished.probe.client.reset_on_close();
    vanished.is_open = false;
    drop(vanished);

    let mut players = (0..PLAYERS).map(|_| connect()).collect::<Checked<Vec<_>>>()?;
    play_side_by_side(&mut players, &target.misses()).map_err(|failure| match &*failure.rule {
        rules::ONE_REPLY => restate(failure, rules::AT_ONCE, Some(Mistake::ONE_CLIENT_AT_A_TIME)),
        rules::GIVE_UP | rules::AGAIN if !failure.got.contains("GAME") => failure,
        _ => restate(failure, rules::OWN_GAME, Some(Mistake::SHARED_GAME))
            .example("two connections take turns, and one of them starts a new game"),
    })?;
    drop(players);
    own_secrets(target)
}

/// A generator that is seeded with the time may tick once meanwhile, so two secrets are too few.
fn own_secrets(target: &Target) -> Checked<()> {
    let mut secrets = HashSet::new();
    for _ in 0..PLAYERS {
        secrets.insert(target.connect()?.give_up()?.1);
    }
    if secrets.len() > 2 || !target.keeps(rules::FRESH_SECRET) {
        return Ok(());
    }
    let got = format!("{} for {PLAYERS} connections", counted(secrets.len(), "secret", "secrets"));
    let failure = Failure::new(rules::OWN_SECRET, &Default::default(), "different secrets", got);
    Err(failure.mistake(Mistake::SAME_SECRETS_FOR_ALL))
}

/// Half of the players guess, while the other half keep starting new games. Each guess is made
/// twice, so a changed secret shows whatever the server's hints are like.
fn play_side_by_side(players: &mut [SocketPlayer], misses: &[String]) -> Checked<()> {
    let (steady, restless) = players.split_at_mut(PLAYERS / 2);
    let mut guess_all = |guess: &String| {
        steady.iter_mut().for_each(|player| player.probe.send(format!("GUESS {guess}\r\n")));
        steady.iter_mut().map(|player| player.hint_for(guess)).collect::<Checked<Vec<_>>>()
    };
    let before = misses.iter().map(&mut guess_all).collect::<Checked<Vec<_>>>()?;
    for player in restless {
        player.check_count(rules::OWN_GAME)?;
        player.ask("AGAIN Y", "GAME", rules::AGAIN)?;
    }
    for (guess, before) in misses.iter().zip(before) {
        for (player, before) in steady.iter_mut().zip(before) {
            player.probe.send(format!("GUESS {guess}\r\n"));
            let now = player.hint_for(guess)?;
            if now != before {
                let got = format!("HINT {now}");
                return Err(player.wrong(rules::OWN_GAME, "the same hint as before", &got));
            }
        }
    }
    steady.iter_mut().try_for_each(|player| player.check_count(rules::OWN_GAME))
}

/// The same request has just worked in the ordinary way, so the fault lies in how it was made.
fn restate(failure: Box<Failure>, rule: &str, mistake: Option<Mistake>) -> Box<Failure> {
    if failure.rule == rules::LUCK {
        return failure;
    }
    Box::new(Failure { rule: rule.into(), likely: None, ..*failure }).mistake(mistake)
}
