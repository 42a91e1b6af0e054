//! What a room says without being asked, and its wording.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use super::{Name, OpenGame, Roster, SeatState, Standing};
use crate::game::protocol::game_texts::{house_rules, texts};
use crate::game::protocol::layout::{Field, WIDTH, time_left};
use crate::game::protocol::{Bye, GameResult, Prompt, ReplyLine};
use crate::game::text::{counted, ordinal};
use crate::rules::{Game, Meaning, Secret};

const MAX_WINNERS_NAMED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The player has a game to play.
    Round(OpenGame),
    Time {
        round: usize,
        seconds_left: u32,
    },
    Pause {
        round: usize,
        is_paused: bool,
    },
    Move(Box<SharedMove>),
    /// Someone else has put the player in this team. During a team round that changes their `state`.
    Team {
        team: Roster,
        state: SeatState,
    },
    /// A teammate wants to give the team's game up.
    Concede {
        round: usize,
        name: Name,
    },
    End(Box<RoundEnd>),
    Say(Arc<str>),
    Join(Name),
    /// The player has a new name.
    Renamed(Name),
    /// A group's founder has been away for long enough that anyone may move the room on. This says how.
    FounderAway(&'static str),
    /// A friend has set this round's secret. A private group hides their name.
    Setter {
        round: usize,
        name: Option<Name>,
        is_own: bool,
    },
    /// That player has finished their last game of the round.
    Done {
        name: Name,
        wins: u32,
        guesses: u32,
        games: usize,
    },
    /// Something has changed that the client has not been told about. It is sent only to connections that
    /// have asked with `WATCH`.
    Changed,
    /// The connection is no longer in the room.
    Dismissed(Bye),
}

/// Another player's guess, or their giving up, in a game that this player shares or has set the secret for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SharedMove {
    pub round: usize,
    /// A private group hides this from the setter.
    pub name: Option<Name>,
    pub is_from_teammate: bool,
    /// The game after the move.
    pub game: Arc<Game>,
    /// The secret, if the move has ended the game and this player may know it.
    pub secret: Option<Secret>,
    pub meaning: Option<Meaning>,
    /// Where the move leaves this player.
    pub state: SeatState,
}

/// How a round ended, as one connection is told it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundEnd {
    pub round: usize,
    pub shared_secrets: Arc<[Secret]>,
    /// Those who share the first place. `None` if this connection may not know.
    pub winners: Option<Arc<[Name]>>,
    /// True if the runner-up has as many points as the winner, who got there first.
    pub was_won_on_time: bool,
    /// A player's rank, and how many players the round has had.
    pub place: Option<(usize, usize)>,
    /// Whether the winners and the place are those of teams.
    pub in_teams: bool,
    /// The round's final standings. Only a group that is not private shows them to everyone.
    pub standings: Option<Arc<[Standing]>>,
    /// In such a group, how many rounds each friend has won.
    pub score: Arc<[(Name, usize)]>,
    /// The friend who has won this round by setting a secret that nobody found.
    pub victorious_setter: Option<Name>,
    /// The secret of a player's last game, if they may know it.
    pub own_secret: Option<Secret>,
    /// What the shared secrets mean. A secret of a player's own has its meaning told when that game ends.
    pub meanings: Arc<[Meaning]>,
}

impl Event {
    pub(crate) fn line(&self) -> ReplyLine {
        let event = |fields: &str| ReplyLine::new(format!("EVENT {fields}"));
        match self {
            Self::Round(game) => {
                let OpenGame { round, mode, games_left, seconds_left, guesses, .. } = *game;
                let seconds = Field(seconds_left);
                event(&format!("ROUND {round} {mode} {games_left} {seconds} {guesses}"))
                    .saying_what_fits(&open_game_texts(game))
            }
            Self::Time { round, seconds_left } => event(&format!("TIME {round} {seconds_left}"))
                .saying(format!("The time has changed: {} left.", time_left(*seconds_left))),
            Self::Pause { round, is_paused: true } => {
                event(&format!("PAUSE {round}")).saying("The clock has stopped. Wait a moment.")
            }
            Self::Pause { round, is_paused: false } => {
                event(&format!("UNPAUSE {round}")).saying("Play on.")
            }
            Self::Move(shared) => shared.line(),
            Self::Team { team, .. } => {
                let (name, members) = (&team.name, team.member_list());
                event(&format!("TEAM {name}")).saying_what_fits(&[
                    format!("Your team is {name}: {members}."),
                    format!("Members: {members}."),
                    "TEAMS lists its members.".into(),
                ])
            }
            Self::Concede { round, name } => event(&format!("CONCEDE {round} {name}"))
                .saying("To agree, type GIVEUP. Or else guess on."),
            Self::End(end) => end.line(),
            Self::Say(text) => event("SAY").saying(&**text),
            Self::FounderAway(advice) => {
                event("SAY").saying(format!("The founder is away, so {advice}"))
            }
            Self::Setter { round, name, is_own } => {
                let setter = name.as_ref().map_or("A friend", Name::as_str);
                event(&format!("SETTER {round} {}", Field(name.as_ref()))).saying(match is_own {
                    true => "You sit out, and see every guess.".into(),
                    false => format!("{setter} has set the secret."),
                })
            }
            Self::Renamed(name) => {
                event(&format!("NAME {name}")).saying(format!("Your name is now {name}."))
            }
            Self::Join(name) => event(&format!("JOIN {name}")),
            Self::Done { name, wins, guesses, games } => {
                let guesses = counted(*guesses as usize, "guess", "guesses");
                event(&format!("DONE {name}")).saying(match (games, wins) {
                    (1, 0) => format!("No win, after {guesses}."),
                    (1, _) => format!("Got it in {guesses}."),
                    (_, wins) => format!("Won {wins} of {games}, in {guesses}."),
                })
            }
            Self::Changed => event("CHANGED"),
            Self::Dismissed(why) => why.line(),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.line().fmt(f)
    }
}

impl SharedMove {
    fn line(&self) -> ReplyLine {
        let Self { round, name, game, .. } = self;
        let name = Field(name.as_ref());
        let fields = match game.last_turn().filter(|_| !game.is_given_up()) {
            Some((guess, hint)) => format!("EVENT GUESS {round} {name} {guess} {hint}"),
            None => format!("EVENT GIVEUP {round} {name}"),
        };
        let line = ReplyLine::new(fields);
        if game.outcome().is_none() || !self.is_from_teammate {
            return line;
        }
        let result = GameResult::of(game, self.secret).text();
        let next = Prompt::from(self.state).to_string();
        match &self.meaning {
            Some(meaning) => line.saying(format!("{result} {meaning} {next}")),
            None => {
                line.saying_what_fits(&[format!("{result} {next}"), result, next, String::new()])
            }
        }
    }
}

impl RoundEnd {
    /// The running score, such as `Rounds won: Ann 2, Bo 1.`, once there is more to it than this one round.
    pub(crate) fn score_text(&self) -> Option<String> {
        let rows = Vec::from_iter(self.score.iter().map(|(name, won)| format!("{name} {won}")));
        (self.round > 1 && rows.len() > 1).then(|| format!("Rounds won: {}.", rows.join(", ")))
    }

    fn winners_text(&self) -> String {
        match self.winners.as_deref() {
            None => format!("Round {} is over.", self.round),
            Some([]) => match &self.victorious_setter {
                Some(setter) => format!("Nobody got it, so {setter} won."),
                None => "Nobody won.".into(),
            },
            Some([name]) if self.was_won_on_time => format!("{name} won a tie, by being first."),
            Some([name]) => format!("{name} won."),
            Some(names) if names.len() > MAX_WINNERS_NAMED => {
                format!("{} players won. See BOARD {}.", names.len(), self.round)
            }
            Some([others @ .., last]) => {
                let others: Vec<_> = others.iter().map(Name::as_str).collect();
                format!("{} and {last} won.", others.join(", "))
            }
        }
    }

    /// The line has the running score too, if that fits. It has the meanings even if they make it wrap.
    fn line(&self) -> ReplyLine {
        let (mut line, winners) = (self.result(), self.winners_text());
        if let Some(score) = self.score_text() {
            let text = line.clone().for_people();
            line = line.saying_what_fits(&[
                format!("{text} {score}"),
                format!("{winners} {score}"),
                text,
            ]);
        }
        let start = line.clone().for_people();
        line.saying(self.meanings.iter().fold(start, |text, meaning| format!("{text} {meaning}")))
    }

    /// Who won, where this player came, and what the secret was.
    pub(crate) fn result(&self) -> ReplyLine {
        let you = if self.in_teams { "Your team is" } else { "You are" };
        let place = self.place.map(|(rank, all)| format!(" {you} {} of {all}.", ordinal(rank)));
        let start = self.winners_text() + &place.unwrap_or_default();

        // A round can have 1,000 secrets, but a line has only `WIDTH` columns, so the rest need not be
        // looked at.
        let shared: Vec<_> = self.shared_secrets.iter().take(WIDTH).map(|s| s.as_str()).collect();
        let mut texts = Vec::new();
        if shared.len() > 1 {
            texts.push(format!("{start} The secrets were {}.", shared.join(", ")));
            texts.extend(self.own_secret.map(|last| format!("{start} Your last was {last}.")));
        } else if let Some(secret) = self.own_secret.or(self.shared_secrets.first().copied()) {
            texts.extend([
                format!("{start} The secret was {secret}."),
                format!("{start} It was {secret}."),
            ]);
        }
        texts.push(start);
        ReplyLine::new(format!("EVENT END {} {}", self.round, Field(shared.first())))
            .saying_what_fits(&texts)
    }
}

/// What to say about a game that is open, from the fullest text to the shortest.
pub(super) fn open_game_texts(game: &OpenGame) -> Vec<String> {
    let usual = usual_texts(game);
    let Some(rules) = house_rules(game.mode) else { return usual.into() };
    let mut texts: Vec<_> = usual.iter().map(|text| format!("{rules} {text}")).collect();
    // A warning about the founder's words matters more than the rules, which `STATUS` has too.
    texts.push(if game.has_founders_words { usual[2].clone() } else { rules });
    texts
}

/// The texts of `open_game_texts` without the house rules.
fn usual_texts(game: &OpenGame) -> [String; 3] {
    let task = match game.guesses {
        0 if game.in_teams => {
            format!("Take turns. {}", (texts(game.mode.kind).task)(game.mode.length))
        }
        0 => (texts(game.mode.kind).task)(game.mode.length),
        _ => "See your HISTORY.".into(),
    };
    if game.has_founders_words {
        let warning = "The founder chose the words.";
        return [format!("{warning} {task}"), warning.into(), warning.into()];
    }
    let games = counted(game.games_left, "game", "games");
    let par = game.par.map(|par| format!(", par {par}")).unwrap_or_default();
    let shortest = game.par.map_or(task.clone(), |par| format!("Par {par}. {task}"));
    match game.seconds_left.map(time_left) {
        Some(time) => [
            format!("{games}, {time} left{par}. {task}"),
            format!("{time} left{par}. {task}"),
            shortest,
        ],
        None => [
            format!("{games}, no time limit{par}. {task}"),
            format!("{games}{par}. {task}"),
            shortest,
        ],
    }
}
