//! Diagnostics as text: for people, for tools and for GitHub.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Report, Severity, counted};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    /// In the style of rustc.
    Human { colour: bool },
    /// One object a line.
    Json,
    /// Workflow commands, which GitHub shows on the lines of a pull request.
    Github,
}

#[derive(serde::Serialize)]
struct JsonLine<'a> {
    severity: &'a str,
    code: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
    help: &'a str,
    within: Option<&'a str>,
    related: Vec<serde_json::Value>,
}

impl Report {
    /// Every diagnostic, each ending in a line break.
    pub fn render(&self, format: Format) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| self.render_one(diagnostic, format) + "\n")
            .collect()
    }

    pub fn render_one(&self, diagnostic: &Diagnostic, format: Format) -> String {
        match format {
            Format::Human { colour } => self.for_people(diagnostic, colour) + "\n",
            Format::Json => self.as_json(diagnostic),
            Format::Github => self.for_github(diagnostic),
        }
    }

    /// Such as "2 errors and 1 warning".
    pub fn summary(&self) -> String {
        let errors = counted(self.count(Severity::Error), "error", "errors");
        format!("{errors} and {}", counted(self.count(Severity::Warning), "warning", "warnings"))
    }

    /// The file, line and column of a diagnostic.
    pub fn place(&self, diagnostic: &Diagnostic) -> (&str, usize, usize) {
        self.locate(diagnostic.span)
    }

    pub(crate) fn locate(&self, span: Span) -> (&str, usize, usize) {
        let source = self.sources.of(span);
        let (line, column) = source.position(span.start as usize);
        (&source.path, line, column)
    }

    fn for_people(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = if diagnostic.code.severity() == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group =
            Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.id()));
        let within = diagnostic.within.as_ref().map(|name| format!("in {name}"));
        group = self.with_excerpt(group, diagnostic.span, AnnotationKind::Primary, within);
        for (span, label) in &diagnostic.related {
            group = self.with_excerpt(group, *span, AnnotationKind::Context, Some(label.clone()));
        }
        group = group.elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(&diagnostic.help))])
    }

    /// Shows the first line of the span, cut to a window so that a minified file costs no more than another.
    fn with_excerpt<'a>(
        &'a self,
        group: Group<'a>,
        span: Span,
        kind: AnnotationKind,
        label: Option<String>,
    ) -> Group<'a> {
        const WINDOW: usize = 400;
        let source = self.sources.of(span);
        let text = &source.text;
        if text.is_empty() {
            return group.element(Origin::path(&source.path));
        }
        let start = text.floor_char_boundary(span.start as usize);
        let (number, line) = source.line_at(start);
        let is_far = start - line.start > WINDOW;
        let from = if is_far { text.floor_char_boundary(start - 40) } else { line.start };
        let to = text.floor_char_boundary(line.end.min(start + WINDOW));
        let end = text.ceil_char_boundary(span.end as usize).clamp(start, to);
        let marked = kind.span(start - from..end - from).label(label);
        let snippet = Snippet::source(&text[from..to]).line_start(number).annotation(marked);
        if is_far {
            let origin =
                Origin::path(&source.path).line(number).char_column(source.position(start).1);
            group.element(origin).element(snippet)
        } else {
            group.element(snippet.path(&source.path))
        }
    }

    fn as_json(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { code, message, help, .. } = diagnostic;
        let (file, line, column) = self.place(diagnostic);
        let related = diagnostic.related.iter().map(|(span, label)| {
            let (file, line, column) = self.locate(*span);
            serde_json::json!({ "file": file, "line": line, "column": column, "message": label })
        });
        let (severity, within) = (code.severity().name(), diagnostic.within.as_deref());
        let object = JsonLine {
            severity,
            code: code.id(),
            file,
            line,
            column,
            message,
            help,
            within,
            related: related.collect(),
        };
        serde_json::to_string(&object).expect("strings and numbers serialise")
    }

    fn for_github(&self, diagnostic: &Diagnostic) -> String {
        let escape =
            |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let Diagnostic { code, message, help, .. } = diagnostic;
        let (file, line, column) = self.place(diagnostic);
        let file = escape(file).replace(':', "%3A").replace(',', "%2C");
        let within =
            diagnostic.within.as_ref().map(|name| format!(" (in {name})")).unwrap_or_default();
        let text = escape(&format!("{message}{within}\nhelp: {help}"));
        format!(
            "::{} file={file},line={line},col={column},title={}::{text}",
            code.severity().name(),
            code.id()
        )
    }
}
