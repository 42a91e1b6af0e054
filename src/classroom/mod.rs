//! The classroom: rooms and their storage, teachers' lists, grades, and the web pages.

pub(crate) mod clock;
pub(crate) mod gradebook;
pub(crate) mod lists;
pub(crate) mod lobby;
pub(crate) mod room;
pub(crate) mod seam;
mod session;
pub(crate) mod store;
pub(crate) mod web;
