//! "Did you mean": the nearest of many spellings, without measuring the distance to most of them.

/// Text with case, spaces and punctuation set aside.
struct Spelling {
    letters: String,
    /// How often each letter occurs, in buckets.
    tally: [u8; 64],
}

impl Spelling {
    /// Longer text is cut here, which bounds the cost of a comparison.
    const LONGEST: usize = 120;

    fn of(text: &str) -> Self {
        let kept =
            text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
        let letters: String = kept.take(Self::LONGEST).collect();
        let mut tally = [0; 64];
        letters.chars().for_each(|letter| tally[letter as usize % 64] += 1);
        Self { letters, tally }
    }

    /// A lower bound on the edit distance: one edit changes the tallies by at most 2.
    fn least_distance(&self, other: &Self) -> usize {
        let apart: u32 =
            self.tally.iter().zip(&other.tally).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        apart.div_ceil(2) as usize
    }
}

pub struct Speller<'a>(Vec<(&'a str, Spelling)>);

impl<'a> Speller<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(|name| (name, Spelling::of(name))).collect())
    }

    /// The nearest name within a few edits, or else the one name that contains the text or is contained in it.
    pub fn closest(&self, text: &str) -> Option<&'a str> {
        let typed = Spelling::of(text);
        let mut allowed = ((typed.letters.chars().count() + 1) / 3).clamp(1, 4);
        let bounded = self.0.iter().map(|entry| (typed.least_distance(&entry.1), entry));
        let mut near: Vec<_> = bounded.filter(|(least, _)| *least <= allowed).collect();
        near.sort_by_key(|(least, _)| *least);
        let mut best = None;
        for (least, (name, spelling)) in near {
            if least > allowed {
                break;
            }
            match strsim::osa_distance(&typed.letters, &spelling.letters) {
                0 => return Some(name),
                distance if distance <= allowed => (best, allowed) = (Some(*name), distance - 1),
                _ => {}
            }
        }
        best.or_else(|| self.only_overlap(&typed.letters))
    }

    fn only_overlap(&self, typed: &str) -> Option<&'a str> {
        let within = |part: &str, whole: &str| {
            part.len() >= 3 && part.len() * 3 >= whole.len() && whole.contains(part)
        };
        let mut overlaps = self
            .0
            .iter()
            .filter(|(_, known)| within(typed, &known.letters) || within(&known.letters, typed));
        overlaps.next().filter(|_| overlaps.next().is_none()).map(|(name, _)| *name)
    }
}

pub fn closest<'a>(text: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Speller::new(names).closest(text)
}
