//! A canonical form of what bears on the rules: no prose, art, layout or key order.

#[derive(Default)]
pub struct Digest {
    bytes: Vec<u8>,
    /// Whether the cards and pools that effects name are left out.
    anonymous: bool,
    has_hole: bool,
}

impl Digest {
    pub fn anonymous() -> Self {
        Self { anonymous: true, ..Self::default() }
    }

    pub fn number(&mut self, number: i64) {
        self.bytes.extend(number.to_le_bytes());
    }

    pub fn word(&mut self, word: &str) {
        self.bytes.extend(word.as_bytes());
        self.bytes.push(0xff);
    }

    pub fn card_or_pool(&mut self, id: &str) {
        if !self.anonymous {
            self.word(id);
        }
    }

    pub fn hole(&mut self) {
        self.has_hole = true;
    }

    /// Nothing if a part could not be read.
    pub fn complete(self) -> Option<Vec<u8>> {
        (!self.has_hole).then_some(self.bytes)
    }

    /// FNV-1a, which unlike the standard hasher is the same in every Rust release.
    pub fn hash(&self) -> u64 {
        self.bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}
