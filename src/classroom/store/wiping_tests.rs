//! After a wipe, no byte of a deleted room is in any file, and every other room is whole.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tempfile::TempDir;

use super::erasing::{Deletion, Erasing};
use super::wiping::Wipe;
use super::*;
use crate::classroom::room::{Code, Fact, KeyHash, Name, Student};

/// Rooms that grow side by side, so that SQLite keeps moving their rows from page to page.
struct School {
    folder: TempDir,
    writer: Writer,
    rng: ChaCha8Rng,
    /// How many seats each room has, or `None` once it is deleted.
    rooms: Vec<Option<u64>>,
}

fn code(room: usize) -> Code {
    Code::parse(&format!("RM{room:04}")).unwrap()
}

/// Every full name in the room has this in it.
fn surname(room: usize) -> String {
    format!("Quill{room:04}")
}

impl School {
    fn new(seed: u64, rooms: usize) -> Self {
        let folder = TempDir::new().unwrap();
        let writer = Writer::create(&folder.path().join("rwx.db")).unwrap();
        Self { folder, writer, rng: ChaCha8Rng::seed_from_u64(seed), rooms: vec![Some(0); rooms] }
    }

    /// One commit, which adds up to this many seats to each room.
    fn seat_students(&mut self, most: u64) -> Result<(), StoreError> {
        let mut appends = Vec::new();
        for (room, &count) in self.rooms.iter().enumerate() {
            let Some(first_seq) = count else { continue };
            let seats = (first_seq..first_seq + self.rng.random_range(1..=most)).map(|seat| {
                let full_name =
                    format!("{} {}", "A".repeat(self.rng.random_range(1..150)), surname(room));
                let student = Student::new(&seat.to_string(), &full_name).map(Box::new);
                let token = KeyHash::of(&format!("{room} {seat}"));
                Fact::Seated { name: Name::stored(&format!("p{seat}")), token, student }
            });
            appends.push(Append {
                code: code(room),
                first_seq,
                at: 0,
                facts: seats.collect(),
                group_usage: None,
            });
        }
        self.writer.commit(&appends)?;
        for (count, append) in self.rooms.iter_mut().flatten().zip(appends) {
            *count += append.facts.len() as u64;
        }
        Ok(())
    }

    fn begin_wipe(&mut self, room: usize) -> Wipe {
        self.rooms[room] = None;
        self.writer.mark_deleted(&[code(room)]).unwrap();
        Wipe::begin(&self.writer).unwrap().unwrap()
    }

    fn wipe(&mut self, room: usize) {
        let mut wipe = self.begin_wipe(room);
        while !wipe.is_done() {
            wipe.step(&mut self.writer).unwrap();
        }
    }

    /// SQLite leaves a copy of a row in a page's gap only now and then. This puts one in every gap.
    fn leave_copies_of(&mut self, room: usize) {
        let plant = |db: &rusqlite::Connection| {
            let mut all = db.prepare("SELECT pgno, data FROM sqlite_dbpage")?;
            let pages = all.query_map([], |row| <(u32, Vec<u8>)>::try_from(row))?;
            for (number, mut page) in pages.collect::<Result<Vec<_>, _>>()? {
                let gap = scrubbing::gap_in(&page).unwrap_or_default();
                page[gap]
                    .iter_mut()
                    .zip(surname(room).bytes().cycle())
                    .for_each(|(old, new)| *old = new);
                db.execute("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", (page, number))?;
            }
            Ok(())
        };
        self.writer.erase(plant).unwrap();
    }

    fn has_trace_of(&self, room: usize) -> bool {
        ["rwx.db", "rwx.db-wal"].iter().any(|name| {
            let bytes = std::fs::read(self.folder.path().join(name)).unwrap();
            memchr::memmem::find(&bytes, surname(room).as_bytes()).is_some()
        })
    }

    fn assert_others_are_whole(&self) {
        let reader = Reader::open_known(&self.folder.path().join("rwx.db")).unwrap();
        reader.check().unwrap();
        for (room, &count) in self.rooms.iter().enumerate() {
            assert_eq!(reader.load(code(room)).unwrap().fact_count(), count.unwrap_or(0));
        }
    }
}

#[test]
fn a_wipe_leaves_no_name_behind_while_the_other_rooms_keep_writing() {
    let mut school = School::new(1, 40);
    assert!(school.writer.can_scrub(), "SQLite was built without the flags in .cargo/config.toml");
    (0..60).for_each(|_| school.seat_students(8).unwrap());
    for room in (0..40).step_by(4) {
        school.leave_copies_of(room);
        let mut wipe = school.begin_wipe(room);
        while !wipe.is_done() {
            school.seat_students(4).unwrap();
            wipe.note_commit(&school.writer);
            wipe.step(&mut school.writer).unwrap();
        }
        assert!(!school.has_trace_of(room), "room {room}");
    }
    school.assert_others_are_whole();
}

/// With this seed, `secure_delete` alone leaves a name in the file.
#[test]
fn a_wipe_finds_the_copies_that_sqlite_itself_has_left() {
    let mut school = School::new(1, 40);
    (0..60).for_each(|_| school.seat_students(2).unwrap());
    for room in (0..40).map(|n| n * 7 % 40) {
        assert!(school.has_trace_of(room));
        school.wipe(room);
        assert!(!school.has_trace_of(room), "room {room}");
    }
}

#[test]
fn a_file_at_its_limit_can_lose_a_room_and_then_takes_facts_again() {
    for seed in 0..10 {
        let mut school = School::new(seed, 3);
        school.writer.limit_size(256 << 10).unwrap();
        while school.seat_students(1).is_ok() {}
        school.wipe(1);
        assert!(!school.has_trace_of(1));
        school.seat_students(8).unwrap();
        school.assert_others_are_whole();
    }
}

#[test]
fn wipes_for_groups_are_rationed_and_one_for_a_class_is_not() {
    let mut school = School::new(1, 40);
    school.seat_students(2).unwrap();
    let mut erasing = Erasing::new();
    // Deletes a room, works until the next tick would come, and returns the line to the room's host.
    let mut delete = |room, is_group, is_tick| {
        let (done, outcome) = tokio::sync::oneshot::channel();
        let rooms = vec![Deletion { code: code(room), is_group, done }];
        erasing.begin(&mut school.writer, rooms, |error| panic!("{error}"));
        erasing.step(&mut school.writer, is_tick);
        while erasing.step(&mut school.writer, false) {}
        outcome
    };
    let wiped = Ok(Ok(Wiped::Wholly));

    let mut founders: Vec<_> = (0..20).map(|room| delete(room, true, false)).collect();
    assert_eq!(founders[0].try_recv(), wiped);
    assert!(founders[19].is_empty());

    assert_eq!(delete(20, true, true).try_recv(), wiped, "a tick renews the ration");
    assert_eq!(founders[19].try_recv(), wiped);

    let mut founders: Vec<_> = (21..39).map(|room| delete(room, true, false)).collect();
    assert!(founders[17].is_empty());
    assert_eq!(delete(39, false, false).try_recv(), wiped);
    assert_eq!(founders[17].try_recv(), wiped, "the class's wipe covers the groups too");
}
