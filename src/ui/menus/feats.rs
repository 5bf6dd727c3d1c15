//! Every feat, with how near it is.

use super::page::{self, Page};
use super::words;
use crate::content::{AssetId, Condition, FeatId, ProfileStat, RunOutcome, RunStat};
use crate::profile::Standing;
use crate::ui::draw::{Rect, Rgba, Shape, Style};
use crate::ui::kit::{Scroll, Ui, look};
use crate::ui::shell::{Game, Go, Screen};

const VIOLET_WAX: Rgba = Rgba::hex(0x6a3fb5);

#[derive(Default)]
pub struct Feats {
    scroll: Scroll,
}

fn share(standing: Standing) -> f32 {
    let (part, whole) = standing.share();
    part as f32 / whole as f32
}

fn icon(condition: &Condition) -> AssetId {
    match *condition {
        Condition::Run { stat, .. } => match stat {
            RunStat::Turns => AssetId::IconOnEndOfTurn,
            RunStat::CardsPlayed => AssetId::IconPlayerCard,
            RunStat::DamageTaken | RunStat::FinalHp => AssetId::IconHp,
            RunStat::HazardsCleared => AssetId::IconProgress,
            RunStat::HazardsDiscarded => AssetId::IconDiscard,
            RunStat::Act => AssetId::IconHazard,
            RunStat::FractureLevel => AssetId::IconDestroy,
        },
        Condition::Profile { stat: ProfileStat::Runs, .. }
        | Condition::Outcome { value: RunOutcome::Lost } => AssetId::IconReturn,
        _ => AssetId::IconDoor,
    }
}

/// The card or the world that a feat is about, or else a seal with a sign of what it measures.
fn medal(ui: &mut Ui, feat: FeatId, earned: bool, rect: Rect) {
    let conditions = feat.def().conditions;
    let picture = conditions.iter().find_map(|condition| match *condition {
        Condition::Card { template, .. } => template.def().inset,
        Condition::World { world } | Condition::Profile { world: Some(world), .. } => {
            Some(world.def().theme.backdrop)
        }
        _ => None,
    });
    if let Some(picture) = picture {
        ui.cover(picture, rect, if earned { Rgba::WHITE } else { Rgba::hex(0x9a949c) });
        ui.shape(
            Shape::Outline,
            rect.grown(2.0),
            if earned { look::VIOLET } else { look::LINE.faded(0.6) },
        );
    } else {
        let icon = conditions.last().map_or(AssetId::IconFragment, icon);
        ui.seal(rect.centre(), rect.w, if earned { VIOLET_WAX } else { look::GROUND });
        ui.icon(
            icon,
            rect.centre(),
            28.0,
            if earned { Rgba::WHITE } else { look::icon_colour(icon).mix(look::MUTED, 0.4) },
        );
    }
}

fn tile(ui: &mut Ui, feat: FeatId, standing: Standing, rect: Rect) {
    let paid = if let Standing::Earned(paid) = standing { Some(paid) } else { None };
    ui.edged_panel(
        rect,
        if paid.is_some() { look::VIOLET.faded(0.8) } else { look::LINE.faded(0.6) },
    );
    let mut area = rect.inset(14.0, 9.0);
    medal(ui, feat, paid.is_some(), Rect::square(area.cut_left(70.0).at(0.41, 0.5), 56.0));

    let mut top = area.cut_top(26.0);
    ui.label(
        words::fragments(paid.unwrap_or(feat.def().fragments)),
        Style::title(18.0).right(),
        top.cut_right(56.0),
    );
    ui.label(feat.def().name, Style::title(20.0).led(1.0), top);
    let progress = words::standing(standing);
    if !progress.is_empty() {
        let mut row = area.cut_bottom(18.0);
        ui.label(progress, Style::body(13.0).coloured(look::GOLD).right(), row.cut_right(108.0));
        let bar = row.inset(0.0, 6.0);
        ui.shape(Shape::Solid, bar, look::GROUND);
        if share(standing) > 0.0 {
            ui.shaded(
                Shape::Solid,
                Rect { w: bar.w * share(standing), ..bar },
                look::GOLD,
                look::EMBER,
            );
        }
    }
    ui.label(feat.def().description, ui.prose(14.0).led(1.2).coloured(look::MUTED), area);
}

impl Screen for Feats {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let progress = game.profile.progress();
        let page = Page::plain(ui, "Feats", progress);
        let all = FeatId::all().iter().map(|&feat| (feat, progress.standing(feat)));
        let (earned, mut ahead): (Vec<_>, Vec<_>) =
            all.partition(|(_, standing)| matches!(standing, Standing::Earned(_)));
        ahead.sort_by(|a, b| share(b.1).total_cmp(&share(a.1)));
        let sections = [
            (
                "Still to earn",
                "Each pays Memory Fragments once, when a run is won or lost.".to_owned(),
                &ahead,
            ),
            ("Earned", format!("{} of {}", earned.len(), FeatId::COUNT), &earned),
        ];
        self.scroll.show(ui, page.area, |ui, area| {
            for (title, remark, feats) in
                sections.into_iter().filter(|(.., feats)| !feats.is_empty())
            {
                page::heading(ui, area, title, remark);
                for (&(feat, standing), rect) in
                    page::grid(area, feats, 3, 64.0 + 30.0 * ui.text_scale())
                {
                    tile(ui, feat, standing, rect);
                }
                area.cut_top(page::GAP);
            }
        });
        Go::back_if(page.closed)
    }
}
