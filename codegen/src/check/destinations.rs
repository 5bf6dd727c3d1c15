//! Effects that send cards where they can never go, whatever the world.

use doorwalker_engine::content::{Destination, Effect, Template};

use super::bounds::{Bounds, Cards};
use crate::diagnostic::quoted;

/// The message and the help, if no card that the effect could take can go where it is sent.
pub fn impossibility(effect: &Effect, open: &mut Bounds) -> Option<(String, &'static str)> {
    let tables = open.horizon.tables();
    let (cards, to) = match *effect {
        Effect::Create { template, to, .. } => (Cards::copy_of(template), to),
        Effect::Move { on, to } | Effect::Copy { on, to } => (open.cards(on), to),
        Effect::Transform { on, into } => {
            let cards = open.cards(on);
            let is_stuck = cards.count() > 0
                && cards.in_run
                && !cards.in_hand
                && cards.kinds().all(|is_hazard| is_hazard != into.is_hazard());
            return is_stuck.then(|| {
                let (id, noun) = (quoted(into.id(tables)), noun(into.is_hazard()));
                let message = format!("{id} is {noun}, which cannot lie where these cards do");
                (message, "only a card in hand can become one of the other kind")
            });
        }
        _ => return None,
    };
    let is_hazard = cards.kinds().next().filter(|_| cards.count() > 0)?;
    if to == Destination::Gone && !matches!(effect, Effect::Move { .. }) {
        return Some(("a new card cannot be put in `gone`".to_owned(), "name a place in the run"));
    }
    let Some(zone) = to.zone() else {
        let (can_go, field) = match cards.template? {
            Template::Player(card) => (tables[card].can_destroy, "canDestroy"),
            Template::Hazard(card) => (tables[card].can_exile, "canExile"),
        };
        let help = if is_hazard {
            "`DestroySelf` removes any hazard"
        } else {
            "`exhaust` removes any card once played"
        };
        return (!can_go).then(|| (format!("a card without `{field}` cannot go to `gone`"), help));
    };
    let help = if is_hazard {
        "a hazard can go to `hand`, `worldTop`, `worldShuffled`, `worldBottom` or `gone`"
    } else {
        "a player card can go to `hand`, `drawTop`, `drawShuffled`, `drawBottom`, `discards`, `kept` or `gone`"
    };
    let fits = cards.kinds().any(|is_hazard| zone.takes(is_hazard));
    (!fits).then(|| (format!("{} cannot go to `{}`", noun(is_hazard), to.word()), help))
}

fn noun(is_hazard: bool) -> &'static str {
    if is_hazard { "a hazard" } else { "a player card" }
}
