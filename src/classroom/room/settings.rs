//! What a host can change about a round after it has been set.

use std::{ops::Range, sync::Arc};

use super::Period;
use crate::classroom::clock::Millis;
use crate::rules::{Alphabet, Par, Secret};

/// No change here touches a game that has been played, so each can be undone by changing it back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub title: Option<Arc<str>>,
    /// Only an assignment has an opening time.
    pub opens_at: Option<Millis>,
    /// When the round ends for the class. Single seats can have deadlines of their own.
    pub deadline: Option<Millis>,
    /// Without a par, any win earns a game's full mark.
    pub par: Option<Par>,
    /// An ungraded round is in nobody's term grade.
    pub is_graded: bool,
    /// A void round cannot be played, and counts for neither the totals nor the grades.
    pub is_void: bool,
    /// Which of the room's words it draws from. If none, it uses the server's.
    pub(super) words: Range<usize>,
}

/// A new value for one of the [`Settings`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Title(Arc<str>),
    Opening(Millis),
    Deadline(Millis),
    Par(Option<Par>),
    Graded(bool),
    Void(bool),
}

/// An assignment's new words, for the games that have not been dealt yet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rewording {
    /// If there are none, the assignment uses the server's.
    pub words: Vec<Secret>,
    /// The one length that is drawn, or `None` for every length in the list.
    pub length: Option<u8>,
    pub alphabet: Alphabet,
}

impl Settings {
    /// What a round has until facts change it. Rounds from before data format 4 keep these.
    pub(super) fn new(
        opens_at: Option<Millis>,
        deadline: Option<Millis>,
        words: Range<usize>,
    ) -> Self {
        Self { title: None, opens_at, deadline, par: None, is_graded: true, is_void: false, words }
    }

    pub(super) fn change(&mut self, setting: &Setting) {
        match *setting {
            Setting::Title(ref title) => self.title = Some(Arc::clone(title)),
            Setting::Opening(time) => self.opens_at = Some(time),
            Setting::Deadline(time) => self.deadline = Some(time),
            Setting::Par(par) => self.par = par,
            Setting::Graded(is_graded) => self.is_graded = is_graded,
            Setting::Void(is_void) => self.is_void = is_void,
        }
    }

    /// Where these dates put the round at that time.
    pub(super) fn period_at(&self, now: Millis) -> Period {
        if self.opens_at.is_some_and(|opening| now < opening) {
            Period::Later
        } else if self.deadline.is_some_and(|deadline| deadline <= now) {
            Period::Over
        } else {
            Period::Running
        }
    }
}
