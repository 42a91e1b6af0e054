//! Workbooks of each kind. `tests/program/workbooks.rs` has those that need the child's limits.

use super::*;
use crate::classroom::lists::tests::fixture;

#[test]
fn every_kind_gives_the_same_csv_and_says_which_sheet() {
    let expected = "Student ID,Name,Codes [10],Note\r\n123456789012,\"Quill, Nadia\",0.3,=1+1\r\n\r\n7702,Zoë Müller,,-\r\n";
    for kind in ["xlsx", "xls", "ods"] {
        let bytes = fixture(&format!("gradebooks/sheets.{kind}"));
        let first = unpack(&bytes, None).unwrap();
        assert_eq!(first.csv, expected, "{kind}");
        assert!(
            first
                .note()
                .for_terminal()
                .starts_with(r#"the sheet "7B" was read, of "Empty", "7B", "7C""#)
        );
        for asked in ["7c", "3"] {
            assert_eq!(unpack(&bytes, Some(asked)).unwrap().csv, "Name\r\nImani Vetch\r\n");
        }
        assert!(unpack(&bytes, Some("8A")).unwrap_err().contains("no sheet \"8A\""));
        assert_eq!(unpack(&bytes[..bytes.len() / 2], None).unwrap_err(), UNREADABLE, "{kind}");
    }
}
