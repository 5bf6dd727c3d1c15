//! The report as one page that needs no other file and runs no script.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{CardUse, Report, by_world, card_name, percent, points, strongest};
use crate::content::{AssetRef, Tables, WorldRef};
use crate::wording::{self, Detail, Text};

/// Gives a picture as a `data:` URL.
pub type Thumbnails<'a> = &'a dyn Fn(AssetRef) -> Option<String>;

pub fn html(tables: &'static Tables, reports: &[Report], thumbnail: Thumbnails) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Doorwalker balance report" }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(picture_styles(tables, reports, thumbnail))) }
            }
            body {
                h1 { "Balance report" }
                @if let Some(report) = reports.first() { (conditions(report)) }
                (overview(tables, reports))
                @for world in by_world(reports) { (world_section(tables, world)) }
            }
        }
    };
    page.into_string()
}

fn world_name<'a>(tables: &Tables, report: &'a Report) -> &'a str {
    tables.find::<WorldRef>(&report.world).map_or(&report.world, |world| tables[world].meta.name)
}

fn conditions(report: &Report) -> Markup {
    let options = &report.options;
    html! {
        p {
            "Seeds from " (report.seed) ", deck " (options.deck) ", Fracture level " (options.fracture)
            @if !options.blessings.is_empty() { ", with " (options.blessings.join(", ")) }
            @if !options.without.is_empty() { ", without " (options.without.join(", ")) }
            ". Whiskers mark 95% intervals."
        }
    }
}

/// A bar between two points of a scale from 0 to 1, with an interval if it has one.
fn bar(good: bool, [from, to]: [f64; 2], interval: Option<[f64; 2]>) -> Markup {
    html! {
        td.chart {
            svg role="img" aria-hidden="true" {
                rect.track width="100%" height="16" rx="2" {}
                rect class=(if good { "win" } else { "loss" }) x=(percent(from.min(to))) width=(percent((to - from).abs())) height="16" rx="2" {}
                @if from > 0.0 { line.zero x1=(percent(from)) x2=(percent(from)) y1="0" y2="16" {} }
                @if let Some([low, high]) = interval.map(|ends| ends.map(percent)) {
                    line.whisker x1=(low) x2=(high) y1="8" y2="8" {}
                    @for end in [&low, &high] { line.whisker x1=(end) x2=(end) y1="3" y2="13" {} }
                }
            }
        }
    }
}

fn overview(tables: &'static Tables, reports: &[Report]) -> Markup {
    html! {
        .scroll { table {
            tr {
                th.words { "World" } th.words { "Bot" } th { "Games" } th { "Won" } th.words { "0 to 100%" }
                th { "Median turns" } th { "Reach act 2" } th { "Reach act 3" } th { "Stalled" }
            }
            @for world in by_world(reports) {
                @for (row, report) in world.iter().enumerate() {
                    tr {
                        @if row == 0 { td.words rowspan=(world.len()) { a href={ "#" (report.world) } { (world_name(tables, report)) } } }
                        td.words { (report.policy.id()) }
                        td { (report.games) }
                        td title=(report.interval.map(percent).join(" to ")) { (percent(report.win_rate)) }
                        (bar(true, [0.0, report.win_rate], Some(report.interval)))
                        td { (report.median_turns) }
                        @for &share in report.acts_reached.iter().skip(1) { td { (percent(share)) } }
                        td { (percent(report.per_game(report.stalled))) }
                    }
                }
            }
        } }
    }
}

fn world_section(tables: &'static Tables, reports: &[Report]) -> Markup {
    let Some(best) = strongest(reports) else { return Markup::default() };
    let findings: Vec<_> = reports.iter().flat_map(|report| &report.findings).collect();
    html! {
        h2 id=(best.world) { (world_name(tables, best)) }
        @if findings.is_empty() {
            p { "No findings." }
        } @else {
            ul.findings { @for finding in findings { li { (finding.message) } } }
        }
        .bots { @for report in reports.iter().rev() { div { (endings(tables, report)) } } }
        @for report in reports.iter().rev() {
            details open[report.policy == best.policy] {
                summary { "Cards in " (report.policy.id()) "'s runs, times a run" }
                (cards(tables, report))
            }
        }
    }
}

fn endings(tables: &'static Tables, report: &Report) -> Markup {
    html! {
        h3 { "How " (report.policy.id()) "'s runs end" }
        @if let Some(comparison) = &report.baseline { p { "Against the baseline: " (comparison.summary()) "." } }
        table {
            @for (won, ending, runs, seed) in report.endings(tables) {
                tr {
                    td.words { (ending) }
                    (bar(won, [0.0, report.per_game(runs)], None))
                    td { (percent(report.per_game(runs))) }
                    td { small { "seed " (seed) } }
                }
            }
        }
    }
}

fn cards(tables: &'static Tables, report: &Report) -> Markup {
    let measured = !report.card_effects.is_empty();
    // Effects are drawn about the middle, on a scale that just holds the widest.
    let widest = report
        .card_effects
        .iter()
        .flat_map(|card| card.interval)
        .fold(0.01, |widest, end: f64| end.abs().max(widest));
    let scaled = |effect: f64| 0.5 + effect / widest / 2.05;
    let effect = |id: &str| {
        html! {
            @if let Some(card) = report.card_effects.iter().find(|card| card.card == id) {
                td { (points(card.effect)) }
                (bar(card.effect > 0.0, [0.5, scaled(card.effect)], Some(card.interval.map(scaled))))
            }
        }
    };
    html! {
        .scroll { table {
            tr {
                th.words { "Card" }
                @for column in CardUse::COLUMNS { th { (column) } }
                @if measured { th colspan="2" .words { "Effect on the win rate, in points" } }
            }
            @for card in &report.cards {
                tr {
                    (card_cell(tables, &card.card, report))
                    @for count in card.counts() { td { @if count > 0 { (format!("{:.2}", report.per_game(count))) } } }
                    (effect(&card.card))
                }
            }
            @for group in report.card_effects.iter().filter(|group| report.cards.iter().all(|card| card.card != group.card)) {
                tr { td.words colspan=(1 + CardUse::COLUMNS.len()) { (group.card) } (effect(&group.card)) }
            }
        } }
    }
}

fn card_cell(tables: &'static Tables, id: &str, report: &Report) -> Markup {
    let template = tables.find_template(id);
    let rules = template
        .map(|card| wording::card_rules(tables, card, tables.find(&report.world), Detail::Full))
        .unwrap_or_default();
    html! {
        td.card title=(Text::join(rules.iter().map(|line| line.headed()), "\n")) {
            span.picture.(template.and_then(|card| card.inset(tables)).map(picture_class).unwrap_or_default()) {}
            (card_name(tables, id))
        }
    }
}

fn picture_class(inset: AssetRef) -> String {
    format!("p{}", inset.index())
}

/// Each picture is embedded once, as a class, however many tables show it.
fn picture_styles(tables: &'static Tables, reports: &[Report], thumbnail: Thumbnails) -> String {
    let cards = reports.iter().flat_map(|report| &report.cards);
    let insets: BTreeSet<_> =
        cards.filter_map(|card| tables.find_template(&card.card)?.inset(tables)).collect();
    let style = |inset: AssetRef| {
        Some(format!(
            ".{} {{ background-image: url({}); }}\n",
            picture_class(inset),
            thumbnail(inset)?
        ))
    };
    insets.into_iter().filter_map(style).collect()
}
