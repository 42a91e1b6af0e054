//! What must hold for any input to our parsers. It is public so that the targets in `tests/fuzz` can call it.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::classroom::lists::{
    Choices, Document, Opening, Purpose, Reading, Separator, Table, read_class_list, read_word_list,
};
use crate::classroom::room::{HostRequest, Name, Request, RoomCommand, WayIn, is_safe_text};
use crate::game::protocol::{Codec, Command, Input, ParsedLine, Prompt, Reply, interpret};
use crate::rules::{Meaning, WordList};

/// Where packets split makes no difference.
pub fn codec(bytes: &[u8]) {
    let inputs = |packet_size: usize| {
        let mut codec = Codec::default();
        let mut unread = BytesMut::new();
        let mut inputs = Vec::new();
        let mut packets = bytes.chunks(packet_size);
        while inputs.last() != Some(&Input::End) {
            match codec.decode(&mut unread).unwrap() {
                Some(input) => inputs.push(input),
                None => match packets.next() {
                    Some(packet) => unread.extend_from_slice(packet),
                    None => inputs.extend(codec.decode_eof(&mut unread).unwrap()),
                },
            }
        }
        inputs
    };
    assert_eq!(inputs(1), inputs(usize::MAX));
}

/// Whatever a line puts before other people is safe to show, and a refusal is one clean line.
pub fn command(line: &[u8]) {
    let check_name = |name: &Name| {
        assert!(is_safe_text(name.as_str()) && !name.as_str().contains(char::is_whitespace));
        assert_eq!(Name::parse(name.as_str()).as_ref(), Some(name));
    };
    match interpret(line) {
        Some(Input::Request(Err(refusal))) => {
            assert!(is_safe_text(&Reply::Refused(refusal, Prompt::Again).to_string()))
        }
        Some(Input::Request(Ok(ParsedLine::Command(Command::Room(command))))) => match *command {
            RoomCommand::Enter(WayIn::Join(_, name, _)) => check_name(&name),
            RoomCommand::Ask(Request::Host(HostRequest::Say(speech))) => {
                assert!(is_safe_text(&speech))
            }
            RoomCommand::Ask(Request::Host(HostRequest::Rename(_, name))) => check_name(&name),
            RoomCommand::Ask(Request::Host(HostRequest::Seat(student))) => {
                // However many namesakes there are, each must get a name.
                let is_taken = |name: &Name| !name.as_str().ends_with("1024");
                check_name(&Name::for_student(&student.full_name, |_| false).unwrap());
                check_name(&Name::for_student(&student.full_name, is_taken).unwrap());
            }
            _ => {}
        },
        _ => {}
    }
}

/// A list that is accepted can be seated to its last student, exactly as it was read.
pub fn class_list(bytes: &[u8]) {
    let Ok(file) = Document::open(bytes, &Opening::default()) else { return };
    let name_columns = vec!["2".into(), "name".into()];
    let by_hand = Choices { name_columns, id_column: Some("1".into()), ..Choices::default() };
    let usual = Choices::default();
    for (separator, choices) in [(None, &usual), (Some(Separator::None), &usual), (None, &by_hand)]
    {
        let Ok(table) = Table::read(&file, Purpose::People, separator) else { return };
        match read_class_list(&mut Reading::new(&table, choices)) {
            Err(doubt) => assert!(is_safe_text(&doubt.for_terminal()), "{doubt:?}"),
            Ok(list) => list.into_iter().map(|entry| entry.student).for_each(|student| {
                let sent =
                    interpret(format!("SEAT {} {}", student.id, student.full_name).as_bytes());
                let meant = Request::Host(HostRequest::Seat(student));
                assert_eq!(sent, Some(Input::Request(Ok(RoomCommand::Ask(meant).into()))));
            }),
        }
    }
}

/// A list that is accepted can be played, and reads back as itself.
pub fn word_list(bytes: &[u8]) {
    let Ok(file) = Document::open(bytes, &Opening::default()) else { return };
    let Ok(table) = Table::read(&file, Purpose::RoomsWords, None) else { return };
    let choices = Choices::default();
    let mut reading = Reading::new(&table, &choices);
    let read = read_word_list(&mut reading, Default::default());
    assert!(reading.report().all(|note| is_safe_text(&note.for_terminal())));
    if let Ok(list) = read.map(|file| file.list) {
        assert!(
            list.meanings().values().all(|it| is_safe_text(it.text()) && Meaning::fits(it.text()))
        );
        assert!(!list.of_length(list.default_length()).is_empty());
        let printed: Vec<_> = list.words().iter().map(|word| word.as_str()).collect();
        assert_eq!(WordList::parse(&printed.join("\n")).0.unwrap().words(), list.words());
    }
}

/// Whatever a fuzzer finds is saved among the seeds, and so stays tested.
#[test]
fn every_seed_passes() {
    let targets = [
        ("codec", codec as fn(&[u8])),
        ("command", command),
        ("class_list", class_list),
        ("word_list", word_list),
    ];
    for (name, check) in targets {
        let folder = format!("{}/tests/fixtures/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        for seed in std::fs::read_dir(folder).unwrap() {
            check(&std::fs::read(seed.unwrap().path()).unwrap());
        }
    }
}
