//! What the bots think things are worth. One set serves every world; it was fitted by simulation over all of them.

/// A point of progress is worth about 20.
pub type Value = i32;

pub const WIN: Value = 4000;
pub const DEATH: Value = -3000;

pub struct Prices {
    pub progress: Value,
    pub energy: Value,
    pub draw: Value,
    /// Drawing a hazard early.
    pub rush: Value,
    /// A card drawn while a hazard that wins is in hand.
    pub dig_for_win: Value,
    pub hp: Value,
    /// Added to `hp`, divided by the HP left.
    pub last_hp: Value,
    /// What healing is worth, in hundredths of the same damage.
    pub healing: Value,
    pub light: Value,
    pub heat: Value,
    pub brace: Value,
    pub snatch: Value,
    pub frozen: Value,
    /// A point of a keyword that raises a cost.
    pub tax: Value,
    /// A point of a keyword that lowers one.
    pub relief: Value,
    /// Playing an ordinary card. A weaker card in the deck only gets in the way.
    pub ordinary_card: Value,
    /// How often a card in the deck is played, times the size of the deck.
    pub plays: Value,
    /// A card in the deck, divided by the square of its size.
    pub scarcity: Value,
    /// How much of an exhausted card's worth is lost, in hundredths.
    pub exhaustion: Value,
    /// One more hazard to face, however harmless.
    pub delay: Value,
    /// Added to `delay` every ten turns, so that no run is put off for ever.
    pub impatience: Value,
    /// Returning a hazard, beyond meeting it again.
    pub postponement: Value,
    /// A place in hand, divided by the places left.
    pub crowding: Value,
    /// Clearing a hazard that could be thrown away as well.
    pub tidiness: Value,
    /// Whatever a concealed hazard does.
    pub unknown: Value,
    /// The dearest hazard that a good hand can clear.
    pub reach: Value,
    /// The chance of clearing a hazard next turn, in hundredths, for each point that it is within `reach`.
    pub second_chance: Value,
}

pub const PRICES: Prices = Prices {
    progress: 20,
    energy: 66,
    draw: 21,
    rush: 23,
    dig_for_win: 95,
    hp: 25,
    last_hp: 178,
    healing: 290,
    light: 13,
    heat: 27,
    brace: 11,
    snatch: 63,
    frozen: 16,
    tax: 7,
    relief: 8,
    ordinary_card: 58,
    plays: 13,
    scarcity: 5664,
    exhaustion: 53,
    delay: 10,
    impatience: 4,
    postponement: 13,
    crowding: 102,
    tidiness: 3,
    unknown: 39,
    reach: 9,
    second_chance: 30,
};
