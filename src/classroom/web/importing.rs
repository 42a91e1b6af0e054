//! The console's import dialog: what the teacher has chosen in it, and a file's table and reading for it to show.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use axum::extract::{FromRequestParts, Query, rejection::QueryRejection};
use axum::http::request::Parts;
use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Site;
use crate::classroom::lists::reading::Evidence;
use crate::classroom::lists::rows::Row;
use crate::classroom::lists::{
    Choices, Document, OddRows, Opening, Purpose, Reading, Remark, Separator, Table,
};

/// The dialog shows this many columns, and this many characters of each cell.
const MAX_COLUMNS_SHOWN: usize = 100;
const MAX_CHARS_SHOWN: usize = 60;

/// What the teacher has said about a file. Columns count from 1, and several have commas between them.
#[derive(Deserialize)]
pub(super) struct Import {
    encoding: Option<String>,
    sheet: Option<String>,
    pub separator: Option<Separator>,
    header_line: Option<u64>,
    name: Option<String>,
    id: Option<String>,
    words: Option<String>,
    meanings: Option<String>,
    used: Option<String>,
    skipped: Option<String>,
    odd_rows: Option<OddRows>,
    #[serde(skip)]
    program: Option<PathBuf>,
}

impl FromRequestParts<Arc<Site>> for Import {
    type Rejection = QueryRejection;

    async fn from_request_parts(
        parts: &mut Parts,
        site: &Arc<Site>,
    ) -> Result<Self, QueryRejection> {
        let Query(import) = Query::try_from_uri(&parts.uri)?;
        Ok(Self { program: site.server.context.config.rwx_program.clone(), ..import })
    }
}

impl Import {
    pub fn open(&self, body: &[u8]) -> Result<Document, Remark> {
        let label = self.encoding.as_deref().unwrap_or_default();
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        Document::open(
            body,
            &Opening { encoding, sheet: self.sheet.as_deref(), program: self.program.as_deref() },
        )
    }

    pub fn choices(&self) -> Result<Choices, Remark> {
        let columns = |list: &Option<String>| {
            list.iter()
                .flat_map(|it| it.split(','))
                .take(MAX_COLUMNS_SHOWN)
                .map(String::from)
                .collect()
        };
        let lines =
            |list: &Option<String>| list.as_deref().map_or(Ok(Default::default()), str::parse);
        Ok(Choices {
            header_line: self.header_line,
            name_columns: columns(&self.name),
            id_column: self.id.clone(),
            word_columns: columns(&self.words),
            meaning_columns: columns(&self.meanings),
            used: lines(&self.used)?,
            skipped: lines(&self.skipped)?,
            odd_rows: self.odd_rows,
        })
    }

    /// Lets `read` complete the reading, add its result to the answer, and return further notes. A file that is asked
    /// about still gets its table and its reading so far, since the teacher answers by changing those.
    pub fn answer(
        &self,
        body: &[u8],
        purpose: Purpose,
        read: impl FnOnce(&Document, &mut Reading, &mut Value) -> Result<Vec<Remark>, Remark>,
    ) -> Value {
        let mut answer = json!({ "sheets": [], "rows": [], "roles": [], "notes": [] });
        let outcome = self.open(body).and_then(|file| {
            answer["sheets"] = file.sheets.clone().into();
            let (table, choices) = (Table::read(&file, purpose, self.separator)?, self.choices()?);
            let mut reading = Reading::new(&table, &choices);
            let outcome = read(&file, &mut reading, &mut answer);
            let notes = reading.notes.iter().chain(outcome.iter().flatten());
            answer["notes"] = notes.map(|note| capitalised(&note.for_console())).collect();
            describe(&reading, &mut answer);
            outcome
        });
        answer["problem"] = outcome.err().map(|problem| capitalised(&problem.for_console())).into();
        answer
    }
}

fn describe(reading: &Reading, answer: &mut Value) {
    let mut notes = HashMap::<_, Vec<_>>::new();
    for (line, note) in &reading.row_notes {
        notes.entry(*line).or_default().push(capitalised(&note.for_console()));
    }
    let shown = |cell: &String| match cell.char_indices().nth(MAX_CHARS_SHOWN) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.clone(),
    };
    let row = |row: &Row| {
        let left_out = reading.left_out.get(&row.line).map(|(_, objection)| objection);
        json!({
            "line": row.line,
            "cells": Vec::from_iter(row.cells.iter().take(MAX_COLUMNS_SHOWN).map(shown)),
            "why_not": left_out.map(|(_, why)| why.for_console()),
            "is_unusable": left_out.is_some_and(|(evidence, _)| matches!(evidence, Evidence::Unusable | Evidence::Needless)),
            "notes": notes.remove(&row.line).unwrap_or_default(),
        })
    };
    answer["rows"] = reading.table.rows.iter().map(row).collect();
    answer["separator"] = json!(reading.table.separator);
    answer["header_line"] = reading.header.map(|header| header.line).into();
    answer["roles"] = json!(reading.roles);
    answer["doubtful"] = reading.doubtful_rows().count().into();
}

/// A remark as the console shows it: "it has 6000 words" becomes "It has 6000 words".
///
/// Only rwx's own opening words get a capital, because a remark can also begin with a seat's name.
pub(super) fn capitalised(remark: &str) -> String {
    const OPENINGS: &str = "all column each every filled grades in it left line names no none round several that the there they to what";
    let first_word = remark.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    let mut shown = remark.to_owned();
    if OPENINGS.split(' ').any(|opening| Some(opening) == first_word) {
        shown[..1].make_ascii_uppercase();
    }
    shown
}
