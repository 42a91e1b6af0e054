//! Files that have been read into memory, from a folder or a zip, where no judged program can change them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

const MAX_SUBMISSION_FILES: usize = 5000;
const MAX_SUBMISSION_MIB: u64 = 100;
const MAX_DOWNLOAD_FILES: usize = 200_000;
const MAX_DOWNLOAD_MIB: u64 = 2048;
/// Besides names that begin with a dot, these are left by an editor, by Python or by the system.
const LEFTOVERS: [&str; 6] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages"];

/// The paths are relative, and never lead outside.
pub(crate) type Files = BTreeMap<PathBuf, Entry>;

#[derive(Clone, PartialEq)]
pub(crate) enum Entry {
    Folder,
    File(Vec<u8>),
    /// The reason is kept, so that one such file troubles only the student who handed it in.
    Unreadable(String),
}

/// How much may be read, and how much has been.
pub(in crate::test_tools::check) struct Budget {
    max_files: usize,
    max_mib: u64,
    files: usize,
    bytes: u64,
}

impl Budget {
    pub fn for_submission() -> Self {
        Self { max_files: MAX_SUBMISSION_FILES, max_mib: MAX_SUBMISSION_MIB, files: 0, bytes: 0 }
    }

    pub fn for_download() -> Self {
        Self { max_files: MAX_DOWNLOAD_FILES, max_mib: MAX_DOWNLOAD_MIB, files: 0, bytes: 0 }
    }

    pub fn spend(&mut self, entry: &Entry) -> io::Result<()> {
        self.files += 1;
        if let Entry::File(bytes) = entry {
            self.bytes += bytes.len() as u64;
        }
        if self.files > self.max_files || self.bytes > self.max_mib << 20 {
            let limit = format!("it has over {} files or {} MiB", self.max_files, self.max_mib);
            return Err(io::Error::other(limit));
        }
        Ok(())
    }

    /// Reads a file, or a folder with all that is in it. Each path that is returned begins with `name`.
    pub fn read_path(&mut self, path: &Path, name: &Path) -> io::Result<Files> {
        let mut files = Files::new();
        let entries = WalkDir::new(path).into_iter();
        for found in entries
            .filter_entry(|found| found.depth() == 0 || !is_leftover(found.file_name().as_ref()))
        {
            let (place, entry) = match &found {
                // A link could lead to a classmate's work.
                Ok(found) if found.depth() > 0 && found.path_is_symlink() => continue,
                Ok(found) if found.path().is_dir() => (found.path(), Entry::Folder),
                Ok(found) if found.path().is_file() => {
                    (found.path(), self.read(File::open(found.path())))
                }
                Ok(_) => continue,
                Err(error) => (error.path().unwrap_or(path), Entry::Unreadable(error.to_string())),
            };
            self.spend(&entry)?;
            files.insert(
                name.iter().chain(place.strip_prefix(path).unwrap_or(place)).collect(),
                entry,
            );
        }
        Ok(files)
    }

    /// A zip's own account of its sizes is not trusted: what counts is what comes out of it.
    pub fn read_zip(&mut self, zip: impl Read + Seek) -> io::Result<Files> {
        let mut zip = ZipArchive::new(zip)?;
        let mut files = Files::new();
        for index in 0..zip.len() {
            let found = zip.by_index_raw(index)?;
            let is_wanted = |path: &PathBuf| path.file_name().is_some() && !is_leftover(path);
            let Some(path) = found.enclosed_name().filter(is_wanted) else { continue };
            let (is_folder, is_link) = (found.is_dir(), found.is_symlink());
            drop(found);
            if !is_link {
                let entry = if is_folder {
                    Entry::Folder
                } else {
                    self.read(zip.by_index(index).map_err(io::Error::from))
                };
                self.spend(&entry)?;
                files.insert(path, entry);
            }
        }
        Ok(files)
    }

    fn read(&mut self, source: io::Result<impl Read>) -> Entry {
        let most = MAX_SUBMISSION_MIB << 20;
        let mut bytes = Vec::new();
        let reason = match source.and_then(|source| source.take(most + 1).read_to_end(&mut bytes)) {
            Ok(length) if length as u64 <= most => return Entry::File(bytes),
            Ok(_) => format!("it is larger than {MAX_SUBMISSION_MIB} MiB"),
            Err(error) => error.to_string(),
        };
        // These bytes are not kept, but unpacking them has taken time.
        self.bytes += bytes.len() as u64;
        Entry::Unreadable(reason)
    }
}

/// Whether a relative path is, or lies in, something that the student did not write.
pub(in crate::test_tools::check) fn is_leftover(path: &Path) -> bool {
    path.iter()
        .map(|name| name.to_string_lossy())
        .any(|name| name.starts_with('.') || LEFTOVERS.contains(&&*name))
}

pub(in crate::test_tools::check) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The name of the one folder that holds all of these files, as after "Compress" on a folder.
pub(in crate::test_tools::check) fn wrapper(files: &Files) -> Option<PathBuf> {
    let first = Path::new(files.keys().next()?.iter().next()?);
    let is_file = matches!(files.get(first), Some(Entry::File(_) | Entry::Unreadable(_)));
    (!is_file && files.keys().all(|path| path.starts_with(first))).then(|| first.into())
}

/// Takes the files out of the folder `from`, and puts them into the folder `to`.
pub(in crate::test_tools::check) fn moved(files: Files, from: &Path, to: &Path) -> Files {
    let new_path = |path: &Path| to.iter().chain(path.strip_prefix(from).unwrap_or(path)).collect();
    files.into_iter().map(|(path, entry)| (new_path(&path), entry)).collect()
}
