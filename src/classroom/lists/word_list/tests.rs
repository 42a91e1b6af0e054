//! Word lists as they are really kept.

use std::collections::BTreeSet;

use super::*;
use crate::classroom::lists::tests::{document, fixture};
use crate::classroom::lists::{Choices, Purpose, Table};

/// The list and the report on it, or the refusal.
fn list(
    bytes: impl AsRef<[u8]>,
    choices: &Choices,
    alphabet: Alphabet,
) -> Result<(WordList, String), String> {
    let file = document(bytes);
    let table = Table::read(&file, Purpose::RoomsWords, None).unwrap();
    let mut reading = Reading::new(&table, choices);
    let words = read_word_list(&mut reading, alphabet).map_err(|it| it.for_terminal())?;
    let notes = reading.report().map(|note| note.for_terminal());
    Ok((words.list, Vec::from_iter(notes).join("\n")))
}

/// The words in alphabetical order, and the notes.
fn read_with(bytes: impl AsRef<[u8]>, choices: &Choices, alphabet: Alphabet) -> (String, String) {
    match list(bytes, choices, alphabet) {
        Ok((list, notes)) => {
            let words: BTreeSet<_> = list.words().iter().map(Secret::as_str).collect();
            (Vec::from_iter(words).join(" "), notes)
        }
        Err(refusal) => (format!("refused: {refusal}"), String::new()),
    }
}

fn read_column(bytes: impl AsRef<[u8]>, column: Option<&str>) -> (String, String) {
    let word_columns = column.into_iter().map(String::from).collect();
    read_with(bytes, &Choices { word_columns, ..Choices::default() }, Alphabet::Az)
}

fn read(bytes: impl AsRef<[u8]>) -> String {
    read_column(bytes, None).0
}

fn read_any(bytes: impl AsRef<[u8]>) -> (String, String) {
    read_with(bytes, &Choices::default(), Alphabet::Any)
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
        let list = list(text, &Choices::default(), alphabet).unwrap().0;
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
        ("articles.md", "lluvia nube trueno viento", "\"la nube\" is played as"),
        ("equals.txt", "donner nebel regen wolke", "left out \"Wetter\""),
        ("quizlet.txt", "atom cell enzyme plasma", "column 1"),
        ("quizlet-language.txt", "gato libro perro", "meanings from column 2"),
        ("header.csv", science, "took \"Word\" for the headings"),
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
        "cell,a unit of life,unit,whole\natom,a bit of matter,speck,mass",
        "Name: ____\n1. cell\n2. atom",
        "cell\u{a0}-\u{a0}a unit\natom - a bit",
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
    assert_eq!(read_column(fixture("words/equals.txt"), Some("2")).0, "cloud fog rain thunder");
    let prose = read_column(fixture("words/bar-sentence.txt"), Some("2")).0;
    assert!(prose.starts_with("refused") && prose.contains("a phrase"), "{prose}");
}

#[test]
fn no_word_is_taken_out_of_prose_or_from_the_other_language() {
    let refusal = read(fixture("words/no-separator.txt"));
    assert!(
        refusal.starts_with("refused")
            && refusal.contains("line 1")
            && refusal.contains("a phrase"),
        "{refusal}"
    );
    for text in
        ["the quick brown fox jumps", "First, we climbed the old glacier.\nThen, we all went home."]
    {
        assert!(read(text).starts_with("refused"), "{text}: {}", read(text));
    }
    assert_eq!(read("Word,Definition"), "refused: it has no word to play");
    assert!(read(fixture("words/hindi-escapes.txt")).contains("\"पेड़\""));
    let russian = read("молоко\tmilk\nхлеб\tbread");
    assert!(russian.contains("no word to play") && russian.contains("--letters any"), "{russian}");
}

#[test]
fn lists_in_other_languages_and_shapes_lose_no_word() {
    for (file, expected, note) in [
        ("heading-language.csv", "fönster gaffel häst moln sverige", "took \"Swedish, Finnish\""),
        ("not-articles.txt", "estuary glacier moraine", "left out \"Los Angeles\""),
        (
            "greek-articles-dashes.txt",
            "ήλιος βροχή δέντρο θάλασσα ψωμί",
            "\"το ψωμί\" is played as \"ψωμί\"",
        ),
        (
            "under-topics.md",
            "ahora cuchara horno lluvia luego nieve nunca plato pronto tarde viento",
            "left out \"Kitchen\"",
        ),
        (
            "some-without-meaning.txt",
            "cytoplasm enzyme membrane nucleus organ ribosome tissue vacuole",
            "column 2",
        ),
        (
            "two-tables.md",
            "cantar cavalo correr dormir janela nadar nuvem",
            "another table's headings",
        ),
        ("turkish-capitals.txt", "inek iğne ırmak ışık", ""),
        ("stress-marks.txt", "дорога погода собака", "\"соба\u{301}ка\" is played as \"собака\""),
        ("hindi-escapes.txt", "किताब गेंद पेड़", "column 2"),
    ] {
        let (words, notes) = read_any(fixture(&format!("words/{file}")));
        assert_eq!(words, expected, "{file}: {notes}");
        assert!(notes.contains(note), "{file}: {notes}");
    }
    assert_eq!(read(fixture("words/families-with-semicolons.txt")).split(' ').count(), 24);
}

#[test]
fn an_article_goes_only_in_a_list_that_has_articles() {
    for (text, expected) in [
        ("Los Angeles\nLas Vegas\nParis\nRome\nOslo", "oslo paris rome"),
        (
            "el perro\ncorrer\ncomer\nla casa\nbeber\nEl Paso\nvivir",
            "beber casa comer correr perro vivir",
        ),
        (
            "January\nMay\nsun\nrain\nsnow\nwind\nto fall\nto blow",
            "blow fall january may rain snow sun wind",
        ),
        ("Los Angeles\nLas Vegas\nParis", "paris"),
        ("Der Hund\nDie Katze\nDas Haus", "haus hund katze"),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn thin_evidence_is_asked_about_and_the_flag_that_it_names_settles_it() {
    let header = |line| Choices { header_line: Some(line), ..Choices::default() };
    let column = |name: &str| Choices { word_columns: vec![name.into()], ..Choices::default() };
    let skip =
        Choices { odd_rows: Some(crate::classroom::lists::OddRows::Skip), ..Choices::default() };
    let phrases = format!("cell\n{}", "cell wall\n".repeat(6));
    for (text, flag, choices, expected) in [
        ("Sanat\nkissa\nkoira\ntalo", "--header-line", header(1), "kissa koira talo"),
        ("Oslo\nkissa\nkoira\ntalo", "--header-line", header(0), "kissa koira oslo talo"),
        ("y gath - cat\ny ci - dog", "--words-column", column("2"), "cat dog"),
        ("gato,Katze,gatto\nperro,Hund,cane", "--words-column", column("1"), "gato perro"),
        (
            "gato,perro,vaca\nmesa,silla,cama",
            "--words-column all",
            column("all"),
            "cama gato mesa perro silla vaca",
        ),
        (
            "Week 1,Week 2,Week 3\ncake,bike,home\nmake,time,rope",
            "--words-column",
            column("Week 2"),
            "bike time",
        ),
        (
            "Food: arroz\nFood: pollo\nFood: 12\nFood: 13",
            "--words-column",
            column("2"),
            "arroz pollo",
        ),
        (&phrases, "--odd-rows", skip, "cell"),
    ] {
        assert!(
            read(text).starts_with("refused") && read(text).contains(flag),
            "{text}: {}",
            read(text)
        );
        assert_eq!(read_with(text, &choices, Alphabet::Az).0, expected);
    }
}

#[test]
fn a_meaning_is_the_whole_of_its_cell_as_plain_text() {
    let meaning_with = |text: &str, choices: &Choices| {
        let (list, _) = list(text, choices, Alphabet::Az).unwrap();
        list.meanings().get(&Secret::durdle("cell").unwrap()).map(|it| it.text().to_owned())
    };
    let meaning = |text: &str| meaning_with(text, &Choices::default());
    for (text, expected) in [
        ("cell - a unit: of life\natom - a bit", "a unit: of life"),
        ("cell, a unit, of life\natom, a tiny bit\ngene, a code", "a unit, of life"),
        ("cell - 3 * 4 if x<y and y>z\natom - a *tiny* bit", "3 * 4 if x<y and y>z"),
        ("cell,a unit,Week 1\natom,a bit\ngene,a code", "a unit"),
        ("Word,Definition,Word,Definition\natom,a bit,cell,a unit", "a unit"),
        ("cell (a unit)\natom (a bit)", "a unit"),
        ("cell\tn.\ta unit\natom\tn.\ta bit", "a unit"),
        ("Word,Example,Definition\ncell,Cells divide.,a unit", "a unit"),
        ("a living unit\tcell\na tiny bit\tatom", "a living unit"),
        ("cell\t<b>1</b> < 2<br>&amp; \u{1b}so on [sound:a.mp3]\natom\ta bit", "1 < 2 & so on"),
    ] {
        assert_eq!(meaning(text).as_deref(), Some(expected), "{text}");
    }
    assert_eq!(meaning("cell (n.)\natom (n.)\nrun (v.)"), None);
    let none = Choices { meaning_columns: vec!["none".into()], ..Choices::default() };
    assert_eq!(meaning_with("cell - a unit\natom - a bit", &none), None);
    for letter in ["a", "語"] {
        let shortened = meaning(&format!("cell - a {}", letter.repeat(300))).unwrap();
        assert!(Meaning::fits(&shortened) && shortened.ends_with('…') && shortened.len() > 200);
    }
}
