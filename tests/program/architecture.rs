//! The code keeps the shape that `docs/architecture.md` describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each source file's path below `src`, with its code: no comments, and no tests.
fn sources(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") && !path.ends_with("simulation") {
            sources(&path, found);
        } else if path.extension() == Some("rs".as_ref()) && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.insert(
                path.strip_prefix(Path::new(ROOT).join("src")).unwrap().into(),
                code.join("\n"),
            );
        }
    }
}

fn all_sources() -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    sources(&Path::new(ROOT).join("src"), &mut found);
    found
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn module(path: &Path) -> &str {
    let mut names = path.iter().map(|name| name.to_str().unwrap().trim_end_matches(".rs"));
    names.find(|name| !["game", "classroom"].contains(name)).unwrap()
}

#[test]
fn a_module_uses_only_those_below_it_in_the_map() {
    let rows =
        include_str!("../../docs/architecture.md").lines().filter(|row| row.starts_with("| `"));
    let map: Vec<_> = rows.map(|row| words(row).next().unwrap()).collect();
    let floor = |module| map.iter().position(|&known| known == module);
    for (path, code) in &all_sources() {
        let Some(own) = floor(module(path)) else {
            assert!(
                ["lib", "main", "mod", "fuzzing"].contains(&module(path)),
                "{path:?} is not on the map"
            );
            continue;
        };
        for import in code.split("use crate::").skip(1).filter_map(|rest| rest.split(';').next()) {
            assert!(words(import).filter_map(floor).all(|used| used >= own), "{path:?}: {import}");
        }
    }
}
