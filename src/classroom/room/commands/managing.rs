//! A host's commands about the room as a whole: messages, who may enter, privacy and deletion.

use std::sync::Arc;

use super::HostRequest;
use super::arguments::speech;
use crate::classroom::room::fact::Concern;
use crate::classroom::room::{Batch, Code, Effect, Event, Fact, Response};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::{Refusal, Verb};

pub(super) const SAY: Verb = Verb {
    usage: "SAY <text>",
    example: "SAY One minute left",
    summary: "send a message to everyone",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Say(speech(args.some()?)?.into()).into()),
};

pub(super) const UNSAY: Verb = Verb {
    usage: "UNSAY",
    example: "UNSAY",
    summary: "take it off the pages' screens",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Unsay),
};

pub(super) const LOCK: Verb = Verb {
    usage: "LOCK",
    example: "LOCK",
    summary: "stop new players from joining",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Lock(true)),
};

pub(super) const UNLOCK: Verb = Verb {
    usage: "UNLOCK",
    example: "UNLOCK",
    summary: "let them join again",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Lock(false)),
};

pub(super) const PRIVATE: Verb = Verb {
    usage: "PRIVATE <ON or OFF>",
    example: "PRIVATE ON",
    summary: "hide players' names and results from each other",
    details: &[],
    listed_for: &[Host],
    parse: |args| match &*args.text.to_ascii_uppercase() {
        "ON" => Ok(HostRequest::Private(true).into()),
        "OFF" => Ok(HostRequest::Private(false).into()),
        _ => Err(args.wrong()),
    },
};

pub(super) const DELETE: Verb = Verb {
    usage: "DELETE <code>",
    example: "DELETE HK7MP2",
    summary: "erase this room and all its data, for good",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Delete(Code::parse(args.one_word()?)).into()),
};

impl Batch<'_> {
    pub(super) fn say(&mut self, text: Arc<str>) -> Response {
        self.presence.remember(Some(Arc::clone(&text)), self.now);
        self.tell_everyone(&Event::Say(text));
        self.tell_of_change(Concern::Hosts);
        Response::ok("SAY")
    }

    pub(super) fn unsay(&mut self) -> Response {
        self.presence.remember(None, self.now);
        self.tell_of_change(Concern::Everyone);
        Response::ok("UNSAY")
    }

    pub(super) fn lock(&mut self, is_locked: bool) -> Result<Response, Refusal> {
        self.edit(Fact::Locked(is_locked))?;
        Ok(Response::ok(if is_locked { "LOCK" } else { "UNLOCK" }))
    }

    /// This only agrees to the deletion. The room's task carries it out, and sends a reply of its own.
    pub(super) fn delete(&mut self, code: Option<Code>) -> Result<Response, Refusal> {
        if code != Some(self.room.code) {
            return Err(Refusal::BadArgs("That is not this room's code, so nothing was deleted."));
        }
        self.effect = Effect::Deletes;
        Ok(Response::ok("DELETE"))
    }
}
