//! Starting a server: its settings, its ports, and the wiring between all the modules below.

mod config;
mod error;
mod ports;
mod running;

pub use config::{Config, Listen, Web};
pub use error::StartError;
pub use running::Server;
