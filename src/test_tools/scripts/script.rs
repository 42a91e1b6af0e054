//! One script, parsed. Its mistakes are all found before any server starts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::pattern::is_variable;
use crate::game::text::is_digits;
use crate::test_tools::visible;

const NO_STEP: &str = "A step is C: line, S: line, C bytes: ..., S bytes: ..., S exactly: line, \
    S until: line,\nS unordered: line, S skips: number, C ends, C closes or S closes, and may have a client's name before it";

/// The most `S unordered:` lines in a row.
const MAX_UNORDERED: usize = 100;

#[derive(Default)]
pub(super) struct Script {
    pub path: PathBuf,
    /// Each flag or value, with the file and line where it stands.
    pub flags: Vec<(String, String)>,
    /// Every client passes over the lines that match one of these patterns, unless a step is waiting for the line.
    pub ignored: Vec<String>,
    pub steps: Vec<Step>,
}

pub(super) struct Step {
    /// The file and line.
    pub place: String,
    pub line: usize,
    /// Empty in a script with only one client.
    pub client: String,
    pub action: Action,
}

impl Step {
    /// The step's client, as a failure names it.
    pub fn who(&self) -> String {
        if self.client.is_empty() { "the client".into() } else { visible(&self.client) }
    }
}

pub(super) enum Action {
    Send(String),
    SendBytes(Vec<u8>),
    EndInput,
    Close,
    Expect(String),
    ExpectExactly(String),
    /// A line for each of these patterns.
    ExpectInAnyOrder(Vec<String>),
    /// Passes over lines until one matches.
    Until(String),
    /// A number of lines, or a variable that has one.
    Skip(String),
    ExpectBytes(Vec<u8>),
    ExpectClose,
}

impl Script {
    pub fn parse<'a>(
        path: &Path,
        name: &str,
        lines: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self, String> {
        let mut script = Self { path: path.into(), ..Self::default() };
        let mut variables = HashSet::new();
        for (number, line) in lines {
            let line = line.trim_start();
            let place = format!("{name}:{number}");
            let (head, text) = line.split_once(':').unwrap_or((line, ""));
            if line.is_empty() || line.starts_with('#') {
                continue;
            } else if head.trim_end().eq_ignore_ascii_case("flags") {
                script
                    .flags
                    .extend(text.split_whitespace().map(|flag| (flag.into(), place.clone())));
                continue;
            } else if head.trim_end().eq_ignore_ascii_case("ignore") && line.contains(':') {
                script.ignored.push(text.into());
                continue;
            }
            let text = text.strip_prefix(char::is_whitespace).unwrap_or(text);
            let step = parse_step(head, line.contains(':').then_some(text), &mut variables);
            let (client, action) =
                step.map_err(|mistake| format!("{place}: {}\n{mistake}.", visible(line)))?;
            script.add(Step { place, line: number, client, action })?;
        }
        if script.steps.is_empty() {
            Err(format!("It has no steps.\n{NO_STEP}."))
        } else {
            Ok(script)
        }
    }

    /// One client's `S unordered:` lines that follow each other become one step.
    fn add(&mut self, step: Step) -> Result<(), String> {
        let last = self.steps.last_mut().filter(|last| last.client == step.client);
        match (last.map(|last| &mut last.action), &step.action) {
            (Some(Action::ExpectInAnyOrder(earlier)), Action::ExpectInAnyOrder(more)) => {
                earlier.extend_from_slice(more);
                if earlier.len() > MAX_UNORDERED {
                    let place = step.place;
                    return Err(format!(
                        "{place}: over {MAX_UNORDERED} lines in a row are unordered."
                    ));
                }
            }
            _ => self.steps.push(step),
        }
        Ok(())
    }
}

fn parse_step<'a>(
    head: &str,
    text: Option<&'a str>,
    variables: &mut HashSet<&'a str>,
) -> Result<(String, Action), String> {
    let words: Vec<_> = head.split_whitespace().collect();
    let is_side = |word: &&str| ["C", "S"].contains(&&*word.to_uppercase());
    let (client, words) = match words[..] {
        [name, ref rest @ ..] if rest.first().is_some_and(is_side) => (name, rest),
        _ => ("", &words[..]),
    };
    let used = || text.unwrap_or_default().split_whitespace().filter(|word| is_variable(word));
    let action = match (&*words.join(" ").to_lowercase(), text) {
        ("c", Some(line)) => match used().find(|word| !variables.contains(word)) {
            Some(word) => {
                return Err(format!("No earlier S: line gives {} a value", visible(word)));
            }
            None => Action::Send(line.into()),
        },
        ("s", Some(pattern)) => {
            variables.extend(used());
            Action::Expect(pattern.into())
        }
        ("s until", Some(pattern)) => {
            variables.extend(used());
            Action::Until(pattern.into())
        }
        ("s unordered", Some(pattern)) => {
            variables.extend(used());
            Action::ExpectInAnyOrder(vec![pattern.into()])
        }
        ("s exactly", Some(line)) => Action::ExpectExactly(line.trim_end().into()),
        ("s skips", Some(count)) => match count.trim() {
            count if is_digits(count) || variables.contains(count) => Action::Skip(count.into()),
            _ => return Err("S skips takes a number, or a $name from an earlier S: line".into()),
        },
        ("c bytes", Some(bytes)) => Action::SendBytes(unescape(bytes)?),
        ("s bytes", Some(bytes)) => Action::ExpectBytes(unescape(bytes)?),
        ("c ends", None | Some("")) => Action::EndInput,
        ("c closes", None | Some("")) => Action::Close,
        ("s closes", None | Some("")) => Action::ExpectClose,
        _ => return Err(NO_STEP.into()),
    };
    Ok((client.into(), action))
}

/// The text of a `bytes` step.
pub(super) fn escape(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\'' => char::from(byte).to_string(),
        b' ' => r"\x20".into(),
        _ => byte.escape_ascii().to_string(),
    };
    bytes.iter().map(escape).collect()
}

/// Spaces at the end are dropped, since nobody can see them. `\x20` keeps one.
fn unescape(text: &str) -> Result<Vec<u8>, &'static str> {
    const BAD_ESCAPE: &str = r"The escapes are \n, \r, \t, \0, \\ and \xNN";
    let mut bytes = Vec::new();
    let mut rest = text.trim_end();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, width) = match escape.bytes().next() {
            Some(b'n') => (b'\n', 1),
            Some(b'r') => (b'\r', 1),
            Some(b't') => (b'\t', 1),
            Some(b'0') => (0, 1),
            Some(b'\\') => (b'\\', 1),
            Some(b'x') => {
                let digits = escape.get(1..3).ok_or(BAD_ESCAPE)?;
                (u8::from_str_radix(digits, 16).map_err(|_| BAD_ESCAPE)?, 3)
            }
            _ => return Err(BAD_ESCAPE),
        };
        bytes.push(byte);
        rest = &escape[width..];
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}
