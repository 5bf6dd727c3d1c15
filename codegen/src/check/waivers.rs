//! `allow`: the warnings, and the checks of design, that an author has a reason to pass over.

use crate::diagnostic::{Code, Report, Severity, quoted, suggest};
use crate::resolve::Content;
use crate::shape::{Map, Plain, Spanned};
use crate::source::{Home, Span};

pub struct Waivers {
    /// Each code that is waived, with the definition that it is waived for. No two of those overlap.
    within: Vec<(Span, Code)>,
    /// A world's own hold in all its files.
    at_home: Vec<(Home, Code)>,
}

/// Content with any other error cannot be played.
fn can_be_waived(code: Code) -> bool {
    code.severity() == Severity::Warning
        || matches!(
            code,
            Code::SameIdentity
                | Code::ExclusiveMechanic
                | Code::EndlessTurn
                | Code::NoUpgrade
                | Code::DeadAbroad
        )
}

fn codes(allow: &Spanned<Map<Plain<240>>>, report: &mut Report) -> Vec<Code> {
    let mut codes = Vec::new();
    for (name, _) in allow.get().iter().flat_map(|allow| &allow.0) {
        let Some(word) = name.get().map(|word| &word.0) else { continue };
        match Code::find(word) {
            Some(code) if can_be_waived(code) => codes.push(code),
            Some(_) => {
                _ = report.add(
                    Code::BadWaiver,
                    name.span,
                    format!("{} cannot be waived", quoted(word)),
                )
            }
            None => {
                let known =
                    Code::ALL.iter().filter(|&&code| can_be_waived(code)).map(|code| code.id());
                report
                    .add(
                        Code::BadWaiver,
                        name.span,
                        format!("there is no diagnostic {}", quoted(word)),
                    )
                    .suggest(suggest::closest(word, known));
            }
        }
    }
    codes
}

impl Waivers {
    pub fn of(content: &Content, report: &mut Report) -> Self {
        let (mut within, mut at_home) = (Vec::new(), Vec::new());
        let mut waive = |allow, extent: Span| {
            within.extend(codes(allow, report).into_iter().map(|code| (extent, code)))
        };
        content.cards.iter().for_each(|(entry, card)| waive(card.allow(), entry.def.extent));
        macro_rules! waive_in {
            ($($table:ident),+) => {
                $(content.$table.iter().for_each(|(entry, def)| waive(&def.allow, entry.def.extent));)+
            };
        }
        waive_in!(keywords, counters, blessings, feats);
        for (entry, world) in content.worlds.iter() {
            at_home.extend(
                codes(&world.allow, report).into_iter().map(|code| (entry.home.clone(), code)),
            );
        }
        within.sort_by_key(|&(extent, _)| extent);
        Self { within, at_home }
    }

    /// Any definition that takes part in a mistake may give the reason: either of two rewards that are alike, a card of
    /// a loop, or the card that uses a named effect.
    pub fn apply(&self, report: &mut Report) {
        let Report { diagnostics, sources } = report;
        diagnostics.retain(|diagnostic| {
            let home = &sources.of(diagnostic.span).home;
            let mut spans =
                diagnostic.related.iter().map(|(span, _)| *span).chain([diagnostic.span]);
            !self.at_home.iter().any(|(world, code)| world == home && *code == diagnostic.code)
                && !spans.any(|span| self.covers(span, diagnostic.code))
        });
    }

    fn covers(&self, span: Span, code: Code) -> bool {
        let after = self
            .within
            .partition_point(|(extent, _)| (extent.file, extent.start) <= (span.file, span.start));
        self.within[..after]
            .iter()
            .rev()
            .take_while(|(extent, _)| extent.contains(span))
            .any(|&(_, waived)| waived == code)
    }
}
