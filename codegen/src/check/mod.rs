//! Stage 3: the rules that span several values. Every check passes over holes, whose errors are already reported.

mod abroad;
mod art;
mod bounds;
mod cards;
mod destinations;
mod economy;
mod effects;
mod horizon;
mod idle;
mod loops;
mod meaning;
mod mechanics;
mod modifiers;
mod openings;
mod playable;
mod program;
mod reach;
mod rewards;
mod ruler;
mod rules;
mod scopes;
mod waivers;
mod walk;
mod wording;
mod worlds;

pub use rewards::identity;
pub use scopes::{Scope, check_within};

use doorwalker_engine::content::Tables;
use strum::VariantArray;

use crate::diagnostic::Report;
use crate::media::Pictures;
use crate::model::{
    Card, Effect, FractureLevel, FractureModifier, Hook, Modifiers, Trigger, Triggers,
};
use crate::parallel::Forking;
use crate::project::Listing;
use crate::resolve::Content;
use crate::shape::{Ids, Spanned};
use crate::source::Home;

const STARTING_HP: i64 = doorwalker_engine::rules::STARTING_HP as i64;

/// The checks of what is written, which go on past holes.
pub fn check(content: &Content, ids: &Ids, pictures: &Pictures, report: &mut Report) {
    report.side_by_side(
        |report| {
            let scripts = scripts(content);
            cards::check(content, report);
            rules::check(content, report);
            scopes::check(content, ids, &scripts, report);
            effects::check(content, ids, &scripts, report);
            worlds::check(content, report);
            walk::check(content, report);
        },
        |report| {
            rewards::check(content, ids, report);
            modifiers::check(content, report);
        },
    );
    art::check(content, pictures, report);
    waivers::Waivers::of(content, report).apply(report);
}

/// The checks of what the content means. They reason from what is absent, which an error can make anything seem.
pub fn check_whole(
    content: &Content,
    ids: &Ids,
    tables: &'static Tables,
    listing: &Listing,
    report: &mut Report,
) {
    meaning::check(content, ids, tables, report);
    modifiers::check_selections(content, report);
    art::check_folders(content, listing, report);
    waivers::Waivers::of(content, report).apply(report);
}

/// Whose effects and modifiers they are.
#[derive(Clone, Copy)]
enum Who<'a> {
    Card(&'a str),
    Keyword(&'a str),
    Counter(&'a str),
    World,
    Level,
    Blessing,
}

impl Who<'_> {
    fn has_self(self) -> bool {
        matches!(self, Self::Card(_) | Self::Keyword(_))
    }
}

/// An effect that is not inside another.
struct Script<'a> {
    effect: &'a Spanned<Effect>,
    site: Site,
    home: &'a Home,
    who: Who<'a>,
    /// The trigger that it is the `do` of.
    trigger: Option<&'a Trigger>,
}

/// Something that can have triggers and modifiers.
struct Owner<'a> {
    triggers: &'a Spanned<Triggers>,
    modifiers: &'a Spanned<Modifiers>,
    home: &'a Home,
    card: Option<&'a Card>,
    who: Who<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Played,
    Hook(Hook),
    /// A trigger of a card, or of a keyword.
    Trigger {
        may_be_hazard: bool,
    },
    /// The passive or a trigger of anything else.
    Passive,
}

fn scripts(content: &Content) -> Vec<Script<'_>> {
    let mut scripts = Vec::new();
    for (entry, card) in content.cards.iter() {
        let mut add = |effect, site| {
            scripts.push(Script {
                effect,
                site,
                home: &entry.home,
                who: Who::Card(&entry.id),
                trigger: None,
            })
        };
        match card {
            Card::Player(card) => add(&card.effect, Site::Played),
            Card::Hazard(card) => {
                Hook::VARIANTS.iter().for_each(|&hook| add(card.hook(hook), Site::Hook(hook)))
            }
        }
    }
    let mut add_passive = |effect, home, who| {
        scripts.push(Script { effect, site: Site::Passive, home, who, trigger: None })
    };
    content.worlds.iter().for_each(|(entry, world)| {
        add_passive(&world.on_end_of_turn_passive, &entry.home, Who::World)
    });
    for (entry, encounter) in content.encounters.iter() {
        let options = encounter.options.values();
        options.for_each(|option| add_passive(&option.effect, &entry.home, Who::World));
    }
    for (home, modifier) in all_modifiers(content) {
        if let FractureModifier::Passive { effect } = modifier {
            add_passive(effect, home, Who::Level);
        }
    }
    for Owner { triggers, home, card, who, .. } in owners(content) {
        let site = if who.has_self() {
            Site::Trigger { may_be_hazard: card.is_none_or(|card| card.as_hazard().is_some()) }
        } else {
            Site::Passive
        };
        scripts.extend(triggers.values().map(|trigger| Script {
            effect: &trigger.effect,
            site,
            home,
            who,
            trigger: Some(trigger),
        }));
    }
    scripts
}

fn owners(content: &Content) -> Vec<Owner<'_>> {
    macro_rules! owner {
        ($def:expr, $home:expr, $who:expr) => {
            Owner {
                triggers: &$def.triggers,
                modifiers: &$def.modifiers,
                home: $home,
                card: None,
                who: $who,
            }
        };
    }
    let cards = content.cards.iter().map(|(entry, card)| {
        let (triggers, modifiers) = card.rules();
        Owner {
            triggers,
            modifiers,
            home: &entry.home,
            card: Some(card),
            who: Who::Card(&entry.id),
        }
    });
    let mut owners: Vec<_> = cards.collect();
    owners.extend(
        content
            .keywords
            .iter()
            .map(|(entry, keyword)| owner!(keyword, &entry.home, Who::Keyword(&entry.id))),
    );
    owners.extend(
        content
            .counters
            .iter()
            .map(|(entry, counter)| owner!(counter, &entry.home, Who::Counter(&entry.id))),
    );
    owners
        .extend(content.worlds.iter().map(|(entry, world)| owner!(world, &entry.home, Who::World)));
    owners.extend(
        content
            .blessings
            .iter()
            .map(|(entry, blessing)| owner!(blessing, &entry.home, Who::Blessing)),
    );
    for (home, levels) in fracture_lists(content) {
        owners.extend(
            levels.iter().filter_map(Spanned::get).map(|level| owner!(level, home, Who::Level)),
        );
    }
    owners
}

/// Each list of rules that add up, once, where it is written. A twist or a burden is a list of one.
fn fracture_lists(content: &Content) -> impl Iterator<Item = (&Home, &[Spanned<FractureLevel>])> {
    let own = content
        .metas()
        .filter_map(|(entry, meta)| Some((&entry.home, &*meta.own_fractures.given()?.0)));
    let of_routes = content.routes().flat_map(|(entry, route)| {
        let rules = route.twists.entries().iter().chain([&route.burden]);
        rules.map(|rule| (&entry.home, std::slice::from_ref(rule)))
    });
    let of_walk = content.walk().into_iter().flat_map(|(entry, walk)| {
        [walk.rules.entries(), walk.levels.entries()].map(|rules| (&entry.home, rules))
    });
    std::iter::once((&None, content.fractures.entries())).chain(own).chain(of_routes).chain(of_walk)
}

fn modifiers_of(levels: &[Spanned<FractureLevel>]) -> impl Iterator<Item = &FractureModifier> {
    levels.iter().filter_map(|level| level.get()?.modifier.get())
}

fn all_modifiers(content: &Content) -> impl Iterator<Item = (&Home, &FractureModifier)> {
    fracture_lists(content)
        .flat_map(|(home, levels)| modifiers_of(levels).map(move |modifier| (home, modifier)))
}

impl Site {
    fn holds_its_hazard(self) -> bool {
        matches!(self, Self::Hook(hook) if hook.is_in_hand())
            || self == Self::Trigger { may_be_hazard: true }
    }
}
