//! The rows that an .xlsx or .ods workbook hides, by hand or with a filter. calamine does not report them.

use std::io::{self, Cursor};
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// Rows count from 0. `None` for any other kind of workbook.
pub(super) fn hidden_rows(bytes: &[u8], sheet: &str) -> Option<Vec<Range<usize>>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut part = |name: &str| io::read_to_string(zip.by_name(name).ok()?).ok();
    let has = |tag: &BytesStart, key, text: &str| value(tag, key).as_deref() == Some(text);
    let xml = part("content.xml").or_else(|| {
        let id =
            value(&tags(&part("xl/workbook.xml")?).find(|tag| has(tag, "name", sheet))?, "id")?;
        let links = part("xl/_rels/workbook.xml.rels")?;
        let path = value(&tags(&links).find(|tag| has(tag, "Id", &id))?, "Target")?;
        part(&path.strip_prefix('/').map_or(format!("xl/{path}"), String::from))
    })?;

    let (mut hidden, mut next, mut is_in_sheet) = (Vec::new(), 0_usize, true);
    for tag in tags(&xml) {
        let number = |key| value(&tag, key)?.parse::<usize>().ok();
        match tag.local_name().as_ref() {
            // An .ods has all its sheets in one part.
            "table" => is_in_sheet = has(&tag, "name", sheet),
            "row" | "table-row" if is_in_sheet => {
                let first = number("r").map_or(next, |it| it.saturating_sub(1));
                next = first.saturating_add(number("number-rows-repeated").unwrap_or(1));
                let state = value(&tag, "hidden").or_else(|| value(&tag, "visibility"));
                if matches!(state.as_deref(), Some("1" | "true" | "collapse" | "filter")) {
                    hidden.push(first..next);
                }
            }
            _ => {}
        }
    }
    Some(hidden)
}

fn tags(xml: &str) -> impl Iterator<Item = BytesStart<'_>> {
    let mut reader = Reader::from_str(xml);
    let events =
        std::iter::from_fn(move || reader.read_event().ok().filter(|it| *it != Event::Eof));
    events.filter_map(|event| match event {
        Event::Start(tag) | Event::Empty(tag) => Some(tag),
        _ => None,
    })
}

fn value(tag: &BytesStart, key: &str) -> Option<String> {
    let attribute = tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == key)?;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into())
}
