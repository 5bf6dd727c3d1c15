//! A run set up card by card.

use doorwalker::content::*;
use doorwalker_engine::rules::{
    Action, Entry, Event, HandCard, Move, RunStats, Session, Setup, View,
};
use serde_json::{Value, json};

pub struct Scene(Session);

fn card(id: &str) -> Value {
    assert!(TABLES.find_template(id).is_some(), "there is no card {id}");
    json!({ "id": id })
}

impl Scene {
    /// Act 3 with this hand, 9 energy, a draw pile of Med Kits, and `world_pile` shuffled.
    pub fn new(world: WorldRef, hand: &[&str], world_pile: &[&str]) -> Self {
        let cards = |ids: &[&str]| ids.iter().copied().map(card).collect::<Vec<_>>();
        let pile = |ids| json!({ "sunk": [], "loose": cards(ids), "fixed": [], "pinned": [] });
        let snapshot = json!({
            "generator": [1, 1], "turn": 1, "act": 3, "maxHp": 10, "meters": [10, 9, 0, 0, 0, 0],
            "hand": cards(hand), "drawPile": pile(&["Med Kit"; 30]), "worldPile": pile(world_pile),
            "discards": [], "played": [], "nextHazard": {},
        });
        Self(Session::restored(
            Setup::new(&TABLES, world, 1),
            &serde_json::from_value(snapshot).unwrap(),
            RunStats::default(),
        ))
    }

    pub fn view(&self) -> View<'_> {
        self.0.view()
    }

    /// The first of its kind in hand.
    pub fn card(&self, id: &str) -> HandCard<'_> {
        self.view().hand().find(|card| card.template() == TABLES.find_template(id)).unwrap()
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.0.apply(action).unwrap();
        self
    }

    pub fn play(&mut self, id: &str) -> &mut Self {
        self.act(Action::Play(self.card(id).place()))
    }

    pub fn choose(&mut self, id: &str) -> &mut Self {
        self.act(Action::Choose(self.card(id).place()))
    }

    pub fn discard(&mut self, id: &str) -> &mut Self {
        self.act(Action::Discard(self.card(id).place()))
    }
}

pub fn moved(log: &[Entry], wanted: Move) -> impl Iterator<Item = &'static str> {
    log.iter().filter_map(move |entry| match entry.event {
        Event::Moved { card, how } if how == wanted => Some(card.template?.id(&TABLES)),
        _ => None,
    })
}

/// The cards of each act of a world, with their copies.
pub fn acts(world: WorldRef) -> Vec<Vec<(&'static str, u8)>> {
    TABLES[world]
        .acts
        .iter()
        .map(|act| act.cards.iter().map(|entry| (TABLES.id(entry.template), entry.count)).collect())
        .collect()
}
