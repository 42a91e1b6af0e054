//! Class lists as they are really saved.

use super::*;
use crate::room::{Name, Student};

/// A unit test has no `rwx` program to start, so it unpacks a workbook itself.
pub(super) fn document(bytes: impl AsRef<[u8]>) -> Document {
    let bytes = bytes.as_ref();
    match workbook::is_container(bytes) {
        true => Document::of_sheet(workbook::unpack(bytes, None).unwrap()),
        false => Document::open(bytes, &Opening::default()).unwrap(),
    }
}

fn list(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<ClassList, Remark> {
    read_class_list(&Table::read(&document(bytes), layout), layout)
}

fn read_with(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<String, String> {
    let entries = list(bytes, layout).map_err(|doubt| doubt.for_terminal())?.entries;
    let students =
        entries.iter().map(|entry| format!("{}={}", entry.student.id, entry.student.full_name));
    Ok(students.collect::<Vec<_>>().join("|"))
}

fn read(bytes: impl AsRef<[u8]>) -> Result<String, String> {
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

pub(super) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn schools_own_exports_need_no_flag() {
    let three = "Nadia Tomas Imani";
    // With the first id, the public names, and the number of notes on what was left out.
    let cases = [
        ("canvas.csv", "007701", three, 2),
        ("google-classroom.csv", "nquill@example.org", three, 2),
        ("brightspace.csv", "007701", three, 0),
        ("gradescope.csv", "7701", three, 0),
        ("moodle-grades-blank-ids.csv", "nquill@example.org", three, 0),
        ("oneroster-users.csv", "7701", three, 3),
        ("blackboard-preview-user.xls", "007701", three, 1),
        ("typed-numbered.txt", "nadia_quill#1", three, 0),
        ("typed-total-row.csv", "nadia_quill#1", three, 1),
        ("teams-attendance.csv", "nquill@example.org", three, 8),
        ("class.xlsx", "7701", three, 0),
        ("google-classroom-es.csv", "nquill@example.org", three, 2),
        ("row-taken-for-headings.csv", "nq", "Nadia Jo Imani", 0),
        ("staff-roles.csv", "7701", "Nadia", 4),
        ("untis.tsv", "nq@example.org", three, 0),
        ("out-of-row.csv", "7701", "Nadia Tomas", 1),
        ("long-preamble.csv", "7701", "Nadia Tomas", 1),
        ("fr-pronote.csv", "quillon_maëlle#1", "Maëlle Noé Léa", 0),
        ("polish-1250.txt", "łukasz_gałązka#1", "Łukasz Anna Piotr", 0),
    ];
    for (file, id, names, left_out) in cases {
        let list = list(fixture(&format!("classes/{file}")), &Layout::default()).expect(file);
        let public: Vec<_> =
            plan_seating(&list, &[], &[]).places.iter().map(|p| p.name.to_string()).collect();
        assert_eq!(
            (&*list.entries[0].student.id, &*public.join(" "), list.notes.len() - 1),
            (id, names, left_out),
            "{:#?}",
            list.notes
        );
    }
    let doubt = read(fixture("classes/github-classroom-all-linked.csv")).unwrap_err();
    assert!(doubt.contains("\"identifier\"") && doubt.contains("\"name\""), "{doubt}");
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

/// For each row, the name of its seat with the id that it will have, or `new`, or `alone` for a row that is left alone.
fn seating(seats: &[(&str, &str, &str)], text: &str) -> (String, Vec<String>) {
    let seats: Vec<_> =
        seats.iter().map(|(name, id, full)| (Name::stored(name), Student::new(id, full))).collect();
    let seating = plan_seating(&list(text, &Layout::default()).unwrap(), &seats, &[]);
    let show = |place: &Place| match place.step {
        Step::Add => "new".into(),
        Step::Keep | Step::Link => format!("{}={}", place.name, place.student.id),
        Step::IdIsTaken | Step::IdDiffers => "alone".into(),
    };
    (
        seating.places.iter().map(show).collect::<Vec<_>>().join(" "),
        seating.notes.iter().map(Remark::for_terminal).collect(),
    )
}

#[test]
fn an_id_is_known_after_a_spreadsheet_has_had_it_unless_that_is_ambiguous() {
    let seats = [("Ann", "007701", "Ann Lee"), ("Bo", "08", "Bo Li"), ("Cy", "008", "Cy Po")];
    assert_eq!(seating(&seats, "id,name\n7701,Ann Lee\n8,Di Fu").0, "Ann=007701 alone");
    assert_eq!(
        seating(&seats, "id,name\n7701.0,Ann Lee\n08,Bo Li\n8,Cy Po").0,
        "Ann=007701 Bo=08 Cy=008"
    );
    assert_eq!(seating(&seats, "SIS ID,ID,name\n1,08,Bo Li").0, "Bo=08");
}

#[test]
fn seats_with_ids_made_from_names_get_their_real_ids_and_no_second_seat() {
    let seats = [
        ("AnnL", "ann_lee#2", "Ann Lee"),
        ("Ann", "ann_lee#1", "Ann Lee"),
        ("Student", "1._bo_li#1", "1. Bo Li"),
        ("ukasz", "£ukasz#1", "£ukasz"),
        ("Cy", "4", "Cy Po"),
    ];
    let with_ids = "SID,name\n1,Ann Lee\n2,Ann Lee\n3,\"Li, Bo\"\n5,Łukasz\n6,Cy Po";
    assert_eq!(seating(&seats, with_ids).0, "Ann=1 AnnL=2 Student=3 ukasz=5 alone");
    assert_eq!(seating(&seats, "Cy Po").0, "Cy=4");
}

#[test]
fn a_second_reading_says_what_has_changed() {
    let seats = [("Ann", "1", "Ann Lea"), ("Bo", "2", "Bo Li"), ("Guest", "", "")];
    let expected = [
        r#"Ann is now "Ann Lee", and was "Ann Lea""#,
        r#"Bo ("Bo Li") is not on this list, and keeps the seat"#,
        "Guest joined with the room's code, and is on no class list",
    ];
    assert_eq!(seating(&seats, "id,name\n1,Ann Lee").1, expected);
}

#[test]
fn nobody_gets_the_seat_of_someone_whose_number_or_name_is_only_similar() {
    let seats = [("Ann", "101", "Ann Lee"), ("Cy", "103", "Cy Fox")];
    assert_eq!(
        seating(&seats, "Student,ID,SIS User ID\nAnn Lee,501,101\nDi New,103,104").0,
        "Ann=101 new"
    );
    assert_eq!(seating(&seats, "Student,ID,SIS User ID\nDi New,103,104").0, "new");

    let seats = [
        ("Thomas", "thomas_james#1", "Thomas James"),
        ("James", "james_thomas#1", "James Thomas"),
        ("Phan", "phan_hà#1", "Phan Hà"),
    ];
    assert_eq!(
        seating(&seats, "SID,name\n1,Thomas James\n2,James Thomas\n3,Phan Hạ").0,
        "Thomas=1 James=2 new"
    );
}

#[test]
fn a_kicked_student_is_not_seated_again_in_silence() {
    let kicked = [(Name::stored("Ann"), Student::new("1", "Ann Lee"))];
    let seating =
        plan_seating(&list("id,name\n1,Ann Lee", &Layout::default()).unwrap(), &[], &kicked);
    assert!(seating.notes[0].for_terminal().starts_with("Ann was removed"), "{:?}", seating.notes);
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
fn a_row_whose_id_and_name_point_to_different_people_is_left_alone() {
    let seats = [
        ("Nadia", "1", "Nadia Quill"),
        ("Tomas", "2", "Tomas Brindle"),
        ("Imani", "3", "Imani Vetch"),
    ];
    let renumbered = String::from_utf8(fixture("gradebooks/renumbered-after.csv")).unwrap();
    let (places, notes) = seating(&seats, &renumbered);
    assert_eq!(places, "alone alone alone alone");
    assert!(
        notes[0]
            .starts_with(r#"line 2: left "Wren Abbot" alone: the id "1" is that of "Nadia Quill""#)
    );
    assert_eq!(
        seating(&seats, "ID,Name\n1,Nadia Other\n2,Tomas J Brindle\n3,Imani Vech").0,
        "alone Tomas=2 Imani=3"
    );
    assert_eq!(
        seating(&seats, "ID,Name\n1,Nadia Quill\n9,Nadia Quill\n8,Imani Vetch").0,
        "Nadia=1 new alone"
    );
    let other_system = "ID,Name\n511,Nadia Quill\n512,Tomas Brindle\n514,Wren Abbot";
    assert_eq!(seating(&seats, other_system).0, "Nadia=1 Tomas=2 new");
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
