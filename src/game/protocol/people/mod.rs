//! What helps someone who is lost: `HELP`, hints in words, and what a wrong verb may mean.

mod explained;
pub(super) mod help;
pub(super) mod synonyms;
