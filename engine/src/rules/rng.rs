//! The seeded generator behind all chance (S4).

/// Wyrand: one addition and one multiplication a number. Saves and replays depend on its exact output,
/// which no library promises across versions.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Rng(pub(super) u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        // Scrambled, so that neighbouring seeds start far apart in the one long cycle.
        Self(Self(seed).next_u64())
    }

    /// As a save holds it, since many JSON tools round a number past 2^53.
    pub(super) fn halves(&self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }

    pub(super) fn from_halves([high, low]: [u32; 2]) -> Self {
        Self(u64::from(high) << 32 | u64::from(low))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }

    /// A uniform number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }
}
