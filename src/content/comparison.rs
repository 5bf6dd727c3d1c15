//! The `op` of gates and of feats' conditions.

use super::Comparison;

impl Comparison {
    pub fn holds<T: Ord>(self, actual: T, bound: T) -> bool {
        match self {
            Self::Lte => actual <= bound,
            Self::Gte => actual >= bound,
        }
    }
}
