//! Who has a place in a room, and the ways of looking them up.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Index, Range};

use super::{KeyHash, Name, SeatId, Student, fold};
use crate::classroom::clock::Millis;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub name: Name,
    pub student: Option<Student>,
    pub kicked: bool,
    pub(super) token: KeyHash,
    /// When the seat was in the room, as ranges of fact numbers in order. A kick ends a stay, and
    /// `UNKICK` begins another. The present stay ends at `u64::MAX`.
    stays: Vec<Range<u64>>,
    /// The rounds that it has come to.
    pub(super) rounds_attended: BTreeSet<usize>,
    /// The round in which the seat last made a move, or that it last chose with `OPEN`.
    pub(super) last_visit: Option<Visit>,
    /// The round that the seat has chosen with `OPEN`, or has been sent to for extra time. It is cleared
    /// when that round closes.
    pub(super) choice: Option<Visit>,
    pub(super) choices_made: usize,
    /// How often the seat has been put into a team, by its own `TEAM` or by the host.
    pub(super) team_changes: usize,
    /// When it came in, if an assignment was open by then.
    pub arrived_at: Option<Millis>,
    /// True once the seat has made a guess in any round. Giving up does not count.
    pub(super) has_guessed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    pub round: usize,
    pub fact_number: u64,
}

impl Seat {
    pub(super) fn new(
        name: Name,
        student: Option<Student>,
        token: KeyHash,
        fact_number: u64,
    ) -> Self {
        let stay = fact_number..u64::MAX;
        Self {
            name,
            student,
            kicked: false,
            token,
            stays: vec![stay],
            rounds_attended: BTreeSet::new(),
            last_visit: None,
            choice: None,
            choices_made: 0,
            team_changes: 0,
            arrived_at: None,
            has_guessed: false,
        }
    }

    /// A guest is a seat that is not from a class list.
    pub(super) fn is_guest(&self) -> bool {
        self.student.is_none()
    }

    pub(super) fn set_kicked(&mut self, kicked: bool, fact_number: u64) {
        self.kicked = kicked;
        match self.stays.last_mut() {
            Some(stay) if kicked => stay.end = stay.end.min(fact_number),
            _ => self.stays.push(fact_number..u64::MAX),
        }
    }

    pub(super) fn was_in_room_during(&self, facts: &Range<u64>) -> bool {
        let over_by_then = self.stays.partition_point(|stay| stay.end <= facts.start);
        self.stays.get(over_by_then).is_some_and(|stay| stay.start < facts.end)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seats {
    /// A kicked seat stays here, with its results. A pruned one does not.
    all: BTreeMap<SeatId, Seat>,
    next_id: SeatId,
    kicked: BTreeSet<SeatId>,
    // The rest are indexes of the seats that were not kicked.
    by_name: HashMap<String, SeatId>,
    /// By what a name looks like. Several seats can share an entry: see `is_taken`.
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

    pub fn get(&self, id: SeatId) -> Option<&Seat> {
        self.all.get(&id)
    }

    pub(super) fn kicked(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.kicked.iter().map(|&id| (id, &self[id]))
    }

    /// For a seat that has not been pruned: whether it is still in the room.
    pub(super) fn is_live(&self, id: SeatId) -> bool {
        !self.kicked.contains(&id)
    }

    pub fn live_count(&self) -> usize {
        self.by_token.len()
    }

    /// How many of the seats that were not kicked are from a class list.
    pub(super) fn class_list_count(&self) -> usize {
        self.by_student_id.len()
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn next_id(&self) -> SeatId {
        self.next_id
    }

    pub fn named(&self, name: &str) -> Option<SeatId> {
        self.by_name.get(&fold(name)).copied()
    }

    pub(super) fn with_token(&self, token: KeyHash) -> Option<SeatId> {
        self.by_token.get(&token).copied()
    }

    pub(super) fn with_student_id(&self, id: &str) -> Option<SeatId> {
        self.by_student_id.get(id).copied()
    }

    /// Whether a seat other than `except` has this name, or one that looks the same on a screen.
    ///
    /// Two names in plain ASCII always count as different. Unicode's tables say that `m` looks like
    /// `rn`, and by that rule a student called Amie would keep Arnie out of the room.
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

    /// Do not change the name, token, student or `kicked` through this, because the indexes would go stale.
    /// Use `update` for those.
    pub(super) fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.all.get_mut(&id)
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
