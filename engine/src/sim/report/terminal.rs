//! The report as text.

use std::io::{self, Write};

use super::{CardUse, Report, by_world, card_name, percent, points, strongest};
use crate::content::Tables;

/// One world gets its endings and cards too. Of many, that would bury the table.
pub fn write_table(tables: &Tables, reports: &[Report], out: &mut impl Write) -> io::Result<()> {
    let header = [
        "World",
        "Bot",
        "Games",
        "Won",
        "95% interval",
        "Turns",
        "Act 2",
        "Act 3",
        "Lost: HP",
        "Lost: cards",
        "Stalled",
        "Turns/s",
    ];
    let row = |report: &Report| {
        let mut row = vec![
            report.world.clone(),
            report.policy.id().to_owned(),
            report.games.to_string(),
            percent(report.win_rate),
        ];
        row.push(format!("{:.1}-{}", 100.0 * report.interval[0], percent(report.interval[1])));
        row.push(format!("{:.1}", report.mean_turns));
        row.extend(report.acts_reached.iter().skip(1).copied().map(percent));
        row.extend(
            report
                .losses
                .values()
                .chain([&report.stalled])
                .map(|&runs| percent(report.per_game(runs))),
        );
        row.push(report.turns_per_second.to_string());
        row
    };
    columns(out, &header, 2, reports.iter().map(row).collect())?;

    let detailed = by_world(reports).count() == 1;
    if detailed {
        reports.iter().try_for_each(|report| write_endings(tables, report, out))?;
    }
    for report in by_world(reports).filter_map(strongest).filter(|_| detailed) {
        write_cards(tables, report, out)?;
    }
    reports
        .iter()
        .filter(|report| !report.card_effects.is_empty())
        .try_for_each(|report| write_card_effects(tables, report, out))?;

    let comparisons = reports.iter().filter_map(|report| {
        Some(format!(
            "{}, {}: {}",
            report.world,
            report.policy.id(),
            report.baseline.as_ref()?.summary()
        ))
    });
    write_list(out, "Against the baseline", comparisons.collect())?;
    let findings = reports.iter().flat_map(|report| {
        report.findings.iter().map(|finding| format!("{}: {}", report.world, finding.message))
    });
    write_list(out, "Findings", findings.collect())?;
    if !detailed {
        writeln!(
            out,
            "\nFor win routes, causes of loss and each card, add --world ID or --html FILE."
        )?;
    }
    Ok(())
}

fn write_endings(tables: &Tables, report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    let rows = report.endings(tables).map(|(_, ending, runs, seed)| {
        vec![ending, percent(report.per_game(runs)), runs.to_string(), seed.to_string()]
    });
    columns(
        out,
        &[&format!("How {}'s runs end", report.policy.id()), "Share", "Runs", "Example seed"],
        1,
        rows.collect(),
    )
}

fn write_cards(tables: &Tables, report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    let title = format!("Times a run, for {}", report.policy.id());
    let row = |card: &CardUse| {
        let counts = card.counts().map(|count| {
            if count == 0 { "-".to_owned() } else { format!("{:.2}", report.per_game(count)) }
        });
        [card_name(tables, &card.card).to_owned()].into_iter().chain(counts).collect()
    };
    columns(
        out,
        &[[title.as_str()].as_slice(), &CardUse::COLUMNS].concat(),
        1,
        report.cards.iter().map(row).collect(),
    )
}

fn write_card_effects(tables: &Tables, report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    let title = format!("Effect on {}'s win rate in {}", report.policy.id(), report.world);
    let rows = report.card_effects.iter().map(|card| {
        vec![
            card_name(tables, &card.card).to_owned(),
            points(card.effect),
            card.interval.map(points).join(" to "),
        ]
    });
    columns(out, &[&title, "Points", "95% interval"], 1, rows.collect())
}

fn write_list(out: &mut impl Write, title: &str, lines: Vec<String>) -> io::Result<()> {
    if lines.is_empty() { Ok(()) } else { writeln!(out, "\n{title}\n  {}", lines.join("\n  ")) }
}

/// The first `words` columns align left, and the numbers after them right.
fn columns(
    out: &mut impl Write,
    header: &[&str],
    words: usize,
    mut rows: Vec<Vec<String>>,
) -> io::Result<()> {
    rows.insert(0, header.iter().map(|&title| title.to_owned()).collect());
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    for row in &rows {
        let cells = row.iter().zip(&widths).enumerate();
        let cells: Vec<_> =
            cells
                .map(|(column, (cell, &width))| {
                    if column < words {
                        format!("{cell:width$}")
                    } else {
                        format!("{cell:>width$}")
                    }
                })
                .collect();
        writeln!(out, "{}", cells.join("  "))?;
    }
    Ok(())
}
