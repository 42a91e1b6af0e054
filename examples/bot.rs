//! A bot that plays RWX over TCP. It always guesses the lowest secret that fits all its hints so far.
//!
//! Start a server, and run `cargo run --example bot`. An argument sets another address.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use rwx::rules::{Secret, get_hint};

fn main() -> Result<(), Box<dyn Error>> {
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:7979".into());
    println!("Won in {} guesses.", play(&address)?);
    Ok(())
}

/// Plays one game, and returns the number of guesses. Public only so that the project's tests can call it.
pub fn play(address: &str) -> Result<usize, Box<dyn Error>> {
    let mut server = TcpStream::connect(address)?;
    // The first line is the greeting. It is skipped, since the server may begin with Durdle.
    let replies = BufReader::new(server.try_clone()?).lines().skip(1);
    let mut possible = Secret::all_rwx().to_vec();
    server.write_all(b"PLAY RWX\r\n")?;

    for reply in replies {
        let reply = reply?;
        // A reply is a keyword and its fields. Any text after " - " is for people, and may change.
        match reply.split(' ').collect::<Vec<_>>()[..] {
            ["GAME", ..] => {}
            ["HINT", hint, ..] => {
                let guess = possible[0];
                possible.retain(|secret| get_hint(guess.as_str(), secret.as_str()) == hint);
            }
            ["WIN", guesses, ..] => return Ok(guesses.parse()?),
            _ => return Err(format!("the server said {reply:?}").into()),
        }
        let guess = possible.first().ok_or("no secret fits the server's hints")?;
        server.write_all(format!("GUESS {guess}\r\n").as_bytes())?;
    }
    Err("the server closed the connection".into())
}
