//! The world behind the cards.

use super::Layout;
use crate::content::{AssetId, HazardId, Template};
use crate::rules::{ACTS, Meter, View};
use crate::ui::draw::{Point, Rect, Rgba, Shape};
use crate::ui::kit::{Id, Ui, look};

/// The scene stands back this far, so that the cards come forward.
const DIMMED: f32 = 0.16;

pub fn draw(ui: &mut Ui, view: View, layout: &Layout) {
    let theme = &view.world().def().theme;
    let act = ui.ease("act".into(), f32::from(view.act() - 1), 2.0);
    let tint_of = |act: f32| Rgba::from(theme.palette(act as u8 + 1).tint);
    let tint = tint_of(act.floor()).mix(tint_of(act.ceil()), act.fract()).mix(Rgba::BLACK, DIMMED);
    ui.cover(theme.backdrop, ui.screen, tint);

    let palette = theme.palette(view.act());
    let figures = [
        (HazardId::TheWalker, AssetId::SharedWalker, 0.09, palette.intrusion),
        (HazardId::Door, AssetId::SharedDoor, 0.91, palette.door),
    ];
    for (card, picture, across, light) in figures {
        let in_hand = view.hazards().any(|held| held.template() == Some(Template::Hazard(card)));
        let won_by_it = view
            .outcome()
            .is_some_and(|outcome| outcome.is_win() && outcome.by() == Some(card.into()));
        let presence = ui.ease(Id("figure", card.index()), f32::from(in_hand || won_by_it), 1.2);
        let height = 370.0;
        let width = height * f32::from(picture.def().width) / f32::from(picture.def().height);
        let rect = Rect::around(
            Point::new(layout.band.at(across, 0.0).x, layout.band.bottom() - height / 2.0),
            width,
            height,
        );
        ui.shape(Shape::Glow, rect.grown(60.0), Rgba::from(light).faded(0.55 * presence));
        ui.picture(picture, rect, Rgba::WHITE.faded(presence));
    }

    let wounded = 1.0 - f32::from(view.meter(Meter::Hp)) / f32::from(view.max_hp());
    let danger = 0.7 * wounded + 0.3 * (view.hazards().count() as f32 / 5.0).min(1.0);
    let progress = f32::from(view.act() - 1) / f32::from(ACTS - 1);
    let spread = ui.ease("overlay".into(), (0.2 + 0.5 * progress + 0.45 * danger).min(1.0), 1.5);
    ui.cover(theme.overlay, ui.screen, Rgba::WHITE.faded(spread));

    let foot = Rect { y: ui.screen.h - 110.0, h: 110.0, ..ui.screen };
    ui.shaded(Shape::Solid, foot, look::INK.faded(0.0), look::INK.faded(0.7));
}
