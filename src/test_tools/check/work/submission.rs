//! One student's files, and opening the zips and notebooks among them.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::{Budget, Entry, Files, has_ending, moved, wrapper};
use crate::test_tools::{Report, visible};

#[derive(Default)]
pub(in crate::test_tools::check) struct Submission {
    /// What the row in the marks is called: the name of one of the student's uploads.
    pub name: String,
    /// The files of each upload, under the names that the student gave them. The latest comes first.
    pub uploads: Vec<Files>,
    /// Whether the download had a folder for this student, and not loose files.
    pub is_folder: bool,
    /// For the feedback, a line about each upload of an earlier attempt.
    pub notes: Vec<String>,
    /// Why it cannot be judged, if that is known already.
    pub problem: Option<String>,
}

impl Submission {
    /// A file or a folder that was named on the command line.
    pub fn read(path: &Path) -> Result<Self, String> {
        let is_folder = path.is_dir();
        let name = if is_folder { "".as_ref() } else { path.file_name().unwrap_or_default() };
        let files = Budget::for_submission().read_path(path, name.as_ref());
        let files = files.map_err(|error| cannot_read(path, error))?;
        Ok(Self { uploads: vec![files], is_folder, ..Self::default() })
    }

    /// All the files together. Of two with one path, the one from the later upload is kept.
    pub fn unpacked(&self, report: &mut Report) -> Result<Files, String> {
        if let Some(problem) = &self.problem {
            return Err(problem.clone());
        }
        let mut budget = Budget::for_submission();
        let mut files = Files::new();
        for upload in &self.uploads {
            for (path, entry) in open_notebooks(open_zips(upload, &mut budget)?, report) {
                match files.get(&path) {
                    None => drop(files.insert(path, entry)),
                    Some(later) if *later == entry => {}
                    Some(_) => {
                        let path = visible(path.display().to_string());
                        report.say(&format!("An earlier version of {path} is left out."));
                    }
                }
            }
        }
        Ok(files)
    }
}

/// Unpacks each zip where it lies. Nothing in a zip replaces a file that lies beside it.
fn open_zips(upload: &Files, budget: &mut Budget) -> Result<Files, String> {
    let mut files = Files::new();
    for (path, entry) in upload {
        match entry {
            Entry::File(zip) if has_ending(path, "zip") => {
                let inner =
                    budget.read_zip(Cursor::new(zip)).map_err(|error| cannot_read(path, error))?;
                let wrapper = wrapper(&inner).unwrap_or_default();
                for (path, entry) in moved(inner, &wrapper, &path.with_file_name("")) {
                    files.entry(path).or_insert(entry);
                }
            }
            _ => {
                budget.spend(entry).map_err(|error| format!("Cannot copy it: {error}."))?;
                files.insert(path.clone(), entry.clone());
            }
        }
    }
    Ok(files)
}

/// Turns each notebook into a `.py` file, unless there is one of its name.
fn open_notebooks(mut files: Files, report: &mut Report) -> Files {
    let notebooks: Vec<PathBuf> =
        files.keys().filter(|path| has_ending(path, "ipynb")).cloned().collect();
    for path in notebooks {
        let Some(Entry::File(notebook)) = files.get(&path) else { continue };
        match code_in(notebook) {
            Ok(code) => {
                files.remove(&path);
                files.entry(path.with_extension("py")).or_insert(Entry::File(code.into()));
            }
            Err(error) => report.say(&cannot_read(&path, error)),
        }
    }
    files
}

pub(super) fn cannot_read(path: &Path, error: impl ToString) -> String {
    let [path, error] = [path.display().to_string(), error.to_string()].map(visible);
    format!("Cannot read {path}: {error}.")
}

/// The code cells of a Jupyter notebook, as one Python file.
fn code_in(notebook: &[u8]) -> io::Result<String> {
    let notebook: Value = serde_json::from_slice(notebook)?;
    let cells = notebook["cells"].as_array().ok_or_else(|| io::Error::other("it has no cells"))?;
    let mut code = String::new();
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let source = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().unwrap_or_default().to_owned(),
        };
        for line in source.lines() {
            // Lines such as `%pip install` and `!ls` are for Jupyter, and are no Python.
            let is_operator = ["% ", "%=", "%(", "!="].iter().any(|start| line.starts_with(start));
            let is_for_jupyter = line.starts_with(['%', '!']) && !is_operator;
            code.extend([if is_for_jupyter { "# " } else { "" }, line, "\n"]);
        }
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_for_jupyter_become_comments() {
        let notebook =
            br#"{"cells": [{"cell_type": "code", "source": "! pip list\n%time\n% 2\n!= 3"}]}"#;
        assert_eq!(code_in(notebook).unwrap(), "# ! pip list\n# %time\n% 2\n!= 3\n");
    }
}
