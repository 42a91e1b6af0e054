//! Ending the processes that a judged program has left behind.
//!
//! A program runs in a session of its own, and is ended with its process group. A child that calls
//! `setsid` has left that group. So rwx asks the kernel to make it the parent of every such orphan,
//! and ends any child of its own that does not belong to a running program.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getsid};
use process_wrap::tokio::ChildWrapper;

/// Each round ends one generation of orphans. The limit is for a program that forks as fast as we kill.
const MAX_ROUNDS: usize = 10_000;

/// The sessions whose processes stay: those of running programs, our own, and those of any children
/// that this process had before it became rwx. Ours is session 0 if it began outside this container,
/// which nix can express and rustix cannot.
static SPARED: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    let _ = set_child_subreaper(true);
    let processes = children().into_iter().map(Some).chain([None]);
    Mutex::new(processes.filter_map(|pid| getsid(pid).ok()).collect())
});

fn spared() -> MutexGuard<'static, Vec<Pid>> {
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running program's session. Dropping this ends whatever is left of the program.
pub(in crate::test_tools) struct Session(Option<Pid>);

impl Session {
    /// `spawn` must start the program in a new session.
    pub(super) fn start(
        spawn: impl FnOnce() -> io::Result<Box<dyn ChildWrapper>>,
    ) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        let mut spared = spared();
        let child = spawn()?;
        let leader = child.id().and_then(|id| id.try_into().ok()).map(Pid::from_raw);
        spared.extend(leader);
        Ok((child, Self(leader)))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let mut spared = spared();
        spared.retain(|&session| Some(session) != self.0);
        for _ in 0..MAX_ROUNDS {
            let mut strays = children();
            strays.retain(|&pid| {
                getsid(Some(pid)).is_ok_and(|session| !spared.contains(&session))
                    && kill(pid, Signal::SIGKILL).is_ok()
            });
            if strays.is_empty() {
                return;
            }
            // Once a stray has died, its own children have become ours.
            for pid in strays {
                let _ = waitpid(pid, None);
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let lists: Vec<_> = lists.collect();
    let ids = lists.iter().flat_map(|list| list.split_whitespace());
    ids.filter_map(|id| id.parse().ok()).map(Pid::from_raw).collect()
}
