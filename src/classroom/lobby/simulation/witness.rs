//! What the clients know, going only by what each was told. Every message is checked as it arrives.

use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::game::protocol::Status;
use crate::rules::{Outcome, Points};

#[derive(Default)]
pub(super) struct Witness {
    clients: BTreeMap<ConnectionId, Client>,
    /// Every key that was ever issued, and the seat that it was for.
    keys: Vec<KeyHash>,
    seat_of_key: HashMap<KeyHash, SeatId>,
    seats_made: usize,
    facts_read: usize,
    /// For each seat and round, what its moves were said to have earned.
    pub told: HashMap<(SeatId, usize), Told>,
    /// The rounds that were announced as over for everyone.
    ended: BTreeSet<usize>,
    /// A round whose secret was shown to this seat, or with `None` to anyone, takes no more moves.
    revealed: HashSet<(Option<SeatId>, usize)>,
    pub granted: HashSet<Pattern>,
    pub responses: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Told {
    pub points: Points,
    pub wins: u32,
    pub guesses: u32,
}

impl Told {
    pub fn add(&mut self, other: Self) {
        self.points += other.points;
        self.wins += other.wins;
        self.guesses += other.guesses;
    }
}

impl From<Tally> for Told {
    fn from(Tally { points, wins, guesses, .. }: Tally) -> Self {
        Self { points, wins, guesses }
    }
}

#[derive(Default)]
struct Client {
    waits_for: Option<Pattern>,
    /// The key that it is resuming with.
    key: Option<KeyHash>,
    is_in: bool,
    has_commands: bool,
    seat: Option<SeatId>,
    /// The game that it was last told to play.
    game: Option<OpenGame>,
}

impl Witness {
    pub fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        self.clients.keys().copied()
    }

    /// The players who are in the room.
    pub fn players(&self) -> impl Iterator<Item = (ConnectionId, SeatId)> {
        self.clients.iter().filter_map(|(&connection, client)| Some((connection, client.seat?)))
    }

    /// The latest few, most of which are still good.
    pub fn keys(&self) -> &[KeyHash] {
        &self.keys[self.keys.len().saturating_sub(5)..]
    }

    /// The latest key that is a host's, or a founder's.
    pub fn host_key(&self, room: &Room) -> KeyHash {
        let owner = room.is_group().then_some(&0);
        *self.keys.iter().rfind(|key| self.seat_of_key.get(key) == owner).unwrap()
    }

    pub fn token_of(&self, seat: SeatId) -> KeyHash {
        *self.keys.iter().rfind(|key| self.seat_of_key.get(key) == Some(&seat)).unwrap()
    }

    pub fn game_of(&self, connection: ConnectionId) -> Option<OpenGame> {
        self.clients.get(&connection)?.game
    }

    pub fn is_waiting(&self) -> bool {
        self.clients.values().any(|client| client.waits_for.is_some())
    }

    /// Usually someone whom the request is meant for, and sometimes anyone.
    pub fn choose_asker(&self, kind: Pattern, rng: &mut ChaCha8Rng) -> Option<ConnectionId> {
        let is_anyone = rng.random_ratio(1, 8);
        let fits = |client: &Client| match kind {
            _ if requests::is_for_hosts(kind) => client.has_commands,
            "GUESS guess" => client.game.is_some(),
            _ => client.seat.is_some(),
        };
        let free =
            self.clients.iter().filter(|(_, client)| client.is_in && client.waits_for.is_none());
        free.filter(|(_, client)| is_anyone || fits(client)).map(|(&id, _)| id).choose(rng)
    }

    pub fn note_request(&mut self, from: ConnectionId, kind: Pattern, request: &Request) {
        let client = self.clients.entry(from).or_default();
        client.waits_for = Some(kind);
        if let Request::Resume(key) = request {
            client.key = Some(*key);
        }
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.clients.remove(&connection);
    }

    pub fn close_all(&mut self) {
        self.clients.clear();
    }

    /// Learns whose each key is. Names would not do, since they can change within one batch.
    pub fn read_record(&mut self, facts: &[Fact]) {
        for fact in facts.iter().skip(self.facts_read) {
            let (key, seat) = match *fact {
                Fact::HostKey(key) => (key, None),
                Fact::Token { seat, token } | Fact::Unkicked { seat, token } => (token, Some(seat)),
                Fact::Seated { token, .. } => {
                    self.seats_made += 1;
                    (token, Some(self.seats_made - 1))
                }
                _ => continue,
            };
            self.keys.push(key);
            self.seat_of_key.extend(seat.map(|seat| (key, seat)));
        }
        self.facts_read = facts.len();
    }

    pub fn hear(&mut self, to: ConnectionId, message: Message, room: &Room) {
        let Some(mut client) = self.clients.remove(&to) else { return };
        match message {
            Message::Event(Event::Dismissed(_)) => return,
            Message::Event(event) => self.hear_event(&mut client, &event, room),
            Message::Response(response) => {
                let kind = client.waits_for.take().expect("a response that nobody asked for");
                self.responses += 1;
                match response {
                    Ok(response) => self.hear_response(&mut client, kind, &response, room),
                    Err(_) if !client.is_in => return,
                    Err(_) => {}
                }
            }
        }
        self.clients.insert(to, client);
    }

    fn hear_event(&mut self, client: &mut Client, event: &Event, room: &Room) {
        assert!(client.is_in && !event.to_string().is_empty());
        match event {
            Event::Round(game) => client.game = Some(*game),
            Event::Team { state, .. } => client.game = state.open_game(),
            Event::Move(shared) if !shared.is_from_teammate => {
                assert_eq!(room.round(shared.round).unwrap().plan.setter, client.seat);
                assert!(client.game.is_none(), "a setter was given a game");
            }
            Event::Move(shared) => {
                let announced = client.game.expect("a move in a game that was never announced");
                assert_eq!((shared.round, shared.game.mode()), (announced.round, announced.mode));
                assert!(announced.in_teams, "a guess was shown to a rival");
                assert!(shared.secret.is_none() || !room.summary(shared.round).unwrap().is_shared);
                client.game = shared.state.open_game();
            }
            Event::End(end) => {
                client.game = None;
                if end.winners.is_some() || !end.shared_secrets.is_empty() {
                    self.ended.insert(end.round);
                }
                if !end.shared_secrets.is_empty() {
                    self.revealed.insert((None, end.round));
                }
                // In a class a make-up may follow, and `Status` shows whether it has given a secret away.
                if end.own_secret.is_some() && room.is_group() {
                    self.revealed.insert((client.seat, end.round));
                }
            }
            _ => {}
        }
    }

    fn hear_response(
        &mut self,
        client: &mut Client,
        kind: Pattern,
        response: &Response,
        room: &Room,
    ) {
        assert!(!response.to_string().is_empty());
        self.granted.insert(kind);
        let is_guess = kind == "GUESS guess";
        match response {
            Response::Entered(entered) => {
                let key = entered.token.map(|token| token.hash()).or(client.key).unwrap();
                client.is_in = true;
                client.seat = self.seat_of_key.get(&key).copied();
                client.has_commands = entered.is_founder || client.seat.is_none();
                client.game = entered.state.open_game();
            }
            Response::Opened(state) => client.game = state.open_game(),
            Response::NextGame(game) => client.game = Some(*game),
            Response::Hint(game) => {
                assert_eq!(
                    game.mode(),
                    client.game.unwrap().mode,
                    "not the game that was announced"
                );
                self.count_move(client, is_guess, None);
            }
            Response::GameOver { game, secret, meaning, .. } => {
                assert!(
                    meaning.iter().all(|it| Some(it.word()) == *secret),
                    "a meaning gave a secret away"
                );
                let announced = client.game.unwrap();
                assert_eq!(game.mode(), announced.mode, "not the game that was announced");
                let is_shared = room.summary(announced.round).unwrap().is_shared;
                assert_eq!(secret.is_none(), is_shared, "only a shared secret is withheld");
                self.count_move(client, is_guess, Some(game));
                client.game = None;
            }
            Response::History(Some(game)) if kind == "REVIEW" => {
                let is_in = |round: &Round| {
                    round.progress(client.seat.unwrap()).is_some_and(|own| own.game == *game)
                };
                let mut shared = room.rounds().iter().filter(|round| !round.plan.shared.is_empty());
                let is_over_for_good = room.is_group() || shared.any(|round| is_in(round));
                let could_go_on = game.outcome().is_none() && !is_over_for_good;
                assert!(!could_go_on || game.guess_count() == 0, "a review gave a secret away");
            }
            Response::History(Some(game)) if kind.ends_with("seat round") => {
                if let Some(seat) = client.seat {
                    check_may_see(seat, game, kind.starts_with("REVIEW"), room);
                }
            }
            Response::Status(status) => {
                assert!(status.meaning.iter().all(|it| Some(it.0.word()) == status.secret));
                let (Some(_), Some(round)) = (client.seat, status.round) else { return };
                let told = client.game.map(|game| {
                    let mut told = Status { round: Some(game.round), ..(**status).clone() };
                    told.describe_options(game.mode.into());
                    told
                });
                let is_playing = status.state == Some("PLAYING");
                assert_eq!(
                    is_playing.then_some(&**status),
                    told.as_ref(),
                    "not the announced game"
                );
                if status.secret.is_some() && status.secrets == Some("SHARED") {
                    self.revealed.insert((None, round));
                } else if status.secret.is_some() && status.outcome.is_none() {
                    self.revealed.insert((client.seat, round));
                }
            }
            _ => {}
        }
    }

    /// A move counts in the round that its player was last told to play.
    fn count_move(&mut self, client: &Client, is_guess: bool, finished: Option<&Game>) {
        let round = client.game.expect("a move in a game that was never announced").round;
        let is_revealed =
            [None, client.seat].iter().any(|&to| self.revealed.contains(&(to, round)));
        assert!(!is_revealed, "a move in round {round}, whose secret was shown");
        let told = self.told.entry((client.seat.unwrap(), round)).or_default();
        told.guesses += u32::from(is_guess);
        if let Some(game) = finished {
            told.points += game.points();
            told.wins += u32::from(game.outcome() == Some(Outcome::Won));
        }
    }

    pub fn watch_projector(&mut self, board: &Board) {
        let Some(race) = &board.round else { return };
        assert!(
            board.shown.as_ref().is_none_or(|shown| shown.round != race.number || !race.running)
        );
        self.ended.extend((!race.running).then_some(race.number));
        if race.secrets.as_ref().is_some_and(|secrets| !secrets.is_empty()) {
            self.revealed.insert((None, race.number));
        }
    }

    pub fn check_nothing_was_taken_back(&self, room: &Room) {
        assert!(self.ended.iter().all(|&round| !room.is_running(round)), "a round has reopened");
    }
}

/// A player has been handed this game for a name and a round.
fn check_may_see(own: SeatId, game: &Game, is_review: bool, room: &Room) {
    // The history of a game with no guess is empty, and such a game equals every other with its secret.
    if game.guess_count() == 0 && !is_review {
        return;
    }
    let is_harmless = |round: &Round, seat: SeatId| {
        let is_teammate =
            round.team_name(own).is_some() && round.team_name(own) == round.team_name(seat);
        let is_over = !round.is_running();
        let may_read = seat == own
            || is_teammate
            || round.is_set_by(own)
            || (is_over && !round.is_assignment());
        let is_secret_out = match round.plan.shared.is_empty() {
            true => game.outcome().is_some() || (is_over && room.is_group()),
            false => is_over,
        };
        may_read && (is_secret_out || !is_review)
    };
    // Another request of the same batch may have changed the game since, and then it is not found.
    let mut places = room
        .rounds()
        .iter()
        .flat_map(|round| {
            let has_it = |&seat: &SeatId| round.progress(seat).is_some_and(|it| it.game == *game);
            room.seats().all().map(|(seat, _)| seat).filter(has_it).map(move |seat| (round, seat))
        })
        .peekable();
    assert!(
        places.peek().is_none() || places.any(|(round, seat)| is_harmless(round, seat)),
        "a game leaked"
    );
}
