//! Confining a program with Landlock, which Linux 5.13 and later offer to any user.

use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use super::Confinement;

/// An older kernel enforces as much of this version as it knows.
const VERSION: ABI = ABI::V6;
/// Ordinary programs write to these.
const DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];
/// A classmate's program is talking through one of these at the same time.
const TERMINALS: &str = "/dev/pts";

pub(in crate::test_tools) fn is_supported() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::WriteFile).and_then(Ruleset::create).is_ok()
}

/// Landlock confines the calling thread and all that it starts, for good. So `spawn` gets a thread of its own.
pub(super) fn on_confined_thread<T: Send>(
    confinement: &Confinement,
    spawn: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let runtime = tokio::runtime::Handle::current();
    let confined = || {
        let _runtime = runtime.enter();
        confine(confinement).map_err(io::Error::other)?;
        spawn()
    };
    let outcome = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, confined).map(|thread| thread.join())
    })?;
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn confine(confinement: &Confinement) -> Result<(), RulesetError> {
    let hidden = [&confinement.hidden[..], &[TERMINALS.into()]].concat();
    let mut readable = confinement.readable.clone();
    add_all_but(&hidden, Path::new("/"), &mut readable);
    let writable = confinement.writable.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new));
    let access = AccessFs::from_write(VERSION) | AccessFs::ReadFile;
    Ruleset::default()
        .handle_access(access)?
        // With this it can send no signal to rwx, or to a classmate's program.
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(writable, access))?
        .restrict_self()
        .map(drop)
}

/// Landlock can only allow. To hide `/home/ann/class`, this lists everything in `/` but `home`,
/// everything in `/home` but `ann`, and everything in `/home/ann` but `class`.
fn add_all_but(hidden: &[PathBuf], path: &Path, allowed: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|hidden| hidden.starts_with(path)) {
        allowed.push(path.into());
    } else if !hidden.iter().any(|hidden| hidden == path) {
        // A rule for a link would allow its target, which may be hidden.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
        {
            add_all_but(hidden, &entry.path(), allowed);
        }
    }
}
