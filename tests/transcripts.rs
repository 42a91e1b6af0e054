//! Gives each file under `tests/transcripts/`, and each page of the docs that has a `transcript`
//! block, to `rwx test`. It also checks that all that the server says in them fits a terminal.

use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

fn main() {
    let places = ["README.md", "PROTOCOL.md", "docs", "tests/transcripts"];
    let files = places.into_iter().flat_map(WalkDir::new).map(|entry| entry.unwrap().into_path());
    let scripts = files.filter(|path| match path.extension().and_then(|ending| ending.to_str()) {
        Some("md") => std::fs::read_to_string(path).unwrap().contains("```transcript"),
        ending => ending == Some("txt"),
    });
    let names = scripts.map(|path| path.display().to_string());
    let trials = names.map(|name| Trial::test(name.clone(), move || run(&name)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn run(path: &str) -> Result<(), Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_rwx"))
        .args(["test", "--timeout", "60", "--show", path])
        .output()?;
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    if !output.status.success() {
        return Err(said.into());
    }
    let lines: Vec<_> = said.lines().filter_map(|line| Some(line.split_once("S: ")?.1)).collect();
    assert!(!lines.is_empty(), "--show showed nothing");
    let too_wide: Vec<_> = lines.into_iter().filter(|line| !fits(line)).collect();
    if too_wide.is_empty() { Ok(()) } else { Err(format!("over 79 columns: {too_wide:#?}").into()) }
}

/// Only an address may take a line past the edge. No transcript has a long word or text that would.
fn fits(line: &str) -> bool {
    // A client takes the tag off before it shows the line.
    let line = line.strip_prefix("TEXT - ").unwrap_or(line);
    line.chars().count() <= 79 || line.contains("http://")
}
