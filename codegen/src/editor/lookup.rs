//! All that is known of one id.

use super::{Definition, IdKind, Place};
use crate::{Compilation, Diagnostic, Mention};

pub struct Dossier<'a> {
    pub definition: Definition,
    pub defined_at: Mention,
    pub uses: Vec<Mention>,
    /// Those that point into its definition.
    pub diagnostics: Vec<&'a Diagnostic>,
}

impl Compilation {
    /// `kind` is needed only if several things have the id. The error is a sentence for the author.
    pub fn look_up(&self, kind: Option<IdKind>, id: &str) -> Result<Dossier<'_>, String> {
        let (analysis, sources) = (self.analyse(), &self.report.sources);
        let definition = analysis.named(kind, id)?.clone();
        let is_inside = |span| {
            let (place, own) = (Place::of(span, sources), &definition.place);
            match definition.kind {
                IdKind::World => sources.of(span).home.as_deref() == Some(id),
                IdKind::Deck => place.file == own.file,
                // The opening quote of its id counts.
                _ => {
                    place.file == own.file
                        && (own.range.start..=definition.end).contains(&(place.range.start + 1))
                }
            }
        };
        let diagnostics = self.report.diagnostics.iter().filter(|one| {
            is_inside(one.span) || one.related.iter().any(|(span, _)| is_inside(*span))
        });
        let diagnostics = diagnostics.collect();
        let (defined_at, uses) = self.mentions(definition.span, definition.kind, id);
        Ok(Dossier { definition, defined_at, uses, diagnostics })
    }

    /// Each string that is an expression, with its quotes. Prose with expressions in braces is none.
    pub fn expressions(&self) -> impl Iterator<Item = Place> {
        let all = self.content.iter().flat_map(|content| &content.notes.expressions);
        all.filter(|one| one.wanted.is_some()).map(|one| Place::of(one.span, &self.report.sources))
    }
}
