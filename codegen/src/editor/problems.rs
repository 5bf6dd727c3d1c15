//! Diagnostics with their places, and the edit that each "did you mean" stands for.

use serde::{Deserialize, Serialize};

use super::index::{before_value, inside_quotes};
use super::{Edit, Place, escaped};
use crate::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::source::Sources;

#[derive(Serialize, Deserialize)]
pub struct Problem {
    pub place: Place,
    pub is_error: bool,
    pub code: String,
    pub message: String,
    pub help: String,
    /// Other places that take part, each with its label.
    pub related: Vec<(Place, String)>,
    /// Each is the likely spelling, and the edit of the same file that writes it.
    pub fixes: Vec<(String, Edit)>,
}

pub(super) fn all(report: &Report) -> Vec<Problem> {
    report.diagnostics.iter().map(|diagnostic| problem(diagnostic, &report.sources)).collect()
}

fn problem(diagnostic: &Diagnostic, sources: &Sources) -> Problem {
    let mut misspelt = inside_quotes(diagnostic.span, sources).unwrap_or(diagnostic.span);
    if diagnostic.code == Code::UnknownKeyword {
        misspelt = before_value(misspelt, sources);
    }
    let fix = |spelling: &String| {
        let range = Place::of(misspelt, sources).range;
        (spelling.clone(), Edit { range, text: escaped(spelling) })
    };
    let related = diagnostic.related.iter();
    Problem {
        place: Place::of(diagnostic.span, sources),
        is_error: diagnostic.code.severity() == Severity::Error,
        code: diagnostic.code.id().to_owned(),
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
        related: related.map(|(span, label)| (Place::of(*span, sources), label.clone())).collect(),
        fixes: diagnostic.spellings.iter().map(fix).collect(),
    }
}
