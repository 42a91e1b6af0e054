//! Nothing vanishes from a list. Seeded random files are read with random choices, and each line has to turn up in
//! the result or in the report. The expectations come from the file's text, and not from its table.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::tests::document;
use super::*;
use crate::rules::Alphabet;

const FILES: u64 = 1500;

/// In these lines, `@` stands for a word that no other line has, `#` for a number, and `,` for the separator.
const CLASS_HEADINGS: &[&str] =
    &["Name", "ID,Name", "Last name,First name,Role", "ID,Student,Email,Quiz", "Nr,Suku"];
const CLASS_LINES: &[&str] =
    &["@ @", "#,@ @", "@,@,Student", "#,@ @,@&b.org,#", "1. @ @", "#,\"@, @\""];
const WORD_HEADINGS: &[&str] = &["Word", "Term,Meaning", "Sana,Selitys", "Week 3"];
const WORD_LINES: &[&str] =
    &["@", "@,@", "@,a @ of some kind", "la @,@", "- **@**,@", "@,@,@,@", "@ (n.),@", "@ (@)"];
const ODD_LINES: &[&str] = &[
    "",
    ",,",
    "Total,,#",
    "Max,,#",
    "Points Possible,#",
    "@,@,Teacher",
    "#,",
    "7,@",
    "\"@ @",
    "#,\"@",
    "Name,ID",
    "% @",
    "|---|---|",
    "  - @",
    "@:",
    "Los @",
    "die @",
    "@ @ @ @ @.",
    "x",
    "@\u{1b}",
    "со\u{301}бака",
    "<b>@</b>",
    "#,@,@,@,@,@",
];

/// Most lines have one shape, as in a real file, and the others are anything.
fn random_file(
    rng: &mut ChaCha8Rng,
    headings: &[&str],
    shapes: &[&str],
    separators: &[&str],
) -> Vec<String> {
    let (usual, separator) = (*shapes.choose(rng).unwrap(), *separators.choose(rng).unwrap());
    let mut words = (0..).map(|n: u32| {
        format!("zo{}", String::from_iter([n / 26, n % 26].map(|it| char::from(b'a' + it as u8))))
    });
    let line = |index| {
        let shape = match rng.random_range(0..10) {
            0..7 if index == 0 => headings.choose(rng).unwrap(),
            0..7 => &usual,
            7 => shapes.choose(rng).unwrap(),
            _ => ODD_LINES.choose(rng).unwrap(),
        };
        let filled = shape.chars().map(|c| match c {
            '@' => words.next().unwrap(),
            '#' => rng.random_range(1..9999).to_string(),
            ',' => separator.into(),
            '&' => "@".into(),
            '%' => "#".into(),
            _ => c.into(),
        });
        filled.collect()
    };
    (0..12).map(line).collect()
}

fn random_choices(rng: &mut ChaCha8Rng) -> Choices {
    let mut lines = || rng.random_range(1..40).to_string().parse().unwrap();
    let (used, skipped) = (lines(), lines());
    let header_line = *[None, None, None, Some(0), Some(1)].choose(rng).unwrap();
    let odd_rows = *[None, Some(OddRows::Skip), Some(OddRows::Use)].choose(rng).unwrap();
    Choices { used, skipped, header_line, odd_rows, ..Choices::default() }
}

/// The lines that the report has a note on, with any of these words in it.
fn reported(reading: &Reading, words: &[&str]) -> BTreeSet<u64> {
    let notes = reading.report().filter(|note| words.iter().any(|word| note.text().contains(word)));
    notes
        .filter_map(|note| note.text().strip_prefix("line ")?.split(':').next()?.parse().ok())
        .collect()
}

fn assert_each_line_is_accounted_for(
    lines: &[String],
    used: &BTreeSet<u64>,
    reading: &Reading,
    seed: u64,
) {
    let listed = reported(reading, &["left out", "for the headings"]);
    for (number, line) in (1..).zip(lines).filter(|(_, line)| line.contains(char::is_alphanumeric))
    {
        assert!(
            used.contains(&number) || listed.contains(&number),
            "seed {seed} loses {line:?} of {lines:#?}"
        );
    }
    assert!(used.iter().all(|line| !reading.left_out.contains_key(line)), "seed {seed}");
}

#[test]
fn each_row_of_a_class_list_is_seated_or_listed() {
    let mut accepted = 0;
    for seed in 0..FILES {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let lines = random_file(rng, CLASS_HEADINGS, CLASS_LINES, &[",", ";", "\t"]);
        let table = Table::read(&document(lines.join("\r\n")), Purpose::People, None).unwrap();
        let choices = random_choices(rng);
        let mut reading = Reading::new(&table, &choices);
        let Ok(students) = read_class_list(&mut reading) else { continue };
        assert_each_line_is_accounted_for(
            &lines,
            &students.iter().map(|it| it.line).collect(),
            &reading,
            seed,
        );
        accepted += 1;
    }
    assert!(accepted > FILES / 4, "only {accepted} files were read without a question");
}

#[test]
fn each_row_of_a_word_list_is_played_or_listed_and_so_is_each_change_to_a_term() {
    let (mut accepted, mut changed) = (0, 0);
    for seed in 0..FILES {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let lines = random_file(rng, WORD_HEADINGS, WORD_LINES, &[",", ", ", "\t", " - ", " | "]);
        let table = Table::read(&document(lines.join("\n")), Purpose::RoomsWords, None).unwrap();
        let choices = random_choices(rng);
        let mut reading = Reading::new(&table, &choices);
        let Ok(file) = read_word_list(&mut reading, Alphabet::Any) else { continue };
        assert_each_line_is_accounted_for(
            &lines,
            &file.lines.values().copied().collect(),
            &reading,
            seed,
        );

        let changes = reported(&reading, &["is played as"]);
        for (word, number) in file.lines {
            let line = lines[number as usize - 1].to_lowercase();
            let has_lost_article =
                ["la", "los", "die"].iter().any(|it| line.starts_with(&format!("{it} {word}")));
            let is_changed = has_lost_article || !line.contains(word.as_str());
            assert!(
                !is_changed || changes.contains(&number),
                "seed {seed} changes {line:?} in silence"
            );
            changed += u64::from(is_changed);
        }
        accepted += 1;
    }
    assert!(
        accepted > FILES / 2 && changed > 100,
        "{accepted} files were read, and {changed} terms changed"
    );
}
