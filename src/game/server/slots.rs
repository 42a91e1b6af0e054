//! How many connections there may be, in all and from one address.

use std::collections::hash_map::{Entry, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::protocol::Bye;

/// The file descriptors that are kept back for the standard streams, the runtime, the listeners and the data
/// file.
const OTHER_DESCRIPTORS: usize = 40;
const MAX_DESCRIPTORS: u64 = 1 << 20;

/// How many connections of each kind there may be. Each takes a file descriptor, and a process has only so
/// many. They are shared out in advance, so that `accept` never fails for want of one.
pub(crate) struct DescriptorBudget {
    pub players: usize,
    pub turned_away: usize,
    pub http: usize,
}

impl DescriptorBudget {
    pub fn claim(wanted_players: Option<usize>, serves_web: bool) -> Self {
        let limit = rlimit::increase_nofile_limit(MAX_DESCRIPTORS).unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot raise the descriptor limit");
            256
        });
        let limit = limit.min(MAX_DESCRIPTORS) as usize;
        let turned_away = (limit / 32).clamp(1, 256);
        let http = if serves_web { (limit / 8).min(4096) } else { 0 };
        let allowed = limit.saturating_sub(OTHER_DESCRIPTORS + turned_away + http).max(1);
        let wanted = wanted_players.unwrap_or(allowed);
        if wanted > allowed {
            tracing::warn!(wanted, allowed, "the descriptor limit allows fewer connections");
        }
        Self { players: wanted.min(allowed), turned_away, http }
    }
}

/// Counts connections. A `Semaphore` would do for the total, but not for each address.
pub(crate) struct Slots {
    max: usize,
    max_per_address: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    total: usize,
    /// An address is removed with its last slot, so this table never has more entries than `total`.
    by_address: HashMap<IpAddr, usize>,
}

/// The right to one connection. Dropping it gives it back, so no way out of a task can leak it.
pub(crate) struct Slot {
    slots: Arc<Slots>,
    /// The address that connection limits count by. For IPv6 that is the /64 network.
    pub address: IpAddr,
}

impl Slots {
    pub fn new(max: usize, max_per_address: usize) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, taken: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, address: IpAddr) -> Result<Slot, Bye> {
        let address = network_of(address);
        let mut taken = self.taken();
        if taken.total >= self.max {
            return Err(Bye::Full);
        }
        if taken.by_address.get(&address).copied().unwrap_or(0) >= self.max_per_address {
            return Err(Bye::AddressFull);
        }
        taken.total += 1;
        *taken.by_address.entry(address).or_default() += 1;
        Ok(Slot { slots: Arc::clone(self), address })
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The address to count a connection under. One machine can pick any IPv6 address from a whole /64 network,
/// so all of those count as one.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        v4 => v4,
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut taken = self.slots.taken();
        taken.total -= 1;
        if let Entry::Occupied(mut count) = taken.by_address.entry(self.address) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_fires_only_when_crossed_and_leaves_nothing_behind() {
        let slots = Slots::new(3, 2);
        let a = IpAddr::from([127, 0, 0, 1]);
        let b = IpAddr::from([127, 0, 0, 2]);
        let mut held = vec![slots.take(a).unwrap(), slots.take(a).unwrap()];
        assert_eq!(slots.take(a).err(), Some(Bye::AddressFull));
        held.push(slots.take(b).unwrap());
        assert_eq!(slots.take(b).err(), Some(Bye::Full));
        let v6 = Slots::new(3, 1);
        held.push(v6.take("2001:db8::1".parse().unwrap()).unwrap());
        assert_eq!(v6.take("2001:db8::2".parse().unwrap()).err(), Some(Bye::AddressFull));
        let mapped = v6.take("::ffff:127.0.0.1".parse().unwrap());
        assert_eq!(mapped.map(|slot| slot.address), Ok(a));
        drop(held);
        assert!(slots.taken().by_address.is_empty());
        assert!(slots.take(a).is_ok());
    }
}
