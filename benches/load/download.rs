//! From the archive that `.ci/release` has made to a first hint.

use std::{fs, process::Command, time::Instant};

use crate::client::Client;
use crate::process::{Process, scratch};
use crate::{RUNS, median, millis};

pub fn first_hint() {
    let name = format!("rwx-{}-linux-{}", env!("CARGO_PKG_VERSION"), processor());
    let archive = format!("{}/target/dist/{name}.tar.gz", env!("CARGO_MANIFEST_DIR"));
    let Ok(file) = fs::metadata(&archive) else {
        return println!("  There is no archive. Run .ci/release first.");
    };
    let times = (0..RUNS).map(|_| {
        let folder = scratch();
        let start = Instant::now();
        let unpacked = Command::new("tar").args(["-xzf", &archive]).current_dir(&folder).status();
        assert!(unpacked.unwrap().success());
        let program = format!("./{name}/rwx");
        let server = Process::build_of_rwx(&program, folder.path(), "info", "--secret 123");
        Client::for_load(server.address).request("GUESS 132", "HINT");
        millis(start)
    });
    println!(
        "  {:.1} MB; unpacking to a first hint: {:.0} ms",
        file.len() as f64 / 1e6,
        median(times)
    );
}

fn processor() -> &'static str {
    if cfg!(target_arch = "aarch64") { "arm64" } else { "x86_64" }
}
