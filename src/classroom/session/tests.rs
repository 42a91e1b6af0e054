//! Sessions without sockets, on a clock that the test moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::*;
use crate::classroom::clock::Clock;
use crate::classroom::seam::Classroom;
use crate::game::coach::Coach;
use crate::game::config::{Config, Web};
use crate::game::protocol::{Input, interpret};
use crate::game::server::Slots;
use crate::game::session::{Session, SessionContext, Step, Work};
use crate::game::style::Dialogue;
use crate::rules::Secret;

const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

struct School {
    context: Arc<SessionContext>,
    now: Arc<AtomicI64>,
    _folder: TempDir,
}

impl School {
    async fn new(max_rooms: usize) -> Self {
        Self::with_clock(max_rooms, |now| now.load(Ordering::SeqCst)).await
    }

    async fn with_clock(max_rooms: usize, read_time: fn(&AtomicI64) -> i64) -> Self {
        let folder = TempDir::new().unwrap();
        let now = Arc::new(AtomicI64::new(0));
        let time = Arc::clone(&now);
        let config = Config {
            web: Web::Off,
            secret: Secret::rwx("123").ok(),
            idle_timeout: IDLE_TIMEOUT,
            data: Some(folder.path().join("rwx.db")),
            max_rooms,
            ..Config::default()
        };
        let coach = Coach::start(config.words.clone()).unwrap();
        let clock = Clock::new(move || read_time(&time));
        let (classroom, _) = Classroom::open_with_clock(&config, &[], &coach, clock).await.unwrap();
        let context = SessionContext::new(config, coach, classroom);
        Self { context: Arc::new(context), now, _folder: folder }
    }

    fn connect(&self) -> Dialogue {
        let slot = Slots::new(1, 1).take([127, 0, 0, 1].into()).unwrap();
        let visitor = Visitor::new(&slot, true, CancellationToken::new());
        Dialogue::new(Session::begin(Arc::clone(&self.context), visitor).0)
    }
}

fn step(session: &mut Dialogue, line: &str) -> Step {
    let Some(Input::Request(request)) = interpret(line.as_bytes()) else { panic!("{line}") };
    session.handle(request)
}

/// The reply and any events before it, as they would be sent.
async fn say(session: &mut Dialogue, line: &str) -> Vec<String> {
    let replies = match step(session, line) {
        Step::Reply(reply) => vec![reply],
        Step::Wait(work) => session.wait_for(work).await,
    };
    replies.iter().map(ToString::to_string).collect()
}

/// Asserts how the reply begins, and returns its words.
async fn ask(session: &mut Dialogue, line: &str, start: &str) -> Vec<String> {
    let reply = say(session, line).await.pop().unwrap();
    assert!(reply.starts_with(start), "{line} got {reply}");
    reply.split_whitespace().map(String::from).collect()
}

#[tokio::test]
async fn only_the_coach_and_rooms_make_a_session_wait() {
    let school = School::new(1).await;
    let session = &mut school.connect();
    for line in ["456", "12", "HISTORY", "123", "AGAIN Y", "GIVEUP", "PLAY RWX", "HELP", "BOARD"] {
        assert!(matches!(step(session, line), Step::Reply(_)), "{line}");
    }
    assert!(matches!(step(session, "SUGGEST"), Step::Wait(Work::Suggestion(_))));
    assert!(matches!(step(session, "PLAY REVERSE"), Step::Wait(Work::ReverseGuess(_))));
    assert!(matches!(step(session, "HOST"), Step::Wait(Work::Room(_))));
}

#[tokio::test]
async fn a_refused_entry_leaves_the_game_as_it_was() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let session = &mut school.connect();
    let code = ask(host, "HOST", "ROOM").await.remove(1);
    ask(host, "LOCK", "OK").await;
    ask(session, "456", "HINT W").await;
    ask(session, &format!("JOIN {code} Ann"), "ERR LOCKED").await;
    ask(session, "123", "WIN 2").await;
}

#[tokio::test]
async fn the_idle_timeout_follows_the_role() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let ann = &mut school.connect();
    let is_long = |session: &Dialogue| session.idle_timeout() > IDLE_TIMEOUT;
    let code = ask(host, "HOST", "ROOM").await.remove(1);
    assert!(is_long(host) && !is_long(ann));
    ask(ann, &format!("JOIN {code} Ann"), "JOINED").await;
    assert!(is_long(ann));
    ask(host, "START RWX SECRET 123", "OK").await;
    ann.next_event().await;
    assert!(is_long(host) && !is_long(ann));
    ask(ann, "123", "WIN").await;
    assert!(is_long(ann));
    ask(host, "LEAVE", "GAME").await;
    assert!(!is_long(host));
}

#[tokio::test]
async fn a_late_guess_hears_that_the_round_is_over_before_its_refusal() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let ann = &mut school.connect();
    let code = ask(host, "HOST", "ROOM").await.remove(1);
    ask(host, "START RWX SECRET 123 TIME 7d", "OK").await;
    ask(ann, &format!("JOIN {code} Ann"), "JOINED").await;
    school.now.store(7 * 86_400_000, Ordering::SeqCst);
    let heard = say(ann, "123").await;
    assert!(heard[0].starts_with("EVENT END 1 123") && heard[1].starts_with("ERR NO_ROUND"));
}

#[tokio::test]
async fn rooms_that_nobody_uses_fill_no_limit_and_load_again() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let mut keys = Vec::new();
    for _ in 0..3 {
        keys.push(ask(host, "HOST", "ROOM").await.remove(2));
        ask(host, "START RWX", "OK").await;
        ask(&mut school.connect(), "HOST", "ERR LIMIT").await;
        ask(host, "LEAVE", "GAME").await;
    }
    for key in keys {
        ask(host, &format!("RESUME {key}"), "RESUMED").await;
        ask(host, "START RWX", "ERR IN_ROUND").await;
        ask(host, "LEAVE", "GAME").await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_keeps_making_seats_is_slowed_and_its_neighbours_are_not() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let looper = &mut school.connect();
    let code = ask(host, "HOST", "ROOM").await.remove(1);
    let waits = async |session: &mut Dialogue, name: String| {
        let start = tokio::time::Instant::now();
        ask(session, &format!("JOIN {code} {name}"), "JOINED").await;
        ask(session, "LEAVE", "GAME").await;
        start.elapsed().as_millis()
    };
    let mut millis = Vec::new();
    for n in 0..50 {
        millis.push(waits(looper, format!("p{n}")).await);
    }
    assert_eq!((&millis[..7], millis[49]), (&[0, 0, 0, 0, 0, 250, 500][..], 10_000));
    assert_eq!(waits(&mut school.connect(), "Ann".into()).await, 0);
}

#[tokio::test]
async fn after_a_panic_in_a_room_its_members_come_back_to_all_that_was_acknowledged() {
    // A room's task reads the clock for each batch, so this makes it panic once.
    let read_time = |now: &AtomicI64| now.swap(0, Ordering::SeqCst).checked_neg().expect("a bug");
    let school = School::with_clock(10, read_time).await;
    let [mut host, mut ann, mut back] = [(); 3].map(|()| school.connect());
    let code = ask(&mut host, "HOST", "ROOM").await.remove(1);
    ask(&mut host, "START RWX SECRET 123", "OK").await;
    let token = ask(&mut ann, &format!("JOIN {code} Ann"), "JOINED").await.remove(3);
    ask(&mut ann, "132", "HINT RXX").await;

    school.now.store(i64::MIN, Ordering::SeqCst);
    ask(&mut ann, "456", "BYE SHUTDOWN - Goodbye: your room had an error").await;
    ask(&mut host, "WHO", "BYE SHUTDOWN").await;
    ask(&mut back, &format!("RESUME {token}"), "RESUMED").await;
    ask(&mut back, "123", "WIN 2").await;
}

#[tokio::test(start_paused = true)]
async fn wrong_tickets_are_slowed_and_ten_of_them_end_the_right_one() {
    let school = School::new(1).await;
    let host = &mut school.connect();
    let code = ask(host, "HOST", "ROOM").await.remove(1);
    let rejoin = |ticket: u32, name| format!("REJOIN {ticket:08} {code} {name}");
    for name in ["Ann", "Bo"] {
        ask(&mut school.connect(), &rejoin(1234, name), "JOINED").await;
    }
    ask(host, "LOCK", "OK").await;

    let guesser = &mut school.connect();
    for ticket in 0..10 {
        let start = tokio::time::Instant::now();
        ask(guesser, &rejoin(ticket, "Ann"), if ticket < 9 { "ERR LOCKED" } else { "BYE DENIED" })
            .await;
        assert!(start.elapsed() >= Duration::from_millis(250));
    }
    ask(&mut school.connect(), &rejoin(1234, "Ann"), "ERR LOCKED").await;
    ask(&mut school.connect(), &rejoin(1234, "Bo"), "JOINED").await;
}

#[tokio::test]
async fn every_row_of_a_hosts_help_fits_a_terminal() {
    let school = School::new(1).await;
    let mut host = school.connect();
    ask(&mut host, "HOST", "ROOM").await;
    let help = say(&mut host, "HELP").await.join("\n");
    assert!(help.contains("To come in") && help.lines().all(|row| row.len() < 80), "{help}");
}
