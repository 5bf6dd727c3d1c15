//! A card's `allow`: the warnings, and the checks of design, that its author has a reason to pass over.

use crate::diagnostic::{Code, Report, Severity, quoted, suggest};
use crate::resolve::Content;
use crate::source::Span;

/// Each code that is waived, with the card that it is waived for.
pub struct Waivers(Vec<(Span, Code)>);

/// Content with any other error cannot be played.
fn can_be_waived(code: Code) -> bool {
    code.severity() == Severity::Warning
        || matches!(code, Code::SameIdentity | Code::ExclusiveMechanic)
}

impl Waivers {
    pub fn of(content: &Content, report: &mut Report) -> Self {
        let mut waivers = Vec::new();
        for (entry, card) in content.cards.iter() {
            for (name, _) in card.allow().get().iter().flat_map(|allow| &allow.0) {
                let Some(word) = name.get().map(|word| &word.0) else { continue };
                match Code::find(word) {
                    Some(code) if can_be_waived(code) => waivers.push((entry.def.extent, code)),
                    Some(_) => {
                        _ = report.add(
                            Code::BadWaiver,
                            name.span,
                            format!("{} cannot be waived", quoted(word)),
                        )
                    }
                    None => {
                        let codes = Code::ALL
                            .iter()
                            .filter(|&&code| can_be_waived(code))
                            .map(|code| code.id());
                        report
                            .add(
                                Code::BadWaiver,
                                name.span,
                                format!("there is no diagnostic {}", quoted(word)),
                            )
                            .suggest(suggest::closest(word, codes));
                    }
                }
            }
        }
        waivers.sort_by_key(|&(extent, _)| extent);
        Self(waivers)
    }

    /// Of two rewards that are alike, either may give the reason.
    pub fn apply(&self, report: &mut Report) {
        report.diagnostics.retain(|diagnostic| {
            let others = diagnostic
                .related
                .iter()
                .map(|(span, _)| *span)
                .filter(|_| diagnostic.code == Code::SameIdentity);
            !others.chain([diagnostic.span]).any(|span| self.covers(span, diagnostic.code))
        });
    }

    fn covers(&self, span: Span, code: Code) -> bool {
        let after = self
            .0
            .partition_point(|(extent, _)| (extent.file, extent.start) <= (span.file, span.start));
        self.0[..after]
            .iter()
            .rev()
            .take_while(|(extent, _)| extent.contains(span))
            .any(|&(_, waived)| waived == code)
    }
}
