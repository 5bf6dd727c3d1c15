//! What the compiler tells an author.

mod characters;
mod code;
mod render;
pub(crate) mod suggest;

use std::collections::HashSet;

pub(crate) use characters::character_name;
pub use code::{Code, Severity};
pub use render::Format;

use crate::parallel::Forking;
use crate::source::{Sources, Span};

pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    pub help: String,
    /// What else a person needs to see, such as the log of a scenario.
    pub notes: Vec<String>,
    pub(crate) span: Span,
    /// What was likely meant there.
    pub(crate) spellings: Vec<String>,
    /// Other places that take part in the mistake.
    pub(crate) related: Vec<(Span, String)>,
    /// The card, or other definition, that the span lies in.
    pub(crate) within: Option<String>,
}

impl Diagnostic {
    pub(crate) fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = help.into();
        self.spellings.clear();
        self
    }

    /// Replaces the help when there is a likely spelling.
    pub(crate) fn suggest(&mut self, spelling: Option<&str>) -> &mut Self {
        self.suggest_any(spelling.as_slice())
    }

    pub(crate) fn suggest_any(&mut self, spellings: &[&str]) -> &mut Self {
        if !spellings.is_empty() {
            self.help = format!("did you mean {}?", listed(spellings.iter().copied(), "or"));
            self.spellings = spellings.iter().map(|&spelling| spelling.to_owned()).collect();
        }
        self
    }

    pub(crate) fn also(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.related.push((span, label.into()));
        self
    }
}

/// The diagnostics of one run, with the files that they point into.
#[derive(Default)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) sources: Sources,
}

impl Forking for Report {
    fn fork(&self) -> Self {
        Self { diagnostics: Vec::new(), sources: self.sources.fork() }
    }

    fn join(&mut self, fork: Self) {
        self.diagnostics.extend(fork.diagnostics);
        self.sources.join(fork.sources);
    }
}

impl Report {
    /// Records a mistake, with its code's usual fix until [`Diagnostic::help`] gives a better one.
    pub(crate) fn add(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let (message, help) = (message.into(), code.fix().to_owned());
        self.diagnostics.push_mut(Diagnostic {
            code,
            message,
            help,
            notes: Vec::new(),
            span,
            spellings: Vec::new(),
            related: Vec::new(),
            within: None,
        })
    }

    /// Records a mistake about a whole file, which need not exist.
    pub(crate) fn add_for_file(
        &mut self,
        code: Code,
        path: &str,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let span = self.sources.add(path, None, String::new());
        self.add(code, span, message)
    }

    /// Whether to search all ids for the one that was meant. That takes time, and so only the first mistakes get it.
    pub(crate) fn may_suggest(&self) -> bool {
        const MOST_SUGGESTIONS: usize = 1000;
        self.diagnostics.len() < MOST_SUGGESTIONS
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.code.severity() == severity).count()
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// Puts the diagnostics in file order and tells each which of the `definitions` it lies in.
    pub(crate) fn finish(&mut self, definitions: &[(Span, String)]) {
        // What a card inherits, and a named effect, is checked once for each use.
        let mut met = HashSet::new();
        self.diagnostics.retain(|one| met.insert((one.code.id(), one.span, one.message.clone())));
        for diagnostic in &mut self.diagnostics {
            diagnostic.within = enclosing(definitions, diagnostic.span).cloned();
            let text = &self.sources.of(diagnostic.span).text;
            diagnostic.name_unseen(text.get(diagnostic.span.start as usize..).unwrap_or_default());
        }
        let sources = &self.sources;
        self.diagnostics
            .sort_by_key(|diagnostic| (&sources.of(diagnostic.span).path, diagnostic.span.start));
    }
}

/// The name of the definition that a span lies in, among some that are in file order.
pub(crate) fn enclosing(definitions: &[(Span, String)], span: Span) -> Option<&String> {
    let after = definitions
        .partition_point(|(extent, _)| (extent.file, extent.start) <= (span.file, span.start));
    definitions[..after].last().filter(|(extent, _)| extent.contains(span)).map(|(_, name)| name)
}

/// An author's text in backticks, on one line and of bounded length.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown = String::from('`');
    for (index, character) in text.chars().take(LONGEST + 1).enumerate() {
        match character {
            _ if index == LONGEST => shown.push('…'),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown + "`"
}

/// "`a`, `b` or `c`".
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    let names: Vec<String> = names.into_iter().map(quoted).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}

/// "1 card", "2 cards".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
