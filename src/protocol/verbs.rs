//! Every verb, in one table that both parsing and `HELP` read. So no command can lack its help.

use Audience::{Alone, Host, Player};

use super::arguments::{Arguments, in_capitals, split_first_word, word, yes_or_no};
use super::room_arguments as room;
use super::{Command, Entry, GameCommand, Refusal};
use crate::room::{Code, HostRequest, KeyHash, Request};

/// Who is asking for help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Alone,
    Player,
    Host,
}

pub(super) struct Verb {
    pub name: &'static str,
    /// The verb with its arguments.
    pub usage: &'static str,
    pub example: &'static str,
    pub summary: &'static str,
    /// Whose `HELP` lists the verb. It is the session and the room that decide who may use it.
    pub listed_for: &'static [Audience],
    parse: fn(&Arguments) -> Result<Command, Refusal>,
}

/// Parses a line that is trimmed and not blank.
pub(super) fn parse(line: &str) -> Result<Command, Refusal> {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Command::Game(GameCommand::Guess(word(line))));
    }
    if let Some(answer) = yes_or_no(line) {
        return Ok(Command::Game(GameCommand::Again(Some(answer))));
    }
    let (name, text) = split_first_word(line);
    let verb = find(name).ok_or(Refusal::Unknown)?;
    (verb.parse)(&Arguments { text, usage: verb.usage, example: verb.example })
}

pub(super) fn find(name: &str) -> Option<&'static Verb> {
    VERBS.iter().find(|verb| verb.name.eq_ignore_ascii_case(name))
}

fn enter(entry: Entry) -> Result<Command, Refusal> {
    Ok(Command::Enter(Box::new(entry)))
}

fn ask_room(request: Request) -> Result<Command, Refusal> {
    Ok(Command::Room(Box::new(request)))
}

fn as_host(request: HostRequest) -> Result<Command, Refusal> {
    ask_room(Request::Host(request))
}

/// In the order in which `HELP` lists them.
pub(super) static VERBS: &[Verb] = &[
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
        parse: |args| Ok(Command::Game(GameCommand::Again(yes_or_no(args.text)))),
    },
    Verb {
        name: "PLAY",
        usage: "PLAY <game> [options]",
        example: "PLAY DURDLE 6 YELLOW",
        summary: "switch to RWX, DURDLE or REVERSE",
        listed_for: &[Alone],
        parse: |args| match &*in_capitals(args.text) {
            "REVERSE" => Ok(Command::PlayReverse),
            _ => args.game_options().map(Command::Play),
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
        usage: "HISTORY",
        example: "HISTORY",
        summary: "list this game's guesses and hints",
        listed_for: &[Alone, Player],
        parse: |args| args.none(Command::Game(GameCommand::History)),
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
        parse: |args| args.none(Command::Game(GameCommand::Review)),
    },
    Verb {
        name: "JOIN",
        usage: "JOIN <code> <name>",
        example: "JOIN HK7MP2 Ann",
        summary: "take a seat in a room",
        listed_for: &[Alone],
        parse: |args| {
            let (code, name) = args.word_and_rest()?;
            enter(Entry::Join(Code::parse(code), room::name(name)?))
        },
    },
    Verb {
        name: "RESUME",
        usage: "RESUME <token>",
        example: "RESUME 9TXC2MPD7HKW6NRF8JXC",
        summary: "go back to your seat, or to a room that you host",
        listed_for: &[Alone],
        parse: |args| enter(Entry::Resume(KeyHash::of(args.one_word()?))),
    },
    Verb {
        name: "HOST",
        usage: "HOST [password]",
        example: "HOST",
        summary: "open a room for a class",
        listed_for: &[Alone],
        parse: |args| enter(Entry::Host { password: args.text.into() }),
    },
    Verb {
        name: "START",
        usage: "START <game> [options]",
        example: "START RWX TIME 3m",
        summary: "start a round; HELP START lists the options",
        listed_for: &[Host],
        parse: |args| as_host(HostRequest::Start(room::start(args)?)),
    },
    Verb {
        name: "END",
        usage: "END",
        example: "END",
        summary: "end the round now",
        listed_for: &[Host],
        parse: |args| as_host(args.none(HostRequest::End)?),
    },
    Verb {
        name: "EXTEND",
        usage: "EXTEND <time>",
        example: "EXTEND 90s",
        summary: "add to the round's time, in s, m, h or d",
        listed_for: &[Host],
        parse: |args| as_host(HostRequest::Extend(room::duration(args.one_word()?)?)),
    },
    Verb {
        name: "WHO",
        usage: "WHO",
        example: "WHO",
        summary: "see who is here, and how far they are",
        listed_for: &[Host],
        parse: |args| as_host(args.none(HostRequest::Who)?),
    },
    Verb {
        name: "BOARD",
        usage: "BOARD [round]",
        example: "BOARD 1",
        summary: "the standings, in total or for one round",
        listed_for: &[Player, Host],
        parse: |args| match args.text {
            "" => ask_room(Request::Board(None)),
            _ => ask_room(Request::Board(Some(args.number()?))),
        },
    },
    Verb {
        name: "SAY",
        usage: "SAY <text>",
        example: "SAY One minute left",
        summary: "send a message to everyone",
        listed_for: &[Host],
        parse: |args| as_host(HostRequest::Say(room::speech(args.some()?)?.into())),
    },
    Verb {
        name: "KICK",
        usage: "KICK <name>",
        example: "KICK Ann",
        summary: "remove a seat, and take it off the board",
        listed_for: &[Host],
        parse: |args| as_host(HostRequest::Kick(args.one_word()?.into())),
    },
    Verb {
        name: "RENAME",
        usage: "RENAME <old> <new>",
        example: "RENAME Ann Anna",
        summary: "change a player's name",
        listed_for: &[Host],
        parse: |args| {
            let (old, new) = args.word_and_rest()?;
            as_host(HostRequest::Rename(old.into(), room::name(new)?))
        },
    },
    Verb {
        name: "LOCK",
        usage: "LOCK",
        example: "LOCK",
        summary: "stop new players from joining",
        listed_for: &[Host],
        parse: |args| as_host(args.none(HostRequest::Lock(true))?),
    },
    Verb {
        name: "UNLOCK",
        usage: "UNLOCK",
        example: "UNLOCK",
        summary: "let them join again",
        listed_for: &[Host],
        parse: |args| as_host(args.none(HostRequest::Lock(false))?),
    },
    Verb {
        name: "TOKEN",
        usage: "TOKEN <name or HOST>",
        example: "TOKEN Ann",
        summary: "replace a lost token, or your own key",
        listed_for: &[Host],
        parse: |args| match args.one_word()? {
            name if name.eq_ignore_ascii_case("HOST") => as_host(HostRequest::NewHostKey),
            name => as_host(HostRequest::NewToken(name.into())),
        },
    },
    Verb {
        name: "SEAT",
        usage: "SEAT <id> <full name>",
        example: "SEAT 1042 Ann Lee",
        summary: "make a seat for a student; the first locks the room",
        listed_for: &[Host],
        parse: |args| as_host(HostRequest::Seat(room::student(args)?)),
    },
    Verb {
        name: "PRUNE",
        usage: "PRUNE",
        example: "PRUNE",
        summary: "remove the seats that nobody has used",
        listed_for: &[Host],
        parse: |args| as_host(args.none(HostRequest::Prune)?),
    },
    Verb {
        name: "LEAVE",
        usage: "LEAVE",
        example: "LEAVE",
        summary: "leave the room; RESUME brings you back",
        listed_for: &[Player, Host],
        parse: |args| args.none(Command::Leave),
    },
    Verb {
        name: "HELP",
        usage: "HELP [command]",
        example: "HELP PLAY",
        summary: "this list, or more about one command",
        listed_for: &[Alone, Player, Host],
        parse: |args| Ok(Command::Help(args.text.into())),
    },
    Verb {
        name: "PING",
        usage: "PING",
        example: "PING",
        summary: "check that the server is there",
        listed_for: &[Alone, Player, Host],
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_use_of_its_verb() {
        for verb in VERBS {
            assert!(parse(verb.example).is_ok(), "{}", verb.example);
            assert_eq!(
                [verb.usage, verb.example].map(|text| split_first_word(text).0),
                [verb.name; 2]
            );
        }
    }
}
