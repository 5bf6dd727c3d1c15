//! Stage 3: the rules that span several values. Every check passes over holes, whose errors are already reported.

mod art;
mod cards;
mod economy;
mod effects;
mod gates;
mod loops;
mod modifiers;
mod reach;
mod rewards;
mod ruler;
mod worlds;

pub use rewards::identity;

use strum::VariantArray;

use crate::diagnostic::Report;
use crate::media::Pictures;
use crate::model::{Card, Effect, FractureLevel, FractureModifier, Hook};
use crate::project::Listing;
use crate::resolve::Content;
use crate::shape::{Ids, Spanned};
use crate::source::Home;

const STARTING_HP: i64 = doorwalker_engine::rules::STARTING_HP as i64;

pub fn check(
    content: &Content,
    ids: &Ids,
    pictures: &Pictures,
    listing: &Listing,
    report: &mut Report,
) {
    let scripts = scripts(content);
    cards::check(content, report);
    effects::check(content, &scripts, report);
    loops::check(content, report);
    worlds::check(content, report);
    rewards::check(content, ids, report);
    modifiers::check(content, report);
    art::check(content, pictures, report);
    // These reason from what is absent, which an error can make anything seem.
    if !report.has_errors() {
        reach::check(content, report);
        gates::check(content, &scripts, report);
        economy::check(content, report);
        modifiers::check_selections(content, report);
        art::check_folders(content, listing, report);
    }
}

/// An effect that is not inside another.
struct Script<'a> {
    effect: &'a Spanned<Effect>,
    site: Site,
    home: &'a Home,
    card: Option<&'a Card>,
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Played,
    Hook(Hook),
    Passive,
}

fn scripts(content: &Content) -> Vec<Script<'_>> {
    let mut scripts = Vec::new();
    for (entry, card) in content.cards.iter() {
        let mut add = |effect, site| {
            scripts.push(Script { effect, site, home: &entry.home, card: Some(card) })
        };
        match card {
            Card::Player(card) => add(&card.effect, Site::Played),
            Card::Hazard(card) => {
                Hook::VARIANTS.iter().for_each(|&hook| add(card.hook(hook), Site::Hook(hook)))
            }
        }
    }
    let mut add_passive =
        |effect, home| scripts.push(Script { effect, site: Site::Passive, home, card: None });
    content
        .worlds
        .iter()
        .for_each(|(entry, world)| add_passive(&world.on_end_of_turn_passive, &entry.home));
    for (home, modifier) in all_modifiers(content) {
        if let FractureModifier::Passive { effect } = modifier {
            add_passive(effect, home);
        }
    }
    scripts
}

/// Each list of Fracture levels once, where it is written.
fn fracture_lists(content: &Content) -> impl Iterator<Item = (&Home, &[Spanned<FractureLevel>])> {
    let own = content
        .metas()
        .filter_map(|(entry, meta)| Some((&entry.home, &*meta.own_fractures.given()?.0)));
    std::iter::once((&None, content.fractures.entries())).chain(own)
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
    }
}
