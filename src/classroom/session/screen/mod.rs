//! `SCREEN`: a projector for a terminal of 80 by 24. It draws the same board that the projector page gets.

mod columns;
mod views;

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use crate::classroom::clock::Clock;
use crate::classroom::lobby::RoomHandle;
use crate::classroom::web::Directions;
use crate::game::style::RoomReply;
use crate::game::style::pretty::Scene;

/// The lines of a frame. The terminal's last line is left to the cursor, so that nothing scrolls.
const HEIGHT: usize = 23;
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// A frame is sent again after this long even if it is the same, in case someone has typed over it.
const REPEAT_AFTER: Duration = Duration::from_secs(10);

/// One whole picture, which is drawn over the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame(Vec<String>);

/// Starts a task that makes a room's frames until the receiver is dropped.
///
/// The connection does not make them itself. Its `select!` would drop a half-made snapshot at each line of input,
/// and so a client could make the room work out its board without end.
pub(super) fn start(
    room: Arc<RoomHandle>,
    clock: Clock,
    directions: Directions,
) -> mpsc::Receiver<Frame> {
    let (sender, frames) = mpsc::channel(1);
    tokio::spawn(async move {
        let (mut last, mut sent_at) = (Frame::default(), Instant::now());
        // Waiting for space first means that a slow terminal gets the latest picture, and not a queue of old ones.
        while let Ok(space) = sender.reserve().await {
            let Ok(snapshot) = room.snapshot(clock.now()).await else { return };
            let frame = Frame::of(views::draw(&snapshot.board, &directions, clock.now()));
            if frame != last || sent_at.elapsed() > REPEAT_AFTER {
                (last, sent_at) = (frame.clone(), Instant::now());
                space.send(frame);
            }
            sleep(LOOK_EVERY).await;
        }
    });
    frames
}

impl Frame {
    /// The frame begins at the top left, and erases what is beyond the end of each line and below the last. Unlike
    /// clearing the whole screen first, that does not flicker.
    fn of(mut lines: Vec<String>) -> Self {
        lines.resize(HEIGHT, String::new());
        lines.iter_mut().for_each(|line| line.push_str("\x1b[K"));
        lines[0].insert_str(0, "\x1b[H");
        lines[HEIGHT - 1].push_str("\x1b[J");
        Self(lines)
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\r\n"))
    }
}

impl RoomReply for Frame {
    fn pretty(&self, _: &Scene) -> Vec<String> {
        self.0.clone()
    }
}
