//! From what a student has handed in to a program that is ready to start.
//!
//! A [`Submission`] is a student's `files`, in memory. [`Setup`] copies them to a `scratch` folder, and
//! fills in the instructor's command, or with `--python` makes one in `python`.

mod files;
mod python;
mod rehearsal;
mod scratch;
mod submission;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{Check, Report};
use crate::classroom::gradebook::is_source_code;
use crate::test_tools::program::Subject;
use crate::test_tools::visible;
pub(crate) use files::Files;
pub(super) use files::{Budget, Entry, has_ending, is_leftover, moved, wrapper};
pub(crate) use python::PythonWork;
use scratch::Scratch;
pub(crate) use scratch::ScratchArea;
pub(super) use submission::Submission;

const SUBMISSION: &str = "{submission}";
const DATA_ENDINGS: [&str; 4] = [".txt", ".csv", ".json", ".dat"];

#[derive(Clone)]
pub(crate) enum StudentWork {
    Command(Vec<String>),
    Python(PythonWork),
    /// A server that is running.
    Address(String),
}

impl StudentWork {
    /// Whether it says where each student's work goes.
    pub fn has_placeholder(&self) -> bool {
        match self {
            Self::Command(words) => words.iter().any(|word| word.contains(SUBMISSION)),
            Self::Python(python) => python.path.contains(SUBMISSION),
            Self::Address(_) => false,
        }
    }
}

/// Reads the files and folders that are named after `--with`.
pub(crate) fn read_course_files(paths: &[PathBuf]) -> Result<Files, String> {
    let mut budget = Budget::for_submission();
    let mut files = Files::new();
    for path in paths {
        let name = std::fs::metadata(path).map(|_| path.file_name().unwrap_or_default());
        let read = name.and_then(|name| budget.read_path(path, name.as_ref()));
        files.extend(read.map_err(|error| format!("cannot read {}: {error}", path.display()))?);
    }
    Ok(files)
}

/// All that a check needs of one student's work. Dropping this deletes the scratch folder.
#[derive(Default)]
pub(super) struct Setup<'a> {
    pub program: Subject,
    /// For a game in Python, the program that calls its hint function.
    pub function: Option<Subject>,
    /// A data file that the source code names, and that is not there.
    pub absent_file: Option<String>,
    /// Whether we have chosen among several Python files, and so may be running the wrong one.
    pub is_one_of_several: bool,
    /// A hash of the student's files, from which `rwx check client` chooses its secrets without `--seed`.
    pub fingerprint: u64,
    _scratch: Option<Scratch<'a>>,
}

impl<'a> Setup<'a> {
    /// Without a `submission`, the work is where the command line says.
    pub fn new(
        check: &'a Check,
        submission: Option<&Submission>,
        report: &mut Report,
    ) -> Result<Self, String> {
        match (&check.work, submission) {
            (StudentWork::Address(address), _) => {
                let program = Subject { address: Some(address.clone()), ..Subject::default() };
                Ok(Self { program, ..Self::default() })
            }
            (StudentWork::Command(command), None) => {
                let named = command.iter().filter(|word| is_source_code(word));
                let named = named.flat_map(|word| Submission::read(word.as_ref()));
                let fingerprint =
                    fingerprint(&named.flat_map(|file| file.uploads).flatten().collect());
                let program = Subject {
                    command: command.clone(),
                    user: check.scratch_area.user,
                    ..Subject::default()
                };
                Ok(Self { program, fingerprint, ..Self::default() })
            }
            (StudentWork::Command(command), Some(submission)) => {
                Self::of_command(check, command, submission, report)
            }
            (StudentWork::Python(python), Some(submission)) => {
                // `--python {submission}/game.py` names the file to run.
                let inner = python.path.rsplit(SUBMISSION).next().unwrap_or_default();
                Self::of_python(
                    check,
                    python,
                    submission,
                    inner.trim_start_matches(['/', '\\']).as_ref(),
                    report,
                )
            }
            (StudentWork::Python(python), None) => Self::of_named_python(check, python, report),
        }
    }

    /// For `--python PATH` without `--each`.
    fn of_named_python(
        check: &'a Check,
        python: &PythonWork,
        report: &mut Report,
    ) -> Result<Self, String> {
        let path = std::path::absolute(&python.path).unwrap_or_default();
        std::fs::metadata(&path)
            .map_err(|error| submission::cannot_read(python.path.as_ref(), error))?;
        let mut submission = Submission::read(&path)?;
        if !has_ending(&path, "py") {
            return Self::of_python(check, python, &submission, "".as_ref(), report);
        }
        if check.course_files.is_empty() {
            // A single file runs where it is, because it may need any of the files beside it.
            let scratch = Scratch::new(&check.scratch_area)?;
            let (program, function) = python.subjects(&check.what, &scratch, &path)?;
            return Ok(Self::ready(program, function, &submission.uploads[0], scratch));
        }
        // The files of `--with` must not be put into the user's own folder. So the file runs in a
        // copy, along with the `.py` files beside it, which it may import.
        let beside = path.with_file_name("").read_dir().into_iter().flatten().flatten();
        let modules = beside.map(|entry| entry.path()).filter(|path| has_ending(path, "py"));
        let modules = modules.flat_map(|path| Submission::read(&path));
        submission.uploads.extend(modules.flat_map(|module| module.uploads));
        let name = path.file_name().unwrap_or_default();
        Self::of_python(check, python, &submission, name.as_ref(), report)
    }

    fn of_python(
        check: &'a Check,
        python: &PythonWork,
        submission: &Submission,
        inner_path: &Path,
        report: &mut Report,
    ) -> Result<Self, String> {
        let files = submission.unpacked(report)?;
        let is_candidate =
            |path: &Path| path.starts_with(inner_path) && !check.course_files.contains_key(path);
        let file = python.choose_file(&check.what, &files, is_candidate)?;
        let is_one_of_several =
            files.keys().filter(|path| is_candidate(path) && has_ending(path, "py")).count() > 1;
        if is_one_of_several {
            report
                .say(&format!("The file that is run is {}.", visible(file.display().to_string())));
        }
        let scratch = Scratch::new(&check.scratch_area)?;
        let file = scratch.work().join(file);
        scratch.write(&scratch.work(), &files)?;
        scratch.write(&file.with_file_name(""), &check.course_files)?;
        let (program, function) = python.subjects(&check.what, &scratch, &file)?;
        Ok(Self { is_one_of_several, ..Self::ready(program, function, &files, scratch) })
    }

    fn of_command(
        check: &'a Check,
        command: &[String],
        submission: &Submission,
        report: &mut Report,
    ) -> Result<Self, String> {
        let mut files = submission.unpacked(report)?;
        let scratch = Scratch::new(&check.scratch_area)?;
        let folder = scratch.work();
        let mut itself = folder.clone();
        if let Some(file) = only_program(&files).filter(|_| !submission.is_folder) {
            // The path may stand in a shell command, where a space or a quote would break it.
            let name =
                file.to_string_lossy().replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
            itself.push(&name);
            let entry = files.remove(&file);
            files.extend(entry.map(|entry| (name.into(), entry)));
        }
        scratch.write(&folder, &files)?;
        scratch.write(&folder, &check.course_files)?;

        let fill_in = |word: &String| match existing_file(word) {
            // The instructor's own file has to be found from the new folder too.
            Some(path) => path.display().to_string(),
            None => word
                .replace(&format!("{SUBMISSION}/"), &format!("{}/", folder.display()))
                .replace(SUBMISSION, &itself.to_string_lossy()),
        };
        let own_files = command.iter().filter_map(|word| existing_file(word)).collect();
        let program = scratch.subject(command.iter().map(fill_in).collect(), &folder, own_files);
        Ok(Self::ready(program, None, &files, scratch))
    }

    fn ready(
        program: Subject,
        function: Option<Subject>,
        files: &Files,
        scratch: Scratch<'a>,
    ) -> Self {
        let absent_file = program.folder.as_ref().and_then(|folder| absent_file(files, folder));
        Self {
            program,
            function,
            absent_file,
            is_one_of_several: false,
            fingerprint: fingerprint(files),
            _scratch: Some(scratch),
        }
    }
}

fn existing_file(word: &str) -> Option<PathBuf> {
    std::path::absolute(word).ok().filter(|path| path.is_file())
}

/// The only file, or else the only source file, as when a report has been handed in beside it.
fn only_program(files: &Files) -> Option<PathBuf> {
    let is_file = |entry: &Entry| matches!(entry, Entry::File(_));
    let mut paths: Vec<_> =
        files.iter().filter(|(_, entry)| is_file(entry)).map(|(path, _)| path).collect();
    if paths.len() > 1 {
        paths.retain(|path| is_source_code(&path.to_string_lossy()));
    }
    paths.pop().filter(|path| paths.is_empty() && path.iter().count() == 1).cloned()
}

/// The first name in quotes, such as `"words.txt"`, that is no file in `folder`.
fn absent_file(files: &Files, folder: &Path) -> Option<String> {
    files.iter().filter(|(path, _)| is_source_code(&path.to_string_lossy())).find_map(
        |(_, entry)| {
            let Entry::File(bytes) = entry else { return None };
            let text = String::from_utf8_lossy(bytes);
            let is_data = |name: &&str| {
                DATA_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !name.contains('\n')
            };
            text.split(['"', '\''])
                .filter(is_data)
                .find(|name| !folder.join(name).exists())
                .map(String::from)
        },
    )
}

fn fingerprint(files: &Files) -> u64 {
    let mut hasher = DefaultHasher::new();
    for entry in files.values() {
        if let Entry::File(bytes) = entry {
            bytes.hash(&mut hasher);
        }
    }
    hasher.finish() % 1_000_000
}
