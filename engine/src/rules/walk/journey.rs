//! A Walk as far as it has come.

use super::WORLDS_IN_A_WALK;
use crate::content::{
    EncounterRef, FractureLevel, HazardRef, PlayerCardRef, Route, Stage, Tables, TravellerRef,
    Walk, WorldRef,
};
use crate::rules::Setup;

/// It holds nothing hidden.
#[derive(Clone, PartialEq, Debug)]
pub struct Journey {
    pub traveller: TravellerRef,
    /// Those that its Doors can lead to.
    pub worlds: Vec<WorldRef>,
    /// The date of a daily Walk, in days since 1970.
    pub day: Option<u32>,
    /// The worlds entered, in order.
    pub legs: Vec<Leg>,
    /// The last of them has been left, or none is entered yet.
    pub is_between: bool,
    /// These three are as they were on entering the last world. Between worlds the table has them as they are.
    pub deck: Vec<PlayerCardRef>,
    pub keepsakes: Vec<PlayerCardRef>,
    pub health: Option<Health>,
    /// The events that have come.
    pub met: Vec<EncounterRef>,
    /// The cards gained in the last world, and not yet packed.
    pub found: Vec<PlayerCardRef>,
    /// The hazards cleared there that a keepsake tames.
    pub tamed: Vec<HazardRef>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, serde::Serialize, serde::Deserialize)]
pub struct Health {
    pub hp: u8,
    pub max: u8,
}

/// One world of a Walk, or a Door to one.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Leg {
    pub world: WorldRef,
    pub twist: Option<&'static FractureLevel>,
    pub prize: Option<EncounterRef>,
    /// 0 until it has been left.
    pub turns: u32,
    pub walker_cleared: bool,
}

impl Leg {
    pub fn to(world: WorldRef) -> Self {
        Self { world, twist: None, prize: None, turns: 0, walker_cleared: false }
    }

    /// None for the finale.
    pub fn route(&self, tables: &Tables) -> Option<&'static Route> {
        tables.def(self.world).route.as_ref()
    }

    pub fn boss(&self, tables: &Tables) -> &'static [HazardRef] {
        let world = tables.def(self.world);
        world.route.map(|route| route.boss).or(world.walk.map(|walk| walk.boss)).unwrap_or_default()
    }
}

impl Setup {
    /// A Walk at level 0 through every world that has joined. None if the content has no Walk.
    pub fn walk(tables: &'static Tables, traveller: TravellerRef, seed: u64) -> Option<Self> {
        let walk = Some(Journey::new(tables, traveller));
        Some(Self { walk, ..Self::new(tables, tables.walk()?.0, seed) })
    }

    /// The Walk that all players have on a day, counted from 1970 (W12).
    pub fn daily(tables: &'static Tables, day: u32) -> Option<Self> {
        let traveller =
            tables.all().cycle().nth(day as usize % tables.travellers.entries.len().max(1))?;
        let mut setup = Self::walk(tables, traveller, day.into())?;
        setup.walk.as_mut()?.day = Some(day);
        Some(setup)
    }
}

impl Journey {
    pub fn new(tables: &Tables, traveller: TravellerRef) -> Self {
        let def = &tables[traveller];
        let copies = def.deck.iter().map(|entry| vec![entry.template; entry.count.into()]);
        Self {
            traveller,
            worlds: tables.walkable_worlds().collect(),
            day: None,
            legs: Vec::new(),
            is_between: true,
            deck: copies.flatten().collect(),
            keepsakes: vec![def.keepsake],
            health: None,
            met: Vec::new(),
            found: Vec::new(),
            tamed: Vec::new(),
        }
    }

    /// The same, as it enters a world.
    pub fn entering(mut self, leg: Leg) -> Self {
        self.legs.push(leg);
        Self { is_between: false, found: Vec::new(), tamed: Vec::new(), ..self }
    }

    /// From 1. The finale is the 4th, however few worlds were open.
    pub fn stage(&self, tables: &Tables) -> u8 {
        let number =
            if self.is_in_the_finale(tables) { WORLDS_IN_A_WALK + 1 } else { self.legs.len() };
        number.max(1) as u8
    }

    pub fn is_in_the_finale(&self, tables: &Tables) -> bool {
        self.legs.last().is_some_and(|leg| leg.route(tables).is_none())
    }

    /// The acts of the last world, unless that is the finale.
    pub(in crate::rules) fn acts(&self, tables: &Tables) -> Option<&'static Stage> {
        self.legs.last()?.route(tables)?.stages.get(self.legs.len() - 1)
    }

    /// The rules that the Walker has collected, by the world of each (W5).
    pub fn burdens(
        &self,
        tables: &'static Tables,
    ) -> impl Iterator<Item = (WorldRef, &'static FractureLevel)> {
        let passed = self.legs.iter().filter(|leg| leg.turns > 0 && !leg.walker_cleared);
        passed.filter_map(|leg| Some((leg.world, &leg.route(tables)?.burden)))
    }

    /// The rules of the last world alone: its twist or, in the finale, the burdens.
    pub fn local_rules(&self, tables: &'static Tables) -> Vec<&'static FractureLevel> {
        let burdens = self.burdens(tables).filter(|_| self.is_in_the_finale(tables));
        let twist = self.legs.last().and_then(|leg| leg.twist);
        twist.into_iter().chain(burdens.map(|(_, rule)| rule)).collect()
    }

    /// All that the last world can offer (W3, W9).
    pub fn rewards(&self, tables: &Tables) -> Vec<PlayerCardRef> {
        let route = self.legs.last().and_then(|leg| leg.route(tables));
        let is_held = |&world: &WorldRef| {
            self.deck.iter().chain(&self.keepsakes).any(|&card| tables.home(card) == Some(world))
        };
        let bridges = tables.walk().into_iter().flat_map(|(_, walk): (_, &Walk)| walk.bridges);
        let bridges = bridges.filter(|bridge| bridge.worlds.iter().any(is_held));
        let own = route.into_iter().flat_map(|route| route.rewards);
        let mut rewards: Vec<_> = own.chain(tables[self.traveller].cards).copied().collect();
        rewards.extend(bridges.map(|bridge| bridge.card));
        rewards.sort_unstable();
        rewards.dedup();
        rewards
    }

    /// In the worlds that have been left.
    pub fn turns(&self) -> u32 {
        self.legs.iter().map(|leg| leg.turns).fold(0, u32::saturating_add)
    }
}
