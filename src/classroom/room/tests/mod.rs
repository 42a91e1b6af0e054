//! The pure room, under virtual time.

mod assignments;
mod corrections;
mod groups;
mod limits;
mod names;
mod rounds;
mod term;

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::*;
use crate::classroom::clock::{CalendarSpan, Millis};
use crate::game::coach::Cost;
use crate::game::protocol::Refusal;
use crate::rules::{GameOptions, Kind, Mode, Secret, Word};

const HOST: ConnectionId = ConnectionId(0);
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
        class.ask(HOST, Request::Resume(KeyHash::of("key"))).unwrap();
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

    fn ask(&mut self, from: ConnectionId, request: Request) -> Result<Response, Refusal> {
        self.batch(Some((from, request))).unwrap()
    }

    fn host(&mut self, request: HostRequest) -> Result<Response, Refusal> {
        self.ask(HOST, Request::Host(request))
    }

    fn join(&mut self, n: u64) -> Result<Response, Refusal> {
        self.ask(ConnectionId(n), Request::Join(name(n), None))
    }
}

fn name(n: u64) -> Name {
    Name::parse(&format!("p{n}")).unwrap()
}

fn guess(digits: &str) -> Request {
    Request::Guess(Word::from(digits).unwrap())
}

fn start(games: usize, own: bool, seconds: Option<u64>) -> Start {
    let options = GameOptions::plain(Kind::Rwx);
    let time = seconds.map(Duration::from_secs).map(TimeLimit::For);
    Start { own, games, time, par: None, ..Start::of(options) }
}

fn span(seconds: u64, zone: &str) -> CalendarSpan {
    CalendarSpan {
        length: Duration::from_secs(seconds),
        zone: jiff::tz::TimeZone::get(zone).unwrap(),
    }
}

fn begin(start: Start) -> HostRequest {
    HostRequest::Start(start)
}
