//! Reading the data file, whether or not a server is writing it.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::{StoreError, file, format};
use crate::clock::Millis;
use crate::room::{Code, Fact, KeyHash, Room};

/// Facts are read this many at a time.
const PAGE_LENGTH: usize = 1024;

/// A fact with its time, unless it cannot be read.
type Entry = Result<(Millis, Fact), StoreError>;

pub(crate) struct Reader(Connection);

impl Reader {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        file::check_is_ours(path)?;
        Self::open_known(path)
    }

    /// For the process that is writing the file. It must not open the file behind SQLite's back:
    /// on Unix, closing any descriptor for a file drops all of the process's locks on it.
    pub(super) fn open_known(path: &Path) -> Result<Self, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        if file::known_format(&db)? == 0 { Err(StoreError::NotOurs) } else { Ok(Self(db)) }
    }

    pub fn has_room(&self, code: Code) -> Result<bool, StoreError> {
        Ok(self.0.prepare("SELECT 1 FROM rooms WHERE code = ?")?.exists([code.as_str()])?)
    }

    /// The room that issued a key. Only the room knows whether it still holds.
    pub fn room_of_key(&self, key: KeyHash) -> Result<Option<Code>, StoreError> {
        let query = "SELECT room FROM facts WHERE key = ?";
        let code: Option<String> = self.0.query_row(query, [key.0], |row| row.get(0)).optional()?;
        Ok(code.as_deref().and_then(Code::parse))
    }

    /// A room's record in order.
    ///
    /// No transaction stays open between pages, because an open one would keep the write-ahead log
    /// growing for as long as the caller takes. None is needed: a record only ever gains facts.
    pub fn facts(&self, code: Code) -> impl Iterator<Item = Entry> {
        let mut next_seq = Some(0);
        let pages = std::iter::from_fn(move || {
            let first_seq = next_seq.take()?;
            let page = self.page(code, first_seq).unwrap_or_else(|error| vec![Err(error)]);
            next_seq = (page.len() == PAGE_LENGTH).then_some(first_seq + PAGE_LENGTH as i64);
            Some(page)
        });
        pages.flatten()
    }

    fn page(&self, code: Code, first_seq: i64) -> Result<Vec<Entry>, StoreError> {
        let mut statement = self.0.prepare_cached(
            "SELECT seq, at, kind, seat, data, key FROM facts
             WHERE room = ? AND seq >= ? ORDER BY seq LIMIT ?",
        )?;
        let mut rows = statement.query((code.as_str(), first_seq, PAGE_LENGTH as i64))?;
        let mut page = Vec::new();
        while let Some(row) = rows.next()? {
            let seq = first_seq + page.len() as i64;
            page.push(read_fact(row, seq).ok_or_else(|| damaged(code, seq as u64)));
        }
        Ok(page)
    }

    /// The room that its facts add up to.
    pub fn load(&self, code: Code) -> Result<Room, StoreError> {
        let mut room = Room::new(code);
        for entry in self.facts(code) {
            room.apply(&entry?.1).map_err(|_| damaged(code, room.fact_count()))?;
        }
        Ok(room)
    }

    /// Every room with the time at which it was made, the oldest first.
    pub fn rooms(&self) -> Result<Vec<(Code, Millis)>, StoreError> {
        let mut statement =
            self.0.prepare("SELECT code, created_at FROM rooms ORDER BY created_at")?;
        let rows = statement.query_and_then([], |row| {
            let code = Code::parse(&row.get::<_, String>(0)?);
            Ok((code.ok_or(StoreError::Damaged("at a room's code".into()))?, row.get(1)?))
        })?;
        rows.collect()
    }

    /// Reads everything in the file, to be sure that it is whole.
    pub fn check(&self) -> Result<(), StoreError> {
        file::check_integrity(&self.0)?;
        self.rooms()?.into_iter().try_for_each(|(code, _)| self.load(code).map(drop))
    }

    /// Writes a consistent copy to a file that does not exist yet.
    pub fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        file::copy(&self.0, to)
    }
}

fn damaged(code: Code, seq: u64) -> StoreError {
    StoreError::Damaged(format!("at fact {seq} of room {code}"))
}

fn read_fact(row: &rusqlite::Row, seq: i64) -> Option<(Millis, Fact)> {
    let text = |column| row.get_ref(column).ok()?.as_str().ok();
    let fact = format::decode(format::Row {
        kind: text(2)?,
        seat: row.get::<_, Option<u32>>(3).ok()?.map(|seat| seat as usize),
        data: text(4)?,
        key: row.get::<_, Option<[u8; 32]>>(5).ok()?.map(KeyHash),
    })?;
    (row.get(0) == Ok(seq)).then_some((row.get(1).ok()?, fact))
}
