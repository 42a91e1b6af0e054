//! Starting a program so that it takes itself to be talking to a person.

use tokio::io::{AsyncRead, AsyncWrite};

use crate::test_tools::check::program::{Program, Values};
use crate::test_tools::check::work::Subject;

/// Dropping this ends the program.
pub(super) struct Running {
    pub program: Program,
    pub keyboard: Box<dyn AsyncWrite + Unpin>,
    pub screen: Box<dyn AsyncRead + Unpin>,
}

/// It gets a pseudo-terminal, because on a pipe C prints nothing until it exits.
#[cfg(unix)]
pub(super) fn start(subject: &Subject, values: Values) -> Result<Running, String> {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    use std::{os::fd::AsFd, process::Stdio};

    let open = || -> Result<_, Box<dyn std::error::Error>> {
        let (ours, theirs) = pty_process::open()?;
        // With echo, what we type would come back as if the program had printed it.
        let mut modes = tcgetattr(&theirs)?;
        modes.local_modes.remove(LocalModes::ECHO);
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let stream = || theirs.as_fd().try_clone_to_owned().map(Stdio::from);
        Ok((ours, [stream()?, stream()?, stream()?]))
    };
    let (ours, streams) = open().map_err(|error| format!("Cannot open a terminal: {error}"))?;
    let program = Program::start_on(streams, subject, values)?;
    let (screen, keyboard) = ours.into_split();
    Ok(Running { program, keyboard: Box::new(keyboard), screen: Box::new(screen) })
}

/// It gets pipes, because a Windows console sends drawings of its screen and not lines.
#[cfg(not(unix))]
pub(super) fn start(subject: &Subject, values: Values) -> Result<Running, String> {
    let mut program = Program::start(subject, values)?;
    let keyboard = program.child.stdin().take().ok_or("The program has no input.")?;
    let screen = program.child.stdout().take().ok_or("The program has no output.")?;
    Ok(Running { program, keyboard: Box::new(keyboard), screen: Box::new(screen) })
}
