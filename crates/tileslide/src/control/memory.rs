//! One memory limit for all the searches that run under it at once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::control::{Control, Limit};
use crate::sys;

/// Bytes that searches reserve or share.
///
/// A search whose answer must be repeatable *reserves* what it would have by itself, and waits for
/// that if it has to. One that races a clock cannot wait, and takes a *share* of what is left.
pub(crate) struct MemoryBudget {
    limit: u64,
    reserved: AtomicU64,
    shares: AtomicU64,
}

/// Its holder must not wait for a thread of the pool, which may be waiting for these bytes.
pub(crate) struct Reservation<'a> {
    budget: &'a MemoryBudget,
    bytes: u64,
}

pub(crate) struct Share<'a>(&'a MemoryBudget);

impl MemoryBudget {
    pub const fn new(limit: u64) -> Self {
        Self { limit, reserved: AtomicU64::new(0), shares: AtomicU64::new(0) }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Waits until this many bytes are free, or all that there are.
    pub fn reserve(&self, bytes: u64, control: &dyn Control) -> Result<Reservation<'_>, Limit> {
        let mut reservation = Reservation { budget: self, bytes: 0 };
        control.wait_for(|| reservation.grow_to(bytes).then_some(()))?;
        Ok(reservation)
    }

    pub fn share(&self) -> Share<'_> {
        self.shares.fetch_add(1, Relaxed);
        Share(self)
    }
}

impl Reservation<'_> {
    /// The most that it can grow to.
    pub fn limit(&self) -> u64 {
        self.budget.limit
    }

    /// Comes to hold this many bytes, or all that there are, unless others have them.
    pub fn grow_to(&mut self, bytes: u64) -> bool {
        let MemoryBudget { limit, reserved, .. } = self.budget;
        let more = bytes.min(*limit).saturating_sub(self.bytes);
        if more == 0 {
            return true;
        }
        let with_more = |reserved| (more <= limit - reserved).then(|| reserved + more);
        let is_granted = reserved.fetch_update(Relaxed, Relaxed, with_more).is_ok();
        // Buffers that grow leave freed blocks behind. Past half the limit there is no room for those.
        if !is_granted || self.bytes > 0 && reserved.load(Relaxed) > limit / 2 {
            sys::stop_keeping_freed_memory();
        }
        if is_granted {
            self.bytes += more;
        }
        is_granted
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

impl Share<'_> {
    /// An equal part of what is neither reserved nor taken by `tables`. It falls as others come.
    pub fn bytes(&self, tables: u64) -> u64 {
        let MemoryBudget { limit, reserved, shares } = self.0;
        (limit - reserved.load(Relaxed)).saturating_sub(tables) / shares.load(Relaxed)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.0.shares.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Unlimited;
    use crate::oracle::Countdown;

    #[test]
    fn reservations_and_shares_stay_within_the_limit() {
        let budget = MemoryBudget::new(100);
        let (mut first, share) = (budget.reserve(60, &Unlimited).unwrap(), budget.share());
        assert_eq!(budget.reserve(41, &Countdown::new(3)).err(), Some(Limit::Time));
        let second = budget.reserve(10, &Unlimited).unwrap();
        assert!(!first.grow_to(91) && first.grow_to(70));
        assert_eq!((share.bytes(0), budget.share().bytes(4)), (20, 8));
        drop(second);
        assert!(first.grow_to(1000) && share.bytes(0) == 0);
    }
}
