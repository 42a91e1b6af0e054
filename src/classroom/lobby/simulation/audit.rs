//! At the end of a lesson: every way of looking at the room agrees with what its players were told.

use std::collections::HashMap;

use super::witness::Told;
use super::*;
use crate::classroom::gradebook::{Grades, export_guesses, export_results};
use crate::classroom::store::{Append, Cursor, Reader, Writer};

/// Returns how many games were won.
pub(super) fn audit(room: &Room, facts: &[Fact], witness: &Witness) -> u32 {
    let told = |seat, round| witness.told.get(&(seat, round)).copied().unwrap_or_default();
    let mut totals = HashMap::<_, Told>::new();
    let mut rows = Vec::new();
    for (number, round) in (1..).zip(room.rounds()) {
        let mut board = room.standings(Some(number)).unwrap();
        for row in &board {
            assert_eq!(&room.standing(row.seat, round), row, "a seat's own row is the board's");
        }
        if round.plan.in_teams {
            board = check_team_round(room, number, &board, witness);
        }
        for row in board {
            let expected = if round.plan.in_teams { shown(&row) } else { told(row.seat, number) };
            assert_eq!(shown(&row), expected, "round {number}");
            assert!(room.was_ever_open_to(row.seat, round) || !row.tally.played);
            let total = totals.entry(row.seat).or_default();
            if !round.settings.is_void && !round.is_assignment() {
                total.add(expected);
            }
            rows.push(format!(
                "{} {number} {} {} {}",
                room.seats()[row.seat].name,
                expected.wins,
                expected.points,
                row.rank.unwrap()
            ));
        }
    }
    let board = room.standings(None).unwrap();
    assert!(board.is_sorted_by(|a, b| a.tally.points >= b.tally.points));
    for row in &board {
        assert_eq!(shown(row), totals.get(&row.seat).copied().unwrap_or_default());
    }

    let results = table(|out| export_results(room, out).unwrap());
    let columns = ["name", "round", "wins", "points", "rank"];
    assert_eq!(
        Vec::from_iter(results.iter().map(|row| columns.map(|c| row[c].as_str()).join(" "))),
        rows
    );
    check_grades(room, &results);
    check_stored(room, facts, witness);
    witness.told.values().map(|told| told.wins).sum()
}

/// Players can change teams, so only the sum over all teams is compared with what the players were told. Returns a
/// row for each seat, which must be that of its team.
fn check_team_round(
    room: &Room,
    number: usize,
    board: &[Standing],
    witness: &Witness,
) -> Vec<Standing> {
    let round = room.round(number).unwrap();
    let (mut told, mut earned) = (Told::default(), Told::default());
    witness.told.iter().filter(|((_, it), _)| *it == number).for_each(|(_, &it)| told.add(it));
    round.every_progress().for_each(|team| earned.add(team.tally.into()));
    assert_eq!(earned, told, "round {number}");
    assert!(!round.settings.is_graded);

    let mut rows = Vec::from_iter(room.seats().live().map(|(seat, _)| room.standing(seat, round)));
    for row in &rows {
        let team = board.iter().find(|team| Some(&team.name) == round.team_name(row.seat));
        assert_eq!(shown(row), team.map(shown).unwrap_or_default());
    }
    rows.sort_by_key(|row| row.rank);
    rows
}

fn shown(row: &Standing) -> Told {
    row.tally.into()
}

fn table<T>(write: impl FnOnce(&mut Vec<u8>) -> T) -> Vec<HashMap<String, String>> {
    let mut csv = Vec::new();
    write(&mut csv);
    csv::Reader::from_reader(&csv[..]).deserialize().map(Result::unwrap).collect()
}

/// Works each grade out again from the exported results, as a teacher could.
fn check_grades(room: &Room, results: &[HashMap<String, String>]) {
    for seat in table(|out| Grades::of(room, None).unwrap().export(None, out).unwrap()) {
        let counts = |row: &&HashMap<String, String>| {
            let round = room.round(row["round"].parse().unwrap()).unwrap();
            let id = room.seats().named(&row["name"]).unwrap();
            let has_ended = round.period_for(id) == Period::Over
                && (round.is_assignment() || round.period == Period::Over);
            let says = ["open", "graded", "void", "excused"].map(|column| row[column].as_str());
            let counts = has_ended && says == ["yes", "yes", "no", "no"];
            assert_eq!(row["counts"] == "yes", counts);
            row["name"] == seat["name"] && counts
        };
        let share = |row: &HashMap<String, String>| {
            let number = |column: &str| row[column].parse::<f64>().unwrap_or(0.0);
            let par = row["par"].parse().unwrap_or(f64::INFINITY);
            let wins = row["win_guesses"].split_whitespace().map(|n| n.parse::<f64>().unwrap());
            assert_eq!(wins.clone().count() as f64, number("wins"));
            let earned: f64 = wins.map(|n| (1.0 - (n - par) / 4.0).clamp(0.25, 1.0)).sum();
            earned / number("games") * 4.9653 / (4.9653 + number("mean_cost"))
        };
        let shares: Vec<_> = results.iter().filter(counts).map(share).collect();
        match seat["grade"].parse::<f64>() {
            Ok(grade) => assert!(
                (grade - 100.0 * shares.iter().sum::<f64>() / shares.len() as f64).abs() < 0.01
            ),
            Err(_) => assert!(shares.is_empty()),
        }
    }
}

/// The facts go through a real file, and give the same room and every guess.
fn check_stored(room: &Room, facts: &[Fact], witness: &Witness) {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("rwx.db");
    let mut writer = Writer::create(&path).unwrap();
    writer
        .commit([&Append {
            code: code(),
            first_seq: 0,
            at: 0,
            facts: facts.into(),
            group_usage: None,
        }])
        .unwrap();
    let file = Reader::open(&path).unwrap();
    assert_eq!(&file.load(code()).unwrap(), room, "the facts are the whole state");

    let mut cursor = Cursor::new(code());
    let guesses = table(|out| export_guesses(room, || cursor.next_page(&file), out).unwrap());
    let unpruned = witness.told.iter().filter(|((seat, _), _)| room.seats().get(*seat).is_some());
    assert_eq!(guesses.len() as u32, unpruned.map(|(_, told)| told.guesses).sum::<u32>());
}
