//! What rwx has to say about somebody's file: a note on how it was read, or the reason to refuse it.

/// Something about a file, with what the teacher can do if it is wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    text: String,
    fix: Option<Fix>,
}

/// One piece of advice in two wordings, because the console has controls where a terminal has flags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fix {
    pub terminal: &'static str,
    pub console: &'static str,
}

impl Remark {
    pub(crate) fn new(text: impl Into<String>, fix: Fix) -> Self {
        Self { text: text.into(), fix: Some(fix) }
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        self.after(&format!("line {line}"))
    }

    /// Puts `start` and a colon before the text, as in `line 3: it has no name`.
    pub(crate) fn after(self, start: &str) -> Self {
        Self { text: format!("{start}: {}", self.text), ..self }
    }

    /// The remark without its advice on what to do.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn for_terminal(&self) -> String {
        self.followed_by(self.fix.map(|fix| fix.terminal))
    }

    pub fn for_console(&self) -> String {
        self.followed_by(self.fix.map(|fix| fix.console))
    }

    fn followed_by(&self, advice: Option<&str>) -> String {
        match advice.filter(|advice| !advice.is_empty()) {
            Some(advice) => format!("{}. {advice}", self.text),
            None => self.text.clone(),
        }
    }
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self { text, fix: None }
    }
}

impl From<&str> for Remark {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
