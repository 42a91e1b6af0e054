//! Keeping a judged program to itself: which files it may touch, and that nothing of it outlives its check.
//!
//! Both need Linux. On other systems a program is only ended with its process group or its job.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod strays;

use std::io;
use std::path::PathBuf;

use process_wrap::tokio::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
pub(super) use {landlock::is_supported, strays::Session};

/// The files that a program may use. It may read whatever is not hidden, since its compiler or
/// interpreter can be anywhere.
#[derive(Clone, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux enforces it"))]
pub(super) struct Confinement {
    pub writable: Vec<PathBuf>,
    /// Files and folders that it may not read, as canonical paths.
    pub hidden: Vec<PathBuf>,
    /// What it may read even inside a hidden folder.
    pub readable: Vec<PathBuf>,
}

#[cfg(target_os = "linux")]
pub(super) fn spawn(
    command: &mut CommandWrap,
    confinement: Option<&Confinement>,
) -> io::Result<(Box<dyn ChildWrapper>, Session)> {
    Session::start(|| match confinement {
        Some(confinement) => landlock::on_confined_thread(confinement, || command.spawn()),
        None => command.spawn(),
    })
}

#[cfg(not(target_os = "linux"))]
pub(super) struct Session;

#[cfg(not(target_os = "linux"))]
pub(super) fn spawn(
    command: &mut CommandWrap,
    _: Option<&Confinement>,
) -> io::Result<(Box<dyn ChildWrapper>, Session)> {
    Ok((command.spawn()?, Session))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn is_supported() -> bool {
    false
}
