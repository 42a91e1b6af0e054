//! A server for one script: this same program again, on a free port and a throwaway data file.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::script::Script;
use crate::test_tools::visible;

/// A script's own choice for these is dropped, with the value that follows.
const OURS_TO_CHOOSE: [&str; 4] = ["--data", "--listen", "--port", "--web"];

/// Dropping this ends the server, and deletes its data.
pub(super) struct OwnServer {
    pub address: String,
    child: Child,
    _data: TempDir,
}

impl OwnServer {
    pub fn start(script: &Script) -> Result<Self, String> {
        let mut server =
            Self::spawn(script).map_err(|error| format!("Cannot start a server: {error}"))?;
        let mut first_line = String::new();
        if let Some(stdout) = &mut server.child.stdout {
            let _ = BufReader::new(stdout).read_line(&mut first_line);
        }
        if let Some(address) = first_line.trim_end().strip_prefix("listening on ") {
            server.address = address.into();
            return Ok(server);
        }
        let mut complaints = String::new();
        if let Some(stderr) = &mut server.child.stderr {
            let _ = stderr.read_to_string(&mut complaints);
        }
        let place = script.flags.first().map_or(String::new(), |(_, place)| format!("{place}: "));
        let reason = visible(complaints.lines().last().unwrap_or_default());
        Err(format!("{place}the server did not start with these flags.\n{reason}"))
    }

    fn spawn(script: &Script) -> io::Result<Self> {
        let data = TempDir::new()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path().join("rwx.db"));
        let mut flags = script.flags.iter().map(|(flag, _)| flag.as_str());
        while let Some(flag) = flags.next() {
            if OURS_TO_CHOOSE.contains(&flag) {
                flags.next();
            } else if flag != "--lan"
                && !flag.split_once('=').is_some_and(|(name, _)| OURS_TO_CHOOSE.contains(&name))
            {
                command.arg(flag);
            }
        }
        // A word list in the flags is found beside the script.
        command.current_dir(std::path::absolute(&script.path)?.with_file_name(""));
        command.env("RUST_LOG", "off").env_remove("RWX_HOST_PASSWORD");
        let child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok(Self { address: String::new(), child, _data: data })
    }
}

impl Drop for OwnServer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
