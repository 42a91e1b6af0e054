//! What a room says, for a person.

use super::tiles::{self, BOLD, paint};
use super::{Scene, game_over, rules, tables, task};
use crate::classroom::room::{Entered, Event, Key, OpenGame, Response, RoundEnd};
use crate::game::protocol::rooms::{RoomReply, opened, time_left};
use crate::game::protocol::{GameResult, Prompt};
use crate::game::text::counted;

pub(super) fn render(reply: &RoomReply, scene: &Scene) -> Vec<String> {
    match reply {
        RoomReply::Hosted { code, key, site } => {
            let mut lines = vec![format!(
                "Your room is {}. Students type JOIN {code} and their name.",
                paint(BOLD, code.as_str())
            )];
            lines.extend(site.iter().map(|site| format!("The projector: {site}/room/{code}")));
            lines.extend([way_back(key), Prompt::Host.to_string()]);
            lines
        }
        RoomReply::Founded { code, token, .. } => vec![
            format!(
                "Your group is {}. Friends type JOIN {code} and their name.",
                paint(BOLD, code.as_str())
            ),
            way_back(token),
            "When they are here, type START RWX or START DURDLE YELLOW.".into(),
        ],
        RoomReply::Response(response) => respond(response, scene),
        RoomReply::Event(event) => announce(event, scene),
    }
}

fn way_back(key: &Key) -> String {
    format!("To come back, type RESUME {}", key.reveal())
}

fn respond(response: &Response, scene: &Scene) -> Vec<String> {
    match response {
        Response::Entered(entered) => welcome(entered, scene),
        Response::GameOver { game, secret, state, mark } => game_over(
            &GameResult::of(game, *secret),
            Some(game),
            Prompt::after_game(*state, *mark),
            scene,
        ),
        Response::NextGame(game) => {
            vec![String::new(), format!("{} {}", paint(BOLD, &task(game.mode)), what_is_left(game))]
        }
        Response::History(game) => tiles::history(game.as_ref()),
        Response::Status(status) => tables::status(status, scene.total),
        Response::Board(rows) => tables::board(rows, scene.name),
        Response::Who(rows) | Response::Seats(rows) => tables::who(rows),
        Response::Rounds(rounds) => tables::rounds(rounds),
        Response::MyRounds(rounds) => tables::own_rounds(rounds),
        Response::Words(words) if words.is_empty() => {
            vec!["There are no words of your own, so the server's are used.".into()]
        }
        Response::Words(words) | Response::Secrets(words) => {
            vec![words.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(", ")]
        }
        Response::WordCount(count) => {
            vec![format!("The room has {}.", counted(*count, "word", "words"))]
        }
        Response::NewKey { name: None, key } => vec![way_back(key)],
        Response::NewKey { name, key } if name.as_ref() == scene.name => vec![way_back(key)],
        Response::NewKey { name: Some(name), key }
        | Response::Unkicked { name, key }
        | Response::Seated { name, token: key } => {
            vec![format!("{name} comes in with RESUME {}", key.reveal())]
        }
        Response::Opened(state) => vec![opened(*state).for_people()],
        Response::Done(line) => vec![line.clone().for_people()],
        Response::Hint(_) | Response::Together(_) => vec![response.to_string()],
    }
}

fn welcome(entered: &Entered, scene: &Scene) -> Vec<String> {
    let who = entered.name.as_ref().map_or("its host".into(), ToString::to_string);
    let mut lines = vec![format!("You are in room {} as {who}.", entered.code)];
    lines.extend(entered.token.iter().map(way_back));
    if entered.rounds_waiting > 0 {
        let waiting = counted(entered.rounds_waiting, "assignment is", "assignments are");
        lines.push(format!("{waiting} open. Type MYROUNDS."));
    }
    match entered.state.open_game() {
        Some(game) => lines.extend(round(&game)),
        None if entered.rounds_waiting == 0 => lines.push(scene.next.to_string()),
        None => {}
    }
    lines
}

fn announce(event: &Event, scene: &Scene) -> Vec<String> {
    match event {
        Event::Round(game) => round(game),
        Event::End(end) => round_end(end, scene),
        Event::Say(text) => vec![format!("{} {text}", paint(BOLD, "Message:"))],
        Event::Join(name) => vec![format!("{name} has joined.")],
        Event::Done { name, .. } => {
            vec![format!("{name} has finished. {}", event.line().for_people())]
        }
        _ => vec![event.line().for_people()],
    }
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
    lines.extend(game.has_founders_words.then(|| "The founder chose the words.".into()));
    lines.extend((game.guesses > 0).then(|| "HISTORY shows your guesses so far.".into()));
    lines
}

fn what_is_left(game: &OpenGame) -> String {
    let time = game.seconds_left.map(|seconds| format!(", in {}", time_left(seconds)));
    format!("{} to play{}.", counted(game.games_left, "game", "games"), time.unwrap_or_default())
}

fn round_end(end: &RoundEnd, scene: &Scene) -> Vec<String> {
    let mut lines = vec![String::new(), paint(BOLD, &end.line().for_people())];
    lines.extend(end.standings.iter().flat_map(|rows| tables::board(rows, scene.name)));
    lines.extend(scene.may_start_a_rematch.then(|| "A rematch? Type y.".into()));
    lines
}
