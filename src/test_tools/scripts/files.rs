//! Finding scripts in files, folders and Markdown, and rewriting their lines.

use std::path::Path;

use walkdir::WalkDir;

use super::script::Script;
use crate::classroom::lists::text_file;
use crate::game::text;
use crate::test_tools::visible;

/// A script's name, and either the script or the reason why it cannot be run.
type Found = (String, Result<Script, String>);

/// In a folder these are the `.txt` and `.md` files. A file that is named may have any ending.
pub(super) fn scripts_in(path: &Path) -> Vec<Found> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.depth() > 0 && !has_ending(entry.path(), &["txt", "md"]) => {}
            Ok(entry) => found.extend(scripts_in_file(entry.path())),
            Err(error) => {
                let cause =
                    error.io_error().map_or("it links to itself".into(), ToString::to_string);
                found.push((
                    name_of(error.path().unwrap_or(path)),
                    Err(format!("Cannot read it: {cause}")),
                ));
            }
        }
    }
    if found.is_empty() && path.is_file() {
        found.push((name_of(path), Err("It has no block that is marked `transcript`.".into())));
    }
    found
}

/// New text for an `S` step.
pub(super) struct Update {
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// Keeps the file's encoding and line ends, and returns what it has changed.
pub(super) fn rewrite(path: &Path, updates: &[Update]) -> Result<String, String> {
    if updates.is_empty() {
        return Ok(String::new());
    }
    let file = text_file::read_file(path).and_then(|bytes| text_file::decode(&bytes, None));
    let file = file.map_err(|error| format!("Cannot read it: {error}"))?;
    let line_end = if file.text.contains('\n') { '\n' } else { '\r' };
    let mut lines: Vec<_> = file.text.split_inclusive(line_end).map(String::from).collect();
    let mut changes = vec![format!("Updated {}.", text::counted(updates.len(), "line", "lines"))];
    for Update { line, old, new } in updates {
        let step = lines.get_mut(line - 1).filter(|step| step.contains(old));
        let step = step.ok_or("It has changed meanwhile, so it was not updated.")?;
        let start = step.find(':').map_or(0, |colon| colon + 1);
        step.replace_range(start..step.trim_end().len(), &format!(" {new}"));
        changes.push(format!("line {line}: {}  is now  {}", visible(old), visible(new)));
    }
    let bytes =
        file.saving.save(&lines.concat()).ok_or("Its encoding lacks a letter of a new line.")?;
    std::fs::write(path, bytes).map_err(|error| format!("Cannot write it: {error}"))?;
    Ok(changes.join("\n"))
}

fn scripts_in_file(path: &Path) -> Vec<Found> {
    let name = name_of(path);
    let text = match text_file::read_file(path).and_then(|bytes| text_file::decode(&bytes, None)) {
        Ok(file) => file.text.replace("\r\n", "\n").replace('\r', "\n"),
        Err(error) => return vec![(name, Err(format!("Cannot read it: {error}")))],
    };
    let mut lines = (1..).zip(text.lines());
    if !has_ending(path, &["md", "markdown"]) {
        return vec![(name.clone(), Script::parse(path, &name, lines))];
    }
    let mut found = Vec::new();
    while let Some((number, (fence, language))) =
        lines.find_map(|(n, line)| Some((n, fence(line)?)))
    {
        // Every block is passed over whole, since one can show another as an example.
        let is_end = |line: &str| {
            self::fence(line).is_some_and(|end| end.0.starts_with(fence) && end.1.is_empty())
        };
        let block: Vec<_> = lines.by_ref().take_while(|(_, line)| !is_end(line)).collect();
        if language.eq_ignore_ascii_case("transcript") {
            found.push((format!("{name}:{number}"), Script::parse(path, &name, block.into_iter())));
        }
    }
    found
}

/// The backticks or tildes that open or close a block, and the language after them.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(['`', '~']).len());
    (fence.len() >= 3 && !rest.contains('`'))
        .then(|| (fence, rest.split_whitespace().next().unwrap_or_default()))
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// A backslash is no escape in a Windows path, so it is not doubled.
fn name_of(path: &Path) -> String {
    let parts =
        path.as_os_str().as_encoded_bytes().split_inclusive(|&byte| byte == b'/' || byte == b'\\');
    parts.map(|part| visible(part).replace("\\\\", "\\")).collect()
}
