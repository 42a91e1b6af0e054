//! `rwx roster`: a client that hosts a room for a moment, to seat a class list in it.

use std::{io, time::Duration};

use super::failure::{Failure, complain};
use super::{args::Roster, lists::read_text};
use crate::gradebook::{ClassList, Layout, Sheet, read_class_list};
use crate::protocol::Client;
use crate::text::{counted, quoted};

const TIMEOUT: Duration = Duration::from_secs(30);

pub(super) fn run(args: &Roster) -> Result<(), Failure> {
    let layout = Layout {
        name_columns: &args.name_column,
        id_column: args.id_column.as_deref(),
        header_line: args.header_line,
        whole_lines: args.lines,
    };
    let ClassList { students, header_line } =
        read_class_list(&read_text(&args.file, args.encoding)?, &layout)
            .map_err(|error| format!("{}: {error}", args.file.display()))?;
    if let Some(line @ 2..) = header_line {
        complain(format!(
            "the headings are on line {line}, so the lines above were taken for titles"
        ));
    }
    let mut out = io::stdout().lock();
    if args.dry_run {
        let mut sheet = Sheet::begin(&mut out, &["id", "full_name"])?;
        students.iter().try_for_each(|student| sheet.row(&[&student.id, &student.full_name]))?;
        return Ok(sheet.flush()?);
    }

    let key = std::env::var("RWX_HOST_KEY").unwrap_or_default();
    if key.trim().is_empty() || key.trim().contains(|c: char| !c.is_ascii_alphanumeric()) {
        return Err("put the room's host key in the environment variable RWX_HOST_KEY".into());
    }
    let blame = |error| format!("{}: {error}", args.server);
    let mut host = Client::connect(&args.server, TIMEOUT).map_err(blame)?;
    if !host.resume_as_host(key.trim()).map_err(blame)? {
        return Err("RWX_HOST_KEY holds a player's token, not the host key".into());
    }
    let sheet = Sheet::begin(&mut out, &["id", "full_name", "name", "token"]);
    let mut sheet = sheet
        .and_then(|mut sheet| sheet.flush().map(|()| sheet))
        .map_err(|error| format!("cannot print tokens, so nobody was seated: {error}"))?;
    let mut added = 0;
    for student in &students {
        let (name, token) = host.seat(student).map_err(|error| {
            let name = quoted(&student.full_name);
            format!(
                "stopped at {name}: {error}. Keep the tokens printed so far, and run this again"
            )
        })?;
        let token = token.unwrap_or_default();
        added += usize::from(!token.is_empty());
        // A token is shown only once, so it must not wait in a buffer.
        let printed = sheet
            .row(&[&student.id, &student.full_name, &name, &token])
            .and_then(|()| sheet.flush());
        printed.map_err(|error| format!("cannot print: {error}. As the host type TOKEN {name}, and run this again for the rest"))?;
    }
    let seats = counted(added, "new seat", "new seats");
    complain(format!("{seats}; {} had one already", students.len() - added));
    Ok(())
}
