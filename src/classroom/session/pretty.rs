//! A room's responses and events in the styles that a client can turn on, which is mostly `PRETTY`.

use super::help::SET_A_SECRET;
use super::tables;
use crate::classroom::room::{
    Entered, Event, Key, Name, OpenGame, Response, RoundEnd, SharedMove, opened,
};
use crate::game::protocol::layout::time_left;
use crate::game::protocol::{GameResult, Prompt};
use crate::game::session::Session;
use crate::game::style::RoomReply;
use crate::game::style::pretty::tables::status;
use crate::game::style::pretty::tiles::{self, BOLD, paint};
use crate::game::style::pretty::{Scene, game_over, rules, task};
use crate::game::style::tagged::WayBack;
use crate::game::text::counted;
use crate::rules::Game;

impl RoomReply for Response {
    fn pretty(&self, scene: &Scene) -> Vec<String> {
        respond(self, scene)
    }

    fn hinted_game(&self) -> Option<&Game> {
        if let Self::Hint(game) = self { Some(game) } else { None }
    }

    fn result(&self) -> Option<GameResult> {
        if let Self::GameOver { game, .. } = self { Some(GameResult::of(game, None)) } else { None }
    }

    fn way_back(&self, session: &Session) -> Option<WayBack<'_>> {
        // A class's host also replaces students' tokens. A group's founder can replace only their own.
        let is_own = |name: &Option<Name>| name.is_none() || is_founder(session);
        match self {
            Self::Hosted { key, .. } | Self::Founded { token: key, .. } => {
                Some(WayBack::With(key.reveal()))
            }
            Self::NewKey { name, key } if is_own(name) => Some(WayBack::With(key.reveal())),
            Self::Entered(Entered { token: Some(key), .. }) => Some(WayBack::With(key.reveal())),
            Self::Entered(_) => Some(WayBack::Resumed),
            _ => None,
        }
    }
}

impl RoomReply for Event {
    fn pretty(&self, scene: &Scene) -> Vec<String> {
        match self {
            Self::Round(game) => round(game),
            Self::End(end) => round_end(end, scene),
            Self::Move(shared) => shared_move(shared),
            Self::Team { team, .. } => vec![format!("You are in a team. {}", tables::team(team))],
            Self::Concede { name, .. } => {
                vec![format!("{name} wants to give up. {}", self.line().for_people())]
            }
            Self::Say(text) => vec![format!("{} {text}", paint(BOLD, "Message:"))],
            Self::Join(name) => vec![format!("{name} has joined.")],
            Self::Done { name, .. } => {
                vec![format!("{name} has finished. {}", self.line().for_people())]
            }
            _ => vec![self.line().for_people()],
        }
    }

    fn is_only_for_programs(&self) -> bool {
        *self == Self::Changed
    }

    fn result(&self) -> Option<GameResult> {
        let Self::Move(shared) = self else { return None };
        let is_own_result = shared.is_from_teammate && shared.game.outcome().is_some();
        is_own_result.then(|| GameResult::of(&shared.game, None))
    }
}

fn shared_move(shared: &SharedMove) -> Vec<String> {
    let SharedMove { name, game, secret, state, .. } = shared;
    let name = name.as_ref().map_or("a friend", Name::as_str);
    let mut lines = match game.last_turn().filter(|_| !game.is_given_up()) {
        Some((guess, hint)) => {
            let row = tiles::row(game.guess_count(), guess, hint.as_str());
            vec![format!("{row}  from {}", paint(BOLD, name))]
        }
        None => vec![format!("The game was given up by {name}.")],
    };
    lines.extend(game.outcome().filter(|_| shared.is_from_teammate).map(|_| {
        format!("{} {}", paint(BOLD, &GameResult::of(game, *secret).text()), Prompt::from(*state))
    }));
    lines.extend(shared.meaning.iter().map(ToString::to_string));
    lines
}

fn is_founder(session: &Session) -> bool {
    session.member().is_some_and(|member| member.is_founder)
}

fn own_name<'a>(scene: &Scene<'a>) -> Option<&'a Name> {
    scene.session.member()?.name.as_ref()
}

fn how_to_come_back(key: &Key) -> String {
    format!("To come back, type RESUME {}", key.reveal())
}

fn respond(response: &Response, scene: &Scene) -> Vec<String> {
    match response {
        Response::Hosted { code, key, site } => {
            let mut lines = vec![format!(
                "Your room is {}. Students type JOIN {code} and their name.",
                paint(BOLD, code.as_str())
            )];
            lines.extend(site.iter().map(|site| format!("The projector: {site}/room/{code}")));
            lines.extend([how_to_come_back(key), Prompt::Host.to_string()]);
            lines
        }
        Response::Founded { code, token, .. } => vec![
            format!(
                "Your group is {}. Friends type JOIN {code} and their name.",
                paint(BOLD, code.as_str())
            ),
            how_to_come_back(token),
            "When they are here, type START RWX or START DURDLE YELLOW.".into(),
            SET_A_SECRET.into(),
        ],
        Response::Entered(entered) => welcome(entered, scene),
        Response::GameOver { game, secret, meaning, next, .. } => {
            game_over(&GameResult::of(game, *secret), meaning.as_ref(), Some(game), *next, scene)
        }
        Response::NextGame(game) => {
            vec![String::new(), format!("{} {}", paint(BOLD, &task(game.mode)), what_is_left(game))]
        }
        Response::History(game) => tiles::history(game.as_ref()),
        Response::Status(keys) => status(keys, scene.total),
        Response::Summary(summary) => tables::summary(summary),
        Response::Board(rows) => tables::board(rows, own_name(scene)),
        Response::Who(rows) | Response::Seats(rows) => tables::who(rows),
        Response::Teams(teams) if teams.is_empty() => {
            vec!["There are no teams. TEAM and a name founds one.".into()]
        }
        Response::Teams(teams) => teams.iter().map(tables::team).collect(),
        Response::Rounds(rounds) => tables::rounds(rounds),
        Response::MyRounds(rounds) => tables::own_rounds(rounds),
        Response::Words(words) if words.is_empty() => {
            vec!["There are no words of your own, so the server's are used.".into()]
        }
        Response::Words(words) | Response::Secrets(words) => {
            vec![words.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(", ")]
        }
        Response::NewKey { name: None, key } => vec![how_to_come_back(key)],
        Response::NewKey { name, key } if name.as_ref() == own_name(scene) => {
            vec![how_to_come_back(key)]
        }
        Response::NewKey { name: Some(name), key }
        | Response::Unkicked { name, key }
        | Response::Seated { name, token: key } => {
            vec![format!("{name} comes in with RESUME {}", key.reveal())]
        }
        Response::Opened(state) => vec![opened(*state).for_people()],
        Response::Done(line) => vec![line.clone().for_people()],
        Response::Hint(_) | Response::Games(_) | Response::Together(_) => {
            vec![response.to_string()]
        }
    }
}

fn welcome(entered: &Entered, scene: &Scene) -> Vec<String> {
    let who = entered.name.as_ref().map_or("its host".into(), ToString::to_string);
    let mut lines = vec![format!("You are in room {} as {who}.", entered.code)];
    lines.extend(entered.token.iter().map(how_to_come_back));
    if entered.rounds_waiting > 0 {
        let waiting = counted(entered.rounds_waiting, "assignment is", "assignments are");
        lines.push(format!("{waiting} open. Type MYROUNDS."));
    }
    match entered.state.open_game() {
        Some(game) => lines.extend(round(&game)),
        None if entered.rounds_waiting == 0 => lines.push(scene.session.prompt().to_string()),
        None => {}
    }
    lines
}

fn round(game: &OpenGame) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        format!("Round {}. {}", game.round, what_is_left(game)),
        rules(game.mode),
    ];
    lines.extend(game.par.map(|par| {
        format!("Par is {par}: a win in up to {par} guesses earns full marks, and each further guess takes off a quarter.")
    }));
    lines.extend(game.in_teams.then(|| {
        "Your team shares this game. After your guess, a teammate has 15 seconds to make the next.".into()
    }));
    lines.extend(game.has_founders_words.then(|| "The founder chose the words.".into()));
    lines.extend((game.guesses > 0).then(|| "HISTORY shows your guesses so far.".into()));
    lines
}

fn what_is_left(game: &OpenGame) -> String {
    let time = game.seconds_left.map(|seconds| format!(", in {}", time_left(seconds)));
    format!("{} to play{}.", counted(game.games_left, "game", "games"), time.unwrap_or_default())
}

fn round_end(end: &RoundEnd, scene: &Scene) -> Vec<String> {
    let mut lines = vec![String::new(), paint(BOLD, &end.result().for_people())];
    lines.extend(end.meanings.iter().map(ToString::to_string));
    lines.extend(end.standings.iter().flat_map(|rows| tables::board(rows, own_name(scene))));
    lines.extend(end.score_text());
    lines.extend(is_founder(scene.session).then(|| "A rematch? Type y.".into()));
    let is_host = scene.session.member().is_some_and(|member| member.name.is_none());
    lines.extend(
        is_host.then(|| "To talk it over with the class: SUMMARY, HIGHLIGHTS and SHOW.".into()),
    );
    let is_in_group = scene.session.member().is_some_and(|member| member.is_in_group);
    lines.extend(is_in_group.then(|| SET_A_SECRET.into()));
    lines
}
