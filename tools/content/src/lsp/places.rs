//! Between the protocol's URIs and UTF-16 positions, and the compiler's paths and byte offsets.

use std::ops::Range;
use std::path::{Path, PathBuf};

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// Nothing unless it is that of a file.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match path.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => path.as_ref().into(),
        None => format!("//{path}").into(),
    })
}

/// `path` is absolute.
pub fn uri_of(path: &Path) -> Uri {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(&path, ESCAPED).to_string();
    let uri = match path.strip_prefix("//") {
        Some(from_host) => format!("file://{from_host}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    };
    uri.parse().expect("all that a URI cannot hold is escaped")
}

pub struct Lines<'t> {
    text: &'t str,
    index: LineIndex,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, index: LineIndex::new(text) }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.index.line(position.line) else { return self.text.len() };
        let length = self.text[line].trim_end_matches('\n').len() as u32;
        let wide = WideLineCol { line: position.line, col: position.character.min(length) };
        let column = self.index.to_utf8(WideEncoding::Utf16, wide).map_or(length, |at| at.col);
        self.text.floor_char_boundary(usize::from(line.start()) + column.min(length) as usize)
    }

    fn position(&self, offset: usize) -> Position {
        let at = self.index.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
        let wide = self.index.to_wide(WideEncoding::Utf16, at);
        Position::new(at.line, wide.map_or(at.col, |wide| wide.col))
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

#[test]
fn a_path_comes_back_from_its_uri() {
    let path = std::env::temp_dir().join("my café #1/100% [old].json");
    assert_eq!(path_of(&uri_of(&path)), Some(path));
}

#[test]
fn positions_count_utf_16_and_stop_at_the_end_of_a_line() {
    let lines = Lines::new("é😀x\nab");
    let offsets = [(0, 1), (0, 3), (0, 99), (1, 1), (1, u32::MAX), (9, 0)]
        .map(|(line, character)| lines.offset(Position::new(line, character)));
    assert_eq!(offsets, [2, 6, 7, 9, 10, 10]);
    assert_eq!(lines.position(6), Position::new(0, 3));
}
