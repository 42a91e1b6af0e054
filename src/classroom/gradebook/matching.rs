//! Finding out who is meant by each row of a list.
//!
//! Neither an id nor a name wins over the other. A pair is made only if nothing speaks against it,
//! and it is the only one possible on both sides.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::classroom::lists::class_list::columns::is_address;
use crate::classroom::room::{Student, fold};
use crate::game::text::{is_digits, quoted};

/// Two spellings that are this similar, from 0 to 1, can be one name.
const SAME_NAME_MISTYPED: f64 = 0.75;
const MAX_NAME_WORDS: usize = 6;

/// A row of a list, with an id for each of its columns of ids. Any of these may be empty.
pub(super) struct Listed {
    pub name: String,
    pub ids: Vec<String>,
}

/// Someone whom a row could mean, such as the student in a seat. Either may be empty.
#[derive(Clone, Default)]
pub(crate) struct Person {
    pub name: String,
    pub id: String,
}

impl Person {
    /// An id that was made from the name says nothing more, and is left out.
    pub(super) fn of(student: &Student) -> Self {
        let id = if has_made_up_id(student) { "" } else { &student.id };
        Self { name: student.full_name.clone(), id: id.into() }
    }
}

/// A row whose id and name point to different people, with the person that one of them points to.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    IdOf(usize),
    NameOf(usize),
}

pub(super) struct Matching<'a> {
    rows: &'a [Listed],
    people: &'a [Person],
    /// For each row, an index into the people.
    pub person_of: Vec<Option<usize>>,
    pub conflicts: Vec<Option<Conflict>>,
    pub is_taken: Vec<bool>,
    /// The column that has the same kind of id as the people, if any has.
    id_column: Option<usize>,
}

impl<'a> Matching<'a> {
    /// Pairs the rows that have someone's id, and a name that could be theirs.
    pub fn by_ids(rows: &'a [Listed], people: &'a [Person]) -> Self {
        let mut matching = Self {
            rows,
            people,
            person_of: vec![None; rows.len()],
            conflicts: vec![None; rows.len()],
            is_taken: vec![false; people.len()],
            id_column: None,
        };
        let index = Index::new(rows, people);
        let column_count = rows.first().map_or(0, |row| row.ids.len());
        let mut columns: Vec<_> = (0..column_count).map(|column| index.claims(column)).collect();
        columns.sort_by_key(|claims| Reverse((claims.agreeing, claims.fitting)));

        // Two systems' numbers can overlap, so one fit in a later column can be chance.
        let best = columns
            .first()
            .filter(|best| best.agreeing > 0 || best.fitting > usize::from(best.column > 0));
        matching.id_column = best.map(|best| best.column);
        for claims in &columns {
            let is_trusted = Some(claims.column) == matching.id_column;
            // Outside the trusted column, a bare number needs a name beside it.
            let is_enough = |row: &Listed| {
                is_trusted || !row.name.is_empty() || !is_digits(&row.ids[claims.column])
            };
            let claimed = |row: usize| claims.agreed[row].filter(|_| is_enough(&rows[row]));
            matching.by(|row| claimed(row).map(|n| n.to_string()), |n| Some(n.to_string()));
        }
        for row in (0..rows.len()).filter(|&row| matching.person_of[row].is_none()) {
            let disputed = best.filter(|best| best.agreed[row].is_none());
            matching.conflicts[row] =
                disputed.and_then(|best| best.holders[row]).map(Conflict::IdOf);
        }
        matching
    }

    /// Pairs the remaining rows by names that have no namesake, unless their ids differ. A namesake
    /// that is paired already counts too, since two files may be one student's work.
    pub fn by_names(&mut self) {
        let row_keys = unique_keys(self.rows.iter().map(|row| &row.name));
        let person_keys = unique_keys(self.people.iter().map(|person| &person.name));
        let pairs =
            self.unique_pairs(|row| row_keys[row].clone(), |person| person_keys[person].clone());

        // If most names fit and no id does, the list has another system's numbers.
        let is_other_system = pairs.len() > 1 && pairs.len() * 2 > self.rows.len();
        for (row, person) in pairs {
            let ids = match self.id_column {
                Some(column) => &self.rows[row].ids[column..=column],
                None if is_other_system => &[],
                None => &self.rows[row].ids[..],
            };
            if ids.iter().any(|id| are_of_one_kind(id, &self.people[person].id)) {
                self.conflicts[row] = Some(Conflict::NameOf(person));
            } else {
                self.pair(row, person);
            }
        }
    }

    /// Pairs each row and person that are still free, if no other free one has their key.
    pub fn by(
        &mut self,
        row_key: impl Fn(usize) -> Option<String>,
        person_key: impl Fn(usize) -> Option<String>,
    ) {
        for (row, person) in self.unique_pairs(row_key, person_key) {
            self.pair(row, person);
        }
    }

    fn unique_pairs(
        &self,
        row_key: impl Fn(usize) -> Option<String>,
        person_key: impl Fn(usize) -> Option<String>,
    ) -> Vec<(usize, usize)> {
        let groups = self.groups(row_key, person_key).into_iter();
        let pairs = groups.filter(|group| group.rows.len() == 1 && group.people.len() == 1);
        pairs.map(|group| (group.rows[0], group.people[0])).collect()
    }

    /// The free rows and people, in their order, gathered by key.
    pub fn groups(
        &self,
        row_key: impl Fn(usize) -> Option<String>,
        person_key: impl Fn(usize) -> Option<String>,
    ) -> Vec<Group> {
        let mut groups = HashMap::<_, Group>::new();
        let is_free = |&row: &usize| self.person_of[row].is_none() && self.conflicts[row].is_none();
        for row in (0..self.rows.len()).filter(is_free) {
            groups.entry(row_key(row).unwrap_or_default()).or_default().rows.push(row);
        }
        for person in (0..self.people.len()).filter(|&person| !self.is_taken[person]) {
            groups.entry(person_key(person).unwrap_or_default()).or_default().people.push(person);
        }
        groups.remove("");
        groups.into_values().collect()
    }

    pub fn pair(&mut self, row: usize, person: usize) {
        self.person_of[row] = Some(person);
        self.is_taken[person] = true;
    }

    pub fn explain(&self, conflict: Conflict) -> String {
        match conflict {
            Conflict::IdOf(person) => {
                let Person { name, id } = &self.people[person];
                format!("the id {} is that of {}", quoted(id), quoted(name))
            }
            Conflict::NameOf(person) => {
                let Person { name, id } = &self.people[person];
                format!("{} is known by another id, {}", quoted(name), quoted(id))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Group {
    pub rows: Vec<usize>,
    pub people: Vec<usize>,
}

/// What one column of ids says about each row.
struct Claims {
    column: usize,
    /// Who has the row's id.
    holders: Vec<Option<usize>>,
    /// Who has the row's id, and a name that agrees.
    agreed: Vec<Option<usize>>,
    /// How many rows have each.
    fitting: usize,
    agreeing: usize,
}

struct Index<'a> {
    rows: &'a [Listed],
    people: &'a [Person],
    by_id: HashMap<String, Vec<usize>>,
    row_names: HashSet<String>,
    people_names: HashSet<String>,
}

impl<'a> Index<'a> {
    fn new(rows: &'a [Listed], people: &'a [Person]) -> Self {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for (index, person) in people.iter().enumerate().filter(|(_, person)| !person.id.is_empty())
        {
            by_id.entry(loosely(&person.id)).or_default().push(index);
        }
        let row_names = rows.iter().map(|row| name_key(&row.name)).collect();
        let people_names = people.iter().map(|person| name_key(&person.name)).collect();
        Self { rows, people, by_id, row_names, people_names }
    }

    fn claims(&self, column: usize) -> Claims {
        let mut holders = Vec::new();
        let mut agreed = Vec::new();
        for row in self.rows {
            let candidates = self.holders(&row.ids[column]);
            holders.push(candidates.first().copied());
            let mut agreeing = candidates.into_iter().filter(|&n| self.agree(row, &self.people[n]));
            agreed.push(agreeing.next().filter(|_| agreeing.next().is_none()));
        }
        let fitting = holders.iter().flatten().count();
        let agreeing = agreed.iter().flatten().count();
        Claims { column, holders, agreed, fitting, agreeing }
    }

    /// Those who have this id as it is written, or else as a number.
    fn holders(&self, id: &str) -> Vec<usize> {
        let similar = self.by_id.get(&loosely(id)).filter(|_| !id.is_empty());
        let similar = similar.map_or(&[][..], Vec::as_slice);
        match similar.iter().find(|&&person| self.people[person].id == id) {
            Some(&exact) => vec![exact],
            None => similar.iter().copied().take(10).collect(),
        }
    }

    /// Whether a row that has someone's id could have their name too.
    fn agree(&self, row: &Listed, person: &Person) -> bool {
        let listed = name_key(&row.name);
        let known = name_key(&person.name);
        if listed == known || row.name.is_empty() || person.name.is_empty() {
            return true;
        }
        if self.people_names.contains(&listed) || self.row_names.contains(&known) {
            return false;
        }
        let [listed, known] = [listed, known]
            .map(|name| name.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>());
        let shared =
            listed.split(' ').filter(|&word| known.split(' ').any(|other| other == word)).count();
        let shorter = listed.split(' ').count().min(known.split(' ').count());
        // A school never gives its number to someone else, but a place in a list is used again.
        let needed = if is_place_in_a_list(&person.id) { shorter } else { 1 };
        shared >= needed || strsim::normalized_levenshtein(&listed, &known) >= SAME_NAME_MISTYPED
    }
}

/// Gives someone who is known as `leezoe` the name `Lee, Zoë`, if no other name has those letters.
pub(super) fn spell_out_names(people: &mut [Person], rows: &[Listed]) {
    let letters = |text: &str| fold(text).nfd().filter(|c| c.is_alphabetic()).collect::<String>();
    let mut names = HashMap::<_, Option<&str>>::new();
    for row in rows {
        let mut words = name_words(&row.name);
        // The family name may come first or last.
        for _ in 0..words.len().min(MAX_NAME_WORDS) {
            words.rotate_left(1);
            let name = names.entry(letters(&words.concat())).or_insert(Some(&row.name));
            name.take_if(|name| name_key(name) != name_key(&row.name));
        }
    }
    let ids = ids_in(rows);
    let spelled_out = |text: &str| names.get(&letters(text)).copied().flatten().map(String::from);
    for person in people {
        let may_be_a_name = !person.id.contains(|c: char| c.is_ascii_digit() || c == '@');
        if let Some(name) = spelled_out(&person.name) {
            person.name = name;
        } else if person.name.is_empty()
            && may_be_a_name
            && !ids.contains(&loosely(&person.id))
            && let Some(name) = spelled_out(&person.id)
        {
            *person = Person { name, id: String::new() };
        }
    }
}

/// Every id of these rows, as [`loosely`] writes it.
pub(super) fn ids_in(rows: &[Listed]) -> HashSet<String> {
    rows.iter().flat_map(|row| &row.ids).map(|id| loosely(id)).collect()
}

/// Each name's key, unless another name has it too.
fn unique_keys<'a>(names: impl Iterator<Item = &'a String>) -> Vec<Option<String>> {
    let keys: Vec<_> = names.map(|name| name_key(name)).collect();
    let mut counts = HashMap::<_, usize>::new();
    for key in &keys {
        *counts.entry(key).or_default() += 1;
    }
    keys.iter().map(|key| (counts[key] == 1).then(|| key.clone())).collect()
}

pub(super) fn is_place_in_a_list(id: &str) -> bool {
    is_digits(id) && id.len() < 4
}

/// Whether two ids could come from one system, so that they would be the same for one person.
fn are_of_one_kind(a: &str, b: &str) -> bool {
    let kind =
        |id: &str| (is_address(id), id.contains(|c: char| c.is_ascii_digit()) && !is_address(id));
    !a.is_empty() && !b.is_empty() && kind(a) == kind(b)
}

/// A spreadsheet turns `007701` into `7701` or `7701.0`, and an address may change its case.
pub(super) fn loosely(id: &str) -> String {
    let whole =
        id.split_once(['.', ',']).filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    match whole.map_or(id, |(whole, _)| whole) {
        digits if is_digits(digits) => digits.trim_start_matches('0').into(),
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
    // No name is longer, and comparing two takes the product of their lengths.
    let folded = fold(&name.chars().take(Student::MAX_NAME_BYTES).collect::<String>());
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
