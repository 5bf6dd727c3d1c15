//! A pool rolls a rarity by its weight, and then a card of it (B1).

use doorwalker_engine::rules::{Action, Event, Rng};

use crate::content::{Content, world};
use crate::table::Table;

static CONTENT: Content = Content::new(|| {
    let added = r#"{
        "cards": {
            "Uncommon": { "extends": "Tap", "rarity": "uncommon" },
            "Rare": { "extends": "Tap", "rarity": "rare" },
            "Legendary": { "extends": "Tap", "rarity": "legendary" },
            "Signature": { "extends": "Tap", "rarity": "signature" },
            "Dip": { "effect": { "kind": "GainRandomCard", "setId": "pool-all", "setName": "All" } },
            "Offer": { "effect": { "kind": "OfferBoon", "setId": "pool-three", "setName": "Three", "offeredCount": 2, "chooseCount": 1 } } },
        "boonPools": {
            "pool-all": ["Tap", "Salve", "Uncommon", "Rare", "Legendary", "Signature"],
            "pool-three": ["Tap", "Rare", "Legendary"] },
        "blessings": {
            "luck": { "effect": { "type": "rarityBonus", "amount": 20 } },
            "fortune": { "effect": { "type": "rarityBonus", "amount": 40 } } } }"#;
    world(module_path!(), &[added])
});

/// Plays the one card in hand with many seeds, and holds what it rolls to some weights.
#[track_caller]
fn check_weights(given: &str, weights: &[(&str, u32)]) {
    const ROLLS: u32 = 10_000;
    let table = Table::given(*CONTENT, given);
    let (possibilities, mut rng) = (table.view().possibilities(), Rng::new(1));
    let mut roll = || {
        let mut log = Vec::new();
        possibilities.sample(&mut rng).apply(Action::Play(0), &mut log).unwrap();
        let cards = log.iter().skip(1).filter_map(|entry| match entry.event {
            Event::Offered { template } => Some(template.into()),
            event => event.card()?.template,
        });
        cards.map(|card| table.id(Some(card))).collect::<Vec<_>>().join(" ")
    };
    let rolled: Vec<_> = (0..ROLLS).map(|_| roll()).collect();
    let total: u32 = weights.iter().map(|(_, weight)| weight).sum();
    for &(cards, weight) in weights {
        let count = rolled.iter().filter(|&rolled| rolled == cards).count() as f64;
        let expected = f64::from(ROLLS * weight) / f64::from(total);
        assert!(
            (count - expected).abs() < 3.0 * expected.sqrt(),
            "{count} {cards}, not {expected}"
        );
    }
}

#[test]
fn each_rarity_comes_by_its_weight_and_blessings_add_to_the_middle_three() {
    for (blessings, bonus) in [("", 0), ("luck", 20), ("luck, fortune", 60)] {
        let weights = [
            // The two common cards share a weight of 80.
            ("Tap", 40),
            ("Salve", 40),
            ("Uncommon", 40 + bonus),
            ("Rare", 20 + bonus),
            ("Legendary", 10 + bonus),
            ("Signature", 160),
        ];
        check_weights(&format!("hand: Dip; blessings: {blessings}"), &weights);
    }
}

#[test]
fn an_offer_rolls_again_among_the_rarities_that_are_left() {
    // In 990ths: the first card is 8, 2 or 1 in 11, and the second shares what is left.
    let weights = [
        ("Tap Rare", 480),
        ("Tap Legendary", 240),
        ("Rare Tap", 160),
        ("Rare Legendary", 20),
        ("Legendary Tap", 72),
        ("Legendary Rare", 18),
    ];
    check_weights("hand: Offer", &weights);
}
