//! The report as text.

use std::io::{self, Write};

use super::sheets::{self, Sheet};
use super::{Report, by_world, strongest, walk_sheets};
use crate::content::Tables;

/// One world gets its endings and cards too. Of many, that would bury the answers.
pub fn write_table(tables: &Tables, reports: &[Report], out: &mut impl Write) -> io::Result<()> {
    let answers = sheets::answers(reports).into_iter();
    let answers = answers.map(|(title, lines)| format!("{title}\n  {}", lines.join("\n  ")));
    let mut shown = sheets::comparisons(tables, reports);
    shown.push(sheets::bots(reports));
    let only = strongest(reports).filter(|_| by_world(reports).count() == 1);
    if let Some(best) = only {
        shown.extend(walk_sheets::sheets(tables, best));
        shown.extend([sheets::nearness(reports), sheets::damage(tables, best)]);
        shown.extend(reports.iter().rev().map(|report| sheets::endings(tables, report)));
    }
    for world in by_world(reports) {
        let is_best = |report: &Report| only.is_some_and(|best| best.policy == report.policy);
        for report in world.iter().rev() {
            if is_best(report) || !report.card_effects.is_empty() {
                shown.extend(sheets::cards(tables, report, world));
            }
        }
    }
    let shown = shown.iter().filter(|sheet| !sheet.rows.is_empty()).map(laid_out);
    let more = only.is_none().then(|| {
        "For endings, damage and each card, add --html FILE, or play one world with one set of numbers."
            .to_owned()
    });
    writeln!(out, "{}", answers.chain(shown).chain(more).collect::<Vec<_>>().join("\n\n"))
}

/// Words align left, and numbers right.
fn laid_out(sheet: &Sheet) -> String {
    let rows = || [&sheet.header].into_iter().chain(sheet.rows.iter().map(|row| &row.cells));
    let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..sheet.header.len()).map(width).collect();
    let mut text = sheet.title.clone();
    for row in rows() {
        text.push('\n');
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let cell = if cell.is_empty() { "-" } else { cell };
            text += &if column < sheet.words {
                format!("  {cell:width$}")
            } else {
                format!("  {cell:>width$}")
            };
        }
    }
    if sheet.note.is_empty() { text } else { format!("{text}\n  {}", sheet.note) }
}
