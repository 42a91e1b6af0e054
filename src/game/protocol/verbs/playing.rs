//! The verbs for a game, and those that work anywhere.

use super::table::Audience::{Alone, Host, Player};
use super::table::Verb;
use crate::game::protocol::arguments::{
    Arguments, in_capitals, word, yes_or_no, yes_or_no_in_full,
};
use crate::game::protocol::rooms::{WATCH, history_of};
use crate::game::protocol::{Casual, Command, GameCommand, Refusal};

pub(super) static GAME: &[Verb] = &[
    Verb {
        name: "GUESS",
        usage: "GUESS <guess>",
        example: "GUESS 123",
        summary: "make a guess; for digits, 123 alone will do",
        listed_for: &[Alone, Player],
        parse: |args| Ok(Command::Game(GameCommand::Guess(word(args.text)))),
    },
    Verb {
        name: "AGAIN",
        usage: "AGAIN <Y or N>",
        example: "AGAIN Y",
        summary: "after a game, play another or not",
        listed_for: &[Alone, Player],
        parse: |args| {
            Ok(match yes_or_no_in_full(args.text) {
                Some(answer) => Command::Casual(Casual::Again(answer)),
                None => Command::Game(GameCommand::Again(yes_or_no(args.text))),
            })
        },
    },
    Verb {
        name: "PLAY",
        usage: "PLAY <game> [options]",
        example: "PLAY DURDLE 6 YELLOW",
        summary: "switch to RWX, DURDLE or REVERSE",
        listed_for: &[Alone],
        parse: |args| match &*in_capitals(args.text) {
            "REVERSE" => Ok(Command::PlayReverse),
            _ => args.game(),
        },
    },
    Verb {
        name: "HINT",
        usage: "HINT <hint>",
        example: "HINT RX",
        summary: "in PLAY REVERSE, answer my guess; RRR if I got it",
        listed_for: &[],
        parse: |args| Ok(Command::Game(GameCommand::Hint(in_capitals(args.text)))),
    },
    Verb {
        name: "GIVEUP",
        usage: "GIVEUP",
        example: "GIVEUP",
        summary: "end this game as a loss",
        listed_for: &[Alone, Player],
        parse: |args| args.none(Command::Game(GameCommand::GiveUp)),
    },
    Verb {
        name: "HISTORY",
        usage: "HISTORY [name]",
        example: "HISTORY",
        summary: "list a game's guesses and hints",
        listed_for: &[Alone, Player, Host],
        parse: |args| match args.text {
            "" => Ok(Command::Game(GameCommand::History)),
            _ => history_of(args.one_word()?),
        },
    },
    Verb {
        name: "SUGGEST",
        usage: "SUGGEST",
        example: "SUGGEST",
        summary: "ask the coach for a good guess",
        listed_for: &[Alone],
        parse: |args| args.none(Command::Game(GameCommand::Suggest)),
    },
    Verb {
        name: "REVIEW",
        usage: "REVIEW",
        example: "REVIEW",
        summary: "after a game, see what each guess cost",
        listed_for: &[Alone, Player],
        parse: |args| match args.text.eq_ignore_ascii_case("ALL") {
            true => Ok(Command::Game(GameCommand::Review { is_full: true })),
            false => args.none(Command::Game(GameCommand::Review { is_full: false })),
        },
    },
];

pub(super) static GENERAL: &[Verb] = &[
    Verb {
        name: "STATUS",
        usage: "STATUS",
        example: "STATUS",
        summary: "see where you stand",
        listed_for: &[Alone, Player, Host],
        parse: |args| args.none_or_all(Command::Status),
    },
    WATCH,
    Verb {
        name: "PRETTY",
        usage: "PRETTY [OFF]",
        example: "PRETTY",
        summary: "for people: coloured tiles, and less to type",
        listed_for: &[Alone, Player, Host],
        parse: |args| on_or_off(args).map(Command::Pretty),
    },
    Verb {
        name: "TAGGED",
        usage: "TAGGED",
        example: "TAGGED",
        summary: "for a client program: begin each line of a reply with TEXT",
        listed_for: &[],
        parse: |args| args.none(Command::Tagged),
    },
    Verb {
        name: "EASY",
        usage: "EASY [OFF]",
        example: "EASY",
        summary: "type less, and have each hint explained",
        listed_for: &[Alone, Player],
        parse: |args| on_or_off(args).map(Command::Easy),
    },
    Verb {
        name: "HELP",
        usage: "HELP [topic]",
        example: "HELP PLAY",
        summary: "more about RWX, DURDLE, ROOMS or a command",
        listed_for: &[Alone, Player, Host],
        parse: |args| Ok(Command::Help(args.text.into())),
    },
    Verb {
        name: "PING",
        usage: "PING",
        example: "PING",
        summary: "check that the server is there",
        listed_for: &[],
        parse: |args| args.none(Command::Ping),
    },
    Verb {
        name: "QUIT",
        usage: "QUIT",
        example: "QUIT",
        summary: "close the connection",
        listed_for: &[Alone, Player, Host],
        parse: |args| args.none(Command::Quit),
    },
];

fn on_or_off(args: &Arguments) -> Result<bool, Refusal> {
    match &*in_capitals(args.text) {
        "OFF" => Ok(false),
        "ON" => Ok(true),
        _ => args.none(true),
    }
}
