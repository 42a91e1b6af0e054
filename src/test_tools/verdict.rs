//! How one stage or script went.

use std::fmt;

use super::exchange::Exchange;

pub(super) enum Verdict {
    /// With a few words on what was tried.
    Passed(String),
    Failed(Box<Failure>),
    /// The program did something that the check cannot follow, so it may be right or wrong.
    Unclear(Box<Failure>),
    /// It rests on this stage, which failed. It earns no marks.
    RestsOn(&'static str),
    /// It does not apply, for this reason. It counts neither way.
    LeftOut(&'static str),
    /// It could not be run, for this reason.
    Broken(String),
}

impl Verdict {
    pub const UNWANTED: Self = Self::LeftOut("Left out, as you asked.");

    pub fn is_passed(&self) -> bool {
        matches!(self, Self::Passed(_))
    }

    /// Whether a person has to look at the work before it can have a mark.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Unclear(_) | Self::Broken(_))
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Passed(_) => "pass",
            Self::Failed(_) => "FAIL",
            Self::Unclear(_) => "DOUBT",
            Self::RestsOn(_) | Self::LeftOut(_) => "skip",
            Self::Broken(_) => "ERROR",
        }
    }
}

pub(super) type Checked<T> = Result<T, Box<Failure>>;

/// A common mistake that would explain a failure.
#[derive(Clone, Copy, Debug)]
pub(super) struct LikelyCause {
    pub name: &'static str,
    /// What to do about it.
    pub advice: &'static str,
}

/// Whatever comes from the judged program has been made visible already.
#[derive(Clone, Debug, Default)]
pub(super) struct Failure {
    /// The rule that was broken, in one sentence.
    pub rule: String,
    pub exchange: Exchange,
    pub expected: String,
    pub got: String,
    /// The smallest case that shows the fault.
    pub example: Option<String>,
    pub likely: Option<LikelyCause>,
    /// What the instructor can do about a program that could not be followed.
    pub remedy: Option<&'static str>,
    /// The last lines that the program printed.
    pub output: Vec<String>,
}

impl Failure {
    pub fn new(
        rule: impl Into<String>,
        exchange: &Exchange,
        expected: impl Into<String>,
        got: impl Into<String>,
    ) -> Box<Self> {
        Box::new(Self {
            rule: rule.into(),
            exchange: exchange.clone(),
            expected: expected.into(),
            got: got.into(),
            ..Self::default()
        })
    }

    pub fn remedy(mut self: Box<Self>, remedy: &'static str) -> Box<Self> {
        self.remedy = Some(remedy);
        self
    }

    pub fn example(mut self: Box<Self>, example: impl Into<String>) -> Box<Self> {
        self.example = Some(example.into());
        self
    }
}

/// Everything but the rule, which is on the stage's own line.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.exchange.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        writeln!(f, "expected  {}\ngot       {}", self.expected, self.got)?;
        if let Some(example) = &self.example {
            writeln!(f, "example   {example}")?;
        }
        if let Some(LikelyCause { name, advice }) = self.likely {
            writeln!(f, "likely    {name}\n          {}", advice.replace('\n', "\n          "))?;
        }
        if let Some(remedy) = self.remedy {
            writeln!(f, "try       {}", remedy.replace('\n', "\n          "))?;
        }
        if !self.output.is_empty() {
            writeln!(f, "The program's last output:")?;
        }
        self.output.iter().try_for_each(|line| writeln!(f, "  | {line}"))
    }
}
