//! `HIGHLIGHTS`: choosing the games of a race that are worth showing to the class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use crate::classroom::room::Name;
use crate::game::coach::{Coach, Flaw, Judgement, Review};
use crate::game::protocol::ReplyLine;
use crate::game::protocol::layout::list;
use crate::game::style::RoomReply;
use crate::game::style::pretty::Scene;
use crate::game::text::{counted, nth};
use crate::rules::{Clue, Game, Outcome};

/// A win with fewer guesses shows too little thinking to be the best played, if there is a longer one that is as good.
const GUESSES_TO_LEARN_FROM: usize = 3;

#[derive(Debug)]
pub(super) struct Highlights(Vec<Highlight>);

#[derive(Debug)]
struct Highlight {
    /// The word that begins its row, and the same for people.
    kind: (&'static str, &'static str),
    name: Name,
    why: String,
}

type Reviewed = (Name, Review);

impl Highlights {
    pub async fn find(games: Vec<(Name, Game)>, coach: &Coach) -> Self {
        let mut reviews = Vec::new();
        for (name, game) in games {
            reviews.push((name, coach.review(game).await));
        }
        let found = [best_played(&reviews), luckiest(&reviews), commonest_mistake(&reviews)];
        Self(found.into_iter().flatten().collect())
    }
}

fn wins(reviews: &[Reviewed]) -> impl Iterator<Item = &Reviewed> {
    reviews.iter().filter(|(_, review)| review.game.outcome() == Some(Outcome::Won))
}

/// Each weak guess of a game, with its number.
fn flaws(review: &Review) -> impl Iterator<Item = (usize, &Flaw)> {
    (1..).zip(&review.judgements).filter_map(|(number, judgement)| match judgement {
        Judgement::Weak(flaw) => Some((number, flaw)),
        Judgement::Good | Judgement::Won => None,
    })
}

/// The win with the fewest weak guesses, and of those the nearest to the coach's play. A win at the first guess is only luck.
fn best_played(reviews: &[Reviewed]) -> Option<Highlight> {
    let rating = |(_, review): &&Reviewed| {
        let shortfall: f64 = review.rows.iter().map(|row| row.shortfall()).sum();
        let is_short = review.rows.len() < GUESSES_TO_LEARN_FROM;
        (flaws(review).count(), is_short, (shortfall * 1000.0) as u64, review.rows.len())
    };
    let (name, review) = wins(reviews).filter(|(_, it)| it.rows.len() > 1).min_by_key(rating)?;
    let weak = match flaws(review).count() {
        0 => "no weak guess".into(),
        count => counted(count, "weak guess", "weak guesses"),
    };
    let why = format!("Won in {}, with {weak}.", review.rows.len());
    Some(Highlight { kind: ("BEST", "Best played"), name: name.clone(), why })
}

/// The win whose guesses left the fewest secrets, compared with what such guesses usually leave.
fn luckiest(reviews: &[Reviewed]) -> Option<Highlight> {
    let luck = |review: &Review| match review.rows.split_last() {
        Some((last, earlier)) if review.secret_is_listed => {
            let ratios =
                earlier.iter().map(|row| row.usually_left / row.secrets_left.max(1) as f64);
            ratios.product::<f64>() * last.secrets_before as f64
        }
        // The coach cannot count a secret that is not in its list, so the quickest win stands in.
        _ => 1.0 / review.rows.len() as f64,
    };
    let (name, review) = wins(reviews).max_by(|a, b| luck(&a.1).total_cmp(&luck(&b.1)))?;
    let guesses = review.rows.len();
    let why = match review.rows.last()?.secrets_before {
        _ if !review.secret_is_listed => format!("Won in only {guesses}."),
        1 => format!("Won in {guesses}, after hints that told a lot."),
        count => format!("Won in {guesses}, with a 1 in {count} chance."),
    };
    Some(Highlight { kind: ("LUCKIEST", "Luckiest"), name: name.clone(), why })
}

/// The kind of mistake that is in the most games, in the game where it comes soonest.
fn commonest_mistake(reviews: &[Reviewed]) -> Option<Highlight> {
    let mut games = BTreeMap::<_, BTreeMap<usize, usize>>::new();
    for (game, (_, review)) in reviews.iter().enumerate() {
        for (number, flaw) in flaws(review) {
            games.entry(describe(flaw, review)).or_default().entry(game).or_insert(number);
        }
    }
    let (mistake, games) = games.into_iter().min_by_key(|(_, games)| Reverse(games.len()))?;
    let (&game, &number) = games.iter().min_by_key(|&(_, number)| number)?;
    let why =
        format!("{} of {} {mistake}. See the {} guess.", games.len(), reviews.len(), nth(number));
    Some(Highlight { kind: ("MISTAKE", "Commonest mistake"), name: reviews[game].0.clone(), why })
}

/// A kind of mistake, as in "12 of 30 repeated a guess".
fn describe(flaw: &Flaw, review: &Review) -> &'static str {
    let is_durdle = review.game.mode().kind.traits().uses_words;
    match *flaw {
        Flaw::Repeat { .. } => "repeated a guess",
        Flaw::Ignores { earlier, clue } => match review.clue(earlier, clue) {
            Some(Clue::Absent(_)) if is_durdle => "used a ruled-out letter",
            Some(Clue::Absent(_)) => "used a ruled-out digit",
            _ => "went against a hint",
        },
        Flaw::DoesNotFit { .. } => "went against a hint",
        Flaw::Doubles(_) if is_durdle => "opened with a letter twice",
        Flaw::Doubles(_) => "used a digit twice",
        Flaw::TellsLess => "guessed and learnt little",
    }
}

impl Display for Highlights {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let row =
            |it: &Highlight| ReplyLine::new(format!("{} {}", it.kind.0, it.name)).saying(&it.why);
        list(f, "HIGHLIGHTS", &Vec::from_iter(self.0.iter().map(row)))
    }
}

impl RoomReply for Highlights {
    fn pretty(&self, _: &Scene) -> Vec<String> {
        let Some(first) = self.0.first() else { return vec!["No game stands out.".into()] };
        let rows = self.0.iter().map(|it| format!("{}: {}. {}", it.kind.1, it.name, it.why));
        let name = &first.name;
        let advice = [
            format!("To see a game first, give its round: REVIEW {name} <round>"),
            format!("SHOW {name} puts that game on the projector."),
        ];
        rows.chain(advice).collect()
    }
}
