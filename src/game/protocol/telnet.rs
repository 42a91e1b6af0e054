//! Just enough Telnet (RFC 854) to tell its commands from what a person typed.

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SUBNEGOTIATION: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const INTERRUPT: u8 = 244;
const SUBNEGOTIATION_END: u8 = 240;
/// The lowest command, from RFC 1184.
const END_OF_FILE: u8 = 236;

/// A subnegotiation longer than this is taken for stray bytes, so that it cannot swallow a session.
const MAX_SUBNEGOTIATION: u16 = 512;

/// What a byte turned out to mean.
pub(super) enum Signal {
    Nothing,
    Data(u8),
    /// The byte before this one was a 255 that began no command, such as Latin-1's `ÿ`.
    StrayThen(u8),
    Decline([u8; 3]),
    EraseCharacter,
    EraseLine,
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        after_iac: bool,
    },
}

impl Telnet {
    pub fn feed(&mut self, byte: u8) -> Signal {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, Signal::Nothing),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Signal::Data(byte)),

            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, Signal::Nothing),
            (Self::Command, SUBNEGOTIATION) => {
                (Self::Subnegotiation { length: 0, after_iac: false }, Signal::Nothing)
            }
            (Self::Command, ERASE_CHARACTER) => (Self::Data, Signal::EraseCharacter),
            (Self::Command, ERASE_LINE | INTERRUPT) => (Self::Data, Signal::EraseLine),
            (Self::Command, END_OF_FILE) => (Self::Data, Signal::End),
            (Self::Command, ..END_OF_FILE) => (Self::Data, Signal::StrayThen(byte)),
            (Self::Command, _) => (Self::Data, Signal::Nothing),

            // An option is declined every time that it is proposed. After Ctrl-C, telnet proposes
            // TIMING-MARK, and hides all output until it has an answer.
            (Self::Option { verb: DO }, _) => (Self::Data, Signal::Decline([IAC, WONT, byte])),
            (Self::Option { verb: WILL }, _) => (Self::Data, Signal::Decline([IAC, DONT, byte])),
            // The client has said WONT or DONT. An answer to that could make both sides answer each other
            // for ever.
            (Self::Option { .. }, _) => (Self::Data, Signal::Nothing),

            (Self::Subnegotiation { after_iac: true, .. }, SUBNEGOTIATION_END) => {
                (Self::Data, Signal::Nothing)
            }
            (Self::Subnegotiation { length: MAX_SUBNEGOTIATION, .. }, _) => {
                (Self::Data, Signal::StrayThen(byte))
            }
            (Self::Subnegotiation { length, after_iac }, _) => {
                let after_iac = byte == IAC && !after_iac;
                (Self::Subnegotiation { length: length + 1, after_iac }, Signal::Nothing)
            }
        };
        *self = next;
        signal
    }
}
