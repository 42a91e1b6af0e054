//! The targets and the guesses that a Durdle game is tried with. The sheet allows any letters as a
//! guess, so the guesses are made from the target, and work for any length.

use std::ops::RangeInclusive;

use crate::test_tools::check::game::in_every_place;

pub const LENGTHS: RangeInclusive<usize> = 3..=8;
pub const USUAL_LENGTH: usize = 5;
/// For each of the [`LENGTHS`], a word of different letters and one that repeats some. None has an x.
const TARGETS: [[&str; 2]; 6] = [
    ["cat", "eel"],
    ["deft", "noon"],
    ["trick", "allow"],
    ["planet", "cheese"],
    ["machine", "success"],
    ["computer", "notebook"],
];
pub const OF_OTHER_LENGTHS: [&str; 4] = ["cat", "deft", "notebook", "thunderstorm"];

pub fn targets(length: usize) -> [&'static str; 2] {
    TARGETS[length.clamp(*LENGTHS.start(), *LENGTHS.end()) - LENGTHS.start()]
}

/// Over 30 different wrong guesses. For `trick` they are `txixk`, `kcirt`, `rickt` and `ttttt`, then one
/// that is wrong in each single place, and then `abcde`, `bcdef` and so on, which put every letter in every place.
pub fn misses(target: &str) -> Vec<String> {
    let mut all = vec![
        target
            .char_indices()
            .map(|(place, letter)| if place % 2 == 0 { letter } else { 'x' })
            .collect(),
        target.chars().rev().collect(),
        format!("{}{}", &target[1..], &target[..1]),
        target[..1].repeat(target.len()),
    ];
    all.extend(in_every_place(target, |_| 'x'));
    all.extend((0..26).map(|first| ('a'..='z').cycle().skip(first).take(target.len()).collect()));
    let is_new = |&(index, miss): &(usize, &String)| miss != target && !all[..index].contains(miss);
    all.iter().enumerate().filter(is_new).map(|(_, miss)| miss.clone()).collect()
}

/// Each kind of line that the sheet refuses. `` ` `` and `{` are the characters next to a and z.
pub fn invalid_lines(target: &str) -> Vec<Vec<String>> {
    let mut kinds = vec![
        vec![
            target[1..].into(),
            format!("{target}s"),
            target[..target.len() - 1].into(),
            "t".into(),
        ],
        vec![String::new()],
        [in_every_place(target, |letter| letter.to_ascii_uppercase()), vec![target.to_uppercase()]]
            .concat(),
    ];
    kinds.extend(['1', '-', '`', '{'].map(|other| in_every_place(target, |_| other)));
    // After a space between letters, the check has to wait for a second prompt. So it tries only one such place.
    let spaced = in_every_place(target, |_| ' ');
    kinds.push([0, target.len() / 2, target.len() - 1].map(|place| spaced[place].clone()).into());
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_tools::check::game::durdle::TRIES;

    #[test]
    fn every_length_has_enough_misses_to_use_up_any_limit() {
        for length in LENGTHS {
            for target in targets(length) {
                let misses = misses(target);
                assert!(misses.len() >= *TRIES.end(), "{target}");
                assert!(misses.iter().all(|miss| miss.len() == length), "{target}");
            }
        }
    }
}
