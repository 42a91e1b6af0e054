//! Why a file cannot be trusted as it stands.

/// The two parts are apart because the console has controls where the command line has flags.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{problem}{}", flags.map_or(String::new(), |flags| format!(". To settle it, give {flags}")))]
pub(crate) struct Doubt {
    pub problem: String,
    /// The flags that would settle it.
    pub flags: Option<&'static str>,
}

impl Doubt {
    pub(super) fn new(problem: impl Into<String>, flags: &'static str) -> Self {
        Self { problem: problem.into(), flags: Some(flags) }
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        Self { problem: format!("line {line}: {}", self.problem), ..self }
    }
}

impl From<String> for Doubt {
    fn from(problem: String) -> Self {
        Self { problem, flags: None }
    }
}
