//! What the table of verbs says about each.

use crate::game::protocol::arguments::Arguments;
use crate::game::protocol::{Command, Refusal};

/// Who is asking for help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Alone,
    Player,
    Host,
}

pub(in crate::game::protocol) struct Verb {
    pub name: &'static str,
    /// The verb with its arguments.
    pub usage: &'static str,
    pub example: &'static str,
    pub summary: &'static str,
    /// Whose `HELP` lists the verb. It is the session and the room that decide who may use it.
    pub listed_for: &'static [Audience],
    pub parse: fn(&Arguments) -> Result<Command, Refusal>,
}
