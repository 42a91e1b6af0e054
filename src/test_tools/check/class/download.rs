//! Sorting a school system's download by student, under the file names that each student chose.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use crate::classroom::gradebook::{Upload, is_source_code};
use crate::test_tools::check::work::{
    Budget, Entry, Files, Submission, has_ending, is_leftover, moved, wrapper,
};
use crate::test_tools::visible;

const MAX_STUDENTS: usize = 5000;
/// Canvas calls a second `game.py` `game-1.py`. So this many uploads with one file name are probably
/// different students' files, whose names only look like Canvas's.
const TOO_MANY_NAMESAKES: usize = 3;

/// One file or folder at the top of the download.
struct Item<'a> {
    name: &'a str,
    upload: Upload<'a>,
    /// Each path begins with the item's own name.
    files: Files,
}

/// Reads a whole folder or zip into memory, and returns one submission for each student.
pub(super) fn read(download: &Path) -> io::Result<Vec<Submission>> {
    let mut items = BTreeMap::<String, Files>::new();
    for (path, entry) in read_files(download)? {
        let name = path.iter().next().unwrap_or_default().to_string_lossy().into();
        items.entry(name).or_default().insert(path, entry);
    }
    // Brightspace adds a page that lists the submissions.
    items.remove("index.html");

    let mut students = BTreeMap::<_, Vec<_>>::new();
    for (name, files) in &mut items {
        let upload = Upload::named(name);
        students.entry(upload.student).or_default().push(Item {
            name,
            upload,
            files: std::mem::take(files),
        });
    }
    if students.is_empty() {
        return Err(io::Error::other("it has no submissions"));
    } else if students.len() > MAX_STUDENTS {
        return Err(io::Error::other(format!("it has the work of over {MAX_STUDENTS} students")));
    }
    students.values().try_for_each(|items| check_is_one_student(items))?;
    Ok(students.into_values().map(latest_work).collect())
}

/// Names such as `cs_101_4801_game.py` and `cs_101_4802_game.py` look like two uploads by Canvas's student 101.
fn check_is_one_student(items: &[Item]) -> io::Result<()> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for item in items.iter().filter(|item| item.upload.number > 0) {
        names.entry(item.upload.file_name).or_default().push(visible(item.name));
    }
    match names.into_values().find(|names| names.len() >= TOO_MANY_NAMESAKES) {
        None => Ok(()),
        Some(names) => Err(io::Error::other(format!(
            "{} are named as Canvas names one student's uploads. If they are different students' work, \
             name each by the student's id alone. Otherwise keep only the latest",
            names[..TOO_MANY_NAMESAKES].join(", ")
        ))),
    }
}

fn read_files(download: &Path) -> io::Result<Files> {
    let mut budget = Budget::for_download();
    if fs::metadata(download)?.is_dir() {
        let mut files = Files::new();
        for entry in fs::read_dir(download)? {
            let name = PathBuf::from(entry?.file_name());
            if !is_leftover(&name) {
                files.extend(budget.read_path(&download.join(&name), &name)?);
            }
        }
        return Ok(files);
    }
    let files = budget.read_zip(BufReader::new(File::open(download)?));
    let files = files
        .map_err(|error| io::Error::other(format!("{error}. --each takes a folder or a zip")))?;
    // If the one folder in the zip is not named after a student, somebody has compressed the class's folder.
    let is_class = |folder: &PathBuf| !Upload::named(&folder.to_string_lossy()).is_from_a_system;
    let wrapper = wrapper(&files).filter(is_class).unwrap_or_default();
    let mut files = moved(files, &wrapper, "".as_ref());
    files.remove(Path::new(""));
    Ok(files)
}

/// Keeps the uploads of a student's last attempt. Canvas does not say which attempt an upload is from.
fn latest_work(mut items: Vec<Item>) -> Submission {
    let mut submission = Submission::default();
    items.sort_by_key(|item| std::cmp::Reverse((item.upload.time, item.upload.number)));
    let last_attempt = items.first().map_or("", |item| item.upload.attempt);
    let has_several_attempts = items.iter().any(|item| item.upload.attempt != last_attempt);
    if has_several_attempts && items.iter().any(|item| item.upload.time.is_none()) {
        submission.problem =
            Some("Cannot tell which attempt is the latest. Remove the others.".into());
    }

    let mut kept = Vec::new();
    for Item { name, upload, files } in items {
        let top: PathBuf = files.keys().flat_map(|path| path.iter().next()).take(1).collect();
        let is_folder = wrapper(&files).is_some();
        if upload.attempt != last_attempt {
            submission.notes.push(format!("The earlier upload {} is left out.", visible(name)));
            continue;
        }
        // A student chose this name, so it is not trusted to stay inside the scratch folder.
        let safe = |name: &str| Path::new(name).file_name().map_or(top.clone(), PathBuf::from);
        let own_name = if is_folder { PathBuf::new() } else { safe(&upload.own_name()) };
        let is_program = is_folder || is_source_code(name) || has_ending(&top, "zip");
        if !is_program && upload.own_name() != upload.file_name {
            // `words-5.txt` may be a second upload of `words.txt`, or the name that the program opens.
            submission.uploads.push(moved(files.clone(), &top, &safe(upload.file_name)));
        }
        submission.is_folder |=
            is_folder && !files.values().all(|entry| matches!(entry, Entry::Folder));
        submission.uploads.push(moved(files, &top, &own_name));
        kept.push((!is_program, name));
    }
    // The row is named after the latest upload that is a program.
    submission.name =
        kept.into_iter().min_by_key(|&(is_other, _)| is_other).unwrap_or_default().1.into();
    submission
}
