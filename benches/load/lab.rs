//! How long `rwx check` takes to pass a correct program.

use std::{process::Command, time::Instant};

use crate::process::{Process, RWX, scratch};
use crate::{interleaved, millis, spread};

pub fn checks() {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let checks = [
        format!("server {}", server.address),
        "client -- python3 examples/bot.py --host {host} --port {port} --resume {token}".into(),
        "hints -- python3 examples/hints.py examples/bot.py".into(),
    ];
    let runs = interleaved(&checks, |check| {
        let start = Instant::now();
        let output = Command::new(RWX).arg("check").args(check.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        millis(start) / 1e3
    });
    for (name, seconds) in ["server", "client", "hints"].into_iter().zip(runs) {
        let [_, median, most] = spread(seconds);
        println!("rwx check {name}: {median:.1} s, at most {most:.1} s");
    }
}
