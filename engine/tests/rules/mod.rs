//! Each rule of the rulebook, on made-up effects, so that no test depends on how a world is tuned.

mod effects;
mod forecasts;
mod hidden;
mod keywords;
mod turns;
mod undo;

use super::resolve::Resolver;
use super::*;
use crate::content::{Effect, HazardId, KeywordId, PlayerCardId, Template, WorldId};

const EXPLORE: Template = Template::Player(PlayerCardId::Explore);
const SPRINT: Template = Template::Player(PlayerCardId::Sprint);
const PANIC: Template = Template::Player(PlayerCardId::Panic);
const MED_KIT: Template = Template::Player(PlayerCardId::MedKit);
const BARRICADE: Template = Template::Player(PlayerCardId::Barricade);
const SUMMON_DOOR: Template = Template::Player(PlayerCardId::SummonDoor);
const WALKER: Template = Template::Hazard(HazardId::TheWalker);
const DOOR: Template = Template::Hazard(HazardId::Door);
const DESTINY: Template = Template::Hazard(HazardId::Destiny);
/// Costs 3 and does nothing until it is cleared, which exiles 2.
const QUIET: Template = Template::Hazard(HazardId::ThePointOfNoReturn);

/// Turn 1 of the last act, with this hand, no other card, 10 HP and 1 energy.
fn holding(hand: &[Template]) -> Run {
    holding_in(&Setup::new(WorldId::Answers, 1), hand)
}

fn holding_in(setup: &Setup, hand: &[Template]) -> Run {
    let mut run = Run::bare(setup, ACTS);
    run.turn = 1;
    (run.meters[Meter::Hp], run.meters[Meter::Energy]) = (STARTING_HP, 1);
    hand.iter().for_each(|&card| run.deal(card, 1, Run::hold));
    run.refreshed()
}

impl Run {
    fn refreshed(mut self) -> Self {
        self.legal = self.open_actions();
        self
    }

    fn with_meter(mut self, meter: Meter, value: u8) -> Self {
        self.meters[meter] = value;
        self.refreshed()
    }

    fn with_applied(mut self, place: u8, keyword: KeywordId, value: u8) -> Self {
        self.set_applied(self.hand.card(place), keyword, value);
        self.remark(place);
        self.refreshed()
    }

    /// Shuffles cards into the pile of their kind.
    fn with_piled(mut self, cards: &[Template]) -> Self {
        for &card in cards {
            self.deal(card, 1, |run, id| {
                if card.is_hazard() { &mut run.world_pile } else { &mut run.draw_pile }
                    .shuffle_in(id)
            });
        }
        self
    }

    fn with_discards(mut self, cards: &[Template]) -> Self {
        cards.iter().for_each(|&card| self.deal(card, 1, |run, id| run.discards.push(id)));
        self.refreshed()
    }

    /// Resolves an effect as the world's passive, or as the hook of the hazard at a place.
    fn suffer(&mut self, effect: Effect, hook_of: Option<u8>) -> Vec<Entry> {
        let cause = hook_of.map_or(Cause::World, |place| {
            Cause::Hook(self.seen(self.hand.card(place)), crate::content::Hook::Draw)
        });
        self.resolve_as(cause, effect)
    }

    /// Resolves an effect as a played card's.
    fn cast(&mut self, effect: Effect) -> Vec<Entry> {
        let card = Seen {
            id: CardId(255),
            template: Some(EXPLORE),
            hazard: false,
            concealed: false,
            by_chance: false,
        };
        self.resolve_as(Cause::Card(card), effect)
    }

    fn resolve_as(&mut self, cause: Cause, effect: Effect) -> Vec<Entry> {
        let mut log = Vec::new();
        Resolver::new(self, &mut log).resolve_alone(Box::leak(Box::new(effect)), cause);
        log
    }

    fn act(&mut self, actions: &[Action]) -> Vec<Entry> {
        let mut log = Vec::new();
        actions.iter().for_each(|&action| self.apply(action, &mut log).unwrap());
        log
    }

    fn templates(&self, cards: &[CardId]) -> Vec<Template> {
        cards.iter().map(|&card| self.cards[card].template).collect()
    }

    fn in_hand(&self) -> Vec<Template> {
        self.templates(&self.hand.cards().collect::<Vec<_>>())
    }

    fn costs(&self) -> Vec<u8> {
        self.view().hand().filter_map(HandCard::cost).collect()
    }

    fn offered(&self) -> Vec<Action> {
        self.legal.iter().collect()
    }
}

fn sequence(steps: &[Effect]) -> Effect {
    Effect::Sequence { steps: steps.to_vec().leak() }
}
