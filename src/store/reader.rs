//! Reading the data file, whether or not a server is writing it.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::{StoreError, file, format};
use crate::clock::Millis;
use crate::room::{Code, Fact, KeyHash, Room};

pub(crate) struct Reader(Connection);

pub(crate) struct Summary {
    pub code: String,
    pub created_at: Millis,
    pub seats: i64,
    pub rounds: i64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        file::check_is_ours(path)?;
        let reader = Self::open_known(path)?;
        if file::known_format(&reader.0)? == 0 {
            return Err(StoreError::NotOurs);
        }
        Ok(reader)
    }

    /// For the process that is writing the file. It must not open the file behind SQLite's back:
    /// on Unix, closing any descriptor for a file drops all of the process's locks on it.
    pub(super) fn open_known(path: &Path) -> Result<Self, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Ok(Self(Connection::open_with_flags(std::path::absolute(path)?, flags)?))
    }

    /// Runs `read` on the file as it is now, whatever is written meanwhile.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> T) -> Result<T, StoreError> {
        let _transaction = self.0.unchecked_transaction()?;
        Ok(read())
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

    pub fn load(&self, code: Code) -> Result<Room, StoreError> {
        self.replay(code, |_, _, _| ())
    }

    /// Rebuilds a room, and shows `watch` each fact with the room as that fact left it.
    pub fn replay(
        &self,
        code: Code,
        mut watch: impl FnMut(&Room, Millis, &Fact),
    ) -> Result<Room, StoreError> {
        let query = "SELECT seq, at, kind, seat, data, key FROM facts WHERE room = ? ORDER BY seq";
        let mut statement = self.0.prepare(query)?;
        let mut rows = statement.query([code.as_str()])?;
        let mut room = Room::new(code);
        while let Some(row) = rows.next()? {
            let seq = room.fact_count();
            let damaged = || StoreError::Damaged(format!("at fact {seq} of room {code}"));
            let (at, fact) = read_fact(row, seq).ok_or_else(damaged)?;
            room.apply(&fact).map_err(|_| damaged())?;
            watch(&room, at, &fact);
        }
        Ok(room)
    }

    /// Every room, the oldest first.
    pub fn rooms(&self) -> Result<Vec<Summary>, StoreError> {
        let mut statement = self.0.prepare(
            "SELECT code, created_at, sum(kind = 'seat') - sum(kind = 'kick'), sum(kind = 'start')
             FROM rooms JOIN facts ON room = code GROUP BY code ORDER BY created_at",
        )?;
        let rows = statement.query_map([], |row| {
            let (code, created_at, seats, rounds) = row.try_into()?;
            Ok(Summary { code, created_at, seats, rounds })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Writes a consistent copy to a file that does not exist yet.
    pub fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        let copy = file::private().create_new(true).open(to)?;
        let result = self.0.execute("VACUUM INTO ?", [std::path::absolute(to)?.to_string_lossy()]);
        if result.is_err() {
            std::fs::remove_file(to)?;
        }
        result?;
        Ok(copy.sync_all()?)
    }
}

fn read_fact(row: &rusqlite::Row, seq: u64) -> Option<(Millis, Fact)> {
    let text = |column| row.get_ref(column).ok()?.as_str().ok();
    let fact = format::decode(format::Row {
        kind: text(2)?,
        seat: row.get::<_, Option<u32>>(3).ok()?.map(|seat| seat as usize),
        data: text(4)?,
        key: row.get::<_, Option<[u8; 32]>>(5).ok()?.map(KeyHash),
    })?;
    (row.get(0) == Ok(seq as i64)).then_some((row.get(1).ok()?, fact))
}
