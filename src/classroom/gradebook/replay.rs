//! Working out what a stored room does not say by itself: the results that are overdue, and every game that
//! was played. A room in memory has only each seat's latest game.

use std::{cell::LazyCell, collections::HashMap, io};

use super::ExportError;
use crate::classroom::clock::Millis;
use crate::classroom::room::{Contradiction, Fact, Name, Play, PlayStep, Room, SeatId};
use crate::classroom::store::{StoreError, StoredFact};
use crate::game::coach::Grader;
use crate::rules::{Game, Hint};

/// Reads on in a room's record, and gives nothing at its end.
pub(crate) trait ReadsFacts: FnMut() -> Result<Vec<StoredFact>, StoreError> {}
impl<F: FnMut() -> Result<Vec<StoredFact>, StoreError>> ReadsFacts for F {}

pub(super) struct Move<'a> {
    pub at: Millis,
    pub seat: SeatId,
    pub round: usize,
    /// In a team round, the team for which the seat has moved.
    pub team: Option<&'a Name>,
    /// Which of the seat's or the team's games in that round this is, counting from 1.
    pub number: usize,
    /// As it stands after the move.
    pub game: &'a Game,
    /// The guess and its hint, unless the move was to give up.
    pub turn: Option<(&'a str, Hint)>,
}

/// Whose game a move belongs to.
#[derive(PartialEq, Eq, Hash)]
enum Owner {
    Seat(SeatId),
    Team(String),
}

/// Visits the moves that `room` knows of, in order. A seat that has been pruned has left none.
pub(super) fn replay(
    room: &Room,
    mut next_page: impl ReadsFacts,
    mut visit: impl FnMut(Move) -> io::Result<()>,
) -> Result<(), ExportError> {
    // For each round and each seat or team in it: how many games that has been dealt, and the latest.
    let mut games = HashMap::<_, (usize, Game)>::new();
    // Each seat's team at this point of the record, with the key that tells teams apart.
    let mut teams = HashMap::new();
    let mut guesses = 0;
    let mut facts_left = room.fact_count() as usize;
    while facts_left > 0 {
        let mut page = next_page()?;
        // On a full disk the record can lack a room's last facts, but never a guess.
        if page.is_empty() && guesses == room.guess_count() {
            break;
        } else if page.is_empty() {
            return Err(io::Error::other("the room was deleted during the export").into());
        }
        page.truncate(facts_left);
        facts_left -= page.len();
        for (at, fact) in page {
            if let Fact::Teamed { seat, team } = &fact {
                teams.insert(*seat, (team.team_key(), team.clone()));
            }
            let Some(Play { seat, round, step }) = fact.play() else { continue };
            let Some(state) = room.round(round) else { continue };
            let team = teams.get(&seat).filter(|_| state.plan.in_teams);
            let owner =
                (round, team.map_or(Owner::Seat(seat), |(key, _)| Owner::Team(key.clone())));
            let is_pruned = room.seats().get(seat).is_none();
            let guess = match step {
                PlayStep::Guessed(guess) => Some(guess),
                PlayStep::GaveUp => None,
                // A team's game goes on without the member who was pruned.
                PlayStep::Dealt(&secret) if !is_pruned || team.is_some() => {
                    let number = games.get(&owner).map_or(1, |(number, _)| number + 1);
                    games.insert(owner, (number, state.new_game(secret)));
                    continue;
                }
                PlayStep::Dealt(_) | PlayStep::Chose | PlayStep::Costed => continue,
            };
            let Some((number, game)) = games.get_mut(&owner) else { continue };
            let turn = match guess {
                Some(guess) => game.play(guess).ok().map(|hint| (guess, hint)),
                None => game.give_up().ok().and(None),
            };
            guesses += usize::from(turn.is_some());
            if !is_pruned {
                let team = team.map(|(_, name)| name);
                visit(Move { at, seat, round, team, number: *number, game, turn })?;
            }
        }
    }
    Ok(())
}

/// The room as its task would have it at `now`. The file can lag behind that: nobody may have been
/// there to see a deadline pass, and a crash can come between a game and its cost.
pub(crate) fn bring_up_to_date(mut room: Room, now: Millis) -> Result<Room, Contradiction> {
    room.overdue(now).iter().try_for_each(|fact| room.apply(fact))?;
    let mut grader = LazyCell::new(Grader::new);
    let costs = room.uncosted().map(|played| played.costed(grader.cost(&played.game)));
    for fact in costs.collect::<Vec<_>>() {
        room.apply(&fact)?;
    }
    Ok(room)
}
