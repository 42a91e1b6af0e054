//! The two games as dialogues on the local terminal.

use std::io::{self, BufRead, Read, Write};

use unicode_normalization::UnicodeNormalization;

use crate::game::protocol::Prompt;
use crate::game::protocol::game_texts::{house_rules, how_close};
use crate::game::text::counted;
use crate::rules::{Game, GameOptions, Kind, Mode, Outcome, PlayError, Secret, Turn, WordList};

/// The longest line, in bytes. A longer one is read as an empty line, which is an invalid guess.
const MAX_LINE: u64 = 512;

/// Plays Durdle on standard input and output until `target` is guessed or the input ends, and
/// returns the number of counted guesses.
///
/// `target` is 1 to 32 letters from a to z. For anything else this says so and returns 0.
///
/// ```no_run
/// let guesses = rwx::durdle_game("trick");
/// ```
pub fn durdle_game(target: &str) -> usize {
    durdle_game_by(target, GameOptions::plain(Kind::Durdle), None)
}

/// `words` is the list in use, whose words count as real ones.
pub(crate) fn durdle_game_by(
    target: &str,
    options: GameOptions,
    words: Option<&WordList>,
) -> usize {
    let mut guesses = 0;
    // A terminal that has gone away ends the game, just as the end of input does.
    let _ = Terminal::standard().durdle(target, options, words, &mut guesses);
    guesses
}

/// Plays RWX on standard input and output, until the player has had enough.
pub(crate) fn rwx_games(secrets: impl Iterator<Item = Secret>, options: GameOptions) {
    let _ = Terminal::standard().rwx(secrets, options);
}

struct Terminal {
    input: io::StdinLock<'static>,
    output: io::Stdout,
}

impl Terminal {
    fn standard() -> Self {
        Self { input: io::stdin().lock(), output: io::stdout() }
    }

    fn durdle(
        &mut self,
        target: &str,
        options: GameOptions,
        words: Option<&WordList>,
        guesses: &mut usize,
    ) -> io::Result<()> {
        let secret = match Secret::word(target, options.alphabet) {
            Ok(secret) => secret,
            Err(reason) => return writeln!(self.output, "Cannot play: {reason}."),
        };
        let mut game = Game::with_options(secret, options);
        let mode = game.mode();
        writeln!(self.output, "Welcome to Durdle! The target word has {} letters.", mode.length)?;
        self.tell_house_rules(mode)?;
        loop {
            let guess: String = self.ask("Enter a guess:")?.nfc().collect();
            let is_listed = || words.is_some_and(|words| words.has(&guess, mode));
            let played = mode
                .admit(&guess, Some(&game), is_listed)
                .and_then(|()| game.play(&guess).map_err(|_| PlayError::GameOver));
            let answer = match played {
                Ok(hint) => hint.to_string(),
                Err(PlayError::BadGuess(_)) => "Invalid guess.".into(),
                Err(refusal) => refusal.explain(Prompt::Guess(mode)).1,
            };
            writeln!(self.output, "{answer}")?;
            if played.is_err() {
                continue;
            }
            *guesses += 1;
            match game.outcome() {
                Some(Outcome::Won) => {
                    return writeln!(
                        self.output,
                        "Congratulations, you got it in {guesses} guesses!"
                    );
                }
                Some(Outcome::Lost) if mode.tries.is_some() => return self.tell_loss(&game),
                // `Game` stops at 1,000 guesses to limit its memory, but the original Durdle has no limit.
                Some(Outcome::Lost) => game = Game::with_options(secret, options),
                None => self.tell_tries_left(&game)?,
            }
        }
    }

    fn tell_house_rules(&mut self, mode: Mode) -> io::Result<()> {
        house_rules(mode).map_or(Ok(()), |rules| writeln!(self.output, "{rules}"))
    }

    fn tell_tries_left(&mut self, game: &Game) -> io::Result<()> {
        let left = counted(game.tries_left(), "try", "tries");
        game.mode().tries.map_or(Ok(()), |_| writeln!(self.output, "{left} left."))
    }

    fn tell_loss(&mut self, game: &Game) -> io::Result<()> {
        let guesses = counted(game.guess_count(), "guess", "guesses");
        writeln!(self.output, "Game over after {guesses}. The secret was {}.", game.secret())?;
        game.mode().tries.map_or(Ok(()), |_| writeln!(self.output, "{}", how_close(game)))
    }

    fn rwx(
        &mut self,
        secrets: impl Iterator<Item = Secret>,
        options: GameOptions,
    ) -> io::Result<()> {
        writeln!(self.output, "Welcome to RWX! Guess my 3 different digits.")?;
        writeln!(self.output, "R: a digit in its right place. X: one in a wrong place. W: none.")?;
        self.tell_house_rules(options.at_length(3))?;
        for secret in secrets {
            self.rwx_game(Game::with_options(secret, options))?;
            if !self.wants_another()? {
                break;
            }
        }
        writeln!(self.output, "Thanks for playing.")
    }

    fn rwx_game(&mut self, mut game: Game) -> io::Result<()> {
        let outcome = loop {
            match game.guess(&self.ask("Enter a guess: ")?) {
                Ok(Turn::Hint(hint)) => {
                    writeln!(self.output, "{hint}")?;
                    self.tell_tries_left(&game)?;
                }
                Ok(Turn::Over(outcome)) => break outcome,
                Err(_) => writeln!(self.output, "Invalid guess. Type exactly 3 digits.")?,
            }
        };
        let guesses = counted(game.guess_count(), "guess", "guesses");
        let points = game.points();
        match outcome {
            Outcome::Won => writeln!(self.output, "You got it in {guesses}, for {points} points."),
            Outcome::Lost => self.tell_loss(&game),
        }
    }

    fn wants_another(&mut self) -> io::Result<bool> {
        loop {
            match self.ask("Play again? (Y/N) ")?.as_str() {
                "Y" | "y" => return Ok(true),
                "N" | "n" => return Ok(false),
                _ => {}
            }
        }
    }

    /// The end of input is an error here, so that `?` leaves the whole dialogue.
    fn ask(&mut self, prompt: &str) -> io::Result<String> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let mut line = Vec::new();
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            writeln!(self.output)?;
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            line.clear();
        }
        Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into())
    }
}
