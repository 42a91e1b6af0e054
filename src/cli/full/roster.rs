//! `rwx roster`: a client that hosts a room for a moment, to seat a class list in it.

use std::{io::Write, path::PathBuf, time::Duration};

use super::lists::{ClassArgs, refusal, tell};
use super::output::Output;
use crate::classroom::gradebook::{Place, Step, plan_seating};
use crate::classroom::lists::{ListedStudent, Reading, Remark, Sheet, Text, read_class_list};
use crate::cli::Failure;
use crate::game::text::{counted, quoted};
use crate::test_tools::Client;

const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(super) struct Roster {
    /// One name a line, CSV or a workbook
    #[arg(id = "list", value_name = "FILE")]
    file: PathBuf,
    /// Where the server is
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:7979")]
    server: String,
    /// Print the ids, full names and public names that the file gives, and seat nobody
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    class: ClassArgs,
}

pub(super) fn run(args: &Roster) -> Result<(), Failure> {
    let (_, table, choices) = args.class.open(&args.file)?;
    let mut reading = Reading::new(&table, &choices);
    let list = read_class_list(&mut reading).map_err(refusal(&args.file))?;
    let notes = args.output.write_with(|out| match args.dry_run {
        true => preview(&list, out).map(|()| Vec::new()),
        false => seat(&list, &args.server, out),
    })?;
    reading.report().chain(notes).for_each(|note| tell(&note));
    Ok(())
}

fn preview(list: &[ListedStudent], out: &mut dyn Write) -> Result<(), Failure> {
    let mut sheet = Sheet::begin(out, &["id", "full_name", "name"])?;
    for Place { student, name, .. } in plan_seating(list, &[], &[]).places {
        sheet.row(&[&Text(&student.id), &student.full_name, &name])?;
    }
    Ok(sheet.flush()?)
}

/// Returns what there is to say about the room's seats.
fn seat(list: &[ListedStudent], server: &str, out: &mut dyn Write) -> Result<Vec<Remark>, Failure> {
    let key = std::env::var("RWX_HOST_KEY").unwrap_or_default();
    if key.trim().is_empty() || key.trim().contains(|c: char| !c.is_ascii_alphanumeric()) {
        return Err("put the room's host key in the environment variable RWX_HOST_KEY".into());
    }
    let blame = |error| format!("{server}: {error}");
    let mut host = Client::connect(server, TIMEOUT).map_err(blame)?;
    if !host.resume_as_host(key.trim()).map_err(blame)? {
        return Err("RWX_HOST_KEY holds a player's token, not the host key".into());
    }
    let seats = host.seats(false).map_err(blame)?;
    let kicked = host.seats(true).map_err(blame)?;
    let mut seating = plan_seating(list, &seats, &kicked);
    let listed = seating.places.len();
    seating.places.retain(|place| !matches!(place.step, Step::IdIsTaken | Step::IdDiffers));
    if let (true, Some(first)) = (seating.places.is_empty(), seating.notes.first()) {
        let problem = "nobody was seated, since in no row do the id and the name fit one seat";
        return Err(format!("{problem}: {}", first.for_terminal()).into());
    }

    let sheet = Sheet::begin(out, &["id", "full_name", "name", "token"]);
    let mut sheet = sheet
        .and_then(|mut sheet| sheet.flush().map(|()| sheet))
        .map_err(|error| format!("cannot print tokens, so nobody was seated: {error}"))?;
    let mut added = 0;
    for Place { student, name, step } in &seating.places {
        let linked = if *step == Step::Link { host.link(name, student) } else { Ok(()) };
        let (name, token) = linked.and_then(|()| host.seat(student)).map_err(|error| {
            let name = quoted(&student.full_name);
            format!(
                "stopped at {name}: {error}. Keep the tokens printed so far, and run this again"
            )
        })?;
        let token = token.unwrap_or_default();
        added += usize::from(!token.is_empty());
        // A token is shown only once, so it must not wait in a buffer.
        let printed = sheet
            .row(&[&Text(&student.id), &student.full_name, &name, &token])
            .and_then(|()| sheet.flush());
        printed.map_err(|error| format!("cannot print: {error}. As the host type TOKEN {name}, and run this again for the rest"))?;
    }
    host.lock().map_err(|error| format!("all are seated, but the room is not locked: {error}"))?;

    let new = counted(added, "new seat", "new seats");
    let old = seating.places.len() - added;
    let rest = match listed - seating.places.len() {
        0 => String::new(),
        rows => format!("; {} left alone", counted(rows, "row was", "rows were")),
    };
    seating.notes.push(format!("{new}; {old} had one already{rest}. The room is locked").into());
    Ok(seating.notes)
}
