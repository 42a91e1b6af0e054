//! How a mark was worked out, in sentences that a teacher could show to a parent.

use crate::classroom::room::{PERFECT_PLAY, Round, SeatId};
use crate::game::text::{counted, up_to_two_decimals};
use crate::rules::Par;

/// A line names the guesses of this many wins at most.
const MAX_WINS_LISTED: usize = 10;

/// The rule, what the seat did, and the result.
pub(crate) fn explain_mark(round: &Round, seat: SeatId) -> Vec<String> {
    let each = 100.0 / round.plan.games as f64;
    let mut lines = vec![match round.plan.games {
        1 => "The one game is worth all 100 marks.".into(),
        games => format!(
            "Each of the {games} games is worth {} marks out of 100.",
            up_to_two_decimals(each)
        ),
    }];
    lines.extend(round.settings.par.map(|par| {
        let guesses = counted(par.0.into(), "guess", "guesses");
        format!(
            "A win in up to {guesses} (par) earns all of a game's marks. \
             Each further guess takes off a quarter, down to a quarter for any win."
        )
    }));
    lines.extend((1..=Par::FULL_MARK).rev().filter_map(|n| wins_worth(n, round, seat, each)));

    let without_marks = [
        (round.games_lost(seat), "lost by running out of guesses"),
        (round.games_given_up(seat), "given up"),
        (round.games_left(seat), "not finished"),
    ];
    let without_marks = without_marks.into_iter().filter(|&(count, _)| count > 0);
    lines.extend(without_marks.map(|(count, what)| format!("{} {what}: 0 marks.", games(count))));
    lines.extend(skill(round, seat, each));
    lines
        .push(format!("The mark is {} out of 100.", up_to_two_decimals(100.0 * round.share(seat))));
    lines
}

/// The line for the wins that earned this many quarters, if there were any.
fn wins_worth(quarters: usize, round: &Round, seat: SeatId, each: f64) -> Option<String> {
    let guesses = round.wins(seat).iter().map(|win| win.guesses);
    let mut guesses: Vec<_> = guesses.filter(|&count| round.quarters(count) == quarters).collect();
    guesses.sort_unstable();
    let took = match guesses[..] {
        [] => return None,
        [only] => counted(only, "guess", "guesses"),
        [least, .., most] if least == most => counted(most, "guess", "guesses") + " each",
        [least, .., most] if guesses.len() > MAX_WINS_LISTED => {
            format!("{least} to {most} guesses")
        }
        [ref others @ .., most] => {
            let others: Vec<_> = others.iter().map(usize::to_string).collect();
            format!("{} and {most} guesses", others.join(", "))
        }
    };
    let part =
        ["a quarter of the marks", "half marks", "three quarters of the marks", "full marks"];
    let earned = each * (guesses.len() * quarters) as f64 / Par::FULL_MARK as f64;
    let won = format!("{} won in {took}", games(guesses.len()));
    Some(match round.settings.par {
        Some(_) => {
            format!("{won}, for {}: {} marks.", part[quarters - 1], up_to_two_decimals(earned))
        }
        None => format!("{won}: {} marks.", up_to_two_decimals(earned)),
    })
}

/// What a skill round takes off for guesses that were not the best.
fn skill(round: &Round, seat: SeatId, each: f64) -> Option<String> {
    let tally = round.tally(seat);
    let cost = tally.mean_cost(round.is_by_skill())?.in_guesses();
    Some(format!(
        "This round also marks how well the guesses were chosen, with luck left out, and \
         that includes the guesses of games that were not won. \
         Perfect play needs {PERFECT_PLAY:.4} guesses for a win, on average, and these choices need {:.4}. \
         So the {} marks are multiplied by {PERFECT_PLAY:.4} ÷ {0:.4}.",
        PERFECT_PLAY + cost,
        up_to_two_decimals(each * f64::from(tally.wins)),
    ))
}

fn games(count: usize) -> String {
    counted(count, "game", "games")
}
