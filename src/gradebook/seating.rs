//! What a class list means for the seats that a room has already. Nobody is ever removed.

use std::collections::HashSet;

use encoding_rs::{ISO_8859_2, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};

use super::class_list::{ClassList, Entry};
use super::matching::{Matching, Person, has_made_up_id, name_key, name_words};
use crate::room::{Name, Student, fold};
use crate::text::quoted;

pub(crate) struct Seating {
    /// In the order of the list.
    pub places: Vec<Place>,
    /// What has changed, and which seats the list does not account for.
    pub notes: Vec<String>,
}

pub(crate) struct Place {
    /// What the seat is to have on record.
    pub student: Student,
    /// The seat's public name, or for a new seat the one that it will most likely get.
    pub name: Name,
    pub is_new: bool,
    /// The seat has an id that was made from the name, and is to get the real one.
    pub needs_link: bool,
}

/// A seat's public name, and its student if it has one.
type KnownSeat = (Name, Option<Student>);

pub(crate) fn plan_seating(list: &ClassList, seats: &[KnownSeat], kicked: &[KnownSeat]) -> Seating {
    let (matching, mut notes) = (find_seats(list, seats), Vec::new());
    let mut names: HashSet<_> = seats.iter().map(|(name, _)| fold(name.as_str())).collect();
    let mut places = Vec::new();
    for ((entry, seat), old_seat) in
        list.entries.iter().zip(matching.seat_of).zip(find_seats(list, kicked).seat_of)
    {
        let listed = entry.student.clone();
        let Some((name, Some(seated))) = seat.map(|seat| &seats[seat]) else {
            let name =
                Name::for_student(&listed.full_name, |name| names.contains(&fold(name.as_str())));
            let name = name.unwrap_or(Name::stored("Student"));
            names.insert(fold(name.as_str()));
            if let Some((old, _)) = old_seat.map(|seat| &kicked[seat]) {
                notes.push(format!("{old} was removed, and this gives them a new seat with no results. To keep their results, remove the new seat and bring back the old"));
            }
            places.push(Place { student: listed, name, is_new: true, needs_link: false });
            continue;
        };
        if name_key(&seated.full_name) != name_key(&listed.full_name) {
            notes.push(format!(
                "{name} is now {}, and was {}",
                quoted(&listed.full_name),
                quoted(&seated.full_name)
            ));
        }
        let needs_link = has_made_up_id(seated) && !has_made_up_id(&listed);
        let id = if needs_link { listed.id } else { seated.id.clone() };
        places.push(Place {
            student: Student { id, ..listed },
            name: name.clone(),
            is_new: false,
            needs_link,
        });
    }

    for ((name, student), _) in
        seats.iter().zip(matching.is_taken).filter(|(_, is_taken)| !is_taken)
    {
        notes.push(match student {
            Some(student) => format!(
                "{name} ({}) is not on this list, and keeps the seat",
                quoted(&student.full_name)
            ),
            None => format!("{name} joined with the room's code, and is on no class list"),
        });
    }
    Seating { places, notes }
}

fn find_seats(list: &ClassList, seats: &[KnownSeat]) -> Matching {
    let (listed, seated) =
        (|row: usize| &list.entries[row].student, |seat: usize| seats[seat].1.as_ref());
    let mut matching = Matching::new(list.entries.len(), seats.len());
    // The list's own ids go first. A new seat's id must not be one that another row's seat has.
    matching.by(|row| Some(listed(row).id.clone()), |seat| seated(seat).map(|s| s.id.clone()));
    let rows = list.entries.iter().map(|Entry { student, ids }| Person {
        name: student.full_name.clone(),
        ids: [std::slice::from_ref(&student.id), ids].concat(),
    });
    matching.by_ids(
        &rows.collect::<Vec<_>>(),
        &(0..seats.len()).map(|seat| Person::seated(seated(seat))).collect::<Vec<_>>(),
    );

    // Ids that were made from names number namesakes in the order of the list, which still holds.
    let made_up = |seat| seated(seat).filter(|student| has_made_up_id(student));
    let in_order = |student: &Student| name_words(&student.full_name).join(" ");
    for (rows, mut seats) in
        matching.groups(|row| Some(in_order(listed(row))), |seat| made_up(seat).map(in_order))
    {
        seats.sort_by_key(|&seat| seated(seat).map(|student| (student.id.len(), &student.id)));
        rows.into_iter().zip(seats).for_each(|(row, seat)| matching.pair(row, seat));
    }
    let any_order = |student: &Student| name_key(&student.full_name);
    matching.by(|row| Some(any_order(listed(row))), |seat| made_up(seat).map(any_order));
    // Lists in these encodings were read as Windows-1252 when format 1 was written.
    for encoding in [WINDOWS_1250, WINDOWS_1254, WINDOWS_1257, ISO_8859_2] {
        let garbled = |name| WINDOWS_1252.decode(&encoding.encode(name).0).0.into_owned();
        matching.by(
            |row| Some(garbled(&listed(row).full_name)),
            |seat| made_up(seat).map(|s| s.full_name.clone()),
        );
    }
    // This list has no ids, and an earlier one had.
    matching.by(
        |row| has_made_up_id(listed(row)).then(|| any_order(listed(row))),
        |seat| seated(seat).map(any_order),
    );
    matching
}
