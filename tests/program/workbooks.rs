//! A small workbook that would unpack to something huge costs the server nothing but a refusal.

use std::io::{Cursor, Write};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::common::Home;
use crate::web;

const TOO_COSTLY: &str = "too much memory or time";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A copy of a zipped workbook, with other text in some of its parts.
fn with_parts(workbook: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let mut original = ZipArchive::new(Cursor::new(fixture(workbook))).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let file = original.by_index(index).unwrap();
        if parts.iter().all(|(part, _)| file.name_raw() != part.as_bytes()) {
            copy.raw_copy_file(file).unwrap();
        }
    }
    for (part, text) in parts {
        copy.start_file(*part, SimpleFileOptions::default()).unwrap();
        copy.write_all(text.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn xlsx_with_rows(rows: &str, sheets: usize) -> Vec<u8> {
    let names = (1..=sheets).map(|n| format!(r#"<sheet name="s{n}" sheetId="{n}" r:id="a"/>"#));
    let relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let book = format!(
        r#"<workbook xmlns:r="{relationships}"><sheets>{}</sheets></workbook>"#,
        String::from_iter(names)
    );
    let link = format!(
        r#"<Relationships><Relationship Id="a" Type="{relationships}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>"#
    );
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let parts = [
        ("xl/workbook.xml", &*book),
        ("xl/_rels/workbook.xml.rels", &link),
        ("xl/worksheets/sheet1.xml", &sheet),
    ];
    with_parts("gradebooks/sheets.xlsx", &parts)
}

fn ods_with_repeated_cell(rows: u32, columns: u32, text: &str) -> Vec<u8> {
    let cell = format!(
        r#"<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    );
    let row =
        format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#);
    let table = format!(r#"<table:table table:name="a">{row}</table:table>"#);
    with_parts("gradebooks/sheets.ods", &[("content.xml", &table)])
}

#[test]
fn an_upload_that_would_take_too_much_is_refused_and_the_next_is_read() {
    let (server, site) = web::start("");
    let (mut host, code, key) = server.host();
    let first_cell_and =
        |cell| format!(r#"<row><c r="A1"><v>1</v></c></row><row><c r="{cell}"><v>1</v></c></row>"#);
    let files = [
        (fixture("oversized/one-sheet-many-names.xls"), TOO_COSTLY),
        (fixture("oversized/repeated-spaces.ods"), TOO_COSTLY),
        (xlsx_with_rows(&first_cell_and("CV900000"), 1), TOO_COSTLY),
        (xlsx_with_rows(&first_cell_and("XFD1048576"), 1), "far too many cells"),
        // Every sheet is the same long and empty one, which takes time and no memory.
        (xlsx_with_rows(&"<row/>".repeat(1_000_000), 100), TOO_COSTLY),
        (ods_with_repeated_cell(100, 900, r#"<text:s text:c="30000"/>"#), TOO_COSTLY),
        (ods_with_repeated_cell(1, 1000, "a"), "1,000 columns"),
        (ods_with_repeated_cell(3, 10, &"a".repeat(100_000)), "too much text"),
        (fixture("words/words.xlsx")[..2000].into(), "may be damaged"),
        (fixture("words/words.xlsx"), "glacier"),
    ];
    for (number, (file, expected)) in files.into_iter().enumerate() {
        let answer = web::post(site, &format!("/room/{code}/word-list"), &key, &file);
        assert!(answer.contains(expected), "file {number}: {answer}");
    }
    host.ask("PING", "PONG");
}

#[test]
fn the_command_line_has_the_same_limits() {
    let home = Home::new();
    home.write("list.ods", fixture("oversized/repeated-spaces.ods"));
    home.run("roster --dry-run list.ods", "").fails_saying(&["list.ods", TOO_COSTLY]);
    home.write("list.ods", fixture("gradebooks/sheets.ods"));
    assert!(home.run("roster --dry-run list.ods --sheet 7C", "").success().contains("Imani Vetch"));
    home.run("roster --dry-run list.ods --sheet=--help", "").fails_saying(&["no sheet"]);
}
