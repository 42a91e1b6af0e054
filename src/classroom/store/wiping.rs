//! Removing every trace of deleted rooms from the data file, in steps that each take a few milliseconds.
//!
//! A room is first only marked as deleted. That mark goes last, so after a crash the next server finds
//! it and begins the wipe again.

use super::{StoreError, Writer, scrubbing};

/// The most facts that one step deletes, and the most pages that it reads or writes.
const FACTS_IN_A_STEP: usize = 512;
const PAGES_READ_IN_A_STEP: usize = 512;
const PAGES_WRITTEN_IN_A_STEP: usize = 64;
/// After this many failed steps in a row, trying again at once is of no use.
const MAX_FAILURES: u32 = 20;

/// The wipe of the rooms that were marked as deleted when it began.
pub(super) struct Wipe {
    codes: Vec<String>,
    stage: WipeStep,
    /// Pages that other rooms have written since the last step. They are scrubbed again, because SQLite
    /// can swap two pages when it adds a row. Page 900 could so become page 5, which the wipe has passed.
    written_pages: Vec<u32>,
    /// How many steps in a row have failed. Each failure halves the next step, in case space is short.
    failures: u32,
}

#[derive(Clone, Copy)]
enum WipeStep {
    /// `rooms_done` counts the rooms at the start of `codes` whose facts are all deleted.
    DeletingFacts {
        rooms_done: usize,
    },
    Scrubbing {
        next_page: u32,
    },
    RemovingMarks,
    Done,
}

impl Wipe {
    /// `None` if no room is marked.
    pub fn begin(writer: &Writer) -> Result<Option<Self>, StoreError> {
        let codes = writer.deleted_rooms()?;
        let stage = WipeStep::DeletingFacts { rooms_done: 0 };
        Ok((!codes.is_empty()).then_some(Self {
            codes,
            stage,
            written_pages: Vec::new(),
            failures: 0,
        }))
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, WipeStep::Done)
    }

    pub fn is_stuck(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    /// Call this after each commit of facts between two steps.
    pub fn note_commit(&mut self, writer: &Writer) {
        let WipeStep::Scrubbing { next_page } = &mut self.stage else { return };
        // After a failure the next step may be far off, and the list must not grow until then.
        match writer.pages_of_last_commit().ok().filter(|_| self.failures == 0) {
            Some(pages) => self.written_pages.extend(pages),
            None => *next_page = 1,
        }
    }

    /// After a failure, the same step can be tried again.
    pub fn step(&mut self, writer: &mut Writer) -> Result<(), StoreError> {
        let next = match self.stage {
            WipeStep::DeletingFacts { rooms_done } => self.delete_facts(writer, rooms_done),
            WipeStep::Scrubbing { next_page } => self.scrub(writer, next_page),
            WipeStep::RemovingMarks | WipeStep::Done => self.remove_marks(writer),
        };
        self.failures = if next.is_ok() { 0 } else { self.failures.saturating_add(1) };
        self.stage = next?;
        self.written_pages.clear();
        Ok(())
    }

    fn shortened(&self, length: usize) -> usize {
        length.checked_shr(self.failures).unwrap_or(0).max(1)
    }

    fn delete_facts(
        &self,
        writer: &mut Writer,
        mut rooms_done: usize,
    ) -> Result<WipeStep, StoreError> {
        let some = "DELETE FROM facts WHERE room = ?1 AND seq IN (SELECT seq FROM facts WHERE room = ?1 LIMIT ?2)";
        let mut left = self.shortened(FACTS_IN_A_STEP);
        writer.erase(|db| {
            while let Some(code) = self.codes.get(rooms_done) {
                let deleted = db.prepare_cached(some)?.execute((code, left as i64))?;
                rooms_done += usize::from(deleted < left);
                left -= deleted.max(1);
                if left == 0 {
                    return Ok(WipeStep::DeletingFacts { rooms_done });
                }
            }
            Ok(WipeStep::Scrubbing { next_page: 1 })
        })
    }

    fn scrub(&self, writer: &mut Writer, first_page: u32) -> Result<WipeStep, StoreError> {
        if !writer.can_scrub() {
            // This has the same effect, but every room has to wait for it.
            return writer.rewrite().map(|()| WipeStep::RemovingMarks);
        }
        let mut writes_left = self.shortened(PAGES_WRITTEN_IN_A_STEP);
        writer.erase(|db| {
            for &page in &self.written_pages {
                scrubbing::scrub(db, page)?;
            }
            let mut next_page = first_page;
            while writes_left > 0 && ((next_page - first_page) as usize) < PAGES_READ_IN_A_STEP {
                let Some(was_written) = scrubbing::scrub(db, next_page)? else {
                    return Ok(WipeStep::RemovingMarks);
                };
                writes_left -= usize::from(was_written);
                next_page += 1;
            }
            Ok(WipeStep::Scrubbing { next_page })
        })
    }

    fn remove_marks(&self, writer: &mut Writer) -> Result<WipeStep, StoreError> {
        // Until this has succeeded, the zeros are only in the log, and the file has the old pages.
        writer.wipe_log().inspect_err(|error| {
            if !matches!(error, StoreError::BeingRead) {
                writer.release_reserve();
            }
        })?;
        writer.erase(|db| {
            let mut remove = db.prepare("DELETE FROM rooms WHERE code = ? AND is_deleted")?;
            self.codes.iter().try_for_each(|code| remove.execute([code]).map(drop))
        })?;
        writer.wipe_log().map(|()| WipeStep::Done)
    }
}
