//! Remembers answers that text layout asks for on every frame.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOT_BITS: u32 = 14;

/// A cache of fixed size that needs no lock. Each slot holds a key and its answer, until another key takes it.
pub struct Memo(Vec<AtomicU64>);

impl Memo {
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    /// `key` is never `u32::MAX`, which marks an empty slot.
    pub fn get(&self, key: u32, work_out: impl FnOnce() -> u32) -> u32 {
        // Multiplying by the golden ratio spreads neighbouring keys apart.
        let slot = &self.0[(key.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) as usize];
        let held = slot.load(Relaxed);
        if (held >> 32) as u32 == key {
            return held as u32;
        }
        let answer = work_out();
        slot.store(u64::from(key) << 32 | u64::from(answer), Relaxed);
        answer
    }
}

#[test]
fn keys_that_share_a_slot_get_their_own_answers() {
    let memo = Memo::new();
    for key in (0..3 << SLOT_BITS).chain(0..3 << SLOT_BITS) {
        assert_eq!(memo.get(key, || !key), !key);
        assert_eq!(memo.get(key, || 0), !key, "it is remembered");
    }
}
