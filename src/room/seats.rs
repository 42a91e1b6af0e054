//! Who has a place in a room, and the ways of looking them up.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Index;

use super::tally::Tally;
use super::{KeyHash, Name, SeatId, Student, fold};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub name: Name,
    pub student: Option<Student>,
    pub kicked: bool,
    pub(super) token: KeyHash,
    /// Over the rounds that are not void.
    pub(super) total: Tally,
    pub(super) has_moved: bool,
    /// The first round that was open to this seat, counting from 1.
    first_round: usize,
    /// The rounds that were open or not against that rule, because of an extension or a kick.
    pub(super) exceptions: BTreeMap<usize, bool>,
    /// How many rounds had begun when the seat was last kicked.
    pub(super) kicked_after: usize,
}

impl Seat {
    pub(super) fn new(
        name: Name,
        student: Option<Student>,
        token: KeyHash,
        first_round: usize,
    ) -> Self {
        Self {
            name,
            student,
            kicked: false,
            token,
            total: Tally::default(),
            has_moved: false,
            first_round,
            exceptions: BTreeMap::new(),
            kicked_after: 0,
        }
    }

    /// Whether the seat could ever have played in this round.
    pub fn was_open(&self, round: usize) -> bool {
        self.exceptions.get(&round).copied().unwrap_or(round >= self.first_round)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seats {
    /// A kicked seat stays here, with its results. A pruned one does not.
    all: BTreeMap<SeatId, Seat>,
    next_id: SeatId,
    kicked: BTreeSet<SeatId>,
    // These indexes have only the seats that were not kicked.
    by_name: HashMap<String, SeatId>,
    /// A room from format 1 can have several names that look alike.
    by_looks: HashMap<String, Vec<SeatId>>,
    by_token: HashMap<KeyHash, SeatId>,
    by_student_id: HashMap<String, SeatId>,
}

impl Seats {
    /// The seats that were not kicked, in their order of arrival.
    pub fn live(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.all().filter(|(_, seat)| !seat.kicked)
    }

    pub fn all(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.all.iter().map(|(&id, seat)| (id, seat))
    }

    pub(super) fn kicked(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.kicked.iter().map(|&id| (id, &self[id]))
    }

    pub fn live_count(&self) -> usize {
        self.by_token.len()
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn next_id(&self) -> SeatId {
        self.next_id
    }

    pub(super) fn named(&self, name: &str) -> Option<SeatId> {
        self.by_name.get(&fold(name)).copied()
    }

    pub(super) fn with_token(&self, token: KeyHash) -> Option<SeatId> {
        self.by_token.get(&token).copied()
    }

    pub(super) fn with_student_id(&self, id: &str) -> Option<SeatId> {
        self.by_student_id.get(id).copied()
    }

    /// Whether a seat other than `except` has this name, or one that could pass for it. Two names
    /// in plain ASCII are never held to look alike, or `Amie` would shut out `Arnie`.
    pub(super) fn is_taken(&self, name: &Name, except: Option<SeatId>) -> bool {
        let alike =
            name.looks().into_iter().filter_map(|looks| self.by_looks.get(&looks)).flatten();
        let alike = alike
            .copied()
            .filter(|&id| !(name.as_str().is_ascii() && self[id].name.as_str().is_ascii()));
        alike.chain(self.named(name.as_str())).any(|holder| Some(holder) != except)
    }

    pub(super) fn add(&mut self, seat: Seat) {
        self.insert(self.next_id, seat);
        self.next_id += 1;
    }

    /// Changes a seat, and keeps the indexes true.
    pub(super) fn update(&mut self, id: SeatId, change: impl FnOnce(&mut Seat)) -> Option<()> {
        let mut seat = self.remove(id)?;
        change(&mut seat);
        self.insert(id, seat);
        Some(())
    }

    /// For changes to anything but a seat's name, token, student or being kicked.
    pub(super) fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.all.get_mut(&id)
    }

    pub(super) fn recount(&mut self, total_of: impl Fn(SeatId) -> Tally) {
        self.all.iter_mut().for_each(|(&id, seat)| seat.total = total_of(id));
    }

    fn insert(&mut self, id: SeatId, seat: Seat) {
        if seat.kicked {
            self.kicked.insert(id);
        } else {
            self.by_name.insert(fold(seat.name.as_str()), id);
            for looks in seat.name.looks() {
                self.by_looks.entry(looks).or_default().push(id);
            }
            self.by_token.insert(seat.token, id);
            self.by_student_id.extend(seat.student.iter().map(|student| (student.id.clone(), id)));
        }
        self.all.insert(id, seat);
    }

    pub(super) fn remove(&mut self, id: SeatId) -> Option<Seat> {
        let seat = self.all.remove(&id)?;
        if !self.kicked.remove(&id) {
            self.by_name.remove(&fold(seat.name.as_str()));
            for looks in seat.name.looks() {
                let mut others = self.by_looks.remove(&looks).unwrap_or_default();
                others.retain(|&other| other != id);
                self.by_looks.extend((!others.is_empty()).then_some((looks, others)));
            }
            self.by_token.remove(&seat.token);
            if let Some(student) = &seat.student {
                self.by_student_id.remove(&student.id);
            }
        }
        Some(seat)
    }
}

impl Index<SeatId> for Seats {
    type Output = Seat;

    fn index(&self, id: SeatId) -> &Seat {
        &self.all[&id]
    }
}
