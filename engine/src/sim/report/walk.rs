//! What a report on Walks has besides.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::statistics::{self, wilson};
use crate::content::{PlayerCardRef, Tables, TravellerRef};
use crate::rules::Journey;
use crate::sim::Draft;
use crate::sim::walk_tally::{Counts, OfCard, OfPlace, OfTraveller, Period, STAGES, WalkTally};

/// The most that are listed for a traveller.
const PAIRS: usize = 6;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct WalkOptions {
    /// None if each took a turn.
    pub traveller: Option<String>,
    /// Empty if all were open.
    pub worlds: Vec<String>,
    pub draft: Draft,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Walks {
    pub losses_by_stage: [u64; STAGES],
    /// In the Walks that were won, or 0 if none was.
    pub mean_deck_choices: f64,
    pub mean_deck_choices_in_all: f64,
    pub travellers: Vec<Traveller>,
    /// By stage.
    pub visits: Vec<Visits>,
    pub walker: Walker,
    /// The most often in a winning deck first.
    pub finds: Vec<Find>,
    pub median_best_turn: BestTurns,
    pub longest_turn: LongestTurn,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Traveller {
    pub traveller: String,
    pub games: u64,
    pub wins: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    /// The commonest first.
    pub pairs: Vec<Pair>,
}

/// Two finds, and the wins that had both.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub cards: [String; 2],
    pub wins: u64,
}

/// To one world at one stage.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visits {
    pub stage: u8,
    pub world: String,
    pub visits: u64,
    pub deaths: u64,
    /// Of the visits that were survived.
    pub mean_turns: Option<f64>,
    pub walker: Walker,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Walker {
    pub met: u64,
    pub cleared: u64,
    pub share: Option<f64>,
}

/// A card or a keepsake, in all its forms.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Find {
    pub card: String,
    pub keepsake: bool,
    pub offered: u64,
    pub picked: u64,
    pub packed: u64,
    /// The winning decks that had it.
    pub wins: u64,
    pub share_of_wins: Option<f64>,
}

/// In progress. None where no Walk came.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BestTurns {
    pub first_act: Option<u64>,
    pub finale: Option<u64>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct LongestTurn {
    pub actions: u32,
    pub seed: u64,
}

/// None if there is no whole.
pub(super) fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn count<Key: Ord>(counts: &Counts<Key>, key: Key) -> u64 {
    counts.get(&key).copied().unwrap_or(0)
}

impl WalkOptions {
    pub(super) fn of(tables: &Tables, journey: &Journey, tally: &WalkTally) -> Self {
        let is_limited = !journey.worlds.iter().copied().eq(tables.walkable_worlds());
        let worlds = journey.worlds.iter().filter(|_| is_limited);
        Self {
            traveller: (!tally.manner.every_traveller).then(|| tables.id(journey.traveller).into()),
            worlds: worlds.map(|&world| tables.id(world).to_owned()).collect(),
            draft: tally.manner.draft,
        }
    }
}

impl Walker {
    fn new(met: u64, cleared: u64) -> Self {
        Self { met, cleared, share: share(cleared, met) }
    }
}

impl Walks {
    pub(super) fn of(tables: &Tables, journey: &Journey, tally: &WalkTally) -> Self {
        let walked: BTreeSet<_> =
            tally.travellers.keys().map(|&(traveller, _)| traveller).collect();
        let travellers: Vec<_> = walked.iter().map(|&one| traveller(tables, one, tally)).collect();
        let games = travellers.iter().map(|traveller| traveller.games).sum();
        let wins = travellers.iter().map(|traveller| traveller.wins).sum();
        let visits = visits(tables, tally);
        let sum = |of: &dyn Fn(&Visits) -> u64| visits.iter().map(of).sum();
        let deaths =
            |stage| sum(&|one| if usize::from(one.stage) == stage { one.deaths } else { 0 });
        let median = |period| {
            let mut histogram = Vec::new();
            for (&(_, progress), &walks) in
                tally.best_turns.iter().filter(|(key, _)| key.0 == period)
            {
                histogram.resize(progress, 0);
                histogram.push(walks);
            }
            (!histogram.is_empty()).then(|| statistics::median(&histogram))
        };
        let (actions, Reverse(seed)) = tally.longest_turn;
        Self {
            losses_by_stage: std::array::from_fn(|index| deaths(index + 1)),
            mean_deck_choices: share(count(&tally.deck_choices, true), wins).unwrap_or(0.0),
            mean_deck_choices_in_all: share(tally.deck_choices.values().sum(), games)
                .unwrap_or(0.0),
            travellers,
            walker: Walker::new(sum(&|one| one.walker.met), sum(&|one| one.walker.cleared)),
            visits,
            finds: finds(tables, journey, &walked, tally, wins),
            median_best_turn: BestTurns {
                first_act: median(Period::FirstAct),
                finale: median(Period::Finale),
            },
            longest_turn: LongestTurn { actions, seed },
        }
    }

    pub(super) fn losses(&self) -> u64 {
        self.losses_by_stage.iter().sum()
    }
}

fn traveller(tables: &Tables, traveller: TravellerRef, tally: &WalkTally) -> Traveller {
    let [games, wins] = [OfTraveller::Walks, OfTraveller::Wins]
        .map(|what| count(&tally.travellers, (traveller, what)));
    let pairs = tally.travellers.iter().filter_map(|(&key, &wins)| match key {
        (of, OfTraveller::Pair(cards)) if of == traveller => {
            Some(Pair { cards: cards.map(|card| tables.id(card).to_owned()), wins })
        }
        _ => None,
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_key(|pair| Reverse(pair.wins));
    pairs.truncate(PAIRS);
    Traveller {
        traveller: tables.id(traveller).to_owned(),
        games,
        wins,
        win_rate: wins as f64 / games as f64,
        interval: wilson(wins, games),
        pairs,
    }
}

fn visits(tables: &Tables, tally: &WalkTally) -> Vec<Visits> {
    let places = tally.places.iter().filter(|(key, _)| key.2 == OfPlace::Visits);
    let each = places.map(|(&(stage, world, _), &visits)| {
        let count = |what| count(&tally.places, (stage, world, what));
        Visits {
            stage,
            world: tables.id(world).to_owned(),
            visits,
            deaths: count(OfPlace::Deaths),
            mean_turns: share(count(OfPlace::Turns), count(OfPlace::Passed)),
            walker: Walker::new(count(OfPlace::WalkerMet), count(OfPlace::WalkerCleared)),
        }
    });
    each.collect()
}

/// All that the open worlds and these travellers can bring, and anything else that came up.
fn finds(
    tables: &Tables,
    journey: &Journey,
    travellers: &BTreeSet<TravellerRef>,
    tally: &WalkTally,
    all_wins: u64,
) -> Vec<Find> {
    let mut cards: BTreeSet<PlayerCardRef> = tally.cards.keys().map(|&(card, _)| card).collect();
    cards.extend(travellers.iter().flat_map(|&traveller| tables[traveller].cards));
    for route in journey.worlds.iter().filter_map(|&world| tables[world].route.as_ref()) {
        cards.extend(
            route.rewards.iter().copied().chain(route.keepsakes.iter().map(|one| one.card)),
        );
    }
    let bridges = tables.walk().into_iter().flat_map(|(_, walk)| walk.bridges);
    let open = bridges.filter(|one| one.worlds.iter().any(|world| journey.worlds.contains(world)));
    cards.extend(open.map(|bridge| bridge.card));
    let find = |card: PlayerCardRef| {
        let [offered, picked, packed, wins] =
            [OfCard::Offered, OfCard::Picked, OfCard::Packed, OfCard::Wins]
                .map(|what| count(&tally.cards, (card, what)));
        let (card, keepsake) = (tables.id(card).to_owned(), tables[card].keepsake);
        Find { card, keepsake, offered, picked, packed, wins, share_of_wins: share(wins, all_wins) }
    };
    let mut finds: Vec<_> = cards.into_iter().map(find).collect();
    finds.sort_by_key(|find| Reverse((find.wins, find.picked)));
    finds
}
