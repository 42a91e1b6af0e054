//! Facts go into a real file, and come out the same.

use std::collections::HashSet;

use strum::EnumCount;
use tempfile::TempDir;

use super::*;
use crate::classroom::clock::CalendarSpan;
use crate::classroom::room::{
    Code, Fact, KeyHash, Name, OwnTime, Plan, Ranking, Rewording, Setting, Student,
};
use crate::game::coach::Cost;
use crate::rules::{Alphabet, GameOptions, Language, Mode, Rule, Secret, Word};

fn code() -> Code {
    Code::parse("HK7MP2").unwrap()
}

fn every_kind_of_fact() -> Vec<Fact> {
    let name = Name::stored("Zoë");
    let seat = 7;
    let round = 5;
    let word = Secret::durdle("cell").unwrap();
    let digits = Secret::rwx("012").unwrap();
    let student = Student::new("007", "Zoë van der Berg").map(Box::new);
    let skill = Plan {
        options: Mode::RWX.into(),
        games: 3,
        ranking: Ranking::Skill,
        deadline: None,
        shared: Vec::new(),
        in_teams: false,
        setter: None,
    };
    let shared = vec![word; 3];
    let race = Plan {
        options: GameOptions {
            length: None,
            tries: std::num::NonZero::new(6),
            real: true,
            hard: true,
            ..Mode::of(
                &word,
                GameOptions {
                    rule: Rule::Anywhere,
                    alphabet: Alphabet::Any,
                    ..GameOptions::plain(crate::rules::Kind::Durdle)
                },
            )
            .into()
        },
        ranking: Ranking::Points,
        deadline: Some(9),
        shared,
        in_teams: true,
        setter: Some(seat),
        ..skill
    };
    let changed = |setting| Fact::Changed { round, setting };
    let given =
        |time, moves_seat| Fact::GivenTime { seat, round, time: Box::new(time), moves_seat };
    let zone = jiff::tz::TimeZone::get("America/Chicago").unwrap();
    let span = CalendarSpan { length: std::time::Duration::from_secs(90), zone };
    let reworded = |words, length| {
        let rewording = Rewording { words, length, alphabet: Alphabet::Any };
        Fact::Reworded { round, rewording: Box::new(rewording) }
    };
    vec![
        Fact::HostKey(KeyHash::of("a")),
        Fact::Seated { name: name.clone(), token: KeyHash::of("b"), student: None },
        Fact::Seated { name: name.clone(), token: KeyHash::of("c"), student },
        Fact::Token { seat, token: KeyHash::of("d") },
        Fact::Teamed { seat, team: name.clone() },
        Fact::TeamsCleared,
        Fact::Renamed { seat, name },
        Fact::Kicked { seat },
        Fact::Unkicked { seat, token: KeyHash::of("e") },
        Fact::Enrolled { seat, student: Box::new(Student::new("8", "Zoë Berg").unwrap()) },
        Fact::Pruned { seat },
        Fact::Founded,
        Fact::Locked(true),
        Fact::Locked(false),
        Fact::WordsAdded([word; 2].into()),
        Fact::Defined(crate::rules::Meaning::new(word, "a unit, of life")),
        Fact::Defined(crate::rules::Meaning::new(word, "")),
        Fact::WordsCleared,
        Fact::FriendlyNames(true),
        Fact::FriendlyNames(false),
        Fact::Private(true),
        Fact::Private(false),
        Fact::Started {
            round,
            plan: Box::new(Plan { ranking: Ranking::SkillOfFinishedGames, ..skill.clone() }),
        },
        Fact::Assigned { round, plan: Box::new(skill.clone()), opens_at: 1 << 40 },
        Fact::Opened { round },
        Fact::Letters(Alphabet::Any),
        Fact::Letters(Alphabet::Of(Language::named("az").unwrap())),
        Fact::Paused { round, is_paused: true, at: 7 },
        Fact::Paused { round, is_paused: false, at: 8 },
        Fact::Postponed { round },
        changed(Setting::Opening(8)),
        changed(Setting::Par(Some(crate::rules::Par(7)))),
        changed(Setting::Par(None)),
        changed(Setting::Deadline(9)),
        reworded(vec![word; 2], None),
        reworded(Vec::new(), Some(5)),
        given(OwnTime::Until(9), false),
        given(OwnTime::Extra { span: span.clone(), since: 3 }, false),
        given(OwnTime::Extra { span, since: 3 }, true),
        Fact::DueTakenBack { seat, round },
        changed(Setting::Graded(false)),
        Fact::Excused { seat, round, is_excused: true },
        changed(Setting::Title("Week 1: größe".into())),
        Fact::Titled("7B".into()),
        Fact::Shown(Some(crate::classroom::room::Showing { seat, round, step: 2, since: 13 })),
        Fact::Shown(None),
        Fact::Arrived { seat, at: 10 },
        Fact::Chose { seat, round },
        Fact::Started { round, plan: Box::new(skill) },
        Fact::Started { round, plan: Box::new(race) },
        Fact::Extended { round, deadline: 1 << 41 },
        Fact::Ended { round: 1, at: None },
        given(OwnTime::Until(1 << 42), true),
        Fact::Ended { round, at: Some(11) },
        Fact::Attended { round, seats: [2, 30].into() },
        Fact::Revived { seat, round },
        Fact::Lapsed { seat, round: 2 },
        changed(Setting::Void(true)),
        changed(Setting::Void(false)),
        Fact::Dealt { seat, round, secret: word },
        Fact::Dealt { seat, round, secret: digits },
        Fact::Guessed { seat, round, guess: Word::from("007").unwrap() },
        Fact::GuessedForTeam { seat, round, guess: Word::from("007").unwrap(), at: 12 },
        Fact::GaveUp { seat, round: 4 },
        Fact::Costed { seat, round, cost: Cost(184_722_222) },
    ]
}

fn append(first_seq: u64, facts: Vec<Fact>) -> Append {
    Append { code: code(), first_seq, at: 42, facts, group_usage: None }
}

fn stored_facts(folder: &TempDir) -> Result<Vec<Fact>, StoreError> {
    let reader = Reader::open(&folder.path().join("rwx.db"))?;
    let mut cursor = Cursor::new(code());
    let mut facts = Vec::new();
    while !cursor.is_at_end() {
        facts.extend(cursor.next_page(&reader)?.into_iter().map(|(_, fact)| fact));
    }
    Ok(facts)
}

fn new_file() -> (TempDir, Writer) {
    let folder = TempDir::new().unwrap();
    let writer = Writer::create(&folder.path().join("rwx.db")).unwrap();
    (folder, writer)
}

#[test]
fn every_kind_of_fact_comes_back_as_it_went_in() {
    let facts = every_kind_of_fact();
    let kinds: HashSet<_> = facts.iter().map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), Fact::COUNT, "a new kind of fact needs an example here");
    let (folder, mut writer) = new_file();
    writer.commit([&append(0, facts.clone())]).unwrap();
    assert_eq!(stored_facts(&folder).unwrap(), facts);
}

#[test]
fn a_record_of_many_pages_comes_back_in_order() {
    let facts: Vec<_> = (0..10_000).map(|seat| Fact::GaveUp { seat, round: 4 }).collect();
    let (folder, mut writer) = new_file();
    writer.commit([&append(0, facts.clone())]).unwrap();
    assert_eq!(stored_facts(&folder).unwrap(), facts);
}

#[test]
fn a_commit_stores_all_or_nothing() {
    let (folder, mut writer) = new_file();
    writer.commit([&append(0, vec![Fact::Ended { round: 1, at: None }])]).unwrap();
    let twice = append(1, vec![Fact::Locked(true)]);
    writer.commit([&twice, &twice]).unwrap_err();
    assert_eq!(stored_facts(&folder).unwrap(), [Fact::Ended { round: 1, at: None }]);
}

#[test]
fn a_gap_in_a_record_is_damage() {
    let (folder, mut writer) = new_file();
    writer
        .commit([
            &append(0, vec![Fact::Ended { round: 1, at: None }]),
            &append(2, vec![Fact::Ended { round: 1, at: None }]),
        ])
        .unwrap();
    assert!(matches!(stored_facts(&folder), Err(StoreError::Damaged(_))));
}
