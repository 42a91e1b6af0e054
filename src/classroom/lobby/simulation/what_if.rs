//! Experiments on a copy of a lesson's room, with the host and every student connected.
//!
//! When the host makes a mistake and takes it back, every student must see what they saw before. When one
//! student does homework, nobody else but the host may see any difference.

use super::requests::date;
use super::*;
use crate::classroom::room::tests::request;
use crate::game::protocol::Refusal;

pub(super) const KINDS_OF_MISTAKE: usize = 10;
const HOST: ConnectionId = ConnectionId(u64::MAX);

pub(super) struct Trial {
    pub room: Room,
    presence: Presence,
    dice: Dice,
    pub now: Millis,
    seats: Vec<SeatId>,
    /// Who has been sent an event.
    told: HashSet<ConnectionId>,
}

fn student(seat: SeatId) -> ConnectionId {
    ConnectionId(seat as u64)
}

impl Trial {
    /// A copy of the lesson's room, with the same players and hosts connected.
    pub fn as_it_stands(lesson: &mut Lesson) -> Self {
        let room = lesson.live.room().clone();
        Self {
            seats: room.seats().live().map(|(seat, _)| seat).collect(),
            room,
            presence: lesson.live.presence().clone(),
            dice: Dice(ChaCha8Rng::seed_from_u64(lesson.rng.random())),
            now: lesson.now,
            told: HashSet::new(),
        }
    }

    pub fn of(lesson: &mut Lesson) -> Self {
        let mut trial = Self { presence: Presence::default(), ..Self::as_it_stands(lesson) };
        trial.ask(HOST, Request::Resume(lesson.witness.host_key(&trial.room))).unwrap();
        for seat in trial.seats.clone() {
            trial.ask(student(seat), Request::Resume(lesson.witness.token_of(seat))).unwrap();
        }
        trial
    }

    /// Returns the kind of mistake, if any student could see it.
    pub fn make_and_undo_a_mistake(&mut self) -> Option<&'static str> {
        let number = (1..=self.room.rounds().len()).choose(&mut self.dice.0)?;
        let seat = *self.seats.choose(&mut self.dice.0)?;
        let before = self.everyones_results();
        let (kind, during) = match self.mistake(number, seat) {
            Some((kind, mistake, undoing)) => {
                self.ask(HOST, request(&mistake)).ok()?;
                let during = self.everyones_results();
                self.ask(HOST, request(&undoing)).expect("a mistake could not be undone");
                (kind, during)
            }
            // A race that the clock has ended stays ended.
            None if self.room.running().is_some() => return None,
            None => {
                let error = self.dice.0.random_range(-200_000..200_000);
                self.now += error;
                let during = self.everyones_results();
                self.now -= error;
                ("the clock", during)
            }
        };
        assert_eq!(self.everyones_results(), before, "undoing {kind} in round {number}");
        (during != before).then_some(kind)
    }

    /// A line, and the one that takes it back. `None` stands for a wrong clock.
    fn mistake(&mut self, number: usize, seat: SeatId) -> Option<(&'static str, String, String)> {
        let round = self.room.round(number)?.clone();
        let old = &round.settings;
        let name = self.room.seats()[seat].name.to_string();
        let wrong_date = date(self.now + self.dice.0.random_range(-100_000..100_000));
        let change = |option, value: &str| format!("CHANGE {number} {option} {value}");
        let old_deadline = || Some(change("UNTIL", &date(old.deadline?)));
        let un = |is_on| if is_on { "" } else { "UN" };
        let void = |is_on| format!("{}VOID {number}", un(is_on));
        let excuse = |is_on| format!("{}EXCUSE {name} {number}", un(is_on));
        let graded = |is_on| format!("GRADED {number} {}", if is_on { "YES" } else { "NO" });
        let old_par = old.par.map_or("NONE".into(), |par| par.to_string());
        Some(match self.dice.0.random_range(0..KINDS_OF_MISTAKE) {
            0 => ("VOID", void(!old.is_void), void(old.is_void)),
            1 => ("GRADED", graded(!old.is_graded), graded(old.is_graded)),
            2 => ("EXCUSE", excuse(!round.is_excused(seat)), excuse(round.is_excused(seat))),
            3 => ("PAR", change("PAR", "1"), change("PAR", &old_par)),
            4 if round.is_assignment() => ("DUE NOW", format!("DUE {number} NOW"), old_deadline()?),
            5 if round.is_assignment() => {
                ("DUE", format!("DUE {number} {wrong_date}"), old_deadline()?)
            }
            6 if round.is_assignment() => {
                ("FROM", change("FROM", &wrong_date), change("FROM", &date(old.opens_at?)))
            }
            7 => ("LIST", change("LIST", "oops"), change("LIST", &self.words(number))),
            8 if round.own_deadline(seat).is_none() => (
                "EXTEND",
                format!("EXTEND 60s {name} {number}"),
                format!("DUE {number} NONE {name}"),
            ),
            _ => return None,
        })
    }

    pub fn check_that_homework_is_private(&mut self) {
        let Some(&seat) = self.seats.choose(&mut self.dice.0) else { return };
        let is_open = |&number: &usize| {
            self.room
                .round(number)
                .is_some_and(|round| round.is_assignment() && round.is_open_to(seat))
        };
        let Some(number) = (1..=self.room.rounds().len()).find(is_open) else { return };
        let before = self.what_others_see(seat, number);
        self.told.clear();
        self.ask(student(seat), Request::Open(number)).unwrap();
        for guess in DIGITS.iter().chain(&WORDS) {
            let _ = self.ask(student(seat), request(&format!("GUESS {guess}")));
            // The end of a make-up can take the student back to a race, where play is public.
            if self.room.open_round(seat).is_some_and(|round| round != number) {
                return;
            }
        }
        assert!(self.told.iter().all(|&to| to == HOST || to == student(seat)));
        assert_eq!(self.what_others_see(seat, number), before, "homework {number} is not private");
    }

    fn what_others_see(&mut self, seat: SeatId, number: usize) -> Vec<String> {
        let requests = ["STATUS", "MYROUNDS", "BOARD", &format!("BOARD {number}")];
        let others: Vec<_> = self.seats.iter().copied().filter(|&other| other != seat).collect();
        let mut seen = self.replies(&others, &requests);
        // A student who opens homework leaves a running team round, which rightly ends a teammate's `wait` for them.
        for reply in &mut seen {
            *reply = reply.split_inclusive('\n').filter(|row| !row.starts_with("wait ")).collect();
        }
        seen.push(format!("{:?}", self.room.board(&self.presence, None)));
        seen
    }

    /// Each student's rounds, standings and term grade, and the words that the rounds would deal.
    fn everyones_results(&mut self) -> Vec<String> {
        let seats = self.seats.clone();
        let mut seen = self.replies(&seats, &["MYROUNDS", "BOARD"]);
        seen.extend(seats.iter().map(|&seat| format!("{:?}", self.room.term_share(seat))));
        seen.extend((1..=self.room.rounds().len()).map(|number| self.words(number)));
        seen
    }

    /// The words that a round would deal, with spaces between them.
    fn words(&mut self, number: usize) -> String {
        let list = self.ask(HOST, request(&format!("WORDS {number}"))).unwrap().to_string();
        Vec::from_iter(list.lines().skip(1)).join(" ")
    }

    fn replies(&mut self, seats: &[SeatId], requests: &[&str]) -> Vec<String> {
        let asked = seats.iter().flat_map(|&seat| requests.iter().map(move |each| (seat, each)));
        asked
            .map(|(seat, each)| self.ask(student(seat), request(each)).unwrap().to_string())
            .collect()
    }

    /// Lets the clock and the coach catch up, and then answers the request.
    pub fn ask(&mut self, from: ConnectionId, request: Request) -> Result<Response, Refusal> {
        let mut messages = self.batch().catch_up(Vec::new()).messages;
        // This can end a group's skill round, whose unfinished games then need their costs too.
        messages.extend(self.batch().follow_up().messages);
        let costs =
            self.room.uncosted().map(|played| played.costed(cost_of(&played.game))).collect();
        messages.extend(self.batch().catch_up(costs).messages);
        messages.extend(self.batch().follow_up().messages);
        messages
            .extend(self.batch().answer(vec![Asked { from, request, costs_needed: 0 }]).messages);
        let mut response = None;
        for (to, said) in messages {
            match said {
                Message::Response(given) => response = Some(given),
                Message::Event(_) => drop(self.told.insert(to)),
            }
        }
        response.unwrap()
    }

    pub fn batch(&mut self) -> Batch<'_> {
        Batch::new(&mut self.room, &mut self.presence, &mut self.dice, &Limits::STANDARD, self.now)
    }
}
