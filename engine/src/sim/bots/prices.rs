//! What the bots think a position's plain numbers are worth. No card has a price here: each is measured.
//! One set serves every world; it was fitted by simulation over the twelve that come with the game.

/// A point of HP, with plenty left, is worth 100.
pub type Value = f32;

pub const HP: Value = 100.0;
/// Beyond any position in which the run goes on.
pub const WIN: Value = 1e6;

/// Being near death costs this, divided by the HP left and `LAST_GASP`.
pub const PERIL: Value = 2500.0;
pub const LAST_GASP: Value = 2.4;
/// The share of the harm to come from hazards in hand that counts as HP already lost.
pub const DREAD: Value = 0.08;

/// For each of these meters: the worth of having plenty, and the amount that is worth half of that.
pub const ENERGY: (Value, Value) = (360.0, 2.8);
pub const LIGHT: (Value, Value) = (230.0, 6.7);
pub const HEAT: (Value, Value) = (500.0, 5.5);
pub const BRACE: (Value, Value) = (270.0, 3.9);
pub const SNATCH: Value = 130.0;

/// Hazards that the deck is taken to have ahead of it, besides those that are left.
pub const ENDGAME: Value = 2.5;
/// How often a place in the deck's order is drawn, for each hazard ahead.
pub const DRAWS: Value = 1.5;
/// What a card in the deck is worth: this share of what it adds to a turn, and this for each point of its power.
pub const TRIED: Value = 0.6;
pub const POWER: Value = 11.0;
/// Blank cards that every deck is taken to hold, so that a thin one is not overrated.
pub const BLANKS: Value = 4.4;
/// The same, where a deck cannot be made very thin.
pub const BLANKS_BETWEEN_WORLDS: Value = 1.5;
/// A small deck costs this, divided by its size.
pub const SCARCITY: Value = 1550.0;
/// The share of a play's worth that a card has while it waits for its only one.
pub const ONE_USE: Value = 0.85;
/// The share of what a card has over the deck's mean that counts when it is known to come next.
pub const NEXT: Value = 0.37;
/// Turns that a kept card is taken to act for, for each hazard ahead.
pub const TURNS_KEPT: Value = 0.5;

/// One more hazard to face, where none does harm. Among worse hazards it pays to take time.
pub const DELAY: Value = 80.0;
/// The mean threat of a world's hazards that halves `DELAY`.
pub const CAUTION: Value = 45.0;
/// Added to `DELAY`, times the square of the turn, so that no run is put off for ever.
pub const IMPATIENCE: Value = 0.035;
/// The time that passes before a hazard in the world pile is drawn.
pub const BREATHER: Value = 5.0;
/// The share of a good thing that counts while it is still to come.
pub const HOPE: Value = 0.54;
/// The share of a hazard's harm that counts while it is in the world pile.
pub const DISTANCE: Value = 0.7;

/// The places in hand that are taken as a turn begins cost this, divided by the places left for player cards.
pub const CROWDING: Value = 190.0;
/// No place is left for a player card.
pub const NO_ROOM: Value = 3000.0;
/// Holding any hazard as a turn begins, when fewer are drawn.
pub const RESPITE: Value = 40.0;
pub const FROZEN: Value = 40.0;
pub const CONCEALED: Value = 12.0;
/// Added to a point of any keyword, so that lines which differ only by one that seems worthless are still told apart.
pub const NOTICE: Value = 0.3;
/// A point of progress that lasts.
pub const PROGRESS: Value = 35.0;

/// A player card that is yet to be played this turn.
pub const IN_HAND: Value = 12.0;
/// The share of such a card's own worth that is added, if it can be played.
pub const AT_HAND: Value = 0.1;
/// A hazard can still be discarded once the cards are played, so a line that does so sooner looks this much worse.
pub const HASTE: Value = 38.0;
/// The progress that a playable card is hoped to bring: this, and this for each point of its power.
pub const REACH: (Value, Value) = (0.65, 0.84);
/// The share of a clear that counts while it is under way.
pub const PROMISE: Value = 1.2;
/// The share that counts before it is begun.
pub const PROSPECT: Value = 0.55;
/// A line of play that looks this much worse than stopping is not followed.
pub const FOLLY: Value = 50.0;

/// The most and the least that one trial of a card counts for.
pub const BEST_TRIAL: Value = 740.0;
pub const WORST_TRIAL: Value = 650.0;
/// The share of full HP at which cards are tried.
pub const TRIAL_HP: Value = 0.6;
/// What a player card is taken to be worth until it has been tried, and how many trials that counts for.
pub const UNTRIED: (Value, Value) = (58.0, 2.3);
/// The most hazards that are taken to lie ahead when a card is tried.
pub const TRIAL_HORIZON: Value = 12.0;
/// The most by which one run of a quick bot errs in the worth of a card.
pub const TASTE: Value = 40.0;

/// The harm of a turn more with a boss, besides its own.
pub const BOSS_TURN: Value = 120.0;
/// The least and the most that a point of progress on a boss is worth.
pub const BOSS_POINT: (Value, Value) = (22.0, 150.0);
/// The progress of a turn: this, and this for each point of the deck's mean power.
pub const PACE: (Value, Value) = (1.5, 3.5);
/// In place of `IMPATIENCE`, in a Walk, whose worlds grow worse for one who lingers.
pub const WALK_IMPATIENCE: Value = 0.15;
/// A card that a Walk has not tried is taken to be this many times as good as the deck's mean, or as its plain form.
pub const NOVELTY: Value = 1.5;
/// What a keepsake that has not been tried is taken to add to a turn.
pub const UNTRIED_KEEPSAKE: Value = 40.0;
/// Each world of a Walk counts for this share of the one before it.
pub const FADE: Value = 0.8;
/// About the hazards of a world.
pub const WORLD: Value = 18.0;
/// How many times more a better deck counts between worlds than in play, where it must not be bought with too much HP.
pub const OUTFIT: Value = 2.5;
/// What a find is worth in each world to come, for each point that it has over the deck's mean.
pub const FIND: Value = 1.5;
/// A point of HP that is carried through a Door, and one of full HP in each world to come.
pub const CARRIED_HP: Value = 70.0;
pub const MAX_HP: Value = 45.0;
/// One more keepsake to choose among.
pub const TAMED: Value = 50.0;
/// A rule that the Walker carries to the finale.
pub const BURDEN: Value = 300.0;
/// One who has resolved to clear the Walker lets him pass only to be spared this much.
pub const RESOLVE: Value = 1200.0;
