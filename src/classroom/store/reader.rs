//! Reading the data file, whether or not a server is writing it.

use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::legacy::{Inference, SELF_CONTAINED_FORMAT};
use super::{StoreError, file, format};
use crate::classroom::clock::Millis;
use crate::classroom::room::{Code, Fact, KeyHash, Room};

/// Facts are read this many at a time.
pub(super) const PAGE_LENGTH: usize = 1024;

const READ_ONLY: OpenFlags =
    OpenFlags::SQLITE_OPEN_READ_ONLY.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// A fact with its time.
pub(crate) type StoredFact = (Millis, Fact);

pub(crate) struct Reader {
    db: Connection,
    /// Reading never changes a file, so an old one is not upgraded. Its facts are completed as they
    /// are read.
    is_legacy: bool,
}

/// A place in a room's record.
///
/// No transaction stays open between pages, because an open one would keep the write-ahead log
/// growing for as long as the caller takes. None is needed: a record only ever gains facts.
pub(crate) struct Cursor {
    code: Code,
    next_seq: u64,
    is_at_end: bool,
    inference: Inference,
}

impl Cursor {
    pub fn new(code: Code) -> Self {
        Self { code, next_seq: 0, is_at_end: false, inference: Inference::default() }
    }

    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn next_page(&mut self, file: &Reader) -> Result<Vec<StoredFact>, StoreError> {
        // It stays so if anything below fails.
        self.is_at_end = true;
        let mut entries = Vec::new();
        for stored in read_page(&file.db, self.code.as_str(), self.next_seq, !file.is_legacy)? {
            let entry = stored.and_then(|(at, mut row)| {
                if file.is_legacy {
                    self.inference.complete(&mut row)?;
                }
                Some((at, format::decode(&row)?))
            });
            entries.push(entry.ok_or_else(|| damaged(self.code, self.next_seq))?);
            self.next_seq += 1;
        }
        self.is_at_end = entries.len() < PAGE_LENGTH;
        Ok(entries)
    }

    /// Applies the next page to a room that has had all the pages before it.
    pub(super) fn load_page(&mut self, file: &Reader, room: &mut Room) -> Result<(), StoreError> {
        for (_, fact) in self.next_page(file)? {
            room.apply(&fact).map_err(|_| damaged(self.code, room.fact_count()))?;
        }
        Ok(())
    }
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        file::check_is_ours(path)?;
        Self::open_known(path).or_else(|error| match error {
            StoreError::Full | StoreError::Sqlite(_) if file::is_at_rest(path) => {
                Self::open_at_rest(path)
            }
            error => Err(error),
        })
    }

    /// To read a file that a server might write, SQLite has to make files beside it, which fails on a
    /// full or read-only disk. It needs none if it is told that the file will not change.
    fn open_at_rest(path: &Path) -> Result<Self, StoreError> {
        let name = std::path::absolute(path)?.into_os_string().into_encoded_bytes();
        let uri = format!("file:{}?immutable=1", percent_encode(&name, NON_ALPHANUMERIC));
        Self::of(Connection::open_with_flags(uri, READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?)
    }

    /// For the process that is writing the file. It must not open the file behind SQLite's back:
    /// on Unix, closing any descriptor for a file drops all of the process's locks on it.
    pub(super) fn open_known(path: &Path) -> Result<Self, StoreError> {
        Self::of(Connection::open_with_flags(std::path::absolute(path)?, READ_ONLY)?)
    }

    fn of(db: Connection) -> Result<Self, StoreError> {
        match file::known_format(&db)? {
            0 => Err(StoreError::NotOurs),
            format => Ok(Self { db, is_legacy: format < SELF_CONTAINED_FORMAT }),
        }
    }

    pub fn has_room(&self, code: Code) -> Result<bool, StoreError> {
        let query = format!("SELECT 1 FROM {} WHERE code = ?", self.live_rooms());
        Ok(self.db.prepare(&query)?.exists([code.as_str()])?)
    }

    /// Whether the room is a group, if there is such a room. The file must have the latest format.
    pub fn is_group(&self, code: Code) -> Result<Option<bool>, StoreError> {
        let query = "SELECT group_bytes IS NOT NULL FROM rooms WHERE code = ? AND NOT is_deleted";
        Ok(self.db.query_row(query, [code.as_str()], |row| row.get(0)).optional()?)
    }

    /// About how much of the file all groups take. The file must have the latest format.
    pub fn bytes_of_groups(&self) -> Result<u64, StoreError> {
        let query = "SELECT total(group_bytes) FROM rooms WHERE NOT is_deleted";
        Ok(self.db.query_row(query, [], |row| row.get::<_, f64>(0))? as u64)
    }

    /// Whether a room has this code, even one that is still being wiped.
    pub fn has_used(&self, code: Code) -> Result<bool, StoreError> {
        Ok(self.db.prepare("SELECT 1 FROM rooms WHERE code = ?")?.exists([code.as_str()])?)
    }

    fn live_rooms(&self) -> &'static str {
        if self.is_legacy { "rooms" } else { "(SELECT * FROM rooms WHERE NOT is_deleted)" }
    }

    /// Whether this is a room's host key now. It takes no longer for a large room.
    pub fn is_host_key(&self, code: Code, key: KeyHash) -> Result<bool, StoreError> {
        let query = "SELECT key FROM facts INDEXED BY host_keys WHERE room = ? AND kind = 'host' ORDER BY seq DESC LIMIT 1";
        let latest = self.db.query_row(query, [code.as_str()], |row| row.get(0)).optional()?;
        Ok(latest == Some(key.0) && self.has_room(code)?)
    }

    /// The room that issued a key. Only the room knows whether it still holds.
    pub fn room_of_key(&self, key: KeyHash) -> Result<Option<Code>, StoreError> {
        let query =
            "SELECT room FROM facts JOIN rooms ON code = room WHERE key = ? AND NOT is_deleted";
        let code: Option<String> =
            self.db.query_row(query, [key.0], |row| row.get(0)).optional()?;
        Ok(code.as_deref().and_then(Code::parse))
    }

    /// The room that its facts add up to.
    pub fn load(&self, code: Code) -> Result<Room, StoreError> {
        let mut room = Room::new(code);
        let mut cursor = Cursor::new(code);
        while !cursor.is_at_end() {
            cursor.load_page(self, &mut room)?;
        }
        Ok(room)
    }

    /// Every room with the time at which it was made, the oldest first.
    pub fn rooms(&self) -> Result<Vec<(Code, Millis)>, StoreError> {
        let query =
            format!("SELECT code, created_at FROM {} ORDER BY created_at", self.live_rooms());
        let mut statement = self.db.prepare(&query)?;
        let rows = statement.query_and_then([], |row| {
            let code = Code::parse(&row.get::<_, String>(0)?);
            Ok((code.ok_or(StoreError::Damaged("at a room's code".into()))?, row.get(1)?))
        })?;
        rows.collect()
    }

    /// Reads everything in the file, to be sure that it is whole.
    pub fn check(&self) -> Result<(), StoreError> {
        file::check_integrity(&self.db)?;
        self.rooms()?.into_iter().try_for_each(|(code, _)| self.load(code).map(drop))
    }

    /// Writes a consistent copy to a file that does not exist yet.
    pub fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        file::copy(&self.db, to)
    }
}

fn damaged(code: Code, seq: u64) -> StoreError {
    StoreError::Damaged(format!("at fact {seq} of room {code}"))
}

/// A page of rows, each with its time. `None` stands for one that is damaged, or follows a gap.
pub(super) fn read_page(
    db: &Connection,
    code: &str,
    first_seq: u64,
    has_rounds: bool,
) -> rusqlite::Result<Vec<Option<(Millis, format::Row)>>> {
    let new_columns = if has_rounds { "round, game" } else { "NULL, NULL" };
    let mut statement = db.prepare_cached(&format!(
        "SELECT seq, at, kind, seat, data, key, {new_columns} FROM facts
         WHERE room = ? AND seq >= ? ORDER BY seq LIMIT {PAGE_LENGTH}"
    ))?;
    let mut rows = statement.query((code, first_seq as i64))?;
    let mut page = Vec::new();
    while let Some(row) = rows.next()? {
        let is_in_order = row.get(0) == Ok(first_seq as i64 + page.len() as i64);
        page.push(read_row(row).ok().filter(|_| is_in_order));
    }
    Ok(page)
}

fn read_row(row: &rusqlite::Row) -> rusqlite::Result<(Millis, format::Row)> {
    let number = |column| row.get(column).map(|number: Option<u32>| number.map(|n| n as usize));
    let fact = format::Row {
        kind: row.get(2)?,
        seat: number(3)?,
        data: row.get(4)?,
        key: row.get::<_, Option<[u8; 32]>>(5)?.map(KeyHash),
        round: number(6)?,
        game: row.get(7)?,
    };
    Ok((row.get(1)?, fact))
}
