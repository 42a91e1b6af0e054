//! Names that a room gives out itself, and that are safe on a projector.

use super::Name;

/// Each makes its plural with an s, and none is a usual insult.
const ANIMALS: [&str; 32] = [
    "Otter", "Panda", "Falcon", "Tiger", "Dolphin", "Koala", "Raven", "Gecko", "Lion", "Owl",
    "Penguin", "Zebra", "Badger", "Heron", "Jaguar", "Llama", "Moth", "Newt", "Orca", "Puffin",
    "Rabbit", "Seal", "Toucan", "Wombat", "Yak", "Eagle", "Robin", "Hare", "Impala", "Kiwi",
    "Lemur", "Swan",
];

const ADJECTIVES: [&str; 24] = [
    "Bold", "Brave", "Bright", "Calm", "Clever", "Cosmic", "Daring", "Eager", "Gentle", "Golden",
    "Happy", "Jolly", "Keen", "Kind", "Lucky", "Merry", "Mighty", "Nimble", "Noble", "Quick",
    "Sharp", "Sunny", "Swift", "Wise",
];

/// A name such as `BraveOtter` that is not taken. In a large room it may need a number after it.
pub(super) fn player_name(
    mut random: impl FnMut() -> u64,
    is_taken: impl Fn(&Name) -> bool,
) -> Name {
    const TRIES_WITHOUT_A_NUMBER: u64 = 10;
    let mut pick = |words: &[&'static str]| words[random() as usize % words.len()];
    let mut tries = 0;
    loop {
        let number = if tries < TRIES_WITHOUT_A_NUMBER { String::new() } else { tries.to_string() };
        let name = Name::stored(&format!("{}{}{number}", pick(&ADJECTIVES), pick(&ANIMALS)));
        if !is_taken(&name) {
            return name;
        }
        tries += 1;
    }
}

/// Whether this is a name that a room could have given out.
pub(super) fn is_player_name(name: &Name) -> bool {
    let words = name.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    ADJECTIVES.iter().filter_map(|it| words.strip_prefix(it)).any(|rest| ANIMALS.contains(&rest))
}

/// Whether a team of this name may be founded in a room with friendly names: `Table7` or `Otters`, for example.
pub(super) fn is_team_name(name: &Name) -> bool {
    let word = name.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    let has_short_number = name.as_str().len() - word.len() <= 2;
    let mut known =
        ANIMALS.iter().map(|it| format!("{it}s")).chain(["Table".into(), "Team".into()]);
    has_short_number && known.any(|it| it.eq_ignore_ascii_case(word))
}

/// The name of a dealt team, counting from 0: `Otters`, `Pandas` and so on, and after those `Otters2`.
pub(super) fn team_name(index: usize) -> Name {
    let animal = ANIMALS[index % ANIMALS.len()];
    Name::stored(&match index / ANIMALS.len() {
        0 => format!("{animal}s"),
        earlier => format!("{animal}s{}", earlier + 1),
    })
}
