//! One run of the client: setting the scene, and judging what the link saw.

use std::net::{Ipv4Addr, SocketAddr};
use std::{error::Error, io, process::ExitStatus, time::Duration};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio::{net::TcpListener, sync::watch, task::JoinSet};

use super::game_server::GameServer;
use super::link::{self, LinkRecord};
use super::{ClientStage, Quirk};
use crate::Config;
use crate::classroom::room::Student;
use crate::game::text::counted;
use crate::rules::Secret;
use crate::test_tools::check::mistake::Mistake;
use crate::test_tools::check::obstacle::{Progress, excuse};
use crate::test_tools::program::{Program, Subject, ending};
use crate::test_tools::{Checked, Client, Failure, Verdict};

const GAMES: usize = 3;
/// How long a silent client gets to send what it has held back, once its input has ended.
const LAST_CHANCE: Duration = Duration::from_secs(1);
/// A program may take this many timeouts to start and connect, and this many for a whole stage.
const TIMEOUTS_TO_CONNECT: u32 = 2;
const TIMEOUTS_FOR_A_STAGE: u32 = 6;
/// Even guessing blindly takes far less.
const MAX_BYTES_SENT: usize = 1 << 20;
/// How long a client that has won is watched, in case that last line makes it crash.
const AFTER_THE_WIN: Duration = Duration::from_secs(2);

pub(super) struct Judge<'a> {
    subject: &'a Subject,
    timeout: Duration,
    /// Every stage deals these, in this order.
    secrets: [Secret; GAMES],
    /// Some programs always end with an error after their win, perhaps because they ask the keyboard
    /// something. `plain` shows whether this is one of them.
    always_ends_badly: bool,
}

/// Why the watching stopped.
enum WatchEnd {
    Won,
    Lost,
    Exited(io::Result<ExitStatus>),
    Silent(Duration),
    Flooded,
    OutOfTime,
}

/// An ordinary secret, the last one in order, and one that begins with 0.
fn secrets(seed: u64) -> [Secret; GAMES] {
    let all = Secret::all_rwx();
    let with_zero = all.len() / 10;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let ordinary = all[random.random_range(with_zero..all.len())];
    [ordinary, all[all.len() - 1], all[random.random_range(1..with_zero)]]
}

impl<'a> Judge<'a> {
    pub fn new(subject: &'a Subject, timeout: Duration, seed: u64) -> Self {
        Self { subject, timeout, secrets: secrets(seed), always_ends_badly: false }
    }

    pub fn is_in_room(&self) -> bool {
        self.subject.has("{token}")
    }

    fn wins_needed(&self) -> usize {
        if self.is_in_room() { GAMES } else { 1 }
    }

    /// A client that plays alone may stop after one game, so it is run once for each secret.
    pub async fn attempt(&mut self, stage: &ClientStage) -> Verdict {
        for game in (0..GAMES).step_by(self.wins_needed()) {
            match self.run(stage, game).await {
                Ok(None) => {}
                Ok(Some(failure)) if stage.test == Quirk::Plain => {
                    return excuse(Verdict::Failed(failure), Progress::Starting);
                }
                Ok(Some(failure)) => return Verdict::Failed(failure),
                Err(error) => return Verdict::Broken(error.to_string()),
            }
        }
        Verdict::Passed(stage.rule.into())
    }

    async fn run(
        &mut self,
        stage: &ClientStage,
        first_game: usize,
    ) -> Result<Option<Box<Failure>>, Box<dyn Error>> {
        let (server, address) = GameServer::start(Config {
            secret: Some(self.secrets[first_game]),
            room_secrets: self.secrets.into(),
            ..Config::default()
        })
        .await?;
        let outcome = self.play_against(address, stage, first_game).await;
        server.stop().await;
        outcome
    }

    async fn play_against(
        &mut self,
        address: SocketAddr,
        stage: &ClientStage,
        first_game: usize,
    ) -> Result<Option<Box<Failure>>, Box<dyn Error>> {
        let mut tasks = JoinSet::new();
        let token = match self.is_in_room() {
            true => tokio::task::spawn_blocking(move || start_round(address)).await??,
            false => String::new(),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let port = listener.local_addr()?.port().to_string();
        let (recorder, mut record) = watch::channel(LinkRecord::default());
        tasks.spawn(link::run(listener, address, stage.test, recorder.clone()));

        let values = [("{host}", "127.0.0.1"), ("{port}", &port), ("{token}", &token)];
        let mut program = Program::start(self.subject, &values)?;
        drop(program.child.stdin().take());
        let stdout = program.child.stdout().take();
        program.capture(stdout);

        let stop = self.watch(&mut program, &mut record).await;
        let is_mute = matches!(stop, WatchEnd::Silent(_)) && record.borrow().bytes_sent == 0;
        let Err(mut failure) = self.judge(stage, first_game, stop, &record.borrow()) else {
            return Ok(None);
        };
        if is_mute && stage.test == Quirk::Plain {
            recorder.send_modify(|record| record.is_ending = true);
            if timeout(LAST_CHANCE, record.wait_for(|record| record.bytes_sent > 0)).await.is_ok() {
                failure = failure.mistake(Mistake::NO_FLUSH);
            }
        }
        failure.output = program.end().await;
        Ok(Some(failure))
    }

    async fn watch(
        &self,
        program: &mut Program,
        record: &mut watch::Receiver<LinkRecord>,
    ) -> WatchEnd {
        let deadline = Instant::now() + self.timeout * TIMEOUTS_FOR_A_STAGE;
        loop {
            let quiet = match &*record.borrow_and_update() {
                r if r.wins >= self.wins_needed() && r.has_asked_since_win => return WatchEnd::Won,
                r if r.wins >= self.wins_needed() => AFTER_THE_WIN,
                r if r.losses > 0 => return WatchEnd::Lost,
                r if r.bytes_sent > MAX_BYTES_SENT => return WatchEnd::Flooded,
                r if r.connections == 0 => self.timeout * TIMEOUTS_TO_CONNECT,
                _ => self.timeout,
            };
            tokio::select! {
                biased;
                () = sleep_until(deadline) => return WatchEnd::OutOfTime,
                status = program.exit() => {
                    // Its last request may still be on its way through the link.
                    let _ = timeout(self.timeout, record.wait_for(|r| r.open_connections == 0)).await;
                    return WatchEnd::Exited(status);
                }
                Ok(()) = record.changed() => {}
                () = sleep(quiet) => return WatchEnd::Silent(quiet),
            }
        }
    }

    fn judge(
        &mut self,
        stage: &ClientStage,
        first_game: usize,
        stop: WatchEnd,
        record: &LinkRecord,
    ) -> Checked<()> {
        let has_won = record.wins >= self.wins_needed();
        let is_bad_end = matches!(&stop, WatchEnd::Exited(Ok(status)) if !status.success())
            && !record.has_asked_since_win;
        self.always_ends_badly |= stage.test == Quirk::Plain && is_bad_end;
        if has_won && (!is_bad_end || self.always_ends_badly) {
            return Ok(());
        }
        let is_silent = matches!(stop, WatchEnd::Silent(_));
        let what = match stop {
            WatchEnd::Won | WatchEnd::Lost => "lost a game".into(),
            WatchEnd::Exited(status) => ending(&status),
            WatchEnd::Silent(time) => format!("did nothing for {} seconds", time.as_secs()),
            WatchEnd::Flooded => format!("had sent over {} MiB", MAX_BYTES_SENT >> 20),
            WatchEnd::OutOfTime => {
                format!("had used its {} seconds", (self.timeout * TIMEOUTS_FOR_A_STAGE).as_secs())
            }
        };
        let wins = |count| counted(count, "win", "wins");
        if record.connections == 0 {
            let failure = Failure::new(
                stage.rule,
                &record.exchange,
                "a connection",
                format!("none, and the program {what}"),
            );
            return Err(failure.example("-- python3 bot.py --host {host} --port {port}"));
        }
        let got = format!("{}, and then the program {what}", wins(record.wins));
        let failure = Failure::new(stage.rule, &record.exchange, wins(self.wins_needed()), got);
        if let Some((example, mistake)) = stage.test.diagnosis() {
            return Err(failure.example(example).mistake(mistake));
        }
        if record.is_mid_line {
            return Err(failure.example(r"send GUESS 123\r\n").mistake(Mistake::NO_LINE_END));
        }
        let games_won = first_game + record.wins;
        let mistake = if record.has_sent_a_bad_line {
            Some(Mistake::STRAY_BYTES)
        } else if games_won == GAMES - 1 && !record.has_guessed_a_leading_zero {
            Some(Mistake::LEADING_ZERO)
        } else {
            (games_won == 0 && is_silent && record.was_joined).then_some(Mistake::ONE_READ_ONE_LINE)
        };
        let secret = self.secrets[games_won.min(GAMES - 1)];
        Err(failure.example(format!("the secret was {secret}")).mistake(mistake))
    }
}

/// Opens a room with one seat and a running round, and returns the seat's token.
fn start_round(server: SocketAddr) -> io::Result<String> {
    let mut host = Client::connect(&server.to_string(), Duration::from_secs(60))?;
    host.host_round(GAMES)?;
    let (_, token) = host.seat(&Student { id: "1".into(), full_name: "Bot".into() })?;
    Ok(token.unwrap_or_default())
}
