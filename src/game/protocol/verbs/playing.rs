//! The verbs for a game, and those that work anywhere.

use super::Audience::{Alone, Host, Player};
use super::Verb;
use crate::game::protocol::arguments::{
    Arguments, in_capitals, number, word, yes_or_no, yes_or_no_in_full,
};
use crate::game::protocol::help::IN_BRIEF;
use crate::game::protocol::{
    Casual, Command, GameCommand, ParsedLine, Refusal, ReviewForm, StyleChange,
};
use crate::game::rooms::game_of;

pub(super) static GAME: &[Verb] = &[
    Verb {
        usage: "GUESS <guess>",
        example: "GUESS 123",
        summary: "make a guess; for digits, 123 alone will do",
        details: IN_BRIEF,
        listed_for: &[Alone, Player],
        parse: |args| Ok(GameCommand::Guess(word(args.text)).into()),
    },
    Verb {
        usage: "AGAIN <Y or N>",
        example: "AGAIN Y",
        summary: "after a game, play another or not",
        details: &[],
        listed_for: &[Alone, Player],
        parse: |args| {
            Ok(match yes_or_no_in_full(args.text) {
                Some(answer) => ParsedLine::Casual(Casual::Again(answer)),
                None => GameCommand::Again(yes_or_no(args.text)).into(),
            })
        },
    },
    Verb {
        usage: "PLAY <game> [options]",
        example: "PLAY DURDLE 6 YELLOW",
        summary: "switch to RWX, DURDLE or REVERSE",
        details: &[
            "PLAY DURDLE takes a length, such as 3 or 8, and YELLOW or ANYWHERE.",
            "House rules raise the stakes, as in PLAY DURDLE YELLOW TRIES 6 REAL HARD:",
            "  TRIES 6  the sixth wrong guess loses; RWX can have this too",
            "  REAL     a guess must be an English word, or one from the word list",
            "  HARD     a guess must keep each G in its place, and use each Y",
            "In PLAY REVERSE you think of 3 different digits, and I guess.",
            "With DAILY everyone gets today's secret, and with SEED 42 one to share.",
            "A game in progress is dropped.",
        ],
        listed_for: &[Alone],
        parse: |args| match &*in_capitals(args.text) {
            "REVERSE" => Ok(Command::PlayReverse.into()),
            _ => Ok(args.game()?.into()),
        },
    },
    Verb {
        usage: "HINT <hint>",
        example: "HINT RX",
        summary: "in PLAY REVERSE, answer my guess; RRR if I got it",
        details: &[],
        listed_for: &[],
        parse: |args| Ok(GameCommand::Hint(in_capitals(args.text)).into()),
    },
    Verb {
        usage: "GIVEUP",
        example: "GIVEUP",
        summary: "end this game as a loss",
        details: &[],
        listed_for: &[Alone, Player],
        parse: |args| args.none(GameCommand::GiveUp),
    },
    Verb {
        usage: "HISTORY [name round]",
        example: "HISTORY",
        summary: "list a game's guesses and hints",
        details: &[
            "Alone it shows your own game. In a room, HISTORY Ann 3 shows Ann's last game",
            "in round 3, once that race is over. A host need not wait, or name a round.",
        ],
        listed_for: &[Alone, Player, Host],
        parse: |args| match Vec::from_iter(args.text.split_whitespace())[..] {
            [] => Ok(GameCommand::History.into()),
            [name] => game_of(name, None, None),
            [name, round] => game_of(name, Some(number(round).ok_or(args.wrong())?), None),
            _ => Err(args.wrong()),
        },
    },
    Verb {
        usage: "SUGGEST",
        example: "SUGGEST",
        summary: "ask the coach for a good guess",
        details: &[],
        listed_for: &[Alone],
        parse: |args| args.none(GameCommand::Suggest),
    },
    Verb {
        usage: "REVIEW [WHY]",
        example: "REVIEW WHY",
        summary: "after a game, see how well you guessed",
        details: &[
            "REVIEW WHY says in words what was good, and what to learn. Without WHY:",
            "Each row has your guess, its hint, how many secrets were still possible after",
            "it, a best guess at that point, and your guess's cost.",
            "The cost is how many extra guesses your choice takes, on average. A perfect",
            "guess costs 0, and one that tells you nothing costs 1. Luck plays no part.",
            "Durdle has no cost, and there the best guess is only a good one.",
            "In a room, REVIEW Ann 3 or REVIEW Ann 3 WHY reviews Ann's game in round 3.",
        ],
        listed_for: &[Alone, Player],
        parse: review,
    },
];

pub(super) static GENERAL: &[Verb] = &[
    Verb {
        usage: "STATUS",
        example: "STATUS",
        summary: "see where you stand",
        details: &["Each row is a key and its value, which is ? if it does not apply."],
        listed_for: &[Alone, Player, Host],
        parse: |args| args.none_or_all(Command::Status),
    },
    Verb {
        usage: "PRETTY [OFF]",
        example: "PRETTY",
        summary: "for people: coloured tiles, and less to type",
        details: &[],
        listed_for: &[Alone, Player, Host],
        parse: |args| Ok(ParsedLine::Style(StyleChange::Pretty(on_or_off(args)?))),
    },
    Verb {
        usage: "TAGGED",
        example: "TAGGED",
        summary: "for a client program: begin each line of a reply with TEXT",
        details: &[],
        listed_for: &[],
        parse: |args| args.none(ParsedLine::Style(StyleChange::Tagged)),
    },
    Verb {
        usage: "EASY [OFF]",
        example: "EASY",
        summary: "type less, and have each hint explained",
        details: &[
            "A word alone is a Durdle guess, unless it is a command: then type GUESS first.",
            "Capitals, yes and no are fine, and each hint says what it means.",
        ],
        listed_for: &[Alone, Player],
        parse: |args| Ok(ParsedLine::Style(StyleChange::Easy(on_or_off(args)?))),
    },
    Verb {
        usage: "HELP [topic]",
        example: "HELP PLAY",
        summary: "more about RWX, DURDLE, ROOMS or a command",
        details: &[],
        listed_for: &[Alone, Player, Host],
        parse: |args| Ok(Command::Help(args.text.into()).into()),
    },
    Verb {
        usage: "PING",
        example: "PING",
        summary: "check that the server is there",
        details: &[],
        listed_for: &[],
        parse: |args| args.none(Command::Ping),
    },
    Verb {
        usage: "QUIT",
        example: "QUIT",
        summary: "close the connection",
        details: &[],
        listed_for: &[Alone, Player, Host],
        parse: |args| args.none(Command::Quit),
    },
];

fn on_or_off(args: &Arguments) -> Result<bool, Refusal> {
    match &*in_capitals(args.text) {
        "OFF" => Ok(false),
        "ON" => Ok(true),
        _ if args.text.is_empty() => Ok(true),
        _ => Err(args.wrong()),
    }
}

fn review(args: &Arguments) -> Result<ParsedLine, Refusal> {
    let form = |word| match &*in_capitals(word) {
        "ALL" => Ok(ReviewForm::All),
        "WHY" => Ok(ReviewForm::Why),
        _ => Err(args.wrong()),
    };
    let of_player =
        |name, round, form| game_of(name, Some(number(round).ok_or(args.wrong())?), Some(form));
    match Vec::from_iter(args.text.split_whitespace())[..] {
        [] => Ok(GameCommand::Review(ReviewForm::Rows).into()),
        [word] => Ok(GameCommand::Review(form(word)?).into()),
        [name, round] => of_player(name, round, ReviewForm::Rows),
        [name, round, word] => of_player(name, round, form(word)?),
        _ => Err(args.wrong()),
    }
}
