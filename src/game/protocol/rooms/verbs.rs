//! The verbs for getting into a room, and those that anyone in it may use.

use percent_encoding::percent_decode_str;

use super::{Entry, RoomCommand, arguments as room};
use crate::classroom::room::{Code, KeyHash, Request};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::Refusal;
use crate::game::protocol::Verb;
use crate::game::protocol::arguments::{Arguments, split_first_word};

pub(super) static VERBS: &[Verb] = &[
    Verb {
        name: "JOIN",
        usage: "JOIN <code> <name>",
        example: "JOIN HK7MP2 Ann",
        summary: "take a seat in a room",
        listed_for: &[],
        parse: |args| {
            let (code, name) = args.word_and_rest()?;
            Ok(Entry::Join(Code::parse(code), room::name(name)?, None).into())
        },
    },
    Verb {
        name: "REJOIN",
        usage: "REJOIN <ticket> <code> <name>",
        example: "REJOIN k3v9x2m7q4w8 HK7MP2 Ann",
        summary: "JOIN, for a program that may have to try again",
        listed_for: &[],
        parse: |args| {
            let (ticket, text) = args.word_and_rest()?;
            let (code, name) = Arguments { text, ..*args }.word_and_rest()?;
            if ticket.chars().count() < 8 {
                return Err(Refusal::BadArgs(
                    "A ticket is a random word of at least 8 characters.",
                ));
            }
            Ok(Entry::Join(Code::parse(code), room::name(name)?, Some(KeyHash::of(ticket))).into())
        },
    },
    Verb {
        name: "RESUME",
        usage: "RESUME <token>",
        example: "RESUME 9TXC2MPD7HKW6NRF8JXC",
        summary: "go back to your seat, or to a room that you host",
        listed_for: &[],
        parse: |args| Ok(Entry::Resume(KeyHash::of(args.one_word()?)).into()),
    },
    Verb {
        name: "HOST",
        usage: "HOST [password]",
        example: "HOST",
        summary: "open a room for a class",
        listed_for: &[],
        parse: |args| {
            Ok(Entry::Host { password: args.text.into(), founder: None, title: None }.into())
        },
    },
    Verb {
        name: "NEWROOM",
        usage: "NEWROOM <title> [password]",
        example: "NEWROOM 7B%20science",
        summary: "HOST, with a percent-encoded title for the room",
        listed_for: &[],
        parse: |args| {
            let (title, password) = split_first_word(args.some()?);
            let title = room::title_text(percent_decode_str(title).decode_utf8_lossy().trim())?;
            Ok(Entry::Host { password: password.into(), founder: None, title: Some(title) }.into())
        },
    },
    Verb {
        name: "GROUP",
        usage: "GROUP <name> [password]",
        example: "GROUP Ann",
        summary: "open a room for friends, and play in it too",
        listed_for: &[],
        parse: |args| {
            let (name, password) = split_first_word(args.some()?);
            Ok(Entry::Host {
                password: password.into(),
                founder: Some(room::name(name)?),
                title: None,
            }
            .into())
        },
    },
    Verb {
        name: "BOARD",
        usage: "BOARD [round]",
        example: "BOARD 1",
        summary: "the standings, in total or for one round",
        listed_for: &[Player, Host],
        parse: |args| match args.text {
            "" => Ok(Request::Board(None).into()),
            _ => Ok(Request::Board(Some(args.number()?)).into()),
        },
    },
    Verb {
        name: "LEAVE",
        usage: "LEAVE",
        example: "LEAVE",
        summary: "leave the room; RESUME brings you back",
        listed_for: &[Player, Host],
        parse: |args| args.none(RoomCommand::Leave),
    },
];

/// `HELP` lists this among the verbs that work anywhere.
pub(crate) const WATCH: Verb = Verb {
    name: "WATCH",
    usage: "WATCH",
    example: "WATCH",
    summary: "in a room, get EVENT CHANGED when it is time to ask STATUS again",
    listed_for: &[],
    parse: |args| args.none(RoomCommand::Watch),
};
