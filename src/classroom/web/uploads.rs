//! What the console sends for the server's readers to read. None of this changes a room: the console
//! shows the teacher the outcome, and then sends the usual commands.

use axum::body::Body;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::downloads::Grading;
use super::host::Host;
use super::importing::{Import, capitalised};
use crate::classroom::gradebook::{Cell, Filled, Gradebook, KnownSeat, Place, Wish, plan_seating};
use crate::classroom::lists::{Purpose, Reading, Remark, Table, read_class_list, read_word_list};
use crate::classroom::room::{Limits, Room};
use crate::rules::{Alphabet, Language, Secret};

type Outcome = Result<Response, Response>;

pub(super) async fn class_list(host: Host, import: Import, body: Body) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond_with_json(move || {
        Ok(import.answer(&body, Purpose::People, |_, reading, answer| {
            let list = read_class_list(reading)?;
            let seating =
                plan_seating(&list, &known_seats(&room, false), &known_seats(&room, true));
            answer["places"] =
                list.iter().zip(&seating.places).map(|(row, it)| place(row.line, it)).collect();
            answer["unlisted"] = seating.unlisted.iter().map(|(name, _)| name.as_str()).collect();
            Ok(seating.notes)
        }))
    });
    answer.await
}

fn known_seats(room: &Room, kicked: bool) -> Vec<KnownSeat> {
    let seats = room.seats().all().filter(|(_, seat)| seat.kicked == kicked);
    seats.map(|(_, seat)| (seat.name.clone(), seat.student.clone())).collect()
}

fn place(line: u64, Place { student, name, step }: &Place) -> Value {
    json!({ "line": line, "id": student.id, "full_name": student.full_name, "name": name.as_str(), "step": step })
}

#[derive(Deserialize)]
pub(super) struct WordsLanguage {
    language: Option<String>,
}

pub(super) async fn word_list(
    host: Host,
    import: Import,
    Query(asked): Query<WordsLanguage>,
    body: Body,
) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let answer = turn.respond_with_json(move || {
        Ok(import.answer(&body, Purpose::RoomsWords, |_, reading, answer| {
            let named = asked.language.as_deref().and_then(Language::named);
            let alphabet = named.map_or(Alphabet::Any, Alphabet::Of);
            let read = read_word_list(reading, alphabet)?;
            let list = &read.list;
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
            let entry = |word: &Secret| {
                let meaning = list.meanings().get(word).map(|meaning| meaning.text());
                json!({ "line": read.lines.get(word), "word": word.as_str(), "meaning": meaning })
            };
            answer["words"] = list.words().iter().map(entry).collect();
            Ok(Vec::new())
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
    import: Import,
    Query(asked): Query<GradeColumn>,
    Query(grading): Query<Grading>,
    body: Body,
) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond_with_json(move || {
        Ok(import.answer(&body, Purpose::People, |file, reading, answer| {
            let gradebook = Gradebook::read(file, reading)?;
            let assignment = |(heading, out_of)| json!({ "heading": heading, "out_of": out_of });
            answer["assignments"] = gradebook.assignments().into_iter().map(assignment).collect();
            if asked.column.is_none() {
                return Ok(Vec::new());
            }
            let filled = asked.fill(&gradebook, grading, &room)?;
            answer["out_of"] = filled.out_of.into();
            answer["cells"] = filled.cells.iter().map(cell).collect();
            Ok(filled.notes)
        }))
    });
    answer.await
}

fn cell(cell: &Cell) -> Value {
    json!({
        "line": cell.line,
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
    import: Import,
    Query(asked): Query<GradeColumn>,
    Query(grading): Query<Grading>,
    body: Body,
) -> Outcome {
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond("application/octet-stream", move |out| {
        let fill = || {
            let (file, choices) = (import.open(&body)?, import.choices()?);
            let table = Table::read(&file, Purpose::People, import.separator)?;
            asked.fill(
                &Gradebook::read(&file, &mut Reading::new(&table, &choices))?,
                grading,
                &room,
            )
        };
        let filled = fill().map_err(|problem| problem.for_console())?;
        out.write_all(&filled.bytes).map_err(|error| error.to_string())
    });
    answer.await
}
