//! The pure room, under virtual time.

use std::collections::HashMap;
use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::*;
use crate::clock::Millis;
use crate::coach::Cost;
use crate::rules::{GameOptions, Kind, Mode, Points, Secret, Word};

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
    costs: Vec<(SeatId, Cost)>,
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
    ) -> Option<Result<Response, RoomError>> {
        let mut batch =
            Batch::new(&mut self.room, &mut self.presence, &mut self.rng, &self.limits, self.now);
        batch.advance(&std::mem::take(&mut self.costs));
        let response = request.map(|(from, request)| batch.handle(from, request));
        self.record.extend(batch.take_facts());
        self.events = batch.take_events();
        self.events.retain(|(_, event)| *event != Event::Changed);
        response
    }

    fn ask(&mut self, from: ConnectionId, request: Request) -> Result<Response, RoomError> {
        self.batch(Some((from, request))).unwrap()
    }

    fn host(&mut self, request: HostRequest) -> Result<Response, RoomError> {
        self.ask(HOST, Request::Host(request))
    }

    fn join(&mut self, n: u64) -> Result<Response, RoomError> {
        self.ask(ConnectionId(n), Request::Join(name(n)))
    }
}

fn name(n: u64) -> Name {
    Name::parse(&format!("p{n}")).unwrap()
}

fn guess(digits: &str) -> Request {
    Request::Guess(Word::from(digits).unwrap())
}

fn start(games: usize, own: bool, seconds: Option<u64>) -> Start {
    let (options, time) =
        (GameOptions::plain(Kind::Rwx), seconds.map(Duration::from_secs).map(TimeLimit::For));
    Start { options, secret: None, own, skill: false, games, time }
}

fn begin(start: Start) -> HostRequest {
    HostRequest::Start(start)
}

fn random_request(rng: &mut impl Rng, tokens: &[KeyHash]) -> (ConnectionId, Request) {
    let (n, other) = (rng.random_range(1..9), rng.random_range(1..9));
    let host = |request| (if other == 1 { ConnectionId(n) } else { HOST }, Request::Host(request));
    let player = |request| (ConnectionId(n), request);
    match rng.random_range(0..60) {
        0..5 => player(Request::Join(name(other))),
        5..9 => player(Request::Resume(tokens.choose(rng).copied().unwrap_or_default())),
        9..12 => player(Request::GiveUp),
        12..22 => player(Request::Again(Some(true))),
        22..25 => {
            host(begin(start(other as usize, rng.random(), rng.random::<bool>().then_some(20))))
        }
        25 => host(HostRequest::End),
        26 => host(HostRequest::Extend(Duration::from_secs(5))),
        27 => host(HostRequest::Kick(name(n).to_string())),
        28 => host(HostRequest::Rename(name(n).to_string(), name(other))),
        29 => host(HostRequest::NewToken(name(n).to_string())),
        30 => host(HostRequest::Lock(n == 1)),
        31 => host(HostRequest::Seat(Student::new(&n.to_string(), "P Q").unwrap())),
        32 => host(HostRequest::Prune),
        _ => player(guess(["123", "456", "012", "789", "12"].choose(rng).unwrap())),
    }
}

/// Keeps score only from what each player was told, and checks the room against that.
#[test]
fn random_lessons_keep_every_promise() {
    let mut all_wins = 0;
    for seed in 0..150 {
        let mut class = Class::new(seed, Limits::STANDARD);
        let mut tokens = Vec::new();
        let mut seat_of = HashMap::new();
        let mut told = HashMap::<SeatId, (Points, u32, u32)>::new();
        for _ in 0..400 {
            class.now += class.rng.random_range(0..700);
            let (from, request) = random_request(&mut class.rng, &tokens);
            let is_guess = matches!(request, Request::Guess(_));
            let is_late = class.room.deadline().is_some_and(|deadline| class.now >= deadline);
            class.batch(None);
            let before = class.room.clone();
            match class.ask(from, request) {
                Err(_) => assert_eq!(class.room, before, "seed {seed}: a refusal changes nothing"),
                Ok(_) if is_guess && is_late => panic!("seed {seed}: a late guess counted"),
                Ok(Response::Entered(entry)) => {
                    tokens.extend(entry.token.map(|token| token.hash()));
                    let seat = class.room.seats.named(entry.name.unwrap().as_str()).unwrap();
                    seat_of.retain(|_, held| *held != seat);
                    seat_of.insert(from, seat);
                }
                Ok(Response::NewKey { key, .. }) => tokens.push(key.hash()),
                Ok(Response::Hint(_)) => told.entry(seat_of[&from]).or_default().2 += 1,
                Ok(Response::GameOver { game, secret, .. }) => {
                    assert_eq!(
                        secret.is_none(),
                        !class.room.running_round().unwrap().plan.shared.is_empty()
                    );
                    let (points, wins, guesses) = told.entry(seat_of[&from]).or_default();
                    *points += game.points();
                    *wins += u32::from(game.points() > Points::default());
                    *guesses += u32::from(is_guess);
                }
                Ok(_) => {}
            }
        }

        let board = class.room.standings(None).unwrap();
        let winners = board.iter().filter(|row| row.tally.wins > 0).count();
        assert!(board.is_sorted_by(
            |a, b| a.tally.points >= b.tally.points && a.tally.played >= b.tally.played
        ));
        for (index, Standing { rank, seat, tally, .. }) in board.into_iter().enumerate() {
            let expected = told.get(&seat).copied().unwrap_or_default();
            assert_eq!((tally.points, tally.wins, tally.guesses), expected, "seed {seed}");
            assert_eq!(rank, index.min(winners) + 1, "seed {seed}");
            all_wins += tally.wins;
        }
        for (number, round) in (1..).zip(class.room.rounds()) {
            for row in class.room.standings(Some(number)).unwrap() {
                assert_eq!(class.room.standing(row.seat, round), row, "seed {seed}");
            }
        }
        let mut replayed = Room::new(class.room.code);
        class.record.iter().for_each(|fact| replayed.apply(fact).unwrap());
        assert_eq!(replayed, class.room, "seed {seed}: the facts are the whole state");
    }
    assert!(all_wins > 300, "the lessons were too quiet to show much: {all_wins} wins");
}

#[test]
fn a_deadline_holds_to_the_millisecond_and_moves_with_extend() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(start(1, false, Some(60)))).unwrap();
    class.now = 59_999;
    class.host(HostRequest::Extend(Duration::from_secs(30))).unwrap();
    assert_eq!(class.host(HostRequest::Extend(Limits::TIME)), Err(RoomError::TooMuchTime));
    class.now = 89_999;
    assert!(matches!(class.ask(ConnectionId(1), guess("789")), Ok(Response::Hint(_))));
    class.now = 90_000;
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(RoomError::NoRound));
    assert!(matches!(class.events[..], [(_, Event::End(_)), _]));
}

#[test]
fn a_request_behind_its_senders_dismissal_counts_for_nothing() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(start(1, false, None))).unwrap();
    class.host(HostRequest::NewToken("P1".into())).unwrap();
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(RoomError::NotInRoom));
    assert_eq!(class.room.standings(None).unwrap()[0].tally.guesses, 0);
}

#[test]
fn seats_rounds_edits_and_hosts_are_limited() {
    let limits = Limits {
        seats: 2,
        seats_with_kicked: 3,
        rounds: 1,
        edits: 2,
        host_connections: 2,
        ..Limits::STANDARD
    };
    let mut class = Class::new(0, limits);
    assert_eq!([1, 2, 3].map(|n| class.join(n).err()), [None, None, Some(RoomError::Full)]);
    class.host(HostRequest::Kick("p1".into())).unwrap();
    class.join(3).unwrap();
    class.host(HostRequest::Kick("p2".into())).unwrap();
    assert_eq!(class.join(4), Err(RoomError::Full));

    class.host(begin(start(1, false, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.host(begin(start(1, false, None))), Err(RoomError::TooManyRounds));
    class.host(HostRequest::Lock(true)).unwrap();
    assert_eq!(class.host(HostRequest::Lock(false)), Err(RoomError::TooManyEdits));

    for n in [8, 9] {
        class.ask(ConnectionId(n), Request::Resume(KeyHash::of("key"))).unwrap();
    }
    assert_eq!(class.events, [(HOST, Event::Dismissed(Dismissal::Replaced))]);
    assert_eq!(class.presence.hosts(), [ConnectionId(8), ConnectionId(9)]);
}

#[test]
fn looping_bots_cannot_use_up_anyone_elses_share_and_a_new_round_brings_more() {
    let limits = Limits { moves: 300, reserved_moves: 50, bytes: 60_000, ..Limits::STANDARD };
    let mut class = Class::new(0, limits);
    let run_dry = |class: &mut Class, n| {
        (0..1000).position(|_| {
            let _ = class.ask(ConnectionId(n), Request::Again(Some(true)));
            class.ask(ConnectionId(n), guess("789")) == Err(RoomError::TooManyMoves)
        })
    };
    class.host(begin(start(1000, true, None))).unwrap();
    let moves = [1, 2, 3].map(|n| {
        class.join(n).unwrap();
        run_dry(&mut class, n).unwrap()
    });
    assert!(matches!(moves, [300, 51..300, 50]), "{moves:?}");
    class.host(HostRequest::End).unwrap();
    class.host(begin(start(1000, true, None))).unwrap();
    assert_eq!(run_dry(&mut class, 1), Some(50));
}

#[test]
fn a_room_at_its_share_of_the_file_takes_nothing_more_but_can_be_ended_and_read() {
    let mut class = Class::new(0, Limits { bytes: 2000, ..Limits::STANDARD });
    class.host(begin(start(1, false, None))).unwrap();
    assert_eq!((1..100).find_map(|n| class.join(n).err()), Some(RoomError::TooMuchData));
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(RoomError::TooMuchData));
    assert_eq!(class.host(HostRequest::Lock(true)), Err(RoomError::TooMuchData));
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.host(begin(start(1, false, None))), Err(RoomError::TooMuchData));
    class.ask(HOST, Request::Board(None)).unwrap();
}

#[test]
fn a_seat_that_makes_no_move_adds_no_fact_to_a_round() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..50).for_each(|n| drop(class.join(n)));
    let before = class.record.len();
    class.host(begin(start(1, true, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    assert!(matches!(class.record[before..], [Fact::Started(_), Fact::Ended]));
}

#[test]
fn pruned_seats_count_toward_no_limit() {
    let mut class = Class::new(0, Limits { seats: 2, seats_with_kicked: 3, ..Limits::STANDARD });
    for _ in 0..3 {
        class.join(1).unwrap();
        class.host(HostRequest::Kick("p1".into())).unwrap();
        class.join(2).unwrap();
        class.presence.leave(ConnectionId(2));
        assert_eq!(class.host(HostRequest::Prune), Ok(Response::Pruned(1)));
    }
}

#[test]
fn skill_ranks_by_wins_and_then_by_mean_cost() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host(begin(Start { skill: true, ..start(3, true, None) })).unwrap();
    // For each player: whether each game is won, and its cost in tenths.
    let results: [&[(bool, u32)]; 6] = [
        &[],
        &[(false, 0)],
        &[(true, 0), (false, 0), (false, 1)],
        &[(true, 9), (true, 1)],
        &[(true, 0), (true, 0)],
        &[(true, 5), (true, 5)],
    ];
    for (n, games) in (1..).zip(results) {
        class.join(n).unwrap();
        for &(wins, tenths) in games {
            // The first secret is dealt with the first move.
            class.ask(ConnectionId(n), guess("789")).unwrap();
            let seat = class.room.seats.next_id() - 1;
            let secret = class.room.rounds[0].progress[&seat].game.secret();
            let wins_before = class.room.rounds[0].tally(seat).wins;
            let last_move = if wins { guess(secret.as_str()) } else { Request::GiveUp };
            assert!(matches!(class.ask(ConnectionId(n), last_move), Ok(Response::GameOver { .. })));
            assert_eq!(
                class.room.rounds[0].tally(seat).wins,
                wins_before,
                "a win without its cost"
            );
            class.costs.push((seat, Cost::per_secret(tenths, 10)));
            let _ = class.ask(ConnectionId(n), Request::Again(Some(true)));
        }
    }
    let show = |row: Standing| {
        format!("{} {} {:?}", row.rank, row.name, row.mean_cost.map(|c| c.to_string()))
    };
    let board: Vec<_> = class.room.standings(Some(1)).unwrap().into_iter().map(show).collect();
    let expected = [
        r#"1 p5 Some("0.0000")"#,
        r#"2 p4 Some("0.5000")"#,
        r#"2 p6 Some("0.5000")"#,
        r#"4 p3 Some("0.1000")"#,
        "5 p2 None",
        "5 p1 None",
    ];
    assert_eq!(board, expected);
}

#[test]
fn an_unfinished_game_has_a_cost_except_in_a_round_from_format_1() {
    for (ranking, games_to_cost) in [(Ranking::Skill, 1), (Ranking::SkillOfFinishedGames, 0)] {
        let mut class = Class::new(0, Limits::STANDARD);
        let plan = Plan {
            options: Mode::RWX.into(),
            games: 1,
            ranking,
            deadline: None,
            shared: Vec::new(),
        };
        class.room.apply(&Fact::Started(Box::new(plan))).unwrap();
        class.join(1).unwrap();
        class.ask(ConnectionId(1), guess("789")).unwrap();
        class.host(HostRequest::End).unwrap();
        assert_eq!(class.room.uncosted().len(), games_to_cost);
    }
}

#[test]
fn a_shared_round_uses_every_secret_before_it_repeats_one() {
    for seed in 0..20 {
        let mut class = Class::new(seed, Limits::STANDARD);
        class.host(begin(start(6, false, None))).unwrap();
        let mut secrets = class.room.running_round().unwrap().plan.shared.clone();
        secrets.chunks_mut(3).for_each(<[_]>::sort);
        let dealt: Vec<_> = secrets.iter().map(Secret::as_str).collect();
        assert_eq!(dealt, ["012", "123", "456"].repeat(2));
    }
}

#[test]
fn a_name_cannot_pass_for_another() {
    let pairs = [
        ("Ann", "Аnn", true),
        ("Аnn", "ann", true),
        ("Hope", "Нope", true),
        ("Ian", "іan", true),
        ("علیرضا", "علی\u{200c}رضا", true),
        ("Amie", "Arnie", false),
        ("Zoe", "Zoë", false),
    ];
    for (first, second, is_taken) in pairs {
        let mut class = Class::new(0, Limits::STANDARD);
        let mut join =
            |n, name| class.ask(ConnectionId(n), Request::Join(Name::parse(name).unwrap()));
        join(1, first).unwrap();
        assert_eq!(join(2, second).err(), is_taken.then_some(RoomError::NameTaken), "{second}");
    }
}

#[test]
fn look_alikes_that_are_stored_already_keep_their_seats() {
    let mut class = Class::new(0, Limits::STANDARD);
    for name in ["Ann", "Аnn", "HОST"] {
        let (name, token) = (Name::stored(name), KeyHash::of(name));
        class.room.apply(&Fact::Seated { name, token, student: None }).unwrap();
    }
    class.host(HostRequest::Kick("Аnn".into())).unwrap();
    let names: Vec<_> = class.room.seats.live().map(|(_, seat)| seat.name.as_str()).collect();
    assert_eq!(names, ["Ann", "HОST"]);
}
