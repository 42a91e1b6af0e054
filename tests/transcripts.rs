//! Gives each file under `tests/transcripts/`, and each page of the docs that has a `transcript`
//! block, to `rwx test`.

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
    let output =
        Command::new(env!("CARGO_BIN_EXE_rwx")).args(["test", "--timeout", "60", path]).output()?;
    let said = [output.stdout, output.stderr].concat();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&said).into()) }
}
