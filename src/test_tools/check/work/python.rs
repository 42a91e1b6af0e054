//! Running a student's Python: which interpreter, which of their files, and through which of our runners.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::files::{Entry, Files, has_ending};
use super::scratch::Scratch;
use crate::test_tools::check::{HomeworkSheet, What};
use crate::test_tools::program::Subject;
use crate::test_tools::visible;

/// `hints.py` calls a hint function, and `play.py` runs a game with the help of `hints.py`.
const RUNNERS: [(&str, &str); 2] = [
    ("hints.py", include_str!("../../../../examples/hints.py")),
    ("play.py", include_str!("play.py")),
];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const MAX_FILES_SEARCHED: usize = 200;
const NAMES_SHOWN: usize = 5;

#[derive(Clone)]
pub(crate) struct PythonWork {
    /// A file, a notebook, or a folder or zip that has one.
    pub(super) path: String,
    /// The function to call, if it is not the one that the sheet names.
    pub(super) function: Option<String>,
    pub(super) interpreter: String,
}

impl PythonWork {
    pub fn new(path: String, function: Option<String>) -> Self {
        let interpreter = match std::env::var("RWX_PYTHON") {
            Ok(chosen) => {
                super::existing_file(&chosen).map_or(chosen, |path| path.display().to_string())
            }
            Err(_) => real_interpreter().unwrap_or(PYTHON.into()),
        };
        Self { path, function, interpreter }
    }

    /// The function that the check calls. A game of RWX has none: its whole file is run.
    fn function(&self, what: &What) -> Option<&str> {
        self.function.as_deref().or(match what {
            What::Hints(sheet) => Some(sheet.hint_function()),
            _ => matches!(what.sheet(), Some(HomeworkSheet::Durdle(_))).then_some("durdle_game"),
        })
    }

    /// Returns the program to check, and for a game also the one that calls its hint function.
    pub(super) fn subjects(
        &self,
        what: &What,
        scratch: &Scratch,
        file: &Path,
    ) -> Result<(Subject, Option<Subject>), String> {
        let runners = RUNNERS.map(|(name, code)| (name.into(), Entry::File(code.into())));
        scratch.write(&scratch.runners(), &runners.into())?;
        let subject = |runner: &str, arguments: Vec<&str>, run: &str| {
            let mut command = vec![self.interpreter.clone(), "-B".into(), "-Xutf8".into()];
            command.extend(
                [&scratch.runners().join(runner), file].map(|path| path.display().to_string()),
            );
            command.extend(arguments.into_iter().map(String::from));
            // It runs where its data files are, as it did for the student.
            let mut subject = scratch.subject(command, file.parent().unwrap_or(file), Vec::new());
            subject.environment.push(("PYTHONHASHSEED", run.into()));
            Subject { is_python: true, ..subject }
        };
        let function = self.function(what);
        let What::Game(game) = what else {
            return Ok((subject("hints.py", function.into_iter().collect(), "1"), None));
        };
        let target = (game.sheet != HomeworkSheet::Rwx).then_some("{target}");
        let played = subject("play.py", function.into_iter().chain(target).collect(), "{run}");
        Ok((played, Some(subject("hints.py", vec![game.sheet.hint_function()], "1"))))
    }

    /// Which of a student's files to run. An error says why none can be chosen.
    pub(super) fn choose_file(
        &self,
        what: &What,
        files: &Files,
        is_candidate: impl Fn(&Path) -> bool,
    ) -> Result<PathBuf, String> {
        let source = |(path, entry): (&PathBuf, &Entry)| match entry {
            Entry::File(bytes) if has_ending(path, "py") && is_candidate(path) => {
                Some(Source { path: path.clone(), text: String::from_utf8_lossy(bytes).into() })
            }
            _ => None,
        };
        let all: Vec<_> = files.iter().filter_map(source).take(MAX_FILES_SEARCHED).collect();
        let names = |paths: Vec<&PathBuf>| {
            let names =
                paths.iter().take(NAMES_SHOWN).map(|path| visible(path.display().to_string()));
            names.collect::<Vec<_>>().join(", ")
        };
        if all.is_empty() {
            let others = names(files.keys().filter(|path| path.file_name().is_some()).collect());
            let others = if others.is_empty() { "nothing".into() } else { others };
            return Err(format!("Cannot find a .py file or a notebook to run. It has {others}."));
        }
        let mut left: Vec<_> = all.iter().collect();
        let mut prefer = |is_likely: &dyn Fn(&Source) -> bool| {
            if left.iter().any(|source| is_likely(source)) {
                left.retain(|source| is_likely(source));
            }
        };
        if let Some(function) = self.function(what) {
            prefer(&|source| source.defines(function));
        } else {
            let games: Vec<_> =
                all.iter().filter(|source| source.text.contains("get_hint")).collect();
            prefer(&|source| {
                source.text.contains("get_hint") || games.iter().any(|game| source.imports(game))
            });
            prefer(&Source::runs_something);
            prefer(&|source| {
                games.iter().any(|game| source.imports(game)) && !source.text.contains("assert")
            });
            prefer(&|source| source.text.contains("input("));
        }
        match &left[..] {
            [only] => Ok(only.path.clone()),
            _ => Err(format!(
                "Cannot tell which file to run: {}. Check the right one alone, with --python FILE.",
                names(left.iter().map(|source| &source.path).collect())
            )),
        }
    }
}

/// The program behind `python3`. With pyenv that name is a shell script, which takes longer to start than Python does.
fn real_interpreter() -> Option<String> {
    let mut python = Command::new(PYTHON);
    let answer = python
        .args(["-Xutf8", "-c", "import sys; print(sys.executable)"])
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let path = String::from_utf8(answer.stdout).ok()?;
    Path::new(path.trim()).is_file().then(|| path.trim().into())
}

struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    fn defines(&self, function: &str) -> bool {
        let start = format!("def{function}(");
        self.text.lines().any(|line| line.replace(' ', "").starts_with(&start))
    }

    fn imports(&self, other: &Self) -> bool {
        let module = other.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut imports = self.text.lines().filter(|line| line.contains("import "));
        imports.any(|line| line.split([' ', ',', '.']).any(|word| word == module))
    }

    /// Whether it has a line such as `main()` or `while True:`, and is not only a file of functions.
    fn runs_something(&self) -> bool {
        self.text.lines().any(|line| {
            let word = line
                .split(|c: char| !c.is_alphanumeric() && !"_.".contains(c))
                .next()
                .unwrap_or(line);
            ["if", "while"].contains(&word)
                || !word.is_empty() && line[word.len()..].starts_with('(')
        })
    }
}
