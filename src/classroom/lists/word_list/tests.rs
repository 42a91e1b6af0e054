//! Word lists as they are really kept.

use super::*;
use crate::classroom::lists::tests::{document, fixture};

/// The words in alphabetical order, and the notes.
fn read_column(bytes: impl AsRef<[u8]>, column: Option<usize>) -> (String, String) {
    let file = read_word_list(&document(bytes), column, Default::default());
    let notes: Vec<_> = file.notes.iter().map(Remark::for_terminal).collect();
    let words = match file.list {
        Ok(list) => {
            let words: BTreeSet<_> = list.words().iter().map(Secret::as_str).collect();
            Vec::from_iter(words).join(" ")
        }
        Err(refusal) => format!("refused: {}", refusal.for_terminal()),
    };
    (words, notes.join("\n"))
}

fn read(bytes: impl AsRef<[u8]>) -> String {
    read_column(bytes, None).0
}

#[test]
fn words_get_their_ordinary_spelling() {
    let turkish = Alphabet::Of(crate::rules::Language::named("tr").unwrap());
    for (text, alphabet, expected) in [
        ("Irmak\nIsparta\n", turkish, "ırmak ısparta"),
        ("Irmak\nİnek\nIşık\nİğne\n", Alphabet::Any, "inek iğne ışık ırmak"),
        // Only the terms say whether a list is Turkish, and not their translations.
        (
            "Island - ada\nInsect - böcek\nIvory - fildişi taşı\n",
            Alphabet::Any,
            "ivory insect island",
        ),
        ("соба\u{301}ка - dog\nдоро\u{301}га - road\n", Alphabet::Any, "дорога собака"),
    ] {
        let list = read_word_list(&document(text), None, alphabet).list.unwrap();
        assert_eq!(Vec::from_iter(list.words().iter().map(Secret::as_str)).join(" "), expected);
    }
}

#[test]
fn each_sample_gives_its_terms_and_says_how_it_was_read() {
    let landforms = "estuary glacier moraine";
    let science = "atom cell enzyme plasma tissue";
    let cases = [
        ("words.xlsx", landforms, "the sheet"),
        ("bold.md", landforms, "column 1"),
        ("parts-of-speech.txt", landforms, "column 1"),
        ("anki-guid.txt", landforms, "column 4"),
        ("bar-sentence.txt", landforms, "column 1"),
        ("title-row.csv", "glacier moraine", "left out \"Landforms\""),
        ("brackets.md", "blanco rojo verde", "left out \"Colours\""),
        ("articles.md", "lluvia nube trueno viento", "--words-column"),
        ("equals.txt", "donner nebel regen wolke", "--words-column"),
        ("quizlet.txt", "atom cell enzyme plasma", "column 1"),
        ("quizlet-language.txt", "gato libro perro", "column 2 has words too"),
        ("header.csv", science, "left out \"Word\""),
        ("numbered.txt", science, ""),
        ("spaces.txt", science, "several words"),
        ("science.txt", "chloroplast ecosystem mitochondria nucleus photosynthesis", "\"x-ray\""),
        ("accents.txt", "mesa", "\"niño\""),
    ];
    for (file, expected, note) in cases {
        let (words, notes) = read_column(fixture(&format!("words/{file}")), None);
        assert_eq!(words, expected, "{file}: {notes}");
        assert!(notes.contains(note), "{file}: {notes}");
    }
}

#[test]
fn every_layout_gives_the_same_terms() {
    for text in [
        "1. cell - a unit, of life\n2. atom: a tiny bit",
        "Term,Meaning\ncell,unit\natom,\"bit, tiny\"",
        "Begriff;Erklärung\ncell;die kleinste Einheit\natom;ein Teilchen",
        "#,Definition,Word\n1,unit,cell\n2,bit,atom",
        "cell, ice cream, atom",
        "Week 3 science\nWord\ncell\natom",
        "Science\nWord\ncell\natom",
        "Science\n\ncell\natom",
        "a living unit\tcell\na tiny bit\tatom",
        "# Week 1\n\n| No. | Item | Gloss |\n|---|:--|---|\n| 1 | `cell` | unit |\n| 2 | atom | bit |",
        "---\ntitle: biology\n---\n* **cell** the unit of life\n* **atom** — a bit",
        "<b>cell</b>&nbsp;[sound:c.mp3]\tunit\n<div>the atom</div>\tbit",
        "cell /sel/ (n., pl. cells) = Zelle; Raum\nan atom = Atom; Teilchen",
        "x7Gh2,Biology,cell,noun\nq9Lm1,Biology,atom,noun",
        "the cell;Zelle;A cell is alive.\t\nthe atom;Atom;We split the atom.\t",
        "word,hint\ncell,unit\natom,bit",
        "* Cell\n  * Def: the unit of life\n* Atom\n  * Usage: we split the atom",
        "- Biology\n  - cell\n  - atom",
        "cell\n: The unit, of life.\n\natom\n: A tiny bit of it.",
        "Biology\n    cell - the unit of life\n    atom - a tiny bit",
        "Well, these are all of our words, children\ncell\natom",
    ] {
        assert_eq!(read(text), "atom cell", "{text}");
    }
    assert_eq!(read("cell,atom,gene\nlung,bone,skin"), "atom bone cell gene lung skin");
}

#[test]
fn a_spelling_list_gives_every_word_of_each_week_and_reports_its_phrases() {
    let weeks = [
        "# Week 1\nant, bee, cat, dog, eel, fox, sea lion, as busy as a beaver\n",
        "# Week 2\ngnu, hen, ibis, jay, kiwi, polar bear, lynx, mole, newt\n",
    ];
    assert_eq!(read(weeks[0]), "ant bee cat dog eel fox");
    let (words, notes) = read_column(weeks.concat(), None);
    assert_eq!(words, "ant bee cat dog eel fox gnu hen ibis jay kiwi lynx mole newt");
    assert!(notes.contains("\"polar bear\"") && notes.contains("as a beaver"), "{notes}");
    assert_eq!(read("gato,cat,tom cat\nperro,dog,hound,cur"), "gato perro");
}

#[test]
fn the_teacher_can_choose_the_column() {
    assert_eq!(read_column(fixture("words/equals.txt"), Some(2)).0, "cloud fog rain thunder");
    let prose = read_column(fixture("words/bar-sentence.txt"), Some(2)).0;
    assert!(prose.starts_with("refused: most rows have a phrase"), "{prose}");
}

#[test]
fn no_word_is_taken_out_of_prose_or_from_the_other_language() {
    let refusal = read(fixture("words/no-separator.txt"));
    assert!(refusal.starts_with("refused: most rows") && refusal.contains("line 1"), "{refusal}");
    for text in
        ["the quick brown fox jumps", "First, we climbed the old glacier.\nThen, we all went home."]
    {
        assert!(read(text).starts_with("refused"), "{text}: {}", read(text));
    }
    let russian = read("молоко\tmilk\nхлеб\tbread");
    assert!(russian.contains("no word to play") && russian.contains("--letters any"), "{russian}");
}
