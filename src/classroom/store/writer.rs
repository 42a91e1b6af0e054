//! The one connection that writes the data file.

use std::{fs::File, io, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig, params};

use super::file::{self, Lock};
use super::guard::{Guard, Mishap};
use super::reserve::Reserve;
use super::wiping::Wipe;
use super::{StoreError, format, scrubbing};
use crate::classroom::clock::Millis;
use crate::classroom::room::{Code, Fact, Room, Usage};

/// Pages that the write-ahead log gathers before they are copied into the file.
const MAX_LOG_PAGES: u64 = 1000;
/// The first format whose writers have always zeroed the space that they free.
const ZEROING_FORMAT: i64 = 4;

pub(crate) struct Writer {
    db: Connection,
    lock: Lock,
    /// Fields are dropped in order, and this must outlive `db`.
    guard: Guard,
    mishap: Option<Mishap>,
    reserve: Reserve,
    /// What `--max-data` comes to.
    max_pages: u64,
}

/// Facts for the end of one room's record. With `first_seq` 0 they begin a new room.
pub(crate) struct Append {
    pub code: Code,
    pub first_seq: u64,
    pub at: Millis,
    pub facts: Vec<Fact>,
    /// If the room is a group, what it takes once it has these facts.
    pub group_usage: Option<Usage>,
}

impl Append {
    /// `room` must have had these facts applied already.
    pub fn to(room: &Room, first_seq: u64, at: Millis, facts: Vec<Fact>) -> Self {
        Self {
            code: room.code(),
            first_seq,
            at,
            facts,
            group_usage: room.is_group().then(|| room.usage()),
        }
    }
}

impl Writer {
    /// Opens the file, which is created if it is missing. A file that is refused is not changed.
    pub fn create(path: &Path) -> Result<Self, StoreError> {
        file::create_if_missing(path)?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, StoreError> {
        file::check_is_ours(path)?;
        let lock = Lock::take(path)?;
        let reserve = Reserve::beside(&dunce::canonicalize(path)?);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // Absolute, or SQLite would give names such as `:memory:` a meaning of its own.
        let mut db = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        if db.is_readonly(rusqlite::MAIN_DB)? {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }

        // Until the file is accepted, even closing must not write to it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let format = file::known_format(&db)?;
        if !lock.is_sealed() {
            file::check_integrity(&db)?;
        }
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        file::make_private(path);

        // Anything less than FULL can lose a commit at a power cut. `fullfsync` is for macOS.
        db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        file::zero_what_is_freed(&db)?;
        // Older versions left copies of rows in places that a wipe does not look at. A rewrite has none.
        if (1..ZEROING_FORMAT).contains(&format)
            && let Err(error) = db.execute_batch("VACUUM")
        {
            tracing::warn!(%error, "data file not rewritten before its upgrade");
        }
        // Before WAL, so that a new file's header says whose it is from the first commit on.
        file::migrations().to_latest(&mut db).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => StoreError::Damaged(other.to_string()),
        })?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        // Any read makes SQLite create the write-ahead log, which the guard watches too.
        file::known_format(&db)?;
        let guard = Guard::new(path, &db)?;
        Ok(Self { db, lock, guard, mishap: None, reserve, max_pages: i32::MAX as u64 })
    }

    pub fn limit_size(&mut self, max_bytes: u64) -> Result<(), StoreError> {
        let page_bytes: u32 = self.db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let pages = (max_bytes / u64::from(page_bytes)).clamp(4, i32::MAX as u64);
        self.max_pages = pages;
        let log_pages = (pages / 4).min(MAX_LOG_PAGES) as i64;
        self.db.pragma_update(None, "max_page_count", pages as i64)?;
        self.db.pragma_update(None, "wal_autocheckpoint", log_pages)?;
        // A long read, such as a backup, makes the log grow. This shrinks it afterwards.
        self.db.pragma_update(None, "journal_size_limit", 2 * log_pages * i64::from(page_bytes))?;
        Ok(())
    }

    /// Whether a restart would still find what is written. After one failure the answer stays no.
    pub fn check(&mut self) -> Result<(), Mishap> {
        self.mishap = self.mishap.or_else(|| self.guard.check(&self.db).err());
        self.mishap.map_or(Ok(()), Err)
    }

    /// After a mishap, copies all that was committed to a new file. SQLite still has it open.
    pub fn rescue(&self, to: &Path) -> Result<(), StoreError> {
        file::copy(&self.db, to)
    }

    /// After a mishap, empties the write-ahead log into the file that it belongs to, wherever that
    /// is now. Otherwise SQLite would replay it into whatever file has taken the name.
    pub fn empty_log(&self) -> Result<(), StoreError> {
        // Our own file's pages must not be mixed into the one that was written over it.
        if self.mishap == Some(Mishap::Overwritten) {
            self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            return Ok(());
        }
        // A checkpoint that a reader blocks is no error to SQLite. It says so in its first column.
        let is_blocked =
            self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_blocked { Err(StoreError::BeingRead) } else { Ok(()) }
    }

    /// Stores all of these durably, or none of them.
    pub fn commit<'a>(
        &mut self,
        appends: impl IntoIterator<Item = &'a Append> + Clone,
    ) -> Result<(), StoreError> {
        match self.write(|db| Self::insert(db, appends.clone())) {
            // On a nearly full disk the log runs out of space while the file still has some inside it.
            Err(StoreError::Full) if self.wipe_log().is_ok() => {
                self.write(|db| Self::insert(db, appends))
            }
            outcome => outcome,
        }
    }

    /// Every change goes through here, so that none is reported as stored in a file that has gone.
    fn write<T>(
        &mut self,
        change: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.check()?;
        let outcome = change(&mut self.db);
        self.guard.note_own_write(&self.db);
        let outcome = outcome?;
        // The file can also have been taken away during the change.
        self.check()?;
        Ok(outcome)
    }

    fn insert<'a>(
        db: &mut Connection,
        appends: impl IntoIterator<Item = &'a Append>,
    ) -> rusqlite::Result<()> {
        let transaction = db.transaction()?;
        let mut insert =
            transaction.prepare_cached("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        for Append { code, first_seq, at, facts, group_usage } in appends {
            let code = code.as_str();
            if *first_seq == 0 {
                transaction
                    .execute("INSERT INTO rooms VALUES (?, ?, 0, NULL)", params![code, at])?;
            }
            if let Some(usage) = group_usage {
                let update = "UPDATE rooms SET group_bytes = ? WHERE code = ?";
                transaction.prepare_cached(update)?.execute(params![usage.file as i64, code])?;
            }
            for (seq, fact) in (*first_seq as i64..).zip(facts) {
                let format::Row { kind, seat, round, game, data, key } = format::encode(fact);
                let [seat, round] = [seat, round].map(|number| number.map(|n| n as i64));
                let key = key.map(|key| key.0);
                insert.execute(params![code, seq, at, kind, seat, data, key, round, game])?;
            }
        }
        drop(insert);
        transaction.commit()
    }

    pub fn fact_count(&self, code: Code) -> Result<u64, StoreError> {
        let query = "SELECT count(*) FROM facts WHERE room = ?";
        Ok(self.db.query_row(query, [code.as_str()], |row| row.get::<_, i64>(0))? as u64)
    }

    pub fn groups(&self) -> Result<Vec<Code>, StoreError> {
        let mut query = self
            .db
            .prepare("SELECT code FROM rooms WHERE group_bytes IS NOT NULL AND NOT is_deleted")?;
        let codes = query.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
        Ok(codes.iter().filter_map(|code| Code::parse(code)).collect())
    }

    /// Deletes rooms while no server runs, and shrinks the file if the disk has the space for that.
    pub fn delete(&mut self, codes: &[Code]) -> Result<(), StoreError> {
        // While anyone else has the file open, old pages can outlive the deletion.
        self.db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?;
        self.mark_deleted(codes)?;
        let Some(mut wipe) = Wipe::begin(self)? else { return Ok(()) };
        while !wipe.is_done() {
            wipe.step(self).or_else(|error| if wipe.is_stuck() { Err(error) } else { Ok(()) })?;
        }
        let _ = self.rewrite();
        self.empty_log()
    }

    pub(super) fn mark_deleted(&mut self, codes: &[Code]) -> Result<(), StoreError> {
        let mark = |db: &Connection| {
            let mut mark = db.prepare("UPDATE rooms SET is_deleted = 1 WHERE code = ?")?;
            codes.iter().try_for_each(|code| mark.execute([code.as_str()]).map(drop))
        };
        self.erase(mark).or_else(|_| self.erase(mark))
    }

    pub(super) fn deleted_rooms(&self) -> Result<Vec<String>, StoreError> {
        let mut query = self.db.prepare_cached("SELECT code FROM rooms WHERE is_deleted")?;
        Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Commits a change that is part of a deletion, which has to work when nothing else can be written.
    /// It may go beyond `--max-data`. If it fails, this makes what space it can for another try.
    pub(super) fn erase<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.db.pragma_update(None, "max_page_count", i32::MAX)?;
        let outcome = self.write(|db| {
            let transaction = db.transaction()?;
            let outcome = change(&transaction)?;
            transaction.commit().map(|()| outcome)
        });
        self.db.pragma_update(None, "max_page_count", self.max_pages as i64)?;
        if outcome.is_err() {
            self.reserve.release();
            let _ = self.wipe_log();
        }
        outcome
    }

    pub(super) fn can_scrub(&self) -> bool {
        scrubbing::is_possible(&self.db)
    }

    pub(super) fn pages_of_last_commit(&self) -> io::Result<Vec<u32>> {
        let (log, frames) = self.guard.log();
        scrubbing::pages_of_last_commit(File::open(log)?, frames.ok_or(io::ErrorKind::Other)?)
    }

    /// Writes the whole file afresh, which takes time and needs as much space again.
    pub(super) fn rewrite(&mut self) -> Result<(), StoreError> {
        self.write(|db| db.execute_batch("VACUUM"))
    }

    /// Empties the write-ahead log, unless a reader stands in the way for more than a moment.
    pub(super) fn wipe_log(&mut self) -> Result<(), StoreError> {
        self.check()?;
        self.db.busy_timeout(Duration::from_millis(20))?;
        let emptied = self.empty_log();
        self.guard.note_own_write(&self.db);
        self.db.busy_timeout(Duration::from_secs(5))?;
        emptied
    }

    /// Sets disk space aside for deletions, as far as that is still to be done.
    pub(super) fn fill_reserve(&mut self, max_bytes: u64) {
        if self.mishap.is_none() {
            self.reserve.fill(max_bytes);
        }
    }

    /// For a deletion that could not empty the log, because the disk was too full for the file to grow.
    pub(super) fn release_reserve(&mut self) {
        self.reserve.release();
    }

    /// Lets the next start skip its check of the file as it is now, unless damage has been seen.
    pub fn vouch(&mut self, is_sound: bool) {
        self.lock.seal(is_sound);
    }

    pub fn close(mut self, is_sound: bool) -> Result<(), StoreError> {
        self.db.close().map_err(|(_, error)| error)?;
        self.lock.seal(is_sound);
        Ok(())
    }
}
