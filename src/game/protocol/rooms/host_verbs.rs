//! A host's verbs.

use super::{arguments as room, round_options};
use crate::classroom::room::{Code, HostRequest, Setting};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::Verb;
use crate::game::protocol::arguments::Arguments;
use crate::rules::Alphabet;

pub(super) static VERBS: &[Verb] = &[
    Verb {
        name: "START",
        usage: "START <game> [options]",
        example: "START RWX TIME 3m",
        summary: "start a round; HELP START lists the options",
        listed_for: &[Host],
        parse: |args| Ok(round_options::race(args)?.into()),
    },
    Verb {
        name: "END",
        usage: "END",
        example: "END",
        summary: "end the round now",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::End),
    },
    Verb {
        name: "PAUSE",
        usage: "PAUSE",
        example: "PAUSE",
        summary: "stop the round's clock, and all its moves",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Pause(true)),
    },
    Verb {
        name: "UNPAUSE",
        usage: "UNPAUSE",
        example: "UNPAUSE",
        summary: "go on with it",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Pause(false)),
    },
    Verb {
        name: "SECRETS",
        usage: "SECRETS",
        example: "SECRETS",
        summary: "see the running round's shared secrets",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Secrets),
    },
    Verb {
        name: "EXTEND",
        usage: "EXTEND <time> [name]",
        example: "EXTEND 90s",
        summary: "give everyone more time, or one seat a make-up",
        listed_for: &[Host],
        parse: |args| Ok(room::extension(args)?.into()),
    },
    Verb {
        name: "VOID",
        usage: "VOID <round>",
        example: "VOID 2",
        summary: "take a round out of the totals and grades",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Set(args.number()?, Setting::Void(true)).into()),
    },
    Verb {
        name: "UNVOID",
        usage: "UNVOID <round>",
        example: "UNVOID 2",
        summary: "put it back as it was",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Set(args.number()?, Setting::Void(false)).into()),
    },
    Verb {
        name: "ROUNDS",
        usage: "ROUNDS",
        example: "ROUNDS",
        summary: "list the rounds so far",
        listed_for: &[Host],
        parse: |args| args.none_or_all(HostRequest::Rounds),
    },
    Verb {
        name: "WORDS",
        usage: "WORDS [ADD or CLEAR]",
        example: "WORDS ADD cell atom enzyme",
        summary: "list or change this room's own Durdle words",
        listed_for: &[Host],
        parse: |args| Ok(room::words(args)?.into()),
    },
    Verb {
        name: "LETTERS",
        usage: "LETTERS <ANY or AZ>",
        example: "LETTERS ANY",
        summary: "allow words in any script, or only in a to z",
        listed_for: &[Host],
        parse: |args| {
            Ok(HostRequest::Letters(Alphabet::named(args.text).ok_or(args.wrong())?).into())
        },
    },
    Verb {
        name: "WHO",
        usage: "WHO",
        example: "WHO",
        summary: "see who is here, and how far they are",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Who),
    },
    Verb {
        name: "SEATS",
        usage: "SEATS [KICKED]",
        example: "SEATS",
        summary: "what WHO tells and more, for programs",
        listed_for: &[Host],
        parse: |args| match &*args.text.to_ascii_uppercase() {
            "" => Ok(HostRequest::Seats { kicked: false }.into()),
            "KICKED" => Ok(HostRequest::Seats { kicked: true }.into()),
            _ => Err(args.wrong()),
        },
    },
    Verb {
        name: "SAY",
        usage: "SAY <text>",
        example: "SAY One minute left",
        summary: "send a message to everyone",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Say(room::speech(args.some()?)?.into()).into()),
    },
    Verb {
        name: "UNSAY",
        usage: "UNSAY",
        example: "UNSAY",
        summary: "take it off the pages' screens",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Unsay),
    },
    Verb {
        name: "KICK",
        usage: "KICK <name>",
        example: "KICK Ann",
        summary: "remove a seat, with all its results",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Kick(args.one_word()?.into()).into()),
    },
    Verb {
        name: "UNKICK",
        usage: "UNKICK <name>",
        example: "UNKICK Ann",
        summary: "bring it back, with a new token",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Unkick(args.one_word()?.into()).into()),
    },
    Verb {
        name: "RENAME",
        usage: "RENAME <old> <new>",
        example: "RENAME Ann Anna",
        summary: "change a player's name",
        listed_for: &[Host],
        parse: |args| {
            let (old, new) = args.word_and_rest()?;
            Ok(HostRequest::Rename(old.into(), room::name(new)?).into())
        },
    },
    Verb {
        name: "LOCK",
        usage: "LOCK",
        example: "LOCK",
        summary: "stop new players from joining",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Lock(true)),
    },
    Verb {
        name: "UNLOCK",
        usage: "UNLOCK",
        example: "UNLOCK",
        summary: "let them join again",
        listed_for: &[Host],
        parse: |args| args.none(HostRequest::Lock(false)),
    },
    Verb {
        name: "PRIVATE",
        usage: "PRIVATE <ON or OFF>",
        example: "PRIVATE ON",
        summary: "hide players' names and results from each other",
        listed_for: &[Host],
        parse: |args| match &*args.text.to_ascii_uppercase() {
            "ON" => Ok(HostRequest::Private(true).into()),
            "OFF" => Ok(HostRequest::Private(false).into()),
            _ => Err(args.wrong()),
        },
    },
    Verb {
        name: "TOKEN",
        usage: "TOKEN <name or HOST>",
        example: "TOKEN Ann",
        summary: "replace a lost token, or your own key",
        listed_for: &[Host],
        parse: |args| match args.one_word()? {
            name if name.eq_ignore_ascii_case("HOST") => Ok(HostRequest::NewHostKey.into()),
            name => Ok(HostRequest::NewToken(name.into()).into()),
        },
    },
    Verb {
        name: "SEAT",
        usage: "SEAT <id> <full name>",
        example: "SEAT 1042 Ann Lee",
        summary: "make a seat for a student; the first locks the room",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Seat(room::student(args)?).into()),
    },
    Verb {
        name: "LINK",
        usage: "LINK <name> <id> <full>",
        example: "LINK Ann 1042 Ann Lee",
        summary: "give a seat a student's id and full name",
        listed_for: &[Host],
        parse: |args| {
            let (name, text) = args.word_and_rest()?;
            Ok(HostRequest::Link(name.into(), room::student(&Arguments { text, ..*args })?).into())
        },
    },
    Verb {
        name: "PRUNE",
        usage: "PRUNE [ALL] [PREVIEW]",
        example: "PRUNE",
        summary: "remove the seats that nobody has used",
        listed_for: &[Host],
        parse: |args| Ok(room::pruning(args)?.into()),
    },
    Verb {
        name: "DELETE",
        usage: "DELETE <code>",
        example: "DELETE HK7MP2",
        summary: "erase this room and all its data, for good",
        listed_for: &[Host],
        parse: |args| Ok(HostRequest::Delete(Code::parse(args.one_word()?)).into()),
    },
];
