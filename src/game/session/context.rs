//! What all sessions share.

use std::sync::Arc;

use crate::game::coach::Coach;
use crate::game::config::Config;
use crate::game::rooms::Classroom;
use crate::rules::{Alphabet, keyboard};

/// The settings and services of one server. A game played alone locks nothing in it.
pub(crate) struct SessionContext {
    pub config: Config,
    /// The letters for an on-screen keyboard, if the server's words may have others than a to z.
    pub keyboard: Option<Arc<str>>,
    pub coach: Coach,
    pub classroom: Classroom,
}

impl SessionContext {
    pub fn new(config: Config, coach: Coach, classroom: Classroom) -> Self {
        let words = config.words.words().iter().chain(&config.word).map(|word| word.as_str());
        let keyboard = (config.alphabet == Alphabet::Any).then(|| keyboard(words).into());
        Self { config, keyboard, coach, classroom }
    }

    pub fn web_port(&self) -> Option<u16> {
        self.classroom.web_addresses().first().map(|address| address.port())
    }
}
