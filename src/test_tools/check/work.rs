//! What a student has handed in, and the command that runs it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Check, HomeworkSheet, What};
use crate::classroom::lists::text_file;
use crate::test_tools::program::Subject;
use crate::test_tools::visible;

/// The Python programs that load a student's file. The second imports the first.
const RUNNERS: [(&str, &str); 2] = [
    ("hints.py", include_str!("../../../examples/hints.py")),
    ("play.py", include_str!("game/play.py")),
];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const MAX_FILES_SEARCHED: usize = 1000;

#[derive(Clone)]
pub(crate) enum StudentWork {
    Command(Vec<String>),
    /// A file, or a folder that has it.
    Python {
        path: String,
        function: Option<String>,
    },
    /// A server that is running.
    Address(String),
}

impl StudentWork {
    /// The words in which a placeholder may stand.
    pub(super) fn words(&self) -> &[String] {
        match self {
            Self::Command(words) => words,
            Self::Python { path: word, .. } | Self::Address(word) => std::slice::from_ref(word),
        }
    }

    pub(super) fn words_mut(&mut self) -> &mut [String] {
        match self {
            Self::Command(words) => words,
            Self::Python { path: word, .. } | Self::Address(word) => std::slice::from_mut(word),
        }
    }
}

impl Subject {
    pub fn new(work: &StudentWork, check: &Check, folder: Option<&Path>) -> Result<Self, String> {
        let subject = Self { folder: folder.map(Into::into), user: check.user, ..Self::default() };
        match work {
            StudentWork::Command(command) => Ok(Self { command: command.clone(), ..subject }),
            StudentWork::Address(address) => Ok(Self { address: Some(address.clone()), ..subject }),
            StudentWork::Python { path, function } => {
                subject.with_python(Path::new(path), function.as_deref(), &check.what)
            }
        }
    }

    /// Whether it runs under one of our own runners.
    pub fn is_python(&self) -> bool {
        self.runners.is_some()
    }

    fn with_python(self, path: &Path, function: Option<&str>, what: &What) -> Result<Self, String> {
        let (runner, usual_function, arguments) = match what {
            What::Hints(HomeworkSheet::Rwx) => ("hints.py", Some("get_hint"), None),
            What::Hints(HomeworkSheet::Durdle(_)) => ("hints.py", Some("durdle_match"), None),
            What::Game(HomeworkSheet::Durdle(_), _) => {
                ("play.py", Some("durdle_game"), Some("{target}"))
            }
            _ => ("play.py", None, None),
        };
        let function = function.or(usual_function);
        let file = find_file(path, function)?;
        let runners = write_runners().map_err(|error| format!("Cannot write a file: {error}"))?;

        let python = std::env::var("RWX_PYTHON").unwrap_or(PYTHON.into());
        let mut command = vec![python, "-B".into(), "-Xutf8".into()];
        command.push(runners.path().join(runner).display().to_string());
        command.push(file.display().to_string());
        command.extend(function.into_iter().chain(arguments).map(String::from));
        // It runs where its data files are, as it did for the student.
        let folder = file.parent().map(Into::into);
        Ok(Self { command, folder, runners: Some(runners), ..self })
    }
}

fn write_runners() -> io::Result<TempDir> {
    let folder = TempDir::new()?;
    // The judged program may run as another user.
    #[cfg(unix)]
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    RUNNERS.iter().try_for_each(|(name, code)| fs::write(folder.path().join(name), code))?;
    Ok(folder)
}

/// In a folder it is the only Python file, or else the only one that has the function or asks for input.
fn find_file(path: &Path, function: Option<&str>) -> Result<PathBuf, String> {
    let name_of = |path: &Path| visible(path.file_name().unwrap_or_default().as_encoded_bytes());
    let cannot_read = |error: io::Error| format!("Cannot read {}: {error}", name_of(path));
    let path = std::path::absolute(path).map_err(cannot_read)?;
    fs::metadata(&path).map_err(cannot_read)?;

    let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let mut files: Vec<_> = (entries.flatten().take(MAX_FILES_SEARCHED))
        .map(walkdir::DirEntry::into_path)
        .filter(|file| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py")))
        .collect();
    let names: Vec<_> = files.iter().take(5).map(|file| name_of(file)).collect();
    if files.len() > 1 {
        let sign = function.map_or("input(".into(), |function| format!("def {function}("));
        let has_sign = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(&sign);
        files.retain(|file| text_file::read_file(file).is_ok_and(has_sign));
    }
    match &files[..] {
        [file] => Ok(file.clone()),
        _ if names.is_empty() => Err(format!("{} is no .py file, and has none.", name_of(&path))),
        _ => Err(format!(
            "Cannot tell which file to run: {}. Name it after --python.",
            names.join(", ")
        )),
    }
}

/// Whether this is something that an editor, Python or macOS has left behind.
pub(super) fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name)
}
