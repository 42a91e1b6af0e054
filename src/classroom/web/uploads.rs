//! What the console sends for the server's readers to read. None of this changes a room: the console
//! shows the teacher the outcome, and then sends the usual commands.

use std::{path::PathBuf, sync::Arc};

use axum::body::Body;
use axum::extract::{FromRequestParts, Query, rejection::QueryRejection};
use axum::http::request::Parts;
use axum::response::Response;
use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Site;
use super::downloads::Grading;
use super::host::Host;
use crate::classroom::gradebook::{Cell, Filled, Gradebook, KnownSeat, Place, Wish, plan_seating};
use crate::classroom::lists::{
    Document, Layout, OddRows, Opening, Remark, Table, read_class_list, read_word_list,
};
use crate::classroom::room::{Limits, Room};
use crate::rules::{Alphabet, Language};

type Outcome = Result<Response, Response>;

/// What the teacher has said about a file. Columns count from 1.
#[derive(Deserialize)]
pub(super) struct Choices {
    encoding: Option<String>,
    sheet: Option<String>,
    /// One column, or two with a comma between them.
    names: Option<String>,
    id: Option<String>,
    header_line: Option<u64>,
    #[serde(default)]
    lines: bool,
    odd_rows: Option<OddRows>,
    word_column: Option<usize>,
    /// The tag of a word list's language.
    language: Option<String>,
    #[serde(skip)]
    program: Option<PathBuf>,
}

impl FromRequestParts<Arc<Site>> for Choices {
    type Rejection = QueryRejection;

    async fn from_request_parts(
        parts: &mut Parts,
        site: &Arc<Site>,
    ) -> Result<Self, QueryRejection> {
        let Query(choices) = Query::try_from_uri(&parts.uri)?;
        Ok(Self { program: site.server.context.config.rwx_program.clone(), ..choices })
    }
}

impl Choices {
    fn open(&self, body: &[u8]) -> Result<Document, Remark> {
        let label = self.encoding.as_deref().unwrap_or_default();
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        Document::open(
            body,
            &Opening { encoding, sheet: self.sheet.as_deref(), program: self.program.as_deref() },
        )
    }

    fn layout(&self) -> Layout {
        let names = self.names.iter().flat_map(|names| names.split(',').take(2));
        Layout {
            name_columns: names.map(String::from).collect(),
            id_column: self.id.clone(),
            header_line: self.header_line,
            whole_lines: self.lines,
            odd_rows: self.odd_rows,
        }
    }

    /// Lets `read` fill in an answer. A file that is refused still gets one, with the problem and with
    /// whatever was found before it, since the teacher needs the sheets and columns to choose from.
    fn answer(
        &self,
        body: &[u8],
        read: impl FnOnce(&Document, &mut Value) -> Result<(), Remark>,
    ) -> Value {
        let mut answer = json!({ "sheets": [], "columns": [], "notes": [] });
        let outcome = self.open(body).and_then(|file| {
            answer["sheets"] = file.sheets.clone().into();
            answer["notes"] = sentences(&file.note);
            read(&file, &mut answer)
        });
        answer["problem"] = outcome.err().map(|problem| capitalised(&problem.for_console())).into();
        answer
    }
}

/// A remark as the console shows it: "it has 6000 words" becomes "It has 6000 words".
///
/// Only rwx's own opening words get a capital, because a remark can also begin with a seat's name.
fn capitalised(remark: &str) -> String {
    const OPENINGS: &str = "all column each filled in it left line most names no none round that the there they to what";
    let first_word = remark.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    let mut shown = remark.to_owned();
    if OPENINGS.split(' ').any(|opening| Some(opening) == first_word) {
        shown[..1].make_ascii_uppercase();
    }
    shown
}

fn sentences<'a>(notes: impl IntoIterator<Item = &'a Remark>) -> Value {
    notes.into_iter().map(|note| capitalised(&note.for_console())).collect()
}

pub(super) async fn class_list(host: Host, choices: Choices, body: Body) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond_with_json(move || {
        Ok(choices.answer(&body, |file, answer| {
            let layout = choices.layout();
            let table = Table::read(file, &layout);
            answer["columns"] = table.labels().into();
            let list = read_class_list(&table, &layout)?;
            let seating =
                plan_seating(&list, &known_seats(&room, false), &known_seats(&room, true));
            answer["places"] = seating.places.iter().map(place).collect();
            answer["unlisted"] = seating.unlisted.iter().map(|(name, _)| name.as_str()).collect();
            answer["notes"] = sentences(file.note.iter().chain(&list.notes).chain(&seating.notes));
            Ok(())
        }))
    });
    answer.await
}

fn known_seats(room: &Room, kicked: bool) -> Vec<KnownSeat> {
    let seats = room.seats().all().filter(|(_, seat)| seat.kicked == kicked);
    seats.map(|(_, seat)| (seat.name.clone(), seat.student.clone())).collect()
}

fn place(Place { student, name, step }: &Place) -> Value {
    json!({ "id": student.id, "full_name": student.full_name, "name": name.as_str(), "step": step })
}

pub(super) async fn word_list(host: Host, choices: Choices, body: Body) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let answer = turn.respond_with_json(move || {
        Ok(choices.answer(&body, |file, answer| {
            let named = choices.language.as_deref().and_then(Language::named);
            let alphabet = named.map_or(Alphabet::Any, Alphabet::Of);
            let read = read_word_list(file, choices.word_column, alphabet);
            answer["columns"] = read.columns.into();
            answer["notes"] = sentences(&read.notes);
            let list = read.list?;
            let count = list.words().len();
            if count > Limits::STANDARD.words {
                return Err(format!(
                    "it has {count} words, and a room holds {}",
                    Limits::STANDARD.words
                )
                .into());
            }
            answer["has_other_letters"] =
                list.words().iter().any(|word| !word.as_str().is_ascii()).into();
            // The console proposes a language, and offers the others that have the list's script.
            let language = alphabet.for_words(list.words()).language();
            let has_script = |other: &Language| {
                other.alphabet().is_some()
                    && language.is_some_and(|it| it.script() == other.script())
            };
            answer["language"] = language.map(Language::tag).into();
            answer["languages"] = Language::all().filter(has_script).map(Language::tag).collect();
            answer["words"] = list.words().iter().map(|word| word.as_str()).collect();
            Ok(())
        }))
    });
    answer.await
}

#[derive(Deserialize)]
pub(super) struct GradeColumn {
    column: Option<String>,
    #[serde(default)]
    keep: bool,
}

impl GradeColumn {
    fn fill(&self, gradebook: &Gradebook, grading: Grading, room: &Room) -> Result<Filled, Remark> {
        let heading = self.column.as_deref().unwrap_or_default();
        let wish = Wish { heading, out_of: grading.out_of, keeps_numbers: self.keep };
        let grades = grading.apply(room)?;
        let mut filled = gradebook.fill(&wish, &grades.marks())?;
        filled.notes.extend(grades.notes);
        Ok(filled)
    }
}

/// Says which columns can be filled, and for one of them what would be written.
pub(super) async fn gradebook(
    host: Host,
    choices: Choices,
    Query(asked): Query<GradeColumn>,
    Query(grading): Query<Grading>,
    body: Body,
) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond_with_json(move || {
        Ok(choices.answer(&body, |file, answer| {
            let layout = choices.layout();
            let table = Table::read(file, &layout);
            answer["columns"] = table.labels().into();
            let gradebook = Gradebook::read(file, &table, &layout)?;
            let assignment = |(heading, out_of)| json!({ "heading": heading, "out_of": out_of });
            answer["assignments"] = gradebook.assignments().into_iter().map(assignment).collect();
            if asked.column.is_some() {
                let filled = asked.fill(&gradebook, grading, &room)?;
                answer["out_of"] = filled.out_of.into();
                answer["cells"] = filled.cells.iter().map(cell).collect();
                answer["notes"] = sentences(&filled.notes);
            }
            Ok(())
        }))
    });
    answer.await
}

fn cell(cell: &Cell) -> Value {
    json!({
        "student": cell.student,
        "old": cell.old,
        "new": cell.new.as_ref().ok(),
        "why_not": cell.new.as_ref().err().map(|why| capitalised(why)),
        "is_changed": cell.is_changed(),
    })
}

/// The file itself, with the column filled.
pub(super) async fn filled_gradebook(
    host: Host,
    choices: Choices,
    Query(asked): Query<GradeColumn>,
    Query(grading): Query<Grading>,
    body: Body,
) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond("application/octet-stream", move |out| {
        let fill = || {
            let layout = choices.layout();
            let file = choices.open(&body)?;
            let table = Table::read(&file, &layout);
            asked.fill(&Gradebook::read(&file, &table, &layout)?, grading, &room)
        };
        let filled = fill().map_err(|problem| problem.for_console())?;
        out.write_all(&filled.bytes).map_err(|error| error.to_string())
    });
    answer.await
}
