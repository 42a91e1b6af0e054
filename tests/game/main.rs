//! Tests of the game server, through the real program. They run with and without the `full` feature.

#[path = "../common/mod.rs"]
mod common;

mod architecture;
mod command_line;
mod examples;
mod limits;
mod logs;
mod playing;
#[cfg(target_os = "linux")]
mod real_clients;
