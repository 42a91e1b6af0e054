//! Several of a host's commands as one request, so that a lost connection or a refusal cannot leave one of
//! the console's actions half done.
//!
//! The body has a command on each line. The answer has a reply on each line, or else one `ERR` line, and
//! then none of the commands has taken effect.

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use tokio_util::sync::CancellationToken;

use super::access::unavailable;
use super::host::Host;
use crate::classroom::lobby::Membership;
use crate::classroom::room::{HostRequest, Limits, Message, Request, RoomCommand};
use crate::game::protocol::{Command, ParsedLine, Prompt, Refusal, Reply, as_verb};

/// A command about a round tells every player of it, so one request has few of these.
const MAX_OTHER_COMMANDS: usize = 8;

pub(super) async fn together(host: Host, body: Body) -> Result<Response, Response> {
    let (body, turn) = host.upload(body).await?;
    let refuse = |refusal| Reply::Refused(refusal, Prompt::Host).to_string().into_response();
    let requests = parse(&String::from_utf8_lossy(&body)).map_err(refuse)?;
    let _turn = turn.begin().await;
    let mut membership = Membership::new(host.request.room().await?, CancellationToken::new());
    membership.send(Request::Together(host.request.bearer, requests));
    match membership.receive().await {
        Some(Message::Response(Ok(replies))) => Ok(replies.to_string().into_response()),
        Some(Message::Response(Err(error))) => Ok(refuse(error)),
        _ => Err(unavailable()),
    }
}

fn parse(lines: &str) -> Result<Vec<HostRequest>, Refusal> {
    let not_allowed = || Refusal::BadArgs("Those commands cannot be sent as one request.");
    let (mut about_seats, mut meanings, mut others) = (0, 0, 0);
    let one = |line: &str| {
        let ParsedLine::Command(Command::Room(command)) = as_verb(line.trim())? else {
            return Err(not_allowed());
        };
        let RoomCommand::Ask(Request::Host(request)) = *command else { return Err(not_allowed()) };
        match request {
            HostRequest::Seat(_)
            | HostRequest::Link(..)
            | HostRequest::Kick(_)
            | HostRequest::NewToken(_) => about_seats += 1,
            HostRequest::Define(..) => meanings += 1,
            HostRequest::Start(_)
            | HostRequest::Set(..)
            | HostRequest::Change(..)
            | HostRequest::Lock(_)
            | HostRequest::Show(_)
            | HostRequest::Letters(_)
            | HostRequest::AddWords(_)
            | HostRequest::ClearWords => others += 1,
            _ => return Err(not_allowed()),
        }
        let fits = about_seats <= Limits::STANDARD.seats
            && meanings <= Limits::STANDARD.words
            && others <= MAX_OTHER_COMMANDS;
        if fits { Ok(request) } else { Err(not_allowed()) }
    };
    lines.lines().map(one).collect()
}
