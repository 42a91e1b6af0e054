//! A room's own word list, what its words mean, and who has met which word.

use std::collections::HashMap;
use std::{ops::Range, sync::Arc};

use super::SeatId;
use crate::rules::{Meaning, Secret};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Words {
    /// Every word ever added. A round keeps a range of these, so that a make-up weeks later still has
    /// the words of its own week.
    all: Arc<Vec<Secret>>,
    /// The room's present list.
    present: Range<usize>,
    /// The key is where a list starts in `all`, and the word. So "cell" can mean one thing in last week's homework, and
    /// another in this week's list.
    meanings: Arc<HashMap<(usize, Secret), Meaning>>,
    /// The words of shared rounds, which everyone is taken to have met.
    shared: Met,
    own: HashMap<SeatId, Met>,
}

/// The words that have been dealt so far. Each word of the list is dealt once before any is repeated, and
/// one such time through the list is a *pass*. `passes` has the pass in which each word was last dealt, and
/// `pass` is the present one.
#[derive(Clone, Debug, Default, PartialEq)]
struct Met {
    passes: HashMap<Secret, u32>,
    pass: u32,
}

/// How recently a word has been dealt. Words are drawn from the first of these groups that has any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Familiarity {
    New,
    FromBefore,
    FromThisPass,
}

impl Met {
    /// Notes that a word has been dealt. If it has been dealt in this pass already, the list must have been
    /// used up, so the next pass begins.
    fn meet(&mut self, word: Secret) {
        self.pass += u32::from(self.familiarity(&word) == Familiarity::FromThisPass);
        self.passes.insert(word, self.pass);
    }

    fn familiarity(&self, word: &Secret) -> Familiarity {
        match self.passes.get(word) {
            None => Familiarity::New,
            Some(&pass) if pass < self.pass => Familiarity::FromBefore,
            Some(_) => Familiarity::FromThisPass,
        }
    }
}

impl Words {
    pub fn present(&self) -> Range<usize> {
        self.present.clone()
    }

    /// How many words all the lists have had together.
    pub fn count_ever(&self) -> usize {
        self.all.len()
    }

    pub fn list(&self, range: Range<usize>) -> &[Secret] {
        &self.all[range]
    }

    pub fn add(&mut self, words: &[Secret]) {
        // The present list is one range of `all`. If `set_aside` has put other words after it, it is copied
        // to the end, so that it can grow.
        if self.present.end != self.all.len() {
            let words = self.list(self.present()).to_vec();
            self.present = self.set_aside(&words, 0..0);
        }
        Arc::make_mut(&mut self.all).extend(words);
        self.present.end = self.all.len();
    }

    /// Keeps a list for one round, and leaves the room's present list as it is. A copy of the present list has its
    /// meanings. In any other list, a word keeps the meaning that it had in the round's `former` list.
    pub fn set_aside(&mut self, words: &[Secret], former: Range<usize>) -> Range<usize> {
        let start = self.all.len();
        let former = if words == self.list(self.present()) { 0..0 } else { former };
        for &word in words {
            let meaning = self.meaning(&former, word).or(self.meaning(&self.present, word));
            if let Some(meaning) = meaning.cloned() {
                Arc::make_mut(&mut self.meanings).insert((start, word), meaning);
            }
        }
        Arc::make_mut(&mut self.all).extend(words);
        start..self.all.len()
    }

    /// Gives a word of the present list its meaning. An empty text takes the meaning away.
    pub fn define(&mut self, meaning: &Meaning) {
        let key = (self.present.start, meaning.word());
        let meanings = Arc::make_mut(&mut self.meanings);
        match meaning.text() {
            "" => meanings.remove(&key),
            _ => meanings.insert(key, meaning.clone()),
        };
    }

    pub fn meaning(&self, list: &Range<usize>, word: Secret) -> Option<&Meaning> {
        self.meanings.get(&(list.start, word)).filter(|_| !list.is_empty())
    }

    /// How many meanings all the lists have together.
    pub fn count_meanings(&self) -> usize {
        self.meanings.len()
    }

    pub fn clear(&mut self) {
        self.present = self.all.len()..self.all.len();
    }

    /// Notes that one seat has met a word, or with `None` that all have.
    pub fn meet(&mut self, seat: Option<SeatId>, word: Secret) {
        seat.map_or(&mut self.shared, |seat| self.own.entry(seat).or_default()).meet(word);
    }

    pub fn forget(&mut self, seat: SeatId) {
        self.own.remove(&seat);
    }

    /// A random word for a seat, from among those of this length that it has not met, or else has met least
    /// recently.
    pub fn draw(
        &self,
        seat: SeatId,
        range: Range<usize>,
        length: Option<u8>,
        random: u64,
    ) -> Option<Secret> {
        let rated: Vec<_> = self
            .of_length(range, length)
            .map(|word| (self.familiarity(seat, word), word))
            .collect();
        let least = rated.iter().map(|&(familiarity, _)| familiarity).min()?;
        let fresh: Vec<_> =
            rated.iter().filter(|&&(familiarity, _)| familiarity == least).collect();
        Some(*fresh[(random % fresh.len() as u64) as usize].1)
    }

    /// The length of a seat's first word in a round that draws at every length.
    ///
    /// The player is told the length when the round begins, but the word is drawn only with their first
    /// move. So the length is worked out from the numbers of the seat and the round, and is the same at
    /// every call.
    pub fn first_length(&self, seat: SeatId, round: usize, range: Range<usize>) -> Option<u8> {
        let list = self.list(range);
        let scattered =
            (seat as u64 + 7919 * round as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let (before, after) = list.split_at((scattered as usize).checked_rem(list.len())?);
        let words = || after.iter().chain(before);
        let new = words().find(|word| self.familiarity(seat, word) == Familiarity::New);
        let word = new.or_else(|| words().min_by_key(|word| self.familiarity(seat, word)))?;
        Some(word.length())
    }

    /// Shared secrets from the room's present list. Words that have not been shared recently come first, and
    /// among those the ones that the fewest seats have been dealt.
    pub fn draw_shared(
        &self,
        length: Option<u8>,
        count: usize,
        mut random: impl FnMut() -> u64,
    ) -> Vec<Secret> {
        let mut seats_that_met = HashMap::<_, usize>::new();
        for word in self.own.values().flat_map(|met| met.passes.keys()) {
            *seats_that_met.entry(word).or_default() += 1;
        }
        let mut pool: Vec<_> = self.of_length(self.present(), length).copied().collect();
        pool.sort_by_cached_key(|word| {
            (self.shared.familiarity(word), seats_that_met.get(word).copied(), random())
        });
        let mut secrets = Vec::new();
        while secrets.len() < count && !pool.is_empty() {
            secrets.extend(pool.iter().take(count - secrets.len()));
            pool.sort_by_cached_key(|_| random());
        }
        secrets
    }

    pub fn of_length(
        &self,
        range: Range<usize>,
        length: Option<u8>,
    ) -> impl Iterator<Item = &Secret> {
        let fits = move |word: &&Secret| length.is_none_or(|n| word.length() == n);
        self.list(range).iter().filter(fits)
    }

    fn familiarity(&self, seat: SeatId, word: &Secret) -> Familiarity {
        let own = self.own.get(&seat).map_or(Familiarity::New, |met| met.familiarity(word));
        own.max(self.shared.familiarity(word).min(Familiarity::FromBefore))
    }
}
