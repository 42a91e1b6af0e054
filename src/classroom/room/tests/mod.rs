//! The pure room, under virtual time. Requests are written as the lines that a client would send.

mod assignments;
mod corrections;
mod debrief;
mod groups;
mod limits;
mod names;
mod rounds;
mod teams;
mod term;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::*;
use crate::classroom::clock::Millis;
use crate::game::coach::Cost;
use crate::game::protocol::{Command, Input, ParsedLine, Prompt, Refusal, Reply, interpret};
use crate::rules::{GameOptions, Mode, Secret};

const HOST: ConnectionId = ConnectionId(0);
/// The players who join as `p1` and `p2`.
const ANN: ConnectionId = ConnectionId(1);
const BO: ConnectionId = ConnectionId(2);
const CY: ConnectionId = ConnectionId(3);
const DI: ConnectionId = ConnectionId(4);
/// So few that random guesses often win.
const SECRETS: [&str; 3] = ["123", "456", "012"];

impl Randomness for ChaCha8Rng {
    fn secret(&mut self, _: GameOptions) -> Option<Secret> {
        Secret::rwx(SECRETS.choose(self)?).ok()
    }

    fn number(&mut self) -> u64 {
        self.random()
    }

    fn key(&mut self) -> Key {
        Key::random(self)
    }
}

struct Class {
    room: Room,
    presence: Presence,
    rng: ChaCha8Rng,
    limits: Limits,
    now: Millis,
    record: Vec<Fact>,
    /// What the coach hands to the next batch.
    costs: Vec<Fact>,
    /// The events of the latest batch.
    events: Vec<(ConnectionId, Event)>,
}

impl Class {
    fn new(seed: u64, limits: Limits) -> Self {
        let mut room = Room::new(Code::parse("HK7MP2").unwrap());
        let record = vec![Fact::HostKey(KeyHash::of("key"))];
        room.apply(&record[0]).unwrap();
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let mut class = Self {
            room,
            presence: Presence::default(),
            rng,
            limits,
            now: 0,
            record,
            costs: Vec::new(),
            events: Vec::new(),
        };
        class.host("RESUME key");
        class
    }

    /// Lets time take effect, and then handles a request if there is one.
    fn batch(
        &mut self,
        request: Option<(ConnectionId, Request)>,
    ) -> Option<Result<Response, Refusal>> {
        let costs = std::mem::take(&mut self.costs);
        let asked = request.map(|(from, request)| Asked { from, request, costs_needed: 0 });
        let steps = [
            self.begin().catch_up(costs),
            self.begin().follow_up(),
            self.begin().answer(Vec::from_iter(asked)),
        ];
        let mut response = None;
        self.events.clear();
        for decided in steps {
            self.record.extend(decided.facts);
            for (to, said) in decided.messages {
                match said {
                    Message::Response(given) => response = Some(given),
                    Message::Event(Event::Changed) => {}
                    Message::Event(event) => self.events.push((to, event)),
                }
            }
        }
        response
    }

    fn begin(&mut self) -> Batch<'_> {
        Batch::new(&mut self.room, &mut self.presence, &mut self.rng, &self.limits, self.now)
    }

    fn ask(&mut self, from: ConnectionId, line: &str) -> Result<Response, Refusal> {
        self.batch(Some((from, request(line)))).unwrap()
    }

    /// Sends these lines, which must all be accepted, and returns the last reply.
    #[track_caller]
    fn say(&mut self, from: ConnectionId, lines: &str) -> String {
        let replies = lines.split("; ").map(|line| self.ask(from, line).expect(line));
        replies.reduce(|_, later| later).unwrap().to_string()
    }

    #[track_caller]
    fn host(&mut self, lines: &str) -> String {
        self.say(HOST, lines)
    }

    /// Asserts that the line is refused with a reply that has these words.
    #[track_caller]
    fn refuses(&mut self, from: ConnectionId, line: &str, words: &str) {
        let reply = Reply::Refused(self.ask(from, line).expect_err(line), Prompt::Host).to_string();
        assert!(reply.contains(words), "{line}: {reply}");
    }

    fn join(&mut self, n: u64) -> Result<Response, Refusal> {
        self.ask(ConnectionId(n), &format!("JOIN HK7MP2 p{n}"))
    }

    fn resume(&mut self, player: ConnectionId, seat: SeatId) -> String {
        let request = Request::Resume(self.room.seats[seat].token);
        self.batch(Some((player, request))).unwrap().unwrap().to_string()
    }

    /// Loads the room from its record again. Only the host comes back by herself.
    fn restart(&mut self) {
        self.room = Room::new(self.room.code);
        self.record.iter().for_each(|fact| self.room.apply(fact).unwrap());
        self.presence = Presence::at_start(&self.room, self.now);
        self.host("RESUME key");
    }

    /// The value of one key of `STATUS`.
    fn status(&mut self, from: ConnectionId, key: &str) -> String {
        let status = self.say(from, "STATUS");
        status.lines().find_map(|row| row.strip_prefix(&format!("{key} "))).unwrap().into()
    }

    /// The events that the latest batch has sent to this connection, without their text for people.
    fn heard(&self, to: ConnectionId) -> Vec<String> {
        let lines = self.events.iter().filter(|(other, _)| *other == to).map(|it| it.1.to_string());
        lines.map(|line| line.split(" - ").next().unwrap().into()).collect()
    }

    /// The rows of a list, with single spaces between their fields.
    fn rows(&mut self, from: ConnectionId, line: &str) -> Vec<String> {
        let list = self.say(from, line);
        list.lines().skip(1).map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect()
    }

    fn projector(&self) -> serde_json::Value {
        serde_json::to_value(self.room.board(&self.presence, None)).unwrap()
    }

    fn wait_until(&mut self, second: Millis) {
        self.now = second * 1000;
        self.batch(None);
    }

    fn win(&mut self, player: ConnectionId, round: usize) {
        self.say(player, &format!("OPEN {round}"));
        assert!(SECRETS.into_iter().any(|secret| self.say(player, secret).starts_with("WIN")));
    }

    /// Where a round stands for the first seat.
    fn period(&self, round: usize) -> Period {
        self.room.round(round).unwrap().period_for(0)
    }
}

fn class_with_ann() -> Class {
    let mut class = Class::new(1, Limits::STANDARD);
    class.join(1).unwrap();
    class
}

/// What a room is asked when a client sends this line.
pub(crate) fn request(line: &str) -> Request {
    let Some(Input::Request(Ok(ParsedLine::Command(command)))) = interpret(line.as_bytes()) else {
        panic!("{line} is no command");
    };
    let Command::Room(command) = command else { return command.try_into().unwrap() };
    match *command {
        RoomCommand::Ask(request) => request,
        RoomCommand::Enter(WayIn::Join(_, name, ticket)) => Request::Join(name, ticket),
        RoomCommand::Enter(WayIn::Resume(key)) => Request::Resume(key),
        _ => panic!("{line} does not reach a room"),
    }
}
