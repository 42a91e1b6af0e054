//! One budget for all the HTTP bodies that are in memory, whether coming in or going out.
//!
//! A slow client holds its body for up to a minute, and anyone can be slow on purpose. So when the
//! budget runs out, whoever holds the most loses their oldest connection. If that is the one who is
//! asking, the request is refused instead.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use tokio_util::sync::CancellationToken;

use crate::classroom::room::Code;

pub(super) const BUDGET_BYTES: usize = 64 << 20;
/// From this size on, a body gets room for its limit in one step.
const LARGE_BYTES: usize = 1 << 20;

/// Whom a body is counted against. Those with only the code must not use up the host's share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Account {
    Host(Code),
    Projectors(Code),
}

#[derive(Debug, thiserror::Error)]
#[error("the server has too many uploads and downloads under way. Try again in a minute")]
pub(super) struct Busy;

pub(super) struct Budget {
    limit: usize,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    total: usize,
    next_id: u64,
    /// The oldest first. There is at most one for each HTTP connection.
    charges: BTreeMap<u64, Charge>,
}

struct Charge {
    account: Account,
    bytes: usize,
    hang_up: CancellationToken,
}

/// The right to keep a body in memory. Dropping it gives the bytes back.
pub(super) struct Holding {
    budget: Arc<Budget>,
    id: u64,
}

impl Budget {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, ledger: Mutex::default() })
    }

    /// `hang_up` closes the connection that the body belongs to.
    pub fn open(self: &Arc<Self>, account: Account, hang_up: CancellationToken) -> Holding {
        let mut ledger = self.ledger();
        let id = ledger.next_id;
        ledger.next_id += 1;
        ledger.charges.insert(id, Charge { account, bytes: 0, hang_up });
        Holding { budget: Arc::clone(self), id }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    /// The oldest charge of the account that holds the most, if that is more than `asker` would hold.
    fn greediest(&self, asker: Account, wanted: usize) -> Option<u64> {
        let mut held = HashMap::from([(asker, wanted)]);
        for charge in self.charges.values() {
            *held.entry(charge.account).or_default() += charge.bytes;
        }
        let (&account, _) =
            held.iter().max_by_key(|&(&account, &bytes)| (bytes, account == asker))?;
        let is_its =
            |charge: &Charge| charge.account == account && charge.bytes > 0 && account != asker;
        self.charges.iter().find(|(_, charge)| is_its(charge)).map(|(&id, _)| id)
    }

    fn remove(&mut self, id: u64) -> Option<Charge> {
        let charge = self.charges.remove(&id)?;
        self.total -= charge.bytes;
        Some(charge)
    }
}

impl Holding {
    pub fn grow(&self, bytes: usize) -> Result<(), Busy> {
        let mut ledger = self.budget.ledger();
        let account = ledger.charges.get(&self.id).ok_or(Busy)?.account;
        while ledger.total + bytes > self.budget.limit {
            let greediest = ledger.greediest(account, bytes).ok_or(Busy)?;
            ledger.remove(greediest).ok_or(Busy)?.hang_up.cancel();
        }
        ledger.charges.get_mut(&self.id).ok_or(Busy)?.bytes += bytes;
        ledger.total += bytes;
        Ok(())
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        self.budget.ledger().remove(self.id);
    }
}

/// Bytes that count against the budget for as long as they exist.
pub(super) struct Held<T> {
    bytes: T,
    holding: Holding,
}

impl<T: AsRef<[u8]> + Send + 'static> Held<T> {
    pub fn new(bytes: T, holding: Holding) -> Result<Self, Busy> {
        holding.grow(bytes.as_ref().len())?;
        Ok(Self { bytes, holding })
    }

    /// hyper drops these once it has written them, or has lost the connection.
    pub fn into_bytes(self) -> Bytes {
        Bytes::from_owner(self)
    }
}

impl<T: AsRef<[u8]>> AsRef<[u8]> for Held<T> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

/// A body that is being put together, up to a limit of its own.
pub(super) struct Body {
    held: Held<Vec<u8>>,
    max_bytes: usize,
    /// Why a write has failed.
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Copy)]
pub(super) enum Trouble {
    TooLarge,
    Busy,
}

impl Body {
    pub fn new(holding: Holding, max_bytes: usize) -> Self {
        Self { held: Held { bytes: Vec::new(), holding }, max_bytes, trouble: None }
    }

    pub fn into_bytes(mut self) -> Bytes {
        self.held.bytes.shrink_to_fit();
        self.held.into_bytes()
    }
}

impl Write for Body {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held.bytes.len() + bytes.len() > self.max_bytes {
            self.trouble = Some(Trouble::TooLarge);
        } else if self.held.holding.grow(bytes.len()).is_err() {
            self.trouble = Some(Trouble::Busy);
        }
        if self.trouble.is_some() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        // A buffer that doubles leaves its earlier copies with the allocator, outside any budget.
        // Room that is never written to takes no memory.
        let length = self.held.bytes.len();
        if length > LARGE_BYTES {
            self.held.bytes.reserve_exact(self.max_bytes - length);
        }
        self.held.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_holds_the_most_gives_way_and_nothing_is_left_behind() {
        let budget = Budget::new(100);
        let [greedy, modest] =
            ["AAAAAA", "BBBBBB"].map(|code| Account::Host(Code::parse(code).unwrap()));
        let connections = [(); 3].map(|()| CancellationToken::new());
        let holdings = [(greedy, 0), (greedy, 1), (modest, 2)]
            .map(|(account, n)| budget.open(account, connections[n].clone()));
        holdings[0].grow(50).unwrap();
        holdings[1].grow(50).unwrap();
        holdings[1].grow(1).unwrap_err();
        holdings[2].grow(10).unwrap();
        assert_eq!(
            connections.each_ref().map(CancellationToken::is_cancelled),
            [true, false, false]
        );
        holdings[0].grow(1).unwrap_err();
        holdings[2].grow(45).unwrap_err();
        drop(holdings);
        assert_eq!(budget.ledger().total, 0);
    }
}
