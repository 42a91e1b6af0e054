//! What a class list means for the seats that a room has already. Nobody is ever removed.

use std::collections::HashSet;

use super::ClassList;
use super::matching::{Matching, has_made_up_id, name_key};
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

/// `seats` has each seat's public name, and its student if it has one.
pub(crate) fn plan_seating(list: &ClassList, seats: &[(Name, Option<Student>)]) -> Seating {
    let (matching, mut notes) = (find_seats(list, seats), Vec::new());
    let mut names: HashSet<_> = seats.iter().map(|(name, _)| fold(name.as_str())).collect();
    let mut places = Vec::new();
    for (entry, seat) in list.entries.iter().zip(matching.seat_of) {
        let listed = entry.student.clone();
        let Some((name, Some(seated))) = seat.map(|seat| &seats[seat]) else {
            let name =
                Name::for_student(&listed.full_name, |name| names.contains(&fold(name.as_str())));
            let name = name.unwrap_or(Name::stored("Student"));
            names.insert(fold(name.as_str()));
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

fn find_seats(list: &ClassList, seats: &[(Name, Option<Student>)]) -> Matching {
    let (listed, seated) =
        (|row: usize| &list.entries[row].student, |seat: usize| seats[seat].1.as_ref());
    let mut matching = Matching::new(list.entries.len(), seats.len());
    let ids = list
        .entries
        .iter()
        .map(|entry| [std::slice::from_ref(&entry.student.id), &entry.ids].concat());
    let seat_ids: Vec<_> =
        (0..seats.len()).map(|seat| seated(seat).map(|student| &*student.id)).collect();
    // The list's own ids go first. A new seat's id must not be one that another row's seat has.
    matching.by(|row| Some(listed(row).id.clone()), |seat| seat_ids[seat].map(String::from));
    matching.by_ids(&ids.collect::<Vec<_>>(), &seat_ids);

    // Ids that were made from names number namesakes in the order of the list, which still holds.
    let made_up = |seat| seated(seat).filter(|student| has_made_up_id(student));
    let row_name = |row| Some(name_key(&listed(row).full_name));
    for (rows, mut seats) in
        matching.groups(row_name, |seat| made_up(seat).map(|s| name_key(&s.full_name)))
    {
        seats.sort_by_key(|&seat| seat_ids[seat].map(|id| (id.len(), id)));
        rows.into_iter().zip(seats).for_each(|(row, seat)| matching.pair(row, seat));
    }
    // A name that was read in the wrong encoding still has its letters from a to z.
    let ascii = |student: &Student| {
        Some(student.full_name.replace(|c: char| !c.is_ascii_alphabetic(), ""))
            .filter(|letters| letters.len() > 4)
    };
    matching.by(|row| ascii(listed(row)), |seat| made_up(seat).and_then(ascii));
    // This list has no ids, and an earlier one had.
    matching.by(
        |row| row_name(row).filter(|_| has_made_up_id(listed(row))),
        |seat| seated(seat).map(|s| name_key(&s.full_name)),
    );
    matching
}
