//! Facts from formats 1 and 2, which did not name their round or their game.
//!
//! Both followed from the order of the facts, by the rules of scheduling that those releases had.
//! This is a frozen copy of those rules. It uses nothing from `room` or `rules`, so that they can
//! change without moving an old guess to another round.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rusqlite::{Transaction, params};

use super::format::Row;
use super::reader::{PAGE_LENGTH, read_page};

/// The first format whose facts say all that they mean.
pub(super) const SELF_CONTAINED_FORMAT: i64 = 3;

/// Follows one room's facts in order.
#[derive(Default)]
pub(super) struct Inference {
    rounds: Vec<OldRound>,
    /// The seats that have more time of their own, each with the round.
    extensions: BTreeSet<(usize, usize)>,
    /// The round of each game that waits for its cost, the oldest first.
    uncosted: VecDeque<usize>,
}

struct OldRound {
    game: String,
    games: usize,
    /// `false`, `true` or `skill`. With `skill`, even an unfinished game has a cost.
    ranking: String,
    /// Each seat's latest game.
    played: BTreeMap<usize, OldGame>,
}

#[derive(Default)]
struct OldGame {
    number: usize,
    secret: String,
    guesses: usize,
    is_over: bool,
}

impl Inference {
    /// Fills in the row's round and game. `None` if it cannot follow the rows before it.
    pub fn complete(&mut self, row: &mut Row) -> Option<()> {
        let latest = self.rounds.len();
        let named = || row.data.split(' ').next()?.parse().ok();
        row.round = Some(match row.kind.as_str() {
            "start" => self.start(&row.data)?,
            "extend" => latest,
            "end" => self.end(latest)?,
            "void" | "unvoid" => named()?,
            "grant" => {
                self.extensions.insert((row.seat?, named()?));
                named()?
            }
            "lapse" => {
                self.extensions.remove(&(row.seat?, named()?));
                self.cut_short(row.seat?, named()?)?;
                named()?
            }
            "deal" | "guess" | "giveup" => self.play(row)?,
            "cost" => self.uncosted.pop_front()?,
            _ => return Some(()),
        });
        Some(())
    }

    fn start(&mut self, data: &str) -> Option<usize> {
        let fields: Vec<_> = data.split(' ').take(5).collect();
        let [game, _length, _yellow, games, ranking] = fields[..] else { return None };
        let games = games.parse().ok()?;
        self.rounds.push(OldRound {
            game: game.into(),
            games,
            ranking: ranking.into(),
            played: BTreeMap::new(),
        });
        Some(self.rounds.len())
    }

    fn end(&mut self, round: usize) -> Option<usize> {
        let seats: Vec<_> = self.rounds.last()?.played.keys().copied().collect();
        for seat in seats {
            if !self.extensions.contains(&(seat, round)) {
                self.cut_short(seat, round)?;
            }
        }
        Some(round)
    }

    fn cut_short(&mut self, seat: usize, number: usize) -> Option<()> {
        let round = self.rounds.get(number.checked_sub(1)?)?;
        let is_unfinished =
            round.played.get(&seat).is_some_and(|game| !game.is_over && game.guesses > 0);
        if is_unfinished && round.ranking == "skill" {
            self.uncosted.push_back(number);
        }
        Some(())
    }

    /// A move belonged to the oldest round in which the seat had more time, or else to the latest.
    fn play(&mut self, row: &mut Row) -> Option<usize> {
        let seat = row.seat?;
        let oldest_extension = self.extensions.range((seat, 0)..=(seat, usize::MAX)).next();
        let number = oldest_extension.map_or(self.rounds.len(), |&(_, round)| round);
        let round = self.rounds.get_mut(number.checked_sub(1)?)?;
        let game = round.played.entry(seat).or_default();
        if row.kind == "deal" {
            *game =
                OldGame { number: game.number + 1, secret: row.data.clone(), ..OldGame::default() };
            row.game = Some(round.game.clone());
            return Some(number);
        }

        let max_guesses = if round.game == "rwx" { 22 } else { 1000 };
        game.guesses += usize::from(row.kind == "guess");
        game.is_over =
            row.kind == "giveup" || row.data == game.secret || game.guesses == max_guesses;
        if game.is_over && game.number == round.games {
            self.extensions.remove(&(seat, number));
        }
        if game.is_over && round.ranking != "false" {
            self.uncosted.push_back(number);
        }
        Some(number)
    }
}

/// Fills in the new columns for every room. A room that is damaged keeps its rows from the damage on as
/// they are, and is refused when it is loaded, as it was before. It must not lock the others out.
pub(super) fn upgrade(file: &Transaction) -> rusqlite::Result<()> {
    let mut rooms = file.prepare("SELECT code FROM rooms")?;
    let codes = rooms.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
    codes.iter().try_for_each(|code| upgrade_room(file, code))
}

fn upgrade_room(file: &Transaction, code: &str) -> rusqlite::Result<()> {
    let mut update =
        file.prepare_cached("UPDATE facts SET round = ?, game = ? WHERE room = ? AND seq = ?")?;
    let mut inference = Inference::default();
    let mut seq = 0;
    loop {
        let page = read_page(file, code, seq, false)?;
        let is_last = page.len() < PAGE_LENGTH;
        for stored in page {
            let Some((_, mut row)) = stored else { return Ok(()) };
            if inference.complete(&mut row).is_none() {
                return Ok(());
            }
            if let Some(round) = row.round {
                update.execute(params![round as i64, row.game, code, seq as i64])?;
            }
            seq += 1;
        }
        if is_last {
            return Ok(());
        }
    }
}
