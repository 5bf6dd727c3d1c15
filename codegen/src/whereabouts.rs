//! Where something is defined, and what uses it.

use std::fmt;

use crate::Compilation;
use crate::diagnostic::enclosing;
use crate::editor::{IdKind, uses};
use crate::resolve::Content;
use crate::source::Span;

/// A place in a file, and the definition that it lies in.
pub struct Mention {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub within: Option<String>,
}

impl fmt::Display for Mention {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)?;
        self.within.iter().try_for_each(|name| write!(out, ", in {name}"))
    }
}

impl Compilation {
    /// The definition of the card with this id, and each use of it.
    pub fn whereabouts(&self, card: &str) -> Option<(Mention, Vec<Mention>)> {
        Some(self.mentions(self.content.as_ref()?.cards.find(card)?.span, IdKind::Card, card))
    }

    pub(crate) fn mentions(
        &self,
        defined: Span,
        kind: IdKind,
        id: &str,
    ) -> (Mention, Vec<Mention>) {
        let mention = |span: Span, definitions: &[(Span, String)]| {
            let (file, line, column) = self.report.locate(span);
            Mention {
                file: file.to_owned(),
                line,
                column,
                within: enclosing(definitions, span).cloned(),
            }
        };
        let definitions: Vec<_> = self.content.iter().flat_map(Content::extents).collect();
        let uses = (self.content.iter().flat_map(|content| uses(content, &self.report.sources)))
            .filter(|(_, used)| used.kind == kind && used.id == id);
        (mention(defined, &[]), uses.map(|(span, _)| mention(span, &definitions)).collect())
    }
}
