//! How Canvas, Moodle, Blackboard and Brightspace name the files in a download of submissions.
//!
//! `rwx check --each` uses this to sort a download by student, and `rwx grades --from` to find each
//! student's row in a gradebook.

use jiff::civil::DateTime;

use super::matching::Person;
use crate::game::text::is_digits;

/// Only these and [`OTHER_ENDINGS`] are cut off a name, because `ann.lee` has a dot too.
const SOURCE_ENDINGS: [&str; 10] =
    ["c", "cpp", "cs", "go", "ipynb", "java", "js", "py", "rb", "rs"];
const OTHER_ENDINGS: [&str; 6] = ["docx", "exe", "jar", "pdf", "txt", "zip"];

/// What the name of one file or folder in a download says.
#[derive(Default)]
pub(crate) struct Upload<'a> {
    /// The part of the name that all of one student's uploads share.
    pub student: &'a str,
    /// Which of the student's attempts it belongs to. Blackboard and Brightspace write a time here.
    pub attempt: &'a str,
    /// The time of that attempt, if it is written in a form that we know.
    pub time: Option<DateTime>,
    /// Canvas counts its uploads, so of two files the later one has the higher number.
    pub number: u64,
    /// What follows the part that the system has added. It is empty if the system has added nothing.
    pub file_name: &'a str,
    /// False if the name is in no school system's form, as when a person has chosen it.
    pub is_from_a_system: bool,
    pub(super) person: Person,
    /// Whether `student` is an assignment's title, an underscore and a username, as in `HW_3_alee`.
    pub(super) has_title: bool,
}

impl<'a> Upload<'a> {
    pub fn named(name: &'a str) -> Self {
        let systems = [moodle, blackboard, brightspace, canvas];
        match systems.iter().find_map(|system| system(name)) {
            Some(upload) => Self { is_from_a_system: true, ..upload },
            None => by_hand(name),
        }
    }

    /// The name that the student gave the file. When they upload `game.py` again, Canvas calls it
    /// `game-1.py`, and a browser may have called it `game (1).py`.
    pub fn own_name(&self) -> String {
        let (stem, ending) = self.file_name.rsplit_once('.').unwrap_or((self.file_name, ""));
        let is_copy =
            |&(_, copy): &(&str, &str)| self.number > 0 && !ending.is_empty() && is_digits(copy);
        let in_brackets = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once(" ("));
        match stem.rsplit_once('-').filter(is_copy).or(in_brackets.filter(is_copy)) {
            Some((stem, _)) => format!("{stem}.{ending}"),
            None => self.file_name.into(),
        }
    }
}

fn upload<'a>(student: &'a str, name: &str, id: &str, file_name: &'a str) -> Upload<'a> {
    let person = Person { name: name.into(), id: id.into() };
    Upload { student, person, file_name, ..Upload::default() }
}

/// `Ann Lee_4711_assignsubmission_file_`, perhaps with `game.py` after it. The number belongs to
/// this assignment alone.
fn moodle(name: &str) -> Option<Upload<'_>> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (full_name, _) = student.rsplit_once('_')?;
    Some(upload(student, full_name, "", rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `Homework 1_alee_attempt_2031-03-09-10-15-00_game.py`
fn blackboard(name: &str) -> Option<Upload<'_>> {
    let (student, rest) =
        name.split_once("_attempt_").filter(|(_, rest)| rest.starts_with("20"))?;
    let (_, username) = student.split_once('_')?;
    let (attempt, file) = rest.split_once('_').unwrap_or((split_ending(rest).0, ""));
    let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", attempt).ok();
    Some(Upload { attempt, time, has_title: true, ..upload(student, "", username, file) })
}

/// `4711-815 - Ann Lee - Mar 9, 2031 1015 AM`, perhaps with ` - game.py` after it
fn brightspace(name: &str) -> Option<Upload<'_>> {
    let mut parts = name.splitn(4, " - ");
    let student = parts.next().filter(|ids| ids.contains('-') && ids.split('-').all(is_digits))?;
    let (full_name, attempt) = (parts.next()?, parts.next()?);
    // Nine o'clock is written as 900, and jiff needs 0900.
    let padded = attempt.split(' ').map(|word| match is_digits(word) && word.len() == 3 {
        true => format!("0{word}"),
        false => word.into(),
    });
    let time = DateTime::strptime("%b %d, %Y %I%M %p", padded.collect::<Vec<_>>().join(" ")).ok();
    Some(Upload { attempt, time, ..upload(student, full_name, "", parts.next().unwrap_or("")) })
}

/// `leeann_4711_815000_game.py`, or `leeann_LATE_4711_815000_game.py`
fn canvas(name: &str) -> Option<Upload<'_>> {
    let (run_together, rest) = name.split_once('_')?;
    let is_late = |(word, _): &(&str, &str)| word.eq_ignore_ascii_case("late");
    let mut parts = rest.split_once('_').filter(is_late).map_or(rest, |(_, r)| r).splitn(3, '_');
    let id = parts.next().filter(|id| is_digits(id))?;
    let number = parts.next().filter(|number| is_digits(number) && number.len() > 3)?;
    let file = parts.next()?;
    Some(Upload { number: number.parse().ok()?, ..upload(id, run_together, id, file) })
}

/// `4711.py`, `alee`, `Ann Lee.py` or `lee_ann_4711`
fn by_hand(name: &str) -> Upload<'_> {
    let (stem, _) = split_ending(name);
    let words = stem.split(['_', ' ']).filter(|word| !word.is_empty());
    let (ids, names): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains(|c: char| c.is_ascii_digit() || c == '@'));
    match (&ids[..], &names[..]) {
        _ if stem.contains('@') && !stem.contains(' ') => upload(stem, "", stem, ""),
        // `ann_lee` may be a name as well. The gradebook will tell.
        ([], _) if !stem.contains(' ') => upload(stem, "", stem, ""),
        ([id], _) => upload(stem, &names.join(" "), id, ""),
        _ => upload(stem, &names.join(" "), "", ""),
    }
}

pub(super) fn split_ending(name: &str) -> (&str, &str) {
    let is_known =
        |ending: &str| is_source_code(name) || OTHER_ENDINGS.contains(&&*ending.to_lowercase());
    name.rsplit_once('.').filter(|(_, ending)| is_known(ending)).unwrap_or((name, ""))
}

/// Whether a file's name ends as a program's text does, and not as a report or a word list does.
pub(crate) fn is_source_code(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| SOURCE_ENDINGS.contains(&&*end.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_renaming_is_undone() {
        for (name, student, own_name) in [
            ("leeann_LATE_4711_815000_my_game-2.py", "4711", "my_game.py"),
            ("leeann_4711_815000_word-list.txt", "4711", "word-list.txt"),
            ("Ann Lee_7_assignsubmission_file_my_game.py", "Ann Lee_7", "my_game.py"),
            ("Ann Lee_7_assignsubmission_file", "Ann Lee_7", ""),
            ("HW_3_alee_attempt_2031-03-09-10-15-00_my_game.py", "HW_3_alee", "my_game.py"),
            ("47-815 - Ann Lee - Mar 9, 2031 915 AM - a - b.py", "47-815", "a - b.py"),
            ("leeann_4711_815000_game (2).py", "4711", "game.py"),
            ("hw_3_4711", "hw_3_4711", ""),
            ("ann.lee.py", "ann.lee", ""),
        ] {
            let upload = Upload::named(name);
            assert_eq!((upload.student, &*upload.own_name()), (student, own_name), "{name}");
        }
    }

    #[test]
    fn attempts_are_ordered_by_time_and_not_by_spelling() {
        let times = [
            "Mar 9, 2031 1205 AM",
            "Mar 9, 2031 915 AM",
            "Mar 9, 2031 100 PM",
            "Apr 1, 2031 100 AM",
        ]
        .map(|time| Upload::named(&format!("47-815 - Ann Lee - {time}")).time.unwrap());
        assert!(times.is_sorted(), "{times:?}");
    }
}
