//! Random lessons in a class or a group, with every kind of request and of fault.
//!
//! A lesson drives a [`LiveRoom`] as its task would. Connections drop, the coach is late, the disk fills
//! and the server restarts. `witness` checks what everyone is told, and `audit` what is left at the end.
//! Now and then `what_if` tries something out on a copy of the room, and `progress` checks that it is not stuck.
//! All of it follows from one seed, which a failure names.

mod audit;
mod progress;
mod requests;
mod what_if;
mod witness;

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom, seq::IteratorRandom};
use strum::EnumCount;

use super::durable::DurableRoom;
use super::live::{LiveRoom, Mail};
use super::tests::Disk;
use crate::classroom::clock::Millis;
use crate::classroom::room::*;
use crate::game::coach::Cost;
use crate::rules::{Game, GameOptions, Kind, Secret};
use requests::{Pattern, WORDS};
use witness::Witness;

const LESSONS: u64 = 90;
const STEPS: usize = 700;
/// When a lesson begins. Its clock also jumps back, and must stay after 1970, since `CHANGE` takes no earlier date.
const FIRST_MOMENT: Millis = 1_000_000_000;
/// So few that random guesses often win.
const DIGITS: [&str; 3] = ["123", "456", "012"];
/// Small enough for a lesson to reach.
const LIMITS: Limits = Limits {
    seats: 6,
    seats_with_kicked: 8,
    extensions: 12,
    assignments: 3,
    host_connections: 2,
    ..Limits::STANDARD
};

fn code() -> Code {
    Code::parse("HK7MP2").unwrap()
}

struct Dice(ChaCha8Rng);

impl Randomness for Dice {
    fn secret(&mut self, options: GameOptions) -> Option<Secret> {
        // As the server's list does, this has one length for a game that asks for none.
        let usual_length = if options.kind == Kind::Rwx { 3 } else { 4 };
        let options = GameOptions { length: options.length.or(Some(usual_length)), ..options };
        let all = DIGITS
            .iter()
            .map(|digits| Secret::rwx(digits))
            .chain(WORDS.iter().map(|word| Secret::durdle(word)));
        all.flatten().filter(|secret| options.allow(secret)).choose(&mut self.0)
    }

    fn number(&mut self) -> u64 {
        self.0.random()
    }

    fn key(&mut self) -> Key {
        Key::random(&mut self.0)
    }
}

struct Lesson {
    rng: ChaCha8Rng,
    now: Millis,
    disk: Arc<Mutex<Disk>>,
    live: LiveRoom<Mutex<Disk>>,
    witness: Witness,
    connections_made: u64,
    /// The kinds of mistake that students could see, and that were then undone.
    undone: HashSet<&'static str>,
}

impl Lesson {
    fn new(seed: u64) -> Self {
        let key = KeyHash::of("key");
        let facts = match seed % 3 {
            0 => vec![
                Fact::Seated { name: Name::stored("p0"), token: key, student: None },
                Fact::Founded,
            ],
            _ => vec![Fact::HostKey(key)],
        };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let disk = Arc::new(Mutex::new(Disk::with(facts)));
        let live = load(&disk, &mut rng, FIRST_MOMENT);
        let mut witness = Witness::default();
        witness.read_record(&disk.lock().unwrap().facts);
        Self {
            rng,
            now: FIRST_MOMENT,
            disk,
            live,
            witness,
            connections_made: 0,
            undone: HashSet::new(),
        }
    }

    /// Lets some time pass, has something go wrong now and then, and decides a few requests together.
    fn step(&mut self) {
        self.now += *[0, 0, 100, 100, 300, 300, 1500, 9000].choose(&mut self.rng).unwrap();
        match self.rng.random_range(0..100) {
            0 if self.rng.random() => self.restart(),
            // The server's clock is wrong, or is put right. A race's end that the disk would not take is
            // safe only while the clock goes forward, because a restart works it out again.
            99 if self.disk.lock().unwrap().facts.len() as u64 == self.live.room().fact_count() => {
                self.now += self.rng.random_range(-60_000..60_000)
            }
            1..7 => self.disk.lock().unwrap().is_full = true,
            7..40 => self.disk.lock().unwrap().is_full = false,
            _ => {}
        }
        let costs = self.rng.random_range(0..4);
        self.catch_up(costs);
        if let Some(connection) = self
            .witness
            .connections()
            .choose(&mut self.rng)
            .filter(|_| self.rng.random_ratio(1, 15))
        {
            let departure = *[Departure::Lost, Departure::OnPurpose].choose(&mut self.rng).unwrap();
            self.witness.close(connection);
            // A departure can end a group's round, which is when a full disk matters most.
            self.disk.lock().unwrap().is_full |= self.rng.random_ratio(1, 3);
            let mail = self.live.disconnect(connection, departure, self.now);
            self.deliver(mail);
        }
        for _ in 0..self.rng.random_range(0..4) {
            self.ask();
        }
        self.decide();
        if !self.live.room().is_group() && self.rng.random_ratio(1, 12) {
            let mut trial = what_if::Trial::of(self);
            self.undone.extend(trial.make_and_undo_a_mistake());
            trial.check_that_homework_is_private();
        }
        if self.rng.random_ratio(1, 12) {
            progress::check(self);
        }
    }

    fn ask(&mut self) {
        let pattern = requests::choose_pattern(&mut self.rng);
        let from = if pattern == "RESUME" || pattern.contains("JOIN") {
            self.connections_made += 1;
            Some(ConnectionId(self.connections_made))
        } else {
            self.witness.choose_asker(pattern, &mut self.rng)
        };
        let Some(from) = from else { return };
        // Most keys are dead after a while, and a room without its host has no rounds.
        let host_key = [self.witness.host_key(self.live.room())];
        let keys = if self.rng.random_ratio(1, 5) { &host_key } else { self.witness.keys() };
        let key = *keys.choose(&mut self.rng).unwrap();
        let request = self.make(pattern, key, self.witness.game_of(from));
        self.witness.note_request(from, pattern, &request);
        self.live.ask(from, request);
    }

    /// The coach hands over this many costs.
    fn catch_up(&mut self, costs: usize) {
        let waiting = self.live.room().uncosted().take(costs);
        let costs = waiting.map(|played| played.costed(cost_of(&played.game))).collect();
        let mail = self.live.catch_up(costs, self.now).now_or_never().unwrap();
        self.deliver(mail);
    }

    fn decide(&mut self) {
        let mail = self.live.decide(self.now).now_or_never().unwrap();
        self.deliver(mail);
    }

    fn deliver(&mut self, mail: Mail) {
        self.witness.read_record(&self.disk.lock().unwrap().facts);
        for (to, message) in mail {
            self.witness.hear(to, message, self.live.room());
        }
        self.witness.watch_projector(&self.live.room().board(self.live.presence(), None));
    }

    fn restart(&mut self) {
        self.live = load(&self.disk, &mut self.rng, self.now);
        self.witness.close_all();
        self.catch_up(0);
        self.witness.check_nothing_was_taken_back(self.live.room());
    }

    /// Lets the disk and the coach catch up, after which every request must have had its response.
    fn finish(&mut self) {
        self.disk.lock().unwrap().is_full = false;
        while self.witness.is_waiting() || self.live.room().uncosted().len() > 0 {
            let before = (self.live.room().fact_count(), self.witness.responses);
            self.catch_up(usize::MAX);
            self.decide();
            assert_ne!(
                before,
                (self.live.room().fact_count(), self.witness.responses),
                "a request is stuck"
            );
        }
        let board = self.live.room().standings(None);
        self.restart();
        self.catch_up(usize::MAX);
        assert_eq!(self.live.room().standings(None), board, "a restart has changed the totals");
    }
}

/// A cost depends only on its game, as a real one does.
fn cost_of(game: &Game) -> Cost {
    Cost::per_secret(game.guess_count() as u32, 7)
}

fn load(disk: &Arc<Mutex<Disk>>, rng: &mut ChaCha8Rng, now: Millis) -> LiveRoom<Mutex<Disk>> {
    let durable = DurableRoom::load(Arc::clone(disk), code()).now_or_never().unwrap().unwrap();
    LiveRoom::new(durable, Box::new(Dice(ChaCha8Rng::seed_from_u64(rng.random()))), LIMITS, now)
}

#[test]
fn random_lessons_keep_every_promise() {
    let mut granted = HashSet::new();
    let mut kinds_of_fact = HashSet::new();
    let mut undone = HashSet::new();
    let mut wins = 0;
    for seed in 0..LESSONS {
        // The test's output is shown only if it fails, and then ends with the seed.
        println!("seed {seed}");
        let mut lesson = Lesson::new(seed);
        (0..STEPS).for_each(|_| lesson.step());
        lesson.finish();
        let facts = lesson.disk.lock().unwrap().facts.clone();
        wins += audit::audit(lesson.live.room(), &facts, &lesson.witness);
        kinds_of_fact.extend(facts.iter().map(std::mem::discriminant));

        lesson.delete();
        undone.extend(lesson.undone);
        granted.extend(lesson.witness.granted);
    }
    let never_granted: Vec<_> = requests::patterns().filter(|it| !granted.contains(it)).collect();
    assert!(never_granted.is_empty(), "these requests were never granted: {never_granted:?}");
    assert_eq!(kinds_of_fact.len(), Fact::COUNT, "some kind of fact never happened");
    assert_eq!(undone.len(), what_if::KINDS_OF_MISTAKE, "only these were undone: {undone:?}");
    assert!(wins > 500, "the lessons were too quiet to show much: {wins} wins");
}

impl Lesson {
    /// The last request of all, since nothing can follow it.
    fn delete(&mut self) {
        let host = ConnectionId(0);
        let key = self.witness.host_key(self.live.room());
        let deletion = Request::Host(HostRequest::Delete(Some(code())));
        for (pattern, request) in [("RESUME", Request::Resume(key)), (requests::DELETE, deletion)] {
            self.witness.note_request(host, pattern, &request);
            self.live.ask(host, request);
            self.catch_up(usize::MAX);
            self.decide();
        }
        assert!(self.live.is_deleted() && self.disk.lock().unwrap().facts.is_empty());
    }
}
