//! A room's task under virtual time, with its facts in memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::durable::FactLog;
use super::room_task::{self, RoomContext};
use super::*;
use crate::classroom::clock::Clock;
use crate::classroom::room::refusals::NO_ROUND;
use crate::classroom::room::{tests::request, *};
use crate::classroom::store::{Append, StorageFault, Wiped};
use crate::game::coach::Coach;
use crate::game::protocol::Refusal;
use crate::rules::WordList;

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Disk {
    pub facts: Vec<Fact>,
    pub is_full: bool,
    is_unreadable: bool,
    loads: usize,
}

impl Disk {
    pub fn with(facts: Vec<Fact>) -> Self {
        Self { facts, ..Self::default() }
    }
}

impl FactLog for Mutex<Disk> {
    async fn load(&self, code: Code) -> Result<Room, StorageFault> {
        let mut disk = self.lock().unwrap();
        let mut room = Room::new(code);
        disk.loads += 1;
        disk.facts.iter().for_each(|fact| room.apply(fact).unwrap());
        if disk.is_unreadable { Err(StorageFault::Other) } else { Ok(room) }
    }

    async fn append(&self, append: Append) -> Result<(), StorageFault> {
        let mut disk = self.lock().unwrap();
        assert_eq!(append.first_seq, disk.facts.len() as u64, "the record would have a gap");
        if disk.is_full {
            return Err(StorageFault::Full);
        }
        disk.facts.extend(append.facts);
        Ok(())
    }

    async fn delete(&self, _: Code) -> Result<Wiped, StorageFault> {
        let mut disk = self.lock().unwrap();
        if disk.is_full {
            return Err(StorageFault::Full);
        }
        disk.facts.clear();
        Ok(Wiped::Wholly)
    }
}

/// One room, whose host key is `key`.
struct School {
    disk: Arc<Mutex<Disk>>,
    context: RoomContext,
    room: Arc<RoomHandle>,
}

impl School {
    fn new() -> Self {
        let disk = Disk::with(vec![Fact::HostKey(KeyHash::of("key"))]);
        let context = RoomContext {
            clock: Clock::virtual_time(),
            coach: Coach::start(WordList::built_in()).unwrap(),
            config: Arc::default(),
            limits: Limits::STANDARD,
        };
        Self::start(Arc::new(Mutex::new(disk)), context)
    }

    fn start(disk: Arc<Mutex<Disk>>, context: RoomContext) -> Self {
        let code = Code::parse("HK7MP2").unwrap();
        let (room, _) = room_task::spawn(code, Arc::clone(&disk), context.clone(), None);
        Self { disk, context, room: Arc::new(room) }
    }

    fn restart(self) -> Self {
        Self::start(self.disk, self.context)
    }

    fn disk(&self) -> std::sync::MutexGuard<'_, Disk> {
        self.disk.lock().unwrap()
    }

    fn connect(&self) -> Membership {
        Membership::new(Arc::clone(&self.room), CancellationToken::new())
    }

    async fn resume(&self, key: KeyHash) -> Membership {
        let mut member = self.connect();
        member.send(Request::Resume(key));
        response(&mut member).await.unwrap();
        member
    }

    async fn host(&self) -> Membership {
        self.resume(KeyHash::of("key")).await
    }

    async fn join(&self, name: &str) -> (Membership, KeyHash) {
        let mut member = self.connect();
        match ask(&mut member, &format!("JOIN HK7MP2 {name}")).await {
            Ok(Response::Entered(entered)) => (member, entered.token.unwrap().hash()),
            other => panic!("{other:?}"),
        }
    }
}

async fn response(member: &mut Membership) -> Result<Response, Refusal> {
    loop {
        if let Message::Response(response) = member.receive().await.unwrap() {
            return response;
        }
    }
}

async fn ask(member: &mut Membership, line: &str) -> Result<Response, Refusal> {
    member.send(request(line));
    response(member).await
}

async fn round_end(member: &mut Membership) {
    while !matches!(member.receive().await.unwrap(), Message::Event(Event::End(_))) {}
}

const RACE: &str = "START RWX SECRET 123 TIME 1m";
const SKILL_ROUND: &str = "START RWX SKILL GRADED";

#[tokio::test(start_paused = true)]
async fn a_round_ends_at_its_deadline_without_anyone_asking() {
    let school = School::new();
    let began = Instant::now();
    let mut host = school.host().await;
    ask(&mut host, RACE).await.unwrap();
    round_end(&mut host).await;
    assert_eq!(began.elapsed(), MINUTE);
    assert!(matches!(school.disk().facts.last(), Some(Fact::Ended { round: 1, .. })));
}

#[tokio::test(start_paused = true)]
async fn a_deadline_that_passes_while_the_server_is_down_holds() {
    for (downtime, counts) in [(MINUTE - Duration::from_millis(1), true), (MINUTE, false)] {
        let school = School::new();
        let (_, token) = school.join("Ann").await;
        ask(&mut school.host().await, RACE).await.unwrap();
        let school = school.restart();
        sleep(downtime).await;
        let response = ask(&mut school.resume(token).await, "123").await;
        assert_eq!(response.err(), (!counts).then_some(NO_ROUND));
    }
}

#[tokio::test(start_paused = true)]
async fn a_failed_commit_counts_for_nothing_and_spares_those_who_only_read() {
    let school = School::new();
    let mut host = school.host().await;
    let (mut ann, _) = school.join("Ann").await;
    ask(&mut host, RACE).await.unwrap();
    school.disk().is_full = true;

    // These two share a batch, so at first the board is worked out with Ann's win on it.
    ann.send(request("123"));
    host.send(request("BOARD"));
    assert_eq!(response(&mut ann).await, Err(StorageFault::Full.into()));
    let Ok(Response::Board(rows)) = response(&mut host).await else { panic!() };
    assert_eq!(rows[0].tally.guesses, 0);
    assert_eq!(ask(&mut host, "KICK Ann").await, Err(StorageFault::Full.into()));

    school.disk().is_full = false;
    let Ok(Response::GameOver { game, .. }) = ask(&mut ann, "123").await else { panic!() };
    assert_eq!((game.guess_count(), school.disk().loads), (1, 1));
}

#[tokio::test(start_paused = true)]
async fn a_round_ends_on_time_on_a_full_disk_and_that_is_stored_later() {
    let school = School::new();
    let mut host = school.host().await;
    ask(&mut host, RACE).await.unwrap();
    school.disk().is_full = true;
    round_end(&mut host).await;
    assert_eq!(ask(&mut host, RACE).await, Err(StorageFault::Full.into()));
    school.disk().is_full = false;
    let started = ask(&mut host, RACE).await.unwrap();
    assert!(started.to_string().starts_with("OK START 2 "), "{started}");
    let is_in_order = |pair: &[Fact]| matches!(pair, [Fact::Ended { .. }, Fact::Started { .. }]);
    assert!(school.disk().facts.windows(2).any(is_in_order));
}

#[tokio::test(start_paused = true)]
async fn a_room_that_cannot_be_loaded_is_tried_again() {
    let school = School::new();
    school.disk().is_unreadable = true;
    let refused = ask(&mut school.connect(), "RESUME key").await;
    assert_eq!(refused, Err(StorageFault::Other.into()));
    school.disk().is_unreadable = false;
    school.host().await;
}

#[tokio::test(start_paused = true)]
async fn many_watchers_share_one_snapshot_for_each_change() {
    let school = School::new();
    for (count, name) in [(1, "Ann"), (2, "Bob")] {
        school.join(name).await;
        let watchers = (0..50).map(|_| school.room.snapshot(0));
        let seen = futures_util::future::try_join_all(watchers).await.unwrap();
        let later = school.room.snapshot(0).await.unwrap();
        assert!(seen.iter().all(|snapshot| Arc::ptr_eq(snapshot, &later)));
        assert_eq!(later.board.players.len(), count);
    }
}

/// Repeating a guess tells nothing, so with the first one's 0.6111 this game costs 1.6111.
async fn waste_two_guesses(player: &mut Membership) {
    for _ in 0..2 {
        assert!(matches!(ask(player, "000").await, Ok(Response::Hint(_))));
    }
}

fn costs(school: &School) -> Vec<String> {
    let cost = |fact: &Fact| {
        if let Fact::Costed { cost, .. } = fact { Some(cost.to_string()) } else { None }
    };
    school.disk().facts.iter().filter_map(cost).collect()
}

#[tokio::test]
async fn a_last_move_counts_while_the_coach_is_busy_and_results_wait_for_its_cost() {
    let school = School::new();
    let mut host = school.host().await;
    let (mut ann, _) = school.join("Ann").await;
    let stall = school.context.coach.stall().await;
    ask(&mut host, SKILL_ROUND).await.unwrap();
    waste_two_guesses(&mut ann).await;
    assert!(matches!(ask(&mut ann, "GIVEUP").await, Ok(Response::GameOver { .. })));

    host.send(request("BOARD 1"));
    // The room has seen that request by the time that it answers this later one.
    ask(&mut ann, "HISTORY").await.unwrap();
    assert!(response(&mut host).now_or_never().is_none());
    drop(stall);
    assert!(matches!(response(&mut host).await, Ok(Response::Board(_))));
    assert_eq!(costs(&school), ["1.6111"]);
}

#[tokio::test]
async fn a_cost_follows_after_a_crash_and_never_waits_for_advice() {
    let school = School::new();
    let (mut ann, _) = school.join("Ann").await;
    let _stall = school.context.coach.stall().await;
    ask(&mut school.host().await, SKILL_ROUND).await.unwrap();
    waste_two_guesses(&mut ann).await;
    ask(&mut ann, "GIVEUP").await.unwrap();
    assert!(costs(&school).is_empty());

    let coach = Coach::start(WordList::built_in()).unwrap();
    let _stall = coach.stall_advice().await;
    let school = School::start(school.disk, RoomContext { coach, ..school.context });
    ask(&mut school.host().await, "BOARD 1").await.unwrap();
    assert_eq!(costs(&school), ["1.6111"]);
}

#[tokio::test]
async fn a_stalled_game_is_costed_before_the_end_is_announced() {
    let school = School::new();
    let mut host = school.host().await;
    let (mut ann, _) = school.join("Ann").await;
    ask(&mut host, SKILL_ROUND).await.unwrap();
    waste_two_guesses(&mut ann).await;
    ask(&mut host, "END").await.unwrap();
    host.send(request(RACE));
    assert!(matches!(ann.receive().await, Some(Message::Event(Event::End(_)))));
    assert_eq!(costs(&school), ["1.6111"]);
    assert!(matches!(ann.receive().await, Some(Message::Event(Event::Round(_)))));
}

/// How many times `EVENT CHANGED` comes before the room falls quiet.
async fn changes(member: &mut Membership) -> usize {
    sleep(Duration::from_secs(1)).await;
    let messages = std::iter::from_fn(|| member.receive().now_or_never().flatten());
    messages.filter(|message| *message == Message::Event(Event::Changed)).count()
}

#[tokio::test(start_paused = true)]
async fn a_watcher_hears_of_changes_a_few_times_a_second_and_always_after_the_last() {
    let school = School::new();
    let mut host = school.host().await;
    let mut other = school.host().await;
    ask(&mut other, RACE).await.unwrap();
    host.watch();
    for n in 0..100 {
        sleep(Duration::from_millis(10)).await;
        ask(&mut other, ["LOCK", "UNLOCK"][n % 2]).await.unwrap();
    }
    ask(&mut host, "STATUS").await.unwrap();
    assert_eq!([changes(&mut host).await, changes(&mut other).await], [1, 0]);

    for _ in 0..20 {
        ask(&mut other, "LOCK").await.unwrap();
        sleep(Duration::from_millis(50)).await;
    }
    assert_eq!(changes(&mut host).await, 5);
}

#[tokio::test(start_paused = true)]
async fn a_group_waits_a_moment_for_a_friend_who_has_dropped_out() {
    let school = School::new();
    let name = Name::stored("Ann");
    let token = KeyHash::of("ann");
    school.disk().facts = vec![Fact::Seated { name, token, student: None }, Fact::Founded];
    let mut ann = school.resume(token).await;
    let (bo, bos_token) = school.join("Bo").await;
    ask(&mut ann, "START RWX").await.unwrap();
    ask(&mut ann, "GIVEUP").await.unwrap();

    drop(bo);
    sleep(Duration::from_secs(2)).await;
    let bo = school.resume(bos_token).await;
    sleep(MINUTE).await;
    assert!(!school.disk().facts.iter().any(|fact| matches!(fact, Fact::Ended { .. })));

    drop(bo);
    let left = Instant::now();
    round_end(&mut ann).await;
    assert_eq!(left.elapsed(), Duration::from_secs(8));

    // After a restart, only the one who had finished comes back.
    let _bo = school.resume(bos_token).await;
    ask(&mut ann, "START RWX").await.unwrap();
    ask(&mut ann, "GIVEUP").await.unwrap();
    let school = school.restart();
    let restarted = Instant::now();
    round_end(&mut school.resume(token).await).await;
    assert_eq!(restarted.elapsed(), MINUTE);
}

#[tokio::test(start_paused = true)]
async fn a_group_hears_of_its_rounds_end_only_once_that_is_stored() {
    let school = School::new();
    let token = KeyHash::of("ann");
    school.disk().facts =
        vec![Fact::Seated { name: Name::stored("Ann"), token, student: None }, Fact::Founded];
    let mut ann = school.resume(token).await;
    let (bo, _) = school.join("Bo").await;
    ask(&mut ann, "START RWX").await.unwrap();
    ask(&mut ann, "GIVEUP").await.unwrap();

    school.disk().is_full = true;
    drop(bo);
    assert!(tokio::time::timeout(MINUTE, round_end(&mut ann)).await.is_err());
    school.disk().is_full = false;
    round_end(&mut ann).await;
    assert!(matches!(school.disk().facts.last(), Some(Fact::Ended { round: 1, .. })));
}
