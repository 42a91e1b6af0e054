//! Class lists as they are really saved.

use super::*;

/// A unit test has no `rwx` program to start, so it unpacks a workbook itself.
pub(super) fn document(bytes: impl AsRef<[u8]>) -> Document {
    let bytes = bytes.as_ref();
    match workbook::is_container(bytes) {
        true => Document::of_sheet(workbook::unpack(bytes, None).unwrap()),
        false => Document::open(bytes, &Opening::default()).unwrap(),
    }
}

pub(crate) fn list(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<ClassList, Remark> {
    read_class_list(&Table::read(&document(bytes), layout), layout)
}

fn read_with(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<String, String> {
    let entries = list(bytes, layout).map_err(|doubt| doubt.for_terminal())?.entries;
    let students =
        entries.iter().map(|entry| format!("{}={}", entry.student.id, entry.student.full_name));
    Ok(students.collect::<Vec<_>>().join("|"))
}

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    read_with(bytes, &Layout::default())
}

#[test]
fn every_usual_shape_gives_the_same_students() {
    let shapes = [
        "id,name\n7,Zoë Lee\n08,Bo Li\n",
        "Student ID;Full Name;Year\r\n7;Zoë Lee;9\r\n;;\r\n\r\n08;Bo  Li;9",
        "\u{feff}Last Name\tFirst Name\tStudent Number\nLee\tZoë\t7\nLi\tBo\t'08\n",
        "Students,,\nYear 9; spring term,,\n,,\nID,First name,Surname\n7,Zoë,Lee\n08,Bo,Li\n",
        "sep=;\rID;Name;Vorname\r7;Lee;Zoë\rID;Name;Vorname\r08;Li;Bo\r",
        ",\"id\", \"name\",\n, \"7\", \"Zoë\u{a0}Lee\",\n,08,\u{200e}Bo Li ,\n",
        "ID,Surname,Forename(s)\n7,Lee,Zoë\n08,Li,Bo",
        "ID,Name,Last name\n7,Zoë Lee,Lee\n08,Bo Li,Li",
        "ID,Name,Last name\n7,Zoë,Lee\n08,Bo,Li",
        "ID,SIS User ID,Student\n1,7,Zoë Lee\n2,08,Bo Li",
        "SIS ID,ID,Name,Role\n5,7,Zoë Lee,Student\n,08,Bo Li,Student\n,9,Mr T,Teacher",
        "id,Name,First Name,Last Name,Teacher Name\n7,x,Zoë,Lee,Mr T\n08,y,Bo,Li,Mr T\n",
    ];
    for shape in shapes {
        assert_eq!(read(shape).as_deref(), Ok("7=Zoë Lee|08=Bo Li"), "{shape}");
    }
    assert_eq!(read(b"id,name\n7,Zo\xeb Lee").unwrap(), "7=Zoë Lee");
}

#[test]
fn without_ids_namesakes_are_told_apart_by_occurrence() {
    let expected = "ann_lee#1=Ann Lee|王小明#1=王小明|ann_lee#2=ANN LEE";
    assert_eq!(read("Ann Lee\n\n王小明\nANN LEE\n").unwrap(), expected);
    assert_eq!(read("Ann\nGiven").unwrap(), "ann#1=Ann|given#1=Given");
    assert_eq!(read("Class 9b\nName\nAnn Lee\n王小明\nANN LEE").unwrap(), expected);
    assert_eq!(read("\"Lee, Ann\"\n\"Li, Bo\"").unwrap(), "lee,_ann#1=Lee, Ann|li,_bo#1=Li, Bo");
}

#[test]
fn under_a_single_heading_a_comma_and_space_are_part_of_the_name() {
    assert_eq!(read("Name\nLee, Ann\nBo Li").unwrap(), "lee,_ann#1=Lee, Ann|bo_li#1=Bo Li");
}

#[test]
fn doubtful_files_are_refused_with_the_line_and_the_fix() {
    let cases: [(&[u8], &str, &str); 11] = [
        (b"Last name,Known as\nLee,Ann", "half a name", "--name-column"),
        (b"Name,Surname\nAnn Lee,Lee\nBo,Li", "column 2", "--name-column"),
        (b"Lee, Ann\nLi, Bo", "line 1", "--lines"),
        (b"Name\nAnn\n\nLi,Bo", "line 4", "--lines"),
        (b"id,name\n1,Lee, Ann", "line 2", "quotes"),
        (b"Name,Full name\nAnn,Ann Lee", "column 2", "--name-column"),
        (b"id,name\n1,Ann\n1,Bo", "line 3", "line 2"),
        (b"id,name\n1,Ann\n,Bo", "line 3", "--id-column none"),
        (b"id,name\n1,Ann\n2,", "line 3", "no name"),
        (b"name\n\"Ann\nBo\n", "line 2", "quote"),
        (b"name\nAnn\x1b[2J", "line 2", "control"),
    ];
    for (bytes, place, fix) in cases {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(place) && error.contains(fix), "{error}");
    }
    assert_eq!(read("name\n\n").unwrap_err(), "it has no names");
    let huge = read("Ann\n".repeat(100_000)).unwrap_err();
    assert_eq!(huge, "line 2001 is one too many: a room has 2000 seats");
}

#[test]
fn flags_settle_them() {
    let whole_lines = Layout { whole_lines: true, ..Layout::default() };
    assert_eq!(read_with("Lee, Ann", &whole_lines).unwrap(), "lee,_ann#1=Lee, Ann");
    let name_columns = vec!["3".into(), "2".into()];
    let by_number = Layout { name_columns, id_column: Some("1".into()), ..Layout::default() };
    assert_eq!(read_with("7;Lee;Ann", &by_number).unwrap(), "7=Ann Lee");
    let below_headings = Layout { header_line: Some(2), ..by_number };
    assert_eq!(read_with("\nNr;Suku;Etu\n7;Lee;Ann", &below_headings).unwrap(), "7=Ann Lee");
    let no_column = Layout { id_column: Some("7".into()), ..Layout::default() };
    assert!(read_with("Name\nAnn", &no_column).unwrap_err().contains("no column \"7\""));
    let no_line = Layout { header_line: Some(9), ..Layout::default() };
    assert!(read_with("Name\nAnn", &no_line).unwrap_err().contains("no headings on line 9"));
    let name_columns = vec!["oppilas".into()];
    let by_heading = Layout { name_columns, id_column: Some("Nr".into()), ..Layout::default() };
    assert_eq!(read_with("9b\nNr,Oppilas\n7,Ann", &by_heading).unwrap(), "7=Ann");
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn list_markers_go_and_a_shared_address_is_no_id() {
    for text in [
        "1) Ann Lee\n2) Bo Li",
        "•\tAnn Lee\n•\tBo Li",
        "1.\tAnn Lee\r\n2.\tBo Li",
        "- Ann Lee\n- Bo Li",
        "Name,Email\nAnn Lee,a@b.c\nBo Li,a@b.c",
    ] {
        assert_eq!(read(text).as_deref(), Ok("ann_lee#1=Ann Lee|bo_li#1=Bo Li"), "{text}");
    }
}

#[test]
fn structure_finds_the_students_in_a_language_that_we_have_no_words_for() {
    let classroom = "Soyadı,Adı,E-posta,Ödev\nTarih,,,3 Eyl\nPuan,,,100\nLee,Ann,a@b.org,8\nLi,Bo,b@b.org,9\nPo,Cy,c@b.org,";
    assert_eq!(read(classroom).unwrap(), "a@b.org=Ann Lee|b@b.org=Bo Li|c@b.org=Cy Po");
    for text in [
        "ID,Name,Koe\n7,Ann Lee,8\n8,Bo Li,9\n,Keskiarvo,8.5",
        "ID,Name,Role\n6,Mr T,Opettaja\n7,Ann Lee,Oppilas\n8,Bo Li,Oppilas",
        "ID,Name,Status\n7,Ann Lee,Enrolled\n8,Bo Li,Enrolled\n9,Cy Po,Waitlisted",
        "ID,Name,Kind\n7,Ann Lee,Student\n8,Bo Li,Student\n9,Mr T,Tutor",
        "ID,Name\n7,Ann Lee\n8,Bo Li\n\nStaff\nSurname,Forename,Email\nT,Mr,t@b.org",
    ] {
        assert_eq!(read(text).as_deref(), Ok("7=Ann Lee|8=Bo Li"), "{text}");
    }
    let worksheet =
        "ID,Name,Status\n7,Ann,No submission\n8,Bo,No submission\n9,Cy,Submitted for grading";
    assert_eq!(read(worksheet).unwrap(), "7=Ann|8=Bo|9=Cy");
    let no_address = "Name,Email,Class\nAnn,a@b.org,7A\nBo,b@b.org,7A\nCy,,7A";
    assert_eq!(read(no_address).unwrap(), "ann#1=Ann|bo#1=Bo|cy#1=Cy");
    assert_eq!(read("First,Last\nMax,Roth").unwrap(), "max_roth#1=Max Roth");
    let misplaced = read("Name,Email,ID\nAnn,a@b.org,7\nBo,b@b.org,8\nCy,9\nDi,,,d@b.org");
    assert!(misplaced.unwrap_err().contains("line 5"));
    let user_names =
        read("name,fam,forename\nQuillNad,Quill,Nadia\nVetchIma,Vetch,Imani").unwrap_err();
    assert!(user_names.contains("user names") && user_names.contains("\"fam\""), "{user_names}");
}

#[test]
fn leaving_out_more_than_a_few_rows_is_asked_about() {
    let rows = |role: &str, ids: std::ops::Range<u8>| {
        ids.map(|n| format!("{n},P{n},{role}\n")).collect::<String>()
    };
    let text = format!("ID,Name,Type\n{}{}", rows("Day", 0..8), rows("Boarder", 8..14));
    let doubt = read(&text).unwrap_err();
    assert!(
        doubt.contains("6 rows") && doubt.contains("line 10") && doubt.contains("--odd-rows"),
        "{doubt}"
    );
    for (odd_rows, count) in [(OddRows::Skip, 8), (OddRows::Seat, 14)] {
        let layout = Layout { odd_rows: Some(odd_rows), ..Layout::default() };
        assert_eq!(list(&text, &layout).unwrap().entries.len(), count);
    }
    let late_heading = read("Ann\nBo\nCy\nDi\nEd\nFlo\nNom\nGus").unwrap_err();
    assert!(late_heading.contains("6 rows above"), "{late_heading}");
}

#[test]
fn any_encoding_but_utf_8_is_named_and_another_can_be_chosen() {
    let bytes = fixture("classes/mac-roman.csv");
    let note = document(&bytes).note.unwrap();
    assert!(
        note.for_terminal().contains("windows-1252") && note.for_terminal().contains("--encoding")
    );
    assert!(note.for_console().contains("“Encoding”") && !note.for_console().contains("--"));
    let opening = Opening { encoding: Some(encoding_rs::MACINTOSH), ..Opening::default() };
    assert!(Document::open(&bytes, &opening).unwrap().text.contains("Zoë Müller"));
    assert_eq!(document("Zoë").note, None);
}
