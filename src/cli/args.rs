//! The flags and subcommands.

use std::{net::SocketAddr, path::PathBuf};

use bytesize::ByteSize;
use clap::{Parser, Subcommand, ValueEnum, builder::RangedU64ValueParser};

use super::records::{DataFile, Doomed, StoredRoom};
use super::{
    check::CheckArgs, grades::GradesArgs, lists::Words, output::Output, roster::Roster,
    test::TestArgs,
};
use crate::{
    Config,
    rules::{Kind, Rule, Secret},
};

/// Serves two code-breaking games, RWX and Durdle, to anyone with nc or telnet.
#[derive(Parser)]
#[command(name = "rwx", version, args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub serve: Serve,
}

#[derive(clap::Args)]
pub(super) struct Serve {
    /// Let other machines connect: listen on every interface
    #[arg(long)]
    pub lan: bool,
    /// Open the teacher's console in the browser, even if rwx is running already
    #[arg(long, conflicts_with = "no_web")]
    pub open: bool,
    /// The port for players
    #[arg(long, default_value_t = Config::PORT)]
    pub port: u16,
    /// Listen exactly here; may repeat, and port 0 picks a free one [default: this machine only]
    #[arg(long, value_name = "IP:PORT", conflicts_with_all = ["lan", "port"], value_parser = address)]
    pub listen: Vec<SocketAddr>,
    /// Serve the web pages exactly here [default: beside the game, on port 7980 or a free one]
    #[arg(long, value_name = "IP:PORT", value_parser = address)]
    pub web: Option<SocketAddr>,
    /// Serve no web pages
    #[arg(long, conflicts_with_all = ["web", "public_url"])]
    pub no_web: bool,
    /// The pages' address as students know it, if a proxy stands before them
    #[arg(long, value_name = "URL", value_parser = site)]
    pub public_url: Option<String>,
    /// The game that greets a new connection
    #[arg(long, default_value = "rwx", ignore_case = true)]
    pub game: GameName,
    #[command(flatten)]
    pub words: Words,
    /// Fix the secret of RWX games played alone
    #[arg(long, value_name = "DIGITS", value_parser = Secret::rwx)]
    pub secret: Option<Secret>,
    /// Fix the word of Durdle games played alone
    #[arg(long, value_parser = Kind::Durdle.traits().secret)]
    pub word: Option<Secret>,
    /// Give every connection the same sequence of secrets for games played alone
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The most players at once [default: what the descriptor limit allows]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    pub max_connections: Option<usize>,
    /// The most players from one address
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    #[arg(default_value_t = Config::MAX_PER_ADDRESS)]
    pub max_per_address: usize,
    /// Disconnect a player after this long without a request
    #[arg(long, value_name = "SECONDS", value_parser = positive::<u64>())]
    #[arg(default_value_t = Config::IDLE_SECONDS)]
    pub idle_timeout: u64,
    /// Turn off SUGGEST and PLAY REVERSE, which a bot could relay
    #[arg(long)]
    pub no_advice: bool,
    /// Only those who know this may open a class or a group [default: a class needs this machine, or the password that rwx prints]
    #[arg(long, value_name = "PASSWORD", env = "RWX_HOST_PASSWORD", hide_env_values = true)]
    #[arg(value_parser = password)]
    pub host_password: Option<String>,
    /// Let anyone who can connect open a class, with no password
    #[arg(long, conflicts_with = "host_password")]
    pub anyone_may_host: bool,
    /// The most classes in use at once, and the most groups
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    #[arg(default_value_t = Config::MAX_ROOMS)]
    pub max_rooms: usize,
    /// The most new classes from one address in a minute, and the most new groups
    #[arg(long, value_name = "N", value_parser = positive::<u32>())]
    #[arg(default_value_t = Config::ROOMS_PER_MINUTE)]
    pub rooms_per_minute: u32,
    #[command(flatten)]
    pub file: DataFile,
    /// The most that the data file may hold
    #[arg(long, value_name = "SIZE", value_parser = size, default_value_t = ByteSize(Config::MAX_DATA))]
    pub max_data: ByteSize,
    /// How to write logs to standard error; RUST_LOG sets the level
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Subcommand)]
pub(super) enum Task {
    /// Play on this terminal, with no network
    #[command(subcommand, arg_required_else_help = false)]
    Play(Play),
    /// Play on a server, with line editing and coloured tiles
    Connect {
        /// The server, with its port unless that is 7979
        #[arg(value_name = "HOST[:PORT]", default_value = "localhost")]
        server: String,
    },
    /// Run scripted protocol tests
    Test(TestArgs),
    /// Judge homework: a hint function, a console game, a client or a server
    #[command(subcommand, arg_required_else_help = false)]
    Check(CheckArgs),
    /// Print the word list in use
    Words(Words),
    /// Seat a class list in the room whose key is in RWX_HOST_KEY, and print the tokens as CSV
    Roster(Roster),
    /// Print a room's results as CSV
    Export {
        #[command(flatten)]
        room: StoredRoom,
        /// A row for every guess, with its time
        #[arg(long)]
        guesses: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Print a grade for each seat, as CSV or in your gradebook's own file
    Grades(GradesArgs),
    /// List the rooms in the data file
    Rooms(DataFile),
    /// Copy the data file, even while a server is using it
    Backup {
        /// The copy, which must not exist yet
        to: PathBuf,
        #[command(flatten)]
        file: DataFile,
    },
    /// Put a backup in place of the data file, which is kept, while no server is running
    Restore {
        /// A copy made by `rwx backup`, or one that the server rescued
        backup: PathBuf,
        #[command(flatten)]
        file: DataFile,
    },
    /// Replace a room's host key, while no server is running
    NewKey(StoredRoom),
    /// Delete a room and all its students' data for good, while no server is running (or else type DELETE as its host)
    Delete(Doomed),
    /// rwx starts this itself, to unpack the workbook on standard input within limits
    #[command(name = crate::classroom::lists::UNPACK_WORKBOOK, hide = true)]
    UnpackWorkbook { sheet: Option<String> },
    /// Print the notices of everything that is in this program
    Licenses,
    /// Print a script that lets your shell complete rwx's commands and flags
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(super) enum Play {
    /// Guess three different digits
    Rwx {
        /// Fix the secret
        #[arg(long, value_name = "DIGITS", value_parser = Secret::rwx)]
        secret: Option<Secret>,
    },
    /// Guess a word
    Durdle {
        /// Fix the word
        #[arg(long, value_parser = Kind::Durdle.traits().secret)]
        word: Option<Secret>,
        /// Which letters get a Y: plain, yellow or anywhere
        #[arg(long, default_value = "plain", value_parser = rule)]
        rule: Rule,
        #[command(flatten)]
        words: Words,
    },
}

pub(super) fn rule(name: &str) -> Result<Rule, &'static str> {
    Rule::named(name).ok_or("the rules are plain, yellow and anywhere")
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum GameName {
    Rwx,
    Durdle,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

fn positive<T: TryFrom<u64>>() -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..=u32::MAX.into())
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().map_err(|_| "give an IP address and a port, such as 127.0.0.1:7979 or [::1]:7979")
}

fn site(text: &str) -> Result<String, &'static str> {
    let url = text.parse::<axum::http::Uri>().ok().filter(|url| {
        matches!(url.scheme_str(), Some("http" | "https"))
            && url.path_and_query().is_some_and(|path| path == "/")
    });
    url.map(|_| text.trim_end_matches('/').to_lowercase())
        .ok_or("give an address with no path, such as https://rwx.example.org")
}

fn size(text: &str) -> Result<ByteSize, &'static str> {
    let size = text.parse().ok().filter(|&size| size >= ByteSize::kib(32));
    size.ok_or("give a size of at least 32KiB with its unit, such as 500MB or 20GiB")
}

fn password(text: &str) -> Result<String, &'static str> {
    let can_be_typed = (1..=200).contains(&text.trim().len()) && !text.contains(char::is_control);
    can_be_typed.then(|| text.into()).ok_or("a password is 1 to 200 bytes of plain text")
}

/// Clap's complaint and its tip, without the usage that follows them.
pub(super) fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let is_footer = |line: &&str| line.starts_with("Usage:") || line.starts_with("For more");
    let lines = text.lines().take_while(|line| !is_footer(line)).map(str::trim);
    let message = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    format!("{} (see rwx --help)", message.trim_start_matches("error: ").replace(" tip:", ";"))
}
