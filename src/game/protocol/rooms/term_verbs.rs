//! The verbs for assignments and grades.

use super::{arguments as room, round_options};
use crate::classroom::room::Request;
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::Verb;

pub(super) static VERBS: &[Verb] = &[
    Verb {
        name: "ASSIGN",
        usage: "ASSIGN <game> [options]",
        example: "ASSIGN RWX GAMES 5 TIME 7d",
        summary: "set homework, which stays open beside other rounds",
        listed_for: &[Host],
        parse: |args| Ok(round_options::assignment(args)?.into()),
    },
    Verb {
        name: "DUE",
        usage: "DUE <round> <when> [name]",
        example: "DUE 3 2031-03-09T18:00:00+01:00",
        summary: "set a deadline, or reopen an assignment",
        listed_for: &[Host],
        parse: |args| Ok(room::due(args)?.into()),
    },
    Verb {
        name: "CHANGE",
        usage: "CHANGE <round> <options>",
        example: "CHANGE 3 FROM NOW WORDS",
        summary: "correct an assignment's dates, par or words",
        listed_for: &[Host],
        parse: |args| Ok(round_options::correction(args)?.into()),
    },
    Verb {
        name: "EXCUSE",
        usage: "EXCUSE <name> <round>",
        example: "EXCUSE Ann 3",
        summary: "take a round out of one seat's grade",
        listed_for: &[Host],
        parse: |args| Ok(room::excuse(args, true)?.into()),
    },
    Verb {
        name: "UNEXCUSE",
        usage: "UNEXCUSE <name> <round>",
        example: "UNEXCUSE Ann 3",
        summary: "let it count again",
        listed_for: &[Host],
        parse: |args| Ok(room::excuse(args, false)?.into()),
    },
    Verb {
        name: "GRADED",
        usage: "GRADED <round> <YES or NO>",
        example: "GRADED 2 NO",
        summary: "say whether a round counts for grades",
        listed_for: &[Host],
        parse: |args| Ok(room::graded(args)?.into()),
    },
    Verb {
        name: "TITLE",
        usage: "TITLE <round or ROOM> <text>",
        example: "TITLE 3 Cell biology",
        summary: "name a round, or the room",
        listed_for: &[Host],
        parse: |args| Ok(room::title(args)?.into()),
    },
    Verb {
        name: "MYROUNDS",
        usage: "MYROUNDS",
        example: "MYROUNDS",
        summary: "what is open to you, what is due, and your results",
        listed_for: &[Player],
        parse: |args| args.none(Request::MyRounds),
    },
    Verb {
        name: "OPEN",
        usage: "OPEN <round>",
        example: "OPEN 3",
        summary: "go to a round that is open to you",
        listed_for: &[Player],
        parse: |args| Ok(Request::Open(args.number()?).into()),
    },
];
