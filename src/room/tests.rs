//! The pure room, under virtual time.

use std::collections::HashMap;
use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::*;
use crate::coach::Cost;
use crate::rules::{GameOptions, Kind, Points, Secret, Word};

const HOST: ConnectionId = ConnectionId(0);
/// So few that random guesses often win.
const SECRETS: [&str; 3] = ["123", "456", "012"];

impl Chance for ChaCha8Rng {
    fn secret(&mut self, _: GameOptions) -> Option<Secret> {
        Secret::rwx(SECRETS.choose(self)?).ok()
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
}

impl Class {
    fn new(seed: u64, limits: Limits) -> Self {
        let mut room = Room::new(Code::parse("HK7MP2").unwrap());
        let record = vec![Fact::HostKey(KeyHash::of("key"))];
        room.apply(&record[0]).unwrap();
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let mut class = Self { room, presence: Presence::default(), rng, limits, now: 0, record };
        class.ask(HOST, Request::Resume(KeyHash::of("key"))).unwrap();
        class
    }

    fn batch(&mut self, requests: Vec<(ConnectionId, Request)>) -> Vec<(ConnectionId, Message)> {
        let mut batch =
            Batch::begin(&mut self.room, &mut self.presence, &mut self.rng, &self.limits, self.now);
        requests.into_iter().for_each(|(from, request)| batch.handle(from, request));
        let (facts, messages) = batch.finish();
        self.record.extend(facts);
        messages
    }

    fn ask(&mut self, from: ConnectionId, request: Request) -> Result<Answer, Denial> {
        let answers = self.batch(vec![(from, request)]).into_iter();
        answers
            .filter_map(|(_, m)| if let Message::Answer(a) = m { Some(a) } else { None })
            .next()
            .unwrap()
    }

    fn host(&mut self, request: HostRequest) -> Result<Answer, Denial> {
        self.ask(HOST, Request::Host(request))
    }

    fn join(&mut self, n: u64) -> Result<Answer, Denial> {
        self.ask(ConnectionId(n), Request::Join(name(n)))
    }
}

fn name(n: u64) -> Name {
    Name::parse(&format!("p{n}")).unwrap()
}

fn guess(digits: &str) -> Request {
    Request::Player(PlayerRequest::Move(Move::Guess(Word::from(digits).unwrap()), None))
}

fn start(games: usize, own: bool, seconds: Option<u64>) -> Start {
    let (game_options, time) = (GameOptions::plain(Kind::Rwx), seconds.map(Duration::from_secs));
    Start { game_options, secret: None, own, skill: false, games, time }
}

fn begin(start: Start) -> HostRequest {
    HostRequest::Start(Box::new(start))
}

fn random_request(rng: &mut impl Rng, tokens: &[KeyHash]) -> (ConnectionId, Request) {
    let (n, other) = (rng.random_range(1..9), rng.random_range(1..9));
    let host = |request| (if other == 1 { ConnectionId(n) } else { HOST }, Request::Host(request));
    let player = |request| (ConnectionId(n), request);
    match rng.random_range(0..60) {
        0..5 => player(Request::Join(name(other))),
        5..9 => player(Request::Resume(tokens.choose(rng).copied().unwrap_or_default())),
        9 => player(Request::Leave),
        10..12 => player(Request::Player(PlayerRequest::Move(Move::GiveUp, None))),
        12..22 => player(Request::Player(PlayerRequest::Again(Some(true)))),
        22..25 => {
            host(begin(start(other as usize, rng.random(), rng.random::<bool>().then_some(20))))
        }
        25 => host(HostRequest::End),
        26 => host(HostRequest::Extend(Duration::from_secs(5))),
        27 => host(HostRequest::Kick(name(n).to_string())),
        28 => host(HostRequest::Rename(name(n).to_string(), name(other))),
        29 => host(HostRequest::Token(Some(name(n).to_string()))),
        30 => host(HostRequest::Lock(n == 1)),
        31 => host(HostRequest::Seat(Box::new(Student::new(&n.to_string(), "P Q").unwrap()))),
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
            let is_guess =
                matches!(request, Request::Player(PlayerRequest::Move(Move::Guess(_), _)));
            let is_late = class.room.deadline().is_some_and(|deadline| class.now >= deadline);
            class.batch(Vec::new());
            let before = class.room.clone();
            match class.ask(from, request) {
                Err(_) => assert_eq!(class.room, before, "seed {seed}: a refusal changes nothing"),
                Ok(_) if is_guess && is_late => panic!("seed {seed}: a late guess counted"),
                Ok(Answer::Report(Report::Entered(entry))) => {
                    tokens.extend(entry.token.map(|token| token.hash()));
                    let seat = class.room.by_name[&fold(entry.name.unwrap().as_str())];
                    seat_of.retain(|_, held| *held != seat);
                    seat_of.insert(from, seat);
                }
                Ok(Answer::Report(Report::Token { key, .. })) => tokens.push(key.hash()),
                Ok(Answer::Hint(_)) => told.entry(seat_of[&from]).or_default().2 += 1,
                Ok(Answer::Finished { game, secret_is_withheld, .. }) => {
                    assert_eq!(secret_is_withheld, !class.room.plan().unwrap().shared.is_empty());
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
    assert_eq!(class.host(HostRequest::Extend(Limits::TIME)), Err(Denial::Limit(Limit::Time)));
    class.now = 89_999;
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Ok(Answer::Hint("W".chars().collect())));
    class.now = 90_000;
    let mut heard = class.batch(vec![(ConnectionId(1), guess("789"))]);
    heard.retain(|(to, _)| *to == ConnectionId(1));
    assert!(matches!(heard[0].1, Message::Event(Event::End { round: 1, .. })));
    assert_eq!(heard[1].1, Message::Answer(Err(Denial::NoRound)));
}

#[test]
fn a_request_behind_its_senders_dismissal_counts_for_nothing() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(start(1, false, None))).unwrap();
    let new_token = Request::Host(HostRequest::Token(Some("P1".into())));
    class.batch(vec![(HOST, new_token), (ConnectionId(1), guess("789"))]);
    assert_eq!(class.room.standings(None).unwrap()[0].tally.guesses, 0);
}

#[test]
fn seats_rounds_edits_and_hosts_are_limited() {
    let limits = Limits {
        seats: 2,
        seats_ever: 3,
        rounds: 1,
        edits: 2,
        host_connections: 2,
        ..Limits::STANDARD
    };
    let mut class = Class::new(0, limits);
    assert_eq!([1, 2, 3].map(|n| class.join(n).err()), [None, None, Some(Denial::Full)]);
    class.host(HostRequest::Kick("p1".into())).unwrap();
    class.join(3).unwrap();
    class.host(HostRequest::Kick("p2".into())).unwrap();
    assert_eq!(class.join(4), Err(Denial::Full));

    class.host(begin(start(1, false, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.host(begin(start(1, false, None))), Err(Denial::Limit(Limit::Rounds)));
    class.host(HostRequest::Lock(true)).unwrap();
    assert_eq!(class.host(HostRequest::Lock(false)), Err(Denial::Limit(Limit::Edits)));

    let heard =
        class.batch([8, 9].map(|n| (ConnectionId(n), Request::Resume(KeyHash::of("key")))).into());
    assert_eq!(heard.last(), Some(&(HOST, Message::Replaced)));
    assert_eq!(class.presence.hosts(), [ConnectionId(8), ConnectionId(9)]);
}

#[test]
fn looping_bots_cannot_use_up_anyone_elses_share() {
    let mut class =
        Class::new(0, Limits { moves_per_seat: 2300, pooled_moves: 500, ..Limits::STANDARD });
    class.host(begin(start(1000, true, None))).unwrap();
    let moves = [1, 2, 3].map(|n| {
        class.join(n).unwrap();
        (0..3000).position(|_| {
            let _ = class.ask(ConnectionId(n), Request::Player(PlayerRequest::Again(Some(true))));
            class.ask(ConnectionId(n), guess("789")) == Err(Denial::Limit(Limit::Moves))
        })
    });
    assert_eq!(moves, [Some(2300), Some(2200), Some(2000)]);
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
            let secret = class.room.seats.last().unwrap().play.as_ref().unwrap().game.secret();
            let the_move =
                if wins { Move::Guess(Word::from(secret.as_str()).unwrap()) } else { Move::GiveUp };
            let mut send = |costed| {
                class.ask(ConnectionId(n), Request::Player(PlayerRequest::Move(the_move, costed)))
            };
            assert!(matches!(send(None), Ok(Answer::NeedsCost { round: 1, .. })));
            assert!(matches!(
                send(Some((1, Cost::per_secret(tenths, 10)))),
                Ok(Answer::Finished { .. })
            ));
            let _ = class.ask(ConnectionId(n), Request::Player(PlayerRequest::Again(Some(true))));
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
fn a_move_that_waited_for_its_cost_never_lands_in_the_next_round() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(Start { skill: true, ..start(1, true, None) })).unwrap();
    class.host(HostRequest::End).unwrap();
    class.host(begin(start(1, false, None))).unwrap();
    let late = Request::Player(PlayerRequest::Move(Move::GiveUp, Some((1, Cost(0)))));
    assert_eq!(class.ask(ConnectionId(1), late), Err(Denial::NoRound));
}

#[test]
fn a_shared_round_uses_every_secret_before_it_repeats_one() {
    for seed in 0..20 {
        let mut class = Class::new(seed, Limits::STANDARD);
        class.host(begin(start(6, false, None))).unwrap();
        let mut secrets = class.room.plan().unwrap().shared.clone();
        secrets.chunks_mut(3).for_each(<[_]>::sort);
        let dealt: Vec<_> = secrets.iter().map(Secret::as_str).collect();
        assert_eq!(dealt, ["012", "123", "456"].repeat(2));
    }
}
