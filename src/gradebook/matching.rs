//! Finding the seat that belongs to each row of a list. A pair is made only if it is the only one
//! possible, on both sides.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::room::{Student, fold};

/// A row, with an id for each column of ids; or a seat, with one id at most.
pub(super) struct Person {
    pub name: String,
    pub ids: Vec<String>,
}

impl Person {
    pub fn seated(student: Option<&Student>) -> Self {
        let name = student.map_or(String::new(), |student| student.full_name.clone());
        Self { name, ids: student.iter().map(|student| student.id.clone()).collect() }
    }
}

pub(super) struct Matching {
    /// For each row, an index into the seats.
    pub seat_of: Vec<Option<usize>>,
    pub is_taken: Vec<bool>,
}

impl Matching {
    pub fn new(rows: usize, seats: usize) -> Self {
        Self { seat_of: vec![None; rows], is_taken: vec![false; seats] }
    }

    /// Goes by each column of ids in turn, as written and then as numbers.
    ///
    /// Two systems' numbers can overlap. So a bare number counts in the column that fits the most seats,
    /// and in any other only where the names agree too.
    pub fn by_ids(&mut self, rows: &[Person], seats: &[Person]) {
        let known: HashSet<_> =
            seats.iter().flat_map(|seat| &seat.ids).map(|id| loosely(id)).collect();
        let fits = |column: usize| {
            rows.iter().filter(|row| known.contains(&loosely(&row.ids[column]))).count()
        };
        let mut columns: Vec<_> = (0..rows.first().map_or(0, |row| row.ids.len())).collect();
        columns.sort_by_cached_key(|&column| Reverse(fits(column)));

        for (rank, column) in columns.into_iter().enumerate() {
            // One fit in a column that is not the first choice can be chance.
            let is_trusted = rank == 0 && (column == 0 || fits(column) > 1);
            for form in [str::to_owned, loosely] {
                let key = |id: &str, name: &str| {
                    let needs_name =
                        !is_trusted && !id.is_empty() && !id.contains(char::is_alphabetic);
                    if needs_name { format!("{} {}", form(id), name_key(name)) } else { form(id) }
                };
                self.by(
                    |row| Some(key(&rows[row].ids[column], &rows[row].name)),
                    |seat| seats[seat].ids.first().map(|id| key(id, &seats[seat].name)),
                );
            }
        }
    }

    /// Pairs each row and seat that are still free, if no other free one has their key.
    pub fn by(
        &mut self,
        row_key: impl Fn(usize) -> Option<String>,
        seat_key: impl Fn(usize) -> Option<String>,
    ) {
        for (rows, seats) in self.groups(row_key, seat_key) {
            if let ([row], [seat]) = (&rows[..], &seats[..]) {
                self.pair(*row, *seat);
            }
        }
    }

    /// The free rows and seats, in their order, gathered by key.
    pub fn groups(
        &self,
        row_key: impl Fn(usize) -> Option<String>,
        seat_key: impl Fn(usize) -> Option<String>,
    ) -> Vec<(Vec<usize>, Vec<usize>)> {
        let mut groups = HashMap::<_, (Vec<_>, Vec<_>)>::new();
        for row in (0..self.seat_of.len()).filter(|&row| self.seat_of[row].is_none()) {
            groups.entry(row_key(row).unwrap_or_default()).or_default().0.push(row);
        }
        for seat in (0..self.is_taken.len()).filter(|&seat| !self.is_taken[seat]) {
            groups.entry(seat_key(seat).unwrap_or_default()).or_default().1.push(seat);
        }
        groups.remove("");
        groups.into_values().collect()
    }

    pub fn pair(&mut self, row: usize, seat: usize) {
        (self.seat_of[row], self.is_taken[seat]) = (Some(seat), true);
    }
}

/// A spreadsheet turns `007701` into `7701` or `7701.0`, and an address may change its case.
fn loosely(id: &str) -> String {
    let whole =
        id.split_once(['.', ',']).filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    match whole.map_or(id, |(whole, _)| whole) {
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            digits.trim_start_matches('0').into()
        }
        _ => fold(id),
    }
}

/// The same for `Lee, Ann`, `ann lee` and `Ann_Lee`.
pub(super) fn name_key(name: &str) -> String {
    let mut words = name_words(name);
    words.sort();
    words.join(" ")
}

pub(super) fn name_words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    words.filter(|word| word.contains(char::is_alphabetic)).map(String::from).collect()
}

/// Whether the list had no ids, so that one was made from the name, as in `ann_lee#1`.
pub(super) fn has_made_up_id(student: &Student) -> bool {
    student
        .id
        .rsplit_once('#')
        .is_some_and(|(name, n)| n.parse::<u32>().is_ok() && name.contains(char::is_alphabetic))
}
