//! Runs each file under `tests/transcripts/`, and each `transcript` block in the docs, against a
//! server of its own. `tests/README.md` describes the format.

mod common;

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::{fs, path::Path};

use common::{Client, Server};
use libtest_mimic::{Arguments, Failed, Trial};

/// Numbered lines.
type Script = Vec<(usize, String)>;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    for path in ["README.md", "PROTOCOL.md", "docs", "tests/README.md", "tests/transcripts"] {
        collect(root, &root.join(path), &mut trials);
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn collect(root: &Path, path: &Path, trials: &mut Vec<Trial>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|e| collect(root, &e.unwrap().path(), trials));
    }
    let name = path.strip_prefix(root).unwrap().display().to_string();
    let mut add = |name, script: Script| trials.push(Trial::test(name, move || run(&script)));
    let read = || -> Script {
        let text = fs::read_to_string(path).unwrap();
        (1..).zip(text.trim_start_matches('\u{feff}').lines().map(String::from)).collect()
    };
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("txt") => add(name, read()),
        Some("md") => {
            let mut lines = read().into_iter();
            while let Some((number, _)) = lines.find(|(_, line)| line == "```transcript") {
                let block = lines.by_ref().take_while(|(_, line)| line != "```");
                add(format!("{name}:{number}"), block.collect());
            }
        }
        _ => {}
    }
}

fn run(script: &Script) -> Result<(), Failed> {
    let flags = script.iter().filter_map(|(_, line)| line.strip_prefix("flags:"));
    let server = Server::start(&flags.collect::<Vec<_>>().join(" "));
    let mut stage = Stage { server, clients: BTreeMap::new(), values: HashMap::new() };
    let is_step =
        |line: &str| !(line.is_empty() || line.starts_with('#') || line.starts_with("flags:"));
    let steps: Vec<_> = script.iter().filter(|(_, line)| is_step(line.trim())).collect();
    if steps.is_empty() {
        return Err("the transcript is empty".into());
    }
    for (number, line) in steps {
        stage.step(line).map_err(|problem| format!("line {number}: {line}\n{problem}"))?;
    }
    // Nothing may be left over.
    for (name, client) in &mut stage.clients {
        client.send("PING");
        match client.try_line()? {
            Some(line) if line == "PONG" => {}
            None => return Err(format!("the server closed {name:?}: add `S closes`").into()),
            Some(line) => return Err(format!("{name:?} was also sent: {line}").into()),
        }
    }
    Ok(())
}

struct Stage {
    server: Server,
    clients: BTreeMap<String, Client>,
    /// What each `$name` stands for.
    values: HashMap<String, String>,
}

impl Stage {
    fn step(&mut self, line: &str) -> Result<(), Box<dyn std::error::Error>> {
        let (head, text) = line.split_once(':').unwrap_or((line, ""));
        let text = text.strip_prefix(' ').unwrap_or(text);
        let head: Vec<_> = head.split_whitespace().collect();
        let (name, action) = match head[..] {
            ["C" | "S", ..] | [] => ("", &head[..]),
            [name, ..] => (name, &head[1..]),
        };
        let address = self.server.address;
        let client = self.clients.entry(name.into()).or_insert_with(|| Client::connect(address));
        match action {
            ["C"] => {
                let words = text.split(' ').map(|w| self.values.get(w).map_or(w, String::as_str));
                client.send(&words.collect::<Vec<_>>().join(" "));
            }
            ["C", "bytes"] => client.send_bytes(&unescape(text)?),
            ["C", "ends"] => client.end_input(),
            ["C", "closes"] => drop(self.clients.remove(name)),
            ["S"] => {
                let got = client.try_line()?.ok_or("the server closed")?;
                if !matches(text, &got, &mut self.values) {
                    return Err(format!("the server sent: {got}").into());
                }
            }
            ["S", "bytes"] => {
                let expected = unescape(text)?;
                let mut got = vec![0; expected.len()];
                client.0.read_exact(&mut got)?;
                if got != expected {
                    return Err(format!("the server sent: {}", got.escape_ascii()).into());
                }
            }
            ["S", "closes"] => match client.try_line()? {
                None => drop(self.clients.remove(name)),
                Some(got) => return Err(format!("the server sent: {got}").into()),
            },
            _ => return Err("this is no step: see tests/README.md".into()),
        }
        Ok(())
    }
}

fn matches(pattern: &str, line: &str, values: &mut HashMap<String, String>) -> bool {
    let compare_text = pattern.contains(" - ");
    let mut words = line.split_whitespace().take_while(|&word| compare_text || word != "-");
    for expected in pattern.split_whitespace() {
        if expected == "..." {
            return true;
        }
        let Some(word) = words.next() else { return false };
        let fits = match expected {
            "*" => true,
            _ if expected.starts_with('$') => {
                values.entry(expected.into()).or_insert_with(|| word.into()) == word
            }
            _ => expected == word,
        };
        if !fits {
            return false;
        }
    }
    words.next().is_none()
}

fn unescape(text: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, width) = match escape.bytes().next() {
            Some(b'n') => (b'\n', 1),
            Some(b'r') => (b'\r', 1),
            Some(b't') => (b'\t', 1),
            Some(b'0') => (0, 1),
            Some(b'x') => (u8::from_str_radix(escape.get(1..3).unwrap_or_default(), 16)?, 3),
            _ => return Err(r"the escapes are \n, \r, \t, \0 and \xNN".into()),
        };
        bytes.push(byte);
        rest = &escape[width..];
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}
