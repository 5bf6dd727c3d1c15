//! Cards that a player can never play, and hazards that they can never deal with as the card says.

use doorwalker_engine::content::{
    CostModifier, Effect, Gauge, HazardRef, Hook, KeywordRef, Meter, PlayerCardRef, Template, Truth,
};
use doorwalker_engine::rules::{HAND_LIMIT, Need, needs_of, needs_of_effect};

use super::bounds::{Bounds, Cards};
use super::horizon::{Deed, Horizon};
use super::idle::Verdicts;
use crate::diagnostic::{Code, quoted};
use crate::model::Card;

const NEVER: &str = "this card can never be played";

pub fn check(horizon: &Horizon, card: Template, written: &Card, verdicts: &mut Verdicts) {
    match (card, written) {
        (Template::Player(card), Card::Player(written)) => {
            let needs = horizon.tables()[card].needs;
            // A curse is meant.
            if needs == Some(&Truth::Literal(false)) {
                return;
            }
            let span = if needs.is_some() { written.needs.span } else { written.name.span };
            verdicts.pass(Code::NeverPlayable, span, unmet_need(horizon, card));
        }
        (Template::Hazard(card), Card::Hazard(written)) => {
            if horizon.program.card(card.into()).hook(Hook::PartialClear).is_some() {
                let fault = "`onPartialClear` can never fire: any hit clears a hazard of cost 1";
                let fault = always_costs_one(horizon, card).then(|| fault.to_owned());
                verdicts.pass(Code::HookNeverFires, written.on_partial_clear.extent, fault);
            }
            verdicts.pass(Code::NeverRevealed, written.discardable.span, stays_dark(horizon, card));
        }
        _ => {}
    }
}

pub fn unmet_need(horizon: &Horizon, card: PlayerCardRef) -> Option<String> {
    let mut bounds = Bounds::new(horizon);
    bounds.own = Cards::copy_of(card.into());
    needs_of(horizon.tables().def(card)).into_iter().find_map(|need| lack(need, &mut bounds))
}

fn lack(need: Need, bounds: &mut Bounds) -> Option<String> {
    let horizon = bounds.horizon;
    let reason = match need {
        Need::Truth(test) => return bounds.refute(test, NEVER),
        Need::Choices(count, from) => {
            let least = bounds.quantity(count).least;
            return bounds.refute_cards(
                from,
                least,
                &format!("{NEVER}, for lack of cards to choose"),
            );
        }
        Need::OneOf(branches) => {
            let mut lacks = branches.iter().map(|branch| {
                needs_of_effect(branch).into_iter().find_map(|need| lack(need, bounds))
            });
            return lacks.next()?.filter(|_| lacks.all(|lack| lack.is_some()));
        }
        Need::Target(Some(tag)) if horizon.most_value(Cards::of_kind(true), tag) == 0 => {
            format!("no hazard in this world has {}", quoted(horizon.tables().id(tag)))
        }
        Need::FrozenCard if !horizon.does(Deed::Freezes) => {
            "nothing in this world freezes a card".to_owned()
        }
        Need::Heat(cost) => {
            let most = horizon.range(Gauge::Meter(Meter::Heat)).most;
            (bounds.quantity(cost).least > most)
                .then(|| format!("`heat` is at most {most} here"))?
        }
        Need::Hazards(count) | Need::Destroyable(count)
            if bounds.quantity(count).least >= HAND_LIMIT as i32 =>
        {
            format!("a hand holds at most {HAND_LIMIT} cards")
        }
        _ => return None,
    };
    Some(format!("{NEVER}: {reason}"))
}

/// What a Fracture level adds to costs is left out: a hook that needs it is not what its author meant.
fn always_costs_one(horizon: &Horizon, card: HazardRef) -> bool {
    let tables = horizon.tables();
    let taxes = |keyword: KeywordRef| match tables.def(keyword) {
        def if def.cost_per <= 0 => false,
        def if def.modifier == Some(CostModifier::ClearCostPerSelfKeyword) => {
            horizon.most_value(Cards::copy_of(card.into()), keyword) > 0
        }
        def => def.modifier.is_some(),
    };
    tables[card].cost == 1 && !horizon.does(Deed::RaisesCosts) && !horizon.keywords().any(taxes)
}

/// Light from a blessing is left out, since a world is first played with none.
fn stays_dark(horizon: &Horizon, card: HazardRef) -> Option<String> {
    let tables = horizon.tables();
    let concealed =
        tables[card].keywords.iter().find(|own| own.keyword == tables.built_in.concealed)?;
    let light = tables[horizon.world?].start_light;
    let leaves = |effect: &Effect| {
        matches!(
            effect,
            Effect::DestroySelf
                | Effect::Move { .. }
                | Effect::Transform { .. }
                | Effect::Hit { .. }
        )
    };
    let is_stuck = concealed.value > light
        && !tables[card].discardable
        && !horizon.movement(Gauge::Meter(Meter::Light)).rises
        && !horizon.program.card(card.into()).has(leaves);
    is_stuck.then(|| {
        format!("this hazard can be neither discarded nor targeted: it needs {} light, and the world gives {light}", concealed.value)
    })
}
