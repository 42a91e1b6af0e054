//! Class lists as they are really saved.

use super::*;
use crate::text::decode;

fn read_with(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<String, String> {
    let students = read_class_list(&decode(bytes.as_ref(), None).unwrap(), layout)?.students;
    Ok(students.iter().map(|s| format!("{}={}", s.id, s.full_name)).collect::<Vec<_>>().join("|"))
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
    let cases: [(&[u8], &str, &str); 13] = [
        (b"Last name,Known as\nLee,Ann", "half a name", "--name-column"),
        (b"Name,Surname\nAnn Lee,Lee\nBo,Li", "column 2", "--name-column"),
        (b"Lee, Ann\nLi, Bo", "line 1", "--lines"),
        (b"Name\nAnn\n\nLi,Bo", "line 4", "--lines"),
        (b"id,name\n1,Lee, Ann", "line 2", "quotes"),
        (b"ID,SIS User ID,Student\n1,2,Ann", "column 2", "--id-column"),
        (b"Name,Full name\nAnn,Ann Lee", "column 2", "--name-column"),
        (b"id,name\n1,Ann\n1,Bo", "line 3", "line 2"),
        (b"id,name\n1,Ann\n,Bo", "line 3", "--id-column none"),
        (b"id,name\n1,Ann\n2,", "line 3", "no name"),
        (b"name\n\"Ann\nBo\n", "line 2", "quote"),
        (b"name\n\xc8\xe2\xe0\xed", "line 2", "--encoding"),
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
    let numbers = ["3".into(), "2".into()];
    let by_number = Layout { name_columns: &numbers, id_column: Some("1"), ..Layout::default() };
    assert_eq!(read_with("7;Lee;Ann", &by_number).unwrap(), "7=Ann Lee");
    let below_headings = Layout { header_line: Some(2), ..by_number };
    assert_eq!(read_with("\nNr;Suku;Etu\n7;Lee;Ann", &below_headings).unwrap(), "7=Ann Lee");
    let no_column = Layout { id_column: Some("7"), ..Layout::default() };
    assert!(read_with("Name\nAnn", &no_column).unwrap_err().contains("no column \"7\""));
    let no_line = Layout { header_line: Some(9), ..Layout::default() };
    assert!(read_with("Name\nAnn", &no_line).unwrap_err().contains("--header-line is 9"));
    let heading = ["oppilas".into()];
    let by_heading = Layout { name_columns: &heading, id_column: Some("Nr"), ..Layout::default() };
    assert_eq!(read_with("9b\nNr,Oppilas\n7,Ann", &by_heading).unwrap(), "7=Ann");
}
