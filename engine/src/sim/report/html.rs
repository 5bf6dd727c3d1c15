//! The report as one page that needs no other file and runs no script.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::sheets::{self, Bar, Row, Sheet};
use super::{Report, by_world, percent, strongest, walk_sheets};
use crate::content::{AssetRef, Tables, WorldRef};
use crate::sim::Draft;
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
                @for (title, lines) in sheets::answers(reports) {
                    h3 { (title) }
                    ul.findings { @for line in lines { li { (line) } } }
                }
                @for sheet in sheets::comparisons(tables, reports) { (table(tables, None, &sheet)) }
                @for world in by_world(reports) { (world_section(tables, world)) }
            }
        }
    };
    page.into_string()
}

fn conditions(report: &Report) -> Markup {
    let options = &report.options;
    html! {
        p {
            "Seeds from " (report.seed)
            @if let Some(walk) = &options.walk {
                ", level " (options.fracture) ", " (walk.traveller.as_deref().unwrap_or("each traveller in turn"))
                @if !walk.worlds.is_empty() { ", through " (walk.worlds.join(", ")) }
                @if walk.draft == Draft::Random { ", with deck choices at random" }
            } @else {
                ", deck " (options.deck) ", Fracture level " (options.fracture)
            }
            @if !options.blessings.is_empty() { ", with " (options.blessings.join(", ")) }
            @if !options.without.is_empty() { ", without " (options.without.join(", ")) }
            ". Whiskers mark 95% intervals."
        }
    }
}

fn world_section(tables: &'static Tables, reports: &[Report]) -> Markup {
    let Some(best) = strongest(reports) else { return Markup::default() };
    let world = tables.find::<WorldRef>(&best.world);
    let name = world.map_or(best.world.as_str(), |world| tables[world].meta.name);
    let name = if best.walks.is_some() { "The Walk" } else { name };
    let show = |sheet: Sheet| table(tables, world, &sheet);
    let details = |report: &Report| {
        html! {
            @for sheet in walk_sheets::sheets(tables, report) { (show(sheet)) }
            .pair { (show(sheets::endings(tables, report))) (show(sheets::damage(tables, report))) }
            @for sheet in sheets::cards(tables, report, reports) { (show(sheet)) }
        }
    };
    html! {
        h2 id=[best.set.is_empty().then_some(&best.world)] {
            (best.subject(name))
        }
        (show(sheets::bots(reports)))
        (show(sheets::nearness(reports)))
        (details(best))
        @for report in reports.iter().rev().filter(|report| report.policy != best.policy) {
            details { summary { "The same for " (report.policy.id()) } (details(report)) }
        }
    }
}

/// Each cell holds its column's title too, which a narrow screen shows in place of the header.
fn table(tables: &'static Tables, world: Option<WorldRef>, sheet: &Sheet) -> Markup {
    let has_bars = sheet.rows.iter().any(|row| row.bar.is_some());
    html! {
        @if !sheet.rows.is_empty() {
            section {
                h3 { (sheet.title) }
                @if !sheet.note.is_empty() { p { (sheet.note) } }
                table {
                    thead { tr {
                        @for (column, title) in sheet.header.iter().enumerate() {
                            th.words[column < sheet.words] { (title) }
                            @if has_bars && column + 1 == sheet.words { th {} }
                        }
                    } }
                    @for row in &sheet.rows {
                        tr {
                            @for (column, (cell, title)) in row.cells.iter().zip(&sheet.header).enumerate() {
                                @if column == 0 {
                                    td.words.subject { (subject(tables, world, row)) }
                                } @else {
                                    td.words[column < sheet.words] data-title=(title) { (cell) }
                                }
                                @if has_bars && column + 1 == sheet.words {
                                    td.chart { @if let Some(shown) = &row.bar { (bar(shown)) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn subject(tables: &'static Tables, world: Option<WorldRef>, row: &Row) -> Markup {
    let name = &row.cells[0];
    html! {
        @if let Some(card) = row.card.as_ref().and_then(|id| tables.find_template(id)) {
            @let rules = wording::card_rules(tables, card, world, Detail::Full);
            .card {
                span.picture.(card.inset(tables).map(picture_class).unwrap_or_default()) {}
                div { (name) small { (Text::join(rules.iter().map(|line| line.headed()), " ")) } }
            }
        } @else if let Some(world) = &row.world {
            a href={ "#" (world) } { (name) }
        } @else {
            (name)
        }
    }
}

fn bar(&Bar { good, span: [from, to], interval }: &Bar) -> Markup {
    html! {
        svg aria-hidden="true" {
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

fn picture_class(inset: AssetRef) -> String {
    format!("p{}", inset.index())
}

/// Each picture is embedded once, as a class, however many tables show it.
fn picture_styles(tables: &'static Tables, reports: &[Report], thumbnail: Thumbnails) -> String {
    let finds = reports.iter().flat_map(|report| &report.walks).flat_map(|walks| &walks.finds);
    let cards = reports.iter().flat_map(|report| &report.cards).map(|card| &card.card);
    let cards = cards.chain(finds.map(|find| &find.card));
    let insets: BTreeSet<_> =
        cards.filter_map(|card| tables.find_template(card)?.inset(tables)).collect();
    let style = |inset: AssetRef| {
        Some(format!(
            ".{} {{ background-image: url({}); }}\n",
            picture_class(inset),
            thumbnail(inset)?
        ))
    };
    insets.into_iter().filter_map(style).collect()
}
