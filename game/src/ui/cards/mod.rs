//! Cards as they are shown: faces at three sizes, galleries of them, and the close look that explains one.

mod badges;
mod face;
mod fit;
mod gallery;
mod inspector;
mod list;
mod live;
mod notes;
mod reader;

pub use badges::picked_mark;
pub use face::{back, plaque, portrait, thumbnail};
pub use gallery::{Exhibit, Gallery};
pub use inspector::{Growth, inspect, inspect_within};
pub use list::{Pointed, counted, exhibit, list};
pub use notes::{card_note, upgrade_note};

use std::rc::Rc;

use crate::ui::draw::Rgba;
use doorwalker_engine::content::Tables;
use doorwalker_engine::content::{AssetRef, Template, WorldRef};
use doorwalker_engine::rules::{HandCard, HandKeyword, Seen, View, Zone};
use doorwalker_engine::wording::{self, Detail, RuleLine, Text};
use live::LiveRules;

/// The narrowest that a face of the usual shape is laid out. In a crowded row it is narrower still, but no shorter.
pub const LEAST_WIDTH: f32 = 172.0;
/// The narrowest of all.
pub const CROWDED_WIDTH: f32 = 116.0;

/// The height of a card of this width.
pub fn height(width: f32) -> f32 {
    (width * 600.0 / 459.0).round()
}

/// All that a card shows.
#[derive(Clone, PartialEq, Debug)]
pub struct Face {
    pub tables: &'static Tables,
    /// None if the player may not know it.
    pub template: Option<Template>,
    /// The world that it is seen in.
    pub world: Option<WorldRef>,
    /// From 1. It picks the world's palette.
    pub act: u8,
    /// That of its run, for the numbers in its notes.
    pub stage: Option<u8>,
    /// Energy to play it, or progress to clear it, with all that bears on it now. None if it cannot be told.
    pub cost: Option<u8>,
    /// Only a hazard in hand has any.
    pub progress: Option<u8>,
    /// The progress that it would have after the strike being aimed.
    pub aimed: u8,
    pub keywords: Vec<HandKeyword>,
    pub frozen: u8,
    /// The light needed to see it.
    pub concealed: Option<u8>,
    pub cost_reasons: Option<Text>,
    /// Light around it, in place of its shadow.
    pub glow: Option<Rgba>,
    pub live: Option<Rc<LiveRules>>,
    /// Its better form, unless it is in a run that upgrades nothing.
    pub upgrade: Option<Template>,
}

impl Face {
    /// A card as printed.
    pub fn new(tables: &'static Tables, template: Template, world: Option<WorldRef>) -> Self {
        let keywords = template.keywords(tables).iter().map(|value| HandKeyword {
            keyword: value.keyword,
            authored: value.value,
            applied: 0,
        });
        Self {
            template: Some(template),
            cost: printed_cost(tables, template),
            keywords: keywords.collect(),
            upgrade: template.upgraded(tables),
            ..Self::unknown(tables, world)
        }
    }

    fn unknown(tables: &'static Tables, world: Option<WorldRef>) -> Self {
        let (template, progress, concealed, cost_reasons) = (None, None, None, None);
        Self {
            tables,
            template,
            world,
            act: 1,
            stage: None,
            cost: None,
            progress,
            aimed: 0,
            keywords: Vec::new(),
            frozen: 0,
            concealed,
            cost_reasons,
            glow: None,
            live: None,
            upgrade: None,
        }
    }

    /// A card of a run, with all that can be seen of it where it now lies.
    pub fn in_run(card: Seen, view: View) -> Self {
        if let Some(held) = view.hand().find(|held| held.id() == card.id) {
            return Self::held(held, view);
        }
        let mut face = Self::seen(card, view);
        let in_sight = view.in_sight(card).is_some_and(|zone| zone != Zone::Hand);
        if in_sight {
            face.keywords = view.keywords_of(card).collect();
        }
        // What a card would be paid is not known until it is in the hand.
        let copy = (in_sight && face.cost.is_some()).then_some(card.id);
        face.live = card.template.and_then(|template| LiveRules::of(view, template, copy));
        face
    }

    /// A card as an event names it.
    pub fn seen(card: Seen, view: View) -> Self {
        let unknown = Self::unknown(view.tables(), Some(view.world()));
        card.template.map_or(unknown, |template| Self::printed(template, view))
    }

    /// A card as printed, in a run. In a Walk it has the numbers of its stage.
    pub fn printed(template: impl Into<Template>, view: View) -> Self {
        let template = template.into();
        let live = view.journey().and_then(|_| match template {
            Template::Hazard(_) => LiveRules::of(view, template, None),
            Template::Player(_) => LiveRules::staged(view, template),
        });
        let face = Self { live, ..Self::new(view.tables(), template, Some(view.world())) };
        let can_upgrade = || view.journey().is_some() || view.setup().reach().upgrades();
        Self {
            upgrade: face.upgrade.filter(|_| can_upgrade()),
            stage: view.stage_in_play(),
            ..face
        }
    }

    pub fn is_keepsake(&self) -> bool {
        self.template.is_some_and(|card| card.is_keepsake(self.tables))
    }

    pub fn held(card: HandCard, view: View) -> Self {
        Self {
            act: view.act(),
            cost: card.cost().or(card.energy_cost()),
            progress: card.is_hazard().then(|| card.progress()),
            keywords: card.keywords().collect(),
            frozen: card.frozen(),
            concealed: card.concealed(),
            cost_reasons: card
                .cost_in_parts()
                .and_then(|cost| wording::cost_reasons(view, card.id(), &cost)),
            live: card
                .template()
                .and_then(|template| LiveRules::of(view, template, Some(card.id()))),
            ..Self::seen(card.seen(), view)
        }
    }

    fn rules(&self, detail: Detail) -> Vec<RuleLine> {
        match (&self.live, self.template) {
            (Some(live), _) => live.lines(detail).to_vec(),
            (None, Some(template)) => {
                wording::card_rules(self.tables, template, self.world, detail)
            }
            (None, None) => Vec::new(),
        }
    }

    /// Its cost as its seal shows it.
    fn cost_label(&self) -> String {
        let unknown = if self.template.is_some() { "X" } else { "?" };
        self.cost.map_or(unknown.to_owned(), |cost| cost.to_string())
    }

    /// The only cards that go unknown are hazards.
    pub fn is_hazard(&self) -> bool {
        self.template.is_none_or(Template::is_hazard)
    }

    /// A shared hazard takes on the look of the world that it is met in.
    fn front(&self) -> AssetRef {
        let world = self
            .template
            .and_then(|card| card.world(self.tables))
            .or(self.world.filter(|_| self.is_hazard()));
        world.map_or(self.tables.built_in.cardfront, |world| self.tables[world].theme.cardfront)
    }
}

/// None for a cost that is computed.
fn printed_cost(tables: &Tables, template: Template) -> Option<u8> {
    match template {
        Template::Player(card) => tables[card].energy_cost.fixed().map(|cost| cost as u8),
        Template::Hazard(card) => Some(tables[card].cost),
    }
}
