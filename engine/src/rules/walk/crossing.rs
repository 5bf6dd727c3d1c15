//! What a Walk asks between worlds, and the answers that each question has (W6, W7).

use super::{Journey, Leg, PACKED_COPIES};
use crate::content::{EncounterOption, EncounterRef, PlayerCardRef, Template};
use crate::rules::needs::{HandContext, needs_of_effect};
use crate::rules::state::Places;
use crate::rules::{Actions, Need, Run};

/// None of these answers itself. Where the answers are cards, `View::crossing_cards` numbers them.
#[derive(Clone, PartialEq, Debug)]
pub enum Crossing {
    /// The Door is open, and the world's table still lies as it ended. Done steps through.
    Through,
    /// One of those tamed or, as the bonus for clearing the Walker, any other.
    Keepsake { is_bonus: bool },
    /// A found card, with room for `left` more. Done stops.
    Pack { left: u8 },
    /// A card of the full deck, to leave behind for a found one. Done goes back to packing.
    MakeRoom { found: PlayerCardRef, left: u8 },
    /// One of its options.
    Encounter(EncounterRef),
    /// One of them. The last Door of a Walk stands alone.
    Doors(Vec<Leg>),
}

impl Run {
    #[inline]
    pub(in crate::rules) fn is_between_worlds(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| journey.is_between)
    }

    /// The player cards on the table: those outside the kept row, in the order of the tables, and those in it.
    pub(in crate::rules) fn belongings(&self) -> [Vec<PlayerCardRef>; 2] {
        let player_card = |&card| match self.cards[card].template {
            Template::Player(card) => Some(card),
            Template::Hazard(_) => None,
        };
        let hand: Vec<_> = self.hand.cards().collect();
        let zones = [&hand, self.draw_pile.cards(), self.discards.cards(), self.played.cards()];
        let mut deck: Vec<_> = zones.into_iter().flatten().filter_map(player_card).collect();
        deck.sort_unstable();
        [deck, self.kept.iter().filter_map(player_card).collect()]
    }

    /// Each once. A found card is named as it was found, and not in the form that it takes abroad.
    pub(in crate::rules) fn crossing_cards(&self, crossing: &Crossing) -> Vec<PlayerCardRef> {
        let (Some(journey), tables) = (self.journey.as_deref(), self.tables) else {
            return Vec::new();
        };
        let [deck, kept] = self.belongings();
        let mut cards = match *crossing {
            Crossing::Keepsake { .. } if self.kept.is_full() => Vec::new(),
            Crossing::Keepsake { is_bonus } => {
                let mut offer = self.keepsakes_on_offer(journey, is_bonus);
                offer.retain(|card| !kept.contains(card));
                offer
            }
            Crossing::Pack { .. } => {
                let has_room = |&found: &PlayerCardRef| {
                    let packed = Template::from(tables.abroad(found));
                    let is_copy =
                        |&&card: &&PlayerCardRef| Template::from(card).counts_as(packed, tables);
                    deck.iter().filter(is_copy).count() < PACKED_COPIES
                };
                journey.found.iter().copied().filter(has_room).collect()
            }
            Crossing::MakeRoom { .. } => deck,
            Crossing::Through | Crossing::Encounter(_) | Crossing::Doors(_) => Vec::new(),
        };
        cards.sort_by_key(|&card| (tables[card].name, card));
        cards.dedup();
        cards
    }

    fn keepsakes_on_offer(&self, journey: &Journey, is_bonus: bool) -> Vec<PlayerCardRef> {
        let Some((leg, route)) =
            journey.legs.last().and_then(|leg| Some((leg, leg.route(self.tables)?)))
        else {
            return Vec::new();
        };
        let is_earned = |tames: &[_]| {
            if is_bonus {
                leg.walker_cleared
            } else {
                tames.iter().any(|one| journey.tamed.contains(one))
            }
        };
        route.keepsakes.iter().filter(|one| is_earned(one.tames)).map(|one| one.card).collect()
    }

    /// What keeps the player from taking an option.
    pub(in crate::rules) fn option_need(&self, option: &'static EncounterOption) -> Option<Need> {
        let context =
            HandContext { without: Places::NONE, forced: true, scope: Default::default() };
        let mut needs =
            option.needs.map(Need::Truth).into_iter().chain(needs_of_effect(&option.effect));
        needs.find(|&need| !self.meets(need, context)).map(|need| self.as_refused(need, context))
    }

    /// Empty if there is nothing to ask.
    #[cold]
    pub(in crate::rules) fn crossing_answers(&self, crossing: &Crossing) -> Actions {
        let cards = |done: bool| match self.crossing_cards(crossing).len() as u8 {
            0 => Actions::default(),
            count => Actions::any_of(count, done),
        };
        match *crossing {
            Crossing::Through => Actions::any_of(0, true),
            Crossing::Pack { left: 0 } => Actions::default(),
            Crossing::Keepsake { .. } => cards(false),
            Crossing::Pack { .. } | Crossing::MakeRoom { .. } => cards(true),
            Crossing::Encounter(encounter) => {
                let options = self.tables.def(encounter).options;
                let is_open =
                    |option: u8| self.option_need(&options[usize::from(option)]).is_none();
                Actions::answers(Places::below(options.len() as u8).such_that(is_open), false)
            }
            Crossing::Doors(ref doors) => Actions::any_of(doors.len() as u8, false),
        }
    }
}
