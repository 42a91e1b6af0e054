//! The refusals that several kinds of command share. Every other refusal is worded beside its rule.

use crate::game::protocol::Refusal;

pub(crate) const NOT_FOR_ROOMS: Refusal =
    Refusal::new("IN_ROOM", "That is not for use in a room. Type LEAVE first.");
pub(crate) const NO_SUCH_ROOM: Refusal =
    Refusal::new("NO_ROOM", "No room has that code. Check it, and try again.");
pub(crate) const DEAD_KEY: Refusal =
    Refusal::new("BAD_TOKEN", "That token opens no seat. Check it, or ask for a new one.");
pub(crate) const NAME_TAKEN: Refusal =
    Refusal::new("NAME_TAKEN", "Someone has that name. If it is you, type RESUME <token>");
pub(crate) const ROOM_FULL: Refusal =
    Refusal::new("ROOM_FULL", "This room has no seat left. Ask the host to PRUNE it.");
pub(crate) const NOT_IN_ROOM: Refusal =
    Refusal::new("NO_ROOM", "You are not in a room. Type JOIN <code> <name>, HOST or GROUP.");
pub(crate) const NO_ROUND: Refusal =
    Refusal::new("NO_ROUND", "No round is running: it has ended, or has yet to START.");
pub(crate) const PAUSED: Refusal =
    Refusal::new("PAUSED", "The round is paused. Wait until the host types UNPAUSE.");
pub(crate) const DUE_BEFORE_OPENING: Refusal =
    Refusal::BadArgs("The deadline has to be after the opening. CHANGE moves both.");
pub(crate) const SKILL_HAS_NO_PAR: Refusal =
    Refusal::BadArgs("A SKILL round is marked by cost, and has no par.");
pub(crate) const TOO_MANY_ASSIGNMENTS: Refusal =
    Refusal::new("LIMIT", "A room has up to 50 assignments that have not ended.");
pub(crate) const IN_ROUND: Refusal =
    Refusal::new("IN_ROUND", "A round is running. Type END first.");
pub(crate) const NO_SUCH_ROUND: Refusal =
    Refusal::BadArgs("There is no such round. Rounds count from 1.");
pub(crate) const BAD_DEADLINE: Refusal =
    Refusal::BadArgs("That time has passed, or is over 365 days away. Check its zone.");
pub(crate) const NO_WORDS: Refusal =
    Refusal::BadArgs("The word list has no word of this round's length.");
pub(crate) const TOO_MANY_EDITS: Refusal =
    Refusal::new("LIMIT", "This room has been changed too often. LEAVE, and HOST a new one.");
pub(crate) const TEAMS_ARE_UNGRADED: Refusal =
    Refusal::BadArgs("A round in TEAMS cannot be graded, and cannot be homework.");
