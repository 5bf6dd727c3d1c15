//! The text of the files that were read, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The world that a file belongs to; none for what all worlds share.
pub type Home = Option<Arc<str>>;

/// The home of content/walk and its pictures, and the id of the finale.
pub const WALK: &str = "walk";

/// Where a world's JSON lies, from the root.
pub fn folder_of_world(id: &str) -> String {
    if id == WALK { format!("content/{WALK}/") } else { format!("content/worlds/{id}/") }
}

/// The id of the world that a path from the root lies in.
pub fn world_of_path(path: &str) -> Option<&str> {
    let (id, _) =
        path.strip_prefix("content/worlds/").or(path.strip_prefix("content/"))?.split_once('/')?;
    path.starts_with(&folder_of_world(id)).then_some(id)
}

/// Whether what is written in one home may name what belongs to another. The Walk joins all the worlds.
pub fn sees(home: &Home, other: &Home) -> bool {
    other.is_none() || other == home || home.as_deref() == Some(WALK)
}

/// A range of bytes in one file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// A place in the same file. The size limit of a file keeps offsets within `u32`.
    pub fn at(self, range: Range<usize>) -> Self {
        Self { file: self.file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

pub struct Source {
    /// From the project's root, with forward slashes.
    pub path: String,
    pub home: Home,
    /// Empty for a file that is missing or is not text.
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each block of bytes, so that a column is quick to find in a minified file too.
    block_starts: OnceLock<Vec<usize>>,
}

const BLOCK: usize = 1024;

impl Source {
    /// The number, from 1, and the bytes of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        (number, starts[number - 1]..starts.get(number).map_or(self.text.len(), |next| next - 1))
    }

    /// Line and column, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let (number, line) = self.line_at(offset);
        let offset = self.text.floor_char_boundary(offset);
        (number, self.characters_before(offset) - self.characters_before(line.start) + 1)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let starts = self.block_starts.get_or_init(|| {
            let ends = bytes.chunks(BLOCK).scan(0, |sum, block| {
                *sum += count(block);
                Some(*sum)
            });
            std::iter::once(0).chain(ends).collect()
        });
        starts[offset / BLOCK] + count(&bytes[offset / BLOCK * BLOCK..offset])
    }
}

/// The files by their numbers, which rise in the order of reading.
#[derive(Default)]
pub struct Sources {
    files: Vec<(u32, Arc<Source>)>,
    next: u32,
}

impl Sources {
    /// Returns the place where the file starts.
    pub fn add(&mut self, path: &str, home: Home, text: String) -> Span {
        let (line_starts, block_starts) = Default::default();
        let source = Source { path: path.to_owned(), home, text, line_starts, block_starts };
        self.files.push((self.next, Arc::new(source)));
        self.next += 1;
        Span { file: self.next - 1, start: 0, end: 0 }
    }

    /// A copy for another thread, whose new files will come after any that this one gets meanwhile.
    pub fn fork(&self) -> Self {
        const ROOM: u32 = 1 << 26;
        Self { files: self.files.clone(), next: self.next + ROOM }
    }

    pub fn join(&mut self, fork: Self) {
        self.files.extend(fork.files.into_iter().filter(|&(number, _)| number >= self.next));
        self.next = fork.next;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().map(|(_, source)| &**source)
    }

    /// What is written at a span.
    pub fn text(&self, span: Span) -> &str {
        self.of(span).text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub fn of(&self, span: Span) -> &Source {
        &self.files[self.files.partition_point(|&(number, _)| number < span.file)].1
    }
}
