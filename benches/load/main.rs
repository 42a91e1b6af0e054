//! The load tool: `cargo bench --bench load [-- NAME...]`. For Linux, with two cores or more.
//!
//! It starts every server itself, on loopback and pinned to one core, and runs on another. It plays
//! real games and stops at the first wrong reply. `docs/performance.md` explains the figures.

mod bare;
mod bounds;
#[path = "../../tests/common/client.rs"]
mod client;
mod coach;
mod crowd;
mod download;
mod http;
mod lab;
mod ladder;
mod mischief;
mod neighbours;
mod process;
mod rooms;
mod soak;
mod speed;
mod strategy;
mod teams;
mod term;
mod watching;

use indicatif::{ProgressBar, ProgressStyle};

const SCENARIOS: [(&str, fn()); 19] = [
    ("speed", speed::one_in_flight),
    ("pipelined", speed::pipelined),
    ("school", speed::whole_school),
    ("memory", speed::idle_memory),
    ("start", rooms::start_fan_out),
    ("durable", rooms::durable_latency),
    ("scale", || {
        rooms::cpu_by_room_size();
        watching::cost_by_class_size()
    }),
    ("archive", rooms::old_rooms),
    ("grid", term::grid),
    ("neighbours", neighbours::waits),
    ("bodies", neighbours::memory),
    ("bounds", bounds::run),
    ("coach", coach::reviews),
    ("grading", coach::grading_beside_advice),
    ("wordlist", coach::huge_word_list),
    ("checks", lab::checks),
    ("download", download::first_hint),
    ("ladder", ladder::print),
    ("soak", soak::run),
];

/// Each figure is the median of at least this many runs.
const RUNS: usize = 7;

fn main() {
    // `cargo test --all-targets` runs this too, without `--bench`.
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    if flags == [bare::FLAG] {
        bare::serve(names[0].parse().unwrap());
    }
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let known = SCENARIOS.map(|(name, _)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("no scenario is called {name}. Choose from: {}", known.join(", "));
        std::process::exit(2);
    }
    rlimit::increase_nofile_limit(1 << 16).unwrap();
    process::pin_self();
    for (name, run) in SCENARIOS {
        if names.is_empty() || names.iter().any(|asked| asked == name) {
            println!("\n== {name}");
            run();
        }
    }
}

/// Shown on a terminal while it lives.
fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left").unwrap();
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

fn interleaved<S, T>(subjects: &[S], measure: impl FnMut(&S) -> T) -> Vec<Vec<T>> {
    interleaved_times(RUNS, subjects, measure)
}

/// Measures each subject in turn, again and again, so that drift affects them all alike.
fn interleaved_times<S, T>(
    times: usize,
    subjects: &[S],
    mut measure: impl FnMut(&S) -> T,
) -> Vec<Vec<T>> {
    let bar = progress(times * subjects.len());
    let mut results: Vec<_> = subjects.iter().map(|_| Vec::new()).collect();
    for _ in 0..times {
        for (subject, runs) in subjects.iter().zip(&mut results) {
            runs.push(measure(subject));
            bar.inc(1);
        }
    }
    results
}

/// The least, the median and the greatest.
fn spread(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    spread(values)[1]
}

fn millis(since: std::time::Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}
