//! The ways in which the link can be awkward. The protocol allows every one of them.

use crate::test_tools::check::mistake::Mistake;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quirk {
    Plain,
    Split,
    Grown,
    Joined,
    Events,
    Drop,
}

impl Quirk {
    pub const ALL: [Self; 6] =
        [Self::Plain, Self::Split, Self::Grown, Self::Joined, Self::Events, Self::Drop];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Split => "split",
            Self::Grown => "grown",
            Self::Joined => "joined",
            Self::Events => "events",
            Self::Drop => "drop",
        }
    }

    pub fn needs_a_room(self) -> bool {
        matches!(self, Self::Joined | Self::Events | Self::Drop)
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::Plain => "A client sends whole lines, reads the replies, and wins.",
            Self::Split => "A line may arrive in pieces.",
            Self::Grown => "A line may gain fields, and its text for people may change.",
            Self::Joined => "Several lines may arrive in one read.",
            Self::Events => "Events may come between a request and its reply.",
            Self::Drop => "A connection may be lost after a guess has counted.",
        }
    }

    /// The smallest case of the rule, and the mistake of a client that fails it but passes `plain`.
    pub fn diagnosis(self) -> Option<(&'static str, Mistake)> {
        Some(match self {
            Self::Plain => return None,
            Self::Split => {
                (r"HI and then NT RX\r\n are the one line HINT RX", Mistake::OneReadOneLine)
            }
            Self::Grown => ("HINT RX 7 means the same as HINT RX", Mistake::WholeLineCompared),
            Self::Joined => {
                (r"EVENT SAY - Hi\r\nHINT RX\r\n is two lines", Mistake::OneReadOneLine)
            }
            Self::Events => {
                ("GUESS 123 can get EVENT CONFETTI 3 before its HINT", Mistake::EventTakenForReply)
            }
            Self::Drop => {
                ("GUESS 123 gets no reply, and the connection closes", Mistake::NoReconnect)
            }
        })
    }
}
