//! Names that a room gives out itself, and that are safe on a projector.

use super::Name;

/// Each makes its plural with an s, and none is a usual insult.
const ANIMALS: [&str; 32] = [
    "Otter", "Panda", "Falcon", "Tiger", "Dolphin", "Koala", "Raven", "Gecko", "Lion", "Owl",
    "Penguin", "Zebra", "Badger", "Heron", "Jaguar", "Llama", "Moth", "Newt", "Orca", "Puffin",
    "Rabbit", "Seal", "Toucan", "Wombat", "Yak", "Eagle", "Robin", "Hare", "Impala", "Kiwi",
    "Lemur", "Swan",
];

/// The name of a dealt team, counting from 0: `Otters`, `Pandas` and so on, and after those `Otters2`.
pub(super) fn team_name(index: usize) -> Name {
    let animal = ANIMALS[index % ANIMALS.len()];
    Name::stored(&match index / ANIMALS.len() {
        0 => format!("{animal}s"),
        earlier => format!("{animal}s{}", earlier + 1),
    })
}
