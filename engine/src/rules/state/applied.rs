//! Applied keywords (K2). Few cards have any, so a run keeps one short list of them.

use smallvec::SmallVec;

use super::copying::copy_list;
use crate::content::{KeywordRef, KeywordValue};

/// The values above 0, in the order of their holders and then of their keywords.
#[derive(PartialEq, Eq, Debug, Default)]
pub struct Applied<Holder>(SmallVec<[(Holder, KeywordValue); 32]>);

impl<Holder: Copy> Clone for Applied<Holder> {
    /// As one block, which the derived form is not.
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        copy_list(&mut self.0, &other.0);
    }
}

impl<Holder: Copy + Ord> Applied<Holder> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn on(&self, holder: Holder) -> impl Iterator<Item = KeywordValue> + Clone {
        let own = self.0[self.count_before(|other, _| other < holder)..].iter();
        own.map_while(move |&(other, value)| (other == holder).then_some(value))
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = (Holder, KeywordValue)> {
        self.0.iter().copied()
    }

    #[inline]
    pub fn get(&self, holder: Holder, keyword: KeywordRef) -> u8 {
        let found =
            self.0.iter().find(|(other, value)| (*other == holder) & (value.keyword == keyword));
        found.map_or(0, |(_, value)| value.value)
    }

    /// Returns the value that it had.
    pub fn set(&mut self, holder: Holder, keyword: KeywordRef, value: u8) -> u8 {
        let index =
            self.count_before(|other, of| (other < holder) | (other == holder) & (of < keyword));
        match self.0.get_mut(index) {
            Some((other, held)) if (*other, held.keyword) == (holder, keyword) => {
                let had = std::mem::replace(&mut held.value, value);
                if value == 0 {
                    self.0.remove(index);
                }
                return had;
            }
            _ if value > 0 => self.0.insert(index, (holder, KeywordValue { keyword, value })),
            _ => {}
        }
        0
    }

    pub fn copy(&mut self, from: Holder, to: Holder) {
        for KeywordValue { keyword, value } in self.on(from).collect::<SmallVec<[_; 4]>>() {
            self.set(to, keyword, value);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Holder) -> bool) {
        self.0.retain(|(holder, _)| keep(*holder));
    }

    /// The list is too short for a binary search to pay.
    #[inline]
    fn count_before(&self, is_before: impl Fn(Holder, KeywordRef) -> bool) -> usize {
        self.0.iter().take_while(|(holder, value)| is_before(*holder, value.keyword)).count()
    }
}
